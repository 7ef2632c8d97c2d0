// What tools ask about effects and particles. Part of libmote; a game needs none of it.
#ifndef MOTE_INSPECT_H
#define MOTE_INSPECT_H

#include <mote/mote.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mote_param_type {
    MOTE_PARAM_NUMBER,
    MOTE_PARAM_VECTOR,
    MOTE_PARAM_COLOR
} mote_param_type;

typedef struct mote_param_info {
    const char *name, *help;
    mote_param_type type;
    int components; // 1, 3 or 4
    float value[4]; // the default
    float min, max; // for sliders; infinite when the file gives none
} mote_param_info;

typedef struct mote_emitter_info {
    const char *name;
    size_t capacity;    // live particles per instance: "max", or an estimate at default params
    bool capped;        // the capacity is the file's "max"
    size_t bytes;       // stored per particle
    const char *stored; // names of the stored attributes, with spaces between
    const mote_material *material; // NULL when the emitter is not drawn
} mote_emitter_info;

typedef struct mote_effect_info {
    const char *description;
    const mote_emitter_info *emitters;
    int emitter_count;
    const mote_param_info *params; // indexed by handle
    int param_count;
    // Upper bounds at default params; infinite when there is none.
    double emission_time; // when the last birth without a parent happens
    double longest_life;  // of a particle and all that descends from it
    double cycle;         // the longest delay, cycle or interval between bursts; never infinite
    double prewarm;
} mote_effect_info;

MOTE_API const mote_effect_info *mote_effect_describe(const mote_effect *effect);

// Reads "3", "1,2", "[1, 2, 0]", "gold" or any constant expression as a value for that param.
MOTE_API bool mote_param_parse(const mote_effect *effect, const char *name, const char *text,
                               mote_param_value *value, mote_error *error);

// The name that a mistyped one most likely meant; NULL if none is near.
MOTE_API const char *mote_nearest_name(const char *typed, const char *const *names, size_t count);

// These hand their text to `write`, and return false if memory ran out.
typedef void mote_write(void *user, const char *text, size_t size);
MOTE_API bool mote_write_programs(const mote_effect *effect, mote_write *write, void *user);
MOTE_API bool mote_write_schema(mote_write *write, void *user);    // JSON Schema of effect files
MOTE_API bool mote_write_reference(mote_write *write, void *user); // Markdown

typedef struct mote_particle {
    mote_instance instance;
    int emitter; // index into mote_effect_info.emitters
    uint32_t id; // counts births, per instance and emitter
    float age, life;
    mote_vec3 position, velocity; // in world space
    float width, height, rotation;
    mote_color color;
} mote_particle;

// Visits live particles emitter by emitter, in birth order. For this and the next call, the zero
// handle means the whole world.
typedef void mote_visit(void *user, const mote_particle *particle);
MOTE_API void mote_each_particle(mote_world *world, mote_instance instance, mote_visit *visit,
                                 void *user);
// A digest of those particles, equal on every machine.
MOTE_API uint64_t mote_hash(mote_world *world, mote_instance instance);

#ifdef __cplusplus
}
#endif
#endif
