#include "gpu.h"

bool cli_open_gpu(cli_args *args, const mote_effect *effect, cli_gpu *gpu, mote_error *error)
{
    *gpu = (cli_gpu){0};
    if (!args->gpu)
        return true;
    if (!mote_gl_can_simulate(effect, error))
        return false;
    gpu->context = mote_egl_create(&(mote_egl_desc){.major = 4, .minor = 3}, NULL);
    if (!gpu->context)
        gpu->context = mote_egl_create(&(mote_egl_desc){.es = true, .major = 3, .minor = 1}, NULL);
    if (!gpu->context)
        return cli_set_error(
            error, MOTE_ERROR_UNSUPPORTED,
            "--backend gpu needs OpenGL 4.3 or OpenGL ES 3.1, and no EGL device offers either");
    gpu->gl = mote_gl_create(&(mote_gl_desc){.loader = mote_egl_loader, .exclusive = true}, error);
    args->backend = gpu->gl ? mote_gl_backend(gpu->gl, error) : NULL;
    return args->backend;
}

void cli_close_gpu(const cli_gpu *gpu)
{
    mote_gl_destroy(gpu->gl);
    mote_egl_destroy(gpu->context);
}
