// The operations of compile/ops.h in GLSL, in the same order of arithmetic as on the CPU.
//
// Values are held as words, since a GPU may change the bits of a NaN or a denormal in a float. The
// built-in sin, exp and log are not used: the specifications allow them large errors.
#include "gl/compute/glsl.h"

// clang-format off
#define GLSL_COPY "$A"
#define GLSL_ADD "U($a + $b)"
#define GLSL_SUB "U($a - $b)"
#define GLSL_MUL "U($a * $b)"
#define GLSL_MUL_ADD "U($a * $b + $c)"
#define GLSL_DIV "U($a / $b)"
#define GLSL_MIN "$a < $b ? $A : $B"
#define GLSL_MAX "$b < $a ? $A : $B"
#define GLSL_FLOOR "U(floor($a))"
#define GLSL_SQRT "U(sqrt(0.0 < $a ? $a : 0.0))"
#define GLSL_SIN "op_sine($a, 0.0)"
#define GLSL_COS "op_sine($a, 0.5)"
#define GLSL_EXP "U(op_exp($a))"
#define GLSL_LOG "U(op_log($a))"
#define GLSL_ATAN2 "op_atan2($a, $b)"
#define GLSL_LESS "$a < $b ? NONE : 0u"
#define GLSL_LESS_EQUAL "$a <= $b ? NONE : 0u"
#define GLSL_EQUAL "$a == $b ? NONE : 0u"
#define GLSL_SELECT "$A != 0u ? $B : $C"
#define GLSL_AND "$A & $B"
#define GLSL_XOR "$A ^ $B"
#define GLSL_INT_ADD "$A + $B"
#define GLSL_INT_SUB "$A - $B"
#define GLSL_INT_MUL "$A * $B"
#define GLSL_TO_FLOAT "U(float(int($A)))"
#define GLSL_TO_INT "uint(int(op_clamp($a, -1073741824.0, 1073741824.0)))"
#define GLSL_ELAPSED "U(float(int($A - $B)) * (1.0 / float(MOTE_TICKS_PER_SECOND)))"
#define GLSL_MIRROR "$A ^ $B << 31"
#define GLSL_HASH "op_mix($A + $B * MOTE_MIX_FIRST)"
#define GLSL_UNMIX "op_unmix($A)"
#define GLSL_RANDOM "U(float(($A ^ $k) * ($k * MOTE_MIX_SECOND | 1u) >> 8) * $b + $c)"
#define GLSL_SEGMENT "$s($a)"
#define GLSL_OFFSET "U(op_clamp($a - $0($B), 0.0, 1e30))"
#define GLSL_RAMP "U($0($B) + $a * $1($B))"
#define RAMP_OF_ROWS(values, slopes) "$" #values "($s($a)) + op_clamp($a - $0($s($a)), 0.0, 1e30) * $" #slopes "($s($a))"
#define GLSL_CURVE "U(" RAMP_OF_ROWS(1, 2) ")"
#define GLSL_GRADIENT "op_pack_bytes(vec4(" RAMP_OF_ROWS(1, 2) ", " RAMP_OF_ROWS(3, 4) ", " RAMP_OF_ROWS(5, 6) ", " RAMP_OF_ROWS(7, 8) "))"
#define GLSL_TABLE "U($0($A))"
#define GLSL_NOISE "U(op_noise($a, $b, $c))"
#define GLSL_WAVE "U(op_wave($a * $0(0u) + $b * $0(1u) + ($c * $0(2u) + $d)))"
#define GLSL_DECAY "U(op_decay($a))"
#define GLSL_DAMP "op_flush($a * $b + $c)"
#define GLSL_PACK "op_pack(vec4(op_unit($a), op_unit($b), op_unit($c), op_unit($d)))"
#define GLSL_PACK_UNIT "op_pack(vec4($a, $b, $c, $d))"

const char *const mote_gpu_operations[] = {
#define X(name, ...) GLSL_##name,
    MOTE_OPS(X)
#undef X
};

