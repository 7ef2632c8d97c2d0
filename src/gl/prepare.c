// Builds ahead of time what drawing an effect would build on demand.
#include "gl/renderer.h"

#include <mote/inspect.h>

#define PREPARED_BATCHES 1024

// For a game's frame, with and without a depth texture, and for the effect's own scene.
static bool prepare_effect(mote_gl *gl, const mote_effect *effect, mote_error *error)
{
    const mote_look *look = &mote_effect_scene(effect)->look;
    const mote_gl_pass passes[] = {{.linear = gl->linear},
                                   {.linear = gl->linear, .desc.depth_texture = 1},
                                   {.linear = look->linear, .focus.z = look->focus.blur}};
    const mote_effect_info *info = mote_effect_describe(effect);
    for (int i = 0; i < info->emitter_count; i++)
        for (size_t pass = 0; info->emitters[i].material && pass < MOTE_COUNT_OF(passes); pass++)
            if (!mote_gl_prepare_material(gl, info->emitters[i].material, &passes[pass], error))
                return false;
    if (!MOTE_RESERVE(&gl->allocator, gl->uploaded, PREPARED_BATCHES))
        return mote_fail_memory(error);
    return mote_gl_prepare_post(gl, look, error);
}

bool mote_gl_prepare(mote_gl *gl, const mote_effect *effect, mote_error *error)
{
    if (!gl || !effect)
        return mote_fail(error, MOTE_ERROR_INVALID, "preparing needs a renderer and an effect");
    if (gl->simulator.backend && !gl->simulator.prepare(gl->simulator.backend, effect, error))
        return false;
    mote_gl_enter(gl);
    bool prepared = prepare_effect(gl, effect, error);
    mote_gl_leave(gl);
    return prepared;
}
