// Fits a program to the pages at hand. This is where hoisted work is saved: what does not vary
// within them is done here, once, and the conditions that it settles remove whole regions.
#include "sim/kernels.h"

#define NEVER UINT8_MAX // stands for a region whose condition is false for all

typedef struct planner {
    const mote_sim_kernels *kernels;
    const mote_program *program;
    mote_slot *slots;
    mote_op_call *next;
    uint8_t regions[MOTE_MAX_REGIONS]; // what each of the program's turns out to be
    mote_op_call *guards[MOTE_MAX_REGIONS];
} planner;

static bool is_uniformly(const mote_slot *slot, uint32_t bits)
{
    return !slot->varies && slot->value.bits == bits;
}

// Most instances are neither scaled, shifted nor mirrored. These identities are exact, so results
// do not depend on which instances share a page.
static mote_op simplest_op(mote_op op, const mote_slot *slots, uint16_t from[4])
{
    const uint32_t one = 0x3f800000u, minus_zero = 0x80000000u;
    if (op == MOTE_OP_SELECT && !slots[from[0]].varies) {
        from[0] = slots[from[0]].value.bits ? from[1] : from[2];
        return MOTE_OP_COPY;
    }
    if (op == MOTE_OP_AND && is_uniformly(&slots[from[1]], 0)) {
        from[0] = from[1];
        return MOTE_OP_COPY;
    }
    if (op == MOTE_OP_MUL_ADD && is_uniformly(&slots[from[1]], one)) {
        from[1] = from[2];
        op = MOTE_OP_ADD;
    }
    const mote_slot *second = &slots[from[1]];
    bool neutral = (op == MOTE_OP_ADD && is_uniformly(second, minus_zero)) ||
                   (op == MOTE_OP_MUL && is_uniformly(second, one)) ||
                   (op == MOTE_OP_MIRROR && is_uniformly(second, 0));
    return neutral ? MOTE_OP_COPY : op;
}

static void add_transfer(planner *plan, mote_call_kind kind, uint16_t slot, uint8_t region)
{
    *plan->next++ = (mote_op_call){.to = slot, .region = region, .kind = kind};
    plan->guards[region]->values[1].bits++;
}

// Makes a varying slot readable by the calls of a region.
static void bring_into(planner *plan, uint16_t index, uint8_t region)
{
    mote_slot *slot = &plan->slots[index];
    if (slot->packed_for == region)
        return;
    if (slot->only_packed)
        add_transfer(plan, MOTE_CALL_UNPACK, index, slot->packed_for);
    slot->only_packed = false;
    if (region)
        add_transfer(plan, MOTE_CALL_PACK, index, slot->packed_for = region);
}

static void plan_guard(planner *plan, const mote_instruction *guard)
{
    mote_slot *condition = &plan->slots[guard->operands[0]];
    uint8_t outer = plan->regions[guard->region], region = (uint8_t)guard->data.immediate;
    if (outer == NEVER || !condition->varies) {
        plan->regions[region] = condition->value.bits ? outer : NEVER;
        return;
    }
    bring_into(plan, guard->operands[0], outer);
    condition->opens = plan->regions[region] = region;
    plan->guards[region] = plan->next;
    *plan->next++ = (mote_op_call){
        .from = {guard->operands[0]}, .to = region, .region = outer, .kind = MOTE_CALL_GUARD};
}

// Calls are filled field by field: copying a struct that has just been written stalls the CPU.
static mote_op_call *add_call(planner *plan, mote_op_loop *loop, const mote_op_data *data,
                              uint16_t to, uint8_t region)
{
    mote_op_call *call = plan->next++;
    call->loop = loop;
    call->data = data;
    call->to = to;
    call->region = region;
    call->kind = MOTE_CALL_LOOP;
    return call;
}

static void add_fill(planner *plan, const mote_op_data *data, uint16_t to, uint8_t region,
                     mote_word value)
{
    mote_op_call *call =
        add_call(plan, plan->kernels->find_loop(MOTE_OP_COPY, 0), data, to, region);
    call->values[0] = value;
    memset(call->from, 0, sizeof call->from);
}

static void add_loop(planner *plan, const mote_instruction *now, mote_op op, uint16_t from[4],
                     int varying, uint8_t region)
{
    const int operands = mote_op_infos[op].operands;
    mote_op_loop *loop = plan->kernels->find_loop(op, varying);
    for (int i = 0; i < operands; i++)
        if (varying >> i & 1) {
            if (plan->slots[from[i]].packed_for != region)
                bring_into(plan, from[i], region);
        } else if (!loop) { // no loop keeps it in a register, so it is spread over a page
            uint16_t scratch = (uint16_t)(plan->program->slot_count + i);
            add_fill(plan, &now->data, scratch, region, plan->slots[from[i]].value);
            from[i] = scratch;
        }
    if (!loop)
        loop = plan->kernels->find_loop(op, (1 << operands) - 1);
    if (region)
        plan->guards[region]->values[0].bits += (uint32_t)mote_op_infos[op].cost;
    mote_op_call *call = add_call(plan, loop, &now->data, now->result, region);
    for (int i = 0; i < 4; i++)
        call->values[i] = plan->slots[call->from[i] = from[i]].value;
}

static void plan_instruction(planner *plan, const mote_instruction *now)
{
    mote_slot *slots = plan->slots, *result = &slots[now->result];
    uint16_t from[4];
    memcpy(from, now->operands, sizeof from);
    mote_op op = simplest_op(now->op, slots, from);
    if (op == MOTE_OP_COPY && from[0] == now->result)
        return;
    int varying = 0;
    for (int i = 0; i < 4; i++)
        varying |= slots[from[i]].varies << i;
    varying &= (1 << mote_op_infos[op].operands) - 1;
    uint8_t region = plan->regions[now->region];
    if (varying) {
        // A choice that overwrites its last operand changes nothing where its condition is false.
        if (op == MOTE_OP_SELECT && !region && from[2] == now->result && result->varies)
            region = slots[from[0]].opens;
        add_loop(plan, now, op, from, varying, region);
    } else {
        result->value.bits =
            mote_op_apply(op, slots[from[0]].value.bits, slots[from[1]].value.bits,
                          slots[from[2]].value.bits, slots[from[3]].value.bits, &now->data);
        bool is_column = now->result < plan->program->constant_count + plan->program->input_count;
        if (is_column)
            add_fill(plan, &now->data, now->result, region, result->value);
        else
            region = 0;
        varying = is_column;
    }
    result->varies = varying != 0;
    result->opens = 0;
    result->packed_for = region;
    result->only_packed = region != 0;
}

void mote_plan_calls(const mote_sim_kernels *kernels, const mote_program *program,
                     mote_machine *machine)
{
    planner plan;
    plan.kernels = kernels;
    plan.program = program;
    plan.slots = machine->slots;
    plan.next = machine->calls;
    plan.regions[0] = 0;
    const mote_instruction *now = program->instructions; // NULL in an empty program
    for (int left = program->instruction_count; left; left--, now++)
        if (now->op == MOTE_OP_GUARD)
            plan_guard(&plan, now);
        else if (plan.regions[now->region] != NEVER)
            plan_instruction(&plan, now);
    for (int i = 0; i < program->output_count; i++)
        bring_into(&plan, program->outputs[i], 0);
    for (int i = 0; i < program->input_count; i++)
        bring_into(&plan, (uint16_t)(program->constant_count + i), 0);
    machine->call_count = (size_t)(plan.next - machine->calls);
}
