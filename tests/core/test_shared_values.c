// Values that span two others or that a cycle shares, a minimum population, and steered paths.
#include "support/pictures.h"

TEST(between_times_and_plus_apply_in_that_order)
{
    show *s = start(EMITTER(BURST(1) "'size': {'curve': [[0, 0], [1, 2]], 'between': [10, 30], "
                                     "'times': 2, 'plus': 1}"));
    run_to(s, 0.75);
    assert_near(only_particle(s).width, (10 + 20 * 1.5) * 2 + 1, 1e-3);
    assert_contains(error_of(EMITTER("'size': {'random': [0, 1], 'between': 3}")).message,
                    "'between' takes a list of two values");
}

TEST(the_particles_of_a_cycle_share_a_draw_for_life)
{
    show *s = start(EMITTER(BURST(5) "'duration': 0.1, 'loop': true, 'life': 10, "
                                     "'size': {'random': [1, 2], 'per': 'cycle'}"));
    run_to(s, 0.35);
    crowd all = particles(s, 0);
    assert_int_equal(all.count, 20);
    for (size_t i = 1; i < all.count; i++)
        assert_int_equal(all.at[i].width == all.at[i - 1].width, i % 5 != 0);
}

TEST(min_replaces_each_particle_at_the_moment_of_its_death)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'min': 7, 'max': 50, 'life': 0.31, 'duration': 1"));
        run_to(s, 0.8);
        assert_int_equal(alive(s), 7);
        EACH_PARTICLE (particle, particles(s, 0))
            assert_near(particle->age, 0.8 - 2 * 0.31, 1e-4);
        run_to(s, 1.3);
        assert_int_equal(alive(s), 0);
    }
    assert_contains(error_of(EMITTER("'min': 3")).message, "'min' needs a \"max\"");
}

TEST(min_adds_nothing_to_a_rate_that_is_enough)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'min': 5, 'max': 500, 'rate': 100, 'life': 0.505"));
        run_to(s, 2.002);
        assert_int_equal(mote_world_stats(s->world).born, 201 + 4);
    }
}

TEST(a_course_that_turns_evenly_is_a_circle)
{
    show *s = start(EMITTER(BURST(1) "'life': 2, 'forces': [{'type': 'course', 'speed': 3, "
                                     "'angle': {'curve': [[0, 0], [1, 360]]}}]"));
    run_to(s, 1);
    assert_vec3(only_particle(s).position, V(0, 2 * 3 / PI), 1e-3);
}

TEST(an_orbit_can_stay_behind_when_the_instance_moves)
{
    show *s = start(EMITTER(BURST(1) "'life': 9, 'position': [2, 0], "
                                     "'forces': [{'type': 'orbit', 'follow': false}]"));
    run_to(s, 0.5);
    mote_teleport(s->world, s->instance, V(100));
    run_to(s, 1);
    assert_vec3(only_particle(s).position, V(0, 2), 1e-3);
}

TEST(alpha_can_be_left_out_of_the_drawing)
{
    show *s = start(EMITTER(BURST(1) "'alpha': 0.25, 'draw': {'use_alpha': false}"));
    run_to(s, 0.1);
    assert_near(only_particle(s).color.a, 0.25, 0);
    assert_int_equal(only_sprite(s, &(mote_camera){0}).color.a, 255);
}

TEST(a_burst_counts_towards_min)
{
    show *s = start(EMITTER(BURST(4) "'min': 5, 'max': 50"));
    run_to(s, 0.1);
    assert_int_equal(alive(s), 5);
}

TEST(a_scaled_circle_is_an_ellipse)
{
    show *s =
        start(EMITTER(BURST(50) "'shape': {'type': 'circle', 'edge': true, 'scale': [4, 2]}"));
    run_to(s, 0.1);
    EACH_PARTICLE (particle, particles(s, 0))
        assert_near(hypotf(particle->position.x / 4, particle->position.y / 2), 1, 1e-5);
}

TEST(every_gathers_a_rate_into_pulses)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'rate': 10, 'every': 0.25, 'duration': 0.9, 'life': 9"));
        run_to(s, 1);
        crowd all = particles(s, 0);
        const double births[] = {0, 0, 0, 0.25, 0.25, 0.5, 0.5, 0.5, 0.75};
        assert_int_equal(all.count, MOTE_COUNT_OF(births));
        for (size_t i = 0; i < all.count; i++)
            assert_near(all.at[i].age, 1 - births[i], 1e-5);
    }
}

TEST(a_pulsing_emitter_makes_up_its_min_at_each_pulse)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'min': 4, 'max': 9, 'every': 0.25, 'life': 0.3"));
        run_to(s, 0.45);
        assert_int_equal(alive(s), 0);
        run_to(s, 0.55);
        assert_int_equal(alive(s), 4);
    }
}
