// A vector in space for each lane, with the same arithmetic as base/vec3.h.
#ifndef MOTE_BASE_SIMD_VEC3_H
#define MOTE_BASE_SIMD_VEC3_H

#include "base/simd_records.h"

typedef struct vf3 {
    vf x, y, z;
} vf3;

SIMD_INLINE vf3 vf3_splat(mote_vec3 a)
{
    return (vf3){vf_splat(a.x), vf_splat(a.y), vf_splat(a.z)};
}

SIMD_INLINE vf3 vf3_of(vf4 words)
{
    return (vf3){words.x, words.y, words.z};
}

SIMD_INLINE vf3 vf3_add(vf3 a, vf3 b)
{
    return (vf3){a.x + b.x, a.y + b.y, a.z + b.z};
}

SIMD_INLINE vf3 vf3_sub(vf3 a, vf3 b)
{
    return (vf3){a.x - b.x, a.y - b.y, a.z - b.z};
}

SIMD_INLINE vf3 vf3_scale(vf3 a, vf factor)
{
    return (vf3){a.x * factor, a.y * factor, a.z * factor};
}

SIMD_INLINE vf vf3_dot(vf3 a, vf3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SIMD_INLINE vf3 vf3_cross(vf3 a, vf3 b)
{
    return (vf3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SIMD_INLINE vf3 vf3_select(vi mask, vf3 yes, vf3 no)
{
    return (vf3){vf_select(mask, yes.x, no.x), vf_select(mask, yes.y, no.y),
                 vf_select(mask, yes.z, no.z)};
}

SIMD_INLINE vf3 vf3_flip_sign(vf3 a, vi sign)
{
    return (vf3){vf_flip_sign(a.x, sign), vf_flip_sign(a.y, sign), vf_flip_sign(a.z, sign)};
}

SIMD_INLINE vi vf_is_finite(vf x)
{
    return vf_less(vf_abs(x), vf_splat(INFINITY));
}

SIMD_INLINE vi vf3_is_finite(vf3 a)
{
    return vf_is_finite(a.x) & vf_is_finite(a.y) & vf_is_finite(a.z);
}

#endif
