// Elementary functions from +, -, * and / alone, so that every machine gives the same bits.
// They are total: outside its domain each gives the nearest finite answer.
#ifndef MOTE_BASE_SIMD_MATH_H
#define MOTE_BASE_SIMD_MATH_H

#include "base/hash.h"
#include "base/simd.h"

// Adding this rounds to a whole number, which then sits in the low bits.
#define SIMD_ROUNDER 0x1.8p23f

// Taylor series about 0, for |r| <= pi / 2. The last term is raised so that it ends at exactly 1.
SIMD_INLINE vf vf_sin_near_zero(vf r)
{
    vf s = r * r;
    vf series = (s * 2.2e-10f - 1.0f / 39916800) * s + 1.0f / 362880;
    series = ((series * s - 1.0f / 5040) * s + 1.0f / 120) * s - 1.0f / 6;
    return vf_clamp(r + r * s * series, -1, 1);
}

// x - half_turns * pi. The first two parts of pi are short enough for exact products.
SIMD_INLINE vf vf_minus_half_turns(vf x, vf half_turns)
{
    vf r = ((x - half_turns * 3.140625f) - half_turns * 0x1.fb4p-11f) - half_turns * 1.5099580e-7f;
    return vf_clamp(r, -2, 2);
}

SIMD_INLINE vf vf_sin(vf x)
{
    vf rounded = vf_clamp(x * 0.318309886f, -0x1p21f, 0x1p21f) + SIMD_ROUNDER;
    vf r = vf_minus_half_turns(x, rounded - SIMD_ROUNDER);
    return vf_flip_sign(vf_sin_near_zero(r), (vi)((vu)vf_bits(rounded) << 31));
}

SIMD_INLINE vf vf_cos(vf x)
{
    vf rounded = (vf_clamp(x * 0.318309886f, -0x1p21f, 0x1p21f) + 0.5f) + SIMD_ROUNDER;
    vf r = vf_minus_half_turns(x, (rounded - SIMD_ROUNDER) - 0.5f);
    return vf_flip_sign(vf_sin_near_zero(r), (vi)((vu)vf_bits(rounded) << 31));
}

// 0 below -87, so that no denormal comes out.
SIMD_INLINE vf vf_exp(vf x)
{
    vf bounded = vf_clamp(x, -87, 88);
    vf rounded = bounded * 1.44269504f + SIMD_ROUNDER;
    vf octaves = rounded - SIMD_ROUNDER;
    vf r = (bounded - octaves * 0.693359375f) + octaves * 2.12194440e-4f;
    vf series = ((r * (1.0f / 720) + 1.0f / 120) * r + 1.0f / 24) * r + 1.0f / 6;
    series = ((series * r + 0.5f) * r + 1.0f) * r + 1.0f;
    vi scaled = (vi)((vu)vf_bits(series) + ((vu)vf_bits(rounded) << 23));
    return vf_from_bits(scaled & vf_less(vf_splat(-87), x));
}

SIMD_INLINE vf vf_log(vf x)
{
    // x = m 2^e with m within a factor of sqrt(2) of 1; then log m = 2 atanh((m - 1) / (m + 1)).
    vi bits = vf_bits(vf_clamp(x, 0x1p-126f, 0x1.fffffep127f));
    vi octaves = (bits - 0x3f3504f3) >> 23;
    vf m = vf_from_bits(bits - octaves * 0x800000);
    vf z = (m - 1.0f) / (m + 1.0f), s = z * z;
    vf series = (((s * (2.0f / 9) + 2.0f / 7) * s + 2.0f / 5) * s + 2.0f / 3) * s + 2.0f;
    vf e = vi_to_float(octaves);
    return e * 0.693359375f + (z * series - e * 2.12194440e-4f);
}

SIMD_INLINE vf vf_atan2(vf y, vf x)
{
    vf ax = vf_clamp(vf_abs(x), 0, 1e38f), ay = vf_clamp(vf_abs(y), 0, 1e38f);
    vf small = vf_min(ax, ay), large = vf_max(vf_max(ax, ay), vf_splat(0x1p-126f));
    // Above tan(pi / 8), measure from the diagonal, so that the series stays short.
    vi diagonal = vf_less(large * 0.41421356f, small);
    vf z = vf_select(diagonal, small - large, small) / vf_select(diagonal, small + large, large);
    vf s = z * z;
    vf series = ((s * (-1.0f / 15) + 1.0f / 13) * s - 1.0f / 11) * s + 1.0f / 9;
    series = ((series * s - 1.0f / 7) * s + 1.0f / 5) * s - 1.0f / 3;
    vf angle = (z + z * s * series) + vf_select(diagonal, vf_splat(0.785398163f), vf_splat(0));
    angle = vf_select(vf_less(ax, ay), 1.57079633f - angle, angle);
    angle = vf_select(vf_less(x, vf_splat(0)), 3.14159265f - angle, angle);
    return vf_flip_sign(angle, vf_less(y, vf_splat(0)));
}

// mote_mix, lane by lane.
SIMD_INLINE vu vu_mix(vu x)
{
    x = (x ^ x >> 16) * MOTE_MIX_FIRST;
    x = (x ^ x >> 15) * MOTE_MIX_SECOND;
    return x ^ x >> 16;
}

#endif
