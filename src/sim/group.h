// A group is all the instances of one effect in one layer of a world. They share its pools.
#ifndef MOTE_SIM_GROUP_H
#define MOTE_SIM_GROUP_H

#include "sim/pool.h"

#define MOTE_NONE UINT32_MAX

// An instance, or an echo: one more cycle that mote_trigger started under the same handle.
// It holds no pointers, so a snapshot copies it whole. What every step touches comes first.
typedef struct mote_player {
    double clock, step_start; // the end and start of the current sub-step
    double host_start, host_step, time_scale;
    uint32_t live, running; // particles; emitters that may still give birth
    uint16_t substeps, leaps;
    uint8_t fresh; // nothing has been simulated yet
    uint8_t paused, stopped, finished, keep, is_echo, killed;
    uint8_t silent;  // its events are not reported
    uint8_t changed; // moved, turned or given new params since the last step
    uint8_t in_motion;
    uint32_t next_echo;
    uint64_t effort; // of its replay so far, in steps of one particle

    uint32_t handle, roster_place, seed, strand, echoes;
    int32_t priority;
    uint8_t prewarm_events;
    double period, prewarm;
    double replay[2]; // time to be simulated before the next step: a prewarm, then a seek
    double last_death, speed;
    // host = anchor + scale * common, with y flipped for a y-down host
    double position[3], anchor[3], origin[3], previous_origin[3];
    float scale;
} mote_player;

typedef enum mote_phase { MOTE_WAITING, MOTE_RUNNING, MOTE_DONE } mote_phase;

// One emitter in one player.
typedef struct mote_emission {
    double next_change; // when a burst, or a cycle's or period's start or end, is next due
    double rate, rate_per_distance;
    double due; // births' worth of flow until the next birth
    uint32_t next_id, live, min, max;
    uint8_t phase;
    uint8_t stale; // params changed since its keys were evaluated
    uint32_t seed, cycle, first_id_of_cycle;
    uint32_t periods;                    // that have begun, each with ids from 0
    uint32_t surplus;                    // its oldest so many particles are to be removed
    uint32_t next_death, deaths_pending; // in its pool's list
    double cycle_start, duration, pause, period_end;
    float sight;
    double incoming; // births in the broods that are yet to be borne
} mote_emission;

typedef struct mote_burst {
    double next, every;
    uint32_t repeat;
} mote_burst;

// What some pools ask of a draw list.
typedef struct mote_demand {
    size_t sprites, axes, sorted, sorted_axes, ribbon_points, pools;
} mote_demand;

typedef struct mote_group {
    const mote_effect *effect;
    int layer;
    uint32_t capacity, count;
    uint32_t *roster; // slots: `count` in use, then the free ones
    // By slot:
    mote_player *players;
    mote_emission *emissions;
    mote_burst *bursts;
    uint8_t *stepping; // takes part in the current sub-step
    mote_word *inputs; // a row of `capacity` for each of the effect's inputs
    int burst_count;
    uint64_t layout; // a digest of how this build compiled the effect
    size_t reserved_instances;
    mote_demand demand; // of those
    bool unsettled;     // has fresh or killed players
    bool matched;       // while a snapshot is restored
    // Its particles, in a world with a back end, and the memory that they take there.
    struct mote_remote *remote;
    size_t remote_bytes_in_use, remote_bytes_reserved;
    mote_pool pools[];
} mote_group;

static inline mote_emission *mote_emission_of(const mote_group *group, uint32_t slot, int emitter)
{
    return &group->emissions[(size_t)slot * (size_t)group->effect->emitter_count + (size_t)emitter];
}

static inline mote_word *mote_input_of(const mote_group *group, uint32_t slot, int input)
{
    return &group->inputs[(size_t)input * group->capacity + slot];
}

mote_group *mote_group_create(const mote_allocator *allocator, const mote_effect *effect,
                              int layer);
void mote_group_destroy(mote_group *group, const mote_allocator *allocator);
bool mote_group_reserve_slots(mote_group *group, const mote_allocator *allocator, size_t slots);
uint32_t mote_group_take_slot(mote_group *group); // there must be a free one
void mote_group_swap_places(mote_group *group, uint32_t first, uint32_t second);

#endif
