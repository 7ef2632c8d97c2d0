// Plays effects that are written in the test itself. All that it returns lasts for the test.
#ifndef MOTE_TESTS_SHOW_H
#define MOTE_TESTS_SHOW_H

#include "support/harness.h"

#include <mote/inspect.h>

// Effects are printf formats for what follows "mote": 1, with single quotes for double ones. Their
// paths start from the frozen files' folder.
#define EMITTER(keys) "'emitters': [{" keys "}]"
#define BURST(count) "'bursts': [{'count': " #count "}], "
#define ASSETS MOTE_SOURCE_DIR "/tests/formats/1"
mote_effect *effect_of(const char *format, ...);
mote_error error_of(const char *format, ...); // it must be refused
mote_effect *loaded(const char *path);
mote_effect *kept(mote_effect *effect); // frees it after the test
mote_world *world_of(const mote_world_desc *desc);

typedef struct show {
    const mote_effect *effect;
    mote_world *world;
    mote_instance instance;
    double time, dt;
    int hertz; // 0: steps of 1 to 50 ms at random
} show;

// The seed is 1, unless `play` gives one. Steps take 1/60 s, except within EACH_CADENCE.
show *start(const char *format, ...);
show *start_with(const mote_effect *effect, const mote_world_desc *world,
                 const mote_play_desc *play);

#define EACH_CADENCE for (int cadence = 0; choose_cadence(cadence); cadence++)
bool choose_cadence(int index);

// Takes one step, cut so as not to pass `time`. False once it is there.
bool step_towards(show *s, double time);
// The same in two parts, so that the test can move things to where they are at the step's end.
bool plan_step(show *s, double time);
void take_step(show *s);
void run_to(show *s, double time);
void set_number(show *s, const char *param, float value);
void set_vector(show *s, const char *param, mote_vec3 value);

typedef struct crowd {
    mote_particle *at;
    size_t count;
} crowd;

#define ALL_EMITTERS (-1)
#define WHOLE_WORLD ((mote_instance){0})
#define EACH_PARTICLE(particle, crowd_) \
    for (crowd all_##particle = (crowd_); all_##particle.at; all_##particle.at = NULL) \
        for (const mote_particle *(particle) = all_##particle.at; \
             (particle) < all_##particle.at + all_##particle.count; (particle)++)
crowd particles(const show *s, int emitter); // of the whole world
mote_particle only_particle(const show *s);
size_t alive(const show *s);
uint64_t hash_of(const show *s);

typedef struct snapshot {
    uint8_t *bytes;
    size_t size;
} snapshot;

snapshot snapshot_of(const show *s);
void restore(const show *s, snapshot saved); // it must be accepted

typedef struct event_list {
    mote_event *at;
    size_t count;
} event_list;

// Empties the world's queue, and returns the events of one kind.
event_list poll_events(const show *s, mote_event_kind kind);

#endif
