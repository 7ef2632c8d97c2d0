// Each operation of the IR, translated and run on the GPU, against the CPU's.
#include "gpu/driver.h"

#include "gl/compute/device.h"

#include <float.h>

#define CASES 4096
#define OPERANDS 4
#define LONG_TABLE 21 // lies in a buffer; a short one lies in the shader
#define WORDS (OPERANDS + MOTE_OP_GUARD)

static const char evaluate_glsl[] =
    "void main() { EACH(i, most) {"
    "for (uint j = 0u; j < 4u; j++) feeds[j] = scratch[i * to + j];"
    "run_all();"
    "for (uint j = 4u; j < to; j++) scratch[i * to + j] = outputs[j - 4u]; } }";

static mote_word random_operand(int kind)
{
    static const float edges[] = {0,      -0.0f, 1,     -1,     0.5f,     0.75f,     2.5f, -87,
                                  1e-19f, 1e9f,  3e38f, -1e30f, INFINITY, -INFINITY, NAN};
    switch (kind) {
    case 0:
        return (mote_word){(float)random_between(0, 1)};
    case 1:
        return (mote_word){(float)(random_between(-1, 1) * pow(10, random_between(-4, 4)))};
    case 2:
        return (mote_word){PICK(edges)};
    case 3:
        return (mote_word){.bits = (uint32_t)random_below(3)};
    default:
        return (mote_word){.bits = (uint32_t)random_between(0, 0x1p32)};
    }
}

static bool is_denormal(mote_word word)
{
    return fpclassify(word.number) == FP_SUBNORMAL;
}

static bool is_index(mote_op op, int operand)
{
    return (op == MOTE_OP_TABLE && operand == 0) ||
           ((op == MOTE_OP_OFFSET || op == MOTE_OP_RAMP) && operand == 1);
}

// What the compiler never asks for, and what GLSL leaves open: denormals, and which of
// a number and a NaN is the smaller.
static bool is_defined(const mote_instruction *instruction, const mote_word *operands)
{
    const mote_op op = instruction->op;
    for (int i = 0; i < mote_op_infos[op].operands; i++) {
        char as_float[] = {'$', (char)('a' + i), 0};
        mote_word word = operands[i];
        if ((strstr(mote_gpu_operations[op], as_float) && is_denormal(word)) ||
            (is_index(op, i) && word.bits >= instruction->data.count) ||
            (op == MOTE_OP_SELECT && i == 0 && word.bits && ~word.bits) ||
            ((op == MOTE_OP_MIN || op == MOTE_OP_MAX) && i == 1 && isnan(word.number)) ||
            ((op == MOTE_OP_PACK_UNIT || op == MOTE_OP_GRADIENT) &&
             !(word.number >= 0 && word.number <= 1)))
            return false;
    }
    return true;
}

static void run_on_gpu(const mote_program *program, mote_word (*cases)[WORDS])
{
    gpu_device *device = (gpu_device *)backend_of(own_renderer());
    mote_text source = {0};
    gpu_tables tables = {0};
    mote_error error;
    mote_gpu_write_prelude(&source, device->gl->es,
                           (const char *[]){NULL, "state", NULL, "scratch"});
    mote_text_format(&source, "uint feeds[4], outputs[%d];\n", program->output_count);
    mote_gpu_write(&source, mote_gpu_operations_glsl);
    mote_gpu_translate(&source, &tables, program, "run_all");
    mote_gpu_write(&source, evaluate_glsl);
    GLuint shader = mote_gpu_build(device, &source, &error);
    if (!shader)
        fail_msg("%s", error.message);

    mote_gpu_enter(device);
    const size_t words = (size_t)CASES * WORDS;
    assert_true(mote_gpu_reserve(device, &device->scratch, words, GL_DYNAMIC_COPY) &&
                mote_gpu_reserve(device, &device->inputs, tables.words + 1, GL_DYNAMIC_COPY));
    for (size_t i = 0; i < tables.placed.count; i++)
        mote_gpu_upload(device, device->inputs, tables.placed.items[i].at,
                        tables.placed.items[i].values, tables.placed.items[i].count);
    mote_free(&source.allocator, tables.placed.items);
    mote_gpu_upload(device, device->scratch, 0, cases, words);
    mote_gpu_bind(device, GPU_STATE, device->inputs);
    mote_gpu_bind(device, GPU_SCRATCH, device->scratch);
    device->args = (gpu_args){.most = CASES, .to = WORDS};
    mote_gpu_run(device, shader, CASES);
    memcpy(cases, mote_gpu_map(device, device->scratch, words), words * sizeof(mote_word));
    mote_gpu_unmap(device);
    mote_gpu_leave(device);
    device->gl->DeleteProgram(shader);
}

