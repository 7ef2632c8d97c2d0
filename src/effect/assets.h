// Reading an effect and the files that it names, which must stay under the asset root.
#ifndef MOTE_EFFECT_ASSETS_H
#define MOTE_EFFECT_ASSETS_H

#include "base/memory.h"
#include "effect/file_limits.h"

typedef struct mote_file {
    const void *bytes;
    size_t size;
} mote_file;

typedef struct mote_path {
    char chars[MOTE_MAX_PATH];
} mote_path;

// Errors give the path and the cause.
bool mote_file_read(const mote_load_desc *desc, const char *path, size_t limit, mote_file *file,
                    mote_error *error);
void mote_file_release(const mote_load_desc *desc, mote_file *file);

// The path of `name` as written in the file at `from`, which belongs to the effect at `effect`.
bool mote_asset_path(const mote_load_desc *desc, const char *effect, const char *from,
                     const char *name, mote_path *path, mote_error *error);

#endif
