// Sorts each instance's birds into cells, and tells each about its neighbours.
#include "sim/flock.h"

#include "sim/world.h"

#define BIRDS_PER_JOB 256
#define LARGE_FLOCK 1024 // is shared between workers; a smaller one is a single job
#define PAGES_PER_WORKER 4
#define STARTS_PER_BIRD 2 // there are fewer than two cells for each

// Shares of the ring in 2^-32, from the plastic number, whose multiples spread the most evenly.
#define Y_STEP 0xc13fa9a9u
#define Z_STEP 0x91e10da5u

typedef struct flock_search {
    const mote_pass *pass;
    mote_pool *pool;
    const mote_flock_kernels *kernels;
    // For each bird, in the pool's order:
    mote_bird *birds;
    uint32_t *places; // once sorted
    // Instance by instance:
    mote_bird *sorted;
    mote_sensed *sensed;
    uint32_t *members, *cells, *cell_starts;
    const mote_keyed *flocks; // each instance's slot, and the end of its birds
} flock_search;

typedef struct flock_job {
    const mote_flock_kernels *kernels;
    mote_flock flock;
} flock_job;

size_t mote_flock_words(size_t birds)
{
    return (birds + MOTE_FLOCK_BAND) *
           ((2 * sizeof(mote_bird) + sizeof(mote_sensed)) / sizeof(mote_word) + 3 +
            STARTS_PER_BIRD);
}

static void list_rows(mote_flock *flock, bool flat)
{
    const int32_t lap = (int32_t)flock->cell_count;
    int32_t *rows = flock->rows;
    int count = 0;
    for (uint32_t z = flat; z < 3u - flat; z++)
        for (uint32_t y = 0; y < 3; y++) {
            int32_t row = (int32_t)(((y - 1) * flock->y_step + (z - 1) * flock->z_step) &
                                    (flock->cell_count - 1)) -
                          lap;
            int at = count++;
            for (; at && rows[at - 1] > row; at--)
                rows[at] = rows[at - 1];
            rows[at] = row;
        }
    flock->row_count = 2 * count + 1;
    for (int i = count; i < flock->row_count; i++)
        rows[i] = rows[i - count] + lap;
}

