// From a checked file to programs. Each emitter is lowered to a graph of its own, parents first;
// once every child has said what it inherits, each graph is cut into programs.
#ifndef MOTE_COMPILE_LOWERING_H
#define MOTE_COMPILE_LOWERING_H

#include "compile/compiler.h"
#include "compile/effect.h"
#include "compile/schedule.h"
#include "effect/assets.h"

#define MOTE_MOST_IMPACTS 3 // of one particle in a sub-step

typedef struct mote_lowering mote_lowering;

typedef struct mote_loaded_texture {
    const char *path;
    bool premultiplied;
    const mote_texture *texture;
} mote_loaded_texture;

typedef struct mote_sheet {
    const struct mote_sheet *earlier;
    const char *path;
    bool premultiplied;
    const mote_texture *texture;
    const mote_frame *frames;
    int frame_count, variant_count; // the variants share the frames equally
    float aspect;                   // a frame's height over its width
    float pivot[2];                 // as the key of that name
} mote_sheet;

typedef struct mote_build {
    mote_source source;
    const mote_load_desc *desc;
    const char *path;
    bool optimise;
    mote_arena scratch;
    mote_object file;
    mote_effect *effect;
    mote_lowering *emitters;
    MOTE_ARRAY(mote_loaded_texture) textures;
    const mote_texture *shapes[MOTE_SHAPE_TEXTURE];
    const mote_sheet *sheets; // the last loaded
    size_t texels;
} mote_build;

// One component of a particle's state. It gets a column only if it changes and is read.
typedef struct mote_variable {
    const char *name;
    mote_ref birth, before, after; // at birth, and at the start and end of a step
    mote_ref drawn;                // between steps
    bool sensed;                   // a back end writes it
} mote_variable;

typedef struct mote_inherited {
    const char *name;
    int size, first_feed;
} mote_inherited;

// What a particle can hand to its children, besides its attributes.
#define MOTE_PASSED_NAMES "color size rotation age id"
#define MOTE_PASSED_COUNT 5

typedef struct mote_lowered_event {
    mote_event_rule rule;
    mote_ref fields[MOTE_FIELD_INHERITED];
    mote_term passed[MOTE_PASSED_COUNT];
    float expected_count, expected_interval; // children of one firing; time between firings
} mote_lowered_event;

typedef struct mote_impact {
    mote_ref fired;
    mote_term ago, position, arrival, normal, ordinal;
} mote_impact;

typedef MOTE_ARRAY(mote_result) mote_results;

struct mote_lowering {
    mote_compiler compiler; // first, so that its callbacks can find the rest
    mote_build *build;
    mote_object object;
    mote_emitter *emitter;
    const mote_sheet *sheet; // that it draws from, if any
    bool at_birth, lowered;
    size_t first_param, first_attribute;       // in the scope
    mote_term offset, tint;                    // from the shape
    mote_term attributes[MOTE_MAX_ATTRIBUTES]; // at the end of a step
    mote_range life_bounds, life_expected;
    const char *stored; // the names of its columns
    MOTE_ARRAY(mote_variable) variables;
    mote_inherited inherited[MOTE_MAX_INHERITED];
    int inherited_names;
    mote_impact impacts[MOTE_MOST_IMPACTS];
    int impact_count;
    MOTE_ARRAY(mote_lowered_event) events;
    mote_results schedule, update, draw, inspect, head, neighbour_probe, ray_probe;
};

#define MOTE_GRAPH(lowering) (&(lowering)->compiler.graph)

// ---- builtins.c ----
typedef struct mote_builtin {
    const char *name;
    mote_help help;
    const char *script; // its value, unless a stage gives it one
} mote_builtin;
extern const mote_builtin mote_builtins[]; // ends with a NULL name

// Starts a compiler with the built-in names, and the params that are known so far.
bool mote_begin_lowering(mote_lowering *lowering, mote_build *build, mote_object object);
void mote_end_lowering(mote_lowering *lowering);
// Makes `time`, `origin` and the instance's axes those of `lag` seconds before the step's end.
void mote_set_moment(mote_lowering *lowering, mote_term lag);
void mote_set_age(mote_lowering *lowering, mote_term age);
// Params jump between the host's steps; blended, they move smoothly through the moment set.
void mote_bind_params(mote_lowering *lowering, bool blended);
void mote_set_writable(mote_lowering *lowering, const char *names, bool writable);
void mote_add_outputs(mote_lowering *lowering, mote_results *results, mote_term term);

// ---- Stages, in order ----
bool mote_link_emitters(mote_build *build);           // links.c
void mote_lower_params(mote_build *build);            // params.c
void mote_lower_scene(mote_build *build);             // scene.c
void mote_bind_image(mote_lowering *lowering);        // image_shape.c
void mote_lower_emission(mote_lowering *lowering);    // emission.c
void mote_lower_birth(mote_lowering *lowering);       // birth.c
void mote_lower_step(mote_lowering *lowering);        // motion.c
void mote_lower_collisions(mote_lowering *lowering);  // collide.c, within a step
void mote_lower_events(mote_lowering *lowering);      // events.c
void mote_lower_material(mote_lowering *lowering);    // material.c
void mote_lower_drawing(mote_lowering *lowering);     // drawing.c
void mote_add_event_outputs(mote_lowering *lowering); // events.c
void mote_cut_programs(mote_lowering *lowering);      // storage.c
void mote_estimate(mote_build *build);                // estimate.c

// ---- inherit.c ----
bool mote_find_inherited(mote_lowering *lowering, mote_name field, mote_term *term);
mote_term mote_passed_term(mote_lowering *parent, const mote_lowered_event *event,
                           const char *name);
int mote_emitter_index(const mote_build *build, const char *name); // links.c; -1 if there is none

// ---- variables.c ----
mote_term mote_add_variable(mote_lowering *lowering, const char *name, mote_term birth);
mote_variable *mote_variable_of(mote_lowering *lowering, mote_ref before);
void mote_set_after(mote_lowering *lowering, mote_term before, mote_term after);
mote_term mote_drawn(mote_lowering *lowering, mote_term before);
// Columns that a back end fills, under one name.
mote_term mote_add_sensed(mote_lowering *lowering, const char *name, int size);
// Replaces each variable that no step changes by its value at birth.
void mote_drop_unchanged_variables(mote_lowering *lowering);
// The variable is a function of age: these are its values at the start and end of a step.
void mote_close_variable(mote_lowering *lowering, mote_term before, mote_term start, mote_term end);

// ---- motion.c ----
// Binds a swept key as NAME and NAME.before. `placed` makes it a point relative to the instance.
void mote_bind_swept(mote_lowering *lowering, mote_object object, const mote_key *key, bool placed);

// ---- drawing.c ----
// Binds `size`, `rotation` and `color` as they are for the state in scope.
void mote_bind_appearance(mote_lowering *lowering);

// ---- material.c ----
// The texture that the file at `from` names; errors point at `json`. NULL on failure.
const mote_texture *mote_load_texture(mote_build *build, const mote_json *json, const char *from,
                                      const char *name, bool premultiplied);
const mote_texture *mote_decode_texture_file(mote_build *build, mote_arena *arena, const char *path,
                                             bool premultiplied, mote_error *cause);
// False once the effect's textures are past their limit.
bool mote_count_texels(mote_build *build, const mote_texture *texture, mote_error *cause);

// ---- sheet.c ----
const mote_sheet *mote_load_sheet(mote_build *build, const char *name, bool premultiplied,
                                  mote_error *cause);

#endif
