// One sub-step of a group: all its instances share each dispatch.
#include "gl/compute/remote.h"

#define STEPS_PER_COMPACTION 16
#define STEPS_PER_TALLY 8

bool mote_gpu_is_empty(const mote_remote *remote)
{
    for (int i = 0; i < remote->group->effect->emitter_count; i++)
        if (remote->group->pools[i].count)
            return false;
    return true;
}

// The work waits for mote_gpu_advance, which knows how much room the sub-step needs.
void mote_gpu_update(const mote_pass *pass)
{
    const mote_group *group = pass->group;
    mote_remote *remote = group->remote;
    remote->updating = true;
    bool reads_cycle = false;
    for (int i = 0; i < group->effect->emitter_count; i++)
        reads_cycle |= group->pools[i].reads_cycle;
    size_t words = (size_t)group->effect->input_count * group->capacity;
    if (!reads_cycle || !mote_had_memory(pass->world, MOTE_RESERVE(pass->world->allocator,
                                                                   remote->earlier_rows, words)))
        return;
    memcpy(remote->earlier_rows.items, group->inputs, words * sizeof(mote_word));
    remote->earlier_rows.count = words;
}

static void run_emitter(mote_remote *remote, int index, size_t particles)
{
    gpu_args *args = &remote->device->args;
    mote_gpu_run(remote->device, remote->shaders->emitters[index].step, particles);
    args->first_tie += args->capacity * (uint32_t)remote->group->effect->emitters[index].rule_count;
}

static void update_pools(mote_remote *remote)
{
    gpu_args *args = &remote->device->args;
    uint32_t rows_at = args->rows_at;
    args->rows_at = remote->earlier_rows_at;
    args->stage = GPU_UPDATING;
    for (int i = 0; i < remote->group->effect->emitter_count; i++)
        if (remote->stores[i].end) {
            mote_gpu_choose_pool(remote, i);
            run_emitter(remote, i, remote->stores[i].end);
        }
    args->rows_at = rows_at;
}

static uint32_t allowance_of(const mote_remote *remote, int index)
{
    const mote_world *world = remote->world;
    size_t others = world->stats.particles - remote->group->pools[index].count;
    return (uint32_t)(world->desc.max_particles - MOTE_MIN(others, world->desc.max_particles));
}

// The chosen list is the round's broods, at `items` and with their `starts`.
static void bear_round(mote_remote *remote, int index, size_t most_births)
{
    gpu_device *device = remote->device;
    gpu_args *args = &device->args;
    gpu_store *store = &remote->stores[index];
    mote_gpu_run(device, device->kernels.allot, args->place_count);
    if (args->cap == GPU_DROPS) {
        mote_gpu_run(device, device->kernels.wait, store->most_deaths);
        mote_gpu_choose_list(device, args->death_count_at, store->most_deaths);
        mote_gpu_scan(device, args->waits, true);
    }
    mote_gpu_choose_list(device, MOTE_NONE, args->place_count);
    mote_gpu_scan(device, args->offsets, false);
    args->allowance = most_births ? allowance_of(remote, index) : 0;
    mote_gpu_run(device, device->kernels.plan, 1);
    most_births = MOTE_MIN(most_births, store->capacity);
    if (most_births)
        run_emitter(remote, index, most_births);
    store->end = (uint32_t)MOTE_MIN(store->end + most_births, store->capacity);
}

static void bear_requests(mote_remote *remote, int index)
{
    gpu_device *device = remote->device;
    const gpu_store *store = &remote->stores[index];
    size_t words = mote_gpu_request_words(store), count = store->requests.count;
    mote_gpu_copy(device, device->scratch, remote->work.requests, device->inputs,
                  store->requests_at, words);
    device->args.stage = GPU_BEARING_RUNS;
    device->args.items = remote->work.requests;
    device->args.starts = remote->work.requests + (uint32_t)(words - count - 1);
    mote_gpu_choose_list(device, MOTE_NONE, count);
    bear_round(remote, index, store->admissible);
    for (const gpu_request *request = store->requests.items;
         request < store->requests.items + count; request++) {
        const mote_emission *emission = mote_emission_of(remote->group, request->brood.slot, index);
        // A bound above the budget is made exact at the end of the sub-step.
        size_t most = remote->world->desc.max_particles + 1;
        most = MOTE_MIN(most - MOTE_MIN(emission->live, most),
                        device->args.cap == GPU_UNCAPPED ? most : emission->max);
        mote_gpu_add_live(remote, request->brood.slot, index,
                          (int64_t)MOTE_MIN(request->brood.count, most));
    }
}

