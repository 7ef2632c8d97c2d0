// What the renderer needs of an instruction set, beyond base/simd.h. Every level gives the same
// bits.
#ifndef MOTE_RASTER_LANES_H
#define MOTE_RASTER_LANES_H

#include "base/memory.h"
#include "base/simd.h"

#if LANES == 16
#define X86_VECTOR __m512i
#define X86_CALL(name, ...) ((vi)_mm512_##name(__VA_ARGS__))
#elif LANES == 8
#define X86_VECTOR __m256i
#define X86_CALL(name, ...) ((vi)_mm256_##name(__VA_ARGS__))
#endif

#define LANE_OF(type, vector, lane) (((const type *)&(vector))[lane])
#define ALL_LANES ((1u << LANES) - 1)

SIMD_INLINE vf vf_saturate(vf x)
{
    return vf_clamp(x, 0, 1);
}

// From 0 to `high`, for x that is no NaN. Such floats are ordered as their bits are, and integer
// comparisons leave the floating-point units free.
SIMD_INLINE vf vf_clamp_positive(vf x, vf high)
{
#if LANES >= 8
    vi positive = X86_CALL(max_epi32, (X86_VECTOR)x, (X86_VECTOR)vi_splat(0));
    return (vf)X86_CALL(min_epi32, (X86_VECTOR)positive, (X86_VECTOR)high);
#else
    return vf_min(vf_max(x, vf_splat(0)), high);
#endif
}

// Without a branch. NaN becomes `low`.
SIMD_INLINE float clamp_float(float x, float low, float high)
{
    vf clamped = vf_clamp(vf_splat(x), low, high);
    return LANE_OF(float, clamped, 0);
}

SIMD_INLINE vf vf_keep(vi mask, vf x)
{
    return vf_from_bits(mask & vf_bits(x));
}

SIMD_INLINE vf vf_length(vf x, vf y)
{
    return vf_sqrt(x * x + y * y);
}

// The byte that lies `index` bytes into each lane's memory, from 0 to 1.
SIMD_INLINE vf vf_from_byte(vi words, int index)
{
    return vi_to_float((vi)((vu)words >> 8 * index & 255)) * (1.0f / 255);
}

// Joins runs of four floats that lie `step` floats apart.
SIMD_INLINE vf vf_load_fours(const float *from, ptrdiff_t step)
{
#if LANES == 16
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu2_m128(from + step, from)),
                              _mm256_loadu2_m128(from + 3 * step, from + 2 * step), 1);
#elif LANES == 8
    return _mm256_loadu2_m128(from + step, from);
#else
    (void)step;
    return vf_load(from);
#endif
}

// Alternate lanes of a and b, over two vectors.
SIMD_INLINE void vi_interleave(vi a, vi b, vi *pair)
{
    pair[0] = vi_zip_low(a, b);
    pair[1] = LANES == 1 ? b : vi_zip_high(a, b);
}

// Lanes 0, 2, 4, ... of the two vectors from `from` on.
SIMD_INLINE vf vf_load_evens(const float *from)
{
#if LANES == 1
    return *from;
#else
    vi a = vi_load(from), b = vi_load(from + LANES);
#if LANES == 4
    return (vf)__builtin_shufflevector(a, b, 0, 2, 4, 6);
#elif LANES == 8
    return (vf)__builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14);
#else
    return (vf)__builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28,
                                       30);
#endif
#endif
}

// The word at each of LANES indices. Separate loads beat the gather instructions.
SIMD_INLINE vi vi_fetch(const uint8_t *words, const uint32_t *index)
{
#if LANES == 16
    __m512 quarters[4];
    for (int first = 0; first < 4; first++) {
#define FETCH(lane) _mm_load_ss((const float *)(words + (size_t)index[lane] * 4))
        quarters[first] = _mm512_broadcastss_ps(FETCH(first));
        for (int lane = 4; lane < 16; lane += 4)
            quarters[first] = _mm512_mask_broadcastss_ps(quarters[first], (__mmask16)(15 << lane),
                                                         FETCH(first + lane));
#undef FETCH
    }
    return (vi)_mm512_shuffle_ps(_mm512_unpacklo_ps(quarters[0], quarters[1]),
                                 _mm512_unpacklo_ps(quarters[2], quarters[3]), 0x44);
#elif LANES == 8
#define FETCH(lane) _mm256_broadcast_ss((const float *)(words + (size_t)index[lane] * 4))
    vf low = _mm256_blend_ps(_mm256_blend_ps(FETCH(0), FETCH(1), 0x02),
                             _mm256_blend_ps(FETCH(2), FETCH(3), 0x08), 0x0c);
    vf high = _mm256_blend_ps(_mm256_blend_ps(FETCH(4), FETCH(5), 0x20),
                              _mm256_blend_ps(FETCH(6), FETCH(7), 0x80), 0xc0);
#undef FETCH
    return (vi)_mm256_blend_ps(low, high, 0xf0);
#elif LANES == 4
    int32_t word[4];
    for (int lane = 0; lane < 4; lane++)
        memcpy(&word[lane], words + (size_t)index[lane] * 4, 4);
    return (vi){word[0], word[1], word[2], word[3]};
#else
    return vi_gather(words, vi_load(index));
#endif
}

