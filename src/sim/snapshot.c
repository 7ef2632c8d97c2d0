// Snapshots: a world's instances and particles as raw words, for one build of mote.
//
// Restoring reads a snapshot twice. The first pass checks it and makes room, so the second cannot
// fail. A checksum finds damage; it is no defence against forgery.
#include "base/hash.h"
#include "sim/world.h"

#include <math.h>

#define SNAPSHOT_MAGIC 0x31706e7365746f6du // "motesnp1"

typedef struct snapshot_header {
    uint64_t magic, build, size, checksum;
    uint64_t born, dropped, over_budget;
    uint32_t plays, free_handle, handle_count, group_count;
} snapshot_header;

typedef struct saved_handle {
    uint32_t generation, next_free; // the latter is its own index while in use
} saved_handle;

typedef struct saved_group {
    uint64_t digest;
    int32_t layer;
    uint32_t count;
} saved_group;

// With `bytes` NULL, writing only measures.
typedef struct byte_stream {
    uint8_t *bytes;
    size_t at, size;
} byte_stream;

static uint64_t build_identity(void)
{
    const size_t layout[] = {sizeof(mote_player), sizeof(mote_emission), sizeof(void *),
                             MOTE_INSTANCE_PARAMS, MOTE_OP_KEEP};
    return mote_hash_bytes(mote_hash_bytes(MOTE_HASH_START, MOTE_VERSION, sizeof MOTE_VERSION),
                           layout, sizeof layout);
}

// Of all after the checksum itself. Four independent sums keep up with memory.
static uint64_t checksum_of(const uint8_t *bytes, size_t size)
{
    uint64_t sums[4] = {1, 2, 3, 4}, words[4];
    size_t at = offsetof(snapshot_header, born);
    for (; size - at >= sizeof words; at += sizeof words) {
        memcpy(words, bytes + at, sizeof words);
        for (int i = 0; i < 4; i++)
            sums[i] = ((sums[i] << 29 | sums[i] >> 35) ^ words[i]) * MOTE_HASH_START;
    }
    return mote_hash_bytes(mote_hash_bytes(MOTE_HASH_START, sums, sizeof sums), bytes + at,
                           size - at);
}

static void put_bytes(byte_stream *out, const void *data, size_t size)
{
    if (out->bytes && size)
        memcpy(out->bytes + out->at, data, size);
    out->at += size;
}

static void save_player(byte_stream *out, const mote_group *group, uint32_t slot)
{
    put_bytes(out, &slot, sizeof slot);
    put_bytes(out, &group->players[slot], sizeof(mote_player));
    put_bytes(out, mote_emission_of(group, slot, 0),
              (size_t)group->effect->emitter_count * sizeof(mote_emission));
    put_bytes(out, group->bursts + (size_t)slot * (size_t)group->burst_count,
              (size_t)group->burst_count * sizeof(mote_burst));
    for (int input = 0; input < group->effect->input_count; input++)
        put_bytes(out, mote_input_of(group, slot, input), sizeof(mote_word));
}

static void save_pool(byte_stream *out, const mote_pool *pool)
{
    put_bytes(out, &(uint32_t){(uint32_t)pool->pages.count}, sizeof(uint32_t));
    for (size_t i = 0; i < pool->pages.count; i++) {
        const mote_page *page = &pool->pages.items[i];
        put_bytes(out, (const uint32_t[2]){page->count, page->owner}, 2 * sizeof(uint32_t));
        put_bytes(out, page->owners,
                  page->owner == MOTE_MIXED ? page->count * sizeof(uint32_t) : 0);
        for (int column = 0; column < pool->emitter->column_count; column++)
            put_bytes(out, mote_page_column(page, column), page->count * sizeof(mote_word));
    }
}

