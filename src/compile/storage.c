// Decides what each particle stores, and cuts an emitter's graph into its programs.
//
// A value gets a column if a program reads it and it either changes, or dates from birth and is
// dearer to work out again than to load.
#include "compile/lowering.h"

#include <math.h>

#define DEAREST_RECOMPUTED 9

typedef struct node_use {
    bool needed, by_changing; // the latter: read by something that is not fixed for life
    uint8_t readers, cost;
} node_use;

typedef struct storage_plan {
    mote_lowering *lowering;
    mote_graph *graph;
    node_use *uses;
    int *column_of; // -1: chosen, but without a column so far
    mote_results birth;
    mote_text names;
} storage_plan;

static bool is_fixed(const mote_node *node)
{
    return !(node->varies & ~MOTE_FIXED_FOR_LIFE);
}

static bool is_variable(const mote_node *node)
{
    return node->op == MOTE_OP_INPUT && node->data.count == MOTE_FROM_VARIABLE;
}

static void need_node(storage_plan *plan, mote_ref ref, bool by_changing)
{
    node_use *use = &plan->uses[mote_current(plan->graph, ref)];
    use->needed = true;
    use->by_changing |= by_changing;
    use->readers += use->readers < 2;
}

static void need_results(storage_plan *plan, const mote_results *results)
{
    for (size_t i = 0; i < results->count; i++)
        need_node(plan, results->items[i].value, true);
}

// Marks all that the programs read, stopping at what is chosen for storage.
static void mark_needed(storage_plan *plan, bool with_inspect)
{
    mote_lowering *lowering = plan->lowering;
    memset(plan->uses, 0, plan->graph->nodes.count * sizeof *plan->uses);
    const mote_results *programs[] = {
        &lowering->update,    &lowering->draw, &lowering->neighbour_probe,
        &lowering->ray_probe, &lowering->head, &lowering->inspect};
    for (size_t i = 0; i < MOTE_COUNT_OF(programs) - !with_inspect; i++)
        need_results(plan, programs[i]);
    // A variable's next value lies later in the graph, so the scan resumes from there.
    for (mote_ref ref = (mote_ref)plan->graph->nodes.count; ref-- > 0;) {
        const mote_node *node = &plan->graph->nodes.items[ref];
        node_use *use = &plan->uses[ref];
        if (!use->needed || use->cost || plan->column_of[ref] || node->op == MOTE_OP_KEEP)
            continue;
        use->cost = 1;
        for (int i = 0; i < mote_op_infos[node->op].operands; i++)
            need_node(plan, node->operands[i], !is_fixed(node));
        if (is_variable(node)) {
            mote_ref after = mote_current(plan->graph, mote_variable_of(lowering, ref)->after);
            need_node(plan, after, true);
            ref = MOTE_MAX(ref, after + 1);
        }
    }
}

static void choose_dear_values(storage_plan *plan)
{
    for (mote_ref ref = 0; ref < plan->graph->nodes.count; ref++) {
        const mote_node *node = &plan->graph->nodes.items[ref];
        node_use *use = &plan->uses[ref];
        int cost = mote_op_infos[node->op].cost;
        bool computed = use->needed && is_fixed(node) && node->op != MOTE_OP_KEEP;
        for (int i = 0; computed && i < mote_op_infos[node->op].operands; i++)
            cost += plan->uses[mote_current(plan->graph, node->operands[i])].cost;
        if (computed && cost > DEAREST_RECOMPUTED && (use->by_changing || use->readers > 1))
            plan->column_of[ref] = -1;
        use->cost = computed && !plan->column_of[ref] ? (uint8_t)MOTE_MIN(cost, UINT8_MAX) : 0;
    }
}

static void add_store(storage_plan *plan, mote_results *results, mote_ref value, int column)
{
    if (!MOTE_PUSH(&plan->graph->arena->allocator, *results,
                   (mote_result){value, MOTE_TRUE, column}))
        mote_source_out_of_memory(plan->graph->source);
}

static int add_column(storage_plan *plan, mote_ref ref, const char *name, mote_ref birth)
{
    int column = plan->column_of[ref] = plan->lowering->emitter->column_count++;
    add_store(plan, &plan->birth, birth, column);
    size_t length = strlen(name), used = plan->names.chars.count;
    if (used <= length || strcmp(plan->names.chars.items + used - length, name) != 0)
        mote_text_format(&plan->names, " %s", name);
    return column;
}

