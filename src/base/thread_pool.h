// The built-in task system.
#ifndef MOTE_BASE_THREAD_POOL_H
#define MOTE_BASE_THREAD_POOL_H

#include <mote/mote.h>

typedef struct mote_thread_pool mote_thread_pool;

// Fills `tasks` with as many workers as the system grants, the caller included. NULL: no memory.
mote_thread_pool *mote_thread_pool_create(const mote_allocator *allocator, int threads,
                                          mote_tasks *tasks);
void mote_thread_pool_destroy(mote_thread_pool *pool);

#endif
