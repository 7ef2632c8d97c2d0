// Sorts each instance's birds into a hashed grid, and tells each about its neighbours.
#include "sim/flock.h"

#include "base/hash.h"
#include "sim/world.h"

#include <math.h>

#define BIRDS_PER_JOB 256
#define STATE_WORDS 6 // position and velocity

typedef struct flock_search {
    const mote_pass *pass;
    mote_pool *pool;
    mote_word *states, *sensed; // for each bird, in the pool's order
    float *sorted;              // a row for each word of state
    size_t row;
    uint32_t *cell_starts, *birds; // `birds`: the place in the pool of each sorted one
    // The current instance's:
    mote_flock flock;
    uint32_t count, cell_mask;
    bool flat;
} flock_search;

size_t mote_flock_words(size_t birds)
{
    return (birds + MOTE_FLOCK_WINDOW) * (2 * STATE_WORDS + MOTE_NEIGHBOURS_COLUMNS + 1 + 4) + 128;
}

static uint32_t cell_along(float position, float sight)
{
    float cell = position / sight;
    cell = fabsf(cell) < 1e9f ? cell : 0;
    return (uint32_t)((int32_t)cell - (cell < (float)(int32_t)cell));
}

static uint32_t cell_index(const flock_search *search, uint32_t x, uint32_t y, uint32_t z)
{
    return (((y * MOTE_MIX_FIRST + z * MOTE_MIX_SECOND) >> 7) + x) & search->cell_mask;
}

static uint32_t cell_of(const flock_search *search, const mote_word *state)
{
    float sight = search->flock.sight;
    return cell_index(search, cell_along(state[0].number, sight),
                      cell_along(state[1].number, sight), cell_along(state[2].number, sight));
}

static void sort_into_cells(flock_search *search, mote_keyed *birds)
{
    uint32_t *starts = search->cell_starts, cells = search->cell_mask + 1;
    memset(starts, 0, (cells + 2) * sizeof *starts);
    search->flat = true;
    for (uint32_t i = 0; i < search->count; i++) {
        const mote_word *state = search->states + (size_t)birds[i].value * STATE_WORDS;
        search->flat &=
            state[2].number == search->states[(size_t)birds[0].value * STATE_WORDS + 2].number;
        starts[(birds[i].key = cell_of(search, state)) + 2]++;
    }
    for (uint32_t cell = 0; cell < cells; cell++)
        starts[cell + 2] += starts[cell + 1];
    for (uint32_t i = 0; i < search->count; i++)
        search->birds[starts[birds[i].key + 1]++] = birds[i].value;
    for (size_t word = 0; word < STATE_WORDS; word++) {
        float *row = search->sorted + word * search->row;
        for (uint32_t i = 0; i < search->count; i++)
            row[i] = search->states[(size_t)search->birds[i] * STATE_WORDS + word].number;
        memset(row + search->count, 0, MOTE_FLOCK_WINDOW * sizeof *row);
    }
}

// The runs of cells x - 1 to x + 1 in each nearby row. A row that wraps round the table's end makes
// two, and rows that hash to the same cells are taken once.
static int find_runs(const flock_search *search, const uint32_t cell[3], mote_flock_run *runs)
{
    uint32_t lows[MOTE_FLOCK_RUNS];
    int count = 0, rows = 0;
    for (uint32_t z = cell[2] - !search->flat; z != cell[2] + 1 + !search->flat; z++)
        for (uint32_t y = cell[1] - 1; y != cell[1] + 2; y++, rows++) {
            uint32_t low = lows[rows] = cell_index(search, cell[0] - 1, y, z), fresh = 7;
            for (int i = 0; i < rows; i++) {
                uint32_t apart = (lows[i] - low + 2) & search->cell_mask;
                fresh &= apart < 5 ? ~(7u << apart >> 2) : 7;
            }
            for (uint32_t x = 0, width; x < 3; x += width) {
                uint32_t at = (low + x) & search->cell_mask;
                width = fresh == 7 && at + 2 <= search->cell_mask && !x ? 3 : 1;
                runs[count] =
                    (mote_flock_run){search->cell_starts[at],
                                     search->cell_starts[at + width] - search->cell_starts[at]};
                count += fresh >> x & 1 && runs[count].count;
            }
        }
    return count;
}

