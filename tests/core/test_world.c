// A world as a whole: its budget, layers, origin, reloading and snapshots.
#include "sim/snapshot.h"
#include "support/host.h"
#include "support/pictures.h"

TEST(the_budget_sheds_the_lowest_priority_first)
{
    show *s = start_with(effect_of(EMITTER(BURST(40) "'life': 9")),
                         &(mote_world_desc){.max_particles = 100}, NULL);
    const int priorities[] = {-1, 0, 5, -2};
    const size_t expected[][5] = {{40, 40}, {40, 20, 40}, {20, 0, 40, 40}, {20, 0, 40, 40, 0}};
    mote_instance all[5] = {s->instance};
    for (int i = 0; i < 4; i++) {
        all[i + 1] = mote_play(s->world, s->effect, &(mote_play_desc){.priority = priorities[i]});
        run_to(s, s->time + 0.1);
        for (int j = 0; j <= i + 1; j++)
            assert_int_equal(mote_particle_count(s->world, all[j]), expected[i][j]);
    }
    assert_int_equal(mote_world_stats(s->world).over_budget, 100);
}

TEST(statistics_add_up)
{
    show *s = start(EMITTER("'rate': 1000, 'max': 600, 'duration': 1, 'life': 5"));
    assert_true(mote_world_step(s->world, 2));
    mote_world_draw(s->world, NULL);
    mote_stats stats = mote_world_stats(s->world);
    assert_true(stats.instances == 1 && stats.particles == 600 && stats.born == 600);
    assert_true(stats.dropped == 400 && stats.over_budget == 0 && stats.substeps == 60);
    assert_in_range(stats.bytes_in_use, 600 * sizeof(mote_sprite), stats.bytes_reserved);
}

TEST(batches_come_in_order_of_layer_even_when_sorted)
{
    show *s =
        start_with(effect_of(EMITTER(BURST(1))), NULL, &(mote_play_desc){{0, 0, -1}, .layer = 7});
    mote_play(s->world, s->effect, &(mote_play_desc){{0, 0, 1}, .layer = -3});
    mote_play(s->world, s->effect, NULL);
    for (int sorted = 0; sorted < 2; sorted++) {
        const mote_draw_list *list =
            mote_world_draw(s->world, &(mote_camera){.sort_by_depth = sorted});
        assert_int_equal(list->batch_count, 3);
        assert_vec3(V(list->batches[0].layer, list->batches[1].layer, list->batches[2].layer),
                    V(-3, 0, 7), 0);
    }
}

TEST(a_shift_moves_particles_and_unread_events)
{
    show *s = start(EMITTER(
        BURST(1) "'speed': 1, 'events': [{'on': 'timer', 'every': 0.2, 'report': 'tick'}]"));
    run_to(s, 0.3);
    mote_world_shift(s->world, V(0, 0, 50));
    run_to(s, 0.5);
    event_list ticks = poll_events(s, MOTE_EVENT_TIMER);
    assert_int_equal(ticks.count, 2);
    assert_vec3(ticks.at[0].position, V(0, 0.2, 50), 1e-5);
    assert_vec3(ticks.at[1].position, V(0, 0.4, 50), 1e-5);
    assert_vec3(only_particle(s).position, V(0, 0.5, 50), 1e-5);
}

// The same flight is seen from the ship: once as it is, and once in a game that recentres on it.
TEST(a_long_journey_with_shifts_stays_precise)
{
    const char *effect =
        "'emitters': [{'rate': 30, 'speed': 0.1, 'spread': 180, 'events': [{'on': 'death', 'emit': 'c'}]},"
        "{'rate': 30, 'speed': 0.1, 'forces': [{'type': 'radial', 'acceleration': 1, 'follow': false}]},"
        "{'name': 'c', 'velocity': '(parent.position - origin) / 999', 'attributes': {'home': 'origin'}, 'size': 'origin.x - home.x'},"
        "{'rate': 30, 'speed': 0.1, 'space': 'local'}]";
    show *near = start(effect), *far = start(effect);
    for (int leg = 1; leg <= 40; leg++) {
        float step = leg <= 30 ? 50000 : 0;
        assert_true(mote_teleport(far->world, far->instance, V(step, -step)));
        mote_world_shift(far->world, V(-step, step));
        run_to(near, leg * 0.25);
        run_to(far, leg * 0.25);
    }
    crowd expected = particles(near, ALL_EMITTERS), got = particles(far, ALL_EMITTERS);
    assert_int_equal(got.count, expected.count);
    for (size_t i = 0; i < got.count; i++)
        assert_vec3(got.at[i].position, expected.at[i].position, 1e-6);

    // With particles alive, a shift that renews the coordinates moves them by just its offset.
    show *shows[] = {near, far};
    for (int i = 0; i < 2; i++) {
        assert_true(mote_teleport(shows[i]->world, shows[i]->instance, V(20000)));
        run_to(shows[i], 12.5);
    }
    mote_world_shift(far->world, V(-20000));
    run_to(near, 12.6);
    run_to(far, 12.6);
    expected = particles(near, ALL_EMITTERS), got = particles(far, ALL_EMITTERS);
    for (size_t i = 0; i < got.count; i++) {
        assert_vec3(got.at[i].position, vec3_sub(expected.at[i].position, V(20000)), 0.02);
        assert_near(got.at[i].width, expected.at[i].width, 0.02);
    }
}

