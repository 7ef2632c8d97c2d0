// Draw lists whose data lies in OpenGL buffers, whether uploaded or written there by a shader.
#ifndef MOTE_GL_BATCHES_H
#define MOTE_GL_BATCHES_H

#include "gl/functions.h"

typedef enum mote_gl_geometry {
    MOTE_GL_BILLBOARDS,
    MOTE_GL_PLANES,
    MOTE_GL_RIBBONS,
    MOTE_GL_GEOMETRIES
} mote_gl_geometry;

typedef struct mote_gl_range {
    GLuint buffer;
    size_t offset; // in bytes
} mote_gl_range;

// The shader reads this many vertices before and after those of ribbons: the buffer must have room.
#define MOTE_GL_RIBBON_MARGIN 3

typedef struct mote_gl_batch {
    const mote_material *material;
    int layer;
    mote_gl_geometry geometry;
    mote_gl_range items;   // of mote_sprite, or for ribbons of mote_vertex
    mote_gl_range axes;    // of mote_axes, for planes
    mote_gl_range indices; // of uint32_t, for ribbons
    size_t count;          // of sprites or indices
    size_t vertex_count;   // of ribbons
    GLuint command;        // a buffer that starts with an indirect draw, in place of `count`
} mote_gl_batch;

typedef struct mote_gl_list {
    const mote_gl_batch *batches;
    size_t batch_count;
    mote_view view;
} mote_gl_list;

// Every public call that touches OpenGL does so between these two, and so must calls of those
// below.
void mote_gl_enter(mote_gl *gl);
void mote_gl_leave(mote_gl *gl);

// `layer` is NULL for all of them. `uploaded` is valid until the next upload.
bool mote_gl_upload(mote_gl *gl, const mote_draw_list *list, const int *layer,
                    mote_gl_list *uploaded, mote_error *error);

// The rest of mote_gl_draw and mote_gl_render. `desc` is not NULL.
bool mote_gl_draw_batches(mote_gl *gl, const mote_gl_list *list, const mote_gl_draw_desc *desc,
                          mote_error *error);
bool mote_gl_render_batches(mote_gl *gl, const mote_gl_list *list, const mote_gl_render_desc *desc,
                            mote_error *error);

#endif
