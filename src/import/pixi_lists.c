// Values over a particle's life, and the eases that bend its clock.
#include "import/pixi.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FEWEST_EASE_SAMPLES 12
#define SAMPLES_PER_SEGMENT 4

mote_pixi_list mote_level_pixi_list(const mote_pixi *pixi, double value, mote_interval factor)
{
    return (mote_pixi_list){mote_level_track(pixi->importer, (mote_track_key){0, {value}}),
                            .factor = factor};
}

static void read_color(const mote_pixi *pixi, const mote_json *json, double rgb[3])
{
    const char *given = json && json->string ? json->string : "", *digits = given;
    digits += digits[0] == '#' ? 1 : strncmp(digits, "0x", 2) == 0 ? 2 : 0;
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    unsigned long code = length <= 8 ? strtoul(digits, NULL, 16) : 0;
    if (length == 3 && !digits[length]) {
        code = ((code & 0xf00) << 8 | (code & 0xf0) << 4 | (code & 0xf)) * 0x11;
        mote_warn(pixi->importer, "the colour '%s' is read as in CSS; PixiJS misreads three digits",
                  given);
    } else if (json && json->type == MOTE_JSON_NUMBER && json->number >= 0 &&
               json->number <= 0xffffff) {
        code = (unsigned long)json->number;
    } else if ((length != 6 && length != 8) || digits[length]) { // eight start with an unused alpha
        mote_fail_at(&pixi->importer->source, MOTE_ERROR_INVALID,
                     json ? json->offset : pixi->root->offset,
                     "a colour is six hex digits in quotes, such as \"ff8000\"");
    }
    for (int i = 0; i < 3; i++)
        rgb[i] = (double)(code >> (16 - 8 * i) & 0xff) / 255;
}

static mote_track_key read_key(const mote_pixi *pixi, const mote_json *json, double time,
                               bool color)
{
    mote_track_key key = {time};
    if (color)
        read_color(pixi, json, key.value);
    else
        key.value[0] = mote_read_setting(pixi->importer, json, 0);
    return key;
}

static size_t read_keys(const mote_pixi *pixi, const mote_json *json, bool colors,
                        mote_track_key *keys)
{
    const mote_json *list = mote_json_get(json, "list"), *start = mote_json_get(json, "start"),
                    *end = mote_json_get(json, "end");
    if (!list) {
        keys[0] = read_key(pixi, start ? start : json, 0, colors);
        keys[1] = end ? read_key(pixi, end, 1, colors) : keys[0];
        return 2;
    }
    if (!list->count || list->count > MOTE_MAX_TRACK_KEYS) {
        mote_fail_at(&pixi->importer->source, list->count ? MOTE_ERROR_LIMIT : MOTE_ERROR_INVALID,
                     list->offset, "a list has 1 to %d keys", MOTE_MAX_TRACK_KEYS);
        return 1;
    }
    MOTE_EACH_CHILD (item, list)
        keys[item->place] = read_key(pixi, mote_json_get(item, "value"),
                                     mote_pixi_number(pixi, item, "time", 0), colors);
    return list->count;
}

static size_t segment_count(const mote_json *ease)
{
    return ease && ease->type == MOTE_JSON_ARRAY ? ease->count : 0;
}

// Each segment is a quadratic Bézier curve over an equal share of the time.
static double apply_ease(const mote_pixi *pixi, const mote_json *ease, double time)
{
    if (!segment_count(ease))
        return time;
    double share = fmin(fmax(time, 0), 1) * ease->count;
    const mote_json *segment = ease->first;
    for (; share >= 1 && segment->next; segment = segment->next)
        share--;
    double start = mote_pixi_number(pixi, segment, "s", 0),
           control = mote_pixi_number(pixi, segment, "cp", 0);
    return (1 - share) * (1 - share) * start + 2 * share * (1 - share) * control +
           share * share * mote_pixi_number(pixi, segment, "e", 0);
}

