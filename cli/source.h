// Opening EFFECT: a native or foreign file, or the name of a built-in preset.
#ifndef MOTE_CLI_SOURCE_H
#define MOTE_CLI_SOURCE_H

#include "cli.h"
#include "inputs.h"
#include "presets.h"

#include <mote/import.h>
#include <mote/stage.h>

typedef struct cli_source {
    mote_effect *effect;
    cli_inputs inputs;
    const cli_file *preset;                // NULL when EFFECT is a file
    mote_param_value params[CLI_MAX_SETS]; // from --set
    size_t param_count;
} cli_source;

// An existing file wins over a preset of the same name. On failure there is nothing to close.
bool cli_open(const cli_args *args, const char *name, cli_source *source, mote_error *error);
void cli_close(cli_source *source);

// The steps of cli_open.
bool cli_names_a_file(const char *name);
const cli_file *cli_require_preset(const char *name, mote_error *error);
mote_import_desc cli_import_desc(const cli_args *args, cli_inputs *inputs); // prints its warnings
bool cli_read_params(const cli_args *args, cli_source *source, mote_error *error);

// With the seed, params and threads of the command line. They point into `source`.
mote_play_desc cli_play_desc(const cli_args *args, const cli_source *source);
mote_stage_desc cli_stage_desc(const cli_args *args, const cli_source *source);

#endif
