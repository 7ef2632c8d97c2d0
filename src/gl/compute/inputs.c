// What the CPU tells the GPU: instances' inputs, and the births that emission has timed.
#include "gl/compute/remote.h"

#include <math.h>

#define PAIRS_PER_SECOND (MOTE_TICKS_PER_SECOND / 2.0)
#define LARGEST_PROGRESS 1e30

static void split_pairs(double pairs, uint32_t *whole, uint32_t *part)
{
    *whole = (uint32_t)(uint64_t)pairs;
    *part = (uint32_t)((pairs - floor(pairs)) * 0x1p32);
}

// As mote_ticks rounds it.
static void split_time(double time, uint32_t *whole, uint32_t *part)
{
    split_pairs(time * PAIRS_PER_SECOND + 0.5, whole, part);
}

// mote_progress as a line, before it is clamped.
static double progress_at(const mote_emission *emission, double time, double *rate)
{
    *rate = emission->duration > 1 / LARGEST_PROGRESS ? 1 / emission->duration : 0;
    return *rate > 0 ? (time - emission->cycle_start) * *rate : mote_progress(emission, time);
}

void mote_gpu_add_births(const mote_nursery *nursery, const mote_births *births, uint64_t skipped)
{
    mote_world *world = nursery->pass->world;
    const mote_group *group = nursery->pass->group;
    const mote_player *player = &group->players[births->slot];
    const mote_emission *emission = mote_emission_of(group, births->slot, nursery->pool->index);
    gpu_store *store = &group->remote->stores[nursery->pool->index];

    uint64_t asked = (uint64_t)births->count - skipped;
    uint32_t count = (uint32_t)MOTE_MIN(asked, GPU_MOST_BIRTHS / 2);
    double first = births->time + (double)skipped * births->spacing, rate;
    gpu_request request = {
        {births->slot, gpu_bits(player->clock - (first + (count - 1) * births->spacing)),
         gpu_bits(births->spacing), count},
        {emission->next_id + (uint32_t)skipped, emission->seed, emission->periods,
         .progress = gpu_bits(progress_at(emission, MOTE_MIN(first, player->clock), &rate)),
         .cycle = gpu_bits(emission->cycle), .strand = player->strand,
         .first_index = (uint32_t)skipped,
         .burst = births->spacing > 0 ? 0 : gpu_bits(births->count)}};
    request.run.progress_step = count > 1 ? gpu_bits(rate * births->spacing) : 0;
    split_time(MOTE_MIN(first, player->clock), &request.run.time_whole, &request.run.time_part);
    split_pairs(count > 1 ? births->spacing * PAIRS_PER_SECOND : 0, &request.run.gap_whole,
                &request.run.gap_part);
    if (!mote_had_memory(world, MOTE_PUSH(world->allocator, store->requests, request)))
        count = 0;
    world->stats.dropped += asked - count;
    store->admissible += nursery->pool->emitter->capped ? MOTE_MIN(count, emission->max) : count;
}

static gpu_cell describe_cell(const mote_group *group, uint32_t slot, int index)
{
    const mote_player *player = &group->players[slot];
    const mote_emission *emission = mote_emission_of(group, slot, index);
    double rate, progress = progress_at(emission, player->clock, &rate);
    return (gpu_cell){
        emission->surplus,
        emission->max,
        emission->next_id,
        emission->periods,
        gpu_bits(progress),
        gpu_bits(rate),
        gpu_bits(emission->cycle),
        gpu_bits(player->clock - mote_skipped_until(player, &group->effect->emitters[index]))};
}

// Free slots too, since the particles of the killed may still have to be cleared.
static void stage_players(const mote_group *group, const mote_pass *pass, gpu_player *players,
                          gpu_cell *cells)
{
    for (uint32_t slot = 0; slot < group->capacity; slot++) {
        const mote_player *player = &group->players[slot];
        bool in_pass = pass && player->roster_place >= pass->first &&
                       player->roster_place < group->count &&
                       group->roster[player->roster_place] == slot;
        players[slot] = (gpu_player){player->roster_place, in_pass && group->stepping[slot],
                                     .step = gpu_bits(player->clock - player->step_start)};
        split_time(player->clock, &players[slot].clock_whole, &players[slot].clock_part);
        for (int i = 0; i < group->effect->emitter_count; i++)
            *cells++ = describe_cell(group, slot, i);
    }
}

