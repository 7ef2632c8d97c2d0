// A tile from start to end: background, primitives, and its pixels.
#include "raster/tile.h"
#include "raster/exposure.h"
#include "raster/kernels.h"

#define QUEUE_LENGTH 1024

// Alpha blending runs into denormal numbers, which are slow on x86 and far too small to see.
#if defined(__x86_64__) && LANES > 1
static unsigned flush_denormals(void)
{
    unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | _MM_FLUSH_ZERO_ON);
    return mode;
}

static void restore_denormals(unsigned mode)
{
    _mm_setcsr(mode);
}
#else
static unsigned flush_denormals(void)
{
    return 0;
}

static void restore_denormals(unsigned mode)
{
    (void)mode;
}
#endif

// The background of a row of cells, by channel. `top` is its first row of samples on the canvas.
SIMD_INLINE void load_background(const raster_frame *frame, int top, vf *channels)
{
    for (int channel = 0; channel < 4; channel++)
        channels[channel] = vf_from_bits(
            vi_gather(frame->background + (size_t)top * 4 + channel, vi_lane_index() & ~3));
}

SIMD_INLINE int cells_to_hold(int samples, int cell_size)
{
    // Whole stamps, so that drawing never reads what was left by another tile.
    return (samples + 3) / 4 * 4 / cell_size;
}

static void start_canvas(raster_tile *tile, int top, const float *persistent)
{
    const raster_frame *frame = tile->frame;
    int columns = cells_to_hold(tile->width, CELL_WIDTH);
    for (int row = 0; row < cells_to_hold(tile->height, CELL_HEIGHT); row++) {
        vf background[4];
        load_background(frame, top + row * CELL_HEIGHT, background);
        for (int column = 0; column < columns; column++)
            for (int channel = 0; channel < 4; channel++) {
                int at = row * CELL_ROW_FLOATS + column * CELL_FLOATS + channel * LANES;
                vf value = background[channel];
                // A background that has darkened must not take dark paint below black.
                if (persistent)
                    value = vf_max(value + vf_load(persistent + at) * frame->kept, vf_splat(0));
                vf_store(tile->canvas + at, value);
            }
    }
}

static void save_canvas(const raster_tile *tile, int top, float *persistent)
{
    int columns = cells_to_hold(tile->width, CELL_WIDTH);
    for (int row = 0; row < cells_to_hold(tile->height, CELL_HEIGHT); row++) {
        vf background[4];
        load_background(tile->frame, top + row * CELL_HEIGHT, background);
        for (int column = 0; column < columns; column++)
            for (int channel = 0; channel < 4; channel++) {
                int at = row * CELL_ROW_FLOATS + column * CELL_FLOATS + channel * LANES;
                vf drawn = vf_load(tile->canvas + at) - background[channel];
                // A trace that has faded from sight is dropped, or rounding would keep it for ever.
                vf_store(persistent + at,
                         vf_keep(vf_less(vf_splat(0x1p-18f), vf_abs(drawn)), drawn));
            }
    }
}

// Draws primitives in order, a batch at a time. `queue` has room for LANES more.
static void draw_queue(raster_tile *tile, uint32_t *queue, int count)
{
    for (int first = 0, end = 0; first < count; first = end) {
        const raster_paint *paint = tile->paint = mote_find_paint(tile->frame, queue[first]);
        for (uint32_t start = paint->first, stop = paint->end; end < count && queue[end] < stop;
             end++)
            queue[end] -= start;
        // The last vector's spare lanes must name primitives of this batch.
        vi following = vi_load(queue + end);
        vi_store(queue + end, vi_splat((int32_t)queue[first]));
        if (paint->batch->sprite_count)
            draw_sprites(tile, queue + first, end - first);
        else
            draw_triangles(tile, queue + first, end - first);
        vi_store(queue + end, following);
    }
}

static void draw_bins(raster_tile *tile, int index)
{
    uint32_t queue[QUEUE_LENGTH + BIN_BLOCK + LANES];
    int count = 0;
    for (int i = 0; i < tile->frame->bins_count; i++) {
        const raster_bins *bins = &tile->frame->bins[i];
        uint32_t cursor = bins->cursors[index];
        for (uint32_t at = bins->heads[index]; cursor; at = bins->links[at / BIN_BLOCK]) {
            uint32_t length = MOTE_MIN(cursor - at, BIN_BLOCK);
            memcpy(queue + count, bins->entries + at, length * sizeof *queue);
            count += (int)length;
            if (count >= QUEUE_LENGTH) {
                draw_queue(tile, queue, count);
                count = 0;
            }
            if (at + length == cursor)
                break;
        }
    }
    draw_queue(tile, queue, count);
}

// The sums of neighbouring pairs.
SIMD_INLINE void sum_pairs(const float *values, int count, float *out)
{
    for (int i = 0; i < count / 2; i += LANES)
        vf_store(out + i, vf_load_evens(values + 2 * i) + vf_load_evens(values + 2 * i + 1));
}

