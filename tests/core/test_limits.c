// Each limit of docs/limits.md, under a cap on memory and time.
#include "support/host.h"
#include "support/show.h"

#include <sys/resource.h>

#define MOST_BYTES (200 << 20)

// The kernel ends the program if any of this takes minutes, as it would without the limits.
__attribute__((constructor)) static void cap_time(void)
{
    setrlimit(RLIMIT_CPU, &(struct rlimit){120, 120});
}

static mote_effect *load_capped(const char *members, reader *disk, mote_error *error)
{
    meter *memory = new_meter();
    memory->most_bytes = MOST_BYTES;
    const char *file = json("{'mote': 1, %s}", members);
    set_context("%.200s", file);
    return kept(mote_effect_parse(
        file, strlen(file), ASSETS "/a",
        &(mote_load_desc){.files = disk->files, .allocator = memory->allocator}, error));
}

static void assert_past_limit(const char *members, reader *disk, const char *cause)
{
    mote_error error;
    assert_null(load_capped(members, disk, &error));
    assert_contains(error.message, cause);
}

static void assert_limit(const char *frame, const char *item, int most, const char *cause)
{
    mote_error error;
    if (!load_capped(text(frame, repeated(item, most)), new_reader(), &error))
        fail_msg("%s", error.message);
    assert_past_limit(text(frame, repeated(item, most + 1)), new_reader(), cause);
}

TEST(lists_hold_up_to_their_limit)
{
    assert_limit("'emitters': [%s]", "{},", 128, "more than 128 emitters");
    assert_limit("'emitters': [], 'params': {%s}", "'p%d': 'red',", 64, "more than 64 params");
    assert_limit(EMITTER("'attributes': {%s}"), "'a%d': 'red',", 64, "more than 64 attributes");
    assert_limit(EMITTER("'bursts': [%s]"), "{'count': %d},", 64, "more than 64 bursts");
    assert_limit(EMITTER("'forces': [%s]"), "{'type': 'noise', 'frequency': %d},", 32,
                 "more than 32 forces");
    assert_limit(EMITTER("'colliders': [%s]"),
                 "{'type': 'capsule', 'radius': 1, 'center': [%d, 0]},", 32,
                 "more than 32 colliders");
    assert_limit(EMITTER("'events': [%s]"), "{'on': 'timer', 'after': %d, 'report': 'a'},", 32,
                 "more than 32 events");
    assert_limit(EMITTER("'size': {'curve': [%s]}"), "[%d, 'random()'],", 256, "1 to 256");
    assert_limit(EMITTER("'size': {'choice': [%s]}"), "%d,", 256, "1 to 256");
    assert_limit(EMITTER("'shape': {'type': 'polyline', 'points': [%s]}"), "[%d, 0],", 256, "256");
    assert_limit(EMITTER("'update': '%s'"), ";", 65536, "longer than 65536 bytes");
    assert_limit("'emitters': []%s", " ", (4 << 20) - 27, "larger than 4 MiB");
}

