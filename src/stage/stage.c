#include "base/error.h"
#include "base/memory.h"
#include "base/vec3.h"
#include "stage/checkpoints.h"
#include "stage/rehearsal.h"
#include "stage/rig.h"

#include <mote/inspect.h>

#define STAGE_WIDEST_ZOOM 1000.0f

struct mote_stage {
    mote_act act;
    mote_checkpoints checkpoints;
    mote_programme programme;
    mote_timing timing;
    mote_rig rig;
    bool repeat;
    double repeated_time; // before the present run, so that the orbit goes on through repeats
    bool held;            // the pointer is at (held_x, held_y), not on the scene's path
    float held_x, held_y;
};

static bool is_stage_time(double seconds)
{
    return seconds >= 0 && isfinite(seconds);
}

static double stage_orbit_time(const mote_stage *stage)
{
    return stage->repeated_time + stage->act.head.time;
}

static mote_vec3 stage_unproject(const mote_stage *stage, float x, float y)
{
    return mote_rig_unproject(&stage->rig, stage_orbit_time(stage), x, y);
}

// Takes the camera and timing from the act's effect. A view that still suits it can be kept.
static bool set_stage(mote_stage *stage, bool keep_view, mote_error *error)
{
    mote_rehearsal rehearsal;
    if (!mote_rehearse(&stage->act, stage->programme, &rehearsal, error))
        return false;
    stage->timing = rehearsal.timing;

    mote_rig *rig = &stage->rig;
    keep_view = keep_view && !rig->scene.placed;
    rig->scene = mote_effect_scene(stage->act.effect)->camera;
    double period = stage->act.period;
    if (period > 0)
        rig->scene.orbit = (float)(round(rig->scene.orbit * period / 360) * 360 / period);
    mote_rig_fit(rig);
    if (!keep_view || (rehearsal.seen && !mote_rig_suits(rig, rehearsal.bounds))) {
        rig->subject = rehearsal.seen ? rehearsal.bounds : (mote_box){{-1, -1, -1}, {1, 1, 1}};
        mote_rig_fit(rig);
    }
    return true;
}

mote_stage *mote_stage_create(const mote_effect *effect, const mote_stage_desc *desc,
                              mote_error *error)
{
    const mote_stage_desc defaults = {0};
    desc = desc ? desc : &defaults;
    if (!effect || desc->width < 0 || desc->height < 0 || desc->seed_count < 0 ||
        !is_stage_time(desc->period) || !is_stage_time(desc->duration)) {
        mote_fail(error, MOTE_ERROR_INVALID,
                  "a stage needs an effect, and finite options that are not negative");
        return NULL;
    }
    const mote_scene *scene = mote_effect_scene(effect);
    mote_stage fresh = {.repeat = desc->repeat,
                        .programme = {desc->duration, desc->seed_count},
                        .rig = {.width = desc->width ? desc->width : scene->width,
                                .height = desc->height ? desc->height : scene->height,
                                .zoom = 1}};
    if (mote_act_open(&fresh.act, effect, desc, error) && set_stage(&fresh, false, error)) {
        mote_stage *stage = mote_stage_restart(&fresh)
                                ? mote_alloc(&desc->world.system.allocator, 1, sizeof *stage)
                                : NULL;
        if (stage) {
            *stage = fresh;
            return stage;
        }
        mote_fail_memory(error);
    }
    mote_act_close(&fresh.act);
    return NULL;
}

static void strike_stage(mote_stage *stage)
{
    mote_checkpoints_clear(&stage->checkpoints, &stage->act);
    mote_act_close(&stage->act);
}

void mote_stage_destroy(mote_stage *stage)
{
    if (!stage)
        return;
    mote_allocator allocator = stage->act.world_desc.system.allocator;
    strike_stage(stage);
    mote_free(&allocator, stage);
}

static bool replay_stage(mote_stage *stage, double time, double longest)
{
    bool whole = mote_replay(&stage->act, &stage->checkpoints, time, longest);
    if (stage->held)
        mote_teleport(stage->act.world, stage->act.head.instance, mote_stage_pointer(stage));
    return whole;
}

static bool param_type_holds(const mote_effect *before, const mote_effect *after, const char *name)
{
    int handle = mote_effect_find_param(after, name);
    return handle >= 0 &&
           mote_effect_describe(after)->params[handle].type ==
               mote_effect_describe(before)->params[mote_effect_find_param(before, name)].type;
}

static bool carry_stage_over(mote_stage *next, const mote_act *old, const mote_effect *effect,
                             mote_error *error)
{
    mote_stage_desc desc = mote_act_desc(old);
    desc.param_count = 0;
    if (!mote_act_open(&next->act, effect, &desc, error))
        return false;
    for (size_t i = 0; i < old->param_count; i++)
        if (param_type_holds(old->effect, effect, old->params[i].name))
            mote_act_set_param(&next->act, &old->params[i]);
    if (!set_stage(next, true, error))
        return false;
    // An edit must show at once, also after hours of play.
    double longest = fmin(next->timing.warm_up + next->timing.duration, MOTE_STAGE_REPLAY_SECONDS);
    return replay_stage(next, old->head.time, longest) || mote_fail_memory(error);
}

