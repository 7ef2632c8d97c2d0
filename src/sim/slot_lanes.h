// Reads a program's results in *.simd.c files.
#ifndef MOTE_SIM_SLOT_LANES_H
#define MOTE_SIM_SLOT_LANES_H

#include "base/simd.h"
#include "sim/kernels.h"

SIMD_INLINE vf slot_lanes(const mote_slot *slot, size_t first)
{
    return slot->varies ? vf_load(slot->words + first)
                        : vf_from_bits(vi_splat((int32_t)slot->value.bits));
}

#endif
