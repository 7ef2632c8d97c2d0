// Running the inspect program over the particles that a query is about.
#ifndef MOTE_SIM_INSPECT_H
#define MOTE_SIM_INSPECT_H

#include "sim/world.h"

typedef struct mote_inspected {
    const mote_group *group;
    const mote_pool *pool;
    const mote_page *page;
    mote_slot outputs[MOTE_INSPECT_OUTPUTS];
} mote_inspected;

// census.c: visits an instance's particles, or all, a page at a time and in birth order.
typedef void mote_page_visitor(void *context, const mote_inspected *inspected);
void mote_inspect_pages(mote_world *world, mote_instance instance, mote_page_visitor *visit,
                        void *context);

typedef struct mote_extent {
    mote_box centers; // of all particles that have a place
    mote_box drawn;
    float widest; // radius; -1 if nothing is drawn
} mote_extent;

typedef struct mote_inspect_kernels {
    mote_extent (*measure)(const mote_slot *outputs, uint32_t count);
    // Fills MOTE_BUNDLE particles from their ids on.
    void (*write_particles)(mote_particle *particles, const mote_slot *outputs, uint32_t first);
} mote_inspect_kernels;

MOTE_DECLARE_KERNELS(mote_inspect_kernels, mote_inspect_kernels);

#endif
