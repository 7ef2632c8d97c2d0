#include "presets.h"

#include <mote/inspect.h>

#include <stdio.h>
#include <string.h>

static int run(cli_args *args)
{
    cli_parse(args, NULL);
    size_t width = 0;
    for (const cli_file *file = cli_preset_files; file->preset; file++)
        width = strlen(file->preset) > width ? strlen(file->preset) : width;

    for (const cli_file *file = cli_preset_files; file->preset; file++) {
        mote_error error;
        mote_effect *effect = cli_load_preset(file, NULL, &error);
        if (!effect)
            return cli_report(&error);
        const char *description = mote_effect_describe(effect)->description;
        printf("%-*s  %s\n", (int)width, file->preset, description ? description : "");
        mote_effect_free(effect);
    }
    return CLI_OK;
}

const cli_command cli_list_command = {
    .name = "list",
    .usage = "",
    .summary = "List the built-in presets",
    .details = "Prints one preset a line: its name, then what it shows.",
    .run = run,
};
