// FOUNTAIN at 100k, with each line of features.tsv added in turn.
#include "workloads.h"

#include <stdlib.h>
#include <string.h>

static void measure_feature(const char *name, const char *additions)
{
    mote_effect *effect = load_fountain(additions);
    workload load = {.effects = (const mote_effect *[]){effect}, .count = 1e5f, .seconds = 0.3};
    print_row(name, "mote", measure(load).ns_per_particle, "ns");
    mote_effect_free(effect);
}

void bench_features(void)
{
    measure_feature("FOUNTAIN 100k", "");
    char *lines = read_text(BENCH_EFFECTS "features.tsv"), *rest;
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (line[0] == '#')
            continue;
        char *additions = strchr(line, '\t');
        require(additions, line);
        *additions++ = '\0';
        measure_feature(line, additions);
    }
    free(lines);
}
