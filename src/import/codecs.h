// Image files, and the wrapping that they have inside an effect file.
#ifndef MOTE_IMPORT_CODECS_H
#define MOTE_IMPORT_CODECS_H

#include "effect/assets.h"

// RGBA as the file stores it, with rows from the top.
typedef struct mote_bitmap {
    int width, height;
    const uint8_t *pixels;
} mote_bitmap;

// All results live in `arena`. Errors give the cause alone.
bool mote_decode_bitmap(mote_arena *arena, mote_file file, mote_bitmap *bitmap, mote_error *error);
bool mote_encode_bitmap(mote_arena *arena, mote_bitmap bitmap, mote_file *png, mote_error *error);
// Base64, of a file that may be compressed with gzip or zlib.
bool mote_unwrap_image(mote_arena *arena, const char *text, mote_file *file, mote_error *error);

bool mote_is_png(mote_file file);
void mote_unpremultiply(uint8_t *pixels, size_t count);

#endif
