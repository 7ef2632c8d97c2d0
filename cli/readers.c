// Strict readers of option values: all of the text must be the value.
#include "cli.h"

#include <mote/render.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool scan_decimal(const char **text, double *number)
{
    char *end;
    *number = strtod(*text, &end);
    // strtod also takes spaces, hexadecimal, "inf" and "nan".
    if (end == *text || end > *text + strspn(*text, "0123456789.eE+-"))
        return false;
    *text = end;
    return isfinite(*number);
}

bool cli_scan_number(const char **text, double *number)
{
    if (!scan_decimal(text, number))
        return false;
    if (**text != '/')
        return true;
    ++*text;
    double divisor;
    if (!scan_decimal(text, &divisor) || divisor == 0)
        return false;
    *number /= divisor;
    return isfinite(*number);
}

bool cli_scan_integer(const char **text, long long min, long long max, long long *integer)
{
    if (!strspn(*text + (**text == '-'), "0123456789"))
        return false;
    char *end;
    errno = 0;
    *integer = strtoll(*text, &end, 10);
    *text = end;
    return !errno && *integer >= min && *integer <= max;
}

const char *cli_read_flag(const char *text, void *target)
{
    (void)text;
    *(bool *)target = true;
    return NULL;
}

const char *cli_read_text(const char *text, void *target)
{
    *(const char **)target = text;
    return *text ? NULL : "a value";
}

bool cli_read_whole(const char *text, int min, int max, int *whole)
{
    long long integer;
    if (!cli_scan_integer(&text, min, max, &integer) || *text)
        return false;
    *whole = (int)integer;
    return true;
}

const char *cli_read_count(const char *text, void *target)
{
    return CLI_READ_WHOLE(text, 1, 2147483647, target);
}

const char *cli_read_time(const char *text, void *target)
{
    double *time = target;
    return cli_scan_number(&text, time) && !*text && *time >= 0 ? NULL : "seconds, 0 or more";
}

const char *cli_read_positive(const char *text, void *target)
{
    double *number = target;
    return cli_scan_number(&text, number) && !*text && *number > 0 ? NULL : "a number above 0";
}

const char *cli_read_size(const char *text, void *target)
{
    long long width, height;
    if (!cli_scan_integer(&text, 1, MOTE_MAX_IMAGE_SIDE, &width) || (*text++ | ' ') != 'x' ||
        !cli_scan_integer(&text, 1, MOTE_MAX_IMAGE_SIDE, &height) || *text)
        return "a size such as 800x600, with sides from 1 to " CLI_QUOTE(MOTE_MAX_IMAGE_SIDE);
    *(cli_size *)target = (cli_size){(int)width, (int)height};
    return NULL;
}
