// One tile of the canvas, and the stages that draw on it.
//
// A tile is made of cells: LANES neighbouring samples, as a vector for each channel. Shapes are
// drawn in stamps of 4 x 4 samples at every level, so that every level does the same arithmetic.
// A primitive lists the stamps that it may touch, and these pass through the stages in runs:
// place, then shade or sample, then blend.
#ifndef MOTE_RASTER_TILE_H
#define MOTE_RASTER_TILE_H

#include "raster/frame.h"
#include "raster/lanes.h"

#define CELL_WIDTH (LANES < 4 ? 1 : 4)
#define CELL_HEIGHT (LANES < 4 ? 1 : LANES >> 2)
#define CELL_FLOATS (4 * LANES)
// The spare column keeps rows from falling into the same sets of the cache.
#define CELL_ROW_FLOATS ((TILE_WIDTH / CELL_WIDTH + 1) * CELL_FLOATS)

#define STAMP_SAMPLES 16
#define STAMP_CELLS (STAMP_SAMPLES / LANES)
#define TILE_STAMPS (TILE_WIDTH * TILE_HEIGHT / STAMP_SAMPLES)
#define RUN_STAMPS 32
#define RUN_SAMPLES (RUN_STAMPS * STAMP_SAMPLES)
#define MOST_TAPS 6
#define OCTAGON_DIAGONAL 1.4143f // of the one about the unit circle

// x * column + y * row + constant, over a tile's samples.
typedef struct raster_line {
    float x, y, constant;
} raster_line;

// The samples at which a line's value lies between `low` and `high`.
typedef struct raster_slab {
    raster_line line;
    float low, high;
} raster_slab;

typedef struct raster_box {
    int left, top, right, bottom; // the first and last samples
} raster_box;

typedef struct lanes_box {
    vi left, top, right, bottom;
} lanes_box;

// A share of one mip level in a primitive's colour.
typedef struct raster_tap {
    const raster_mip *mip;
    float weight;
} raster_tap;

typedef struct raster_taps {
    raster_tap items[MOST_TAPS];
    int count, channels;
} raster_taps;

// What the stages hand on, for each sample of a run's stamps.
typedef struct raster_run {
    float x[RUN_SAMPLES], y[RUN_SAMPLES]; // in the sprite, from -1 to 1, with y up
    float coverage[RUN_SAMPLES];
    // For hard edges: how many filter widths make a unit of x and of y, and the cosine of the
    // angle between the directions in which they grow.
    float x_size[RUN_SAMPLES], y_size[RUN_SAMPLES], skew[RUN_SAMPLES];
    uint32_t texel[RUN_SAMPLES];
    int32_t u[RUN_SAMPLES], v[RUN_SAMPLES]; // in 256ths of a texel
    float source[4][RUN_SAMPLES];           // premultiplied; the first alone, for one channel
    float tint[4][RUN_SAMPLES];
    // For each stamp: its corner, and where that lies in the tile's memory.
    float column[RUN_STAMPS], row[RUN_STAMPS];
    uint32_t offset[RUN_STAMPS];
    int count;
} raster_run;

typedef struct raster_tile {
    float canvas[TILE_FLOATS];
    _Alignas(MOTE_ALIGNMENT) raster_run run;
    int32_t stamps[TILE_STAMPS + 2 * STAMP_SAMPLES]; // row << 8 | column
    int stamp_count, next_stamp;
    const raster_frame *frame;
    const raster_paint *paint;
    int width, height;        // in samples
    float centre_x, centre_y; // of the canvas, in the tile's coordinates
} raster_tile;

// One sprite of a tile, as struct footprint describes it.
typedef struct raster_sprite {
    float x, y, right_x, right_y, up_x, up_y, half_width, half_height, filter, bokeh, frame;
    float reach_x, reach_y;
    float color[4]; // premultiplied
    float opacity;  // of the outline
    raster_box box;
} raster_sprite;

SIMD_INLINE vf cell_columns(void)
{
    return vi_to_float(vi_lane_index() & 3);
}

SIMD_INLINE vf cell_rows(void)
{
    return vi_to_float(vi_lane_index() >> 2);
}

// From a stamp's corner in the tile's memory to one of its cells.
SIMD_INLINE int stamp_cell_offset(int cell)
{
    int across = 4 / CELL_WIDTH;
    return cell / across * CELL_ROW_FLOATS + cell % across * CELL_FLOATS;
}

SIMD_INLINE const float *row_of_samples(const raster_tile *tile, int row)
{
    return tile->canvas + row / CELL_HEIGHT * CELL_ROW_FLOATS + row % CELL_HEIGHT * CELL_WIDTH;
}

// One channel of LANES samples in a row. Each sample along the row is CELL_FLOATS / CELL_WIDTH on.
SIMD_INLINE vf load_samples(const float *first, int channel)
{
    return vf_load_fours(first + channel * LANES, CELL_FLOATS);
}

// A line's value at the run's samples from `at` on.
SIMD_INLINE vf line_in_run(const raster_run *run, raster_line line, int at)
{
    vi sample = vi_lane_index() + (at & (STAMP_SAMPLES - 1));
    int stamp = at / STAMP_SAMPLES;
    vf column = vi_to_float(sample & 3) + run->column[stamp];
    vf row = vi_to_float(sample >> 2) + run->row[stamp];
    return (column * line.x + row * line.y) + line.constant;
}

