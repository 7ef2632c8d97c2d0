// Writing and reading the exposure: the whole picture in floats.
#ifndef MOTE_RASTER_EXPOSURE_H
#define MOTE_RASTER_EXPOSURE_H

#include "raster/frame.h"
#include "raster/lanes.h"

SIMD_INLINE float *exposed_row(const raster_frame *frame, int tile, int row, int channel)
{
    size_t line = ((size_t)tile * frame->tile_height + row) * 4 + channel;
    return frame->exposure.values + line * frame->exposure.stride;
}

SIMD_INLINE float *exposed_plain(const raster_frame *frame, int tile, int row, int channel)
{
    return &frame->exposure.tiles[tile].plain_values[row][channel];
}

// Adds one channel of a tile's row, and leaves the mean so far in `values` too.
SIMD_INLINE void expose_row(const raster_frame *frame, int tile, int row, int channel, bool plain,
                            float *values, int count)
{
    float *all = exposed_row(frame, tile, row, channel);
    float *one = exposed_plain(frame, tile, row, channel);
    for (int i = 0; i < count; i += LANES) {
        vf value = vf_load(values + i);
        if (frame->adds_to_exposure) {
            vf mean = frame->exposure.tiles[tile].plain ? vf_splat(*one) : vf_load(all + i);
            value = mean + (value - mean) * frame->sample_weight;
            vf_store(values + i, value);
        }
        if (!plain)
            vf_store(all + i, value);
    }
    if (plain)
        *one = *values;
}

// One channel of a row of the picture. Writes up to a vector past its end.
SIMD_INLINE void read_exposure(const raster_frame *frame, int row, int channel, float *out)
{
    int tile = row / frame->tile_height * frame->tile_columns, line = row % frame->tile_height;
    for (int left = 0; left < frame->width; left += frame->tile_width, tile++) {
        int count = MOTE_MIN(frame->tile_width, frame->width - left);
        if (frame->exposure.tiles[tile].plain) {
            vf value = vf_splat(*exposed_plain(frame, tile, line, channel));
            for (int i = 0; i < count; i += LANES)
                vf_store(out + left + i, value);
            continue;
        }
        const float *values = exposed_row(frame, tile, line, channel);
        for (int i = 0; i < count; i += LANES) {
            MOTE_PREFETCH(values + 4 * frame->exposure.stride + i); // the next row
            vf_store(out + left + i, vf_load(values + i));
        }
    }
}

#endif
