// PNG and APNG.
#include "export/job.h"
#include "export/quick_zlib.h"

#include <libdeflate.h>

#define FILTER_PAETH 4
#define COLOR_RGB 2
#define COLOR_RGBA 6
#define DEFLATE_LEVEL 6
#define WIDEST_PIXEL 8

static size_t begin_chunk(mote_bytes *out, const char *type)
{
    bytes_add_big(out, 0, 4);
    bytes_add(out, type, 4);
    return out->count;
}

static void end_chunk(mote_bytes *out, size_t start)
{
    if (out->failed)
        return;
    size_t size = out->count - start;
    store_big(out->items + start - 8, size, 4);
    bytes_add_big(out, libdeflate_crc32(0, out->items + start - 4, size + 4), 4);
}

// The gaps in a sheet are clear even when its frames are not.
static bool keeps_alpha(const mote_export_job *job)
{
    return !job->clip.opaque || job->output.sheet.enabled;
}

static void add_header(const mote_export_job *job, const mote_image *image, mote_bytes *out)
{
    bytes_add(out, "\x89PNG\r\n\x1a\n", 8);
    size_t chunk = begin_chunk(out, "IHDR");
    bytes_add_big(out, (uint64_t)image->width, 4);
    bytes_add_big(out, (uint64_t)image->height, 4);
    bytes_add_big(out, (uint64_t)job->output.depth, 1);
    bytes_add_big(out, keeps_alpha(job) ? COLOR_RGBA : COLOR_RGB, 1);
    bytes_add_big(out, 0, 3); // deflate, adaptive filters, not interlaced
    end_chunk(out, chunk);
}

// Lays a row out as PNG stores it. May write one byte past the end.
static void copy_row(const mote_image *image, int y, int channels, uint8_t *restrict row)
{
    size_t width = (size_t)image->width;
    if (image->format == MOTE_PIXELS_RGBA16) {
        const uint16_t *from = (const uint16_t *)image->pixels + width * 4 * y;
        for (size_t x = 0; x < width; x++)
            for (int c = 0; c < channels; c++)
                store_big(row + (x * channels + c) * 2, from[x * 4 + c], 2);
        return;
    }
    const uint8_t *from = (const uint8_t *)image->pixels + width * 4 * y;
    if (channels == 4)
        memcpy(row, from, width * 4);
    else
        for (size_t x = 0; x < width; x++)
            memcpy(row + x * 3, from + x * 4, 4);
}

static uint8_t byte_distance(uint8_t a, uint8_t b)
{
    return (uint8_t)(MOTE_MAX(a, b) - MOTE_MIN(a, b));
}

// The Paeth predictor in arithmetic of 8 bits, so that compilers vectorise it at full width. Both
// rows have a pixel of zeros before them.
static void filter_row(const uint8_t *restrict row, const uint8_t *restrict above, size_t size,
                       size_t step, uint8_t *restrict out)
{
    for (size_t i = 0; i < size; i++) {
        uint8_t left = (row - step)[i], up = above[i], corner = (above - step)[i];
        uint8_t to_left = byte_distance(up, corner), to_up = byte_distance(left, corner);
        // When both neighbours lie on one side of the corner, the corner is never the nearest.
        uint8_t one_side = (up >= corner) == (left >= corner) ? UINT8_MAX : 0;
        uint8_t to_corner = byte_distance(to_left, to_up) | one_side;
        uint8_t neighbour = to_left <= to_up ? left : up;
        out[i] = (uint8_t)(row[i] - (MOTE_MIN(to_left, to_up) <= to_corner ? neighbour : corner));
    }
}

