// Readers of the values that only "mote render" takes.
#ifndef MOTE_CLI_RENDER_READERS_H
#define MOTE_CLI_RENDER_READERS_H

#include "cli.h"

#include <mote/export.h>

cli_reader render_read_color;  // mote_color
cli_reader render_read_range;  // mote_output_desc, from "A:B"
cli_reader render_read_pivot;  // float[2], from "X,Y"
cli_reader render_read_dither; // mote_dither

bool render_palette_is_file(const char *text);
// Reads a number of colours, a list of them, or the name of a file with one on each line.
bool render_read_palette(const char *text, mote_rgba8 colors[MOTE_MAX_COLORS],
                         mote_palette_desc *palette, mote_error *error);

#endif
