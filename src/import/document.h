// The effect file that a conversion writes, laid out as a person would.
#ifndef MOTE_IMPORT_DOCUMENT_H
#define MOTE_IMPORT_DOCUMENT_H

#include "import/values.h"

#define MOTE_MOST_DRAFT_ATTRIBUTES 24

// An emitter's keys, each a value or NULL.
typedef struct mote_emitter_draft {
    const char *name;
    const char *rate, *every, *bursts, *delay, *duration, *loop, *pause, *min, *max, *space, *life;
    const char *position, *shape, *velocity, *direction, *spread, *speed, *forces, *birth, *update;
    const char *size, *rotation, *spin, *color, *alpha;
    const char *picture_key, *picture; // "shape", "texture" or "sheet"
    const char *premultiplied, *blend, *use_alpha, *intensity, *sort, *align, *frame, *fps;
    const char *attributes[2 * MOTE_MOST_DRAFT_ATTRIBUTES]; // names and values in turn
    size_t attribute_strings;
} mote_emitter_draft;

// Returns a value that reads the attribute.
const char *mote_add_attribute(mote_importer *importer, mote_emitter_draft *draft, const char *name,
                               const char *value);
// Sets the direction and spread for launch angles that are counter-clockwise from +x.
void mote_aim(mote_importer *importer, mote_emitter_draft *draft, mote_interval angle);
void mote_add_emitter(mote_importer *importer, const mote_emitter_draft *draft);

const char *mote_finish_document(mote_importer *importer, const char *description);

#endif
