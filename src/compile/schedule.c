// Drops dead nodes, orders the rest, and gives each value a slot.
#include "compile/schedule.h"

#define NO_STEP UINT32_MAX
#define PENDING (NO_STEP - 1) // a live node that has no step yet

typedef struct scheduler {
    mote_graph *graph;
    const int *column_of;
    uint32_t *step_of; // by node
    mote_ref *waiting; // nodes whose operands are being collected
    mote_step *steps;
    mote_result *results; // with steps for nodes
    size_t step_count, result_count;
    // Hoisted values mostly need no register. Apart, they leave the others few enough to cache.
    uint16_t free_slots[2][MOTE_MAX_SLOTS];
    int free_count[2];
} scheduler;

static bool is_stored(const scheduler *s, mote_ref ref)
{
    return s->column_of && s->column_of[ref] > 0;
}

// At birth, a kept value is simply its operand.
static mote_ref see_through(const scheduler *s, mote_ref ref)
{
    ref = mote_current(s->graph, ref);
    while (s->graph->nodes.items[ref].op == MOTE_OP_KEEP && !is_stored(s, ref))
        ref = mote_current(s->graph, s->graph->nodes.items[ref].operands[0]);
    return ref;
}

static uint32_t add_step(scheduler *s, mote_step step)
{
    step.store_to = -1;
    for (int i = 0; i < mote_op_infos[step.op].operands; i++)
        s->steps[step.operands[i]].uses++;
    s->steps[s->step_count] = step;
    return (uint32_t)s->step_count++;
}

static uint32_t column_step(scheduler *s, int column)
{
    for (uint32_t i = 0; i < s->step_count; i++)
        if (s->steps[i].op == MOTE_OP_INPUT && s->steps[i].data.count == MOTE_FROM_COLUMN &&
            s->steps[i].data.immediate == (uint32_t)column)
            return i;
    return add_step(s, (mote_step){MOTE_OP_INPUT, .data = {(uint32_t)column, MOTE_FROM_COLUMN}});
}

static size_t mark_live_nodes(scheduler *s, const mote_result *results)
{
    size_t live = 0;
    memset(s->step_of, 0xff, s->graph->nodes.count * sizeof *s->step_of);
    for (size_t i = 0; i < s->result_count; i++)
        s->step_of[see_through(s, results[i].value)] =
            s->step_of[see_through(s, results[i].guard)] = PENDING;
    for (mote_ref ref = (mote_ref)s->graph->nodes.count; ref-- > 0;) {
        if (s->step_of[ref] == NO_STEP)
            continue;
        const mote_node *node = &s->graph->nodes.items[ref];
        live++;
        for (int i = 0; !is_stored(s, ref) && i < mote_op_infos[node->op].operands; i++)
            s->step_of[see_through(s, node->operands[i])] = PENDING;
    }
    return live;
}

// Gives a step to a node, after all that it needs.
static void collect_node(scheduler *s, mote_ref root)
{
    size_t depth = s->step_of[root] == PENDING;
    for (s->waiting[0] = root; depth;) {
        mote_ref ref = s->waiting[depth - 1];
        const mote_node *node = &s->graph->nodes.items[ref];
        mote_step step = {node->op, .hoisted = node->varies == MOTE_BY_INSTANCE,
                          .data = node->data};
        int found = 0, operands = is_stored(s, ref) ? 0 : mote_op_infos[node->op].operands;
        for (; found < operands; found++) {
            s->waiting[depth] = see_through(s, node->operands[found]);
            if ((step.operands[found] = s->step_of[s->waiting[depth]]) == PENDING)
                break;
        }
        if (found < operands) {
            depth++;
            continue;
        }
        s->step_of[ref] = is_stored(s, ref) ? column_step(s, s->column_of[ref]) : add_step(s, step);
        depth--;
    }
}

