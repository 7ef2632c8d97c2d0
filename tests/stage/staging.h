#ifndef MOTE_TESTS_STAGING_H
#define MOTE_TESTS_STAGING_H

#include <mote/inspect.h>
#include <mote/stage.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define JSON(...) #__VA_ARGS__
#define TICK (1.0 / 60)

#define assert_near(value, expected, tolerance) \
    do { \
        double got_ = (value), expected_ = (expected); \
        if (!(fabs(got_ - expected_) <= (tolerance))) \
            fail_msg("%s is %.9g, not %.9g", #value, got_, expected_); \
    } while (0)

typedef struct show {
    mote_effect *effect;
    mote_stage *stage;
} show;

// An effect of one emitter. `more` holds further keys of the file.
static inline mote_effect *make_effect(const char *emitter, const char *more)
{
    char text[2048];
    (void)snprintf(text, sizeof text, "{\"mote\": 1, \"emitters\": [{%s}], %s}", emitter, more);
    mote_error error;
    mote_effect *effect = mote_effect_parse(text, strlen(text), NULL, NULL, &error);
    if (!effect)
        fail_msg("%s", error.message);
    return effect;
}

static inline show open_show(const char *emitter, const char *more, const mote_stage_desc *desc)
{
    mote_error error;
    show opened = {.effect = make_effect(emitter, more)};
    opened.stage = mote_stage_create(opened.effect, desc, &error);
    if (!opened.stage)
        fail_msg("%s", error.message);
    return opened;
}

static inline void reload_show(show *shown, const char *emitter, const char *more)
{
    mote_effect *effect = make_effect(emitter, more);
    assert_true(mote_stage_reload(shown->stage, effect, NULL));
    mote_effect_free(shown->effect);
    shown->effect = effect;
}

static inline void close_show(show shown)
{
    mote_stage_destroy(shown.stage);
    mote_effect_free(shown.effect);
}

static inline void play_ticks(mote_stage *stage, int ticks)
{
    for (int i = 0; i < ticks; i++)
        assert_true(mote_stage_step(stage, TICK));
}

static inline uint64_t hash_of(const mote_stage *stage)
{
    return mote_hash(mote_stage_world(stage), mote_stage_instance(stage));
}

static inline size_t count_of(const mote_stage *stage)
{
    return mote_particle_count(mote_stage_world(stage), mote_stage_instance(stage));
}

static inline void keep_particle(void *user, const mote_particle *particle)
{
    *(mote_particle *)user = *particle;
}

static inline mote_particle newest_of(const mote_stage *stage)
{
    mote_particle newest = {.age = NAN, .position = {NAN, NAN, NAN}};
    mote_each_particle(mote_stage_world(stage), mote_stage_instance(stage), keep_particle, &newest);
    return newest;
}

#endif