static void save_world(byte_stream *out, const mote_world *world)
{
    snapshot_header header = {SNAPSHOT_MAGIC,
                              build_identity(),
                              out->size,
                              0,
                              world->stats.born,
                              world->stats.dropped,
                              world->stats.over_budget,
                              world->plays,
                              world->free_handle,
                              (uint32_t)world->handles.count};
    for (size_t i = 0; i < world->groups.count; i++)
        header.group_count += world->groups.items[i]->count > 0;
    put_bytes(out, &header, sizeof header);
    for (uint32_t i = 0; i < world->handles.count; i++) {
        const mote_handle *handle = &world->handles.items[i];
        put_bytes(out, &(saved_handle){handle->generation, handle->group ? i : handle->slot},
                  sizeof(saved_handle));
    }
    for (size_t i = 0; i < world->groups.count; i++) {
        const mote_group *group = world->groups.items[i];
        if (!group->count)
            continue;
        put_bytes(out, &(saved_group){group->effect->digest, group->layer, group->count},
                  sizeof(saved_group));
        for (uint32_t place = 0; place < group->count; place++)
            save_player(out, group, group->roster[place]);
        for (int j = 0; j < group->effect->emitter_count; j++)
            save_pool(out, &group->pools[j]);
    }
}

size_t mote_world_save(mote_world *world, void *buffer, size_t capacity)
{
    if (!world)
        return 0;
    mote_settle(world);
    mote_set_view_origin(world, (mote_vec3){0});
    byte_stream measure = {0};
    save_world(&measure, world);
    if (buffer && measure.at <= capacity) {
        save_world(&(byte_stream){buffer, 0, measure.at}, world);
        uint64_t checksum = checksum_of(buffer, measure.at);
        memcpy((uint8_t *)buffer + offsetof(snapshot_header, checksum), &checksum, sizeof checksum);
    }
    return measure.at;
}

// ---- Restoring ----

typedef struct restorer {
    mote_world *world;
    byte_stream in;
    snapshot_header header;
    bool applying;
    const char *fault;
    mote_status status;
} restorer;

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

static bool require_memory(restorer *r, bool reserved)
{
    return reserved || refuse_snapshot(r, MOTE_ERROR_MEMORY, "out of memory");
}

// Skips the bytes when `to` is NULL.
static bool take_bytes(restorer *r, void *to, size_t size)
{
    if (!require(r, size <= r->in.size - r->in.at))
        return false;
    if (to && size)
        memcpy(to, r->in.bytes + r->in.at, size);
    r->in.at += size;
    return true;
}

static void restore_handles(restorer *r)
{
    mote_world *world = r->world;
    uint32_t count = r->header.handle_count;
    if (!require(r, count <= world->desc.max_instances &&
                        (r->header.free_handle < count || r->header.free_handle == MOTE_NONE)) ||
        !require_memory(r, MOTE_RESERVE(world->allocator, world->handles, count) &&
                               MOTE_RESERVE(world->allocator, world->finished, count)))
        return;
    for (uint32_t i = 0; i < count; i++) {
        saved_handle handle = {0};
        if (!take_bytes(r, &handle, sizeof handle) ||
            !require(r, handle.next_free < count || handle.next_free == MOTE_NONE))
            return;
        if (r->applying)
            world->handles.items[i] = (mote_handle){NULL, handle.next_free, handle.generation};
    }
    world->handles.count = r->applying ? count : world->handles.count;
}

static void adopt_player(restorer *r, mote_group *group, uint32_t slot, const mote_player *saved)
{
    mote_world *world = r->world;
    uint32_t place = group->count++;
    mote_group_swap_places(group, place, group->players[slot].roster_place);
    mote_player *player = memcpy(&group->players[slot], saved, sizeof *saved);
    player->roster_place = place;
    world->has_priorities |= player->priority != 0;
    world->stats.particles += player->live;
    if (player->is_echo)
        return;
    world->handles.items[player->handle].group = group;
    world->handles.items[player->handle].slot = slot;
    world->stats.instances++;
    if (player->finished && !player->keep)
        world->finished.items[world->finished.count++] = mote_instance_of(world, player);
}