static void assert_same_result(mote_op op, const mote_word *operands, mote_word actual,
                               mote_word expected)
{
    bool is_number = strncmp(mote_gpu_operations[op], "U(", 2) == 0 || mote_op_infos[op].cost > 5 ||
                     op == MOTE_OP_DAMP || op == MOTE_OP_MIN || op == MOTE_OP_MAX;
    bool same = actual.bits == expected.bits ||
                (is_number && ((isnan(actual.number) && isnan(expected.number)) ||
                               (actual.number == 0 && fabsf(expected.number) < FLT_MIN)));
    if (!same)
        fail_msg("%s(%.9g, %.9g, %.9g, %.9g) is %.9g (%08x), not %.9g (%08x)",
                 mote_op_infos[op].name, operands[0].number, operands[1].number, operands[2].number,
                 operands[3].number, actual.number, actual.bits, expected.number, expected.bits);
}

static void compare_operations(uint32_t table_size)
{
    float *table = scratch(MOTE_MOST_TABLE_ROWS * MOTE_TABLE_SIZE(table_size) * sizeof *table);
    for (size_t i = 0; i < MOTE_MOST_TABLE_ROWS * MOTE_TABLE_SIZE(table_size); i++)
        table[i] = (float)(((double)i + random_between(0, 1)) / table_size);
    // The slopes of a fade from 1 to 0: drivers have special rules for such numbers.
    table[MOTE_TABLE_SIZE(table_size)] = -1;
    table[MOTE_TABLE_SIZE(table_size) + 1] = 0;
    mote_instruction instructions[MOTE_OP_GUARD];
    uint16_t outputs[MOTE_OP_GUARD];
    for (int op = 0; op < MOTE_OP_GUARD; op++) {
        bool has_table =
            strstr(mote_gpu_operations[op], "$0") || strstr(mote_gpu_operations[op], "$s");
        outputs[op] = (uint16_t)(OPERANDS + op);
        instructions[op] =
            (mote_instruction){(uint8_t)op, .result = outputs[op], .operands = {0, 1, 2, 3},
                               .data = {0x9e3779b9u, table_size, has_table ? table : NULL}};
    }
    const mote_input inputs[] = {
        {MOTE_FROM_FEED, 0}, {MOTE_FROM_FEED, 1}, {MOTE_FROM_FEED, 2}, {MOTE_FROM_FEED, 3}};
    mote_word(*cases)[WORDS] = scratch(CASES * sizeof *cases);
    for (int i = 0; i < CASES; i++)
        for (int j = 0; j < OPERANDS; j++)
            cases[i][j] = random_operand(i % 2 ? i / 2 % 5 : random_below(5));
    for (int i = 0; i < CASES; i += 16) // masks
        cases[i][0].bits = i % 32 ? UINT32_MAX : 0;
    run_on_gpu(&(mote_program){.instructions = instructions,
                               .inputs = inputs,
                               .outputs = outputs,
                               .instruction_count = MOTE_OP_GUARD,
                               .input_count = OPERANDS,
                               .output_count = MOTE_OP_GUARD},
               cases);

    for (mote_op op = 0; op < MOTE_OP_GUARD; op++) {
        set_context("%s", mote_op_infos[op].name);
        int compared = 0;
        for (int i = 0; i < CASES; i++) {
            if (!is_defined(&instructions[op], cases[i]))
                continue;
            const mote_word *in = cases[i];
            mote_word expected = {.bits = mote_op_apply(op, in[0].bits, in[1].bits, in[2].bits,
                                                        in[3].bits, &instructions[op].data)};
            assert_same_result(op, cases[i], cases[i][OPERANDS + op], expected);
            compared++;
        }
        assert_true(compared > CASES / 20);
    }
}

TEST(each_operation_gives_the_bits_that_the_cpu_does)
{
    compare_operations(3);
    compare_operations(LONG_TABLE);
}
