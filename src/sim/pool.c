#include "sim/pool.h"

#include <float.h>

static size_t column_words(const mote_pool *pool)
{
    return (size_t)pool->emitter->column_count * MOTE_PAGE_SIZE;
}

uint32_t mote_next_lane(const mote_lanes *lanes, uint32_t particle, bool invert)
{
    for (; particle < MOTE_PAGE_SIZE; particle = (particle | 63) + 1) {
        uint64_t bits = (lanes->bits[particle / 64] ^ -(uint64_t)invert) >> particle % 64;
        if (!bits)
            continue;
#ifdef __GNUC__
        return particle + (uint32_t)__builtin_ctzll(bits);
#else
        for (; !(bits & 1); bits >>= 1)
            particle++;
        return particle;
#endif
    }
    return MOTE_PAGE_SIZE;
}

bool mote_pool_reserve(mote_pool *pool, const mote_allocator *allocator, size_t pages)
{
    size_t held = pool->pages.count + pool->spare_pages.count;
    if (pages <= held)
        return true;
    size_t added = MOTE_MAX(pages - held, held / 4);
    if (!MOTE_RESERVE(allocator, pool->pages, held + added) ||
        !MOTE_RESERVE(allocator, pool->spare_pages, held + added) ||
        !MOTE_RESERVE(allocator, pool->chunks, pool->chunks.count + 1))
        return false;
    // Owners come after all the columns, where they cost no real memory until they are written.
    mote_word *chunk =
        mote_alloc(allocator, added, (column_words(pool) + MOTE_PAGE_SIZE) * sizeof *chunk);
    if (!chunk)
        return false;
    pool->chunks.items[pool->chunks.count++] = chunk;
    uint32_t *owners = &chunk[added * column_words(pool)].bits;
    // Fresh pages go under the used ones, and come out in rising order.
    mote_page *spare = pool->spare_pages.items;
    memmove(spare + added, spare, pool->spare_pages.count * sizeof *spare);
    for (size_t i = 0; i < added; i++)
        spare[added - 1 - i] =
            (mote_page){chunk + i * column_words(pool), owners + i * MOTE_PAGE_SIZE};
    pool->spare_pages.count += added;
    return true;
}

void mote_pool_release(mote_pool *pool, const mote_allocator *allocator)
{
    for (size_t i = 0; i < pool->chunks.count; i++)
        mote_free(allocator, pool->chunks.items[i]);
    mote_free(allocator, pool->chunks.items);
    mote_free(allocator, pool->pages.items);
    mote_free(allocator, pool->spare_pages.items);
    mote_free(allocator, pool->broods.items);
    mote_free(allocator, pool->deaths.items);
    mote_free(allocator, pool->census.items);
}

mote_page *mote_pool_add_page(mote_pool *pool, const mote_allocator *allocator)
{
    if (!mote_pool_reserve(pool, allocator, pool->pages.count + 1))
        return NULL;
    mote_page *page = &pool->pages.items[pool->pages.count++];
    *page = pool->spare_pages.items[--pool->spare_pages.count];
    page->count = 0;
    page->oldest = DBL_MAX;
    page->level_columns = 0;
    return page;
}

static void mix_page(mote_page *page)
{
    for (uint32_t i = 0; page->owner != MOTE_MIXED && i < page->count; i++)
        page->owners[i] = page->owner;
    page->owner = MOTE_MIXED;
}

void mote_page_claim(mote_page *page, uint32_t owner, uint32_t count)
{
    if (!page->count)
        page->owner = owner;
    if (page->owner == owner)
        return;
    mix_page(page);
    for (uint32_t i = 0; i < count; i++)
        page->owners[page->count + i] = owner;
}

void mote_find_level_columns(const mote_pool *pool, mote_page *page)
{
    for (int column = 0; column < MOTE_MIN(pool->emitter->column_count, 64); column++) {
        const mote_word *words = mote_page_column(page, column);
        if (!(pool->emitter->changing_columns >> column & 1) &&
            words[0].bits == words[page->count - 1].bits &&
            memcmp(words, words + 1, (page->count - 1) * sizeof *words) ==
                0) // NOLINT: equal bits are meant
            page->level_columns |= (uint64_t)1 << column;
    }
}

void mote_page_keep(const mote_sim_kernels *kernels, const mote_pool *pool, mote_page *page,
                    const mote_lanes *kept, uint32_t kept_count)
{
    mote_word *columns[MOTE_MAX_COLUMNS + 1];
    int count = 0;
    for (int column = 0; column < pool->emitter->column_count; column++)
        if (!mote_column_is_level(page, column))
            columns[count++] = mote_page_column(page, column);
    if (page->owner == MOTE_MIXED)
        columns[count++] = (mote_word *)page->owners;
    kernels->compact(columns, count, kept, page->count);
    page->count = kept_count;
}

static void append_page(const mote_pool *pool, mote_page *to, const mote_page *from)
{
    if (from->owner == MOTE_MIXED) {
        mix_page(to);
        memcpy(to->owners + to->count, from->owners, from->count * sizeof *from->owners);
    } else {
        mote_page_claim(to, from->owner, from->count);
    }
    to->level_columns &= from->level_columns;
    for (int column = 0; column < pool->emitter->column_count; column++) {
        mote_word *words = mote_page_column(to, column);
        const mote_word *added = mote_page_column(from, column);
        if (mote_column_is_level(to, column) && words->bits != added->bits)
            to->level_columns ^= (uint64_t)1 << column;
        memcpy(words + to->count, added, from->count * sizeof *added);
    }
    to->count += from->count;
    to->oldest = MOTE_MAX(to->oldest, from->oldest);
}

void mote_pool_tidy(mote_pool *pool)
{
    mote_page *pages = pool->pages.items;
    size_t kept = pool->floor;
    for (size_t i = kept; i < pool->pages.count; i++) {
        bool fits_before =
            kept > pool->floor && pages[kept - 1].count + pages[i].count <= MOTE_PAGE_SIZE;
        if (fits_before && pages[i].count)
            append_page(pool, &pages[kept - 1], &pages[i]);
        if (fits_before || !pages[i].count)
            pool->spare_pages.items[pool->spare_pages.count++] = pages[i];
        else
            pages[kept++] = pages[i];
    }
    pool->pages.count = kept;
}

void mote_pool_number_pages(mote_pool *pool)
{
    size_t first = 0;
    for (size_t i = 0; i < pool->pages.count; i++) {
        pool->pages.items[i].first = first;
        first += pool->pages.items[i].count;
    }
}

size_t mote_pool_bytes(const mote_pool *pool, bool with_spare)
{
    size_t pages = pool->pages.count + (with_spare ? pool->spare_pages.count : 0),
           with_owners = pages;
    for (size_t i = 0; !with_spare && i < pool->pages.count; i++)
        with_owners -= pool->pages.items[i].owner != MOTE_MIXED;
    return (pages * column_words(pool) + with_owners * MOTE_PAGE_SIZE) * sizeof(mote_word);
}
