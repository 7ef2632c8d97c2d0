// Values of our format, as text on one line. NULL stands for a key's default, and is left out.
#ifndef MOTE_IMPORT_VALUES_H
#define MOTE_IMPORT_VALUES_H

#include "import/importer.h"

// Four significant digits, or the whole part.
double mote_round_tidily(double number);
#define MOTE_TIDY(number) (mote_format_number((float)mote_round_tidily(number)).chars)

const char *mote_number_value(mote_importer *importer, double number);
const char *mote_pair_value(mote_importer *importer, double x, double y);
const char *mote_string_value(mote_importer *importer, const char *string);
const char *mote_color_value(mote_importer *importer, const double rgba[4]); // in hex
// Two values as a vector; NULL if both are 0.
const char *mote_vector_value(mote_importer *importer, const char *x, const char *y);
// NULL in place of a value that is spelt like `fallback`.
const char *mote_unless(const char *value, const char *fallback);

// Pairs of key and value, and then plain items.
const char *mote_object_value(mote_importer *importer, const char *const *members, size_t count);
const char *mote_list_value(mote_importer *importer, const char *const *items, size_t count);
#define MOTE_STRINGS(...) \
    (const char *const[]){__VA_ARGS__}, MOTE_COUNT_OF(((const char *const[]){__VA_ARGS__}))
#define MOTE_OBJECT(importer, ...) mote_object_value((importer), MOTE_STRINGS(__VA_ARGS__))
#define MOTE_LIST(importer, ...) mote_list_value((importer), MOTE_STRINGS(__VA_ARGS__)) // or NULL

// Either operand may be NULL.
const char *mote_product_value(mote_importer *importer, const char *a, const char *b);
const char *mote_sum_value(mote_importer *importer, const char *a, const char *b);

// The comma or closing bracket that ends the item or member at `at`.
const char *mote_item_end(const char *at);

// ---- Uniform random numbers ----

typedef struct mote_interval {
    double min, max;
} mote_interval;

mote_interval mote_interval_of(double a, double b); // in either order
mote_interval mote_scale_interval(mote_interval interval, double factor, double offset);
bool mote_is_fixed(mote_interval interval);
bool mote_is_zero(mote_interval interval);

const char *mote_random_value(mote_importer *importer, mote_interval interval);
const char *mote_random_term(mote_importer *importer, mote_interval interval); // for an expression
// The same, but raised to `least`.
const char *mote_random_at_least(mote_importer *importer, mote_interval interval, double least);

#endif
