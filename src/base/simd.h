// Vectors of LANES floats (vf) or 32-bit integers (vi, vu), for *.simd.c files.
//
// C's arithmetic and bitwise operators work on them at every level. Comparisons do not: use the
// functions here, whose masks have all bits set or none. Every level gives the same bits.
#ifndef MOTE_BASE_SIMD_H
#define MOTE_BASE_SIMD_H

#include "base/cpu.h"

#include <math.h>
#include <string.h>

#ifndef MOTE_LEVEL
#define MOTE_LEVEL MOTE_LEVEL_SCALAR
#endif

#if MOTE_LEVEL == MOTE_LEVEL_SCALAR
#define LANES 1
#elif MOTE_LEVEL == MOTE_LEVEL_128
#define LANES 4
#elif MOTE_LEVEL == MOTE_LEVEL_AVX2
#define LANES 8
#else
#define LANES 16
#endif

#if LANES > 1 && defined(__x86_64__)
#include <immintrin.h>
#elif LANES > 1 && defined(__aarch64__)
#include <arm_neon.h>
#elif LANES > 1
#include <wasm_simd128.h>
#endif

#ifdef __GNUC__
#define SIMD_INLINE static inline __attribute__((always_inline, unused))
#define UNROLLED _Pragma("GCC unroll 8")
#else
#define SIMD_INLINE static inline
#define UNROLLED
#endif

// clang-format off
#if LANES == 1
typedef float vf;
typedef int32_t vi;
typedef uint32_t vu;
SIMD_INLINE vi vf_bits(vf x) { vi bits; memcpy(&bits, &x, sizeof bits); return bits; }
SIMD_INLINE vf vf_from_bits(vi bits) { vf x; memcpy(&x, &bits, sizeof x); return x; }
SIMD_INLINE vf vi_to_float(vi x) { return (vf)x; }
SIMD_INLINE vi vf_truncate(vf x) { return (vi)x; } // x must fit: clamp it first
SIMD_INLINE vi vi_splat(int32_t x) { return x; }
#define SIMD_MASK(comparison) (-(vi)(comparison))
#else
typedef float vf __attribute__((vector_size(LANES * 4)));
typedef int32_t vi __attribute__((vector_size(LANES * 4)));
typedef uint32_t vu __attribute__((vector_size(LANES * 4)));
SIMD_INLINE vi vf_bits(vf x) { return (vi)x; }
SIMD_INLINE vf vf_from_bits(vi bits) { return (vf)bits; }
SIMD_INLINE vf vi_to_float(vi x) { return __builtin_convertvector(x, vf); }
SIMD_INLINE vi vf_truncate(vf x) { return __builtin_convertvector(x, vi); }
SIMD_INLINE vi vi_splat(int32_t x) { return (vi){0} + x; }
#define SIMD_MASK(comparison) (comparison)
#endif

SIMD_INLINE vf vf_splat(float x) { int32_t bits; memcpy(&bits, &x, sizeof bits); return vf_from_bits(vi_splat(bits)); }
SIMD_INLINE vf vf_load(const void *from) { vf x; memcpy(&x, from, sizeof x); return x; }
SIMD_INLINE vi vi_load(const void *from) { vi x; memcpy(&x, from, sizeof x); return x; }
SIMD_INLINE void vf_store(void *to, vf x) { memcpy(to, &x, sizeof x); }
SIMD_INLINE void vi_store(void *to, vi x) { memcpy(to, &x, sizeof x); }

SIMD_INLINE vi vf_less(vf a, vf b) { return SIMD_MASK(a < b); }
SIMD_INLINE vi vf_less_equal(vf a, vf b) { return SIMD_MASK(a <= b); }
SIMD_INLINE vi vf_equal(vf a, vf b) { return SIMD_MASK(a == b); }
SIMD_INLINE vi vi_less(vi a, vi b) { return SIMD_MASK(a < b); }
SIMD_INLINE vi vi_equal(vi a, vi b) { return SIMD_MASK(a == b); }
SIMD_INLINE vi vi_select(vi mask, vi yes, vi no) { return (mask & yes) | (~mask & no); }
SIMD_INLINE vf vf_select(vi mask, vf yes, vf no) { return vf_from_bits(vi_select(mask, vf_bits(yes), vf_bits(no))); }
SIMD_INLINE vf vf_abs(vf x) { return vf_from_bits(vf_bits(x) & INT32_MAX); }
SIMD_INLINE vf vf_flip_sign(vf x, vi sign) { return vf_from_bits(vf_bits(x) ^ (sign & INT32_MIN)); }

