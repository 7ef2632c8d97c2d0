// Reducing frames to one palette. A pixel's result depends on its colour and place alone, so what
// stands still does not flicker, and frames can be worked on in any order and on any thread.
#ifndef MOTE_EXPORT_QUANTIZE_H
#define MOTE_EXPORT_QUANTIZE_H

#include "export/job.h"

typedef struct mote_quantizer mote_quantizer;

// Without given colours, this draws frames from all over the clip to choose them.
mote_quantizer *mote_quantizer_create(mote_export_job *job, mote_error *error);
void mote_quantizer_destroy(mote_quantizer *quantizer);

// Returns the number of colours. The index after the last stands for a clear pixel.
int mote_quantizer_colors(const mote_quantizer *quantizer, const mote_rgba8 **colors);
void mote_quantize(mote_quantizer *quantizer, const mote_image *image, uint8_t *indices);
void mote_quantize_in_place(mote_quantizer *quantizer, const mote_image *image);

#endif
