#include "raster/picture.h"

#include <math.h>
#include <string.h>

#define LARGEST_UNEVEN_MIP 128
#define TEXEL_BIAS 0x80

// The old texels that a new one covers, in units of one new texel / the old size.
typedef struct texel_span {
    int first, last, start, end;
} texel_span;

static texel_span span_of_texel(int texel, int old_size, int new_size)
{
    int start = texel * old_size, end = start + old_size;
    return (texel_span){start / new_size, (end - 1) / new_size, start, end};
}

static uint32_t overlap_with_texel(texel_span span, int texel, int new_size)
{
    return (uint32_t)(MOTE_MIN(span.end, (texel + 1) * new_size) -
                      MOTE_MAX(span.start, texel * new_size));
}

static void resize_row(const raster_bitmap *from, const raster_bitmap *to, int row, uint32_t *sums)
{
    int channels = from->channels, length = from->width * channels;
    texel_span rows = span_of_texel(row, from->height, to->height);
    memset(sums, 0, (size_t)length * sizeof *sums);
    for (int y = rows.first; y <= rows.last; y++) {
        uint32_t weight = overlap_with_texel(rows, y, to->height);
        const uint8_t *line = from->bytes + (size_t)y * length;
        for (int i = 0; i < length; i++)
            sums[i] += weight * line[i];
    }
    double scale = 1 / ((double)from->width * from->height);
    uint8_t *out = to->bytes + (size_t)row * to->width * channels;
    for (int column = 0; column < to->width; column++) {
        texel_span columns = span_of_texel(column, from->width, to->width);
        for (int channel = 0; channel < channels; channel++) {
            double sum = 0;
            for (int x = columns.first; x <= columns.last; x++)
                sum += (double)overlap_with_texel(columns, x, to->width) *
                       sums[x * channels + channel];
            // Ties go to even, or each level would be a little brighter than the last.
            *out++ = (uint8_t)((sum * scale + 0x1p52) - 0x1p52);
        }
    }
}

// The same result as resize_row, when each side is kept or exactly halved.
static void halve_bitmap_row(const raster_bitmap *from, const raster_bitmap *to, int row)
{
    int channels = from->channels, across = from->width / to->width,
        down = from->height / to->height;
    size_t length = (size_t)from->width * channels, right = (size_t)(across - 1) * channels;
    const uint8_t *upper = from->bytes + (size_t)row * down * length,
                  *lower = upper + (down - 1) * length;
    uint8_t *out = to->bytes + (size_t)row * to->width * channels;
    for (size_t texel = 0; texel < length; texel += (size_t)across * channels)
        for (size_t i = texel; i < texel + channels; i++) {
            unsigned sum = upper[i] + upper[i + right] + lower[i] + lower[i + right];
            *out++ = (uint8_t)((sum + 1 + (sum >> 2 & 1)) >> 2);
        }
}

bool mote_bitmap_resize(const mote_allocator *allocator, const raster_bitmap *from, int width,
                        int height, raster_bitmap *to)
{
    size_t channels = (size_t)from->channels;
    *to = (raster_bitmap){mote_alloc(allocator, (size_t)width * height, channels), width, height,
                          from->channels};
    uint32_t *sums = mote_alloc(allocator, from->width * channels, sizeof *sums);
    bool resized = to->bytes && sums;
    bool halves = (from->width == width || from->width == 2 * width) &&
                  (from->height == height || from->height == 2 * height);
    for (int row = 0; resized && row < height; row++) {
        if (halves)
            halve_bitmap_row(from, to, row);
        else
            resize_row(from, to, row, sums);
    }
    mote_free(allocator, sums);
    return resized;
}

static bool texel_is_clear(const uint8_t *line, int x, int channels)
{
    uint32_t texel = line[x];
    if (channels == 4)
        memcpy(&texel, line + (size_t)x * 4, sizeof texel);
    return texel == 0;
}

static void measure_reach(const raster_bitmap *bitmap, raster_mip *mip)
{
    float texel_width = 2.0f / bitmap->width, texel_height = 2.0f / bitmap->height;
    mip->clear_rim = true;
    for (int row = 0; row < bitmap->height; row++) {
        const uint8_t *line = bitmap->bytes + (size_t)row * bitmap->width * bitmap->channels;
        int ends[2] = {0, bitmap->width - 1};
        while (ends[0] <= ends[1] && texel_is_clear(line, ends[0], bitmap->channels))
            ends[0]++;
        if (ends[0] > ends[1])
            continue;
        while (texel_is_clear(line, ends[1], bitmap->channels))
            ends[1]--;
        if (row == 0 || row == bitmap->height - 1 || ends[0] == 0 || ends[1] == bitmap->width - 1)
            mip->clear_rim = false;
        for (int end = 0; end < 2; end++) {
            float x = (ends[end] + 0.5f) * texel_width - 1, y = 1 - (row + 0.5f) * texel_height;
            // Filtering spreads a texel as far as its neighbours' centres.
            float both = texel_width + texel_height;
            float reach[4] = {fabsf(x) + texel_width, fabsf(y) + texel_height, fabsf(x + y) + both,
                              fabsf(x - y) + both};
            for (int i = 0; i < 4; i++)
                mip->reach[i] = MOTE_MAX(mip->reach[i], MOTE_MIN(reach[i], i < 2 ? 1 : 2));
        }
    }
}

