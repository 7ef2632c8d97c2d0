// JSON with comments and trailing commas, as a tree that remembers where everything stood.
#ifndef MOTE_EFFECT_JSON_H
#define MOTE_EFFECT_JSON_H

#include "effect/source.h"

typedef enum mote_json_type {
    MOTE_JSON_NULL,
    MOTE_JSON_BOOL,
    MOTE_JSON_NUMBER,
    MOTE_JSON_STRING,
    MOTE_JSON_ARRAY,
    MOTE_JSON_OBJECT,
} mote_json_type;

typedef struct mote_json {
    mote_json_type type;
    uint32_t offset, key_offset;
    uint32_t count;  // of children
    uint32_t place;  // among its siblings
    const char *key; // NULL outside an object
    const char *string;
    double number; // 0 or 1 for a bool
    const struct mote_json *parent, *first, *next;
} mote_json;

#define MOTE_EACH_CHILD(child, node) \
    for (const mote_json *(child) = (node) ? (node)->first : NULL; (child); (child) = (child)->next)

// Drops a byte order mark from `source`. NULL on failure.
const mote_json *mote_json_parse(mote_source *source, mote_arena *arena);

// NULL if there is no such member, or `object` is NULL or no object.
const mote_json *mote_json_get(const mote_json *object, const char *key);
// Where byte `index` of a decoded string stands in the source.
size_t mote_json_string_offset(const mote_source *source, const mote_json *string, size_t index);
const char *mote_json_type_name(const mote_json *node); // "a number"

#endif
