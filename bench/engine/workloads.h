// What the engine's benchmarks share. Any failure prints its cause and exits.
#ifndef MOTE_BENCH_WORKLOADS_H
#define MOTE_BENCH_WORKLOADS_H

#include "cli.h"
#include "steady_state.h"

#define BENCH_EFFECTS MOTE_SOURCE_DIR "/bench/effects/"

void bench_simulation(void);
void bench_features(void);
void bench_scale(void);
void measure_reading(void); // a part of the last

void print_row(const char *name, const char *engine, double value, const char *unit);
void require(bool condition, const char *what);

// The least time of one call, in seconds.
#define CALL_SECONDS 0.2
double time_call(void (*call)(void *), void *context, double seconds);

char *read_text(const char *path); // free it
mote_effect *parse_effect(const char *text, const char *path);

// FOUNTAIN, with `additions` as on a line of features.tsv; "" adds nothing.
mote_effect *load_fountain(const char *additions);

typedef struct workload {
    const mote_effect *const *effects;
    int effect_count; // default 1
    int instances;    // default 1
    float count;      // the effects' param: particles in each instance
    mote_system system;
    mote_timing timing; // default: FOUNTAIN's
    bool vertices;
    double seconds; // default 0.5
} workload;

steady_cost measure(workload load);

#endif
