// Sorts primitives into the tiles that they may touch, in drawing order.
#include "raster/footprint.h"
#include "raster/kernels.h"

// The tiles that boxes touch. `left` is past `right` where there are none.
typedef struct tile_ranges {
    int32_t left[LANES], top[LANES], right[LANES], bottom[LANES];
} tile_ranges;

// The box is in samples from the canvas's centre.
SIMD_INLINE void find_tiles(const raster_frame *frame, vi visible, vf left, vf top, vf right,
                            vf bottom, tile_ranges *ranges)
{
    // From the first sample's centre; the margin covers the rounding of the division.
    float x = frame->half_width - 0.5f, y = frame->half_height - 0.5f, margin = 0.02f;
    float per_x = 1.0f / (float)(frame->tile_width * frame->supersample);
    float per_y = 1.0f / (float)(frame->tile_height * frame->supersample);
    float last_column = (float)frame->tile_columns - 1, last_row = (float)frame->tile_rows - 1;
    visible &= vf_less(left, vf_splat(x + margin)) & vf_less(vf_splat(-x - margin), right) &
               vf_less(top, vf_splat(y + margin)) & vf_less(vf_splat(-y - margin), bottom) &
               vf_less_equal(left, right) & vf_less_equal(top, bottom);
    vi_store(ranges->left, vf_truncate(vf_clamp((left + (x + 0.9f)) * per_x, 0, last_column)));
    vi_store(ranges->top, vf_truncate(vf_clamp((top + (y + 0.9f)) * per_y, 0, last_row)));
    vi_store(ranges->right, vf_truncate(vf_clamp((right + (x + 0.1f)) * per_x, 0, last_column)));
    vi_store(ranges->bottom,
             vf_truncate(vf_clamp((bottom + (y + 0.1f)) * per_y, 0, last_row)) | ~visible);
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

SIMD_INLINE void add_to_tiles(const raster_frame *frame, raster_bins *bins,
                              const tile_ranges *ranges, uint32_t first, int count)
{
    uint32_t *cursors = bins->cursors, *entries = bins->entries;
    int columns = frame->tile_columns;
    for (int lane = 0; lane < count; lane++)
        for (int row = ranges->top[lane]; row <= ranges->bottom[lane]; row++)
            for (int column = ranges->left[lane]; column <= ranges->right[lane]; column++) {
                int tile = row * columns + column;
                uint32_t cursor = cursors[tile];
                if (cursor % BIN_BLOCK == 0)
                    cursor = start_block(bins, tile);
                entries[cursor] = first + (uint32_t)lane;
                cursors[tile] = cursor + 1;
            }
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
        footprint print = find_footprints(frame, paint, indices);
        tile_ranges ranges;
        find_tiles(frame, print.visible, print.x - print.reach_x, print.y - print.reach_y,
                   print.x + print.reach_x, print.y + print.reach_y, &ranges);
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
