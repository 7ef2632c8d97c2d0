#include "raster/renderer.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/vec3.h"

#include <string.h>

#define BRIGHTEST_VALUE 1e9f
#define WIDEST_BLUR 4096
#define TILES_PER_WORKER 2

static bool check_renderer_desc(const mote_renderer_desc *desc, mote_error *error)
{
    if (!desc || desc->width < 1 || desc->height < 1)
        return mote_fail(error, MOTE_ERROR_INVALID, "a picture needs a width and a height");
    if (desc->width > MOTE_MAX_IMAGE_SIDE || desc->height > MOTE_MAX_IMAGE_SIDE)
        return mote_fail(error, MOTE_ERROR_LIMIT, "the picture is %dx%d; a side may be at most %d",
                         desc->width, desc->height, MOTE_MAX_IMAGE_SIDE);
    if (desc->supersample < 0 || desc->supersample > MOTE_MAX_SUPERSAMPLE)
        return mote_fail(error, MOTE_ERROR_LIMIT, "supersampling goes from 1 to %d, not %d",
                         MOTE_MAX_SUPERSAMPLE, desc->supersample);
    return true;
}

static raster_frame lay_out_tiles(const mote_renderer_desc *desc)
{
    int side = MOTE_MAX(desc->supersample, 1);
    raster_frame frame = {.width = desc->width, .height = desc->height, .supersample = side};
    frame.tile_width = TILE_WIDTH / side;
    frame.tile_height = TILE_HEIGHT / side;
    frame.tile_columns = (frame.width + frame.tile_width - 1) / frame.tile_width;
    frame.tile_rows = (frame.height + frame.tile_height - 1) / frame.tile_height;
    frame.tiles_per_column = 1 / (float)(frame.tile_width * side);
    frame.tiles_per_row = 1 / (float)(frame.tile_height * side);
    frame.half_width = (float)(frame.width * side) / 2;
    frame.half_height = (float)(frame.height * side) / 2;
    return frame;
}

mote_renderer *mote_renderer_create(const mote_renderer_desc *desc, mote_error *error)
{
    if (!check_renderer_desc(desc, error))
        return NULL;
    const mote_allocator *allocator = &desc->system.allocator;
    mote_renderer *renderer = mote_alloc_zeroed(allocator, 1, sizeof *renderer);
    if (!renderer) {
        mote_fail_memory(error);
        return NULL;
    }
    renderer->allocator = renderer->pictures.allocator = *allocator;
    renderer->kernels = MOTE_PICK_KERNELS(mote_raster_kernels, mote_cpu_level(desc->system.simd));
    renderer->frame = lay_out_tiles(desc);
    renderer->workers = mote_workers_create(&desc->system, error);
    if (renderer->workers) {
        renderer->tiles =
            mote_alloc_zeroed(allocator, (size_t)mote_workers_count(renderer->workers),
                              renderer->kernels->scratch_size);
        // The last stamp may hang over the canvas's bottom.
        renderer->background = mote_alloc_zeroed(
            allocator, (size_t)desc->height * renderer->frame.supersample + 4, 4 * sizeof(float));
        if (renderer->tiles && renderer->background)
            return renderer;
        mote_fail_memory(error);
    }
    mote_renderer_destroy(renderer);
    return NULL;
}

void mote_renderer_destroy(mote_renderer *renderer)
{
    if (!renderer)
        return;
    mote_allocator allocator = renderer->allocator;
    mote_workers_destroy(renderer->workers);
    mote_picture_cache_release(&renderer->pictures);
    mote_release_bins(renderer);
    for (int level = 0; level < BLOOM_MOST_LEVELS; level++)
        mote_free(&allocator, renderer->bloom.levels[level].values);
    void *blocks[] = {renderer->paints.items,   renderer->vertices.items, renderer->tiles,
                      renderer->background,     renderer->persistent,     renderer->exposure.values,
                      renderer->exposure.tiles, renderer->lines,          renderer};
    for (size_t i = 0; i < MOTE_COUNT_OF(blocks); i++)
        mote_free(&allocator, blocks[i]);
}

void mote_renderer_clear(mote_renderer *renderer)
{
    renderer->has_drawing = false;
}

bool mote_check_image(const raster_frame *frame, const mote_image *image, mote_error *error)
{
    if (image->width != frame->width || image->height != frame->height)
        return mote_fail(error, MOTE_ERROR_INVALID, "the image is %dx%d, but the renderer %dx%d",
                         image->width, image->height, frame->width, frame->height);
    if (!image->pixels || (unsigned)image->format > MOTE_PIXELS_FLOAT)
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "the image has no pixels, or an unknown format");
    if (image->stride && image->stride < image->width * pixel_size(image->format))
        return mote_fail(error, MOTE_ERROR_INVALID, "the image's stride is shorter than a row");
    return true;
}

bool mote_check_render_desc(int exposed_samples, const mote_render_desc *desc, mote_error *error)
{
    if (!(desc->dt >= 0) || !(desc->pixel_scale >= 0) || isinf(desc->pixel_scale))
        return mote_fail(error, MOTE_ERROR_INVALID, "dt and pixel_scale must be numbers from 0 up");
    if (desc->sample < 0 || desc->sample >= MOTE_MAX(desc->sample_count, 1) ||
        (desc->sample > 0 && desc->sample != exposed_samples))
        return mote_fail(error, MOTE_ERROR_INVALID, "motion blur sample %d of %d is out of turn",
                         desc->sample, desc->sample_count);
    return true;
}

