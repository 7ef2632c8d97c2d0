#ifndef MOTE_BASE_HASH_H
#define MOTE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define MOTE_HASH_START 0xcbf29ce484222325u

// The multipliers of the "lowbias32" integer hash, found by Chris Wellons.
#define MOTE_MIX_FIRST 0x7feb352du
#define MOTE_MIX_SECOND 0x846ca68bu

// FNV-1a.
static inline uint64_t mote_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    return hash;
}

static inline uint32_t mote_mix(uint32_t x)
{
    x = (x ^ x >> 16) * MOTE_MIX_FIRST;
    x = (x ^ x >> 15) * MOTE_MIX_SECOND;
    return x ^ x >> 16;
}

static inline uint32_t mote_mix_pair(uint32_t a, uint32_t b)
{
    return mote_mix(mote_mix(a) + b);
}

#endif
