// Lays a material's pictures out as a sheet.
#include "gl/renderer.h"

#include "raster/picture_cache.h"

#include <math.h>
#include <stdlib.h>

#define PACKED_BIAS 0x80 // see raster_mip

typedef struct atlas_level {
    const raster_mip *mip;
    mote_gl_vec4 *place; // its texel of the table
} atlas_level;

typedef struct atlas_plan {
    const raster_picture *frames;
    int frame_count, picture_count;
    mote_gl_vec4 *table;
    int table_rows;
    atlas_level *levels;
    size_t level_count;
} atlas_plan;

static float total_light(const raster_picture *picture)
{
    return picture->mean[0] + picture->mean[1] + picture->mean[2] + picture->mean[3];
}

// Bokeh is stored as bright as bytes allow; `weight` brings it back to the frame's own light.
static const raster_picture *picture_at(const atlas_plan *plan, int index, float *weight)
{
    *weight = 1;
    if (index < plan->frame_count)
        return &plan->frames[index];
    index -= plan->frame_count;
    const raster_picture *sharp = &plan->frames[index / RASTER_BOKEH_LEVELS];
    const raster_picture *blurred = &sharp->bokeh[index % RASTER_BOKEH_LEVELS];
    *weight = total_light(blurred) > 0 ? total_light(sharp) / total_light(blurred) : 0;
    return blurred;
}

static bool list_levels(mote_arena *arena, atlas_plan *plan)
{
    float weight;
    size_t first = 2 * (size_t)plan->picture_count, count = 0;
    for (int i = 0; i < plan->picture_count; i++) {
        const raster_picture *picture = picture_at(plan, i, &weight);
        count += (size_t)picture->columns * picture->rows;
    }
    plan->table_rows = (int)((first + count) / MOTE_GL_TABLE_WIDTH + 1);
    plan->table = mote_arena_alloc(arena, (size_t)plan->table_rows * MOTE_GL_TABLE_WIDTH,
                                   sizeof *plan->table);
    plan->levels = mote_arena_alloc(arena, count, sizeof *plan->levels);
    if (!plan->table || !plan->levels)
        return false;
    for (size_t i = 0; i < (size_t)plan->picture_count; i++) {
        const raster_picture *picture = picture_at(plan, (int)i, &weight);
        const float *mean = picture->mean;
        plan->table[2 * i] = (mote_gl_vec4){first, picture->columns, picture->rows, weight};
        plan->table[2 * i + 1] = (mote_gl_vec4){mean[0], mean[1], mean[2], mean[3]};
        for (int level = 0; level < picture->columns * picture->rows; level++)
            plan->levels[plan->level_count++] =
                (atlas_level){&picture->mips[level], &plan->table[first++]};
    }
    return true;
}

// Levels that share their texels come together.
static int compare_tallest_first(const void *first, const void *second)
{
    const raster_mip *a = ((const atlas_level *)first)->mip,
                     *b = ((const atlas_level *)second)->mip;
    if (a->height != b->height)
        return b->height - a->height;
    return ((uintptr_t)a->texels > (uintptr_t)b->texels) -
           ((uintptr_t)a->texels < (uintptr_t)b->texels);
}

static bool repeats_previous(const atlas_plan *plan, size_t index)
{
    return index > 0 && plan->levels[index].mip->texels == plan->levels[index - 1].mip->texels;
}

static void place_on_shelves(const atlas_plan *plan, int most_width, mote_gl_sheet *sheet)
{
    qsort(plan->levels, plan->level_count, sizeof *plan->levels, compare_tallest_first);
    double area = 0;
    for (size_t i = 0; i < plan->level_count; i++) {
        const raster_mip *mip = plan->levels[i].mip;
        area += repeats_previous(plan, i) ? 0 : (double)mip->width * mip->height;
        sheet->width = MOTE_MAX(sheet->width, mip->width);
    }
    sheet->width = MOTE_MAX(sheet->width, (int)MOTE_MIN(sqrt(area), most_width));
    int x = sheet->width, y = 0;
    for (size_t i = 0; i < plan->level_count; i++) {
        const atlas_level *level = &plan->levels[i];
        if (repeats_previous(plan, i)) {
            *level->place = *level[-1].place;
            continue;
        }
        if (x + level->mip->width > sheet->width) {
            x = 0;
            y = sheet->height;
            sheet->height += level->mip->height;
        }
        *level->place = (mote_gl_vec4){x, y, level->mip->width, level->mip->height};
        x += level->mip->width;
    }
}

static void unpack_level(const atlas_level *level, int channels, uint8_t *atlas, size_t width)
{
    const uint8_t *texel = level->mip->texels;
    for (int row = 0; row < level->mip->height; row++) {
        uint8_t *out =
            atlas + (((size_t)level->place->y + row) * width + (size_t)level->place->x) * 4;
        for (int column = 0; column < level->mip->width; column++, texel += channels == 1 ? 4 : 8)
            for (int channel = 0; channel < 4; channel++)
                *out++ = texel[channels == 1 ? 0 : 2 * channel] ^ PACKED_BIAS;
    }
}

static bool upload_plan(mote_gl *gl, mote_arena *arena, atlas_plan *plan, mote_gl_sheet *sheet,
                        mote_error *error)
{
    const mote_gl_api *api = &gl->api;
    if (!list_levels(arena, plan))
        return mote_fail_memory(error);
    place_on_shelves(plan, api->max_texture_side, sheet);
    int height = MOTE_MAX(sheet->height, plan->table_rows);
    if (MOTE_MAX(sheet->width, height) > api->max_texture_side)
        return mote_fail(
            error, MOTE_ERROR_LIMIT,
            "a texture needs %dx%d with its smaller levels; this GPU's sides are at most %d",
            sheet->width, height, api->max_texture_side);
    uint8_t *atlas = mote_arena_alloc(arena, (size_t)sheet->width * sheet->height, 4);
    if (!atlas)
        return mote_fail_memory(error);
    for (size_t i = 0; i < plan->level_count; i++)
        if (!repeats_previous(plan, i))
            unpack_level(&plan->levels[i], plan->frames->channels, atlas, (size_t)sheet->width);

    api->GenTextures(2, sheet->textures);
    mote_gl_fill_texture(gl, sheet->textures[0], GL_RGBA8, sheet->width, sheet->height, atlas);
    mote_gl_fill_texture(gl, sheet->textures[1], GL_RGBA32F, MOTE_GL_TABLE_WIDTH, plan->table_rows,
                         plan->table);
    return true;
}

bool mote_gl_sheet_upload(mote_gl *gl, const mote_material *material, mote_gl_sheet *sheet,
                          mote_error *error)
{
    raster_picture_cache pictures = {.allocator = gl->allocator};
    mote_arena arena = {.allocator = gl->allocator};
    atlas_plan plan = {
        .frames = mote_picture_cache_find(&pictures, material->texture, material->frames,
                                          material->frame_count, sheet->has_bokeh, error),
        .frame_count = material->frame_count,
        .picture_count = material->frame_count * (sheet->has_bokeh ? 1 + RASTER_BOKEH_LEVELS : 1)};
    bool uploaded = plan.frames && upload_plan(gl, &arena, &plan, sheet, error);
    mote_arena_release(&arena);
    mote_picture_cache_release(&pictures);
    return uploaded;
}
