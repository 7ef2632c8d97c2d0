// The table of formats, and the checks that a request passes before anything is drawn.
#include "export/job.h"
#include "export/names.h"

#include <strings.h>

#define DEFAULT_QUALITY 90
#define MIN_FPS 0.01
#define EXTENSIONS "png, apng, gif, webp, exr, mp4, webm or mov"
#define PNG_TRAILER "IEND\xae\x42\x60\x82"
#define WHOLE_NUMBERS .depths = {8, 16}, .pixels = {MOTE_PIXELS_RGBA8, MOTE_PIXELS_RGBA16}

// Browsers show a GIF or WebP frame of 10 ms or less for 100 ms, hence their highest rates.
static const mote_format formats[] = {
    {".png", "PNG", mote_encode_png, &mote_apng_writer, .in_sheets = true, .alpha = MOTE_ALPHA_FULL,
     WHOLE_NUMBERS, .trailer = PNG_TRAILER, .trailer_size = sizeof PNG_TRAILER - 1},
    {".apng", "APNG", NULL, &mote_apng_writer, .alpha = MOTE_ALPHA_FULL, WHOLE_NUMBERS},
    {".gif", "GIF", NULL, &mote_gif_writer, .indexed = true, .alpha = MOTE_ALPHA_ON_OFF,
     .depths = {8}, .max_fps = 50},
    {".webp", "WebP", mote_encode_webp, &mote_webp_writer, .in_sheets = true,
     .alpha = MOTE_ALPHA_FULL, .depths = {8}, .max_side = 16383, .max_fps = 90},
    {".exr", "EXR", mote_encode_exr, .always_premultiplied = true, .alpha = MOTE_ALPHA_FULL,
     .depths = {16, 32}, .pixels = {MOTE_PIXELS_FLOAT, MOTE_PIXELS_FLOAT}},
    {".mp4", "MP4", NULL, &mote_mp4_writer, .depths = {8}},
    {".webm", "WebM", NULL, &mote_webm_writer, .alpha = MOTE_ALPHA_FULL, .depths = {8}},
    {".mov", "ProRes", NULL, &mote_prores_writer, .alpha = MOTE_ALPHA_FULL, .depths = {16},
     .pixels = {MOTE_PIXELS_RGBA16}},
};
static const mote_format raw_format = {
    "", "a raw stream", NULL, &mote_raw_writer, .alpha = MOTE_ALPHA_FULL, WHOLE_NUMBERS};

#define REFUSE(...) mote_fail(error, MOTE_ERROR_INVALID, __VA_ARGS__)

const mote_format *mote_find_format(const mote_output_desc *output, mote_error *error)
{
    if (output->stream)
        return &raw_format;
    const char *path = output->path ? output->path : "";
    for (size_t i = 0; i < MOTE_COUNT_OF(formats); i++)
        if (strcasecmp(mote_file_extension(path), formats[i].extension) == 0)
            return &formats[i];
    mote_fail(error, MOTE_ERROR_UNSUPPORTED,
              "unsupported format \"%.300s\": the name must end in " EXTENSIONS, path);
    return NULL;
}

static bool plan_frames(mote_export_job *job, mote_error *error)
{
    mote_clip *clip = &job->clip;
    mote_output_desc *output = &job->output;
    int max_side = job->format->max_side ? job->format->max_side : MOTE_MAX_IMAGE_SIDE;
    if (MOTE_MIN(clip->width, clip->height) < 1 || MOTE_MAX(clip->width, clip->height) > max_side)
        return REFUSE("%s takes 1 to %d pixels a side, not %dx%d", job->format->name, max_side,
                      clip->width, clip->height);
    clip->variant_count = MOTE_MAX(clip->variant_count, 1);
    if (clip->frame_count < 1 || clip->frame_count > MOTE_MAX_FRAMES / clip->variant_count)
        return REFUSE("an export has 1 to %d frames in all", MOTE_MAX_FRAMES);
    if (!output->end_frame)
        output->end_frame = clip->frame_count;
    if (output->first_frame < 0 || output->first_frame >= clip->frame_count ||
        output->end_frame <= output->first_frame)
        return REFUSE("no frame lies in %d:%d; the frames are 0:%d", output->first_frame,
                      output->end_frame, clip->frame_count);
    // The last chunk of a render farm may well reach past the end.
    output->end_frame = MOTE_MIN(output->end_frame, clip->frame_count);
    return true;
}

