// Sorts the staged sprites by rank. They are first dealt into buckets by their highest bits, each
// of which is then sorted and gathered within one worker's cache.
#include "draw/draw.h"

#define MOST_BUCKET_BITS 9
#define ITEMS_PER_BUCKET 256
#define BUCKETS_PER_JOB 8
#define MOST_CHUNKS 8
#define ITEMS_PER_WORKER 8192
#define ITEMS_PER_LINE (MOTE_ALIGNMENT / sizeof(mote_keyed))

typedef struct ordering {
    mote_draw_buffers *buffers;
    bool with_axes;
    size_t count, chunks, buckets;
    mote_key_range range;
    int shift; // from a rank's excess over the least to its bucket
    // Where each chunk's next item goes in each bucket; in the end, the last chunk's are their
    // ends.
    uint32_t places[MOST_CHUNKS][1 << MOST_BUCKET_BITS];
} ordering;

static size_t chunk_start(const ordering *order, size_t chunk)
{
    return (size_t)((uint64_t)order->count * chunk / order->chunks);
}

static void count_chunk(void *context, size_t chunk, int worker)
{
    (void)worker;
    ordering *order = context;
    const uint32_t *ranks = order->buffers->ranks.items, least = order->range.least;
    const int shift = order->shift;
    uint32_t *places = memset(order->places[chunk], 0, sizeof order->places[chunk]);
    for (size_t i = chunk_start(order, chunk), end = chunk_start(order, chunk + 1); i < end; i++)
        places[(ranks[i] - least) >> shift]++;
}

static void deal_chunk(void *context, size_t chunk, int worker)
{
    (void)worker;
    ordering *order = context;
    const uint32_t *ranks = order->buffers->ranks.items, least = order->range.least;
    const int shift = order->shift;
    mote_keyed *items = order->buffers->items.items;
    uint32_t *places = order->places[chunk];
    for (size_t i = chunk_start(order, chunk), end = chunk_start(order, chunk + 1); i < end; i++) {
        uint32_t rank = ranks[i];
        mote_keyed *item = items + places[(rank - least) >> shift]++;
        MOTE_PREFETCH(item + ITEMS_PER_LINE);
        *item = (mote_keyed){rank, (uint32_t)i};
    }
}

static void gather_records(void *to, const void *from, const mote_keyed *items, size_t count)
{
    const size_t size = sizeof(mote_sprite);
    for (size_t i = 0; i < count; i++) {
        if (i + MOTE_PREFETCH_AHEAD < count)
            MOTE_PREFETCH((const char *)from + items[i + MOTE_PREFETCH_AHEAD].value * size);
        memcpy((char *)to + i * size, (const char *)from + items[i].value * size, size);
    }
}

// Sorts the items from `first` on, using as many from `spare` on.
static void finish_items(const ordering *order, size_t first, size_t count, size_t spare,
                         mote_key_range range)
{
    mote_draw_buffers *buffers = order->buffers;
    const mote_keyed *items = mote_sort_keyed_within(
        buffers->items.items + first, buffers->spare_items.items + spare, count, range);
    gather_records(buffers->sprites.items + buffers->sprites.count + first,
                   buffers->staged_sprites.items, items, count);
    if (order->with_axes)
        gather_records(buffers->axes.items + buffers->axes.count + first,
                       buffers->staged_axes.items, items, count);
    for (size_t i = 0; buffers->sources.count > 1 && i < count; i++)
        buffers->sorted_sources.items[first + i] = buffers->staged_sources.items[items[i].value];
}

// Buckets of one job share their spare room, so that it stays in the cache.
static void finish_buckets(void *context, size_t job, int worker)
{
    (void)worker;
    const ordering *order = context;
    const uint32_t *ends = order->places[order->chunks - 1], span = (1u << order->shift) - 1;
    size_t bucket = job * BUCKETS_PER_JOB, spare = bucket ? ends[bucket - 1] : 0;
    for (size_t first = spare; bucket < MOTE_MIN((job + 1) * BUCKETS_PER_JOB, order->buckets);
         first = ends[bucket++]) {
        uint32_t least = order->range.least + ((uint32_t)bucket << order->shift);
        finish_items(order, first, ends[bucket] - first, spare,
                     (mote_key_range){least, least + MOTE_MIN(span, order->range.most - least)});
    }
}

static void sort_in_buckets(mote_workers *workers, ordering *order)
{
    int bits = 1;
    while (bits < MOST_BUCKET_BITS && order->count >> (bits + 1) >= ITEMS_PER_BUCKET)
        bits++;
    order->shift = MOTE_MAX(mote_range_bits(order->range) - bits, 0);
    order->buckets = ((order->range.most - order->range.least) >> order->shift) + 1;
    order->chunks = MOTE_MIN(order->count / ITEMS_PER_WORKER, (size_t)mote_workers_count(workers));
    order->chunks = MOTE_MIN(order->chunks, MOST_CHUNKS);
    mote_workers_run(workers, order->chunks, 1, count_chunk, order);
    uint32_t place = 0;
    for (size_t bucket = 0; bucket < order->buckets; bucket++)
        for (size_t chunk = 0; chunk < order->chunks; chunk++) {
            uint32_t tally = order->places[chunk][bucket];
            order->places[chunk][bucket] = place;
            place += tally;
        }
    mote_workers_run(workers, order->chunks, 1, deal_chunk, order);
    mote_workers_run(workers, (order->buckets + BUCKETS_PER_JOB - 1) / BUCKETS_PER_JOB, 2,
                     finish_buckets, order);
}

void mote_put_in_order(const mote_painter *painter, bool with_axes)
{
    mote_draw_buffers *buffers = painter->buffers;
    ordering order; // too large to clear for a few sprites
    order.buffers = buffers;
    order.with_axes = with_axes;
    order.count = buffers->staged_sprites.count;
    order.range = mote_sprite_kernels_of(painter)->find_range(buffers->ranks.items, order.count);
    if (order.count >= (size_t)2 * ITEMS_PER_WORKER) {
        sort_in_buckets(painter->world->workers, &order);
        return;
    }
    for (size_t i = 0; i < order.count; i++)
        buffers->items.items[i] = (mote_keyed){buffers->ranks.items[i], (uint32_t)i};
    finish_items(&order, 0, order.count, 0, order.range);
}
