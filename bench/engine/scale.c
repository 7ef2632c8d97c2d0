// How cost grows with threads, particles, instances and effects, and what single calls cost.
#include "workloads.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIFFERENT_EFFECTS 500
#define SEEK_SPAN 10.0 // seconds

static void measure_fountain_output(const mote_effect *fountain)
{
    workload load = {.effects = &fountain, .count = 1e5f, .seconds = 1};
    steady_cost cost = measure(load);
    double plain = cost.ns_per_particle;
    print_row("FOUNTAIN 100k", "mote", plain, "ns");
    print_row("FOUNTAIN 100k, memory", "mote", cost.bytes_per_particle, "bytes");
    load.system.threads = 2;
    print_row("FOUNTAIN 100k, two threads", "mote", measure(load).ns_per_particle, "ns");
    load.system.threads = 1;
    load.vertices = true;
    print_row("Vertices, added cost", "mote", measure(load).ns_per_particle - plain, "ns");

    mote_effect *sorted = load_fountain("draw\t\"sort\": \"depth\"");
    load.effects = (const mote_effect *[]){sorted};
    load.vertices = false;
    print_row("Depth sort, added cost", "mote", measure(load).ns_per_particle - plain, "ns");
    mote_effect_free(sorted);
}

static void measure_particle_counts(const mote_effect *fountain)
{
    static const struct {
        const char *name;
        float count;
    } sizes[] = {{"100", 1e2f}, {"10,000", 1e4f}, {"1,000,000", 1e6f}};
    for (size_t i = 0; i < CLI_COUNT_OF(sizes) * 2; i++) {
        workload load = {
            .effects = &fountain, .count = sizes[i / 2].count, .vertices = i % 2, .seconds = 0.2};
        char name[64];
        (void)snprintf(name, sizeof name, "%s particles%s", sizes[i / 2].name,
                       load.vertices ? ", as vertices" : "");
        print_row(name, "mote", measure(load).ms_per_frame * 1e3, "µs");
    }
}

static void measure_birds(void)
{
    char *text = read_text(BENCH_EFFECTS "birds.mote.json");
    mote_effect *birds = parse_effect(text, NULL);
    workload load = {.effects = (const mote_effect *[]){birds},
                     .system.threads = 2,
                     .timing.warm_up = 1,
                     .count = 1e4f,
                     .seconds = 1e-3}; // one round, so that both flocks are of the same age
    print_row("10,000 birds, two threads", "mote", measure(load).ms_per_frame, "ms");
    load.count *= 10;
    print_row("100,000 birds, two threads", "mote", measure(load).ms_per_frame, "ms");
    mote_effect_free(birds);
    free(text);
}

static void measure_many_instances(const mote_effect *fountain)
{
    workload load = {.effects = &fountain, .instances = 2000, .count = 50};
    steady_cost cost = measure(load);
    print_row("2,000 instances", "mote", cost.ms_per_frame, "ms");
    print_row("2,000 instances, memory", "mote", cost.bytes_per_particle, "bytes");
    load.instances *= 10;
    print_row("20,000 instances", "mote", measure(load).ms_per_frame, "ms");
    load = (workload){.effects = &fountain, .instances = 2000, .count = 0};
    print_row("2,000 instances that emit nothing", "mote", measure(load).ms_per_frame * 1e3, "µs");
}

static void measure_many_effects(void)
{
    mote_effect *effects[DIFFERENT_EFFECTS];
    for (int i = 0; i < DIFFERENT_EFFECTS; i++) {
        char addition[64];
        (void)snprintf(addition, sizeof addition, "key\t\"position\": [%d, %d]", i % 25, i / 25);
        effects[i] = load_fountain(addition);
    }
    workload load = {.effects = (const mote_effect *const *)effects, .count = 200};
    load.effect_count = load.instances = DIFFERENT_EFFECTS / 10;
    print_row("50 different effects of 200 particles", "mote", measure(load).ms_per_frame, "ms");
    load.effect_count = load.instances = DIFFERENT_EFFECTS;
    print_row("500 different effects of 200 particles", "mote", measure(load).ms_per_frame, "ms");
    for (int i = 0; i < DIFFERENT_EFFECTS; i++)
        mote_effect_free(effects[i]);
}

typedef struct preset {
    const char *path;
    char *text;
    const mote_load_desc *desc;
} preset;

static void load_preset(void *context)
{
    const preset *file = context;
    mote_error error;
    mote_effect *effect =
        mote_effect_parse(file->text, strlen(file->text), file->path, file->desc, &error);
    require(effect, error.message);
    mote_effect_free(effect);
}

