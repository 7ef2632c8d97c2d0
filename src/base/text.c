#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIGNIFICANT_DIGITS 40

static char *extend(mote_text *text, size_t length)
{
    text->failed = text->failed ||
                   !MOTE_RESERVE(&text->allocator, text->chars, text->chars.count + length + 1);
    if (text->failed)
        return NULL;
    char *added = text->chars.items + text->chars.count;
    text->chars.count += length;
    added[length] = '\0';
    return added;
}

void mote_text_append(mote_text *text, const char *chars, size_t length)
{
    char *added = extend(text, length);
    if (added && length)
        memcpy(added, chars, length);
}

void mote_text_format(mote_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *added = extend(text, length);
    if (!added)
        return;
    va_start(arguments, format);
    (void)vsnprintf(added, length + 1, format, arguments);
    va_end(arguments);
}

void mote_text_json_string(mote_text *text, const char *string)
{
    mote_text_append(text, "\"", 1);
    for (const char *at = string; *at; at++) {
        if (*at == '"' || *at == '\\')
            mote_text_format(text, "\\%c", *at);
        else if ((unsigned char)*at < ' ')
            mote_text_format(text, "\\u%04x", (unsigned)*at);
        else
            mote_text_append(text, at, 1);
    }
    mote_text_append(text, "\"", 1);
}

void mote_text_release(mote_text *text)
{
    mote_free(&text->allocator, text->chars.items);
    *text = (mote_text){.allocator = text->allocator};
}

bool mote_text_deliver(mote_text *text, mote_write *write, void *user)
{
    bool whole = !text->failed;
    if (whole && text->chars.count)
        write(user, text->chars.items, text->chars.count);
    mote_text_release(text);
    return whole;
}

mote_number_text mote_format_number(float number)
{
    mote_number_text text;
    for (int digits = 6; digits <= 9; digits++) {
        (void)snprintf(text.chars, sizeof text.chars, "%.*g", digits, (double)number);
        if (!isfinite(number) || strtof(text.chars, NULL) == number)
            break;
    }
    // Whatever the locale put between the digits becomes a point.
    char *point = text.chars + strspn(text.chars, "-0123456789");
    if (isfinite(number) && *point && *point != 'e') {
        const char *fraction = point + strcspn(point, "0123456789");
        *point = '.';
        memmove(point + 1, fraction, strlen(fraction) + 1);
    }
    return text;
}

size_t mote_encode_utf8(uint32_t code, char *out)
{
    size_t length = 1 + (size_t)(code > 0x7f) + (size_t)(code > 0x7ff) + (size_t)(code > 0xffff);
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(length == 1 ? code : (0xf00u >> length) | code);
    return length;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static size_t parse_exponent(const char *chars, size_t length, long *exponent)
{
    if (length < 2 || (chars[0] != 'e' && chars[0] != 'E'))
        return 0;
    size_t first = chars[1] == '-' || chars[1] == '+' ? 2 : 1;
    size_t at = first;
    long magnitude = 0;
    for (; at < length && is_digit(chars[at]); at++)
        magnitude = MOTE_MIN(magnitude * 10 + (chars[at] - '0'), 100000000L);
    *exponent += chars[1] == '-' ? -magnitude : magnitude;
    return at > first ? at : 0;
}

size_t mote_parse_number(const char *chars, size_t length, double *number)
{
    // strtod reads the locale's decimal mark, so it gets whole digits and an exponent.
    char digits[SIGNIFICANT_DIGITS + 24] = "0";
    size_t kept = 1, seen = 0, at = 0;
    long exponent = 0;
    bool in_fraction = false;
    for (; at < length; at++) {
        if (chars[at] == '.' && !in_fraction) {
            in_fraction = true;
            continue;
        }
        if (!is_digit(chars[at]))
            break;
        seen++;
        exponent -= in_fraction;
        if (kept == SIGNIFICANT_DIGITS)
            exponent++;
        else if (kept > 1 || chars[at] != '0')
            digits[kept++] = chars[at];
    }
    if (!seen)
        return 0;
    at += parse_exponent(chars + at, length - at, &exponent);
    // Both the digits and the power of ten are then exact doubles, so one division rounds rightly.
    if (kept <= 15 && exponent <= 0 && exponent >= -22) {
        double whole = 0, power = 1;
        for (size_t i = 0; i < kept; i++)
            whole = whole * 10 + (digits[i] - '0');
        for (; exponent < 0; exponent++)
            power *= 10;
        *number = whole / power;
        return at;
    }
    (void)snprintf(digits + kept, sizeof digits - kept, "e%ld", exponent);
    *number = strtod(digits, NULL);
    return at;
}
