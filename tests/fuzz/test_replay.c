// The fuzzers' seeds and past findings, and a short seeded run of snapshot forgeries.
#include "targets.h"

static int replay(bool (*target)(const uint8_t *, size_t), const char *pattern)
{
    int accepted = 0;
    for (char **path = files_matching(pattern); *path; path++) {
        size_t size;
        const char *bytes = read_file(*path, &size);
        set_context("%s", *path);
        accepted += target((const uint8_t *)bytes, size);
    }
    return accepted;
}

TEST(effects)
{
    assert_true(replay(fuzz_effect, "tests/formats/1/*.mote.json") > 5);
    assert_true(replay(fuzz_effect, "tests/fuzz/cases/effect/*") > 0);
}

TEST(scripts)
{
    assert_true(replay(fuzz_script, "tests/fuzz/cases/script/*") > 3);
}

TEST(foreign_effects)
{
    assert_int_equal(replay(fuzz_import, "tests/import/files/*"), 8);
    assert_true(replay(fuzz_import, "tests/fuzz/cases/import/*") > 0);
}

TEST(snapshots)
{
    int accepted = 0;
    for (int i = 0; i < 1500; i++) {
        uint8_t edits[16];
        for (size_t j = 0; j < sizeof edits; j++)
            edits[j] = (uint8_t)random_below(256);
        set_context("forgery %d", i);
        accepted += fuzz_snapshot(edits, sizeof edits);
        release_all();
    }
    assert_in_range(accepted, 100, 1400);
}
