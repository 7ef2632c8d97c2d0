// A stage plays one effect as its "scene" says: along the pointer path, before the scene's camera.
// Windows, pages and exporters share it, so all show the same picture. Part of libmote.
//
// Picture coordinates are pixels from the top left corner. Calls that return false were given a
// number that is negative or not finite where that makes no sense, or ran out of memory.
#ifndef MOTE_STAGE_H
#define MOTE_STAGE_H

#include <mote/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_stage mote_stage;

typedef struct mote_stage_desc {
    mote_world_desc world; // `y_down` is ignored
    uint32_t seed;         // used as it is, zero included
    const mote_param_value *params;
    size_t param_count;
    int width, height; // of the picture; default: the scene's size
    double period;     // the effect, the pointer path and the orbit repeat after this long
    bool repeat;       // a one-shot starts again when it has finished
    // Framing and timing also allow for these.
    double duration; // seconds that will be shown, if more than the effect's own timing says
    int seed_count;  // seeds that will be shown, counting up from `seed`; default 1
} mote_stage_desc;

// The effect must outlive the stage, or its replacement by mote_stage_reload.
MOTE_API mote_stage *mote_stage_create(const mote_effect *effect, const mote_stage_desc *desc,
                                       mote_error *error);
MOTE_API void mote_stage_destroy(mote_stage *stage);

// Goes on with another effect, at the same time, with the params that still apply. The view stays,
// unless a framed effect has outgrown it or shrunk to under half. On failure nothing changes.
MOTE_API bool mote_stage_reload(mote_stage *stage, const mote_effect *effect, mote_error *error);

// For counts, hashes and particles. Restarting, seeking and reloading may replace either.
MOTE_API mote_world *mote_stage_world(const mote_stage *stage);
MOTE_API mote_instance mote_stage_instance(const mote_stage *stage);

// ---- Time ---------------------------------------------------------------------------------------

// Measured with the seed and params that the stage had when it was created, reloaded or reframed.
typedef struct mote_timing {
    bool one_shot;   // the effect ends by itself
    double length;   // when a one-shot's last particle dies; else infinite
    double warm_up;  // until an endless or periodic effect has filled up; finite
    double duration; // worth showing: the scene's, else `length`, else a few seconds; above 0
} mote_timing;

MOTE_API mote_timing mote_stage_timing(const mote_stage *stage);
MOTE_API double mote_stage_time(const mote_stage *stage);
MOTE_API bool mote_stage_finished(const mote_stage *stage); // nothing is alive or pending

MOTE_API bool mote_stage_step(mote_stage *stage, double dt);
MOTE_API bool mote_stage_restart(mote_stage *stage);

// Gives what a restart and steps of 1/60 s give, resuming from snapshots that earlier seeks left.
// Of a longer time, only the last MOTE_STAGE_REPLAY_SECONDS are crossed in such steps.
#define MOTE_STAGE_REPLAY_SECONDS 600
MOTE_API bool mote_stage_seek(mote_stage *stage, double time);

// ---- Input --------------------------------------------------------------------------------------

MOTE_API bool mote_stage_set_seed(mote_stage *stage, uint32_t seed); // restarts
// Takes effect at once, and lasts through restarts and reloads. False for an unknown name.
MOTE_API bool mote_stage_set_param(mote_stage *stage, const mote_param_value *param);

// The instance leaves the scene's pointer path and follows this point of the picture, on the plane
// that faces the camera through its target, until mote_stage_release.
MOTE_API bool mote_stage_point(mote_stage *stage, float x, float y);
MOTE_API void mote_stage_release(mote_stage *stage);
MOTE_API mote_vec3 mote_stage_pointer(const mote_stage *stage); // where it is, in the world

// Fires one more cycle at the pointer, or at a point of the picture.
MOTE_API bool mote_stage_trigger(mote_stage *stage);
MOTE_API bool mote_stage_trigger_at(mote_stage *stage, float x, float y);

// ---- The view -----------------------------------------------------------------------------------

MOTE_API bool mote_stage_resize(mote_stage *stage, int width, int height);
// Orbits by half a degree a pixel. The camera gets there through mote_stage_ease.
MOTE_API bool mote_stage_drag(mote_stage *stage, float dx, float dy);
// Call once a frame with the real time passed, also while paused. True while the camera moves.
MOTE_API bool mote_stage_ease(mote_stage *stage, double dt);
MOTE_API bool mote_stage_zoom(mote_stage *stage, float factor); // above 1 magnifies
// Undoes dragging and zooming, and frames the effect anew with its present seed and params.
MOTE_API bool mote_stage_reframe(mote_stage *stage);

MOTE_API mote_camera mote_stage_camera(const mote_stage *stage);
// Valid until the next call that takes this stage or its world. Never NULL.
MOTE_API const mote_draw_list *mote_stage_draw(mote_stage *stage);

#ifdef __cplusplus
}
#endif
#endif