static void measure_presets(const char *action, const mote_load_desc *desc)
{
    glob_t paths;
    require(glob(MOTE_SOURCE_DIR "/effects/*.mote.json", 0, NULL, &paths) == 0, "no presets");
    double total = 0, slowest = 0;
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        preset file = {paths.gl_pathv[i], read_text(paths.gl_pathv[i]), desc};
        double seconds = time_call(load_preset, &file, CALL_SECONDS / 4);
        total += seconds;
        slowest = fmax(slowest, seconds);
        free(file.text);
    }
    char name[64];
    (void)snprintf(name, sizeof name, "%s a preset, mean", action);
    print_row(name, "mote", total / (double)paths.gl_pathc * 1e3, "ms");
    (void)snprintf(name, sizeof name, "%s a preset, slowest", action);
    print_row(name, "mote", slowest * 1e3, "ms");
    globfree(&paths);
}

typedef struct small_picture {
    char bytes[1024];
    size_t size;
} small_picture;

static const void *read_small_picture(void *user, const char *path, size_t *size)
{
    (void)path;
    const small_picture *picture = user;
    *size = picture->size;
    return picture->bytes;
}

static void measure_loading(void)
{
    small_picture picture;
    FILE *file = fopen(BENCH_EFFECTS "dot.png", "rb");
    require(file, "dot.png");
    picture.size = fread(picture.bytes, 1, sizeof picture.bytes, file);
    (void)fclose(file);
    measure_presets("Compiling",
                    &(mote_load_desc){.files = {read_small_picture, .user = &picture}});
    measure_presets("Loading", NULL);
}

typedef struct session {
    mote_stage *stage;
    mote_world *world;
    void *snapshot;
    size_t size;
} session;

static void replay(void *context)
{
    const session *play = context;
    require(mote_seek(play->world, mote_stage_instance(play->stage), SEEK_SPAN), "seek");
    require(mote_world_stats(play->world).particles > 0, "seek"); // the replay waits until needed
}

static void scrub_backwards(void *context)
{
    const session *play = context;
    for (int i = 100; i > 0; i--)
        require(mote_stage_seek(play->stage, SEEK_SPAN * i / 100), "seek");
}

static void save(void *context)
{
    const session *play = context;
    require(mote_world_save(play->world, play->snapshot, play->size) == play->size, "save");
}

static void restore(void *context)
{
    const session *play = context;
    require(mote_world_restore(play->world, play->snapshot, play->size, NULL), "restore");
}

static void play_idle_frames(void *context)
{
    const session *play = context;
    for (int i = 0; i < 1000; i++) {
        require(mote_world_step(play->world, 1.0 / 60), "step");
        mote_world_draw(play->world, &(mote_camera){0});
    }
}

static void measure_time_travel(const mote_effect *fountain)
{
    mote_error error;
    session play = {.stage = mote_stage_create(fountain, NULL, &error)};
    require(play.stage, error.message);
    require(mote_stage_seek(play.stage, SEEK_SPAN), "seek");
    print_row("FOUNTAIN 100k, seeking on a stage", "mote",
              time_call(scrub_backwards, &play, CALL_SECONDS) * 1e3 / 100, "ms");
    play.world = mote_stage_world(play.stage);
    print_row("FOUNTAIN 100k, replaying 10 s", "mote", time_call(replay, &play, CALL_SECONDS) * 1e3,
              "ms");

    play.size = mote_world_save(play.world, NULL, 0);
    play.snapshot = malloc(play.size);
    require(play.snapshot, "out of memory");
    print_row("FOUNTAIN 100k, saving", "mote", time_call(save, &play, CALL_SECONDS) * 1e3, "ms");
    print_row("FOUNTAIN 100k, restoring", "mote", time_call(restore, &play, CALL_SECONDS) * 1e3,
              "ms");
    print_row("FOUNTAIN 100k, snapshot", "mote", (double)play.size / 1e6, "MB");
    free(play.snapshot);

    mote_kill(play.world, mote_stage_instance(play.stage));
    print_row("An idle world", "mote", time_call(play_idle_frames, &play, CALL_SECONDS) * 1e3,
              "µs");
    mote_stage_destroy(play.stage);
}

void bench_scale(void)
{
    mote_effect *fountain = load_fountain("");
    measure_fountain_output(fountain);
    measure_reading();
    measure_particle_counts(fountain);
    measure_birds();
    measure_many_instances(fountain);
    measure_many_effects();
    measure_time_travel(fountain);
    measure_loading();
    mote_effect_free(fountain);
}
