// The caller draws into a ring of slots. Workers encode them in any order, and whichever finds the
// oldest one encoded writes it. The ring's size bounds memory, whatever the number of frames.
#include "export/job.h"
#include "export/quantize.h"

#include <time.h>

#define MAX_ENCODERS 64
#define RING_PIXEL_BYTES ((size_t)1 << 30)
#define PROGRESS_NANOSECONDS 50000000L
#define NANOSECONDS_PER_SECOND 1000000000L

typedef struct pipeline {
    mote_export_job *job;
    mote_slot slots[MAX_ENCODERS + 1];
    bool encoded[MAX_ENCODERS + 1];
    pthread_t workers[MAX_ENCODERS];
    int slot_count, worker_count;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int drawn, taken, written; // counts of frames, each behind the one before
    bool writing, closed, failed;
    mote_error error; // the first
} pipeline;

static bool encode_slot(const mote_export_job *job, mote_slot *slot, mote_error *error)
{
    if (job->quantizer && !job->format->indexed)
        mote_quantize_in_place(job->quantizer, &slot->image);
    slot->encoded.count = 0;
    if (job->writer->encode && !job->writer->encode(job, slot, error))
        return false;
    return !(slot->encoded.failed || slot->scratch.failed) || mote_fail_memory(error);
}

// Takes the lock back after a piece of work, and publishes its outcome.
static void rejoin(pipeline *line, bool succeeded, const mote_error *error)
{
    pthread_mutex_lock(&line->lock);
    if (!succeeded && !line->failed) {
        line->failed = true;
        line->error = *error;
        line->job->stopped = true;
    }
    pthread_cond_broadcast(&line->changed);
}

// With the lock held. False when there is nothing to do.
static bool work_once(pipeline *line)
{
    mote_export_job *job = line->job;
    mote_error error;
    int oldest = line->written % line->slot_count;
    if (line->encoded[oldest] && !line->writing) {
        line->writing = true;
        pthread_mutex_unlock(&line->lock);
        rejoin(line, job->writer->write(job, &line->slots[oldest], &error), &error);
        line->writing = line->encoded[oldest] = false;
        line->written++;
        job->done++;
        return true;
    }
    if (line->taken == line->drawn)
        return false;
    int next = line->taken++ % line->slot_count;
    pthread_mutex_unlock(&line->lock);
    rejoin(line, encode_slot(job, &line->slots[next], &error), &error);
    line->encoded[next] = true;
    return true;
}

static void *work(void *context)
{
    pipeline *line = context;
    pthread_mutex_lock(&line->lock);
    while (!line->closed && !line->failed)
        if (!work_once(line))
            pthread_cond_wait(&line->changed, &line->lock);
    pthread_mutex_unlock(&line->lock);
    return NULL;
}

static void wait_briefly(pipeline *line)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += PROGRESS_NANOSECONDS;
    until.tv_sec += until.tv_nsec / NANOSECONDS_PER_SECOND;
    until.tv_nsec %= NANOSECONDS_PER_SECOND;
    pthread_cond_timedwait(&line->changed, &line->lock, &until);
}

static void report_progress(pipeline *line)
{
    mote_error error;
    pthread_mutex_unlock(&line->lock);
    bool goes_on = mote_job_goes_on(line->job, &error);
    if (goes_on)
        pthread_mutex_lock(&line->lock);
    else
        rejoin(line, false, &error);
}

// With the lock held, until no more than `busy` slots are in use. False after any failure.
static bool drain(pipeline *line, int busy)
{
    for (;;) {
        report_progress(line);
        if (line->failed || line->drawn - line->written <= busy)
            return !line->failed;
        if (line->worker_count)
            wait_briefly(line);
        else
            work_once(line);
    }
}

static void draw_frame(pipeline *line, int variant, int frame)
{
    const mote_export_job *job = line->job;
    mote_slot *slot = &line->slots[line->drawn % line->slot_count];
    mote_error error;
    pthread_mutex_unlock(&line->lock);
    slot->variant = variant;
    slot->frame = frame;
    bool drawn = (slot->image.pixels || mote_slot_create(job, slot, &error)) &&
                 job->clip.draw(job->clip.user, variant, frame, &slot->image, &error);
    rejoin(line, drawn, &error);
    line->drawn++;
}

static void draw_frames(pipeline *line)
{
    mote_export_job *job = line->job;
    for (int variant = 0; variant < job->clip.variant_count; variant++)
        for (int frame = job->output.first_frame; frame < job->output.end_frame; frame++) {
            if (!drain(line, line->slot_count - 1))
                return;
            if (job->writer->has_frame && job->writer->has_frame(job, frame)) {
                job->result.skipped++;
                job->done++;
            } else {
                draw_frame(line, variant, frame);
            }
        }
    drain(line, 0);
}

// Fewer workers than asked for, or none, only make the export slower.
static void start_workers(pipeline *line)
{
    const mote_export_job *job = line->job;
    size_t frame_bytes = (size_t)job->clip.width * job->clip.height * pixel_size(job->pixels);
    int most = (int)MOTE_MIN(RING_PIXEL_BYTES / frame_bytes, MAX_ENCODERS);
    int wanted = job->output.threads > 1 ? MOTE_MIN(job->output.threads, most) : 0;
    while (line->worker_count < wanted &&
           pthread_create(&line->workers[line->worker_count], NULL, work, line) == 0)
        line->worker_count++;
    line->slot_count = line->worker_count + 1;
}

bool mote_run_pipeline(mote_export_job *job, mote_error *error)
{
    pipeline line = {.job = job};
    pthread_mutex_init(&line.lock, NULL);
    pthread_cond_init(&line.changed, NULL);
    pthread_mutex_lock(&line.lock);
    start_workers(&line);
    draw_frames(&line);
    line.closed = true;
    pthread_cond_broadcast(&line.changed);
    pthread_mutex_unlock(&line.lock);
    for (int i = 0; i < line.worker_count; i++)
        pthread_join(line.workers[i], NULL);
    for (int i = 0; i < line.slot_count; i++)
        mote_slot_release(&line.slots[i]);
    pthread_cond_destroy(&line.changed);
    pthread_mutex_destroy(&line.lock);
    job->result.frames = line.written;
    if (line.failed && error)
        *error = line.error;
    return !line.failed;
}
