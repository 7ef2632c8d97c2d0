// Brings a back end's particles into pages for a while, for all that reads them on the CPU.
#include "sim/backend.h"

static size_t remote_group_count(const mote_world *world)
{
    return world->desc.backend ? world->groups.count : 0;
}

void mote_count_remote(mote_world *world)
{
    for (size_t i = 0; i < remote_group_count(world); i++)
        world->desc.backend->count(world->groups.items[i]->remote);
}

bool mote_fetch_remote(mote_world *world)
{
    for (size_t i = 0; i < remote_group_count(world); i++)
        if (!world->desc.backend->fetch(world->groups.items[i]->remote)) {
            mote_drop_fetched(world);
            return false;
        }
    return true;
}

void mote_drop_fetched(mote_world *world)
{
    for (size_t i = 0; i < remote_group_count(world); i++) {
        mote_group *group = world->groups.items[i];
        for (mote_pool *pool = group->pools; pool < group->pools + group->effect->emitter_count;
             pool++)
            while (pool->pages.count)
                pool->spare_pages.items[pool->spare_pages.count++] =
                    pool->pages.items[--pool->pages.count];
    }
}

bool mote_store_remote(mote_world *world)
{
    bool stored = true;
    for (size_t i = 0; i < remote_group_count(world); i++)
        stored &= world->desc.backend->store(world->groups.items[i]->remote);
    mote_drop_fetched(world);
    return stored;
}

bool mote_fill_pages(mote_world *world, mote_pool *pool, const mote_word *blocks, size_t count)
{
    const int columns = pool->emitter->column_count;
    const mote_word *owners = blocks + (size_t)columns * count;
    mote_page *page = NULL;
    for (size_t i = 0; i < count; i++) {
        if (owners[i].bits == MOTE_NONE)
            continue;
        if (!page || page->count == MOTE_PAGE_SIZE)
            page = mote_pool_add_page(pool, world->allocator);
        if (!page)
            return false;
        mote_page_claim(page, owners[i].bits, 1);
        for (int column = 0; column < columns; column++)
            mote_page_column(page, column)[page->count] = blocks[(size_t)column * count + i];
        page->count++;
    }
    return true;
}

void mote_copy_pages(const mote_pool *pool, mote_word *blocks)
{
    const int columns = pool->emitter->column_count;
    for (size_t index = 0; index < pool->pages.count; index++) {
        const mote_page *page = &pool->pages.items[index];
        for (int column = 0; column < columns; column++)
            memcpy(blocks + (size_t)column * pool->count, mote_page_column(page, column),
                   page->count * sizeof *blocks);
        for (uint32_t i = 0; i < page->count; i++)
            blocks[(size_t)columns * pool->count + i].bits = mote_page_owner(page, i);
        blocks += page->count;
    }
}
