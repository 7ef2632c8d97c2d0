// A compiled program, and the inputs and outputs through which a back end runs it.
#ifndef MOTE_COMPILE_PROGRAM_H
#define MOTE_COMPILE_PROGRAM_H

#include "compile/ops.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define MOTE_MAX_SLOTS 4096
#define MOTE_MAX_COLUMNS 512
#define MOTE_MAX_REGIONS 64

typedef union mote_word {
    float number;
    uint32_t bits;
} mote_word;

typedef enum mote_origin {
    MOTE_FROM_COLUMN,   // stored for each particle
    MOTE_FROM_FEED,     // given for each birth
    MOTE_FROM_INSTANCE, // the same for an instance's particles
    MOTE_FROM_SHARED,   // the same for all
    MOTE_FROM_VARIABLE, // in the compiler, until it knows what needs a column
} mote_origin;

// Every emitter stores these two first. A birth's tick is odd when the particle is mirrored.
enum { MOTE_COLUMN_BORN, MOTE_COLUMN_SEED, MOTE_FIXED_COLUMNS };

// Vectors take three entries and rotations four. "Common" coordinates are those in which an
// instance's world-space particles move: host = anchor + scale * common.
enum {
    MOTE_INSTANCE_SERIAL,       // an integer that counts up from instance to instance
    MOTE_INSTANCE_NOW,          // ticks, at the sub-step's end
    MOTE_INSTANCE_PREVIOUS_NOW, // and at its start
    MOTE_INSTANCE_STEP,
    MOTE_INSTANCE_CLOCK, // seconds, coarse
    MOTE_INSTANCE_TIME,  // the same, within the period if there is one
    MOTE_INSTANCE_BEAT,  // the share of the period that has passed, in 2^-32
    MOTE_INSTANCE_PERIOD,
    MOTE_INSTANCE_REMAINING,     // of the host's step, after this sub-step
    MOTE_INSTANCE_HOST_RATE,     // 1 / the host's step
    MOTE_INSTANCE_TURNING,       // a mask
    MOTE_INSTANCE_MIRRORED,      // 0 or 1, as an integer
    MOTE_INSTANCE_EVER_MIRRORED, // likewise
    MOTE_INSTANCE_ROLL,          // degrees about z
    MOTE_INSTANCE_UPTURN,        // 180 when y is mirrored, else 0
    MOTE_INSTANCE_SCALE,
    MOTE_INSTANCE_SCALE_Y, // negative for a y-down host
    MOTE_INSTANCE_ORIGIN,  // common, at the sub-step's end
    MOTE_INSTANCE_VELOCITY = MOTE_INSTANCE_ORIGIN + 3,
    MOTE_INSTANCE_SQUASH = MOTE_INSTANCE_VELOCITY + 3,
    MOTE_INSTANCE_ANCHOR = MOTE_INSTANCE_SQUASH + 3,
    MOTE_INSTANCE_PLACE = MOTE_INSTANCE_ANCHOR + 3, // the host's coordinates of the origin
    MOTE_INSTANCE_TURN = MOTE_INSTANCE_PLACE + 3,
    MOTE_INSTANCE_PREVIOUS_TURN = MOTE_INSTANCE_TURN + 4,
    // Then the params' components, their values before the host's step, and each emitter's block.
    MOTE_INSTANCE_PARAMS = MOTE_INSTANCE_PREVIOUS_TURN + 4,
};
enum { MOTE_EMITTER_SEED, MOTE_EMITTER_PROGRESS, MOTE_EMITTER_CYCLE, MOTE_EMITTER_INPUTS };

enum {
    MOTE_SHARED_NEWBORN, // a mask: these particles were born in this sub-step
    MOTE_SHARED_PERSPECTIVE,
    MOTE_SHARED_EYE,
    MOTE_SHARED_RIGHT = MOTE_SHARED_EYE + 3,
    MOTE_SHARED_UP = MOTE_SHARED_RIGHT + 3,
    MOTE_SHARED_FORWARD = MOTE_SHARED_UP + 3,
    MOTE_SHARED_COUNT = MOTE_SHARED_FORWARD + 3,
};

#define MOTE_MAX_INHERITED 40
enum {
    MOTE_FEED_AGE, // at the sub-step's end
    MOTE_FEED_ID,  // an integer
    MOTE_FEED_INDEX,
    MOTE_FEED_COUNT,
    MOTE_FEED_PROGRESS,
    MOTE_FEED_CYCLE,
    MOTE_FEED_STRAND, // an integer that the particles of one ribbon share
    MOTE_FEED_TIME,   // only for the schedule and pointer programs, which have no columns
    MOTE_FEED_SEED,
    MOTE_FEED_HAS_PARENT, // a mask
    MOTE_FEED_PARENT_POSITION,
    MOTE_FEED_PARENT_VELOCITY = MOTE_FEED_PARENT_POSITION + 3,
    MOTE_FEED_PARENT_NORMAL = MOTE_FEED_PARENT_VELOCITY + 3,
    MOTE_FEED_INHERITED = MOTE_FEED_PARENT_NORMAL + 3,
    MOTE_FEED_TOTAL = MOTE_FEED_INHERITED + MOTE_MAX_INHERITED,
};

