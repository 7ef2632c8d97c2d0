// Sorting across emitters and instances. It is stable: ties keep emitter order, then birth order.
#include "draw/draw.h"

#define RANKS_PER_JOB 4096

static bool same_look(const mote_batch *a, const mote_batch *b)
{
    const mote_material *x = a->material, *y = b->material;
    return a->sprite_count == b->sprite_count && a->axes == b->axes &&
           x->texture->id == y->texture->id && x->shape == y->shape && x->blend == y->blend &&
           x->nearest == y->nearest && x->blend_frames == y->blend_frames &&
           x->intensity == y->intensity && x->softness == y->softness &&
           x->outline_width == y->outline_width && x->outline_color.r == y->outline_color.r &&
           x->outline_color.g == y->outline_color.g && x->outline_color.b == y->outline_color.b &&
           x->outline_color.a == y->outline_color.a && x->frame_count == y->frame_count &&
           memcmp(x->frames, y->frames, (size_t)x->frame_count * sizeof *x->frames) ==
               0; // NOLINT: equal bits are enough
}

// Emitters that look the same share a source, so that their particles can share batches.
uint32_t mote_find_source(mote_draw_buffers *buffers, mote_batch source)
{
    uint32_t index = 0;
    while (index < buffers->sources.count && !same_look(&buffers->sources.items[index], &source))
        index++;
    if (index == buffers->sources.count)
        buffers->sources.items[buffers->sources.count++] = source;
    return index;
}

typedef struct ranking {
    const mote_painter *painter;
    size_t first, count;
} ranking;

static void rank_some_by_depth(void *context, size_t index, int worker)
{
    (void)worker;
    const ranking *job = context;
    const mote_draw_buffers *buffers = job->painter->buffers;
    size_t done = index * RANKS_PER_JOB;
    mote_sprite_kernels_of(job->painter)
        ->rank_by_depth(job->painter->view, buffers->staged_sprites.items + job->first + done,
                        MOTE_MIN(job->count - done, RANKS_PER_JOB),
                        buffers->ranks.items + job->first + done);
}

static uint32_t rank_by_age(mote_sort sort, const mote_axes *axes)
{
    uint32_t age = mote_float_key(axes->unused0);
    return sort == MOTE_SORT_OLDEST_FIRST ? ~age : age;
}

// A strip is sorted whole. Its first point stands in for it as a staged sprite, whose width and
// height are the first and the number of its joints. Returns the number of strips.
static size_t stage_strips(const mote_painter *painter, mote_group *group, mote_pool *pool,
                           mote_sort sort, mote_axes *axes)
{
    mote_draw_buffers *buffers = painter->buffers;
    const uint32_t *joints = buffers->joints.items;
    size_t base = buffers->points.count, first = buffers->joints.count,
           staged = buffers->staged_sprites.count;
    mote_stage_ribbons(painter, group, pool, axes);
    for (size_t end; first < buffers->joints.count; first = end, staged++) {
        for (end = first + 1; end < buffers->joints.count && !(joints[end] & MOTE_STRIP_START);)
            end++;
        uint32_t point = joints[first] & ~MOTE_STRIP_START,
                 extent[2] = {(uint32_t)first, (uint32_t)(end - first)};
        buffers->staged_sprites.items[staged] = buffers->points.items[point];
        memcpy((char *)&buffers->staged_sprites.items[staged] + offsetof(mote_sprite, width),
               extent, sizeof extent);
        if (sort != MOTE_SORT_DEPTH)
            buffers->ranks.items[staged] = rank_by_age(sort, &axes[point - base]);
    }
    return staged - buffers->staged_sprites.count;
}

