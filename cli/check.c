#include "source.h"

#include <limits.h>

static int run(cli_args *args)
{
    cli_parse(args, NULL);
    int status = CLI_OK;
    for (int i = 0; i < args->operand_count; i++) {
        mote_error error;
        cli_source source;
        if (cli_open(args, args->operands[i], &source, &error))
            cli_close(&source);
        else
            status = cli_report(&error);
    }
    return status;
}

const cli_command cli_check_command = {
    .name = "check",
    .usage = "EFFECT...",
    .summary = "Check effects and their textures for faults",
    .details =
        "Prints the first fault of each effect, as file:line:column and the cause, and then\n"
        "exits with status 1. Prints nothing when all is well.\n\n"
        "Example:\n"
        "  mote check assets/*.mote.json",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .shared_options = CLI_PLAYS,
    .run = run,
};
