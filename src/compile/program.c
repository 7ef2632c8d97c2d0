#include "compile/program.h"

void mote_program_evaluate(const mote_program *program, mote_read_input *read, const void *context,
                           mote_word *outputs)
{
    uint32_t slots[MOTE_MAX_SLOTS];
    slots[0] = 0; // unused operands name it
    for (int i = 0; i < program->constant_count; i++)
        slots[i] = program->constants[i].bits;
    for (int i = 0; i < program->input_count; i++)
        slots[program->constant_count + i] = read(context, program->inputs[i]).bits;
    for (int i = 0; i < program->instruction_count; i++) {
        const mote_instruction *instruction = &program->instructions[i];
        const uint16_t *from = instruction->operands;
        if (instruction->op != MOTE_OP_GUARD)
            slots[instruction->result] =
                mote_op_apply(instruction->op, slots[from[0]], slots[from[1]], slots[from[2]],
                              slots[from[3]], &instruction->data);
    }
    for (int i = 0; i < program->output_count; i++)
        outputs[i].bits = slots[program->outputs[i]];
}

bool mote_program_reads(const mote_program *program, mote_origin origin, int index)
{
    for (int i = 0; i < program->input_count; i++)
        if (program->inputs[i].origin == origin && program->inputs[i].index == index)
            return true;
    return false;
}
