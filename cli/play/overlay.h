// Text on dark panels, as a draw list of crisp squares. Coordinates are pixels from the top left.
#ifndef MOTE_CLI_PLAY_OVERLAY_H
#define MOTE_CLI_PLAY_OVERLAY_H

#include <mote/mote.h>

#define PLAY_OVERLAY_SPRITES 16384

typedef struct play_overlay {
    int width;         // in dots of the font, as are `top` and `bottom`
    int scale;         // pixels for each dot
    float top, bottom; // of the room that is left
    mote_sprite sprites[PLAY_OVERLAY_SPRITES];
    mote_batch batch;
    mote_draw_list list;
} play_overlay;

typedef enum play_edge { PLAY_TOP, PLAY_BOTTOM } play_edge;

void play_overlay_begin(play_overlay *overlay, int width, int height, int scale);
// Wraps `text` to the window, and stacks it on the panels that are at that edge already.
void play_overlay_add(play_overlay *overlay, play_edge edge, mote_rgba8 panel, const char *text);

#endif
