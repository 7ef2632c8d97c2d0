// Files as people save them, where their pictures may lie, and the files that must always open.
#include "effect/keys.h"
#include "support/host.h"
#include "support/show.h"

#include <locale.h>
#include <mote/scene.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t hash_after_play(const char *file)
{
    mote_error error;
    mote_effect *effect = kept(mote_effect_parse(file, strlen(file), ASSETS "/test", NULL, &error));
    if (!effect)
        fail_msg("%s", error.message);
    show *s = start_with(effect, NULL, NULL);
    run_to(s, 0.5);
    assert_true(alive(s) > 0);
    return hash_of(s);
}

static char *replaced(const char *file, char old, const char *by)
{
    char *result = scratch(strlen(file) * (strlen(by) + 1) + 1), *end = result;
    for (; *file; file++)
        end += *file == old ? sprintf(end, "%s", by) : sprintf(end, "%c", *file);
    return result;
}

TEST(line_ends_marks_and_comments_change_nothing)
{
    const char *file = read_file(ASSETS "/emission.mote.json", NULL);
    const char *const variants[] = {text("\xef\xbb\xbf%s", file),
                                    replaced(file, '\n', "\r\n"),
                                    replaced(file, '\n', "\r"),
                                    replaced(file, '\n', " // \"a\": [\n\t"),
                                    replaced(file, '\n', "/* it's\n} */"),
                                    replaced(file, '\n', "\xc2\xa0")};
    for (size_t i = 0; i < MOTE_COUNT_OF(variants); i++)
        assert_int_equal(hash_after_play(variants[i]), hash_after_play(file));
    assert_int_equal(
        hash_after_play(read_file(ASSETS "/typed_by_hand.mote.json", NULL)),
        hash_after_play(json("{'mote': 1, 'emitters': [{'rate': 15, 'size': 0.5, 'speed': 2}]}")));
    assert_string_equal(
        mote_effect_describe(loaded(ASSETS "/typed_by_hand.mote.json"))->description,
        "café 🔥 \"hot\"\t/");
}

TEST(utf16_is_named_as_the_cause)
{
    mote_error error;
    assert_null(mote_effect_parse("\xff\xfe{\0}\0", 6, NULL, NULL, &error));
    assert_contains(error.message, "save it as UTF-8");
}

static void reset_locale(void *unused)
{
    (void)setlocale(LC_NUMERIC, "C");
}

