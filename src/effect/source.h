// A file's text, and errors that point into it.
#ifndef MOTE_EFFECT_SOURCE_H
#define MOTE_EFFECT_SOURCE_H

#include "base/suggestion.h"
#include "base/text.h"

// Only the first failure is kept, so callers may carry on and check `failed` when it suits them.
typedef struct mote_source {
    const char *name, *text;
    size_t size;
    mote_error *error;
    bool failed;
} mote_source;

// These return false.
MOTE_PRINTF(4)
bool mote_fail_at(mote_source *source, mote_status status, size_t offset, const char *format, ...);
bool mote_source_out_of_memory(mote_source *source);
// "unknown WHAT 'typed'", with the suggestion's advice.
bool mote_fail_unknown(mote_source *source, size_t offset, const char *what,
                       const mote_suggestion *suggestion);

#endif
