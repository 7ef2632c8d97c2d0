// Mouse, touch and keyboard events, turned into what they ask of the player.
#ifndef MOTE_CLI_PLAY_CONTROLS_H
#define MOTE_CLI_PLAY_CONTROLS_H

#include "player.h"

#include <SDL.h>

typedef struct play_controls {
    bool quit, screenshot, hide_text;
    SDL_Point pressed_at;
    bool pressed;
    bool dragged;       // too far since the press for a click
    bool pinched;       // a second finger has been down since the press
    SDL_FPoint fingers; // their centre at the last gesture, as a share of the window
} play_controls;

void play_handle(play_controls *controls, play_player *player, const SDL_Event *event);

#endif
