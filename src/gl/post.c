// The programs that each cover a whole target.
#include "gl/renderer.h"

// clang-format off
static const char cover_glsl[] = MOTE_GLSL(
    void main()
    {
        gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
    }
);

static const char reading_glsl[] = MOTE_GLSL(
    out vec4 result;

    // A sum of half floats may have overflowed.
    vec4 read_source(ivec2 at)
    {
        return min(texelFetch(source, at, 0), 65504.0);
    }

    vec3 filter_level(vec2 at)
    {
        return textureLod(level, at / vec2(textureSize(level, 0)), 0.0).rgb;
    }

    // The filter 1 10 5, in two bilinear taps each way.
    vec3 double_level(ivec2 at)
    {
        vec2 towards = vec2(at & 1) * 2.0 - 1.0, middle = vec2(at >> 1) + 0.5;
        vec4 taps = vec4(middle + towards / 2.0, middle - towards / 6.0);
        return mix(mix(filter_level(taps.xy), filter_level(taps.zy), 0.375),
                   mix(filter_level(taps.xw), filter_level(taps.zw), 0.375), 0.375) * setting.x;
    }
);

static const char background_glsl[] = MOTE_GLSL(
    void main()
    {
        result = texelFetch(source, ivec2(gl_FragCoord.y, 0), 0);
    }
);

// setting: the samples along a side, and the weight of each.
static const char resolve_glsl[] = MOTE_GLSL(
    void main()
    {
        int side = int(setting.x);
        vec4 sum = vec4(0.0);
        for (int i = 0; i < side * side; i++)
            sum += read_source(ivec2(gl_FragCoord.xy) * side + ivec2(i % side, i / side));
        result = sum * setting.y;
    }
);

static const char bright_glsl[] = MOTE_GLSL(
    void main()
    {
        vec3 sum = vec3(0.0);
        for (int i = 0; i < 4; i++) {
            ivec2 at = ivec2(gl_FragCoord.xy) * 2 + ivec2(i & 1, i >> 1);
            vec3 color = read_source(min(at, textureSize(source, 0) - 1)).rgb;
            sum += color * max(1.0 - setting.x / max(max(color.r, color.g), max(color.b, 1e-6)), 0.0);
        }
        result = vec4(sum / 4.0, 0.0);
    }
);

// The filter 1 5 10 10 5 1, in three bilinear taps each way.
static const char halve_glsl[] = MOTE_GLSL(
    void main()
    {
        vec3 sum = vec3(0.0);
        for (int i = 0; i < 9; i++) {
            vec2 side = vec2(i % 3 - 1, i / 3 - 1), weight = (20.0 - 14.0 * abs(side)) / 32.0;
            sum += filter_level(gl_FragCoord.xy * 2.0 + side * (5.0 / 3.0)) * weight.x * weight.y;
        }
        result = vec4(sum, 0.0);
    }
);

static const char double_glsl[] = MOTE_GLSL(
    void main()
    {
        result = vec4(double_level(ivec2(gl_FragCoord.xy)), 0.0);
    }
);

static const char output_glsl[] = MOTE_GLSL(
    vec3 map_tone(vec3 x)
    {
        vec3 filmic = min(x * (x * 2.51 + 0.03) / (x * (x * 2.43 + 0.59) + 0.14), 1.0);
        return develop.y == 1.0 ? x / (x + 1.0) : develop.y == 2.0 ? filmic : x;
    }

    // What alpha can hold is encoded as a straight colour; the rest as light over black.
    vec3 encode_srgb(vec3 x, float alpha)
    {
        float clear = 1.0 - alpha;
        vec3 held = linear_to_srgb(min(x / max(alpha, 1e-20), 1.0)) * alpha;
        vec3 light = linear_to_srgb(clamp((x - alpha) / max(clear, 1e-20), 0.0, 1.0)) * clear;
        return mix(held + light, linear_to_srgb(x), greaterThan(x, vec3(1.0)));
    }

    void main()
    {
        ivec2 at = ivec2((gl_FragCoord.xy - origin.xy) * vec2(1.0, origin.z));
        vec4 color = read_source(at);
        color.a = clamp(color.a, develop.w, 1.0);
        if (BLOOMED)
            color.rgb += double_level(at);
        if (DEVELOPED) {
            color.rgb = map_tone(max(color.rgb, 0.0) * develop.x);
            color.rgb = develop.z > 0.0 ? encode_srgb(color.rgb, color.a) : color.rgb;
        }
        float alpha = min(max(max(color.r, color.g), max(color.b, color.a)), 1.0);
        vec4 straight = vec4(alpha >= alpha_out.x ? color.rgb / alpha : vec3(0.0), alpha);
        result = alpha_out.x > 0.0 ? straight : color;
    }
);
// clang-format on

