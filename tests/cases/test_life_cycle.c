// Triggering, finishing, changing, warming up, reusing and rewinding an instance.
#include "support/host.h"
#include "support/pictures.h"

static size_t count_at(const show *s, mote_vec3 place)
{
    size_t count = 0;
    EACH_PARTICLE (p, particles(s, ALL_EMITTERS))
        count += distance_between(p->position, place) < 1e-4;
    return count;
}

TEST(case_09_every_trigger_adds_a_burst)
{
    show *s = start(EMITTER(BURST(20) "'life': 1"));
    run_to(s, 0.3);
    assert_true(mote_trigger(s->world, s->instance, V(5)));
    assert_true(mote_trigger(s->world, s->instance, V(0, 7)));
    run_to(s, 0.5);
    assert_int_equal(mote_particle_count(s->world, s->instance), 60);
    assert_int_equal(count_at(s, V(0)), 20);
    assert_int_equal(count_at(s, V(5)), 20);
    assert_int_equal(count_at(s, V(0, 7)), 20);
    run_to(s, 1.1);
    assert_int_equal(alive(s), 40);
    run_to(s, 1.4);
    assert_int_equal(alive(s), 0);
    assert_int_equal(poll_events(s, MOTE_EVENT_FINISHED).count, 1);
}

TEST(case_09_a_restart_clears_the_particles)
{
    show *s = start(EMITTER(BURST(20) "'life': 1"));
    run_to(s, 0.3);
    assert_true(mote_trigger(s->world, s->instance, V(5)));
    assert_true(mote_seek(s->world, s->instance, 0));
    assert_int_equal(alive(s), 20);
    assert_near(particles(s, 0).at[0].age, 0, 1e-6);
}

static void assert_finishes_once(show *s, double time, double tolerance)
{
    size_t signals = 0;
    while (step_towards(s, time + 1)) {
        event_list finished = poll_events(s, MOTE_EVENT_FINISHED);
        signals += finished.count;
        if (!finished.count)
            continue;
        assert_int_equal(alive(s), 0);
        assert_int_equal(finished.at[0].instance.generation, s->instance.generation);
        assert_at_most(time - tolerance, s->time);
        assert_at_most(s->time - s->dt, time + tolerance - 2e-6);
    }
    assert_int_equal(signals, 1);
    assert_false(mote_exists(s->world, s->instance));
}

TEST(case_10_finished_waits_for_the_children)
{
    EACH_CADENCE
        assert_finishes_once(
            start("'emitters': [{" BURST(1) "'life': 1, 'events': [{'on': 'death', 'emit': 'c'}]},"
                                            "{'name': 'c', 'life': 2}]"),
            3, 1e-6);
}

TEST(case_10_finished_follows_a_stop)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'rate': 100, 'life': 1, 'duration': 0.7, 'loop': true"));
        run_to(s, 5);
        assert_int_equal(poll_events(s, MOTE_EVENT_FINISHED).count, 0);
        assert_true(mote_stop(s->world, s->instance));
        assert_finishes_once(s, 6, 0.01);
    }
}

TEST(case_10_an_effect_without_births_finishes_with_its_duration)
{
    EACH_CADENCE
        assert_finishes_once(start(EMITTER("'duration': 1.5")), 1.5, 1e-6);
}

TEST(case_10_replaying_from_the_finished_handler_works)
{
    for (int way = 0; way < 3; way++) {
        show *s = start(EMITTER(BURST(5) "'life': 0.5"));
        while (!poll_events(s, MOTE_EVENT_FINISHED).count)
            assert_true(step_towards(s, 1));
        assert_true(way == 0   ? mote_start(s->world, s->instance)
                    : way == 1 ? mote_seek(s->world, s->instance, 0)
                               : mote_trigger(s->world, s->instance, V(0)));
        run_to(s, 0.75);
        assert_int_equal(alive(s), 5);
        assert_finishes_once(s, 1, 1e-6);
    }
}

