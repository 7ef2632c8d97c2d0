// Sorts primitives into the tiles that they may touch, in drawing order.
#include "raster/dots.h"
#include "raster/kernels.h"

// The tiles that boxes touch: from `first`, so many more columns and rows.
typedef struct tile_ranges {
    int32_t first[LANES], more_columns[LANES], more_rows[LANES];
    unsigned visible, several; // a bit for each lane
} tile_ranges;

// The box is in samples from the canvas's centre.
SIMD_INLINE void find_tiles(const raster_frame *frame, vi visible, vf left, vf top, vf right,
                            vf bottom, tile_ranges *ranges)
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
    vi_store(ranges->first, row * frame->tile_columns + column);
    vi_store(ranges->more_columns, columns);
    vi_store(ranges->more_rows, rows);
    ranges->visible = vi_mask_bits(visible & vi_less(vi_splat(-1), columns | rows));
    ranges->several = vi_mask_bits(vi_less(vi_splat(0), columns | rows));
}

// Block 0 belongs to no tile: it takes what no longer fits.
static uint32_t start_block(raster_bins *bins, int tile)
{
    if (bins->block_count == bins->block_capacity) {
        bins->overflowed = true;
        return 0;
    }
    uint32_t cursor = bins->cursors[tile], start = bins->block_count++ * BIN_BLOCK;
    *(cursor ? &bins->links[cursor / BIN_BLOCK - 1] : &bins->heads[tile]) = start;
    return start;
}

SIMD_INLINE void add_to_tile(raster_bins *bins, uint32_t *cursors, uint32_t *entries, int tile,
                             uint32_t primitive)
{
    uint32_t cursor = cursors[tile];
    if (cursor % BIN_BLOCK == 0)
        cursor = start_block(bins, tile);
    entries[cursor] = primitive;
    cursors[tile] = cursor + 1;
}

SIMD_INLINE void add_to_tiles(const raster_frame *frame, raster_bins *bins,
                              const tile_ranges *ranges, uint32_t first, int count)
{
    uint32_t *cursors = bins->cursors, *entries = bins->entries;
    unsigned visible = ranges->visible, several = ranges->several;
    for (int lane = 0; lane < count; lane++) {
        if (!(visible >> lane & 1))
            continue;
        int tile = ranges->first[lane];
        uint32_t primitive = first + (uint32_t)lane;
        if (!(several >> lane & 1)) {
            add_to_tile(bins, cursors, entries, tile, primitive);
        } else if (ranges->more_columns[lane] + ranges->more_rows[lane] == 1) {
            add_to_tile(bins, cursors, entries, tile, primitive);
            add_to_tile(bins, cursors, entries,
                        tile + ranges->more_columns[lane] +
                            ranges->more_rows[lane] * frame->tile_columns,
                        primitive);
        } else {
            for (int row = 0; row <= ranges->more_rows[lane]; row++, tile += frame->tile_columns)
                for (int column = 0; column <= ranges->more_columns[lane]; column++)
                    add_to_tile(bins, cursors, entries, tile + column, primitive);
        }
    }
}

static void find_sprite_tiles(const raster_frame *frame, const raster_paint *paint,
                              const uint32_t *indices, tile_ranges *ranges)
{
    footprint print = find_footprints(frame, paint, indices);
    find_tiles(frame,
               print.visible & vf_less_equal(vf_splat(0), vf_min(print.reach_x, print.reach_y)),
               print.x - print.reach_x, print.y - print.reach_y, print.x + print.reach_x,
               print.y + print.reach_y, ranges);
}

SIMD_INLINE bool find_dot_tiles(const raster_frame *frame, const raster_paint *paint,
                                const uint32_t *indices, tile_ranges *ranges)
{
    dot_lanes dots = find_dots(frame, paint, indices);
    vf reach = vf_max(dots.radius, vf_splat(0.5f)) + 0.5f;
    find_tiles(frame, dots.is_dot, dots.x - reach, dots.y - reach, dots.x + reach, dots.y + reach,
               ranges);
    return vi_mask_bits(dots.is_dot) == ALL_LANES;
}

static void bin_sprites(const raster_frame *frame, const raster_paint *paint, raster_bins *bins,
                        uint32_t first, uint32_t end)
{
    for (; first < end && !bins->overflowed; first += LANES) {
        int count = (int)MOTE_MIN(end - first, LANES);
        uint32_t indices[LANES];
        vi lanes = vi_lane_index();
        vi_store(indices,
                 (lanes & vi_less(lanes, vi_splat(count))) + (int32_t)(first - paint->first));
        tile_ranges ranges;
        if (!paint->allows_dots || !find_dot_tiles(frame, paint, indices, &ranges))
            find_sprite_tiles(frame, paint, indices, &ranges);
        add_to_tiles(frame, bins, &ranges, first, count);
    }
}

static void bin_triangles(const raster_frame *frame, const raster_paint *paint, raster_bins *bins,
                          uint32_t first, uint32_t end)
{
    for (; first < end && !bins->overflowed; first += LANES) {
        int count = (int)MOTE_MIN(end - first, LANES);
        float sides[4][LANES] = {{0}};
        int32_t visible[LANES] = {0};
        for (int lane = 0; lane < count; lane++) {
            float box[4] = {0};
            visible[lane] =
                -mote_bound_triangle(frame, paint, first - paint->first + (uint32_t)lane, box);
            for (int side = 0; side < 4; side++)
                sides[side][lane] = box[side];
        }
        tile_ranges ranges;
        find_tiles(frame, vi_load(visible), vf_load(sides[0]), vf_load(sides[1]), vf_load(sides[2]),
                   vf_load(sides[3]), &ranges);
        add_to_tiles(frame, bins, &ranges, first, count);
    }
}

void bin_primitives(const raster_frame *frame, raster_bins *bins)
{
    for (uint32_t first = bins->first; first < bins->end;) {
        const raster_paint *paint = mote_find_paint(frame, first);
        uint32_t end = MOTE_MIN(paint->end, bins->end);
        if (paint->batch->sprite_count)
            bin_sprites(frame, paint, bins, first, end);
        else
            bin_triangles(frame, paint, bins, first, end);
        first = end;
    }
}
