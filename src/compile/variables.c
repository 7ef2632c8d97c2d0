#include "compile/lowering.h"

mote_term mote_add_variable(mote_lowering *lowering, const char *name, mote_term birth)
{
    birth = mote_as_number(&lowering->compiler, birth);
    mote_term before = {birth.size};
    for (int i = 0; i < birth.size; i++) {
        mote_ref leaf = mote_input_node(MOTE_GRAPH(lowering), MOTE_FROM_VARIABLE,
                                        (int)lowering->variables.count);
        before.part[i] = leaf;
        if (!MOTE_PUSH(&lowering->build->scratch.allocator, lowering->variables,
                       (mote_variable){name, birth.part[i], leaf, leaf, leaf}))
            mote_source_out_of_memory(&lowering->build->source);
    }
    return before;
}

mote_variable *mote_variable_of(mote_lowering *lowering, mote_ref before)
{
    return &lowering->variables.items[MOTE_GRAPH(lowering)->nodes.items[before].data.immediate];
}

void mote_set_after(mote_lowering *lowering, mote_term before, mote_term after)
{
    for (int i = 0; i < before.size && !MOTE_FAILED(&lowering->compiler); i++)
        mote_variable_of(lowering, before.part[i])->after = after.part[i];
}

mote_term mote_drawn(mote_lowering *lowering, mote_term before)
{
    for (int i = 0; i < before.size && !MOTE_FAILED(&lowering->compiler); i++)
        before.part[i] = mote_variable_of(lowering, before.part[i])->drawn;
    return before;
}

mote_term mote_add_sensed(mote_lowering *lowering, const char *name, int size)
{
    mote_term term = mote_add_variable(lowering, name, (mote_term){size});
    for (int i = 0; i < size && !MOTE_FAILED(&lowering->compiler); i++)
        mote_variable_of(lowering, term.part[i])->sensed = true;
    return term;
}

void mote_drop_unchanged_variables(mote_lowering *lowering)
{
    mote_graph *graph = MOTE_GRAPH(lowering);
    // A velocity that stays 0 leaves its position unchanged in turn.
    for (bool dropped = graph->optimise; dropped && !graph->source->failed;) {
        dropped = false;
        for (size_t i = 0; i < lowering->variables.count; i++) {
            const mote_variable *variable = &lowering->variables.items[i];
            if (!variable->sensed && mote_current(graph, variable->after) == variable->before) {
                mote_replace(graph, variable->before, MOTE_NODE(graph, KEEP, variable->birth));
                dropped = true;
            }
        }
        if (dropped)
            mote_refold(graph);
    }
}

void mote_close_variable(mote_lowering *lowering, mote_term before, mote_term start, mote_term end)
{
    mote_graph *graph = MOTE_GRAPH(lowering);
    for (int i = 0; i < before.size && !graph->source->failed; i++) {
        mote_variable *variable = mote_variable_of(lowering, before.part[i]);
        if (mote_current(graph, variable->before) != variable->before)
            continue;
        if (mote_node_at(graph, variable->after)->varies & MOTE_BY_STATE)
            mote_replace(graph, variable->after, end.part[i]);
        mote_replace(graph, variable->before, start.part[i]);
        variable->drawn = end.part[i];
    }
}
