// A file that is written under a hidden name beside its destination, and then takes its place.
#ifndef MOTE_EXPORT_DRAFT_H
#define MOTE_EXPORT_DRAFT_H

#include <mote/export.h>

// All zero is an empty draft. Whatever fails, mote_draft_release cleans up.
typedef struct mote_draft {
    char *path;      // the destination, with links followed
    char *temporary; // NULL for a device or a pipe, which is written directly
    FILE *file;
    bool replaces;
} mote_draft;

bool mote_draft_open(mote_draft *draft, const char *path, mote_error *error);
bool mote_draft_write(mote_draft *draft, const void *bytes, size_t size, mote_error *error);
bool mote_draft_close(mote_draft *draft, mote_error *error);
bool mote_draft_commit(mote_draft *draft, mote_error *error); // after closing
void mote_draft_release(mote_draft *draft);

// Reports errno as the reason why `path` could not be written.
bool mote_fail_writing(mote_error *error, const char *path);

#endif
