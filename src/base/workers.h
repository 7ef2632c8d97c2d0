// Parallel loops, on the host's tasks or on threads of our own.
#ifndef MOTE_BASE_WORKERS_H
#define MOTE_BASE_WORKERS_H

#include <mote/mote.h>

#define MOTE_MAX_WORKERS 64

typedef struct mote_workers mote_workers;

// No two jobs run at once with the same `worker`, so it can index scratch memory.
typedef void mote_job(void *context, size_t job, int worker);

mote_workers *mote_workers_create(const mote_system *system, mote_error *error);
void mote_workers_destroy(mote_workers *workers);
int mote_workers_count(const mote_workers *workers);

// Runs jobs 0 to count - 1 and waits for them. Fewer than `grain` jobs are not worth a worker.
void mote_workers_run(mote_workers *workers, size_t count, size_t grain, mote_job *job,
                      void *context);

#endif
