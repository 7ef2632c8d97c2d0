// The IR while it is compiled: a graph of scalar operations, folded and shared as it is built.
#ifndef MOTE_COMPILE_GRAPH_H
#define MOTE_COMPILE_GRAPH_H

#include "compile/program.h"
#include "effect/source.h"

#define MOTE_MAX_NODES 50000

typedef uint32_t mote_ref; // operands always come before the nodes that use them
enum { MOTE_ZERO, MOTE_ONE, MOTE_TRUE, MOTE_FALSE = MOTE_ZERO };

// What a node's value changes with.
enum {
    MOTE_BY_INSTANCE = 1,
    MOTE_BY_SEED = 2,
    MOTE_BY_BIRTH = 4,
    MOTE_BY_STATE = 8,
    MOTE_FIXED_FOR_LIFE = MOTE_BY_SEED | MOTE_BY_BIRTH,
};

typedef struct mote_range {
    float low, high;
} mote_range;

typedef struct mote_node {
    uint8_t op, varies;
    mote_ref operands[4];
    mote_op_data data;   // a constant's bits, or an input's index and origin
    mote_range bounds;   // certain
    mote_range expected; // while params keep their defaults
    mote_ref replacement;
} mote_node;

// After a failure, which goes to `source`, every call gives MOTE_ZERO.
typedef struct mote_graph {
    mote_source *source;
    size_t offset;     // what to blame for a graph that grows too large
    mote_arena *arena; // the effect's, for tables and programs
    bool optimise;
    MOTE_ARRAY(mote_node) nodes;
    mote_ref *buckets;
    size_t bucket_count;
} mote_graph;

bool mote_graph_start(mote_graph *graph);
void mote_graph_release(mote_graph *graph);

mote_ref mote_number(mote_graph *graph, float number);
mote_ref mote_bits(mote_graph *graph, uint32_t bits);
mote_ref mote_input_node(mote_graph *graph, mote_origin origin, int index);
mote_ref mote_node_with(mote_graph *graph, mote_op op, const mote_ref operands[4],
                        mote_op_data data);
#define MOTE_NODE(graph, op, ...) \
    mote_node_with((graph), MOTE_OP_##op, (const mote_ref[4]){__VA_ARGS__}, (mote_op_data){0})

// Room for `rows` rows of MOTE_TABLE_SIZE(count) floats, to be filled before use. NULL on failure.
float *mote_table(mote_graph *graph, size_t count, size_t rows, mote_op_data *data);

// Use `by`, which must not depend on `ref`, wherever `ref` is used. Refolding carries the change
// through the graph; mote_current then gives what any older reference has become.
void mote_replace(mote_graph *graph, mote_ref ref, mote_ref by);
void mote_refold(mote_graph *graph);

static inline mote_ref mote_current(const mote_graph *graph, mote_ref ref)
{
    while (graph->nodes.items[ref].replacement != ref)
        ref = graph->nodes.items[ref].replacement;
    return ref;
}

static inline mote_node *mote_node_at(const mote_graph *graph, mote_ref ref)
{
    return &graph->nodes.items[mote_current(graph, ref)];
}

static inline bool mote_is_constant(const mote_graph *graph, mote_ref ref, float *number)
{
    const mote_node *node = mote_node_at(graph, ref);
    *number = (mote_word){.bits = node->data.immediate}.number;
    return node->op == MOTE_OP_CONST;
}

// fold.c: a simpler node with the same value, if there is one.
bool mote_simplify(mote_graph *graph, const mote_node *node, mote_ref *simpler);
// range.c: fills the node's two ranges from those of its operands.
void mote_bound_node(const mote_graph *graph, mote_node *node);

#endif
