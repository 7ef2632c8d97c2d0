// The system's threads under one set of names. WebAssembly has none, so none ever starts there.
#ifndef MOTE_BASE_THREADS_H
#define MOTE_BASE_THREADS_H

#include <stdbool.h>
#include <stddef.h>

// clang-format off
#if defined(__wasm__)
typedef int mote_thread, mote_thread_result;
typedef struct mote_monitor { int unused; } mote_monitor;
#define MOTE_THREAD_CALL
#elif defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
typedef HANDLE mote_thread;
typedef DWORD mote_thread_result;
typedef struct mote_monitor { SRWLOCK lock; CONDITION_VARIABLE changed; } mote_monitor;
#define MOTE_THREAD_CALL WINAPI
#else
#include <pthread.h>
typedef pthread_t mote_thread;
typedef void *mote_thread_result;
typedef struct mote_monitor { pthread_mutex_t lock; pthread_cond_t changed; } mote_monitor;
#define MOTE_THREAD_CALL
#endif

typedef mote_thread_result MOTE_THREAD_CALL mote_thread_main(void *context);

#if defined(__wasm__)
static inline bool thread_start(mote_thread *t, mote_thread_main *run, void *context) { (void)t, (void)run, (void)context; return false; }
static inline void thread_join(mote_thread t) { (void)t; }
static inline void monitor_init(mote_monitor *m) { (void)m; }
static inline void monitor_destroy(mote_monitor *m) { (void)m; }
static inline void monitor_enter(mote_monitor *m) { (void)m; }
static inline void monitor_leave(mote_monitor *m) { (void)m; }
static inline void monitor_wait(mote_monitor *m) { (void)m; }
static inline void monitor_wake_all(mote_monitor *m) { (void)m; }
#elif defined(_WIN32)
static inline bool thread_start(mote_thread *t, mote_thread_main *run, void *context) { return (*t = CreateThread(NULL, 0, run, context, 0, NULL)) != NULL; }
static inline void thread_join(mote_thread t) { WaitForSingleObject(t, INFINITE); CloseHandle(t); }
static inline void monitor_init(mote_monitor *m) { InitializeSRWLock(&m->lock); InitializeConditionVariable(&m->changed); }
static inline void monitor_destroy(mote_monitor *m) { (void)m; }
static inline void monitor_enter(mote_monitor *m) { AcquireSRWLockExclusive(&m->lock); }
static inline void monitor_leave(mote_monitor *m) { ReleaseSRWLockExclusive(&m->lock); }
static inline void monitor_wait(mote_monitor *m) { SleepConditionVariableSRW(&m->changed, &m->lock, INFINITE, 0); }
static inline void monitor_wake_all(mote_monitor *m) { WakeAllConditionVariable(&m->changed); }
#else
static inline bool thread_start(mote_thread *t, mote_thread_main *run, void *context) { return pthread_create(t, NULL, run, context) == 0; }
static inline void thread_join(mote_thread t) { pthread_join(t, NULL); }
static inline void monitor_init(mote_monitor *m) { pthread_mutex_init(&m->lock, NULL); pthread_cond_init(&m->changed, NULL); }
static inline void monitor_destroy(mote_monitor *m) { pthread_cond_destroy(&m->changed); pthread_mutex_destroy(&m->lock); }
static inline void monitor_enter(mote_monitor *m) { pthread_mutex_lock(&m->lock); }
static inline void monitor_leave(mote_monitor *m) { pthread_mutex_unlock(&m->lock); }
static inline void monitor_wait(mote_monitor *m) { pthread_cond_wait(&m->changed, &m->lock); }
static inline void monitor_wake_all(mote_monitor *m) { pthread_cond_broadcast(&m->changed); }
#endif
// clang-format on

#endif
