#include "base/thread_pool.h"

#include "base/memory.h"
#include "base/threads.h"
#include "base/workers.h"

#include <stdatomic.h>

// Waking a sleeper costs more than a small loop, and a frame has several loops close together.
#define SPINS_BEFORE_SLEEP 2000

struct mote_thread_pool {
    mote_allocator allocator;
    mote_thread threads[MOTE_MAX_WORKERS];
    int thread_count;
    mote_monitor monitor;
    mote_task *task;
    void *context;
    atomic_int unclaimed, unfinished, sleepers;
    atomic_bool closing;
};

static bool has_work_or_closes(mote_thread_pool *pool)
{
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->closing);
}

static bool all_finished(mote_thread_pool *pool)
{
    return atomic_load(&pool->unfinished) == 0;
}

static void wait_until(mote_thread_pool *pool, bool (*ready)(mote_thread_pool *))
{
    for (int spin = 0; spin < SPINS_BEFORE_SLEEP; spin++) {
        if (ready(pool))
            return;
#if defined(__x86_64__) && defined(__GNUC__)
        __builtin_ia32_pause();
#endif
    }
    monitor_enter(&pool->monitor);
    atomic_fetch_add(&pool->sleepers, 1);
    while (!ready(pool))
        monitor_wait(&pool->monitor);
    atomic_fetch_sub(&pool->sleepers, 1);
    monitor_leave(&pool->monitor);
}

static void wake_sleepers(mote_thread_pool *pool)
{
    if (atomic_load(&pool->sleepers) == 0)
        return;
    monitor_enter(&pool->monitor);
    monitor_wake_all(&pool->monitor);
    monitor_leave(&pool->monitor);
}

static void run_unclaimed(mote_thread_pool *pool)
{
    int index = atomic_load(&pool->unclaimed);
    while (index > 0) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &index, index - 1))
            continue;
        pool->task(pool->context, index);
        if (atomic_fetch_sub(&pool->unfinished, 1) == 1)
            wake_sleepers(pool);
        index = atomic_load(&pool->unclaimed);
    }
}

static mote_thread_result MOTE_THREAD_CALL serve_pool(void *context)
{
    mote_thread_pool *pool = context;
    while (!atomic_load(&pool->closing)) {
        wait_until(pool, has_work_or_closes);
        run_unclaimed(pool);
    }
    return 0;
}

// The caller takes task 0, and any that no thread has woken up for by then.
static void run_on_pool(void *user, mote_task *task, void *context, int count)
{
    mote_thread_pool *pool = user;
    pool->task = task;
    pool->context = context;
    atomic_store(&pool->unfinished, count - 1);
    atomic_store(&pool->unclaimed, count - 1);
    wake_sleepers(pool);
    task(context, 0);
    run_unclaimed(pool);
    wait_until(pool, all_finished);
}

mote_thread_pool *mote_thread_pool_create(const mote_allocator *allocator, int threads,
                                          mote_tasks *tasks)
{
    mote_thread_pool *pool = mote_alloc_zeroed(allocator, 1, sizeof *pool);
    if (!pool)
        return NULL;
    pool->allocator = *allocator;
    monitor_init(&pool->monitor);
    while (pool->thread_count < threads - 1 &&
           thread_start(&pool->threads[pool->thread_count], serve_pool, pool))
        pool->thread_count++;
    *tasks = (mote_tasks){run_on_pool, pool->thread_count + 1, pool};
    return pool;
}

void mote_thread_pool_destroy(mote_thread_pool *pool)
{
    if (!pool)
        return;
    atomic_store(&pool->closing, true);
    wake_sleepers(pool);
    for (int i = 0; i < pool->thread_count; i++)
        thread_join(pool->threads[i]);
    monitor_destroy(&pool->monitor);
    mote_allocator allocator = pool->allocator;
    mote_free(&allocator, pool);
}
