// The operations of the IR. Every value is 32 bits: a float, an integer or a mask.
#ifndef MOTE_COMPILE_OPS_H
#define MOTE_COMPILE_OPS_H

#include <stdint.h>

// X(name, operands, cost, result). The cost is roughly cycles per vector. The result is in terms
// of the operands a, b, c, d and the mote_op_data k, with the functions of compile/op_kernels.h.
// clang-format off
#define MOTE_OPS(X) \
    X(COPY, 1, 1, a) \
    X(ADD, 2, 1, a + b) \
    X(SUB, 2, 1, a - b) \
    X(MUL, 2, 1, a * b) \
    X(MUL_ADD, 3, 1, a * b + c) \
    X(DIV, 2, 3, a / b) \
    X(MIN, 2, 1, vf_min(a, b)) \
    X(MAX, 2, 1, vf_max(a, b)) \
    X(FLOOR, 1, 1, vf_floor(a)) \
    X(SQRT, 1, 4, vf_sqrt(vf_max(a, vf_splat(0)))) \
    X(SIN, 1, 8, vf_sin(a)) \
    X(COS, 1, 8, vf_cos(a)) \
    X(EXP, 1, 6, vf_exp(a)) \
    X(LOG, 1, 8, vf_log(a)) \
    X(ATAN2, 2, 12, vf_atan2(a, b)) \
    X(LESS, 2, 1, vf_from_bits(vf_less(a, b))) \
    X(LESS_EQUAL, 2, 1, vf_from_bits(vf_less_equal(a, b))) \
    X(EQUAL, 2, 1, vf_from_bits(vf_equal(a, b))) \
    X(SELECT, 3, 1, vf_select(vf_bits(a), b, c)) \
    X(AND, 2, 1, vf_from_bits(vf_bits(a) & vf_bits(b))) \
    X(XOR, 2, 1, vf_from_bits(vf_bits(a) ^ vf_bits(b))) \
    X(INT_ADD, 2, 1, op_word(op_unsigned(a) + op_unsigned(b))) \
    X(INT_SUB, 2, 1, op_word(op_unsigned(a) - op_unsigned(b))) \
    X(INT_MUL, 2, 1, op_word(op_unsigned(a) * op_unsigned(b))) \
    X(TO_FLOAT, 1, 1, vi_to_float(vf_bits(a))) \
    X(TO_INT, 1, 1, vf_from_bits(vf_truncate(vf_clamp(a, -0x1p30f, 0x1p30f)))) \
    X(ELAPSED, 2, 1, vi_to_float((vi)(op_unsigned(a) - op_unsigned(b))) * (1 / MOTE_TICKS_PER_SECOND)) \
    X(MIRROR, 2, 1, vf_flip_sign(a, (vi)(op_unsigned(b) << 31))) \
    X(HASH, 2, 3, op_word(vu_mix(op_unsigned(a) + op_unsigned(b) * MOTE_MIX_FIRST))) \
    X(UNMIX, 1, 3, op_word(op_unmix(op_unsigned(a)))) \
    X(RANDOM, 3, 2, op_random(a, k.immediate) * b + c) \
    X(SEGMENT, 1, 2, op_segment(a, k)) \
    X(OFFSET, 2, 1, op_offset(a, b, k)) \
    X(RAMP, 2, 2, op_ramp(a, b, k, 0)) \
    X(CURVE, 1, 4, op_curve(a, k)) \
    X(GRADIENT, 1, 10, op_gradient(a, k)) \
    X(TABLE, 1, 4, op_look_up(k.table, k.count, a)) \
    X(NOISE, 3, 40, op_noise(a, b, c)) \
    X(WAVE, 4, 3, op_wave(a * k.table[0] + b * k.table[1] + (c * k.table[2] + d))) \
    X(DECAY, 1, 12, op_decay(a)) \
    X(DAMP, 3, 2, op_flush(a * b + c)) \
    X(PACK, 4, 5, op_pack(vf_clamp(a, 0, 1), vf_clamp(b, 0, 1), vf_clamp(c, 0, 1), vf_clamp(d, 0, 1))) \
    X(PACK_UNIT, 4, 3, op_pack(a, b, c, d))
// clang-format on

typedef enum mote_op {
#define X(name, operands, cost, result) MOTE_OP_##name,
    MOTE_OPS(X)
#undef X
        MOTE_OP_GUARD, // in programs: notes the vectors where its operand has a true lane
    MOTE_OP_CONST,     // the rest occur only in the compiler's graph
    MOTE_OP_INPUT,
    MOTE_OP_KEEP, // its operand's value at birth
} mote_op;

// Birth times are whole ticks that wrap, so that ages never gather rounding errors.
#define MOTE_TICKS_PER_SECOND 0x1p24f

#define MOTE_RANDOM_STEPS 0x1p24f // RANDOM is c + b times a whole number below this

#define MOTE_MAX_LANES 16
#define MOTE_SMALL_TABLE 4
// Tables are padded to whole vectors.
#define MOTE_TABLE_SIZE(count) \
    (((size_t)(count) + MOTE_MAX_LANES - 1) & ~(size_t)(MOTE_MAX_LANES - 1))

// A RAMP has a row of values and one of slopes. A CURVE or a GRADIENT has a row of keys, and then
// those of its one or four ramps. A gradient's run from 0 to 255, and it packs them.
#define MOTE_MOST_TABLE_ROWS 9

typedef struct mote_op_data {
    uint32_t immediate; // a call site's number, or where `table` starts
    uint32_t count;     // entries in the table; 0 without one
    const float *table;
} mote_op_data;

typedef struct mote_op_info {
    const char *name;
    int operands, cost;
} mote_op_info;

extern const mote_op_info mote_op_infos[];

// One lane of an operation.
uint32_t mote_op_apply(mote_op op, uint32_t a, uint32_t b, uint32_t c, uint32_t d,
                       const mote_op_data *data);

#endif
