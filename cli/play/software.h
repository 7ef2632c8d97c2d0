// Pictures from the CPU renderer, for an OpenGL that runs on the CPU itself and is far slower.
#ifndef MOTE_CLI_PLAY_SOFTWARE_H
#define MOTE_CLI_PLAY_SOFTWARE_H

#include "cli.h"

#include <GLES3/gl3.h>
#include <SDL.h>
#include <mote/render.h>

#define PLAY_GL(type, name) ((type)SDL_GL_GetProcAddress(#name))

typedef struct play_software {
    mote_system system;
    mote_renderer *renderer;
    mote_image image;
    GLuint texture, framebuffer;
} play_software;

bool play_gl_is_software(void);

// Renders, and copies the picture to the window when its last sample is in.
bool play_software_render(play_software *software, cli_size size, const mote_draw_list *list,
                          const mote_render_desc *desc, mote_error *error);
void play_software_release(play_software *software); // all but what goes with the context

#endif
