// The calls that steer an instance, and their misuse.
#include "support/pictures.h"

#define PARAMS "'params': {'amount': 2, 'spot': [1, 2, 3], 'tint': 'red'}, "
#define FLYER \
    PARAMS EMITTER(BURST( \
        1) "'life': 10, 'velocity': [1, 2], 'size': '[amount, spot.z]', 'color': 'tint', 'space': '%s'")

TEST(pause_and_time_scale_hold_one_instance)
{
    show *s = start(FLYER, "world");
    mote_instance other = mote_play(s->world, s->effect, NULL);
    assert_true(mote_pause(s->world, s->instance, true));
    assert_true(mote_set_time_scale(s->world, other, 3));
    run_to(s, 1);
    assert_true(mote_pause(s->world, s->instance, false));
    run_to(s, 2);
    assert_vec3(particles(s, 0).at[0].position, V(1, 2), 1e-5);
    assert_vec3(particles(s, 0).at[1].position, V(6, 12), 1e-5);
    assert_near(mote_time(s->world, other), 6, 1e-9);
}

TEST(local_particles_follow_the_instance_and_others_stay)
{
    for (int local = 0; local < 2; local++) {
        show *s = start(FLYER, local ? "local" : "world");
        run_to(s, 0.5);
        assert_true(mote_move(s->world, s->instance, V(10)));
        assert_true(mote_rotate(s->world, s->instance, mote_axis_angle(V(0, 0, 5), 90)));
        run_to(s, 1);
        assert_vec3(only_particle(s).position, local ? V(8, 1) : V(1, 2), 1e-5);
        assert_near(only_particle(s).rotation, local ? 90 : 0, 1e-3);
    }
}

TEST(a_turn_is_spread_over_the_step)
{
    show *s = start(EMITTER("'rate': 600, 'position': [1, 0]"));
    run_to(s, 1.0 / 60);
    assert_true(mote_rotate(s->world, s->instance, mote_axis_angle(V(0, 0, 1), 30)));
    run_to(s, 2.0 / 60);
    assert_int_equal(alive(s), 21);
    EACH_PARTICLE (p, particles(s, 0))
        assert_near(atan2f(p->position.y, p->position.x) * 180 / PI,
                    p->id > 10 ? 3 * (p->id - 10) : 0, 0.05);
}

TEST(scale_resizes_the_whole_effect_about_its_emitter)
{
    show *s =
        start_with(effect_of(FLYER, "world"), NULL, &(mote_play_desc){{10}, .scale = {2, 2, 2}});
    run_to(s, 1);
    assert_vec3(only_particle(s).position, V(12, 4), 1e-5);
    assert_true(mote_set_scale(s->world, s->instance, V(3, 3, 3)));
    assert_vec3(only_particle(s).position, V(13, 6), 1e-5);
    assert_near(only_particle(s).width, 6, 0);
}

TEST(a_host_with_y_down_sees_the_same_picture)
{
    const char *const files[] = {"drawing", "events", "emission"};
    for (int i = 0; i < 3; i++) {
        set_context("%s", files[i]);
        show *up = start_with(loaded(text(ASSETS "/%s.mote.json", files[i])), NULL,
                              &(mote_play_desc){{0.5f, 1}, mote_axis_angle(V(0, 0, 1), 20)});
        show *down = start_with(up->effect, &(mote_world_desc){.y_down = true},
                                &(mote_play_desc){{0.5f, -1}, mote_axis_angle(V(0, 0, 1), -20)});
        run_to(up, 0.4);
        run_to(down, 0.4);
        const picture *expected = picture_of(up, &(mote_camera){.height = 6});
        assert_true(coverage(expected) > 20);
        assert_at_most(largest_difference(picture_of(down, &(mote_camera){.height = 6}), expected),
                       1);
    }
}

TEST(params_are_set_at_play_by_name_and_by_handle)
{
    show *s = start_with(
        effect_of(FLYER, "world"), NULL,
        &(mote_play_desc){.params = &(mote_param_value){"amount", {5}}, .param_count = 1});
    assert_vec3(V(only_particle(s).width, only_particle(s).height), V(5, 3), 0);
    assert_true(mote_set_param(s->world, s->instance, "spot", (float[]){7, 8}, 2));
    assert_true(mote_set_param_at(s->world, s->instance, mote_effect_find_param(s->effect, "tint"),
                                  (float[]){0, 0.5f, 1}, 3));
    mote_particle p = only_particle(s);
    assert_vec3(V(p.height, p.color.g, p.color.a), V(0, 0.5, 1), 0);
}

