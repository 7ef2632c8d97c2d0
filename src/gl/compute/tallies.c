// What the GPU tells the CPU: counts, which ordinarily come back without a wait, and events.
#include "gl/compute/remote.h"

#define LONGEST_DELAY 8 // sub-steps, after which a tally is waited for

void mote_gpu_add_live(mote_remote *remote, uint32_t slot, int emitter, int64_t change)
{
    mote_emission_of(remote->group, slot, emitter)->live += (uint32_t)change;
    remote->group->players[slot].live += (uint32_t)change;
    remote->group->pools[emitter].count += (size_t)change;
    remote->world->stats.particles += (size_t)change;
}

static size_t cell_count(const mote_remote *remote)
{
    return remote->slots * (size_t)remote->group->effect->emitter_count;
}

static size_t tally_words(const mote_remote *remote)
{
    return remote->state.words - remote->shaders->tables.words;
}

void mote_gpu_cancel_tally(mote_remote *remote)
{
    if (remote->tally_fence)
        remote->device->api.DeleteSync(remote->tally_fence);
    remote->tally_fence = NULL;
}

void mote_gpu_request_tally(mote_remote *remote)
{
    const mote_group *group = remote->group;
    const size_t emitters = (size_t)group->effect->emitter_count;
    mote_gpu_cancel_tally(remote);
    memset(remote->live_at_request.items, 0xff, cell_count(remote) * sizeof(uint32_t));
    for (uint32_t place = 0; place < group->count; place++) {
        size_t first = group->roster[place] * emitters;
        for (size_t cell = first; cell < MOTE_MIN(first + emitters, cell_count(remote)); cell++)
            remote->live_at_request.items[cell] = group->emissions[cell].live;
    }
    mote_gpu_copy(remote->device, remote->tally_copy, 0, remote->state,
                  remote->shaders->tables.words, tally_words(remote));
    remote->tally_fence = remote->device->api.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    remote->steps_since_request = 0;
}

static void hear_pool(mote_remote *remote, int index, gpu_pool pool)
{
    const mote_emitter *emitter = &remote->group->effect->emitters[index];
    gpu_store *store = &remote->stores[index];
    mote_stats *stats = &remote->world->stats;
    uint32_t overflowed = pool.overflowed - store->heard.overflowed;
    stats->born += pool.born - store->heard.born;
    stats->dropped += pool.dropped - store->heard.dropped;
    stats->over_budget += overflowed;
    store->heard = pool;
    // With the dead among them, which is the room that a sub-step's children took.
    if (emitter->has_parent)
        store->least_capacity = MOTE_MAX(store->least_capacity, (size_t)pool.end + overflowed);
    remote->group->remote_bytes_in_use +=
        (size_t)pool.end * ((size_t)emitter->column_count + 1) * sizeof(mote_word);
}

static bool take_tally(mote_remote *remote)
{
    const int emitters = remote->group->effect->emitter_count;
    mote_gpu_cancel_tally(remote);
    const gpu_pool *pools = mote_gpu_map(remote->device, remote->tally_copy, tally_words(remote));
    if (!pools)
        return false;
    remote->group->remote_bytes_in_use = 0;
    for (int i = 0; i < emitters; i++)
        hear_pool(remote, i, pools[i]);
    memcpy(remote->tallies.items, pools + emitters, cell_count(remote) * sizeof(gpu_tally));
    mote_gpu_unmap(remote->device);
    for (size_t cell = 0; cell < cell_count(remote); cell++)
        if (remote->live_at_request.items[cell] != MOTE_NONE)
            mote_gpu_add_live(
                remote, (uint32_t)(cell / (size_t)emitters), (int)(cell % (size_t)emitters),
                (int64_t)remote->tallies.items[cell].live - remote->live_at_request.items[cell]);
    return true;
}

