// Prints rows of workload, engine, value and unit for one section of docs/performance.md.
#include "workloads.h"

#include <string.h>

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } sections[] = {
        {"simulation", bench_simulation}, {"features", bench_features}, {"scale", bench_scale}};
    for (size_t i = 0; argc == 2 && i < CLI_COUNT_OF(sections); i++)
        if (strcmp(argv[1], sections[i].name) == 0) {
            sections[i].run();
            return cli_finish(CLI_OK);
        }
    cli_note("Usage: bench_engine simulation|features|scale");
    return CLI_BAD_USAGE;
}
