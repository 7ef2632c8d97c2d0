// Pictures of the built-in shapes: white, with the shape in alpha.
#include "effect/texture.h"

#include "base/simd_math.h"
#include "effect/shape_distance.h"

#define SHAPE_LARGEST_SIDE 128
#define PUFF_SIDE 64

static float smooth_step(float x)
{
    x = vf_clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

// Falls from 1 at the centre to 0, with no slope, just inside the picture's last texels.
static float rim_window(float radius_squared)
{
    float inside = vf_max(1 - radius_squared * 1.06f, 0);
    return inside * inside;
}

static float glow_alpha(float x, float y)
{
    float squared = x * x + y * y;
    return rim_window(squared) / (1 + 5 * squared);
}

static float glint_ray(float along, float across)
{
    float left = vf_max(1 - along * 1.02f, 0);
    float off_axis = across / (0.012f + 0.075f * left * left);
    float profile = 1 / (1 + 0.5f * off_axis * off_axis);
    return left * (1.6f - 0.6f * left) * profile * profile;
}

static float spark_alpha(float x, float y)
{
    x = vf_abs(x);
    y = vf_abs(y);
    float squared = x * x + y * y;
    float halo = rim_window(squared) / (1 + 36 * squared);
    return 1 - (1 - halo) * (1 - glint_ray(x, y)) * (1 - glint_ray(y, x));
}

static float shape_alpha(mote_shape shape, float x, float y, float texel)
{
    switch (shape) {
    case MOTE_SHAPE_SQUARE:
        return 1;
    case MOTE_SHAPE_GLOW:
        return glow_alpha(x, y);
    case MOTE_SHAPE_SPARK:
        return spark_alpha(x, y);
    default:
        return 0.5f - shape_distance(shape, x, y) / texel;
    }
}

static uint32_t white_texel(float alpha)
{
    return (uint32_t)(vf_clamp(alpha, 0, 1) * 255 + 0.5f) * 0x01010101u;
}

// Works out one half or one quarter, and mirrors it.
static void draw_symmetric_shape(uint32_t *texels, int side, mote_shape shape)
{
    bool has_top = shape == MOTE_SHAPE_STAR;
    float texel = 2 / (float)side;
    for (int row = 0; row < (has_top ? side : side / 2); row++) {
        uint32_t *line = texels + (ptrdiff_t)row * side;
        float y = 1 - ((float)row + 0.5f) * texel;
        for (int column = 0; column < side / 2; column++) {
            float x = 1 - ((float)column + 0.5f) * texel;
            line[column] = line[side - 1 - column] = white_texel(shape_alpha(shape, x, y, texel));
        }
        if (!has_top)
            memcpy(texels + (ptrdiff_t)(side - 1 - row) * side, line, (size_t)side * sizeof *line);
    }
}

// Adds a soft ball, about a place in the picture's -1 to 1.
static void add_billow(float *field, float x, float y, float radius, float weight)
{
    const float half = PUFF_SIDE / 2.0f;
    x = (x + 1) * half;
    y = (y + 1) * half;
    radius *= half;
    int first_column = MOTE_MAX((int)(x - radius), 0), first_row = MOTE_MAX((int)(y - radius), 0);
    int last_column = MOTE_MIN((int)(x + radius), PUFF_SIDE - 1);
    int last_row = MOTE_MIN((int)(y + radius), PUFF_SIDE - 1);
    float scale = 1 / (radius * radius);
    for (int row = first_row; row <= last_row; row++)
        for (int column = first_column; column <= last_column; column++) {
            float dx = (float)column + 0.5f - x, dy = (float)row + 0.5f - y;
            float inside = vf_max(1 - (dx * dx + dy * dy) * scale, 0);
            field[row * PUFF_SIDE + column] += weight * inside * inside;
        }
}

// Swells and hollows of about one size, spread evenly on a sunflower spiral.
static void add_billows(float *field, uint32_t count, float radius, float weight)
{
    const float golden_angle = 2.39996f;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t random = mote_mix_pair(count, i);
        float reach = 0.85f * vf_sqrt(((float)i + 0.5f) / (float)count);
        float angle = (float)i * golden_angle + (float)(random & 255) / 1000;
        float swell = (float)(random >> 24) / 255;
        add_billow(field, reach * vf_cos(angle), reach * vf_sin(angle),
                   radius * (0.8f + (float)(random >> 8 & 255) / 600),
                   weight * (i % 2 ? 0.4f + swell : -0.4f - swell));
    }
}

static void draw_smoke_puff(uint32_t *texels)
{
    float billows[PUFF_SIDE * PUFF_SIDE] = {0};
    add_billows(billows, 15, 0.42f, 0.14f);
    add_billows(billows, 60, 0.24f, 0.085f);
    add_billows(billows, 210, 0.12f, 0.04f);
    for (int row = 0; row < PUFF_SIDE; row++)
        for (int column = 0; column < PUFF_SIDE; column++) {
            float x = ((float)column + 0.5f) * (2.0f / PUFF_SIDE) - 1;
            float y = ((float)row + 0.5f) * (2.0f / PUFF_SIDE) - 1;
            float inside = 1 - (x * x + y * y) * 1.06f, billow = billows[row * PUFF_SIDE + column];
            float body = smooth_step((inside + 0.75f * billow - 0.04f) * 1.05f);
            float alpha = body * smooth_step(inside * 3.5f) * (0.8f + 0.33f * billow);
            texels[row * PUFF_SIDE + column] = white_texel(alpha);
        }
}

static int shape_side(mote_shape shape)
{
    switch (shape) {
    case MOTE_SHAPE_SQUARE:
        return 2;
    case MOTE_SHAPE_SMOKE:
        return PUFF_SIDE;
    default:
        return SHAPE_LARGEST_SIDE;
    }
}

const mote_texture *mote_texture_of_shape(mote_arena *arena, mote_shape shape)
{
    int side = shape_side(shape);
    mote_texture *texture = mote_arena_alloc(arena, 1, sizeof *texture);
    uint32_t *texels = mote_arena_alloc(arena, (size_t)side * (size_t)side, sizeof *texels);
    if (!texture || !texels)
        return NULL;
    if (shape == MOTE_SHAPE_SMOKE)
        draw_smoke_puff(texels);
    else
        draw_symmetric_shape(texels, side, shape);
    uint8_t name = (uint8_t)shape;
    *texture = (mote_texture){.id = mote_hash_bytes(MOTE_HASH_START, &name, 1),
                              .width = side,
                              .height = side,
                              .pixels = (const uint8_t *)texels};
    return texture;
}
