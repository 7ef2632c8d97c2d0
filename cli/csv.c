// printf would take ten times as long as the rest of a dump.
#include "csv.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#define FLOAT_DIGITS 9 // tell any two floats apart
#define LOG10_OF_2 0.30102999566398120
#define SMALLEST_PLAIN_EXPONENT (-5)

// The number digits * 10^exponent.
typedef struct decimal {
    uint32_t digits;
    int exponent;
} decimal;

static double times_power_of_ten(double number, int exponent)
{
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    for (; exponent >= 16; exponent -= 16)
        number *= 1e16;
    for (; exponent < 0; exponent += 16)
        number /= 1e16;
    return number * powers[exponent];
}

// Drops digits for as long as the decimal stays nearer to `number` than to its neighbours.
static decimal shorten(float number)
{
    int exponent = (int)floor(ilogbf(number) * LOG10_OF_2) - (FLOAT_DIGITS - 1);
    double scale = times_power_of_ten(1, -exponent);
    if (number * scale >= 1e9) {
        scale /= 10;
        exponent++;
    }
    double exact = number * scale;
    // The gap below is the narrower one. Just under half of it allows for rounding in `scale`.
    double slack = ((double)number - nextafterf(number, 0)) * scale * 0.4999;
    decimal best = {(uint32_t)(exact + 0.5), exponent};
    for (double unit = 10;; unit *= 10) {
        uint32_t digits = (uint32_t)(exact / unit + 0.5);
        if (fabs(digits * unit - exact) >= slack)
            return best;
        best = (decimal){digits, best.exponent + 1};
    }
}

static char *append(char *out, const char *chars, int count)
{
    memcpy(out, chars, (size_t)count);
    return out + count;
}

char *csv_integer(char *out, uint32_t integer)
{
    char digits[10], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + integer % 10);
    while (integer /= 10);
    return append(out, first, (int)(digits + sizeof digits - first));
}

char *csv_float(char *out, float number)
{
    if (isnan(number))
        return append(out, "nan", 3);
    if (number < 0)
        *out++ = '-';
    if (isinf(number))
        return append(out, "inf", 3);
    if (number == 0)
        return append(out, "0", 1);

    decimal value = shorten(fabsf(number));
    char digits[10];
    int count = (int)(csv_integer(digits, value.digits) - digits);
    int whole = count + value.exponent; // digits before the point
    if (whole > FLOAT_DIGITS || whole <= SMALLEST_PLAIN_EXPONENT) {
        *out++ = digits[0];
        if (count > 1)
            out = append(append(out, ".", 1), digits + 1, count - 1);
        out = append(out, whole > 0 ? "e+" : "e-", 2);
        return csv_integer(out, (uint32_t)(whole > 0 ? whole - 1 : 1 - whole));
    }
    if (whole <= 0)
        return append(append(out, "0.0000", 2 - whole), digits, count);
    if (whole >= count)
        return append(append(out, digits, count), "00000000", whole - count);
    out = append(append(out, digits, whole), ".", 1);
    return append(out, digits + whole, count - whole);
}

char *csv_text(char *out, const char *text)
{
    bool quoted = strpbrk(text, ",\"\r\n") != NULL;
    if (quoted)
        *out++ = '"';
    if (strspn(text, "=+-@\t\r"))
        *out++ = '\'';
    for (; *text; text++) {
        if (*text == '"')
            *out++ = '"';
        *out++ = *text;
    }
    if (quoted)
        *out++ = '"';
    return out;
}
