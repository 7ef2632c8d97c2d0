#include "export/loop.h"

#include "compile/effect.h"
#include "export/job.h"

#include <mote/inspect.h>

#include <math.h>
#include <stdlib.h>

#define THUMBNAIL_SIDE 256
#define ROUNDING 1         // in steps of 8 bits
#define TOLERATED_SEAM 0.1 // as a share of the change from one frame to the next

static double difference(const uint8_t *a, const uint8_t *b, size_t size)
{
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += MOTE_MAX(abs(a[i] - b[i]) - ROUNDING, 0);
    return sum;
}

static bool refuse_loop(const mote_effect *effect, mote_error *error)
{
    return mote_fail(error, MOTE_ERROR_INVALID, "this effect cannot loop: %s",
                     isfinite(mote_effect_describe(effect)->longest_life)
                         ? "it differs from one period to the next, as when particles act on each "
                           "other"
                         : "it has particles that live forever, or whose life has no known limit, "
                           "and they never return to where they were; give them a \"life\"");
}

static bool film_seam(mote_shoot *shoot, mote_image image, int frame_count, mote_error *error)
{
    const int frames[] = {0, frame_count - 1, frame_count};
    for (size_t i = 0; i < MOTE_COUNT_OF(frames); i++) {
        if (!mote_shoot_frame(shoot, 0, frames[i], &image, error))
            return false;
        image.pixels = (uint8_t *)image.pixels + image_size(&image);
    }
    return true;
}

bool mote_check_loop(mote_shoot *shoot, const mote_effect *effect, const mote_clip *clip,
                     const mote_system *system, mote_error *error)
{
    double scale = fmin((double)THUMBNAIL_SIDE / MOTE_MAX(clip->width, clip->height), 1);
    mote_image image = {.width = (int)ceil(clip->width * scale),
                        .height = (int)ceil(clip->height * scale),
                        .premultiplied = true};
    size_t size = image_size(&image);
    uint8_t *first = image.pixels = mote_alloc(MOTE_HEAP, 3, size);
    if (!first)
        return mote_fail_memory(error);
    const uint8_t *last = first + size, *next = last + size;
    bool loops =
        mote_shoot_open(shoot, &(mote_renderer_desc){*system, image.width, image.height}, error) &&
        film_seam(shoot, image, clip->frame_count, error) &&
        (difference(first, next, size) <= TOLERATED_SEAM * difference(last, next, size) ||
         refuse_loop(effect, error));
    mote_shoot_close(shoot);
    mote_free(MOTE_HEAP, first);
    return loops;
}

bool mote_loop_may_jump(const mote_effect *effect)
{
    for (int i = 0; i < effect->emitter_count; i++)
        if (mote_program_reads(&effect->emitters[i].draw, MOTE_FROM_INSTANCE, MOTE_INSTANCE_TIME))
            return true;
    return false;
}
