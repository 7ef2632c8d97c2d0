// Allocation through the host's allocator. Every block is aligned for the widest vector.
#ifndef MOTE_BASE_MEMORY_H
#define MOTE_BASE_MEMORY_H

#include <mote/mote.h>

#define MOTE_ALIGNMENT 64
#define MOTE_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MOTE_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MOTE_MAX(a, b) ((a) > (b) ? (a) : (b))

// For loops that jump about in memory, and know where they will be so many items later.
#define MOTE_PREFETCH_AHEAD 32
#ifdef __GNUC__
#define MOTE_PREFETCH(address) __builtin_prefetch(address)
#define MOTE_PREFETCH_FAR(address) __builtin_prefetch(address, 0, 2) // not into the nearest cache
#else
#define MOTE_PREFETCH(address) ((void)(address))
#define MOTE_PREFETCH_FAR(address) ((void)(address))
#endif

// NULL when memory is short or count * size overflows.
void *mote_alloc(const mote_allocator *allocator, size_t count, size_t size);
void *mote_alloc_zeroed(const mote_allocator *allocator, size_t count, size_t size);
void mote_free(const mote_allocator *allocator, void *block);

// A growing array: `MOTE_ARRAY(int) numbers = {0};`, then reserve before writing items.
#define MOTE_ARRAY(type) \
    struct { \
        type *items; \
        size_t count, capacity; \
    }
// Keeps the first `count` items. On failure the array is unchanged.
#define MOTE_RESERVE(allocator, array, needed) \
    ((needed) <= (array).capacity || mote_grow((allocator), &(array).items, &(array).capacity, \
                                               (array).count, (needed), sizeof *(array).items))
#define MOTE_PUSH(allocator, array, ...) \
    (MOTE_RESERVE(allocator, array, (array).count + 1) && \
     ((array).items[(array).count++] = (__VA_ARGS__), true))

bool mote_grow(const mote_allocator *allocator, void *items_address, size_t *capacity, size_t kept,
               size_t needed, size_t size);

// Many blocks with one lifetime.
typedef struct mote_arena {
    mote_allocator allocator;
    struct mote_arena_chunk *newest;
} mote_arena;

void *mote_arena_alloc(mote_arena *arena, size_t count, size_t size); // zeroed, 16-byte aligned
void *mote_arena_copy(mote_arena *arena, const void *items, size_t count, size_t size);
char *mote_arena_string(mote_arena *arena, const char *text, size_t length);
void mote_arena_release(mote_arena *arena);

#endif
