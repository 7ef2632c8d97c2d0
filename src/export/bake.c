// From an effect and a few wishes to a clip: what to show, for how long, and on what.
#include "base/vec3.h"
#include "export/job.h"
#include "export/loop.h"
#include "export/names.h"

#include <mote/inspect.h>

#include <math.h>

#define DEFAULT_FPS 30
#define SHORTEST_DEFAULT_LOOP 2.0
#define LATEST_START 1e9
#define TYPICAL_MOMENT 0.2 // of a one-shot: it has unfolded, and not yet faded

typedef struct bake {
    const mote_effect *effect;
    mote_bake_desc desc;
    const mote_format *format;
    mote_shoot shoot;
    mote_clip clip;
} bake;

static bool check_wishes(const mote_bake_desc *desc, mote_error *error)
{
    if (!(desc->fps >= 0 && desc->fps <= MOTE_MAX_FPS))
        return mote_fail(error, MOTE_ERROR_INVALID, "the frame rate can be at most %d",
                         MOTE_MAX_FPS);
    if (!(desc->duration >= 0 && desc->start >= 0 && desc->start <= LATEST_START))
        return mote_fail(error, MOTE_ERROR_INVALID, "times run from 0 to %g seconds", LATEST_START);
    if (desc->variant_count > MOTE_MAX_VARIANTS)
        return mote_fail(error, MOTE_ERROR_LIMIT, "a sheet has at most %d variants",
                         MOTE_MAX_VARIANTS);
    if (desc->loop && (desc->still || desc->has_start))
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "a loop starts where it has warmed up, so it takes no time of its own");
    return true;
}

static bool is_single_picture(const bake *job)
{
    const mote_output_desc *output = &job->desc.output;
    return job->format->still && !output->sheet.enabled && !mote_count_counters(output->path);
}

static mote_color over_black(mote_color color)
{
    return (mote_color){color.r * color.a, color.g * color.a, color.b * color.a, 1};
}

static void choose_look(bake *job)
{
    mote_background *background = &job->shoot.look.background;
    const mote_scene *scene = job->shoot.scene;
    job->shoot.look = scene->look;
    if (job->desc.background) {
        *background = (mote_background){.top = *job->desc.background};
    } else {
        if (!scene->has_background)
            *background = (mote_background){0};
        if (job->format->alpha == MOTE_ALPHA_NONE ||
            (job->format->alpha == MOTE_ALPHA_ON_OFF && !scene->has_background)) {
            background->top = over_black(background->top);
            background->bottom = over_black(background->bottom);
        }
    }
    job->clip.opaque = background->top.a >= 1 &&
                       (background->type == MOTE_BACKGROUND_COLOR || background->bottom.a >= 1);
}

static void choose_clip(bake *job)
{
    const mote_bake_desc *desc = &job->desc;
    const mote_scene *scene = job->shoot.scene;
    double fps = desc->fps > 0 ? desc->fps : DEFAULT_FPS;
    bool one_file = !desc->output.sheet.enabled && !desc->output.stream &&
                    !mote_count_counters(desc->output.path);
    job->clip =
        (mote_clip){.width = desc->stage.width ? desc->stage.width : scene->width,
                    .height = desc->stage.height ? desc->stage.height : scene->height,
                    .variant_count = desc->variant_count,
                    .fps = one_file && job->format->max_fps ? fmin(fps, job->format->max_fps) : fps,
                    .draw = mote_shoot_frame,
                    .user = &job->shoot};
    job->shoot.fps = job->clip.fps;
}

// More than the limit stays more than the limit, for the plan to refuse.
static int count_frames(double frames)
{
    return (int)fmin(fmax(frames, 1), MOTE_MAX_FRAMES + 1);
}

static bool open_stage(bake *job, double period, mote_error *error)
{
    mote_stage_desc desc = job->desc.stage;
    desc.period = period;
    desc.repeat = false;
    desc.seed_count = job->desc.variant_count;
    desc.duration = job->desc.duration > 0 ? job->desc.start + job->desc.duration : 0;
    mote_stage_destroy(job->shoot.stage);
    job->shoot.stage = mote_stage_create(job->effect, &desc, error);
    return job->shoot.stage != NULL;
}

static bool find_loop_length(bake *job, double *seconds, mote_error *error)
{
    const mote_effect_info *info = mote_effect_describe(job->effect);
    *seconds = job->desc.duration > 0 ? job->desc.duration : job->shoot.scene->duration;
    if (*seconds > 0)
        return true;
    *seconds = info->cycle > 0 ? ceil(SHORTEST_DEFAULT_LOOP / info->cycle) * info->cycle
                               : SHORTEST_DEFAULT_LOOP;
    if (!isfinite(info->emission_time))
        return true;
    if (!open_stage(job, 0, error))
        return false;
    mote_timing timing = mote_stage_timing(job->shoot.stage);
    *seconds = timing.one_shot ? timing.length : *seconds;
    return true;
}

static bool schedule_loop(bake *job, mote_error *error)
{
    double seconds, memory = mote_canvas_memory(&job->shoot.look);
    if (!isfinite(memory))
        return mote_fail(
            error, MOTE_ERROR_INVALID,
            "this effect cannot loop: its canvas is never cleared; give it a \"fade\"");
    if (!find_loop_length(job, &seconds, error))
        return false;
    job->clip.frame_count = count_frames(round(seconds * job->clip.fps));
    double period = job->clip.frame_count / job->clip.fps;
    if (!open_stage(job, period, error))
        return false;
    double warm_up = mote_stage_timing(job->shoot.stage).warm_up + memory;
    job->shoot.start = (floor(warm_up / period) + 1) * period;
    return true;
}