static void collect_steps(scheduler *s, const mote_result *results)
{
    // Conditions come first, outer ones before inner, so that what depends on them can be skipped.
    for (size_t i = 0; i < s->result_count; i++)
        collect_node(s, see_through(s, results[i].guard));
    for (mote_ref ref = (mote_ref)s->graph->nodes.count; ref-- > 0;) {
        const mote_node *node = &s->graph->nodes.items[ref];
        if (s->step_of[ref] == PENDING && node->op == MOTE_OP_SELECT && !is_stored(s, ref))
            collect_node(s, see_through(s, node->operands[0]));
    }
    for (mote_ref ref = 0; ref < s->graph->nodes.count; ref++)
        if (s->step_of[ref] == PENDING)
            collect_node(s, ref);
    for (size_t i = 0; i < s->result_count; i++) {
        mote_result result = {s->step_of[see_through(s, results[i].value)],
                              s->step_of[see_through(s, results[i].guard)], MOTE_AN_OUTPUT};
        if (results[i].column != MOTE_AN_OUTPUT) {
            result.column = (int)column_step(s, results[i].column);
            s->steps[result.column].uses++;
            s->steps[result.column].store_to = result.column; // marks the column as written
        }
        s->results[i] = result;
    }
    // A column that is written no longer holds its old value when the results are read.
    for (size_t i = 0; i < s->result_count; i++) {
        mote_result *result = &s->results[i];
        if (s->steps[result->value].store_to >= 0)
            result->value = add_step(s, (mote_step){MOTE_OP_COPY, .operands = {result->value}});
        s->steps[result->value].uses++;
        s->steps[result->guard].uses++;
    }
}

// A result goes straight to its column when nothing later reads the old value.
static void plan_stores(scheduler *s)
{
    for (uint32_t i = 0; i < s->step_count; i++) {
        mote_step *step = &s->steps[i];
        for (int j = 0; step->uses && j < mote_op_infos[step->op].operands; j++)
            s->steps[step->operands[j]].last_use = i;
        step->last_use = i;
    }
    for (size_t i = 0; i < s->result_count; i++) {
        mote_result *result = &s->results[i];
        mote_step *value = &s->steps[result->value];
        if (result->column != MOTE_AN_OUTPUT && mote_op_infos[value->op].operands &&
            value->store_to < 0) {
            const mote_step *column = &s->steps[result->column];
            if (column->last_use <= result->value || column->last_use == (uint32_t)result->column)
                value->store_to = result->column;
        }
    }
    for (size_t i = 0; i < s->result_count; i++)
        s->steps[s->results[i].value].last_use = NO_STEP;
}

static bool place_leaves(scheduler *s, mote_program *program)
{
    for (size_t i = 0; i < s->step_count; i++) {
        program->constant_count += s->steps[i].op == MOTE_OP_CONST;
        program->input_count += s->steps[i].op == MOTE_OP_INPUT;
    }
    mote_word *constants =
        mote_arena_alloc(s->graph->arena, (size_t)program->constant_count, sizeof *constants);
    mote_input *inputs =
        mote_arena_alloc(s->graph->arena, (size_t)program->input_count, sizeof *inputs);
    if (!constants || !inputs)
        return mote_source_out_of_memory(s->graph->source);
    program->constants = constants;
    program->inputs = inputs;
    program->slot_count = program->constant_count;
    uint16_t constant_slot = 0;
    for (mote_step *step = s->steps; step < s->steps + s->step_count; step++) {
        if (step->op == MOTE_OP_CONST) {
            step->slot = constant_slot++;
            (constants++)->bits = step->data.immediate;
        } else if (step->op == MOTE_OP_INPUT) {
            step->slot = (uint16_t)program->slot_count++;
            *inputs++ = (mote_input){(uint16_t)step->data.count, (uint16_t)step->data.immediate};
        }
    }
    return true;
}

