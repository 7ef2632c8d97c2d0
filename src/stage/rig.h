// The stage's camera: placed by the scene or framing a box, then orbited, dragged and zoomed.
#ifndef MOTE_STAGE_RIG_H
#define MOTE_STAGE_RIG_H

#include <mote/scene.h>

typedef struct mote_turn {
    double yaw, pitch; // degrees from the scene's own angle; right and up
} mote_turn;

typedef struct mote_rig {
    mote_scene_camera scene;
    int width, height;
    mote_box subject; // framed, unless the scene places the camera
    mote_turn dragged, shown;
    float zoom;

    // Derived by mote_rig_fit.
    mote_vec3 target;
    float reach; // an orthographic view's height, or the eye's distance
} mote_rig;

void mote_rig_fit(mote_rig *rig);
// Whether the framing of `rig` still suits another subject.
bool mote_rig_suits(const mote_rig *rig, mote_box subject);

void mote_rig_drag(mote_rig *rig, float dx, float dy);
bool mote_rig_ease(mote_rig *rig, double dt);

// `time` drives the scene's orbit.
mote_camera mote_rig_camera(const mote_rig *rig, double time);
mote_vec3 mote_rig_unproject(const mote_rig *rig, double time, float x, float y);

#endif
