#include "import/values.h"

#include <math.h>
#include <string.h>

#define LARGEST_WRITTEN 1e18 // its square still fits a float
#define SMALLEST_WRITTEN 1e-7

double mote_round_tidily(double number)
{
    if (!(fabs(number) > SMALLEST_WRITTEN))
        return 0;
    double scale = 1;
    while (fabs(number) * scale < 1000)
        scale *= 10;
    return fmax(-LARGEST_WRITTEN, fmin(round(number * scale) / scale, LARGEST_WRITTEN));
}

const char *mote_number_value(mote_importer *importer, double number)
{
    return mote_print(importer, "%s", MOTE_TIDY(number));
}

const char *mote_pair_value(mote_importer *importer, double x, double y)
{
    return mote_print(importer, "[%s, %s]", MOTE_TIDY(x), MOTE_TIDY(y));
}

const char *mote_string_value(mote_importer *importer, const char *string)
{
    mote_text text = {importer->arena->allocator};
    mote_text_json_string(&text, string);
    return mote_keep_text(importer, &text);
}

const char *mote_color_value(mote_importer *importer, const double rgba[4])
{
    unsigned code = 0;
    for (int i = 0; i < 4; i++)
        code = code << 8 | (unsigned)(fmin(fmax(rgba[i], 0), 1) * 255 + 0.5);
    return (code & 0xff) == 0xff ? mote_print(importer, "\"#%06x\"", code >> 8)
                                 : mote_print(importer, "\"#%08x\"", code);
}

const char *mote_unless(const char *value, const char *fallback)
{
    return value && strcmp(value, fallback) != 0 ? value : NULL;
}

const char *mote_vector_value(mote_importer *importer, const char *x, const char *y)
{
    return mote_unless(MOTE_LIST(importer, x ? x : "0", y ? y : "0"), "[0, 0]");
}

const char *mote_object_value(mote_importer *importer, const char *const *members, size_t count)
{
    mote_text text = {importer->arena->allocator};
    for (size_t i = 0; i < count; i += 2)
        if (members[i + 1])
            mote_text_format(&text, "%s\"%s\": %s", text.chars.count ? ", " : "{ ", members[i],
                             members[i + 1]);
    mote_text_format(&text, "%s", text.chars.count ? " }" : "{}");
    return mote_keep_text(importer, &text);
}

const char *mote_list_value(mote_importer *importer, const char *const *items, size_t count)
{
    mote_text text = {importer->arena->allocator};
    for (size_t i = 0; i < count; i++)
        if (items[i])
            mote_text_format(&text, "%s%s", text.chars.count ? ", " : "[", items[i]);
    mote_text_append(&text, "]", 1);
    return mote_unless(mote_keep_text(importer, &text), "]");
}

const char *mote_item_end(const char *at)
{
    bool in_string = false;
    for (int depth = 0; *at; at++) {
        if (in_string && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            in_string = !in_string;
        else if (!in_string && !depth && strchr(",]}", *at))
            break;
        else if (!in_string)
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    }
    return at;
}

// ---- Arithmetic ----

static const char *combine(mote_importer *importer, const char *a, const char *b, bool sum);

static bool fits_expression(const char *value)
{
    return value[0] == '"' || !strchr(value, '"');
}

static const char *as_term(mote_importer *importer, const char *value, bool sum)
{
    if (value[0] != '"')
        return value;
    bool loose = strchr(value, '?') || (!sum && (strstr(value, " + ") || strstr(value, " - ")));
    return mote_print(importer, loose ? "(%.*s)" : "%.*s", (int)strlen(value) - 2, value + 1);
}

// "times" and "plus" come last in a form. NULL if "plus" is in the way of a factor.
static const char *extend_form(mote_importer *importer, const char *form, const char *other,
                               bool sum)
{
    const char *key = sum ? "\"plus\": " : "\"times\": ", *last = form + 2;
    for (const char *end; *(end = mote_item_end(last)) == ',';)
        last = end + 2;
    int length = (int)strlen(form) - 2, key_length = (int)strlen(key);
    if (strncmp(last, key, (size_t)key_length) == 0) {
        int kept = (int)(last - form) + key_length;
        const char *inner = mote_print(importer, "%.*s", length - kept, form + kept);
        return mote_print(importer, "%.*s%s }", kept, form, combine(importer, inner, other, sum));
    }
    if (strncmp(last, "\"plus\"", strlen("\"plus\"")) == 0)
        return NULL;
    return mote_print(importer, "%.*s, %s%s }", length, form, key, other);
}

static const char *combine(mote_importer *importer, const char *a, const char *b, bool sum)
{
    const char *neutral = sum ? "0" : "1", *joined = NULL;
    if (!mote_unless(a, neutral) || !mote_unless(b, neutral))
        return mote_unless(a, neutral) || !b ? a : b;
    double x, y;
    if (mote_read_decimal(a, strlen(a), &x) && mote_read_decimal(b, strlen(b), &y))
        return mote_number_value(importer, sum ? x + y : x * y);
    if (fits_expression(a) && fits_expression(b))
        return mote_print(importer, "\"%s %c %s\"", as_term(importer, a, sum), sum ? '+' : '*',
                          as_term(importer, b, sum));
    if (a[0] == '{')
        joined = extend_form(importer, a, b, sum);
    if (!joined && b[0] == '{')
        joined = extend_form(importer, b, a, sum);
    return joined
               ? joined
               : MOTE_OBJECT(importer, "choice", MOTE_LIST(importer, a), sum ? "plus" : "times", b);
}

const char *mote_product_value(mote_importer *importer, const char *a, const char *b)
{
    return combine(importer, a, b, false);
}

const char *mote_sum_value(mote_importer *importer, const char *a, const char *b)
{
    return combine(importer, a, b, true);
}

// ---- Uniform random numbers ----

mote_interval mote_interval_of(double a, double b)
{
    return (mote_interval){fmin(a, b), fmax(a, b)};
}

mote_interval mote_scale_interval(mote_interval interval, double factor, double offset)
{
    return mote_interval_of(interval.min * factor + offset, interval.max * factor + offset);
}

bool mote_is_fixed(mote_interval interval)
{
    return mote_round_tidily(interval.min) == mote_round_tidily(interval.max);
}

bool mote_is_zero(mote_interval interval)
{
    return mote_is_fixed(interval) && mote_round_tidily(interval.min) == 0;
}

const char *mote_random_value(mote_importer *importer, mote_interval interval)
{
    return mote_is_fixed(interval)
               ? mote_number_value(importer, interval.min)
               : MOTE_OBJECT(importer, "random",
                             mote_pair_value(importer, interval.min, interval.max));
}

const char *mote_random_term(mote_importer *importer, mote_interval interval)
{
    return mote_is_fixed(interval) ? mote_number_value(importer, interval.min)
                                   : mote_print(importer, "random(%s, %s)", MOTE_TIDY(interval.min),
                                                MOTE_TIDY(interval.max));
}

const char *mote_random_at_least(mote_importer *importer, mote_interval interval, double least)
{
    if (interval.max <= least || mote_is_fixed(interval))
        return mote_number_value(importer, fmax(interval.max, least));
    if (mote_round_tidily(interval.min) >= least)
        return mote_random_value(importer, interval);
    return mote_print(importer, "\"max(%s, %s)\"", mote_random_term(importer, interval),
                      MOTE_TIDY(least));
}
