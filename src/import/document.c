#include "import/document.h"

#include <math.h>
#include <string.h>

#define LINE_WIDTH 100
#define KEY_INDENT 6

const char *mote_add_attribute(mote_importer *importer, mote_emitter_draft *draft, const char *name,
                               const char *value)
{
    draft->attributes[draft->attribute_strings++] = name;
    draft->attributes[draft->attribute_strings++] = value;
    return mote_string_value(importer, name);
}

void mote_aim(mote_importer *importer, mote_emitter_draft *draft, mote_interval angle)
{
    static const char *const axes[] = {"[1, 0]", NULL, "[-1, 0]", "[0, -1]"};
    double spread = (angle.max - angle.min) / 2, middle = fmod(angle.min + spread, 360);
    middle = fmod(mote_round_tidily(middle + (middle < 0 ? 360 : 0)), 360);
    if (spread >= 179 && fabs(remainder(spread, 180)) <= 1) {
        draft->spread = "180";
    } else if (spread > 180) { // some directions are covered more often than others
        draft->direction =
            mote_print(importer, "\"heading(%s)\"", mote_random_term(importer, angle));
    } else {
        draft->direction = fmod(middle, 90) == 0
                               ? axes[(int)(middle / 90)]
                               : mote_print(importer, "\"heading(%s)\"", MOTE_TIDY(middle));
        draft->spread = mote_unless(mote_number_value(importer, spread), "0");
    }
}

static size_t last_line_length(const mote_text *text)
{
    size_t length = 0;
    while (length < text->chars.count && text->chars.items[text->chars.count - length - 1] != '\n')
        length++;
    return length;
}

static bool fits_line(const mote_text *text, size_t more)
{
    return last_line_length(text) + more + 1 <= LINE_WIDTH;
}

// Writes an item or member, broken at its outermost commas if it is too long for the line.
static void write_item(mote_text *out, const char *item, size_t length, int indent)
{
    const char *end = item + length, *open = item;
    if (*item == '"' && length > 2 && end[-1] != '"') // a member: its value follows the key
        open = strchr(item, ':') + 2;
    if (fits_line(out, length) || (*open != '[' && *open != '{')) {
        mote_text_append(out, item, length);
        return;
    }
    mote_text_append(out, item, (size_t)(open + 1 - item));
    // Short points of a curve share their lines.
    bool may_share = false;
    for (const char *at = open; at < end - 1 && !out->failed;) {
        const char *start = at + 1 + (at[1] == ' ');
        at = mote_item_end(start);
        size_t part = (size_t)(at - start) - (at[-1] == ' ');
        bool is_point = *start == '[' && !memchr(start, '{', part);
        if (may_share && is_point && fits_line(out, part + 1))
            mote_text_append(out, " ", 1);
        else
            mote_text_format(out, "\n%*s", indent + 2, "");
        write_item(out, start, part, indent + 2);
        mote_text_append(out, ",", *at == ',');
        may_share = is_point;
    }
    mote_text_format(out, "\n%*s%c", indent, "", end[-1]);
}

// Keys that belong together share a line while there is room.
static void write_keys(mote_importer *importer, const char *const *members, size_t count)
{
    mote_text *out = &importer->emitters;
    bool line_begun = false;
    for (size_t i = 0; i < count; i += 2) {
        const char *member =
            members[i + 1] ? mote_print(importer, "\"%s\": %s", members[i], members[i + 1]) : NULL;
        if (!member || importer->source.failed || out->failed)
            continue;
        mote_text_append(out, ",", out->chars.items[out->chars.count - 1] != '{');
        if (line_begun && fits_line(out, strlen(member) + 1))
            mote_text_append(out, " ", 1);
        else
            mote_text_format(out, "\n%*s", KEY_INDENT, "");
        line_begun = fits_line(out, strlen(member));
        write_item(out, member, strlen(member), KEY_INDENT);
    }
}

void mote_add_emitter(mote_importer *importer, const mote_emitter_draft *draft)
{
#define KEY(name) #name, draft->name
#define KEY_UNLESS(name, fallback) #name, mote_unless(draft->name, fallback)
#define LINE(...) write_keys(importer, MOTE_STRINGS(__VA_ARGS__))
    mote_text_format(&importer->emitters, "%s    {", importer->emitters.chars.count ? ",\n" : "");
    LINE(KEY(name));
    LINE(KEY_UNLESS(rate, "0"), KEY(every), KEY_UNLESS(min, "0"), KEY(max), KEY(bursts));
    LINE(KEY_UNLESS(delay, "0"), KEY(duration), KEY(loop), KEY_UNLESS(pause, "0"));
    LINE("attributes",
         mote_unless(mote_object_value(importer, draft->attributes, draft->attribute_strings),
                     "{}"));
    LINE(KEY(life), KEY(space));
    LINE(KEY_UNLESS(position, "[0, 0]"), KEY(shape));
    if (mote_unless(draft->speed, "0"))
        LINE(KEY(direction), KEY(spread), KEY(speed));
    LINE(KEY(velocity));
    LINE(KEY(forces));
    LINE(KEY(birth));
    LINE(KEY(update));
    LINE(KEY(size));
    LINE(KEY_UNLESS(rotation, "0"), KEY_UNLESS(spin, "0"));
    LINE(KEY_UNLESS(color, "\"#ffffff\""));
    LINE(KEY_UNLESS(alpha, "1"));
    LINE("draw",
         MOTE_OBJECT(importer, draft->picture_key, draft->picture, KEY(premultiplied), KEY(blend),
                     KEY(use_alpha), KEY(intensity), KEY(sort), KEY(align), KEY(frame), KEY(fps)));
    mote_text_format(&importer->emitters, "\n    }");
}

const char *mote_finish_document(mote_importer *importer, const char *description)
{
    return mote_print(importer,
                      "{\n  \"mote\": %d,\n  \"description\": %s,\n  \"flat\": true,\n"
                      "  \"emitters\": [\n%s\n  ]%s\n}\n",
                      MOTE_FORMAT_VERSION, mote_string_value(importer, description),
                      mote_keep_text(importer, &importer->emitters),
                      importer->scene ? mote_print(importer, ",\n  \"scene\": %s", importer->scene)
                                      : "");
}
