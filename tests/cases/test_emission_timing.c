// Births and motion do not depend on when the host happens to step.
#include "support/pictures.h"

static void assert_spaced(crowd stream, double gap, double tolerance)
{
    for (size_t i = 1; i < stream.count; i++)
        assert_near(distance_between(stream.at[i].position, stream.at[i - 1].position), gap,
                    tolerance);
}

static void move_along_x(show *s, double speed)
{
    assert_true(mote_move(s->world, s->instance, V(speed * s->time)));
    take_step(s);
}

TEST(case_01_a_fast_emitter_leaves_an_even_stream)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'rate': 1000, 'life': 100"));
        while (plan_step(s, 1))
            move_along_x(s, 100);
        assert_int_equal(alive(s), 1001);
        assert_spaced(particles(s, 0), 0.1, 0.001);
    }
}

TEST(case_01_fast_particles_make_an_even_stream)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'rate': 1000, 'life': 100, 'speed': 100"));
        run_to(s, 1);
        assert_int_equal(alive(s), 1001);
        assert_spaced(particles(s, 0), 0.1, 0.001);
    }
}

TEST(case_02_inherited_velocity_keeps_particles_with_the_emitter)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'rate': 100, 'life': 100, 'inherit_velocity': 1"));
        while (plan_step(s, 1)) {
            move_along_x(s, 20);
            EACH_PARTICLE (p, particles(s, 0))
                assert_vec3(p->position, V(20 * s->time), 0.001);
        }
        assert_int_equal(alive(s), 101);
    }
}

TEST(case_03_count_and_speed_ignore_the_frame_rate)
{
    EACH_CADENCE {
        show *s = start("'emitters': [{'rate': 0.5, 'speed': 3, 'life': 100},"
                        "{'rate': 7, 'speed': 3, 'life': 100},"
                        "{'rate': 1000, 'speed': 3, 'life': 100}]");
        run_to(s, 10.0005);
        const size_t births[] = {6, 71, 10001};
        for (int i = 0; i < 3; i++) {
            assert_int_equal(particles(s, i).count, births[i]);
            assert_near(particles(s, i).at[0].position.y, 30.0015, 0.002);
        }
    }
}

// A constant rate makes motion a function of age; a param's makes it a matter of steps.
static const char *const drag_rates[] = {"%g", "'k'"};

static show *start_with_drag(int form, double rate)
{
    return start(
        "'params': {'k': %g}, " EMITTER(BURST(1) "'life': 100, 'speed': 10,"
                                                 "'forces': [{'type': 'drag', 'rate': %s}]"),
        rate, text(drag_rates[form], rate));
}

TEST(case_04_drag_ignores_the_frame_rate)
{
    for (int form = 0; form < 2; form++)
        EACH_CADENCE {
            show *s = start_with_drag(form, 2);
            run_to(s, 1);
            assert_near(only_particle(s).velocity.y, 1.3534, 1.3534e-3);
            assert_near(only_particle(s).position.y, 4.3233, 4.3233e-3);
        }
}

TEST(case_04_strong_drag_never_reverses)
{
    for (int form = 0; form < 2; form++)
        EACH_CADENCE {
            show *s = start_with_drag(form, 1000);
            while (step_towards(s, 1))
                assert_true(only_particle(s).velocity.y >= 0);
            assert_near(only_particle(s).position.y, 0.01, 0.001);
        }
}

#define ONE_SECOND_FLIGHT EMITTER(BURST(1) "'life': 1, 'speed': 6")

TEST(case_05_a_tenth_of_the_speed_lasts_ten_times_as_long)
{
    show *s = start(ONE_SECOND_FLIGHT);
    assert_true(mote_set_time_scale(s->world, s->instance, 0.1));
    while (alive(s) && step_towards(s, 20))
        continue;
    assert_near(s->time, 10, 1.0 / 60);
}

TEST(case_05_a_fast_display_sees_motion_in_every_frame)
{
    show *s = start(ONE_SECOND_FLIGHT);
    s->hertz = 240;
    for (double before = 0; step_towards(s, 239.0 / 240);) {
        double now = only_sprite(s, NULL).position.y;
        assert_near(now - before, 0.025, 0.00025);
        before = now;
    }
}

