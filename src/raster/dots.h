// Dots are small, sharp circles without an outline. They come in the largest numbers, so they
// have a short way of their own from the draw list to the canvas.
#ifndef MOTE_RASTER_DOTS_H
#define MOTE_RASTER_DOTS_H

#include "raster/blend.h"
#include "raster/footprint.h"

// Up to this radius a dot touches at most five samples each way.
#define DOT_RADIUS 2.04f

typedef struct dot_lanes {
    vf x, y, radius; // in samples from the canvas's centre
    vi color;
    vi is_dot;
} dot_lanes;

// Only for paints that allow dots.
SIMD_INLINE dot_lanes find_dots(const raster_frame *frame, const raster_paint *paint,
                                const uint32_t *index)
{
    sprite_lanes sprites = read_sprites(frame, paint, index);
    dot_lanes dots = {sprites.x, sprites.y,
                      vf_abs(sprites.half_width * (sprites.shrink * frame->scale)), sprites.color};
    dots.is_dot =
        sprites.in_front & vf_equal(vf_abs(sprites.half_width), vf_abs(sprites.half_height)) &
        vf_less_equal(dots.radius, vf_splat(DOT_RADIUS)) & lanes_finite(sprites.rotation) &
        vf_less(vf_abs(dots.x) + vf_abs(dots.y), vf_splat(FARTHEST_SAMPLE));
    return dots;
}

// The side of a square with the area of a circle whose diameter is 1.
#define SQUARE_PER_CIRCLE 0.8862269f
// How many cells can hold a part of so many samples in a row.
#define CELLS_OVER(samples, cell_size) (((samples) + 2 * (cell_size)-2) / (cell_size))
#define DOT_CHUNK 64
#define DOT_COLUMNS CELLS_OVER(5, CELL_WIDTH)
#define DOT_ROWS CELLS_OVER(5, CELL_HEIGHT)

// A dot covers clamp(level - d^2, 0, most) times its colour, at distance d. Under two samples wide
// it is a speck, a square, and covers the product of clamp(level - |d|, 0, 1) along x and y.
typedef struct dot_chunk {
    float x[DOT_CHUNK], y[DOT_CHUNK]; // of the first cell, from the dot's centre
    float level[DOT_CHUNK], most[DOT_CHUNK], color[4][DOT_CHUNK];
    int32_t offset[DOT_CHUNK];
    uint64_t dots, specks; // a bit for each sprite
} dot_chunk;

SIMD_INLINE vi first_cell_of_dot(vf centre, int cell_size, int cells, int tile_size)
{
    return vf_truncate(vf_clamp(centre - 1.5f, 0, (float)(tile_size - cells * cell_size))) &
           -cell_size;
}

SIMD_INLINE void prepare_dots(const raster_tile *tile, const uint32_t *index, dot_chunk *chunk,
                              int at)
{
    dot_lanes dots = find_dots(tile->frame, tile->paint, index);
    chunk->dots |= (uint64_t)vi_mask_bits(dots.is_dot) << at;
    vf x = dots.x + tile->centre_x, y = dots.y + tile->centre_y, radius = dots.radius;
    vi left = first_cell_of_dot(x, CELL_WIDTH, DOT_COLUMNS, TILE_WIDTH);
    vi top = first_cell_of_dot(y, CELL_HEIGHT, DOT_ROWS, TILE_HEIGHT);
    vf_store(chunk->x + at, vi_to_float(left) - x);
    vf_store(chunk->y + at, vi_to_float(top) - y);
    vi_store(chunk->offset + at,
             top * (CELL_ROW_FLOATS / CELL_HEIGHT) + left * (CELL_FLOATS / CELL_WIDTH));

    vi speck = vf_less(radius, vf_splat(1));
    vf half = radius * SQUARE_PER_CIRCLE, side = vf_min(half + half, vf_splat(1));
    vf_store(chunk->level + at,
             vf_select(speck, vf_max(half, vf_splat(0.5f)) + 0.5f, radius * radius + radius));
    vf_store(chunk->most + at, radius + radius);
    chunk->specks |= (uint64_t)vi_mask_bits(speck) << at;
    lanes_color color = scale_color(paint_colors(tile->frame, tile->paint, dots.color),
                                    vf_select(speck, side * side, 0.5f / radius));
    vf_store(chunk->color[0] + at, color.r);
    vf_store(chunk->color[1] + at, color.g);
    vf_store(chunk->color[2] + at, color.b);
    vf_store(chunk->color[3] + at, color.a);
}

// Every dot fills as many cells, so that nothing branches on its place.
SIMD_INLINE void fill_dot(raster_blend blend, raster_tile *tile, const dot_chunk *chunk, int dot,
                          bool speck)
{
    lanes_color color = {vf_splat(chunk->color[0][dot]), vf_splat(chunk->color[1][dot]),
                         vf_splat(chunk->color[2][dot]), vf_splat(chunk->color[3][dot])};
    vf level = vf_splat(chunk->level[dot]), most = vf_splat(chunk->most[dot]);
    vf x = vf_splat(chunk->x[dot]), y = vf_splat(chunk->y[dot]), of_x[DOT_COLUMNS];
    vf ceiling = vf_splat(tile->frame->ceiling);
    float *corner = tile->canvas + chunk->offset[dot];
    for (int column = 0; column < DOT_COLUMNS; column++) {
        vf dx = x + (cell_columns() + (float)(column * CELL_WIDTH));
        of_x[column] = speck ? vf_saturate(level - vf_abs(dx)) : dx * dx;
    }
    for (int row = 0; row < DOT_ROWS; row++) {
        vf dy = y + (cell_rows() + (float)(row * CELL_HEIGHT));
        vf of_y = speck ? vf_saturate(level - vf_abs(dy)) : level - dy * dy;
        for (int column = 0; column < DOT_COLUMNS; column++) {
            vf coverage =
                speck ? of_x[column] * of_y : vf_clamp_positive(of_y - of_x[column], most);
            blend_cell(corner + row * CELL_ROW_FLOATS + column * CELL_FLOATS, blend, ceiling,
                       scale_color(color, coverage));
        }
    }
}

SIMD_INLINE void draw_dot(raster_blend blend, raster_tile *tile, const dot_chunk *chunk, int dot)
{
    if (chunk->specks >> dot & 1)
        fill_dot(blend, tile, chunk, dot, true);
    else
        fill_dot(blend, tile, chunk, dot, false);
}

#endif
