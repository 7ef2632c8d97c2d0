// Opens an address in the user's browser without showing it to other users.
#ifndef MOTE_CLI_EDIT_BROWSER_H
#define MOTE_CLI_EDIT_BROWSER_H

#include <limits.h>

// Anyone can list a process's arguments, so the browser gets a private page that leads to the
// address. `page` is then its path, for the caller to remove, or empty.
void edit_open_browser(const char *address, char page[PATH_MAX]);

#endif
