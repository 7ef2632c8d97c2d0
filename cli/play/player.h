// What the window plays: one effect on a stage, kept in step with its file.
#ifndef MOTE_CLI_PLAY_PLAYER_H
#define MOTE_CLI_PLAY_PLAYER_H

#include "source.h"

#define PLAY_SINGLE_STEP (1.0 / 60)

// Differs after any save: in place, or by renaming another file over it.
typedef struct play_stamp {
    long long seconds, nanoseconds, size, inode;
} play_stamp;

typedef struct play_player {
    const cli_args *args;
    const char *name; // of what plays now
    int preset;       // its index among the presets, or -1 for a file
    bool has_file;    // EFFECT is a file, which takes its turn before the first preset
    cli_source source;
    mote_stage *stage;
    int width, height; // of the picture; 0 until there is a window
    play_stamp stamp;
    mote_error problem; // why the last save does not play; MOTE_OK if it does

    bool paused;
    int steps;         // single steps still to take
    bool stale_canvas; // what a persistent canvas holds no longer fits the view or the effect
} play_player;

bool play_open(play_player *player, const cli_args *args, mote_error *error);
// Starts again on the back end that the arguments have gained with the window.
bool play_take_backend(play_player *player, mote_error *error);
void play_close(play_player *player);

void play_watch(play_player *player);               // reloads the file if it has changed
void play_restart(play_player *player);             // reloads it too, with its textures
void play_turn(play_player *player, int direction); // to the next preset for 1, or back for -1
void play_resize(play_player *player, int width, int height);

#endif
