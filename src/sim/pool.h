// The particles of one emitter, from all instances of its effect, in pages and in birth order.
#ifndef MOTE_SIM_POOL_H
#define MOTE_SIM_POOL_H

#include "base/sort.h"
#include "compile/effect.h"
#include "sim/kernels.h"

#define MOTE_MIXED UINT32_MAX

typedef struct mote_page {
    mote_word *columns; // MOTE_PAGE_SIZE words each
    uint32_t *owners;   // each particle's instance slot; untouched while all have the same
    uint32_t owner;     // that one slot, or MOTE_MIXED
    uint32_t count;
    uint64_t level_columns; // a bit for each of the first columns whose words are all the same
    double oldest;          // no particle's age is greater
    size_t first;           // how many particles come before it; set by mote_pool_number_pages
} mote_page;

typedef struct mote_pool {
    const mote_emitter *emitter;
    int index; // of the emitter
    bool reads_cycle;
    int first_burst; // among its group's
    size_t count;
    size_t surplus; // particles that are due to be removed
    size_t floor;   // while some instances are stepped alone, pages below this hold none of theirs
    MOTE_ARRAY(mote_page) pages, spare_pages;
    MOTE_ARRAY(void *) chunks;
    MOTE_ARRAY(mote_word) broods;  // events that are waiting to give birth here
    MOTE_ARRAY(mote_keyed) deaths; // of this sub-step, if the emitter has a cap
    MOTE_ARRAY(uint32_t) census;   // see census.c
    uint64_t census_era;
} mote_pool;

static inline mote_word *mote_page_column(const mote_page *page, int column)
{
    return page->columns + (size_t)column * MOTE_PAGE_SIZE;
}

static inline bool mote_column_is_level(const mote_page *page, int column)
{
    return column < 64 && page->level_columns >> column & 1;
}

static inline uint32_t mote_page_owner(const mote_page *page, uint32_t particle)
{
    return page->owner == MOTE_MIXED ? page->owners[particle] : page->owner;
}

// What to prefetch while the page runs. A small pool stays in the caches from frame to frame.
static inline mote_outlook mote_outlook_from(const mote_pool *pool, const mote_page *page,
                                             const void *records)
{
    const size_t near_cache = 1 << 20, far_cache = 8 << 20;
    size_t bytes = pool->count * (size_t)pool->emitter->column_count * sizeof(mote_word);
    bool fetches = bytes > near_cache && page + 1 < pool->pages.items + pool->pages.count;
    return (mote_outlook){records, fetches ? page[1].columns : NULL, bytes > far_cache};
}

static inline bool mote_lane_is_set(const mote_lanes *lanes, uint32_t particle)
{
    return lanes->bits[particle / 64] >> particle % 64 & 1;
}

// The first set lane from `particle` on, or MOTE_PAGE_SIZE. `invert` looks for a clear one.
uint32_t mote_next_lane(const mote_lanes *lanes, uint32_t particle, bool invert);

// Makes room for this many pages in all.
bool mote_pool_reserve(mote_pool *pool, const mote_allocator *allocator, size_t pages);
void mote_pool_release(mote_pool *pool, const mote_allocator *allocator);
// Appends an empty page. NULL when memory is short.
mote_page *mote_pool_add_page(mote_pool *pool, const mote_allocator *allocator);
// Gives the next `count` places of the page to `owner`, without changing its count.
void mote_page_claim(mote_page *page, uint32_t owner, uint32_t count);
// Call when a page has been filled. A still emitter or a burst leaves level columns.
void mote_find_level_columns(const mote_pool *pool, mote_page *page);
void mote_page_keep(const mote_sim_kernels *kernels, const mote_pool *pool, mote_page *page,
                    const mote_lanes *kept, uint32_t kept_count);
// Drops empty pages and joins neighbours that fit in one, so pages are over half full on average.
void mote_pool_tidy(mote_pool *pool);
void mote_pool_number_pages(mote_pool *pool);
size_t mote_pool_bytes(const mote_pool *pool, bool with_spare);

#endif
