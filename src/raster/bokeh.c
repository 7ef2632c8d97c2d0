// Pictures blurred by discs, so that a sprite out of focus costs what a sharp one does.
#include "raster/picture.h"

#include <math.h>

#define BOKEH_SIDE (2 * RASTER_BOKEH_LEVELS)
#define BOKEH_VALUES (BOKEH_SIDE * BOKEH_SIDE * 4)

// Adds `weight` times the picture to the sums, with its corner at (left, top).
static void add_shifted(float *sums, const raster_bitmap *sharp, int left, int top, float weight)
{
    int length = sharp->width * sharp->channels;
    for (int row = 0; row < sharp->height; row++) {
        float *out = sums + ((top + row) * BOKEH_SIDE + left) * sharp->channels;
        for (int i = 0; i < length; i++)
            out[i] += weight * sharp->bytes[row * length + i];
    }
}

// The result is scaled to use the whole range of a byte; its mean tells by how much.
static void blur_by_disc(const raster_bitmap *sharp, const raster_bitmap *blurred)
{
    float sums[BOKEH_VALUES] = {0};
    int shifts = BOKEH_SIDE - sharp->width;
    float radius = shifts / 2.0f;
    for (int top = 0; top <= shifts; top++)
        for (int left = 0; left <= shifts; left++) {
            float x = left - radius, y = top - radius;
            float inside = radius + 0.5f - sqrtf(x * x + y * y);
            if (inside > 0)
                add_shifted(sums, sharp, left, top, MOTE_MIN(inside, 1));
        }
    int count = BOKEH_SIDE * BOKEH_SIDE * sharp->channels;
    float peak = 1e-6f;
    for (int i = 0; i < count; i++)
        peak = MOTE_MAX(peak, sums[i]);
    for (int i = 0; i < count; i++)
        blurred->bytes[i] = (uint8_t)(sums[i] * (255 / peak) + 0.5f);
}

static bool pack_bokeh_level(mote_arena *arena, const raster_bitmap *small, int level,
                             raster_picture *picture)
{
    int side = MOTE_MAX(BOKEH_SIDE - 2 * (level + 1), 1);
    uint8_t bytes[BOKEH_VALUES];
    raster_bitmap sharp, blurred = {bytes, BOKEH_SIDE, BOKEH_SIDE, small->channels};
    bool resized = mote_bitmap_resize(&arena->allocator, small, side, side, &sharp);
    if (resized)
        blur_by_disc(&sharp, &blurred);
    mote_free(&arena->allocator, sharp.bytes);
    return resized && mote_picture_pack(arena, &blurred, picture);
}

bool mote_picture_add_bokeh(mote_arena *arena, const raster_bitmap *bitmap, raster_picture *picture)
{
    raster_picture *levels = mote_arena_alloc(arena, RASTER_BOKEH_LEVELS, sizeof *levels);
    raster_bitmap small = {0};
    bool packed = levels && mote_bitmap_resize(&arena->allocator, bitmap, 2 * BOKEH_SIDE,
                                               2 * BOKEH_SIDE, &small);
    for (int level = 0; packed && level < RASTER_BOKEH_LEVELS; level++)
        packed = pack_bokeh_level(arena, &small, level, &levels[level]);
    mote_free(&arena->allocator, small.bytes);
    picture->bokeh = packed ? levels : NULL;
    return packed;
}
