// Moves words between vectors and LANES records that lie `stride` bytes apart, four at a time.
#ifndef MOTE_BASE_SIMD_RECORDS_H
#define MOTE_BASE_SIMD_RECORDS_H

#include "base/simd.h"

// Four consecutive words of each record.
typedef struct vf4 {
    vf x, y, z, w;
} vf4;

// Shuffles within each group of four lanes, which every instruction set does fastest.
#if LANES == 16
#define IN_FOURS(a, b, P) __builtin_shufflevector(a, b, P(0), P(4), P(8), P(12))
#elif LANES == 8
#define IN_FOURS(a, b, P) __builtin_shufflevector(a, b, P(0), P(4))
#else
#define IN_FOURS(a, b, P) __builtin_shufflevector(a, b, P(0))
#endif
#define LOW_ONES(i) (i), (i) + LANES, (i) + 1, (i) + 1 + LANES
#define HIGH_ONES(i) (i) + 2, (i) + 2 + LANES, (i) + 3, (i) + 3 + LANES
#define LOW_PAIRS(i) (i), (i) + 1, (i) + LANES, (i) + 1 + LANES
#define HIGH_PAIRS(i) (i) + 2, (i) + 3, (i) + 2 + LANES, (i) + 3 + LANES

#if LANES > 1
// Transposes each group of four lanes.
SIMD_INLINE vf4 vf4_transpose(vf4 v)
{
    vf low_xy = IN_FOURS(v.x, v.y, LOW_ONES), high_xy = IN_FOURS(v.x, v.y, HIGH_ONES);
    vf low_zw = IN_FOURS(v.z, v.w, LOW_ONES), high_zw = IN_FOURS(v.z, v.w, HIGH_ONES);
    return (vf4){IN_FOURS(low_xy, low_zw, LOW_PAIRS), IN_FOURS(low_xy, low_zw, HIGH_PAIRS),
                 IN_FOURS(high_xy, high_zw, LOW_PAIRS), IN_FOURS(high_xy, high_zw, HIGH_PAIRS)};
}
#endif

SIMD_INLINE const void *simd_record(const void *records, size_t stride, const uint32_t *indices,
                                    size_t lane)
{
    return (const char *)records + (indices ? indices[lane] : lane) * stride;
}

// The words of every fourth record, from that of `lane` on.
SIMD_INLINE vf vf_read_records(const void *records, size_t stride, const uint32_t *indices,
                               size_t lane)
{
#define FOUR(i) _mm_loadu_ps(simd_record(records, stride, indices, lane + (i)))
#if LANES == 16
    vf two = _mm512_insertf32x4(_mm512_castps128_ps512(FOUR(0)), FOUR(4), 1);
    return _mm512_insertf32x4(_mm512_insertf32x4(two, FOUR(8), 2), FOUR(12), 3);
#elif LANES == 8
    return _mm256_set_m128(FOUR(4), FOUR(0));
#else
    return vf_load(simd_record(records, stride, indices, lane));
#endif
#undef FOUR
}

SIMD_INLINE void vf_write_records(char *records, size_t stride, vf words)
{
#if LANES >= 8
#define FOUR(i) \
    _mm_storeu_ps((float *)(records + (i)*stride), \
                  __builtin_shufflevector(words, words, i, (i) + 1, (i) + 2, (i) + 3))
    FOUR(0), FOUR(4);
#if LANES == 16
    FOUR(8), FOUR(12);
#endif
#undef FOUR
#else
    (void)stride;
    vf_store(records, words);
#endif
}

// Reads the records at LANES `indices`, or the first LANES if that is NULL.
SIMD_INLINE vf4 vf4_gather(const void *records, size_t stride, const uint32_t *indices)
{
#if LANES == 1
    vf4 words;
    memcpy(&words, simd_record(records, stride, indices, 0), sizeof words);
    return words;
#else
    return vf4_transpose((vf4){vf_read_records(records, stride, indices, 0),
                               vf_read_records(records, stride, indices, 1),
                               vf_read_records(records, stride, indices, 2),
                               vf_read_records(records, stride, indices, 3)});
#endif
}

SIMD_INLINE vf4 vf4_load(const void *records, size_t stride)
{
    return vf4_gather(records, stride, NULL);
}

SIMD_INLINE void vf4_store(void *records, size_t stride, vf4 words)
{
#if LANES == 1
    (void)stride;
    memcpy(records, &words, sizeof words);
#else
    vf4 rows = vf4_transpose(words);
    vf_write_records(records, stride, rows.x);
    vf_write_records((char *)records + stride, stride, rows.y);
    vf_write_records((char *)records + 2 * stride, stride, rows.z);
    vf_write_records((char *)records + 3 * stride, stride, rows.w);
#endif
}

#define SIMD_ALL_LANES ((1u << LANES) - 1)

// A mask of the first `count` lanes, or of all.
SIMD_INLINE vi vi_lanes_below(size_t count)
{
    return vi_less(vi_lane_index(), vi_splat(count < LANES ? (int32_t)count : LANES));
}

// Of some vi_mask_bits, of which one at least is set.
SIMD_INLINE uint32_t lowest_lane(unsigned bits)
{
#if LANES == 1
    return bits - 1;
#else
    return (uint32_t)__builtin_ctz(bits);
#endif
}

// No lane may be NaN.
SIMD_INLINE float vf_least(vf x)
{
#if LANES == 16
    return _mm512_reduce_min_ps(x);
#else
    float lanes[LANES];
    vf_store(lanes, x);
    float least = lanes[0];
    for (int lane = 1; lane < LANES; lane++)
        least = lanes[lane] < least ? lanes[lane] : least;
    return least;
#endif
}

// Lanes of a and then b, from the second on, or from a's last on.
#define FOUR_FROM(i) (i), (i) + 1, (i) + 2, (i) + 3
#if LANES == 16
#define LANES_FROM(a, b, i) \
    __builtin_shufflevector(a, b, FOUR_FROM(i), FOUR_FROM((i) + 4), FOUR_FROM((i) + 8), \
                            FOUR_FROM((i) + 12))
#elif LANES == 8
#define LANES_FROM(a, b, i) __builtin_shufflevector(a, b, FOUR_FROM(i), FOUR_FROM((i) + 4))
#elif LANES == 4
#define LANES_FROM(a, b, i) __builtin_shufflevector(a, b, FOUR_FROM(i))
#else
#define LANES_FROM(a, b, i) ((i) ? (b) : (a))
#endif

SIMD_INLINE vf vf_shift_down(vf a, vf b)
{
    return LANES_FROM(a, b, 1);
}

SIMD_INLINE vf vf_shift_up(vf a, vf b)
{
    return LANES_FROM(a, b, LANES - 1);
}

// Writes the four vectors as they are, `stride` bytes apart.
SIMD_INLINE void vf4_store_apart(void *to, size_t stride, vf4 vectors)
{
    vf_store(to, vectors.x);
    vf_store((char *)to + stride, vectors.y);
    vf_store((char *)to + 2 * stride, vectors.z);
    vf_store((char *)to + 3 * stride, vectors.w);
}

#endif
