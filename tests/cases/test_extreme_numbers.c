// Zero vectors, far places and negative scales.
#include "support/pictures.h"

static void assert_all_finite(const show *s, const mote_camera *camera)
{
    EACH_PARTICLE (p, particles(s, ALL_EMITTERS)) {
        assert_true(vec3_is_finite(p->position) && vec3_is_finite(p->velocity));
        assert_true(isfinite(p->width + p->height + p->rotation + p->age + p->color.a));
    }
    assert_true(vertices_of(s, camera).count > 0);
    assert_bounds_hold_vertices(s, camera);
    mote_box box;
    assert_true(mote_bounds(s->world, s->instance, &box));
    assert_true(vec3_is_finite(box.min) && vec3_is_finite(box.max));
}

TEST(case_20_still_particles_at_the_centre_of_forces_stay_finite)
{
    show *s = start("'emitters': [{" BURST(
        100) "'life': 100,"
             "'forces': [{'type': 'attractor'}, {'type': 'attractor', 'falloff': 'inverse_square'},"
             "           {'type': 'vortex', 'pull': 1}, {'type': 'orbit', 'growth': 1},"
             "           {'type': 'radial', 'acceleration': 1, 'tangential': 1}],"
             "'draw': {'align': 'velocity', 'stretch': 0.1},"
             "'events': [{'on': 'timer', 'every': 0.1, 'emit': 'trail'}]},"
             "{'name': 'trail', 'draw': {'type': 'ribbon'}}]");
    while (step_towards(s, 1)) {
        assert_all_finite(s, NULL);
        assert_all_finite(s, &(mote_camera){.fov = 45});
    }
    assert_int_equal(particles(s, 0).count, 100);
}

TEST(case_20_looking_along_a_velocity_stays_finite)
{
    show *s = start(
        "'emitters': [{" BURST(1) "'life': 100, 'velocity': [0, 0, -1],"
                                  "'draw': {'align': 'velocity', 'stretch': 0.1},"
                                  "'events': [{'on': 'timer', 'every': 0.1, 'emit': 'trail'}]},"
                                  "{'name': 'trail', 'draw': {'type': 'ribbon'}}]");
    while (step_towards(s, 1)) {
        assert_all_finite(s, NULL);
        assert_all_finite(s, &(mote_camera){{0, 0, 5}, .fov = 45});
    }
    assert_true(coverage(picture_of(s, &(mote_camera){{0, 0, 5}, .fov = 45})) > 100);
}

static void assert_same_view(const show *a, mote_vec3 a_eye, const show *b, mote_vec3 b_eye)
{
    vertex_list first = vertices_of(a, &(mote_camera){a_eye, .relative = true});
    vertex_list second = vertices_of(b, &(mote_camera){b_eye, .relative = true});
    assert_true(first.count > 0);
    assert_int_equal(first.count, second.count);
    for (size_t i = 0; i < first.count; i++)
        assert_vec3(second.at[i], first.at[i], 0.001);
}

TEST(case_22_slow_motion_is_precise_far_from_the_origin)
{
    show *near = start(EMITTER("'rate': 50, 'speed': 0.1, 'spread': 180, 'space': 'local'"));
    show *far = start_with(near->effect, NULL, &(mote_play_desc){.position = {1e6f}});
    while (step_towards(near, 1) && step_towards(far, 1))
        assert_same_view(near, V(0), far, V(1e6f));
}

TEST(case_22_shifting_the_origin_changes_nothing_in_view)
{
    const char *effect = "'emitters': [{'rate': 20, 'rate_per_distance': 8, 'life': 2, 'size': 0.1,"
                         "'inherit_velocity': 0.5, 'forces': [{'type': 'noise'}]},"
                         "{'rate': 60, 'life': 2, 'size': 0.1, 'draw': {'type': 'ribbon'}}]";
    show *plain = start(effect), *shifted = start(effect);
    plain->hertz = shifted->hertz = 64; // so that the game's own floats hold its path exactly
    for (float offset = 0; plan_step(plain, 2) && plan_step(shifted, 2);) {
        if (offset == 0 && plain->time > 1)
            mote_world_shift(shifted->world, V(offset = 10000));
        assert_true(mote_move(plain->world, plain->instance, V(2 * plain->time)));
        assert_true(mote_move(shifted->world, shifted->instance, V(2 * plain->time + offset)));
        take_step(plain);
        take_step(shifted);
        assert_same_view(plain, V(0), shifted, V(offset));
    }
    assert_int_equal(mote_world_stats(shifted->world).born, mote_world_stats(plain->world).born);
}

#define LOPSIDED \
    EMITTER("'rate': 3, 'life': 100, 'velocity': [1, 0.2], 'size': [0.9, 0.6], 'spin': 100," \
            "'space': '%s', 'draw': {'type': '%s', 'texture': 'arrow.png', 'pivot': [0.2, 0.1]}")

TEST(case_23_a_negative_scale_mirrors_the_picture)
{
    const mote_camera cameras[] = {{.height = 4}, {{0, 1, 5}, .fov = 50}};
    for (int way = 0; way < 8; way++) {
        set_context("way %d", way);
        show *plain = start(LOPSIDED, way & 1 ? "local" : "world", way & 2 ? "plane" : "sprite");
        show *flipped = start_with(plain->effect, NULL, &(mote_play_desc){.scale = {-1, 1, 1}});
        run_to(plain, 1.2);
        run_to(flipped, 1.2);
        const picture *expected = mirrored(picture_of(plain, &cameras[way / 4]));
        assert_true(coverage(expected) > 200);
        assert_at_most(largest_difference(picture_of(flipped, &cameras[way / 4]), expected), 1);
    }
}

TEST(case_23_a_negative_width_covers_as_much_as_a_positive_one)
{
    show *s = start(EMITTER(BURST(1) "'life': 2, 'draw': {'texture': 'arrow.png'},"
                                     "'size': {'curve': [[0, [1, 1]], [0.5, [-1, 1]]]}"));
    const picture *wide = picture_of(s, NULL);
    run_to(s, 0.5);
    assert_all_finite(s, NULL);
    run_to(s, 1);
    assert_true(coverage(wide) > 500);
    assert_near(coverage(picture_of(s, NULL)), coverage(wide), 0.5);
    assert_at_most(largest_difference(picture_of(s, NULL), mirrored(wide)), 1);
}

TEST(case_23_a_scale_of_zero_gives_no_nan)
{
    const mote_vec3 scales[] = {{0, 0, 0}, {0, 1, 1}, {1, 0, 0}, {1, 1, 1}};
    for (int way = 0; way < 4; way++) {
        show *s = start(LOPSIDED, way & 1 ? "local" : "world", way & 2 ? "plane" : "sprite");
        for (int i = 0; i < 4; i++) {
            assert_true(mote_set_scale(s->world, s->instance, scales[i]));
            assert_true(mote_move(s->world, s->instance, V(i)));
            run_to(s, s->time + 0.5);
            assert_all_finite(s, NULL);
        }
    }
}
