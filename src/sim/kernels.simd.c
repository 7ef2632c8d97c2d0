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
    for (uint32_t i = 0; i < count; i += LANES) {
        // Bursts leave long runs of one index, and single loads beat the gather instructions.
        vi at = vi_load(indices + i);
        uint32_t first = indices[i], last = indices[i + LANES - 1];
        vi is_first = vi_equal(at, vi_splat((int32_t)first));
        bool two_runs =
            vi_mask_bits(is_first | vi_equal(at, vi_splat((int32_t)last))) == (1u << LANES) - 1;
        if (two_runs)
            vi_store(to + i, vi_select(is_first, vi_splat((int32_t)table[first].bits),
                                       vi_splat((int32_t)table[last].bits)));
        else
            UNROLLED for (size_t lane = i; lane < i + LANES; lane++) to[lane] =
                table[indices[lane]];
    }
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

// The lanes whose bits are set, in order, and then any others.
SIMD_INLINE vi set_lanes_first(uint32_t bits)
{
#if LANES == 16
    return (vi)_mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)vi_lane_index());
#else
    int32_t order[LANES + 1] = {0};
    for (int lane = 0, found = 0; lane < LANES; found += (int)(bits >> lane++ & 1))
        order[found] = lane;
    return vi_load(order);
#endif
}

static void compact_columns(mote_word *const *columns, int column_count, const mote_lanes *kept,
                            uint32_t count)
{
    const uint32_t all = (1u << LANES) - 1;
    vi orders[MOTE_PAGE_SIZE / LANES];
    uint32_t places[MOTE_PAGE_SIZE / LANES];
    size_t vectors = (count + LANES - 1) / LANES, unmoved = 0;
    for (size_t i = 0, place = 0; i < vectors; i++) {
        uint32_t bits = (uint32_t)(kept->bits[i * LANES / 64] >> i * LANES % 64) & all;
        orders[i] = LANES < 16 && bits == all ? vi_lane_index() : set_lanes_first(bits);
        places[i] = (uint32_t)place;
        place += count_ones(bits);
        unmoved += place == (i + 1) * LANES;
    }
    for (int column = 0; column < column_count; column++) {
        mote_word *words = columns[column];
        for (size_t i = unmoved; i < vectors; i++)
            vi_store(words + places[i], vi_permute(vi_load(words + i * LANES), orders[i]));
    }
}

const mote_sim_kernels MOTE_AT_LEVEL(mote_sim_kernels) = {MOTE_AT_LEVEL(mote_interpret),
                                                          MOTE_AT_LEVEL(mote_find_loop),
                                                          MOTE_AT_LEVEL(mote_interleave),
                                                          gather_words,
                                                          read_mask,
                                                          compact_columns};
