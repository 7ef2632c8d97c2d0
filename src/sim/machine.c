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
    pass->world->round++;
    for (size_t i = first_page; i < pool->pages.count; i++)
        mixed += pool->pages.items[i].owner == MOTE_MIXED ? pool->pages.items[i].count : 0;
    // Comparing the instances pays only when they are fewer than the particles to gather for.
    bool worth_comparing = mixed > pass->group->count - pass->first;
    for (int i = 0; i < program->input_count; i++)
        pass->world->same_for_all[i] = worth_comparing &&
                                       program->inputs[i].origin == MOTE_FROM_INSTANCE &&
                                       all_agree(pass, program->inputs[i].index);
}

static void plan_for_page(const mote_pass *pass, const mote_program *program, const mote_page *page,
                          mote_machine *machine)
{
    const mote_world *world = pass->world;
    mote_slot *slot = machine->slots;
    mote_word *room = machine->registers;
    for (int i = 0; i < program->constant_count; i++)
        *slot++ = (mote_slot){NULL, program->constants[i]};
    for (int i = 0; i < program->input_count; i++, slot++, room += MOTE_REGISTER_WORDS) {
        mote_input input = program->inputs[i];
        *slot = (mote_slot){room};
        if (input.origin == MOTE_FROM_FEED)
            slot->words = world->feeds + (size_t)input.index * MOTE_PAGE_SIZE;
        if (input.origin == MOTE_FROM_SHARED)
            slot->value = world->shared[input.index];
        else if (input.origin == MOTE_FROM_COLUMN && mote_column_is_level(page, input.index))
            slot->value = *mote_page_column(page, input.index);
        else if (input.origin == MOTE_FROM_INSTANCE &&
                 (page->owner != MOTE_MIXED || world->same_for_all[i]))
            slot->value = *mote_input_of(pass->group, mote_page_owner(page, 0), input.index);
        else
            slot->varies = true;
    }
    for (; slot < machine->slots + program->slot_count + MOTE_SCRATCH_REGISTERS;
         room += MOTE_REGISTER_WORDS)
        *slot++ = (mote_slot){room};
    mote_plan_calls(world->kernels, program, machine);
    machine->round = world->round;
    machine->owner = page->owner;
    machine->level_columns = page->level_columns;
}

static bool plan_fits(const mote_pass *pass, const mote_program *program, const mote_page *page,
                      const mote_machine *machine)
{
    if (machine->round != pass->world->round || machine->owner != page->owner ||
        machine->level_columns != page->level_columns)
        return false;
    const mote_slot *slots = machine->slots + program->constant_count;
    for (int i = 0; page->level_columns && i < program->input_count; i++)
        if (program->inputs[i].origin == MOTE_FROM_COLUMN && !slots[i].varies &&
            slots[i].value.bits != mote_page_column(page, program->inputs[i].index)->bits)
            return false;
    return true;
}

const mote_slot *mote_run_page_ahead(const mote_pass *pass, const mote_program *program,
                                     const mote_page *page, int worker, mote_outlook outlook)
{
    mote_world *world = pass->world;
    mote_machine *machine = &world->machines[worker];
    if (!plan_fits(pass, program, page, machine))
        plan_for_page(pass, program, page, machine);
    for (uint32_t i = page->count; page->owner == MOTE_MIXED && i % MOTE_BUNDLE; i++)
        page->owners[i] = 0;
    mote_slot *slot = machine->slots + program->constant_count;
    const mote_input *input = program->inputs; // NULL in an empty program
    for (int left = program->input_count; left; left--, input++, slot++)
        if (input->origin == MOTE_FROM_COLUMN)
            slot->words = mote_page_column(page, input->index);
        else if (input->origin == MOTE_FROM_INSTANCE && slot->varies)
            world->kernels->gather(slot->words, mote_input_of(pass->group, 0, input->index),
                                   page->owners, page->count);
    world->kernels->run(program, machine, page->count, outlook);
    return machine->slots;
}

const mote_slot *mote_run_page(const mote_pass *pass, const mote_program *program,
                               const mote_page *page, int worker)
{
    return mote_run_page_ahead(pass, program, page, worker, (mote_outlook){0});
}

mote_word *mote_spare_registers(const mote_pass *pass, int worker)
{
    return pass->world->machines[worker].registers +
           ((size_t)pass->group->effect->most_slots + MOTE_SCRATCH_REGISTERS) * MOTE_REGISTER_WORDS;
}
