// What the shaders of sprites and ribbons share, and how they are put together.
#include "gl/renderer.h"

#include "raster/picture.h"
#include "raster/projection.h"

#include <stdio.h>

#define GLSL_DEFINE(name) "#define " #name " " GLSL_VALUE(name) "\n"
#define GLSL_VALUE(value) #value

static const char constants_glsl[] =
    GLSL_DEFINE(MOTE_GL_TABLE_WIDTH) GLSL_DEFINE(RASTER_BOKEH_LEVELS) GLSL_DEFINE(FARTHEST_SAMPLE)
        GLSL_DEFINE(CRISP_FILTER) GLSL_DEFINE(FILTER_PER_BLUR);

// clang-format off
const char mote_gl_srgb_glsl[] = MOTE_GLSL(
    vec3 srgb_to_linear(vec3 x)
    {
        return mix(pow((x + 0.055) / 1.055, vec3(2.4)), x / 12.92, lessThan(x, vec3(0.04045)));
    }

    vec3 linear_to_srgb(vec3 x)
    {
        return mix(1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, x * 12.92, lessThan(x, vec3(0.0031308)));
    }
);

static const char pictures_glsl[] = MOTE_GLSL(
    // Levels of one picture in the atlas: the finest, coarser one way, and coarser both ways.
    struct Taps {
        mat3x4 levels;
        vec3 weights;
    };

    vec4 table_entry(float index)
    {
        int at = int(index);
        return texelFetch(table, ivec2(at % MOTE_GL_TABLE_WIDTH, at / MOTE_GL_TABLE_WIDTH), 0);
    }

    // `size` is half the sprite's, in filter widths.
    Taps choose_taps(float picture, vec2 size, float weight)
    {
        vec4 header = table_entry(2.0 * picture);
        vec2 caution = 1.0 + 0.3 * clamp(2.0 - size / 3.0, 0.0, 1.0);
        vec2 density = clamp(table_entry(header.x).zw * 0.5 * caution / size, 1.0, 1e6);
        vec2 level = floor(log2(density));
        level = min(level + clamp((density * exp2(-level) - 1.3) / 0.3, 0.0, 1.0), header.yz - 1.0);
        vec2 next = fract(level);
        float both = min(next.x, next.y), either = max(next.x, next.y);
        float finest = header.x + floor(level.x) + floor(level.y) * header.y;
        vec2 stride = vec2(1.0, header.y) * ceil(next);
        return Taps(mat3x4(table_entry(finest), table_entry(finest + (next.x > next.y ? stride.x : stride.y)),
                           table_entry(finest + stride.x + stride.y)),
                    vec3(1.0 - either, either - both, both) * weight * header.w);
    }
);

static const char vertex_glsl[] = MOTE_GLSL(
    // Clip coordinates, with x and y scaled to samples.
    vec4 project_direction(vec3 d)
    {
        return (clip_x * d.x + clip_y * d.y + clip_z * d.z) * vec4(viewport.xy, 1.0, 1.0);
    }

    vec4 project_point(vec3 point)
    {
        return project_direction(point - eye.xyz) + clip_w * vec4(viewport.xy, 1.0, 1.0);
    }

    void emit(vec4 projected)
    {
        gl_Position = vec4(projected.xy / viewport.xy, projected.zw);
    }

    float blur_at(vec3 point)
    {
        float depth = dot(point - eye.xyz, view_forward.xyz);
        return focus.z > 0.0 ? clamp(max(focus.x - depth, depth - focus.y) * focus.z, 0.0, focus.w) : 0.0;
    }

    vec4 paint_color(vec4 color)
    {
        vec3 rgb = LINEAR ? srgb_to_linear(color.rgb) : color.rgb;
        return vec4(rgb * max(color.a, paint.y) * paint.x, color.a);
    }
);

