// One frame of a texture, packed for the sampler. Each frame is cut out before it is reduced, so
// no level takes colour from a neighbouring frame.
#ifndef MOTE_RASTER_PICTURE_H
#define MOTE_RASTER_PICTURE_H

#include "base/memory.h"

#define RASTER_BOKEH_LEVELS 16

// Premultiplied pixels of 1 channel (white, with this alpha) or 4.
typedef struct raster_bitmap {
    uint8_t *bytes;
    int width, height, channels;
} raster_bitmap;

// Bytes are stored less 128, each beside the one below it. A one-channel texel also holds the pair
// to its right, so one load always brings all that bilinear filtering needs.
typedef struct raster_mip {
    const uint8_t *texels;
    int width, height;
    bool clear_rim;
    // How far anything visible lies from the centre, along x, y, x + y and x - y; the frame spans
    // -1 to 1.
    float reach[4];
} raster_mip;

// Width and height are halved independently, which keeps stretched sprites sharp along their
// length. Large levels exist only with both halved alike; the others repeat a coarser one.
typedef struct raster_picture {
    const raster_mip *mips; // [halvings of the height][halvings of the width]
    int columns, rows;      // of that table
    int channels;
    bool solid; // opaque white throughout
    float mean[4];
    // RASTER_BOKEH_LEVELS pictures, once depth of field needs them. Level i is blurred by a disc
    // whose radius is (i + 1) / RASTER_BOKEH_LEVELS of the blurred picture's.
    struct raster_picture *bokeh;
} raster_picture;

// These return false when memory is short. A bitmap is released with mote_free.
bool mote_bitmap_resize(const mote_allocator *allocator, const raster_bitmap *from, int width,
                        int height, raster_bitmap *to);
bool mote_picture_pack(mote_arena *arena, const raster_bitmap *bitmap, raster_picture *picture);
bool mote_picture_add_bokeh(mote_arena *arena, const raster_bitmap *bitmap,
                            raster_picture *picture);

#endif
