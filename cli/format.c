// The two commands that describe the file format.
#include "cli.h"

#include <mote/inspect.h>

#include <stdio.h>

static int run_schema(cli_args *args)
{
    cli_parse(args, NULL);
    return mote_write_schema(cli_write, stdout) ? CLI_OK : cli_fail("out of memory");
}

static int run_reference(cli_args *args)
{
    cli_parse(args, NULL);
    return mote_write_reference(cli_write, stdout) ? CLI_OK : cli_fail("out of memory");
}

const cli_command cli_schema_command = {
    .name = "schema",
    .usage = "",
    .summary = "Print the JSON Schema of effect files",
    .details = "With it, a text editor completes and checks keys as you type:\n"
               "  mote schema > mote.schema.json",
    .run = run_schema,
};

const cli_command cli_reference_command = {
    .name = "reference",
    .usage = "",
    .summary = "Print every key of effect files, as Markdown",
    .run = run_reference,
};
