#include "desktop.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_TRIES = 600, MICROSECONDS_A_TRY = 20000, COLOR_SLACK = 40 };

static Display *display;
static Window window;
static pid_t program;

void desktop_wait(int tries, const char *condition)
{
    if (tries == MOST_TRIES)
        fail_msg("never came true: %s", condition);
    usleep(MICROSECONDS_A_TRY);
}

// A window may go at any moment, and Xlib would end the test for asking about it.
static int ignore_error(Display *from, XErrorEvent *event)
{
    (void)from;
    (void)event;
    return 0;
}

static bool find_window(void)
{
    Window root, parent, *children = NULL;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
    bool found = false;
    for (unsigned i = 0; i < count && !found; i++) {
        XWindowAttributes attributes;
        window = children[i];
        found = XGetWindowAttributes(display, window, &attributes) &&
                attributes.map_state == IsViewable && desktop_title_has("mote");
    }
    XFree(children);
    return found;
}

void desktop_start(const char *command)
{
    display = display ? display : XOpenDisplay(NULL);
    assert_non_null(display);
    XSetErrorHandler(ignore_error);
    EVENTUALLY(!find_window());
    desktop_input("mousemove 0 0");
    char line[1024];
    (void)snprintf(line, sizeof line, "exec %s >out.txt 2>err.txt", command);
    program = fork();
    if (program == 0)
        _exit(execl("/bin/sh", "sh", "-c", line, (char *)NULL));
    EVENTUALLY(find_window());
    XSetInputFocus(display, window, RevertToParent, CurrentTime);
    XSync(display, False);
}

int desktop_finish(void)
{
    int status = 0;
    EVENTUALLY(waitpid(program, &status, WNOHANG) == program);
    program = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int desktop_stop(void **state)
{
    (void)state;
    if (program <= 0)
        return 0;
    kill(program, SIGTERM);
    return desktop_finish();
}

void desktop_input(const char *format, ...)
{
    char line[512] = "xdotool ";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line + strlen(line), sizeof line - strlen(line), format, arguments);
    va_end(arguments);
    assert_int_equal(system(line), 0);
}

void desktop_move(int x, int y)
{
    desktop_input("mousemove --window %lu %d %d", window, x, y);
}

bool desktop_title_has(const char *text)
{
    char *title = NULL;
    bool has = XFetchName(display, window, &title) && strstr(title, text);
    XFree(title);
    return has;
}

static bool is_near(unsigned long pixel, uint32_t rgb)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(pixel >> shift & 255) - (int)(rgb >> shift & 255)) > COLOR_SLACK)
            return false;
    return true;
}

patch desktop_find(uint32_t rgb)
{
    XWindowAttributes size;
    assert_true(XGetWindowAttributes(display, window, &size));
    XImage *image = XGetImage(display, window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
    assert_non_null(image);
    patch found = {.left = size.width, .top = size.height};
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++) {
            if (!is_near(XGetPixel(image, x, y), rgb))
                continue;
            found.count++;
            found.x += (x + 0.5 - found.x) / found.count;
            found.y += (y + 0.5 - found.y) / found.count;
            found.left = x < found.left ? x : found.left;
            found.right = x > found.right ? x : found.right;
            found.top = y < found.top ? y : found.top;
            found.bottom = y;
        }
    XDestroyImage(image);
    return found;
}

bool patch_is_at(patch found, double x, double y)
{
    return found.count > 0 && hypot(found.x - x, found.y - y) <= 2;
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

bool file_has(const char *path, const char *text)
{
    char content[4096] = "";
    FILE *file = fopen(path, "r");
    if (file) {
        content[fread(content, 1, sizeof content - 1, file)] = '\0';
        (void)fclose(file);
    }
    return strstr(content, text);
}