static const char fragment_glsl[] = MOTE_GLSL(
    out vec4 blended;

    vec4 sample_level(vec4 level, vec2 uv, bool nearest)
    {
        vec2 texel = uv * level.zw;
        texel = clamp(nearest ? floor(texel) + 0.5 : texel, vec2(0.5), level.zw - 0.5);
        return textureLod(atlas, (level.xy + texel) * sampling.xy, 0.0);
    }

    vec4 sample_taps(Taps taps, vec2 uv, bool nearest)
    {
        vec4 color = sample_level(taps.levels[0], uv, nearest) * taps.weights.x;
        if (taps.weights.y > 0.0)
            color += sample_level(taps.levels[1], uv, nearest) * taps.weights.y;
        if (taps.weights.z > 0.0)
            color += sample_level(taps.levels[2], uv, nearest) * taps.weights.z;
        return color;
    }

    // The change from sample to sample, across and down. Differences are exact only for what is
    // linear on the screen, as a varying over w is.
    mat2 slopes_of(vec2 value)
    {
        float q = gl_FragCoord.w;
        return mat2(dFdx(value * q) - value * dFdx(q), dFdy(value * q) - value * dFdy(q)) / q;
    }

    // Textures hold sRGB values, premultiplied.
    vec4 decode_texel(vec4 texel)
    {
        if (!LINEAR)
            return texel;
        float alpha = max(max(max(texel.r, texel.g), max(texel.b, texel.a)), 1e-20);
        return vec4(srgb_to_linear(texel.rgb / alpha) * alpha, texel.a);
    }

    // Clip z and w both grow evenly with depth, which gives the gap to the scene without inverting
    // the host's matrix.
    float soft_fade()
    {
        vec2 device = vec2(texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r, gl_FragCoord.z);
        device = device * scene_depth.z + scene_depth.w;
        vec2 rate = scene_depth.x - device * scene_depth.y;
        float gap = (device.x - device.y) * sign(rate.y) / (gl_FragCoord.w * max(abs(rate.x), 1e-20));
        return clamp(gap / paint.w, 0.0, 1.0);
    }

    void finish(vec4 color)
    {
        blended = SOFT ? color * soft_fade() : color;
    }
);
// clang-format on

static bool build_variant(mote_gl *gl, mote_gl_variant variant, mote_gl_program *program,
                          mote_error *error)
{
    char settings[512];
    (void)snprintf(settings, sizeof settings,
                   "const bool PLANES = bool(%d), TWO_PICTURES = bool(%d), SOFT = bool(%d), "
                   "LINEAR = bool(%d), CIRCLE = bool(%d), SQUARE = bool(%d), RING = bool(%d), "
                   "STAR = bool(%d), SNOWFLAKE = bool(%d), GLOW = bool(%d);\n",
                   variant.geometry == MOTE_GL_PLANES, variant.two_pictures, variant.soft,
                   variant.linear, variant.shape == MOTE_SHAPE_CIRCLE,
                   variant.shape == MOTE_SHAPE_SQUARE, variant.shape == MOTE_SHAPE_RING,
                   variant.shape == MOTE_SHAPE_STAR, variant.shape == MOTE_SHAPE_SNOWFLAKE,
                   variant.shape == MOTE_SHAPE_GLOW);
    bool ribbons = variant.geometry == MOTE_GL_RIBBONS;
    const mote_gl_sources sources = {
        .uniforms = (const char *[]){MOTE_GL_PARTICLE_UNIFORMS(MOTE_GL_UNIFORM_NAME) NULL},
        .samplers = (const char *[]){"atlas", "table", "depths", NULL},
        .shared =
            (const char *[]){constants_glsl, settings, mote_gl_srgb_glsl, pictures_glsl,
                             ribbons ? mote_gl_ribbon_varyings_glsl : mote_gl_sprite_varyings_glsl,
                             NULL},
        .vertex =
            (const char *[]){vertex_glsl,
                             ribbons ? mote_gl_ribbon_vertex_glsl : mote_gl_sprite_vertex_glsl,
                             NULL},
        .fragment =
            (const char *[]){fragment_glsl, mote_gl_shapes_glsl,
                             ribbons ? mote_gl_ribbon_fragment_glsl : mote_gl_sprite_fragment_glsl,
                             NULL},
    };
    return mote_gl_program_build(&gl->api, &gl->allocator, &sources, program, error);
}

const mote_gl_program *mote_gl_particle_program(mote_gl *gl, mote_gl_variant variant,
                                                mote_error *error)
{
    int index = (int)variant.geometry * (MOTE_SHAPE_TEXTURE + 1) + (int)variant.shape;
    mote_gl_program *program = &gl->particle_programs[index * 8 + variant.two_pictures * 4 +
                                                      variant.soft * 2 + variant.linear];
    return program->name || build_variant(gl, variant, program, error) ? program : NULL;
}
