// Turns a program of the IR into a GLSL function, with a new variable for each instruction.
#include "gl/compute/glsl.h"

#define LARGEST_INLINE_TABLE 8

typedef struct translation {
    mote_text *text;
    gpu_tables *tables;
    const mote_program *program;
    const char *name;
    int variable_of[MOTE_MAX_SLOTS];
} translation;

static uint32_t place_table(const translation *t, const float *values, uint32_t count)
{
    gpu_tables *tables = t->tables;
    for (size_t i = 0; i < tables->placed.count; i++)
        if (tables->placed.items[i].values == values)
            return tables->placed.items[i].at;
    gpu_table table = {values, count, (uint32_t)tables->words};
    t->text->failed |= !MOTE_PUSH(&t->text->allocator, tables->placed, table);
    tables->words += count;
    return table.at;
}

// An index outside the table gives its first entry.
static void write_look_up(const translation *t, char letter, int index, const float *values,
                          uint32_t count)
{
    mote_text_format(t->text, "float %s_%c_%d(uint i) { return F(", t->name, letter, index);
    if (count > LARGEST_INLINE_TABLE) {
        mote_text_format(t->text, "state[%uu + (i < %uu ? i : 0u)]); }\n",
                         (unsigned)place_table(t, values, count), (unsigned)count);
        return;
    }
    for (uint32_t i = 1; i < count; i++)
        mote_text_format(t->text, "i == %uu ? 0x%xu : ", (unsigned)i,
                         (unsigned)gpu_bits(values[i]));
    mote_text_format(t->text, "0x%xu); }\n", (unsigned)gpu_bits(values[0]));
}

static void write_table_functions(const translation *t, int index)
{
    const mote_instruction *instruction = &t->program->instructions[index];
    const mote_op_data data = instruction->data;
    const char *pattern = mote_gpu_operations[instruction->op];
    for (size_t row = 0; row < MOTE_MOST_TABLE_ROWS; row++) {
        const char sign[] = {'$', (char)('0' + row), '\0'};
        if (!row || strstr(pattern, sign))
            write_look_up(t, sign[1], index, data.table + row * MOTE_TABLE_SIZE(data.count),
                          data.count);
    }
    if (strstr(pattern, "$s"))
        mote_text_format(
            t->text,
            "uint %s_s_%d(float x) { uint reached = 0u; for (uint i = 1u; i < %uu; i++) "
            "reached += uint(%s_0_%d(i) <= x); return reached; }\n",
            t->name, index, (unsigned)data.count, t->name, index);
}

static void write_input(const translation *t, mote_input input)
{
    if (input.origin == MOTE_FROM_COLUMN)
        mote_text_format(t->text, "columns[%d]", input.index);
    else if (input.origin == MOTE_FROM_FEED)
        mote_text_format(t->text, "feeds[%d]", input.index);
    else if (input.origin == MOTE_FROM_INSTANCE)
        mote_text_format(t->text, "INPUT(slot, %du)", input.index);
    else if (input.index == MOTE_SHARED_NEWBORN)
        mote_gpu_write(t->text, "stage == GPU_UPDATING ? 0u : NONE");
    else
        mote_text_format(t->text, "inputs[%d]", input.index);
}

static void write_expression(const translation *t, int index)
{
    const mote_instruction *instruction = &t->program->instructions[index];
    const char *pattern = mote_gpu_operations[instruction->op];
    for (const char *sign; (sign = strchr(pattern, '$')); pattern = sign + 2) {
        mote_text_append(t->text, pattern, (size_t)(sign - pattern));
        char letter = sign[1];
        if (letter >= 'a' && letter <= 'd')
            mote_text_format(t->text, "F(v%d)",
                             t->variable_of[instruction->operands[letter - 'a']]);
        else if (letter >= 'A' && letter <= 'D')
            mote_text_format(t->text, "v%d", t->variable_of[instruction->operands[letter - 'A']]);
        else if (letter == 'k')
            mote_text_format(t->text, "0x%xu", (unsigned)instruction->data.immediate);
        else
            mote_text_format(t->text, "%s_%c_%d", t->name, letter, index);
    }
    mote_gpu_write(t->text, pattern);
}

static void write_body(translation *t)
{
    const mote_program *program = t->program;
    const int leaves = program->constant_count + program->input_count;
    for (int slot = 0; slot < leaves; slot++) {
        mote_text_format(t->text, "uint v%d = ", t->variable_of[slot] = slot);
        if (slot < program->constant_count)
            mote_text_format(t->text, "0x%xu", (unsigned)program->constants[slot].bits);
        else
            write_input(t, program->inputs[slot - program->constant_count]);
        mote_gpu_write(t->text, ";\n");
    }
    for (int i = 0; i < program->instruction_count; i++) {
        if (program->instructions[i].op == MOTE_OP_GUARD)
            continue;
        mote_text_format(t->text, "EXACT uint v%d = ", leaves + i);
        write_expression(t, i);
        mote_gpu_write(t->text, ";\n");
        t->variable_of[program->instructions[i].result] = leaves + i;
    }
    for (int slot = program->constant_count; slot < leaves; slot++)
        if (t->variable_of[slot] != slot)
            mote_text_format(t->text, "columns[%d] = v%d;\n",
                             program->inputs[slot - program->constant_count].index,
                             t->variable_of[slot]);
    for (int i = 0; i < program->output_count; i++)
        mote_text_format(t->text, "outputs[%d] = v%d;\n", i, t->variable_of[program->outputs[i]]);
}

void mote_gpu_translate(mote_text *text, gpu_tables *tables, const mote_program *program,
                        const char *name)
{
    translation t = {text, tables, program, name};
    for (int i = 0; i < program->instruction_count; i++)
        if (program->instructions[i].data.table)
            write_table_functions(&t, i);
    mote_text_format(text, "void %s() {\n", name);
    write_body(&t);
    mote_gpu_write(text, "}\n");
}

void mote_gpu_write_surroundings(mote_text *text, const mote_emitter *emitter,
                                 const mote_program *program, int output_count)
{
    mote_text_format(text, "uint slot, columns[%d], outputs[%d];\n", emitter->column_count,
                     output_count);
    mote_gpu_write(text, mote_gpu_lists_glsl);
    mote_gpu_write(text, mote_gpu_operations_glsl);
    mote_gpu_write(text, "void load_columns(uint i) {\n");
    for (int i = 0; i < emitter->column_count; i++)
        if (mote_program_reads(program, MOTE_FROM_COLUMN, i))
            mote_text_format(text, "columns[%d] = particles[%du * capacity + i];\n", i, i);
    mote_gpu_write(text, "}\n");
}
