// The bulkiest functions of the C library, cut down to what the engine uses of them, since every
// page downloads this. What JavaScript does exactly is left to it.
#include "reply.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_NUMBER 32

WEB_IMPORT void write_float(char out[LONGEST_NUMBER], double number, int digits); // adds no zero
WEB_IMPORT double read_float(const char *text, size_t size);
WEB_IMPORT double float_remainder(double x, double y);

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
                piece = write_integer(scratch + LONGEST_NUMBER, va_arg(arguments, unsigned), *at,
                                      width);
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

double fmod(double x, double y)
{
    return float_remainder(x, y);
}

float fmodf(float x, float y)
{
    return (float)float_remainder(x, y);
}

// The engine looks for short words only.
char *strstr(const char *text, const char *word)
{
    for (; *text; text++)
        if (strncmp(text, word, strlen(word)) == 0)
            return (char *)text;
    return NULL;
}

// Shell sort.
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    for (size_t gap = count; gap > 1;) {
        gap = (gap + 1) * 3 / 7;
        size_t stride = gap * size;
        for (size_t i = gap; i < count; i++)
            for (char *at = (char *)items + i * size;
                 at >= (char *)items + stride && compare(at - stride, at) > 0; at -= stride)
                for (char *byte = at; byte < at + size; byte++) {
                    char moved = *byte;
                    *byte = *(byte - stride);
                    *(byte - stride) = moved;
                }
    }
}
