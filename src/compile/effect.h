// A compiled effect: all that a back end needs to play it.
#ifndef MOTE_COMPILE_EFFECT_H
#define MOTE_COMPILE_EFFECT_H

#include "base/memory.h"
#include "compile/program.h"

#include <mote/inspect.h>
#include <mote/scene.h>
#include <stdatomic.h>

#define MOTE_LONGEST_SUBSTEP (1.0 / 30)
// Ticks wrap after 128 s. Lives up to this long, and steps likewise, need no coarser clock.
#define MOTE_SHORT_LIFE 60
#define MOTE_DEFAULT_PERIOD 1024 // of phases, when an instance does not loop

typedef enum mote_drawing {
    MOTE_DRAW_SPRITE,
    MOTE_DRAW_PLANE,
    MOTE_DRAW_RIBBON,
    MOTE_DRAW_NONE
} mote_drawing;

typedef enum mote_sort {
    MOTE_SORT_AUTO,
    MOTE_SORT_NONE,
    MOTE_SORT_DEPTH,
    MOTE_SORT_OLDEST_FIRST,
    MOTE_SORT_NEWEST_FIRST,
} mote_sort;

// One way for a particle to raise an event. A collision has a rule for each impact of a sub-step.
typedef struct mote_event_rule {
    mote_event_kind kind;
    int child;          // the emitter of its children, or -1
    const char *report; // NULL when the game is not told
    uint32_t site;
    int first_output, field_count; // in the update program
    int age_field;                 // holds parent.age; 0 when no child reads it
} mote_event_rule;

typedef struct mote_emitter {
    const char *name;
    uint32_t name_hash;
    bool enabled, own_births, has_parent, loop, capped, recycles;
    bool short_lived;     // no life exceeds MOTE_SHORT_LIFE
    bool closed_form;     // its motion is a function of age, so a step stores none
    bool schedule_drifts; // its rates or cap change with time, and not only with params
    bool keeps_minimum;   // its "min" can be above 0
    bool has_rate;        // a rate, of either kind, can be above 0
    bool pulses;          // its last burst releases the births of its rate and minimum
    int burst_count, inherited_count;
    int column_count, neighbour_column, ray_column; // the last two are 0 when not needed
    int first_input;                                // of its MOTE_EMITTER_INPUTS
    double horizon;            // no particle, nor any descendant of it, outlives its birth by more
    uint64_t changing_columns; // a bit for each of the first 64 that is written after birth
    double quiet_age;          // a step does nothing to a particle that is younger
    size_t capacity;

    mote_program schedule, birth, update, draw, inspect;
    mote_program head;                       // places the tips of its children's trails
    mote_program neighbour_probe, ray_probe; // position and velocity; a ray's two ends
    const mote_event_rule *rules;
    int rule_count, widest_rule;

    mote_drawing drawing;
    mote_sort sort;
    bool attaches; // a ribbon that reaches to its parents
    mote_material material;
} mote_emitter;

struct mote_effect {
    mote_arena arena;
    atomic_int references;
    atomic_bool freed; // by its owner; worlds may still hold it
    uint64_t digest;   // of its text and images
    mote_emitter *emitters;
    int emitter_count;
    const int *order; // parents before their children, cycles apart
    const int *param_offsets;
    int param_words, input_count;
    uint64_t inputs_read;              // a bit for each input below MOTE_INSTANCE_PARAMS
    int most_slots, most_instructions; // of any one program
    bool restarts;
    mote_effect_info info;
    mote_scene scene;
    mote_program pointer;
};

// Where `time` lies within a period, in 2^-32.
uint32_t mote_beat(double time, double period);
// The short decimal that a float most likely stood for: 0.1, not 0.100000001. Times and rates are
// read this way, so that 50 a second for 0.1 s makes 5 births and not 6.
double mote_tidy_number(float number);

void mote_effect_retain(const mote_effect *effect);
void mote_effect_release(const mote_effect *effect);

// mote_effect_parse, with the optimiser as an option.
mote_effect *mote_effect_compile(const char *text, size_t size, const char *path,
                                 const mote_load_desc *desc, bool optimise, mote_error *error);

#define MOTE_PROGRAM_KINDS 8
// Each of an emitter's programs in turn; those that it lacks have no outputs and no instructions.
const mote_program *mote_emitter_program(const mote_emitter *emitter, int kind, const char **name);

#endif
