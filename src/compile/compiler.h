// The front end: scripts and values become nodes of a graph, through a scope of named terms.
#ifndef MOTE_COMPILE_COMPILER_H
#define MOTE_COMPILE_COMPILER_H

#include "compile/graph.h"
#include "effect/keys.h"

// A number, a vector of 2 to 4 numbers, or a condition.
typedef struct mote_term {
    int size; // 0: none
    bool is_mask;
    uint16_t part[4]; // refs; short, so that a term is passed in registers
} mote_term;
_Static_assert(MOTE_MAX_NODES <= UINT16_MAX, "a ref fits in a term");

typedef struct mote_name {
    const char *chars;
    size_t length;
    uint32_t hash;
} mote_name;

// A file's own names never capture those of a built-in script, nor the other way round.
typedef enum mote_audience {
    MOTE_FOR_FILE = 1,
    MOTE_FOR_ENGINE = 2,
    MOTE_FOR_BOTH = 3
} mote_audience;

typedef struct mote_compiler mote_compiler;

typedef struct mote_binding {
    mote_name name;
    mote_audience audience;
    bool writable, resolving;
    mote_ref predicate; // the condition under which it was declared
    mote_term term;     // none: not available here, unless `resolve` gives it on first use
    mote_term (*resolve)(mote_compiler *compiler, const void *data);
    mote_term (*call)(mote_compiler *compiler, const void *data, mote_term argument);
    const void *data;
} mote_binding;

struct mote_compiler {
    mote_graph graph;
    mote_arena *scratch; // lasts while the effect is compiled
    MOTE_ARRAY(mote_binding) scope;
    bool ever_bound[2048]; // by a name's hash; spares the search for functions and inputs
    // Names with a dot that are in no scope. False if there is no such name.
    bool (*find)(mote_compiler *compiler, mote_name name, mote_audience audience, mote_term *term);
    const char *stage;      // for errors: "'age' is not available in STAGE"
    const char *curve_over; // what curves run over by default
    mote_ref predicate;     // assignments take effect where this holds
    mote_ref seed;          // of random values; MOTE_ZERO where there can be none
    mote_ref cycle_seed;    // of those that a cycle's particles share; MOTE_ZERO outside a particle
    uint32_t site;          // tells each random value from the others
    const mote_json *site_root;
    int depth;
};

#define MOTE_FAILED(compiler) ((compiler)->graph.source->failed)

static inline mote_name mote_name_of(const char *chars, size_t length)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = hash * 31 + (uint8_t)chars[i];
    return (mote_name){chars, length, hash};
}
#define MOTE_NAME(string) mote_name_of((string), strlen(string))

static inline bool mote_name_is(mote_name name, const char *string)
{
    size_t same = 0;
    while (same < name.length && name.chars[same] == string[same])
        same++;
    return same == name.length && !string[same];
}

// ---- scope.c ----
// The innermost binding, valid until the next is made. NULL if there is none.
mote_binding *mote_find_binding(mote_compiler *compiler, mote_name name, mote_audience audience);
void mote_bind(mote_compiler *compiler, mote_binding binding);
// These three are for the engine's own names.
void mote_let(mote_compiler *compiler, const char *name, mote_term term);
void mote_set(mote_compiler *compiler, const char *name, mote_term term);
mote_term mote_get(mote_compiler *compiler, const char *name);
// The binding's term, resolved if need be. None if it is unavailable or depends on itself.
mote_term mote_read_binding(mote_compiler *compiler, mote_binding *binding);

// ---- term.c ----
mote_term mote_scalar(mote_ref ref);
mote_term mote_mask(mote_ref ref);
mote_term mote_constant(mote_compiler *compiler, float number);
mote_term mote_inputs(mote_compiler *compiler, mote_origin origin, int first, int size);
mote_term mote_as_number(mote_compiler *compiler, mote_term term); // a condition becomes 0 or 1
mote_ref mote_as_mask(mote_compiler *compiler, mote_term term);    // a number holds unless it is 0
// A number fills every component, a missing z is 0, and a missing fourth is `last`.
mote_term mote_resize(mote_compiler *compiler, mote_term term, int size, mote_ref last);
// Component by component, after resizing both to the larger.
mote_term mote_combine(mote_compiler *compiler, mote_op op, mote_term a, mote_term b);
mote_term mote_choose(mote_compiler *compiler, mote_ref condition, mote_term yes, mote_term no);
mote_term mote_random_between(mote_compiler *compiler, mote_term low, mote_term high);
mote_term mote_keep(mote_compiler *compiler, mote_term term);
unsigned mote_varies(const mote_compiler *compiler, mote_term term);
const char *mote_term_type(mote_term term); // "a number"

// ---- script.c ----
// The engine's own scripts. Their `let`s stay in scope until the caller cuts `scope.count` back.
mote_term mote_run(mote_compiler *compiler,
                   const char *script); // gives what it returns, if anything
mote_term mote_eval(mote_compiler *compiler, const char *expression);
// A file's.
void mote_run_json(mote_compiler *compiler, const mote_json *script);
mote_term mote_eval_json(mote_compiler *compiler, const mote_json *expression);
bool mote_is_reserved(const char *name);
bool mote_is_identifier(const char *name);

// ---- value.c ----
// The key's value, or its default, converted to the key's type and kept in its range. None when it
// has neither.
mote_term mote_key_value(mote_compiler *compiler, mote_object object, const char *name);
mote_term mote_json_value(mote_compiler *compiler, const mote_json *json, const mote_key *key);
// Of a key flagged constant. False when it has no value.
bool mote_key_numbers(mote_compiler *compiler, mote_object object, const char *name,
                      float *numbers);
void mote_enter_site(mote_compiler *compiler, const mote_json *json);

// ---- curve.c ----
typedef struct mote_curve {
    size_t count;
    float keys[MOTE_MAX_CURVE_KEYS]; // ascending
    mote_term values[MOTE_MAX_CURVE_KEYS];
    const char *ease; // of `share`, as an expression; NULL: straight
} mote_curve;
mote_term mote_sample_curve(mote_compiler *compiler, const mote_curve *curve, mote_ref at);

// ---- module.c ----
// Binds each of the keys under its name, for a module's script. Swept keys are left to the caller.
void mote_bind_keys(mote_compiler *compiler, mote_object object, const mote_key *keys);

// ---- colors.c ----
bool mote_named_color(mote_name name, uint32_t *rgba);
void mote_suggest_color(mote_suggestion *suggestion);

// A colour's component that is written out this large is a habit from elsewhere, not bright light.
#define MOTE_LIKELY_BYTE 16
#define MOTE_BYTE_COLOR_ADVICE \
    "a colour's components run from 0 to 1; for 0 to 255, write \"[r, g, b] / 255\""

#endif
