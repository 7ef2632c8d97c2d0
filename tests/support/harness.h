// Declares tests, cleans up after each, and compares numbers. A program's first argument, if any,
// is a pattern for the tests to run.
#ifndef MOTE_TESTS_HARNESS_H
#define MOTE_TESTS_HARNESS_H

#include "base/memory.h"
#include "base/vec3.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define PI 3.14159265358979323846
#define V(...) ((mote_vec3){__VA_ARGS__})

#define TEST(name) \
    static void name(void **state); \
    __attribute__((constructor)) static void register_##name(void) \
    { \
        register_test(#name, name); \
    } \
    static void name(void **state)
void register_test(const char *name, CMUnitTestFunction test);

// What is handed to `defer` is released after the test, last first, or sooner by release_all.
void *defer(void (*release)(void *), void *object);
void release_all(void);
void *scratch(size_t size); // zeroed and deferred

// Deferred text. In `json`, single quotes stand for double ones.
char *text(const char *format, ...);
char *json(const char *format, ...);
char *json_from(const char *format, va_list arguments);
char *repeated(const char *format, int count); // the format may hold the index, as %d
char *read_file(const char *path, size_t *size);
void write_file(const char *path, const void *bytes, size_t size);
char **files_matching(const char *pattern); // from the root of the source; ends with NULL

// Shown if the test fails: which of many cases it was.
void set_context(const char *format, ...);
const char *current_context(void);

#define assert_near(actual, expected, tolerance) \
    check_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
#define assert_at_most(actual, limit) check_at_most((actual), (limit), #actual, __FILE__, __LINE__)
#define assert_vec3(actual, expected, tolerance) \
    check_vec3((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
#define assert_contains(whole, part) check_contains((whole), (part), __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *name,
                const char *file, int line);
void check_at_most(double actual, double limit, const char *name, const char *file, int line);
void check_vec3(mote_vec3 actual, mote_vec3 expected, double tolerance, const char *name,
                const char *file, int line);
void check_contains(const char *whole, const char *part, const char *file, int line);

double length_of(mote_vec3 vector);
double distance_between(mote_vec3 a, mote_vec3 b);

// One stream, which starts again with each test.
void seed_random(uint64_t seed);
double random_between(double low, double high);
int random_below(int limit);
#define PICK(array) ((array)[random_below(MOTE_COUNT_OF(array))])

#endif
