#include "import/track.h"

#include <math.h>
#include <string.h>

// Stands in when memory is short.
static const mote_track no_track = {&(const mote_track_key){0}, 1};

mote_track mote_level_track(mote_importer *importer, mote_track_key key)
{
    mote_track_key *copy = mote_importer_alloc(importer, 1, sizeof key);
    if (!copy)
        return no_track;
    *copy = key;
    return (mote_track){copy, 1};
}

static mote_track_key on_line(const mote_track_key *from, const mote_track_key *to, double time)
{
    double share = to->time != from->time ? (time - from->time) / (to->time - from->time) : 0;
    mote_track_key key = {time};
    for (int i = 0; i < 3; i++)
        key.value[i] = from->value[i] + (to->value[i] - from->value[i]) * share;
    return key;
}

mote_track_key mote_sample_track(mote_track track, double time)
{
    for (size_t i = 1; i < track.count; i++)
        if (track.keys[i].time > time)
            return on_line(&track.keys[i - 1], &track.keys[i], time);
    return on_line(&track.keys[track.count - 1], &track.keys[track.count - 1], time);
}

static bool same_values(mote_track_key a, mote_track_key b)
{
    for (int i = 0; i < 3; i++)
        if (fabs(a.value[i] - b.value[i]) > 1e-6 * (fabs(a.value[i]) + fabs(b.value[i])) + 1e-9)
            return false;
    return true;
}

// Appends a key, in place of the last one if that lies on the way to it.
static void add_key(mote_track_key *keys, size_t *count, mote_track_key key)
{
    const mote_track_key *last = keys + *count - (*count > 0);
    if (*count && last->time == key.time && same_values(*last, key))
        return;
    if (*count > 1 && same_values(on_line(last - 1, &key, last->time), *last))
        --*count;
    keys[(*count)++] = key;
}

mote_track mote_settle_track(mote_importer *importer, mote_track track)
{
    mote_track_key *keys = mote_importer_alloc(importer, 2 * track.count, sizeof *keys);
    if (!keys)
        return no_track;
    size_t count = 0;
    double reached = 0;
    for (size_t i = 1; i < track.count; i++) {
        if (track.keys[i].time <= reached)
            continue;
        add_key(keys, &count, on_line(&track.keys[i - 1], &track.keys[i], reached));
        add_key(keys, &count, track.keys[i]);
        reached = track.keys[i].time;
    }
    add_key(keys, &count, mote_sample_track(track, reached));
    // Curves hold at both ends anyway.
    while (count > 1 && same_values(keys[count - 2], keys[count - 1]))
        count--;
    return (mote_track){keys, count};
}

mote_track mote_scale_track(mote_importer *importer, mote_track track, double factor, double offset,
                            double least)
{
    mote_track_key *keys = mote_importer_alloc(importer, track.count, sizeof *keys);
    if (!keys)
        return no_track;
    bool level = true;
    for (size_t i = 0; i < track.count; i++) {
        keys[i] = track.keys[i];
        keys[i].value[0] = fmax(keys[i].value[0] * factor + offset, least);
        level &= same_values(keys[0], keys[i]);
    }
    return (mote_track){keys, level ? 1 : track.count};
}

static const char *key_value(mote_importer *importer, mote_track_key key, bool color)
{
    return color
               ? mote_color_value(importer, (double[]){key.value[0], key.value[1], key.value[2], 1})
               : mote_number_value(importer, key.value[0]);
}

const char *mote_track_value(mote_importer *importer, mote_track track, mote_curve_style style)
{
    if (track.count == 1 && !style.between)
        return key_value(importer, track.keys[0], style.colors);
    mote_text keys = {importer->arena->allocator};
    for (size_t i = 0; i < track.count; i++)
        mote_text_format(&keys, "%s[%s, %s]", i ? ", " : "[", MOTE_TIDY(track.keys[i].time),
                         key_value(importer, track.keys[i], style.colors));
    mote_text_append(&keys, "]", 1);
    return MOTE_OBJECT(importer, "curve", mote_keep_text(importer, &keys), "ease",
                       style.stepped ? "\"step\"" : NULL, "over", style.over, "between",
                       style.between);
}

const char *mote_ramp_value(mote_importer *importer, const char *from, const char *to)
{
    if (strcmp(from, to) == 0 && !strstr(from, "random"))
        return from;
    return mote_print(importer, "{ \"curve\": [[0, %s], [1, %s]] }", from, to);
}
