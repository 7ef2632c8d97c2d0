// A group's particles on the GPU. The CPU knows only upper bounds of how many there are: it adds
// the births that it asks for, and corrects the sum whenever a tally comes back.
#ifndef MOTE_GL_COMPUTE_REMOTE_H
#define MOTE_GL_COMPUTE_REMOTE_H

#include "gl/compute/device.h"

typedef struct gpu_request {
    gpu_brood brood;
    gpu_run run;
} gpu_request;

// One emitter's part.
typedef struct gpu_store {
    gpu_buffer particles, spare; // compacting moves them from one to the other
    uint32_t capacity;
    uint32_t end; // no particle lies beyond
    int steps_since_compaction;
    gpu_pool heard;      // in the last tally
    double param_effect; // how many times more children params have made its parents ask for
    size_t least_capacity;

    // Of this sub-step:
    MOTE_ARRAY(gpu_request) requests;
    size_t admissible; // the most births that they can lead to
    uint32_t wanted_capacity, requests_at;
    uint32_t victims, sorted_deaths; // a capped pool's list of deaths, or of those to recycle
    uint32_t most_deaths;
    gpu_queue queue;
} gpu_store;

// Parts of `scratch` that each pool uses in its turn.
typedef struct gpu_workspace {
    uint32_t marks, starts, shares, offsets, requests;
    gpu_queue reports;
} gpu_workspace;

typedef struct mote_remote {
    gpu_device *device;
    mote_world *world;
    mote_group *group;
    gpu_effect *shaders;
    gpu_buffer state;
    size_t slots; // that `state` has tallies for
    gpu_workspace work;
    bool cyclic;

    bool updating;                      // this sub-step has a length
    MOTE_ARRAY(mote_word) earlier_rows; // the inputs before its emission, if that changes them
    uint32_t earlier_rows_at;

    bool exact; // nothing has happened since the counts were
    int steps_since_request;
    GLsync tally_fence; // NULL unless a tally is on its way
    gpu_buffer tally_copy;
    MOTE_ARRAY(uint32_t) live_at_request; // by cell; MOTE_NONE where the tally will be stale
    MOTE_ARRAY(gpu_tally) tallies;

    gpu_store stores[];
} mote_remote;

static inline uint32_t mote_gpu_counter(int queue, int index)
{
    return (uint32_t)(queue * GPU_COUNTERS + index);
}

static inline size_t mote_gpu_tallies_at(const mote_remote *remote)
{
    return remote->shaders->tables.words +
           (size_t)remote->group->effect->emitter_count * GPU_WORDS(pool);
}

// An item, a record and a start for each, and one more start.
static inline size_t mote_gpu_request_words(const gpu_store *store)
{
    return store->requests.count * (GPU_WORDS(item) + GPU_WORDS(brood) + GPU_WORDS(run) + 1) + 1;
}

// ---- inputs.c ----
// Sends the group's inputs and binds its buffers. `pass` is NULL outside a sub-step.
bool mote_gpu_begin(mote_remote *remote, const mote_pass *pass);
void mote_gpu_choose_pool(const mote_remote *remote, int index);
void mote_gpu_add_births(const mote_nursery *nursery, const mote_births *births, uint64_t skipped);

// ---- room.c ----
bool mote_gpu_fit_state(mote_remote *remote);
// Chooses each pool's `wanted_capacity` and lays out the scratch. False if even the present
// capacities cannot be stepped.
bool mote_gpu_plan_room(mote_remote *remote, size_t instances);
bool mote_gpu_grow_pools(mote_remote *remote); // to those; call after mote_gpu_begin
void mote_gpu_compact(mote_remote *remote, int index);
void mote_gpu_probe_params(mote_remote *remote, const mote_pass *pass);

// ---- step.c ----
void mote_gpu_update(const mote_pass *pass);
void mote_gpu_advance(const mote_pass *pass);
void mote_gpu_clear(mote_remote *remote);
bool mote_gpu_is_empty(const mote_remote *remote);

// ---- tallies.c ----
void mote_gpu_add_live(mote_remote *remote, uint32_t slot, int emitter, int64_t change);
void mote_gpu_request_tally(mote_remote *remote);
void mote_gpu_poll_tally(mote_remote *remote);
void mote_gpu_cancel_tally(mote_remote *remote);
bool mote_gpu_count_exactly(mote_remote *remote);
bool mote_gpu_read_reports(mote_remote *remote, const mote_pass *pass);

// ---- transfer.c ----
bool mote_gpu_fetch(mote_remote *remote);
bool mote_gpu_store(mote_remote *remote);

#endif
