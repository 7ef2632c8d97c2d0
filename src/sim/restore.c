// Reads snapshots, twice: the first pass checks and makes room, so the second cannot fail.
// A snapshot may be forged. Every link and time in it is checked, and every count is made anew.
#include "effect/file_limits.h"
#include "sim/backend.h"
#include "sim/snapshot.h"

#include <math.h>

typedef struct restorer {
    mote_world *world;
    const uint8_t *bytes;
    size_t at, size;
    mote_snapshot_header header;
    bool applying;
    size_t instances, particles;
    const char *fault;
    mote_status status;
} restorer;

static const char another_build[] = "the snapshot is from another build of mote";

static bool refuse_snapshot(restorer *r, mote_status status, const char *fault)
{
    r->status = r->fault ? r->status : status;
    r->fault = r->fault ? r->fault : fault;
    return false;
}

static bool require(restorer *r, bool holds)
{
    return (holds && !r->fault) ||
           refuse_snapshot(r, MOTE_ERROR_INVALID, "the snapshot is damaged");
}

static bool require_limits(restorer *r, bool fits)
{
    return fits ||
           refuse_snapshot(r, MOTE_ERROR_LIMIT,
                           "the snapshot exceeds this world's max_instances or max_particles");
}

static bool require_memory(restorer *r, bool reserved)
{
    return reserved || refuse_snapshot(r, MOTE_ERROR_MEMORY, "out of memory");
}

// Passes over `count` records, and returns where they start. NULL if they are not all there.
static const uint8_t *take_records(restorer *r, size_t count, size_t size)
{
    if (!require(r, count <= (r->size - r->at) / size))
        return NULL;
    r->at += count * size;
    return r->bytes + r->at - count * size;
}

static bool take_value(restorer *r, void *value, size_t size)
{
    const uint8_t *bytes = take_records(r, 1, size);
    return bytes && memcpy(value, bytes, size);
}

// ---- Handles ----

static mote_saved_handle saved_handle_at(const restorer *r, uint32_t index)
{
    mote_saved_handle handle;
    memcpy(&handle, r->bytes + sizeof r->header + index * sizeof handle, sizeof handle);
    return handle;
}

static void restore_handles(restorer *r)
{
    mote_world *world = r->world;
    uint32_t count = r->header.handle_count;
    if (!take_records(r, count, sizeof(mote_saved_handle)) ||
        !require_limits(r, count <= world->desc.max_instances) ||
        !require_memory(r, MOTE_RESERVE(world->allocator, world->handles, count) &&
                               MOTE_RESERVE(world->allocator, world->finished, count)))
        return;
    for (uint32_t i = 0; i < count; i++) {
        mote_saved_handle handle = saved_handle_at(r, i);
        if (require(r, handle.generation) && r->applying)
            world->handles.items[i] = (mote_handle){NULL, handle.place, handle.generation};
    }
    world->handles.count = r->applying ? count : world->handles.count;
}

// Every handle that no instance has must be on the free list, once.
static void check_free_handles(restorer *r)
{
    uint32_t index = r->header.free_handle, count = r->header.handle_count;
    for (size_t seen = r->instances; seen < count; seen++) {
        if (!require(r, index < count && saved_handle_at(r, index).group == MOTE_NONE))
            return;
        index = saved_handle_at(r, index).place;
    }
    require(r, index == MOTE_NONE);
}

// ---- Players ----

typedef struct player_records {
    mote_group *group;
    const uint8_t *bytes;
    uint32_t count;
    size_t emissions, bursts, inputs, size; // offsets within one
} player_records;

static player_records take_players(restorer *r, mote_group *group, uint32_t count)
{
    player_records all = {group, .count = count, .emissions = sizeof(mote_player)};
    all.bursts = all.emissions + (size_t)group->effect->emitter_count * sizeof(mote_emission);
    all.inputs = all.bursts + (size_t)group->burst_count * sizeof(mote_burst);
    all.size = all.inputs + (size_t)group->effect->input_count * sizeof(mote_word);
    all.bytes = take_records(r, count, all.size);
    return all;
}

static mote_player player_at(const player_records *all, uint32_t place)
{
    mote_player player;
    memcpy(&player, all->bytes + place * all->size, sizeof player);
    return player;
}

// It is saved between steps, and within the bounds that the API keeps.
static bool is_sound_player(const mote_player *player)
{
    return !player->fresh && !player->killed && player->replay[0] == 0 && player->replay[1] == 0 &&
           player->clock >= 0 && player->clock <= MOTE_LATEST_CLOCK + 1 &&
           player->time_scale >= 0 && isfinite(player->time_scale) &&
           player->prewarm <= 2 * MOTE_MAX_PREWARM && (player->is_echo || player->prewarm >= 0) &&
           (player->period == 0 ||
            (player->period >= MOTE_SHORTEST_PERIOD && player->period <= MOTE_LATEST_SEEK));
}

