// Piecewise linear curves of a number or a colour, as other formats store them.
#ifndef MOTE_IMPORT_TRACK_H
#define MOTE_IMPORT_TRACK_H

#include "import/values.h"

typedef struct mote_track_key {
    double time, value[3]; // a number is the first
} mote_track_key;

// At least one key. A time lies on the line to the first key, after the very first, that is later;
// beyond them all, the last value holds. So keys need not be in order.
typedef struct mote_track {
    const mote_track_key *keys;
    size_t count;
} mote_track;

mote_track mote_level_track(mote_importer *importer, mote_track_key key);
mote_track_key mote_sample_track(mote_track track, double time);
// The same curve from time 0, in order and without needless keys. A level one has a single key.
mote_track mote_settle_track(mote_importer *importer, mote_track track);
// Numbers become number * factor + offset, but at least `least`.
mote_track mote_scale_track(mote_importer *importer, mote_track track, double factor, double offset,
                            double least);

typedef struct mote_curve_style {
    bool colors, stepped;
    const char *over, *between; // values
} mote_curve_style;

// A curve, or a constant for a single key.
const char *mote_track_value(mote_importer *importer, mote_track track, mote_curve_style style);
// From one value at birth to another at death.
const char *mote_ramp_value(mote_importer *importer, const char *from, const char *to);

#endif
