// The CPU renderer's checks and settings.
#ifndef MOTE_GL_RASTER_RULES_H
#define MOTE_GL_RASTER_RULES_H

#include "base/error.h"
#include "base/maths.h"
#include "effect/texture.h"
#include "raster/renderer.h"

#include <math.h>

#define BRIGHTEST_VALUE 1e9f
#define WIDEST_BLUR 4096
#define BLOOM_OCTAVES 5
#define BLOOM_DEFAULT_RADIUS 0.1f

static inline void gl_read_look(raster_frame *frame, const mote_render_desc *desc,
                                float pixel_scale)
{
    mote_look *look = &frame->look;
    *look = desc->look ? *desc->look : (mote_look){0};
    look->bloom.strength = clamp_setting(look->bloom.strength, 0, 1e6f);
    look->bloom.threshold = clamp_setting(look->bloom.threshold, 0, BRIGHTEST_VALUE);
    float stops = isnan(look->exposure) ? 0 : clamp_setting(look->exposure, -20, 20);
    frame->gain = stops == 0 ? 1 : mote_exp(stops * 0.69314718f);
    float samples = pixel_scale * (float)frame->supersample;
    frame->blur = clamp_setting(look->focus.blur * samples, 0, BRIGHTEST_VALUE);
    frame->max_blur =
        MOTE_MIN(look->focus.max_blur > 0 ? look->focus.max_blur * samples : INFINITY, WIDEST_BLUR);
    float fading = clamp_setting((float)(look->fade * desc->dt), 0, 100);
    frame->kept = fading > 0 ? mote_exp(-fading) : 1;
    // With nothing that could show light past white, the canvas saturates as a game's does.
    bool saturates = frame->image.pixels && frame->image.format != MOTE_PIXELS_FLOAT &&
                     desc->sample_count <= 1 && !look->persist && !look->linear &&
                     frame->gain == 1 && look->tone_map == MOTE_TONE_MAP_NONE &&
                     look->bloom.strength == 0;
    frame->ceiling = saturates ? 1 : BRIGHTEST_VALUE;
}

static inline bool gl_check_image(const raster_frame *frame, const mote_image *image,
                                  mote_error *error)
{
    if (image->width != frame->width || image->height != frame->height)
        return mote_fail(error, MOTE_ERROR_INVALID, "the image is %dx%d, but the renderer %dx%d",
                         image->width, image->height, frame->width, frame->height);
    if (!image->pixels || (unsigned)image->format > MOTE_PIXELS_FLOAT)
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "the image has no pixels, or an unknown format");
    if (image->stride && image->stride < image->width * pixel_size(image->format))
        return mote_fail(error, MOTE_ERROR_INVALID, "the image's stride is shorter than a row");
    return true;
}

static inline bool gl_check_render_desc(int exposed_samples, const mote_render_desc *desc,
                                        mote_error *error)
{
    if (!(desc->dt >= 0) || !(desc->pixel_scale >= 0) || isinf(desc->pixel_scale))
        return mote_fail(error, MOTE_ERROR_INVALID, "dt and pixel_scale must be numbers from 0 up");
    if (desc->sample < 0 || desc->sample >= MOTE_MAX(desc->sample_count, 1) ||
        (desc->sample > 0 && desc->sample != exposed_samples))
        return mote_fail(error, MOTE_ERROR_INVALID, "motion blur sample %d of %d is out of turn",
                         desc->sample, desc->sample_count);
    return true;
}

static inline bool gl_batch_is_whole(const mote_batch *batch)
{
    const mote_material *material = batch->material;
    const mote_texture *texture = material ? material->texture : NULL;
    return texture && texture->pixels && MOTE_MIN(texture->width, texture->height) > 0 &&
           MOTE_MAX(texture->width, texture->height) <= MOTE_MAX_TEXTURE_SIDE && material->frames &&
           material->frame_count > 0 &&
           (batch->sprite_count ? batch->sprites != NULL
                                : batch->ribbons.vertices && batch->ribbons.indices);
}

static inline bool gl_has_hard_edge(mote_shape shape)
{
    return shape == MOTE_SHAPE_CIRCLE || shape == MOTE_SHAPE_SQUARE || shape == MOTE_SHAPE_RING ||
           shape == MOTE_SHAPE_STAR || shape == MOTE_SHAPE_SNOWFLAKE;
}

static inline void gl_weigh_bloom_levels(const raster_frame *frame, raster_bloom *bloom)
{
    float radius = frame->look.bloom.radius > 0 ? frame->look.bloom.radius : BLOOM_DEFAULT_RADIUS;
    float widest =
        clamp_setting(mote_log(radius * frame->height / 4) * 1.442695f, 0, BLOOM_MOST_LEVELS - 2);
    float total = 0;
    bloom->level_count = (int)widest + 2;
    for (int level = 0; level < bloom->level_count; level++) {
        float below = widest - (float)level;
        bloom->weights[level] =
            clamp_setting(below + 1, 0, 1) * clamp_setting(BLOOM_OCTAVES - below, 0, 1);
        total += bloom->weights[level];
    }
    for (int level = 0; level < bloom->level_count; level++)
        bloom->weights[level] *= frame->look.bloom.strength / total;
}

#endif