// What each instruction set does best by itself. min and max give `b` if either is NaN.
// vi_mask_bits has one bit for each lane of a mask.
#if LANES == 16
SIMD_INLINE vf vf_min(vf a, vf b) { return _mm512_min_ps(a, b); }
SIMD_INLINE vf vf_max(vf a, vf b) { return _mm512_max_ps(a, b); }
SIMD_INLINE vf vf_sqrt(vf x) { return _mm512_sqrt_ps(x); }
SIMD_INLINE vf vf_floor(vf x) { return _mm512_floor_ps(x); }
SIMD_INLINE unsigned vi_mask_bits(vi mask) { return _mm512_movepi32_mask((__m512i)mask); }
#elif LANES == 8
SIMD_INLINE vf vf_min(vf a, vf b) { return _mm256_min_ps(a, b); }
SIMD_INLINE vf vf_max(vf a, vf b) { return _mm256_max_ps(a, b); }
SIMD_INLINE vf vf_sqrt(vf x) { return _mm256_sqrt_ps(x); }
SIMD_INLINE vf vf_floor(vf x) { return _mm256_floor_ps(x); }
SIMD_INLINE unsigned vi_mask_bits(vi mask) { return (unsigned)_mm256_movemask_ps((vf)mask); }
#elif LANES == 4 && defined(__x86_64__)
SIMD_INLINE vf vf_min(vf a, vf b) { return _mm_min_ps(a, b); }
SIMD_INLINE vf vf_max(vf a, vf b) { return _mm_max_ps(a, b); }
SIMD_INLINE vf vf_sqrt(vf x) { return _mm_sqrt_ps(x); }
SIMD_INLINE vf vf_floor(vf x)
{
    vf whole = vi_to_float((vi)_mm_cvttps_epi32(x));
    whole = whole + vi_to_float(vf_less(x, whole));
    whole = vf_from_bits(vf_bits(whole) | (vf_bits(x) & INT32_MIN));
    return vf_select(vf_less(vf_abs(x), vf_splat(0x1p23f)), whole, x);
}
SIMD_INLINE unsigned vi_mask_bits(vi mask) { return (unsigned)_mm_movemask_ps((vf)mask); }
#elif LANES == 4 && defined(__wasm_simd128__)
SIMD_INLINE vf vf_min(vf a, vf b) { return (vf)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
SIMD_INLINE vf vf_max(vf a, vf b) { return (vf)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
SIMD_INLINE vf vf_sqrt(vf x) { return (vf)wasm_f32x4_sqrt((v128_t)x); }
SIMD_INLINE vf vf_floor(vf x) { return (vf)wasm_f32x4_floor((v128_t)x); }
SIMD_INLINE unsigned vi_mask_bits(vi mask) { return wasm_i32x4_bitmask((v128_t)mask); }
#else
SIMD_INLINE vf vf_min(vf a, vf b) { return vf_select(vf_less(a, b), a, b); }
SIMD_INLINE vf vf_max(vf a, vf b) { return vf_select(vf_less(b, a), a, b); }
#if LANES == 4
SIMD_INLINE vf vf_sqrt(vf x) { return (vf)vsqrtq_f32((float32x4_t)x); }
SIMD_INLINE vf vf_floor(vf x) { return (vf)vrndmq_f32((float32x4_t)x); }
SIMD_INLINE unsigned vi_mask_bits(vi mask) { return vaddvq_u32((uint32x4_t)(mask & (vi){1, 2, 4, 8})); }
#else
SIMD_INLINE vf vf_sqrt(vf x) { return sqrtf(x); }
SIMD_INLINE vf vf_floor(vf x) { return floorf(x); }
SIMD_INLINE unsigned vi_mask_bits(vi mask) { return (unsigned)mask & 1; }
#endif
#endif

// NaN becomes `low`.
SIMD_INLINE vf vf_clamp(vf x, float low, float high) { return vf_min(vf_max(x, vf_splat(low)), vf_splat(high)); }

// Alternate lanes of a and b, from their first or second halves.
#if LANES == 16
SIMD_INLINE vi vi_zip_low(vi a, vi b) { return __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23); }
SIMD_INLINE vi vi_zip_high(vi a, vi b) { return __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31); }
#elif LANES == 8
SIMD_INLINE vi vi_zip_low(vi a, vi b) { return __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11); }
SIMD_INLINE vi vi_zip_high(vi a, vi b) { return __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15); }
#elif LANES == 4
SIMD_INLINE vi vi_zip_low(vi a, vi b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); }
SIMD_INLINE vi vi_zip_high(vi a, vi b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); }
#else
SIMD_INLINE vi vi_zip_low(vi a, vi b) { (void)b; return a; }
SIMD_INLINE vi vi_zip_high(vi a, vi b) { (void)a; return b; }
#endif
// clang-format on

// 0, 1, 2, ...
SIMD_INLINE vi vi_lane_index(void)
{
    static const int32_t indices[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vi_load(indices);
}

// Reads 32-bit words at `index`.
SIMD_INLINE vi vi_gather(const void *words, vi index)
{
#if LANES == 16
    return (vi)_mm512_i32gather_epi32((__m512i)index, words, 4);
#elif LANES == 8
    return (vi)_mm256_i32gather_epi32((const int *)words, (__m256i)index, 4);
#else
    int32_t at[LANES], gathered[LANES];
    vi_store(at, index);
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&gathered[lane], (const char *)words + (ptrdiff_t)at[lane] * 4, 4);
    return vi_load(gathered);
#endif
}

// Lane i of the result is lane index[i] of x.
SIMD_INLINE vi vi_permute(vi x, vi index)
{
#if LANES == 16
    return (vi)_mm512_permutexvar_epi32((__m512i)index, (__m512i)x);
#elif LANES == 8
    return (vi)_mm256_permutevar8x32_epi32((__m256i)x, (__m256i)index);
#elif LANES == 4 && defined(__aarch64__)
    return (vi)vqtbl1q_u8((uint8x16_t)x, (uint8x16_t)((vu)index * 0x04040404u + 0x03020100u));
#elif LANES == 4 && defined(__wasm_simd128__)
    return (vi)wasm_i8x16_swizzle((v128_t)x, (v128_t)((vu)index * 0x04040404u + 0x03020100u));
#else
    return vi_gather(&x, index & (LANES - 1));
#endif
}

#endif
