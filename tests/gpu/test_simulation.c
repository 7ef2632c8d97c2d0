// The GPU gives the particles that the CPU does: the same ones, within a millimetre.
#include "gpu/twins.h"

#define SPRAY \
    "'rate': 200, 'life': {'random': [0.3, 1.2]}, 'spread': 70, 'speed': {'random': [1, 4]}, "
#define FALLS "'forces': [{'type': 'gravity'}]"

static twins twins_of(const char *members)
{
    set_context("%.200s", members);
    return start_twins(effect_of("%s", members), NULL, NULL);
}

static void assert_agree_until(twins pair, double end)
{
    size_t seen = assert_twins_agree(pair);
    for (double start = pair.cpu->time, part = 1; part <= 4; part++) {
        run_twins_to(pair, start + (end - start) * part / 4);
        seen += assert_twins_agree(pair);
    }
    assert_true(seen > 0);
}

TEST(every_shape_force_and_collider_agrees_for_two_seconds)
{
    static const char *const features[] = {
        "'shape': {'type': 'circle', 'arc': 200}, 'forces': [{'type': 'gravity'}, {'type': 'drag'}, {'type': 'wind'}]",
        "'shape': {'type': 'sphere'}, 'forces': [{'type': 'noise'}, {'type': 'attractor', 'falloff': 'inverse_square', 'core': 1}]",
        "'shape': {'type': 'ring'}, 'forces': [{'type': 'vortex', 'pull': 1}, {'type': 'radial', 'tangential': 2}, {'type': 'speed_limit', 'speed': 3}]",
        "'shape': {'type': 'polyline', 'points': [[0, 0], [1, 2], [3, 1]]}, 'forces': [{'type': 'orbit', 'growth': 1}, {'type': 'spring'}]",
        "'shape': {'type': 'line'}, 'forces': [{'type': 'speed_scale', 'factor': {'curve': [[0, 2], [1, 0]]}}, {'type': 'drift', 'velocity': 'vec3(sin(age), 0, 0)'}, {'type': 'course'}, {'type': 'path', 'points': [[0, 0], [1, 2], [3, 1]]}]",
        "'shape': {'type': 'cone'}, " FALLS
        ", 'colliders': [{'type': 'plane', 'friction': 0.2}, {'type': 'box', 'center': [1.5, 0, 0], 'response': 'kill'}]",
        "'shape': {'type': 'box'}, 'colliders': [{'type': 'sphere', 'radius': 2, 'inside': true}, {'type': 'capsule', 'radius': 0.1, 'response': 'stick'}]",
        "'space': 'local', 'duration': 0.3, 'loop': true, 'attributes': {'heat': 'progress + cycle'}, 'update': 'heat += dt; position.x += noise(position) * heat * dt'",
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(features); i++) {
        assert_agree_until(twins_of(text(EMITTER(SPRAY "%s"), features[i])), 2);
        release_all();
    }
}

TEST(a_full_emitter_drops_the_new)
{
    twins pair = twins_of(EMITTER("'max': 10, 'rate': 100, 'life': 1"));
    run_twins_to(pair, 0.505);
    ON_BOTH(s, pair, {
        crowd all = particles(s, ALL_EMITTERS);
        assert_int_equal(all.count, 10);
        for (uint32_t i = 0; i < 10; i++)
            assert_int_equal(all.at[i].id, i);
        assert_int_equal(mote_world_stats(s->world).dropped, 41);
    })
    assert_agree_until(pair, 3.505);
}

// With three instances, which share the pool.
static void assert_agree_in_a_crowd(const char *members)
{
    const mote_effect *effect = effect_of("%s", members);
    set_context("%.200s", members);
    for (int hertz = 0; hertz <= 60; hertz += 60) {
        twins pair = start_twins(effect, NULL, NULL);
        pair.cpu->hertz = hertz;
        for (int i = 1; i < 3; i++) {
            run_twins_to(pair, 0.11 * i);
            ON_BOTH(s, pair, mote_play(s->world, effect, &(mote_play_desc){.position = {(float)i}}))
        }
        assert_agree_until(pair, 1.5);
    }
}

