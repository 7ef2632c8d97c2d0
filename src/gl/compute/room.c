// Sizes a group's buffers. The CPU knows its own births ahead of time, but has to foresee those of
// events: from the effect's estimates, how far parents and params exceed them, and the tallies.
#include "effect/file_limits.h"
#include "gl/compute/remote.h"

#define SPARE_PLACES 256
#define FIRINGS_AT_ONCE 4 // of a timer, that a queue allows for

bool mote_gpu_fit_state(mote_remote *remote)
{
    const gpu_device *device = remote->device;
    const gpu_tables *tables = &remote->shaders->tables;
    const size_t slots = remote->group->capacity, first = mote_gpu_tallies_at(remote),
                 emitters = (size_t)remote->group->effect->emitter_count, cells = slots * emitters,
                 words = first + cells * GPU_WORDS(tally);
    if (remote->state.name && slots <= remote->slots)
        return true;
    mote_gpu_cancel_tally(remote);
    gpu_buffer state = {0};
    if (!MOTE_RESERVE(device->allocator, remote->live_at_request, cells) ||
        !MOTE_RESERVE(device->allocator, remote->tallies, cells) ||
        !mote_gpu_reserve(device, &remote->tally_copy, words - tables->words, GL_STREAM_READ) ||
        !mote_gpu_reserve(device, &state, words, GL_DYNAMIC_COPY))
        return false;
    for (size_t i = 0; !remote->state.name && i < tables->placed.count; i++)
        mote_gpu_upload(device, state, tables->placed.items[i].at, tables->placed.items[i].values,
                        tables->placed.items[i].count);
    mote_gpu_zero(device, state, tables->words, words - tables->words);
    mote_gpu_copy(device, state, 0, remote->state, 0, remote->state.words);
    mote_gpu_release(device, &remote->state);
    remote->state = state;
    remote->slots = slots;
    return true;
}

// ---- Foreseeing ----

typedef struct param_probe {
    const mote_group *group;
    uint32_t slot;
    bool defaults;
} param_probe;

static mote_word read_probed_input(const void *context, mote_input input)
{
    const param_probe *probe = context;
    const mote_effect *effect = probe->group->effect;
    if (input.origin != MOTE_FROM_INSTANCE)
        return (mote_word){0};
    int word = input.index - MOTE_INSTANCE_PARAMS;
    for (int i = 0; probe->defaults && word >= 0 && word < 2 * effect->param_words &&
                    i < effect->info.param_count;
         i++) {
        int part = word % effect->param_words - effect->param_offsets[i];
        if (part >= 0 && part < effect->info.params[i].components)
            return (mote_word){effect->info.params[i].value[part]};
    }
    return *mote_input_of(probe->group, probe->slot, input.index);
}

static void probe_emitter(mote_remote *remote, const mote_emitter *emitter, uint32_t slot)
{
    mote_word set[MOTE_MAX_SLOTS], usual[MOTE_MAX_SLOTS];
    if (!emitter->rule_count || emitter->update.output_count > MOTE_MAX_SLOTS)
        return;
    mote_program_evaluate(&emitter->update, read_probed_input, &(param_probe){remote->group, slot},
                          set);
    mote_program_evaluate(&emitter->update, read_probed_input,
                          &(param_probe){remote->group, slot, true}, usual);
    for (const mote_event_rule *rule = emitter->rules; rule < emitter->rules + emitter->rule_count;
         rule++) {
        const mote_word *now = set + rule->first_output, *then = usual + rule->first_output;
        double factor = now[MOTE_FIELD_COUNT].number /
                        MOTE_MAX(then[MOTE_FIELD_COUNT].number, 1.0) *
                        then[MOTE_FIELD_INTERVAL].number / now[MOTE_FIELD_INTERVAL].number;
        if (rule->child >= 0 && factor > remote->stores[rule->child].param_effect)
            remote->stores[rule->child].param_effect = MOTE_MIN(factor, MOTE_MAX_FAN_OUT);
    }
}

// A sample particle shows what new params do to the number of children.
void mote_gpu_probe_params(mote_remote *remote, const mote_pass *pass)
{
    const mote_group *group = remote->group;
    const mote_effect *effect = group->effect;
    MOTE_EACH_SLOT (slot, pass) {
        bool changed = false;
        for (int i = MOTE_INSTANCE_PARAMS; i < MOTE_INSTANCE_PARAMS + effect->param_words; i++) {
            mote_input input = {MOTE_FROM_INSTANCE, (uint16_t)i};
            mote_word before = remote->updating
                                   ? *mote_input_of(group, slot, i + effect->param_words)
                                   : read_probed_input(&(param_probe){group, slot, true}, input);
            changed |= mote_input_of(group, slot, i)->bits != before.bits;
        }
        for (int i = 0; changed && i < effect->emitter_count; i++)
            probe_emitter(remote, &effect->emitters[i], slot);
    }
}

