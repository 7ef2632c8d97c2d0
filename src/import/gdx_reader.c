// libGDX reads its text by the position of each line. Four markers tell the layouts apart.
#include "import/gdx.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define FIRST_HEADER "- Delay -"

typedef struct text_line {
    const char *chars; // trimmed
    size_t length, next;
} text_line;

typedef struct gdx_reader {
    mote_importer *importer;
    size_t at;
} gdx_reader;

static text_line trimmed(text_line line)
{
    for (; line.length && (uint8_t)line.chars[0] <= ' '; line.length--)
        line.chars++;
    while (line.length && (uint8_t)line.chars[line.length - 1] <= ' ')
        line.length--;
    return line;
}

static text_line line_at(const gdx_reader *reader, size_t at)
{
    const mote_source *source = &reader->importer->source;
    size_t end = at;
    while (end < source->size && source->text[end] != '\n' && source->text[end] != '\r')
        end++;
    size_t next = end + (end < source->size && source->text[end] == '\r');
    next += next < source->size && source->text[next] == '\n';
    return trimmed((text_line){source->text + at, end - at, next});
}

static bool line_starts(text_line line, const char *start)
{
    return line.length >= strlen(start) && memcmp(line.chars, start, strlen(start)) == 0;
}

static bool next_is(const gdx_reader *reader, const char *start)
{
    return line_starts(line_at(reader, reader->at), start);
}

static bool at_end(const gdx_reader *reader)
{
    return reader->at == reader->importer->source.size;
}

static void fail_expecting(gdx_reader *reader, const char *what)
{
    text_line line = line_at(reader, reader->at);
    mote_source *source = &reader->importer->source;
    if (at_end(reader))
        mote_fail_at(source, MOTE_ERROR_INVALID, reader->at, "the file ends where %s is expected",
                     what);
    else
        mote_fail_at(source, MOTE_ERROR_INVALID, reader->at, "expected %s, not '%.*s'", what,
                     (int)MOTE_MIN(line.length, 60), line.chars);
}

static void read_header(gdx_reader *reader, const char *name)
{
    if (next_is(reader, "-"))
        reader->at = line_at(reader, reader->at).next;
    else
        fail_expecting(reader, mote_print(reader->importer, "'- %s -'", name));
}

static text_line after_colon(text_line line)
{
    const char *colon = memchr(line.chars, ':', line.length);
    size_t skipped = colon ? (size_t)(colon + 1 - line.chars) : 0;
    return trimmed((text_line){line.chars + skipped, line.length - skipped, line.next});
}

static const char *text_of(gdx_reader *reader, text_line line)
{
    return mote_print(reader->importer, "%.*s", (int)MOTE_MIN(line.length, MOTE_MAX_PATH),
                      line.chars);
}

static const char *read_word(gdx_reader *reader, const char *key)
{
    text_line line = line_at(reader, reader->at);
    if (!line.length || line.chars[0] == '-')
        fail_expecting(reader, mote_print(reader->importer, "'%s'", key));
    reader->at = line.next;
    return text_of(reader, after_colon(line));
}

static const char *read_choice(gdx_reader *reader, const char *key, const char *choices)
{
    gdx_reader before = *reader;
    const char *word = read_word(reader, key);
    if (!strstr(mote_print(reader->importer, ", %s,", choices),
                mote_print(reader->importer, ", %s,", word)))
        fail_expecting(&before, mote_print(reader->importer, "'%s' with one of %s", key, choices));
    return word;
}

static bool read_flag(gdx_reader *reader, const char *key)
{
    return strcasecmp(read_word(reader, key), "true") == 0;
}

static double read_number(gdx_reader *reader, const char *key)
{
    text_line line = after_colon(line_at(reader, reader->at));
    double number = 0;
    if (reader->importer->source.failed)
        return 0;
    if (mote_read_decimal(line.chars, line.length, &number)) {
        reader->at = line.next;
        return number;
    }
    fail_expecting(reader, mote_print(reader->importer, "'%s' with a number such as 1.5", key));
    return 0;
}

static mote_interval read_interval(gdx_reader *reader, const char *min_key, const char *max_key)
{
    double min = read_number(reader, min_key);
    return mote_interval_of(min, read_number(reader, max_key));
}

static size_t read_count(gdx_reader *reader, const char *key, size_t numbers_per_key)
{
    size_t at = reader->at;
    double count = read_number(reader, key);
    if (count < (double)numbers_per_key || count != floor(count))
        mote_fail_at(&reader->importer->source, MOTE_ERROR_INVALID, at,
                     "'%s' must be a whole number from %zu", key, numbers_per_key);
    else if (count > (double)(MOTE_MAX_TRACK_KEYS * numbers_per_key))
        mote_fail_at(&reader->importer->source, MOTE_ERROR_LIMIT, at,
                     "a curve may have at most %d keys", MOTE_MAX_TRACK_KEYS);
    return reader->importer->source.failed ? 0 : (size_t)count;
}

// `*time_count` is how many keys the file has, before needless ones are dropped.
static mote_track read_track(gdx_reader *reader, const char *key, size_t channels,
                             size_t *time_count)
{
    mote_track_key keys[MOTE_MAX_TRACK_KEYS] = {0};
    size_t count = read_count(reader, mote_print(reader->importer, "%sCount", key), channels);
    for (size_t i = 0; i < count; i++)
        keys[i / channels].value[i % channels] = read_number(reader, key);
    size_t at = reader->at;
    *time_count = read_count(reader, "timelineCount", 1);
    if (*time_count > count / channels)
        mote_fail_at(&reader->importer->source, MOTE_ERROR_INVALID, at,
                     "this curve has more times than values");
    for (size_t i = 0; i < *time_count; i++)
        keys[i].time = read_number(reader, "timeline");
    return mote_settle_track(reader->importer, (mote_track){keys, MOTE_MAX(*time_count, 1)});
}

