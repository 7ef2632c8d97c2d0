// A loop for each operation, and for each way in which its operands may vary or not. An operand
// that does not vary stays in a register, and loads are what limits the cheap operations.
#include "compile/op_kernels.h"
#include "sim/kernels.h"

#define BUNDLE MOTE_BUNDLE_OF(LANES)
#define DEAREST_UNROLLED 3

// Where size counts, as on the web, only the commonest operations are unrolled and specialised.
#ifdef __OPTIMIZE_SIZE__
#define IS_COMMON(op) ((op) <= MOTE_OP_MUL_ADD || (op) == MOTE_OP_RANDOM || (op) == MOTE_OP_WAVE)
#else
#define IS_COMMON(op) true
#endif

typedef struct op_operands {
    mote_word *to;
    const mote_word *from[4];
    mote_word values[4];
    const mote_word *ahead;
} op_operands;

SIMD_INLINE op_operands find_operands(const mote_op_call *call, const mote_slot *slots,
                                      const mote_word *ahead)
{
    return (op_operands){slots[call->to].words,
                         {slots[call->from[0]].words, slots[call->from[1]].words,
                          slots[call->from[2]].words, slots[call->from[3]].words},
                         {call->values[0], call->values[1], call->values[2], call->values[3]},
                         ahead};
}

SIMD_INLINE void fetch_bundle(const mote_word *words)
{
    for (size_t lane = 0; lane < BUNDLE; lane += MOTE_ALIGNMENT / sizeof *words)
        MOTE_PREFETCH(words + lane);
}

// A copy of a small table stays in registers, and its known size unrolls the search.
SIMD_INLINE size_t rows_to_copy(mote_op op)
{
    if (op == MOTE_OP_GRADIENT || op == MOTE_OP_CURVE)
        return op == MOTE_OP_CURVE ? 3 : MOTE_MOST_TABLE_ROWS;
    return op == MOTE_OP_RAMP ? 2
                              : op == MOTE_OP_WAVE || op == MOTE_OP_SEGMENT || op == MOTE_OP_OFFSET;
}

// Bit i of `varying` says whether operand i varies.
#define OPERAND(index, varying) \
    ((varying) >> (index)&1 ? vf_load(in.from[index] + at + lane) \
                            : vf_from_bits(vi_splat((int32_t)in.values[index].bits)))

#define APPLY(varying, result) \
    { \
        vf a = OPERAND(0, varying), b = OPERAND(1, varying); \
        vf c = OPERAND(2, varying), d = OPERAND(3, varying); \
        (void)b, (void)c, (void)d; \
        vf_store(in.to + at + lane, result); \
    }

#define X(name, operands, cost, result) \
    SIMD_INLINE void sweep_##name(const op_operands in, const mote_op_data k, int varying, \
                                  size_t count) \
    { \
        (void)k; \
        size_t at = 0; \
        do { \
            fetch_bundle(in.ahead + at); \
            if ((cost) <= DEAREST_UNROLLED && LANES > 1 && IS_COMMON(MOTE_OP_##name)) { \
                UNROLLED for (size_t lane = 0; lane < BUNDLE; lane += LANES) \
                    APPLY(varying, result) \
            } else { \
                for (size_t lane = 0; lane < BUNDLE; lane += LANES) \
                    APPLY(varying, result) \
            } \
        } while ((at += BUNDLE) < count); \
    } \
    SIMD_INLINE void run_##name(const mote_op_call *call, const mote_slot *slots, \
                                const mote_word *ahead, int varying, size_t count) \
    { \
        if (LANES == 1 || !rows_to_copy(MOTE_OP_##name) || call->data->count > MOTE_SMALL_TABLE) { \
            sweep_##name(find_operands(call, slots, ahead), *call->data, varying, count); \
            return; \
        } \
        vf copy[MOTE_MOST_TABLE_ROWS * MOTE_MAX_LANES / LANES]; \
        for (size_t row = 0; row < rows_to_copy(MOTE_OP_##name); row++) \
            copy[row * MOTE_MAX_LANES / LANES] = \
                vf_load(call->data->table + row * MOTE_MAX_LANES); \
        sweep_##name(find_operands(call, slots, ahead), \
                     (mote_op_data){0, MOTE_SMALL_TABLE, (const float *)copy}, varying, count); \
    }
MOTE_OPS(X)
#undef X

// Every operation has the loop in which all vary. The others are there only where they pay.
#define HAS_LOOP(name, operands, cost, varying) \
    ((varying) == (1 << (operands)) - 1 || (MOTE_OP_##name == MOTE_OP_COPY) || \
     (LANES > 1 && IS_COMMON(MOTE_OP_##name) && (cost) <= DEAREST_UNROLLED && (varying) && \
      (MOTE_OP_##name != MOTE_OP_RANDOM || (varying) == 1) && \
      (MOTE_OP_##name != MOTE_OP_SELECT || (varying)&1) && \
      ((MOTE_OP_##name != MOTE_OP_RAMP && MOTE_OP_##name != MOTE_OP_OFFSET) || (varying)&2)))

// clang-format off
#define LOOPS_1(Y, ...) Y(0, __VA_ARGS__) Y(1, __VA_ARGS__)
#define LOOPS_2(Y, ...) LOOPS_1(Y, __VA_ARGS__) Y(2, __VA_ARGS__) Y(3, __VA_ARGS__)
#define LOOPS_3(Y, ...) LOOPS_2(Y, __VA_ARGS__) Y(4, __VA_ARGS__) Y(5, __VA_ARGS__) Y(6, __VA_ARGS__) Y(7, __VA_ARGS__)
#define LOOPS_4(Y, ...) Y(3, __VA_ARGS__) Y(7, __VA_ARGS__) Y(15, __VA_ARGS__)
// clang-format on

#define DEFINE_LOOP(varying, name) \
    static inline void loop_##name##_##varying(const mote_op_call *call, const mote_slot *slots, \
                                               const mote_word *ahead, size_t count) \
    { \
        run_##name(call, slots, ahead, varying, count); \
    }
#define X(name, operands, cost, result) LOOPS_##operands(DEFINE_LOOP, name)
MOTE_OPS(X)
#undef X

// By operation and `varying`; NULL where there is none.
static mote_op_loop *const op_loops[][16] = {
#define LIST_LOOP(varying, name, operands, cost) \
    [varying] = HAS_LOOP(name, operands, cost, varying) ? loop_##name##_##varying : NULL,
#define X(name, operands, cost, result) {LOOPS_##operands(LIST_LOOP, name, operands, cost)},
    MOTE_OPS(X)
#undef X
};

mote_op_loop *MOTE_AT_LEVEL(mote_find_loop)(mote_op op, int varying)
{
    return op_loops[op][varying];
}
