#include "cli.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define REDRAW_SECONDS 0.1
#define ERASE_LINE "\r\033[K"

static const char full_bar[] = "##############################";
static const char empty_bar[] = "------------------------------";

static struct {
    bool running, shown;
    double started, started_at_done, drawn;
} bar;

double cli_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void cli_progress_clear(void)
{
    if (bar.shown)
        (void)fputs(ERASE_LINE, stderr);
    bar.running = bar.shown = false;
}

void cli_progress(const char *label, double done, double total)
{
    if (done >= total) {
        cli_progress_clear();
        return;
    }
    double now = cli_now();
    if (!bar.running) {
        bar.running = true;
        bar.started = bar.drawn = now;
        bar.started_at_done = done;
    }
    if (now - bar.drawn < REDRAW_SECONDS || done <= bar.started_at_done)
        return;
    bar.drawn = now;
    if (!isatty(STDERR_FILENO))
        return;
    double seconds_left = (now - bar.started) * (total - done) / (done - bar.started_at_done);
    int filled = (int)(done / total * (double)(sizeof full_bar - 1));
    (void)fprintf(stderr, ERASE_LINE "%s [%.*s%s] %3.0f%%, %.0f s left", label, filled, full_bar,
                  empty_bar + filled, floor(done / total * 100), ceil(seconds_left));
    bar.shown = true;
}
