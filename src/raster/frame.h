// What the jobs of one call to mote_render share.
//
// The canvas is the picture at its supersampled size. Its samples have their centres at whole
// coordinates, with y down. It exists only one tile at a time.
#ifndef MOTE_RASTER_FRAME_H
#define MOTE_RASTER_FRAME_H

#include "base/cpu.h"
#include "raster/picture.h"

#include <mote/render.h>

#define TILE_WIDTH 128
#define TILE_HEIGHT 64
#define TILE_FLOATS ((TILE_WIDTH + 4) * TILE_HEIGHT * 4)
#define BIN_BLOCK 64

typedef enum raster_blend {
    RASTER_OVER_OPAQUE, // alpha blending, where alpha is 1 already and no value is past the ceiling
    RASTER_OVER,
    RASTER_ADD,
    RASTER_MULTIPLY,
    RASTER_SCREEN,
} raster_blend;

// A batch, ready to draw. Its sprites or triangles are the primitives `first` to `end` - 1.
typedef struct raster_paint {
    const mote_batch *batch;
    const mote_material *material;
    const raster_picture *pictures;
    uint32_t first, end;
    size_t first_vertex;
    raster_blend blend;
    bool allows_dots;
    bool smooth_glow; // drawn from its formula
    float intensity;
    float outline_width;    // in samples
    float outline_color[4]; // premultiplied
} raster_paint;

// A ribbon's vertex on the canvas, moved outwards to make room for anti-aliasing.
typedef struct raster_vertex {
    float x, y, w;    // the sample (x / w, y / w), from the canvas's centre
    float across;     // w times the filter widths from the centre line; 0 without a partner
    float half_width; // of the ribbon, likewise
    float u, v;
    mote_rgba8 color;
} raster_vertex;

// The primitives of one stretch of the draw list, sorted into a chain of blocks for each tile.
typedef struct raster_bins {
    uint32_t first, end;
    uint32_t *heads, *cursors; // for each tile: its first and next entry; 0 if it has none
    uint32_t *entries;
    uint32_t *links; // for each block: the first entry of the next
    uint32_t block_count, block_capacity;
    bool overflowed;
} raster_bins;

// Rows of floats, one plane after another. A row's last vector may run on into padding.
typedef struct raster_planes {
    float *values;
    int width, height;
    size_t stride;
} raster_planes;

static inline float *plane_row(const raster_planes *planes, int plane, int row)
{
    return planes->values + ((size_t)plane * planes->height + row) * planes->stride;
}

// A tile that shows only the background is plain: each of its rows has one value a channel.
typedef struct raster_exposed_tile {
    bool plain;
    float plain_values[TILE_HEIGHT][4];
} raster_exposed_tile;

// Memory is what limits its speed, so values lie by tile, row and channel, and those of plain tiles
// are never touched.
typedef struct raster_exposure {
    float *values;
    size_t stride;
    raster_exposed_tile *tiles;
    size_t line_stride; // of the scratch memory for rows of the picture
} raster_exposure;

typedef struct raster_frame {
    mote_look look;
    mote_view view;
    int width, height, supersample; // the size is in pixels
    int tile_width, tile_height;    // likewise
    int tile_columns, tile_rows;
    float tiles_per_column, tiles_per_row; // of samples
    float half_width, half_height;         // of the canvas, in samples
    float scale;                           // samples per unit, at distance 1 in perspective
    float blur, max_blur;                  // depth of field, in samples
    bool opaque;
    float ceiling; // of what lies under a blend: 1 on a game's framebuffer

    const raster_paint *paints;
    size_t paint_count;
    raster_vertex *vertices;
    const raster_bins *bins;
    int bins_count;

    // The canvas holds red, green and blue, premultiplied, and transparency: 1 - alpha.
    const float *background; // four values for each row of samples
    float *persistent;       // for each tile, what was drawn less the background; or NULL
    float kept;              // the share of it that stays

    raster_exposure exposure; // the whole picture, when motion blur or bloom needs it
    bool adds_to_exposure;
    float sample_weight;
    mote_image image; // no pixels unless this call writes them
    float gain;
} raster_frame;

static inline size_t count_tiles(const raster_frame *frame)
{
    return (size_t)frame->tile_columns * frame->tile_rows;
}

static inline size_t pixel_size(mote_pixel_format format)
{
    return format == MOTE_PIXELS_RGBA8 ? 4 : format == MOTE_PIXELS_RGBA16 ? 8 : 16;
}

// The paint that holds a primitive.
const raster_paint *mote_find_paint(const raster_frame *frame, uint32_t primitive);

#define BLOOM_MOST_LEVELS 15

// Level i has half the size of level i - 1; level 0 has half the picture's.
typedef struct raster_bloom {
    raster_planes levels[BLOOM_MOST_LEVELS];
    float weights[BLOOM_MOST_LEVELS];
    int level_count;
} raster_bloom;

typedef struct raster_kernels {
    size_t scratch_size; // for draw_tile; zero it before its first use
    void (*bin)(const raster_frame *frame, raster_bins *bins);
    void (*draw_tile)(const raster_frame *frame, int tile, void *scratch);
    // These make one row. `line` is scratch memory: BLOOM_LINES of the exposure's lines.
    void (*shrink_bloom)(const raster_frame *frame, const raster_bloom *bloom, int level, int row,
                         float *line);
    void (*spread_bloom)(const raster_bloom *bloom, int level, int row, float *line);
    void (*write_bloomed_row)(const raster_frame *frame, const raster_bloom *bloom, int row,
                              float *line);
} raster_kernels;

#define BLOOM_LINES 6

MOTE_DECLARE_KERNELS(raster_kernels, mote_raster_kernels);

#endif
