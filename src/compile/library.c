#include "compile/library.h"

static mote_term call_vector(const mote_call *call)
{
    return mote_join_vector(call, call->name->text.chars[3] - '0');
}

static mote_term call_dot(const mote_call *call)
{
    mote_compiler *compiler = call->lexer->compiler;
    mote_term products =
        mote_combine(compiler, MOTE_OP_MUL, call->arguments[0], call->arguments[1]);
    mote_ref sum = MOTE_ZERO;
    for (int i = 0; i < products.size; i++)
        sum = i ? MOTE_NODE(&compiler->graph, ADD, sum, products.part[i]) : products.part[0];
    return mote_scalar(sum);
}

static mote_term call_abs(const mote_call *call)
{
    mote_compiler *compiler = call->lexer->compiler;
    return mote_combine(compiler, MOTE_OP_AND, call->arguments[0],
                        mote_scalar(mote_bits(&compiler->graph, INT32_MAX)));
}

static mote_term call_random(const mote_call *call)
{
    mote_compiler *compiler = call->lexer->compiler;
    if (compiler->seed == MOTE_ZERO)
        return mote_fail_token(call->lexer, call->name, "random() is not available in %s",
                               compiler->stage);
    return mote_random_between(
        compiler, call->count == 2 ? call->arguments[0] : mote_scalar(MOTE_ZERO),
        call->count ? call->arguments[call->count - 1] : mote_scalar(MOTE_ONE));
}

// Whether it is known at load to be zero.
static mote_term call_is_zero(const mote_call *call)
{
    bool zero = true;
    for (int i = 0; i < call->arguments[0].size; i++)
        zero &= call->arguments[0].part[i] == MOTE_ZERO;
    return mote_mask(zero ? MOTE_TRUE : MOTE_FALSE);
}

// Gives colours of three components an alpha of 1, as `?:` does.
static mote_term call_mix(const mote_call *call)
{
    mote_compiler *compiler = call->lexer->compiler;
    int size = MOTE_MAX(call->arguments[0].size, call->arguments[1].size);
    mote_term from = mote_resize(compiler, call->arguments[0], size, MOTE_ONE);
    mote_term span = mote_combine(compiler, MOTE_OP_SUB,
                                  mote_resize(compiler, call->arguments[1], size, MOTE_ONE), from);
    return mote_combine(compiler, MOTE_OP_ADD, from,
                        mote_combine(compiler, MOTE_OP_MUL, span, call->arguments[2]));
}

