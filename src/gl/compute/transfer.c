// Whole pools to the CPU's pages and back, for inspection and snapshots.
#include "gl/compute/remote.h"

static bool fetch_pool(mote_remote *remote, mote_pool *pool)
{
    gpu_device *device = remote->device;
    const gpu_store *store = &remote->stores[pool->index];
    const size_t blocks = (size_t)pool->emitter->column_count + 1, end = store->heard.end;
    if (!mote_gpu_reserve(device, &device->download, blocks * end, GL_STREAM_READ))
        return false;
    for (size_t i = 0; i < blocks; i++)
        mote_gpu_copy(device, device->download, i * end, store->particles, i * store->capacity,
                      end);
    const mote_word *words = mote_gpu_map(device, device->download, blocks * end);
    if (!words)
        return false;
    bool filled = mote_fill_pages(remote->world, pool, words, end);
    mote_gpu_unmap(device);
    return filled;
}

bool mote_gpu_fetch(mote_remote *remote)
{
    mote_group *group = remote->group;
    mote_gpu_enter(remote->device);
    bool fetched = mote_gpu_count_exactly(remote);
    for (int i = 0; fetched && i < group->effect->emitter_count; i++)
        fetched = !group->pools[i].count || fetch_pool(remote, &group->pools[i]);
    mote_gpu_leave(remote->device);
    return fetched;
}

static bool store_pool(const mote_remote *remote, const mote_pool *pool)
{
    gpu_device *device = remote->device;
    const gpu_store *store = &remote->stores[pool->index];
    const size_t blocks = (size_t)pool->emitter->column_count + 1;
    mote_word *words = pool->count <= store->capacity
                           ? mote_alloc(device->allocator, blocks * pool->count, sizeof *words)
                           : NULL;
    if (!words)
        return false;
    mote_copy_pages(pool, words);
    for (size_t i = 0; i < blocks; i++)
        mote_gpu_upload(device, store->particles, i * store->capacity, words + i * pool->count,
                        pool->count);
    mote_free(device->allocator, words);
    return true;
}

// A pool that there is no room for is left empty.
static bool store_pools(mote_remote *remote)
{
    const mote_group *group = remote->group;
    const size_t emitters = (size_t)group->effect->emitter_count;
    bool all = mote_gpu_plan_room(remote, group->count) && mote_gpu_begin(remote, NULL);
    const bool ready = all;
    if (ready) {
        mote_gpu_grow_pools(remote);
        memset(remote->tallies.items, 0, remote->slots * emitters * sizeof(gpu_tally));
    }
    for (const mote_pool *pool = group->pools; pool < group->pools + emitters; pool++) {
        bool stored = ready && (!pool->count || store_pool(remote, pool));
        all &= stored;
        for (uint32_t place = 0; place < group->count; place++) {
            uint32_t slot = group->roster[place],
                     live = mote_emission_of(group, slot, pool->index)->live;
            if (stored)
                remote->tallies.items[slot * emitters + (size_t)pool->index].live = live;
            else
                mote_gpu_add_live(remote, slot, pool->index, -(int64_t)live);
        }
        if (!stored)
            continue;
        gpu_store *store = &remote->stores[pool->index];
        store->heard.end = store->heard.live = store->end = (uint32_t)pool->count;
        mote_gpu_upload(remote->device, remote->state,
                        remote->shaders->tables.words + (size_t)pool->index * GPU_WORDS(pool),
                        &store->heard, GPU_WORDS(pool));
    }
    if (ready)
        mote_gpu_upload(remote->device, remote->state, mote_gpu_tallies_at(remote),
                        remote->tallies.items, remote->slots * emitters * GPU_WORDS(tally));
    return all;
}

bool mote_gpu_store(mote_remote *remote)
{
    const size_t first = remote->shaders->tables.words;
    mote_gpu_enter(remote->device);
    mote_gpu_cancel_tally(remote);
    if (remote->state.name)
        mote_gpu_zero(remote->device, remote->state, first, remote->state.words - first);
    for (int i = 0; i < remote->group->effect->emitter_count; i++) {
        remote->stores[i].heard = (gpu_pool){0};
        remote->stores[i].end = 0;
    }
    bool stored = !remote->group->count || store_pools(remote);
    mote_gpu_leave(remote->device);
    remote->exact = false;
    return stored;
}
