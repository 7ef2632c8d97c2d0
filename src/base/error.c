#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool mote_fail(mote_error *error, mote_status status, const char *format, ...)
{
    if (!error)
        return false;
    // A copy, so that the arguments may quote the message that it replaces.
    mote_error fresh = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    // Quoted input must not break the line or steer a terminal.
    for (char *at = fresh.message; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            *at = ' ';
    *error = fresh;
    return false;
}

bool mote_fail_memory(mote_error *error)
{
    return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory");
}