// A sorted list of items, their records, then where their candidates start: as in `scratch`.
static void stage_requests(const mote_remote *remote, const gpu_store *store, mote_word *to)
{
    const size_t count = store->requests.count, words = sizeof(gpu_request) / sizeof *to;
    gpu_item *items = (gpu_item *)to;
    gpu_request *records = memcpy(items + count, store->requests.items, count * sizeof *records);
    uint32_t *starts = (uint32_t *)(records + count);
    starts[0] = 0;
    for (size_t i = 0; i < count; i++) {
        items[i] = (gpu_item){remote->group->players[records[i].brood.slot].roster_place,
                              .value = remote->work.requests +
                                       (uint32_t)(count * GPU_WORDS(item) + i * words)};
        starts[i + 1] = MOTE_MIN(starts[i] + records[i].brood.count, GPU_MOST_BIRTHS);
    }
}

static size_t lay_out_inputs(mote_remote *remote)
{
    const mote_group *group = remote->group;
    const size_t emitters = (size_t)group->effect->emitter_count, slots = group->capacity;
    gpu_args *args = &remote->device->args;
    size_t used = MOTE_SHARED_COUNT;
    *args = (gpu_args){(uint32_t)emitters,
                       group->capacity,
                       group->count,
                       .pools_at = (uint32_t)remote->shaders->tables.words,
                       .tallies_at = (uint32_t)mote_gpu_tallies_at(remote),
                       .shares = remote->work.shares,
                       .offsets = remote->work.offsets,
                       .waits = remote->work.marks};
    args->rows_at = mote_gpu_take(&used, (size_t)group->effect->input_count * slots);
    args->players_at = mote_gpu_take(&used, slots * GPU_WORDS(player));
    args->cells_at = mote_gpu_take(&used, slots * emitters * GPU_WORDS(cell));
    args->roster_at = mote_gpu_take(&used, group->count);
    args->queues_at = mote_gpu_take(&used, (emitters + 1) * GPU_WORDS(queue));
    remote->earlier_rows_at = remote->earlier_rows.count
                                  ? mote_gpu_take(&used, remote->earlier_rows.count)
                                  : args->rows_at;
    for (gpu_store *store = remote->stores; store < remote->stores + emitters; store++)
        store->requests_at = mote_gpu_take(&used, mote_gpu_request_words(store));
    return used;
}

bool mote_gpu_begin(mote_remote *remote, const mote_pass *pass)
{
    gpu_device *device = remote->device;
    const mote_group *group = remote->group;
    const gpu_args *args = &device->args;
    size_t words = lay_out_inputs(remote);
    device->staged.count = 0;
    if (!mote_gpu_fit_state(remote) || !MOTE_RESERVE(device->allocator, device->staged, words))
        return false;
    device->staged.count = words;
    mote_word *to = device->staged.items;
    memcpy(to, remote->world->shared, sizeof remote->world->shared);
    memcpy(to + args->rows_at, group->inputs, (args->players_at - args->rows_at) * sizeof *to);
    stage_players(group, pass, (gpu_player *)(to + args->players_at),
                  (gpu_cell *)(to + args->cells_at));
    memcpy(to + args->roster_at, group->roster, group->count * sizeof *to);
    if (remote->earlier_rows.count)
        memcpy(to + remote->earlier_rows_at, remote->earlier_rows.items,
               remote->earlier_rows.count * sizeof *to);
    gpu_queue *queues = (gpu_queue *)(to + args->queues_at);
    for (const gpu_store *store = remote->stores; store < remote->stores + args->emitter_count;
         store++) {
        *queues++ = store->queue;
        if (store->requests.count)
            stage_requests(remote, store, to + store->requests_at);
    }
    *queues = remote->work.reports;
    mote_gpu_bind(device, GPU_STATE, remote->state);
    mote_gpu_bind(device, GPU_SCRATCH, device->scratch);
    return mote_gpu_send_inputs(device);
}

void mote_gpu_choose_pool(const mote_remote *remote, int index)
{
    const mote_emitter *emitter = &remote->group->effect->emitters[index];
    const gpu_store *store = &remote->stores[index];
    gpu_args *args = &remote->device->args;
    args->emitter = (uint32_t)index;
    args->capacity = store->capacity;
    args->column_count = (uint32_t)emitter->column_count;
    args->cap = !emitter->capped ? GPU_UNCAPPED : emitter->recycles ? GPU_RECYCLES : GPU_DROPS;
    args->deaths = store->victims;
    args->death_count_at = mote_gpu_counter(index, GPU_DEATH_COUNTER);
    mote_gpu_bind(remote->device, GPU_PARTICLES, store->particles);
}
