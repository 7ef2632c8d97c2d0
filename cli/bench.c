#include "gpu.h"
#include "source.h"
#include "steady_state.h"

#include <stdio.h>

#define MOST_INSTANCES 1000000

static void print_json(const steady_desc *desc, bool gpu, const steady_cost *cost)
{
    printf("{\"particles\": %.6g, \"ns_per_particle\": %.4g, \"bytes_per_particle\": %.4g, "
           "\"reserved_bytes_per_particle\": %.4g, \"ms_per_frame\": %.4g, \"step_share\": %.2f, "
           "\"instances\": %d, \"threads\": %d, \"simd\": \"%s\", \"backend\": \"%s\"}\n",
           cost->particles, cost->ns_per_particle, cost->bytes_per_particle,
           cost->reserved_bytes_per_particle, cost->ms_per_frame, cost->step_share, desc->instances,
           desc->world.system.threads, mote_simd_name(desc->world.system.simd),
           gpu ? "gpu" : "cpu");
}

static void print_summary(const steady_desc *desc, bool gpu, const steady_cost *cost)
{
    int threads = desc->world.system.threads;
    printf("particles   %.0f alive, in %d instance%s\n", cost->particles, desc->instances,
           desc->instances == 1 ? "" : "s");
    printf("frame       %.4g ms: %.0f%% stepping, %.0f%% drawing\n", cost->ms_per_frame,
           100 * cost->step_share, 100 * (1 - cost->step_share));
    printf("a particle  %.2f ns and %.0f bytes (%.0f reserved)\n", cost->ns_per_particle,
           cost->bytes_per_particle, cost->reserved_bytes_per_particle);
    if (gpu)
        puts("machine     the first EGL device, which may be a software renderer");
    else
        printf("machine     %s, %d thread%s\n", mote_simd_name(desc->world.system.simd), threads,
               threads == 1 ? "" : "s");
}

// Into one pixel, so that filling the picture is left out, as it is on the CPU.
static bool draw_on_gpu(void *gl, const mote_draw_list *list, mote_error *error)
{
    mote_rgba8 pixel;
    return mote_gl_render(gl, list, &(mote_gl_render_desc){.image = &(mote_image){&pixel, 1, 1}},
                          error);
}

static bool measure(const cli_args *args, const cli_source *source, mote_gl *gl, steady_desc desc,
                    steady_cost *cost, mote_error *error)
{
    mote_stage_desc stage_desc = cli_stage_desc(args, source);
    mote_stage *stage = mote_stage_create(source->effect, &stage_desc, error);
    if (!stage)
        return false;
    desc.timing = mote_stage_timing(stage);
    desc.camera = mote_stage_camera(stage);
    mote_stage_destroy(stage);
    desc.effects = (const mote_effect *[]){source->effect};
    desc.effect_count = 1;
    desc.world.backend = args->backend;
    desc.draw = gl ? draw_on_gpu : NULL;
    desc.user = gl;
    desc.play = cli_play_desc(args, source);
    return steady_measure(&desc, cost, error);
}

static const char *read_instances(const char *text, void *target)
{
    return CLI_READ_WHOLE(text, 1, MOST_INSTANCES, target);
}

static int run(cli_args *args)
{
    steady_desc desc = {.instances = 1, .seconds = 1};
    bool json = false;
    const cli_option options[] = {
        {"instances", "N", "Play this many at once (1)", read_instances, &desc.instances},
        {"seconds", "S", "Measure for this long (1)", cli_read_positive, &desc.seconds},
        {"vertices", NULL, "Make triangles too, as for a host without shaders", cli_read_flag,
         &desc.vertices},
        {"json", NULL, "Print one JSON object", cli_read_flag, &json},
        {0},
    };
    cli_parse(args, options);
    if (args->gpu && desc.vertices)
        return cli_usage_error(args, "--vertices is for the CPU alone");
    desc.world.system = args->system;

    mote_error error;
    cli_source source;
    cli_gpu gpu = {0};
    steady_cost cost;
    bool measured = cli_open(args, args->operands[0], &source, &error) &&
                    cli_open_gpu(args, source.effect, &gpu, &error) &&
                    measure(args, &source, gpu.gl, desc, &cost, &error);
    cli_close_gpu(&gpu);
    cli_close(&source);
    if (!measured)
        return cli_report(&error);
    if (cost.particles == 0)
        return cli_fail("%s has no live particles to measure", args->operands[0]);
    cli_warn_if_over_budget(cost.stats);
    (json ? print_json : print_summary)(&desc, args->gpu, &cost);
    return CLI_OK;
}

const cli_command cli_bench_command = {
    .name = "bench",
    .usage = "EFFECT",
    .summary = "Measure what an effect costs a game",
    .details = "Lets the effect fill up, then times frames: a step of 1/60 s and a draw list.\n"
               "One-shots start again as they finish. The cheapest round of frames is reported.\n\n"
               "Example:\n"
               "  mote bench explosion --instances 500 --json",
    .min_operands = 1,
    .max_operands = 1,
    .shared_options = CLI_PLAYS,
    .one_thread = true,
    .run = run,
};