TEST(a_death_makes_room_from_its_own_moment)
{
    assert_agree_in_a_crowd(EMITTER(
        "'max': 300, 'rate': 1700, 'life': {'random': [0.1, 0.4]}, 'bursts': [{'count': 90, 'every': 0.13}]"));
}

TEST(the_oldest_are_recycled)
{
    assert_agree_in_a_crowd(EMITTER(
        SPRAY "'max': 70, 'when_full': 'recycle', 'bursts': [{'count': 100, 'time': 0.4}]"));
}

TEST(each_kind_of_event_has_children)
{
    assert_agree_in_a_crowd(
        "'emitters': [{'rate': 40, 'spread': 60, 'speed': 3, 'color': {'random': ['#f008', 'blue']}, " FALLS
        ", 'colliders': [{'type': 'plane'}],"
        "'events': [{'on': 'birth', 'emit': 'a'}, {'on': 'death', 'emit': 'a', 'count': {'random': [0, 9]}},"
        "{'on': 'collision', 'emit': 'a', 'count': 2}, {'on': 'timer', 'every': 0.007, 'emit': 'b'},"
        "{'on': 'condition', 'when': 'velocity.y < 0', 'emit': 'a'}]},"
        "{'name': 'a', 'rate': 30, 'life': 0.2, 'speed': 'index + 1', 'spread': 180, 'inherit_velocity': 0.5, 'color': 'parent.color'},"
        "{'name': 'b', 'life': 0.05, 'size': 'parent.age'}]");
}

TEST(children_keep_to_their_caps)
{
    assert_agree_in_a_crowd(
        "'emitters': [{" SPRAY
        "'events': [{'on': 'death', 'emit': 'a', 'count': 7}, {'on': 'birth', 'emit': 'b', 'count': 3}]},"
        "{'name': 'a', 'max': 90, 'life': {'random': [0.1, 0.3]}, 'speed': 1, 'spread': 180},"
        "{'name': 'b', 'max': 50, 'when_full': 'recycle', 'speed': 1, 'spread': 180}]");
}

TEST(a_cycle_of_emitters_goes_round)
{
    assert_agree_in_a_crowd("'emitters': [{'name': 'a', " BURST(
        3) "'max': 400, 'life': {'random': [0.1, 0.2]}, 'speed': 1, 'spread': 180,"
           "'events': [{'on': 'death', 'emit': 'b', 'count': 2}]},"
           "{'name': 'b', 'life': 0.001, 'events': [{'on': 'death', 'emit': 'a'}]}]");
}

static const char fireworks[] =
    "'params': {'stars': 5}, 'emitters': [{'rate': 20, 'duration': 0.5, 'life': {'random': [0.2, 0.4]}, 'speed': 3, 'spread': 20, " FALLS
    ","
    "'events': [{'on': 'death', 'emit': 'stars', 'count': 'stars'}]},"
    "{'name': 'stars', 'life': {'random': [0.1, 0.3]}, 'speed': 1, 'spread': 180}]";

TEST(an_effect_restarts_at_its_last_death)
{
    assert_agree_in_a_crowd(text("'restart': true, 'prewarm': 0.4, %s", fireworks));
}