static mote_gdx_value inactive_value(gdx_reader *reader)
{
    return (mote_gdx_value){.scaling = mote_level_track(reader->importer, (mote_track_key){0})};
}

static mote_gdx_value read_value(gdx_reader *reader, const char *name, bool optional)
{
    read_header(reader, name);
    if (optional && !read_flag(reader, "active"))
        return inactive_value(reader);
    mote_gdx_value value = {.active = true, .low = read_interval(reader, "lowMin", "lowMax")};
    value.high = read_interval(reader, "highMin", "highMax");
    value.relative = read_flag(reader, "relative");
    size_t time_count;
    value.scaling = read_track(reader, "scaling", 1, &time_count);
    value.animated = time_count > 1;
    return value;
}

static mote_gdx_value read_life(gdx_reader *reader, const char *name, bool optional)
{
    mote_gdx_value value = read_value(reader, name, optional);
    value.per_cycle = !next_is(reader, "independent") || !read_flag(reader, "independent");
    return value;
}

static void read_births(gdx_reader *reader, mote_gdx_emitter *emitter)
{
    read_header(reader, "Delay");
    if (read_flag(reader, "active"))
        emitter->delay = read_interval(reader, "lowMin", "lowMax");
    read_header(reader, "Duration");
    emitter->duration = read_interval(reader, "lowMin", "lowMax");
    read_header(reader, "Count");
    emitter->min = floor(read_number(reader, "min"));
    emitter->max = floor(read_number(reader, "max"));
    emitter->emission = read_value(reader, "Emission", false);
    emitter->life = read_life(reader, "Life", false);
    emitter->life_offset = read_life(reader, "Life Offset", true);
    emitter->x_offset = read_value(reader, "X Offset", true);
    emitter->y_offset = read_value(reader, "Y Offset", true);
    read_header(reader, "Spawn Shape");
    emitter->shape = read_choice(reader, "shape", "point, line, square, ellipse");
    if (strcmp(emitter->shape, "ellipse") == 0) {
        emitter->edges = read_flag(reader, "edges");
        emitter->side = read_choice(reader, "side", "both, top, bottom");
    }
    emitter->width = read_value(reader, "Spawn Width", false);
    emitter->height = read_value(reader, "Spawn Height", false);
    emitter->width.per_cycle = emitter->height.per_cycle = true;
}

static void read_particles(gdx_reader *reader, mote_gdx_emitter *emitter)
{
    bool one_scale = next_is(reader, "- Scale");
    emitter->x_scale = read_value(reader, "X Scale", false);
    emitter->y_scale = one_scale ? inactive_value(reader) : read_value(reader, "Y Scale", true);
    emitter->velocity = read_value(reader, "Velocity", true);
    emitter->angle = read_value(reader, "Angle", true);
    emitter->rotation = read_value(reader, "Rotation", true);
    emitter->wind = read_value(reader, "Wind", true);
    emitter->gravity = read_value(reader, "Gravity", true);
    read_header(reader, "Tint");
    emitter->tint = read_track(reader, "colors", 3, &(size_t){0});
    emitter->transparency = read_value(reader, "Transparency", false);
    emitter->transparency.relative = false;
    read_header(reader, "Options");
    emitter->attached = read_flag(reader, "attached");
    emitter->continuous = read_flag(reader, "continuous");
    emitter->aligned = read_flag(reader, "aligned");
    emitter->additive = read_flag(reader, "additive");
    read_flag(reader, "behind"); // a hint for the game
    emitter->premultiplied =
        next_is(reader, "premultipliedAlpha") && read_flag(reader, "premultipliedAlpha");
    emitter->sprite_mode = next_is(reader, "spriteMode")
                               ? read_choice(reader, "spriteMode", "single, random, animated")
                               : "single";
}

static bool at_name(const gdx_reader *reader)
{
    return line_starts(line_at(reader, line_at(reader, reader->at).next), FIRST_HEADER);
}

static void read_images(gdx_reader *reader, mote_gdx_emitter *emitter)
{
    mote_importer *importer = reader->importer;
    read_header(reader, "Image Paths");
    bool single = strcmp(emitter->sprite_mode, "single") == 0;
    for (text_line line; !importer->source.failed && (line = line_at(reader, reader->at)).length &&
                         !at_name(reader);
         reader->at = line.next)
        if (!single || !emitter->images.count)
            mote_add_frame(importer, &emitter->images,
                           mote_find_image(importer, (mote_image_request){text_of(reader, line)}));
    if (!emitter->images.count)
        mote_add_frame(importer, &emitter->images,
                       mote_find_image(importer, (mote_image_request){0}));
}

bool mote_read_gdx_emitter(mote_importer *importer, size_t *offset, mote_gdx_emitter *emitter)
{
    gdx_reader reader = {importer, *offset};
    while (!at_end(&reader) && !line_at(&reader, reader.at).length)
        reader.at = line_at(&reader, reader.at).next;
    if (at_end(&reader))
        return false;
    *emitter = (mote_gdx_emitter){.name = "", .side = "both"};
    if (!next_is(&reader, FIRST_HEADER) || at_name(&reader)) {
        text_line line = line_at(&reader, reader.at);
        emitter->name = text_of(&reader, after_colon(line));
        reader.at = line.next;
    }
    read_births(&reader, emitter);
    read_particles(&reader, emitter);
    read_images(&reader, emitter);
    *offset = reader.at;
    return !importer->source.failed;
}
