// The CPU renderer: draw lists to pixels, with no window or GPU. Part of libmote.
#ifndef MOTE_RENDER_H
#define MOTE_RENDER_H

#include <mote/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mote_pixel_format {
    MOTE_PIXELS_RGBA8,
    MOTE_PIXELS_RGBA16, // in the machine's byte order
    MOTE_PIXELS_FLOAT,  // not clamped
} mote_pixel_format;

// RGBA rows from the top, in the caller's memory.
typedef struct mote_image {
    void *pixels;
    int width, height;
    size_t stride; // bytes from row to row; 0: tightly packed
    mote_pixel_format format;
    // Straight alpha cannot hold pure light, so there alpha is raised to the brightest channel.
    bool premultiplied;
} mote_image;

typedef struct mote_renderer mote_renderer;

typedef struct mote_renderer_desc {
    mote_system system;
    int width, height;
    int supersample; // samples along each side of a pixel; default 1
} mote_renderer_desc;

typedef struct mote_render_desc {
    const mote_look *look;
    double dt;         // since the last call, for a canvas that fades
    float pixel_scale; // multiplies lengths given in pixels (outlines, blur); default 1
    // Motion blur: call once per sample, counting from 0. The last call writes the mean.
    int sample, sample_count;
} mote_render_desc;

MOTE_API mote_renderer *mote_renderer_create(const mote_renderer_desc *desc, mote_error *error);
MOTE_API void mote_renderer_destroy(mote_renderer *renderer);
MOTE_API void mote_renderer_clear(mote_renderer *renderer); // wipes a persistent canvas

// `image` has the renderer's size, or is NULL to paint a persistent canvas only. The pixels are
// the same for every thread count.
MOTE_API bool mote_render(mote_renderer *renderer, const mote_draw_list *list,
                          const mote_render_desc *desc, const mote_image *image, mote_error *error);

#ifdef __cplusplus
}
#endif
#endif