TEST(instances_obey_every_call)
{
    const mote_effect *effect = effect_of("%s", fireworks);
    twins pair =
        start_twins(effect, &(mote_world_desc){.y_down = true}, &(mote_play_desc){.period = 0.8});
    mote_instance other = {0};
    ON_BOTH(s, pair,
            other = mote_play(s->world, effect,
                              &(mote_play_desc){.scale = {-2, 2, 2}, .prewarm = 0.3, .keep = true}))
    assert_agree_until(pair, 0.1);
    ON_BOTH(s, pair, {
        mote_move(s->world, s->instance, V(3, 1));
        mote_rotate(s->world, s->instance, mote_axis_angle(V(0, 0, 1), 70));
        mote_pause(s->world, other, true);
    })
    assert_agree_until(pair, 0.5);
    ON_BOTH(s, pair, {
        mote_pause(s->world, other, false);
        mote_set_time_scale(s->world, other, 3);
        mote_trigger(s->world, other, V(1, 1, 1));
    })
    run_twins_to(pair, 1.5); // unwatched, over the end of a period
    assert_agree_until(pair, 1.6);
    ON_BOTH(s, pair, mote_seek(s->world, other, 0.45))
    assert_agree_until(pair, 1.7);
    ON_BOTH(s, pair, {
        mote_kill(s->world, other);
        mote_play(s->world, effect, NULL);
        mote_stop(s->world, s->instance);
    })
    assert_agree_until(pair, 2.2);
}

static void make_call(const show *s, mote_instance *instance, int call, float amount)
{
    const mote_play_desc play = {
        .keep = true, .prewarm = amount < 0.3f ? amount : 0, .period = amount > 0.8f ? amount : 0};
    if (!mote_exists(s->world, *instance))
        *instance = mote_play(s->world, s->effect, &play);
    else if (call == 0)
        mote_kill(s->world, *instance);
    else if (call == 1)
        mote_seek(s->world, *instance, amount / 2);
    else if (call == 2)
        mote_pause(s->world, *instance, amount < 0.3f);
    else if (call == 3)
        mote_set_time_scale(s->world, *instance, 3 * amount);
    else if (call == 4)
        (amount < 0.3f ? mote_stop : mote_start)(s->world, *instance);
    else if (call == 5)
        mote_set_param(s->world, *instance, "stars", &(float){60 * amount}, 1);
    else
        mote_move(s->world, *instance, V(amount, 1, 0));
}

// Looking makes the CPU's counts exact, so it is done seldom.
TEST(random_calls_keep_the_back_ends_together)
{
    const char *seeds = getenv("MOTE_TEST_SEEDS");
    const mote_effect *effect = effect_of("%s", fireworks);
    for (long seed = 0; seed < (seeds ? strtol(seeds, NULL, 10) : 2); seed++) {
        seed_random((uint64_t)seed);
        set_context("seed %ld", seed);
        twins pair = start_twins(effect, NULL, &(mote_play_desc){.keep = true});
        mote_instance instances[2][6] = {0};
        pair.cpu->hertz = 0;
        driver.fences_lag = seed % 2;
        for (int turn = 1; turn <= 120; turn++) {
            int index = random_below(6), call = random_below(7);
            float amount = (float)random_between(0, 1);
            ON_BOTH(s, pair, make_call(s, &instances[s == pair.gpu][index], call, amount))
            run_twins_to(pair, pair.cpu->time + random_between(0, 0.06));
            if (turn % 30 == 0)
                assert_twins_agree(pair);
        }
    }
}

TEST(a_stall_is_crossed_in_a_leap)
{
    twins pair = twins_of(EMITTER(SPRAY FALLS));
    run_twins_to(pair, 0.5);
    ON_BOTH(s, pair, assert_true(mote_world_step(s->world, 4000)))
    assert_true(assert_twins_agree(pair) > 100);
}

TEST(children_outlast_a_stall_that_their_parents_do_not)
{
    twins pair = twins_of(
        "'emitters': [{'bursts': [{'count': 4}], 'life': 1, 'events': [{'on': 'birth', 'emit': 'b'}]},"
        "{'name': 'b', 'life': 'forever'}]");
    driver.fences_lag = true;
    ON_BOTH(s, pair, assert_true(mote_world_step(s->world, 4000)))
    assert_int_equal(poll_events(pair.gpu, MOTE_EVENT_FINISHED).count, 0);
    assert_int_equal(assert_twins_agree(pair), 4);
}