static void assign_columns(storage_plan *plan)
{
    mote_lowering *lowering = plan->lowering;
    mote_emitter *emitter = lowering->emitter;
    mote_graph *graph = plan->graph;
    emitter->column_count = MOTE_FIXED_COLUMNS;
    mote_text_format(&plan->names, "born seed");
    for (size_t i = 0; i < lowering->variables.count; i++) {
        const mote_variable *variable = &lowering->variables.items[i];
        if (variable->sensed) {
            int *first =
                variable->name[0] == 'r' ? &emitter->ray_column : &emitter->neighbour_column;
            int column = add_column(plan, variable->before, variable->name, MOTE_ZERO);
            *first = *first ? *first : column;
        } else if (plan->uses[variable->before].needed) {
            emitter->quiet_age = -INFINITY;
            add_store(plan, &lowering->update, variable->after,
                      add_column(plan, variable->before, variable->name, variable->birth));
        }
    }
    for (int column = MOTE_FIXED_COLUMNS; column < MOTE_MIN(emitter->column_count, 64); column++)
        emitter->changing_columns |= (uint64_t)1 << column;
    for (mote_ref ref = 0; ref < graph->nodes.count; ref++) {
        const mote_node *node = &graph->nodes.items[ref];
        if (!plan->uses[ref].needed || plan->column_of[ref] > 0 ||
            (!plan->column_of[ref] && node->op != MOTE_OP_KEEP))
            continue;
        const char *name = "derived";
        for (size_t i = 0; node->op == MOTE_OP_KEEP && i < lowering->variables.count; i++)
            if (mote_current(graph, lowering->variables.items[i].birth) == node->operands[0])
                name = lowering->variables.items[i].name;
        add_column(plan, ref, name, ref);
    }
    if (emitter->column_count > MOTE_MAX_COLUMNS)
        mote_fail_at(graph->source, MOTE_ERROR_LIMIT, graph->offset,
                     "a particle would store more than %d numbers", MOTE_MAX_COLUMNS);
}

static void cut_program(storage_plan *plan, const mote_results *results, bool reads_columns,
                        mote_program *program)
{
    mote_effect *effect = plan->lowering->build->effect;
    if (!results->count || !mote_schedule(plan->graph, results->items, results->count,
                                          reads_columns ? plan->column_of : NULL, program))
        return;
    effect->most_slots = MOTE_MAX(effect->most_slots, program->slot_count);
    effect->most_instructions = MOTE_MAX(effect->most_instructions, program->instruction_count);
    for (const mote_input *input = program->inputs; input < program->inputs + program->input_count;
         input++)
        if (input->origin == MOTE_FROM_INSTANCE && input->index < MOTE_INSTANCE_PARAMS)
            effect->inputs_read |= (uint64_t)1 << input->index;
}

static bool heads_trails(const mote_lowering *lowering)
{
    for (const mote_event_rule *rule = lowering->emitter->rules;
         rule < lowering->emitter->rules + lowering->emitter->rule_count; rule++)
        if (rule->kind == MOTE_EVENT_TIMER && rule->child >= 0 &&
            lowering->build->effect->emitters[rule->child].attaches)
            return true;
    return false;
}

static void plan_and_cut(storage_plan *plan)
{
    mote_lowering *lowering = plan->lowering;
    mote_emitter *emitter = lowering->emitter;
    if (!heads_trails(lowering))
        lowering->head.count = 0;
    // Inspection is rare, so it never makes a value worth storing.
    mark_needed(plan, false);
    choose_dear_values(plan);
    mark_needed(plan, true);
    assign_columns(plan);
    cut_program(plan, &lowering->schedule, false, &emitter->schedule);
    cut_program(plan, &plan->birth, false, &emitter->birth);
    cut_program(plan, &lowering->update, true, &emitter->update);
    cut_program(plan, &lowering->draw, true, &emitter->draw);
    cut_program(plan, &lowering->inspect, true, &emitter->inspect);
    cut_program(plan, &lowering->head, true, &emitter->head);
    cut_program(plan, &lowering->neighbour_probe, true, &emitter->neighbour_probe);
    cut_program(plan, &lowering->ray_probe, true, &emitter->ray_probe);
}

void mote_cut_programs(mote_lowering *lowering)
{
    mote_graph *graph = MOTE_GRAPH(lowering);
    mote_effect *effect = lowering->build->effect;
    const mote_allocator *allocator = &effect->arena.allocator;
    storage_plan plan = {lowering, graph,
                         mote_alloc(allocator, graph->nodes.count, sizeof *plan.uses),
                         mote_alloc_zeroed(allocator, graph->nodes.count, sizeof *plan.column_of),
                         .names = {*allocator}};
    if (plan.uses && plan.column_of && !graph->source->failed)
        plan_and_cut(&plan);
    lowering->stored = plan.names.failed ? NULL
                                         : mote_arena_string(&effect->arena, plan.names.chars.items,
                                                             plan.names.chars.count);
    if (!plan.uses || !plan.column_of || !lowering->stored)
        mote_source_out_of_memory(graph->source);
    mote_free(allocator, plan.uses);
    mote_free(allocator, plan.column_of);
    mote_free(allocator, plan.birth.items);
    mote_text_release(&plan.names);
}
