// Whole pictures: the canvas that particles are drawn on, and the passes from there to the output.
// Every texture here has its rows from the top, as the CPU renderer's planes do.
#ifndef MOTE_GL_CANVAS_H
#define MOTE_GL_CANVAS_H

#include "gl/program.h"
#include "raster/renderer.h"

typedef struct mote_gl_target {
    GLuint framebuffer, texture;
    GLenum format;
    int width, height;
} mote_gl_target;

typedef enum mote_gl_post {
    MOTE_GL_BACKGROUND,   // spreads a column of colours
    MOTE_GL_RESOLVE,      // the mean of each pixel's samples
    MOTE_GL_BRIGHT,       // the light above the threshold, at half the size
    MOTE_GL_HALVE,        // the next level of bloom
    MOTE_GL_DOUBLE,       // and back
    MOTE_GL_OUTPUT_PLAIN, // straightens alpha if asked, and nothing else
    MOTE_GL_OUTPUT,       // exposure, tone mapping and sRGB too
    MOTE_GL_OUTPUT_BLOOMED,
    MOTE_GL_POSTS
} mote_gl_post;

#define MOTE_GL_POST_UNIFORMS(X) \
    X(setting)   /* the samples along a side, the threshold or the weight; see each shader */ \
    X(develop)   /* gain, tone map, 1 if linear, 1 if opaque */ \
    X(origin)    /* the picture's top left corner in the target; the sign of y downwards */ \
    X(alpha_out) /* for straight alpha, the faintest that is kept; else 0 */

typedef struct mote_gl_post_uniforms {
    MOTE_GL_POST_UNIFORMS(MOTE_GL_UNIFORM_MEMBER)
} mote_gl_post_uniforms;

typedef struct mote_gl_canvas {
    mote_gl_program programs[MOTE_GL_POSTS];
    mote_gl_target samples, exposure, bloom[BLOOM_MOST_LEVELS], image;
    GLuint background;
    MOTE_ARRAY(float) rows;     // the last background, and room for the next
    MOTE_ARRAY(uint8_t) pixels; // read back
    bool has_drawing;           // that persists
    int exposed_samples;
} mote_gl_canvas;

void mote_gl_canvas_release(mote_gl *gl);

// Builds the programs that a look needs.
bool mote_gl_prepare_post(mote_gl *gl, const mote_look *look, mote_error *error);
mote_gl_post mote_gl_output_for(const mote_look *look);
// Covers the viewport with the pass, plus `kept` times what was there; if that is negative, lays
// it over what was there.
void mote_gl_run_post(mote_gl *gl, mote_gl_post post, const mote_gl_post_uniforms *uniforms,
                      float kept);

#endif
