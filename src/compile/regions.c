// Finds the steps that matter only where some condition holds, such as a collision's response.
#include "compile/schedule.h"

#define CONDITION_LIMIT (MOTE_MAX_REGIONS - 1)
#define CHEAPEST_REGION 8 // below this cost, finding the true lanes takes longer than the work

typedef struct region_finder {
    mote_step *steps;
    uint32_t conditions[CONDITION_LIMIT]; // their steps
    int condition_count;
} region_finder;

static bool is_conjunction(const mote_step *steps, const mote_step *step)
{
    const mote_step *otherwise = &steps[step->operands[2]];
    return step->op == MOTE_OP_SELECT && otherwise->op == MOTE_OP_CONST &&
           !otherwise->data.immediate;
}

// The conditions known to hold where this one does: `a && b` implies `a`.
static uint64_t implied_conditions(region_finder *finder, uint32_t condition)
{
    uint64_t implied = 0;
    for (;;) {
        mote_step *step = &finder->steps[condition];
        if (!step->own_condition && step->op != MOTE_OP_CONST &&
            finder->condition_count < CONDITION_LIMIT) {
            step->own_condition = (uint64_t)1 << finder->condition_count;
            finder->conditions[finder->condition_count++] = condition;
        }
        implied |= step->own_condition;
        if (!is_conjunction(finder->steps, step))
            return implied;
        condition = step->operands[0];
    }
}

// The latest of the step's conditions that is known before it, or -1.
static int innermost_condition(const region_finder *finder, size_t index, uint64_t allowed)
{
    int best = -1;
    uint64_t candidates = finder->steps[index].conditions & allowed;
    for (int bit = 0; candidates; bit++, candidates >>= 1)
        if (candidates & 1 && finder->conditions[bit] < index &&
            finder->steps[finder->conditions[bit]].uses &&
            (best < 0 || finder->conditions[bit] > finder->conditions[best]))
            best = bit;
    return best;
}

// `kept` has a bit for each operand that is still read.
static void abandon_operands(mote_step *steps, const mote_step *step, unsigned kept)
{
    for (int i = 0; i < mote_op_infos[step->op].operands; i++)
        if (!(kept >> i & 1))
            steps[step->operands[i]].abandoned = !--steps[step->operands[i]].uses;
}

// A choice that matters only where its condition holds is its first alternative.
static void settle_choice(mote_step *steps, mote_step *choice)
{
    abandon_operands(steps, choice, 2);
    choice->op = MOTE_OP_COPY;
    choice->operands[0] = choice->operands[1];
    choice->settled = true;
}

static void bypass_settled(mote_step *steps, size_t count)
{
    for (mote_step *step = steps; step < steps + count; step++)
        for (int i = 0; step->uses && i < mote_op_infos[step->op].operands; i++) {
            mote_step *copy = &steps[step->operands[i]];
            if (!copy->settled)
                continue;
            step->operands[i] = copy->operands[0];
            steps[copy->operands[0]].uses += --copy->uses != 0;
        }
}

void mote_assign_regions(mote_step *steps, size_t count, const mote_result *results,
                         size_t result_count)
{
    region_finder finder = {steps};
    for (size_t i = 0; i < count; i++)
        steps[i].conditions = UINT64_MAX;
    for (size_t i = 0; i < result_count; i++) {
        steps[results[i].guard].conditions = 0;
        steps[results[i].value].conditions &= implied_conditions(&finder, results[i].guard);
    }
    for (size_t i = count; i-- > 0;) {
        mote_step *step = &steps[i];
        if (step->abandoned)
            abandon_operands(steps, step, 0);
        if (step->uses && step->op == MOTE_OP_SELECT &&
            step->conditions & steps[step->operands[0]].own_condition)
            settle_choice(steps, step);
        for (int j = 0; step->uses && j < mote_op_infos[step->op].operands; j++) {
            bool guarded = step->op == MOTE_OP_SELECT && j == 1;
            steps[step->operands[j]].conditions &=
                step->conditions | (guarded ? implied_conditions(&finder, step->operands[0]) : 0);
        }
    }
    bypass_settled(steps, count);

    int costs[CONDITION_LIMIT] = {0};
    uint64_t known = ((uint64_t)1 << finder.condition_count) - 1, worthwhile = 0;
    for (size_t i = 0; i < count; i++) {
        int bit = steps[i].uses && !steps[i].hoisted ? innermost_condition(&finder, i, known) : -1;
        if (bit >= 0 && (costs[bit] += mote_op_infos[steps[i].op].cost) >= CHEAPEST_REGION) {
            worthwhile |= (uint64_t)1 << bit;
            steps[finder.conditions[bit]].opens = (uint8_t)(bit + 1);
        }
    }
    for (size_t i = 0; i < count; i++)
        if (mote_op_infos[steps[i].op].operands)
            steps[i].region = (uint8_t)(innermost_condition(&finder, i, worthwhile) + 1);
}
