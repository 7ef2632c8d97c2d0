// Effects from other tools: Particle Designer (.plist, .pex, .json), libGDX and PixiJS.
// Link mote_import. A file's content tells its format; its name does not matter. Files from
// strangers are safe to load. The conventions of <mote/mote.h> apply.
#ifndef MOTE_IMPORT_H
#define MOTE_IMPORT_H

#include <mote/mote.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_import_desc {
    mote_load_desc load; // the XML, image and compression libraries use malloc all the same
    const char *texture; // the path of an image to use in place of those that a foreign file names
    // Where the converted effect will be saved. Its assets then get names that no other file in
    // that folder has.
    const char *destination;
    // Hears of all that cannot be reproduced, and of each missing or damaged image.
    void (*warn)(void *user, const char *message);
    void *warn_user;
} mote_import_desc;

// Loads a foreign file or a native one.
MOTE_API mote_effect *mote_import_load(const char *path, const mote_import_desc *desc,
                                       mote_error *error);

// ---- Converting ---------------------------------------------------------------------------------

typedef struct mote_import_asset {
    const char *name; // without a folder
    const void *bytes;
    size_t size;
} mote_import_asset;

typedef struct mote_conversion {
    const char *text; // a native effect file, zero-terminated
    size_t size;
    const mote_import_asset *assets; // the textures and sheets that belong beside it
    size_t asset_count;
} mote_conversion;

// False for a native effect, and for what is no effect at all.
MOTE_API bool mote_is_foreign(const void *bytes, size_t size);

// Saved and loaded again, a conversion gives the same particles and pixels as the foreign file.
MOTE_API mote_conversion *mote_convert(const char *path, const mote_import_desc *desc,
                                       mote_error *error);
// From memory. `path` names the file in messages and anchors its images; it may be NULL.
MOTE_API mote_conversion *mote_convert_bytes(const void *bytes, size_t size, const char *path,
                                             const mote_import_desc *desc, mote_error *error);
// The effect does not depend on the conversion.
MOTE_API mote_effect *mote_conversion_load(const mote_conversion *conversion, mote_error *error);
MOTE_API void mote_conversion_free(mote_conversion *conversion);

#ifdef __cplusplus
}
#endif
#endif