static size_t largest_capacity(const mote_remote *remote, const mote_emitter *emitter)
{
    // A particle's words in its pool, in a drawing, or in the lists that keep to a cap.
    int most = MOTE_MAX(emitter->column_count + 1, emitter->draw.output_count);
    size_t words = (size_t)MOTE_MAX(most, emitter->capped ? 4 * (int)GPU_WORDS(item) : 1);
    size_t budget = remote->world->desc.max_particles;
    return MOTE_MIN((remote->device->block_words - GPU_COMMAND_WORDS) / words,
                    budget + budget / 2 + SPARE_PLACES);
}

static double sum_of_caps(const mote_group *group, int emitter)
{
    double sum = 0;
    for (uint32_t place = 0; place < group->count; place++)
        sum += mote_emission_of(group, group->roster[place], emitter)->max;
    return sum;
}

static void choose_capacities(mote_remote *remote, size_t instances)
{
    const mote_group *group = remote->group;
    const mote_effect *effect = group->effect;
    // Over its estimate, and the least that this comes to, as its parents pass them on.
    double excess[MOTE_MAX_EMITTERS] = {0}, least[MOTE_MAX_EMITTERS] = {0};
    for (const int *index = effect->order; index < effect->order + effect->emitter_count; index++) {
        const mote_emitter *emitter = &effect->emitters[*index];
        gpu_store *store = &remote->stores[*index];
        double estimate = (double)emitter->capacity * (double)instances;
        double known = (double)group->pools[*index].count + (double)store->admissible;
        double foreseen = MOTE_MAX(estimate * MOTE_MAX(excess[*index], 1), least[*index]) *
                          MOTE_MAX(store->param_effect, 1);
        if (emitter->capped && emitter->has_parent && group->count)
            foreseen = MOTE_MAX(MOTE_MIN(foreseen, sum_of_caps(group, *index)), estimate);
        double needed = MOTE_MAX(MOTE_MAX(known, foreseen), (double)store->least_capacity);
        // The dead take room until the next compaction, and the estimates for events are rough.
        double safe = needed * (emitter->has_parent ? 2 : 1.125),
               ample = needed * (emitter->has_parent ? 2.5 : 1.5) + SPARE_PLACES;
        store->wanted_capacity = (uint32_t)MOTE_MAX(
            MOTE_MIN(safe > store->capacity ? ample : 0, (double)largest_capacity(remote, emitter)),
            store->capacity);
        for (int i = 0; i < emitter->rule_count; i++) {
            int child = emitter->rules[i].child;
            if (child < 0)
                continue;
            excess[child] = MOTE_MAX(excess[child], needed / MOTE_MAX(estimate, 1));
            least[child] = effect->emitters[child].capacity ? 0 : MOTE_MAX(least[child], needed);
        }
    }
}

// ---- The scratch ----

// How many events may come in one generation, for a child or, with -1, for the host.
static size_t most_events(const mote_remote *remote, int child)
{
    const mote_effect *effect = remote->group->effect;
    size_t events = 0, largest = child < 0 ? 0 : remote->stores[child].wanted_capacity,
           own = largest;
    for (int i = 0; i < effect->emitter_count; i++)
        for (int j = 0; j < effect->emitters[i].rule_count; j++) {
            const mote_event_rule *rule = &effect->emitters[i].rules[j];
            size_t parents = remote->stores[i].wanted_capacity;
            if (child < 0 ? !rule->report : rule->child != child)
                continue;
            bool repeats = child >= 0 && rule->kind == MOTE_EVENT_TIMER;
            parents = repeats ? MOTE_MAX(FIRINGS_AT_ONCE * parents, own) : parents;
            events += parents;
            largest = MOTE_MAX(largest, parents);
        }
    // Each brood brings a child at least, unless a cap refuses it.
    return MOTE_MIN(events, child < 0 || effect->emitters[child].capped ? largest : own);
}

static gpu_queue take_queue(size_t *used, size_t room, size_t record_words, int sides)
{
    size_t side_words = mote_gpu_list_words(room) + room * record_words;
    return (gpu_queue){mote_gpu_take(used, (size_t)sides * side_words), (uint32_t)room,
                       (uint32_t)side_words};
}

