// Times effects as a game pays for them: a step of 1/60 s and a draw list, frame after frame.
#ifndef MOTE_CLI_STEADY_STATE_H
#define MOTE_CLI_STEADY_STATE_H

#include <mote/stage.h>

typedef struct steady_desc {
    mote_world_desc world;
    const mote_effect *const *effects; // instances take them in turn
    int effect_count;
    int instances;       // one-shots start one after another, and again when they finish
    mote_play_desc play; // each start takes the next seed
    mote_timing timing;
    mote_camera camera;
    bool vertices;  // also turn every batch into triangles
    double seconds; // to measure for
    // With a back end, whose lists are only built when drawn: draws one and waits for the GPU.
    bool (*draw)(void *user, const mote_draw_list *list, mote_error *error);
    void *user;
} steady_desc;

// The cheapest of many rounds, since other work on the machine can only add time.
typedef struct steady_cost {
    double particles; // the mean number alive
    double ns_per_particle, ms_per_frame;
    double step_share; // of the time; the rest is drawing
    double bytes_per_particle, reserved_bytes_per_particle;
    mote_stats stats; // at the end
} steady_cost;

// The costs for each particle are not finite if there were none.
bool steady_measure(const steady_desc *desc, steady_cost *cost, mote_error *error);

#endif
