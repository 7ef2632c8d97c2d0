// Finds the stamps that a primitive may touch, and blends runs of them.
#include "raster/blend.h"

// From a stamp's middle to its outer samples, with a margin for rounding.
#define STAMP_REACH 1.52f

// Narrows each row's range of stamp columns to those that reach into the slab.
SIMD_INLINE void clip_rows_to_slab(const raster_slab *slab, vf rows, vf *first, vf *last)
{
    raster_line line = slab->line;
    float margin = STAMP_REACH * (fabsf(line.x) + fabsf(line.y));
    float per_column = 0.25f / (fabsf(line.x) > 1e-30f ? line.x : 1e-30f);
    vf middle = (rows * 4.0f + 1.5f) * line.y + (line.constant + 1.5f * line.x);
    vf a = ((slab->low - margin) - middle) * per_column;
    vf b = ((slab->high + margin) - middle) * per_column;
    *first = vf_max(vf_min(a, b), *first);
    *last = vf_min(vf_max(a, b), *last);
}

void list_stamps(raster_tile *tile, raster_box box, const raster_slab *slabs, int slab_count)
{
    int left = box.left >> 2, right = box.right >> 2, top = box.top >> 2;
    int row_count = (box.bottom >> 2) - top + 1;
    int32_t starts[TILE_HEIGHT / 4], lengths[TILE_HEIGHT / 4];
    for (int row = 0; row < row_count; row += LANES) {
        vi rows = vi_lane_index() + (top + row);
        vf first = vf_splat((float)left), last = vf_splat((float)right);
        for (int i = 0; i < slab_count; i++)
            clip_rows_to_slab(&slabs[i], vi_to_float(rows), &first, &last);
        first = -vf_floor(-vf_min(first, vf_splat(TILE_WIDTH)));
        vi_store(starts + row, (rows << 8) + vf_truncate(first));
        vi_store(lengths + row, vf_truncate(vf_max(vf_floor(last) - first + 1.0f, vf_splat(0))));
    }
    // Every row writes the box's whole width and keeps its own part, so no branch depends on it.
    int32_t *out = tile->stamps;
    for (int row = 0; row < row_count; row++) {
        vi stamps = vi_lane_index() + starts[row];
        for (int column = 0; column <= right - left; column += LANES)
            vi_store(out + column, stamps + column);
        out += lengths[row];
    }
    tile->stamp_count = (int)(out - tile->stamps);
    tile->next_stamp = 0;
}

void list_octagon(raster_tile *tile, raster_box box, raster_line x, raster_line y,
                  const float *reach, float x_margin, float y_margin)
{
    raster_line lines[4] = {x, y, add_lines(x, y, 1), add_lines(x, y, -1)};
    float margins[4] = {x_margin, y_margin, x_margin + y_margin, x_margin + y_margin};
    raster_slab slabs[4];
    for (int i = 0; i < 4; i++)
        slabs[i] = (raster_slab){lines[i], -reach[i] - margins[i], reach[i] + margins[i]};
    list_stamps(tile, box, slabs, 4);
}

bool next_run(raster_tile *tile, int most)
{
    raster_run *run = &tile->run;
    run->count = MOTE_MIN(tile->stamp_count - tile->next_stamp, most);
    for (int i = 0; i < run->count; i += LANES) {
        vi stamps = vi_load(tile->stamps + tile->next_stamp + i);
        vi column = stamps & 255, row = stamps >> 8;
        vf_store(run->column + i, vi_to_float(column << 2));
        vf_store(run->row + i, vi_to_float(row << 2));
        vi_store(run->offset + i, row * (4 / CELL_HEIGHT * CELL_ROW_FLOATS) +
                                      column * (4 / CELL_WIDTH * CELL_FLOATS));
    }
    tile->next_stamp += run->count;
    return run->count > 0;
}

SIMD_INLINE void blend_stamps(raster_blend blend, raster_tile *tile, int channels,
                              lanes_color color)
{
    const raster_run *run = &tile->run;
    vf ceiling = vf_splat(tile->frame->ceiling);
    for (int stamp = 0, count = run->count; stamp < count; stamp++) {
        float *corner = tile->canvas + run->offset[stamp];
        for (int cell = 0; cell < STAMP_CELLS; cell++) {
            int at = stamp * STAMP_SAMPLES + cell * LANES;
            lanes_color source = {
                vf_load(run->source[0] + at), vf_load(run->source[1 % channels] + at),
                vf_load(run->source[2 % channels] + at), vf_load(run->source[3 % channels] + at)};
            blend_cell(corner + stamp_cell_offset(cell), blend, ceiling,
                       multiply_colors(source, color));
        }
    }
}

void blend_run(raster_tile *tile, int channels, const float *color)
{
    if (channels == 1)
        WITH_BLEND(tile->paint->blend, blend_stamps, tile, 1, splat_color(color));
    else
        WITH_BLEND(tile->paint->blend, blend_stamps, tile, 4, splat_color(color));
}
