// The state of one conversion. Everything lives in its arena, and only the first failure is kept,
// so a translator carries on with harmless values and the caller checks once at the end.
#ifndef MOTE_IMPORT_IMPORTER_H
#define MOTE_IMPORT_IMPORTER_H

#include "effect/file_limits.h"
#include "effect/json.h"

#include <mote/import.h>

// docs/importing.md lists the same.
#define MOTE_MAX_FOREIGN_BYTES (16 << 20)
#define MOTE_MAX_FOREIGN_KEYS 1000 // in one object
#define MOTE_MAX_TRACK_KEYS 127
#define MOTE_MAX_IMAGES 256
#define MOTE_MAX_IMAGE_BYTES (256 << 20) // of all their files, unpacked
#define MOTE_MAX_BEHAVIORS 100
#define MOTE_MAX_WARNINGS 100

#define MOTE_FOREIGN_HERTZ 60.0 // the frame rate at which we match the other runtimes
#define MOTE_FOREIGN_FRAME "\"1 / 60\""
#define MOTE_WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"

typedef struct mote_importer {
    mote_source source;
    const mote_import_desc *desc;
    mote_arena *arena;
    mote_text emitters; // finished ones, with commas between
    const char *scene;  // its value, or NULL
    const struct mote_found_image *images;
    size_t texels, image_bytes;
    mote_import_asset *assets;
    size_t asset_count;
    int warning_count;
} mote_importer;

// Zeroed. NULL when memory is short.
void *mote_importer_alloc(mote_importer *importer, size_t count, size_t size);
// These give "" when memory is short. The second releases `text`.
MOTE_PRINTF(2) const char *mote_print(mote_importer *importer, const char *format, ...);
const char *mote_keep_text(mote_importer *importer, mote_text *text);

MOTE_PRINTF(2) void mote_warn(mote_importer *importer, const char *format, ...);
// For a fault that has no place in the text. Returns false.
MOTE_PRINTF(3)
bool mote_refuse(mote_importer *importer, mote_status status, const char *format, ...);

// A whole decimal number, perhaps with a sign, spaces round it and the "f" of source code.
bool mote_read_decimal(const char *chars, size_t length, double *number);
// A member that is a number, a flag, or either in a string. `fallback` if it is NULL or empty.
double mote_read_setting(mote_importer *importer, const mote_json *json, double fallback);
// How often a runtime takes `step` off `time` to use it up. At exact multiples, rounding decides.
double mote_count_down(double time, double step);
// `bytes` as valid UTF-8 without control characters; what is neither becomes '_'.
const char *mote_printable(mote_importer *importer, const char *bytes);

typedef enum mote_container { MOTE_PLIST, MOTE_PEX, MOTE_DESIGNER_JSON } mote_container;

// Each adds emitters, and returns the name of the runtime that they imitate.
const char *mote_translate_designer(mote_importer *importer, const mote_json *settings,
                                    mote_container container);
const char *mote_translate_gdx(mote_importer *importer);
const char *mote_translate_pixi(mote_importer *importer, const mote_json *root);

#endif
