// The formulas of effect/shape_formulas.h, in GLSL.
#include "gl/particle_shaders.h"

// clang-format off
const char mote_gl_shapes_glsl[] = MOTE_GLSL(
    float glow_alpha(float radius_squared)
    {
        float inside = max(1.0 - radius_squared * 1.06, 0.0);
        return inside * inside / (1.0 + radius_squared * 5.0);
    }

    // Mirrors p across a line through the centre, and then across the y axis.
    vec2 fold(vec2 p, vec2 normal)
    {
        p -= 2.0 * max(dot(p, normal), 0.0) * normal;
        return vec2(abs(p.x), p.y);
    }

    float star_distance(vec2 p)
    {
        const vec2 notch = vec2(0.809017, -0.587785);
        p = fold(fold(fold(vec2(abs(p.x), p.y), notch), vec2(0.309017, -0.951057)), notch);
        return p.x * 0.918454 + (p.y - 1.0) * 0.395528;
    }

    float twig_distance(vec2 p, float start, float reach)
    {
        const vec2 direction = vec2(0.866025, 0.5);
        p.y -= start;
        return length(p - direction * clamp(dot(p, direction), 0.0, reach));
    }

    float snowflake_distance(vec2 p)
    {
        p = fold(abs(p), vec2(0.866025, -0.5));
        float arm = length(vec2(p.x, max(p.y - 0.945, 0.0))) - 0.05;
        float twigs = min(twig_distance(p, 0.43, 0.25), twig_distance(p, 0.69, 0.16)) - 0.042;
        return min(min(arm, twigs), dot(p, vec2(0.5, 0.866025)) - 0.19);
    }

    float shape_distance(vec2 p)
    {
        return RING      ? abs(length(p) - 0.9) - 0.1
             : STAR      ? star_distance(p)
             : SNOWFLAKE ? snowflake_distance(p)
                         : length(p) - 1.0;
    }
);
// clang-format on
