// The calls of the stage that take or give structs.
#include "reply.h"

#include <mote/stage.h>

mote_stage *web_stage_create(const mote_effect *effect, uint32_t seed,
                             const mote_param_value *params, size_t param_count, int width,
                             int height, double period, bool repeat, double duration,
                             size_t max_particles)
{
    const mote_stage_desc desc = {.world.max_particles = max_particles,
                                  .seed = seed,
                                  .params = params,
                                  .param_count = param_count,
                                  .width = width,
                                  .height = height,
                                  .period = period,
                                  .repeat = repeat,
                                  .duration = duration};
    return mote_stage_create(effect, &desc, &web_last_error);
}

void web_stage_timing(const mote_stage *stage)
{
    mote_timing timing = mote_stage_timing(stage);
    reply_object(NULL);
    reply_flag("oneShot", timing.one_shot);
    reply_number("length", timing.length);
    reply_number("warmUp", timing.warm_up);
    reply_number("duration", timing.duration);
    reply_end();
}

void web_stage_pointer(const mote_stage *stage)
{
    reply_vec3(NULL, mote_stage_pointer(stage));
}

// An empty world turns the camera into a view without drawing anything.
bool web_stage_view(const mote_stage *stage)
{
    static mote_world *empty;
    empty = empty ? empty : mote_world_create(NULL, &web_last_error);
    if (!empty)
        return false;
    mote_camera camera = mote_stage_camera(stage);
    reply_view(NULL, &mote_world_draw(empty, &camera)->view);
    return true;
}