TEST(case_11_changing_rate_and_start_size_spares_the_living)
{
    show *s = start("'params': {'flow': 100, 'start_size': 1}, " EMITTER(
        "'rate': 'flow', 'life': 2, 'shape': {'type': 'sphere'},"
        "'attributes': {'own_size': 'start_size'}, 'size': 'own_size'"));
    run_to(s, 3);
    crowd before = particles(s, 0);
    assert_near(before.count, 200, 1);
    set_number(s, "flow", 10);
    set_number(s, "start_size", 2);
    assert_int_equal(alive(s), before.count);
    assert_memory_equal(particles(s, 0).at, before.at, before.count * sizeof *before.at);
    run_to(s, 4);
    assert_near(alive(s), 110, 2);
    EACH_PARTICLE (p, particles(s, 0)) {
        size_t place = p->id - before.at[0].id;
        assert_near(p->width, place < before.count ? 1 : 2, 0);
        if (place < before.count)
            assert_vec3(p->position, before.at[place].position, 0);
    }
    run_to(s, 5.5);
    assert_near(alive(s), 20, 1);
}

static const char busy[] =
    "'prewarm': %d, 'emitters': ["
    "{'rate': 100, 'life': 2, 'position': [0, 1], 'speed': 2, 'spread': 40, 'size': 0.1,"
    " 'forces': [{'type': 'gravity'}, {'type': 'noise', 'strength': 4}],"
    " 'colliders': [{'type': 'plane'}],"
    " 'events': [{'on': 'collision', 'emit': 'splash', 'count': 2, 'report': 'drip'},"
    "            {'on': 'timer', 'every': 0.05, 'emit': 'trail'}]},"
    "{'name': 'splash', 'life': 0.3, 'speed': 1, 'spread': 60, 'size': 0.05},"
    "{'name': 'trail', 'life': 0.2, 'size': 0.03, 'draw': {'type': 'ribbon'}}]";

TEST(case_12_prewarm_equals_play)
{
    show *played = start(busy, 0);
    run_to(played, 5);
    show *warmed[] = {start(busy, 5),
                      start_with(played->effect, NULL, &(mote_play_desc){.prewarm = 5})};
    for (int i = 0; i < 2; i++) {
        assert_near(mote_world_draw(warmed[i]->world, NULL)->batches[0].sprite_count, 200, 1);
        assert_int_equal(hash_of(warmed[i]), hash_of(played));
        assert_int_equal(poll_events(warmed[i], MOTE_EVENT_COLLISION).count, 0);
    }
}

TEST(case_12_prewarm_reports_its_events_on_request)
{
    show *played = start(busy, 0);
    show *warmed =
        start_with(played->effect, NULL, &(mote_play_desc){.prewarm = 2, .prewarm_events = true});
    size_t drips = 0;
    while (step_towards(played, 2))
        drips += poll_events(played, MOTE_EVENT_COLLISION).count;
    assert_true(drips > 100);
    assert_int_equal(alive(warmed), alive(played));
    assert_int_equal(poll_events(warmed, MOTE_EVENT_COLLISION).count, drips);
}

#define TRACKS EMITTER("'rate': 100, 'rate_per_distance': 10, 'life': 100")

TEST(case_13_a_restarted_emitter_forgets_its_old_place)
{
    for (int steps_between = 0; steps_between < 2; steps_between++) {
        show *s = start(TRACKS);
        run_to(s, 0.5);
        assert_true(mote_stop(s->world, s->instance));
        size_t old = alive(s);
        assert_true(mote_move(s->world, s->instance, V(100)));
        run_to(s, s->time + steps_between / 60.0);
        assert_true(mote_start(s->world, s->instance));
        run_to(s, s->time + 0.1);
        assert_near(alive(s) - old, 10, 1);
        assert_int_equal(count_at(s, V(100)), alive(s) - old);
    }
}

TEST(case_13_a_reused_instance_holds_nothing_old)
{
    show *s = start(TRACKS);
    run_to(s, 0.5);
    assert_true(mote_kill(s->world, s->instance));
    mote_instance next = mote_play(s->world, s->effect, &(mote_play_desc){.position = {100}});
    assert_int_equal(next.index, s->instance.index);
    run_to(s, 0.6);
    assert_near(alive(s), 10, 1);
    assert_int_equal(count_at(s, V(100)), alive(s));
}

