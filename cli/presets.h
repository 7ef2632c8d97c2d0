// The files of effects/, which the build embeds.
#ifndef MOTE_CLI_PRESETS_H
#define MOTE_CLI_PRESETS_H

#include "cli.h"

typedef struct cli_file {
    const char *path;   // under effects/; NULL ends the list
    const char *preset; // "fire" for fire.mote.json; NULL for a texture
    const char *bytes;  // with a zero after them
    size_t size;
} cli_file;

extern const cli_file cli_preset_files[]; // presets in order of name, then textures

const cli_file *cli_find_preset(const char *name);
const cli_file *cli_find_file(const cli_file *files, const char *path);
cli_hint cli_suggest_preset(const char *name);

// `used` is NULL, or one flag for each of cli_preset_files; those that the preset reads are set.
mote_effect *cli_load_preset(const cli_file *preset, bool *used, mote_error *error);

#endif
