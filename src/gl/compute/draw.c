// Builds a world's batches on the GPU, in the order of draw/batches.c. Their lengths stay there
// too.
#include "draw/draw.h"
#include "gl/compute/remote.h"

// Only the GPU knows where one look gives way to another in a sorted list. So the list is cut into
// slices, and within each the looks are drawn one after the other.
#define SLICES 128
#define COUNTER_AT 0

typedef struct gpu_painter {
    gpu_device *device;
    mote_painter cpu;
    const mote_remote *begun;
    mote_error *error;
} gpu_painter;

// Records in the scratch, and the list that names them.
typedef struct staging {
    size_t room, used;
    uint32_t items, records, axes;
    uint32_t added; // an upper bound, which also numbers the particles in order
} staging;

static bool fail_for_room(const gpu_painter *painter, size_t words)
{
    if (words <= painter->device->block_words)
        return mote_fail(painter->error, MOTE_ERROR_MEMORY, "out of GPU memory");
    return mote_fail(
        painter->error, MOTE_ERROR_LIMIT,
        "drawing these particles takes a buffer of %lu MiB, and this driver allows %lu",
        (unsigned long)(words >> 18), (unsigned long)(painter->device->block_words >> 18));
}

static size_t most_particles(const mote_group *group, int index)
{
    return mote_gpu_is_empty(group->remote) ? 0 : group->remote->stores[index].end;
}

static bool choose_drawn_pool(gpu_painter *painter, mote_remote *remote, int index)
{
    if (painter->begun != remote && !mote_gpu_begin(remote, NULL))
        return mote_fail_memory(painter->error);
    painter->begun = remote;
    mote_gpu_choose_pool(remote, index);
    return true;
}

// Returns a batch that is drawn from a fresh output, whose data takes `words`, then `more_words`.
static bool start_output(const gpu_painter *painter, const mote_batch *source, size_t words,
                         size_t more_words, int binding, mote_gl_batch *batch)
{
    gpu_device *device = painter->device;
    if (device->outputs_used == device->outputs.count &&
        !MOTE_PUSH(device->allocator, device->outputs, (gpu_buffer){0}))
        return mote_fail_memory(painter->error);
    gpu_buffer *output = &device->outputs.items[device->outputs_used++];
    size_t total = GPU_COMMAND_WORDS + words + more_words;
    if (!mote_gpu_reserve(device, output, total, GL_DYNAMIC_COPY))
        return fail_for_room(painter, total);
    mote_gpu_bind(device, binding, *output);
    device->args.to = GPU_COMMAND_WORDS;
    device->args.axes_to = more_words ? (uint32_t)(GPU_COMMAND_WORDS + words) : MOTE_NONE;
    *batch =
        (mote_gl_batch){source->material,
                        source->layer,
                        !source->sprite_count ? MOTE_GL_RIBBONS
                        : source->axes        ? MOTE_GL_PLANES
                                              : MOTE_GL_BILLBOARDS,
                        .items = {output->name, GPU_COMMAND_WORDS * sizeof(mote_word)},
                        .axes = {output->name, (GPU_COMMAND_WORDS + words) * sizeof(mote_word)},
                        .indices = {output->name},
                        .command = output->name};
    return true;
}

static bool add_gpu_batch(const gpu_painter *painter, mote_gl_batch batch)
{
    return MOTE_PUSH(painter->device->allocator, painter->device->batches, batch) ||
           mote_fail_memory(painter->error);
}

static bool draw_unsorted(gpu_painter *painter, mote_group *group, int index)
{
    const mote_batch source = mote_source_of(group, &group->effect->emitters[index]);
    size_t count = most_particles(group, index), words = count * MOTE_DRAW_WORDS;
    mote_gl_batch batch;
    if (!choose_drawn_pool(painter, group->remote, index) ||
        !start_output(painter, &source, words, source.axes ? words : 0, GPU_SCRATCH, &batch))
        return false;
    painter->device->args.order = MOTE_SORT_NONE;
    mote_gpu_run(painter->device, group->remote->shaders->emitters[index].draw, count);
    return add_gpu_batch(painter, batch);
}

// ---- Staging ----

static staging plan_staging(size_t room, bool with_axes)
{
    staging plan = {room, COUNTER_AT + 1};
    plan.items = mote_gpu_take(&plan.used, mote_gpu_list_words(room));
    plan.records = mote_gpu_take(&plan.used, room * MOTE_DRAW_WORDS);
    plan.axes = with_axes ? mote_gpu_take(&plan.used, room * MOTE_DRAW_WORDS) : MOTE_NONE;
    return plan;
}

