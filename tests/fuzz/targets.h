// What scripts/fuzz feeds, and test_replay.c replays. Each returns whether its input was accepted.
#ifndef MOTE_TESTS_FUZZ_TARGETS_H
#define MOTE_TESTS_FUZZ_TARGETS_H

#include "support/show.h"

// An effect file. After a zero byte comes the content of every file that it names.
bool fuzz_effect(const uint8_t *bytes, size_t size);
// A byte that picks the key, then the script or expression.
bool fuzz_script(const uint8_t *bytes, size_t size);
// Edits to a true snapshot, whose checksum is then forged.
bool fuzz_snapshot(const uint8_t *bytes, size_t size);
// A foreign effect. After a line "IMAGE" comes the content of every image that it names.
bool fuzz_import(const uint8_t *bytes, size_t size);

// A small world, so that no input takes long.
show *start_small(const mote_effect *effect, mote_simd simd);
// Moves, steps, draws and rolls back, checking what must always hold. Returns a digest.
uint64_t work_out(show *s);
void work_out_effect(const mote_effect *effect); // with two instruction sets, which must agree

#endif
