#include "import/importer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define LONGEST_MESSAGE 512
#define MOST_COUNTED_STEPS 100000

void *mote_importer_alloc(mote_importer *importer, size_t count, size_t size)
{
    void *block = mote_arena_alloc(importer->arena, count, size);
    if (!block)
        mote_source_out_of_memory(&importer->source);
    return block;
}

const char *mote_print(mote_importer *importer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *chars = mote_importer_alloc(importer, size, 1);
    if (!chars)
        return "";
    va_start(arguments, format);
    (void)vsnprintf(chars, size, format, arguments);
    va_end(arguments);
    return chars;
}

const char *mote_keep_text(mote_importer *importer, mote_text *text)
{
    if (text->failed)
        mote_source_out_of_memory(&importer->source);
    const char *kept =
        text->failed || !text->chars.count ? "" : mote_print(importer, "%s", text->chars.items);
    mote_text_release(text);
    return kept;
}

void mote_warn(mote_importer *importer, const char *format, ...)
{
    if (!importer->desc->warn || importer->source.failed ||
        importer->warning_count > MOTE_MAX_WARNINGS)
        return;
    char message[LONGEST_MESSAGE];
    int used = snprintf(message, sizeof message, "%.200s: ", importer->source.name);
    va_list arguments;
    va_start(arguments, format);
    if (importer->warning_count++ < MOTE_MAX_WARNINGS)
        (void)vsnprintf(message + used, sizeof message - (size_t)used, format, arguments);
    else
        (void)snprintf(message + used, sizeof message - (size_t)used, "there are more warnings");
    va_end(arguments);
    importer->desc->warn(importer->desc->warn_user, message);
}

bool mote_refuse(mote_importer *importer, mote_status status, const char *format, ...)
{
    if (importer->source.failed)
        return false;
    importer->source.failed = true;
    char cause[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return mote_fail(importer->source.error, status, "%.200s: %s", importer->source.name, cause);
}

bool mote_read_decimal(const char *chars, size_t length, double *number)
{
    for (; length && strchr(" \t\r\n", *chars); length--)
        chars++;
    while (length && strchr(" \t\r\nf", chars[length - 1]))
        length--;
    size_t sign = length && (*chars == '-' || *chars == '+');
    if (length == sign || mote_parse_number(chars + sign, length - sign, number) != length - sign)
        return false;
    bool fits = *number < 3e38;
    *number *= *chars == '-' ? -1 : 1;
    return fits;
}

double mote_read_setting(mote_importer *importer, const mote_json *json, double fallback)
{
    if (!json || json->type == MOTE_JSON_NULL || (json->string && !json->string[0]))
        return fallback;
    double number = json->number;
    if (json->type <= MOTE_JSON_NUMBER ||
        (json->string && mote_read_decimal(json->string, strlen(json->string), &number)))
        return number;
    if (json->string && (!strcasecmp(json->string, "true") || !strcasecmp(json->string, "false")))
        return (json->string[0] | ' ') == 't';
    const char *found =
        json->string ? mote_print(importer, "'%.40s'", json->string) : mote_json_type_name(json);
    mote_fail_at(&importer->source, MOTE_ERROR_INVALID, json->offset,
                 "'%.60s' takes a number, not %s%s", json->key, found,
                 json->string && strchr(json->string, ',') ? "; decimals take a point" : "");
    return fallback;
}

double mote_count_down(double time, double step)
{
    if (time / step > MOST_COUNTED_STEPS)
        return ceil(time / step);
    int count = 1;
    while ((time -= step) > 0)
        count++;
    return count;
}

// The length of the printable character at `at`, or 0.
static size_t character_length(const uint8_t *at)
{
    if (*at < 0x80)
        return *at >= ' ' && *at != 0x7f;
    size_t length = *at < 0xc2 || *at > 0xf4 ? 0 : 2 + (size_t)(*at >= 0xe0) + (*at >= 0xf0);
    uint32_t code = *at & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if (at[i] >> 6 != 2)
            return 0;
        code = code << 6 | (at[i] & 0x3f);
    }
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    return code >= least[length] && code <= 0x10ffff && code >> 11 != 0x1b ? length : 0;
}

const char *mote_printable(mote_importer *importer, const char *bytes)
{
    char *copy = mote_importer_alloc(importer, strlen(bytes) + 1, 1);
    for (size_t at = 0; copy && bytes[at];) {
        size_t length = character_length((const uint8_t *)bytes + at);
        memcpy(copy + at, length ? bytes + at : "_", MOTE_MAX(length, 1));
        at += MOTE_MAX(length, 1);
    }
    return copy ? copy : "";
}