const char mote_gpu_operations_glsl[] = MOTE_GLSL(
    // NaN becomes `low`.
    float op_clamp(float x, float low, float high)
    {
        EXACT float raised = low < x ? x : low;
        return raised < high ? raised : high;
    }

    float op_unit(float x)
    {
        return op_clamp(x, 0.0, 1.0);
    }

    // `shift` is 0 for the sine and 0.5 for the cosine.
    uint op_sine(float x, float shift)
    {
        EXACT float whole = roundEven(op_clamp(x * 0.318309886, -2097152.0, 2097152.0) + shift);
        EXACT float turns = whole - shift;
        EXACT float r = op_clamp(((x - turns * 3.140625) - turns * 9.67502593994140625e-4) - turns * 1.5099580e-7, -2.0, 2.0);
        EXACT float s = r * r;
        EXACT float series = (s * 2.2e-10 - 1.0 / 39916800.0) * s + 1.0 / 362880.0;
        series = ((series * s - 1.0 / 5040.0) * s + 1.0 / 120.0) * s - 1.0 / 6.0;
        return U(op_clamp(r + r * s * series, -1.0, 1.0)) ^ uint(int(whole)) << 31;
    }

    float op_exp(float x)
    {
        EXACT float bounded = op_clamp(x, -87.0, 88.0), octaves = roundEven(bounded * 1.44269504);
        EXACT float r = (bounded - octaves * 0.693359375) + octaves * 2.12194440e-4;
        EXACT float series = ((r * (1.0 / 720.0) + 1.0 / 120.0) * r + 1.0 / 24.0) * r + 1.0 / 6.0;
        series = ((series * r + 0.5) * r + 1.0) * r + 1.0;
        return -87.0 < x ? F(U(series) + (uint(int(octaves)) << 23)) : 0.0;
    }

    float op_log(float x)
    {
        int bits = floatBitsToInt(op_clamp(x, F(0x00800000u), F(0x7f7fffffu)));
        int octaves = (bits - 0x3f3504f3) >> 23;
        EXACT float m = intBitsToFloat(bits - octaves * 0x800000), e = float(octaves);
        EXACT float z = (m - 1.0) / (m + 1.0), s = z * z;
        EXACT float series = (((s * (2.0 / 9.0) + 2.0 / 7.0) * s + 2.0 / 5.0) * s + 2.0 / 3.0) * s + 2.0;
        EXACT float result = e * 0.693359375 + (z * series - e * 2.12194440e-4);
        return result;
    }

    uint op_atan2(float y, float x)
    {
        float ax = op_clamp(abs(x), 0.0, 1e38), ay = op_clamp(abs(y), 0.0, 1e38);
        float small = min(ax, ay), large = max(max(ax, ay), F(0x00800000u));
        bool diagonal = large * 0.41421356 < small;
        EXACT float z = (diagonal ? small - large : small) / (diagonal ? small + large : large), s = z * z;
        EXACT float series = ((s * (-1.0 / 15.0) + 1.0 / 13.0) * s - 1.0 / 11.0) * s + 1.0 / 9.0;
        series = ((series * s - 1.0 / 7.0) * s + 1.0 / 5.0) * s - 1.0 / 3.0;
        EXACT float angle = (z + z * s * series) + (diagonal ? 0.785398163 : 0.0);
        angle = ax < ay ? 1.57079633 - angle : angle;
        angle = x < 0.0 ? 3.14159265 - angle : angle;
        return U(angle) ^ (y < 0.0 ? 0x80000000u : 0u);
    }

    uint op_mix(uint x)
    {
        x = (x ^ x >> 16) * MOTE_MIX_FIRST;
        x = (x ^ x >> 15) * MOTE_MIX_SECOND;
        return x ^ x >> 16;
    }

    uint op_unmix(uint x)
    {
        x = (x ^ x >> 16) * 0x43021123u;
        x = (x ^ x >> 15 ^ x >> 30) * 0x1d69e2a5u;
        return x ^ x >> 16;
    }

    float op_wave(float turns)
    {
        EXACT float r = turns - floor(turns + 0.5), height = r * (8.0 - 16.0 * abs(r));
        return height;
    }

    float op_noise_corner(uint hash, float x, float y, float z)
    {
        hash = (hash ^ hash >> 15) * MOTE_MIX_SECOND;
        return float(int(hash)) * x + float(int(hash << 8)) * y + float(int(hash << 16)) * z;
    }

    float op_noise_blend(float low, float high, float t)
    {
        return low + (high - low) * (t * t * t * (t * (t * 6.0 - 15.0) + 10.0));
    }

    const uvec3 NOISE_STEP = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

    float op_noise_row(uint hash, float x, float y, float z)
    {
        return op_noise_blend(op_noise_corner(hash, x, y, z), op_noise_corner(hash + NOISE_STEP.x, x - 1.0, y, z), x);
    }

    float op_noise_layer(uint hash, float x, float y, float z)
    {
        return op_noise_blend(op_noise_row(hash, x, y, z), op_noise_row(hash + NOISE_STEP.y, x, y - 1.0, z), y);
    }

    float op_noise(float x, float y, float z)
    {
        EXACT vec3 p = vec3(op_clamp(x + 0.37, -1e9, 1e9), op_clamp(y + 0.61, -1e9, 1e9), op_clamp(z + 0.29, -1e9, 1e9));
        uvec3 steps = uvec3(ivec3(floor(p))) * NOISE_STEP;
        uint hash = steps.x + steps.y + steps.z + MOTE_MIX_FIRST;
        p -= floor(p);
        float value = op_noise_blend(op_noise_layer(hash, p.x, p.y, p.z), op_noise_layer(hash + NOISE_STEP.z, p.x, p.y, p.z - 1.0), p.z);
        return op_clamp(value * (1.75 / 2147483648.0), -1.0, 1.0);
    }

    float op_decay(float x)
    {
        EXACT float series = ((x * (-1.0 / 362880.0) + 1.0 / 40320.0) * x - 1.0 / 5040.0) * x + 1.0 / 720.0;
        series = (((series * x - 1.0 / 120.0) * x + 1.0 / 24.0) * x - 1.0 / 6.0) * x + 0.5;
        EXACT float large = op_clamp(x, 0.75, 1e18), direct = (large - 1.0 + op_exp(-large)) / (large * large);
        return x < 0.75 ? series : direct;
    }

    uint op_flush(float x)
    {
        return abs(x) < 1e-18 ? 0u : U(x);
    }

    uint op_pack_bytes(vec4 color)
    {
        uvec4 bytes = uvec4(ivec4(roundEven(color)));
        return bytes.r + (bytes.g << 8) + (bytes.b << 16) + (bytes.a << 24);
    }

    uint op_pack(vec4 color)
    {
        return op_pack_bytes(color * 255.0);
    }
);
// clang-format on