void mote_gpu_poll_tally(mote_remote *remote)
{
    remote->steps_since_request++;
    if (remote->tally_fence &&
        (remote->steps_since_request > LONGEST_DELAY ||
         remote->device->api.ClientWaitSync(remote->tally_fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) !=
             GL_TIMEOUT_EXPIRED))
        mote_had_memory(remote->world, take_tally(remote));
}

// Moves the ids that children have used, and the times of deaths, to the CPU's own records.
static bool hand_over(const mote_remote *remote, size_t cell)
{
    gpu_tally *tally = &remote->tallies.items[cell];
    mote_emission *emission = &remote->group->emissions[cell];
    mote_player *player =
        &remote->group->players[cell / (size_t)remote->group->effect->emitter_count];
    if (remote->live_at_request.items[cell] == MOTE_NONE || !(tally->children || tally->last_death))
        return false;
    emission->next_id += tally->epoch == emission->periods ? tally->children : 0;
    if (tally->last_death)
        player->last_death = MOTE_MAX(
            player->last_death, player->clock - (mote_word){.bits = ~tally->last_death}.number);
    tally->children = tally->last_death = 0;
    return true;
}

bool mote_gpu_count_exactly(mote_remote *remote)
{
    if (remote->exact || !remote->state.name)
        return true;
    mote_gpu_request_tally(remote);
    if (!take_tally(remote))
        return false;
    bool changed = false;
    for (size_t cell = 0; cell < cell_count(remote); cell++)
        changed |= hand_over(remote, cell);
    if (changed)
        mote_gpu_upload(remote->device, remote->state, mote_gpu_tallies_at(remote),
                        remote->tallies.items, cell_count(remote) * GPU_WORDS(tally));
    return remote->exact = true;
}

static void dispatch_report(const mote_pass *pass, const mote_word *words)
{
    gpu_report report;
    memcpy(&report, words, sizeof report);
    mote_word record[MOTE_BROOD_FIELDS + MOTE_FIELD_INHERITED + MOTE_MAX_INHERITED] = {
        [MOTE_BROOD_SLOT].bits = report.slot, [MOTE_BROOD_RULE].bits = report.rule};
    memcpy(record + MOTE_BROOD_FIELDS, words + GPU_WORDS(report),
           MOTE_FIELD_INHERITED * sizeof *words);
    record[MOTE_BROOD_FIELDS + MOTE_FIELD_COUNT].number = 0; // the GPU has borne the children
    mote_dispatch_event(pass, &pass->group->pools[report.emitter], record);
}

// Waits for the words to reach `download`.
static const void *read_scratch(gpu_device *device, size_t at, size_t count, size_t more_at,
                                size_t more_count)
{
    if (!mote_gpu_reserve(device, &device->download, count + more_count, GL_STREAM_READ))
        return NULL;
    mote_gpu_copy(device, device->download, 0, device->scratch, at, count);
    mote_gpu_copy(device, device->download, count, device->scratch, more_at, more_count);
    return mote_gpu_map(device, device->download, count + more_count);
}

bool mote_gpu_read_reports(mote_remote *remote, const mote_pass *pass)
{
    gpu_device *device = remote->device;
    const gpu_queue *queue = &remote->work.reports;
    uint32_t counter = mote_gpu_counter(pass->group->effect->emitter_count, 0);
    const uint32_t *queued = read_scratch(device, counter, 1, 0, 0);
    if (!queued)
        return false;
    size_t count = MOTE_MIN(*queued, queue->room),
           records_at = queue->at + mote_gpu_list_words(queue->room);
    mote_gpu_unmap(device);
    if (!count)
        return true;
    mote_gpu_choose_list(device, MOTE_NONE, count);
    const gpu_item *items =
        read_scratch(device, mote_gpu_sort(device, queue->at, queue->room), count * GPU_WORDS(item),
                     records_at, count * (GPU_WORDS(report) + MOTE_FIELD_INHERITED));
    if (!items)
        return false;
    for (size_t i = 0; i < count; i++)
        dispatch_report(pass, (const mote_word *)(items + count) + (items[i].value - records_at));
    mote_gpu_unmap(device);
    return true;
}