// The result takes the register that was freed last, and so that of its first operand if it can.
// A choice takes that of its last, so that lanes where the condition is false can be left alone.
static mote_instruction place_step(scheduler *s, uint32_t index, mote_program *program)
{
    mote_step *step = &s->steps[index];
    mote_instruction instruction = {step->op, step->region, step->hoisted, .data = step->data};
    for (int left = mote_op_infos[step->op].operands; left-- > 0;) {
        int i = step->op == MOTE_OP_SELECT ? 2 - left : left;
        mote_step *operand = &s->steps[step->operands[i]];
        instruction.operands[i] = operand->slot;
        if (operand->last_use == index && mote_op_infos[operand->op].operands &&
            s->free_count[operand->hoisted] < MOTE_MAX_SLOTS) {
            s->free_slots[operand->hoisted][s->free_count[operand->hoisted]++] = operand->slot;
            operand->last_use = NO_STEP;
        }
    }
    int *free_count = &s->free_count[step->hoisted];
    if (step->store_to >= 0)
        step->slot = s->steps[step->store_to].slot;
    else if (*free_count)
        step->slot = s->free_slots[step->hoisted][--*free_count];
    else
        step->slot = (uint16_t)program->slot_count++;
    instruction.result = step->slot;
    return instruction;
}

static bool emit_program(scheduler *s, mote_program *program)
{
    size_t most = s->result_count;
    for (size_t i = 0; i < s->step_count; i++)
        most += (size_t)(s->steps[i].uses && mote_op_infos[s->steps[i].op].operands) +
                (s->steps[i].opens != 0);
    mote_instruction *next = mote_arena_alloc(s->graph->arena, most, sizeof *next);
    uint16_t *outputs = mote_arena_alloc(s->graph->arena, s->result_count, sizeof *outputs);
    if (!next || !outputs)
        return mote_source_out_of_memory(s->graph->source);
    program->instructions = next;
    program->outputs = outputs;
    for (uint32_t i = 0; i < s->step_count; i++) {
        const mote_step *step = &s->steps[i];
        if (step->uses && mote_op_infos[step->op].operands)
            *next++ = place_step(s, i, program);
        if (step->opens)
            *next++ = (mote_instruction){MOTE_OP_GUARD, step->region, .operands = {step->slot},
                                         .data = {step->opens}};
    }
    for (size_t i = 0; i < s->result_count; i++) {
        const mote_step *value = &s->steps[s->results[i].value];
        int column = s->results[i].column;
        if (column == MOTE_AN_OUTPUT)
            outputs[program->output_count++] = value->slot;
        else if (value->store_to != column)
            *next++ = (mote_instruction){MOTE_OP_COPY, .result = s->steps[column].slot,
                                         .operands = {value->slot}};
    }
    program->instruction_count = (int)(next - program->instructions);
    return program->slot_count <= MOTE_MAX_SLOTS ||
           mote_fail_at(s->graph->source, MOTE_ERROR_LIMIT, s->graph->offset,
                        "this emitter needs more than %d values at once", MOTE_MAX_SLOTS);
}

bool mote_schedule(mote_graph *graph, const mote_result *results, size_t result_count,
                   const int *column_of, mote_program *program)
{
    if (graph->source->failed)
        return false;
    const mote_allocator *allocator = &graph->arena->allocator;
    scheduler s;
    memset(s.free_count, 0, sizeof s.free_count);
    s.graph = graph;
    s.column_of = column_of;
    s.step_count = 0;
    s.result_count = result_count;
    s.step_of = mote_alloc(allocator, 2 * graph->nodes.count + 1, sizeof *s.step_of);
    s.waiting = s.step_of ? s.step_of + graph->nodes.count : NULL;
    s.results = mote_alloc(allocator, result_count, sizeof *s.results);
    s.steps = s.step_of ? mote_alloc(allocator, mark_live_nodes(&s, results) + 2 * result_count,
                                     sizeof *s.steps)
                        : NULL;
    *program = (mote_program){0};
    if (s.steps && s.results) {
        collect_steps(&s, results);
        if (graph->optimise) {
            mote_fuse_steps(graph, s.steps, s.step_count);
            mote_assign_regions(s.steps, s.step_count, s.results, result_count);
        }
        plan_stores(&s);
        if (place_leaves(&s, program))
            emit_program(&s, program);
    } else {
        mote_source_out_of_memory(graph->source);
    }
    mote_free(allocator, s.step_of);
    mote_free(allocator, s.results);
    mote_free(allocator, s.steps);
    return !graph->source->failed;
}
