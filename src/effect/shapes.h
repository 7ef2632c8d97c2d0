// Pictures of the built-in shapes: white, with the shape in alpha.
#ifndef MOTE_EFFECT_SHAPES_H
#define MOTE_EFFECT_SHAPES_H

#include "base/cpu.h"

#define SHAPE_SIDE 128
#define PUFF_SIDE 64

typedef struct shape_kernels {
    void (*draw)(mote_shape shape, uint32_t *texels); // any shape but the square
} shape_kernels;

MOTE_DECLARE_KERNELS(shape_kernels, mote_shape_kernels);

#endif
