// --backend gpu for the commands that have no window.
#ifndef MOTE_CLI_GPU_H
#define MOTE_CLI_GPU_H

#include "cli.h"

#include <mote/gl.h>

typedef struct cli_gpu {
    mote_egl *context;
    mote_gl *gl;
} cli_gpu;

// Sets `args->backend` if the GPU was asked for, and fails if it cannot run the effect. Close it
// whatever the outcome, after the worlds that use it.
bool cli_open_gpu(cli_args *args, const mote_effect *effect, cli_gpu *gpu, mote_error *error);
void cli_close_gpu(const cli_gpu *gpu);

#endif
