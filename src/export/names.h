// File names. A user's name is only ever copied: nothing here hands it to printf as a format.
#ifndef MOTE_EXPORT_NAMES_H
#define MOTE_EXPORT_NAMES_H

#include "base/error.h"

const char *mote_file_name(const char *path);      // without its folder
const char *mote_file_extension(const char *path); // from the dot on, or the end of the path

// The counters in the file's name: %d or %04d, with no letter after it.
int mote_count_counters(const char *path);

// These return NULL when memory is short. Free the result.
MOTE_PRINTF(1) char *mote_format_name(const char *format, ...);
char *mote_frame_path(const char *pattern, int frame);

#endif
