// Sets memory aside ahead of play. Most of it is never touched, and so costs only addresses.
#include "sim/backend.h"

#define RESERVE(array, count) MOTE_RESERVE(world->allocator, array, count)

static void free_machine(const mote_allocator *allocator, const mote_machine *machine)
{
    mote_free(allocator, machine->slots);
    mote_free(allocator, machine->registers);
    mote_free(allocator, machine->regions);
    mote_free(allocator, machine->calls);
}

static bool make_machine(const mote_allocator *allocator, size_t slots, size_t calls,
                         mote_machine *machine)
{
    const size_t twin_words = MOTE_MOST_PACKED + MOTE_BUNDLE;
    *machine = (mote_machine){
        .slots = mote_alloc_zeroed(allocator, 2 * slots, sizeof *machine->slots),
        .registers = mote_alloc_zeroed(allocator, slots * (MOTE_REGISTER_WORDS + twin_words),
                                       sizeof *machine->registers),
        .regions = mote_alloc(allocator, MOTE_MAX_REGIONS, sizeof *machine->regions),
        .calls = mote_alloc(allocator, calls, sizeof *machine->calls),
    };
    if (!machine->slots || !machine->registers || !machine->regions || !machine->calls)
        return false;
    machine->twins = machine->slots + slots;
    for (size_t i = 0; i < slots; i++)
        machine->twins[i].words = machine->registers + slots * MOTE_REGISTER_WORDS + i * twin_words;
    return true;
}

bool mote_reserve_machines(mote_world *world, const mote_effect *effect)
{
    size_t columns = 0, event_words = 0;
    for (int i = 0; i < effect->emitter_count; i++) {
        columns = MOTE_MAX(columns, (size_t)effect->emitters[i].column_count);
        event_words = MOTE_MAX(event_words, mote_event_words(&effect->emitters[i]));
    }
    if (!RESERVE(world->page_deaths, MOTE_PAGE_SIZE) || !RESERVE(world->page_events, event_words))
        return false;
    size_t slots = MOTE_MAX(world->machine_slots,
                            (size_t)effect->most_slots + MOTE_SCRATCH_REGISTERS + columns);
    size_t calls = MOTE_MAX(world->machine_calls,
                            (size_t)effect->most_instructions * MOTE_CALLS_PER_INSTRUCTION);
    bool grows = slots > world->machine_slots || calls > world->machine_calls;
    for (int i = 0; grows && i < mote_workers_count(world->workers); i++) {
        mote_machine machine;
        bool whole = make_machine(world->allocator, slots, calls, &machine);
        free_machine(world->allocator, whole ? &world->machines[i] : &machine);
        if (!whole)
            return false;
        world->machines[i] = machine;
    }
    world->machine_slots = slots;
    world->machine_calls = calls;
    return true;
}

bool mote_reserve_order(mote_world *world, size_t count)
{
    return RESERVE(world->order, count) && RESERVE(world->spare_order, count);
}

void mote_add_demand(mote_demand *demand, const mote_emitter *emitter, size_t particles,
                     bool sorted)
{
    demand->pools++;
    // The tip of each trail is a point too.
    if (emitter->head.output_count)
        demand->ribbon_points += particles * (size_t)emitter->rule_count;
    if (emitter->drawing == MOTE_DRAW_NONE)
        return;
    *(emitter->drawing == MOTE_DRAW_RIBBON ? &demand->ribbon_points : &demand->sprites) +=
        particles;
    demand->axes += emitter->drawing == MOTE_DRAW_PLANE ? particles : 0;
    demand->sorted += sorted ? particles : 0;
    demand->sorted_axes += emitter->draw.output_count > MOTE_DRAW_WORDS ? particles : 0;
}

static size_t with_slack(size_t particles)
{
    return particles ? particles + MOTE_DRAW_SLACK : 0;
}

bool mote_reserve_drawing(mote_world *world, mote_demand demand, bool for_meshes)
{
    mote_draw_buffers *drawing = &world->drawing;
    // Whatever is sorted together takes a place among the sprites, and among the axes of planes.
    size_t sorted = with_slack(demand.sorted), points = with_slack(demand.ribbon_points);
    size_t sprites = with_slack(demand.sprites + MOTE_MIN(sorted, points / 2)),
           axes = with_slack(demand.axes ? demand.axes + sorted : 0);
    size_t quads = for_meshes ? with_slack(MOTE_MAX(demand.sprites, demand.ribbon_points)) : 0;
    return RESERVE(drawing->sprites, sprites) && RESERVE(drawing->axes, axes) &&
           RESERVE(drawing->staged_sprites, sorted) &&
           RESERVE(drawing->staged_axes, demand.sorted_axes ? sorted : 0) &&
           RESERVE(drawing->ranks, sorted) && RESERVE(drawing->staged_sources, sorted) &&
           RESERVE(drawing->sorted_sources, sorted) &&
           RESERVE(drawing->items, MOTE_MAX(sorted, points)) &&
           RESERVE(drawing->spare_items, MOTE_MAX(sorted, points)) &&
           RESERVE(drawing->points, points) && RESERVE(drawing->joints, points) &&
           RESERVE(drawing->spare_joints, points) && RESERVE(drawing->vertices, 2 * points) &&
           RESERVE(drawing->indices, 6 * points) && RESERVE(drawing->sources, demand.pools) &&
           RESERVE(drawing->batches, demand.pools + (demand.pools > 1 ? demand.sorted : 0)) &&
           RESERVE(drawing->mesh_vertices, 4 * quads) && RESERVE(drawing->mesh_indices, 6 * quads);
}

