#include "effect/source.h"

#include <stdarg.h>
#include <stdio.h>

#define LONGEST_QUOTED_NAME 60

static void locate_offset(const mote_source *source, size_t offset, int *line, int *column)
{
    *line = *column = 1;
    for (size_t i = 0; i < offset && i < source->size; i++) {
        char c = source->text[i];
        bool before_newline = i + 1 < source->size && source->text[i + 1] == '\n';
        if (c == '\n' || (c == '\r' && !before_newline)) {
            ++*line;
            *column = 1;
        } else if ((c & 0xc0) != 0x80) { // columns count characters, not bytes
            ++*column;
        }
    }
}

bool mote_fail_at(mote_source *source, mote_status status, size_t offset, const char *format, ...)
{
    if (source->failed)
        return false;
    source->failed = true;
    if (!source->error)
        return false;
    char cause[sizeof source->error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    int line, column;
    locate_offset(source, offset, &line, &column);
    mote_fail(source->error, status, "%.250s:%d:%d: %s", source->name, line, column, cause);
    source->error->line = line;
    source->error->column = column;
    return false;
}

bool mote_source_out_of_memory(mote_source *source)
{
    if (!source->failed)
        mote_fail_memory(source->error);
    source->failed = true;
    return false;
}

bool mote_fail_unknown(mote_source *source, size_t offset, const char *what,
                       const mote_suggestion *suggestion)
{
    int shown = (int)MOTE_MIN(suggestion->typed_length, LONGEST_QUOTED_NAME);
    return mote_fail_at(source, MOTE_ERROR_INVALID, offset, "unknown %s '%.*s'%s", what, shown,
                        suggestion->typed, mote_advise(suggestion).chars);
}
