// The renderer's state, and the steps of a render that are the same at every level.
#ifndef MOTE_RASTER_RENDERER_H
#define MOTE_RASTER_RENDERER_H

#include "base/workers.h"
#include "raster/frame.h"
#include "raster/picture_cache.h"

struct mote_renderer {
    mote_allocator allocator;
    mote_workers *workers;
    const raster_kernels *kernels;
    raster_frame frame;
    raster_picture_cache pictures;
    MOTE_ARRAY(raster_paint) paints;
    MOTE_ARRAY(raster_vertex) vertices;
    raster_bins bins[MOTE_MAX_WORKERS];
    uint8_t *tiles; // one for each worker
    float *background;
    // These are allocated when first needed.
    float *persistent;
    raster_exposure exposure;
    raster_bloom bloom;
    float *lines; // BLOOM_LINES for each worker

    bool has_drawing; // on the persistent canvas
    int exposed_samples;
};

// NaN becomes `low`.
static inline float clamp_setting(float value, float low, float high)
{
    return value > low ? MOTE_MIN(value, high) : low;
}

// The rules down to mote_paint_background hold for the OpenGL renderer too.
bool mote_check_image(const raster_frame *frame, const mote_image *image, mote_error *error);
bool mote_check_render_desc(int exposed_samples, const mote_render_desc *desc, mote_error *error);
bool mote_batch_is_whole(const mote_batch *batch);
bool mote_has_hard_edge(mote_shape shape);
// Sets the frame's look and what follows from it; its image and supersampling must be set.
void mote_read_look(raster_frame *frame, const mote_render_desc *desc, float pixel_scale);
void mote_weigh_bloom_levels(const raster_frame *frame, raster_bloom *bloom);
// Premultiplied, in the canvas's colour space.
void mote_canvas_color(const mote_look *look, mote_color color, float *out);
// Fills four values for each row of samples. Returns whether all are opaque.
bool mote_paint_background(const raster_frame *frame, float *rows);

bool mote_prepare_paints(mote_renderer *renderer, const mote_draw_list *list, float pixel_scale,
                         mote_error *error);
// These return false when memory is short.
bool mote_fill_bins(mote_renderer *renderer);
void mote_release_bins(mote_renderer *renderer);
bool mote_reserve_exposure(mote_renderer *renderer);
bool mote_reserve_bloom(mote_renderer *renderer);
// From the exposure to the image.
void mote_write_bloomed(mote_renderer *renderer);

#endif
