// The workloads that other engines run too.
#include "workloads.h"

#include <stdio.h>
#include <string.h>

#define CROWD_INSTANCES 2000
#define CROWD_PARTICLES 50

// The targets depend on the instruction set, so each row names it.
static void compare_instruction_sets(const char *name, const mote_effect *effect, workload load)
{
    load.effects = &effect;
    load.seconds = 1;
    do {
        char engine[32];
        (void)snprintf(engine, sizeof engine, "mote, %s", mote_simd_name(load.system.simd));
        print_row(name, engine, measure(load).ns_per_particle, "ns");
        load.system.simd = strcmp(engine, "mote, avx512") == 0 ? MOTE_SIMD_AVX2 : MOTE_SIMD_BEST;
    } while (load.system.simd != MOTE_SIMD_BEST);
}

void bench_simulation(void)
{
    mote_effect *fountain = load_fountain("");
    mote_effect *turbulence =
        load_fountain("force\t{\"type\": \"noise\", \"strength\": 4, \"frequency\": 0.5}");
    mote_effect *one_shot = load_fountain("key\t\"duration\": 2");
    workload crowd = {.instances = CROWD_INSTANCES, .count = CROWD_PARTICLES};

    compare_instruction_sets("FOUNTAIN 10k", fountain, (workload){.count = 1e4f});
    compare_instruction_sets("FOUNTAIN 100k", fountain, (workload){.count = 1e5f});
    compare_instruction_sets("FOUNTAIN 1M", fountain, (workload){.count = 1e6f});
    compare_instruction_sets("TURBULENCE", turbulence, (workload){.count = 1e5f});
    compare_instruction_sets("CROWD", fountain, crowd);
    // Each lasts 4.5 s, so about 7 start and 7 end in every frame. Half as many are alive at once.
    crowd.count *= 2;
    crowd.timing = (mote_timing){.one_shot = true, .length = 4.5};
    compare_instruction_sets("CROWD, starting and ending", one_shot, crowd);

    mote_effect_free(one_shot);
    mote_effect_free(turbulence);
    mote_effect_free(fountain);
}
