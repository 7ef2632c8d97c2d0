#include "compile/graph.h"

#include "base/hash.h"

#include <math.h>

#define FIRST_BUCKET_COUNT 2048
#define NO_NODE UINT32_MAX

static bool same_operation(const mote_node *a, const mote_node *b)
{
    return a->op == b->op && a->data.immediate == b->data.immediate &&
           a->data.count == b->data.count && a->data.table == b->data.table &&
           memcmp(a->operands, b->operands, sizeof a->operands) == 0;
}

static mote_ref *find_bucket(const mote_graph *graph, const mote_node *node)
{
    uint32_t hash = node->op + node->data.immediate * 31 + node->data.count * 0x10001u +
                    (uint32_t)(uintptr_t)node->data.table;
    for (int i = 0; i < 4; i++)
        hash = hash * MOTE_MIX_FIRST + node->operands[i];
    size_t mask = graph->bucket_count - 1, at = mote_mix(hash) & mask;
    while (graph->buckets[at] != NO_NODE &&
           !same_operation(&graph->nodes.items[graph->buckets[at]], node))
        at = (at + 1) & mask;
    return &graph->buckets[at];
}

static bool make_room_for_node(mote_graph *graph)
{
    if (graph->nodes.count >= MOTE_MAX_NODES)
        return mote_fail_at(graph->source, MOTE_ERROR_LIMIT, graph->offset,
                            "this emitter needs more than %d operations", MOTE_MAX_NODES);
    if (graph->nodes.count * 2 < graph->bucket_count)
        return true;
    const mote_allocator *allocator = &graph->arena->allocator;
    size_t count = MOTE_MAX(graph->bucket_count * 2, FIRST_BUCKET_COUNT);
    mote_ref *buckets = MOTE_RESERVE(allocator, graph->nodes, count / 2)
                            ? mote_alloc(allocator, count, sizeof *buckets)
                            : NULL;
    if (!buckets)
        return mote_source_out_of_memory(graph->source);
    mote_free(allocator, graph->buckets);
    graph->buckets = memset(buckets, 0xff, count * sizeof *buckets);
    graph->bucket_count = count;
    for (mote_ref ref = 0; ref < graph->nodes.count; ref++)
        *find_bucket(graph, &graph->nodes.items[ref]) = ref;
    return true;
}

static mote_ref intern_node(mote_graph *graph, mote_node *node)
{
    if (graph->source->failed || !make_room_for_node(graph))
        return MOTE_ZERO;
    mote_ref *bucket = find_bucket(graph, node);
    if (*bucket != NO_NODE)
        return mote_current(graph, *bucket);
    *bucket = node->replacement = (mote_ref)graph->nodes.count;
    mote_bound_node(graph, node);
    graph->nodes.items[graph->nodes.count++] = *node;
    return *bucket;
}

bool mote_graph_start(mote_graph *graph)
{
    mote_number(graph, 0);
    mote_number(graph, 1);
    mote_bits(graph, UINT32_MAX);
    return !graph->source->failed;
}

void mote_graph_release(mote_graph *graph)
{
    if (!graph->arena)
        return;
    mote_free(&graph->arena->allocator, graph->nodes.items);
    mote_free(&graph->arena->allocator, graph->buckets);
}

mote_ref mote_bits(mote_graph *graph, uint32_t bits)
{
    return intern_node(graph, &(mote_node){.op = MOTE_OP_CONST, .data = {bits}});
}

mote_ref mote_number(mote_graph *graph, float number)
{
    return mote_bits(graph, (mote_word){number}.bits);
}

mote_ref mote_input_node(mote_graph *graph, mote_origin origin, int index)
{
    uint8_t varies = MOTE_BY_STATE;
    if (origin == MOTE_FROM_INSTANCE || origin == MOTE_FROM_SHARED)
        varies = MOTE_BY_INSTANCE;
    else if (origin == MOTE_FROM_COLUMN && index == MOTE_COLUMN_SEED)
        varies = MOTE_BY_SEED;
    return intern_node(
        graph,
        &(mote_node){.op = MOTE_OP_INPUT, .varies = varies, .data = {(uint32_t)index, origin}});
}

mote_ref mote_node_with(mote_graph *graph, mote_op op, const mote_ref operands[4],
                        mote_op_data data)
{
    mote_node node = {.op = (uint8_t)op, .data = data};
    for (int i = 0; i < mote_op_infos[op].operands; i++) {
        node.operands[i] = mote_current(graph, operands[i]);
        node.varies |= graph->nodes.items[node.operands[i]].varies;
    }
    // Keys that must be known at load are folded even when nothing else is.
    mote_ref simpler = MOTE_ZERO;
    if (graph->source->failed ||
        ((graph->optimise || !node.varies) && mote_simplify(graph, &node, &simpler)))
        return simpler;
    if (op == MOTE_OP_KEEP)
        node.varies = MOTE_BY_BIRTH;
    return intern_node(graph, &node);
}

float *mote_table(mote_graph *graph, size_t count, size_t rows, mote_op_data *data)
{
    float *room = mote_arena_alloc(graph->arena, MOTE_TABLE_SIZE(count) * rows + MOTE_MAX_LANES,
                                   sizeof *room);
    if (!room) {
        mote_source_out_of_memory(graph->source);
        return NULL;
    }
    room += -(uintptr_t)room % MOTE_ALIGNMENT / sizeof *room;
    *data = (mote_op_data){.count = (uint32_t)count, .table = room};
    return room;
}

void mote_replace(mote_graph *graph, mote_ref ref, mote_ref by)
{
    if (!graph->source->failed)
        mote_node_at(graph, ref)->replacement = mote_current(graph, by);
}

void mote_refold(mote_graph *graph)
{
    for (mote_ref ref = 0; ref < graph->nodes.count; ref++) {
        mote_node node = graph->nodes.items[ref];
        bool stale = false;
        for (int i = 0; i < mote_op_infos[node.op].operands; i++)
            stale |= mote_current(graph, node.operands[i]) != node.operands[i];
        if (stale && node.replacement == ref)
            mote_replace(graph, ref, mote_node_with(graph, node.op, node.operands, node.data));
    }
}