TEST(a_kept_instance_outlives_its_end)
{
    show *s = start_with(effect_of(EMITTER(BURST(3) "'life': 0.1")), NULL,
                         &(mote_play_desc){.keep = true});
    for (int round = 1; round <= 2; round++) {
        run_to(s, round);
        assert_int_equal(poll_events(s, MOTE_EVENT_FINISHED).count, 1);
        assert_true(mote_trigger(s->world, s->instance, V(0)));
    }
    assert_true(mote_kill(s->world, s->instance));
    run_to(s, 3);
    assert_int_equal(poll_events(s, MOTE_EVENT_FINISHED).count + alive(s), 0);
}

TEST(seeds_count_up_unless_they_are_given)
{
    show *s = start(EMITTER(BURST(9) "'size': 'random()'"));
    const mote_play_desc descs[] = {{.seed = 0}, {.seed = 1}, {.seed = 2}, {.fixed_seed = true}};
    uint64_t hashes[4];
    for (int i = 0; i < 4; i++)
        hashes[i] = mote_hash(s->world, mote_play(s->world, s->effect, &descs[i]));
    assert_int_equal(hashes[1], mote_hash(s->world, s->instance));
    assert_int_equal(hashes[0], hashes[2]);
    assert_true(hashes[0] != hashes[1] && hashes[3] != hashes[1] && hashes[3] != hashes[0]);
}

TEST(a_distant_seek_is_quick_and_right)
{
    show *s = start(EMITTER("'rate': 10, 'life': 0.95, 'speed': 1"));
    assert_true(mote_seek(s->world, s->instance, 1e7 + 0.02));
    assert_int_equal(alive(s), 10);
    assert_near(mote_time(s->world, s->instance), 1e7 + 0.02, 1e-4);
    assert_near(particles(s, 0).at[0].position.y, 0.92, 1e-4);
}

static int accepted_calls(mote_world *world, mote_instance instance)
{
    const float one = 1;
    return mote_exists(world, instance) + mote_trigger(world, instance, V(0)) +
           mote_stop(world, instance) + mote_start(world, instance) +
           mote_pause(world, instance, true) + mote_set_time_scale(world, instance, 2) +
           mote_seek(world, instance, 1) + (mote_time(world, instance) != 0) +
           mote_move(world, instance, V(1)) + mote_rotate(world, instance, (mote_quat){1}) +
           mote_teleport(world, instance, V(1)) + mote_set_scale(world, instance, V(1, 1, 1)) +
           mote_set_param(world, instance, "amount", &one, 1) +
           mote_set_param_at(world, instance, 0, &one, 1);
}

static void assert_unharmed(show *s)
{
    show *untouched = start_with(s->effect, NULL, &(mote_play_desc){.seed = 1});
    run_to(untouched, 1);
    run_to(s, 1);
    assert_int_equal(hash_of(s), hash_of(untouched));
    assert_int_equal(mote_world_stats(s->world).instances, 1);
}

TEST(a_stale_handle_is_refused)
{
    show *s = start(FLYER, "local");
    mote_instance old = s->instance;
    assert_int_equal(accepted_calls(s->world, old), 14);
    assert_true(mote_kill(s->world, old));
    s->instance = mote_play(s->world, s->effect, NULL);
    const mote_instance stale[] = {old, {0, 99}, {1, 1}, {UINT32_MAX, 1}, {0}};
    for (size_t i = 0; i < MOTE_COUNT_OF(stale); i++) {
        assert_int_equal(accepted_calls(s->world, stale[i]) + mote_kill(s->world, stale[i]), 0);
        assert_int_equal(mote_particle_count(s->world, stale[i]), !stale[i].generation);
        assert_int_equal(mote_bounds(s->world, stale[i], &(mote_box){0}), !stale[i].generation);
    }
    assert_unharmed(s);
}

TEST(numbers_that_are_not_finite_are_refused)
{
    show *s = start(FLYER, "local");
    const float odd[] = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        float bad = odd[i];
        const mote_play_desc descs[] = {
            {{bad}},
            {.rotation = {bad}},
            {.scale = {1, bad}},
            {.prewarm = bad},
            {.period = bad},
            {.params = &(mote_param_value){"amount", {bad}}, .param_count = 1}};
        for (size_t j = 0; j < MOTE_COUNT_OF(descs); j++)
            assert_int_equal(mote_play(s->world, s->effect, &descs[j]).generation, 0);
        assert_false(mote_move(s->world, s->instance, V(0, bad)) ||
                     mote_teleport(s->world, s->instance, V(bad)) ||
                     mote_trigger(s->world, s->instance, V(bad)) ||
                     mote_rotate(s->world, s->instance, (mote_quat){bad}) ||
                     mote_set_scale(s->world, s->instance, V(bad)) ||
                     mote_set_time_scale(s->world, s->instance, bad) ||
                     mote_seek(s->world, s->instance, bad) ||
                     mote_set_param(s->world, s->instance, "amount", &bad, 1));
        mote_world_shift(s->world, V(bad));
        assert_int_equal(mote_world_draw(s->world, &(mote_camera){{bad}})->batch_count, 0);
        assert_int_equal(mote_world_draw(s->world, &(mote_camera){.fov = bad})->batch_count, 0);
    }
    assert_unharmed(s);
}

