// The table of keys. It drives validation, defaults, the JSON Schema and the reference page.
#ifndef MOTE_EFFECT_KEYS_H
#define MOTE_EFFECT_KEYS_H

#include "effect/file_limits.h"
#include "effect/json.h"

#include <math.h>

typedef enum mote_key_type {
    // Values, which take every value form.
    MOTE_KEY_NUMBER,
    MOTE_KEY_VECTOR,
    MOTE_KEY_SIZE, // a vector, or one number for every axis
    MOTE_KEY_COLOR,
    MOTE_KEY_ANY,
    MOTE_KEY_LAST_VALUE = MOTE_KEY_ANY,

    MOTE_KEY_BOOL,
    MOTE_KEY_TEXT,
    MOTE_KEY_PATH,
    MOTE_KEY_CHOICE,
    MOTE_KEY_SCRIPT,
    MOTE_KEY_POINTS,
    MOTE_KEY_OBJECT,     // with `keys`
    MOTE_KEY_MODULE,     // an object whose "type" picks one of `modules`; all share `keys`
    MOTE_KEY_PARAMS,     // names, each with a constant or an object with `keys`
    MOTE_KEY_ATTRIBUTES, // names, each with a value
} mote_key_type;

enum {
    MOTE_KEY_REQUIRED = 1,
    MOTE_KEY_CONSTANT = 2, // a value that must be known at load
    MOTE_KEY_WHOLE = 4,
    MOTE_KEY_SWEPT = 8, // its module sees it at the step's end, and as NAME.before at its start
};

// A build that counts its bytes keeps only whether there is help, and has no schema or reference.
#ifdef MOTE_WITHOUT_HELP
typedef bool mote_help;
#define MOTE_HELP_TEXT(help) ""
#else
typedef const char *mote_help;
#define MOTE_HELP_TEXT(help) (help)
#endif

// Lists of keys and of modules end with a NULL name.
typedef struct mote_key {
    const char *name;
    mote_key_type type;
    const char *fallback; // the default, as an expression, a choice or a module's name; may be NULL
    mote_help unit, help;
    float min, max; // no range when equal
    unsigned flags;
    unsigned list;       // nonzero: the key holds a list of up to this many
    const char *choices; // with spaces between
    const struct mote_key *keys;
    const struct mote_module *modules;
} mote_key;

// What a module needs to know about the world beyond its own particle.
typedef enum mote_sense { MOTE_SENSE_NONE, MOTE_SENSE_NEIGHBOURS, MOTE_SENSE_RAY } mote_sense;

// A shape, force, collider or way to draw. Its script sees each of its keys as a variable, and a
// choice as KEY.CHOICE. The head of each file under modules/ lists the other variables.
typedef struct mote_module {
    const char *name;
    mote_help help;
    const mote_key *keys;
    const char *script;
    mote_sense sense;
} mote_module;

#define MOTE_KEYS(...) ((const mote_key[]){__VA_ARGS__, {0}})
#define MOTE_AT_LEAST(low) .min = (low), .max = INFINITY
#define MOTE_BETWEEN(low, high) .min = (low), .max = (high)
#define MOTE_EACH_KEY(key, list) for (const mote_key *(key) = (list); (key) && (key)->name; (key)++)

extern const mote_key mote_file_keys[], mote_emitter_keys[], mote_burst_keys[], mote_event_keys[],
    mote_param_keys[], mote_value_form_keys[], mote_scene_keys[], mote_collider_keys[],
    mote_material_keys[];
extern const mote_module mote_shapes[], mote_forces[], mote_colliders[], mote_drawings[];

// An object of a checked file with the keys that describe it. `json` is NULL for one left out.
typedef struct mote_object {
    const mote_json *json;
    const mote_key *keys;
    const mote_module *module;
} mote_object;

// Checks keys, types and choices throughout `object`. Values are checked as they are compiled.
bool mote_check_object(mote_source *source, mote_object object);

mote_object mote_object_of(const mote_json *json, const mote_key *key);
mote_object mote_object_child(mote_object object, const char *name);
const mote_key *mote_object_key(mote_object object, const char *name); // NULL if it has none
bool mote_object_flag(mote_object object, const char *name);
int mote_object_choice(mote_object object, const char *name);       // its place among the choices
const char *mote_object_text(mote_object object, const char *name); // NULL when left out

// Steps through space-separated words: start with `length` 0. False after the last.
bool mote_next_word(const char **word, size_t *length);

#endif
