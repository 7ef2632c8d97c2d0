// Sorts primitives into the tiles that they may touch, in drawing order.
#include "raster/dots.h"
#include "raster/kernels.h"
#include "raster/triangles.h"

// Primitives go through each step in chunks, as short loops with few branches overlap best.
#define CHUNK_LENGTH 128

// The tiles that a chunk's primitives touch.
typedef struct tile_ranges {
    int32_t first[CHUNK_LENGTH], last[CHUNK_LENGTH], columns[CHUNK_LENGTH], count[CHUNK_LENGTH];
} tile_ranges;

// Entries on their way into the bins. Each place is a tile at first, and then a slot.
typedef struct pending_entries {
    uint32_t places[2 * CHUNK_LENGTH], primitives[2 * CHUNK_LENGTH];
} pending_entries;

// The box is in samples from the canvas's centre.
SIMD_INLINE void find_tiles(const raster_frame *frame, vi visible, vf left, vf top, vf right,
                            vf bottom, tile_ranges *ranges, int at)
{
    // To the first sample inside and the last, with a margin for rounding.
    float x = frame->half_width - 0.5f, y = frame->half_height - 0.5f, first = 0.9f, last = 0.1f;
    float per_x = frame->tiles_per_column, per_y = frame->tiles_per_row;
    float last_column = (float)frame->tile_columns - 1, last_row = (float)frame->tile_rows - 1;
    vi column = vf_truncate(vf_clamp((left + (x + first)) * per_x, 0, last_column));
    vi row = vf_truncate(vf_clamp((top + (y + first)) * per_y, 0, last_row));
    vi columns = vf_truncate(vf_clamp((right + (x + last)) * per_x, 0, last_column)) - column;
    vi rows = vf_truncate(vf_clamp((bottom + (y + last)) * per_y, 0, last_row)) - row;
    visible &= vf_less(vf_max(left, -right), vf_splat(x + last)) &
               vf_less(vf_max(top, -bottom), vf_splat(y + last));
    vi first_tile = row * frame->tile_columns + column;
    vi_store(ranges->first + at, first_tile);
    vi_store(ranges->last + at, first_tile + rows * frame->tile_columns + columns);
    vi_store(ranges->columns + at, columns + 1);
    vi_store(ranges->count + at,
             (columns + 1) * (rows + 1) & visible & vi_less(vi_splat(-1), columns | rows));
}

// Block 0 belongs to no tile: it takes what no longer fits.
static uint32_t start_block(raster_bins *bins, uint32_t tile)
{
    if (bins->block_count == bins->block_capacity) {
        bins->overflowed = true;
        return 0;
    }
    uint32_t cursor = bins->cursors[tile], start = bins->block_count++ * BIN_BLOCK;
    *(cursor ? &bins->links[cursor / BIN_BLOCK - 1] : &bins->heads[tile]) = start;
    return start;
}

SIMD_INLINE uint32_t take_slot(raster_bins *bins, uint32_t *cursors, uint32_t tile)
{
    uint32_t slot = cursors[tile];
    if (slot % BIN_BLOCK == 0)
        slot = start_block(bins, tile);
    cursors[tile] = slot + 1;
    MOTE_PREFETCH(bins->entries + slot);
    return slot;
}

SIMD_INLINE void add_pending(raster_bins *bins, pending_entries *pending, int count)
{
    uint32_t *cursors = bins->cursors, *entries = bins->entries;
    for (int i = 0; i < count; i++)
        pending->places[i] = take_slot(bins, cursors, pending->places[i]);
    for (int i = 0; i < count; i++)
        entries[pending->places[i]] = pending->primitives[i];
}

static void add_to_tiles(const raster_frame *frame, raster_bins *bins, const tile_ranges *ranges,
                         uint32_t first, int count)
{
    pending_entries pending;
    int waiting = 0;
    for (int i = 0; i < count; i++) {
        uint32_t primitive = first + (uint32_t)i;
        if (ranges->count[i] <= 2) {
            pending.places[waiting] = (uint32_t)ranges->first[i];
            pending.places[waiting + 1] = (uint32_t)ranges->last[i];
            pending.primitives[waiting] = pending.primitives[waiting + 1] = primitive;
            waiting += ranges->count[i];
            continue;
        }
        add_pending(bins, &pending, waiting);
        waiting = 0;
        for (int left = ranges->first[i]; left <= ranges->last[i]; left += frame->tile_columns)
            for (int tile = left; tile < left + ranges->columns[i]; tile++)
                bins->entries[take_slot(bins, bins->cursors, (uint32_t)tile)] = primitive;
    }
    add_pending(bins, &pending, waiting);
}

static void find_sprite_tiles(const raster_frame *frame, const raster_paint *paint,
                              const uint32_t *indices, tile_ranges *ranges, int at)
{
    footprint print = find_footprints(frame, paint, indices);
    find_tiles(frame,
               print.visible & vf_less_equal(vf_splat(0), vf_min(print.reach_x, print.reach_y)),
               print.x - print.reach_x, print.y - print.reach_y, print.x + print.reach_x,
               print.y + print.reach_y, ranges, at);
}

SIMD_INLINE bool find_dot_tiles(const raster_frame *frame, const raster_paint *paint,
                                const uint32_t *indices, tile_ranges *ranges, int at)
{
    dot_lanes dots = find_dots(frame, paint, indices);
    vf reach = vf_max(dots.radius, vf_splat(0.5f)) + 0.5f;
    find_tiles(frame, dots.is_dot, dots.x - reach, dots.y - reach, dots.x + reach, dots.y + reach,
               ranges, at);
    return vi_mask_bits(dots.is_dot) == ALL_LANES;
}

static void find_triangle_tiles(const raster_frame *frame, const raster_paint *paint,
                                const uint32_t *indices, tile_ranges *ranges, int at)
{
    triangle_lanes triangles;
    find_triangles(frame, paint, indices, &triangles);
    find_tiles(frame, triangles.visible, triangles.left, triangles.top, triangles.right,
               triangles.bottom, ranges, at);
}

static void find_chunk_tiles(const raster_frame *frame, const raster_paint *paint, uint32_t first,
                             int count, tile_ranges *ranges)
{
    uint32_t indices[CHUNK_LENGTH];
    for (int at = 0; at < count; at += LANES) {
        vi lanes = vi_lane_index() + at;
        vi_store(indices + at, (lanes & vi_less(lanes, vi_splat(count))) + (int32_t)first);
    }
    for (int at = 0; at < count; at += LANES) {
        if (!paint->batch->sprite_count)
            find_triangle_tiles(frame, paint, indices + at, ranges, at);
        else if (!paint->allows_dots || !find_dot_tiles(frame, paint, indices + at, ranges, at))
            find_sprite_tiles(frame, paint, indices + at, ranges, at);
    }
}

void bin_primitives(const raster_frame *frame, raster_bins *bins)
{
    for (uint32_t first = bins->first; first < bins->end && !bins->overflowed;) {
        const raster_paint *paint = mote_find_paint(frame, first);
        int count = (int)MOTE_MIN(MOTE_MIN(paint->end, bins->end) - first, CHUNK_LENGTH);
        tile_ranges ranges;
        find_chunk_tiles(frame, paint, first - paint->first, count, &ranges);
        add_to_tiles(frame, bins, &ranges, first, count);
        first += (uint32_t)count;
    }
}
