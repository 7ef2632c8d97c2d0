// An effect's "scene": how to show it by itself. Part of libmote; a game ignores it.
#ifndef MOTE_SCENE_H
#define MOTE_SCENE_H

#include <mote/mote.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MOTE_MAX_IMAGE_SIDE 16384
#define MOTE_MAX_SUPERSAMPLE 8

typedef enum mote_background_type {
    MOTE_BACKGROUND_COLOR,    // `top` everywhere
    MOTE_BACKGROUND_GRADIENT, // `top` to `bottom`, down the picture
    MOTE_BACKGROUND_HORIZON,  // `bottom` is the ground; the sky reaches `top` at `spread` above it
} mote_background_type;

typedef struct mote_background {
    mote_background_type type;
    mote_color top, bottom;
    float spread; // degrees of elevation
} mote_background;

typedef enum mote_tone_map {
    MOTE_TONE_MAP_NONE,
    MOTE_TONE_MAP_REINHARD,
    MOTE_TONE_MAP_ACES
} mote_tone_map;

// What a renderer does around the particles. All zero: nothing, on a transparent background.
typedef struct mote_look {
    mote_background background;
    bool persist; // the canvas is not cleared between frames
    float fade;   // per second: a persistent canvas keeps exp(-fade dt) of what was drawn on it
    bool linear;  // blend in linear light
    mote_tone_map tone_map;
    float exposure; // stops
    struct {
        float strength;  // 0: off
        float threshold; // brightness above which light spreads
        float radius;    // as a fraction of the picture's height
    } bloom;
    struct {
        float near_distance, far_distance; // sharp between these
        float blur;                        // pixels of blur radius per unit outside them; 0: off
        float max_blur;                    // pixels
    } focus;
} mote_look;

typedef enum mote_scene_camera_type {
    MOTE_SCENE_CAMERA_ORTHOGRAPHIC,
    MOTE_SCENE_CAMERA_PERSPECTIVE,
} mote_scene_camera_type;

typedef struct mote_scene_camera {
    mote_scene_camera_type type;
    bool placed; // false: the file gives no height or position, so the effect is to be framed
    mote_vec3 position, target; // an orthographic camera's "center" is its target
    float height, fov;
    float orbit; // degrees a second about the target's vertical
    float ease;  // the share of a dragged angle that is made up every 1/30 s
} mote_scene_camera;

typedef struct mote_scene {
    int width, height;
    double duration; // 0 when the file gives none
    mote_scene_camera camera;
    mote_look look;
    bool has_background; // the file names one
    float shutter;       // motion blur: the share of a frame that is exposed; 0: off
    int shutter_samples;
} mote_scene;

MOTE_API const mote_scene *mote_effect_scene(const mote_effect *effect);
// Where the scene's "pointer" path puts the instance at `time`.
MOTE_API mote_vec3 mote_effect_pointer(const mote_effect *effect, double time);

#ifdef __cplusplus
}
#endif
#endif
