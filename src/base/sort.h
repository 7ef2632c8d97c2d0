#ifndef MOTE_BASE_SORT_H
#define MOTE_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct mote_keyed {
    uint32_t key, value;
} mote_keyed;

// A stable sort by key, in linear time. Returns `items` or `spare`, whichever holds the result.
mote_keyed *mote_sort_keyed(mote_keyed *items, mote_keyed *spare, size_t count);

typedef struct mote_key_range {
    uint32_t least, most;
} mote_key_range;

// The same, for keys that are known to lie in a range.
mote_keyed *mote_sort_keyed_within(mote_keyed *items, mote_keyed *spare, size_t count,
                                   mote_key_range range);
int mote_range_bits(mote_key_range range); // that a key's excess over the least may need

// Replaces each count by the sum of those before it.
void mote_sum_counts(uint32_t *counts, size_t count);

// Keys in the order of their floats, with both zeros equal.
static inline uint32_t mote_float_key(float number)
{
    uint32_t bits;
    number += 0.0f;
    memcpy(&bits, &number, sizeof bits);
    return bits ^ ((uint32_t) - (int32_t)(bits >> 31) | 0x80000000u);
}

#endif
