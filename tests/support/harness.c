#include "support/harness.h"

#include <glob.h>

typedef struct deferred {
    void (*release)(void *);
    void *object;
    struct deferred *earlier;
} deferred;

static deferred *latest;
static char context[16384];
static uint64_t random_state;

void *defer(void (*release)(void *), void *object)
{
    deferred *entry = malloc(sizeof *entry);
    if (!entry)
        abort();
    *entry = (deferred){release, object, latest};
    latest = entry;
    return object;
}

void release_all(void)
{
    while (latest) {
        deferred entry = *latest;
        free(latest);
        latest = entry.earlier;
        entry.release(entry.object);
    }
}

void *scratch(size_t size)
{
    return defer(free, calloc(size + !size, 1));
}

static char *text_from(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *result = scratch(size);
    (void)vsnprintf(result, size, format, arguments);
    return result;
}

char *text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *result = text_from(format, arguments);
    va_end(arguments);
    return result;
}

char *json_from(const char *format, va_list arguments)
{
    char *result = text_from(format, arguments);
    for (char *at = result; *at; at++)
        *at = *at == '\'' ? '"' : *at;
    return result;
}

char *json(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *result = json_from(format, arguments);
    va_end(arguments);
    return result;
}

char *repeated(const char *format, int count)
{
    char *result = scratch((strlen(format) + 10) * (size_t)count + 1), *end = result;
    for (int i = 0; i < count; i++)
        end += sprintf(end, format, i);
    return result;
}

char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_msg("cannot read %s", path);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t length = (size_t)ftell(file);
    char *bytes = scratch(length + 1);
    rewind(file);
    assert_int_equal(fread(bytes, 1, length, file), length);
    (void)fclose(file);
    if (size)
        *size = length;
    return bytes;
}

void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

char **files_matching(const char *pattern)
{
    glob_t found;
    if (glob(text("%s/%s", MOTE_SOURCE_DIR, pattern), 0, NULL, &found) != 0)
        fail_msg("no file matches %s", pattern);
    char **paths = scratch((found.gl_pathc + 1) * sizeof *paths);
    for (size_t i = 0; i < found.gl_pathc; i++)
        paths[i] = text("%s", found.gl_pathv[i]);
    globfree(&found);
    return paths;
}

void set_context(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
}

const char *current_context(void)
{
    return context;
}

static void fail_at(const char *file, int line, const char *message)
{
    (void)fprintf(stderr, "%s\n", message);
    _fail(file, line);
}

void check_near(double actual, double expected, double tolerance, const char *name,
                const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        fail_at(file, line, text("%s is %.9g, not %.9g +- %g", name, actual, expected, tolerance));
}

void check_at_most(double actual, double limit, const char *name, const char *file, int line)
{
    if (!(actual <= limit))
        fail_at(file, line, text("%s is %.9g, over %.9g", name, actual, limit));
}

void check_vec3(mote_vec3 actual, mote_vec3 expected, double tolerance, const char *name,
                const char *file, int line)
{
    if (!(distance_between(actual, expected) <= tolerance))
        fail_at(file, line,
                text("%s is [%.7g, %.7g, %.7g], not [%.7g, %.7g, %.7g] +- %g", name, actual.x,
                     actual.y, actual.z, expected.x, expected.y, expected.z, tolerance));
}

void check_contains(const char *whole, const char *part, const char *file, int line)
{
    if (!strstr(whole, part))
        fail_at(file, line, text("\"%.600s\" lacks \"%s\"", whole, part));
}

double length_of(mote_vec3 vector)
{
    return hypot(hypot((double)vector.x, vector.y), vector.z);
}

double distance_between(mote_vec3 a, mote_vec3 b)
{
    return length_of(vec3_sub(a, b));
}

void seed_random(uint64_t seed)
{
    random_state = seed * 0x9e3779b97f4a7c15u;
}

double random_between(double low, double high)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(random_state >> 11) * 0x1p-53;
}

int random_below(int limit)
{
    return (int)random_between(0, limit);
}
