// Looking at live particles: listing, hashing, counting and bounding them.
#include "base/hash.h"
#include "base/vec3.h"
#include "sim/backend.h"

typedef void page_visitor(void *context, const mote_pass *pass, const mote_pool *pool,
                          uint32_t slot, const mote_word *values);

// NULL for the whole world; `*stale` when the handle names nothing.
static const mote_group *group_of_query(mote_world *world, mote_instance instance, bool *stale)
{
    mote_group *group = NULL;
    uint32_t slot;
    *stale = !world || (instance.generation && !mote_find_player(world, instance, &group, &slot));
    if (!*stale)
        mote_settle(world);
    return group;
}

static bool has_particles_of(const mote_group *group, const mote_page *page, mote_instance instance)
{
    for (uint32_t i = 0; instance.generation && i < (page->owner == MOTE_MIXED ? page->count : 1);
         i++)
        if (group->players[mote_page_owner(page, i)].handle == instance.index)
            return true;
    return !instance.generation;
}

static void visit_pool(const mote_pass *pass, const mote_pool *pool, mote_instance instance,
                       page_visitor *visit, void *context)
{
    const mote_program *program = &pool->emitter->inspect;
    mote_prepare_program(pass, program, pool, 0);
    for (const mote_page *page = pool->pages.items; page < pool->pages.items + pool->pages.count;
         page++) {
        if (!has_particles_of(pass->group, page, instance))
            continue;
        const mote_slot *slots = mote_run_page(pass, program, page, 0);
        for (uint32_t i = 0; i < page->count; i++) {
            uint32_t slot = mote_page_owner(page, i);
            if (instance.generation && pass->group->players[slot].handle != instance.index)
                continue;
            mote_word values[MOTE_INSPECT_OUTPUTS];
            for (int j = 0; j < MOTE_INSPECT_OUTPUTS; j++)
                values[j] = mote_slot_word(slots[program->outputs[j]], i);
            visit(context, pass, pool, slot, values);
        }
    }
}

static void visit_particles(mote_world *world, mote_instance instance, page_visitor *visit,
                            void *context)
{
    bool stale;
    const mote_group *only = group_of_query(world, instance, &stale);
    if (stale || !mote_fetch_remote(world))
        return;
    mote_set_view_origin(world, (mote_vec3){0});
    for (size_t i = 0; i < world->groups.count; i++) {
        mote_pass pass = {world, world->groups.items[i]};
        for (int j = 0; (!only || only == pass.group) && j < pass.group->effect->emitter_count; j++)
            if (pass.group->pools[j].count)
                visit_pool(&pass, &pass.group->pools[j], instance, visit, context);
    }
    mote_drop_fetched(world);
}

// Machines disagree about the bits of a NaN, and the optimiser about the sign of zero.
static float plain_number(mote_word word)
{
    return isnan(word.number) ? (mote_word){.bits = 0x7fc00000}.number : word.number + 0.0f;
}

static mote_vec3 plain_vector(const mote_word *words)
{
    return (mote_vec3){plain_number(words[0]), plain_number(words[1]), plain_number(words[2])};
}

typedef struct host_visitor {
    mote_visit *visit;
    void *user;
} host_visitor;

static void visit_for_host(void *context, const mote_pass *pass, const mote_pool *pool,
                           uint32_t slot, const mote_word *values)
{
    const host_visitor *host = context;
    mote_vec3 rgb = plain_vector(values + MOTE_INSPECT_COLOR);
    mote_particle particle = {mote_instance_of(pass->world, &pass->group->players[slot]),
                              pool->index,
                              values[MOTE_INSPECT_ID].bits,
                              plain_number(values[MOTE_INSPECT_AGE]),
                              plain_number(values[MOTE_INSPECT_LIFE]),
                              plain_vector(values + MOTE_INSPECT_POSITION),
                              plain_vector(values + MOTE_INSPECT_VELOCITY),
                              plain_number(values[MOTE_INSPECT_SIZE]),
                              plain_number(values[MOTE_INSPECT_SIZE + 1]),
                              plain_number(values[MOTE_INSPECT_ROTATION]),
                              {rgb.x, rgb.y, rgb.z, plain_number(values[MOTE_INSPECT_COLOR + 3])}};
    host->visit(host->user, &particle);
}

void mote_each_particle(mote_world *world, mote_instance instance, mote_visit *visit, void *user)
{
    if (visit)
        visit_particles(world, instance, visit_for_host, &(host_visitor){visit, user});
}

static void hash_particle(void *hash, const mote_particle *particle)
{
    const size_t first = offsetof(mote_particle, emitter);
    *(uint64_t *)hash = mote_hash_bytes(*(uint64_t *)hash, (const char *)particle + first,
                                        sizeof *particle - first);
}

uint64_t mote_hash(mote_world *world, mote_instance instance)
{
    uint64_t hash = MOTE_HASH_START;
    mote_each_particle(world, instance, hash_particle, &hash);
    return hash;
}

// A trail's tip lies on its parent, and is as wide as the trail.
typedef struct extent {
    mote_box drawn, tips;
    float widest_trail;
} extent;

static void widen_box(mote_box *box, mote_vec3 center, float radius)
{
    if (!(radius >= 0) || !isfinite(radius) || !vec3_is_finite(center))
        return;
    radius += (fabsf(center.x) + fabsf(center.y) + fabsf(center.z)) * 0x1p-22f; // for rounding
    mote_vec3 reach = {radius, radius, radius}, low = vec3_sub(center, reach),
              high = vec3_add(center, reach);
    box->min = (mote_vec3){MOTE_MIN(box->min.x, low.x), MOTE_MIN(box->min.y, low.y),
                           MOTE_MIN(box->min.z, low.z)};
    box->max = (mote_vec3){MOTE_MAX(box->max.x, high.x), MOTE_MAX(box->max.y, high.y),
                           MOTE_MAX(box->max.z, high.z)};
}

static void widen_extent(void *context, const mote_pass *pass, const mote_pool *pool, uint32_t slot,
                         const mote_word *values)
{
    (void)pass, (void)slot;
    extent *so_far = context;
    mote_vec3 center = plain_vector(values + MOTE_INSPECT_POSITION);
    float radius = values[MOTE_INSPECT_RADIUS].number;
    widen_box(&so_far->drawn, center, radius);
    if (pool->emitter->head.output_count)
        widen_box(&so_far->tips, center, 0);
    if (pool->emitter->attaches && radius > so_far->widest_trail && isfinite(radius))
        so_far->widest_trail = radius;
}

bool mote_bounds(mote_world *world, mote_instance instance, mote_box *bounds)
{
    const mote_box empty = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    extent all = {empty, empty, -1};
    visit_particles(world, instance, widen_extent, &all);
    widen_box(&all.drawn, all.tips.min, all.widest_trail);
    widen_box(&all.drawn, all.tips.max, all.widest_trail);
    if (!bounds || all.drawn.min.x > all.drawn.max.x)
        return false;
    *bounds = all.drawn;
    return true;
}

size_t mote_particle_count(mote_world *world, mote_instance instance)
{
    bool stale;
    const mote_group *group = group_of_query(world, instance, &stale);
    if (!stale)
        mote_count_remote(world);
    if (!group)
        return stale ? 0 : world->stats.particles;
    size_t count = 0;
    for (uint32_t slot = world->handles.items[instance.index].slot; slot != MOTE_NONE;
         slot = group->players[slot].next_echo)
        count += group->players[slot].live;
    return count;
}
