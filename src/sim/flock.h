// The neighbour search of one instance's flock.
//
// Space is cut into cells as wide as a bird sees, and folded onto a ring of them: a step along x
// leads to the next cell, and one along y or z a fixed way round. Birds lie sorted by cell, so all
// that some consecutive birds can see lies in nine runs. Far birds that share a cell cost only
// time.
#ifndef MOTE_SIM_FLOCK_H
#define MOTE_SIM_FLOCK_H

#include "base/cpu.h"
#include "compile/program.h"

// So many consecutive birds sample a crowd alike. Arrays have room for as many past their end.
#define MOTE_FLOCK_BAND 16
#define MOTE_FLOCK_ROWS 9

typedef struct mote_bird {
    float position[3], velocity[3];
    uint32_t cell, unused;
} mote_bird;

typedef struct mote_sensed {
    float words[MOTE_NEIGHBOURS_COLUMNS];
} mote_sensed;

typedef struct mote_flock {
    uint32_t count, cell_count; // the latter is a power of two
    uint32_t y_step, z_step;
    float sight;
    const mote_bird *birds;      // sorted
    const uint32_t *cell_starts; // and the last one's end
    // The ways from a cell to the rows of cells about it, rising, from a lap back to a lap on.
    int32_t rows[2 * MOTE_FLOCK_ROWS + 1];
    int row_count;
    mote_sensed *sensed; // for each sorted bird
} mote_flock;

typedef struct mote_flock_kernels {
    // The cell of each of the flock's `members`. True if they all lie in one layer of z.
    bool (*find_cells)(const mote_flock *flock, const mote_bird *birds, const uint32_t *members,
                       uint32_t *cells);
    // Fills `sensed` for the band that starts at `first`.
    void (*look_around)(const mote_flock *flock, uint32_t first);
    // Fills a page's MOTE_NEIGHBOURS_COLUMNS from the records at `places`.
    void (*fill_columns)(mote_word *columns, const mote_sensed *sensed, const uint32_t *places,
                         uint32_t count);
} mote_flock_kernels;

MOTE_DECLARE_KERNELS(mote_flock_kernels, mote_flock_kernels);

#endif
