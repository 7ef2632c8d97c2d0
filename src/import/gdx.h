// An emitter of a libGDX 2D effect.
#ifndef MOTE_IMPORT_GDX_H
#define MOTE_IMPORT_GDX_H

#include "import/images.h"
#include "import/track.h"

// low + (relative ? high : high - low) * scaling, with one draw of each end. Inactive ones are 0.
typedef struct mote_gdx_value {
    bool active, relative;
    bool animated;  // it has several keys, even if they are level
    bool per_cycle; // drawn once for all the particles of a cycle
    mote_interval low, high;
    mote_track scaling;
    const char *low_value, *high_value; // in place of a draw, when not NULL
} mote_gdx_value;

typedef struct mote_gdx_emitter {
    const char *name;
    mote_interval delay, duration; // in milliseconds, like the lives
    double min, max;
    mote_gdx_value emission, life, life_offset, x_offset, y_offset, width, height;
    mote_gdx_value x_scale, y_scale, velocity, angle, rotation, wind, gravity, transparency;
    mote_track tint;
    const char *shape, *side, *sprite_mode;
    bool edges, attached, continuous, aligned, additive, premultiplied;
    mote_flipbook images;
} mote_gdx_emitter;

// ---- gdx_reader.c ----
// Reads from `*offset` and moves it on. False at the end of the file, and on failure.
bool mote_read_gdx_emitter(mote_importer *importer, size_t *offset, mote_gdx_emitter *emitter);

// ---- gdx_values.c ----
bool mote_gdx_is_level(const mote_gdx_value *value); // the same throughout its clock
bool mote_gdx_is_constant(const mote_gdx_value *value);
double mote_gdx_mean(const mote_gdx_value *value, double time);
// For a level value: false if it is the sum of two draws.
bool mote_gdx_interval(const mote_gdx_value *value, mote_interval *interval);
mote_gdx_value mote_scale_gdx_value(mote_gdx_value value, double factor);
// `over` is NULL for the default clock. Constants are raised to `least`.
const char *mote_gdx_value_text(mote_importer *importer, const mote_gdx_value *value,
                                const char *over, double least);
// Keeps its draws in attributes, so that it is the same wherever it is used.
void mote_pin_gdx_value(mote_importer *importer, mote_emitter_draft *draft, mote_gdx_value *value,
                        const char *name);

// ---- gdx_emission.c ----
// Sets when particles are born, and puts the values that follow the emitter's clock on ours.
void mote_translate_gdx_emission(mote_importer *importer, mote_gdx_emitter *emitter,
                                 mote_emitter_draft *draft);

#endif
