// What a game may lend to mote, with meters and faults: an allocator, files and a floor.
#ifndef MOTE_TESTS_HOST_H
#define MOTE_TESTS_HOST_H

#include "support/harness.h"

typedef struct meter {
    mote_allocator allocator;
    size_t allocations, bytes, peak_bytes;
    size_t failing;    // the allocation that fails, counting from 1; 0: none
    bool stay_failed;  // and all after it
    size_t most_bytes; // 0: no cap
    size_t refusals;
} meter;

meter *new_meter(void);

// Reads from the disk, but gives the file whose path ends in `name` the contents `bytes`.
typedef struct reader {
    mote_files files;
    int reads, releases;
    const char *name, *last_path;
    const void *bytes;
    size_t size;
} reader;

reader *new_reader(void);

// A mote_raycast for the ground below y = 0. `user` counts its calls, or is NULL.
void cast_at_floor(void *user, const mote_ray *rays, mote_ray_hit *hits, size_t count);

#endif
