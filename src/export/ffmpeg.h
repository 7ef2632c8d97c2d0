// ffmpeg as a child process: an argument vector and never a shell.
#ifndef MOTE_EXPORT_FFMPEG_H
#define MOTE_EXPORT_FFMPEG_H

#include "export/job.h"

#include <sys/types.h>

typedef struct mote_ffmpeg {
    pid_t process; // 0 when none runs
    int socket;    // its standard input and, the other way, its messages
    char said[300];
    size_t said_size;
} mote_ffmpeg;

// Each gives up when the job is cancelled. Failures quote what ffmpeg said.
bool mote_ffmpeg_start(mote_ffmpeg *ffmpeg, const mote_export_job *job,
                       const char *const *arguments, mote_error *error);
bool mote_ffmpeg_feed(mote_ffmpeg *ffmpeg, mote_export_job *job, const uint8_t *bytes, size_t size,
                      mote_error *error);
bool mote_ffmpeg_finish(mote_ffmpeg *ffmpeg, mote_export_job *job, mote_error *error);
void mote_ffmpeg_kill(mote_ffmpeg *ffmpeg);

#endif
