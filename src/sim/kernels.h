// The vector loops of the simulation. Each works on one page.
#ifndef MOTE_SIM_KERNELS_H
#define MOTE_SIM_KERNELS_H

#include "base/cpu.h"
#include "base/memory.h"
#include "compile/program.h"

#define MOTE_PAGE_SIZE 512
// Loops take a bundle of a few vectors at a time, so that counting costs little.
#define MOTE_BUNDLE 32
#define MOTE_BUNDLE_OF(lanes) MOTE_MIN((lanes)*4, MOTE_BUNDLE)
// The extra words keep the same lanes of different registers in different cache sets.
#define MOTE_REGISTER_WORDS (MOTE_PAGE_SIZE + 32)
#define MOTE_SCRATCH_REGISTERS 4

// A value for each particle of a page, or one that stands for them all.
typedef struct mote_slot {
    mote_word *words;
    mote_word value;
    bool varies;
    // For planning. Regions are 0 for none.
    uint8_t opens;      // the region whose condition this is
    uint8_t packed_for; // the region whose lanes its packed twin holds
    bool only_packed;   // those lanes have not been written back
} mote_slot;

static inline mote_word mote_slot_word(mote_slot slot, uint32_t particle)
{
    return slot.varies ? slot.words[particle] : slot.value;
}

// A bit for each particle of a page.
typedef struct mote_lanes {
    uint64_t bits[MOTE_PAGE_SIZE / 64];
} mote_lanes;

// The particles for which a condition holds. When they are few, the region's calls work on them
// alone, packed side by side in the slots' twins. Otherwise they work on the whole page.
#define MOTE_MOST_PACKED (MOTE_PAGE_SIZE / 2)
typedef struct mote_region {
    uint16_t count;
    bool packed;
    uint16_t lanes[MOTE_MOST_PACKED + MOTE_MAX_LANES];
} mote_region;

typedef enum mote_call_kind {
    MOTE_CALL_LOOP,
    MOTE_CALL_GUARD, // opens region `to`; its values count that region's loops and transfers
    MOTE_CALL_PACK,  // from slot `to` to its twin
    MOTE_CALL_UNPACK,
} mote_call_kind;

// What has to be done for each page: mostly an instruction, with the loop that suits its operands.
// A loop also prefetches as many words from `ahead` as it has lanes.
typedef struct mote_op_call mote_op_call;
typedef void mote_op_loop(const mote_op_call *call, const mote_slot *slots, const mote_word *ahead,
                          size_t count);
struct mote_op_call {
    mote_op_loop *loop;
    const mote_op_data *data;
    mote_word values[4]; // of the operands that do not vary
    uint16_t from[4], to;
    uint8_t region, kind;
};

// One worker's scratch memory for running programs.
typedef struct mote_machine {
    _Alignas(MOTE_ALIGNMENT) mote_slot *slots;
    mote_slot *twins;
    mote_word *registers; // one for each slot, then the twins' words
    mote_region *regions;
    mote_op_call *calls;
    size_t call_count;
    // What the calls were planned for.
    uint64_t round, level_columns;
    uint32_t owner;
} mote_machine;

// Memory that will soon be needed, to be fetched while a program runs. Either may be NULL.
typedef struct mote_outlook {
    const void *records;           // of this page
    const mote_word *next_columns; // of the page that is likely to come next
    bool uncached;                 // it is likely to come from main memory
} mote_outlook;

// Runs the machine's calls on `count` particles.
typedef void mote_interpreter(const mote_program *program, const mote_machine *machine,
                              uint32_t count, mote_outlook outlook);
// Bit i of `varying` says whether operand i varies. NULL if there is no such loop, but there is
// always one in which all vary, and a COPY in which none does.
typedef mote_op_loop *mote_loop_finder(mote_op op, int varying);
// Writes `count` records of MOTE_DRAW_WORDS outputs.
typedef void mote_interleaver(void *records, const mote_slot *slots, const uint16_t *outputs,
                              uint32_t count);
MOTE_DECLARE_AT_LEVELS(mote_interpreter, mote_interpret);
MOTE_DECLARE_AT_LEVELS(mote_loop_finder, mote_find_loop);
MOTE_DECLARE_AT_LEVELS(mote_interleaver, mote_interleave);

typedef struct mote_sim_kernels {
    mote_interpreter *run;
    mote_loop_finder *find_loop;
    mote_interleaver *interleave;
    // `indices` is valid up to a whole number of bundles.
    void (*gather)(mote_word *to, const mote_word *table, const uint32_t *indices, uint32_t count);
    // Returns how many are set.
    uint32_t (*read_mask)(mote_slot mask, uint32_t count, mote_lanes *lanes);
    // Closes the gaps in the columns, keeping the order.
    void (*compact)(mote_word *const *columns, int column_count, const mote_lanes *kept,
                    uint32_t count);
} mote_sim_kernels;

MOTE_DECLARE_KERNELS(mote_sim_kernels, mote_sim_kernels);

// plan.c: works out what is the same for a whole page, given the slots of the constants and inputs,
// and lists the calls that are left. There are at most MOTE_CALLS_PER_INSTRUCTION for each.
#define MOTE_CALLS_PER_INSTRUCTION 10
void mote_plan_calls(const mote_sim_kernels *kernels, const mote_program *program,
                     mote_machine *machine);

#endif