// What is left after the last generation is only counted as dropped.
static void bear_children(mote_remote *remote, int index, int generation)
{
    gpu_device *device = remote->device;
    const gpu_store *store = &remote->stores[index];
    const gpu_queue *queue = &store->queue;
    device->args.stage = GPU_BEARING_CHILDREN;
    device->args.starts = remote->work.starts;
    mote_gpu_choose_list(device, mote_gpu_counter(index, generation), queue->room);
    device->args.items = mote_gpu_sort(
        device, queue->at + (uint32_t)generation % 2 * queue->side_words, queue->room);
    mote_gpu_run(device, device->kernels.weigh, queue->room);
    mote_gpu_scan(device, remote->work.starts, false);
    bear_round(remote, index, generation < GPU_GENERATIONS ? store->capacity : 0);
}

static void bear_in_pool(mote_remote *remote, int index, int generation)
{
    gpu_device *device = remote->device;
    gpu_store *store = &remote->stores[index];
    bool has_requests = !generation && store->requests.count;
    store->most_deaths = generation ? store->most_deaths : store->end;
    if (!generation && store->end &&
        (store->queue.room || store->end + store->admissible > store->capacity ||
         ++store->steps_since_compaction >= STEPS_PER_COMPACTION))
        mote_gpu_compact(remote, index);
    if (!has_requests && !store->queue.room)
        return;
    mote_gpu_choose_pool(remote, index);
    if (!generation && device->args.cap == GPU_DROPS) {
        mote_gpu_choose_list(device, device->args.death_count_at, store->most_deaths);
        store->sorted_deaths = mote_gpu_sort(device, store->victims, store->capacity);
    }
    device->args.deaths = store->sorted_deaths;
    device->args.generation = (uint32_t)generation;
    if (has_requests)
        bear_requests(remote, index);
    if (store->queue.room)
        bear_children(remote, index, generation);
}

static bool may_exceed_cap(const mote_remote *remote, const mote_pass *pass, int index)
{
    MOTE_EACH_SLOT (slot, pass) {
        const mote_emission *emission = mote_emission_of(pass->group, slot, index);
        if (emission->live > emission->max)
            return true;
    }
    return remote->stores[index].queue.room;
}

static void recycle(mote_remote *remote, int index)
{
    gpu_device *device = remote->device;
    const gpu_store *store = &remote->stores[index];
    mote_gpu_choose_pool(remote, index);
    mote_gpu_choose_list(device, device->args.death_count_at, store->end);
    device->args.items = store->victims;
    mote_gpu_run(device, device->kernels.nominate, store->end);
    device->args.items = mote_gpu_sort(device, store->victims, store->capacity);
    mote_gpu_run(device, device->kernels.evict, store->end);
}

static void step_pools(mote_remote *remote, const mote_pass *pass)
{
    const mote_effect *effect = pass->group->effect;
    gpu_device *device = remote->device;
    mote_gpu_zero(device, device->scratch, 0, mote_gpu_counter(effect->emitter_count + 1, 0));
    if (remote->updating)
        update_pools(remote);
    for (int generation = 0; generation <= (remote->cyclic ? GPU_GENERATIONS : 0); generation++)
        for (const int *index = effect->order; index < effect->order + effect->emitter_count;
             index++)
            bear_in_pool(remote, *index, generation);
    for (int i = 0; i < effect->emitter_count; i++)
        if (effect->emitters[i].capped && effect->emitters[i].recycles && remote->stores[i].end &&
            may_exceed_cap(remote, pass, i))
            recycle(remote, i);
}

// Whether an instance has no more births of its own, and only waits for its particles to die.
static bool any_winding_down(const mote_pass *pass, bool stopped_too)
{
    MOTE_EACH_SLOT (slot, pass) {
        const mote_player *player = &pass->group->players[slot];
        if (!player->running && (stopped_too || (!player->stopped && !player->is_echo)))
            return true;
    }
    return false;
}

