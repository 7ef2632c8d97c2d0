// The shaders of sprites and ribbons. They follow docs/rendering.md, as the CPU renderer does.
#ifndef MOTE_GL_PARTICLE_SHADERS_H
#define MOTE_GL_PARTICLE_SHADERS_H

#include "gl/batches.h"
#include "gl/program.h"

// Lengths on the screen are in samples, from the middle of the viewport.
#define MOTE_GL_PARTICLE_UNIFORMS(X) \
    X(clip_x) /* the columns of the view-projection matrix, for positions less the eye */ \
    X(clip_y) \
    X(clip_z) \
    X(clip_w) \
    X(eye) \
    X(view_right) \
    X(view_up) \
    X(view_forward) \
    X(viewport)    /* half its width and height; the sign of y downwards; the near distance */ \
    X(focus)       /* near, far, blur per unit, most blur */ \
    X(scene_depth) /* clip z and w per unit of depth; scale and offset from window to device z */ \
    X(paint)       /* intensity, 1 if colours come premultiplied, outline width, softness */ \
    X(outline_color) /* premultiplied */ \
    X(flipbook)      /* frames, 1 if they blend; the vertices of ribbons */ \
    X(sampling)      /* 1 / the atlas's width and height; 1 if nearest */

typedef struct mote_gl_particle_uniforms {
    MOTE_GL_PARTICLE_UNIFORMS(MOTE_GL_UNIFORM_MEMBER)
} mote_gl_particle_uniforms;

// What a program is specialised for.
typedef struct mote_gl_variant {
    mote_gl_geometry geometry;
    mote_shape shape;  // MOTE_SHAPE_TEXTURE for all that are drawn from their picture alone
    bool two_pictures; // frames or bokeh levels blend
    bool soft, linear;
} mote_gl_variant;

#define MOTE_GL_VARIANTS (MOTE_GL_GEOMETRIES * (MOTE_SHAPE_TEXTURE + 1) * 8)

// Builds it if need be.
const mote_gl_program *mote_gl_particle_program(mote_gl *gl, mote_gl_variant variant,
                                                mote_error *error);

extern const char mote_gl_shapes_glsl[], mote_gl_srgb_glsl[];
extern const char mote_gl_sprite_varyings_glsl[], mote_gl_sprite_vertex_glsl[],
    mote_gl_sprite_fragment_glsl[];
extern const char mote_gl_ribbon_varyings_glsl[], mote_gl_ribbon_vertex_glsl[],
    mote_gl_ribbon_fragment_glsl[];

#endif
