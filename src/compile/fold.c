// Constant folding and identities. None changes a finite result, the sign of zero apart.
#include "compile/graph.h"

#include <math.h>

#define NOT_SIMPLER UINT32_MAX

static bool equals_number(const mote_graph *graph, mote_ref ref, float number)
{
    float constant;
    return mote_is_constant(graph, ref, &constant) && constant == number;
}

static mote_ref fold_constants(mote_graph *graph, const mote_node *node)
{
    uint32_t operands[4] = {0};
    for (int i = 0; i < mote_op_infos[node->op].operands; i++) {
        const mote_node *operand = mote_node_at(graph, node->operands[i]);
        if (operand->op != MOTE_OP_CONST)
            return NOT_SIMPLER;
        operands[i] = operand->data.immediate;
    }
    return mote_bits(graph, mote_op_apply(node->op, operands[0], operands[1], operands[2],
                                          operands[3], &node->data));
}

static mote_ref simplify_product(const mote_graph *graph, mote_ref a, mote_ref b)
{
    if (equals_number(graph, a, 0) || equals_number(graph, b, 0))
        return MOTE_ZERO;
    return a == MOTE_ONE ? b : b == MOTE_ONE ? a : NOT_SIMPLER;
}

static mote_ref simplify_quotient(mote_graph *graph, mote_ref a, mote_ref b)
{
    float divisor;
    if (equals_number(graph, a, 0) || equals_number(graph, b, INFINITY))
        return MOTE_ZERO;
    bool power_of_two = mote_is_constant(graph, b, &divisor) && isnormal(divisor) &&
                        isnormal(1 / divisor) && (mote_word){divisor}.bits << 9 == 0;
    return power_of_two ? MOTE_NODE(graph, MUL, a, mote_number(graph, 1 / divisor)) : NOT_SIMPLER;
}

static mote_ref simplify_choice(mote_graph *graph, mote_ref condition, mote_ref yes, mote_ref no)
{
    if (condition == MOTE_TRUE || yes == no)
        return yes;
    if (condition == MOTE_FALSE)
        return no;
    if (yes == MOTE_TRUE && no == MOTE_FALSE)
        return condition;
    const mote_node *inner = mote_node_at(graph, yes);
    if (inner->op == MOTE_OP_SELECT && inner->operands[0] == condition)
        return MOTE_NODE(graph, SELECT, condition, inner->operands[1], no);
    inner = mote_node_at(graph, no);
    if (inner->op == MOTE_OP_SELECT && inner->operands[0] == condition)
        return MOTE_NODE(graph, SELECT, condition, yes, inner->operands[2]);
    return NOT_SIMPLER;
}

static mote_ref simplify_extreme(const mote_graph *graph, mote_ref a, mote_ref b, float neutral)
{
    if (a == b || equals_number(graph, b, neutral))
        return a;
    return equals_number(graph, a, neutral) ? b : NOT_SIMPLER;
}

static bool has_unit_operands(const mote_graph *graph, const mote_node *node)
{
    for (int i = 0; i < mote_op_infos[node->op].operands; i++) {
        mote_range bounds = mote_node_at(graph, node->operands[i])->bounds;
        if (bounds.low < 0 || bounds.high > 1)
            return false;
    }
    return true;
}

static mote_ref apply_identities(mote_graph *graph, const mote_node *node)
{
    mote_ref a = node->operands[0], b = node->operands[1], c = node->operands[2];
    switch (node->op) {
    case MOTE_OP_ADD:
        return equals_number(graph, a, 0) ? b : equals_number(graph, b, 0) ? a : NOT_SIMPLER;
    case MOTE_OP_SUB:
        return a == b ? MOTE_ZERO : equals_number(graph, b, 0) ? a : NOT_SIMPLER;
    case MOTE_OP_MUL:
        return simplify_product(graph, a, b);
    case MOTE_OP_DIV:
        return simplify_quotient(graph, a, b);
    case MOTE_OP_MIN:
        return simplify_extreme(graph, a, b, INFINITY);
    case MOTE_OP_MAX:
        return simplify_extreme(graph, a, b, -INFINITY);
    case MOTE_OP_SELECT:
        return simplify_choice(graph, a, b, c);
    case MOTE_OP_RANDOM:
        return equals_number(graph, b, 0) ? c : NOT_SIMPLER;
    case MOTE_OP_DAMP:
        if (b == MOTE_ONE)
            return MOTE_NODE(graph, ADD, a, c);
        return a == MOTE_ZERO ? c : NOT_SIMPLER;
    case MOTE_OP_PACK:
        return has_unit_operands(graph, node)
                   ? mote_node_with(graph, MOTE_OP_PACK_UNIT, node->operands, node->data)
                   : NOT_SIMPLER;
    case MOTE_OP_MIRROR:
        return a == MOTE_ZERO ? a : NOT_SIMPLER;
    default:
        return NOT_SIMPLER;
    }
}

bool mote_simplify(mote_graph *graph, const mote_node *node, mote_ref *simpler)
{
    if (node->op == MOTE_OP_KEEP) {
        *simpler = node->varies & ~MOTE_FIXED_FOR_LIFE ? NOT_SIMPLER : node->operands[0];
    } else {
        *simpler = node->varies ? NOT_SIMPLER : fold_constants(graph, node);
        if (*simpler == NOT_SIMPLER)
            *simpler = apply_identities(graph, node);
    }
    return *simpler != NOT_SIMPLER;
}