static bool build_post(mote_gl *gl, mote_gl_post post, mote_error *error)
{
    static const char *const bodies[MOTE_GL_POSTS][2] = {
        [MOTE_GL_BACKGROUND] = {background_glsl},
        [MOTE_GL_RESOLVE] = {resolve_glsl},
        [MOTE_GL_BRIGHT] = {bright_glsl},
        [MOTE_GL_HALVE] = {halve_glsl},
        [MOTE_GL_DOUBLE] = {double_glsl},
        [MOTE_GL_OUTPUT_PLAIN] = {"const bool DEVELOPED = false, BLOOMED = false;", output_glsl},
        [MOTE_GL_OUTPUT] = {"const bool DEVELOPED = true, BLOOMED = false;", output_glsl},
        [MOTE_GL_OUTPUT_BLOOMED] = {"const bool DEVELOPED = true, BLOOMED = true;", output_glsl},
    };
    const mote_gl_sources sources = {
        .uniforms = (const char *[]){MOTE_GL_POST_UNIFORMS(MOTE_GL_UNIFORM_NAME) NULL},
        .samplers = (const char *[]){"source", "level", NULL},
        .shared = (const char *[]){NULL},
        .vertex = (const char *[]){cover_glsl, NULL},
        .fragment = (const char *[]){mote_gl_srgb_glsl, reading_glsl, bodies[post][0],
                                     bodies[post][1], NULL},
    };
    mote_gl_program *program = &gl->canvas.programs[post];
    return program->name ||
           mote_gl_program_build(&gl->api, &gl->allocator, &sources, program, error);
}

mote_gl_post mote_gl_output_for(const mote_look *look)
{
    if (look->bloom.strength > 0)
        return MOTE_GL_OUTPUT_BLOOMED;
    bool plain = !look->linear && look->exposure == 0 && look->tone_map == MOTE_TONE_MAP_NONE;
    return plain ? MOTE_GL_OUTPUT_PLAIN : MOTE_GL_OUTPUT;
}

bool mote_gl_prepare_post(mote_gl *gl, const mote_look *look, mote_error *error)
{
    mote_gl_post output = mote_gl_output_for(look);
    mote_gl_post last = output == MOTE_GL_OUTPUT_BLOOMED ? MOTE_GL_DOUBLE : MOTE_GL_RESOLVE;
    for (mote_gl_post post = 0; post <= last; post++)
        if (!build_post(gl, post, error))
            return false;
    return build_post(gl, output, error);
}

void mote_gl_run_post(mote_gl *gl, mote_gl_post post, const mote_gl_post_uniforms *uniforms,
                      float kept)
{
    const mote_gl_api *api = &gl->api;
    GLenum factor = kept < 0 ? GL_ONE_MINUS_SRC_ALPHA : GL_CONSTANT_ALPHA;
    api->BlendColor(0, 0, 0, MOTE_MAX(kept, 0));
    api->BlendFuncSeparate(GL_ONE, factor, GL_ONE, factor);
    if (kept == 0)
        api->Disable(GL_BLEND); // what was there may not be a number
    mote_gl_program_use(api, &gl->canvas.programs[post], uniforms, sizeof *uniforms);
    api->BindVertexArray(gl->vertex_arrays[MOTE_GL_GEOMETRIES]);
    api->DrawArrays(GL_TRIANGLES, 0, 3);
    api->Enable(GL_BLEND);
}
