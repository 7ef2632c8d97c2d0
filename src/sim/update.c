// Steps pages in parallel. Each writes its deaths and events to a part of the world's buffers that
// is its own, and these are read in page order, so threads never change the result.
#include "sim/world.h"

#define MOST_EVENT_WORDS (2 << 20) // in one batch, unless a single page needs more
// Handing a page to another core costs about as much as a short program, so it takes this many
// instructions, over all pages, to be worth a worker.
#define INSTRUCTIONS_PER_WORKER 256

typedef struct update_batch {
    const mote_pass *pass;
    mote_pool *pool;
    mote_page *pages;
    bool newborn;
} update_batch;

static size_t record_words(const mote_emitter *emitter)
{
    return MOTE_BROOD_FIELDS + (size_t)emitter->widest_rule;
}

size_t mote_event_words(const mote_emitter *emitter)
{
    return MOTE_PAGE_SIZE * (size_t)emitter->rule_count * record_words(emitter);
}

size_t mote_batch_pages(const mote_emitter *emitter)
{
    size_t fitting = MOST_EVENT_WORDS / (mote_event_words(emitter) + 1);
    return MOTE_MAX(1, MOTE_MIN(fitting, MOTE_BATCH_PAGES));
}

// Finds the particles whose instances sit this sub-step out, and returns their number.
static uint32_t find_resting(const mote_pass *pass, const mote_page *page, mote_lanes *resting)
{
    uint32_t count = 0;
    *resting = (mote_lanes){{0}};
    if (pass->all_stepping || page->owner != MOTE_MIXED)
        return pass->all_stepping || pass->group->stepping[page->owner] ? 0 : page->count;
    for (uint32_t i = 0; i < page->count; i++) {
        uint32_t rests = !pass->group->stepping[page->owners[i]];
        resting->bits[i / 64] |= (uint64_t)rests << i % 64;
        count += rests;
    }
    return count;
}

#define EACH_LANE(lane, lanes, invert, count) \
    for (uint32_t(lane) = mote_next_lane((lanes), 0, (invert)); (lane) < (count); \
         (lane) = mote_next_lane((lanes), (lane) + 1, (invert)))

static void copy_resting(mote_word *to, const mote_word *from, const mote_pool *pool,
                         const mote_lanes *resting)
{
    size_t words = (size_t)pool->emitter->column_count * MOTE_PAGE_SIZE;
    EACH_LANE (lane, resting, false, MOTE_PAGE_SIZE)
        for (size_t at = lane; at < words; at += MOTE_PAGE_SIZE)
            to[at] = from[at];
}

static uint32_t record_events(const update_batch *batch, const mote_page *page,
                              const mote_slot *slots, const mote_lanes *resting, mote_word *record)
{
    const mote_emitter *emitter = batch->pool->emitter;
    uint32_t count = 0;
    for (int index = 0; index < emitter->rule_count; index++) {
        const mote_event_rule *rule = &emitter->rules[index];
        const uint16_t *fields = emitter->update.outputs + rule->first_output;
        mote_lanes fired;
        if (!batch->pass->world->kernels->read_mask(slots[fields[MOTE_FIELD_FIRED]], page->count,
                                                    &fired))
            continue;
        EACH_LANE (lane, &fired, false, page->count) {
            if (mote_lane_is_set(resting, lane))
                continue;
            record[MOTE_BROOD_SLOT].bits = mote_page_owner(page, lane);
            record[MOTE_BROOD_RULE].bits = (uint32_t)index;
            for (int field = 0; field < rule->field_count; field++)
                record[MOTE_BROOD_FIELDS + field] = mote_slot_word(slots[fields[field]], lane);
            record += record_words(emitter);
            count++;
        }
    }
    return count;
}

static bool lists_deaths(const update_batch *batch, const mote_page *page)
{
    return page->owner == MOTE_MIXED || batch->pool->emitter->capped ||
           batch->pass->group->effect->restarts;
}

