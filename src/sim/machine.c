// Connects a program's inputs to a page and its instances.
#include "sim/world.h"

static bool all_agree(const mote_pass *pass, int input)
{
    const mote_word *row = mote_input_of(pass->group, 0, input);
    uint32_t first = row[pass->group->roster[pass->first]].bits;
    MOTE_EACH_SLOT (slot, pass)
        if (row[slot].bits != first)
            return false;
    return true;
}

void mote_prepare_program(const mote_pass *pass, const mote_program *program, const mote_pool *pool,
                          size_t first_page)
{
    size_t mixed = 0;
    for (size_t i = first_page; i < pool->pages.count; i++)
        mixed += pool->pages.items[i].owner == MOTE_MIXED ? pool->pages.items[i].count : 0;
    // Comparing the instances pays only when they are fewer than the particles to gather for.
    bool worth_comparing = mixed > pass->group->count - pass->first;
    for (int i = 0; i < program->input_count; i++)
        pass->world->same_for_all[i] = worth_comparing &&
                                       program->inputs[i].origin == MOTE_FROM_INSTANCE &&
                                       all_agree(pass, program->inputs[i].index);
}

static mote_slot uniform_slot(mote_word *words, mote_word value)
{
    for (int lane = 0; lane < MOTE_BUNDLE; lane++)
        words[lane] = value;
    return (mote_slot){words, 0};
}

static mote_slot bind_input(const mote_pass *pass, const mote_page *page, mote_input input,
                            bool same_for_all, mote_word *room)
{
    const mote_world *world = pass->world;
    if (input.origin == MOTE_FROM_COLUMN)
        return (mote_slot){mote_page_column(page, input.index), UINT32_MAX};
    if (input.origin == MOTE_FROM_FEED)
        return (mote_slot){world->feeds + (size_t)input.index * MOTE_PAGE_SIZE, UINT32_MAX};
    if (input.origin == MOTE_FROM_SHARED)
        return uniform_slot(room, world->shared[input.index]);
    const mote_word *row = mote_input_of(pass->group, 0, input.index);
    if (page->owner != MOTE_MIXED || same_for_all)
        return uniform_slot(room, row[mote_page_owner(page, 0)]);
    world->kernels->gather(room, row, page->owners, page->count);
    return (mote_slot){room, UINT32_MAX};
}

const mote_slot *mote_run_page(const mote_pass *pass, const mote_program *program,
                               const mote_page *page, int worker)
{
    const mote_world *world = pass->world;
    const mote_machine *machine = &world->machines[worker];
    for (uint32_t i = page->count; page->owner == MOTE_MIXED && i % MOTE_BUNDLE; i++)
        page->owners[i] = 0;
    mote_slot *slot = machine->slots;
    mote_word *room = machine->registers;
    for (int i = 0; i < program->constant_count; i++)
        *slot++ = (mote_slot){(mote_word *)program->constants + (size_t)i * MOTE_BUNDLE, 0};
    for (int i = 0; i < program->input_count; i++, room += MOTE_REGISTER_WORDS)
        *slot++ = bind_input(pass, page, program->inputs[i], world->same_for_all[i], room);
    for (; slot < machine->slots + program->slot_count; room += MOTE_REGISTER_WORDS)
        *slot++ = (mote_slot){room, 0};
    world->kernels->run(program, machine->slots, machine->regions, page->count);
    return machine->slots;
}

mote_word *mote_spare_registers(const mote_pass *pass, int worker)
{
    return pass->world->machines[worker].registers +
           (size_t)pass->group->effect->most_slots * MOTE_REGISTER_WORDS;
}
