// The renderer's state, and what its parts share.
#ifndef MOTE_GL_RENDERER_H
#define MOTE_GL_RENDERER_H

#include "base/error.h"
#include "gl/canvas.h"
#include "gl/particle_shaders.h"
#include "gl/sheets.h"
#include "gl/state.h"

typedef enum mote_gl_filter { MOTE_GL_EXACT, MOTE_GL_SMOOTH } mote_gl_filter;

// How the renderer reaches gl/compute, which builds for OpenGL ES 3.0 and WebGL leave out.
typedef struct mote_gl_simulator {
    mote_backend *backend; // NULL until mote_gl_backend
    bool (*prepare)(mote_backend *backend, const mote_effect *effect, mote_error *error);
    bool (*list)(mote_backend *backend, mote_world *world, const int *layer, mote_gl_list *list,
                 mote_error *error);
    void (*draw)(mote_backend *backend, const mote_gl_batch *batch);
    void (*destroy)(mote_backend *backend);
} mote_gl_simulator;

struct mote_gl {
    mote_gl_api api;
    mote_gl_loader loader;
    mote_gl_simulator simulator;
    mote_allocator allocator;
    bool linear, exclusive;
    mote_gl_state host; // if `exclusive`, only its viewport and draw framebuffer

    GLuint samplers[2];                           // by filter
    GLuint buffers[2];                            // uploaded items and indices
    GLuint vertex_arrays[MOTE_GL_GEOMETRIES + 1]; // the last has no attributes
    MOTE_ARRAY(mote_gl_batch) uploaded;
    mote_gl_sheets sheets;
    mote_gl_program particle_programs[MOTE_GL_VARIANTS];
    mote_gl_canvas canvas;
};

void mote_gl_bind_texture(const mote_gl *gl, int unit, GLuint texture, mote_gl_filter filter);
// Uses unit 0. `pixels` are bytes for GL_RGBA8 and floats for GL_RGBA32F, or NULL.
void mote_gl_fill_texture(const mote_gl *gl, GLuint texture, GLenum format, int width, int height,
                          const void *pixels);

// One drawing of a list into the bound framebuffer.
typedef struct mote_gl_pass {
    mote_gl_draw_desc desc;
    int width, height; // of the viewport
    bool linear;
    bool rows_from_top; // as on the renderer's own canvas
    mote_gl_vec4 focus; // as the uniform
} mote_gl_pass;

bool mote_gl_draw_pass(mote_gl *gl, const mote_gl_list *list, const mote_gl_pass *pass,
                       mote_error *error);
// Builds and uploads all that the pass could need for a material.
bool mote_gl_prepare_material(mote_gl *gl, const mote_material *material, const mote_gl_pass *pass,
                              mote_error *error);

#endif
