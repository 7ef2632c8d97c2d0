// Removing living particles, oldest first and without events: for recycling, killing and the
// budget.
#include "sim/backend.h"

#include <limits.h>

#define SPARE_NEWBORNS 65536

void mote_add_surplus(mote_group *group, uint32_t slot, int emitter, uint32_t count)
{
    mote_emission *emission = mote_emission_of(group, slot, emitter);
    if (group->remote) { // which is only ever asked for all, and may have more than it has told
        group->pools[emitter].surplus = emission->surplus = 1;
        return;
    }
    count = MOTE_MIN(count, emission->live - emission->surplus);
    emission->surplus += count;
    group->pools[emitter].surplus += count;
}

static uint32_t shed_from_page(mote_world *world, mote_group *group, mote_pool *pool,
                               mote_page *page)
{
    if (page->owner != MOTE_MIXED && !mote_emission_of(group, page->owner, pool->index)->surplus)
        return 0;
    mote_lanes kept = {{0}};
    uint32_t removed = 0;
    for (uint32_t i = 0; i < page->count; i++) {
        uint32_t slot = mote_page_owner(page, i);
        mote_emission *emission = mote_emission_of(group, slot, pool->index);
        if (!emission->surplus) {
            kept.bits[i / 64] |= (uint64_t)1 << i % 64;
            continue;
        }
        emission->surplus--;
        emission->live--;
        group->players[slot].live--;
        removed++;
    }
    if (removed)
        mote_page_keep(world->kernels, pool, page, &kept, page->count - removed);
    return removed;
}

void mote_remove_surplus(mote_world *world, mote_group *group)
{
    for (mote_pool *pool = group->pools; pool < group->pools + group->effect->emitter_count;
         pool++) {
        if (!pool->surplus)
            continue;
        if (world->desc.backend && group->remote) {
            world->desc.backend->clear(group->remote);
            return;
        }
        for (size_t i = 0; pool->surplus && i < pool->pages.count; i++) {
            uint32_t removed = shed_from_page(world, group, pool, &pool->pages.items[i]);
            pool->surplus -= removed;
            pool->count -= removed;
            world->stats.particles -= removed;
        }
        mote_pool_tidy(pool);
    }
}

// Also finds the lowest priority that has particles.
static size_t count_below(const mote_world *world, int priority, int *lowest)
{
    size_t count = 0;
    *lowest = INT_MAX;
    for (size_t i = 0; i < world->groups.count; i++) {
        const mote_group *group = world->groups.items[i];
        for (uint32_t place = 0; place < group->count; place++) {
            const mote_player *player = &group->players[group->roster[place]];
            count += player->priority < priority ? player->live : 0;
            *lowest = player->live ? MOTE_MIN(*lowest, player->priority) : *lowest;
        }
    }
    return count;
}

size_t mote_budget_left(mote_world *world, int priority)
{
    size_t allowed = world->desc.max_particles;
    // Particles that die at once never fill the budget, but they take time all the same.
    if (world->newborns >= allowed + SPARE_NEWBORNS)
        return 0;
    if (world->stats.particles >= allowed && world->has_priorities) {
        int lowest;
        if (world->yielding == SIZE_MAX || world->yielding_priority != priority)
            world->yielding = count_below(world, priority, &lowest);
        world->yielding_priority = priority;
        allowed += world->yielding;
    }
    return allowed > world->stats.particles ? allowed - world->stats.particles : 0;
}

static size_t shed_priority(mote_world *world, mote_group *group, int priority, size_t wanted)
{
    size_t found = 0;
    for (uint32_t place = 0; place < group->count; place++) {
        uint32_t slot = group->roster[place];
        for (int i = 0;
             group->players[slot].priority == priority && i < group->effect->emitter_count; i++) {
            uint32_t count =
                (uint32_t)MOTE_MIN(wanted - found, mote_emission_of(group, slot, i)->live);
            mote_add_surplus(group, slot, i, count);
            found += count;
        }
    }
    mote_remove_surplus(world, group);
    return found;
}

void mote_enforce_budget(mote_world *world)
{
    world->yielding = SIZE_MAX;
    while (!world->desc.backend && world->stats.particles > world->desc.max_particles) {
        int lowest;
        count_below(world, 0, &lowest);
        for (size_t i = 0;
             i < world->groups.count && world->stats.particles > world->desc.max_particles; i++)
            world->stats.over_budget +=
                shed_priority(world, world->groups.items[i], lowest,
                              world->stats.particles - world->desc.max_particles);
    }
}
