// A PixiJS emitter, from either form of config. Its y points down, and its angles run clockwise.
#ifndef MOTE_IMPORT_PIXI_H
#define MOTE_IMPORT_PIXI_H

#include "import/images.h"
#include "import/track.h"

// A value over a particle's life, times a factor that each particle draws once.
typedef struct mote_pixi_list {
    mote_track track;
    mote_curve_style style;
    mote_interval factor;
} mote_pixi_list;

typedef enum mote_pixi_spawn {
    MOTE_PIXI_POINT,
    MOTE_PIXI_RECTANGLE,
    MOTE_PIXI_TORUS,
    MOTE_PIXI_CHAIN,
    MOTE_PIXI_BURST,
} mote_pixi_spawn;

typedef struct mote_pixi {
    mote_importer *importer;
    const mote_json *root;
    mote_pixi_list alpha, color, scale, speed;
    bool accelerates, faces_velocity, unrotated, faces_outward;
    const mote_json *acceleration, *path, *blend;
    double top_speed, spin_acceleration, fixed_rotation;
    mote_interval start_rotation, spin;
    mote_pixi_spawn spawn;
    const mote_json *shape;
    mote_interval radius;
    double burst_start, burst_spacing;
    const char *texture_behavior;
    const mote_json *textures; // that behaviour's config
} mote_pixi;

// ---- pixi_config.c ----
double mote_pixi_number(const mote_pixi *pixi, const mote_json *object, const char *key,
                        double fallback);
mote_interval mote_pixi_interval(const mote_pixi *pixi, const mote_json *object,
                                 const char *min_key, const char *max_key);
void mote_read_pixi_config(mote_pixi *pixi);

// ---- pixi_lists.c ----
mote_pixi_list mote_level_pixi_list(const mote_pixi *pixi, double value, mote_interval factor);
// From {"list": ...}, {"start": ..., "end": ...} or a lone value. Leaves `list` if `json` is NULL.
void mote_read_pixi_list(const mote_pixi *pixi, const mote_json *json, mote_pixi_list *list);
const char *mote_pixi_list_value(const mote_pixi *pixi, const mote_pixi_list *list, double unit);

// ---- pixi_spawn.c ----
// Sets the place of birth. Returns a term for the angle that the shape adds, or NULL.
const char *mote_translate_pixi_spawn(const mote_pixi *pixi, mote_emitter_draft *draft,
                                      const char *place_in_wave);

// ---- pixi_path.c ----
const char *mote_translate_pixi_path(const mote_pixi *pixi); // an expression in x

// ---- pixi_textures.c ----
void mote_translate_pixi_textures(const mote_pixi *pixi, mote_emitter_draft *draft); // and the size

#endif
