#include "base/workers.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/thread_pool.h"

#include <stdatomic.h>

// A worker starts on its own share, which keeps data in its cache from frame to frame, and then
// helps with the others'.
typedef struct job_share {
    _Alignas(MOTE_ALIGNMENT) atomic_size_t next;
    size_t end;
} job_share;

struct mote_workers {
    job_share shares[MOTE_MAX_WORKERS];
    mote_allocator allocator;
    mote_tasks tasks;
    mote_thread_pool *pool;
    mote_job *job;
    void *context;
    int share_count;
};

mote_workers *mote_workers_create(const mote_system *system, mote_error *error)
{
    mote_workers *workers = mote_alloc_zeroed(&system->allocator, 1, sizeof *workers);
    if (!workers) {
        mote_fail_memory(error);
        return NULL;
    }
    workers->allocator = system->allocator;
    if (system->tasks.run) {
        workers->tasks = system->tasks;
    } else if (system->threads > 1) {
        int threads = MOTE_MIN(system->threads, MOTE_MAX_WORKERS);
        workers->pool = mote_thread_pool_create(&system->allocator, threads, &workers->tasks);
        if (!workers->pool) {
            mote_workers_destroy(workers);
            mote_fail_memory(error);
            return NULL;
        }
    }
    workers->tasks.workers = MOTE_MAX(1, MOTE_MIN(workers->tasks.workers, MOTE_MAX_WORKERS));
    return workers;
}

void mote_workers_destroy(mote_workers *workers)
{
    if (!workers)
        return;
    mote_allocator allocator = workers->allocator;
    mote_thread_pool_destroy(workers->pool);
    mote_free(&allocator, workers);
}

int mote_workers_count(const mote_workers *workers)
{
    return workers->tasks.workers;
}

static void work_through_shares(void *context, int worker)
{
    mote_workers *workers = context;
    for (int offset = 0; offset < workers->share_count; offset++) {
        job_share *share = &workers->shares[(worker + offset) % workers->share_count];
        size_t job;
        while ((job = atomic_fetch_add_explicit(&share->next, 1, memory_order_relaxed)) <
               share->end)
            workers->job(workers->context, job, worker);
    }
}

void mote_workers_run(mote_workers *workers, size_t count, size_t grain, mote_job *job,
                      void *context)
{
    size_t shares = MOTE_MIN(count / grain, (size_t)workers->tasks.workers);
    if (shares <= 1) {
        for (size_t i = 0; i < count; i++)
            job(context, i, 0);
        return;
    }
    workers->job = job;
    workers->context = context;
    workers->share_count = (int)shares;
    for (size_t i = 0; i < shares; i++) {
        atomic_store_explicit(&workers->shares[i].next, count * i / shares, memory_order_relaxed);
        workers->shares[i].end = count * (i + 1) / shares;
    }
    workers->tasks.run(workers->tasks.user, work_through_shares, workers, (int)shares);
}
