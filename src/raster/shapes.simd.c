// Built-in shapes that are worked out for each sample: glows, and hard edges with their outlines.
#include "effect/shape_formulas.h"
#include "raster/blend.h"

#define GRADIENT_STEP (1.0f / 1024)

// Unlike slab_coverage, right for slabs thinner than the filter.
SIMD_INLINE vf thin_slab_coverage(vf distance, vf half_width)
{
    return vf_min(slab_coverage(distance, half_width), vf_saturate(half_width + half_width));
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
    // On a ridge the differences are short, but their direction is all that is needed.
    vf length = vf_max(across * across + up * up, vf_splat(1e-24f));
    across = across / vf_load(run->x_size + at);
    up = up / vf_load(run->y_size + at);
    vf slope = across * across + up * up + across * up * (skew + skew);
    return distance * vf_sqrt(length / vf_max(slope, vf_splat(1e-36f)));
}

// Leaves filter widths to the edge in x. `size` is 0 unless the shape keeps its proportions.
SIMD_INLINE void measure_distances(raster_run *run, mote_shape shape, float size)
{
    int end = run->count * STAMP_SAMPLES;
    for (int at = 0; size > 0 && at < end; at += LANES)
        vf_store(run->x + at,
                 shape_distance(shape, vf_load(run->x + at), vf_load(run->y + at)) * size);
    for (int at = 0; size == 0 && at < end; at += LANES)
        vf_store(run->x + at, stretched_distance(run, at, shape));
}

SIMD_INLINE void blend_shape(raster_blend blend, raster_tile *tile, const raster_sprite *sprite,
                             bool square)
{
    const raster_run *run = &tile->run;
    float outline = tile->paint->outline_width / sprite->filter;
    lanes_color fill = splat_color(sprite->color);
    lanes_color rim =
        scale_color(splat_color(tile->paint->outline_color), vf_splat(sprite->opacity));
    vf ceiling = vf_splat(tile->frame->ceiling);
    for (int stamp = 0, count = run->count; stamp < count; stamp++)
        for (int cell = 0; cell < STAMP_CELLS; cell++) {
            int at = stamp * STAMP_SAMPLES + cell * LANES;
            vf x = vf_load(run->x + at), whole = vf_load(run->coverage + at);
            // The quad's own edge trims what a distance function overestimates, beyond sharp tips.
            if (!square)
                whole = vf_min(vf_saturate(0.5f - x), whole + whole);
            lanes_color source = scale_color(fill, whole);
            if (outline > 0) {
                vf x_size = vf_load(run->x_size + at), y_size = vf_load(run->y_size + at);
                vf inner =
                    square ? thin_slab_coverage(x * x_size, x_size - outline) *
                                 thin_slab_coverage(vf_load(run->y + at) * y_size, y_size - outline)
                           : vf_max((0.5f - outline) - x, vf_splat(0));
                inner = vf_min(inner, whole);
                source = add_colors(scale_color(fill, inner), scale_color(rim, whole - inner));
            }
            blend_cell(tile->canvas + run->offset[stamp] + stamp_cell_offset(cell), blend, ceiling,
                       source);
        }
}

void draw_hard_run(raster_tile *tile, const raster_sprite *sprite, float size)
{
    mote_shape shape = tile->paint->material->shape;
    if (shape == MOTE_SHAPE_CIRCLE)
        measure_distances(&tile->run, MOTE_SHAPE_CIRCLE, size);
    else if (shape == MOTE_SHAPE_RING)
        measure_distances(&tile->run, MOTE_SHAPE_RING, size);
    else if (shape == MOTE_SHAPE_STAR)
        measure_distances(&tile->run, MOTE_SHAPE_STAR, size);
    else if (shape == MOTE_SHAPE_SNOWFLAKE)
        measure_distances(&tile->run, MOTE_SHAPE_SNOWFLAKE, size);
    WITH_BLEND(tile->paint->blend, blend_shape, tile, sprite, shape == MOTE_SHAPE_SQUARE);
}

SIMD_INLINE void place_in_quad(raster_run *run, raster_line x, raster_line y, float x_size,
                               float y_size)
{
    stepped_line across, up;
    step_line(run, x, &across);
    step_line(run, y, &up);
    for (int stamp = 0, count = run->count; stamp < count; stamp++)
        for (int cell = 0; cell < STAMP_CELLS; cell++) {
            int at = stamp * STAMP_SAMPLES + cell * LANES;
            vf here_x = line_in_cell(&across, stamp, cell), here_y = line_in_cell(&up, stamp, cell);
            vf_store(run->x + at, here_x);
            vf_store(run->y + at, here_y);
            vf_store(run->coverage + at, slab_coverage(here_x * x_size, vf_splat(x_size)) *
                                             slab_coverage(here_y * y_size, vf_splat(y_size)));
        }
}

void draw_hard(raster_tile *tile, const raster_sprite *sprite, raster_line x, raster_line y)
{
    const raster_paint *paint = tile->paint;
    float x_size = sprite->half_width / sprite->filter,
          y_size = sprite->half_height / sprite->filter;
    float skew = sprite->right_x * sprite->up_x + sprite->right_y * sprite->up_y;
    bool square = paint->material->shape == MOTE_SHAPE_SQUARE,
         even = !paint->batch->axes && x_size == y_size;
    bool needs_sizes = square ? paint->outline_width > 0 : !even;
    // The other shapes lie within the unit circle.
    float diagonal = square ? 2 : OCTAGON_DIAGONAL;
    list_octagon(tile, sprite->box, x, y, (const float[]){1, 1, diagonal, diagonal}, 0.5f / x_size,
                 0.5f / y_size);
    raster_run *run = &tile->run;
    while (next_run(tile, RUN_STAMPS)) {
        place_in_quad(run, x, y, x_size, y_size);
        for (int at = 0, end = run->count * STAMP_SAMPLES; needs_sizes && at < end; at += LANES) {
            vf_store(run->x_size + at, vf_splat(x_size));
            vf_store(run->y_size + at, vf_splat(y_size));
            vf_store(run->skew + at, vf_splat(skew));
        }
        draw_hard_run(tile, sprite, even ? x_size : 0);
    }
}

SIMD_INLINE void blend_glow(raster_blend blend, raster_tile *tile, const raster_sprite *sprite,
                            raster_line x, raster_line y)
{
    const raster_run *run = &tile->run;
    stepped_line across, up;
    step_line(run, x, &across);
    step_line(run, y, &up);
    lanes_color color = splat_color(sprite->color);
    vf ceiling = vf_splat(tile->frame->ceiling);
    for (int stamp = 0, count = run->count; stamp < count; stamp++) {
        float *corner = tile->canvas + run->offset[stamp];
        for (int cell = 0; cell < STAMP_CELLS; cell++) {
            vf here_x = line_in_cell(&across, stamp, cell), here_y = line_in_cell(&up, stamp, cell);
            blend_cell(corner + stamp_cell_offset(cell), blend, ceiling,
                       scale_color(color, glow_alpha(here_x * here_x + here_y * here_y)));
        }
    }
}

void draw_glow(raster_tile *tile, const raster_sprite *sprite, raster_line x, raster_line y)
{
    list_octagon(tile, sprite->box, x, y, (const float[]){1, 1, OCTAGON_DIAGONAL, OCTAGON_DIAGONAL},
                 0, 0);
    while (next_run(tile, RUN_STAMPS))
        WITH_BLEND(tile->paint->blend, blend_glow, tile, sprite, x, y);
}