static void restore_player(restorer *r, mote_group *group)
{
    mote_world *world = r->world;
    uint32_t slot = 0;
    mote_player player;
    if (!take_bytes(r, &slot, sizeof slot) || !take_bytes(r, &player, sizeof player) ||
        !require(r,
                 slot <= 2 * world->desc.max_instances && player.handle < r->header.handle_count) ||
        !require_memory(r, mote_group_reserve_slots(group, world->allocator, (size_t)slot + 1)))
        return;
    if (r->applying)
        adopt_player(r, group, slot, &player);
    take_bytes(r, r->applying ? mote_emission_of(group, slot, 0) : NULL,
               (size_t)group->effect->emitter_count * sizeof(mote_emission));
    take_bytes(r, r->applying ? group->bursts + (size_t)slot * (size_t)group->burst_count : NULL,
               (size_t)group->burst_count * sizeof(mote_burst));
    for (int input = 0; input < group->effect->input_count; input++)
        take_bytes(r, r->applying ? mote_input_of(group, slot, input) : NULL, sizeof(mote_word));
}

static void restore_pool(restorer *r, mote_pool *pool)
{
    uint32_t pages = 0, head[2] = {0};
    if (!take_bytes(r, &pages, sizeof pages) || !require(r, pages <= r->in.size / sizeof head) ||
        !require_memory(r, mote_pool_reserve(pool, r->world->allocator, pages)))
        return;
    for (uint32_t i = 0;
         i < pages && take_bytes(r, head, sizeof head) && require(r, head[0] <= MOTE_PAGE_SIZE);
         i++) {
        mote_page *page = r->applying ? mote_pool_add_page(pool, r->world->allocator) : NULL;
        if (page) {
            pool->count += page->count = head[0];
            page->owner = head[1];
        }
        take_bytes(r, page ? page->owners : NULL,
                   head[1] == MOTE_MIXED ? head[0] * sizeof(uint32_t) : 0);
        for (int column = 0; column < pool->emitter->column_count; column++)
            take_bytes(r, page ? mote_page_column(page, column) : NULL,
                       head[0] * sizeof(mote_word));
    }
}

// Groups keep the snapshot's order, in which they are stepped and drawn, so each is sought after
// the one before. One that the world holds earlier is moved up.
static mote_group *match_group(restorer *r, saved_group saved, size_t *matched)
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

static void restore_world(restorer *r)
{
    mote_world *world = r->world;
    r->in.at = sizeof r->header;
    for (size_t i = 0; i < world->groups.count; i++)
        world->groups.items[i]->matched = false;
    restore_handles(r);
    size_t matched = 0;
    saved_group saved;
    for (uint32_t i = 0; i < r->header.group_count && take_bytes(r, &saved, sizeof saved); i++) {
        mote_group *group = match_group(r, saved, &matched);
        for (uint32_t place = 0; group && place < saved.count && !r->fault; place++)
            restore_player(r, group);
        for (int j = 0; group && j < group->effect->emitter_count; j++)
            restore_pool(r, &group->pools[j]);
    }
    require(r, r->in.at == r->in.size);
}

bool mote_world_restore(mote_world *world, const void *snapshot, size_t size, mote_error *error)
{
    restorer r = {world, {(uint8_t *)snapshot, 0, snapshot ? size : 0}};
    if (!world || !take_bytes(&r, &r.header, sizeof r.header) || r.header.magic != SNAPSHOT_MAGIC)
        return mote_fail(error, MOTE_ERROR_INVALID,
                         world ? "this is not a snapshot" : "there is no world");
    if (r.header.build != build_identity())
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                         "the snapshot is from another build of mote");
    if (require(&r, r.header.size >= sizeof r.header && r.header.size <= size &&
                        r.header.checksum == checksum_of(snapshot, (size_t)r.header.size))) {
        r.in.size = (size_t)r.header.size;
        restore_world(&r);
    }
    if (r.fault)
        return mote_fail(error, r.status, "%s", r.fault);
    empty_world(world);
    world->stats = (mote_stats){
        .born = r.header.born, .dropped = r.header.dropped, .over_budget = r.header.over_budget};
    world->plays = r.header.plays;
    world->free_handle = r.header.free_handle;
    r.applying = true;
    restore_world(&r);
    return true;
}
