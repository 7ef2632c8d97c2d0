// Interval arithmetic: it sizes pools, bounds lifetimes and spares needless clamps.
#include "base/maths.h"
#include "compile/graph.h"

#include <math.h>

static const mote_range any_number = {-INFINITY, INFINITY};

static mote_range span_of(float a, float b)
{
    return isnan(a) || isnan(b) ? any_number : (mote_range){MOTE_MIN(a, b), MOTE_MAX(a, b)};
}

static mote_range join_ranges(mote_range a, mote_range b)
{
    return (mote_range){MOTE_MIN(a.low, b.low), MOTE_MAX(a.high, b.high)};
}

static mote_range add_ranges(mote_range a, mote_range b)
{
    return span_of(a.low + b.low, a.high + b.high);
}

static mote_range multiply_ranges(mote_range a, mote_range b)
{
    return join_ranges(span_of(a.low * b.low, a.low * b.high),
                       span_of(a.high * b.low, a.high * b.high));
}

static mote_range table_range(mote_op_data data)
{
    mote_range range = span_of(data.table[0], data.table[0]);
    for (uint32_t i = 1; i < data.count; i++)
        range = join_ranges(range, span_of(data.table[i], data.table[i]));
    return range;
}

static mote_range result_range(const mote_node *node, mote_range a, mote_range b, mote_range c)
{
    switch (node->op) {
    case MOTE_OP_CONST: {
        float number = (mote_word){.bits = node->data.immediate}.number;
        return span_of(number, number);
    }
    case MOTE_OP_KEEP:
        return a;
    case MOTE_OP_ADD:
        return add_ranges(a, b);
    case MOTE_OP_SUB:
        return add_ranges(a, (mote_range){-b.high, -b.low});
    case MOTE_OP_MUL:
        return multiply_ranges(a, b);
    case MOTE_OP_DIV:
        if (b.low <= 0 && b.high >= 0)
            return any_number;
        return join_ranges(span_of(a.low / b.low, a.low / b.high),
                           span_of(a.high / b.low, a.high / b.high));
    case MOTE_OP_MIN:
        return (mote_range){MOTE_MIN(a.low, b.low), MOTE_MIN(a.high, b.high)};
    case MOTE_OP_MAX:
        return (mote_range){MOTE_MAX(a.low, b.low), MOTE_MAX(a.high, b.high)};
    case MOTE_OP_FLOOR:
        return span_of(floorf(a.low), floorf(a.high));
    case MOTE_OP_SQRT:
        return span_of(sqrtf(MOTE_MAX(a.low, 0)), sqrtf(MOTE_MAX(a.high, 0)));
    case MOTE_OP_EXP:
        return span_of(0, mote_exp(a.high) * 1.001f);
    case MOTE_OP_SIN:
    case MOTE_OP_COS:
    case MOTE_OP_NOISE:
        return (mote_range){-1, 1};
    case MOTE_OP_SELECT:
        return join_ranges(b, c);
    case MOTE_OP_RANDOM:
        return add_ranges(multiply_ranges((mote_range){0, MOTE_RANDOM_STEPS}, b), c);
    case MOTE_OP_RAMP:
        return table_range(node->data);
    default:
        return any_number;
    }
}

void mote_bound_node(const mote_graph *graph, mote_node *node)
{
    if (!mote_op_infos[node->op].operands) {
        node->bounds = node->expected = result_range(node, any_number, any_number, any_number);
        return;
    }
    const mote_node *nodes = graph->nodes.items;
    const mote_node *a = &nodes[node->operands[0]], *b = &nodes[node->operands[1]],
                    *c = &nodes[node->operands[2]];
    node->bounds = result_range(node, a->bounds, b->bounds, c->bounds);
    node->expected = result_range(node, a->expected, b->expected, c->expected);
}
