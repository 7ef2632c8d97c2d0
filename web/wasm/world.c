// Worlds, and what lives in them.
#include "reply.h"

#include <mote/inspect.h>

// The only layouts that the TypeScript knows.
_Static_assert(sizeof(mote_instance) == 8, "an index and a generation");
_Static_assert(sizeof(mote_param_value) == 20, "a name and four floats");
_Static_assert(sizeof(mote_sprite) == 32 && sizeof(mote_vertex) == 24, "as draw-list.ts says");

// NOLINTNEXTLINE: the linker's name; see CMakeLists.txt
void __wrap_mote_cast_rays(const void *pass, void *pool, size_t first_page)
{
    (void)pass, (void)pool, (void)first_page;
    __builtin_trap();
}

mote_world *web_world_create(size_t max_particles, size_t max_instances, bool y_down)
{
    const mote_world_desc desc = {
        .max_particles = max_particles, .max_instances = max_instances, .y_down = y_down};
    return mote_world_create(&desc, &web_last_error);
}

void web_play(mote_world *world, const mote_effect *effect, mote_vec3 position, mote_quat rotation,
              mote_vec3 scale, uint32_t seed, bool fixed_seed, const mote_param_value *params,
              size_t param_count, int layer, int priority, bool keep, double prewarm, double period)
{
    const mote_play_desc desc = {.position = position,
                                 .rotation = rotation,
                                 .scale = scale,
                                 .seed = seed,
                                 .fixed_seed = fixed_seed,
                                 .params = params,
                                 .param_count = param_count,
                                 .layer = layer,
                                 .priority = priority,
                                 .keep = keep,
                                 .prewarm = prewarm,
                                 .period = period};
    mote_instance instance = mote_play(world, effect, &desc);
    reply_number(NULL, instance.index);
    reply_number(NULL, instance.generation);
}

void web_stats(mote_world *world)
{
    mote_stats stats = mote_world_stats(world);
    reply_object(NULL);
    reply_number("instances", (double)stats.instances);
    reply_number("particles", (double)stats.particles);
    reply_number("born", (double)stats.born);
    reply_number("dropped", (double)stats.dropped);
    reply_number("overBudget", (double)stats.over_budget);
    reply_number("substeps", stats.substeps);
    reply_number("bytesInUse", (double)stats.bytes_in_use);
    reply_number("bytesReserved", (double)stats.bytes_reserved);
    reply_end();
}

void web_events(mote_world *world)
{
    static const char *const kinds[] = {
        [MOTE_EVENT_BIRTH] = "birth",         [MOTE_EVENT_DEATH] = "death",
        [MOTE_EVENT_COLLISION] = "collision", [MOTE_EVENT_TIMER] = "timer",
        [MOTE_EVENT_CONDITION] = "condition", [MOTE_EVENT_FINISHED] = "finished",
    };
    for (mote_event event; mote_world_poll(world, &event);) {
        reply_object(NULL);
        reply_string("kind", kinds[event.kind]);
        reply_number("index", event.instance.index);
        reply_number("generation", event.instance.generation);
        reply_string("name", event.name);
        reply_number("time", event.time);
        reply_number("particle", event.particle);
        reply_vec3("position", event.position);
        reply_vec3("velocity", event.velocity);
        reply_vec3("normal", event.normal);
        reply_end();
    }
}

void web_bounds(mote_world *world, mote_instance instance)
{
    mote_box bounds;
    if (!mote_bounds(world, instance, &bounds))
        return;
    reply_object(NULL);
    reply_vec3("min", bounds.min);
    reply_vec3("max", bounds.max);
    reply_end();
}

static void reply_particle(void *user, const mote_particle *particle)
{
    (void)user;
    mote_color color = particle->color;
    reply_object(NULL);
    reply_number("emitter", particle->emitter);
    reply_number("id", particle->id);
    reply_number("age", particle->age);
    reply_number("life", particle->life);
    reply_vec3("position", particle->position);
    reply_vec3("velocity", particle->velocity);
    reply_number("width", particle->width);
    reply_number("height", particle->height);
    reply_number("rotation", particle->rotation);
    reply_floats("color", (const float[]){color.r, color.g, color.b, color.a}, 4);
    reply_end();
}

void web_particles(mote_world *world, mote_instance instance)
{
    mote_each_particle(world, instance, reply_particle, NULL);
}

typedef struct emitter_run {
    int emitter;
    size_t count;
} emitter_run;

static void reply_run(const emitter_run *run)
{
    if (run->count > 0)
        reply_floats(NULL, (const float[]){(float)run->emitter, (float)run->count}, 2);
}

static void count_particle(void *user, const mote_particle *particle)
{
    emitter_run *run = user;
    if (particle->emitter != run->emitter) {
        reply_run(run);
        *run = (emitter_run){particle->emitter};
    }
    run->count++;
}

// Pairs of an emitter and a number of its particles.
void web_emitter_runs(mote_world *world, mote_instance instance)
{
    emitter_run run = {0};
    mote_each_particle(world, instance, count_particle, &run);
    reply_run(&run);
}
