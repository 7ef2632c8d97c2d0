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

static void plan_guard(planner *plan, const mote_instruction *guard)
{
    mote_slot *condition = &plan->slots[guard->operands[0]];
    uint8_t outer = plan->regions[guard->region], region = (uint8_t)guard->data.immediate;
    if (outer == NEVER || !condition->varies) {
        plan->regions[region] = condition->value.bits ? outer : NEVER;
        return;
    }
    condition->region = plan->regions[region] = region;
    *plan->next++ = (mote_op_call){.from = {guard->operands[0]}, .to = region, .region = outer};
}

// For want of a loop that keeps them in registers, spreads the operands that do not vary.
static void spread_operands(planner *plan, mote_op_call *call, int operands)
{
    for (int i = 0; i < operands; i++)
        if (!plan->slots[call->from[i]].varies) {
            call->from[i] = (uint16_t)(plan->program->slot_count + i);
            *plan->next++ = (mote_op_call){plan->kernels->find_loop(MOTE_OP_COPY, 0),
                                           call->data,
                                           {call->values[i]},
                                           .to = call->from[i],
                                           .region = call->region};
        }
}

static void plan_instruction(planner *plan, const mote_instruction *now)
{
    mote_slot *slots = plan->slots, *result = &slots[now->result];
    uint16_t from[4];
    memcpy(from, now->operands, sizeof from);
    mote_op op = simplest_op(now->op, slots, from);
    if (op == MOTE_OP_COPY && from[0] == now->result)
        return;
    uint32_t values[4];
    int operands = mote_op_infos[op].operands, varying = 0;
    for (int i = 0; i < 4; i++) {
        values[i] = slots[from[i]].value.bits;
        varying |= slots[from[i]].varies << i;
    }
    varying &= (1 << operands) - 1;
    if (!varying) {
        values[0] = mote_op_apply(op, values, now->data);
        op = MOTE_OP_COPY;
        if (now->result >= plan->program->constant_count + plan->program->input_count) {
            *result = (mote_slot){result->words, {.bits = values[0]}};
            return;
        }
    }
    mote_op_call call = {plan->kernels->find_loop(op, varying), &now->data, .to = now->result,
                         .region = plan->regions[now->region]};
    memcpy(call.values, values, sizeof values);
    memcpy(call.from, from, sizeof from);
    // A choice that overwrites its last operand changes nothing where its condition is false.
    if (op == MOTE_OP_SELECT && slots[from[0]].region && from[2] == now->result && result->varies)
        call.region = slots[from[0]].region;
    if (!call.loop) {
        spread_operands(plan, &call, operands);
        call.loop = plan->kernels->find_loop(op, (1 << operands) - 1);
    }
    *plan->next++ = call;
    result->varies = true;
    result->region = 0;
}

void mote_plan_calls(const mote_sim_kernels *kernels, const mote_program *program,
                     mote_machine *machine)
{
    planner plan = {kernels, program, machine->slots, machine->calls};
    const mote_instruction *end = program->instructions + program->instruction_count;
    for (const mote_instruction *now = program->instructions; now < end; now++)
        if (now->op == MOTE_OP_GUARD)
            plan_guard(&plan, now);
        else if (plan.regions[now->region] != NEVER)
            plan_instruction(&plan, now);
    machine->call_count = (size_t)(plan.next - machine->calls);
}
