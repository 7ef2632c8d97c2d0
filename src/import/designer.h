// The settings of a Particle Designer file.
#ifndef MOTE_IMPORT_DESIGNER_H
#define MOTE_IMPORT_DESIGNER_H

#include "import/images.h"

typedef enum mote_designer_runtime {
    MOTE_COCOS,
    MOTE_STARLING,
    MOTE_SOLAR2D
} mote_designer_runtime;

typedef struct mote_designer {
    mote_importer *importer;
    const mote_json *settings;
    mote_designer_runtime runtime;
    bool flipped; // exported for an engine whose y points down
} mote_designer;

// ---- designer_settings.c ----
double mote_designer_number(mote_designer *file, const char *key, double fallback);
double mote_designer_hint(mote_designer *file, const char *key);      // 0 unless it is a number
const char *mote_designer_text(mote_designer *file, const char *key); // NULL if absent or empty
void mote_warn_of_unknown_settings(mote_designer *file);

// ---- designer_blend.c ----
// `alpha` is that of a typical particle. `shade` is for the flipbook.
void mote_translate_blend_pair(mote_designer *file, double alpha, mote_emitter_draft *draft,
                               double shade[2]);

#endif
