// A trial run, which learns how long an effect lasts and where it goes.
#ifndef MOTE_STAGE_REHEARSAL_H
#define MOTE_STAGE_REHEARSAL_H

#include "stage/act.h"

typedef struct mote_rehearsal {
    mote_timing timing;
    bool seen;       // something was drawn; never set when the scene places its camera
    mote_box bounds; // of all that
} mote_rehearsal;

// What will be shown beyond the act's own seed and timing.
typedef struct mote_programme {
    double duration;
    int seed_count;
} mote_programme;

// Plays a copy, so `act` is left as it is.
bool mote_rehearse(const mote_act *act, mote_programme programme, mote_rehearsal *rehearsal,
                   mote_error *error);

#endif