TEST(case_14_seeking_and_rolling_back_equal_playing)
{
    show *played = start(busy, 0), *sought = start(busy, 0), *restored = start(busy, 0);
    run_to(played, 2);

    const double stops[] = {5, 0.5, 2};
    for (int i = 0; i < 3; i++) {
        assert_true(mote_seek(sought->world, sought->instance, stops[i]));
        assert_true(alive(sought) > 0);
    }

    run_to(restored, 1);
    snapshot saved = snapshot_of(restored);
    run_to(restored, 3);
    restore(restored, saved);
    restored->time = 1;
    run_to(restored, 2);

    const mote_camera camera = {.height = 5};
    const picture *expected = picture_of(played, &camera);
    assert_true(coverage(expected) > 100);
    assert_int_equal(hash_of(sought), hash_of(played));
    assert_int_equal(hash_of(restored), hash_of(played));
    assert_int_equal(largest_difference(picture_of(sought, &camera), expected), 0);
    assert_int_equal(largest_difference(picture_of(restored, &camera), expected), 0);
}

TEST(case_14_a_negative_or_endless_step_is_refused)
{
    show *s = start(busy, 0);
    run_to(s, 1);
    uint64_t before = hash_of(s);
    assert_false(mote_world_step(s->world, -0.01));
    assert_false(mote_world_step(s->world, NAN));
    assert_false(mote_world_step(s->world, INFINITY));
    assert_int_equal(hash_of(s), before);
    assert_near(mote_time(s->world, s->instance), 1, 1e-9);
}

static void assert_children_of_deaths(show *s)
{
    crowd children = particles(s, 1);
    assert_int_equal(children.count, 300);
    EACH_PARTICLE (p, children) {
        assert_near(length_of(p->position), 5.05, 0.001);
        assert_near(p->age, 0.495, 1e-4);
    }
}

TEST(case_16_deaths_have_their_children_once_and_on_time)
{
    const char *effect =
        "'emitters': [{" BURST(100) "'life': 0.505, 'speed': 10, 'spread': 180,"
                                    "'events': [{'on': 'death', 'emit': 'c', 'count': 3}]},"
                                    "{'name': 'c', 'life': 100}]";
    EACH_CADENCE {
        show *s = start(effect);
        run_to(s, 1);
        assert_children_of_deaths(s);
    }
    const int other_rates[] = {1, 7, 200, 1000};
    for (size_t i = 0; i < MOTE_COUNT_OF(other_rates); i++) {
        show *s = start(effect);
        s->hertz = other_rates[i];
        run_to(s, 1);
        assert_children_of_deaths(s);
    }
}

TEST(case_30_a_prepared_effect_needs_no_memory_and_no_files)
{
    meter *memory = new_meter();
    reader *disk = new_reader();
    const char *file = json(
        "{'mote': 1, 'emitters': ["
        "{" BURST(40) "'life': 0.4, 'speed': 4, 'spread': 180, 'position': [0, 0.5],"
                      " 'forces': [{'type': 'flock'}], 'colliders': [{'type': 'host'}],"
                      " 'draw': {'texture': 'arrow.png', 'sort': 'depth'},"
                      " 'events': [{'on': 'death', 'emit': 'dust', 'count': 3, 'report': 'pop'},"
                      "            {'on': 'timer', 'every': 0.05, 'emit': 'trail'}]},"
                      "{'name': 'dust', 'life': 0.2, 'max': 100, 'draw': {'type': 'plane'}},"
                      "{'name': 'trail', 'life': 0.1, 'draw': {'type': 'ribbon'}}]}");
    mote_load_desc load = {.files = disk->files, .allocator = memory->allocator};
    mote_effect *effect = kept(mote_effect_parse(file, strlen(file), ASSETS "/a", &load, NULL));
    show s = {effect, world_of(&(mote_world_desc){{memory->allocator}, .raycast = cast_at_floor})};
    assert_true(mote_world_reserve(s.world, effect, 0, 20, NULL));
    size_t allocations = memory->allocations;
    assert_int_equal(disk->reads, 1);

    for (int play = 0; play < 1000; play++) {
        assert_true(mote_exists(s.world, mote_play(s.world, effect, NULL)));
        assert_true(mote_world_step(s.world, 1.0 / 30));
        const mote_draw_list *list = mote_world_draw(
            s.world, &(mote_camera){{0, 0, 9}, .fov = 45, .sort_by_depth = play % 2});
        assert_true(mote_world_mesh(s.world, &list->batches[0]).vertex_count > 0);
    }
    assert_in_range(mote_world_stats(s.world).instances, 15, 20);
    assert_int_equal(memory->allocations, allocations);
    assert_int_equal(disk->reads, 1);
}
