// Asks the host what each particle's next step would hit, a batch at a time.
#include "sim/world.h"

#define RAY_BATCH (8 * MOTE_PAGE_SIZE)
#define WORDS_PER_RAY ((sizeof(mote_ray) + sizeof(mote_ray_hit)) / sizeof(mote_word))

size_t mote_sensing_words(const mote_emitter *emitter, size_t particles)
{
    size_t for_rays = emitter->ray_column ? RAY_BATCH * WORDS_PER_RAY : 0;
    size_t for_flock = emitter->neighbour_column ? mote_flock_words(particles) : 0;
    return MOTE_MAX(for_rays, for_flock);
}

static void store_hits(const mote_emitter *emitter, const mote_page *page, const mote_ray_hit *hits)
{
    mote_word *columns = mote_page_column(page, emitter->ray_column);
    for (uint32_t i = 0; i < page->count; i++) {
        const mote_ray_hit *hit = &hits[i];
        const float words[MOTE_RAY_COLUMNS] = {hit->hit,     hit->point.x,  hit->point.y,
                                               hit->point.z, hit->normal.x, hit->normal.y,
                                               hit->normal.z};
        for (size_t j = 0; j < (hit->hit ? MOTE_RAY_COLUMNS : 1); j++)
            columns[j * MOTE_PAGE_SIZE + i].number = words[j];
    }
}

void mote_cast_rays(const mote_pass *pass, mote_pool *pool, size_t first_page)
{
    mote_world *world = pass->world;
    const mote_program *probe = &pool->emitter->ray_probe;
    if (!mote_had_memory(world,
                         MOTE_RESERVE(world->allocator, world->sensing, RAY_BATCH * WORDS_PER_RAY)))
        return;
    mote_word *ends = world->sensing.items;
    mote_ray_hit *hits = (mote_ray_hit *)(ends + RAY_BATCH * (sizeof(mote_ray) / sizeof *ends));
    mote_prepare_program(pass, probe, pool, first_page);
    const mote_page *page = pool->pages.items + first_page,
                    *end = pool->pages.items + pool->pages.count;
    while (page < end) {
        size_t count = 0;
        const mote_page *batch = page;
        for (; page < end && count + page->count <= RAY_BATCH; count += page++->count) {
            const mote_slot *slots = mote_run_page(pass, probe, page, 0);
            for (size_t j = 0; j < 6; j++)
                for (uint32_t i = 0; i < page->count; i++)
                    ends[(count + i) * 6 + j] = mote_slot_word(slots[probe->outputs[j]], i);
        }
        memset(hits, 0, count * sizeof *hits);
        world->desc.raycast(world->desc.raycast_user, (const mote_ray *)ends, hits, count);
        for (count = 0; batch < page; count += batch++->count)
            store_hits(pool->emitter, batch, hits + count);
    }
}
