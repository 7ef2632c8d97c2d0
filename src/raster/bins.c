// Shares binning among the workers. Only the calling thread allocates, so a worker whose blocks
// run out stops, and starts again with more.
#include "raster/renderer.h"

#include <string.h>

#define PRIMITIVES_PER_WORKER 4096
#define MOST_BLOCKS (UINT32_MAX / BIN_BLOCK - 1)

static bool reserve_blocks(mote_renderer *renderer, raster_bins *bins, size_t count)
{
    const mote_allocator *allocator = &renderer->allocator;
    size_t tiles = count_tiles(&renderer->frame);
    if (!bins->heads) {
        bins->heads = mote_alloc_zeroed(allocator, 2 * tiles, sizeof *bins->heads);
        if (!bins->heads)
            return false;
        bins->cursors = bins->heads + tiles;
    }
    if (count <= bins->block_capacity)
        return true;
    count = MOTE_MAX(count, 2 * (size_t)bins->block_capacity);
    mote_free(allocator, bins->entries);
    bins->block_capacity = 0;
    bins->entries = count <= MOST_BLOCKS
                        ? mote_alloc(allocator, count, (BIN_BLOCK + 1) * sizeof(uint32_t))
                        : NULL;
    if (!bins->entries)
        return false;
    bins->links = bins->entries + count * BIN_BLOCK;
    bins->block_capacity = (uint32_t)count;
    return true;
}

static void fill_some_bins(void *context, size_t job, int worker)
{
    (void)worker;
    mote_renderer *renderer = context;
    // A copy, because neighbours in the array share lines of the cache.
    raster_bins bins = renderer->bins[job];
    if (!bins.overflowed)
        return;
    memset(bins.cursors, 0, count_tiles(&renderer->frame) * sizeof *bins.cursors);
    bins.block_count = 1;
    bins.overflowed = false;
    renderer->kernels->bin(&renderer->frame, &bins);
    renderer->bins[job] = bins;
}

bool mote_fill_bins(mote_renderer *renderer)
{
    raster_frame *frame = &renderer->frame;
    uint64_t total = frame->paint_count ? frame->paints[frame->paint_count - 1].end : 0;
    size_t count = (size_t)MOTE_MIN((total + PRIMITIVES_PER_WORKER - 1) / PRIMITIVES_PER_WORKER,
                                    (uint64_t)mote_workers_count(renderer->workers));
    frame->bins = renderer->bins;
    frame->bins_count = (int)count;
    for (size_t i = 0; i < count; i++) {
        raster_bins *bins = &renderer->bins[i];
        bins->first = (uint32_t)(total * i / count);
        bins->end = (uint32_t)(total * (i + 1) / count);
        bins->overflowed = true;
        if (!reserve_blocks(renderer, bins,
                            count_tiles(frame) + 1 + (bins->end - bins->first) / (BIN_BLOCK / 2)))
            return false;
    }
    for (bool again = true; again;) {
        mote_workers_run(renderer->workers, count, 1, fill_some_bins, renderer);
        again = false;
        for (raster_bins *bins = renderer->bins; bins < renderer->bins + count; bins++) {
            if (bins->overflowed &&
                !reserve_blocks(renderer, bins, (size_t)bins->block_capacity + 1))
                return false;
            again |= bins->overflowed;
        }
    }
    return true;
}

void mote_release_bins(mote_renderer *renderer)
{
    for (size_t i = 0; i < MOTE_COUNT_OF(renderer->bins); i++) {
        mote_free(&renderer->allocator, renderer->bins[i].heads);
        mote_free(&renderer->allocator, renderer->bins[i].entries);
    }
}