TEST(a_decimal_comma_locale_changes_nothing)
{
    const char *file = read_file(ASSETS "/emission.mote.json", NULL);
    uint64_t expected = hash_after_play(file);
    defer(reset_locale, NULL);
    setenv("LOCPATH", LOCALES, 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(text("%.1f", 0.5), "0,5");
    assert_int_equal(hash_after_play(file), expected);
    assert_contains(error_of(EMITTER("'rate': -0.25")).message, "not -0.25");
}

// ---- Paths ----

static void remove_path(void *path)
{
    assert_int_equal(remove(path), 0);
}

static void enter_folder(void *path)
{
    assert_int_equal(chdir(path), 0);
}

// Makes outside.png, game/my art/flèche.png and game/effects, and enters their parent.
static void make_project(void)
{
    size_t size;
    const char *png = read_file(ASSETS "/arrow.png", &size);
    char *top = defer(remove_path, mkdtemp(text("%s/mote-XXXXXX", P_tmpdir)));
    defer(enter_folder, defer(free, getcwd(NULL, 0)));
    enter_folder(top);
    const char *const folders[] = {"game", "game/my art", "game/effects"};
    for (int i = 0; i < 3; i++)
        assert_int_equal(mkdir(defer(remove_path, text("%s/%s", top, folders[i])), 0700), 0);
    write_file(defer(remove_path, text("%s/outside.png", top)), png, size);
    write_file(defer(remove_path, text("%s/game/my art/flèche.png", top)), png, size);
    assert_int_equal(
        symlink("../../outside.png", defer(remove_path, text("%s/game/effects/link.png", top))), 0);
    assert_int_equal(mkfifo(defer(remove_path, text("%s/game/effects/pipe.png", top)), 0600), 0);
}

static const char *try_texture(const char *effect, const char *texture, mote_load_desc desc)
{
    const char *file = json("{'mote': 1, " EMITTER("'draw': {'texture': '%s'}") "}", texture);
    mote_error error;
    return kept(mote_effect_parse(file, strlen(file), effect, &desc, &error))
               ? "loaded"
               : text("%s", error.message);
}

TEST(textures_stay_under_the_asset_root)
{
    make_project();
    enter_folder("game");
    for (int by_host = 0; by_host < 2; by_host++) {
        mote_load_desc desc = {.files = by_host ? new_reader()->files : (mote_files){0}};
        assert_contains(try_texture("effects/a", "../my art/flèche.png", desc), "loaded");
        assert_contains(try_texture("./effects/a", "..\\\\my art\\\\.\\\\flèche.png", desc),
                        "loaded");
        assert_contains(try_texture("effects/a", "../../outside.png", desc),
                        "outside the asset root");
        assert_contains(try_texture("effects/a", "../../absent.png", desc),
                        "outside the asset root");
        assert_contains(try_texture("effects/a", "x/../../../outside.png", desc),
                        "outside the asset root");
        assert_contains(try_texture("effects/a", ASSETS "/arrow.png", desc), "is absolute");
        assert_contains(try_texture("effects/a", "C:arrow.png", desc), "is absolute");
        assert_contains(try_texture("effects/a", "absent.png", desc),
                        "cannot read effects/absent.png");
        assert_contains(try_texture(ASSETS "/a", "arrow.png", desc), "loaded");
        assert_contains(try_texture(ASSETS "/a", "../../../README.md", desc),
                        "outside the asset root");
        desc.root = "..";
        assert_contains(try_texture("../game/effects/a", "../../outside.png", desc), "loaded");
        desc.root = "my";
        assert_contains(try_texture("effects/a", "../my art/flèche.png", desc),
                        "outside the asset root");
    }
    assert_contains(try_texture("effects/a", "link.png", (mote_load_desc){0}),
                    "outside the asset root");
    assert_contains(try_texture("effects/a", "pipe.png", (mote_load_desc){0}), "not a plain file");
}

TEST(an_unreadable_effect_says_why)
{
    mote_error error;
    assert_null(mote_effect_load(ASSETS "/absent", NULL, &error));
    assert_int_equal(error.status, MOTE_ERROR_IO);
    assert_null(mote_effect_load(ASSETS, NULL, &error));
    assert_contains(error.message, "Is a directory");
}

// ---- The frozen files ----

typedef struct usage {
    const mote_json *values[400];
    size_t count;
} usage;

static usage members_named(const usage *objects, const char *name, bool unpacks_lists)
{
    usage found = {0};
    for (size_t i = 0; i < objects->count; i++) {
        const mote_json *member = mote_json_get(objects->values[i], name);
        if (member && !unpacks_lists)
            found.values[found.count++] = member;
        MOTE_EACH_CHILD (item, unpacks_lists ? member : NULL)
            found.values[found.count++] = item;
    }
    return found;
}

static bool uses_word(const usage *strings, const char *word, size_t length)
{
    for (size_t i = 0; i < strings->count; i++)
        if (strcmp(strings->values[i]->string, text("%.*s", (int)length, word)) == 0)
            return true;
    return false;
}

// Returns what the objects leave unused.
static char *unused_keys(const usage *objects, const mote_key *keys, const char *path)
{
    char *unused = "";
    MOTE_EACH_KEY (key, keys) {
        usage used = members_named(objects, key->name, key->list || key->type == MOTE_KEY_PARAMS);
        const char *here = text("%s/%s", path, key->name), *word = key->choices;
        unused =
            text("%s%s%s", unused, used.count ? "" : here, unused_keys(&used, key->keys, here));
        for (size_t length = 0; word && mote_next_word(&word, &length);)
            unused = uses_word(&used, word, length)
                         ? unused
                         : text("%s%s=%.*s", unused, here, (int)length, word);
        for (const mote_module *module = key->modules; module && module->name; module++) {
            usage typed = {0};
            for (size_t i = 0; i < used.count; i++)
                if (mote_object_of(used.values[i], key).module == module)
                    typed.values[typed.count++] = used.values[i];
            const char *type = text("%s:%s", here, module->name);
            unused =
                text("%s%s", unused, typed.count ? unused_keys(&typed, module->keys, type) : type);
        }
    }
    return unused;
}

static void find_value_forms(const mote_json *json, usage *forms)
{
    if (mote_json_get(json, "curve") || mote_json_get(json, "choice") ||
        mote_json_get(json, "random"))
        forms->values[forms->count++] = json;
    MOTE_EACH_CHILD (child, json)
        find_value_forms(child, forms);
}

static void release_arena(void *arena)
{
    mote_arena_release(arena);
}

TEST(the_frozen_files_play_and_use_every_key)
{
    mote_arena *arena = defer(release_arena, scratch(sizeof *arena));
    usage files = {0}, forms = {0};
    for (char **path = files_matching("tests/formats/1/*.mote.json"); *path; path++) {
        const char *file = read_file(*path, NULL);
        hash_after_play(file);
        files.values[files.count] =
            mote_json_parse(&(mote_source){*path, file, strlen(file)}, arena);
        find_value_forms(files.values[files.count++], &forms);
    }
    assert_string_equal(text("%s%s", unused_keys(&files, mote_file_keys, " "),
                             unused_keys(&forms, mote_value_form_keys, " value")),
                        "");
}

TEST(a_scene_is_read_as_written)
{
    const mote_scene *scene = mote_effect_scene(loaded(ASSETS "/lens.mote.json"));
    assert_true(scene->camera.type == MOTE_SCENE_CAMERA_PERSPECTIVE && scene->camera.placed);
    assert_vec3(scene->camera.position, V(0, 2, 8), 0);
    assert_vec3(V(scene->camera.fov, scene->shutter, scene->shutter_samples), V(60, 0.25, 4), 0);
    assert_vec3(
        V(scene->look.bloom.strength, scene->look.bloom.threshold, scene->look.bloom.radius),
        V(2, 0.75, 0.125), 0);
    assert_vec3(V(scene->look.focus.near_distance, scene->look.focus.far_distance,
                  scene->look.focus.max_blur),
                V(6, 9, 8), 0);
    assert_true(scene->look.tone_map == MOTE_TONE_MAP_ACES && scene->look.linear);
    assert_vec3(mote_effect_pointer(loaded(ASSETS "/drawing.mote.json"), 1), V(0, 1), 1e-6);
    assert_vec3(mote_effect_pointer(effect_of("'params': {'a': 2, 'b': [3, 4]}, 'emitters': [],"
                                              "'scene': {'pointer': '[a, b.y, phase(0.25)]'}"),
                                    3),
                V(2, 4, 0.75), 1e-6);
}