void mote_read_look(raster_frame *frame, const mote_render_desc *desc, float pixel_scale)
{
    mote_look *look = &frame->look;
    *look = desc->look ? *desc->look : (mote_look){0};
    look->bloom.strength = clamp_setting(look->bloom.strength, 0, 1e6f);
    look->bloom.threshold = clamp_setting(look->bloom.threshold, 0, BRIGHTEST_VALUE);
    float stops = isnan(look->exposure) ? 0 : clamp_setting(look->exposure, -20, 20);
    frame->gain = stops == 0 ? 1 : mote_exp(stops * 0.69314718f);
    float samples = pixel_scale * (float)frame->supersample;
    frame->blur = clamp_setting(look->focus.blur * samples, 0, BRIGHTEST_VALUE);
    frame->max_blur =
        MOTE_MIN(look->focus.max_blur > 0 ? look->focus.max_blur * samples : INFINITY, WIDEST_BLUR);
    float fading = clamp_setting((float)(look->fade * desc->dt), 0, 100);
    frame->kept = fading > 0 ? mote_exp(-fading) : 1;
    // With nothing that could show light past white, the canvas saturates as a game's does.
    bool saturates = frame->image.pixels && frame->image.format != MOTE_PIXELS_FLOAT &&
                     desc->sample_count <= 1 && !look->persist && !look->linear &&
                     frame->gain == 1 && look->tone_map == MOTE_TONE_MAP_NONE &&
                     look->bloom.strength == 0;
    frame->ceiling = saturates ? 1 : BRIGHTEST_VALUE;
}

static void start_frame(mote_renderer *renderer, const mote_view *view,
                        const mote_render_desc *desc, const mote_image *image, float pixel_scale)
{
    raster_frame *frame = &renderer->frame;
    frame->view = *view;
    frame->view.near_distance = clamp_setting(view->near_distance, 1e-9f, INFINITY);
    frame->scale = frame->half_height / view->half_height;
    frame->image = image && desc->sample + 1 >= desc->sample_count ? *image : (mote_image){0};
    if (!frame->image.stride)
        frame->image.stride = frame->width * pixel_size(frame->image.format);
    mote_read_look(frame, desc, pixel_scale);
    if (!renderer->has_drawing)
        frame->kept = 0;
    frame->background = renderer->background;
    frame->opaque = mote_paint_background(frame, renderer->background);
    frame->adds_to_exposure = desc->sample > 0;
    frame->sample_weight = 1 / (float)(desc->sample + 1);
}

static bool reserve_canvases(mote_renderer *renderer, const mote_render_desc *desc)
{
    raster_frame *frame = &renderer->frame;
    if (frame->look.persist && !renderer->persistent)
        renderer->persistent = mote_alloc_zeroed(&renderer->allocator, count_tiles(frame),
                                                 TILE_FLOATS * sizeof(float));
    frame->persistent = frame->look.persist ? renderer->persistent : NULL;
    bool blooms = frame->image.pixels && frame->look.bloom.strength > 0;
    bool exposes = blooms || desc->sample_count > 1;
    if ((frame->look.persist && !frame->persistent) ||
        (exposes && !mote_reserve_exposure(renderer)))
        return false;
    frame->exposure = exposes ? renderer->exposure : (raster_exposure){0};
    return !blooms || mote_reserve_bloom(renderer);
}

static void draw_one_tile(void *context, size_t tile, int worker)
{
    const mote_renderer *renderer = context;
    renderer->kernels->draw_tile(&renderer->frame, (int)tile,
                                 renderer->tiles + worker * renderer->kernels->scratch_size);
}

bool mote_render(mote_renderer *renderer, const mote_draw_list *list, const mote_render_desc *desc,
                 const mote_image *image, mote_error *error)
{
    static const mote_render_desc defaults = {0};
    if (!renderer || !list)
        return mote_fail(error, MOTE_ERROR_INVALID, "rendering needs a renderer and a draw list");
    list = mote_draw_list_fetch(list);
    desc = desc ? desc : &defaults;
    raster_frame *frame = &renderer->frame;
    if ((image && !mote_check_image(frame, image, error)) ||
        !mote_check_render_desc(renderer->exposed_samples, desc, error))
        return false;
    float pixel_scale = desc->pixel_scale > 0 ? desc->pixel_scale : 1;
    start_frame(renderer, &list->view, desc, image, pixel_scale);
    if (!mote_prepare_paints(renderer, list, pixel_scale, error))
        return false;
    if (!reserve_canvases(renderer, desc) || !mote_fill_bins(renderer))
        return mote_fail_memory(error);

    mote_workers_run(renderer->workers, count_tiles(frame), TILES_PER_WORKER, draw_one_tile,
                     renderer);
    if (frame->image.pixels && frame->look.bloom.strength > 0)
        mote_write_bloomed(renderer);
    renderer->has_drawing = frame->look.persist;
    renderer->exposed_samples = desc->sample_count > 1 ? desc->sample + 1 : 0;
    return true;
}
