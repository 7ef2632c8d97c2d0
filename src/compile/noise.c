// Curl noise as a sum of travelling plane waves (Kraichnan, "Diffusion by a random velocity
// field", 1970). Each wave moves at right angles to its own direction, so the sum is exactly
// divergence-free. There is no lattice to show through, and time enters only as phases.
#include "base/maths.h"
#include "base/vec3.h"
#include "compile/library.h"

#define WAVE_COUNT 12
#define GOLDEN_ANGLE 2.39996323f
#define WAVE_MEAN_SQUARE (8.0f / 15)

typedef struct curl_wave {
    mote_vec3 turns_per_unit, swing;
    float turns_per_second, phase;
} curl_wave;

static float scatter(int index, float step)
{
    float position = (float)index * step + 0.37f;
    return position - floorf(position);
}

static curl_wave make_wave(int index, bool flat)
{
    float height = flat ? 0 : ((float)index + 0.5f) / WAVE_COUNT;
    float across = sqrtf(1 - height * height), around = (float)index * GOLDEN_ANGLE;
    mote_vec3 level = {-mote_sin(around), mote_cos(around), 0};
    mote_vec3 direction = {level.y * across, -level.x * across, height};
    float twist = flat ? 0 : 2 * MOTE_PI * scatter(index, 0.7548777f);
    mote_vec3 swing = vec3_add(vec3_scale(level, mote_cos(twist)),
                               vec3_scale(vec3_cross(direction, level), mote_sin(twist)));
    // Two octaves, with the short waves weaker and quicker.
    float turns = 0.3f * mote_exp(1.39f * (float)(index * 5 % WAVE_COUNT) / (WAVE_COUNT - 1));
    return (curl_wave){vec3_scale(direction, turns), vec3_scale(swing, 1 / sqrtf(turns)),
                       (index % 2 ? 1.0f : -1.0f) * sqrtf(turns) *
                           (0.4f + 0.5f * scatter(index, 0.5698403f)),
                       scatter(index, 0.4142136f)};
}

static mote_term spread_over_space(const mote_call *call)
{
    mote_term point = mote_as_number(call->lexer->compiler, call->arguments[0]);
    for (int i = point.size; i < 3; i++)
        point.part[i] = MOTE_ZERO;
    return point;
}

mote_term mote_call_noise(const mote_call *call)
{
    mote_term p = spread_over_space(call);
    return mote_scalar(
        MOTE_NODE(&call->lexer->compiler->graph, NOISE, p.part[0], p.part[1], p.part[2]));
}

static mote_term wave_phase(const mote_call *call, const curl_wave *wave)
{
    mote_compiler *compiler = call->lexer->compiler;
    mote_token name = {.text = MOTE_NAME("phase")};
    mote_term rate = mote_combine(compiler, MOTE_OP_MUL, call->arguments[1],
                                  mote_constant(compiler, wave->turns_per_second));
    mote_term phase = mote_call_function(&(mote_call){call->lexer, &name, {rate}, 1});
    return mote_combine(compiler, MOTE_OP_ADD, phase, mote_constant(compiler, wave->phase));
}

mote_term mote_call_curl(const mote_call *call)
{
    mote_compiler *compiler = call->lexer->compiler;
    mote_graph *graph = &compiler->graph;
    bool flat = mote_get(compiler, "flat").part[0] == MOTE_TRUE;
    curl_wave waves[WAVE_COUNT];
    float mean_square = 0;
    for (int i = 0; i < WAVE_COUNT; i++) {
        waves[i] = make_wave(i, flat);
        mean_square += vec3_dot(waves[i].swing, waves[i].swing) * WAVE_MEAN_SQUARE;
    }
    mote_term p = spread_over_space(call), sum = {3};
    for (const curl_wave *wave = waves; wave < waves + WAVE_COUNT; wave++) {
        mote_op_data data;
        float *turns_per_unit = mote_table(graph, 3, 1, &data);
        if (!turns_per_unit)
            break;
        memcpy(turns_per_unit, &wave->turns_per_unit, sizeof wave->turns_per_unit);
        mote_ref operands[4] = {p.part[0], p.part[1], flat ? MOTE_ZERO : p.part[2],
                                wave_phase(call, wave).part[0]};
        mote_term height = mote_scalar(mote_node_with(graph, MOTE_OP_WAVE, operands, data));
        mote_vec3 swing = vec3_scale(wave->swing, 1 / sqrtf(mean_square));
        mote_term along = {3, false, {mote_number(graph, swing.x)}};
        along.part[1] = mote_number(graph, swing.y);
        along.part[2] = mote_number(graph, swing.z);
        sum = mote_combine(compiler, MOTE_OP_ADD, sum,
                           mote_combine(compiler, MOTE_OP_MUL, height, along));
    }
    return sum;
}
