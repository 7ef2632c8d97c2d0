#include "stage/act.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/vec3.h"

#include <mote/inspect.h>

bool mote_act_open(mote_act *act, const mote_effect *effect, const mote_stage_desc *desc,
                   mote_error *error)
{
    *act = (mote_act){
        .effect = effect, .world_desc = desc->world, .seed = desc->seed, .period = desc->period};
    act->world_desc.y_down = false;
    act->world = mote_world_create(&act->world_desc, error);
    if (!act->world ||
        (desc->world.backend && !mote_world_reserve(act->world, effect, 0, 1, error)))
        return false;
    size_t room = (size_t)mote_effect_describe(effect)->param_count + 1;
    act->params = mote_alloc(&desc->world.system.allocator, room, sizeof *act->params);
    if (!act->params)
        return mote_fail_memory(error);
    for (size_t i = 0; i < desc->param_count; i++)
        if (!mote_act_set_param(act, &desc->params[i]))
            return mote_fail(error, MOTE_ERROR_INVALID, "param \"%s\" is unknown or not finite",
                             desc->params[i].name ? desc->params[i].name : "");
    return true;
}

void mote_act_close(mote_act *act)
{
    mote_world_destroy(act->world);
    mote_free(&act->world_desc.system.allocator, act->params);
}

mote_stage_desc mote_act_desc(const mote_act *act)
{
    return (mote_stage_desc){.world = act->world_desc,
                             .seed = act->seed,
                             .period = act->period,
                             .params = act->params,
                             .param_count = act->param_count};
}

bool mote_act_set_param(mote_act *act, const mote_param_value *param)
{
    int handle = param->name ? mote_effect_find_param(act->effect, param->name) : -1;
    if (handle < 0)
        return false;
    const mote_param_info *info = &mote_effect_describe(act->effect)->params[handle];
    mote_param_value kept = {.name = info->name};
    for (int i = 0; i < info->components; i++) {
        if (!isfinite(param->value[i]))
            return false;
        kept.value[i] = param->value[i];
    }
    size_t slot = 0;
    while (slot < act->param_count && act->params[slot].name != info->name)
        slot++;
    act->params[slot] = kept;
    act->param_count += slot == act->param_count;
    mote_set_param_at(act->world, act->head.instance, handle, kept.value, info->components);
    return true;
}

mote_vec3 mote_act_path(const mote_act *act, double time)
{
    if (act->period == 0)
        return mote_effect_pointer(act->effect, time);
    // A path that does not close within the period is bent evenly until it does.
    double phase = fmod(time, act->period);
    mote_vec3 gap = vec3_sub(mote_effect_pointer(act->effect, act->period),
                             mote_effect_pointer(act->effect, 0));
    return vec3_sub(mote_effect_pointer(act->effect, phase),
                    vec3_scale(gap, (float)(phase / act->period)));
}

bool mote_act_start(mote_act *act, mote_vec3 position)
{
    mote_kill(act->world, act->head.instance);
    mote_play_desc desc = {.position = position,
                           .seed = act->seed,
                           .fixed_seed = true,
                           .params = act->params,
                           .param_count = act->param_count,
                           .keep = true,
                           .period = act->period};
    act->head = (mote_playhead){.instance = mote_play(act->world, act->effect, &desc)};
    return mote_exists(act->world, act->head.instance);
}

bool mote_act_step_to(mote_act *act, mote_vec3 position, double dt)
{
    mote_move(act->world, act->head.instance, position);
    bool whole = mote_world_step(act->world, dt);
    act->head.time += dt;
    for (mote_event event; mote_world_poll(act->world, &event);)
        act->head.finished |= event.kind == MOTE_EVENT_FINISHED;
    return whole;
}

bool mote_act_step(mote_act *act, double dt)
{
    // Stepping through all of a long stall would make the next frame later still.
    const double longest = MOTE_MAX_SUBSTEPS * MOTE_TICK;
    bool whole = true;
    if (dt > longest) {
        double leap = dt - longest;
        whole = mote_act_step_to(act, mote_act_path(act, act->head.time + leap), leap);
        dt = longest;
    }
    int count = MOTE_MAX(1, (int)(dt * MOTE_TICK_RATE + 0.5));
    double part = dt / count;
    for (int i = 0; i < count; i++)
        whole &= mote_act_step_to(act, mote_act_path(act, act->head.time + part), part);
    return whole;
}