static void sense_birds(void *context, size_t job, int worker)
{
    (void)worker;
    const flock_search *search = context;
    const mote_flock_kernels *kernels =
        MOTE_PICK_KERNELS(mote_flock_kernels, search->pass->world->level);
    mote_flock_run runs[3 * MOTE_FLOCK_RUNS + 1] = {{0}}, windows[3 * MOTE_FLOCK_RUNS];
    uint32_t first = (uint32_t)job * BIRDS_PER_JOB, last_cell[3] = {0};
    int run_count = 0;
    for (uint32_t bird = first; bird < MOTE_MIN(first + BIRDS_PER_JOB, search->count); bird++) {
        uint32_t cell[3];
        for (int axis = 0; axis < 3; axis++)
            cell[axis] = cell_along(search->flock.positions[axis][bird], search->flock.sight);
        if (bird == first || memcmp(cell, last_cell, sizeof cell) != 0)
            run_count = find_runs(search, cell, runs);
        memcpy(last_cell, cell, sizeof cell);
        // In a crowd each bird looks at a different part of the run, so that no side is favoured.
        for (int i = 0; i < run_count; i++) {
            uint32_t unseen = runs[i].count - MOTE_MIN(runs[i].count, MOTE_FLOCK_WINDOW);
            windows[i] = (mote_flock_run){
                runs[i].first +
                    (uint32_t)((uint64_t)((bird + (uint32_t)i) * 0x9e3779b9u) * (unseen + 1) >> 32),
                runs[i].count - unseen};
        }
        kernels->look_around(
            &search->flock, bird, windows, run_count,
            &search->sensed[(size_t)search->birds[bird] * MOTE_NEIGHBOURS_COLUMNS].number);
    }
}

static void search_instance(flock_search *search, uint32_t slot, mote_keyed *birds, uint32_t count)
{
    search->count = count;
    search->flock.sight =
        MOTE_MIN(mote_emission_of(search->pass->group, slot, search->pool->index)->sight, 1e15f);
    for (search->cell_mask = 63; search->cell_mask < 2 * count;)
        search->cell_mask = search->cell_mask * 2 + 1;
    sort_into_cells(search, birds);
    mote_workers_run(search->pass->world->workers, (count + BIRDS_PER_JOB - 1) / BIRDS_PER_JOB, 1,
                     sense_birds, search);
}

static void read_page_of_birds(void *context, size_t index, int worker)
{
    const flock_search *search = context;
    const mote_page *page = &search->pool->pages.items[search->pool->floor + index];
    const mote_program *probe = &search->pool->emitter->neighbour_probe;
    const mote_slot *slots = mote_run_page(search->pass, probe, page, worker);
    uint32_t first = (uint32_t)(page->first - search->pool->pages.items[search->pool->floor].first);
    for (uint32_t i = 0; i < page->count; i++) {
        for (size_t word = 0; word < STATE_WORDS; word++)
            search->states[(size_t)(first + i) * STATE_WORDS + word] =
                mote_slot_word(slots[probe->outputs[word]], i);
        search->pass->world->order.items[first + i] =
            (mote_keyed){mote_page_owner(page, i), first + i};
    }
}

static void write_page_of_birds(void *context, size_t index, int worker)
{
    (void)worker;
    const flock_search *search = context;
    const mote_page *page = &search->pool->pages.items[search->pool->floor + index];
    const mote_word *sensed =
        search->sensed + (page->first - search->pool->pages.items[search->pool->floor].first) *
                             MOTE_NEIGHBOURS_COLUMNS;
    for (int word = 0; word < MOTE_NEIGHBOURS_COLUMNS; word++) {
        mote_word *column = mote_page_column(page, search->pool->emitter->neighbour_column + word);
        for (size_t i = 0; i < page->count; i++)
            column[i] = sensed[i * MOTE_NEIGHBOURS_COLUMNS + (size_t)word];
    }
}

void mote_find_neighbours(const mote_pass *pass, mote_pool *pool)
{
    mote_world *world = pass->world;
    mote_pool_number_pages(pool);
    size_t count = pool->count - pool->pages.items[pool->floor].first,
           pages = pool->pages.count - pool->floor;
    if (!mote_had_memory(world,
                         MOTE_RESERVE(world->allocator, world->sensing, mote_flock_words(count)) &&
                             mote_reserve_order(world, count)))
        return;
    flock_search search = {pass, pool, world->sensing.items, .row = count + MOTE_FLOCK_WINDOW};
    search.sensed = search.states + count * STATE_WORDS;
    search.sorted = &search.sensed[count * MOTE_NEIGHBOURS_COLUMNS].number;
    search.birds = (uint32_t *)(search.sorted + search.row * STATE_WORDS);
    search.cell_starts = search.birds + count;
    for (size_t axis = 0; axis < 3; axis++) {
        search.flock.positions[axis] = search.sorted + axis * search.row;
        search.flock.velocities[axis] = search.sorted + (axis + 3) * search.row;
    }
    mote_prepare_program(pass, &pool->emitter->neighbour_probe, pool, pool->floor);
    mote_workers_run(world->workers, pages, 4, read_page_of_birds, &search);
    mote_keyed *by_owner = mote_sort_keyed(world->order.items, world->spare_order.items, count);
    for (size_t first = 0, end; first < count; first = end) {
        uint32_t slot = by_owner[first].key;
        for (end = first; end < count && by_owner[end].key == slot;)
            end++;
        if (pass->group->stepping[slot])
            search_instance(&search, slot, by_owner + first, (uint32_t)(end - first));
    }
    mote_workers_run(world->workers, pages, 4, write_page_of_birds, &search);
}
