#include "workloads.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_EFFECT 65536
#define FOUNTAIN_PATH BENCH_EFFECTS "fountain.mote.json"
#define FOUNTAIN_WARM_UP 3.0

void print_row(const char *name, const char *engine, double value, const char *unit)
{
    printf("%s\t%s\t%.4g\t%s\n", name, engine, value, unit);
    (void)fflush(stdout);
}

void require(bool condition, const char *what)
{
    if (!condition)
        exit(cli_fail("benchmark failed: %s", what));
}

double time_call(void (*call)(void *), void *context, double seconds)
{
    double best = INFINITY;
    for (double start = cli_now(), end = start + seconds; start < end; start = cli_now()) {
        call(context);
        best = fmin(best, cli_now() - start);
    }
    return best;
}

char *read_text(const char *path)
{
    char *text = calloc(LONGEST_EFFECT, 1);
    FILE *file = fopen(path, "rb");
    require(text && file && fread(text, 1, LONGEST_EFFECT - 1, file) > 0 && feof(file), path);
    (void)fclose(file);
    return text;
}

mote_effect *parse_effect(const char *text, const char *path)
{
    mote_error error;
    mote_effect *effect = mote_effect_parse(text, strlen(text), path, NULL, &error);
    require(effect, error.message);
    return effect;
}

// Adds `json` as the first member of the object or list at that place.
static void add_to_fountain(char *text, const char *place, const char *json)
{
    static const char *const openings[][2] = {
        {"key", "\"name\": \"spray\","}, {"force", "\"forces\": ["}, {"draw", "\"draw\": {"},
        {"emitter", "\"emitters\": ["},  {"scene", "\"scene\": {"},
    };
    char *at = NULL;
    for (size_t i = 0; i < CLI_COUNT_OF(openings); i++)
        if (strcmp(place, openings[i][0]) == 0 && (at = strstr(text, openings[i][1])))
            at += strlen(openings[i][1]);
    require(at && json && strlen(text) + strlen(json) + 2 < LONGEST_EFFECT, place);
    size_t length = strlen(json);
    memmove(at + length + 1, at, strlen(at) + 1);
    memcpy(at, json, length + 1);
    at[length] = ',';
}

mote_effect *load_fountain(const char *additions)
{
    char *text = read_text(FOUNTAIN_PATH), *fields = strdup(additions), *rest;
    require(fields, "out of memory");
    // Emitters go in last, so that an added emitter's own keys are never taken for a place.
    const char *emitter = NULL;
    for (char *place = strtok_r(fields, "\t", &rest); place; place = strtok_r(NULL, "\t", &rest))
        if (strcmp(place, "emitter") == 0)
            emitter = strtok_r(NULL, "\t", &rest);
        else
            add_to_fountain(text, place, strtok_r(NULL, "\t", &rest));
    if (emitter)
        add_to_fountain(text, "emitter", emitter);
    mote_effect *effect = parse_effect(text, FOUNTAIN_PATH);
    free(fields);
    free(text);
    return effect;
}

// A game's world for "host" colliders: the floor y = -1.
static void cast_at_floor(void *user, const mote_ray *rays, mote_ray_hit *hits, size_t count)
{
    (void)user;
    for (size_t i = 0; i < count; i++) {
        mote_vec3 from = rays[i].from, to = rays[i].to;
        if (from.y < -1 || to.y >= -1)
            continue;
        float share = (from.y + 1) / (from.y - to.y);
        mote_vec3 point = {from.x + (to.x - from.x) * share, -1, from.z + (to.z - from.z) * share};
        hits[i] = (mote_ray_hit){true, point, {0, 1, 0}};
    }
}

steady_cost measure(workload load)
{
    if (!load.timing.one_shot && load.timing.warm_up == 0)
        load.timing.warm_up = FOUNTAIN_WARM_UP;
    mote_scene_camera view = mote_effect_scene(load.effects[0])->camera;
    steady_desc desc = {
        .world = {.system = load.system, .raycast = cast_at_floor},
        .effects = load.effects,
        .effect_count = load.effect_count ? load.effect_count : 1,
        .instances = load.instances ? load.instances : 1,
        .play = {.seed = 1, .params = &(mote_param_value){"count", {load.count}}, .param_count = 1},
        .timing = load.timing,
        .vertices = load.vertices,
        .seconds = load.seconds > 0 ? load.seconds : 0.5,
    };
    if (view.type == MOTE_SCENE_CAMERA_PERSPECTIVE) // looking at the origin
        desc.camera = (mote_camera){
            .position = view.position,
            .direction = {-view.position.x, -view.position.y, -view.position.z},
            .fov = view.fov,
        };
    mote_error error;
    steady_cost cost;
    require(steady_measure(&desc, &cost, &error), error.message);
    return cost;
}
