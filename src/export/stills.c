// Outputs with no container: a single picture, a numbered sequence and a raw stream.
#include "export/job.h"
#include "export/names.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define LONGEST_TRAILER 16

typedef struct sequence {
    bool held; // frames land together, so that a failure cannot mix old ones and new
} sequence;

static bool encode_still(const mote_export_job *job, mote_slot *slot, mote_error *error)
{
    return job->format->still(job, slot, error);
}

const mote_writer mote_still_writer = {.encode = encode_still, .write = mote_job_append};

static bool frame_is_finished(const mote_export_job *job, int frame)
{
    char *path = mote_frame_path(job->output.path, frame);
    FILE *file = path ? fopen(path, "rb") : NULL;
    free(path);
    if (!file)
        return false;
    // A frame from a machine that lost power, or from a broken copy, is empty or cut short.
    char last[LONGEST_TRAILER];
    const char *trailer = job->format->trailer;
    size_t size = trailer ? job->format->trailer_size : 1;
    bool whole = fseek(file, -(long)size, SEEK_END) == 0 && fread(last, 1, size, file) == size &&
                 (!trailer || memcmp(last, trailer, size) == 0);
    (void)fclose(file);
    return whole;
}

static bool can_skip_frame(const mote_export_job *job, int frame)
{
    return job->output.skip_existing && frame_is_finished(job, frame);
}

static bool open_sequence(mote_export_job *job, mote_error *error)
{
    sequence *state = job->state;
    const mote_output_desc *output = &job->output;
    char *folder = strndup(output->path, (size_t)(mote_file_name(output->path) - output->path));
    if (!folder)
        return mote_fail_memory(error);
    // Should this fail, so will the first frame, and say why.
    (void)mkdir(folder, 0777);
    free(folder);
    if (output->skip_existing)
        return true;
    for (int frame = output->first_frame; frame < output->end_frame && !state->held; frame++) {
        char *path = mote_frame_path(output->path, frame);
        if (!path)
            return mote_fail_memory(error);
        state->held = access(path, F_OK) == 0;
        free(path);
    }
    return true;
}

static bool write_numbered(mote_export_job *job, mote_slot *slot, mote_error *error)
{
    const sequence *state = job->state;
    const mote_bytes *bytes = &slot->encoded;
    char *path = mote_frame_path(job->output.path, slot->frame);
    bool written = !path         ? mote_fail_memory(error)
                   : state->held ? mote_job_add_file(job, path, bytes->items, bytes->count, error)
                                 : mote_job_may_write(job, path, error) &&
                                       mote_save_file(path, bytes->items, bytes->count, error);
    free(path);
    return written;
}

const mote_writer mote_sequence_writer = {.state_size = sizeof(sequence),
                                          .open = open_sequence,
                                          .has_frame = can_skip_frame,
                                          .encode = encode_still,
                                          .write = write_numbered};

static bool write_raw(mote_export_job *job, mote_slot *slot, mote_error *error)
{
    FILE *stream = job->output.stream;
    return (fwrite(slot->image.pixels, image_size(&slot->image), 1, stream) == 1 &&
            fflush(stream) == 0) ||
           mote_fail_writing(error, "the stream");
}

const mote_writer mote_raw_writer = {.write = write_raw};