TEST(case_05_steps_of_no_length_change_nothing)
{
    show *s = start(EMITTER("'rate': 60, 'speed': 6, 'update': 'position.x += random()'"));
    run_to(s, 0.5);
    uint64_t before = hash_of(s);
    for (int i = 0; i < 100; i++)
        assert_true(mote_world_step(s->world, 0));
    assert_int_equal(hash_of(s), before);
}

TEST(case_06_a_stall_brings_no_flood)
{
    show *s = start(EMITTER("'rate': 50, 'life': 1"));
    run_to(s, 2);
    assert_true(mote_world_step(s->world, 60));
    assert_in_range(mote_world_stats(s->world).substeps, 1, MOTE_MAX_SUBSTEPS);
    crowd all = particles(s, 0);
    assert_near(all.count, 50, 1);
    for (size_t i = 0; i < all.count; i++)
        assert_near(all.at[i].age, (double)(all.count - 1 - i) / 50, 0.0201);
}

TEST(case_06_a_stall_does_not_lengthen_an_emitter)
{
    const char *const lives[] = {"1", "100"};
    for (int i = 0; i < 2; i++) {
        show *s = start(EMITTER("'rate': 50, 'life': %s, 'duration': 2"), lives[i]);
        run_to(s, 0.5);
        assert_true(mote_world_step(s->world, 60));
        assert_at_most(mote_world_stats(s->world).born, 100);
        assert_int_equal(alive(s), i ? 100 : 0);
    }
}

TEST(case_07_a_burst_within_one_slow_frame_is_not_lost)
{
    show *s = start(EMITTER(BURST(25) "'delay': 0.01, 'duration': 0.005, 'life': 1"));
    for (int play = 0; play < 3; play++) {
        assert_true(mote_world_step(s->world, 0.1));
        assert_int_equal(alive(s), 25);
        EACH_PARTICLE (p, particles(s, 0))
            assert_near(p->age, 0.09, 1e-4);
        assert_true(mote_kill(s->world, s->instance));
        s->instance = mote_play(s->world, s->effect, NULL);
    }
}

// The second emitter's particles stand still, and show the noise field as their colour.
static const char long_runner[] =
    "'emitters': [{'rate': 100, 'life': 1, 'speed': 1},"
    "{" BURST(8) "'life': 'forever', 'position': '[index * 0.7, index * 0.3, 0]',"
                 " 'color': 'vec4(curl(position, 0.5), 1)'}]";

static double noise_change(crowd now, crowd before)
{
    double sum = 0;
    for (size_t i = 0; i < now.count; i++)
        sum +=
            distance_between(V(now.at[i].color.r, now.at[i].color.g, now.at[i].color.b),
                             V(before.at[i].color.r, before.at[i].color.g, before.at[i].color.b));
    return sum;
}

// Returns the largest change.
static double watch_noise(show *s, double until)
{
    double largest = 0;
    for (crowd before = particles(s, 1); step_towards(s, until);) {
        crowd now = particles(s, 1);
        assert_int_equal(now.count, 8);
        assert_true(noise_change(now, before) > 0);
        largest = fmax(largest, noise_change(now, before));
        before = now;
    }
    return largest;
}

TEST(case_08_nothing_decays_after_hours_or_weeks)
{
    show *s = start(long_runner);
    double usual_change = watch_noise(s, 60);
    const double moments[] = {1024, 3600, 1000000};
    for (size_t i = 0; i < MOTE_COUNT_OF(moments); i++) {
        set_context("%g s", moments[i]);
        assert_true(mote_world_step(s->world, moments[i] - 5 - s->time));
        s->time = 0;
        uint64_t born = mote_world_stats(s->world).born;
        assert_at_most(watch_noise(s, 10), 2 * usual_change);
        assert_near(mote_world_stats(s->world).born - born, 1000, 1);
        assert_near(particles(s, 0).count, 100, 1);
        assert_spaced(particles(s, 0), 0.01, 0.0001);
        s->time = mote_time(s->world, s->instance);
        assert_near(s->time, moments[i] + 5, 1e-6);
    }
}
