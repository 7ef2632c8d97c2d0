#include "staging.h"

#include <stdlib.h>

// clang-format off
static const char swirl[] = JSON("rate": 200, "life": 2, "spread": 180, "speed": "pace",
    "forces": [{"type": "noise", "strength": 9}], "colliders": [{"type": "plane", "point": [0, -1]}]);
static const char on_a_circle[] = JSON("params": {"pace": 1},
    "scene": {"pointer": "vec3(cos(time * 2), sin(time * 2), 0)"});
static const char pop[] = JSON("bursts": [{"time": 0.5, "count": 10}], "life": 1);
// clang-format on

static uint64_t hash_after_playing(int ticks, const mote_stage_desc *desc)
{
    show fresh = open_show(swirl, on_a_circle, desc);
    play_ticks(fresh.stage, ticks);
    uint64_t hash = hash_of(fresh.stage);
    close_show(fresh);
    return hash;
}

static void seeking_either_way_equals_playing(void **state)
{
    show shown = open_show(swirl, on_a_circle, NULL);
    // The farthest has more snapshots behind it than are kept.
    const int ticks[] = {300, 30, 120, 7, 0, 2500, 121, 1000, 2499};
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
        assert_true(mote_stage_seek(shown.stage, ticks[i] / 60.0));
        assert_true(mote_stage_time(shown.stage) == ticks[i] / 60.0);
        assert_true(hash_of(shown.stage) == hash_after_playing(ticks[i], NULL));
    }
    assert_true(mote_stage_seek(shown.stage, 0.5025));
    assert_near(newest_of(shown.stage).age, 0.0025, 1e-6);
    close_show(shown);
}

static void seeking_forgets_other_seeds_and_params(void **state)
{
    show shown = open_show(swirl, on_a_circle, NULL);
    mote_param_value pace = {"pace", {3}};
    assert_true(mote_stage_seek(shown.stage, 2));
    assert_true(mote_stage_set_seed(shown.stage, 7) && mote_stage_seek(shown.stage, 1));
    assert_true(hash_of(shown.stage) == hash_after_playing(60, &(mote_stage_desc){.seed = 7}));
    assert_true(mote_stage_set_param(shown.stage, &pace) && mote_stage_seek(shown.stage, 1));
    mote_stage_desc both = {.seed = 7, .params = &pace, .param_count = 1};
    assert_true(hash_of(shown.stage) == hash_after_playing(60, &both));
    assert_true(hash_of(shown.stage) != hash_after_playing(60, NULL));
    close_show(shown);
}

static void a_distant_time_is_reached(void **state)
{
    show shown = open_show(JSON("rate" : 10), "", NULL);
    assert_true(mote_stage_seek(shown.stage, 1e7 + 0.05));
    assert_int_equal(count_of(shown.stage), 10);
    assert_near(newest_of(shown.stage).age, 0.05, 1e-4);
    close_show(shown);
}

static void births_follow_the_curve_of_the_pointer_path(void **state)
{
    show shown = open_show(JSON("rate" : 1), on_a_circle, NULL);
    assert_true(mote_stage_step(shown.stage, 1.5));
    assert_near(newest_of(shown.stage).position.x, cos(2), 1e-3);
    assert_near(newest_of(shown.stage).position.y, sin(2), 1e-3);
    close_show(shown);
}

static void a_period_closes_the_path_and_the_orbit(void **state)
{
    const char *scene = JSON("scene"
                             : {
                                 "pointer" : "vec3(sin(time), 0, 0)",
                                 "camera" : {"type" : "perspective", "orbit" : 170}
                             });
    show shown = open_show(JSON("rate" : 10), scene, &(mote_stage_desc){.period = 2});
    assert_true(mote_stage_seek(shown.stage, 1.9999));
    assert_near(mote_stage_pointer(shown.stage).x, 0, 1e-3);
    assert_near(mote_stage_camera(shown.stage).direction.x, 0, 1e-3);
    assert_true(mote_stage_seek(shown.stage, 2.5));
    assert_near(mote_stage_pointer(shown.stage).x, sin(0.5) - sin(2) / 4, 1e-4);
    assert_near(mote_stage_camera(shown.stage).direction.x, -1, 1e-4);
    close_show(shown);
}

static mote_timing timing_of(const char *emitter, const char *more, const mote_stage_desc *desc)
{
    show shown = open_show(emitter, more, desc);
    mote_timing timing = mote_stage_timing(shown.stage);
    close_show(shown);
    return timing;
}

static void timing_tells_length_and_warm_up(void **state)
{
    mote_timing timing = timing_of(pop, "", NULL);
    assert_true(timing.one_shot && timing.duration == timing.length);
    assert_near(timing.length, 1.5 + TICK / 2, TICK * 0.51);
    assert_near(timing_of(pop, JSON("scene" : {"duration" : 7}), NULL).duration, 7, 0);

    // It falls 4.905 in one second, and only the floor ends its life.
    timing = timing_of(JSON("bursts"
                            : [ {"count" : 1} ], "life"
                            : "forever", "forces"
                            : [ {"type" : "gravity"} ], "colliders"
                            : [ {"type" : "plane", "point" : [ 0, -4.905 ], "response" : "kill"} ]),
                       "", NULL);
    assert_near(timing.length, 1, 2 * TICK);

    timing = timing_of(JSON("rate" : 5, "delay" : 1, "life" : 3), "", NULL);
    assert_true(!timing.one_shot && isinf(timing.length) && timing.duration > 0);
    assert_near(timing.warm_up, 4, 1e-6);
    assert_near(timing_of(JSON("rate" : 5, "life" : 3), JSON("prewarm" : 3), NULL).warm_up, 0, 0);

    mote_stage_desc longer = {.params = &(mote_param_value){"span", {15}}, .param_count = 1};
    timing = timing_of(JSON("rate" : 5, "life" : "span"), JSON("params" : {"span" : 1}), &longer);
    assert_near(timing.warm_up, 15, 1e-6);
    assert_true(isfinite(timing_of(JSON("rate" : 5, "life" : "forever"), "", NULL).warm_up));
}

