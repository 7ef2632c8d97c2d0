// One level's entries of raster_kernels, and what they share.
#ifndef MOTE_RASTER_KERNELS_H
#define MOTE_RASTER_KERNELS_H

#include "raster/tile.h"

#define bin_primitives MOTE_AT_LEVEL(mote_bin_primitives)
#define shrink_bloom_row MOTE_AT_LEVEL(mote_shrink_bloom_row)
#define spread_bloom_row MOTE_AT_LEVEL(mote_spread_bloom_row)
#define finish_bloomed_row MOTE_AT_LEVEL(mote_finish_bloomed_row)
#define write_pixels MOTE_AT_LEVEL(mote_write_pixels)

#define write_tile MOTE_AT_LEVEL(mote_write_tile)

void bin_primitives(const raster_frame *frame, raster_bins *bins);
void shrink_bloom_row(const raster_frame *frame, const raster_bloom *bloom, int level, int row,
                      float *line);
void spread_bloom_row(const raster_bloom *bloom, int level, int row, float *line);
void finish_bloomed_row(const raster_frame *frame, const raster_bloom *bloom, int row, float *line);

// Turns `count` values of each of the canvas's channels into the image's pixels from (x, y) on.
// The values are read in whole vectors.
void write_pixels(const raster_frame *frame, const float *const *channels, int x, int y, int count);
// The same for a whole tile that is not supersampled.
void write_tile(const raster_tile *tile, int x, int y);

#endif