static bool run_on_device(mote_remote *remote, const mote_pass *pass)
{
    mote_world *world = pass->world;
    const mote_group *group = pass->group;
    if (!mote_gpu_plan_room(remote, MOTE_MAX(group->count, group->reserved_instances)) ||
        !mote_gpu_begin(remote, pass))
        return false;
    mote_had_memory(world, mote_gpu_grow_pools(remote));
    // A restart happens at the very moment of the last death, so that has to be waited for.
    bool awaits_restart = group->effect->restarts && any_winding_down(pass, false);
    remote->device->args.times_deaths = awaits_restart;
    step_pools(remote, pass);
    remote->exact = false;
    if (remote->work.reports.room)
        mote_had_memory(world, mote_gpu_read_reports(remote, pass));
    if (awaits_restart || world->stats.particles > world->desc.max_particles)
        mote_had_memory(world, mote_gpu_count_exactly(remote));
    else if (!remote->tally_fence &&
             (remote->steps_since_request >= STEPS_PER_TALLY || any_winding_down(pass, true)))
        mote_gpu_request_tally(remote);
    return true;
}

void mote_gpu_advance(const mote_pass *pass)
{
    mote_remote *remote = pass->group->remote;
    const int emitters = pass->group->effect->emitter_count;
    bool has_requests = false, done = true;
    for (int i = 0; i < emitters; i++)
        has_requests |= remote->stores[i].requests.count > 0;
    mote_gpu_probe_params(remote, pass);
    if (has_requests || !mote_gpu_is_empty(remote)) {
        mote_gpu_enter(remote->device);
        mote_gpu_poll_tally(remote);
        done = mote_had_memory(pass->world, run_on_device(remote, pass));
        mote_gpu_leave(remote->device);
    }
    for (gpu_store *store = remote->stores; store < remote->stores + emitters; store++) {
        for (size_t i = 0; !done && i < store->requests.count; i++)
            pass->world->stats.dropped += store->requests.items[i].brood.count;
        store->requests.count = store->admissible = 0;
    }
    remote->updating = false;
    remote->earlier_rows.count = 0;
}

static bool clear_pools(mote_remote *remote)
{
    const mote_group *group = remote->group;
    gpu_device *device = remote->device;
    if (!mote_gpu_begin(remote, NULL))
        return false;
    bool any_live = false;
    for (uint32_t slot = 0; slot < group->capacity; slot++)
        for (int i = 0; i < group->effect->emitter_count; i++)
            any_live |= mote_emission_of(group, slot, i)->surplus && group->players[slot].live;
    for (int i = 0; i < group->effect->emitter_count; i++) {
        if (!group->pools[i].surplus || !remote->stores[i].capacity)
            continue;
        mote_gpu_choose_pool(remote, i);
        device->args.most = any_live ? remote->stores[i].end : 0;
        mote_gpu_run(device, device->kernels.clear, MOTE_MAX(device->args.most, group->capacity));
    }
    return true;
}

// If memory is short, the surplus stays and the next sub-step tries again.
void mote_gpu_clear(mote_remote *remote)
{
    mote_group *group = remote->group;
    mote_gpu_enter(remote->device);
    bool cleared = mote_had_memory(remote->world, clear_pools(remote));
    bool in_play = false;
    for (int i = 0; cleared && i < group->effect->emitter_count; i++) {
        for (uint32_t slot = 0; group->pools[i].surplus && slot < group->capacity; slot++) {
            mote_emission *emission = mote_emission_of(group, slot, i);
            if (!emission->surplus)
                continue;
            mote_gpu_add_live(remote, slot, i, -(int64_t)emission->live);
            remote->live_at_request.items[emission - group->emissions] = MOTE_NONE;
            emission->surplus = 0;
            in_play |= !group->players[slot].killed && !group->players[slot].fresh;
        }
        group->pools[i].surplus = 0;
    }
    remote->exact = false;
    // A stall has cleared only some emitters, and the rest may have children that are not counted.
    if (in_play)
        mote_had_memory(remote->world, mote_gpu_count_exactly(remote));
    mote_gpu_leave(remote->device);
}
