#include "stage/rehearsal.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/vec3.h"
#include "stage/outline.h"

#include <mote/inspect.h>

#define STAGE_ASSUMED_LIFE 10.0 // of particles that have no limit
#define STAGE_STEADY_SECONDS 2.0
#define STAGE_SHORTEST_SHOW 4.0
#define STAGE_LONGEST_SHOW 20.0
#define STAGE_LONGEST_TRIAL 120.0 // of an effect that is not known to end
#define STAGE_TICKS_PER_CENSUS 30
#define STAGE_PARTICLES_PER_SKIPPED_TICK 10000
#define STAGE_MOST_SKIPPED_TICKS 6

typedef struct stage_trial {
    mote_act act;
    const mote_effect_info *info;
    const mote_scene *scene;
    mote_programme programme;
    double length;      // the longest run so far; infinite if one did not finish
    double life;        // the longest known so far
    bool life_in_doubt; // the effect's own bound is missing, or holds for other params
} stage_trial;

static mote_timing endless_timing(const stage_trial *trial)
{
    const mote_effect_info *info = trial->info;
    double lead_in = info->cycle;
    if (isfinite(info->emission_time))
        lead_in = fmax(lead_in, info->emission_time);
    // Prewarming stands still, so it does not fill a loop's pointer path.
    double done = trial->act.period > 0 ? 0 : info->prewarm;
    mote_timing timing = {.length = INFINITY, .duration = trial->scene->duration};
    timing.warm_up = fmin(fmax(lead_in + trial->life - done, 0), MOTE_STAGE_REPLAY_SECONDS);
    if (timing.duration == 0)
        timing.duration = fmin(fmax(timing.warm_up + STAGE_STEADY_SECONDS, STAGE_SHORTEST_SHOW),
                               STAGE_LONGEST_SHOW);
    return timing;
}

static bool trial_may_end(const stage_trial *trial)
{
    return isfinite(trial->info->emission_time) && trial->act.period == 0;
}

// What happens up to this time is to be in the picture.
static double framed_time(const stage_trial *trial)
{
    if (trial_may_end(trial) && isfinite(trial->info->longest_life))
        return MOTE_STAGE_REPLAY_SECONDS;
    mote_timing timing = endless_timing(trial);
    double shown = trial->act.period > 0 ? 2 * trial->act.period
                                         : fmax(timing.duration, trial->programme.duration);
    double end = trial_may_end(trial) ? shown : timing.warm_up + shown;
    return fmin(end, STAGE_LONGEST_TRIAL);
}

static double trial_end(const stage_trial *trial)
{
    double end = trial->scene->camera.placed ? 0 : framed_time(trial);
    if (trial_may_end(trial) && isfinite(trial->info->longest_life))
        return MOTE_STAGE_REPLAY_SECONDS;
    if (trial_may_end(trial) || (trial->life_in_doubt && trial->act.period > 0))
        end = fmax(end, fmin(endless_timing(trial).warm_up + MOTE_TICK, STAGE_LONGEST_TRIAL));
    return end;
}

static void note_longest_life(void *user, const mote_particle *particle)
{
    stage_trial *trial = user;
    if (isfinite(particle->life))
        trial->life = fmax(trial->life, particle->life);
}

static void widen_rehearsed_bounds(mote_rehearsal *rehearsal, const stage_trial *trial)
{
    mote_box box, *bounds = &rehearsal->bounds;
    if (trial->scene->camera.orbit == 0) {
        mote_widen_to_outline(bounds, mote_world_draw(trial->act.world, &(mote_camera){0}));
    } else if (mote_bounds(trial->act.world, trial->act.head.instance, &box)) {
        mote_widen_box(bounds, box.min, (mote_vec3){0});
        mote_widen_box(bounds, box.max, (mote_vec3){0});
    }
    rehearsal->seen = bounds->min.x <= bounds->max.x;
}

// Bounds cost more than steps, and the outline of a large, endless crowd hardly changes.
static int ticks_between_bounds(const stage_trial *trial)
{
    size_t skipped =
        mote_world_stats(trial->act.world).particles / STAGE_PARTICLES_PER_SKIPPED_TICK;
    bool steady = !isfinite(trial->info->emission_time) && trial->info->cycle == 0;
    return 1 + (steady ? (int)MOTE_MIN(skipped, STAGE_MOST_SKIPPED_TICKS) : 0);
}

static bool run_trial(stage_trial *trial, mote_rehearsal *rehearsal)
{
    mote_act *act = &trial->act;
    if (!mote_act_start(act, mote_act_path(act, 0)))
        return false;
    int ticks = 0, next_bounds = 0;
    while (!act->head.finished && act->head.time < trial_end(trial)) {
        if (!mote_act_step(act, MOTE_TICK))
            return false;
        if (!trial->scene->camera.placed && ticks == next_bounds &&
            act->head.time <= framed_time(trial) + MOTE_TICK) {
            widen_rehearsed_bounds(rehearsal, trial);
            next_bounds += ticks_between_bounds(trial);
        }
        if (trial->life_in_doubt && ticks % STAGE_TICKS_PER_CENSUS == 0)
            mote_each_particle(act->world, act->head.instance, note_longest_life, trial);
        ticks++;
    }
    double length = act->head.finished ? (double)ticks / MOTE_TICK_RATE : INFINITY;
    trial->length = fmax(trial->length, length);
    return true;
}

static bool run_trials(stage_trial *trial, mote_rehearsal *rehearsal)
{
    for (int i = 0; i < MOTE_MAX(trial->programme.seed_count, 1); i++, trial->act.seed++)
        if (!run_trial(trial, rehearsal))
            return false;
    mote_timing *timing = &rehearsal->timing;
    *timing = endless_timing(trial);
    timing->length = trial->length;
    timing->one_shot = isfinite(trial->length);
    if (timing->one_shot && trial->scene->duration == 0)
        timing->duration = trial->length;
    return true;
}

bool mote_rehearse(const mote_act *act, mote_programme programme, mote_rehearsal *rehearsal,
                   mote_error *error)
{
    const mote_effect_info *info = mote_effect_describe(act->effect);
    stage_trial trial = {
        .programme = programme,
        .info = info,
        .scene = mote_effect_scene(act->effect),
        .life = isfinite(info->longest_life) ? info->longest_life : STAGE_ASSUMED_LIFE,
        .life_in_doubt = !isfinite(info->longest_life) || act->param_count > 0,
    };
    *rehearsal = (mote_rehearsal){
        .bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    mote_stage_desc desc = mote_act_desc(act);
    desc.world.backend = NULL; // every step is looked at, and framing is the same on each
    bool done = mote_act_open(&trial.act, act->effect, &desc, error) &&
                (run_trials(&trial, rehearsal) || mote_fail_memory(error));
    mote_act_close(&trial.act);
    return done;
}
