// Checks a draw list's batches and makes them ready to draw.
#include "base/error.h"
#include "effect/texture.h"
#include "raster/projection.h"
#include "raster/renderer.h"

#define BRIGHTEST_INTENSITY 1e6f
#define MOST_PRIMITIVES 2000000000
#define VERTICES_PER_JOB 4096
// Sorting by depth makes many batches of a few materials.
#define RECENT_PAINTS 8

const raster_paint *mote_find_paint(const raster_frame *frame, uint32_t primitive)
{
    const raster_paint *paint = frame->paints;
    for (size_t count = frame->paint_count; count > 1; count -= count / 2)
        paint += paint[count / 2].first <= primitive ? count / 2 : 0;
    return paint;
}

bool mote_batch_is_whole(const mote_batch *batch)
{
    const mote_material *material = batch->material;
    const mote_texture *texture = material ? material->texture : NULL;
    return texture && texture->pixels && MOTE_MIN(texture->width, texture->height) > 0 &&
           MOTE_MAX(texture->width, texture->height) <= MOTE_MAX_TEXTURE_SIDE && material->frames &&
           material->frame_count > 0 &&
           (batch->sprite_count ? batch->sprites != NULL
                                : batch->ribbons.vertices && batch->ribbons.indices);
}

static const raster_picture *find_pictures(mote_renderer *renderer, const mote_batch *batch,
                                           mote_error *error)
{
    static const mote_frame whole = {0, 0, 1, 1};
    const mote_material *material = batch->material;
    size_t count = renderer->paints.count;
    for (size_t i = count - MOTE_MIN(count, RECENT_PAINTS); i < count; i++) {
        const raster_paint *recent = &renderer->paints.items[i];
        if (recent->material == material && !recent->batch->sprite_count == !batch->sprite_count)
            return recent->pictures;
    }
    if (!batch->sprite_count)
        return mote_picture_cache_find(&renderer->pictures, material->texture, &whole, 1, false,
                                       error);
    return mote_picture_cache_find(&renderer->pictures, material->texture, material->frames,
                                   material->frame_count, renderer->frame.blur > 0, error);
}

bool mote_has_hard_edge(mote_shape shape)
{
    return shape == MOTE_SHAPE_CIRCLE || shape == MOTE_SHAPE_SQUARE || shape == MOTE_SHAPE_RING ||
           shape == MOTE_SHAPE_STAR || shape == MOTE_SHAPE_SNOWFLAKE;
}

// `past_white` tracks whether anything drawn so far can have taken the canvas above 1.
static void choose_blend(const raster_frame *frame, raster_paint *paint, bool *past_white)
{
    mote_blend blend = paint->material->blend;
    bool needs_ceiling = *past_white |=
        blend == MOTE_BLEND_ADD || blend == MOTE_BLEND_PREMULTIPLIED || paint->intensity > 1;
    if (blend == MOTE_BLEND_ADD)
        paint->blend = RASTER_ADD;
    else if (blend == MOTE_BLEND_MULTIPLY)
        paint->blend = RASTER_MULTIPLY;
    else if (blend == MOTE_BLEND_SCREEN)
        paint->blend = RASTER_SCREEN;
    else if (frame->opaque && !(needs_ceiling && frame->ceiling == 1))
        paint->blend = RASTER_OVER_OPAQUE;
    else
        paint->blend = RASTER_OVER;
}

static void read_material(const raster_frame *frame, float pixel_scale, raster_paint *paint)
{
    const mote_material *material = paint->material;
    paint->intensity = clamp_setting(material->intensity, 0, BRIGHTEST_INTENSITY);
    if (!mote_has_hard_edge(material->shape) || !(material->outline_width > 0))
        return;
    paint->outline_width =
        MOTE_MIN(material->outline_width * pixel_scale * frame->supersample, FARTHEST_SAMPLE);
    mote_canvas_color(&frame->look, material->outline_color, paint->outline_color);
    for (int channel = 0; channel < 3; channel++)
        paint->outline_color[channel] *= paint->intensity;
}

typedef struct ribbon_work {
    const raster_frame *frame;
    const raster_paint *paint;
} ribbon_work;

static void project_some_vertices(void *context, size_t job, int worker)
{
    (void)worker;
    const ribbon_work *work = context;
    size_t first = job * VERTICES_PER_JOB, count = work->paint->batch->ribbons.vertex_count;
    mote_project_ribbons(work->frame, work->paint, first, MOTE_MIN(first + VERTICES_PER_JOB, count),
                         work->frame->vertices + work->paint->first_vertex + first);
}

static bool add_ribbon_vertices(mote_renderer *renderer, raster_paint *paint)
{
    size_t count = paint->batch->ribbons.vertex_count;
    paint->first_vertex = renderer->vertices.count;
    if (!MOTE_RESERVE(&renderer->allocator, renderer->vertices, paint->first_vertex + count))
        return false;
    renderer->vertices.count += count;
    renderer->frame.vertices = renderer->vertices.items;
    mote_workers_run(renderer->workers, (count + VERTICES_PER_JOB - 1) / VERTICES_PER_JOB, 1,
                     project_some_vertices, &(ribbon_work){&renderer->frame, paint});
    return true;
}

bool mote_prepare_paints(mote_renderer *renderer, const mote_draw_list *list, float pixel_scale,
                         mote_error *error)
{
    raster_frame *frame = &renderer->frame;
    renderer->paints.count = renderer->vertices.count = 0;
    mote_picture_cache_age(&renderer->pictures);
    uint32_t total = 0;
    bool past_white = false;
    for (size_t i = 0; i < list->batch_count; i++) {
        const mote_batch *batch = &list->batches[i];
        size_t count = batch->sprite_count           ? batch->sprite_count
                       : batch->ribbons.vertex_count ? batch->ribbons.index_count / 3
                                                     : 0;
        if (count == 0)
            continue;
        if (!mote_batch_is_whole(batch))
            return mote_fail(error, MOTE_ERROR_INVALID,
                             "batch %lu lacks its material, texture, frames or geometry",
                             (unsigned long)i);
        if (count > MOST_PRIMITIVES - total)
            return mote_fail(error, MOTE_ERROR_LIMIT,
                             "a picture may have at most %d sprites and triangles",
                             MOST_PRIMITIVES);
        raster_paint paint = {batch, batch->material, find_pictures(renderer, batch, error), total,
                              total + (uint32_t)count};
        if (!paint.pictures)
            return false;
        total = paint.end;
        read_material(frame, pixel_scale, &paint);
        choose_blend(frame, &paint, &past_white);
        paint.smooth_glow = paint.material->shape == MOTE_SHAPE_GLOW && !paint.material->nearest;
        paint.allows_dots = paint.material->shape == MOTE_SHAPE_CIRCLE &&
                            !paint.material->nearest && paint.outline_width == 0 && !batch->axes &&
                            frame->blur == 0;
        if ((!batch->sprite_count && !add_ribbon_vertices(renderer, &paint)) ||
            !MOTE_PUSH(&renderer->allocator, renderer->paints, paint))
            return mote_fail_memory(error);
    }
    frame->paints = renderer->paints.items;
    frame->paint_count = renderer->paints.count;
    return true;
}
