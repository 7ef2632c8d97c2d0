// Bloom: bright light is halved in size again and again, and the levels are spread back and added
// with equal weights. That gives a tight glow with a long, smooth tail.
//
// Both ways use the binomial filter 1 5 10 10 5 1, which is round enough to hide the grid. Edges
// repeat.
#include "raster/exposure.h"
#include "raster/kernels.h"

// Room before a line of scratch memory, for the values that repeat its first.
#define LINE_LEAD 16

SIMD_INLINE const float *clamped_row(const raster_planes *planes, int plane, int row)
{
    return plane_row(planes, plane, MOTE_MAX(0, MOTE_MIN(row, planes->height - 1)));
}

SIMD_INLINE void repeat_ends(float *line, int width)
{
    line[-2] = line[-1] = line[0];
    line[width] = line[width + 1] = line[width + 2] = line[width - 1];
}

// The light above the threshold, in the colour that it had, averaged over 2 x 2 pixels.
static void gather_bright_row(const raster_frame *frame, const raster_planes *to, int row,
                              float *line)
{
    size_t stride = frame->exposure.line_stride;
    float *sums[3], *red = line + 3 * stride, *green = red + stride, *blue = green + stride;
    for (int channel = 0; channel < 3; channel++)
        sums[channel] = line + channel * stride + LINE_LEAD;
    for (int half = 0; half < 2; half++) {
        for (int channel = 0; channel < 3; channel++)
            read_exposure(frame, MOTE_MIN(2 * row + half, frame->height - 1), channel,
                          red + channel * stride);
        for (int x = 0; x < frame->width; x += LANES) {
            vf color[3] = {vf_load(red + x), vf_load(green + x), vf_load(blue + x)};
            vf peak = vf_max(vf_max(color[0], color[1]), vf_max(color[2], vf_splat(1e-6f)));
            vf share = vf_max(1.0f - frame->look.bloom.threshold / peak, vf_splat(0));
            for (int channel = 0; channel < 3; channel++) {
                vf bright = color[channel] * share;
                vf_store(sums[channel] + x, half ? vf_load(sums[channel] + x) + bright : bright);
            }
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        repeat_ends(sums[channel], frame->width);
        float *out = plane_row(to, channel, row);
        for (int x = 0; x < to->width; x += LANES)
            vf_store(out + x, (vf_load_evens(sums[channel] + 2 * x) +
                               vf_load_evens(sums[channel] + 2 * x + 1)) *
                                  0.25f);
    }
}

SIMD_INLINE vf binomial_mean(const vf *taps)
{
    return (taps[0] + taps[5]) * (1.0f / 32) + (taps[1] + taps[4]) * (5.0f / 32) +
           (taps[2] + taps[3]) * (10.0f / 32);
}

static void halve_row(const raster_planes *from, const raster_planes *to, int channel, int row,
                      float *line)
{
    const float *rows[6];
    for (int i = 0; i < 6; i++)
        rows[i] = clamped_row(from, channel, 2 * row - 2 + i);
    vf taps[6];
    for (int x = 0; x < from->width; x += LANES) {
        for (int i = 0; i < 6; i++)
            taps[i] = vf_load(rows[i] + x);
        vf_store(line + x, binomial_mean(taps));
    }
    repeat_ends(line, from->width);
    float *out = plane_row(to, channel, row);
    for (int x = 0; x < to->width; x += LANES) {
        for (int i = 0; i < 6; i++)
            taps[i] = vf_load_evens(line + 2 * x - 2 + i);
        vf_store(out + x, binomial_mean(taps));
    }
}

void shrink_bloom_row(const raster_frame *frame, const raster_bloom *bloom, int level, int row,
                      float *line)
{
    if (level == 0) {
        gather_bright_row(frame, bloom->levels, row, line);
        return;
    }
    for (int channel = 0; channel < 3; channel++)
        halve_row(&bloom->levels[level - 1], &bloom->levels[level], channel, row, line + LINE_LEAD);
}

SIMD_INLINE vf doubled_value(vf middle, vf nearer, vf farther)
{
    return middle * (10.0f / 16) + nearer * (5.0f / 16) + farther * (1.0f / 16);
}

// One row of `from` at twice its size, times `weight`, plus `base` times `base_weight`.
static void add_doubled_row(const raster_planes *from, int channel, int row, float weight,
                            const float *base, float base_weight, float *out, float *line)
{
    int towards = row % 2 ? 1 : -1;
    const float *middle = clamped_row(from, channel, row / 2);
    const float *nearer = clamped_row(from, channel, row / 2 + towards);
    const float *farther = clamped_row(from, channel, row / 2 - towards);
    for (int x = 0; x < from->width; x += LANES)
        vf_store(line + x,
                 doubled_value(vf_load(middle + x), vf_load(nearer + x), vf_load(farther + x)) *
                     weight);
    repeat_ends(line, from->width);
    for (int x = 0; x < from->width; x += LANES) {
        vf left = vf_load(line + x - 1), here = vf_load(line + x), right = vf_load(line + x + 1);
        vi even = vf_bits(doubled_value(here, left, right)),
           odd = vf_bits(doubled_value(here, right, left));
        vi pair[2];
        vi_interleave(even, odd, pair);
        for (int i = 0; i < 2; i++) {
            int at = 2 * x + i * LANES;
            vf_store(out + at, vf_load(base + at) * base_weight + vf_from_bits(pair[i]));
        }
    }
}

// The coarsest level is weighted as it is read; the others hold weighted sums by then.
SIMD_INLINE float weight_to_read(const raster_bloom *bloom, int level)
{
    return level == bloom->level_count - 1 ? bloom->weights[level] : 1;
}

void spread_bloom_row(const raster_bloom *bloom, int level, int row, float *line)
{
    for (int channel = 0; channel < 3; channel++) {
        float *values = plane_row(&bloom->levels[level], channel, row);
        add_doubled_row(&bloom->levels[level + 1], channel, row, weight_to_read(bloom, level + 1),
                        values, bloom->weights[level], values, line + LINE_LEAD);
    }
}

void finish_bloomed_row(const raster_frame *frame, const raster_bloom *bloom, int row, float *line)
{
    const float *channels[4];
    for (int channel = 0; channel < 4; channel++) {
        float *values = line + (channel + 1) * frame->exposure.line_stride;
        if (channel < 3 || !frame->opaque)
            read_exposure(frame, row, channel, values);
        if (channel < 3)
            add_doubled_row(bloom->levels, channel, row, weight_to_read(bloom, 0), values, 1,
                            values, line + LINE_LEAD);
        channels[channel] = values;
    }
    write_pixels(frame, channels, 0, row, frame->width);
}
