// The files that the editor may touch. The working directory is the asset root.
#ifndef MOTE_CLI_EDIT_ASSETS_H
#define MOTE_CLI_EDIT_ASSETS_H

#include "cli.h"

#include <limits.h>

#define EDIT_EFFECT_SUFFIX ".mote.json"
#define EDIT_LARGEST_FILE ((size_t)64 << 20)

typedef struct edit_bytes {
    char *bytes; // from malloc, with a zero after them
    size_t size;
} edit_bytes;

typedef enum edit_kind { EDIT_OTHER, EDIT_EFFECT, EDIT_TEXTURE, EDIT_SHEET } edit_kind;

bool edit_ends_with(const char *text, const char *suffix); // in either case
edit_kind edit_kind_by_name(const char *path);
// A picture or a sheet must also look like one, since other programs use those extensions.
bool edit_content_suits(edit_kind kind, edit_bytes content);

// The part of an absolute path below an absolute folder; NULL if it is elsewhere.
const char *edit_below(const char *path, const char *folder);

// True for a plain relative path that stays under the root when links are followed, and leads to
// a regular file of the kind that its name says, or to nothing yet.
bool edit_is_confined(const char *root, const char *path);

// On failure errno says why; EFBIG is a file past EDIT_LARGEST_FILE.
bool edit_read_file(const char *path, edit_bytes *content);
bool edit_is_foreign(const char *path);
bool edit_make_folders(const char *file, mote_error *error);

#endif
