// Memory that runs out, files that stop short, and input past the limits.
#include "foreign.h"

#define MEMORY_CAP (48 << 20)

static const char *const samples[] = {"fire.plist",      "fire.binary.plist", "orbit.pex",
                                      "whirl.json",      "first_layout.p",    "flares.p",
                                      "old_config.json", "behaviors.json"};

TEST(loading_survives_the_failure_of_each_allocation)
{
    for (size_t i = 0; i < MOTE_COUNT_OF(samples); i++) {
        meter *memory = new_meter();
        for (mote_effect *effect = NULL; !effect;) {
            *memory = (meter){memory->allocator, .failing = memory->failing + 1};
            set_context("%s, allocation %zu", samples[i], memory->failing);
            mote_error error = {0};
            mote_import_desc desc = {.load.allocator = memory->allocator,
                                     .destination = FILES "/out"};
            effect = mote_import_load(text(FILES "/%s", samples[i]), &desc, &error);
            assert_int_equal(error.status, memory->refusals ? MOTE_ERROR_MEMORY : MOTE_OK);
            mote_effect_free(effect);
            assert_int_equal(memory->bytes, 0);
        }
        assert_true(memory->failing > 20);
    }
}

// Returns how many lengths of `cut` loaded.
static size_t load_each_length(const char *effect, const char *cut, const char *texture)
{
    size_t size, loads = 0;
    const char *bytes = read_file(text(FILES "/%s", cut), &size), *path = text(FILES "/%s", effect);
    meter *memory = new_meter();
    for (size_t length = 0; length <= size; length++) {
        set_context("%s at %zu bytes", cut, length);
        reader *disk = new_reader();
        *disk = (reader){disk->files, .name = cut, .bytes = bytes, .size = length};
        mote_error error = {0};
        mote_import_desc desc = {{.files = disk->files, .allocator = memory->allocator}, texture};
        mote_effect *result = mote_import_load(path, &desc, &error);
        loads += result != NULL;
        assert_true(result || (error.status != MOTE_OK && strstr(error.message, cut)));
        mote_effect_free(result);
        assert_true(memory->bytes == 0 && disk->reads == disk->releases);
    }
    return loads;
}

TEST(a_file_cut_at_any_length_is_refused_cleanly)
{
    // Only the last line end may go. A libGDX file has no end mark, so its list of images may too.
    for (size_t i = 0; i < MOTE_COUNT_OF(samples); i++) {
        bool is_gdx = strcmp(strrchr(samples[i], '.'), ".p") == 0;
        assert_in_range(load_each_length(samples[i], samples[i], NULL), 1, is_gdx ? 55 : 2);
    }
    assert_in_range(load_each_length("old_config.json", "corners.tiff", "corners.tiff"), 1, 5);
    assert_in_range(load_each_length("old_config.json", "photo.jpg", "photo.jpg"), 1, 3);
}

static void assert_past_limit(const char *file, const char *message)
{
    meter *memory = new_meter();
    memory->most_bytes = MEMORY_CAP;
    mote_error error;
    set_context("%s", message);
    assert_null(convert_bytes(file, strlen(file),
                              &(mote_import_desc){.load.allocator = memory->allocator}, &error));
    assert_contains(error.message, message);
    assert_int_equal(error.status, MOTE_ERROR_LIMIT);
}

static char *pixi(const char *keys)
{
    return json("{'lifetime': {'min': 1, 'max': 1}, %s}", keys);
}

TEST(input_past_a_limit_is_refused_within_little_memory)
{
    assert_past_limit(text("<plist>%*s", 16 << 20, ""), "larger than 16 MiB");
    assert_past_limit(text("<plist>%s", repeated("<dict>", 100000)), "nested more than 48");
    assert_past_limit(text("<particleEmitterConfig>%s", repeated("<a%d value='1'/>", 1001)),
                      "more than 1000 settings");
    assert_past_limit(text("{\"emitterType\": 0, %s}", repeated("\"a%d\": 1,", 1001)),
                      "more than 1000 settings");
    assert_past_limit(repeated(text("%s\n\n", gdx("")), 129), "more than 128 emitters");
    assert_past_limit(gdx("Life=0 0 1 1 false 2000000000"), "at most 127 keys");
    assert_past_limit(text("%s%s", gdx("Options=false false false false false spriteMode:random"),
                           repeated("%d.png\n", 256)),
                      "more than 256 images");
    assert_past_limit(pixi(text("'alpha': {'list': [%s]}", repeated("{'value': %d},", 128))),
                      "1 to 127 keys");
    assert_past_limit(
        pixi(text("'alpha': {'start': 0, 'end': 1}, 'ease': [%s]", repeated("{},", 128))),
        "at most 127 segments");
    assert_past_limit(pixi(text("'spawnType': 'polygonalChain', 'spawnPolygon': [%s]",
                                repeated("{'x': %d},", 257))),
                      "at most 256 points");
    assert_past_limit(pixi(text("'extraData': {'path': '%s'}", repeated("x+", 1001))),
                      "at most 2000 characters");
    assert_past_limit(
        pixi(
            "'behaviors': [{'type': 'animatedSingle', 'config': {'anim': {'textures': [{'count': 1e30}]}}}]"),
        "more than 4096 frames");
    assert_past_limit(pixi(text("'behaviors': [%s]", repeated("{},", 101))),
                      "more than 100 behaviours");
    assert_contains(refusal_of(plist("maxParticles=2e9")).message, "'max' must be at most");
}

TEST(xml_entities_are_not_resolved)
{
    const char *entities[] = {"SYSTEM 'file://" FILES "/whirl.json'", "'1'"};
    for (int i = 0; i < 2; i++)
        assert_contains(refusal_of(text("<!DOCTYPE plist [<!ENTITY e %s>]>%s", entities[i],
                                        plist("configName=&e;")))
                            .message,
                        "the XML entity 'e' is not resolved");
}

TEST(native_effects_pass_through)
{
    for (char **path = files_matching("tests/formats/1/*.mote.json"); *path; path++) {
        size_t size;
        const char *bytes = read_file(*path, &size);
        assert_false(mote_is_foreign(bytes, size));
        assert_non_null(kept(mote_import_load(*path, NULL, NULL)));
    }
    const char *mistyped = "{\"mote\": 1, \"emitters\": [{\"lifetime\": 1}]}";
    assert_false(mote_is_foreign(mistyped, strlen(mistyped)));
    assert_null(mote_convert_bytes(NULL, 9, NULL, NULL, NULL));
}
