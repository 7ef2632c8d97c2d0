// The order of drawing: by layer, then effect, then emitter. Emitters that sort alike are drawn
// together, in the place of the first.
#include "draw/draw.h"
#include "sim/backend.h"

mote_sort mote_sort_of(const mote_painter *painter, const mote_emitter *emitter)
{
    if (painter->camera->sort_by_depth)
        return MOTE_SORT_DEPTH;
    if (emitter->sort != MOTE_SORT_AUTO)
        return emitter->sort;
    bool hides = emitter->material.blend == MOTE_BLEND_ALPHA ||
                 emitter->material.blend == MOTE_BLEND_PREMULTIPLIED;
    return painter->view->perspective && hides && emitter->drawing != MOTE_DRAW_RIBBON
               ? MOTE_SORT_DEPTH
               : MOTE_SORT_NONE;
}

// A batch with nothing in it yet, whose counts say what kind it is.
mote_batch mote_source_of(const mote_group *group, const mote_emitter *emitter)
{
    static const mote_axes some_axes;
    return (mote_batch){&emitter->material, group->layer,
                        .axes = emitter->drawing == MOTE_DRAW_PLANE ? &some_axes : NULL,
                        .sprite_count = emitter->drawing != MOTE_DRAW_RIBBON};
}

mote_batch *mote_begin_batch(const mote_painter *painter, const mote_batch *source)
{
    mote_draw_buffers *buffers = painter->buffers;
    mote_batch *batch = &buffers->batches.items[buffers->batches.count++];
    *batch = (mote_batch){source->material, source->layer};
    if (source->sprite_count)
        batch->sprites = buffers->sprites.items + buffers->sprites.count;
    else
        batch->ribbons = (mote_mesh){buffers->vertices.items + buffers->vertices.count,
                                     buffers->indices.items + buffers->indices.count};
    batch->axes = source->axes ? buffers->axes.items + buffers->axes.count : NULL;
    return batch;
}

static void draw_in_birth_order(const mote_painter *painter, mote_group *group, mote_pool *pool)
{
    mote_draw_buffers *buffers = painter->buffers;
    mote_batch source = mote_source_of(group, pool->emitter),
               *batch = mote_begin_batch(painter, &source);
    if (source.sprite_count) {
        mote_sprite *sprites = (mote_sprite *)batch->sprites;
        mote_write_records(painter, group, pool, &pool->emitter->draw, sprites,
                           (mote_axes *)batch->axes);
        batch->sprite_count = mote_cull(painter, sprites, (mote_axes *)batch->axes, pool->count);
        buffers->sprites.count += batch->sprite_count;
        buffers->axes.count += batch->axes ? batch->sprite_count : 0;
    } else {
        buffers->points.count = buffers->joints.count = 0;
        mote_stage_ribbons(painter, group, pool, NULL);
        mote_add_strips(painter, batch, buffers->joints.items, buffers->joints.count);
    }
    buffers->batches.count -= !batch->sprite_count && !batch->ribbons.index_count;
}

static void draw_layer(const mote_painter *painter, mote_group *const *groups, size_t count)
{
    unsigned sorts_drawn = 0;
    for (size_t i = 0; i < count; i++)
        for (mote_pool *pool = groups[i]->pools;
             groups[i]->count && pool < groups[i]->pools + groups[i]->effect->emitter_count;
             pool++) {
            mote_sort sort = mote_sort_of(painter, pool->emitter);
            if (pool->emitter->drawing == MOTE_DRAW_NONE)
                continue;
            if (sort == MOTE_SORT_NONE && pool->count)
                draw_in_birth_order(painter, groups[i], pool);
            else if (sort != MOTE_SORT_NONE && !(sorts_drawn >> sort & 1))
                mote_draw_sorted(painter, groups + i, count - i, sort);
            sorts_drawn |= 1u << sort;
        }
}

static bool reserve_for_frame(const mote_painter *painter)
{
    mote_world *world = painter->world;
    mote_demand demand = {0};
    for (size_t i = 0; i < world->groups.count; i++) {
        const mote_group *group = world->groups.items[i];
        for (const mote_pool *pool = group->pools;
             group->count && pool < group->pools + group->effect->emitter_count; pool++)
            mote_add_demand(&demand, pool->emitter, pool->count,
                            mote_sort_of(painter, pool->emitter) != MOTE_SORT_NONE);
    }
    painter->buffers->bytes_in_use =
        (demand.sprites + demand.axes + demand.sorted + demand.sorted_axes) * sizeof(mote_sprite) +
        demand.sorted * (2 * sizeof(mote_keyed) + sizeof(uint32_t)) +
        demand.ribbon_points *
            (sizeof(mote_sprite) + 2 * (sizeof(mote_keyed) + sizeof(mote_vertex)) +
             9 * sizeof(uint32_t));
    return mote_reserve_drawing(world, demand, false);
}

static void share_view(mote_world *world, const mote_view *view)
{
    world->shared[MOTE_SHARED_PERSPECTIVE].number = view->perspective;
    memcpy(&world->shared[MOTE_SHARED_EYE], &view->eye, sizeof view->eye);
    memcpy(&world->shared[MOTE_SHARED_RIGHT], &view->right, sizeof view->right);
    memcpy(&world->shared[MOTE_SHARED_UP], &view->up, sizeof view->up);
    memcpy(&world->shared[MOTE_SHARED_FORWARD], &view->forward, sizeof view->forward);
}

static const mote_draw_list empty_draw_list = {
    .view = {.right = {1, 0, 0}, .up = {0, 1, 0}, .forward = {0, 0, -1}, .half_height = 1}};

static const mote_draw_list *fill_draw_list(mote_world *world)
{
    mote_draw_buffers *buffers = &world->drawing;
    mote_painter painter = {world, buffers, &buffers->camera, &buffers->list.view};
    buffers->sprites.count = buffers->axes.count = buffers->vertices.count =
        buffers->indices.count = buffers->batches.count = 0;
    if (!reserve_for_frame(&painter))
        return &empty_draw_list;
    mote_group *const *groups = world->groups.items;
    for (size_t first = 0, end = 0; first < world->groups.count; first = end) {
        while (end < world->groups.count && groups[end]->layer == groups[first]->layer)
            end++;
        draw_layer(&painter, groups + first, end - first);
    }
    buffers->list = (mote_draw_list){buffers->batches.items, buffers->batches.count, *painter.view};
    return &buffers->list;
}

const mote_draw_list *mote_world_draw(mote_world *world, const mote_camera *camera)
{
    if (!world)
        return &empty_draw_list;
    mote_settle(world);
    mote_draw_buffers *buffers = &world->drawing;
    buffers->camera = camera ? *camera : (mote_camera){0};
    camera = &buffers->camera;
    if (!mote_resolve_camera(camera, world->desc.y_down, &buffers->list.view))
        return &empty_draw_list;
    mote_set_view_origin(world, camera->relative ? camera->position : (mote_vec3){0});
    share_view(world, &buffers->list.view);
    if (!world->desc.backend)
        return fill_draw_list(world);
    buffers->list = (mote_draw_list){.view = buffers->list.view, .on_gpu = world};
    return &buffers->list;
}

const mote_draw_list *mote_draw_list_fetch(const mote_draw_list *list)
{
    mote_world *world = list ? list->on_gpu : NULL;
    if (!world)
        return list;
    list = mote_fetch_remote(world) ? fill_draw_list(world) : &empty_draw_list;
    mote_drop_fetched(world);
    return list;
}