bool mote_stage_reload(mote_stage *stage, const mote_effect *effect, mote_error *error)
{
    if (!effect)
        return mote_fail(error, MOTE_ERROR_INVALID, "a stage needs an effect");
    mote_stage next = *stage;
    next.checkpoints = (mote_checkpoints){0};
    if (!carry_stage_over(&next, &stage->act, effect, error)) {
        strike_stage(&next);
        return false;
    }
    strike_stage(stage);
    *stage = next;
    return true;
}

mote_world *mote_stage_world(const mote_stage *stage)
{
    return stage->act.world;
}

mote_instance mote_stage_instance(const mote_stage *stage)
{
    return stage->act.head.instance;
}

mote_timing mote_stage_timing(const mote_stage *stage)
{
    return stage->timing;
}

double mote_stage_time(const mote_stage *stage)
{
    return stage->act.head.time;
}

bool mote_stage_finished(const mote_stage *stage)
{
    return stage->act.head.finished;
}

static bool start_stage_run(mote_stage *stage, double repeated_time)
{
    stage->repeated_time = repeated_time;
    stage->act.head.time = 0;
    return mote_act_start(&stage->act, mote_stage_pointer(stage));
}

bool mote_stage_step(mote_stage *stage, double dt)
{
    mote_act *act = &stage->act;
    if (!is_stage_time(dt) || !is_stage_time(stage_orbit_time(stage) + dt))
        return false;
    bool over = act->head.finished && act->head.time >= mote_effect_scene(act->effect)->duration;
    if (stage->repeat && over && dt > 0 && !start_stage_run(stage, stage_orbit_time(stage)))
        return false;
    return stage->held ? mote_act_step_to(act, mote_stage_pointer(stage), dt)
                       : mote_act_step(act, dt);
}

bool mote_stage_restart(mote_stage *stage)
{
    return start_stage_run(stage, 0) && mote_stage_step(stage, 0);
}

bool mote_stage_seek(mote_stage *stage, double time)
{
    if (!is_stage_time(time))
        return false;
    stage->repeated_time = 0;
    return replay_stage(stage, time, MOTE_STAGE_REPLAY_SECONDS);
}

bool mote_stage_set_seed(mote_stage *stage, uint32_t seed)
{
    stage->act.seed = seed;
    mote_checkpoints_clear(&stage->checkpoints, &stage->act);
    return mote_stage_restart(stage);
}

bool mote_stage_set_param(mote_stage *stage, const mote_param_value *param)
{
    if (!mote_act_set_param(&stage->act, param))
        return false;
    mote_checkpoints_clear(&stage->checkpoints, &stage->act);
    return true;
}

bool mote_stage_point(mote_stage *stage, float x, float y)
{
    mote_vec3 position = stage_unproject(stage, x, y);
    if (!vec3_is_finite(position))
        return false;
    if (!stage->held)
        mote_teleport(stage->act.world, stage->act.head.instance, position);
    stage->held = true;
    stage->held_x = x;
    stage->held_y = y;
    return true;
}

void mote_stage_release(mote_stage *stage)
{
    if (!stage->held)
        return;
    stage->held = false;
    mote_teleport(stage->act.world, stage->act.head.instance, mote_stage_pointer(stage));
}

mote_vec3 mote_stage_pointer(const mote_stage *stage)
{
    return stage->held ? stage_unproject(stage, stage->held_x, stage->held_y)
                       : mote_act_path(&stage->act, stage->act.head.time);
}

static bool trigger_stage(mote_stage *stage, mote_vec3 position)
{
    if (!mote_trigger(stage->act.world, stage->act.head.instance, position))
        return false;
    stage->act.head.finished = false;
    return true;
}

bool mote_stage_trigger(mote_stage *stage)
{
    return trigger_stage(stage, mote_stage_pointer(stage));
}

bool mote_stage_trigger_at(mote_stage *stage, float x, float y)
{
    return trigger_stage(stage, stage_unproject(stage, x, y));
}

bool mote_stage_resize(mote_stage *stage, int width, int height)
{
    if (width <= 0 || height <= 0)
        return false;
    stage->rig.width = width;
    stage->rig.height = height;
    mote_rig_fit(&stage->rig);
    return true;
}

bool mote_stage_drag(mote_stage *stage, float dx, float dy)
{
    if (!isfinite(dx) || !isfinite(dy))
        return false;
    mote_rig_drag(&stage->rig, dx, dy);
    return true;
}

bool mote_stage_ease(mote_stage *stage, double dt)
{
    return is_stage_time(dt) && mote_rig_ease(&stage->rig, dt);
}

bool mote_stage_zoom(mote_stage *stage, float factor)
{
    if (!(factor > 0) || !isfinite(factor))
        return false;
    stage->rig.zoom =
        fminf(fmaxf(stage->rig.zoom * factor, 1 / STAGE_WIDEST_ZOOM), STAGE_WIDEST_ZOOM);
    return true;
}

bool mote_stage_reframe(mote_stage *stage)
{
    if (!set_stage(stage, false, NULL))
        return false;
    stage->rig.dragged = stage->rig.shown = (mote_turn){0};
    stage->rig.zoom = 1;
    return true;
}

mote_camera mote_stage_camera(const mote_stage *stage)
{
    return mote_rig_camera(&stage->rig, stage_orbit_time(stage));
}

const mote_draw_list *mote_stage_draw(mote_stage *stage)
{
    mote_camera camera = mote_stage_camera(stage);
    return mote_world_draw(stage->act.world, &camera);
}
