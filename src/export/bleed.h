#ifndef MOTE_EXPORT_BLEED_H
#define MOTE_EXPORT_BLEED_H

#include "export/job.h"

// Gives clear pixels of the slot's 8-bit image, up to `reach` away, the colour of their visible
// neighbours. Filters that ignore alpha then have no black to mix into edges. Premultiplied and
// opaque images need none of this and stay as they are.
bool mote_bleed_colors(const mote_export_job *job, mote_slot *slot, int reach, mote_error *error);

#endif
