// The built-in shapes as formulas, which their pictures and the renderer share. A sprite spans -1
// to 1 in x and y, with y up. Distances to hard edges are negative inside.
#ifndef MOTE_EFFECT_SHAPE_FORMULAS_H
#define MOTE_EFFECT_SHAPE_FORMULAS_H

#include "base/simd.h"

// Falls from 1 at the centre to 0, with no slope, just inside a picture's last texels.
SIMD_INLINE vf rim_window(vf radius_squared)
{
    vf inside = vf_max(1.0f - radius_squared * 1.06f, vf_splat(0));
    return inside * inside;
}

SIMD_INLINE vf glow_alpha(vf radius_squared)
{
    return rim_window(radius_squared) / (1.0f + radius_squared * 5.0f);
}

SIMD_INLINE vf circle_distance(vf x, vf y)
{
    return vf_sqrt(x * x + y * y) - 1.0f;
}

SIMD_INLINE vf ring_distance(vf x, vf y)
{
    return vf_abs(vf_sqrt(x * x + y * y) - 0.9f) - 0.1f;
}

// Mirrors the points that lie on the side of a line through the centre to which its normal points.
SIMD_INLINE void fold_across(vf *x, vf *y, float normal_x, float normal_y)
{
    vf beyond = vf_max(*x * normal_x + *y * normal_y, vf_splat(0));
    *x = *x - beyond * (2 * normal_x);
    *y = *y - beyond * (2 * normal_y);
}

// Five points, one straight up, with the notches at radius 0.46. The sides run on past the tips,
// so that outlines keep sharp corners.
SIMD_INLINE vf star_distance(vf x, vf y)
{
    x = vf_abs(x);
    fold_across(&x, &y, 0.809017f, -0.587785f);
    fold_across(&x, &y, -0.809017f, -0.587785f);
    return vf_abs(x) * 0.918454f + (y - 1.0f) * 0.395528f;
}

// The squared distance to a stroke that leaves the y axis at `start`, 60 degrees off it.
SIMD_INLINE vf twig_distance_squared(vf x, vf y, float start, float length)
{
    y = y - start;
    vf along = vf_clamp(x * 0.866025f + y * 0.5f, 0, length);
    x = x - along * 0.866025f;
    y = y - along * 0.5f;
    return x * x + y * y;
}

// Six arms, one straight up, each with two pairs of twigs, about a hexagonal plate.
SIMD_INLINE vf snowflake_distance(vf x, vf y)
{
    x = vf_abs(x);
    y = vf_abs(y);
    fold_across(&x, &y, 0.866025f, -0.5f);
    x = vf_abs(x);
    vf past_tip = vf_max(y - 0.945f, vf_splat(0));
    vf arm = vf_sqrt(x * x + past_tip * past_tip) - 0.05f;
    vf twigs = vf_min(twig_distance_squared(x, y, 0.43f, 0.25f),
                      twig_distance_squared(x, y, 0.69f, 0.16f));
    vf plate = x * 0.5f + y * 0.866025f - 0.19f;
    return vf_min(vf_min(arm, plate), vf_sqrt(twigs) - 0.042f);
}

// For the circle, the ring, the star and the snowflake.
SIMD_INLINE vf shape_distance(mote_shape shape, vf x, vf y)
{
    switch (shape) {
    case MOTE_SHAPE_RING:
        return ring_distance(x, y);
    case MOTE_SHAPE_STAR:
        return star_distance(x, y);
    case MOTE_SHAPE_SNOWFLAKE:
        return snowflake_distance(x, y);
    default:
        return circle_distance(x, y);
    }
}

#endif
