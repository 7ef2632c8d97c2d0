#include "effect/shapes.h"

#include "base/hash.h"
#include "effect/texture.h"

static int shape_side(mote_shape shape)
{
    switch (shape) {
    case MOTE_SHAPE_SQUARE:
        return 2;
    case MOTE_SHAPE_SMOKE:
        return PUFF_SIDE;
    default:
        return SHAPE_SIDE;
    }
}

const mote_texture *mote_texture_of_shape(mote_arena *arena, mote_shape shape)
{
    int side = shape_side(shape);
    mote_texture *texture = mote_arena_alloc(arena, 1, sizeof *texture);
    uint32_t *texels = mote_arena_alloc(arena, (size_t)side * (size_t)side, sizeof *texels);
    if (!texture || !texels)
        return NULL;
    if (shape == MOTE_SHAPE_SQUARE)
        texels[0] = texels[1] = texels[2] = texels[3] = UINT32_MAX;
    else
        MOTE_PICK_KERNELS(mote_shape_kernels, mote_cpu_level(MOTE_SIMD_BEST))->draw(shape, texels);
    uint8_t name = (uint8_t)shape;
    *texture = (mote_texture){.id = mote_hash_bytes(MOTE_HASH_START, &name, 1),
                              .width = side,
                              .height = side,
                              .pixels = (const uint8_t *)texels};
    return texture;
}
