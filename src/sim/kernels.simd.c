// Loops that move a page's words about.
#include "sim/kernels.h"

#include "base/simd.h"

SIMD_INLINE uint32_t count_ones(uint32_t bits)
{
#if LANES >= 8
    return (uint32_t)__builtin_popcount(bits);
#else
    return (uint32_t)(0x4332322132212110u >> bits * 4 & 7);
#endif
}

static void gather_words(mote_word *to, const mote_word *table, const uint32_t *indices,
                         uint32_t count)
{
    for (uint32_t i = 0; i < count; i += LANES)
        vi_store(to + i, vi_gather(table, vi_load(indices + i)));
}

static uint32_t read_mask(mote_slot mask, uint32_t count, mote_lanes *lanes)
{
    uint32_t total = 0;
    *lanes = (mote_lanes){{0}};
    for (uint32_t first = 0; first < count; first += 64) {
        uint64_t word = 0;
        for (uint32_t i = 0; i < 64 && first + i < count; i += LANES) {
            uint32_t bits = vi_mask_bits(mask.varies ? vi_load(mask.words + first + i)
                                                     : vi_splat((int32_t)mask.value.bits));
            bits &= count - first - i < LANES ? (1u << (count - first - i)) - 1 : UINT32_MAX;
            word |= (uint64_t)bits << i;
            total += count_ones(bits);
        }
        lanes->bits[first / 64] = word;
    }
    return total;
}

static void compact_columns(mote_word *columns, int column_count, const mote_lanes *kept,
                            uint32_t count)
{
    const uint32_t all = (1u << LANES) - 1;
    mote_word *end = columns + (size_t)column_count * MOTE_PAGE_SIZE;
    for (uint32_t from = 0, to = 0; from < count; from += LANES) {
        uint32_t bits = (uint32_t)(kept->bits[from / 64] >> from % 64) & all;
        if (bits == all) {
            for (mote_word *column = columns; to != from && column < end; column += MOTE_PAGE_SIZE)
                vi_store(column + to, vi_load(column + from));
        } else if (bits) {
            int32_t order[LANES + 1] = {0};
#if LANES == 16
            vi_store(order,
                     (vi)_mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)vi_lane_index()));
#else
            for (int lane = 0, found = 0; lane < LANES; found += (int)(bits >> lane++ & 1))
                order[found] = lane;
#endif
            for (mote_word *column = columns; column < end; column += MOTE_PAGE_SIZE)
                vi_store(column + to, vi_permute(vi_load(column + from), vi_load(order)));
        }
        to += count_ones(bits);
    }
}

const mote_sim_kernels MOTE_AT_LEVEL(mote_sim_kernels) = {MOTE_AT_LEVEL(mote_interpret),
                                                          MOTE_AT_LEVEL(mote_find_loop),
                                                          MOTE_AT_LEVEL(mote_interleave),
                                                          gather_words,
                                                          read_mask,
                                                          compact_columns};
