// One instance of an effect in a world of its own, moving along the scene's pointer path.
#ifndef MOTE_STAGE_ACT_H
#define MOTE_STAGE_ACT_H

#include <mote/stage.h>

#define MOTE_TICK_RATE 60
#define MOTE_TICK (1.0 / MOTE_TICK_RATE)

// With a snapshot of the world, all that changes in play.
typedef struct mote_playhead {
    mote_instance instance;
    double time;
    bool finished;
} mote_playhead;

typedef struct mote_act {
    const mote_effect *effect;
    mote_world_desc world_desc;
    uint32_t seed;
    double period;
    mote_param_value *params; // those that were set, each once, under the effect's own names
    size_t param_count;
    mote_world *world;
    mote_playhead head;
} mote_act;

// Close it even if this fails. Nothing plays until mote_act_start.
bool mote_act_open(mote_act *act, const mote_effect *effect, const mote_stage_desc *desc,
                   mote_error *error);
void mote_act_close(mote_act *act);
mote_stage_desc mote_act_desc(const mote_act *act);

bool mote_act_set_param(mote_act *act, const mote_param_value *param);
mote_vec3 mote_act_path(const mote_act *act, double time);

bool mote_act_start(mote_act *act, mote_vec3 position);
bool mote_act_step_to(mote_act *act, mote_vec3 position, double dt);
bool mote_act_step(mote_act *act, double dt); // along the path, in steps of about a tick

#endif
