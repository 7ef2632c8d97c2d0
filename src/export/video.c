// MP4, WebM and ProRes: what to ask of ffmpeg.
#include "export/bleed.h"
#include "export/ffmpeg.h"
#include "export/names.h"

#include <stdlib.h>

#define MAX_ARGUMENTS 64
#define CHROMA_REACH 3 // of the filter that halves the colour planes
#define TO_BT709 "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_inp"

typedef struct command {
    const char *arguments[MAX_ARGUMENTS];
    int count;
} command;

#define ADD(to, ...) add_arguments(to, (const char *[]){__VA_ARGS__, NULL})

static void add_arguments(command *to, const char *const *arguments)
{
    while (*arguments)
        to->arguments[to->count++] = *arguments++;
}

static bool start(mote_export_job *job, const char *const *codec, mote_error *error)
{
    char size[32], rate[32];
    mote_rate fraction = mote_job_rate(job);
    (void)snprintf(size, sizeof size, "%dx%d", job->clip.width, job->clip.height);
    (void)snprintf(rate, sizeof rate, "%d/%d", fraction.frames, fraction.seconds);
    // Behind "file:", no name is an option or another protocol.
    char *target =
        mote_format_name("file:%s", job->file.temporary ? job->file.temporary : job->file.path);
    if (!target)
        return mote_fail_memory(error);
    command line = {0};
    ADD(&line, "ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-f", "rawvideo", "-pix_fmt",
        job->pixels == MOTE_PIXELS_RGBA8 ? "rgba" : "rgba64", "-s", size, "-framerate", rate, "-i",
        "pipe:0");
    add_arguments(&line, codec);
    ADD(&line, "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-color_range", "tv", "-fflags", "+bitexact", "-y", target);
    bool started = mote_ffmpeg_start(job->state, job, line.arguments, error);
    free(target);
    return started;
}

// H.264 in 4:2:0 needs even sides, so an odd one repeats its last pixels.
static bool open_mp4(mote_export_job *job, mote_error *error)
{
    char filters[256], factor[16];
    int right = job->clip.width % 2, bottom = job->clip.height % 2;
    (void)snprintf(filters, sizeof filters,
                   "pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d,format=rgba," TO_BT709, right,
                   bottom, right, bottom);
    (void)snprintf(factor, sizeof factor, "%d", 12 + (100 - job->output.quality) * 39 / 100);
    return start(job,
                 (const char *[]){"-vf", right || bottom ? filters : TO_BT709, "-c:v", "libx264",
                                  "-pix_fmt", "yuv420p", "-crf", factor, "-preset", "fast",
                                  "-movflags", "+faststart", "-f", "mp4", NULL},
                 error);
}

static bool open_webm(mote_export_job *job, mote_error *error)
{
    char factor[16];
    (void)snprintf(factor, sizeof factor, "%d", 15 + (100 - job->output.quality) * 48 / 100);
    return start(job,
                 (const char *[]){"-vf", TO_BT709, "-c:v", "libvpx-vp9", "-pix_fmt",
                                  job->clip.opaque ? "yuv420p" : "yuva420p", "-crf", factor, "-b:v",
                                  "0", "-cpu-used", "4", "-row-mt", "1", "-f", "webm", NULL},
                 error);
}

static bool open_prores(mote_export_job *job, mote_error *error)
{
    return start(job,
                 (const char *[]){"-vf", TO_BT709, "-c:v", "prores_ks", "-profile:v", "4444",
                                  "-pix_fmt", "yuva444p10le", "-f", "mov", NULL},
                 error);
}

static bool bleed_frame(const mote_export_job *job, mote_slot *slot, mote_error *error)
{
    return mote_bleed_colors(job, slot, CHROMA_REACH, error);
}

static bool write_frame(mote_export_job *job, mote_slot *slot, mote_error *error)
{
    return mote_ffmpeg_feed(job->state, job, slot->image.pixels, image_size(&slot->image), error);
}

static bool finish_video(mote_export_job *job, mote_error *error)
{
    return mote_ffmpeg_finish(job->state, job, error);
}

static void close_video(mote_export_job *job)
{
    mote_ffmpeg_kill(job->state);
}

#define THROUGH_FFMPEG \
    .state_size = sizeof(mote_ffmpeg), .write = write_frame, .finish = finish_video, \
    .close = close_video

const mote_writer mote_mp4_writer = {THROUGH_FFMPEG, .open = open_mp4};
const mote_writer mote_webm_writer = {THROUGH_FFMPEG, .open = open_webm, .encode = bleed_frame};
const mote_writer mote_prores_writer = {THROUGH_FFMPEG, .open = open_prores};
