// Looking at live particles: listing, hashing, counting and bounding them.
#include "sim/inspect.h"

#include "base/hash.h"
#include "base/vec3.h"
#include "sim/backend.h"

#define HASH_MULTIPLIER 0x9e3779b97f4a7c15u // odd, so that no step loses anything

static const mote_inspect_kernels *inspect_kernels_of(const mote_world *world)
{
    return MOTE_PICK_KERNELS(mote_inspect_kernels, world->level);
}

typedef struct host_visitor {
    const mote_world *world;
    mote_visit *visit;
    void *user;
} host_visitor;

static void visit_for_host(void *context, const mote_inspected *inspected)
{
    const host_visitor *host = context;
    const mote_page *page = inspected->page;
    mote_particle particles[MOTE_BUNDLE];
    for (uint32_t first = 0; first < page->count; first += MOTE_BUNDLE) {
        uint32_t count = MOTE_MIN(page->count - first, MOTE_BUNDLE);
        inspect_kernels_of(host->world)->write_particles(particles, inspected->outputs, first);
        for (uint32_t i = 0; i < count; i++) {
            particles[i].instance = mote_instance_of(
                host->world, &inspected->group->players[mote_page_owner(page, first + i)]);
            particles[i].emitter = inspected->pool->index;
            host->visit(host->user, &particles[i]);
        }
    }
}

void mote_each_particle(mote_world *world, mote_instance instance, mote_visit *visit, void *user)
{
    if (visit)
        mote_inspect_pages(world, instance, visit_for_host, &(host_visitor){world, visit, user});
}

static uint64_t stir_hash(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * HASH_MULTIPLIER;
    return hash ^ hash >> 32;
}

// Each particle is digested by itself first, so that the processor can work on several at once.
static void hash_particle(void *hash, const mote_particle *particle)
{
    uint32_t words[MOTE_INSPECT_RADIUS];
    memcpy(words, (const char *)particle + offsetof(mote_particle, id), sizeof words);
    uint64_t digest = stir_hash(MOTE_HASH_START, (uint32_t)particle->emitter);
    for (size_t i = 0; i < MOTE_COUNT_OF(words); i += 2)
        digest = stir_hash(digest, (uint64_t)words[i + 1] << 32 | words[i]);
    *(uint64_t *)hash = stir_hash(*(uint64_t *)hash, digest);
}

uint64_t mote_hash(mote_world *world, mote_instance instance)
{
    uint64_t hash = MOTE_HASH_START;
    mote_each_particle(world, instance, hash_particle, &hash);
    return hash;
}

// A trail's tip lies on its parent, and is as wide as the trail.
typedef struct bounds_so_far {
    const mote_world *world;
    mote_box drawn, tips;
    float widest_trail;
} bounds_so_far;

static void widen_box(mote_box *box, mote_box other, float margin)
{
    mote_vec3 reach = {margin, margin, margin}, low = vec3_sub(other.min, reach),
              high = vec3_add(other.max, reach);
    box->min = (mote_vec3){MOTE_MIN(box->min.x, low.x), MOTE_MIN(box->min.y, low.y),
                           MOTE_MIN(box->min.z, low.z)};
    box->max = (mote_vec3){MOTE_MAX(box->max.x, high.x), MOTE_MAX(box->max.y, high.y),
                           MOTE_MAX(box->max.z, high.z)};
}

static void widen_bounds(void *context, const mote_inspected *inspected)
{
    bounds_so_far *so_far = context;
    const mote_emitter *emitter = inspected->pool->emitter;
    mote_extent extent =
        inspect_kernels_of(so_far->world)->measure(inspected->outputs, inspected->page->count);
    widen_box(&so_far->drawn, extent.drawn, 0);
    if (emitter->head.output_count)
        widen_box(&so_far->tips, extent.centers, 0);
    if (emitter->attaches)
        so_far->widest_trail = MOTE_MAX(so_far->widest_trail, extent.widest);
}

bool mote_bounds(mote_world *world, mote_instance instance, mote_box *bounds)
{
    const mote_box empty = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    bounds_so_far all = {world, empty, empty, -1};
    mote_inspect_pages(world, instance, widen_bounds, &all);
    if (all.widest_trail >= 0)
        widen_box(&all.drawn, all.tips, all.widest_trail);
    if (!bounds || all.drawn.min.x > all.drawn.max.x)
        return false;
    *bounds = all.drawn;
    return true;
}

size_t mote_particle_count(mote_world *world, mote_instance instance)
{
    mote_group *group = NULL;
    uint32_t slot = MOTE_NONE;
    if (!world || (instance.generation && !mote_find_player(world, instance, &group, &slot)))
        return 0;
    mote_settle(world);
    mote_count_remote(world);
    size_t count = group ? 0 : world->stats.particles;
    for (; group && slot != MOTE_NONE; slot = group->players[slot].next_echo)
        count += group->players[slot].live;
    return count;
}
