// Each force against the solution of its equation of motion, at every cadence.
#include "support/show.h"

static show *launch(const char *keys, const char *forces)
{
    return start(EMITTER(BURST(1) "'life': 4, %s, 'forces': [%s]"), keys, forces);
}

static mote_particle after(double time, const char *keys, const char *forces)
{
    show *s = launch(keys, forces);
    run_to(s, time);
    return only_particle(s);
}

TEST(gravity_gives_a_parabola)
{
    EACH_CADENCE {
        mote_particle p = after(2, "'velocity': [3, 4, 5]", "{'type': 'gravity'}");
        assert_vec3(p.position, V(6, 8 - 9.81 * 2, 10), 1e-4);
        assert_vec3(p.velocity, V(3, 4 - 9.81 * 2, 5), 1e-4);
    }
}

// An update script that reads the position rules out the closed form.
TEST(gravity_drag_and_wind_approach_their_terminal_velocity)
{
    const double rates[] = {0.001, 0.2, 0.3, 3, 400};
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(rates); i++)
        EACH_CADENCE {
            double k = rates[i / 2], kept = exp(-k * 2), glide = (1 - kept) / k;
            mote_particle p =
                after(2,
                      i % 2 ? "'speed': 5, 'update': 'if (position.x > 99) position.x = 0'"
                            : "'speed': 5",
                      text("{'type': 'gravity'}, {'type': 'drag', 'rate': %g},"
                           "{'type': 'wind', 'velocity': [8, 0], 'rate': %g}",
                           k / 2, k / 2));
            assert_vec3(p.velocity, V(4 * (1 - kept), 5 * kept - 9.81 * glide), 1e-3);
            assert_vec3(p.position, V(4 * (2 - glide), 5 * glide - 9.81 * (2 - glide) / k), 1e-3);
        }
}

TEST(a_force_that_changes_with_age_is_second_order)
{
    EACH_CADENCE {
        mote_particle p =
            after(2, "'speed': 0", "{'type': 'gravity', 'acceleration': '[6 * age, 0]'}");
        assert_near(p.velocity.x, 12, 1e-3);
        assert_near(p.position.x, 8, 0.003);
    }
}

TEST(an_attractor_pulls_with_its_strength_and_fades_with_distance)
{
    EACH_CADENCE {
        assert_vec3(after(1, "'position': [6, 9]",
                          "{'type': 'attractor', 'center': [0, 1], 'strength': 10}")
                        .position,
                    V(3, 5), 1e-3);
        // x'' = -(1 - x / 4) has the solution 4 - 2 cosh(t / 2).
        assert_near(after(1, "'position': [2, 0]", "{'type': 'attractor', 'radius': 4}").position.x,
                    4 - 2 * cosh(0.5), 1e-3);
        assert_vec3(after(1, "'position': [5, 0]", "{'type': 'attractor', 'radius': 4}").position,
                    V(5), 0);
    }
}

TEST(an_inverse_square_orbit_keeps_keplers_period)
{
    EACH_CADENCE
        assert_vec3(
            after(
                PI, "'position': [2, 0], 'speed': 2",
                "{'type': 'attractor', 'falloff': 'inverse_square', 'strength': 8, 'core': 0.001}")
                .position,
            V(-2), 0.005);
}

TEST(a_vortex_turns_pulls_and_lifts)
{
    EACH_CADENCE {
        // A pull of v^2 / r holds a circle.
        assert_vec3(
            after(
                PI / 2, "'position': [3, 0], 'velocity': [0, 0, 2]",
                "{'type': 'vortex', 'center': [1, 0], 'axis': [0, 5, 0], 'strength': 0, 'pull': 2, 'lift': 1}")
                .position,
            V(1, PI * PI / 8, 2), 0.003);
        assert_vec3(
            after(0.1, "'position': [100, 0]", "{'type': 'vortex', 'strength': 8, 'radius': 400}")
                .velocity,
            V(0, 0.6), 1e-3);
    }
}

TEST(radial_acceleration_can_stay_with_the_place_of_birth)
{
    assert_vec3(
        after(0.1, "'position': [0, 100]", "{'type': 'radial', 'acceleration': 2, 'tangential': 3}")
            .velocity,
        V(-0.3, 0.2), 1e-3);
    for (int follow = 0; follow < 2; follow++) {
        show *s =
            launch("'position': [1, 0]", text("{'type': 'radial', 'acceleration': 2, 'follow': %s}",
                                              follow ? "true" : "false"));
        assert_int_equal(alive(s), 1);
        assert_true(mote_teleport(s->world, s->instance, V(50)));
        run_to(s, 1);
        assert_vec3(only_particle(s).position, V(follow ? 0 : 2), 1e-4);
    }
}

TEST(an_orbit_is_an_exact_spiral)
{
    EACH_CADENCE
        assert_vec3(after(3, "'position': [2, 0, 7]",
                          "{'type': 'orbit', 'center': [1, 0], 'speed': 390, 'growth': 0.5}")
                        .position,
                    V(1, 2.5, 7), 1e-3);
}

TEST(a_spring_swings_at_its_frequency)
{
    EACH_CADENCE {
        assert_near(after(3, "'position': [3, 0]",
                          "{'type': 'spring', 'target': [1, 0], 'stiffness': 25, 'drag': 0}")
                        .position.x,
                    1 + 2 * cos(15), 0.02);
        assert_near(after(1, "'position': [1, 0]", "{'type': 'spring', 'stiffness': 9, 'drag': 6}")
                        .position.x,
                    4 * exp(-3), 0.003);
    }
}

