// The vector loops of the simulation. Each works on one page.
#ifndef MOTE_SIM_KERNELS_H
#define MOTE_SIM_KERNELS_H

#include "base/cpu.h"
#include "compile/program.h"

#define MOTE_PAGE_SIZE 512
// The extra bundle keeps the heads of registers, where uniform values lie, in different cache sets.
#define MOTE_REGISTER_WORDS (MOTE_PAGE_SIZE + MOTE_BUNDLE)

// A value for each particle of a page, or one bundle that stands for them all.
typedef struct mote_slot {
    mote_word *words;
    uint32_t varies; // all ones or 0, to mask an index with
} mote_slot;

static inline mote_word mote_slot_word(mote_slot slot, uint32_t particle)
{
    return slot.words[particle & slot.varies];
}

// A bit for each particle of a page.
typedef struct mote_lanes {
    uint64_t bits[MOTE_PAGE_SIZE / 64];
} mote_lanes;

// The bundles that a region's instructions run on, by their first particle.
typedef struct mote_region {
    uint32_t count;
    uint16_t starts[MOTE_PAGE_SIZE / 4];
} mote_region;

typedef struct mote_sim_kernels {
    void (*run)(const mote_program *program, mote_slot *slots, mote_region *regions,
                uint32_t count);
    // `indices` is valid up to a whole number of bundles.
    void (*gather)(mote_word *to, const mote_word *table, const uint32_t *indices, uint32_t count);
    // Returns how many are set.
    uint32_t (*read_mask)(mote_slot mask, uint32_t count, mote_lanes *lanes);
    // Closes the gaps in consecutive columns, keeping the order.
    void (*compact)(mote_word *columns, int column_count, const mote_lanes *kept, uint32_t count);
    // Writes `count` records of MOTE_DRAW_WORDS words.
    void (*interleave)(void *records, const mote_slot *words, uint32_t count);
} mote_sim_kernels;

MOTE_DECLARE_KERNELS(mote_sim_kernels, mote_sim_kernels);

#endif
