#include "export/job.h"

#include "export/quantize.h"

#include <math.h>

bool mote_fail_cancelled(mote_error *error)
{
    return mote_fail(error, MOTE_ERROR_IO, "cancelled");
}

bool mote_job_goes_on(mote_export_job *job, mote_error *error)
{
    const mote_output_desc *output = &job->output;
    if (output->progress && pthread_equal(pthread_self(), job->caller) &&
        !output->progress(output->user, job->done, job_frame_count(job) * job->clip.variant_count))
        job->stopped = true;
    return !job->stopped || mote_fail_cancelled(error);
}

bool mote_job_may_write(const mote_export_job *job, const char *path, mote_error *error)
{
    mote_error unread;
    return !job->output.approve ||
           job->output.approve(job->output.approve_user, path, error ? error : &unread);
}

bool mote_job_add_file(mote_export_job *job, const char *path, const void *bytes, size_t size,
                       mote_error *error)
{
    if (!path || !MOTE_PUSH(MOTE_HEAP, job->pending, (mote_draft){0}))
        return mote_fail_memory(error);
    mote_draft *draft = &job->pending.items[job->pending.count - 1];
    return mote_job_may_write(job, path, error) && mote_draft_open(draft, path, error) &&
           mote_draft_write(draft, bytes, size, error) && mote_draft_close(draft, error);
}

bool mote_job_append(mote_export_job *job, mote_slot *slot, mote_error *error)
{
    if (slot->encoded.failed)
        return mote_fail_memory(error);
    return mote_draft_write(&job->file, slot->encoded.items, slot->encoded.count, error);
}

bool mote_slot_create(const mote_export_job *job, mote_slot *slot, mote_error *error)
{
    slot->image = (mote_image){.width = job->clip.width,
                               .height = job->clip.height,
                               .format = job->pixels,
                               .premultiplied = job->output.premultiplied};
    slot->image.pixels = mote_alloc(MOTE_HEAP, image_size(&slot->image), 1);
    return slot->image.pixels || mote_fail_memory(error);
}

void mote_slot_release(mote_slot *slot)
{
    mote_free(MOTE_HEAP, slot->image.pixels);
    bytes_release(&slot->encoded);
    bytes_release(&slot->scratch);
    slot->image.pixels = NULL;
}

int mote_frame_ticks(const mote_export_job *job, int frame, int ticks_per_second)
{
    double position = frame - job->output.first_frame;
    return (int)(round((position + 1) * ticks_per_second / job->clip.fps) -
                 round(position * ticks_per_second / job->clip.fps));
}

mote_rate mote_job_rate(const mote_export_job *job)
{
    double fps = job->clip.fps, least = INFINITY;
    mote_rate best = {1, 1};
    for (int seconds = 1; seconds <= UINT16_MAX && fps * seconds <= UINT16_MAX; seconds++) {
        int frames = (int)round(fps * seconds);
        double miss = fabs((double)frames / seconds - fps);
        if (frames && miss < least) {
            best = (mote_rate){frames, seconds};
            least = miss;
        }
    }
    return best;
}

static bool open_job(mote_export_job *job, mote_error *error)
{
    const mote_writer *writer = job->writer;
    if (!mote_job_goes_on(job, error))
        return false;
    if (writer != &mote_raw_writer && writer != &mote_sequence_writer &&
        !(mote_job_may_write(job, job->output.path, error) &&
          mote_draft_open(&job->file, job->output.path, error)))
        return false;
    if ((job->output.palette.color_count || job->format->indexed) &&
        !(job->quantizer = mote_quantizer_create(job, error)))
        return false;
    if (!(job->state = mote_alloc_zeroed(MOTE_HEAP, writer->state_size, 1)))
        return mote_fail_memory(error);
    return !writer->open || writer->open(job, error);
}

static bool finish_job(mote_export_job *job, mote_error *error)
{
    if ((job->writer->finish && !job->writer->finish(job, error)) ||
        (job->file.file && !mote_draft_close(&job->file, error)) || !mote_job_goes_on(job, error))
        return false;
    for (size_t i = 0; i < job->pending.count; i++)
        if (!mote_draft_commit(&job->pending.items[i], error))
            return false;
    return mote_draft_commit(&job->file, error);
}

static void close_job(mote_export_job *job)
{
    for (size_t i = 0; i < job->pending.count; i++)
        mote_draft_release(&job->pending.items[i]);
    if (job->state && job->writer->close)
        job->writer->close(job);
    mote_draft_release(&job->file);
    mote_quantizer_destroy(job->quantizer);
    mote_free(MOTE_HEAP, job->pending.items);
    mote_free(MOTE_HEAP, job->state);
}

bool mote_encode(const mote_clip *clip, const mote_output_desc *output, mote_export_result *result,
                 mote_error *error)
{
    mote_export_job job = {.clip = *clip, .output = *output, .caller = pthread_self()};
    job.result = (mote_export_result){clip->width, clip->height, clip->fps};
    bool done = mote_plan_job(&job, error) && open_job(&job, error) &&
                mote_run_pipeline(&job, error) && finish_job(&job, error);
    close_job(&job);
    if (result)
        *result = job.result;
    return done;
}