static bool start_staging(const gpu_painter *painter, const staging *plan)
{
    gpu_device *device = painter->device;
    if (!mote_gpu_reserve(device, &device->scratch, plan->used, GL_DYNAMIC_COPY))
        return fail_for_room(painter, plan->used);
    mote_gpu_zero(device, device->scratch, COUNTER_AT, 1);
    mote_gpu_bind(device, GPU_SCRATCH, device->scratch);
    return true;
}

// The pool has been chosen.
static void stage_records(gpu_device *device, staging *plan, GLuint shader, size_t count,
                          uint32_t order)
{
    mote_gpu_choose_list(device, COUNTER_AT, plan->room);
    device->args.order = order;
    device->args.items = plan->items;
    device->args.to = plan->records;
    device->args.axes_to = plan->axes;
    device->args.first_tie = plan->added;
    mote_gpu_run(device, shader, count);
    plan->added += (uint32_t)count;
}

static void sort_staged(gpu_device *device, const staging *plan)
{
    device->args.items = mote_gpu_sort(device, plan->items, plan->room);
    device->args.axes_from = plan->axes;
}

// ---- Ribbons ----

static size_t most_tips(const mote_group *group, int parent, int ribbon)
{
    const mote_emitter *emitters = group->effect->emitters;
    return emitters[ribbon].attaches && mote_trails_from(&emitters[parent], ribbon)
               ? most_particles(group, parent)
               : 0;
}

static bool draw_ribbon_pool(gpu_painter *painter, mote_group *group, int index, mote_sort sort)
{
    gpu_device *device = painter->device;
    gpu_args *args = &device->args;
    const mote_emitter *emitter = &group->effect->emitters[index];
    const gpu_emitter_shaders *shaders = group->remote->shaders->emitters;
    size_t own = most_particles(group, index), points = own;
    for (int i = 0; i < group->effect->emitter_count; i++)
        points += most_tips(group, i, index);
    staging plan = plan_staging(points, emitter->draw.output_count > MOTE_DRAW_WORDS);
    uint32_t joints = mote_gpu_take(&plan.used, mote_gpu_list_words(points)),
             folds = mote_gpu_take(&plan.used, mote_gpu_scan_words(points));
    if (!choose_drawn_pool(painter, group->remote, index) || !start_staging(painter, &plan))
        return false;
    stage_records(device, &plan, shaders[index].draw, own, GPU_BY_STRAND);
    for (int i = 0; i < group->effect->emitter_count; i++)
        if (most_tips(group, i, index)) {
            mote_gpu_choose_pool(group->remote, i);
            stage_records(device, &plan, shaders[i].head, most_tips(group, i, index),
                          GPU_BY_STRAND);
        }
    sort_staged(device, &plan);

    args->joints = joints;
    args->folds = folds;
    args->from = plan.records;
    mote_gpu_run(device, device->kernels.joints, points);
    mote_gpu_scan(device, folds, false);

    const mote_batch source = mote_source_of(group, emitter);
    size_t vertex_words =
        (2 * points + MOTE_GL_RIBBON_MARGIN) * sizeof(mote_vertex) / sizeof(mote_word);
    mote_gl_batch batch;
    if (!start_output(painter, &source, vertex_words, 6 * points, GPU_PARTICLES, &batch))
        return false;
    args->from = plan.records;
    args->order = sort;
    args->first_head = (uint32_t)own;
    mote_gpu_run(device, device->kernels.vertices, points);
    args->items = sort == MOTE_SORT_NONE ? joints : mote_gpu_sort(device, joints, points);
    args->to = args->axes_to;
    mote_gpu_run(device, device->kernels.indices, points);
    batch.vertex_count = 2 * points;
    return add_gpu_batch(painter, batch);
}

// ---- Sorted sprites ----

// The pools of some groups that sort one way, one after the other.
typedef struct sorted_pools {
    const gpu_painter *painter;
    mote_group *const *groups, *const *end;
    mote_sort sort;
    bool ribbons;
    int index;
} sorted_pools;

static bool next_sorted_pool(sorted_pools *at)
{
    for (at->index++; at->groups < at->end; at->groups++, at->index = 0)
        for (const mote_effect *effect = (*at->groups)->effect; at->index < effect->emitter_count;
             at->index++) {
            const mote_emitter *emitter = &effect->emitters[at->index];
            if (emitter->drawing != MOTE_DRAW_NONE &&
                (emitter->drawing == MOTE_DRAW_RIBBON) == at->ribbons &&
                mote_sort_of(&at->painter->cpu, emitter) == at->sort &&
                most_particles(*at->groups, at->index))
                return true;
        }
    return false;
}

