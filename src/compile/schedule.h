// Turns the part of a graph that some results need into a program.
#ifndef MOTE_COMPILE_SCHEDULE_H
#define MOTE_COMPILE_SCHEDULE_H

#include "compile/graph.h"

typedef struct mote_result {
    mote_ref value;
    mote_ref guard; // the value matters only where this mask is set
    int column;     // where to store it, or MOTE_AN_OUTPUT
} mote_result;
#define MOTE_AN_OUTPUT (-1)

// `column_of` is indexed by node: a positive entry says that the node is read from that column.
// It may be NULL.
bool mote_schedule(mote_graph *graph, const mote_result *results, size_t result_count,
                   const int *column_of, mote_program *program);

// ---- Shared with fuse.c and regions.c ----

// A live node. Its operands are indices of earlier steps.
typedef struct mote_step {
    uint8_t op, region, opens; // `opens`: the region whose condition this is
    bool hoisted;
    bool settled, abandoned; // a choice that became a copy; a step that has lost its last use
    uint32_t operands[4];
    mote_op_data data;
    uint32_t uses, last_use;
    int store_to; // the step of the column that takes its result directly, or -1
    uint16_t slot;
    uint64_t own_condition, conditions; // a bit for each condition
} mote_step;

// A step that has become part of another is left with no uses.
void mote_fuse_steps(mote_graph *graph, mote_step *steps, size_t count);
// `results` refer to steps here.
void mote_assign_regions(mote_step *steps, size_t count, const mote_result *results,
                         size_t result_count);

#endif
