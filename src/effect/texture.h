// Textures: decoded from files or drawn for the built-in shapes, ready for any renderer.
#ifndef MOTE_EFFECT_TEXTURE_H
#define MOTE_EFFECT_TEXTURE_H

#include "base/memory.h"

#define MOTE_MAX_TEXTURE_SIDE 8192

// All memory comes from `arena`. Errors give the cause alone: the caller names the file.
// `premultiplied`: the file's colours already are.
const mote_texture *mote_texture_decode(mote_arena *arena, const void *bytes, size_t size,
                                        bool premultiplied, mote_error *error);
uint64_t mote_texture_id(const mote_texture *texture); // from its pixels
// NULL when memory is short.
const mote_texture *mote_texture_of_shape(mote_arena *arena, mote_shape shape);

#endif
