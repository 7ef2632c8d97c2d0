// Memory that runs out, files that stop short, and scripts that go wrong.
#include "support/host.h"
#include "support/pictures.h"

TEST(loading_survives_the_failure_of_each_allocation)
{
    for (char **path = files_matching("tests/formats/1/*.mote.json"); *path; path++) {
        meter *memory = new_meter();
        for (mote_effect *effect = NULL; !effect;) {
            *memory = (meter){memory->allocator, .failing = memory->failing + 1};
            set_context("%s, allocation %zu", *path, memory->failing);
            mote_error error = {0};
            effect =
                mote_effect_load(*path, &(mote_load_desc){.allocator = memory->allocator}, &error);
            assert_int_equal(error.status, memory->refusals ? MOTE_ERROR_MEMORY : MOTE_OK);
            mote_effect_free(effect);
            assert_int_equal(memory->bytes, 0);
        }
        assert_true(memory->failing > 5);
    }
}

// It goes through every call that may allocate. Returns the particles left once memory is back.
static size_t play_short_of_memory(const mote_effect *const effects[3], meter *memory)
{
    mote_error error = {0};
    show s = {.world = mote_world_create(
                  &(mote_world_desc){{memory->allocator, .threads = 2}, .raycast = cast_at_floor},
                  &error)};
    if (!s.world) {
        assert_int_equal(error.status, MOTE_ERROR_MEMORY);
        return 1;
    }
    for (int i = 0; i < 3; i++) {
        s.instance = mote_play(s.world, effects[i], NULL);
        mote_trigger(s.world, s.instance, V(1));
        mote_set_param(s.world, s.instance, "flow", &(float){9000}, 1);
        mote_world_step(s.world, 0.2);
        const mote_draw_list *list =
            mote_world_draw(s.world, &(mote_camera){.sort_by_depth = i % 2});
        for (size_t j = 0; j < list->batch_count; j++)
            mote_world_mesh(s.world, &list->batches[j]);
    }
    snapshot saved = snapshot_of(&s);
    mote_world_reserve(s.world, effects[0], 1, 3, NULL);
    mote_world_reload(s.world, effects[0], effects[1], NULL);
    mote_world_restore(s.world, saved.bytes, saved.size, NULL);
    memory->failing = 0;
    mote_play(s.world, effects[0], NULL);
    assert_true(mote_world_step(s.world, 0.1));
    restore(&s, snapshot_of(&s));
    size_t count = particles(&s, ALL_EMITTERS).count;
    assert_int_equal(count, alive(&s));
    mote_world_destroy(s.world);
    return count;
}

TEST(playing_survives_the_failure_of_each_allocation)
{
    const mote_effect *const effects[] = {
        loaded(ASSETS "/events.mote.json"), loaded(ASSETS "/drawing.mote.json"),
        effect_of(
            "'params': {'flow': 1}, 'emitters': [{'rate': 'flow', 'max': 'flow / 9', 'life': 0.12, 'shape': {'type': 'sphere', 'radius': 9},"
            "'forces': [{'type': 'flock'}], 'events': [{'on': 'death', 'emit': 'c', 'report': 'end'}]}, {'name': 'c'}]")};
    meter *memory = new_meter();
    for (int stays = 0; stays < 2; stays++) {
        size_t failing = 0;
        do {
            *memory = (meter){memory->allocator, .failing = ++failing, .stay_failed = stays};
            set_context("allocation %zu%s", failing, stays ? " and on" : "");
            assert_true(play_short_of_memory(effects, memory) > 0);
            assert_int_equal(memory->bytes, 0);
        } while (memory->refusals);
        assert_true(failing > 50);
    }
}

TEST(a_step_tells_when_memory_ran_out)
{
    meter *memory = new_meter();
    show *s = start_with(effect_of("'params': {'flow': 1}, " EMITTER("'rate': 'flow'")),
                         &(mote_world_desc){{memory->allocator}}, NULL);
    memory->most_bytes = memory->bytes;
    set_number(s, "flow", 1e5f);
    assert_false(mote_world_step(s->world, 0.5));
    assert_int_equal(alive(s) + mote_world_stats(s->world).dropped, 50001);
}

// Returns how many lengths loaded.
static int load_each_length(const char *effect, const char *cut)
{
    size_t size;
    const char *bytes = read_file(text(ASSETS "/%s", cut), &size),
               *path = text(ASSETS "/%s", effect);
    meter *memory = new_meter();
    int loads = 0;
    for (size_t length = 0; length <= size; length++) {
        set_context("%s at %zu bytes", cut, length);
        reader *disk = new_reader();
        *disk = (reader){disk->files, .name = cut, .bytes = bytes, .size = length};
        mote_error error = {0};
        mote_effect *result = mote_effect_load(
            path, &(mote_load_desc){.files = disk->files, .allocator = memory->allocator}, &error);
        loads += result != NULL;
        assert_true(result || (error.status == MOTE_ERROR_INVALID && error.line > 0 &&
                               strstr(error.message, cut)));
        mote_effect_free(result);
        assert_true(memory->bytes == 0 && disk->reads == disk->releases);
    }
    return loads;
}

// Only the last line end may go, or the checksum at a picture's very end.
TEST(a_file_cut_at_any_length_is_refused_cleanly)
{
    for (char **path = files_matching("tests/formats/1/*.mote.json"); *path; path++)
        assert_int_equal(load_each_length(strrchr(*path, '/') + 1, strrchr(*path, '/') + 1), 2);
    assert_int_equal(load_each_length("drawing.mote.json", "sheet.json"), 2);
    assert_in_range(load_each_length("shapes.mote.json", "dots.png"), 1, 5);
}

#define CROWD \
    "'emitters': [{" BURST( \
        40) "'position': '[index * 0.1, 1]', 'speed': 1, 'life': 9, 'update': '%s'," \
            "'forces': [{'type': 'gravity'}, {'type': 'flock'}, {'type': 'noise'}], 'colliders': [{'type': 'plane'}]," \
            "'draw': {'sort': 'depth'}, 'events': [{'on': 'timer', 'every': 0.1, 'emit': 'trail'}]}," \
            "{'name': 'trail', 'draw': {'type': 'ribbon'}}]"

TEST(one_particles_nan_spoils_no_other)
{
    const char *const accidents[] = {"position.x = sqrt(age) * forever - forever",
                                     "position /= id - 39",
                                     "velocity = vec3((id - 39) / (39 - id))",
                                     "velocity.y = forever * age", "life = (id - 39) / (39 - id)"};
    for (size_t i = 0; i < MOTE_COUNT_OF(accidents); i++) {
        set_context("%s", accidents[i]);
        show *s = start(CROWD, text("if (id == 39) %s", accidents[i]));
        run_to(s, 1);
        size_t sound = 0;
        EACH_PARTICLE (p, particles(s, 0))
            sound += p->id < 39 && length_of(p->position) < 20 && length_of(p->velocity) < 20;
        assert_int_equal(sound, 39);
        mote_box box;
        assert_true(mote_bounds(s->world, s->instance, &box) &&
                    distance_between(box.min, box.max) < 50);
        assert_true(coverage(picture_of(s, &(mote_camera){.height = 10})) > 100);
    }
}
