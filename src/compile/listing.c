// Programs as text, for `mote info`.
#include "base/text.h"
#include "compile/effect.h"

#include <math.h>

static void list_slot(mote_text *text, const mote_program *program, int slot)
{
    static const char *const origins[] = {"column", "feed", "instance", "shared"};
    int input = slot - program->constant_count;
    if (input >= program->input_count) {
        mote_text_format(text, " r%d", input - program->input_count);
    } else if (input >= 0) {
        mote_text_format(text, " %s%d", origins[program->inputs[input].origin],
                         program->inputs[input].index);
    } else {
        mote_word constant = program->constants[slot];
        if (isnan(constant.number) || fpclassify(constant.number) == FP_SUBNORMAL)
            mote_text_format(text, " 0x%x", (unsigned)constant.bits);
        else
            mote_text_format(text, " %s", mote_format_number(constant.number).chars);
    }
}

static void list_program(mote_text *text, const mote_program *program)
{
    for (int i = 0; i < program->instruction_count; i++) {
        const mote_instruction *instruction = &program->instructions[i];
        mote_text_format(text, "   ");
        if (instruction->op == MOTE_OP_GUARD)
            mote_text_format(text, " region%u", (unsigned)instruction->data.immediate);
        else
            list_slot(text, program, instruction->result);
        mote_text_format(text, " = %s", mote_op_infos[instruction->op].name);
        for (int j = 0; j < mote_op_infos[instruction->op].operands; j++)
            list_slot(text, program, instruction->operands[j]);
        if (instruction->region)
            mote_text_format(text, "  (region%d)", instruction->region);
        mote_text_format(text, instruction->hoisted ? "  (hoisted)\n" : "\n");
    }
    if (!program->output_count)
        return;
    mote_text_format(text, "    out:");
    for (int i = 0; i < program->output_count; i++)
        list_slot(text, program, program->outputs[i]);
    mote_text_format(text, "\n");
}

bool mote_write_programs(const mote_effect *effect, mote_write *write, void *user)
{
    mote_text text = {effect->arena.allocator};
    for (int i = 0; i < effect->emitter_count; i++)
        for (int kind = 0; kind < MOTE_PROGRAM_KINDS; kind++) {
            const char *name;
            const mote_program *program = mote_emitter_program(&effect->emitters[i], kind, &name);
            if (program->slot_count)
                mote_text_format(&text, "%s, %s: %d operations\n", effect->emitters[i].name, name,
                                 program->instruction_count);
            list_program(&text, program);
        }
    return mote_text_deliver(&text, write, user);
}
