#ifndef MOTE_SIM_RAYS_H
#define MOTE_SIM_RAYS_H

#include "sim/kernels.h"

// Both may go up to MOTE_BUNDLE records past the last.
typedef struct mote_ray_kernels {
    void (*write_rays)(mote_ray *rays, const mote_slot *slots, const uint16_t *outputs,
                       uint32_t count);
    // Fills a page's MOTE_RAY_COLUMNS; for a miss, only the first.
    void (*read_hits)(mote_word *columns, const mote_ray_hit *hits, uint32_t count);
} mote_ray_kernels;

MOTE_DECLARE_KERNELS(mote_ray_kernels, mote_ray_kernels);

#endif
