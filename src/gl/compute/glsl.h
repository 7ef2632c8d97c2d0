// The text of the compute shaders.
#ifndef MOTE_GL_COMPUTE_GLSL_H
#define MOTE_GL_COMPUTE_GLSL_H

#include "base/text.h"
#include "compile/effect.h"
#include "gl/compute/layout.h"
#include "gl/program.h"

typedef struct gpu_source {
    const char
        *buffers[GPU_BINDINGS]; // their names by binding; NULL for those that it leaves alone
    const char *parts[4];
} gpu_source;

// The shaders that are the same for every effect.
// clang-format off
#define GPU_KERNELS(X) \
    X(scan) X(spread) X(merge) X(clear) X(mark) X(move) X(weigh) X(allot) X(wait) X(plan) \
    X(nominate) X(evict) X(gather) X(joints) X(vertices) X(indices)
// clang-format on

#define X(name) extern const gpu_source mote_gpu_##name##_source;
GPU_KERNELS(X)
#undef X

// ---- prelude.c ----
// The version, buffers, uniforms and constants that every shader starts with.
void mote_gpu_write_prelude(mote_text *text, bool es, const char *const buffers[GPU_BINDINGS]);
void mote_gpu_write(mote_text *text, const char *glsl);

// ---- list_shaders.c and birth_shaders.c: functions that several shaders call ----
extern const char mote_gpu_lists_glsl[], mote_gpu_broods_glsl[];

// ---- operations.c ----
// By mote_op. In each, $a to $d are the operands as floats and $A to $D as words, $k is the
// immediate, $0 to $8 look up in a row of the table, and $s searches its first.
extern const char *const mote_gpu_operations[];
extern const char mote_gpu_operations_glsl[]; // the functions that they call

// ---- translate.c ----
typedef struct gpu_table {
    const float *values;
    uint32_t count, at; // in `state`
} gpu_table;

// The tables that are too large to be written into the shaders.
typedef struct gpu_tables {
    MOTE_ARRAY(gpu_table) placed;
    size_t words;
} gpu_tables;

// Writes the function NAME(), which reads and writes the arrays `columns`, `feeds` and `outputs`.
void mote_gpu_translate(mote_text *text, gpu_tables *tables, const mote_program *program,
                        const char *name);
// Declares `slot`, those arrays but the feeds, and load_columns(i) for the program.
void mote_gpu_write_surroundings(mote_text *text, const mote_emitter *emitter,
                                 const mote_program *program, int output_count);

// ---- step_shader.c and draw_shaders.c: an emitter's shaders, after the prelude ----
void mote_gpu_write_step(mote_text *text, gpu_tables *tables, const mote_effect *effect, int index);
void mote_gpu_write_records(mote_text *text, gpu_tables *tables, const mote_emitter *emitter,
                            const mote_program *program);
// Whether the rule's children are born before its own emitter's turn, and so a generation later.
bool mote_gpu_leads_back(const mote_effect *effect, int emitter, const mote_event_rule *rule);

#endif