// clang-format off
const mote_function mote_functions[] = {
    {"vec2", "...", "A 2D vector from numbers and vectors; so is `[x, y]`.", .native = call_vector},
    {"vec3", "...", "A vector; so is `[x, y, z]`.", .native = call_vector},
    {"vec4", "...", "A colour; so is `[r, g, b, a]`.", .native = call_vector},
    {"min", "a b", "The smaller.", .op = MOTE_OP_MIN},
    {"max", "a b", "The larger.", .op = MOTE_OP_MAX},
    {"dot", "a b", "The dot product.", .native = call_dot},
    {"abs", "x", "Without its sign.", .native = call_abs},
    {"mix", "a b share", "From a at 0 to b at 1.", .native = call_mix},
    {"clamp", "x low high", "x, kept between the two.", "return min(max(x, low), high)"},
    {"saturate", "x", "x, kept between 0 and 1.", "return min(max(x, 0), 1)"},
    {"step", "edge x", "0 below the edge, else 1.", "return x < edge ? 0 : 1", .by_component = true},
    {"smoothstep", "low high x", "From 0 to 1 along an S.", "let s = saturate((x - low) / (high - low)); return s * s * (3 - 2 * s)"},
    {"sign", "x", "-1, 0 or 1.", "return x < 0 ? -1 : x > 0 ? 1 : 0", .by_component = true},
    {"floor", "x", "Rounds down.", .op = MOTE_OP_FLOOR},
    {"ceil", "x", "Rounds up.", "return -floor(-x)"},
    {"round", "x", "The nearest whole number; halves go up.", "return floor(x + 0.5)"},
    {"fract", "x", "x - floor(x).", "return x - floor(x)"},
    {"mod", "x y", "The remainder, with the sign of y; so is `x % y`.", "return x - y * floor(x / y)"},
    {"sqrt", "x", "The square root; 0 for negative x.", .op = MOTE_OP_SQRT},
    {"exp", "x", "e to the x.", .op = MOTE_OP_EXP},
    {"log", "x", "The natural logarithm.", .op = MOTE_OP_LOG},
    {"exp2", "x", "2 to the x.", "return exp(x * 0.693147181)"},
    {"log2", "x", "The logarithm to base 2.", "return log(x) * 1.44269504"},
    {"pow", "x y", "x to the y. A negative x keeps its sign for odd y.",
     "let size = x == 0 ? 0 : exp(y * log(abs(x)));"
     "return y == 0 ? 1 : y == 1 ? x : y == 2 ? x * x : y == 3 ? x * x * x : y == 0.5 ? sqrt(x)"
     "     : mod(y, 2) == 1 && x < 0 ? -size : size", .by_component = true},
    {"sin", "radians", "The sine.", .op = MOTE_OP_SIN},
    {"cos", "radians", "The cosine.", .op = MOTE_OP_COS},
    {"tan", "angle", "The tangent, of radians.", "return sin(angle) / cos(angle)"},
    {"asin", "x", "In radians.", "return atan2(x, sqrt((1 - x) * (1 + x)))"},
    {"acos", "x", "In radians.", "return atan2(sqrt((1 - x) * (1 + x)), x)"},
    {"atan", "x", "In radians.", "return atan2(x, 1)"},
    {"atan", "y x", "The same as atan2.", .op = MOTE_OP_ATAN2},
    {"atan2", "y x", "The angle of [x, y], in radians.", .op = MOTE_OP_ATAN2},
    {"radians", "angle", "From degrees.", "return angle * 0.0174532925"},
    {"degrees", "angle", "From radians.", "return angle * 57.2957795"},
    {"length", "v", "Of a vector.", "return sqrt(dot(v, v))"},
    {"distance", "a b", "Between two points.", "return length(a - b)"},
    {"normalize", "v", "The unit vector; zero stays zero.", "return v * (1 / max(length(v), 1e-18))"},
    {"cross", "a b", "The cross product.", "let p = vec3(a); let q = vec3(b); return p.yzx * q.zxy - p.zxy * q.yzx"},
    {"reflect", "v n", "v, mirrored in the plane with unit normal n.", "return v - n * (2 * dot(v, n))"},
    {"reject", "v n", "v, without its part along the unit vector n.", "return v - n * dot(v, n)"},
    {"heading", "angle", "The unit vector in the xy plane at so many degrees from +x.", "let a = radians(angle); return [cos(a), sin(a), 0]"},
    {"rotate", "v angle", "v, turned about z by degrees.", "let h = heading(angle); return [v.x * h.x - v.y * h.y, v.x * h.y + v.y * h.x, vec3(v).z]"},
    {"euler", "v angles", "v, turned about x, then y, then z by degrees.",
     "let a = vec3(angles); return is_zero(a) ? vec3(v) : rotate(rotate(rotate(vec3(v).yzx, a.x).yzx, a.y).yzx, a.z)"},
    {"hsv", "hue saturation value", "A colour; the hue is in degrees.",
     "return vec4(value * mix(1, saturate(abs(fract(hue / 360 + [1, 2 / 3, 1 / 3]) * 6 - 3) - 1), saturation), 1)"},
    {"random", "", "Uniform from 0 to 1: drawn once for a particle, but anew at every step of an update script.", .native = call_random},
    {"random", "high", "Uniform from 0 to high.", .native = call_random},
    {"random", "low high", "Uniform for each component.", .native = call_random},
    {"random_direction", "", "A unit vector; in a flat emitter, one in the xy plane.",
     "let z = flat ? 0 : random(-1, 1); return heading(random(0, 360)) * sqrt(1 - z * z) + [0, 0, z]"},
    {"noise", "p", "Smooth noise from -1 to 1, of a number or vector. It changes over about one unit.", .native = mote_call_noise},
    {"curl", "p speed", "A swirling, divergence-free vector field of typical length 1, which changes at this speed.", .native = mote_call_curl},
    {"phase", "frequency", "fract(time × frequency), but precise after days of play, and rounded so that a baked loop closes.",
     "return fract(to_float(multiply_integers(instance.beat, to_integer(round(frequency * instance.period)))) / 4294967296 - frequency * lag)"},
    {"place", "p", "Where a point relative to the instance now is, in the coordinates of `position`.", "return origin + turn(p)"},
    {"turn", "v", "A vector relative to the instance, turned and mirrored with it.", "return local ? vec3(v) : outer_turn(v)"},

    // Frames: an emitter's, its instance's common one, and the host's.
    {"outer_spin", "v", NULL, "return axis_x * v.x + axis_y * v.y + axis_z * v.z"},
    {"outer_unspin", "v", NULL, "return [dot(v, axis_x), dot(v, axis_y), dot(v, axis_z)]"},
    {"outer_turn", "v", NULL, "return outer_spin(vec3(v) * instance.squash)"},
    {"outer_unturn", "v", NULL, "return outer_unspin(v) * instance.squash / max(instance.squash * instance.squash, 1e-12)"},
    {"mirror_signs", "", NULL, "return step(0, instance.squash) * 2 - 1"},
    {"turn_axis", "v", NULL, "return local ? normalize(v) : flip(normalize(turn(v)), instance.mirrored)"},
    {"host_scale", "", NULL, "return [instance.scale, instance.scale_y, instance.scale]"},
    {"shown", "p", NULL, "return local ? instance.place + outer_turn(p) * host_scale() : instance.anchor + p * host_scale()"},
    {"shown_axis", "v", NULL, "return (local ? outer_spin(v) : v) * [1, instance.scale_y < 0 ? -1 : 1, 1]"},

    // Motion under constant acceleration a and drag k: the distance covered in time h, and the new velocity.
    {"flight", "v a k h", NULL, "let bent = decay(k * h); return v * (h * (1 - k * h * bent)) + a * (h * h * bent)"},
    {"coast", "v a k h", NULL, "return damp(v, exp(-k * h), a * (h * (1 - k * h * decay(k * h))))"},

    {"direction_or_up", "v", NULL, "return dot(v, v) > 1e-30 ? normalize(v) : [0, 1, 0]"},
    {"left_of", "v", NULL, "return direction_or_up([-v.y, v.x, 0])"},
    {"largest", "v", NULL, "return max(max(v.x, v.y), v.z)"},
    {"largest_axis", "v", NULL, "return v.x >= max(v.y, v.z) ? [1, 0, 0] : v.y >= v.z ? [0, 1, 0] : [0, 0, 1]"},
    // The share of `path` at which it enters a ball about zero, or else passes closest.
    {"sphere_entry", "start path size", NULL,
     "let span = max(dot(path, path), 1e-12); let nearest = -dot(start, path) / span;"
     "let closest = start + path * nearest; return nearest - sqrt((size * size - dot(closest, closest)) / span)"},

    {"is_zero", "x", .native = call_is_zero},
    {"decay", "x", .op = MOTE_OP_DECAY},
    {"damp", "v factor gain", .op = MOTE_OP_DAMP},
    {"flip", "x bit", .op = MOTE_OP_MIRROR},
    {"elapsed", "now then", .op = MOTE_OP_ELAPSED},
    {"hash", "a b", .op = MOTE_OP_HASH},
    {"unmix", "x", .op = MOTE_OP_UNMIX},
    {"keep", "x", .op = MOTE_OP_KEEP},
    {"pack", "r g b a", .op = MOTE_OP_PACK},
    {"to_float", "x", .op = MOTE_OP_TO_FLOAT},
    {"to_integer", "x", .op = MOTE_OP_TO_INT},
    {"common_bits", "a b", .op = MOTE_OP_AND},
    {"add_integers", "a b", .op = MOTE_OP_INT_ADD},
    {"subtract_integers", "a b", .op = MOTE_OP_INT_SUB},
    {"multiply_integers", "a b", .op = MOTE_OP_INT_MUL},
    {0},
};
// clang-format on
