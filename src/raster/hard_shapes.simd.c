// The hard-edged built-in shapes and their outlines, from their distance functions.
#include "effect/shape_distance.h"
#include "raster/blend.h"

#define GRADIENT_STEP (1.0f / 1024)

// The shares of each sample that the shape covers, with its outline and without.
typedef struct shape_cover {
    vf whole, inner;
} shape_cover;

// Unlike slab_coverage, right for slabs thinner than the filter.
SIMD_INLINE vf thin_slab_coverage(vf distance, vf half_width)
{
    return vf_min(slab_coverage(distance, half_width), vf_saturate(half_width + half_width));
}

SIMD_INLINE shape_cover cover_square(const raster_run *run, int at, float outline)
{
    vf x_size = vf_load(run->x_size + at), y_size = vf_load(run->y_size + at);
    vf x = vf_load(run->x + at) * x_size, y = vf_load(run->y + at) * y_size;
    vf whole = vf_load(run->coverage + at);
    return (shape_cover){whole, vf_min(whole, thin_slab_coverage(x, x_size - outline) *
                                                  thin_slab_coverage(y, y_size - outline))};
}

// Filter widths to the edge of a stretched or skewed shape: its own distance, over how fast that
// changes on the canvas.
SIMD_INLINE vf stretched_distance(const raster_run *run, int at, mote_shape shape)
{
    vf x = vf_load(run->x + at), y = vf_load(run->y + at);
    // Every shape is its own mirror image; folding keeps the differences so too.
    vf skew = vf_flip_sign(vf_load(run->skew + at), vf_bits(x));
    x = vf_abs(x);
    vf y_step = vf_flip_sign(vf_splat(GRADIENT_STEP), vf_bits(y));
    vf distance = shape_distance(shape, x, y);
    vf across = shape_distance(shape, x + GRADIENT_STEP, y) - distance;
    vf up = vf_flip_sign(shape_distance(shape, x, y + y_step) - distance, vf_bits(y));
    // On a ridge the differences cancel, but their direction is all that is needed.
    vf length = vf_max(vf_length(across, up), vf_splat(1e-12f));
    across = across / vf_load(run->x_size + at);
    up = up / vf_load(run->y_size + at);
    vf slope = across * across + up * up + across * up * (skew + skew);
    return distance * length / vf_sqrt(vf_max(slope, vf_splat(1e-36f)));
}

SIMD_INLINE shape_cover cover_shape(const raster_run *run, int at, mote_shape shape, bool even,
                                    float outline)
{
    if (shape == MOTE_SHAPE_SQUARE)
        return cover_square(run, at, outline);
    vf distance = even ? shape_distance(shape, vf_load(run->x + at), vf_load(run->y + at)) *
                             vf_load(run->x_size + at)
                       : stretched_distance(run, at, shape);
    // The quad's own edge trims what a distance function overestimates, beyond sharp tips.
    vf quad = vf_saturate(vf_load(run->coverage + at) * 2.0f);
    return (shape_cover){vf_min(vf_saturate(0.5f - distance), quad),
                         vf_min(vf_saturate((0.5f - outline) - distance), quad)};
}

void draw_hard_run(raster_tile *tile, const raster_sprite *sprite, float opacity)
{
    static const float white[4] = {1, 1, 1, 1};
    raster_run *run = &tile->run;
    const raster_paint *paint = tile->paint;
    mote_shape shape = paint->material->shape;
    float outline = paint->outline_width / sprite->filter;
    bool even = !paint->batch->axes && sprite->half_width == sprite->half_height;
    for (int at = 0, end = run->count * STAMP_SAMPLES; at < end; at += LANES) {
        shape_cover cover = cover_shape(run, at, shape, even, outline);
        if (outline == 0) {
            vf_store(run->source[0] + at, cover.whole);
            continue;
        }
        vf rim = (cover.whole - cover.inner) * opacity;
        for (int channel = 0; channel < 4; channel++)
            vf_store(run->source[channel] + at,
                     cover.inner * sprite->color[channel] + rim * paint->outline_color[channel]);
    }
    if (outline == 0)
        blend_run(tile, 1, sprite->color);
    else
        blend_run(tile, 4, white);
}