// Whatever was overdue would have to be caught up with, however long that took.
static bool has_sound_schedule(const player_records *all, uint32_t place, const mote_pool *pool)
{
    const uint8_t *record = all->bytes + place * all->size;
    mote_player player = player_at(all, place);
    mote_emission emission;
    memcpy(&emission, record + all->emissions + (size_t)pool->index * sizeof emission,
           sizeof emission);
    double recent = player.clock - 1;
    bool sound = emission.phase <= MOTE_DONE && emission.next_change >= recent &&
                 emission.period_end >= recent && (player.period > 0 || isinf(emission.period_end));
    if (emission.phase == MOTE_DONE)
        return sound && emission.next_change == emission.period_end;
    if (emission.phase == MOTE_WAITING)
        return sound && emission.cycle_start >= recent &&
               emission.next_change == MOTE_MIN(emission.cycle_start, emission.period_end);
    for (int i = 0; i < pool->emitter->burst_count; i++) {
        mote_burst burst;
        memcpy(&burst, record + all->bursts + (size_t)(pool->first_burst + i) * sizeof burst,
               sizeof burst);
        sound &= burst.next >= recent && burst.every >= 0;
    }
    return sound && emission.cycle_start >= 0 && emission.duration >= 0 && emission.pause >= 0 &&
           emission.cycle_start + emission.duration >= recent;
}

// Each instance has a handle of its own, and each echo is in the chain of one instance.
static void check_players(restorer *r, const player_records *all, uint32_t ordinal)
{
    uint32_t reached = 0;
    for (uint32_t place = 0; place < all->count; place++) {
        mote_player player = player_at(all, place);
        if (!require(r, is_sound_player(&player) && player.handle < r->header.handle_count))
            return;
        for (int i = 0; i < all->group->effect->emitter_count; i++)
            require(r, has_sound_schedule(all, place, &all->group->pools[i]));
        if (player.is_echo)
            continue;
        mote_saved_handle handle = saved_handle_at(r, player.handle);
        require(r, handle.group == ordinal && handle.place == place);
        r->instances++;
        reached++;
        for (uint32_t next = player.next_echo; next != MOTE_NONE; reached++) {
            if (!require(r, next < all->count && reached < all->count))
                return;
            mote_player echo = player_at(all, next);
            require(r, echo.is_echo && echo.handle == player.handle);
            next = echo.next_echo;
        }
    }
    if (require(r, reached == all->count) &&
        require_limits(r, all->count <= 3 * r->world->desc.max_instances))
        require_memory(r, mote_group_reserve_slots(all->group, r->world->allocator, all->count));
}

static void adopt_player(mote_world *world, const player_records *all)
{
    mote_group *group = all->group;
    uint32_t slot = group->count++;
    const uint8_t *record = all->bytes + slot * all->size;
    mote_player *player = memcpy(&group->players[slot], record, sizeof *player);
    mote_emission *emissions = memcpy(mote_emission_of(group, slot, 0), record + all->emissions,
                                      all->bursts - all->emissions);
    memcpy(group->bursts + (size_t)slot * (size_t)group->burst_count, record + all->bursts,
           all->inputs - all->bursts);
    for (int i = 0; i < group->effect->input_count; i++)
        memcpy(mote_input_of(group, slot, i), record + all->inputs + (size_t)i * sizeof(mote_word),
               sizeof(mote_word));
    player->roster_place = slot;
    player->live = player->running = 0;
    for (mote_emission *emission = emissions; emission < emissions + group->effect->emitter_count;
         emission++) {
        emission->live = emission->surplus = emission->deaths_pending = 0;
        emission->incoming = 0;
        player->running += emission->phase != MOTE_DONE;
    }
    world->has_priorities |= player->priority != 0;
    if (player->is_echo)
        return;
    world->handles.items[player->handle].group = group;
    world->stats.instances++;
    if (player->finished && !player->keep)
        world->finished.items[world->finished.count++] = mote_instance_of(world, player);
}

// ---- Particles ----

static void count_particles(mote_group *group, const mote_pool *pool, uint32_t slot, uint32_t count)
{
    mote_emission_of(group, slot, pool->index)->live += count;
    group->players[slot].live += count;
}

static void restore_page(restorer *r, const player_records *all, mote_pool *pool)
{
    uint32_t count = 0, owner = 0;
    if (!take_value(r, &count, sizeof count) || !take_value(r, &owner, sizeof owner) ||
        !require(r,
                 count && count <= MOTE_PAGE_SIZE && (owner < all->count || owner == MOTE_MIXED)))
        return;
    r->particles += count;
    mote_page *page = r->applying ? mote_pool_add_page(pool, r->world->allocator) : NULL;
    for (uint32_t i = 0, slot = 0; owner == MOTE_MIXED && i < count; i++)
        if (take_value(r, &slot, sizeof slot) && require(r, slot < all->count) && page)
            count_particles(all->group, pool, page->owners[i] = slot, 1);
    size_t column_size = count * sizeof(mote_word);
    const uint8_t *columns = take_records(r, (size_t)pool->emitter->column_count, column_size);
    if (!page || !columns)
        return;
    pool->count += page->count = count;
    page->owner = owner;
    if (owner != MOTE_MIXED)
        count_particles(all->group, pool, owner, count);
    for (int i = 0; i < pool->emitter->column_count; i++)
        memcpy(mote_page_column(page, i), columns + (size_t)i * column_size, column_size);
}