static mote_flock sort_into_cells(const flock_search *search, uint32_t slot, uint32_t first,
                                  uint32_t count)
{
    uint32_t *starts = search->cell_starts + (size_t)first * STARTS_PER_BIRD;
    uint32_t *cells = search->cells + first, cell_count = 1;
    const uint32_t *members = search->members + first;
    while (cell_count < count)
        cell_count *= 2;
    mote_flock flock = {
        count,
        cell_count,
        (uint32_t)((uint64_t)Y_STEP * cell_count >> 32),
        (uint32_t)((uint64_t)Z_STEP * cell_count >> 32),
        MOTE_MIN(mote_emission_of(search->pass->group, slot, search->pool->index)->sight, 1e15f),
        search->sorted + first,
        starts,
        .sensed = search->sensed + first};
    list_rows(&flock, search->kernels->find_cells(&flock, search->birds, members, cells));
    memset(starts, 0, (cell_count + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++)
        starts[cells[i] + 1]++;
    mote_sum_counts(starts + 1, cell_count);
    const mote_bird *birds = search->birds;
    mote_bird *sorted = search->sorted;
    uint32_t *places = search->places;
    for (uint32_t i = 0; i < count; i++) {
        if (i + MOTE_PREFETCH_AHEAD < count)
            MOTE_PREFETCH(&sorted[first + starts[cells[i + MOTE_PREFETCH_AHEAD] + 1]]);
        uint32_t cell = cells[i], place = first + starts[cell + 1]++;
        sorted[place] = birds[members[i]];
        sorted[place].cell = cell;
        places[members[i]] = place;
    }
    return flock;
}

static void sense_some_birds(void *context, size_t index, int worker)
{
    (void)worker;
    const flock_job *job = context;
    uint32_t first = (uint32_t)index * BIRDS_PER_JOB,
             end = MOTE_MIN(first + BIRDS_PER_JOB, job->flock.count);
    for (; first < end; first += MOTE_FLOCK_BAND)
        job->kernels->look_around(&job->flock, first);
}

// Does nothing unless the flock is of that size.
static void search_flock(const flock_search *search, size_t index, bool large)
{
    uint32_t slot = search->flocks[index].key, first = index ? search->flocks[index - 1].value : 0,
             count = search->flocks[index].value - first;
    if ((count >= LARGE_FLOCK) != large)
        return;
    if (!search->pass->group->stepping[slot]) {
        search->sensed[first] = (mote_sensed){{0}};
        for (uint32_t i = first; i < first + count; i++)
            search->places[search->members[i]] = first;
        return;
    }
    flock_job job = {search->kernels, sort_into_cells(search, slot, first, count)};
    mote_workers_run(search->pass->world->workers, (count + BIRDS_PER_JOB - 1) / BIRDS_PER_JOB,
                     large ? 1 : SIZE_MAX, sense_some_birds, &job);
}

static void search_small_flock(void *context, size_t index, int worker)
{
    (void)worker;
    search_flock(context, index, false);
}

static const mote_page *page_of_birds(const flock_search *search, size_t index, uint32_t *first)
{
    const mote_page *pages = search->pool->pages.items + search->pool->floor;
    *first = (uint32_t)(pages[index].first - pages->first);
    return &pages[index];
}

static void read_page_of_birds(void *context, size_t index, int worker)
{
    const flock_search *search = context;
    const mote_world *world = search->pass->world;
    const mote_program *probe = &search->pool->emitter->neighbour_probe;
    uint32_t first;
    const mote_page *page = page_of_birds(search, index, &first);
    uint16_t outputs[MOTE_DRAW_WORDS];
    for (int i = 0; i < MOTE_DRAW_WORDS; i++)
        outputs[i] = probe->outputs[i % probe->output_count];
    world->kernels->interleave(search->birds + first,
                               mote_run_page(search->pass, probe, page, worker), outputs,
                               page->count);
    mote_keyed *owned = world->order.items + first;
    for (uint32_t i = 0, count = page->count; i < count; i++)
        owned[i] = (mote_keyed){mote_page_owner(page, i), first + i};
}

static void write_page_of_birds(void *context, size_t index, int worker)
{
    (void)worker;
    const flock_search *search = context;
    uint32_t first;
    const mote_page *page = page_of_birds(search, index, &first);
    search->kernels->fill_columns(mote_page_column(page, search->pool->emitter->neighbour_column),
                                  search->sensed, search->places + first, page->count);
}

// Returns the number of flocks.
static size_t group_by_instance(flock_search *search, uint32_t count)
{
    mote_world *world = search->pass->world;
    mote_keyed *owned = mote_sort_keyed(world->order.items, world->spare_order.items, count);
    size_t flocks = 0;
    for (uint32_t i = 0; i < count; i++) {
        search->members[i] = owned[i].value;
        if (i + 1 == count || owned[i + 1].key != owned[i].key)
            owned[flocks++] = (mote_keyed){owned[i].key, i + 1};
    }
    search->flocks = owned;
    return flocks;
}

void mote_find_neighbours(const mote_pass *pass, mote_pool *pool)
{
    mote_world *world = pass->world;
    mote_pool_number_pages(pool);
    size_t count = pool->count - pool->pages.items[pool->floor].first,
           room = count + MOTE_FLOCK_BAND, pages = pool->pages.count - pool->floor;
    if (!mote_had_memory(world,
                         MOTE_RESERVE(world->allocator, world->sensing, mote_flock_words(count)) &&
                             mote_reserve_order(world, count)))
        return;
    flock_search search = {pass, pool, MOTE_PICK_KERNELS(mote_flock_kernels, world->level),
                           (mote_bird *)world->sensing.items};
    search.sorted = search.birds + room;
    search.sensed = (mote_sensed *)(search.sorted + room);
    search.places = (uint32_t *)(search.sensed + room);
    search.members = search.places + room;
    search.cells = search.members + room;
    search.cell_starts = search.cells + room;
    memset(search.places + count, 0, MOTE_FLOCK_BAND * sizeof *search.places);
    memset(search.members + count, 0, MOTE_FLOCK_BAND * sizeof *search.members);

    mote_prepare_program(pass, &pool->emitter->neighbour_probe, pool, pool->floor);
    mote_workers_run(world->workers, pages, PAGES_PER_WORKER, read_page_of_birds, &search);
    size_t flocks = group_by_instance(&search, (uint32_t)count);
    mote_workers_run(world->workers, flocks, count < LARGE_FLOCK ? SIZE_MAX : 1, search_small_flock,
                     &search);
    for (size_t i = 0; i < flocks; i++)
        search_flock(&search, i, true);
    mote_workers_run(world->workers, pages, PAGES_PER_WORKER, write_page_of_birds, &search);
}
