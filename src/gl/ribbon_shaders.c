// Ribbons. Vertices 2i and 2i + 1 lie across a ribbon when they share their u, and such a pair
// moves apart to hold the anti-aliased sides. A vertex sees its neighbours in the buffer through
// attributes that start up to three vertices earlier or later.
#include "gl/particle_shaders.h"

// clang-format off
const char mote_gl_ribbon_varyings_glsl[] = MOTE_GLSL(
    VARYING vec4 tint;
    VARYING vec4 mapping; // u and v; the middle of v across the ribbon, and half its range
    // Filter widths from the middle, and to the side; 1 for a pair. Times w: linear on the screen.
    VARYING vec3 strip;
    flat VARYING float mean_half_width; // of the triangle, for its texture levels, as on the CPU
);

const char mote_gl_ribbon_vertex_glsl[] = MOTE_GLSL(
    layout(location = 0) in vec4 back_3; // position and u
    layout(location = 1) in vec4 back_2;
    layout(location = 2) in vec4 back_1;
    layout(location = 3) in vec4 own;
    layout(location = 4) in vec4 ahead_1;
    layout(location = 5) in vec4 ahead_2;
    layout(location = 6) in vec4 ahead_3;
    layout(location = 7) in float back_v;
    layout(location = 8) in float own_v;
    layout(location = 9) in float ahead_v;
    layout(location = 10) in vec4 color;

    // From the middle of a pair to its first vertex, on the screen.
    vec2 measure_rung(mat2x4 pair)
    {
        vec4 a = project_point(pair[0].xyz), b = project_point(pair[1].xyz);
        return 0.5 * (a.xy / max(a.w, viewport.w) - b.xy / max(b.w, viewport.w));
    }

    // Where a ribbon tapers to nothing, the nearer of the neighbouring pairs says which way is across.
    vec2 borrow_rung(vec3 start, mat2x4 before, int first, bool odd)
    {
        mat2x4 after = odd ? mat2x4(ahead_1, ahead_2) : mat2x4(ahead_2, ahead_3);
        bool has_next = float(first + 3) < flipbook.z;
        if (has_next && (first == 0 || distance(after[0].xyz, start) < distance(before[0].xyz, start)))
            return measure_rung(after);
        return first == 0 ? vec2(0.0) : measure_rung(before);
    }

    void main()
    {
        bool odd = (gl_VertexID & 1) == 1;
        int first = gl_VertexID & ~1;
        mat2x4 pair = odd ? mat2x4(back_1, own) : mat2x4(own, ahead_1);
        mat2x4 before = odd ? mat2x4(back_3, back_2) : mat2x4(back_2, back_1);
        float other_v = odd ? back_v : ahead_v;
        vec4 point = project_point(own.xyz);
        tint = paint_color(color);
        mapping = vec4(own.w, own_v, 0.5, 0.5);
        strip = vec3(0.0);
        mean_half_width = 0.0;
        if (float(first + 1) < flipbook.z && pair[0].w == pair[1].w && own_v != other_v && sampling.z == 0.0) {
            vec2 rung = measure_rung(pair);
            vec2 way = length(rung) > 1e-3 ? rung : borrow_rung(pair[0].xyz, before, first, odd);
            float edge = max(blur_at(0.5 * (pair[0].xyz + pair[1].xyz)) * FILTER_PER_BLUR, 1.0);
            // Behind the eye the margin is negative, so that it is right where the ribbon is seen.
            float half_width = length(rung) / edge * max(point.w, viewport.w);
            float margin = max(0.5 * point.w, -0.5 * half_width), reach = max(half_width, margin) + margin;
            float push = length(way) > 1e-3 ? (reach - half_width) * edge / length(way) : 0.0;
            point.xy += way * (odd ? -push : push);
            mapping.zw = 0.5 * vec2(own_v + other_v, abs(own_v - other_v));
            strip = vec3(own_v > other_v ? reach : -reach, half_width, point.w);
            // A triangle ends on this vertex, and its others are this pair's or the one's before.
            float earlier = length(first == 0 ? rung : measure_rung(before));
            mean_half_width = mix(earlier, length(rung), odd ? 2.0 / 3.0 : 1.0 / 3.0) / edge;
        }
        emit(point);
    }
);

const char mote_gl_ribbon_fragment_glsl[] = MOTE_GLSL(
    void main()
    {
        vec2 uv = mapping.xy;
        mat2 slopes = slopes_of(uv);
        vec2 size = 0.5 * inversesqrt(max(slopes[0] * slopes[0] + slopes[1] * slopes[1], 1e-20));
        vec3 side = strip * gl_FragCoord.w;
        float cover = 1.0;
        if (side.z > 0.999) {
            float drawn = max(side.y, 0.5);
            cover = clamp(drawn + 0.5 - abs(side.x), 0.0, 1.0) * clamp(2.0 * side.y, 0.0, 1.0);
            uv.y = mapping.z + mapping.w * side.x / drawn;
            size.y = 0.5 * max(mean_half_width, 0.5) / mapping.w;
        }
        uv.x = abs(uv.x - 0.5) > 0.501 ? fract(uv.x) : uv.x;
        bool nearest = sampling.z > 0.0;
        vec4 texel = sample_taps(choose_taps(0.0, nearest ? vec2(1e9) : size, 1.0), uv, nearest);
        finish(decode_texel(texel) * tint * cover);
    }
);
// clang-format on
