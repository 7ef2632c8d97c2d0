#include "export/quantize.h"

#include "export/palette.h"

#include <math.h>

#define SURVEYED_FRAMES 16
#define CELL_BITS 7
#define KNOWN (1u << 24)
#define LEVELS 64 // of the threshold pattern
#define SOLID_ALPHA 128
#define FAINTEST_DITHERED_ALPHA 8
// How much the grain of a mix counts, against its error when seen from afar.
#define GRAIN_COST 0.08f

// A colour as a mix of two of the palette's.
typedef struct color_mix {
    uint8_t first, second;
    uint8_t share; // of the second, out of LEVELS
} color_mix;

struct mote_quantizer {
    mote_rgba8 colors[MOTE_MAX_COLORS + 1];
    float weighted[3][MOTE_MAX_COLORS];
    int count;
    bool dither;
    // For each cell of colours, its mix once known. Threads that race here store the same.
    _Atomic uint32_t mixes[1 << 3 * CELL_BITS];
};

static const float channel_weights[3] = MOTE_CHANNEL_WEIGHTS;

// The 8 by 8 Bayer matrix.
static const uint8_t thresholds[8][8] = {
    {0, 32, 8, 40, 2, 34, 10, 42},  {48, 16, 56, 24, 50, 18, 58, 26},
    {12, 44, 4, 36, 14, 46, 6, 38}, {60, 28, 52, 20, 62, 30, 54, 22},
    {3, 35, 11, 43, 1, 33, 9, 41},  {51, 19, 59, 27, 49, 17, 57, 25},
    {15, 47, 7, 39, 13, 45, 5, 37}, {63, 31, 55, 23, 61, 29, 53, 21},
};

static _Atomic uint32_t *cell_of(mote_quantizer *quantizer, const uint8_t *pixel)
{
    return &quantizer->mixes[pixel[0] >> 1 << 2 * CELL_BITS | pixel[1] >> 1 << CELL_BITS |
                             pixel[2] >> 1];
}

// The whole clip is surveyed, so that a range of frames gets the palette of a whole run.
static bool survey(mote_export_job *job, mote_histogram *histogram, int least_alpha,
                   mote_error *error)
{
    const mote_clip *clip = &job->clip;
    int64_t total = (int64_t)clip->frame_count * clip->variant_count;
    int64_t samples = MOTE_MIN(total, SURVEYED_FRAMES);
    mote_slot slot = {0};
    bool drawn = mote_slot_create(job, &slot, error);
    for (int64_t i = 0; drawn && i < samples; i++) {
        int at = (int)((2 * i + 1) * total / (2 * samples));
        drawn =
            mote_job_goes_on(job, error) && clip->draw(clip->user, at / clip->frame_count,
                                                       at % clip->frame_count, &slot.image, error);
        if (drawn)
            mote_histogram_add(histogram, &slot.image, least_alpha);
    }
    mote_slot_release(&slot);
    return drawn;
}

static bool find_colors(mote_export_job *job, mote_quantizer *quantizer, mote_error *error)
{
    const mote_palette_desc *palette = &job->output.palette;
    if (palette->color_count && palette->colors) {
        quantizer->count = palette->color_count;
        memcpy(quantizer->colors, palette->colors, sizeof(mote_rgba8) * quantizer->count);
        return true;
    }
    mote_histogram *histogram = mote_histogram_create();
    if (!histogram)
        return mote_fail_memory(error);
    bool surveyed =
        survey(job, histogram, quantizer->dither ? FAINTEST_DITHERED_ALPHA : SOLID_ALPHA, error);
    if (surveyed)
        quantizer->count = mote_choose_colors(
            histogram, palette->color_count ? palette->color_count : MOTE_MAX_COLORS,
            quantizer->colors);
    mote_histogram_destroy(histogram);
    return surveyed;
}

mote_quantizer *mote_quantizer_create(mote_export_job *job, mote_error *error)
{
    mote_quantizer *quantizer = mote_alloc_zeroed(MOTE_HEAP, 1, sizeof *quantizer);
    if (!quantizer) {
        mote_fail_memory(error);
        return NULL;
    }
    quantizer->dither = job->output.dither == MOTE_DITHER_ORDERED;
    if (!find_colors(job, quantizer, error)) {
        mote_quantizer_destroy(quantizer);
        return NULL;
    }
    for (int i = 0; i < quantizer->count; i++) {
        mote_rgba8 *color = &quantizer->colors[i];
        color->a = UINT8_MAX;
        quantizer->weighted[0][i] = color->r * channel_weights[0];
        quantizer->weighted[1][i] = color->g * channel_weights[1];
        quantizer->weighted[2][i] = color->b * channel_weights[2];
        *cell_of(quantizer, (const uint8_t *)color) = KNOWN | (uint32_t)i << 16;
    }
    return quantizer;
}

