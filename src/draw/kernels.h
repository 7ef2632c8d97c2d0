// The vector loops of drawing. They may read and write up to MOTE_DRAW_SLACK particles past the end
// of the world's draw buffers.
#ifndef MOTE_DRAW_KERNELS_H
#define MOTE_DRAW_KERNELS_H

#include "base/cpu.h"
#include "base/sort.h"

typedef struct mote_sprite_kernels {
    // Moves those that may be seen to the front, and returns their number. `axes` may be NULL.
    size_t (*cull)(const mote_view *view, float aspect, mote_sprite *sprites, mote_axes *axes,
                   size_t count);
    // The lowest rank is drawn first.
    void (*rank_by_depth)(const mote_view *view, const mote_sprite *sprites, size_t count,
                          uint32_t *ranks);
    mote_key_range (*find_range)(const uint32_t *ranks, size_t count);
} mote_sprite_kernels;

// A joint is the index of a ribbon's point. The first of each strip has this bit set too.
#define MOTE_STRIP_START 0x80000000u

typedef struct mote_survey {
    bool one_strand, one_owner, all_finite;
} mote_survey;

typedef struct mote_ribbon_kernels {
    mote_survey (*survey)(const mote_sprite *points, size_t count, uint32_t *strands,
                          uint32_t *owners);
    // Two vertices for each joint and six indices for each segment. Returns the number of those.
    // MOTE_DRAW_SLACK times MOTE_STRIP_START must follow the joints.
    size_t (*write_strips)(const mote_view *view, const mote_sprite *points, const uint32_t *joints,
                           size_t count, mote_vertex *vertices, uint32_t *indices);
} mote_ribbon_kernels;

typedef struct mote_mesh_kernels {
    // Four vertices for each of `count` sprites, from `first` on.
    void (*write_quads)(const mote_batch *batch, const mote_view *view, size_t first, size_t count,
                        mote_vertex *vertices);
    void (*premultiply)(const mote_material *material, mote_vertex *vertices, size_t count);
} mote_mesh_kernels;

MOTE_DECLARE_KERNELS(mote_sprite_kernels, mote_sprite_kernels);
MOTE_DECLARE_KERNELS(mote_ribbon_kernels, mote_ribbon_kernels);
MOTE_DECLARE_KERNELS(mote_mesh_kernels, mote_mesh_kernels);

#endif