static void shift_demand(mote_demand *total, mote_demand part, size_t sign)
{
    total->sprites += sign * part.sprites;
    total->axes += sign * part.axes;
    total->sorted += sign * part.sorted;
    total->sorted_axes += sign * part.sorted_axes;
    total->ribbon_points += sign * part.ribbon_points;
    total->pools += sign * part.pools;
}

void mote_forget_demand(mote_world *world, mote_group *group)
{
    shift_demand(&world->demand, group->demand, SIZE_MAX);
    group->demand = (mote_demand){0};
}

static bool reserve_pool(mote_world *world, mote_pool *pool, size_t particles, size_t *events)
{
    const mote_emitter *emitter = pool->emitter;
    // Pages are over half full, apart from those of a step's newborns before they are joined.
    size_t pages = 2 * (particles / MOTE_PAGE_SIZE) + 4,
           batch = MOTE_MIN(pages, mote_batch_pages(emitter));
    size_t brood_words = emitter->has_parent ? particles * mote_brood_words(emitter) : 0;
    for (int i = 0; i < emitter->rule_count; i++)
        *events += emitter->rules[i].report ? particles : 0;
    return mote_pool_reserve(pool, world->allocator, pages) && RESERVE(pool->broods, brood_words) &&
           RESERVE(world->broods, brood_words) &&
           RESERVE(pool->deaths, emitter->capped ? particles : 0) &&
           mote_reserve_order(world,
                              emitter->capped || emitter->has_parent || emitter->neighbour_column
                                  ? particles
                                  : 0) &&
           RESERVE(world->page_deaths, batch * MOTE_PAGE_SIZE) &&
           RESERVE(world->page_events, batch * mote_event_words(emitter)) &&
           RESERVE(world->sensing, mote_sensing_words(emitter, particles));
}

bool mote_reserve_group(mote_world *world, mote_group *group, size_t instances, bool thorough)
{
    if (!mote_group_reserve_slots(group, world->allocator, instances))
        return false;
    if (instances <= group->reserved_instances && !thorough)
        return true;
    instances = MOTE_MAX(instances, group->reserved_instances);
    if (group->remote && !world->desc.backend->reserve(group->remote, instances))
        return false;
    mote_demand demand = {0};
    size_t events = 2 * MOTE_UNREAD_EVENTS + instances, budget = world->desc.max_particles;
    for (mote_pool *pool = group->pools; pool < group->pools + group->effect->emitter_count;
         pool++) {
        size_t particles = (size_t)MOTE_MIN((uint64_t)pool->emitter->capacity * instances, budget);
        if (group->remote)
            break;
        budget -= particles;
        mote_add_demand(&demand, pool->emitter, particles,
                        thorough || pool->emitter->sort > MOTE_SORT_NONE);
        if (!reserve_pool(world, pool, particles, &events) ||
            !RESERVE(pool->census, mote_census_words(group, particles)))
            return false;
    }
    mote_forget_demand(world, group);
    shift_demand(&world->demand, group->demand = demand, 1);
    size_t handles = world->stats.instances + (thorough ? instances : 1);
    for (size_t i = 0; thorough && i < world->groups.count; i++)
        handles += world->groups.items[i]->reserved_instances;
    if (!RESERVE(world->handles, handles) || !RESERVE(world->finished, handles) ||
        !RESERVE(world->events, events + handles) ||
        !mote_reserve_drawing(world, world->demand, thorough))
        return false;
    group->reserved_instances = instances;
    return true;
}

bool mote_world_reserve(mote_world *world, const mote_effect *effect, int layer, size_t instances,
                        mote_error *error)
{
    if (!world || !effect)
        return mote_fail(error, MOTE_ERROR_INVALID, "there is no %s", world ? "effect" : "world");
    if (instances > world->desc.max_instances)
        return mote_fail(error, MOTE_ERROR_LIMIT, "the world's max_instances is %lu",
                         (unsigned long)world->desc.max_instances);
    if (world->desc.backend && !world->desc.backend->prepare(world->desc.backend, effect, error))
        return false;
    mote_group *group = mote_find_group(world, effect, layer);
    return (group && mote_reserve_group(world, group, instances, true)) || mote_fail_memory(error);
}

// clang-format off
#define EACH_DRAW_BUFFER(X) \
    X(sprites) X(staged_sprites) X(points) X(axes) X(staged_axes) X(vertices) X(mesh_vertices) \
    X(indices) X(mesh_indices) X(ranks) X(items) X(spare_items) X(joints) X(spare_joints) \
    X(staged_sources) X(sorted_sources) X(batches) X(sources)
// clang-format on

size_t mote_draw_bytes(const mote_draw_buffers *drawing)
{
    size_t bytes = 0;
#define X(name) bytes += drawing->name.capacity * sizeof *drawing->name.items;
    EACH_DRAW_BUFFER(X)
#undef X
    return bytes;
}

void mote_release_buffers(mote_world *world)
{
#define X(name) world->drawing.name.items,
    void *blocks[] = {EACH_DRAW_BUFFER(X) world->feeds,
                      world->same_for_all,
                      world->groups.items,
                      world->handles.items,
                      world->finished.items,
                      world->events.items,
                      world->page_deaths.items,
                      world->page_events.items,
                      world->broods.items,
                      world->order.items,
                      world->spare_order.items,
                      world->sensing.items};
#undef X
    for (size_t i = 0; i < MOTE_COUNT_OF(blocks); i++)
        mote_free(world->allocator, blocks[i]);
    for (int i = 0; i < MOTE_MAX_WORKERS; i++)
        free_machine(world->allocator, &world->machines[i]);
}
