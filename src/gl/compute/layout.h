// What C and the shaders agree on. Every buffer is an array of 32-bit words, and so is every
// record.
//
// particles  One emitter's, in birth order: a block of `capacity` words for each column, then one
//            of owners. The dead keep their place, with no owner, until the pool is compacted.
// state      The effect's large tables, a `pool` for each emitter, then a `tally` for each cell.
//            A cell is one emitter of one instance.
// inputs     All that the CPU sends for one sub-step.
// scratch    Counters, queues and lists, which last for one sub-step or one drawing.
#ifndef MOTE_GL_COMPUTE_LAYOUT_H
#define MOTE_GL_COMPUTE_LAYOUT_H

#include "compile/program.h"

// clang-format off
#define GPU_POOL(X, r) \
    X(r, end) /* of the places in use */ \
    X(r, live) X(r, born) X(r, dropped) \
    X(r, overflowed) /* those of the dropped that the budget or the buffers had no room for */ \
    X(r, first_newborn) X(r, newborns)

#define GPU_TALLY(X, r) \
    X(r, live) \
    X(r, children) /* ids that events have used and the CPU has not heard of */ \
    X(r, epoch)    /* of those ids: they start again with each period */ \
    X(r, last_death) /* the complement of the bits of its "ago", or 0 */

// A time is a whole number of pairs of ticks, which wraps, and a part of one in 2^-32.
#define GPU_PLAYER(X, r) \
    X(r, place) X(r, stepping) X(r, clock_whole) X(r, clock_part) X(r, step)

#define GPU_CELL(X, r) \
    X(r, cleared) X(r, max) X(r, next_id) X(r, epoch) X(r, progress) X(r, progress_rate) \
    X(r, cycle) X(r, oldest) /* births longer ago than this are passed over in a stall */

// Events for one emitter, or for the host: a list of items, then the records that they name.
// A cycle of emitters fills one side while it reads the other.
#define GPU_QUEUE(X, r) X(r, at) X(r, room) X(r, side_words)

// Births at even intervals. An event's fields follow, or a `run`.
#define GPU_BROOD(X, r) X(r, slot) X(r, last_age) X(r, spacing) X(r, count)

// The rest of a brood that the CPU has timed.
#define GPU_RUN(X, r) \
    X(r, id) X(r, seed) X(r, epoch) X(r, time_whole) X(r, time_part) X(r, gap_whole) \
    X(r, gap_part) X(r, progress) X(r, progress_step) X(r, cycle) X(r, strand) \
    X(r, first_index) X(r, burst)

// An event for the host. Its fields follow.
#define GPU_REPORT(X, r) X(r, emitter) X(r, slot) X(r, rule)

// One instance's part in a round of births. The births that broods ask for are its candidates.
#define GPU_SHARE(X, r) \
    X(r, first_brood) X(r, end_brood) X(r, first) X(r, total) X(r, first_id) \
    X(r, skipped) /* candidates that would be recycled at once */ \
    X(r, vacant)  /* places under the cap that are free from the start */ \
    X(r, first_death) /* of those that free the other places */

// Lists are sorted by all but the value. Each has room for a second copy after it.
#define GPU_ITEM(X, r) X(r, major) X(r, minor) X(r, tie) X(r, value)

#define GPU_RECORDS(X) \
    X(pool, GPU_POOL) X(tally, GPU_TALLY) X(player, GPU_PLAYER) X(cell, GPU_CELL) \
    X(queue, GPU_QUEUE) X(brood, GPU_BROOD) X(run, GPU_RUN) X(report, GPU_REPORT) \
    X(share, GPU_SHARE) X(item, GPU_ITEM)

// The uniforms of every shader.
#define GPU_ARGS(X, r) \
    /* A group's sizes, and where its parts lie in `inputs` and `state`. */ \
    X(r, emitter_count) X(r, slot_count) X(r, place_count) X(r, rows_at) X(r, players_at) \
    X(r, cells_at) X(r, roster_at) X(r, queues_at) X(r, pools_at) X(r, tallies_at) \
    /* The pool. */ \
    X(r, emitter) X(r, capacity) X(r, cap) \
    /* A list has as many items as `scratch` says at `count_at`, but `most` at most. */ \
    X(r, items) X(r, count_at) X(r, most) X(r, from) X(r, to) \
    /* Sorting, scanning and compacting. */ \
    X(r, run_length) X(r, ways) X(r, level) X(r, takes_max) X(r, column_count) X(r, new_capacity) \
    /* Stepping. */ \
    X(r, stage) X(r, generation) X(r, first_tie) X(r, times_deaths) X(r, allowance) \
    X(r, starts) X(r, shares) X(r, offsets) X(r, waits) X(r, deaths) X(r, death_count_at) \
    /* Drawing. */ \
    X(r, order) X(r, axes_from) X(r, axes_to) X(r, look) X(r, slices) X(r, first_head) \
    X(r, joints) X(r, folds)
// clang-format on

#define GPU_MEMBER(record, name) uint32_t name;
#define GPU_STRUCT(record, members) \
    typedef struct gpu_##record { \
        members(GPU_MEMBER, record) \
    } gpu_##record;
GPU_RECORDS(GPU_STRUCT)
GPU_STRUCT(args, GPU_ARGS)

#define GPU_WORDS(record) ((uint32_t)(sizeof(gpu_##record) / sizeof(uint32_t)))

enum { GPU_PARTICLES, GPU_STATE, GPU_INPUTS, GPU_SCRATCH, GPU_BINDINGS };
enum { GPU_UNCAPPED, GPU_DROPS, GPU_RECYCLES };                // args.cap
enum { GPU_UPDATING, GPU_BEARING_RUNS, GPU_BEARING_CHILDREN }; // args.stage
enum { GPU_BY_STRAND = 16 }; // args.order, unless it is a mote_sort

enum {
    GPU_GROUP_SIZE = 128, // the most that OpenGL ES promises
    GPU_SCAN_BITS = 11,   // a work group scans 2^this words
    GPU_GENERATIONS = 4,  // times that births go round a cycle of emitters in one sub-step
    // `scratch` starts with these for each queue: one for each generation and for what is left,
    // and one for the pool's list of deaths or of those to recycle.
    GPU_DEATH_COUNTER = GPU_GENERATIONS + 1,
    GPU_COUNTERS,
    GPU_MOST_BIRTHS = 0x7fffffff, // sums stop here
    GPU_COMMAND_WORDS = 32,       // an indirect draw, and the margin of ribbons, before its data
};

static inline uint32_t gpu_bits(double number)
{
    return (mote_word){(float)number}.bits;
}

#endif
