// JavaScript reads and writes numbers already, so the C library's code for that stays out.
#include "reply.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

WEB_IMPORT int format_text(char *out, size_t capacity, const char *format, va_list arguments);
WEB_IMPORT double parse_number(const char *text);

int vsnprintf(char *out, size_t capacity, const char *format, va_list arguments)
{
    return format_text(out, capacity, format, arguments);
}

int snprintf(char *out, size_t capacity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = format_text(out, capacity, format, arguments);
    va_end(arguments);
    return length;
}

// The engine passes nothing but a number, and never asks for its end.
double strtod(const char *text, char **end)
{
    (void)end;
    return parse_number(text);
}

float strtof(const char *text, char **end)
{
    return (float)strtod(text, end);
}
