#include "sim/group.h"

#include "base/hash.h"

static bool reads_cycle(const mote_emitter *emitter)
{
    for (int kind = 0; kind < MOTE_PROGRAM_KINDS; kind++) {
        const char *name;
        const mote_program *program = mote_emitter_program(emitter, kind, &name);
        if (mote_program_reads(program, MOTE_FROM_INSTANCE,
                               emitter->first_input + MOTE_EMITTER_PROGRESS) ||
            mote_program_reads(program, MOTE_FROM_INSTANCE,
                               emitter->first_input + MOTE_EMITTER_CYCLE))
            return true;
    }
    return false;
}

// The birth program writes every column, so it tells what each of them means.
static uint64_t hash_layout(uint64_t hash, const mote_emitter *emitter)
{
    hash = mote_hash_bytes(hash, &emitter->column_count, sizeof emitter->column_count);
    hash = mote_hash_bytes(hash, &emitter->first_input, sizeof emitter->first_input);
    hash = mote_hash_bytes(hash, &emitter->burst_count, sizeof emitter->burst_count);
    for (int i = 0; i < emitter->birth.instruction_count; i++) {
        const mote_instruction *step = &emitter->birth.instructions[i];
        hash = mote_hash_bytes(hash, &step->op, sizeof step->op);
        hash = mote_hash_bytes(hash, &step->result, sizeof step->result);
        hash = mote_hash_bytes(hash, step->operands, sizeof step->operands);
    }
    return hash;
}

mote_group *mote_group_create(const mote_allocator *allocator, const mote_effect *effect, int layer)
{
    mote_group *group = mote_alloc_zeroed(
        allocator, 1, sizeof *group + (size_t)effect->emitter_count * sizeof(mote_pool));
    if (!group)
        return NULL;
    mote_effect_retain(effect);
    group->effect = effect;
    group->layer = layer;
    for (int i = 0; i < effect->emitter_count; i++) {
        group->pools[i] = (mote_pool){&effect->emitters[i], i, reads_cycle(&effect->emitters[i])};
        group->pools[i].first_burst = group->burst_count;
        group->burst_count += effect->emitters[i].burst_count;
        group->layout = hash_layout(group->layout, &effect->emitters[i]);
    }
    return group;
}

static void free_slot_arrays(const mote_group *group, const mote_allocator *allocator)
{
    mote_free(allocator, group->roster);
    mote_free(allocator, group->players);
    mote_free(allocator, group->emissions);
    mote_free(allocator, group->bursts);
    mote_free(allocator, group->stepping);
    mote_free(allocator, group->inputs);
}

void mote_group_destroy(mote_group *group, const mote_allocator *allocator)
{
    for (int i = 0; i < group->effect->emitter_count; i++)
        mote_pool_release(&group->pools[i], allocator);
    free_slot_arrays(group, allocator);
    mote_effect_release(group->effect);
    mote_free(allocator, group);
}

static void *widened(const mote_allocator *allocator, const void *old, size_t old_slots,
                     size_t slots, size_t slot_size)
{
    void *items = mote_alloc_zeroed(allocator, slots, slot_size);
    return items && old_slots ? memcpy(items, old, old_slots * slot_size) : items;
}

bool mote_group_reserve_slots(mote_group *group, const mote_allocator *allocator, size_t slots)
{
    if (slots <= group->capacity)
        return true;
    size_t old = group->capacity, emitters = (size_t)group->effect->emitter_count;
    slots = MOTE_MAX(slots, old + old / 2);
    mote_group grown = *group;
    grown.capacity = (uint32_t)slots;
    grown.roster = widened(allocator, group->roster, old, slots, sizeof *grown.roster);
    grown.players = widened(allocator, group->players, old, slots, sizeof *grown.players);
    grown.emissions =
        widened(allocator, group->emissions, old, slots, emitters * sizeof *grown.emissions);
    grown.bursts = widened(allocator, group->bursts, old, slots,
                           (size_t)group->burst_count * sizeof *grown.bursts);
    grown.stepping = widened(allocator, group->stepping, old, slots, 1);
    grown.inputs = mote_alloc_zeroed(allocator, slots,
                                     (size_t)group->effect->input_count * sizeof *grown.inputs);
    if (!grown.roster || !grown.players || !grown.emissions || !grown.bursts || !grown.stepping ||
        !grown.inputs) {
        free_slot_arrays(&grown, allocator);
        return false;
    }
    for (int input = 0; old && input < group->effect->input_count; input++)
        memcpy(mote_input_of(&grown, 0, input), mote_input_of(group, 0, input),
               old * sizeof *grown.inputs);
    for (size_t slot = old; slot < slots; slot++)
        grown.roster[slot] = (uint32_t)slot;
    free_slot_arrays(group, allocator);
    memcpy(group, &grown, offsetof(mote_group, pools));
    return true;
}

uint32_t mote_group_take_slot(mote_group *group)
{
    uint32_t slot = group->roster[group->count];
    memset(&group->players[slot], 0, sizeof group->players[slot]);
    memset(mote_emission_of(group, slot, 0), 0,
           (size_t)group->effect->emitter_count * sizeof(mote_emission));
    group->players[slot].roster_place = group->count++;
    return slot;
}

void mote_group_swap_places(mote_group *group, uint32_t first, uint32_t second)
{
    uint32_t a = group->roster[first], b = group->roster[second];
    group->roster[group->players[a].roster_place = second] = a;
    group->roster[group->players[b].roster_place = first] = b;
}