// Outputs of the schedule program, which evaluates an emitter's own keys. Bursts follow.
enum {
    MOTE_SCHEDULE_DELAY,
    MOTE_SCHEDULE_DURATION,
    MOTE_SCHEDULE_PAUSE,
    MOTE_SCHEDULE_RATE,
    MOTE_SCHEDULE_RATE_PER_DISTANCE,
    MOTE_SCHEDULE_MIN,
    MOTE_SCHEDULE_MAX,
    MOTE_SCHEDULE_SIGHT, // a flock's radius
    MOTE_SCHEDULE_BURSTS,
};
enum { MOTE_BURST_TIME, MOTE_BURST_COUNT, MOTE_BURST_EVERY, MOTE_BURST_OUTPUTS };

// Outputs of the update program. The fields of each event follow.
enum { MOTE_UPDATE_ALIVE, MOTE_UPDATE_DEATH_AGO, MOTE_UPDATE_EVENTS };
enum {
    MOTE_FIELD_FIRED,   // a mask; the others are valid only where it is set
    MOTE_FIELD_AGO,     // before the sub-step's end
    MOTE_FIELD_REPEATS, // a timer may fire several times in a sub-step; the fields tell of the last
    MOTE_FIELD_INTERVAL,
    MOTE_FIELD_ORDINAL, // how often this event has fired for this particle
    MOTE_FIELD_COUNT,
    MOTE_FIELD_ID,
    MOTE_FIELD_SEED,
    MOTE_FIELD_STRAND,
    MOTE_FIELD_POSITION, // common
    MOTE_FIELD_VELOCITY = MOTE_FIELD_POSITION + 3,
    MOTE_FIELD_NORMAL = MOTE_FIELD_VELOCITY + 3,
    MOTE_FIELD_ACCELERATION = MOTE_FIELD_NORMAL + 3,
    MOTE_FIELD_INHERITED = MOTE_FIELD_ACCELERATION + 3,
};

// Outputs of the draw and head programs: the words of a mote_sprite, then those of a mote_axes.
// A ribbon's point has its strand for rotation and its instance's serial for height.
enum { MOTE_DRAW_WORDS = 8, MOTE_DRAW_AGE = MOTE_DRAW_WORDS + 3 };

// Outputs of the inspect program. Those of the two probes are six: two vectors.
enum {
    MOTE_INSPECT_ID,
    MOTE_INSPECT_AGE,
    MOTE_INSPECT_LIFE,
    MOTE_INSPECT_POSITION,
    MOTE_INSPECT_VELOCITY = MOTE_INSPECT_POSITION + 3,
    MOTE_INSPECT_SIZE = MOTE_INSPECT_VELOCITY + 3,
    MOTE_INSPECT_ROTATION = MOTE_INSPECT_SIZE + 2,
    MOTE_INSPECT_COLOR,
    MOTE_INSPECT_RADIUS = MOTE_INSPECT_COLOR + 4, // of all that is drawn
    MOTE_INSPECT_OUTPUTS,
};

// Columns that a back end fills before the update program, from the emitter's first such column.
enum {
    MOTE_NEIGHBOURS_COUNT,
    MOTE_NEIGHBOURS_OFFSET,
    MOTE_NEIGHBOURS_VELOCITY = 4,
    MOTE_NEIGHBOURS_CROWDING = 7,
    MOTE_NEIGHBOURS_COLUMNS = 10
};
enum { MOTE_RAY_HIT, MOTE_RAY_POINT, MOTE_RAY_NORMAL = 4, MOTE_RAY_COLUMNS = 7 };

typedef struct mote_input {
    uint16_t origin, index;
} mote_input;

// Operands and results are slots: first the constants, then the inputs, then registers. A result
// in an input's slot is a store to that column.
//
// Regions only save time. An instruction outside region 0 matters only where a condition holds,
// so a back end may skip it elsewhere. GUARD opens the region that is its immediate.
typedef struct mote_instruction {
    uint8_t op, region;
    bool hoisted; // the same for all of an instance's particles
    uint16_t result, operands[4];
    mote_op_data data;
} mote_instruction;

typedef struct mote_program {
    const mote_instruction *instructions;
    const mote_word *constants;
    const mote_input *inputs;
    const uint16_t *outputs; // slots
    int instruction_count, constant_count, input_count, slot_count, output_count;
} mote_program;

// Runs a program once, on a single lane.
typedef mote_word mote_read_input(const void *context, mote_input input);
void mote_program_evaluate(const mote_program *program, mote_read_input *read, const void *context,
                           mote_word *outputs);

bool mote_program_reads(const mote_program *program, mote_origin origin, int index);

#endif