static void update_page(void *context, size_t index, int worker)
{
    const update_batch *batch = context;
    const mote_pass *pass = batch->pass;
    mote_world *world = pass->world;
    const mote_emitter *emitter = batch->pool->emitter;
    mote_page *page = &batch->pages[index];
    mote_page_report report = {0};
    mote_lanes resting, alive;
    uint32_t resting_count = find_resting(pass, page, &resting);
    if (resting_count < page->count) {
        if (resting_count)
            copy_resting(mote_spare_registers(pass, worker), page->columns, batch->pool, &resting);
        const mote_slot *slots = mote_run_page_ahead(pass, &emitter->update, page, worker,
                                                     mote_outlook_from(batch->pool, page, NULL));
        if (emitter->rule_count)
            report.events =
                record_events(batch, page, slots, &resting,
                              world->page_events.items + index * mote_event_words(emitter));
        report.died = page->count -
                      world->kernels->read_mask(slots[emitter->update.outputs[MOTE_UPDATE_ALIVE]],
                                                page->count, &alive);
        if (resting_count) {
            copy_resting(page->columns, mote_spare_registers(pass, worker), batch->pool, &resting);
            EACH_LANE (lane, &resting, false, page->count) {
                report.died -= !mote_lane_is_set(&alive, lane);
                alive.bits[lane / 64] |= (uint64_t)1 << lane % 64;
            }
        }
        if (report.died && lists_deaths(batch, page)) {
            mote_keyed *death = world->page_deaths.items + index * MOTE_PAGE_SIZE;
            mote_slot ago = slots[emitter->update.outputs[MOTE_UPDATE_DEATH_AGO]];
            EACH_LANE (lane, &alive, true, page->count)
                *death++ =
                    (mote_keyed){mote_slot_word(ago, lane).bits, mote_page_owner(page, lane)};
        }
        if (report.died)
            mote_page_keep(world->kernels, batch->pool, page, &alive, page->count - report.died);
    }
    world->reports[index] = report;
}

static void count_deaths(const update_batch *batch, uint32_t slot, uint32_t count)
{
    mote_group *group = batch->pass->group;
    mote_emission_of(group, slot, batch->pool->index)->live -= count;
    group->players[slot].live -= count;
    batch->pool->count -= count;
    batch->pass->world->stats.particles -= count;
}

static void note_death(const update_batch *batch, mote_keyed death)
{
    mote_world *world = batch->pass->world;
    count_deaths(batch, death.value, 1);
    if (batch->pass->group->effect->restarts) {
        mote_player *player = &batch->pass->group->players[death.value];
        player->last_death =
            MOTE_MAX(player->last_death, player->clock - (mote_word){.bits = death.key}.number);
    }
    if (batch->pool->emitter->capped && !batch->newborn)
        mote_had_memory(world, MOTE_PUSH(world->allocator, batch->pool->deaths, death));
}

static void read_report(const update_batch *batch, size_t index)
{
    mote_world *world = batch->pass->world;
    const mote_emitter *emitter = batch->pool->emitter;
    const mote_page_report *report = &world->reports[index];
    if (!lists_deaths(batch, &batch->pages[index]))
        count_deaths(batch, batch->pages[index].owner, report->died);
    else
        for (uint32_t i = 0; i < report->died; i++)
            note_death(batch, world->page_deaths.items[index * MOTE_PAGE_SIZE + i]);
    for (uint32_t i = 0; i < report->events; i++)
        mote_dispatch_event(batch->pass, batch->pool,
                            world->page_events.items + index * mote_event_words(emitter) +
                                i * record_words(emitter));
}

// As many of `wanted` pages as there is memory to report on. Reserving leaves room for one at
// least.
static size_t reserve_reports(mote_world *world, const mote_emitter *emitter, size_t wanted)
{
    bool room =
        MOTE_RESERVE(world->allocator, world->page_deaths, wanted * MOTE_PAGE_SIZE) &&
        MOTE_RESERVE(world->allocator, world->page_events, wanted * mote_event_words(emitter));
    return room ? wanted : 1;
}

// Ages the pages, and returns where those begin that are too young for anything to happen.
static size_t age_pages(mote_pool *pool, size_t first_page, double step)
{
    size_t end = first_page;
    for (size_t i = first_page; i < pool->pages.count; i++)
        if (!((pool->pages.items[i].oldest += step) < pool->emitter->quiet_age))
            end = i + 1;
    return end;
}

void mote_update_pages(const mote_pass *pass, mote_pool *pool, size_t first_page, bool newborn)
{
    mote_world *world = pass->world;
    const mote_emitter *emitter = pool->emitter;
    size_t end = age_pages(pool, first_page, newborn ? 0 : pass->longest_step);
    if (first_page == end)
        return;
    world->shared[MOTE_SHARED_NEWBORN].bits = newborn ? UINT32_MAX : 0;
    if (emitter->neighbour_column && !newborn)
        mote_find_neighbours(pass, pool);
    if (emitter->ray_column && world->desc.raycast)
        mote_cast_rays(pass, pool, first_page);
    mote_prepare_program(pass, &emitter->update, pool, first_page);
    size_t grain = 2 + INSTRUCTIONS_PER_WORKER / ((size_t)emitter->update.instruction_count + 1);
    for (size_t count; first_page < end; first_page += count) {
        count =
            reserve_reports(world, emitter, MOTE_MIN(end - first_page, mote_batch_pages(emitter)));
        update_batch batch = {pass, pool, pool->pages.items + first_page, newborn};
        mote_workers_run(world->workers, count, grain, update_page, &batch);
        for (size_t i = 0; i < count; i++)
            read_report(&batch, i);
    }
}