// The eased time, or if there is a `line`, the values along that.
static mote_track sample_eases(const mote_pixi *pixi, const mote_json *const eases[2],
                               const mote_track *line)
{
    size_t segments = MOTE_MAX(segment_count(eases[0]), segment_count(eases[1]));
    if (segments > MOTE_MAX_TRACK_KEYS)
        mote_refuse(pixi->importer, MOTE_ERROR_LIMIT, "an ease may have at most %d segments",
                    MOTE_MAX_TRACK_KEYS);
    size_t steps = MOTE_MIN(MOTE_MAX(segments * SAMPLES_PER_SEGMENT, FEWEST_EASE_SAMPLES),
                            MOTE_MAX_TRACK_KEYS - 1);
    mote_track_key keys[MOTE_MAX_TRACK_KEYS] = {0};
    for (size_t i = 0; i <= steps && !pixi->importer->source.failed; i++) {
        keys[i].time = (double)i / (double)steps;
        double eased = apply_ease(pixi, eases[1], apply_ease(pixi, eases[0], keys[i].time));
        keys[i].value[0] = eased;
        for (int part = 0; line && part < 3; part++) // an ease may overshoot the ends
            keys[i].value[part] = line->keys[0].value[part] +
                                  (line->keys[1].value[part] - line->keys[0].value[part]) * eased;
    }
    return mote_settle_track(pixi->importer, (mote_track){keys, steps + 1});
}

// Our steps need their times in order.
static mote_track ordered_steps(const mote_pixi *pixi, const mote_track_key *keys, size_t count)
{
    mote_track_key *steps = mote_importer_alloc(pixi->importer, count, sizeof *steps);
    for (size_t i = 0; steps && i < count; i++) {
        steps[i] = keys[i];
        steps[i].time = i ? fmax(keys[i].time, steps[i - 1].time) : 0;
    }
    return steps ? (mote_track){steps, count} : mote_level_track(pixi->importer, keys[0]);
}

void mote_read_pixi_list(const mote_pixi *pixi, const mote_json *json, mote_pixi_list *list)
{
    if (!json || json->type == MOTE_JSON_NULL)
        return;
    mote_track_key keys[MOTE_MAX_TRACK_KEYS] = {0};
    mote_track track = {keys, read_keys(pixi, json, list->style.colors, keys)};
    // A second key at the end makes it a straight blend, whatever else the list says.
    bool straight = track.count > 1 && keys[1].time >= 1;
    if (straight) {
        keys[0].time = 0;
        keys[1].time = 1;
        track.count = 2;
    }
    list->style.over = NULL;
    list->style.stepped = !straight && mote_pixi_number(pixi, json, "isStepped", 0) != 0;
    list->track = list->style.stepped ? ordered_steps(pixi, keys, track.count)
                                      : mote_settle_track(pixi->importer, track);
    const mote_json *const eases[] = {mote_json_get(pixi->root, "ease"),
                                      mote_json_get(json, "ease")};
    if (eases[1] && eases[1]->string)
        mote_warn(pixi->importer, "the 'ease' of '%.60s' is not a list of segments, and is ignored",
                  json->key);
    if (list->track.count == 1 || (!segment_count(eases[0]) && !segment_count(eases[1])))
        return;
    if (straight)
        list->track = sample_eases(pixi, eases, &track);
    else
        list->style.over = mote_track_value(pixi->importer, sample_eases(pixi, eases, NULL),
                                            (mote_curve_style){0});
}

const char *mote_pixi_list_value(const mote_pixi *pixi, const mote_pixi_list *list, double unit)
{
    mote_importer *importer = pixi->importer;
    if (list->style.colors)
        return mote_track_value(importer, list->track, list->style);
    if (list->track.count == 1)
        return mote_random_value(
            importer, mote_scale_interval(list->factor, list->track.keys[0].value[0] * unit, 0));
    const char *curve = mote_track_value(
        importer, mote_scale_track(importer, list->track, unit, 0, -INFINITY), list->style);
    return mote_product_value(importer, curve, mote_random_value(importer, list->factor));
}
