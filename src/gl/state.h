// The host's OpenGL state: saved, replaced by what the renderer assumes, and put back.
#ifndef MOTE_GL_STATE_H
#define MOTE_GL_STATE_H

#include "gl/functions.h"

#define MOTE_GL_FRAMEBUFFER_SRGB 0x8DB9 // not in OpenGL ES, where it is always on

enum { MOTE_GL_UNITS = 3, MOTE_GL_SWITCHES = 11, MOTE_GL_PIXEL_SETTINGS = 8 };

typedef struct mote_gl_state {
    GLint program, vertex_array, array_buffer, pack_buffer, unpack_buffer;
    GLint draw_framebuffer, read_framebuffer, viewport[4];
    GLint active_texture, textures[MOTE_GL_UNITS], samplers[MOTE_GL_UNITS];
    GLint blend_factors[4], blend_equations[2], color_mask[4], depth_mask;
    GLint pixel_settings[MOTE_GL_PIXEL_SETTINGS];
    GLfloat blend_color[4];
    bool switches[MOTE_GL_SWITCHES];
} mote_gl_state;

void mote_gl_state_save(const mote_gl_api *api, mote_gl_state *state);
void mote_gl_state_restore(const mote_gl_api *api, const mote_gl_state *state);
void mote_gl_state_restore_target(const mote_gl_api *api, const mote_gl_state *state); // only that

// Blending on, depth writes off, pixels packed tightly, and no other test than scissor and stencil.
void mote_gl_state_reset(const mote_gl_api *api);
// Sets the tests that clip to the host's wishes as they were in `host`, or turns them off for NULL.
void mote_gl_state_clip(const mote_gl_api *api, const mote_gl_state *host);

#endif
