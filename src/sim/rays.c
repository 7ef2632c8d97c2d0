// Asks the host what each particle's next step would hit, a batch at a time.
#include "sim/rays.h"

#include "sim/world.h"

#define RAY_BATCH (8 * MOTE_PAGE_SIZE)
#define RAY_ROOM (RAY_BATCH + MOTE_BUNDLE)
#define RAY_WORDS (RAY_ROOM * (sizeof(mote_ray) + sizeof(mote_ray_hit)) / sizeof(mote_word))

size_t mote_sensing_words(const mote_emitter *emitter, size_t particles)
{
    size_t for_rays = emitter->ray_column ? RAY_WORDS : 0;
    size_t for_flock = emitter->neighbour_column ? mote_flock_words(particles) : 0;
    return MOTE_MAX(for_rays, for_flock);
}

void mote_cast_rays(const mote_pass *pass, mote_pool *pool, size_t first_page)
{
    mote_world *world = pass->world;
    const mote_program *probe = &pool->emitter->ray_probe;
    if (!mote_had_memory(world, MOTE_RESERVE(world->allocator, world->sensing, RAY_WORDS)))
        return;
    const mote_ray_kernels *kernels = MOTE_PICK_KERNELS(mote_ray_kernels, world->level);
    mote_ray *rays = (mote_ray *)world->sensing.items;
    mote_ray_hit *hits = (mote_ray_hit *)(rays + RAY_ROOM);
    mote_prepare_program(pass, probe, pool, first_page);
    const mote_page *page = pool->pages.items + first_page,
                    *end = pool->pages.items + pool->pages.count;
    while (page < end) {
        size_t count = 0;
        const mote_page *batch = page;
        for (; page < end && count + page->count <= RAY_BATCH; count += page++->count)
            kernels->write_rays(rays + count, mote_run_page(pass, probe, page, 0), probe->outputs,
                                page->count);
        memset(hits, 0, count * sizeof *hits);
        world->desc.raycast(world->desc.raycast_user, rays, hits, count);
        for (count = 0; batch < page; count += batch++->count)
            kernels->read_hits(mote_page_column(batch, pool->emitter->ray_column), hits + count,
                               batch->count);
    }
}