#define VERSION \
    "'params': {%s}, " EMITTER("'rate': 30, 'speed': %d, 'spread': 40, 'size': '[set, left]'")

TEST(a_reload_goes_on_as_if_the_new_effect_had_always_played)
{
    const mote_play_desc desc = {
        {1, 2}, .seed = 9, .layer = 2, .params = &(mote_param_value){"set", {7}}, .param_count = 1};
    show *s = start_with(effect_of(VERSION, "'set': 1, 'left': 1, 'gone': 1", 1), NULL, &desc);
    show *fresh =
        start_with(effect_of(VERSION, "'new': [1, 1], 'left': 3, 'set': 2", 5), NULL, &desc);
    run_to(s, 0.5);
    assert_true(mote_world_reload(s->world, s->effect, fresh->effect, NULL));
    run_to(s, 1);
    run_to(fresh, 1);
    assert_int_equal(mote_hash(s->world, s->instance), hash_of(fresh));
    assert_int_equal(only_batch(s, NULL)->layer, 2);
}

TEST(a_reload_does_not_restart_a_stopped_instance)
{
    show *s = start(VERSION, "'set': 1, 'left': 1", 1);
    run_to(s, 0.5);
    assert_true(mote_stop(s->world, s->instance));
    uint64_t born = mote_world_stats(s->world).born;
    assert_true(
        mote_world_reload(s->world, s->effect, effect_of(VERSION, "'set': 1, 'left': 1", 2), NULL));
    run_to(s, 2);
    assert_int_equal(mote_world_stats(s->world).born, born);
    assert_int_equal(poll_events(s, MOTE_EVENT_FINISHED).count, 1);
}

TEST(a_freed_effect_plays_on_and_is_then_let_go)
{
    meter *memory = new_meter();
    const char *file =
        json("{'mote': 1, " EMITTER(BURST(5) "'events': [{'on': 'death', 'report': 'gone'}]") "}");
    mote_effect *effect = mote_effect_parse(
        file, strlen(file), NULL, &(mote_load_desc){.allocator = memory->allocator}, NULL);
    show *s = start_with(effect, NULL, NULL);
    mote_effect_free(effect);
    run_to(s, 2);
    assert_string_equal(poll_events(s, MOTE_EVENT_DEATH).at[4].name, "gone");
    run_to(s, 2.1);
    assert_int_equal(memory->bytes, 0);
}

TEST(a_snapshot_restores_into_another_world_without_allocating)
{
    show *s = start_with(loaded(ASSETS "/events.mote.json"), NULL, NULL);
    run_to(s, 0.5);
    assert_true(mote_trigger(s->world, s->instance, V(1)));
    meter *memory = new_meter();
    show copy = {loaded(ASSETS "/events.mote.json"),
                 world_of(&(mote_world_desc){{memory->allocator}}), .time = s->time, .hertz = 60};
    snapshot saved = snapshot_of(s);
    mote_error error;
    assert_false(mote_world_restore(copy.world, saved.bytes, saved.size, &error));
    assert_contains(error.message, "not played or reserved");
    assert_true(mote_world_reserve(copy.world, copy.effect, 0, 2, NULL));
    size_t allocations = memory->allocations;
    restore(&copy, saved);
    assert_int_equal(memory->allocations, allocations);
    run_to(s, 1);
    run_to(&copy, 1);
    assert_int_equal(mote_hash(copy.world, s->instance), hash_of(s));
}