#if LANES > 1
// The four words at items[index[lane]], items[index[lane + 4]] and so on.
SIMD_INLINE vi vi_fetch_column(const uint8_t *items, size_t size, const uint32_t *index, int lane)
{
#define ITEM(at) ((const void *)(items + index[lane + (at)] * size))
#if LANES == 16
    return (vi)_mm512_inserti32x8(_mm512_castsi256_si512(_mm256_loadu2_m128i(ITEM(4), ITEM(0))),
                                  _mm256_loadu2_m128i(ITEM(12), ITEM(8)), 1);
#elif LANES == 8
    return (vi)_mm256_loadu2_m128i(ITEM(4), ITEM(0));
#else
    return vi_load(ITEM(0));
#endif
#undef ITEM
}

// Transposes each block of four lanes by four vectors.
SIMD_INLINE void vi_transpose(vi *rows)
{
#if LANES == 4
    vi even[2], odd[2];
    vi_interleave(rows[0], rows[2], even);
    vi_interleave(rows[1], rows[3], odd);
    vi_interleave(even[0], odd[0], rows);
    vi_interleave(even[1], odd[1], rows + 2);
#else
#define UNPACK(name, a, b) X86_CALL(name, (X86_VECTOR)(a), (X86_VECTOR)(b))
    vi a = UNPACK(unpacklo_epi32, rows[0], rows[1]), b = UNPACK(unpacklo_epi32, rows[2], rows[3]);
    vi c = UNPACK(unpackhi_epi32, rows[0], rows[1]), d = UNPACK(unpackhi_epi32, rows[2], rows[3]);
    rows[0] = UNPACK(unpacklo_epi64, a, b);
    rows[1] = UNPACK(unpackhi_epi64, a, b);
    rows[2] = UNPACK(unpacklo_epi64, c, d);
    rows[3] = UNPACK(unpackhi_epi64, c, d);
#undef UNPACK
#endif
}
#endif

// The first four words of items[index[lane]], one vector for each word.
SIMD_INLINE void vi_fetch_fours(const void *items, size_t size, const uint32_t *index, vi *words)
{
#if LANES == 1
    memcpy(words, (const uint8_t *)items + *index * size, 4 * sizeof *words);
#else
    for (int lane = 0; lane < 4; lane++)
        words[lane] = vi_fetch_column(items, size, index, lane);
    vi_transpose(words);
#endif
}

// Bilinear filtering works on a word of four signed bytes: upper left, lower left, upper right,
// lower right. Its weights come from the low bytes of two coordinates, and add up to 255 each.
#define BILINEAR_UNIT (255.0f * 255 * 255)
#define BILINEAR_BIAS (128 * 255 * 255)

typedef struct bilinear_weights {
    vi across, down;
} bilinear_weights;

#if LANES >= 8
// Rearranges each 16 bytes; `order` gives the sources of its four words.
SIMD_INLINE vi vi_shuffle_bytes(vi x, uint32_t first, uint32_t step)
{
    vu order = (vu)(vi_lane_index() & 3) * step + first;
    return X86_CALL(shuffle_epi8, (X86_VECTOR)x, (X86_VECTOR)order);
}

SIMD_INLINE bilinear_weights weigh_bilinear(vi u, vi v)
{
    return (bilinear_weights){vi_shuffle_bytes(u, 0x80008000u, 0x00040004u) ^ 0xff,
                              vi_shuffle_bytes(v, 0, 0x04040404u) ^ 0x00ff00ff};
}

