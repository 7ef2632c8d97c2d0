// The workloads that other engines run too.
#include "workloads.h"

#include <string.h>

#define CROWD_INSTANCES 2000
#define CROWD_PARTICLES 50

static steady_cost compare_instruction_sets(const char *name, const mote_effect *effect,
                                            workload load)
{
    load.effects = &effect;
    load.seconds = 1;
    steady_cost best = measure(load);
    print_row(name, "mote", best.ns_per_particle, "ns");
    if (strcmp(mote_simd_name(MOTE_SIMD_AVX2), "avx2") == 0) {
        load.system.simd = MOTE_SIMD_AVX2;
        print_row(name, "mote, AVX2", measure(load).ns_per_particle, "ns");
    }
    return best;
}

void bench_simulation(void)
{
    mote_effect *fountain = load_fountain("");
    mote_effect *turbulence =
        load_fountain("force\t{\"type\": \"noise\", \"strength\": 4, \"frequency\": 0.5}");
    mote_effect *one_shot = load_fountain("key\t\"duration\": 2");
    workload crowd = {.instances = CROWD_INSTANCES, .count = CROWD_PARTICLES};

    compare_instruction_sets("FOUNTAIN 10k", fountain, (workload){.count = 1e4f});
    steady_cost typical =
        compare_instruction_sets("FOUNTAIN 100k", fountain, (workload){.count = 1e5f});
    compare_instruction_sets("FOUNTAIN 1M", fountain, (workload){.count = 1e6f});
    compare_instruction_sets("TURBULENCE", turbulence, (workload){.count = 1e5f});
    steady_cost crowded = compare_instruction_sets("CROWD", fountain, crowd);
    // Each lasts 4.5 s, so about 7 start and 7 end in every frame. Half as many are alive at once.
    crowd.count *= 2;
    crowd.timing = (mote_timing){.one_shot = true, .length = 4.5};
    compare_instruction_sets("CROWD, starting and ending", one_shot, crowd);
    print_row("FOUNTAIN 100k, memory", "mote", typical.bytes_per_particle, "bytes");
    print_row("CROWD, memory", "mote", crowded.bytes_per_particle, "bytes");

    mote_effect_free(one_shot);
    mote_effect_free(turbulence);
    mote_effect_free(fountain);
}
