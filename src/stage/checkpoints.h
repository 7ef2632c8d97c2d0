// Snapshots of an act at even intervals, which make seeking quick in bounded memory.
#ifndef MOTE_STAGE_CHECKPOINTS_H
#define MOTE_STAGE_CHECKPOINTS_H

#include "stage/act.h"

#define MOTE_MAX_CHECKPOINTS 64

typedef struct mote_checkpoint {
    mote_playhead head;
    void *snapshot;
    size_t size;
} mote_checkpoint;

// All zero is empty.
typedef struct mote_checkpoints {
    mote_checkpoint items[MOTE_MAX_CHECKPOINTS]; // item i lies i + 1 intervals from the start
    int count;
    int doublings; // of the first interval
    size_t bytes;
} mote_checkpoints;

// Call when the act's seed or params change, and before closing it.
void mote_checkpoints_clear(mote_checkpoints *checkpoints, const mote_act *act);

// Plays the act from its start to `time` in ticks, but leaps to the last `longest` seconds.
bool mote_replay(mote_act *act, mote_checkpoints *checkpoints, double time, double longest);

#endif
