// Between sRGB values and linear light, from 0 to 1. The polynomials are minimax fits, within one
// 16-bit step of the standard's curve.
#ifndef MOTE_RASTER_SRGB_H
#define MOTE_RASTER_SRGB_H

#include "base/simd.h"

SIMD_INLINE vf srgb_to_linear(vf x)
{
    vf series = ((x * -0.0835298415f + 0.229663937f) * x - 0.30227502f) * x + 0.465858989f;
    series = (series * x + 0.964678984f) * x + 0.999127087f;
    return vf_select(vf_less(x, vf_splat(0.04045f)), x * (1 / 12.92f), (x - 1.0f) * series + 1.0f);
}

SIMD_INLINE vf linear_to_srgb(vf x)
{
    vf root = vf_sqrt(vf_sqrt(x));
    vf series = (root * -0.0658264597f + 0.217031105f) * root - 0.353149145f;
    series = (series * root + 0.898479198f) * root + 1.0614242f;
    return vf_select(vf_less(x, vf_splat(0.0031308f)), x * 12.92f, (root - 1.0f) * series + 1.0f);
}

#endif
