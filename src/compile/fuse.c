// Joins common runs of steps into single operations, whose values stay in the CPU's registers.
#include "compile/schedule.h"

static void fuse_product(mote_step *steps, mote_step *sum)
{
    for (int side = 1; side >= 0 && sum->op == MOTE_OP_ADD; side--) {
        mote_step *product = &steps[sum->operands[side]];
        if (product->op != MOTE_OP_MUL || product->uses != 1 || product->hoisted != sum->hoisted)
            continue;
        sum->op = MOTE_OP_MUL_ADD;
        sum->operands[2] = sum->operands[!side];
        sum->operands[0] = product->operands[0];
        sum->operands[1] = product->operands[1];
        product->uses = 0;
    }
}

// Their OFFSET, if the parts are constants, or ramps that alone use one search of a curve's keys.
static mote_step *shared_offset(mote_step *steps, const uint32_t *parts, size_t count,
                                const mote_step *whole)
{
    mote_step *offset = NULL;
    uint32_t ramps = 0;
    for (size_t i = 0; i < count; i++) {
        const mote_step *part = &steps[parts[i]];
        if (part->op == MOTE_OP_CONST)
            continue;
        if (part->op != MOTE_OP_RAMP || (part != whole && part->uses != 1) ||
            (offset && offset != &steps[part->operands[0]]))
            return NULL;
        offset = &steps[part->operands[0]];
        ramps++;
    }
    if (!offset || offset->op != MOTE_OP_OFFSET || offset->uses != ramps)
        return NULL;
    const mote_step *segment = &steps[offset->operands[1]];
    return segment->op == MOTE_OP_SEGMENT && segment->uses == ramps + 1 ? offset : NULL;
}

static void fuse_ramps(mote_graph *graph, mote_step *steps, mote_step *whole, mote_op op,
                       const uint32_t *parts, size_t count)
{
    mote_step *offset = shared_offset(steps, parts, count, whole);
    mote_op_data data;
    float *table = offset ? mote_table(graph, offset->data.count, 1 + 2 * count, &data) : NULL;
    if (!table)
        return;
    const size_t row = MOTE_TABLE_SIZE(data.count);
    const float scale = op == MOTE_OP_GRADIENT ? 255 : 1;
    memcpy(table, offset->data.table, row * sizeof *table);
    for (size_t i = 0; i < count; i++) {
        mote_step *part = &steps[parts[i]];
        float *values = table + (1 + 2 * i) * row,
              level = (mote_word){.bits = part->data.immediate}.number;
        for (size_t j = 0; j < 2 * row; j++)
            values[j] = scale * (part->op == MOTE_OP_RAMP ? part->data.table[j]
                                 : j < row                ? level
                                                          : 0);
        part->uses -= part != whole;
    }
    offset->uses = steps[offset->operands[1]].uses = 0;
    steps[offset->operands[0]].uses--;
    whole->op = (uint8_t)op;
    whole->operands[0] = offset->operands[0];
    whole->data = data;
}

void mote_fuse_steps(mote_graph *graph, mote_step *steps, size_t count)
{
    for (mote_step *step = steps; step < steps + count; step++)
        if (step->op == MOTE_OP_PACK_UNIT)
            fuse_ramps(graph, steps, step, MOTE_OP_GRADIENT, step->operands, 4);
    for (uint32_t i = 0; i < count; i++)
        if (steps[i].op == MOTE_OP_RAMP && steps[i].uses)
            fuse_ramps(graph, steps, &steps[i], MOTE_OP_CURVE, &i, 1);
        else
            fuse_product(steps, &steps[i]);
}
