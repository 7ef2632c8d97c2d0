// Effects made up from the table of keys, so that a new key is tried without more work.
#ifndef MOTE_TESTS_RANDOM_EFFECTS_H
#define MOTE_TESTS_RANDOM_EFFECTS_H

#include "support/show.h"

// A number, from literals and the names in `names`, which ends with NULL. A `tame` one is finite.
char *random_expression(const char *const *names, int depth, bool tame);
// It has the params "amount" and "spot". Unless `tame`, its values may be huge, infinite or NaN.
// The context is set to its text.
mote_effect *random_effect(bool tame);
// How many seeds a property test tries: `usual`, or the environment's MOTE_TEST_SEEDS.
int seed_count(int usual);

#endif
