#include "compile/op_kernels.h"

const mote_op_info mote_op_infos[] = {
#define X(name, operands, cost, result) {#name, operands, cost},
    MOTE_OPS(X)
#undef X
        {"GUARD", 1, 1},
    {"CONST", 0, 0},
    {"INPUT", 0, 0},
    {"KEEP", 1, 0},
};

static uint32_t apply(mote_op op, vf a, vf b, vf c, vf d, const mote_op_data k)
{
    switch (op) {
#define X(name, operands, cost, result) \
    case MOTE_OP_##name: \
        return op_unsigned(result);
        MOTE_OPS(X)
#undef X
    default:
        return 0;
    }
}

uint32_t mote_op_apply(mote_op op, uint32_t a, uint32_t b, uint32_t c, uint32_t d,
                       const mote_op_data *data)
{
    return apply(op, op_word(a), op_word(b), op_word(c), op_word(d), *data);
}
