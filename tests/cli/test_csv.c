#include "csv.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static char field[64];

static const char *float_text(float number)
{
    *csv_float(field, number) = '\0';
    return field;
}

static const char *quoted(const char *text)
{
    *csv_text(field, text) = '\0';
    return field;
}

static void assert_reads_back(float number)
{
    if (strtof(float_text(number), NULL) != number || strlen(field) > CSV_LONGEST_NUMBER)
        fail_msg("%.9g was written as %s", number, field);
}

static void floats_read_back_exactly(void **state)
{
    for (uint32_t bits = 1; bits < 0x7f800000; bits += 2039) {
        float number;
        memcpy(&number, &bits, sizeof number);
        assert_reads_back(bits & 1 ? number : -number);
    }
    for (int exponent = -149; exponent < 128; exponent++) {
        float power = ldexpf(1, exponent);
        assert_reads_back(power);
        assert_reads_back(nextafterf(power, 0));
        assert_reads_back(nextafterf(power, INFINITY));
    }
    assert_reads_back(FLT_MAX);
}

static void floats_are_short(void **state)
{
    static const char *const texts[] = {"0",       "1",    "-2.5",    "0.1",      "100",
                                        "0.00001", "1e-6", "1234.56", "1e+10",    "3.4e+38",
                                        "inf",     "-inf", "nan",     "16777216", "0.33333334"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_string_equal(float_text(strtof(texts[i], NULL)), texts[i]);
    assert_string_equal(float_text(-0.0f), "0");
}

static void text_stays_text(void **state)
{
    assert_string_equal(quoted("spark"), "spark");
    assert_string_equal(quoted("a,b"), "\"a,b\"");
    assert_string_equal(quoted("say \"hi\""), "\"say \"\"hi\"\"\"");
    assert_string_equal(quoted("two\nlines"), "\"two\nlines\"");
    assert_string_equal(quoted("=1+1"), "'=1+1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_read_back_exactly),
        cmocka_unit_test(floats_are_short),
        cmocka_unit_test(text_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