static void stage_pool(const mote_painter *painter, mote_group *group, mote_pool *pool,
                       mote_sort sort)
{
    mote_draw_buffers *buffers = painter->buffers;
    size_t first = buffers->staged_sprites.count, count;
    mote_axes *axes = sort != MOTE_SORT_DEPTH || pool->emitter->drawing == MOTE_DRAW_PLANE
                          ? buffers->staged_axes.items + first
                          : NULL;
    if (pool->emitter->drawing == MOTE_DRAW_RIBBON) {
        count = stage_strips(painter, group, pool, sort, axes);
    } else {
        mote_sprite *sprites = buffers->staged_sprites.items + first;
        mote_write_records(painter, group, pool, &pool->emitter->draw, sprites, axes);
        count = mote_cull(painter, sprites, axes, pool->count);
        for (size_t i = 0; sort != MOTE_SORT_DEPTH && i < count; i++)
            buffers->ranks.items[first + i] = rank_by_age(sort, &axes[i]);
    }
    if (sort == MOTE_SORT_DEPTH)
        mote_workers_run(painter->world->workers, (count + RANKS_PER_JOB - 1) / RANKS_PER_JOB, 2,
                         rank_some_by_depth, &(ranking){painter, first, count});
    buffers->staged_sprites.count += count;

    // While all look the same, nobody asks for their sources.
    uint32_t source = mote_find_source(buffers, mote_source_of(group, pool->emitter));
    if (buffers->sources.count == 1)
        return;
    size_t *known = &buffers->staged_sources.count;
    memset(buffers->staged_sources.items + *known, 0, (first - *known) * sizeof source);
    for (size_t i = first; i < first + count; i++)
        buffers->staged_sources.items[i] = source;
    *known = first + count;
}

static void add_sorted_strips(const mote_painter *painter, const mote_batch *source,
                              const mote_sprite *stand_ins, size_t count)
{
    const mote_draw_buffers *buffers = painter->buffers;
    size_t joints = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t extent[2];
        memcpy(extent, (const char *)&stand_ins[i] + offsetof(mote_sprite, width), sizeof extent);
        memcpy(buffers->spare_joints.items + joints, buffers->joints.items + extent[0],
               extent[1] * sizeof *buffers->joints.items);
        joints += extent[1];
    }
    mote_add_strips(painter, mote_begin_batch(painter, source), buffers->spare_joints.items,
                    joints);
}

// Lists where each run of one source ends, in `staged_sources`, and returns the number of runs.
static size_t find_run_ends(const mote_draw_buffers *buffers)
{
    const uint32_t *sources = buffers->sorted_sources.items;
    uint32_t *ends = buffers->staged_sources.items, total = (uint32_t)buffers->staged_sprites.count;
    size_t runs = 0;
    for (uint32_t i = buffers->sources.count > 1 ? 1 : total; i < total; i++) {
        ends[runs] = i;
        runs += sources[i] != sources[i - 1];
    }
    ends[runs] = total;
    return runs + 1;
}

static void add_runs(const mote_painter *painter, bool with_axes)
{
    mote_draw_buffers *buffers = painter->buffers;
    const mote_sprite *sprites = buffers->sprites.items + buffers->sprites.count;
    const mote_axes *axes = with_axes ? buffers->axes.items + buffers->axes.count : NULL;
    for (size_t run = 0, runs = find_run_ends(buffers), first = 0, end; run < runs;
         run++, first = end) {
        end = buffers->staged_sources.items[run];
        const mote_batch *source =
            &buffers->sources
                 .items[buffers->sources.count > 1 ? buffers->sorted_sources.items[first] : 0];
        if (source->sprite_count)
            buffers->batches.items[buffers->batches.count++] =
                (mote_batch){source->material, source->layer, sprites + first,
                             source->axes ? axes + first : NULL, end - first};
        else
            add_sorted_strips(painter, source, sprites + first, end - first);
    }
    buffers->sprites.count += buffers->staged_sprites.count;
    buffers->axes.count += with_axes ? buffers->staged_sprites.count : 0;
}

void mote_draw_sorted(const mote_painter *painter, mote_group *const *groups, size_t count,
                      mote_sort sort)
{
    mote_draw_buffers *buffers = painter->buffers;
    bool with_axes = false;
    buffers->staged_sprites.count = buffers->staged_sources.count = buffers->sources.count =
        buffers->points.count = buffers->joints.count = 0;
    for (size_t i = 0; i < count; i++)
        for (mote_pool *pool = groups[i]->pools;
             pool < groups[i]->pools + groups[i]->effect->emitter_count; pool++)
            if (pool->count && pool->emitter->drawing != MOTE_DRAW_NONE &&
                mote_sort_of(painter, pool->emitter) == sort) {
                stage_pool(painter, groups[i], pool, sort);
                with_axes |= pool->emitter->drawing == MOTE_DRAW_PLANE;
            }
    if (!buffers->staged_sprites.count)
        return;
    mote_put_in_order(painter, with_axes);
    add_runs(painter, with_axes);
}
