// PNG files to premultiplied pixels. JPEG is left out because effects come from strangers, and
// stb_image 2.27 writes out of bounds on a damaged Huffman table.
#include "effect/texture.h"

#include "base/error.h"
#include "base/hash.h"

#include <limits.h>
#include <string.h>

#define DECODER_BASE_BYTES (1u << 20)
#define DECODER_BYTES_PER_PIXEL 24

typedef struct decoder_memory {
    const mote_allocator *allocator;
    size_t largest_block; // stops a small file from inflating far past its stated size
    bool exhausted;
} decoder_memory;

// stb_image's allocation hooks take no context. This is set only while a file is decoded.
static _Thread_local decoder_memory *current_decoder;

static void *decoder_allocate(size_t size)
{
    if (size > current_decoder->largest_block)
        return NULL;
    void *block = mote_alloc(current_decoder->allocator, size, 1);
    current_decoder->exhausted |= !block;
    return block;
}

static void decoder_release(void *block)
{
    mote_free(current_decoder->allocator, block);
}

static void *decoder_resize(void *block, size_t old_size, size_t size)
{
    void *resized = decoder_allocate(size);
    if (resized && block) {
        memcpy(resized, block, MOTE_MIN(old_size, size));
        decoder_release(block);
    }
    return resized;
}

#define STBI_MALLOC decoder_allocate
#define STBI_FREE decoder_release
#define STBI_REALLOC_SIZED decoder_resize
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_FAILURE_STRINGS
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
// It declares two functions that it never defines, and GCC reports those at the end of the file.
#pragma GCC diagnostic ignored "-Wunused-function"
// On an empty first IDAT chunk it copies no bytes to NULL + 0, which is harmless.
#ifdef __clang__
#pragma clang attribute push( \
    __attribute__((no_sanitize("pointer-overflow", "nonnull-attribute"))), apply_to = function)
#endif
#include <stb_image.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

static bool fail_decoding(mote_error *error)
{
    if (current_decoder->exhausted)
        return mote_fail_memory(error);
    return mote_fail(error, MOTE_ERROR_INVALID, "the PNG image is damaged or cut short");
}

static void premultiply_pixels(uint8_t *pixels, size_t count)
{
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4)
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
}

// FNV-1a by whole pixels; the shift brings the high bits back into play.
uint64_t mote_texture_id(const mote_texture *texture)
{
    const uint8_t *pixels = texture->pixels;
    size_t count = (size_t)texture->width * (size_t)texture->height;
    uint64_t hash = mote_hash_bytes(MOTE_HASH_START, &texture->width, sizeof texture->width);
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, pixels + i * 4, sizeof pixel);
        hash = (hash ^ hash >> 29 ^ pixel) * 0x100000001b3u;
    }
    return hash;
}

static bool decode_pixels(mote_arena *arena, const uint8_t *bytes, int size, bool premultiplied,
                          mote_texture *texture, mote_error *error)
{
    if (size < 4 || memcmp(bytes, "\x89PNG", 4) != 0)
        return mote_fail(error, MOTE_ERROR_INVALID, "not a PNG image; save the texture as PNG");
    int width = 0, height = 0, channels;
    if (!stbi_info_from_memory(bytes, size, &width, &height, &channels) || width < 1 || height < 1)
        return fail_decoding(error);
    if (width > MOTE_MAX_TEXTURE_SIDE || height > MOTE_MAX_TEXTURE_SIDE)
        return mote_fail(error, MOTE_ERROR_LIMIT, "the image is %dx%d; a side may be at most %d",
                         width, height, MOTE_MAX_TEXTURE_SIDE);
    size_t count = (size_t)width * (size_t)height;
    current_decoder->largest_block += count * DECODER_BYTES_PER_PIXEL;
    uint8_t *decoded = stbi_load_from_memory(bytes, size, &width, &height, &channels, 4);
    if (!decoded)
        return fail_decoding(error);
    uint8_t *pixels = mote_arena_copy(arena, decoded, count, 4);
    decoder_release(decoded);
    if (!pixels)
        return mote_fail_memory(error);
    if (!premultiplied)
        premultiply_pixels(pixels, count);
    *texture = (mote_texture){.width = width, .height = height, .pixels = pixels};
    texture->id = mote_texture_id(texture);
    return true;
}

const mote_texture *mote_texture_decode(mote_arena *arena, const void *bytes, size_t size,
                                        bool premultiplied, mote_error *error)
{
    if (size > INT_MAX / 2) {
        mote_fail(error, MOTE_ERROR_LIMIT, "an image file may be at most 1 GiB");
        return NULL;
    }
    mote_texture *texture = mote_arena_alloc(arena, 1, sizeof *texture);
    if (!texture) {
        mote_fail_memory(error);
        return NULL;
    }
    decoder_memory memory = {&arena->allocator, DECODER_BASE_BYTES + 2 * size};
    current_decoder = &memory;
    bool decoded = decode_pixels(arena, bytes, (int)size, premultiplied, texture, error);
    current_decoder = NULL;
    return decoded ? texture : NULL;
}
