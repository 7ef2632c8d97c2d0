// When particles are born: bursts, cycles, rates that change, distance and caps.
#include "support/show.h"

static void assert_births(const char *keys, double until, const double *times, size_t count)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'life': 100, %s"), keys);
        run_to(s, until);
        crowd all = particles(s, 0);
        assert_int_equal(all.count, count);
        for (size_t i = 0; i < count; i++)
            assert_near(until - all.at[i].age, times[i], 1e-5);
    }
}
#define ASSERT_BIRTHS(keys, until, ...) \
    assert_births(keys, until, (double[]){__VA_ARGS__}, MOTE_COUNT_OF(((double[]){__VA_ARGS__})))

TEST(delay_duration_and_pause_shape_the_cycle)
{
    ASSERT_BIRTHS("'rate': 10, 'delay': 0.25, 'duration': 0.3", 2, 0.25, 0.35, 0.45);
    ASSERT_BIRTHS("'rate': 10, 'duration': 0.15, 'pause': 0.5, 'loop': true", 1.35, 0, 0.1, 0.65,
                  0.75, 1.3);
    ASSERT_BIRTHS("'rate': 2.5, 'duration': 0.3, 'loop': true", 1.3, 0, 0.4, 0.8, 1.2);
}

TEST(bursts_repeat_within_their_cycle)
{
    ASSERT_BIRTHS(
        "'bursts': [{'time': 0.3, 'count': 2}, {'time': 0.1, 'count': 1, 'every': 0.4}], 'duration': 0.9",
        2, 0.1, 0.3, 0.3, 0.5);
    ASSERT_BIRTHS(
        "'bursts': [{'time': 0.1, 'count': 1.9}, {'time': 0.6, 'count': 5}], 'duration': 0.5, 'loop': true",
        1.2, 0.1, 0.6, 1.1);
    ASSERT_BIRTHS("'bursts': [{'count': 'cycle'}], 'duration': 0.5, 'loop': true", 1.2, 0.5, 1, 1);
}

TEST(a_changing_rate_gives_its_integral)
{
    EACH_CADENCE {
        show *s =
            start(EMITTER("'rate': {'curve': [[0, 0], [1, 1000]]}, 'duration': 2, 'life': 100,"
                          "'position': '[progress, time]'"));
        run_to(s, 1);
        assert_near(alive(s), 250, 1);
        run_to(s, 3);
        assert_near(alive(s), 1000, 1);
        EACH_PARTICLE (p, particles(s, 0))
            assert_vec3(p->position, V((3 - p->age) / 2, 3 - p->age), 1e-5);
    }
}

TEST(births_by_distance_are_evenly_spaced_at_any_speed)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'rate_per_distance': 4, 'life': 100"));
        while (plan_step(s, 2)) {
            assert_true(mote_move(s->world, s->instance,
                                  vec3_scale(V(0.6, 0.8), s->time * s->time * 2.55)));
            take_step(s);
        }
        run_to(s, 3);
        assert_int_equal(alive(s), 41);
        EACH_PARTICLE (p, particles(s, 0))
            assert_vec3(p->position, vec3_scale(V(0.15, 0.2), p->id), 1e-4);
    }
}

TEST(a_full_emitter_drops_the_new_or_recycles_the_old)
{
    for (int recycle = 0; recycle < 2; recycle++)
        EACH_CADENCE {
            show *s = start(EMITTER("'rate': 100, 'max': 10, 'when_full': '%s'"),
                            recycle ? "recycle" : "drop");
            run_to(s, 0.505);
            assert_int_equal(alive(s), 10);
            assert_int_equal(particles(s, 0).at[0].id, recycle ? 41 : 0);
            assert_int_equal(mote_world_stats(s->world).dropped, recycle ? 0 : 41);
            run_to(s, 1.505);
            assert_int_equal(particles(s, 0).at[0].id, recycle ? 141 : 100);
            assert_int_equal(particles(s, 0).at[9].id, recycle ? 150 : 109);
        }
}

TEST(a_minimum_is_kept_up_at_the_moment_of_each_death)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'min': 3, 'max': 9, 'life': 0.37, 'duration': 5"));
        run_to(s, 1);
        assert_int_equal(alive(s), 3);
        assert_near(particles(s, 0).at[0].age, 0.26, 1e-4);
    }
}

TEST(a_restarting_effect_begins_again_as_it_ends)
{
    EACH_CADENCE {
        show *s = start("'restart': true, " EMITTER(BURST(1) "'life': 0.37, 'size': 'random()'"));
        float first = only_particle(s).width;
        run_to(s, 2);
        assert_near(only_particle(s).age, 0.15, 1e-4);
        assert_true(only_particle(s).width != first);
        assert_true(mote_stop(s->world, s->instance));
        run_to(s, 3);
        assert_int_equal(poll_events(s, MOTE_EVENT_FINISHED).count, 1);
    }
}

TEST(a_period_makes_everything_repeat)
{
    show *s = start_with(
        effect_of(EMITTER(
            "'rate': 13.3, 'bursts': [{'count': 2, 'every': 0.45}], 'life': 3, 'speed': 1, 'spread': 180,"
            "'forces': [{'type': 'noise'}], 'size': 'phase(0.7)'")),
        NULL, &(mote_play_desc){.period = 2});
    run_to(s, 4.25);
    crowd before = particles(s, 0);
    run_to(s, 6.25);
    crowd now = particles(s, 0);
    assert_true(now.count > 40);
    assert_int_equal(now.count, before.count);
    for (size_t i = 0; i < now.count; i++) {
        assert_vec3(now.at[i].position, before.at[i].position, 1e-4);
        assert_near(now.at[i].width, before.at[i].width, 1e-4);
    }
}

TEST(a_stall_keeps_the_phase_of_cycles_and_the_ages_of_the_old)
{
    show *s = start(
        "'emitters': [{" BURST(2) "'duration': 0.75, 'loop': true, 'life': 0.5},"
                                  "{'bursts': [{'count': 1, 'every': 0.75}], 'life': 0.5}, {" BURST(
                                      1) "'life': 'forever', 'speed': 1}]");
    assert_true(mote_world_step(s->world, 75000.25));
    crowd all = particles(s, ALL_EMITTERS);
    assert_int_equal(all.count, 4);
    assert_int_equal(all.at[0].id, 200000);
    assert_int_equal(all.at[2].id, 100000);
    assert_vec3(V(all.at[0].age, all.at[2].age), V(0.25, 0.25), 1e-4);
    assert_near(all.at[3].age, 75000.25, 0.01);
    assert_near(all.at[3].position.y, 75000.25, 0.01);
}

TEST(an_effect_describes_its_size_and_length)
{
    const mote_effect_info *info = mote_effect_describe(effect_of(
        "'emitters': [{'name': 'a', 'rate': 10, 'delay': 1, 'duration': 5, 'life': {'random': [1, 2]},"
        "'events': [{'on': 'death', 'emit': 'b', 'count': 4}]}, {'name': 'b', 'life': 3}, {'rate': 9, 'max': 7, 'duration': 1}]"));
    assert_near(info->emission_time, 6, 1e-6);
    assert_near(info->longest_life, 5, 1e-6);
    assert_in_range(info->emitters[0].capacity, 20, 22);
    assert_in_range(info->emitters[1].capacity, 120, 130);
    assert_int_equal(info->emitters[2].capacity, 7);
    assert_string_equal(info->emitters[2].name, "2");
}