// Leaves the filtered rows at the start of slot->scratch, and returns their size.
static size_t filter_image(const mote_export_job *job, mote_slot *slot)
{
    const mote_image *image = &slot->image;
    int channels = keeps_alpha(job) ? 4 : 3;
    size_t step = (size_t)channels * job->output.depth / 8, row_size = step * image->width;
    size_t size = (row_size + 1) * image->height, padded_row = row_size + 2 * WIDEST_PIXEL;
    uint8_t *out = bytes_reuse(&slot->scratch, size + 2 * padded_row);
    if (!out)
        return 0;
    uint8_t *rows = (uint8_t *)memset(out + size, 0, 2 * padded_row) + WIDEST_PIXEL;
    for (int y = 0; y < image->height; y++, out += row_size + 1) {
        uint8_t *row = rows + y % 2 * padded_row, *above = rows + (1 - y % 2) * padded_row;
        copy_row(image, y, channels, row);
        out[0] = FILTER_PAETH;
        filter_row(row, above, row_size, step, out + 1);
    }
    return size;
}

static void add_small_zlib(mote_bytes *out, const uint8_t *data, size_t size)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    size_t start = out->count, bound = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *room = bytes_extend(out, bound);
    if (compressor && room)
        out->count = start + libdeflate_zlib_compress(compressor, data, size, room, bound);
    else
        out->failed = true;
    libdeflate_free_compressor(compressor);
}

// Frames of a sequence are on their way to another tool, while a single file is shipped.
static void add_pixels(const mote_export_job *job, mote_slot *slot)
{
    size_t size = filter_image(job, slot);
    if (!size)
        slot->encoded.failed = true;
    else if (job->writer == &mote_sequence_writer)
        mote_add_quick_zlib(&slot->encoded, slot->scratch.items, size);
    else
        add_small_zlib(&slot->encoded, slot->scratch.items, size);
}

bool mote_encode_png(const mote_export_job *job, mote_slot *slot, mote_error *error)
{
    mote_bytes *out = &slot->encoded;
    add_header(job, &slot->image, out);
    size_t chunk = begin_chunk(out, "IDAT");
    add_pixels(job, slot);
    end_chunk(out, chunk);
    end_chunk(out, begin_chunk(out, "IEND"));
    return !out->failed || mote_fail_memory(error);
}

static bool open_apng(mote_export_job *job, mote_error *error)
{
    (void)error;
    *(mote_rate *)job->state = mote_job_rate(job);
    return true;
}

// Control and data chunks share one count. The first frame's data is an IDAT, which has no number.
static bool encode_apng_frame(const mote_export_job *job, mote_slot *slot, mote_error *error)
{
    const mote_rate *rate = job->state;
    mote_bytes *out = &slot->encoded;
    uint64_t position = (uint64_t)(slot->frame - job->output.first_frame);
    size_t chunk;
    if (position == 0) {
        add_header(job, &slot->image, out);
        chunk = begin_chunk(out, "acTL");
        bytes_add_big(out, (uint64_t)job_frame_count(job), 4);
        bytes_add_big(out, 0, 4); // plays for ever
        end_chunk(out, chunk);
    }
    chunk = begin_chunk(out, "fcTL");
    bytes_add_big(out, position ? 2 * position - 1 : 0, 4);
    bytes_add_big(out, (uint64_t)slot->image.width, 4);
    bytes_add_big(out, (uint64_t)slot->image.height, 4);
    bytes_add_big(out, 0, 8); // at the top left corner
    bytes_add_big(out, (uint64_t)rate->seconds, 2);
    bytes_add_big(out, (uint64_t)rate->frames, 2);
    bytes_add_big(out, 0, 2); // replaces the frame before
    end_chunk(out, chunk);
    chunk = begin_chunk(out, position ? "fdAT" : "IDAT");
    if (position)
        bytes_add_big(out, 2 * position, 4);
    add_pixels(job, slot);
    end_chunk(out, chunk);
    if (slot->frame == job->output.end_frame - 1)
        end_chunk(out, begin_chunk(out, "IEND"));
    return !out->failed || mote_fail_memory(error);
}

const mote_writer mote_apng_writer = {.state_size = sizeof(mote_rate),
                                      .open = open_apng,
                                      .encode = encode_apng_frame,
                                      .write = mote_job_append};
