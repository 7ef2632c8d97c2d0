#include "base/memory.h"
#include "base/simd_math.h"
#include "effect/shape_formulas.h"
#include "effect/shapes.h"

SIMD_INLINE vf smooth_rise(vf x)
{
    x = vf_clamp(x, 0, 1);
    return x * x * (3.0f - x * 2.0f);
}

SIMD_INLINE vf glint_ray(vf along, vf across)
{
    vf left = vf_max(1.0f - vf_abs(along) * 1.02f, vf_splat(0));
    vf off_axis = across / (left * left * 0.075f + 0.012f);
    vf profile = 1.0f / (1.0f + off_axis * off_axis * 0.5f);
    return left * (1.6f - left * 0.6f) * profile * profile;
}

SIMD_INLINE vf spark_alpha(vf x, vf y)
{
    vf squared = x * x + y * y, halo = rim_window(squared) / (1.0f + squared * 36.0f);
    return 1.0f - (1.0f - halo) * ((1.0f - glint_ray(x, y)) * (1.0f - glint_ray(y, x)));
}

// The centres of texels, from -1 to 1.
SIMD_INLINE vf texel_centres(vi texels, int side)
{
    return (vi_to_float(texels) + 0.5f) * (2.0f / (float)side) - 1.0f;
}

SIMD_INLINE void store_white(uint32_t *texels, vf alpha)
{
    vi_store(texels, (vi)((vu)vf_truncate(vf_clamp(alpha, 0, 1) * 255.0f + 0.5f) * 0x01010101u));
}

// Adds a soft ball.
static void add_billow(float *field, vf centre_x, vf centre_y, float radius, float weight)
{
    float y = 0, scale = 1 / (radius * radius);
    memcpy(&y, &centre_y, sizeof y);
    int first_row = MOTE_MAX((int)((y - radius + 1) * (PUFF_SIDE / 2.0f)), 0);
    int last_row = MOTE_MIN((int)((y + radius + 1) * (PUFF_SIDE / 2.0f)), PUFF_SIDE - 1);
    for (int column = 0; column < PUFF_SIDE; column += LANES) {
        vf dx = texel_centres(vi_lane_index() + column, PUFF_SIDE) - centre_x;
        vf of_x = 1.0f - dx * dx * scale;
        if (!vi_mask_bits(vf_less(vf_splat(0), of_x)))
            continue;
        for (int row = first_row; row <= last_row; row++) {
            vf dy = texel_centres(vi_splat(row), PUFF_SIDE) - centre_y;
            vf inside = vf_max(of_x - dy * dy * scale, vf_splat(0));
            float *sum = field + row * PUFF_SIDE + column;
            vf_store(sum, vf_load(sum) + inside * inside * weight);
        }
    }
}

// Swells and hollows of about one size, spread evenly on a sunflower spiral.
static void add_billows(float *field, uint32_t count, float radius, float weight)
{
    const float golden_angle = 2.39996f;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t random = mote_mix_pair(count, i);
        float reach = 0.85f * sqrtf(((float)i + 0.5f) / (float)count);
        vf angle = vf_splat((float)i * golden_angle + (float)(random & 255) / 1000);
        float swell = 0.4f + (float)(random >> 24) / 255;
        add_billow(field, vf_cos(angle) * reach, vf_sin(angle) * reach,
                   radius * (0.8f + (float)(random >> 8 & 255) / 600),
                   weight * (i % 2 ? swell : -swell));
    }
}

static void draw_smoke_puff(uint32_t *texels)
{
    float billows[PUFF_SIDE * PUFF_SIDE] = {0};
    add_billows(billows, 15, 0.42f, 0.14f);
    add_billows(billows, 60, 0.24f, 0.085f);
    add_billows(billows, 210, 0.12f, 0.04f);
    for (int at = 0; at < PUFF_SIDE * PUFF_SIDE; at += LANES) {
        vf x = texel_centres(vi_lane_index() + at % PUFF_SIDE, PUFF_SIDE);
        vf y = texel_centres(vi_splat(at / PUFF_SIDE), PUFF_SIDE);
        vf inside = 1.0f - (x * x + y * y) * 1.06f, billow = vf_load(billows + at);
        vf body = smooth_rise((inside + billow * 0.75f - 0.04f) * 1.05f);
        store_white(texels + at, body * smooth_rise(inside * 3.5f) * (billow * 0.33f + 0.8f));
    }
}

static void draw_shape_picture(mote_shape shape, uint32_t *texels)
{
    if (shape == MOTE_SHAPE_SMOKE) {
        draw_smoke_puff(texels);
        return;
    }
    for (int at = 0; at < SHAPE_SIDE * SHAPE_SIDE; at += LANES) {
        vf x = texel_centres(vi_lane_index() + at % SHAPE_SIDE, SHAPE_SIDE);
        vf y = -texel_centres(vi_splat(at / SHAPE_SIDE), SHAPE_SIDE);
        store_white(texels + at, shape == MOTE_SHAPE_GLOW ? glow_alpha(x * x + y * y)
                                 : shape == MOTE_SHAPE_SPARK
                                     ? spark_alpha(x, y)
                                     : 0.5f - shape_distance(shape, x, y) * (SHAPE_SIDE / 2.0f));
    }
}

const shape_kernels MOTE_AT_LEVEL(mote_shape_kernels) = {draw_shape_picture};
