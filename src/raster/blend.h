// Colours and the blend modes.
#ifndef MOTE_RASTER_BLEND_H
#define MOTE_RASTER_BLEND_H

#include "raster/srgb.h"
#include "raster/tile.h"

typedef struct lanes_color {
    vf r, g, b, a;
} lanes_color;

SIMD_INLINE lanes_color splat_color(const float *color)
{
    return (lanes_color){vf_splat(color[0]), vf_splat(color[1]), vf_splat(color[2]),
                         vf_splat(color[3])};
}

SIMD_INLINE lanes_color scale_color(lanes_color color, vf factor)
{
    return (lanes_color){color.r * factor, color.g * factor, color.b * factor, color.a * factor};
}

SIMD_INLINE lanes_color add_colors(lanes_color a, lanes_color b)
{
    return (lanes_color){a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a};
}

SIMD_INLINE lanes_color multiply_colors(lanes_color a, lanes_color b)
{
    return (lanes_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

// Particles' colours as the canvas takes them: premultiplied, and in its colour space.
SIMD_INLINE lanes_color paint_colors(const raster_frame *frame, const raster_paint *paint, vi rgba8)
{
    lanes_color color = {vf_from_byte(rgba8, 0), vf_from_byte(rgba8, 1), vf_from_byte(rgba8, 2),
                         vf_from_byte(rgba8, 3)};
    if (frame->look.linear)
        color = (lanes_color){srgb_to_linear(color.r), srgb_to_linear(color.g),
                              srgb_to_linear(color.b), color.a};
    vf factor = paint->material->blend == MOTE_BLEND_PREMULTIPLIED ? vf_splat(paint->intensity)
                                                                   : color.a * paint->intensity;
    return (lanes_color){color.r * factor, color.g * factor, color.b * factor, color.a};
}

SIMD_INLINE void blend_channel(float *at, raster_blend blend, vf ceiling, vf source, vf clear)
{
    vf under = vf_load(at);
    switch (blend) {
    case RASTER_OVER_OPAQUE:
        vf_store(at, under * clear + source);
        break;
    case RASTER_OVER:
        vf_store(at, vf_min(under, ceiling) * clear + source);
        break;
    case RASTER_ADD:
        vf_store(at, under + source);
        break;
    case RASTER_MULTIPLY:
        vf_store(at, vf_min(under, ceiling) * (source + clear));
        break;
    case RASTER_SCREEN:
        // Light that is already past white stays as it is.
        vf_store(at, under + source * vf_max(1.0f - under, vf_splat(0)));
        break;
    }
}

SIMD_INLINE void blend_cell(float *cell, raster_blend blend, vf ceiling, lanes_color source)
{
    vf clear = 1.0f - source.a;
    blend_channel(cell, blend, ceiling, source.r, clear);
    blend_channel(cell + LANES, blend, ceiling, source.g, clear);
    blend_channel(cell + 2 * LANES, blend, ceiling, source.b, clear);
    if (blend == RASTER_OVER)
        vf_store(cell + 3 * LANES, vf_load(cell + 3 * LANES) * clear);
}

// Calls an inline function with the blend mode as its first argument, as a constant where that
// mode is common.
#define WITH_BLEND(blend, function, ...) \
    ((blend) == RASTER_ADD           ? function(RASTER_ADD, __VA_ARGS__) \
     : (blend) == RASTER_OVER_OPAQUE ? function(RASTER_OVER_OPAQUE, __VA_ARGS__) \
     : (blend) == RASTER_OVER        ? function(RASTER_OVER, __VA_ARGS__) \
                                     : function((blend), __VA_ARGS__))

#endif