// A line over a run, split into its values at the stamps' corners and its steps within a stamp.
typedef struct stepped_line {
    float corners[RUN_STAMPS];
    vf steps[STAMP_CELLS];
} stepped_line;

SIMD_INLINE void step_line(const raster_run *run, raster_line line, stepped_line *stepped)
{
    for (int i = 0; i < run->count; i += LANES)
        vf_store(stepped->corners + i,
                 (vf_load(run->column + i) * line.x + vf_load(run->row + i) * line.y) +
                     line.constant);
    for (int cell = 0; cell < STAMP_CELLS; cell++) {
        vi sample = vi_lane_index() + cell * LANES;
        stepped->steps[cell] = vi_to_float(sample & 3) * line.x + vi_to_float(sample >> 2) * line.y;
    }
}

SIMD_INLINE vf line_in_cell(const stepped_line *line, int stamp, int cell)
{
    return line->steps[cell] + line->corners[stamp];
}

// The samples of the tile that lie inside boxes.
SIMD_INLINE lanes_box box_in_tile(const raster_tile *tile, vf left, vf top, vf right, vf bottom)
{
    float last_x = (float)tile->width - 1, last_y = (float)tile->height - 1;
    return (lanes_box){
        vf_truncate(vf_clamp(left + 1.0f, 0, last_x)), vf_truncate(vf_clamp(top + 1.0f, 0, last_y)),
        vf_truncate(vf_clamp(right, 0, last_x)), vf_truncate(vf_clamp(bottom, 0, last_y))};
}

SIMD_INLINE raster_box box_of_lane(const lanes_box *boxes, int lane)
{
    return (raster_box){LANE_OF(int32_t, boxes->left, lane), LANE_OF(int32_t, boxes->top, lane),
                        LANE_OF(int32_t, boxes->right, lane),
                        LANE_OF(int32_t, boxes->bottom, lane)};
}

SIMD_INLINE raster_line scale_line(raster_line line, float factor, float offset)
{
    return (raster_line){line.x * factor, line.y * factor, line.constant * factor + offset};
}

SIMD_INLINE raster_line add_lines(raster_line a, raster_line b, float b_factor)
{
    return (raster_line){a.x + b.x * b_factor, a.y + b.y * b_factor,
                         a.constant + b.constant * b_factor};
}

// The share of a filter's width that a slab covers, `distance` from its middle.
SIMD_INLINE vf slab_coverage(vf distance, vf half_width)
{
    return vf_saturate((half_width + 0.5f) - vf_abs(distance));
}

#define list_stamps MOTE_AT_LEVEL(mote_list_stamps)
#define list_octagon MOTE_AT_LEVEL(mote_list_octagon)
#define draw_hard MOTE_AT_LEVEL(mote_draw_hard)
#define draw_glow MOTE_AT_LEVEL(mote_draw_glow)
#define next_run MOTE_AT_LEVEL(mote_next_run)
#define choose_taps MOTE_AT_LEVEL(mote_choose_taps)
#define sample_run MOTE_AT_LEVEL(mote_sample_run)
#define blend_run MOTE_AT_LEVEL(mote_blend_run)
#define draw_hard_run MOTE_AT_LEVEL(mote_draw_hard_run)
#define draw_textured MOTE_AT_LEVEL(mote_draw_textured)
#define draw_keystone MOTE_AT_LEVEL(mote_draw_keystone)
#define draw_sprites MOTE_AT_LEVEL(mote_draw_sprites)
#define draw_triangles MOTE_AT_LEVEL(mote_draw_triangles)

// Lists the stamps of `box` that reach into every slab.
void list_stamps(raster_tile *tile, raster_box box, const raster_slab *slabs, int slab_count);
// The same for the slabs within `reach` along x, y, x + y and x - y.
void list_octagon(raster_tile *tile, raster_box box, raster_line x, raster_line y,
                  const float *reach, float x_margin, float y_margin);
// Makes a run of at most `most` of the listed stamps. False when none are left.
bool next_run(raster_tile *tile, int most);

// The mip levels and flipbook frames for a sprite whose half sizes are so many filter widths.
void choose_taps(const raster_paint *paint, float frame, float bokeh, float x_size, float y_size,
                 raster_taps *taps);
// From x, y and coverage to source.
void sample_run(raster_tile *tile, const raster_taps *taps);
// Blends source, of 1 channel or 4, times `color`.
void blend_run(raster_tile *tile, int channels, const float *color);
// Shades and blends a built-in shape from x, y, coverage, and its half size in filter widths;
// or, if that is 0, the sizes and skew of each sample.
void draw_hard_run(raster_tile *tile, const raster_sprite *sprite, float size);

// `x` and `y` give the place in the sprite.
void draw_textured(raster_tile *tile, const raster_sprite *sprite, raster_line x, raster_line y);
void draw_hard(raster_tile *tile, const raster_sprite *sprite, raster_line x, raster_line y);
void draw_glow(raster_tile *tile, const raster_sprite *sprite, raster_line x, raster_line y);
void draw_keystone(raster_tile *tile, const raster_sprite *sprite, uint32_t index, bool hard);
// `indices` count within the tile's paint, and LANES more can be read after them.
void draw_sprites(raster_tile *tile, const uint32_t *indices, int count);
void draw_triangles(raster_tile *tile, const uint32_t *indices, int count);

#endif