static bool schedule_run(bake *job, mote_error *error)
{
    const mote_bake_desc *desc = &job->desc;
    if (!open_stage(job, 0, error))
        return false;
    mote_timing timing = mote_stage_timing(job->shoot.stage);
    double fps = job->clip.fps, memory = mote_canvas_memory(&job->shoot.look);
    // A fixed crowd, or a painting that grows on its canvas, is shown from its beginning.
    bool steady = !isfinite(mote_effect_describe(job->effect)->emission_time) && isfinite(memory);
    bool typical = is_single_picture(job) && desc->duration == 0 && !desc->output.first_frame &&
                   !desc->output.end_frame;
    double start = steady ? timing.warm_up : 0;
    if (!steady && (typical || desc->still))
        start = timing.duration * (isfinite(memory) ? TYPICAL_MOMENT : 1);
    job->shoot.start = desc->has_start ? desc->start : ceil(start * fps) / fps;
    double left = timing.duration - (timing.one_shot ? job->shoot.start : 0);
    job->clip.frame_count = desc->still || typical ? 1
                            : desc->duration > 0   ? count_frames(round(desc->duration * fps))
                                                   : count_frames(ceil(left * fps - 1e-6));
    return true;
}

// Left to itself a sheet has one page, which every engine can load.
static void fit_one_page(bake *job)
{
    const mote_bake_desc *desc = &job->desc;
    const mote_sheet_desc *sheet = &desc->output.sheet;
    mote_clip *clip = &job->clip;
    if (!sheet->enabled || sheet->max_side || desc->stage.width || desc->stage.height)
        return;
    int64_t cells = (int64_t)clip->frame_count * MOTE_MAX(desc->variant_count, 1);
    int64_t gap = MOTE_MAX(2 * (int64_t)sheet->bleed + sheet->padding, 0);
    for (int full_width = clip->width, full_height = clip->height; clip->width > 1;) {
        int64_t columns = MOTE_DEFAULT_PAGE_SIDE / (clip->width + gap);
        if (sheet->columns)
            columns = columns < sheet->columns ? 0 : sheet->columns;
        if (columns * (MOTE_DEFAULT_PAGE_SIDE / (clip->height + gap)) >= cells)
            break;
        clip->width--;
        clip->height = MOTE_MAX(clip->width * full_height / full_width, 1);
    }
    mote_stage_resize(job->shoot.stage, clip->width, clip->height);
}

static void place_pivot(bake *job)
{
    mote_clip *clip = &job->clip;
    if (job->desc.pivot) {
        clip->pivot_x = job->desc.pivot[0];
        clip->pivot_y = job->desc.pivot[1];
        return;
    }
    const mote_view *view = &mote_stage_draw(job->shoot.stage)->view;
    mote_vec3 origin = vec3_scale(view->eye, -1);
    float height =
        2 * view->half_height * (view->perspective ? vec3_dot(origin, view->forward) : 1);
    clip->pivot_x = clip->pivot_y = 0.5f;
    if (height > 0) {
        clip->pivot_x += vec3_dot(origin, view->right) / height * clip->height / clip->width;
        clip->pivot_y -= vec3_dot(origin, view->up) / height;
    }
}

static bool film(bake *job, mote_export_result *result, mote_error *error)
{
    const mote_system *system = &job->desc.stage.world.system;
    mote_output_desc output = job->desc.output;
    output.progress = mote_shoot_progress;
    output.user = &job->shoot;
    if (!output.threads)
        output.threads = system->threads;
    fit_one_page(job);
    place_pivot(job);
    mote_renderer_desc renderer = {*system, job->clip.width, job->clip.height,
                                   job->desc.supersample};
    // A request that cannot be met is refused before the work of checking a loop.
    return mote_plan_job(&(mote_export_job){.clip = job->clip, .output = output}, error) &&
           (!job->desc.loop ||
            mote_check_loop(&job->shoot, job->effect, &job->clip, system, error)) &&
           mote_shoot_open(&job->shoot, &renderer, error) &&
           mote_encode(&job->clip, &output, result, error);
}

bool mote_bake(const mote_effect *effect, const mote_bake_desc *desc, mote_export_result *result,
               mote_error *error)
{
    bake job = {effect, *desc, mote_find_format(&desc->output, error),
                .shoot = {.scene = mote_effect_scene(effect),
                          .seed = desc->stage.seed,
                          .progress = desc->output.progress,
                          .user = desc->output.user}};
    if (!job.format || !check_wishes(desc, error))
        return false;
    choose_clip(&job);
    choose_look(&job);
    bool baked = (desc->loop ? schedule_loop(&job, error) : schedule_run(&job, error)) &&
                 film(&job, result, error);
    if (baked && result) {
        result->stats = mote_world_stats(mote_stage_world(job.shoot.stage));
        result->may_jump = desc->loop && mote_loop_may_jump(effect);
    }
    mote_shoot_close(&job.shoot);
    mote_stage_destroy(job.shoot.stage);
    return baked;
}
