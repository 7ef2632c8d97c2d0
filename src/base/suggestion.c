#include "base/suggestion.h"

#include "base/memory.h"

#include <mote/inspect.h>

#include <stdio.h>
#include <string.h>

#define LONGEST_COMPARED_NAME 48
#define EDITS_OF_A_SLIP 2

// Edits between two names; case is free, and swapping neighbours counts as one.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_COMPARED_NAME + 1][LONGEST_COMPARED_NAME + 1];
    a_length = MOTE_MIN(a_length, LONGEST_COMPARED_NAME);
    b_length = MOTE_MIN(b_length, LONGEST_COMPARED_NAME);
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            int best = (int)(i + j);
            if (i && j) {
                best = cost[i - 1][j - 1] + ((a[i - 1] | ' ') != (b[j - 1] | ' '));
                best = MOTE_MIN(best, MOTE_MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MOTE_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    return cost[a_length][b_length];
}

static void list_candidate(mote_suggestion *suggestion, const char *candidate, size_t length)
{
    size_t used = suggestion->listed_length;
    suggestion->listed_length += length + (used ? 2 : 0);
    if (suggestion->listed_length < sizeof suggestion->listed)
        (void)snprintf(suggestion->listed + used, sizeof suggestion->listed - used, "%s%.*s",
                       used ? ", " : "", (int)length, candidate);
}

void mote_suggest(mote_suggestion *suggestion, const char *candidate, size_t length)
{
    list_candidate(suggestion, candidate, length);
    size_t distance = edit_distance(suggestion->typed, suggestion->typed_length, candidate, length);
    // "lifetime" means "life" more than it means any other name four edits away.
    size_t shared = MOTE_MIN(length, suggestion->typed_length);
    if (shared >= 3 && memcmp(candidate, suggestion->typed, shared) == 0)
        distance = MOTE_MIN(distance, EDITS_OF_A_SLIP);
    if (!suggestion->best || distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->best_length = length;
        suggestion->distance = distance;
    }
}

bool mote_is_slip(const mote_suggestion *suggestion)
{
    return suggestion->best && suggestion->distance <= EDITS_OF_A_SLIP;
}

mote_advice mote_advise(const mote_suggestion *suggestion)
{
    mote_advice advice = {""};
    int length = (int)MOTE_MIN(suggestion->best_length, sizeof suggestion->listed);
    if (mote_is_slip(suggestion))
        (void)snprintf(advice.chars, sizeof advice.chars, "; did you mean '%.*s'?", length,
                       suggestion->best);
    else if (suggestion->listed_length >= sizeof suggestion->listed)
        (void)snprintf(advice.chars, sizeof advice.chars, "; the nearest is '%.*s'", length,
                       suggestion->best);
    else if (suggestion->best)
        (void)snprintf(advice.chars, sizeof advice.chars, "; choose from: %s", suggestion->listed);
    return advice;
}

const char *mote_nearest_name(const char *typed, const char *const *names, size_t count)
{
    mote_suggestion suggestion = {typed, strlen(typed)};
    for (size_t i = 0; i < count; i++)
        mote_suggest(&suggestion, names[i], strlen(names[i]));
    return mote_is_slip(&suggestion) ? suggestion.best : NULL;
}
