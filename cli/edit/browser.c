#include "edit/browser.h"

#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

extern char **environ;

// The browser's chatter stays off standard output, and Ctrl-C here does not close it.
static void run_opener(char *page)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int failure = posix_spawnp(&(pid_t){0}, OPENER, &actions, &attributes,
                               (char *[]){OPENER, page, NULL}, environ);
    if (failure)
        cli_warn("cannot run " OPENER " (%s); open the address yourself", strerror(failure));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
}

void edit_open_browser(const char *address, char page[PATH_MAX])
{
    const char *folder = getenv("TMPDIR");
    (void)snprintf(page, PATH_MAX, "%s/mote-edit-XXXXXX.html",
                   folder && *folder == '/' ? folder : "/tmp");
    int file = mkstemps(page, strlen(".html"));
    if (file < 0)
        page[0] = '\0';
    bool written =
        file >= 0 &&
        dprintf(file, "<!doctype html><meta http-equiv=\"refresh\" content=\"0;url=%s\">\n",
                address) > 0;
    if (file >= 0)
        close(file);
    if (written)
        run_opener(page);
    else
        cli_warn("cannot write a page for the browser (%s); open the address yourself",
                 strerror(errno));
}
