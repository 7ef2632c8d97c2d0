#include "gpu.h"
#include "render_request.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static volatile sig_atomic_t baking, interruption;

static void die_of(int number)
{
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

// Until the first report of progress there are no files to clear away.
static void note_interruption(int number)
{
    interruption = number;
    if (!baking)
        die_of(number);
}

static void catch_interruptions(void)
{
    struct sigaction action = {.sa_handler = note_interruption}, before;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    (void)signal(SIGXFSZ, SIG_IGN); // a size limit then fails the write, as a full disk does
}

static bool show_progress(void *user, int done, int total)
{
    (void)user;
    baking = true;
    if (total > 1)
        cli_progress("Rendering", done, total);
    return !interruption;
}

static int parse(cli_args *args, render_request *request)
{
    const render_options options = render_start_request(request);
    cli_parse(args, options.list);
    mote_error error;
    if (!render_settle(request, &error))
        return cli_usage_error(args, "%s", error.message);
    mote_output_desc *output = &request->bake.output;
    output->progress = show_progress;
    output->stream = strcmp(output->path, "-") == 0 ? stdout : NULL;
    if (output->stream && isatty(STDOUT_FILENO))
        return cli_usage_error(args, "-o - writes raw pixels; send them to a pipe or a file");
    return CLI_OK;
}

// Only what the user could not have foreseen.
static void report(const mote_bake_desc *bake, const mote_scene *scene,
                   const mote_export_result *result)
{
    cli_warn_if_over_budget(result->stats);
    if (result->may_jump)
        cli_warn("'time' starts again with the loop, so the picture jumps unless --duration suits "
                 "it; sin(2 * pi * phase(frequency)) always closes");
    if (result->fps < bake->fps && result->frames > 1)
        cli_note("players cannot show this format any faster, so it has %g frames a second",
                 result->fps);
    if (!bake->stage.width && result->width < scene->width)
        cli_note("frames have %dx%d pixels, to fit one page; --size sets another", result->width,
                 result->height);
    if (result->pages && !bake->background && scene->has_background &&
        scene->look.background.top.a > 0)
        cli_note("the sheet has the scene's background; for a game, add --background transparent");
    if (result->pages > 1)
        cli_note("the sheet has %d pages", result->pages);
    if (result->skipped)
        cli_note("frames rendered: %d; kept: %d", result->frames, result->skipped);
}

static int run(cli_args *args)
{
    render_request request;
    mote_bake_desc *bake = &request.bake;
    if (parse(args, &request) != CLI_OK)
        return CLI_BAD_USAGE;
    mote_error error;
    cli_source source;
    if (!cli_open(args, args->operands[0], &source, &error))
        return cli_report(&error);

    bake->output.approve = cli_spare_inputs;
    bake->output.approve_user = &source.inputs;
    if (!bake->output.stream)
        catch_interruptions();
    mote_export_result result;
    cli_gpu gpu;
    bool baked = cli_open_gpu(args, source.effect, &gpu, &error) &&
                 render_bake(&request, args, &source, &result, &error);
    cli_close_gpu(&gpu);
    cli_progress_clear();
    mote_scene scene = *mote_effect_scene(source.effect);
    cli_close(&source);
    if (interruption)
        die_of(interruption);
    if (!baked)
        return cli_report(&error);
    report(bake, &scene, &result);
    return CLI_OK;
}

const cli_command cli_render_command = {
    .name = "render",
    .usage = "EFFECT -o OUT",
    .summary = "Bake an effect into a picture, animation, sprite sheet or video",
    .details =
        "The extension of OUT picks the format:\n"
        "  .png .exr           a still; f%04d.png and f%04d.exr are sequences\n"
        "  .gif .webp .apng    an animation\n"
        "  .mp4 .webm .mov     video, through ffmpeg; WebM and ProRes 4444 have alpha\n"
        "  -                   raw RGBA frames on standard output\n\n"
        "Examples:\n"
        "  mote render fire -o fire.gif --loop\n"
        "  mote render fire -o fire.png --at 1.5\n"
        "  mote render fire -o fire.png --pack --loop --size 128x128 --background transparent\n"
        "  mote render fire -o frames/f%04d.png --duration 10 --frames 0:100\n",
    .min_operands = 1,
    .max_operands = 1,
    .shared_options = CLI_PLAYS,
    .run = run,
};
