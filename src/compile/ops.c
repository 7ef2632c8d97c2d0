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

uint32_t mote_op_apply(mote_op op, const uint32_t operands[4], mote_op_data data)
{
    vf a = vf_load(operands), b = vf_load(operands + 1);
    vf c = vf_load(operands + 2), d = vf_load(operands + 3);
    mote_op_data k = data;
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