SIMD_INLINE vf filter_bilinear(vi texels, bilinear_weights weights)
{
    vi columns = X86_CALL(maddubs_epi16, (X86_VECTOR)weights.down, (X86_VECTOR)texels);
    vi sum = X86_CALL(madd_epi16, (X86_VECTOR)columns, (X86_VECTOR)weights.across);
    return vi_to_float(sum + BILINEAR_BIAS);
}
#elif LANES == 4
typedef int16_t vi_halves __attribute__((vector_size(16)));
typedef uint16_t vu_halves __attribute__((vector_size(16)));

SIMD_INLINE bilinear_weights weigh_bilinear(vi u, vi v)
{
    u &= 255;
    v &= 255;
    return (bilinear_weights){(u | u << 16) ^ 0xff, v | v << 16};
}

SIMD_INLINE vf filter_bilinear(vi texels, bilinear_weights weights)
{
    vi_halves upper = (vi_halves)((vu_halves)texels << 8) >> 8, lower = (vi_halves)texels >> 8;
    vi_halves down = (vi_halves)weights.down;
    vi columns = (vi)(upper * (down ^ 255) + lower * down);
#if defined(__x86_64__)
    vi sum = (vi)_mm_madd_epi16((__m128i)columns, (__m128i)weights.across);
#elif defined(__wasm__)
    vi sum = (vi)wasm_i32x4_dot_i16x8((v128_t)columns, (v128_t)weights.across);
#else
    int16x8_t a = (int16x8_t)columns, b = (int16x8_t)weights.across;
    vi sum = (vi)vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
#endif
    return vi_to_float(sum + BILINEAR_BIAS);
}
#else
SIMD_INLINE bilinear_weights weigh_bilinear(vi u, vi v)
{
    return (bilinear_weights){u & 255, v & 255};
}

SIMD_INLINE vf filter_bilinear(vi texels, bilinear_weights weights)
{
    vu bytes = (vu)texels ^ 0x80808080u, down = (vu)weights.down, across = (vu)weights.across;
    vu columns = (bytes & 0x00ff00ff) * (255 - down) + (bytes >> 8 & 0x00ff00ff) * down;
    return vi_to_float((vi)((columns & 0xffff) * (255 - across) + (columns >> 16) * across));
}
#endif

// The word for filter_bilinear of each channel, from colour texels.
SIMD_INLINE void fetch_color_texels(const uint8_t *texels, const uint32_t *index, vi *channels)
{
#if LANES >= 8
    for (int lane = 0; lane < 4; lane++)
        channels[lane] =
            vi_shuffle_bytes(vi_fetch_column(texels, 8, index, lane), 0x09080100u, 0x02020202u);
    vi_transpose(channels);
#else
    vi words[4];
    vi_fetch_fours(texels, 8, index, words);
    for (int pair = 0; pair < 2; pair++) {
        vu left = (vu)words[pair], right = (vu)words[pair + 2];
        channels[2 * pair] = (vi)((left & 0xffff) | right << 16);
        channels[2 * pair + 1] = (vi)(left >> 16 | (right & 0xffff0000u));
    }
#endif
}

// From 0 to `top`, rounded to the nearest and ties to even.
SIMD_INLINE vu vf_quantise(vf x, float top)
{
    return (vu)vf_bits(vf_saturate(x) * top + 0x1p23f) & 0xffff;
}

SIMD_INLINE vi pack_bytes(vf r, vf g, vf b, vf a)
{
#if LANES >= 8
#define WHOLE(x) ((X86_VECTOR)X86_CALL(cvtps_epi32, vf_min((x)*255.0f, vf_splat(255))))
    vi first = X86_CALL(packs_epi32, WHOLE(r), WHOLE(g)),
       second = X86_CALL(packs_epi32, WHOLE(b), WHOLE(a));
#undef WHOLE
    return vi_shuffle_bytes(X86_CALL(packus_epi16, (X86_VECTOR)first, (X86_VECTOR)second),
                            0x0c080400u, 0x01010101u);
#else
    return (vi)(vf_quantise(r, 255) | vf_quantise(g, 255) << 8 | vf_quantise(b, 255) << 16 |
                vf_quantise(a, 255) << 24);
#endif
}

#undef X86_VECTOR
#undef X86_CALL

#endif
