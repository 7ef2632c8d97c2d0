#include "raster/picture_cache.h"

#include "base/error.h"
#include "base/hash.h"
#include "effect/texture.h"

#include <string.h>

#define SHEET_IDLE_RENDERS 600
// Blurred pictures are costly, so in longer flipbooks neighbouring frames share theirs.
#define SHEET_MOST_BOKEHS 256
// Frames may overlap, so together they can be larger than their texture.
#define SHEET_MOST_TEXELS (2 * (uint64_t)MOTE_MAX_TEXTURE_SIDE * MOTE_MAX_TEXTURE_SIDE)

// The texels between two texture coordinates, which may run backwards.
typedef struct texel_range {
    int first, step, count;
} texel_range;

static int nearest_texel_edge(float coordinate, int size)
{
    return coordinate > 0 ? (int)(MOTE_MIN(coordinate, 1) * size + 0.5f) : 0;
}

static texel_range range_between(float from, float to, int size)
{
    int start = nearest_texel_edge(from, size), end = nearest_texel_edge(to, size);
    if (end < start)
        return (texel_range){start - 1, -1, start - end};
    return (texel_range){MOTE_MIN(start, size - 1), 1, MOTE_MAX(end - start, 1)};
}

static int channels_needed(const mote_texture *texture)
{
    const uint8_t *end = texture->pixels + (size_t)texture->width * texture->height * 4;
    for (const uint8_t *pixel = texture->pixels; pixel < end; pixel += 4)
        if (pixel[0] != pixel[3] || pixel[1] != pixel[3] || pixel[2] != pixel[3])
            return 4;
    return 1;
}

static raster_bitmap cut_frame(const mote_allocator *allocator, const mote_texture *texture,
                               mote_frame frame, int channels)
{
    texel_range columns = range_between(frame.u0, frame.u1, texture->width);
    texel_range rows = range_between(frame.v0, frame.v1, texture->height);
    uint8_t *out = mote_alloc(allocator, (size_t)columns.count * rows.count, (size_t)channels);
    raster_bitmap bitmap = {out, columns.count, rows.count, channels};
    for (int y = 0; out && y < rows.count; y++) {
        size_t line = (size_t)(rows.first + y * rows.step) * texture->width;
        for (int x = 0; x < columns.count; x++, out += channels) {
            const uint8_t *pixel = texture->pixels + (line + columns.first + x * columns.step) * 4;
            if (channels == 1)
                *out = *pixel;
            else
                memcpy(out, pixel, 4);
        }
    }
    return bitmap;
}

static bool pack_sheet(raster_sheet *sheet, const mote_texture *texture, const mote_frame *frames,
                       int frame_count, mote_error *error)
{
    uint64_t texels = 0;
    for (int i = 0; i < frame_count; i++)
        texels += (uint64_t)range_between(frames[i].u0, frames[i].u1, texture->width).count *
                  (uint64_t)range_between(frames[i].v0, frames[i].v1, texture->height).count;
    if (texels > SHEET_MOST_TEXELS)
        return mote_fail(error, MOTE_ERROR_LIMIT,
                         "a flipbook's frames hold over %d million pixels in all",
                         (int)(SHEET_MOST_TEXELS / 1000000));
    mote_arena *arena = &sheet->arena;
    int channels = channels_needed(texture);
    sheet->pictures = mote_arena_alloc(arena, (size_t)frame_count, sizeof *sheet->pictures);
    int frames_per_bokeh = (frame_count - 1) / SHEET_MOST_BOKEHS + 1;
    bool packed = sheet->pictures;
    for (int i = 0; packed && i < frame_count; i++) {
        raster_bitmap bitmap = cut_frame(&arena->allocator, texture, frames[i], channels);
        raster_picture *picture = &sheet->pictures[i];
        packed = bitmap.bytes && mote_picture_pack(arena, &bitmap, picture);
        if (packed && sheet->has_bokeh && i % frames_per_bokeh == 0)
            packed = mote_picture_add_bokeh(arena, &bitmap, picture);
        else if (i > 0)
            picture->bokeh = picture[-1].bokeh;
        mote_free(&arena->allocator, bitmap.bytes);
    }
    return packed || mote_fail_memory(error);
}

static uint64_t sheet_key(const mote_texture *texture, const mote_frame *frames, int frame_count)
{
    uint64_t key = mote_hash_bytes(MOTE_HASH_START, &texture->id, sizeof texture->id);
    return mote_hash_bytes(key, frames, (size_t)frame_count * sizeof *frames);
}

const raster_picture *mote_picture_cache_find(raster_picture_cache *cache,
                                              const mote_texture *texture, const mote_frame *frames,
                                              int frame_count, bool with_bokeh, mote_error *error)
{
    uint64_t key = sheet_key(texture, frames, frame_count);
    for (size_t i = 0; i < cache->sheets.count; i++) {
        raster_sheet *sheet = &cache->sheets.items[i];
        if (sheet->key == key && (sheet->has_bokeh || !with_bokeh)) {
            sheet->idle_renders = 0;
            return sheet->pictures;
        }
    }
    raster_sheet sheet = {.key = key, .arena = {cache->allocator}, .has_bokeh = with_bokeh};
    if (pack_sheet(&sheet, texture, frames, frame_count, error) &&
        (MOTE_PUSH(&cache->allocator, cache->sheets, sheet) || mote_fail_memory(error)))
        return sheet.pictures;
    mote_arena_release(&sheet.arena);
    return NULL;
}

void mote_picture_cache_age(raster_picture_cache *cache)
{
    size_t kept = 0;
    for (size_t i = 0; i < cache->sheets.count; i++) {
        raster_sheet *sheet = &cache->sheets.items[i];
        if (++sheet->idle_renders > SHEET_IDLE_RENDERS)
            mote_arena_release(&sheet->arena);
        else
            cache->sheets.items[kept++] = *sheet;
    }
    cache->sheets.count = kept;
}

void mote_picture_cache_release(raster_picture_cache *cache)
{
    for (size_t i = 0; i < cache->sheets.count; i++)
        mote_arena_release(&cache->sheets.items[i].arena);
    mote_free(&cache->allocator, cache->sheets.items);
}
