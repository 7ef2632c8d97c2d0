// Finds the candidate that a mistyped name most likely meant.
#ifndef MOTE_BASE_SUGGESTION_H
#define MOTE_BASE_SUGGESTION_H

#include <stdbool.h>
#include <stddef.h>

typedef struct mote_suggestion {
    const char *typed;
    size_t typed_length;
    const char *best; // NULL until a candidate is offered
    size_t best_length, distance;
    char listed[200];     // every candidate, for as long as they fit
    size_t listed_length; // counts on past that
} mote_suggestion;

void mote_suggest(mote_suggestion *suggestion, const char *candidate, size_t length);
bool mote_is_slip(const mote_suggestion *suggestion); // the best is only a typo away

// What follows "unknown name 'typed'": the likely name, else the few that there are, else the
// nearest. Empty when there is no candidate.
typedef struct mote_advice {
    char chars[240];
} mote_advice;
mote_advice mote_advise(const mote_suggestion *suggestion);

#endif
