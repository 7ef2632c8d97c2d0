// mote's own elementary functions against the C library's, within the errors of docs/limits.md.
#include "base/maths.h"
#include "base/text.h"
#include "support/harness.h"

#define SAMPLES 200000

TEST(sine_and_cosine)
{
    for (int i = 0; i < SAMPLES; i++) {
        float x = (float)random_between(-1, 1) * (i % 2 ? 7 : 10000);
        assert_near(mote_sin(x), sin((double)x), 3e-7);
        assert_near(mote_cos(x), cos((double)x), 3e-7);
    }
    assert_near(mote_sin(0), 0, 0);
    assert_near(mote_cos(0), 1, 0);
}

TEST(exponential_and_logarithm)
{
    for (int i = 0; i < SAMPLES; i++) {
        float x = (float)random_between(-1, 1) * (i % 2 ? 1 : 86), power = expf(x);
        assert_near(mote_exp(x) / exp((double)x), 1, 3e-7);
        assert_near(mote_log(power), log((double)power), 3e-7 * fabs(log((double)power)));
    }
    assert_near(mote_exp(0), 1, 0);
}

TEST(arc_tangent)
{
    for (int i = 0; i < SAMPLES; i++) {
        double angle = random_between(-PI, PI), length = exp(random_between(-60, 60));
        float x = (float)(cos(angle) * length), y = (float)(sin(angle) * length);
        assert_near(mote_atan2(y, x), atan2((double)y, x), 4e-7);
    }
}

TEST(every_argument_has_a_finite_answer)
{
    const float odd[] = {0, -0.0f, -1, 1e-45f, 3e38f, -3e38f, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < MOTE_COUNT_OF(odd); i++) {
        assert_at_most(fabsf(mote_sin(odd[i])), 1);
        assert_at_most(fabsf(mote_cos(odd[i])), 1);
        assert_true(isfinite(mote_exp(odd[i])) && isfinite(mote_log(odd[i])));
        for (size_t j = 0; j < MOTE_COUNT_OF(odd); j++)
            assert_at_most(fabsf(mote_atan2(odd[i], odd[j])), 3.1415928);
    }
}

TEST(numbers_are_read_and_written_as_the_c_library_does)
{
    for (int i = 0; i < 20000; i++) {
        float number = (float)exp(random_between(-80, 80));
        mote_number_text written = mote_format_number(number);
        double read;
        assert_near(strtof(written.chars, NULL), number, 0);
        assert_int_equal(mote_parse_number(written.chars, strlen(written.chars), &read),
                         strlen(written.chars));
        assert_near((float)read, number, 0);
    }
}
