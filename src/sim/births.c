// Admits births against caps and the budget, and gives newborns their first, partial step.
#include "base/hash.h"
#include "sim/backend.h"

#include <math.h>

#define DEATH_SLACK 2e-6 // a death this soon after a birth still makes room for it

uint32_t mote_ticks(double time)
{
    return (uint32_t)(uint64_t)(time * (MOTE_TICKS_PER_SECOND / 2) + 0.5) * 2;
}

double mote_skipped_until(const mote_player *player, const mote_emitter *emitter)
{
    if (!player->leaps)
        return -INFINITY;
    double until = player->host_start + player->host_step - emitter->horizon - MOTE_LONGEST_SUBSTEP;
    return emitter->short_lived ? MOTE_MAX(until, player->clock - MOTE_SHORT_LIFE) : until;
}

// Threads each instance's deaths into a list, earliest first. A death's value becomes the link.
static void link_deaths(const mote_pass *pass, mote_pool *pool)
{
    mote_keyed *deaths = pool->deaths.items;
    if (!pool->deaths.count ||
        !mote_had_memory(pass->world, mote_reserve_order(pass->world, pool->deaths.count)))
        return;
    const mote_keyed *latest_first =
        mote_sort_keyed(deaths, pass->world->order.items, pool->deaths.count);
    for (uint32_t i = 0; i < pool->deaths.count; i++) {
        mote_emission *emission = mote_emission_of(pass->group, latest_first[i].value, pool->index);
        deaths[i] = (mote_keyed){latest_first[i].key, emission->next_death};
        emission->next_death = i;
        emission->deaths_pending++;
    }
    pool->deaths.count = 0;
}

mote_nursery mote_open_nursery(const mote_pass *pass, mote_pool *pool)
{
    link_deaths(pass, pool);
    return (mote_nursery){pass, pool, pool->pages.count};
}

static void close_page(mote_nursery *nursery)
{
    mote_pool *pool = nursery->pool;
    if (!nursery->page_open)
        return;
    nursery->page_open = false;
    mote_prepare_program(nursery->pass, &pool->emitter->birth, pool, pool->pages.count - 1);
    mote_page *page = &pool->pages.items[pool->pages.count - 1];
    mote_run_page(nursery->pass, &pool->emitter->birth, page, 0);
    mote_find_level_columns(pool, page);
}

void mote_close_nursery(mote_nursery *nursery)
{
    close_page(nursery);
    mote_update_pages(nursery->pass, nursery->pool, nursery->first_page, true);
    mote_pool_tidy(nursery->pool);
    nursery->first_page = nursery->pool->pages.count;
}

static mote_page *page_with_room(mote_nursery *nursery)
{
    mote_pool *pool = nursery->pool;
    if (nursery->page_open && pool->pages.items[pool->pages.count - 1].count < nursery->room)
        return &pool->pages.items[pool->pages.count - 1];
    close_page(nursery);
    // A flood of births is stepped as it comes, so that those already dead take no memory.
    if (pool->pages.count - nursery->first_page >= MOTE_BATCH_PAGES)
        mote_close_nursery(nursery);
    // The first page takes just what will fill up the last of the older ones, when they are joined.
    bool follows_older =
        pool->pages.count == nursery->first_page && pool->pages.count > pool->floor;
    nursery->room =
        MOTE_PAGE_SIZE -
        (follows_older ? pool->pages.items[pool->pages.count - 1].count % MOTE_PAGE_SIZE : 0);
    mote_page *page = mote_pool_add_page(pool, nursery->pass->world->allocator);
    nursery->page_open = mote_had_memory(nursery->pass->world, page);
    return page;
}

static void feed_parent(mote_word *feeds, const mote_word *event, int inherited_count)
{
    feeds[MOTE_FEED_HAS_PARENT * MOTE_PAGE_SIZE].bits = event ? UINT32_MAX : 0;
    for (size_t i = 0; i < MOTE_FEED_INHERITED - MOTE_FEED_PARENT_POSITION; i++)
        feeds[(MOTE_FEED_PARENT_POSITION + i) * MOTE_PAGE_SIZE].bits =
            event ? event[MOTE_FIELD_POSITION + i].bits : 0;
    for (size_t i = 0; i < (size_t)inherited_count; i++)
        feeds[(MOTE_FEED_INHERITED + i) * MOTE_PAGE_SIZE].bits =
            event ? event[MOTE_FIELD_INHERITED + i].bits : 0;
}

