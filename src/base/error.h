#ifndef MOTE_BASE_ERROR_H
#define MOTE_BASE_ERROR_H

#include <mote/mote.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define MOTE_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define MOTE_PRINTF(format_at)
#endif

// Both fill `error` unless it is NULL, and return false: `return mote_fail(...)`.
MOTE_PRINTF(3) bool mote_fail(mote_error *error, mote_status status, const char *format, ...);
bool mote_fail_memory(mote_error *error);

#endif