TEST(a_short_buffer_is_left_alone)
{
    show *s = start(EMITTER(BURST(9)));
    size_t size = mote_world_save(s->world, NULL, 0);
    void *buffer = scratch(size - 1);
    assert_int_equal(mote_world_save(s->world, buffer, size - 1), size);
    assert_memory_equal(buffer, scratch(size), size - 1);
}

static mote_error refusal_of(const show *s, const void *bytes, size_t size)
{
    mote_error error = {0};
    uint64_t before = hash_of(s);
    assert_false(mote_world_restore(s->world, memcpy(scratch(size), bytes, size), size, &error));
    assert_int_equal(hash_of(s), before);
    return error;
}

TEST(a_snapshot_that_is_cut_or_changed_anywhere_is_refused)
{
    show *s = start(EMITTER("'rate': 20, 'speed': 'random()'"));
    run_to(s, 0.3);
    snapshot saved = snapshot_of(s);
    run_to(s, 0.6);
    for (size_t i = 0; i < saved.size; i++) {
        assert_int_equal(refusal_of(s, saved.bytes, i).status, MOTE_ERROR_INVALID);
        saved.bytes[i] ^= 1 << i % 8;
        assert_int_not_equal(refusal_of(s, saved.bytes, saved.size).status, MOTE_OK);
        saved.bytes[i] ^= 1 << i % 8;
    }
}

// Without the optimiser, the same file stands for what another build would make of it.
TEST(a_snapshot_of_another_build_is_refused)
{
    const char *file = read_file(ASSETS "/lens.mote.json", NULL);
    show *s = start_with(loaded(ASSETS "/lens.mote.json"), NULL, NULL);
    snapshot other = snapshot_of(start_with(
        kept(mote_effect_compile(file, strlen(file), NULL, NULL, false, NULL)), NULL, NULL));
    assert_contains(refusal_of(s, other.bytes, other.size).message, "another build");
    other = snapshot_of(s);
    ((mote_snapshot_header *)other.bytes)->build++;
    assert_int_equal(refusal_of(s, other.bytes, other.size).status, MOTE_ERROR_UNSUPPORTED);
}

TEST(a_snapshot_must_fit_the_world)
{
    show *s = start(EMITTER(BURST(9)));
    snapshot saved = snapshot_of(s);
    show *small = start_with(s->effect, &(mote_world_desc){.max_particles = 8}, NULL);
    assert_int_equal(refusal_of(small, saved.bytes, saved.size).status, MOTE_ERROR_LIMIT);
}

TEST(a_million_frames_keep_memory_flat)
{
    meter *memory = new_meter();
    const mote_effect *effects[] = {
        effect_of(EMITTER(
            BURST(5) "'life': 'random(0.1)', 'events': [{'on': 'death', 'report': 'unread'}]")),
        effect_of(
            EMITTER("'rate': 60, 'duration': 0.05, 'life': 0.05, 'draw': {'type': 'ribbon'}"))};
    show s = {.world = world_of(&(mote_world_desc){{memory->allocator}})};
    size_t settled = 0;
    for (int frame = 0; frame < 1000000; frame++) {
        mote_instance instance = frame % 16 ? WHOLE_WORLD
                                            : mote_play(s.world, effects[frame / 16 % 2],
                                                        &(mote_play_desc){.layer = frame % 3});
        if (frame % 80 == 0)
            mote_trigger(s.world, instance, V(1));
        if (frame % 112 == 0)
            mote_kill(s.world, instance);
        if (frame % 5000 == 0) {
            const char *file =
                "{\"mote\": 1, \"emitters\": [{\"rate\": 9, \"duration\": 0.1, \"life\": 0.1}]}";
            mote_effect *passing = mote_effect_parse(
                file, strlen(file), NULL, &(mote_load_desc){.allocator = memory->allocator}, NULL);
            mote_play(s.world, passing, NULL);
            mote_effect_free(passing);
        }
        assert_true(mote_world_step(s.world, 1.0 / 60));
        if (frame % 8 == 0)
            mote_world_draw(s.world, NULL);
        settled = frame == 99999 ? memory->bytes : settled;
    }
    assert_true(mote_world_stats(s.world).born > 250000);
    assert_int_equal(memory->bytes, settled);
}