void mote_quantizer_destroy(mote_quantizer *quantizer)
{
    mote_free(MOTE_HEAP, quantizer);
}

int mote_quantizer_colors(const mote_quantizer *quantizer, const mote_rgba8 **colors)
{
    *colors = quantizer->colors;
    return quantizer->count;
}

// The costs are whole numbers, which lets this loop and those that fill them be vectorised.
static uint8_t cheapest(const int32_t *costs, int count)
{
    int32_t least = INT32_MAX;
    for (int i = 0; i < count; i++)
        least = MOTE_MIN(least, costs[i] * 256 + i);
    return (uint8_t)(least & 255);
}

static float cell_centre(const uint8_t *pixel, int channel)
{
    return ((float)(pixel[channel] & ~1) + 0.5f) * channel_weights[channel];
}

// Takes the nearest colour, and the partner whose mix with it leaves the least error and grain.
static color_mix find_mix(const mote_quantizer *quantizer, const uint8_t *pixel)
{
    const float *reds = quantizer->weighted[0], *greens = quantizer->weighted[1],
                *blues = quantizer->weighted[2];
    float r = cell_centre(pixel, 0), g = cell_centre(pixel, 1), b = cell_centre(pixel, 2);
    int count = quantizer->count;
    int32_t costs[MOTE_MAX_COLORS + 1] = {0};
    float shares[MOTE_MAX_COLORS + 1] = {0};
    for (int i = 0; i < count; i++) {
        float dr = reds[i] - r, dg = greens[i] - g, db = blues[i] - b;
        costs[i] = (int32_t)(dr * dr + dg * dg + db * db);
    }
    uint8_t first = cheapest(costs, count);
    if (!quantizer->dither)
        return (color_mix){first, first, 0};
    float r0 = reds[first], g0 = greens[first], b0 = blues[first];
    for (int i = 0; i < count; i++) {
        float dr = reds[i] - r0, dg = greens[i] - g0, db = blues[i] - b0;
        float span = dr * dr + dg * dg + db * db + 1e-3f;
        float along = (r - r0) * dr + (g - g0) * dg + (b - b0) * db;
        along = (along + fabsf(along)) / 2;
        shares[i] = along / span;
        costs[i] = (int32_t)(along * (GRAIN_COST * (1 - shares[i]) - shares[i]));
    }
    uint8_t second = cheapest(costs, count);
    return (color_mix){first, second,
                       costs[second] < 0 ? (uint8_t)lroundf(shares[second] * LEVELS) : 0};
}

// As one word: the share in its lowest byte, then the second colour and the first.
static uint32_t learn_mix(const mote_quantizer *quantizer, const uint8_t *pixel,
                          _Atomic uint32_t *cell)
{
    color_mix mix = find_mix(quantizer, pixel);
    uint32_t word = KNOWN | (uint32_t)mix.first << 16 | (uint32_t)mix.second << 8 | mix.share;
    atomic_store_explicit(cell, word, memory_order_relaxed);
    return word;
}

static void quantize_row(mote_quantizer *quantizer, const mote_image *image, int y,
                         uint8_t *indices)
{
    const uint8_t *pixel = (const uint8_t *)image->pixels + (size_t)y * image->width * 4;
    const uint8_t *pattern = thresholds[y % 8];
    uint8_t clear = (uint8_t)quantizer->count;
    bool dither = quantizer->dither;
    for (size_t x = 0, width = (size_t)image->width; x < width; x++, pixel += 4) {
        _Atomic uint32_t *cell = cell_of(quantizer, pixel);
        uint32_t mix = atomic_load_explicit(cell, memory_order_relaxed);
        mix = mix ? mix : learn_mix(quantizer, pixel, cell);
        uint32_t threshold = pattern[x % 8];
        uint8_t index = (uint8_t)(mix >> (threshold < (mix & 255) ? 8 : 16));
        indices[x] = pixel[3] >= (dither ? threshold * 4 + 2 : SOLID_ALPHA) ? index : clear;
    }
}

void mote_quantize(mote_quantizer *quantizer, const mote_image *image, uint8_t *indices)
{
    for (int y = 0; y < image->height; y++)
        quantize_row(quantizer, image, y, indices + (size_t)y * image->width);
}

void mote_quantize_in_place(mote_quantizer *quantizer, const mote_image *image)
{
    uint8_t indices[MOTE_MAX_IMAGE_SIDE];
    mote_rgba8 *pixel = image->pixels;
    for (int y = 0; y < image->height; y++) {
        quantize_row(quantizer, image, y, indices);
        for (int x = 0; x < image->width; x++)
            *pixel++ = quantizer->colors[indices[x]];
    }
}