static bool gather_looks(const gpu_painter *painter, const staging *plan)
{
    gpu_device *device = painter->device;
    const mote_draw_buffers *buffers = painter->cpu.buffers;
    const size_t looks = buffers->sources.count, slices = looks > 1 ? SLICES : 1,
                 spacing = (plan->room + slices - 1) / slices,
                 words = slices * spacing * MOTE_DRAW_WORDS, first = device->batches.count;
    device->args.slices = (uint32_t)slices;
    device->args.from = plan->records;
    for (size_t look = 0; look < looks; look++) {
        const mote_batch *source = &buffers->sources.items[look];
        mote_gl_batch batch;
        if (!start_output(painter, source, words, source->axes ? words : 0, GPU_PARTICLES,
                          &batch) ||
            !add_gpu_batch(painter, batch))
            return false;
        device->args.look = (uint32_t)look;
        mote_gpu_run(device, device->kernels.gather, slices * spacing);
    }
    for (size_t i = first; i < first + (slices - 1) * looks; i++) {
        mote_gl_batch next = device->batches.items[i];
        next.items.offset += spacing * sizeof(mote_sprite);
        next.axes.offset += spacing * sizeof(mote_axes);
        if (!add_gpu_batch(painter, next))
            return false;
    }
    return true;
}

static bool draw_sorted_sprites(gpu_painter *painter, const sorted_pools pools)
{
    mote_draw_buffers *buffers = painter->cpu.buffers;
    size_t room = 0, count = 0;
    bool with_axes = false;
    for (sorted_pools at = pools; next_sorted_pool(&at); count++) {
        room += most_particles(*at.groups, at.index);
        with_axes |= (*at.groups)->effect->emitters[at.index].drawing == MOTE_DRAW_PLANE;
    }
    if (!count)
        return true;
    buffers->sources.count = 0;
    if (!MOTE_RESERVE(painter->cpu.world->allocator, buffers->sources, count))
        return mote_fail_memory(painter->error);
    staging plan = plan_staging(room, with_axes);
    if (!start_staging(painter, &plan))
        return false;
    for (sorted_pools at = pools; next_sorted_pool(&at);) {
        mote_group *group = *at.groups;
        if (!choose_drawn_pool(painter, group->remote, at.index))
            return false;
        painter->device->args.look =
            mote_find_source(buffers, mote_source_of(group, &group->effect->emitters[at.index]));
        stage_records(painter->device, &plan, group->remote->shaders->emitters[at.index].draw,
                      most_particles(group, at.index), pools.sort);
    }
    sort_staged(painter->device, &plan);
    return gather_looks(painter, &plan);
}

static bool draw_all_sorted(gpu_painter *painter, sorted_pools pools)
{
    bool drawn = draw_sorted_sprites(painter, pools);
    for (pools.ribbons = true; drawn && next_sorted_pool(&pools);)
        drawn = draw_ribbon_pool(painter, *pools.groups, pools.index, pools.sort);
    return drawn;
}

static bool draw_gpu_layer(gpu_painter *painter, mote_group *const *groups, mote_group *const *end)
{
    unsigned sorts_drawn = 0;
    bool drawn = true;
    for (; groups < end; groups++)
        for (int i = 0; drawn && (*groups)->count && i < (*groups)->effect->emitter_count; i++) {
            const mote_emitter *emitter = &(*groups)->effect->emitters[i];
            mote_sort sort = mote_sort_of(&painter->cpu, emitter);
            if (emitter->drawing == MOTE_DRAW_NONE)
                continue;
            if (sort == MOTE_SORT_NONE && most_particles(*groups, i))
                drawn = emitter->drawing == MOTE_DRAW_RIBBON
                            ? draw_ribbon_pool(painter, *groups, i, sort)
                            : draw_unsorted(painter, *groups, i);
            else if (sort != MOTE_SORT_NONE && !(sorts_drawn >> sort & 1))
                drawn = draw_all_sorted(painter,
                                        (sorted_pools){painter, groups, end, sort, .index = -1});
            sorts_drawn |= 1u << sort;
        }
    return drawn;
}

bool mote_gpu_make_list(gpu_device *device, mote_world *world, const int *layer, mote_gl_list *list,
                        mote_error *error)
{
    mote_draw_buffers *buffers = &world->drawing;
    gpu_painter painter = {
        device, {world, buffers, &buffers->camera, &buffers->list.view}, .error = error};
    mote_group *const *groups = world->groups.items;
    device->batches.count = device->outputs_used = 0;
    bool drawn = true;
    mote_gpu_enter(device);
    for (size_t first = 0, end = 0; drawn && first < world->groups.count; first = end) {
        while (end < world->groups.count && groups[end]->layer == groups[first]->layer)
            end++;
        if (!layer || groups[first]->layer == *layer)
            drawn = draw_gpu_layer(&painter, groups + first, groups + end);
    }
    device->api.MemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT |
                              GL_COMMAND_BARRIER_BIT);
    mote_gpu_leave(device);
    *list = (mote_gl_list){device->batches.items, device->batches.count, buffers->list.view};
    return drawn;
}
