// The neighbour search of one instance's flock.
#ifndef MOTE_SIM_FLOCK_H
#define MOTE_SIM_FLOCK_H

#include "base/cpu.h"
#include "compile/program.h"

// Birds lie sorted by cell. The cells of a row along x are consecutive, so a bird's 27 cells are
// 9 runs of birds. It looks at this many of each run, which keeps the cost linear in any crowd.
#define MOTE_FLOCK_WINDOW 16
#define MOTE_FLOCK_RUNS 9

typedef struct mote_flock {
    const float *positions[3], *velocities[3]; // readable a window past the last bird
    float sight;
} mote_flock;

typedef struct mote_flock_run {
    uint32_t first, count;
} mote_flock_run;

typedef struct mote_flock_kernels {
    // Fills the MOTE_NEIGHBOURS_COLUMNS for one bird.
    void (*look_around)(const mote_flock *flock, uint32_t bird, const mote_flock_run *runs,
                        int run_count, float *sensed);
} mote_flock_kernels;

MOTE_DECLARE_KERNELS(mote_flock_kernels, mote_flock_kernels);

#endif
