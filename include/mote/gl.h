// The OpenGL 3.3 and OpenGL ES 3.0 renderer of draw lists. The optional library mote_gl.
//
// It links to no graphics library: you hand it your get-proc-address function. Make every call
// with the renderer's context current. Each leaves the context's state as it found it.
#ifndef MOTE_GL_H
#define MOTE_GL_H

#include <mote/render.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_gl mote_gl;

// The type of glfwGetProcAddress, eglGetProcAddress and SDL3's SDL_GL_GetProcAddress.
typedef void (*mote_gl_function)(void);
typedef mote_gl_function (*mote_gl_loader)(const char *name);

#define MOTE_GL_DEFAULT_TEXTURE_BYTES ((size_t)512 << 20)

typedef struct mote_gl_desc {
    mote_gl_loader loader; // required
    mote_allocator allocator;
    size_t texture_bytes; // past this, the textures that went longest unused are dropped
    bool linear;          // mote_gl_draw blends in linear light: your target is float or sRGB
    bool exclusive;       // nothing else draws in this context: its state is not put back
} mote_gl_desc;

MOTE_API mote_gl *mote_gl_create(const mote_gl_desc *desc, mote_error *error);
MOTE_API void mote_gl_destroy(mote_gl *gl);

// Compiles an effect's shaders and uploads its textures now, not when it is first drawn.
MOTE_API bool mote_gl_prepare(mote_gl *gl, const mote_effect *effect, mote_error *error);

// ---- Simulating on the GPU: OpenGL 4.3 or OpenGL ES 3.1 -----------------------------------------

// For mote_world_desc.backend. Such a world keeps its particles on the GPU, and this renderer draws
// its lists from there. Call it with the context current, and destroy it before the renderer.
// From now on, mote_gl_prepare also compiles an effect's simulation, and fails if it cannot run.
MOTE_API mote_backend *mote_gl_backend(mote_gl *gl, mote_error *error);

// False, with the feature named, if the effect has one that only the CPU can simulate. It needs no
// context. mote_play refuses such an effect in a world with a back end.
MOTE_API bool mote_gl_can_simulate(const mote_effect *effect, mote_error *error);

// ---- Into a game's frame ------------------------------------------------------------------------

typedef struct mote_gl_draw_desc {
    // Yours, column-major, for the camera that made the list. Default: the list's own view.
    const float *view_projection;
    bool one_layer; // draw only the batches of `layer`
    int layer;
    float pixel_scale; // multiplies the width of outlines; default 1

    // These need `view_projection`. Depth is never written.
    bool depth_test;        // against the bound depth buffer, with your depth function
    unsigned depth_texture; // your scene's depth, of the framebuffer's size, for soft particles
    bool depth_zero_to_one; // you have called glClipControl with GL_ZERO_TO_ONE
} mote_gl_draw_desc;

// Blends the particles into the bound framebuffer's viewport. Scissor and stencil tests apply.
MOTE_API bool mote_gl_draw(mote_gl *gl, const mote_draw_list *list, const mote_gl_draw_desc *desc,
                           mote_error *error);

// ---- A whole picture ----------------------------------------------------------------------------

typedef struct mote_gl_render_desc {
    mote_render_desc picture; // the background and post effects, as for mote_render
    int supersample;          // samples along each side of a pixel; default 1
    bool hidden;              // paint a persistent canvas only
    // Receives the picture and sets its size. Default: the picture is laid over the bound
    // framebuffer's viewport, with premultiplied alpha.
    const mote_image *image;
} mote_gl_render_desc;

// What mote_render does. Post effects on OpenGL ES need EXT_color_buffer_float or _half_float.
MOTE_API bool mote_gl_render(mote_gl *gl, const mote_draw_list *list,
                             const mote_gl_render_desc *desc, mote_error *error);
MOTE_API void mote_gl_clear(mote_gl *gl); // wipes a persistent canvas, as a change of size does

#ifdef __wasm__
// Gives the imports of the module "gl", which the npm package maps to WebGL 2.
mote_gl_function mote_webgl_loader(const char *name);
#endif

// ---- A context without a window: the library mote_egl, which links to EGL -----------------------

typedef struct mote_egl mote_egl;

typedef struct mote_egl_desc {
    bool es;          // OpenGL ES, not a core profile
    int major, minor; // the least version; default 3.3, or 3.0 for ES
} mote_egl_desc;

// Makes the context current on this thread. It has no default framebuffer.
MOTE_API mote_egl *mote_egl_create(const mote_egl_desc *desc, mote_error *error);
MOTE_API void mote_egl_destroy(mote_egl *context);
MOTE_API mote_gl_function mote_egl_loader(const char *name);

#ifdef __cplusplus
}
#endif
#endif
