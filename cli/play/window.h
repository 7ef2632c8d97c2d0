// An SDL window with the OpenGL renderer in it.
#ifndef MOTE_CLI_PLAY_WINDOW_H
#define MOTE_CLI_PLAY_WINDOW_H

#include "software.h"

#include <mote/gl.h>

typedef struct play_window {
    SDL_Window *sdl;
    SDL_GLContext context;
    mote_gl *gl;
    bool in_software; // `software` draws the scene, and `gl` only the text
    play_software software;
    int width, height; // in pixels, which a dense display has more of than its mouse has steps
} play_window;

bool play_window_open(play_window *window, cli_size size, const cli_args *args, mote_error *error);
void play_window_close(play_window *window);

void play_window_begin(play_window *window); // measures the window, and clears it
void play_window_wipe(play_window *window);  // a persistent canvas
bool play_window_render(play_window *window, const mote_draw_list *list,
                        const mote_render_desc *desc, mote_error *error);
// Saves what has been drawn as NAME-1.png, or under the next number that is free, and says where.
bool play_window_save(const play_window *window, const char *name, char *path, size_t capacity,
                      mote_error *error);
// Shows it, and waits for the display's next frame.
void play_window_show(const play_window *window, double frame_start);

#endif
