// The longer operations of compile/ops.h, at any vector width.
#ifndef MOTE_COMPILE_OP_KERNELS_H
#define MOTE_COMPILE_OP_KERNELS_H

#include "base/simd_math.h"
#include "compile/ops.h"

SIMD_INLINE vu op_unsigned(vf x)
{
    return (vu)vf_bits(x);
}

SIMD_INLINE vf op_word(vu x)
{
    return vf_from_bits((vi)x);
}

// Seeds are hashes already, so one multiplication by a number of the call site's own is enough.
SIMD_INLINE vf op_random(vf seed, uint32_t site)
{
    return vi_to_float((vi)((op_unsigned(seed) ^ site) * (site * MOTE_MIX_SECOND | 1) >> 8));
}

// The inverse of mote_mix.
SIMD_INLINE vu op_unmix(vu x)
{
    x = (x ^ x >> 16) * 0x43021123u;
    x = (x ^ x >> 15 ^ x >> 30) * 0x1d69e2a5u;
    return x ^ x >> 16;
}

// The index of the last key that x has reached, or 0.
SIMD_INLINE vf op_segment(vf x, mote_op_data keys)
{
    vi index = vi_splat(0);
    for (uint32_t i = 1; i < keys.count; i++)
#if LANES == 16
        index = (vi)_mm512_mask_mov_epi32(
            (__m512i)index, _mm512_cmp_ps_mask(vf_splat(keys.table[i]), x, _CMP_LE_OQ),
            (__m512i)vi_splat((int32_t)i));
#else
        index -= vf_less_equal(vf_splat(keys.table[i]), x);
#endif
    return vf_from_bits(index);
}

// Lanes that nobody reads may hold any index, so none may lead outside the table.
SIMD_INLINE vf op_look_up(const float *table, uint32_t count, vf index)
{
    vi at = vf_bits(index);
#if LANES == 8
    if (count <= MOTE_SMALL_TABLE) // twice as quick as a permutation across both halves
        return _mm256_permutevar_ps(_mm256_broadcast_ps((const __m128 *)table), (__m256i)at);
#endif
    if (LANES > 1 && count <= LANES)
        return vf_from_bits(vi_permute(vi_load(table), at));
    at &= INT32_MAX;
    return vf_from_bits(vi_gather(table, at & vi_less(at, vi_splat((int32_t)count))));
}

// A parabola each half turn: close to a sine, as smooth as a flow needs, and far cheaper.
SIMD_INLINE vf op_wave(vf turns)
{
    vf r = turns - vf_floor(turns + 0.5f);
    return r * (8.0f - 16.0f * vf_abs(r));
}

SIMD_INLINE vf op_noise_corner(vu hash, vf x, vf y, vf z)
{
    hash = (hash ^ hash >> 15) * MOTE_MIX_SECOND;
    return vi_to_float((vi)hash) * x + vi_to_float((vi)(hash << 8)) * y +
           vi_to_float((vi)(hash << 16)) * z;
}

SIMD_INLINE vf op_noise_blend(vf low, vf high, vf t)
{
    return low + (high - low) * (t * t * t * (t * (t * 6.0f - 15.0f) + 10.0f));
}

SIMD_INLINE vf op_noise_layer(vu hash, vf x, vf y, vf z)
{
    const uint32_t step_x = 0x8da6b343u, step_y = 0xd8163841u;
    vf low = op_noise_blend(op_noise_corner(hash, x, y, z),
                            op_noise_corner(hash + step_x, x - 1.0f, y, z), x);
    vf high = op_noise_blend(op_noise_corner(hash + step_y, x, y - 1.0f, z),
                             op_noise_corner(hash + (step_x + step_y), x - 1.0f, y - 1.0f, z), x);
    return op_noise_blend(low, high, y);
}