TEST(a_very_stiff_spring_stays_bounded)
{
    EACH_CADENCE
        for (show *s = launch("'position': [1, 0]", "{'type': 'spring', 'stiffness': 1e6}");
             step_towards(s, 3);)
            assert_at_most(fabsf(only_particle(s).position.x), 2);
}

TEST(seeking_cruises_and_then_arrives_without_overshooting)
{
    EACH_CADENCE {
        show *s =
            launch("'speed': 0", "{'type': 'seek', 'target': [6, 8], 'speed': 5, 'rate': 10}");
        run_to(s, 1);
        assert_vec3(only_particle(s).position, vec3_scale(V(3, 4), 1 - (1 - exp(-10)) / 10), 1e-3);
        while (step_towards(s, 3.9))
            assert_at_most(only_particle(s).position.x, 6.0001);
        assert_vec3(only_particle(s).position, V(6, 8), 0.002);
    }
}

TEST(a_speed_limit_caps_speed_and_travel)
{
    EACH_CADENCE {
        mote_particle p = after(
            2, "'speed': 0",
            "{'type': 'gravity', 'acceleration': [10, 0]}, {'type': 'speed_limit', 'speed': 5}");
        assert_vec3(p.velocity, V(5), 1e-4);
        assert_near(p.position.x, 1.25 + 7.5, 0.005);
    }
}

TEST(speed_scale_and_drift_are_integrated_over_life)
{
    EACH_CADENCE {
        mote_particle p = after(2, "'speed': 4",
                                "{'type': 'speed_scale', 'factor': {'curve': [[0, 1], [1, 0]]}},"
                                "{'type': 'drift', 'velocity': '[age, 0, 1]'}");
        assert_vec3(p.position, V(2, 6, 2), 1e-3);
    }
}

TEST(a_course_that_turns_evenly_is_a_circle)
{
    EACH_CADENCE
        assert_vec3(
            after(PI, "'speed': 0", "{'type': 'course', 'angle': 'degrees(age)', 'speed': 3}")
                .position,
            V(0, 6), 1e-3);
}

TEST(a_path_is_followed_by_length_from_the_place_of_birth)
{
    EACH_CADENCE
        assert_vec3(after(3, "'position': [0, 0, 9]",
                          "{'type': 'path', 'points': [[5, 5], [7, 5], [7, 11]]}")
                        .position,
                    V(2, 4, 9), 1e-3);
}

TEST(curl_noise_is_of_unit_size_and_has_no_divergence)
{
    const char *divergence =
        "(curl(position + [0.002, 0, 0], 1).x - curl(position - [0.002, 0, 0], 1).x"
        " + curl(position + [0, 0.002, 0], 1).y - curl(position - [0, 0.002, 0], 1).y"
        " + curl(position + [0, 0, 0.002], 1).z - curl(position - [0, 0, 0.002], 1).z) / 0.004";
    for (int flat = 0; flat < 2; flat++) {
        show *s = start(EMITTER(BURST(2000) "'flat': %s, 'shape': {'type': 'box', 'size': 20},"
                                            "'color': 'vec4(curl(position, 1), %s)'"),
                        flat ? "true" : "false", divergence);
        run_to(s, 0.3);
        double size = 0, gathering = 0, depth = 0;
        EACH_PARTICLE (p, particles(s, 0)) {
            size += length_of(V(p->color.r, p->color.g, p->color.b)) / 2000;
            depth += fabsf(p->color.b) / 2000;
            gathering += fabsf(p->color.a) / 2000;
        }
        assert_near(size, 1, 0.25);
        assert_at_most(gathering, 0.01);
        assert_true(flat ? depth == 0 : depth > 0.3);
    }
}

TEST(the_noise_force_is_that_field)
{
    const char *keys = "'position': [0.3, 0.7, 0.1], 'color': 'vec4(curl(position * 2, 0) * 3, 1)'";
    mote_particle pushed =
        after(0.001, keys, "{'type': 'noise', 'strength': 3, 'frequency': 2, 'speed': 0}");
    mote_particle carried =
        after(0.001, keys,
              "{'type': 'noise', 'strength': 3, 'frequency': 2, 'speed': 0, 'as': 'velocity'}");
    mote_vec3 field = {pushed.color.r, pushed.color.g, pushed.color.b};
    assert_true(length_of(field) > 0.5);
    assert_vec3(vec3_scale(pushed.velocity, 1000), field, 0.01);
    assert_vec3(carried.velocity, field, 0.01);
}

TEST(forces_turn_with_the_instance_but_gravity_does_not)
{
    show *s = start_with(
        effect_of(EMITTER(BURST(
            1) "'life': 9, 'speed': 1, 'forces': [{'type': 'gravity', 'acceleration': [0, 0, 2]},"
               "{'type': 'attractor', 'center': [1e5, 0], 'strength': 4}]")),
        NULL, &(mote_play_desc){{10}, mote_axis_angle(V(0, 0, 1), 90)});
    run_to(s, 1);
    assert_vec3(only_particle(s).position, V(9, 2, 1), 1e-3);
}
