#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

// AddressSanitizer is told where padding lies, or it would miss small overruns.
#ifdef __has_feature
#define HAS_FEATURE(feature) __has_feature(feature)
#else
#define HAS_FEATURE(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || HAS_FEATURE(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define ARENA_GAP 1
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#define ARENA_GAP 0
#endif

#define LARGEST_BLOCK (SIZE_MAX / 2)
#define HUGE_PAGE ((size_t)2 << 20)
#define ARENA_CHUNK_BYTES 16384
#define ARENA_ALIGNMENT 16

struct mote_arena_chunk {
    struct mote_arena_chunk *older;
    size_t used, size;
};

static bool too_large(size_t count, size_t size)
{
    return size != 0 && count > LARGEST_BLOCK / size;
}

static void *allocate_by_default(size_t size)
{
    uint8_t *block = malloc(size);
#ifdef MADV_HUGEPAGE
    // A million particles would otherwise spend much of their time on address translation.
    size_t gap = -(uintptr_t)block % HUGE_PAGE;
    if (block && size >= 2 * HUGE_PAGE)
        (void)madvise(block + gap, (size - gap) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return block;
}

void *mote_alloc(const mote_allocator *allocator, size_t count, size_t size)
{
    if (too_large(count, size))
        return NULL;
    size_t padded = count * size + MOTE_ALIGNMENT;
    uint8_t *raw = allocator->allocate ? allocator->allocate(allocator->user, padded)
                                       : allocate_by_default(padded);
    if (!raw)
        return NULL;
    // The byte before the block says how far back the host's block starts.
    size_t gap = MOTE_ALIGNMENT - (uintptr_t)raw % MOTE_ALIGNMENT;
    raw[gap - 1] = (uint8_t)gap;
    if (!allocator->allocate) // a host's pool would hand it out again, still poisoned
        ASAN_POISON_MEMORY_REGION(raw + gap + count * size, MOTE_ALIGNMENT - gap);
    return raw + gap;
}

void *mote_alloc_zeroed(const mote_allocator *allocator, size_t count, size_t size)
{
    void *block = mote_alloc(allocator, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void mote_free(const mote_allocator *allocator, void *block)
{
    if (!block)
        return;
    uint8_t *raw = (uint8_t *)block - ((uint8_t *)block)[-1];
    if (!allocator->allocate)
        free(raw);
    else if (allocator->release)
        allocator->release(allocator->user, raw);
}

bool mote_grow(const mote_allocator *allocator, void *items_address, size_t *capacity, size_t kept,
               size_t needed, size_t size)
{
    size_t grown = MOTE_MAX(needed, *capacity + *capacity / 2 + 8);
    void *items = mote_alloc(allocator, grown, size);
    if (!items)
        return false;
    void *old;
    memcpy(&old, items_address, sizeof old);
    if (kept)
        memcpy(items, old, kept * size);
    mote_free(allocator, old);
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}

void *mote_arena_alloc(mote_arena *arena, size_t count, size_t size)
{
    if (too_large(count, size))
        return NULL;
    size_t bytes =
        (count * size + ARENA_GAP + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
    struct mote_arena_chunk *chunk = arena->newest;
    if (!chunk || chunk->size - chunk->used < bytes) {
        size_t chunk_size = MOTE_MAX(bytes + MOTE_ALIGNMENT, ARENA_CHUNK_BYTES);
        chunk = mote_alloc(&arena->allocator, chunk_size, 1);
        if (!chunk)
            return NULL;
        *chunk = (struct mote_arena_chunk){arena->newest, MOTE_ALIGNMENT, chunk_size};
        arena->newest = chunk;
        ASAN_POISON_MEMORY_REGION(chunk + 1, chunk_size - sizeof *chunk);
    }
    void *block = (uint8_t *)chunk + chunk->used;
    chunk->used += bytes;
    ASAN_UNPOISON_MEMORY_REGION(block, count * size);
    return memset(block, 0, count * size);
}

void *mote_arena_copy(mote_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = mote_arena_alloc(arena, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

char *mote_arena_string(mote_arena *arena, const char *text, size_t length)
{
    char *copy = mote_arena_alloc(arena, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

void mote_arena_release(mote_arena *arena)
{
    while (arena->newest) {
        struct mote_arena_chunk *chunk = arena->newest;
        arena->newest = chunk->older;
        ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->size);
        mote_free(&arena->allocator, chunk);
    }
}
