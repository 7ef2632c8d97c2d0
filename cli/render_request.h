// The options of "mote render", which the editor's export takes too.
#ifndef MOTE_CLI_RENDER_REQUEST_H
#define MOTE_CLI_RENDER_REQUEST_H

#include "render_readers.h"
#include "source.h"

typedef struct render_request {
    mote_bake_desc bake;
    cli_size size;
    double at, start;
    mote_color background;
    float pivot[2];
    bool pixel_art;
    const char *palette;
    mote_rgba8 colors[MOTE_MAX_COLORS];
} render_request;

typedef struct render_options {
    cli_option list[CLI_MAX_OPTIONS];
} render_options;

// Sets the defaults, and returns the options that change them.
render_options render_start_request(render_request *request);
// Call when the options are read. False if they do not go together.
bool render_settle(render_request *request, mote_error *error);
bool render_bake(render_request *request, const cli_args *args, const cli_source *source,
                 mote_export_result *result, mote_error *error);

#endif
