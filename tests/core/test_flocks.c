// The neighbour search, against a comparison of all pairs.
#include "support/show.h"

// The same rules, with every pair of birds compared.
static mote_vec3 steering(crowd birds, size_t self, double sight)
{
    mote_vec3 offset = {0}, velocity = {0}, crowding = {0};
    float count = 0;
    EACH_PARTICLE (other, birds) {
        mote_vec3 toward = vec3_sub(other->position, birds.at[self].position);
        double distance = length_of(toward);
        if (other == &birds.at[self] || distance >= sight)
            continue;
        count++;
        offset = vec3_add(offset, toward);
        velocity = vec3_add(velocity, vec3_sub(other->velocity, birds.at[self].velocity));
        crowding = vec3_sub(crowding, vec3_scale(toward, (1 - distance / sight) / distance));
    }
    mote_vec3 social = vec3_add(vec3_scale(velocity, 3), vec3_scale(offset, 5));
    return vec3_add(vec3_scale(crowding, 2), vec3_scale(social, count ? 1 / count : 0));
}

TEST(a_sparse_flock_steers_by_all_its_neighbours)
{
    static const struct {
        int count;
        const char *box;
    } flocks[] = {{2, "0.1"},           {15, "2"},           {17, "2"},
                  {100, "1"},           {700, "20"},         {2500, "17"},
                  {700, "[35, 35, 0]"}, {600, "[0, 0, 99]"}, {600, "[99, 0, 0]"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(flocks); i++) {
        set_context("%d birds in %s", flocks[i].count, flocks[i].box);
        show *s = start(
            EMITTER(
                "'bursts': [{'count': %d}], 'shape': {'type': 'box', 'size': %s}, 'spread': 180, 'speed': 0.1,"
                "'forces': [{'type': 'flock', 'radius': 1.5, 'separation': 2, 'alignment': 3, 'cohesion': 5}]"),
            flocks[i].count, flocks[i].box);
        crowd before = particles(s, 0);
        mote_play(s->world, s->effect, NULL); // another instance's birds are not neighbours
        run_to(s, 0.001);
        crowd now = particles(s, 0);
        size_t steered = 0;
        for (size_t bird = 0; bird < before.count; bird++) {
            mote_vec3 expected = steering(before, bird, 1.5);
            assert_vec3(vec3_scale(vec3_sub(now.at[bird].velocity, before.at[bird].velocity), 1000),
                        expected, 0.01 + 0.002 * length_of(expected));
            steered += length_of(expected) > 0.5;
        }
        assert_true(steered > before.count / 4);
    }
}

// All see all, so cohesion should pull each towards the middle by its distance from there.
TEST(the_sample_of_a_crowd_favours_no_side)
{
    show *s = start(EMITTER(BURST(
        20000) "'shape': {'type': 'sphere'},"
               "'forces': [{'type': 'flock', 'radius': 2, 'separation': 0, 'alignment': 0, 'cohesion': 1}]"));
    run_to(s, 0.001);
    mote_vec3 bias = {0};
    EACH_PARTICLE (bird, particles(s, 0)) {
        mote_vec3 error = vec3_add(vec3_scale(bird->velocity, 1000), bird->position);
        assert_at_most(length_of(error), 0.25);
        bias = vec3_add(bias, vec3_scale(error, 1.0f / 20000));
    }
    assert_vec3(bias, V(0), 0.02);
}

TEST(flocks_are_the_same_on_any_machine)
{
    // Sparse and crowded places, and birds that are very far or nowhere.
    const mote_effect *effect = effect_of("'params': {'count': 5000}, " EMITTER(
        "'bursts': [{'count': 'count'}], 'shape': {'type': 'sphere', 'radius': 'random(0, 9)'},"
        "'birth': 'position.x += id < 40 ? 1e6 : id < 80 ? -3e9 : id < 83 ? 1e38 * id : 0',"
        "'forces': [{'type': 'flock'}]"));
    uint64_t expected = 0;
    for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_AVX512; simd++) {
        show *s =
            start_with(effect, &(mote_world_desc){{.threads = (int)simd, .simd = simd}}, NULL);
        for (int count = 1; count < 400; count += 57)
            mote_play(s->world, effect,
                      &(mote_play_desc){.params = &(mote_param_value){"count", {(float)count}},
                                        .param_count = 1});
        run_to(s, 0.1);
        expected = expected ? expected : hash_of(s);
        assert_int_equal(hash_of(s), expected);
    }
}