TEST(numbers_and_depths_have_limits)
{
    const char *const table[][2] = {
        {EMITTER("'rate': 2e8"), "at most 1e+08"},
        {EMITTER("'max': 2e8"), "at most 1e+08"},
        {EMITTER("'bursts': [{'count': 2e8}]"), "at most 1e+08"},
        {EMITTER("'events': [{'on': 'death', 'count': 100001, 'report': 'a'}]"), "at most 100000"},
        {"'emitters': [], 'prewarm': 601", "at most 600"},
        {"'emitters': [], 'scene': {'size': 16385}", "at most 16384"},
        {EMITTER("'draw': {'texture': 'arrow.png', 'columns': 4097}"), "at most 4096"},
        {EMITTER("'draw': {'texture': 'arrow.png', 'columns': 65, 'rows': 64}"), "at most 4096"},
        {text("'emitters': %s", repeated("[", 1000000)), "nested more than 48 deep"},
        {text(EMITTER("'size': '%s'"), repeated("(", 60000)), "nested too deeply"},
        {text(EMITTER("'size': '%s'"), repeated("-", 60000)), "nested too deeply"},
        {text(EMITTER("'size': '%s'"), repeated("t?1:", 15000)), "nested too deeply"},
        {text(EMITTER("'update': '%s'"), repeated("if(t)", 12000)), "nested too deeply"},
        {text(EMITTER("'update': '%s'"), repeated("let a%d=t;", 3000)), "more than 2048 names"},
        {text(EMITTER("'update': '%s'"), repeated("position=curl(position,1);", 2000)),
         "more than 50000 operations"},
        {text(EMITTER("'draw': {'texture': '%s'}"), repeated("a/", 600)), "path is longer"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(table); i++)
        assert_past_limit(table[i][0], new_reader(), table[i][1]);
    assert_null(mote_world_create(&(mote_world_desc){.max_particles = 1000000001}, NULL));
}

TEST(large_files_of_any_make_take_linear_time)
{
    const char *const table[][2] = {
        {text("'emitters': [%s]", repeated("0,", 1000000)), "more than 128"},
        {text("'emitters': [%s]", repeated("[],", 1000000)), "more than 128"},
        {text("'emitters': [%s]", repeated("0 ", 1000000)), "comma is missing"},
        {text("'emitters': [%s}", repeated("0:", 1000000)), "expected a comma"},
        {text("'emitters': [%s%s", repeated("0:", 500000), repeated("]", 500000)),
         "expected a comma"},
        {text("'emitters': [], 'params': {%s}", repeated("'%d':0,", 300000)), "more than 64"},
        {text("'%s': 1", repeated("x", 4000000)), "unknown key"},
        {text("'emitters': [{'name': '%s'}, {'events': [{'on': 'death', 'emit': '%s'}]}]",
              repeated("x", 2000000), repeated("y", 2000000)),
         "unknown emitter"},
        {text(EMITTER("'rate': 1%s"), repeated("0", 4000000)), "too large"},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(table); i++)
        assert_past_limit(table[i][0], new_reader(), table[i][1]);
}

TEST(a_picture_is_judged_by_its_header)
{
    reader *disk = new_reader();
    char *png = read_file(ASSETS "/arrow.png", &disk->size);
    disk->name = "huge.png";
    disk->bytes = png;
    png[18] = 0x20; // the width becomes 8208
    assert_past_limit(EMITTER("'draw': {'texture': 'huge.png'}"), disk, "at most 8192");
    disk->bytes = scratch(disk->size = (64 << 20) + 1);
    assert_past_limit(EMITTER("'draw': {'texture': 'huge.png'}"), disk, "larger than 64 MiB");
}

static mote_stats play_capped(const char *members, double step)
{
    meter *memory = new_meter();
    memory->most_bytes = MOST_BYTES;
    set_context("%s", members);
    show *s = start_with(effect_of("%s", members),
                         &(mote_world_desc){{memory->allocator}, .max_particles = 140000}, NULL);
    assert_true(mote_world_step(s->world, step));
    assert_at_most(alive(s), 140000);
    return mote_world_stats(s->world);
}

TEST(floods_of_births_are_held_to_the_budget)
{
    assert_at_most(
        play_capped(EMITTER("'bursts': [{'count': 1e8, 'every': 0.001}], 'life': 0"), 0.1).born,
        1e6);
    assert_at_most(play_capped(EMITTER("'rate': 1e8, 'max': 9, 'life': 50"), 1e4).born, 1e4);
    assert_true(
        play_capped(
            "'emitters': [{" BURST(
                1e5) "'events': [{'on': 'timer', 'every': 0.001, 'emit': 'c', 'count': 1e5}]},"
                     "{'name': 'c'}]",
            0.05)
            .over_budget > 1e11);
}

TEST(a_costly_prewarm_ends_early)
{
    const char *bursts = repeated("{'count': 'random(0.5) + %d / 1000', 'every': 0.001},", 64);
    show *s = start("'prewarm': 600, " EMITTER("'rate': 1, 'life': 1000, 'bursts': [%s]"), bursts);
    assert_in_range(alive(s), 1, 500);
    run_to(s, 0.1);
    assert_near(mote_time(s->world, s->instance), 0.1, 1e-6);
}

TEST(a_particle_stores_and_inherits_a_limited_amount)
{
    const char *colors = repeated("'a%d': {'random': ['#0000', '#ffff']},", 11);
    assert_past_limit(
        text("'emitters': [{'attributes': {%s}, 'events': [{'on': 'death', 'emit': 'c'}]},"
             "{'name': 'c', 'color': '%s0'}]",
             colors, repeated("parent.a%d+", 11)),
        new_reader(), "more than 40 numbers are inherited");
    // Each term is fixed for life and dear to work out, so it would get a column.
    assert_past_limit(text(EMITTER("'size': '%s0'"), repeated("age*sin(random(%d,999))+", 600)),
                      new_reader(), "store more than 512 numbers");
}

TEST(events_past_a_million_are_dropped_but_not_the_last)
{
    show *s =
        start(EMITTER(BURST(1100000) "'life': 0.01, 'events': [{'on': 'death', 'report': 'a'}]"));
    assert_true(mote_world_step(s->world, 0.02));
    size_t counts[MOTE_EVENT_FINISHED + 1] = {0};
    for (mote_event event; mote_world_poll(s->world, &event);)
        counts[event.kind]++;
    assert_int_equal(counts[MOTE_EVENT_DEATH], 1048576);
    assert_int_equal(counts[MOTE_EVENT_FINISHED], 1);
}
