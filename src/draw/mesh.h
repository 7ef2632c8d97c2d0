#ifndef MOTE_DRAW_MESH_H
#define MOTE_DRAW_MESH_H

#include "base/cpu.h"

typedef struct mote_mesh_kernels {
    // Four vertices for each of `count` sprites, from `first` on.
    void (*write_quads)(const mote_batch *batch, const mote_view *view, size_t first, size_t count,
                        mote_vertex *vertices);
    void (*premultiply)(const mote_material *material, mote_vertex *vertices, size_t count);
} mote_mesh_kernels;

MOTE_DECLARE_KERNELS(mote_mesh_kernels, mote_mesh_kernels);

#endif
