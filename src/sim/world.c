// A world's life, its groups and its queue of events.
#include "sim/backend.h"

#define MOST_INSTANCES (1 << 24)
#define MOST_PARTICLES 1000000000
#define MOST_QUEUED_EVENTS (1 << 20)

mote_world *mote_world_create(const mote_world_desc *desc, mote_error *error)
{
    mote_world_desc settings = desc ? *desc : (mote_world_desc){0};
    settings.max_particles =
        settings.max_particles ? settings.max_particles : MOTE_DEFAULT_MAX_PARTICLES;
    settings.max_instances =
        settings.max_instances ? settings.max_instances : MOTE_DEFAULT_MAX_INSTANCES;
    if (settings.max_particles > MOST_PARTICLES || settings.max_instances > MOST_INSTANCES) {
        mote_fail(error, MOTE_ERROR_LIMIT, "a world holds at most %d particles and %d instances",
                  MOST_PARTICLES, MOST_INSTANCES);
        return NULL;
    }
    mote_world *world = mote_alloc_zeroed(&settings.system.allocator, 1, sizeof *world);
    if (world) {
        world->desc = settings;
        world->allocator = &world->desc.system.allocator;
        world->level = mote_cpu_level(settings.system.simd);
        world->kernels = MOTE_PICK_KERNELS(mote_sim_kernels, world->level);
        world->free_handle = MOTE_NONE;
        world->yielding = SIZE_MAX;
        world->workers = mote_workers_create(&settings.system, error);
        world->feeds = mote_alloc_zeroed(world->allocator, (size_t)MOTE_FEED_TOTAL * MOTE_PAGE_SIZE,
                                         sizeof *world->feeds);
        world->same_for_all = mote_alloc(world->allocator, MOTE_MAX_SLOTS, 1);
        if (world->workers && world->feeds && world->same_for_all)
            return world;
    }
    mote_world_destroy(world);
    mote_fail_memory(error);
    return NULL;
}

static void destroy_group(mote_world *world, mote_group *group)
{
    if (group->remote)
        world->desc.backend->close(group->remote);
    mote_group_destroy(group, world->allocator);
}

void mote_world_destroy(mote_world *world)
{
    if (!world)
        return;
    mote_allocator allocator = *world->allocator;
    for (size_t i = 0; i < world->groups.count; i++)
        destroy_group(world, world->groups.items[i]);
    mote_workers_destroy(world->workers);
    mote_release_buffers(world);
    mote_free(&allocator, world);
}

mote_group *mote_find_group(mote_world *world, const mote_effect *effect, int layer)
{
    size_t place = 0;
    for (; place < world->groups.count && world->groups.items[place]->layer <= layer; place++)
        if (world->groups.items[place]->effect == effect &&
            world->groups.items[place]->layer == layer)
            return world->groups.items[place];
    if (!MOTE_RESERVE(world->allocator, world->groups, world->groups.count + 1) ||
        !mote_reserve_machines(world, effect))
        return NULL;
    mote_group *group = mote_group_create(world->allocator, effect, layer),
               **groups = world->groups.items;
    if (!group)
        return NULL;
    if (world->desc.backend && !(group->remote = world->desc.backend->open(world, group))) {
        destroy_group(world, group);
        return NULL;
    }
    memmove(groups + place + 1, groups + place,
            (world->groups.count++ - place) * sizeof(mote_group *));
    return groups[place] = group;
}

bool mote_is_idle(const mote_group *group)
{
    for (uint32_t place = 0; place < group->count; place++)
        if (!group->players[group->roster[place]].killed)
            return false;
    return true;
}

void mote_put_on_top(mote_world *world, mote_group *group)
{
    mote_group **groups = world->groups.items;
    for (size_t i = 0; i + 1 < world->groups.count; i++)
        if (groups[i] == group && groups[i + 1]->layer == group->layer) {
            groups[i] = groups[i + 1];
            groups[i + 1] = group;
        }
}

void mote_queue_event(mote_world *world, const mote_group *group, uint32_t slot, mote_event event)
{
    const mote_player *player = &group->players[slot];
    event.instance = mote_instance_of(world, player);
    event.time -= player->prewarm;
    if (world->events.count < MOST_QUEUED_EVENTS || event.kind == MOTE_EVENT_FINISHED)
        mote_had_memory(world, MOTE_PUSH(world->allocator, world->events,
                                         (mote_queued_event){event, group->effect}));
}

bool mote_world_poll(mote_world *world, mote_event *event)
{
    if (!world || !event || world->events_read == world->events.count)
        return false;
    *event = world->events.items[world->events_read++].event;
    return true;
}

static bool is_needed(const mote_world *world, const mote_group *group)
{
    if (group->count || !atomic_load(&group->effect->freed))
        return true;
    for (size_t i = 0; i < world->events.count; i++)
        if (world->events.items[i].effect == group->effect)
            return true;
    return false;
}

void mote_forget_past(mote_world *world)
{
    for (size_t i = 0; i < world->finished.count; i++) {
        mote_group *group;
        uint32_t slot;
        const mote_player *player =
            mote_find_player(world, world->finished.items[i], &group, &slot);
        if (player && player->finished)
            mote_kill(world, world->finished.items[i]);
    }
    world->finished.count = 0;

    // Old events are dropped by the batch, so a game that never polls does not pay for moving them.
    size_t unread = MOTE_MIN(world->events.count - world->events_read, MOTE_UNREAD_EVENTS);
    world->events_read = world->events.count - unread;
    if (world->events_read >= unread) {
        if (unread)
            memmove(world->events.items, world->events.items + world->events_read,
                    unread * sizeof *world->events.items);
        world->events.count = unread;
        world->events_read = 0;
    }

    size_t kept = 0;
    for (size_t i = 0; i < world->groups.count; i++) {
        mote_group *group = world->groups.items[i];
        if (is_needed(world, group)) {
            world->groups.items[kept++] = group;
        } else {
            mote_forget_demand(world, group);
            destroy_group(world, group);
        }
    }
    world->groups.count = kept;
}

mote_stats mote_world_stats(mote_world *world)
{
    if (!world)
        return (mote_stats){0};
    mote_settle(world);
    mote_count_remote(world);
    mote_stats stats = world->stats;
    const mote_draw_buffers *drawing = &world->drawing;
    stats.bytes_in_use = drawing->bytes_in_use;
    stats.bytes_reserved = mote_draw_bytes(drawing);
    for (size_t i = 0; i < world->groups.count; i++)
        for (int j = 0; j < world->groups.items[i]->effect->emitter_count; j++) {
            stats.bytes_in_use += mote_pool_bytes(&world->groups.items[i]->pools[j], false);
            stats.bytes_reserved += mote_pool_bytes(&world->groups.items[i]->pools[j], true);
        }
    for (size_t i = 0; i < world->groups.count; i++) {
        stats.bytes_in_use += world->groups.items[i]->remote_bytes_in_use;
        stats.bytes_reserved += world->groups.items[i]->remote_bytes_reserved;
    }
    return stats;
}
