// Programs on the X display of the test: started, sent real input, and looked at.
#ifndef MOTE_TESTS_PLAY_DESKTOP_H
#define MOTE_TESTS_PLAY_DESKTOP_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Asserts that a condition comes true: programs take their time, more so on a busy machine.
#define EVENTUALLY(...) \
    for (int tries = 0; !(__VA_ARGS__); tries++) \
    desktop_wait(tries, #__VA_ARGS__)

void desktop_wait(int tries, const char *condition);

// Runs a shell command, with its output in out.txt and err.txt, and gives its window the keyboard.
void desktop_start(const char *command);
int desktop_finish(void);       // waits for it to end, and returns its exit status
int desktop_stop(void **state); // a teardown: asks it to end, if it has not

void desktop_input(const char *format, ...); // xdotool commands
void desktop_move(int x, int y);             // the mouse, within the window
bool desktop_title_has(const char *text);

// The pixels of the window that are near a colour.
typedef struct patch {
    int count;
    int left, top, right, bottom; // inclusive
    double x, y;                  // their centre
} patch;

patch desktop_find(uint32_t rgb);
bool patch_is_at(patch found, double x, double y); // to two pixels

void write_file(const char *path, const char *text);
bool file_has(const char *path, const char *text);

#endif
