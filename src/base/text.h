// Building and reading text, the same under every locale.
#ifndef MOTE_BASE_TEXT_H
#define MOTE_BASE_TEXT_H

#include "base/error.h"
#include "base/memory.h"

#include <mote/inspect.h>

// A failed allocation sets `failed` and drops all later writes, so check once at the end.
typedef struct mote_text {
    mote_allocator allocator;
    MOTE_ARRAY(char) chars; // zero-terminated once anything is written
    bool failed;
} mote_text;

void mote_text_append(mote_text *text, const char *chars, size_t length);
MOTE_PRINTF(2) void mote_text_format(mote_text *text, const char *format, ...); // not for floats
void mote_text_json_string(mote_text *text, const char *string);                // with its quotes
void mote_text_release(mote_text *text);
// Hands the whole text over unless it failed, and releases it.
bool mote_text_deliver(mote_text *text, mote_write *write, void *user);

// Few digits that read back as the same float.
typedef struct mote_number_text {
    char chars[24];
} mote_number_text;
mote_number_text mote_format_number(float number);

size_t mote_encode_utf8(uint32_t code, char *out); // returns the length, at most 4

// Reads digits with an optional point and exponent, without a sign. Returns the length read, or 0.
size_t mote_parse_number(const char *chars, size_t length, double *number);

#endif