static void one_shots_finish_repeat_and_trigger(void **state)
{
    show once = open_show(pop, "", NULL);
    show again = open_show(pop, "", &(mote_stage_desc){.repeat = true});
    play_ticks(once.stage, 150);
    play_ticks(again.stage, 150);
    assert_true(mote_stage_finished(once.stage) && count_of(once.stage) == 0);
    assert_true(!mote_stage_finished(again.stage) && count_of(again.stage) == 10);
    assert_near(mote_stage_time(again.stage), 1, 2 * TICK);

    assert_true(mote_stage_trigger(once.stage) && mote_stage_trigger(once.stage));
    play_ticks(once.stage, 60);
    assert_true(!mote_stage_finished(once.stage) && count_of(once.stage) == 20);
    play_ticks(once.stage, 60);
    assert_true(mote_stage_finished(once.stage));
    assert_true(mote_stage_seek(once.stage, 1) && !mote_stage_finished(once.stage));
    close_show(once);
    close_show(again);
}

static void a_reload_holds_its_place_and_params(void **state)
{
    const char *before = JSON("params" : {"pace" : 1, "gone" : 0});
    const mote_param_value params[] = {{"pace", {3}}, {"gone", {1}}};
    show shown = open_show(JSON("rate" : 1), before,
                           &(mote_stage_desc){.seed = 4, .params = params, .param_count = 2});
    play_ticks(shown.stage, 90);
    reload_show(&shown, swirl, on_a_circle);
    assert_near(mote_stage_time(shown.stage), 1.5, 1e-9);
    mote_stage_desc same = {.seed = 4, .params = params, .param_count = 1};
    assert_true(hash_of(shown.stage) == hash_after_playing(90, &same));

    assert_true(mote_stage_step(shown.stage, 36000));
    reload_show(&shown, JSON("rate" : 7), "");
    assert_near(mote_stage_time(shown.stage), 36001.5, 1e-6);
    assert_int_equal(count_of(shown.stage), 7);
    close_show(shown);
}

static void bad_numbers_change_nothing(void **state)
{
    show shown = open_show(swirl, on_a_circle, NULL);
    mote_stage *stage = shown.stage;
    const float bad[] = {NAN, INFINITY, -1};
    for (int i = 0; i < 3; i++) {
        assert_false(mote_stage_step(stage, bad[i]) || mote_stage_seek(stage, bad[i]) ||
                     mote_stage_zoom(stage, bad[i]) || mote_stage_ease(stage, bad[i]));
        assert_null(mote_stage_create(shown.effect, &(mote_stage_desc){.period = bad[i]}, NULL));
    }
    assert_false(mote_stage_point(stage, NAN, 0) || mote_stage_drag(stage, 0, NAN) ||
                 mote_stage_trigger_at(stage, NAN, 0) || mote_stage_resize(stage, 0, 5) ||
                 mote_stage_set_param(stage, &(mote_param_value){"pace", {NAN}}) ||
                 mote_stage_set_param(stage, &(mote_param_value){"other"}) ||
                 mote_stage_reload(stage, NULL, NULL));
    play_ticks(stage, 20);
    assert_true(hash_of(stage) == hash_after_playing(20, NULL));
    close_show(shown);
}

typedef struct budget {
    int until_failure, live_blocks;
} budget;

static void *allocate_until_failure(void *user, size_t size)
{
    budget *counts = user;
    if (counts->until_failure-- == 0)
        return NULL;
    counts->live_blocks++;
    return malloc(size);
}

static void release_counted(void *user, void *block)
{
    ((budget *)user)->live_blocks -= block != NULL;
    free(block);
}

static void any_allocation_may_fail(void **state)
{
    mote_effect *effect = make_effect(pop, "");
    budget counts = {.until_failure = -1};
    mote_stage_desc desc = {
        .world.system.allocator = {allocate_until_failure, release_counted, &counts}};
    for (int failing = 0; counts.until_failure < 0; failing++) {
        counts.until_failure = failing;
        mote_error error = {0};
        mote_stage *stage = mote_stage_create(effect, &desc, &error);
        if (stage && mote_stage_seek(stage, 1)) {
            mote_stage_reload(stage, effect, NULL);
            assert_int_equal(count_of(stage), 10);
        }
        assert_true(stage || error.status == MOTE_ERROR_MEMORY);
        mote_stage_destroy(stage);
        assert_int_equal(counts.live_blocks, 0);
    }
    mote_effect_free(effect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_either_way_equals_playing),
        cmocka_unit_test(seeking_forgets_other_seeds_and_params),
        cmocka_unit_test(a_distant_time_is_reached),
        cmocka_unit_test(births_follow_the_curve_of_the_pointer_path),
        cmocka_unit_test(a_period_closes_the_path_and_the_orbit),
        cmocka_unit_test(timing_tells_length_and_warm_up),
        cmocka_unit_test(one_shots_finish_repeat_and_trigger),
        cmocka_unit_test(a_reload_holds_its_place_and_params),
        cmocka_unit_test(bad_numbers_change_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
