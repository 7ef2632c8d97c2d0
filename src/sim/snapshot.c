// Writes snapshots.
#include "sim/snapshot.h"

#include "base/hash.h"
#include "sim/backend.h"

// With `bytes` NULL, writing only measures.
typedef struct byte_stream {
    uint8_t *bytes;
    size_t at;
} byte_stream;

uint64_t mote_build_identity(void)
{
    const size_t layout[] = {sizeof(mote_player), sizeof(mote_emission), sizeof(mote_burst),
                             sizeof(void *),      MOTE_INSTANCE_PARAMS,  MOTE_PAGE_SIZE,
                             MOTE_OP_KEEP};
    return mote_hash_bytes(mote_hash_bytes(MOTE_HASH_START, MOTE_VERSION, sizeof MOTE_VERSION),
                           layout, sizeof layout);
}

// Four independent sums keep up with memory.
uint64_t mote_snapshot_checksum(const uint8_t *bytes, size_t size)
{
    uint64_t sums[4] = {1, 2, 3, 4}, words[4];
    size_t at = offsetof(mote_snapshot_header, born);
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

static void put_word(byte_stream *out, uint32_t word)
{
    put_bytes(out, &word, sizeof word);
}

static uint32_t place_of(const mote_group *group, uint32_t slot)
{
    return slot == MOTE_NONE ? slot : group->players[slot].roster_place;
}

// The handles have been written as if they were all free.
static void claim_handle(const byte_stream *out, const mote_player *player, uint32_t group)
{
    const uint32_t owner[] = {group, player->roster_place};
    byte_stream handle = {out->bytes, sizeof(mote_snapshot_header) +
                                          player->handle * sizeof(mote_saved_handle) +
                                          offsetof(mote_saved_handle, group)};
    put_bytes(&handle, owner, sizeof owner);
}

static void save_player(byte_stream *out, const mote_group *group, uint32_t slot)
{
    mote_player player;
    memcpy(&player, &group->players[slot], sizeof player);
    player.next_echo = place_of(group, player.next_echo);
    put_bytes(out, &player, sizeof player);
    put_bytes(out, mote_emission_of(group, slot, 0),
              (size_t)group->effect->emitter_count * sizeof(mote_emission));
    put_bytes(out, group->bursts + (size_t)slot * (size_t)group->burst_count,
              (size_t)group->burst_count * sizeof(mote_burst));
    for (int input = 0; input < group->effect->input_count; input++)
        put_word(out, mote_input_of(group, slot, input)->bits);
}

static void save_pool(byte_stream *out, const mote_group *group, const mote_pool *pool)
{
    put_word(out, (uint32_t)pool->pages.count);
    for (size_t i = 0; i < pool->pages.count; i++) {
        const mote_page *page = &pool->pages.items[i];
        put_word(out, page->count);
        put_word(out, page->owner == MOTE_MIXED ? MOTE_MIXED : place_of(group, page->owner));
        for (uint32_t j = 0; page->owner == MOTE_MIXED && j < page->count; j++)
            put_word(out, place_of(group, page->owners[j]));
        for (int column = 0; column < pool->emitter->column_count; column++)
            put_bytes(out, mote_page_column(page, column), page->count * sizeof(mote_word));
    }
}

static void save_group(byte_stream *out, const mote_group *group, uint32_t ordinal)
{
    put_bytes(out,
              &(mote_saved_group){group->effect->digest, group->layout, group->layer, group->count},
              sizeof(mote_saved_group));
    for (uint32_t place = 0; place < group->count; place++) {
        uint32_t slot = group->roster[place];
        save_player(out, group, slot);
        if (!group->players[slot].is_echo)
            claim_handle(out, &group->players[slot], ordinal);
    }
    for (int i = 0; i < group->effect->emitter_count; i++)
        save_pool(out, group, &group->pools[i]);
}

static size_t save_world(uint8_t *bytes, const mote_world *world)
{
    mote_snapshot_header header = {MOTE_SNAPSHOT_MAGIC,
                                   mote_build_identity(),
                                   .born = world->stats.born,
                                   .dropped = world->stats.dropped,
                                   .over_budget = world->stats.over_budget,
                                   .plays = world->plays,
                                   .players_made = world->players_made,
                                   .free_handle = world->free_handle,
                                   .handle_count = (uint32_t)world->handles.count};
    byte_stream out = {bytes, sizeof header};
    for (size_t i = 0; i < world->handles.count; i++) {
        const mote_handle *handle = &world->handles.items[i];
        put_bytes(&out, &(mote_saved_handle){handle->generation, MOTE_NONE, handle->slot},
                  sizeof(mote_saved_handle));
    }
    for (size_t i = 0; i < world->groups.count; i++)
        if (world->groups.items[i]->count)
            save_group(&out, world->groups.items[i], header.group_count++);
    if (bytes) {
        header.size = out.at;
        memcpy(bytes, &header, sizeof header);
        header.checksum = mote_snapshot_checksum(bytes, out.at);
        memcpy(bytes, &header, sizeof header);
    }
    return out.at;
}

size_t mote_world_save(mote_world *world, void *buffer, size_t capacity)
{
    if (!world)
        return 0;
    mote_settle(world);
    mote_set_view_origin(world, (mote_vec3){0});
    if (!mote_fetch_remote(world))
        return 0;
    size_t size = save_world(NULL, world);
    size = buffer && size <= capacity ? save_world(buffer, world) : size;
    mote_drop_fetched(world);
    return size;
}
