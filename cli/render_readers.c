#include "render_readers.h"

#include <mote/inspect.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_PALETTE_FILE 16384
#define SEPARATORS ",; \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define LARGEST_PIVOT 1e6

// Colours are spelt as in an effect file, so an effect reads them.
const char *render_read_color(const char *text, void *target)
{
    static const char holder[] = "{\"mote\": 1, \"params\": {\"c\": \"#000\"}, \"emitters\": [{}]}";
    char spelt[16];
    size_t length = strlen(text);
    if ((length == 6 || length == 8) && strspn(text, "0123456789abcdefABCDEF") == length) {
        (void)snprintf(spelt, sizeof spelt, "#%s", text);
        text = spelt;
    }
    mote_param_value color = {0};
    mote_effect *effect = mote_effect_parse(holder, sizeof holder - 1, NULL, NULL, NULL);
    bool valid = strcmp(text, "transparent") == 0 ||
                 (effect && mote_param_parse(effect, "c", text, &color, NULL));
    mote_effect_free(effect);
    for (int i = 0; i < 4; i++)
        valid = valid && color.value[i] >= 0 && color.value[i] <= 1;
    memcpy(target, color.value, sizeof(mote_color));
    return valid ? NULL : "a colour such as black, #1a2b3c or transparent";
}

const char *render_read_range(const char *text, void *target)
{
    long long first = 0, end = 0;
    if ((*text != ':' && !cli_scan_integer(&text, 0, MOTE_MAX_FRAMES, &first)) || *text++ != ':' ||
        (*text && !cli_scan_integer(&text, first + 1, INT32_MAX, &end)) || *text)
        return "A:B, from frame A up to but not including B";
    ((mote_output_desc *)target)->first_frame = (int)first;
    ((mote_output_desc *)target)->end_frame = end ? (int)end : INT32_MAX;
    return NULL;
}

const char *render_read_pivot(const char *text, void *target)
{
    double x, y;
    if (!cli_scan_number(&text, &x) || *text++ != ',' || !cli_scan_number(&text, &y) || *text ||
        fabs(x) + fabs(y) > LARGEST_PIVOT)
        return "X,Y as shares of the frame, such as 0.5,1";
    memcpy(target, (float[]){(float)x, (float)y}, sizeof(float[2]));
    return NULL;
}

const char *render_read_dither(const char *text, void *target)
{
    bool none = strcmp(text, "none") == 0;
    *(mote_dither *)target = none ? MOTE_DITHER_NONE : MOTE_DITHER_ORDERED;
    return none || strcmp(text, "ordered") == 0 ? NULL : "ordered or none";
}

static bool parse_colors(char *list, const char *origin, mote_rgba8 *colors,
                         mote_palette_desc *palette, mote_error *error)
{
    *palette = (mote_palette_desc){0, colors};
    for (char *word = strtok(list, SEPARATORS); word; word = strtok(NULL, SEPARATORS)) {
        mote_color color;
        // A bare number is one channel of a colour in some other notation, not a grey.
        bool number = strlen(word) != 6 && !word[strspn(word, "0123456789.")];
        if (number || render_read_color(word, &color) || color.a < 1)
            return cli_set_error(error, MOTE_ERROR_INVALID,
                                 "%s: \"%.40s\" is not a solid colour such as #1a2b3c", origin,
                                 word);
        if (palette->color_count == MOTE_MAX_COLORS)
            return cli_set_error(error, MOTE_ERROR_LIMIT, "%s has more than %d colours", origin,
                                 MOTE_MAX_COLORS);
        colors[palette->color_count++] =
            (mote_rgba8){(uint8_t)lroundf(color.r * 255), (uint8_t)lroundf(color.g * 255),
                         (uint8_t)lroundf(color.b * 255), 255};
    }
    return palette->color_count ||
           cli_set_error(error, MOTE_ERROR_INVALID, "%s has no colours", origin);
}

static bool load_palette(const char *path, char *text, mote_error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return cli_set_error(error, MOTE_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
    size_t size = fread(text, 1, LARGEST_PALETTE_FILE, file);
    (void)fclose(file);
    return (size < LARGEST_PALETTE_FILE && strlen(text) == size) ||
           cli_set_error(error, MOTE_ERROR_INVALID,
                         "%s is not a short UTF-8 text with one colour on each line", path);
}

bool render_palette_is_file(const char *text)
{
    return cli_read_count(text, &(int){0}) && !strchr(text, ',') && text[0] != '#';
}

bool render_read_palette(const char *text, mote_rgba8 colors[MOTE_MAX_COLORS],
                         mote_palette_desc *palette, mote_error *error)
{
    char list[LARGEST_PALETTE_FILE + 1] = "";
    if (!cli_read_count(text, &palette->color_count))
        return true;
    bool inline_list = !render_palette_is_file(text);
    if (inline_list)
        (void)snprintf(list, sizeof list, "%s", text);
    else if (!load_palette(text, list, error))
        return false;
    size_t mark = strncmp(list, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    return parse_colors(list + mark, inline_list ? "--palette" : text, colors, palette, error);
}
