// One export in progress, and what a format must do to take part.
#ifndef MOTE_EXPORT_JOB_H
#define MOTE_EXPORT_JOB_H

#include "base/error.h"
#include "export/bytes.h"
#include "export/draft.h"

#include <pthread.h>
#include <stdatomic.h>

#define MOTE_DEFAULT_PAGE_SIDE 8192

typedef struct mote_export_job mote_export_job;

// A picture on its way from the renderer to the output.
typedef struct mote_slot {
    int variant, frame;
    mote_image image; // tightly packed
    mote_bytes encoded, scratch;
} mote_slot;

// Turns slot->image, which it may spoil, into slot->encoded. Runs on several threads at once.
typedef bool mote_encoder(const mote_export_job *job, mote_slot *slot, mote_error *error);

// Only `write` is required. `close` is called whatever became of `open`.
typedef struct mote_writer {
    size_t state_size; // of job->state, which starts zeroed
    bool (*open)(mote_export_job *job, mote_error *error);
    bool (*has_frame)(const mote_export_job *job, int frame);
    mote_encoder *encode;
    bool (*write)(mote_export_job *job, mote_slot *slot, mote_error *error); // one by one, in order
    bool (*finish)(mote_export_job *job, mote_error *error);
    void (*close)(mote_export_job *job);
} mote_writer;

typedef enum mote_alpha_kind {
    MOTE_ALPHA_NONE,
    MOTE_ALPHA_ON_OFF,
    MOTE_ALPHA_FULL
} mote_alpha_kind;

typedef struct mote_format {
    const char *extension, *name;
    mote_encoder *still;          // one frame as a whole file
    const mote_writer *animation; // all frames in one file
    bool in_sheets, indexed;
    bool always_premultiplied;
    mote_alpha_kind alpha;
    int depths[2];
    mote_pixel_format pixels[2]; // drawn for each depth
    int max_side;
    double max_fps;
    // The bytes that every whole still ends with, where the format has any.
    const char *trailer;
    size_t trailer_size;
} mote_format;

struct mote_export_job {
    mote_clip clip;          // with defaults filled in
    mote_output_desc output; // likewise
    const mote_format *format;
    const mote_writer *writer;
    mote_pixel_format pixels;
    struct mote_quantizer *quantizer; // NULL for full colour
    void *state;
    mote_draft file;                // of an animation
    MOTE_ARRAY(mote_draft) pending; // whole files that land together when all is done
    mote_export_result result;
    pthread_t caller;
    atomic_int done;
    atomic_bool stopped;
};

extern const mote_writer mote_still_writer, mote_sequence_writer, mote_sheet_writer,
    mote_raw_writer, mote_apng_writer, mote_gif_writer, mote_webp_writer, mote_mp4_writer,
    mote_webm_writer, mote_prores_writer;
mote_encoder mote_encode_png, mote_encode_webp, mote_encode_exr;

const mote_format *mote_find_format(const mote_output_desc *output, mote_error *error);
// Fills in the job's defaults, format and writer, or says why the request cannot be met.
bool mote_plan_job(mote_export_job *job, mote_error *error);
// Draws, encodes and writes every frame.
bool mote_run_pipeline(mote_export_job *job, mote_error *error);

// Reports progress when called on the caller's thread. False once the job is cancelled.
bool mote_job_goes_on(mote_export_job *job, mote_error *error);
bool mote_fail_cancelled(mote_error *error);
bool mote_job_may_write(const mote_export_job *job, const char *path, mote_error *error);
// Writes a file that lands when the whole job has succeeded.
bool mote_job_add_file(mote_export_job *job, const char *path, const void *bytes, size_t size,
                       mote_error *error);
// A `write` for formats whose encoded frames simply follow each other in job->file.
bool mote_job_append(mote_export_job *job, mote_slot *slot, mote_error *error);
// Gives the slot an image of the clip's size.
bool mote_slot_create(const mote_export_job *job, mote_slot *slot, mote_error *error);
void mote_slot_release(mote_slot *slot);

// How long a frame is shown, in whole ticks. Rounding never adds up from frame to frame.
int mote_frame_ticks(const mote_export_job *job, int frame, int ticks_per_second);

// The frame rate as `frames` in `seconds`, both of 16 bits.
typedef struct mote_rate {
    int frames, seconds;
} mote_rate;
mote_rate mote_job_rate(const mote_export_job *job);

static inline int job_frame_count(const mote_export_job *job)
{
    return job->output.end_frame - job->output.first_frame;
}

static inline size_t image_pixel_count(const mote_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static inline size_t pixel_size(mote_pixel_format format)
{
    return format == MOTE_PIXELS_RGBA8 ? 4 : format == MOTE_PIXELS_RGBA16 ? 8 : 16;
}

static inline size_t image_size(const mote_image *image)
{
    return image_pixel_count(image) * pixel_size(image->format);
}

#endif
