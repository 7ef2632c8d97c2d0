// Sorting across emitters and instances. It is stable: ties keep emitter order, then birth order.
#include "base/vec3.h"
#include "draw/draw.h"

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

// The lowest key is drawn first.
static uint32_t key_of(const mote_painter *painter, mote_sort sort, size_t staged)
{
    const mote_draw_buffers *buffers = painter->buffers;
    if (sort == MOTE_SORT_DEPTH)
        return ~mote_float_key(
            vec3_dot(vec3_sub(buffers->staged_sprites.items[staged].position, painter->view->eye),
                     painter->view->forward));
    uint32_t age = mote_float_key(buffers->staged_axes.items[staged].unused0);
    return sort == MOTE_SORT_OLDEST_FIRST ? ~age : age;
}

static void stage_pool(const mote_painter *painter, mote_group *group, mote_pool *pool,
                       mote_sort sort)
{
    mote_draw_buffers *buffers = painter->buffers;
    uint32_t source = mote_find_source(buffers, mote_source_of(group, pool->emitter));
    size_t first = buffers->staged_sprites.count, first_strip = buffers->strips.count;
    if (pool->emitter->drawing == MOTE_DRAW_RIBBON) {
        mote_stage_ribbons(painter, group, pool);
        // A strip is sorted whole, by its first point, whose height is set to the number of points.
        for (size_t i = first_strip; i < buffers->strips.count; i++) {
            uint32_t point = buffers->strips.items[i].key;
            buffers->source_of.items[point] = source;
            memcpy(&buffers->staged_sprites.items[point].height, &buffers->strips.items[i].value,
                   sizeof(uint32_t));
            buffers->items.items[buffers->items.count++] =
                (mote_keyed){key_of(painter, sort, point), point};
        }
        return;
    }
    mote_sprite *sprites = buffers->staged_sprites.items + first;
    mote_axes *axes = pool->emitter->draw.output_count > MOTE_DRAW_WORDS
                          ? buffers->staged_axes.items + first
                          : NULL;
    mote_write_records(painter, group, pool, &pool->emitter->draw, sprites, axes);
    size_t count = mote_cull(painter, sprites, axes, pool->count);
    mote_keyed *items = buffers->items.items + buffers->items.count;
    for (size_t i = 0; i < count; i++) {
        buffers->source_of.items[first + i] = source;
        items[i] = (mote_keyed){key_of(painter, sort, first + i), (uint32_t)(first + i)};
    }
    buffers->items.count += count;
    buffers->staged_sprites.count += count;
}

static void add_run(const mote_painter *painter, const mote_batch *source, const mote_keyed *items,
                    size_t count)
{
    mote_draw_buffers *buffers = painter->buffers;
    mote_batch *batch = mote_begin_batch(painter, source);
    if (!source->sprite_count) {
        for (size_t i = 0; i < count; i++)
            mote_add_strip(
                painter, batch,
                (mote_keyed){
                    items[i].value,
                    (mote_word){buffers->staged_sprites.items[items[i].value].height}.bits});
        return;
    }
    mote_sprite *sprites = (mote_sprite *)batch->sprites;
    const mote_sprite *staged = buffers->staged_sprites.items;
    for (size_t i = 0; i < count; i++)
        sprites[i] = staged[items[i].value];
    for (size_t i = 0; batch->axes && i < count; i++)
        buffers->axes.items[buffers->axes.count++] = buffers->staged_axes.items[items[i].value];
    buffers->sprites.count += batch->sprite_count = count;
}

void mote_draw_sorted(const mote_painter *painter, mote_group *const *groups, size_t count,
                      mote_sort sort)
{
    mote_draw_buffers *buffers = painter->buffers;
    buffers->staged_sprites.count = buffers->sources.count = buffers->strips.count = 0;
    for (size_t i = 0; i < count; i++)
        for (mote_pool *pool = groups[i]->pools;
             pool < groups[i]->pools + groups[i]->effect->emitter_count; pool++)
            if (pool->count && pool->emitter->drawing != MOTE_DRAW_NONE &&
                mote_sort_of(painter, pool->emitter) == sort)
                stage_pool(painter, groups[i], pool, sort);
    size_t total = buffers->items.count;
    const mote_keyed *items =
        mote_sort_keyed(buffers->items.items, buffers->spare_items.items, total);
    for (size_t first = 0, end = buffers->sources.count == 1 ? total : 0; first < total;
         first = end) {
        uint32_t source = buffers->source_of.items[items[first].value];
        while (end < total && buffers->source_of.items[items[end].value] == source)
            end++;
        add_run(painter, &buffers->sources.items[source], items + first, end - first);
    }
    buffers->items.count = 0;
}
