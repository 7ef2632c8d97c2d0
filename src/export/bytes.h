// A growing block of bytes that keeps its memory from frame to frame.
#ifndef MOTE_EXPORT_BYTES_H
#define MOTE_EXPORT_BYTES_H

#include "base/memory.h"

#include <string.h>

#define MOTE_HEAP (&(const mote_allocator){0})

// A failed allocation sets `failed` and drops all later writes, so check once at the end.
typedef struct mote_bytes {
    uint8_t *items;
    size_t count, capacity;
    bool failed;
} mote_bytes;

// Room for `size` more bytes, or NULL.
static inline uint8_t *bytes_extend(mote_bytes *bytes, size_t size)
{
    bytes->failed = bytes->failed || !MOTE_RESERVE(MOTE_HEAP, *bytes, bytes->count + size + 1);
    if (bytes->failed)
        return NULL;
    bytes->count += size;
    return bytes->items + bytes->count - size;
}

// Forgets the contents and gives room for `size` bytes, or NULL.
static inline uint8_t *bytes_reuse(mote_bytes *bytes, size_t size)
{
    bytes->count = 0;
    return bytes_extend(bytes, size);
}

static inline void bytes_add(mote_bytes *bytes, const void *data, size_t size)
{
    uint8_t *room = bytes_extend(bytes, size);
    if (room)
        memcpy(room, data, size);
}

static inline void store_little(uint8_t *to, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        to[i] = (uint8_t)(value >> 8 * i);
}

static inline void store_big(uint8_t *to, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        to[i] = (uint8_t)(value >> 8 * (size - 1 - i));
}

static inline void bytes_add_little(mote_bytes *bytes, uint64_t value, int size)
{
    uint8_t *room = bytes_extend(bytes, (size_t)size);
    if (room)
        store_little(room, value, size);
}

static inline void bytes_add_big(mote_bytes *bytes, uint64_t value, int size)
{
    uint8_t *room = bytes_extend(bytes, (size_t)size);
    if (room)
        store_big(room, value, size);
}

static inline void bytes_release(mote_bytes *bytes)
{
    mote_free(MOTE_HEAP, bytes->items);
    *bytes = (mote_bytes){0};
}

#endif