TEST(bursts_far_beyond_the_estimate_are_whole)
{
    const mote_effect *effect = effect_of(
        "'params': {'shells': 2, 'stars': 0}, 'emitters': [{'bursts': [{'count': 'shells'}], 'life': 0.1,"
        "'events': [{'on': 'death', 'emit': 'stars', 'count': 'stars'}]}, {'name': 'stars', 'speed': 1, 'spread': 180}]");
    const mote_param_value params[] = {{"shells", {5000}}, {"stars", {12}}};
    twins pair = start_twins(effect, NULL, &(mote_play_desc){.params = params, .param_count = 2});
    assert_int_equal(alive(pair.gpu), 5000);
    run_twins_to(pair, 0.12);
    assert_int_equal(assert_twins_agree(pair), 60000);
}

TEST(events_reach_the_game_in_order)
{
    twins pair = twins_of(EMITTER(SPRAY FALLS ", 'colliders': [{'type': 'plane'}], 'duration': 0.3,"
                                              "'events': [{'on': 'death', 'report': 'gone'}]"));
    run_twins_to(pair, 1.6);
    event_list expected = poll_events(pair.cpu, MOTE_EVENT_DEATH),
               actual = poll_events(pair.gpu, MOTE_EVENT_DEATH);
    assert_int_equal(expected.count, 60);
    assert_int_equal(actual.count, 60);
    for (size_t i = 0; i < actual.count; i++) {
        assert_string_equal(actual.at[i].name, "gone");
        assert_int_equal(actual.at[i].particle, expected.at[i].particle);
        assert_near(actual.at[i].time, expected.at[i].time, 1e-5);
        assert_vec3(actual.at[i].position, expected.at[i].position, MILLIMETRE);
    }
}

TEST(an_instance_finishes_once_and_never_early)
{
    const mote_effect *effect = effect_of("%s", fireworks);
    for (int lag = 0; lag < 2; lag++) {
        twins pair = start_twins(effect, NULL, NULL);
        driver.fences_lag = lag;
        run_twins_to(pair, 2);
        event_list expected = poll_events(pair.cpu, MOTE_EVENT_FINISHED),
                   actual = poll_events(pair.gpu, MOTE_EVENT_FINISHED);
        assert_int_equal(actual.count, 1);
        assert_in_range(lround((actual.at->time - expected.at->time) * 60), 0, lag ? 18 : 1);
        assert_false(mote_exists(pair.gpu->world, pair.gpu->instance));
    }
}

TEST(snapshots_pass_between_the_back_ends)
{
    twins pair = twins_of(fireworks);
    run_twins_to(pair, 0.45);
    void *snapshots[2];
    size_t sizes[2];
    for (int side = 0; side < 2; side++) {
        mote_world *world = (side ? pair.gpu : pair.cpu)->world;
        sizes[side] = mote_world_save(world, NULL, 0);
        mote_world_save(world, snapshots[side] = scratch(sizes[side]), sizes[side]);
    }
    assert_agree_until(pair, 0.6);
    assert_true(mote_world_restore(pair.cpu->world, snapshots[1], sizes[1], NULL));
    assert_true(mote_world_restore(pair.gpu->world, snapshots[0], sizes[0], NULL));
    assert_agree_until(pair, 1);
}

TEST(a_reloaded_effect_goes_on)
{
    twins pair = twins_of(fireworks);
    const mote_effect *edited = effect_of("'flat': true, %s", fireworks);
    run_twins_to(pair, 0.45);
    ON_BOTH(s, pair, assert_true(mote_world_reload(s->world, s->effect, edited, NULL)))
    assert_agree_until(pair, 0.7);
}

TEST(the_budget_holds)
{
    twins pair = start_twins(effect_of(EMITTER(BURST(700) "'rate': 3000, 'life': 5")),
                             &(mote_world_desc){.max_particles = 1000}, NULL);
    assert_agree_until(pair, 0.5);
    mote_stats stats = mote_world_stats(pair.gpu->world);
    assert_int_equal(stats.particles, 1000);
    assert_int_equal(stats.born, 1000);
    assert_int_equal(stats.over_budget, 700 + 1501 - 1000);
}