static size_t lay_out_scratch(mote_remote *remote, int halvings)
{
    const mote_effect *effect = remote->group->effect;
    size_t used = mote_gpu_counter(effect->emitter_count + 1, 0);
    size_t particles = 0, broods = 0, requests = 0;
    for (int i = 0; i < effect->emitter_count; i++) {
        const mote_emitter *emitter = &effect->emitters[i];
        gpu_store *store = &remote->stores[i];
        store->queue =
            take_queue(&used, most_events(remote, i) >> halvings,
                       GPU_WORDS(brood) + MOTE_FIELD_INHERITED + (size_t)emitter->inherited_count,
                       1 + remote->cyclic);
        store->victims =
            mote_gpu_take(&used, emitter->capped ? mote_gpu_list_words(store->wanted_capacity) : 0);
        particles = MOTE_MAX(particles, store->wanted_capacity);
        broods = MOTE_MAX(broods, store->queue.room);
        requests = MOTE_MAX(requests, mote_gpu_request_words(store));
    }
    gpu_workspace *work = &remote->work;
    work->reports = take_queue(&used, most_events(remote, -1) >> halvings,
                               GPU_WORDS(report) + MOTE_FIELD_INHERITED, 1);
    work->marks = mote_gpu_take(&used, mote_gpu_scan_words(particles) + 1);
    work->starts = mote_gpu_take(&used, mote_gpu_scan_words(broods));
    work->shares = mote_gpu_take(&used, (size_t)remote->group->capacity * GPU_WORDS(share));
    work->offsets = mote_gpu_take(&used, mote_gpu_scan_words(remote->group->capacity));
    work->requests = mote_gpu_take(&used, requests);
    return used;
}

// Queues have room for all the parents to fire at once, which is rare, so they give way first.
static bool reserve_scratch(mote_remote *remote)
{
    gpu_device *device = remote->device;
    size_t refused = SIZE_MAX;
    for (int halvings = 0; halvings < 32; halvings++) {
        size_t words = lay_out_scratch(remote, halvings);
        if (words < refused && mote_gpu_reserve(device, &device->scratch, words, GL_DYNAMIC_COPY))
            return true;
        refused = words;
    }
    return false;
}

bool mote_gpu_plan_room(mote_remote *remote, size_t instances)
{
    choose_capacities(remote, instances);
    if (reserve_scratch(remote))
        return true;
    remote->world->out_of_memory = true;
    for (int i = 0; i < remote->group->effect->emitter_count; i++)
        remote->stores[i].wanted_capacity = remote->stores[i].capacity;
    return reserve_scratch(remote);
}

// ---- Pools ----

// Moves the living to the front of `spare`, which holds `capacity`, and swaps the two buffers.
static void move_particles(mote_remote *remote, int index, uint32_t capacity)
{
    gpu_device *device = remote->device;
    gpu_store *store = &remote->stores[index];
    if (store->end) {
        mote_gpu_choose_pool(remote, index);
        mote_gpu_choose_list(device, remote->work.marks, store->end);
        uint32_t marks = device->args.from = remote->work.marks + 1;
        mote_gpu_run(device, device->kernels.mark, store->end);
        mote_gpu_scan(device, marks, false);
        device->args.from = marks;
        device->args.new_capacity = capacity;
        mote_gpu_bind(device, GPU_INPUTS, store->spare);
        mote_gpu_run(device, device->kernels.move, store->end);
        mote_gpu_bind(device, GPU_INPUTS, device->inputs);
    }
    gpu_buffer emptied = store->particles;
    store->particles = store->spare;
    store->spare = emptied;
    store->capacity = capacity;
    store->steps_since_compaction = 0;
    if (!remote->group->effect->emitters[index].has_parent)
        store->end = (uint32_t)MOTE_MIN(store->end, remote->group->pools[index].count);
}

void mote_gpu_compact(mote_remote *remote, int index)
{
    move_particles(remote, index, remote->stores[index].capacity);
}

static bool grow_pool(mote_remote *remote, int index)
{
    const gpu_device *device = remote->device;
    gpu_store *store = &remote->stores[index];
    size_t words = (size_t)store->wanted_capacity *
                   ((size_t)remote->group->effect->emitters[index].column_count + 1);
    gpu_buffer second = {0};
    bool room = mote_gpu_reserve(device, &second, words, GL_DYNAMIC_COPY) &&
                mote_gpu_reserve(device, &store->spare, words, GL_DYNAMIC_COPY);
    if (room)
        move_particles(remote, index, store->wanted_capacity);
    mote_gpu_release(device, room ? &store->spare : &second);
    store->spare = room ? second : store->spare;
    return room;
}

bool mote_gpu_grow_pools(mote_remote *remote)
{
    bool grown = true;
    remote->group->remote_bytes_reserved = 0;
    for (int i = 0; i < remote->group->effect->emitter_count; i++) {
        const gpu_store *store = &remote->stores[i];
        grown &= store->wanted_capacity <= store->capacity || grow_pool(remote, i);
        remote->group->remote_bytes_reserved +=
            (store->particles.words + store->spare.words) * sizeof(mote_word);
    }
    return grown;
}