static void restore_pool(restorer *r, const player_records *all, mote_pool *pool)
{
    uint32_t pages = 0;
    size_t before = r->particles;
    take_value(r, &pages, sizeof pages);
    for (uint32_t i = 0; i < pages && !r->fault; i++)
        restore_page(r, all, pool);
    // Nearly empty pages would let a small snapshot claim much memory.
    if (require(r, pages <= 2 + 8 * (r->particles - before) / MOTE_PAGE_SIZE) &&
        require_limits(r, r->particles <= r->world->desc.max_particles))
        require_memory(r, mote_pool_reserve(pool, r->world->allocator, pages));
}

// ---- The world ----

// Groups keep the snapshot's order, in which they are stepped and drawn, so each is sought after
// the one before. One that the world holds earlier is moved up.
static mote_group *match_group(restorer *r, mote_saved_group saved, size_t *matched)
{
    mote_world *world = r->world;
    for (size_t i = 0; i < world->groups.count; i++) {
        mote_group *group = world->groups.items[i];
        if (group->effect->digest == saved.digest && group->layer == saved.layer &&
            !group->matched) {
            group->matched = true;
            if (r->applying && i + 1 < *matched) {
                memmove(world->groups.items + i, world->groups.items + i + 1,
                        (*matched - i - 1) * sizeof(mote_group *));
                world->groups.items[*matched - 1] = group;
            }
            *matched = MOTE_MAX(*matched, i + 1);
            return group;
        }
    }
    refuse_snapshot(
        r, MOTE_ERROR_INVALID,
        "the snapshot has an effect that this world has not played or reserved in that layer");
    return NULL;
}

static void empty_world(mote_world *world)
{
    for (size_t i = 0; i < world->groups.count; i++) {
        mote_group *group = world->groups.items[i];
        group->count = 0;
        group->unsettled = false;
        for (uint32_t slot = 0; slot < group->capacity; slot++)
            group->roster[slot] = group->players[slot].roster_place = slot;
        for (mote_pool *pool = group->pools; pool < group->pools + group->effect->emitter_count;
             pool++) {
            while (pool->pages.count)
                pool->spare_pages.items[pool->spare_pages.count++] =
                    pool->pages.items[--pool->pages.count];
            pool->count = pool->surplus = 0;
        }
    }
    world->events.count = world->events_read = world->finished.count = 0;
    world->view_origin = (mote_vec3){0};
}

static void restore_group(restorer *r, mote_saved_group saved, uint32_t ordinal, size_t *matched)
{
    mote_group *group = match_group(r, saved, matched);
    if (!group || (group->layout != saved.layout &&
                   !refuse_snapshot(r, MOTE_ERROR_UNSUPPORTED, another_build)))
        return;
    player_records all = take_players(r, group, saved.count);
    if (!all.bytes)
        return;
    if (!r->applying)
        check_players(r, &all, ordinal);
    while (r->applying && group->count < all.count)
        adopt_player(r->world, &all);
    for (int i = 0; i < group->effect->emitter_count; i++)
        restore_pool(r, &all, &group->pools[i]);
}

static void restore_world(restorer *r)
{
    mote_world *world = r->world;
    r->at = sizeof r->header;
    r->particles = 0;
    for (size_t i = 0; i < world->groups.count; i++)
        world->groups.items[i]->matched = false;
    restore_handles(r);
    size_t matched = 0;
    mote_saved_group saved;
    for (uint32_t i = 0; i < r->header.group_count && take_value(r, &saved, sizeof saved); i++)
        restore_group(r, saved, i, &matched);
    if (require(r, r->at == r->size))
        check_free_handles(r);
}

bool mote_world_restore(mote_world *world, const void *snapshot, size_t size, mote_error *error)
{
    restorer r = {world, snapshot, 0, snapshot ? size : 0};
    if (!world || !take_value(&r, &r.header, sizeof r.header) ||
        r.header.magic != MOTE_SNAPSHOT_MAGIC)
        return mote_fail(error, MOTE_ERROR_INVALID,
                         world ? "this is not a snapshot" : "there is no world");
    if (r.header.build != mote_build_identity())
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "%s", another_build);
    if (require(&r,
                r.header.size >= sizeof r.header && r.header.size <= size &&
                    r.header.checksum == mote_snapshot_checksum(snapshot, (size_t)r.header.size))) {
        r.size = (size_t)r.header.size;
        restore_world(&r);
    }
    if (r.fault)
        return mote_fail(error, r.status, "%s", r.fault);
    empty_world(world);
    world->stats = (mote_stats){.particles = r.particles,
                                .born = r.header.born,
                                .dropped = r.header.dropped,
                                .over_budget = r.header.over_budget};
    world->plays = r.header.plays;
    world->players_made = r.header.players_made;
    world->free_handle = r.header.free_handle;
    world->era++;
    r.applying = true;
    restore_world(&r);
    return mote_store_remote(world) || mote_fail_memory(error);
}
