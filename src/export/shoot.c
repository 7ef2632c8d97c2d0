#include "export/shoot.h"

#include "export/job.h"

#include <math.h>

#define TICKS_PER_SECOND 60
#define FADED 11.1 // exp(-FADED) is under one step of 16 bits

double mote_canvas_memory(const mote_look *look)
{
    return !look->persist ? 0 : look->fade > 0 ? FADED / look->fade : INFINITY;
}

bool mote_shoot_open(mote_shoot *shoot, const mote_renderer_desc *desc, mote_error *error)
{
    shoot->renderer = mote_renderer_create(desc, error);
    shoot->pixel_scale = (float)desc->height / (float)shoot->scene->height;
    shoot->rolling = false;
    return shoot->renderer != NULL;
}

void mote_shoot_close(mote_shoot *shoot)
{
    mote_renderer_destroy(shoot->renderer);
    shoot->renderer = NULL;
}

bool mote_shoot_progress(void *user, int done, int total)
{
    mote_shoot *shoot = user;
    shoot->done = done;
    shoot->total = total;
    return !shoot->progress || shoot->progress(shoot->user, done, total);
}

// Aims at a time and not at a duration, so that rounding does not add up.
static bool step_to(mote_shoot *shoot, double time, mote_error *error)
{
    if (!mote_shoot_progress(shoot, shoot->done, shoot->total))
        return mote_fail_cancelled(error);
    double dt = time - mote_stage_time(shoot->stage);
    return dt <= 0 || mote_stage_step(shoot->stage, dt) || mote_fail_memory(error);
}

static int sample_count(const mote_shoot *shoot)
{
    return shoot->scene->shutter > 0 ? MOTE_MAX(shoot->scene->shutter_samples, 1) : 1;
}

// The exposure is centred on the frame's time.
static double sample_time(const mote_shoot *shoot, int frame, int sample)
{
    double offset = ((sample + 0.5) / sample_count(shoot) - 0.5) * shoot->scene->shutter;
    return shoot->start + (frame + offset) / shoot->fps;
}

// Without an image, only a persistent canvas needs drawing.
static bool expose(mote_shoot *shoot, const mote_image *image, mote_error *error)
{
    int samples = sample_count(shoot);
    for (int sample = 0; sample < samples; sample++) {
        if (!step_to(shoot, sample_time(shoot, shoot->next_frame, sample), error))
            return false;
        mote_render_desc desc = {.look = &shoot->look,
                                 .dt = 1 / shoot->fps / samples,
                                 .pixel_scale = shoot->pixel_scale,
                                 .sample = image ? sample : 0,
                                 .sample_count = image ? samples : 1};
        if ((image || shoot->look.persist) &&
            !mote_render(shoot->renderer, mote_stage_draw(shoot->stage), &desc, image, error))
            return false;
    }
    shoot->next_frame++;
    return true;
}

// Plays up to the first frame that shows, which on a persistent canvas comes before frame 0.
static bool roll(mote_shoot *shoot, int variant, mote_error *error)
{
    double painted =
        fmin(fmin(mote_canvas_memory(&shoot->look), MOTE_STAGE_REPLAY_SECONDS), shoot->start);
    shoot->next_frame = -(int)(painted * shoot->fps + 1e-6);
    shoot->variant = variant;
    shoot->rolling = true;
    mote_renderer_clear(shoot->renderer);
    if (!mote_stage_set_seed(shoot->stage, shoot->seed + (uint32_t)variant))
        return mote_fail_memory(error);
    double end = sample_time(shoot, shoot->next_frame, 0);
    double from = fmax(floor(end) - MOTE_STAGE_REPLAY_SECONDS, 0);
    for (int tick = 0; tick < (end - from) * TICKS_PER_SECOND; tick++)
        if (!step_to(shoot, fmin(from + (double)tick / TICKS_PER_SECOND, end), error))
            return false;
    return true;
}

bool mote_shoot_frame(void *user, int variant, int frame, const mote_image *image,
                      mote_error *error)
{
    mote_shoot *shoot = user;
    bool on_the_way = shoot->rolling && variant == shoot->variant && frame >= shoot->next_frame;
    if (!on_the_way && !roll(shoot, variant, error))
        return false;
    while (shoot->next_frame < frame)
        if (!expose(shoot, NULL, error))
            return false;
    return expose(shoot, image, error);
}
