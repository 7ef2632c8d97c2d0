// Times mote_render beside llvmpipe, and checks that the two draw the same picture.
#define _POSIX_C_SOURCE 200809L
#include "scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define IMAGE_BYTES ((size_t)SCENE_WIDTH * SCENE_HEIGHT * 4)
#define FEWEST_FRAMES 4
#define MOST_MEAN_DIFFERENCE 2.0 // of 255; llvmpipe rounds to 8 bits after every blend
#define CANNOT_RUN 77

static const char usage[] =
    "usage: bench_raster [--threads N] [--simd scalar|sse2|avx2|avx512] [--only TEXT] [--no-peer]\n"
    "                    [--seconds S]\n";

typedef struct options {
    mote_system system;
    const char *only;
    bool no_peer;
    double seconds;
} options;

typedef struct trial {
    mote_renderer *renderer; // NULL for llvmpipe
    const mote_draw_list *list;
    mote_look look;
    mote_image image;
} trial;

static void fail(int status, const char *message)
{
    fprintf(stderr, "%s\n", message);
    exit(status);
}

static double seconds_on(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

// The quickest frame, in ms. One thread is timed on its own clock, which other programs disturb
// less.
static double time_frames(const trial *run, int threads, double seconds)
{
    clockid_t clock = threads > 1 ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    double best = INFINITY, spent = 0;
    for (int frame = 0; frame < FEWEST_FRAMES || spent < seconds; frame++) {
        mote_error error;
        double start = seconds_on(clock);
        if (!run->renderer)
            llvmpipe_draw();
        else if (!mote_render(run->renderer, run->list, &(mote_render_desc){&run->look},
                              &run->image, &error))
            fail(1, error.message);
        double took = seconds_on(clock) - start;
        spent += took;
        best = fmin(best, took);
    }
    return best * 1000;
}

static void time_mote(const scene *recipe, trial run, mote_system system, double seconds)
{
    mote_error error;
    run.renderer = mote_renderer_create(
        &(mote_renderer_desc){system, SCENE_WIDTH, SCENE_HEIGHT, recipe->supersample}, &error);
    if (!run.renderer)
        fail(1, error.message);
    double ms = time_frames(&run, system.threads, seconds);
    mote_renderer_destroy(run.renderer);
    printf("%s\tmote", recipe->name);
    if (system.simd != MOTE_SIMD_BEST)
        printf(", %s", system.simd == MOTE_SIMD_AVX2 ? "AVX2" : mote_simd_name(system.simd));
    if (system.threads > 1)
        printf(", %d threads", system.threads);
    printf("\t%.3f\tms\n", ms);
}

static void time_peer(const scene *recipe, const trial *ours)
{
    static uint8_t theirs[IMAGE_BYTES];
    llvmpipe_load(recipe, ours->list->batches);
    double ms = time_frames(&(trial){0}, 1, 0), difference = 0;
    llvmpipe_read(theirs);
    const uint8_t *pixels = ours->image.pixels;
    for (size_t i = 0; i < IMAGE_BYTES; i++)
        difference += abs(theirs[i] - pixels[i]);
    if (difference / IMAGE_BYTES > MOST_MEAN_DIFFERENCE)
        fail(1, "mote and llvmpipe drew different pictures");
    printf("%s\tllvmpipe\t%.3f\tms\n", recipe->name, ms);
}

static void run_scene(const scene *recipe, const options *chosen)
{
    static uint8_t pixels[2 * IMAGE_BYTES];
    mote_arena arena = {0};
    mote_draw_list list = build_scene(&arena, recipe);
    trial run = {NULL, &list, recipe->look, {pixels, SCENE_WIDTH, SCENE_HEIGHT, 0, recipe->format}};
    run.look.background.top.a = recipe->transparent ? 0 : 1;
    time_mote(recipe, run, chosen->system, chosen->seconds);
    if (recipe->has_peer && !chosen->no_peer) {
        if (chosen->system.simd == MOTE_SIMD_BEST && chosen->system.threads == 0) {
            time_mote(recipe, run, (mote_system){.simd = MOTE_SIMD_AVX2}, chosen->seconds);
            time_mote(recipe, run, (mote_system){.threads = 2}, chosen->seconds);
        }
        time_peer(recipe, &run);
    }
    fflush(stdout);
    mote_arena_release(&arena);
}

static mote_simd parse_simd(const char *name)
{
    static const char *const names[] = {"scalar", "sse2", "avx2", "avx512"};
    for (int i = 0; i < 4; i++)
        if (strcmp(name, names[i]) == 0)
            return (mote_simd)(MOTE_SIMD_SCALAR + i);
    fail(2, usage);
    return MOTE_SIMD_BEST;
}

static options parse_options(char **arguments)
{
    options chosen = {.only = "", .seconds = 0.4};
    while (*arguments) {
        const char *name = *arguments++;
        if (strcmp(name, "--no-peer") == 0)
            chosen.no_peer = true;
        else if (*arguments && strcmp(name, "--threads") == 0)
            chosen.system.threads = atoi(*arguments++);
        else if (*arguments && strcmp(name, "--seconds") == 0)
            chosen.seconds = atof(*arguments++);
        else if (*arguments && strcmp(name, "--simd") == 0)
            chosen.system.simd = parse_simd(*arguments++);
        else if (*arguments && strcmp(name, "--only") == 0)
            chosen.only = *arguments++;
        else
            fail(2, usage);
    }
    return chosen;
}

int main(int argc, char **argv)
{
    (void)argc;
    options chosen = parse_options(argv + 1);
    if (!chosen.no_peer && !llvmpipe_start())
        fail(CANNOT_RUN, "llvmpipe is missing: install libgl1-mesa-dri, or pass --no-peer");
    for (size_t i = 0; i < scene_count; i++)
        if (strstr(scenes[i].name, chosen.only))
            run_scene(&scenes[i], &chosen);
    return 0;
}
