#include "render_readers.h"
#include "source.h"

#include <math.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define NOT_GIVEN (-1)
#define PIXEL_ART_COLORS 16
#define PACKED_PADDING 2
#define PACKED_BLEED 1

typedef struct render_request {
    mote_bake_desc bake;
    cli_size size;
    double at, start;
    mote_color background;
    float pivot[2];
    bool pixel_art;
    const char *palette;
    mote_rgba8 colors[MOTE_MAX_COLORS];
} render_request;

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

static void parse(cli_args *args, render_request *request)
{
    mote_bake_desc *bake = &request->bake;
    mote_output_desc *output = &bake->output;
    mote_sheet_desc *sheet = &output->sheet;
    const cli_option options[] = {
        {"output", "OUT", "Where to write; see below", cli_read_text, &output->path, 'o'},
        {"size", "WxH", "Of a frame (the scene's)", cli_read_size, &request->size},
        {"at", "T", "One still, T seconds after the effect begins", cli_read_time, &request->at},
        {"duration", "S", "Seconds to show (the scene's, or all of a one-shot)", cli_read_positive,
         &bake->duration},
        {"start", "T", "Time of the first frame (0, or once warmed up)", cli_read_time,
         &request->start},
        {"fps", "N", "Frames a second (30)", cli_read_positive, &bake->fps},
        {"loop", NULL, "Make the effect repeat with no seam", cli_read_flag, &bake->loop},
        {"background", "COLOR", "A colour or \"transparent\" (the scene's)", render_read_color,
         &request->background},
        {"premultiplied", NULL, "Premultiplied alpha, which keeps added light exact", cli_read_flag,
         &output->premultiplied},
        {"supersample", "N", "N x N samples a pixel (1)", cli_read_count, &bake->supersample},
        {"depth", "BITS", "8 or 16 a channel for PNG and -; 16 or 32 for EXR", cli_read_count,
         &output->depth},
        {"quality", "1-100", "Of WebP, MP4 and WebM (90); WebP is lossless at 100", cli_read_count,
         &output->quality},
        {"pixel-art", NULL, "16 colours, and solid or clear pixels", cli_read_flag,
         &request->pixel_art},
        {"palette", "COLORS", "Pixel art with N colours, a list, or a file of them", cli_read_text,
         &request->palette},
        {"dither", "ordered|none", "Of a palette (ordered for GIF, none for pixel art)",
         render_read_dither, &output->dither},
        {"frames", "A:B", "Only frames A to B-1, counted from 0", render_read_range, output},
        {"skip-existing", NULL, "Keep the finished frames of a sequence", cli_read_flag,
         &output->skip_existing},
        {"sheet", NULL, "A sprite sheet, with TexturePacker JSON beside it", cli_read_flag,
         &sheet->enabled},
        {"pack", NULL, "Sheet: trim the frames and pack them", cli_read_flag, &sheet->packed},
        {"columns", "N", "Sheet: of the grid (about square)", cli_read_count, &sheet->columns},
        {"padding", "PIXELS", "Sheet: between frames (0; packed 2)", render_read_gap,
         &sheet->padding},
        {"bleed", "PIXELS", "Sheet: spread colour past edges (0; packed 1)", render_read_gap,
         &sheet->bleed},
        {"max-size", "PIXELS", "Sheet: a page's longest side (8192)", cli_read_count,
         &sheet->max_side},
        {"pivot", "X,Y", "Sheet: 0,0 is the top left, 1,1 the bottom right (the origin)",
         render_read_pivot, request->pivot},
        {"variants", "N", "Sheet: takes with N seeds (1)", cli_read_count, &bake->variant_count},
        {0},
    };
    cli_parse(args, options);
}

// Any option of a sheet asks for one.
static void settle_sheet(render_request *request)
{
    mote_bake_desc *bake = &request->bake;
    mote_sheet_desc *sheet = &bake->output.sheet;
    bake->pivot = isnan(request->pivot[0]) ? NULL : request->pivot;
    sheet->enabled |= sheet->packed || sheet->columns || sheet->max_side || bake->pivot ||
                      bake->variant_count || sheet->padding != NOT_GIVEN ||
                      sheet->bleed != NOT_GIVEN;
    if (sheet->padding == NOT_GIVEN)
        sheet->padding = sheet->packed ? PACKED_PADDING : 0;
    if (sheet->bleed == NOT_GIVEN)
        sheet->bleed = sheet->packed ? PACKED_BLEED : 0;
}

static int settle(const cli_args *args, render_request *request)
{
    mote_bake_desc *bake = &request->bake;
    mote_output_desc *output = &bake->output;
    if (!output->path)
        return cli_usage_error(args, "name the output, as in -o out.gif");
    bake->still = request->at != NOT_GIVEN;
    if (bake->still && (request->start != NOT_GIVEN || bake->duration > 0 || bake->loop))
        return cli_usage_error(args, "--at is one still; an animation begins at --start");
    bake->has_start = bake->still || request->start != NOT_GIVEN;
    bake->start = fmax(fmax(request->at, request->start), 0);
    bake->background = request->background.a == NOT_GIVEN ? NULL : &request->background;
    output->palette.color_count = request->pixel_art ? PIXEL_ART_COLORS : 0;
    output->progress = show_progress;
    output->stream = strcmp(output->path, "-") == 0 ? stdout : NULL;
    if (output->stream && isatty(STDOUT_FILENO))
        return cli_usage_error(args, "-o - writes raw pixels; send them to a pipe or a file");
    settle_sheet(request);
    return CLI_OK;
}

// Only what the user could not have foreseen.
static void report(const mote_bake_desc *bake, const mote_scene *scene,
                   const mote_export_result *result)
{
    cli_warn_if_over_budget(result->stats);
    if (result->fps < bake->fps && result->frames > 1)
        cli_note("players cannot show this format any faster, so it has %g frames a second",
                 result->fps);
    if (!bake->stage.width && result->width < scene->width)
        cli_note("frames have %dx%d pixels, to fit one page; --size sets another", result->width,
                 result->height);
    if (result->pages > 1)
        cli_note("the sheet has %d pages", result->pages);
    if (result->skipped)
        cli_note("frames rendered: %d; kept: %d", result->frames, result->skipped);
}

static int run(cli_args *args)
{
    render_request request = {.bake.output.sheet = {.padding = NOT_GIVEN, .bleed = NOT_GIVEN},
                              .at = NOT_GIVEN,
                              .start = NOT_GIVEN,
                              .background.a = NOT_GIVEN,
                              .pivot = {NAN}};
    mote_bake_desc *bake = &request.bake;
    parse(args, &request);
    if (settle(args, &request) != CLI_OK)
        return CLI_BAD_USAGE;
    if (args->gpu)
        return cli_fail("this build cannot simulate on the GPU");
    mote_error error;
    cli_source source;
    if ((request.palette &&
         !render_read_palette(request.palette, request.colors, &bake->output.palette, &error)) ||
        !cli_open(args, args->operands[0], &source, &error))
        return cli_report(&error);
    bake->stage = cli_stage_desc(args, &source);
    bake->stage.width = request.size.width;
    bake->stage.height = request.size.height;

    if (!bake->output.stream)
        catch_interruptions();
    mote_export_result result;
    bool baked = mote_bake(source.effect, bake, &result, &error);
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