// One channel of a row of pixels, each the mean of its samples.
SIMD_INLINE void resolve_row(const raster_tile *tile, int side, int channel, int row, float *sums,
                             float *out)
{
    vf ceiling = vf_splat(tile->frame->ceiling);
    float share = 1 / (float)(side * side);
    for (int column = 0; column < tile->width; column += LANES) {
        vf sum = vf_splat(0);
        for (int i = 0; i < side; i++) {
            const float *samples =
                row_of_samples(tile, row * side + i) + column * (CELL_FLOATS / CELL_WIDTH);
            sum = sum + vf_min(load_samples(samples, channel), ceiling);
        }
        vf_store((side == 1 ? out : sums) + column, sum * share);
    }
    if (side == 2)
        sum_pairs(sums, tile->width, out);
    for (int pixel = 0; side > 2 && pixel * side < tile->width; pixel += LANES) {
        vi first = (vi_lane_index() + pixel) * side;
        first &= vi_less(first, vi_splat(tile->width));
        vf sum = vf_splat(0);
        for (int i = 0; i < side; i++)
            sum = sum + vf_from_bits(vi_gather(sums + i, first));
        vf_store(out + pixel, sum);
    }
}

static bool tiles_write_pixels(const raster_frame *frame)
{
    return frame->image.pixels && !(frame->look.bloom.strength > 0);
}

static void finish_tile(const raster_tile *tile, int index, bool plain, int left, int top)
{
    const raster_frame *frame = tile->frame;
    bool writes = tiles_write_pixels(frame);
    int side = frame->supersample;
    if (!frame->exposure.values && (side == 1 || !writes)) {
        if (writes)
            write_tile(tile, left, top);
        return;
    }
    _Alignas(MOTE_ALIGNMENT) float rows[4][TILE_WIDTH] = {{0}}, sums[TILE_WIDTH + 1] = {0};
    const float *const channels[4] = {rows[0], rows[1], rows[2], rows[3]};
    int count = tile->width / side;
    for (int row = 0; row < tile->height / side; row++) {
        for (int channel = 0; channel < (frame->opaque ? 3 : 4); channel++) {
            if (side == 1)
                resolve_row(tile, 1, channel, row, sums, rows[channel]);
            else if (side == 2)
                resolve_row(tile, 2, channel, row, sums, rows[channel]);
            else
                resolve_row(tile, side, channel, row, sums, rows[channel]);
            if (frame->exposure.values)
                expose_row(frame, index, row, channel, plain, rows[channel], count);
        }
        if (writes)
            write_pixels(frame, channels, left, top + row, count);
    }
    if (frame->exposure.values)
        frame->exposure.tiles[index].plain = plain;
}

static bool shows_only_background(const raster_frame *frame, int index)
{
    bool empty =
        !frame->persistent && (!frame->adds_to_exposure || frame->exposure.tiles[index].plain);
    for (int i = 0; empty && i < frame->bins_count; i++)
        empty = !frame->bins[i].cursors[index];
    return empty;
}

// Copies the pixel at (left, top) and those below it to the right.
static void repeat_column(const mote_image *image, int left, int top, int width, int height)
{
    size_t size = pixel_size(image->format), length = (size_t)width * size;
    for (int row = top; row < top + height; row++) {
        uint8_t *out = (uint8_t *)image->pixels + row * image->stride + left * size, pattern[16];
        for (size_t i = 0; i < sizeof pattern; i += 4)
            memcpy(pattern + i, out + (i & (size - 1)), 4);
        size_t done = 0;
        for (; done + sizeof pattern <= length; done += sizeof pattern)
            memcpy(out + done, pattern, sizeof pattern);
        for (; done < length; done += 4)
            memcpy(out + done, pattern + done % sizeof pattern, 4);
    }
}

static void draw_whole_tile(const raster_frame *frame, int index, void *scratch)
{
    raster_tile *tile = scratch;
    int side = frame->supersample;
    int left = index % frame->tile_columns * frame->tile_width;
    int top = index / frame->tile_columns * frame->tile_height;
    tile->frame = frame;
    int width = MOTE_MIN(frame->tile_width, frame->width - left);
    // The background is the same all along a row.
    bool empty = shows_only_background(frame, index);
    tile->width = (empty ? 1 : width) * side;
    tile->height = MOTE_MIN(frame->tile_height, frame->height - top) * side;
    tile->centre_x = frame->half_width - 0.5f - (float)(left * side);
    tile->centre_y = frame->half_height - 0.5f - (float)(top * side);
    float *persistent = frame->persistent ? frame->persistent + (size_t)index * TILE_FLOATS : NULL;

    unsigned mode = flush_denormals();
    start_canvas(tile, top * side, persistent);
    draw_bins(tile, index);
    if (persistent)
        save_canvas(tile, top * side, persistent);
    finish_tile(tile, index, empty, left, top);
    if (empty && tiles_write_pixels(frame))
        repeat_column(&frame->image, left, top, width, tile->height / side);
    restore_denormals(mode);
}

const raster_kernels MOTE_AT_LEVEL(mote_raster_kernels) = {
    sizeof(raster_tile), bin_primitives,   draw_whole_tile,
    shrink_bloom_row,    spread_bloom_row, finish_bloomed_row,
};