TEST(arguments_out_of_range_are_refused)
{
    show *s = start(FLYER, "local");
    const float values[5] = {9, 9, 9, 9, 9};
    const mote_play_desc descs[] = {{.prewarm = -1},
                                    {.prewarm = 601},
                                    {.period = 1e-9},
                                    {.param_count = 1},
                                    {.params = &(mote_param_value){"absent"}, .param_count = 1},
                                    {.params = &(mote_param_value){0}, .param_count = 1}};
    for (size_t i = 0; i < MOTE_COUNT_OF(descs); i++)
        assert_int_equal(mote_play(s->world, s->effect, &descs[i]).generation, 0);
    assert_false(mote_set_time_scale(s->world, s->instance, -1) ||
                 mote_seek(s->world, s->instance, -1) ||
                 mote_set_param(s->world, s->instance, "absent", values, 1) ||
                 mote_set_param(s->world, s->instance, NULL, values, 1) ||
                 mote_set_param(s->world, s->instance, "amount", NULL, 1) ||
                 mote_set_param(s->world, s->instance, "amount", values, 0) ||
                 mote_set_param(s->world, s->instance, "spot", values, 1) ||
                 mote_set_param(s->world, s->instance, "tint", values, 5) ||
                 mote_set_param_at(s->world, s->instance, 3, values, 1));
    assert_unharmed(s);
}

TEST(null_pointers_are_refused)
{
    show *s = start(FLYER, "local");
    mote_error error;
    assert_int_equal(accepted_calls(NULL, s->instance), 0);
    assert_false(
        mote_play(NULL, s->effect, NULL).generation || mote_play(s->world, NULL, NULL).generation ||
        mote_world_step(NULL, 1) || mote_world_poll(NULL, &(mote_event){0}) ||
        mote_world_poll(s->world, NULL) || mote_world_reserve(NULL, s->effect, 0, 1, &error) ||
        mote_world_reserve(s->world, NULL, 0, 1, NULL) ||
        mote_world_reload(s->world, s->effect, NULL, &error) || mote_world_save(NULL, NULL, 0) ||
        mote_world_restore(s->world, NULL, 99, &error) || mote_world_restore(NULL, "", 0, NULL) ||
        mote_bounds(s->world, s->instance, NULL) || mote_particle_count(NULL, WHOLE_WORLD) ||
        mote_world_stats(NULL).particles || mote_world_draw(NULL, NULL)->batch_count ||
        mote_world_mesh(s->world, NULL).vertex_count || mote_effect_load(NULL, NULL, &error) ||
        mote_effect_parse(NULL, 9, NULL, NULL, &error) || mote_effect_describe(NULL) ||
        mote_param_parse(s->effect, NULL, NULL, NULL, &error));
    assert_int_equal(mote_effect_find_param(NULL, "amount"), -1);
    mote_each_particle(s->world, s->instance, NULL, NULL);
    mote_world_shift(NULL, V(1));
    mote_world_destroy(NULL);
    mote_effect_free(NULL);
    assert_unharmed(s);
}

TEST(a_full_world_refuses_until_there_is_room)
{
    show *s = start_with(effect_of(FLYER, "local"), &(mote_world_desc){.max_instances = 2}, NULL);
    mote_instance second = mote_play(s->world, s->effect, NULL);
    assert_int_equal(mote_play(s->world, s->effect, NULL).generation, 0);
    int triggers = 0;
    while (triggers < 99 && mote_trigger(s->world, second, V(0)))
        triggers++;
    assert_int_equal(triggers, 2);
    assert_false(mote_world_reserve(s->world, s->effect, 0, 3, NULL));
    assert_true(mote_kill(s->world, second));
    second = mote_play(s->world, s->effect, NULL);
    assert_true(mote_trigger(s->world, second, V(0)));
    assert_true(mote_kill(s->world, second));
    assert_unharmed(s);
}
