// The optimiser changes what a program costs, and not what it gives.
#include "compile/effect.h"
#include "support/random_effects.h"

static show *start_compiled(const char *file, const char *path, bool optimise)
{
    mote_error error;
    mote_effect *effect =
        kept(mote_effect_compile(file, strlen(file), path, NULL, optimise, &error));
    if (!effect)
        fail_msg("%s", error.message);
    return start_with(effect, NULL, NULL);
}

TEST(random_expressions_give_the_same_bits)
{
    static const char *const at_birth[] = {"p", "id", "random()", "index", "time", NULL};
    static const char *const later[] = {"p",   "id", "random()", "a",  "b",
                                        "age", "t",  "time",     "dt", NULL};
    for (int seed = 0; seed < seed_count(300); seed++, release_all()) {
        char *parts[6];
        seed_random((uint64_t)seed);
        for (int i = 0; i < 6; i++)
            parts[i] = random_expression(i < 2 ? at_birth : later, 4, true);
        const char *file = json(
            "{'mote': 1, 'params': {'p': 1.25}, " EMITTER(BURST(
                37) "'rate': 90,"
                    "'attributes': {'a': '%s', 'b': '%s'}, 'update': 'if (%s > 0.3) b = sin(%s)',"
                    "'size': ['%s', 'b'], 'alpha': '%s'") "}",
            parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]);
        set_context("%s", file);
        show *plain = start_compiled(file, NULL, false),
             *optimised = start_compiled(file, NULL, true);
        run_to(plain, 0.1);
        run_to(optimised, 0.1);
        assert_int_equal(hash_of(optimised), hash_of(plain));
    }
}

// Motion in closed form rounds differently from motion by steps.
TEST(every_feature_gives_the_same_particles)
{
    for (char **path = files_matching("tests/formats/1/*.mote.json"); *path; path++) {
        set_context("%s", *path);
        const char *file = read_file(*path, NULL);
        show *plain = start_compiled(file, *path, false),
             *optimised = start_compiled(file, *path, true);
        run_to(plain, 0.7);
        run_to(optimised, 0.7);
        crowd expected = particles(plain, ALL_EMITTERS), got = particles(optimised, ALL_EMITTERS);
        assert_int_equal(got.count, expected.count);
        for (size_t i = 0; i < got.count; i++) {
            assert_vec3(got.at[i].position, expected.at[i].position, 1e-4);
            assert_near(got.at[i].rotation, expected.at[i].rotation, 1e-3);
            assert_near(got.at[i].width, expected.at[i].width, 1e-5);
        }
    }
}

static size_t bytes_stored(const char *keys)
{
    return mote_effect_describe(effect_of(EMITTER("'rate': 1, %s"), keys))->emitters[0].bytes;
}

TEST(only_what_is_read_is_stored)
{
    size_t bare = bytes_stored("'size': 1");
    assert_int_equal(bytes_stored("'attributes': {'a': 'noise(id)'}, 'update': 'a += dt'"), bare);
    assert_int_equal(bytes_stored("'attributes': {'a': 0}, 'update': 'a += dt', 'size': 'a'"),
                     bare + 4);
    assert_at_most(bytes_stored("'life': 'random(1, 2)', 'speed': 'random(9)', 'spread': 20,"
                                "'forces': [{'type': 'gravity'}, {'type': 'drag'}]"),
                   36);
}
