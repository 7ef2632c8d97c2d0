// Choosing the few colours that serve many pictures best.
#ifndef MOTE_EXPORT_PALETTE_H
#define MOTE_EXPORT_PALETTE_H

#include <mote/export.h>

// Distances between colours count each channel's difference this many times.
#define MOTE_CHANNEL_WEIGHTS \
    { \
        3, 4, 2 \
    }

typedef struct mote_histogram mote_histogram;

mote_histogram *mote_histogram_create(void);
void mote_histogram_destroy(mote_histogram *histogram);
// Counts the pixels of an 8-bit image that have at least this alpha.
void mote_histogram_add(mote_histogram *histogram, const mote_image *image, int least_alpha);
// Returns how many colours it chose, from 1 to `most`. This uses the histogram up.
int mote_choose_colors(mote_histogram *histogram, int most, mote_rgba8 *colors);

#endif
