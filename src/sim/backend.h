// The seam for a back end that keeps a world's particles elsewhere, such as on a GPU.
//
// The world still owns time, instances and emission. A group with a `remote` part has no pages, and
// its counts of live particles are upper bounds, except straight after `count`.
#ifndef MOTE_SIM_BACKEND_H
#define MOTE_SIM_BACKEND_H

#include "sim/world.h"

struct mote_backend {
    // Says why an effect cannot run, or builds what it needs.
    bool (*prepare)(mote_backend *backend, const mote_effect *effect, mote_error *error);
    struct mote_remote *(*open)(mote_world *world, mote_group *group); // NULL on failure
    void (*close)(struct mote_remote *remote);
    bool (*reserve)(struct mote_remote *remote, size_t instances);

    // A sub-step is `update` unless it is an instance's first moment, any births, then `advance`.
    void (*update)(const mote_pass *pass);
    // The first `skipped` of them only take ids.
    void (*add_births)(const mote_nursery *nursery, const mote_births *births, uint64_t skipped);
    void (*advance)(const mote_pass *pass);
    void (*clear)(struct mote_remote *remote); // removes all of each emission that has a surplus

    void (*count)(struct mote_remote *remote); // waits, and makes the group's counts exact
    // Copy all the particles to the group's empty pages, and from its pages in place of all.
    bool (*fetch)(struct mote_remote *remote);
    bool (*store)(struct mote_remote *remote);
};

// These do nothing in a world without a back end.
void mote_count_remote(mote_world *world);
// Fills the pages, for reading only, until mote_drop_fetched. False when memory is short.
bool mote_fetch_remote(mote_world *world);
void mote_drop_fetched(mote_world *world);
bool mote_store_remote(mote_world *world); // and empties the pages

// A block for each column and, last, one of owners. Those with the owner MOTE_NONE are left out.
bool mote_fill_pages(mote_world *world, mote_pool *pool, const mote_word *blocks, size_t count);
// The reverse, for `pool->count` particles.
void mote_copy_pages(const mote_pool *pool, mote_word *blocks);

#endif
