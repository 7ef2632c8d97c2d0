// Random values belong to their particle alone, and fill shapes evenly.
#include "support/show.h"

// x and y are drawn at birth, z in the last update.
#define DICE \
    EMITTER(BURST(10000) "'life': 100, 'attributes': {'a': 'random()', 'b': 'random()'}," \
                         "'update': 'position = [a, b, random()]'")

static show *throw_dice(uint32_t seed, int threads, bool in_company)
{
    show *s = start_with(effect_of(DICE), &(mote_world_desc){.system.threads = threads},
                         &(mote_play_desc){.seed = seed});
    for (int frame = 0; frame < 10; frame++) {
        if (in_company) {
            mote_play(s->world, s->effect, NULL);
            mote_play(s->world, effect_of(EMITTER("'rate': 999, 'speed': 'random()'")), NULL);
        }
        step_towards(s, 1);
    }
    return s;
}

TEST(case_15_a_seed_gives_the_same_particles_in_any_company)
{
    uint64_t alone = hash_of(throw_dice(1, 1, false));
    for (int way = 1; way < 4; way++) {
        show *s = throw_dice(1, way & 1 ? 8 : 1, way & 2);
        assert_int_equal(mote_hash(s->world, s->instance), alone);
    }
    assert_int_not_equal(hash_of(throw_dice(2, 1, false)), alone);
}

static double along(mote_vec3 vector, int axis)
{
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

// Of values that are uniform from 0 to 1, and so have mean 1/2 and variance 1/12.
static double correlation(crowd a, int a_axis, crowd b, int b_axis)
{
    double sum = 0;
    for (size_t i = 0; i < a.count; i++)
        sum += (along(a.at[i].position, a_axis) - 0.5) * (along(b.at[i].position, b_axis) - 0.5);
    return 12 * sum / (double)a.count;
}

TEST(case_15_seeds_attributes_and_steps_are_uncorrelated)
{
    show *s = throw_dice(1, 1, false);
    crowd first = particles(s, 0), second = particles(throw_dice(2, 1, false), 0);
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < 3; b++) {
            assert_near(correlation(first, a, first, b), a == b, 0.05);
            assert_near(correlation(first, a, second, b), 0, 0.05);
        }
    step_towards(s, 1);
    assert_near(correlation(first, 2, particles(s, 0), 2), 0, 0.05);
}

static double percent_within_half(const char *shape)
{
    double count = 0;
    EACH_PARTICLE (p, particles(start(EMITTER(BURST(100000) "'shape': {'type': '%s'}"), shape), 0))
        count += length_of(p->position) < 0.5;
    return count / 1000;
}

TEST(case_21_discs_and_balls_are_even)
{
    assert_near(percent_within_half("circle"), 25, 0.6);
    assert_near(percent_within_half("sphere"), 12.5, 0.6);
}

TEST(case_21_directions_are_even)
{
    const char *const ways[] = {"'spread': 180", "'direction': 'normal'"};
    const mote_vec3 axes[] = {
        {1}, {0, 1}, {0, 0, 1}, {-1}, {0, -1}, {0, 0, -1}, {0.48f, 0.6f, -0.64f}};
    for (int way = 0; way < 2; way++) {
        crowd all = particles(start(EMITTER(BURST(100000) "'speed': 1, %s"), ways[way]), 0);
        for (size_t i = 0; i < MOTE_COUNT_OF(axes); i++) {
            double count = 0;
            EACH_PARTICLE (p, all)
                count += vec3_dot(p->velocity, axes[i]) > 0.5;
            assert_near(count / 1000, 25, 0.6);
        }
    }
}
