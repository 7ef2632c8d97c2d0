#include "export/names.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH_DIGITS 2
#define WIDEST_COUNTER 99

const char *mote_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *mote_file_extension(const char *path)
{
    const char *dot = strrchr(mote_file_name(path), '.');
    return dot ? dot : path + strlen(path);
}

// The length of the counter that starts here, or 0.
static size_t counter_length(const char *at)
{
    if (*at != '%')
        return 0;
    size_t digits = strspn(at + 1, "0123456789");
    if (digits > WIDTH_DIGITS + (size_t)(at[1] == '0') || at[1 + digits] != 'd')
        return 0;
    return isalpha((unsigned char)at[2 + digits]) ? 0 : 2 + digits;
}

static bool is_escaped_percent(const char *at)
{
    return at[0] == '%' && at[1] == '%';
}

int mote_count_counters(const char *path)
{
    int count = 0;
    for (const char *at = mote_file_name(path); *at; at += is_escaped_percent(at) ? 2 : 1)
        count += counter_length(at) > 0;
    return count;
}

char *mote_format_name(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *name = malloc(size);
    if (!name)
        return NULL;
    va_start(arguments, format);
    (void)vsnprintf(name, size, format, arguments);
    va_end(arguments);
    return name;
}

char *mote_frame_path(const char *pattern, int frame)
{
    char *path = malloc(strlen(pattern) + WIDEST_COUNTER + 1);
    if (!path)
        return NULL;
    const char *at = mote_file_name(pattern);
    memcpy(path, pattern, (size_t)(at - pattern));
    char *end = path + (at - pattern);
    while (*at) {
        size_t length = counter_length(at);
        if (length) {
            end += snprintf(end, WIDEST_COUNTER + 1, "%0*d", (int)strtol(at + 1, NULL, 10), frame);
            at += length;
        } else {
            *end++ = *at;
            at += is_escaped_percent(at) ? 2 : 1;
        }
    }
    *end = '\0';
    return path;
}