// Gradient noise in [-1, 1]. The lattice is shifted so that whole numbers are not all zeros.
SIMD_INLINE vf op_noise(vf x, vf y, vf z)
{
    const uint32_t step_z = 0xcb1ab31fu;
    x = vf_clamp(x + 0.37f, -1e9f, 1e9f);
    y = vf_clamp(y + 0.61f, -1e9f, 1e9f);
    z = vf_clamp(z + 0.29f, -1e9f, 1e9f);
    vf cell_x = vf_floor(x), cell_y = vf_floor(y), cell_z = vf_floor(z);
    vu hash = (vu)vf_truncate(cell_x) * 0x8da6b343u + (vu)vf_truncate(cell_y) * 0xd8163841u +
              (vu)vf_truncate(cell_z) * step_z + MOTE_MIX_FIRST;
    x -= cell_x;
    y -= cell_y;
    z -= cell_z;
    vf value = op_noise_blend(op_noise_layer(hash, x, y, z),
                              op_noise_layer(hash + step_z, x, y, z - 1.0f), z);
    return vf_clamp(value * 0x1.cp-31f, -1, 1);
}

// (x - 1 + exp(-x)) / x^2: the distance, in units of a t^2, that acceleration a covers against
// drag x / t. Near 0 the formula cancels, so its series takes over.
SIMD_INLINE vf op_decay(vf x)
{
    vf series = ((x * (-1.0f / 362880) + 1.0f / 40320) * x - 1.0f / 5040) * x + 1.0f / 720;
    series = (((series * x - 1.0f / 120) * x + 1.0f / 24) * x - 1.0f / 6) * x + 0.5f;
    vf large = vf_clamp(x, 0.75f, 1e18f);
    vf direct = (large - 1.0f + vf_exp(-large)) / (large * large);
    return vf_select(vf_less(x, vf_splat(0.75f)), series, direct);
}

// A dying velocity would stay among the denormals for ever, which some CPUs handle very slowly.
SIMD_INLINE vf op_flush(vf x)
{
    return vf_from_bits(vf_bits(x) & ~vf_less(vf_abs(x), vf_splat(1e-18f)));
}

// Components lie from 0 to 255. The rounder's own bits end up as a constant, which is taken away.
SIMD_INLINE vf op_pack_bytes(vf r, vf g, vf b, vf a)
{
    const uint32_t rounder = 0x4b400000u;
    vu low = op_unsigned(r + SIMD_ROUNDER) + (op_unsigned(g + SIMD_ROUNDER) << 8);
    vu high = (op_unsigned(b + SIMD_ROUNDER) << 16) + (op_unsigned(a + SIMD_ROUNDER) << 24);
    return op_word(low + high - (rounder + (rounder << 8)));
}

SIMD_INLINE vf op_pack(vf r, vf g, vf b, vf a)
{
    return op_pack_bytes(r * 255.0f, g * 255.0f, b * 255.0f, a * 255.0f);
}

SIMD_INLINE vf op_offset(vf x, vf segment, mote_op_data keys)
{
    return vf_clamp(x - op_look_up(keys.table, keys.count, segment), 0, 1e30f);
}

SIMD_INLINE vf op_ramp(vf offset, vf segment, mote_op_data k, size_t row)
{
    const float *values = k.table + row * MOTE_TABLE_SIZE(k.count);
    return op_look_up(values, k.count, segment) +
           offset * op_look_up(values + MOTE_TABLE_SIZE(k.count), k.count, segment);
}

SIMD_INLINE vf op_curve(vf x, mote_op_data k)
{
    vf segment = op_segment(x, k);
    return op_ramp(op_offset(x, segment, k), segment, k, 1);
}

SIMD_INLINE vf op_gradient(vf x, mote_op_data k)
{
    vf segment = op_segment(x, k), offset = op_offset(x, segment, k);
    return op_pack_bytes(op_ramp(offset, segment, k, 1), op_ramp(offset, segment, k, 3),
                         op_ramp(offset, segment, k, 5), op_ramp(offset, segment, k, 7));
}

#endif
