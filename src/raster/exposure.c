// The whole picture in floats, which motion blur averages into and bloom reads.
#include "base/maths.h"
#include "raster/renderer.h"

#define BLOOM_OCTAVES 5
#define BLOOM_DEFAULT_RADIUS 0.1f
#define BLOOM_ROWS_PER_WORKER 16
// Rows are read and written in pairs of the widest vector, with a margin at both ends.
#define ROW_ROUNDING 32
#define ROW_PADDING 48
#define WIDEST_VECTOR 16

static size_t padded_row(int width)
{
    return (size_t)(width + ROW_ROUNDING - 1) / ROW_ROUNDING * ROW_ROUNDING + ROW_PADDING;
}

static bool reserve_level(mote_renderer *renderer, raster_planes *level, int width, int height)
{
    size_t stride = padded_row(width);
    if (!level->values)
        *level = (raster_planes){
            mote_alloc_zeroed(&renderer->allocator, 3 * (size_t)height, stride * sizeof(float)),
            width, height, stride};
    return level->values;
}

bool mote_reserve_exposure(mote_renderer *renderer)
{
    const raster_frame *frame = &renderer->frame;
    raster_exposure *exposure = &renderer->exposure;
    size_t tiles = count_tiles(frame);
    exposure->stride =
        (size_t)(frame->tile_width + WIDEST_VECTOR - 1) / WIDEST_VECTOR * WIDEST_VECTOR;
    exposure->line_stride = padded_row(frame->width);
    // One row more, for prefetching to point at.
    if (!exposure->values)
        exposure->values = mote_alloc(&renderer->allocator, tiles * frame->tile_height + 1,
                                      4 * exposure->stride * sizeof(float));
    if (!exposure->tiles)
        exposure->tiles = mote_alloc_zeroed(&renderer->allocator, tiles, sizeof *exposure->tiles);
    return exposure->values && exposure->tiles;
}

// Level i blurs with a standard deviation near 2^(i + 1) pixels. The widest that counts has half
// the bloom's radius, and the levels at both ends count in part, so that any radius can be had.
void mote_weigh_bloom_levels(const raster_frame *frame, raster_bloom *bloom)
{
    float radius = frame->look.bloom.radius > 0 ? frame->look.bloom.radius : BLOOM_DEFAULT_RADIUS;
    float widest =
        clamp_setting(mote_log(radius * frame->height / 4) * 1.442695f, 0, BLOOM_MOST_LEVELS - 2);
    float total = 0;
    bloom->level_count = (int)widest + 2;
    for (int level = 0; level < bloom->level_count; level++) {
        float below = widest - (float)level;
        bloom->weights[level] =
            clamp_setting(below + 1, 0, 1) * clamp_setting(BLOOM_OCTAVES - below, 0, 1);
        total += bloom->weights[level];
    }
    for (int level = 0; level < bloom->level_count; level++)
        bloom->weights[level] *= frame->look.bloom.strength / total;
}

bool mote_reserve_bloom(mote_renderer *renderer)
{
    raster_bloom *bloom = &renderer->bloom;
    mote_weigh_bloom_levels(&renderer->frame, bloom);
    int width = renderer->frame.width, height = renderer->frame.height;
    for (int level = 0; level < bloom->level_count; level++) {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        if (!reserve_level(renderer, &bloom->levels[level], width, height))
            return false;
    }
    if (!renderer->lines)
        renderer->lines = mote_alloc_zeroed(
            &renderer->allocator, (size_t)mote_workers_count(renderer->workers) * BLOOM_LINES,
            renderer->exposure.line_stride * sizeof(float));
    return renderer->lines;
}

typedef struct bloom_pass {
    mote_renderer *renderer;
    enum { BLOOM_SHRINK, BLOOM_SPREAD, BLOOM_WRITE } step;
    int level;
} bloom_pass;

static void make_bloom_row(void *context, size_t row, int worker)
{
    const bloom_pass *pass = context;
    const mote_renderer *renderer = pass->renderer;
    const raster_kernels *kernels = renderer->kernels;
    float *line = renderer->lines + (size_t)worker * BLOOM_LINES * renderer->exposure.line_stride;
    if (pass->step == BLOOM_SHRINK)
        kernels->shrink_bloom(&renderer->frame, &renderer->bloom, pass->level, (int)row, line);
    else if (pass->step == BLOOM_SPREAD)
        kernels->spread_bloom(&renderer->bloom, pass->level, (int)row, line);
    else
        kernels->write_bloomed_row(&renderer->frame, &renderer->bloom, (int)row, line);
}

static void run_bloom_pass(bloom_pass pass, int rows)
{
    mote_workers_run(pass.renderer->workers, (size_t)rows, BLOOM_ROWS_PER_WORKER, make_bloom_row,
                     &pass);
}

void mote_write_bloomed(mote_renderer *renderer)
{
    const raster_bloom *bloom = &renderer->bloom;
    for (int level = 0; level < bloom->level_count; level++)
        run_bloom_pass((bloom_pass){renderer, BLOOM_SHRINK, level}, bloom->levels[level].height);
    for (int level = bloom->level_count - 2; level >= 0; level--)
        run_bloom_pass((bloom_pass){renderer, BLOOM_SPREAD, level}, bloom->levels[level].height);
    run_bloom_pass((bloom_pass){renderer, BLOOM_WRITE}, renderer->frame.height);
}