static bool plan_writer(mote_export_job *job, mote_error *error)
{
    const mote_format *format = job->format;
    const mote_output_desc *output = &job->output;
    int counters = output->stream ? 0 : mote_count_counters(output->path);
    if (counters > 1)
        return REFUSE("%.300s has more than one frame counter", output->path);
    if (output->sheet.enabled && (counters || !format->in_sheets))
        return REFUSE("a sheet needs a name such as sheet.png or sheet.webp");
    if (counters && !format->still)
        return REFUSE("%s cannot be a sequence; use png, exr or webp", format->name);
    if (output->skip_existing && !counters)
        return REFUSE("only a sequence, such as f%%04d.png, can skip existing frames");
    if (job->clip.variant_count > 1 && !output->sheet.enabled)
        return REFUSE("only a sheet holds several variants");
    job->writer = output->sheet.enabled                        ? &mote_sheet_writer
                  : counters                                   ? &mote_sequence_writer
                  : format->still && job_frame_count(job) == 1 ? &mote_still_writer
                                                               : format->animation;
    if (!job->writer)
        return REFUSE("%s holds one frame; name a sequence, such as f%%04d%s", format->name,
                      format->extension);
    double most =
        job->writer == format->animation && format->max_fps ? format->max_fps : MOTE_MAX_FPS;
    if (!(job->clip.fps >= MIN_FPS && job->clip.fps <= most))
        return REFUSE("%s takes 0.01 to %g frames a second, not %g", format->name, most,
                      job->clip.fps);
    return true;
}

static bool plan_pixels(mote_export_job *job, mote_error *error)
{
    const mote_format *format = job->format;
    mote_output_desc *output = &job->output;
    if (!output->depth)
        output->depth = format->depths[0];
    if (output->depth != format->depths[0] && output->depth != format->depths[1])
        return REFUSE("%s cannot have a depth of %d bits", format->name, output->depth);
    job->pixels = format->pixels[output->depth == format->depths[1]];
    if (job->pixels != MOTE_PIXELS_RGBA8 && (output->sheet.enabled || output->palette.color_count))
        return REFUSE("sheets and pixel art need an output of 8 bits");
    if (!job->clip.opaque && format->alpha == MOTE_ALPHA_NONE)
        return REFUSE("%s has no alpha; choose a solid background, or webm or mov", format->name);
    if (output->premultiplied && (format->indexed || output->palette.color_count))
        return REFUSE("a palette cannot hold premultiplied alpha");
    output->premultiplied |= format->always_premultiplied;
    if (output->palette.color_count < 0 || output->palette.color_count > MOTE_MAX_COLORS)
        return REFUSE("a palette has 1 to %d colours", MOTE_MAX_COLORS);
    if (output->quality < 0 || output->quality > 100)
        return REFUSE("the quality runs from 1 to 100");
    // Lossy WebP would blur a palette, and throws away the colour of pure light.
    if (!output->quality)
        output->quality =
            output->palette.color_count || output->premultiplied || output->sheet.enabled
                ? 100
                : DEFAULT_QUALITY;
    if (output->dither == MOTE_DITHER_DEFAULT)
        output->dither = output->palette.color_count ? MOTE_DITHER_NONE : MOTE_DITHER_ORDERED;
    return true;
}

static bool plan_sheet(mote_export_job *job, mote_error *error)
{
    mote_sheet_desc *sheet = &job->output.sheet;
    int max_side = job->format->max_side ? job->format->max_side : MOTE_MAX_IMAGE_SIDE;
    if (!sheet->max_side)
        sheet->max_side = MOTE_DEFAULT_PAGE_SIDE;
    if (sheet->max_side < 1 || sheet->max_side > max_side)
        return REFUSE("a page has 1 to %d pixels a side", max_side);
    if (MOTE_MIN(sheet->padding, sheet->bleed) < 0 ||
        MOTE_MAX(sheet->padding, sheet->bleed) > MOTE_MAX_SHEET_GAP)
        return REFUSE("padding and bleed run from 0 to %d pixels", MOTE_MAX_SHEET_GAP);
    if (sheet->columns < 0 || (sheet->columns && sheet->packed))
        return REFUSE("only a grid has columns, and at least one");
    return true;
}

bool mote_plan_job(mote_export_job *job, mote_error *error)
{
    job->format = mote_find_format(&job->output, error);
    return job->format && plan_frames(job, error) && plan_writer(job, error) &&
           plan_pixels(job, error) && plan_sheet(job, error);
}
