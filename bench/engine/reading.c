// What it costs to read FOUNTAIN's particles in other ways than a plain draw list.
#include "workloads.h"

#include <mote/inspect.h>
#include <stdio.h>

#define WARM_UP 3.0
#define INSTANCES 2000
#define TRAILS \
    "key\t\"events\": [{\"on\": \"timer\", \"every\": 0.033, \"emit\": \"trail\"}]\t" \
    "emitter\t{\"name\": \"trail\", \"life\": 0.3, \"draw\": {\"type\": \"ribbon\"}}"

typedef struct scene {
    mote_world *world;
    mote_camera camera;
    mote_instance instances[INSTANCES];
    int instance_count;
} scene;

static void draw(void *context)
{
    const scene *play = context;
    require(mote_world_draw(play->world, &play->camera)->batch_count, "draw");
}

static void bound_world(void *context)
{
    require(mote_bounds(((scene *)context)->world, (mote_instance){0}, &(mote_box){0}), "bounds");
}

static void bound_each(void *context)
{
    const scene *play = context;
    require(mote_world_step(play->world, 0), "step"); // so that nothing is left from the last call
    for (int i = 0; i < play->instance_count; i++)
        require(mote_bounds(play->world, play->instances[i], &(mote_box){0}), "bounds");
}

static void note_age(void *age, const mote_particle *particle)
{
    *(float *)age = particle->age;
}

static void visit_all(void *context)
{
    mote_each_particle(((scene *)context)->world, (mote_instance){0}, note_age, &(float){0});
}

static void hash_all(void *context)
{
    require(mote_hash(((scene *)context)->world, (mote_instance){0}), "hash");
}

// Instances take the effects in turn, and share `count` between them.
static void begin_scene(scene *play, mote_effect *const *effects, int effect_count, int instances,
                        float count)
{
    *play = (scene){mote_world_create(NULL, NULL),
                    {{4, 3, 25}, {-4, -3, -25}, .fov = 45},
                    .instance_count = instances};
    for (int i = 0; i < instances; i++)
        play->instances[i] = mote_play(
            play->world, effects[i % effect_count],
            &(mote_play_desc){.params = &(mote_param_value){"count", {count / (float)instances}},
                              .param_count = 1});
    require(mote_world_step(play->world, WARM_UP), "step");
}

static double ns_per_particle(void (*call)(void *), scene *play)
{
    call(play); // to touch its memory
    return time_call(call, play, CALL_SECONDS) * 1e9 /
           (double)mote_world_stats(play->world).particles;
}

static void measure_sorting(const char *what, mote_effect *const *effects, int effect_count,
                            float count)
{
    scene play;
    begin_scene(&play, effects, effect_count, effect_count, count);
    double plain = ns_per_particle(draw, &play);
    play.camera.sort_by_depth = true;
    char name[96];
    (void)snprintf(name, sizeof name, "Depth sort of %s, added cost", what);
    print_row(name, "mote", ns_per_particle(draw, &play) - plain, "ns");
    mote_world_destroy(play.world);
}

static void measure_queries(mote_effect *fountain)
{
    scene play;
    begin_scene(&play, &fountain, 1, 1, 1e5f);
    double plain = ns_per_particle(draw, &play);
    play.camera.cull_aspect = 0.1f; // leaves about half
    print_row("Culling, added cost", "mote", ns_per_particle(draw, &play) - plain, "ns");
    print_row("`mote_each_particle`", "mote", ns_per_particle(visit_all, &play), "ns");
    print_row("`mote_hash`", "mote", ns_per_particle(hash_all, &play), "ns");
    print_row("`mote_bounds` of the world", "mote", ns_per_particle(bound_world, &play), "ns");
    mote_world_destroy(play.world);
    for (int instances = INSTANCES / 10; instances <= INSTANCES; instances *= 10) {
        char name[64];
        (void)snprintf(name, sizeof name, "`mote_bounds` of each of %d instances", instances);
        begin_scene(&play, &fountain, 1, instances, 50 * (float)instances);
        print_row(name, "mote", time_call(bound_each, &play, CALL_SECONDS) * 1e3, "ms");
        mote_world_destroy(play.world);
    }
}

void measure_reading(void)
{
    mote_effect *looks[] = {load_fountain(""), load_fountain("draw\t\"shape\": \"star\""),
                            load_fountain("draw\t\"shape\": \"ring\"")},
                *trails = load_fountain(TRAILS);
    measure_sorting("100", looks, 1, 1e2f);
    measure_sorting("10,000", looks, 1, 1e4f);
    measure_sorting("1,000,000", looks, 1, 1e6f);
    measure_sorting("100,000 in three looks", looks, CLI_COUNT_OF(looks), 1e5f);
    workload load = {.effects = (const mote_effect *[]){trails}, .count = 1e4f};
    print_row("10,000 trails of 9 points", "mote", measure(load).ns_per_particle, "ns");
    measure_queries(looks[0]);
    for (size_t i = 0; i < CLI_COUNT_OF(looks); i++)
        mote_effect_free(looks[i]);
    mote_effect_free(trails);
}