// Writes births `first` to `first + count - 1`, which fit in the page.
static void write_births(const mote_nursery *nursery, mote_page *page, const mote_births *births,
                         uint64_t first, uint32_t count)
{
    const mote_group *group = nursery->pass->group;
    const mote_player *player = &group->players[births->slot];
    const mote_emission *emission = mote_emission_of(group, births->slot, nursery->pool->index);
    const mote_emitter *emitter = nursery->pool->emitter;
    uint32_t mirrored = mote_input_of(group, births->slot, MOTE_INSTANCE_MIRRORED)->bits;
    double oldest = player->clock - (births->time + (double)first * births->spacing);
    page->oldest = page->count ? MOTE_MAX(page->oldest, oldest) : oldest;
    mote_page_claim(page, births->slot, count);
    for (uint64_t index = first; index < first + count; index++, page->count++) {
        mote_word *columns = page->columns + page->count,
                  *feeds = nursery->pass->world->feeds + page->count;
        double time = MOTE_MIN(births->time + (double)index * births->spacing, player->clock);
        uint32_t id = emission->next_id + (uint32_t)index;
        columns[MOTE_COLUMN_BORN * MOTE_PAGE_SIZE].bits = mote_ticks(time) - mirrored;
        columns[MOTE_COLUMN_SEED * MOTE_PAGE_SIZE].bits =
            mote_mix(births->event ? births->event[MOTE_FIELD_SEED].bits + (uint32_t)index
                                   : emission->seed + id);
        feeds[MOTE_FEED_AGE * MOTE_PAGE_SIZE].number = (float)(player->clock - time);
        feeds[MOTE_FEED_ID * MOTE_PAGE_SIZE].bits = id;
        feeds[MOTE_FEED_INDEX * MOTE_PAGE_SIZE].number = births->spacing > 0 ? 0 : (float)index;
        feeds[MOTE_FEED_COUNT * MOTE_PAGE_SIZE].number =
            births->spacing > 0 ? 1 : (float)births->count;
        feeds[MOTE_FEED_PROGRESS * MOTE_PAGE_SIZE].number = mote_progress(emission, time);
        feeds[MOTE_FEED_CYCLE * MOTE_PAGE_SIZE].number = (float)emission->cycle;
        feeds[MOTE_FEED_STRAND * MOTE_PAGE_SIZE].bits =
            births->event ? births->event[MOTE_FIELD_STRAND].bits : player->strand;
        if (emitter->has_parent)
            feed_parent(feeds, births->event, emitter->inherited_count);
    }
}

double mote_pass_deaths(const mote_nursery *nursery, uint32_t slot, double time)
{
    mote_emission *emission = mote_emission_of(nursery->pass->group, slot, nursery->pool->index);
    double clock = nursery->pass->group->players[slot].clock;
    for (; emission->deaths_pending; emission->deaths_pending--) {
        mote_keyed death = nursery->pool->deaths.items[emission->next_death];
        float ago = (mote_word){.bits = death.key}.number;
        if (ago + DEATH_SLACK < clock - time)
            return clock - ago;
        emission->next_death = death.value;
    }
    return INFINITY;
}

// How many from `first` on the emitter's cap has room for. A particle that died later in the
// sub-step still counts. If none, `*refused` says how many to pass over.
static uint64_t room_under_cap(const mote_nursery *nursery, const mote_births *births,
                               uint64_t first, uint64_t *refused)
{
    mote_emission *emission =
        mote_emission_of(nursery->pass->group, births->slot, nursery->pool->index);
    double time = births->time + (double)first * births->spacing,
           next_death = mote_pass_deaths(nursery, births->slot, time);
    uint64_t taken = (uint64_t)emission->live + emission->deaths_pending;
    if (emission->deaths_pending && births->spacing > 0) {
        double until_then = (next_death - DEATH_SLACK - time) / births->spacing;
        *refused = until_then > 1 ? (uint64_t)MOTE_MIN(until_then, (double)*refused) : 1;
    }
    return taken < emission->max ? emission->max - taken : 0;
}

static uint64_t count_skipped(const mote_nursery *nursery, const mote_births *births, uint32_t max)
{
    const mote_emitter *emitter = nursery->pool->emitter;
    double early =
        mote_skipped_until(&nursery->pass->group->players[births->slot], emitter) - births->time;
    double skipped = early <= 0            ? 0
                     : births->spacing > 0 ? MOTE_MIN(floor(early / births->spacing), births->count)
                                           : births->count;
    return (uint64_t)(emitter->capped && emitter->recycles
                          ? MOTE_MAX(skipped,
                                     MOTE_MIN(births->count + births->later - max, births->count))
                          : skipped);
}

void mote_add_births(mote_nursery *nursery, mote_births births)
{
    mote_world *world = nursery->pass->world;
    mote_group *group = nursery->pass->group;
    mote_pool *pool = nursery->pool;
    mote_player *player = &group->players[births.slot];
    mote_emission *emission = mote_emission_of(group, births.slot, pool->index);
    births.count = MOTE_MIN(births.count, 1e18);
    uint64_t total = (uint64_t)births.count;
    uint64_t skipped = count_skipped(nursery, &births, emission->max);
    if (group->remote && skipped < total)
        world->desc.backend->add_births(nursery, &births, skipped);
    for (uint64_t done = group->remote ? total : skipped; done < total;) {
        uint64_t count = total - done, refused = count;
        if (pool->emitter->capped && !pool->emitter->recycles) {
            uint64_t room = room_under_cap(nursery, &births, done, &refused);
            count = MOTE_MIN(count, room);
        }
        size_t budget = count ? mote_budget_left(world, player->priority) : 0;
        if (count && !budget)
            world->stats.over_budget += refused = total - done;
        mote_page *page = budget ? page_with_room(nursery) : NULL;
        if (!page) {
            world->stats.dropped += refused;
            done += refused;
            continue;
        }
        uint32_t added = (uint32_t)MOTE_MIN(MOTE_MIN(count, budget), nursery->room - page->count);
        write_births(nursery, page, &births, done, added);
        done += added;
        emission->live += added;
        player->live += added;
        player->effort += 8 * (uint64_t)added;
        world->newborns += added;
        pool->count += added;
        world->stats.particles += added;
        world->stats.born += added;
    }
    emission->next_id += (uint32_t)total;
}
