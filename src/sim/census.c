// Finds one instance's particles among those of its group. A pool's census lists them instance by
// instance, and lasts until particles next come or go, so asking about each in turn is linear.
#include "sim/backend.h"
#include "sim/inspect.h"

typedef struct page_query {
    mote_pass pass;
    mote_page_visitor *visit;
    void *context;
} page_query;

// An echo's particles count as its instance's.
static uint32_t instance_slot(const mote_pass *pass, uint32_t slot)
{
    return pass->world->handles.items[pass->group->players[slot].handle].slot;
}

size_t mote_census_words(const mote_group *group, size_t particles)
{
    return 2 * (size_t)group->capacity + 1 + particles;
}

// The census holds where each slot's particles start, then room to work, then their places.
static bool take_census(const mote_pass *pass, mote_pool *pool)
{
    mote_world *world = pass->world;
    const uint32_t slots = pass->group->capacity;
    if (pool->census_era == world->era)
        return true;
    if (!MOTE_RESERVE(world->allocator, pool->census, mote_census_words(pass->group, pool->count)))
        return false;
    uint32_t *starts = pool->census.items, *instances = starts + slots + 1,
             *places = instances + slots;
    const mote_page *pages = pool->pages.items;
    memset(starts, 0, (slots + 1) * sizeof *starts);
    MOTE_EACH_SLOT (slot, pass)
        instances[slot] = instance_slot(pass, slot);
    for (size_t index = 0; index < pool->pages.count; index++) {
        const mote_page page = pages[index];
        for (uint32_t i = 0; i < page.count; i++)
            starts[instances[mote_page_owner(&page, i)] + 1]++;
    }
    mote_sum_counts(starts + 1, slots);
    for (size_t index = 0; index < pool->pages.count; index++) {
        const mote_page page = pages[index];
        for (uint32_t i = 0; i < page.count; i++)
            places[starts[instances[mote_page_owner(&page, i)] + 1]++] =
                (uint32_t)index * MOTE_PAGE_SIZE + i;
    }
    pool->census_era = world->era;
    return true;
}

static void inspect_page(const page_query *query, const mote_pool *pool, const mote_page *page)
{
    const mote_program *program = &pool->emitter->inspect;
    const mote_slot *slots = mote_run_page(&query->pass, program, page, 0);
    mote_inspected inspected = {query->pass.group, pool, page};
    for (int i = 0; i < MOTE_INSPECT_OUTPUTS; i++)
        inspected.outputs[i] = slots[program->outputs[i]];
    query->visit(query->context, &inspected);
}

// Copies the particles at `places` to the page, with the columns that the inspect program reads.
static void collect_particles(const mote_pool *pool, const uint32_t *places, mote_page *page)
{
    const mote_program *program = &pool->emitter->inspect;
    const mote_word *homes[MOTE_PAGE_SIZE];
    const size_t count = page->count;
    for (size_t i = 0; i < count; i++) {
        const mote_page *home = &pool->pages.items[places[i] / MOTE_PAGE_SIZE];
        homes[i] = home->columns + places[i] % MOTE_PAGE_SIZE;
        page->owners[i] = mote_page_owner(home, places[i] % MOTE_PAGE_SIZE);
        page->owner = i && page->owner != page->owners[i] ? MOTE_MIXED : page->owners[i];
    }
    for (const mote_input *input = program->inputs; input < program->inputs + program->input_count;
         input++) {
        if (input->origin != MOTE_FROM_COLUMN)
            continue;
        mote_word *column = mote_page_column(page, input->index);
        const size_t offset = (size_t)input->index * MOTE_PAGE_SIZE;
        for (size_t i = 0; i < count; i++)
            column[i] = homes[i][offset];
    }
}

static void inspect_instance(const page_query *query, const mote_pool *pool, uint32_t slot)
{
    const uint32_t *starts = pool->census.items,
                   *places = starts + mote_census_words(query->pass.group, 0);
    uint32_t owners[MOTE_PAGE_SIZE];
    mote_page page = {mote_spare_registers(&query->pass, 0), owners};
    mote_prepare_program(&query->pass, &pool->emitter->inspect, pool, pool->pages.count);
    for (uint32_t first = starts[slot]; first < starts[slot + 1]; first += page.count) {
        page.count = MOTE_MIN(starts[slot + 1] - first, MOTE_PAGE_SIZE);
        collect_particles(pool, places + first, &page);
        inspect_page(query, pool, &page);
    }
}

// `slot` is MOTE_NONE for all instances.
static void inspect_group(const page_query *query, uint32_t slot)
{
    mote_group *group = query->pass.group;
    mote_pool *end = group->pools + group->effect->emitter_count;
    bool all = slot == MOTE_NONE || group->count == 1;
    for (mote_pool *pool = group->pools; !all && pool < end; pool++)
        if (pool->count && !take_census(&query->pass, pool))
            return;
    for (const mote_pool *pool = group->pools; pool < end; pool++) {
        if (pool->count && !all) {
            inspect_instance(query, pool, slot);
        } else if (pool->count) {
            mote_prepare_program(&query->pass, &pool->emitter->inspect, pool, 0);
            for (size_t i = 0; i < pool->pages.count; i++)
                inspect_page(query, pool, &pool->pages.items[i]);
        }
    }
}

void mote_inspect_pages(mote_world *world, mote_instance instance, mote_page_visitor *visit,
                        void *context)
{
    page_query query = {{world}, visit, context};
    uint32_t slot = MOTE_NONE;
    if (!world ||
        (instance.generation && !mote_find_player(world, instance, &query.pass.group, &slot)))
        return;
    mote_settle(world);
    if (!mote_fetch_remote(world))
        return;
    world->era += world->desc.backend != NULL; // its pages are new each time
    mote_set_view_origin(world, (mote_vec3){0});
    if (instance.generation)
        inspect_group(&query, slot);
    for (size_t i = 0; !instance.generation && i < world->groups.count; i++) {
        query.pass.group = world->groups.items[i];
        inspect_group(&query, MOTE_NONE);
    }
    mote_drop_fetched(world);
}