static bool pack_mip(mote_arena *arena, const raster_bitmap *bitmap, raster_mip *mip)
{
    int length = bitmap->width * bitmap->channels;
    // A colour texel is loaded with its successor, so the last needs one.
    uint8_t *out = mote_arena_alloc(arena, (size_t)bitmap->width * bitmap->height + 1,
                                    bitmap->channels == 1 ? 4 : 8);
    if (!out)
        return false;
    *mip = (raster_mip){.texels = out, .width = bitmap->width, .height = bitmap->height};
    for (int row = 0; row < bitmap->height; row++) {
        const uint8_t *line = bitmap->bytes + (size_t)row * length;
        const uint8_t *below = row + 1 < bitmap->height ? line + length : line;
        for (int i = 0; i < length; i++) {
            *out++ = line[i] ^ TEXEL_BIAS;
            *out++ = below[i] ^ TEXEL_BIAS;
            if (bitmap->channels == 1) {
                int right = MOTE_MIN(i + 1, length - 1);
                *out++ = line[right] ^ TEXEL_BIAS;
                *out++ = below[right] ^ TEXEL_BIAS;
            }
        }
    }
    measure_reach(bitmap, mip);
    return true;
}

static int count_levels(int size)
{
    int count = 1;
    for (; size > 1; size = (size + 1) / 2)
        count++;
    return count;
}

// Packs `bitmap` and the levels that follow from it by halving its width, its height, or both.
static bool pack_levels(mote_arena *arena, const raster_bitmap *bitmap, bool narrower, bool lower,
                        const raster_picture *picture, raster_mip *mip)
{
    if (!mip->texels && !pack_mip(arena, bitmap, mip))
        return false;
    bool small = MOTE_MAX(bitmap->width, bitmap->height) <= LARGEST_UNEVEN_MIP;
    if (narrower && lower && small &&
        !(pack_levels(arena, bitmap, true, false, picture, mip) &&
          pack_levels(arena, bitmap, false, true, picture, mip)))
        return false;
    int across = narrower && bitmap->width > 1, down = lower && bitmap->height > 1;
    if (!across && !down)
        return true;
    raster_bitmap half;
    bool packed =
        mote_bitmap_resize(&arena->allocator, bitmap, (bitmap->width + across) >> across,
                           (bitmap->height + down) >> down, &half) &&
        pack_levels(arena, &half, narrower, lower, picture, mip + across + down * picture->columns);
    mote_free(&arena->allocator, half.bytes);
    return packed;
}

// A missing level takes the nearest that is no finer in either direction.
static void fill_missing_levels(const raster_picture *picture, raster_mip *mips)
{
    for (int row = picture->rows - 1; row >= 0; row--)
        for (int column = picture->columns - 1; column >= 0; column--) {
            raster_mip *mip = &mips[row * picture->columns + column];
            bool go_across =
                column + 1 < picture->columns && (column < row || row + 1 == picture->rows);
            if (!mip->texels)
                *mip = mip[go_across ? 1 : picture->columns];
        }
}

static void measure_mean(const raster_bitmap *bitmap, raster_picture *picture)
{
    size_t count = (size_t)bitmap->width * bitmap->height;
    uint64_t sums[4] = {0};
    for (int channel = 0; channel < bitmap->channels; channel++)
        for (size_t i = 0; i < count; i++)
            sums[channel] += bitmap->bytes[i * bitmap->channels + channel];
    for (int channel = 0; channel < 4; channel++)
        picture->mean[channel] =
            (float)((double)sums[channel % bitmap->channels] / (255.0 * count));
    picture->solid = bitmap->channels == 1 && sums[0] == 255 * (uint64_t)count;
}

bool mote_picture_pack(mote_arena *arena, const raster_bitmap *bitmap, raster_picture *picture)
{
    int columns = count_levels(bitmap->width), rows = count_levels(bitmap->height);
    raster_mip *mips = mote_arena_alloc(arena, (size_t)columns * rows, sizeof *mips);
    *picture = (raster_picture){mips, columns, rows, bitmap->channels};
    if (!mips || !pack_levels(arena, bitmap, true, true, picture, mips))
        return false;
    fill_missing_levels(picture, mips);
    measure_mean(bitmap, picture);
    return true;
}
