// What the engine uses of the C library's formatting, at a tenth of the size. JavaScript can read
// and write floats already, so they are left to it.
#include "reply.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_NUMBER 32

WEB_IMPORT void write_float(char out[LONGEST_NUMBER], double number, int digits); // adds no zero
WEB_IMPORT double read_float(const char *text, size_t size);

// Writes backwards from `end`, and returns the start.
static char *write_integer(char *end, unsigned value, char kind, int least_digits)
{
    bool negative = kind == 'd' && (int)value < 0;
    unsigned base = kind == 'x' ? 16 : 10;
    value = negative ? -value : value;
    do
        *--end = "0123456789abcdef"[value % base];
    while ((--least_digits > 0) | (value /= base));
    if (negative)
        *--end = '-';
    return end;
}

static int read_digits(const char **at)
{
    int number = 0;
    while (**at >= '0' && **at <= '9')
        number = number * 10 + *(*at)++ - '0';
    return number;
}

// Takes %s, %c, %d, %u, %x and %g. A width pads an integer with zeros; a long is an int here.
int vsnprintf(char *out, size_t capacity, const char *format, va_list arguments)
{
    size_t length = 0;
    for (const char *at = format; *at; at++) {
        char scratch[LONGEST_NUMBER + 1] = {*at};
        const char *piece = scratch;
        int precision = -1;
        if (*at == '%') {
            at++;
            int width = read_digits(&at);
            if (*at == '.')
                precision = *++at == '*' ? (at++, va_arg(arguments, int)) : read_digits(&at);
            at += *at == 'l' || *at == 'z';
            if (*at == 's')
                piece = va_arg(arguments, const char *);
            else if (*at == 'c')
                scratch[0] = (char)va_arg(arguments, int);
            else if (*at == 'g')
                write_float(scratch, va_arg(arguments, double), precision < 0 ? 6 : precision);
            else if (*at != '%')
                piece =
                    write_integer(scratch + LONGEST_NUMBER, va_arg(arguments, unsigned), *at, width);
        }
        for (int i = 0; (i != precision || *at != 's') && piece[i]; i++)
            if (++length < capacity)
                out[length - 1] = piece[i];
    }
    if (capacity)
        out[length < capacity ? length : capacity - 1] = '\0';
    return (int)length;
}

int snprintf(char *out, size_t capacity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(out, capacity, format, arguments);
    va_end(arguments);
    return length;
}

// The engine passes nothing but a number, and never asks for its end.
double strtod(const char *text, char **end)
{
    (void)end;
    return read_float(text, strlen(text));
}

float strtof(const char *text, char **end)
{
    return (float)strtod(text, end);
}
