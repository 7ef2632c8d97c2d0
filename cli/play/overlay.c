#include "overlay.h"

#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-function" // the font's functions are all static
#include <stb_easy_font.h>

#define LONGEST_TEXT 1024
#define MARGIN 3 // in dots, around a panel and inside it

static const uint8_t white_pixel[4] = {255, 255, 255, 255};
static const mote_texture white = {.id = 1, .width = 1, .height = 1, .pixels = white_pixel};
static const mote_frame whole = {0, 0, 1, 1};
static const mote_material crisp_squares = {.texture = &white,
                                            .shape = MOTE_SHAPE_SQUARE,
                                            .nearest = true,
                                            .frames = &whole,
                                            .frame_count = 1,
                                            .intensity = 1};

void play_overlay_begin(play_overlay *overlay, int width, int height, int scale)
{
    overlay->width = width / scale;
    overlay->scale = scale;
    overlay->top = MARGIN;
    overlay->bottom = floorf((float)height / (float)scale) - MARGIN;
    overlay->batch = (mote_batch){.material = &crisp_squares, .sprites = overlay->sprites};
    mote_view view = {.eye = {(float)width / 2, (float)height / 2, 0},
                      .right = {1, 0, 0},
                      .up = {0, -1, 0},
                      .forward = {0, 0, -1},
                      .half_height = (float)height / 2};
    overlay->list = (mote_draw_list){.batches = &overlay->batch, .batch_count = 1, .view = view};
}

static void add_box(play_overlay *overlay, float x0, float y0, float x1, float y1, mote_rgba8 color)
{
    float scale = (float)overlay->scale;
    if (overlay->batch.sprite_count < PLAY_OVERLAY_SPRITES)
        overlay->sprites[overlay->batch.sprite_count++] =
            (mote_sprite){.position = {(x0 + x1) / 2 * scale, (y0 + y1) / 2 * scale, 0},
                          .width = (x1 - x0) * scale,
                          .height = (y1 - y0) * scale,
                          .color = color};
}

// The last of the widest gaps between words, or NULL.
static char *find_gap(char *line)
{
    char *wide = NULL;
    for (char *next = line; (next = strstr(next, "  ")); next++)
        wide = next + 1;
    return wide ? wide : strrchr(line, ' ');
}

// The font has printable ASCII alone. Lines break at a gap, or within a word that is too long.
static void wrap(const char *text, int width, char wrapped[LONGEST_TEXT])
{
    char *line = wrapped, *end = wrapped;
    *end = '\0';
    for (; *text && end < wrapped + LONGEST_TEXT - 2; text++) {
        unsigned char byte = (unsigned char)*text;
        if ((byte & 0xC0) == 0x80)
            continue; // the rest of a UTF-8 character
        *end++ = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
        *end = '\0';
        if (stb_easy_font_width(line) <= width)
            continue;
        char *gap = find_gap(line);
        if (!gap) {
            gap = end++ - 1;
            memmove(gap + 1, gap, 2);
        }
        *gap = '\n';
        line = gap + 1;
    }
}

void play_overlay_add(play_overlay *overlay, play_edge edge, mote_rgba8 panel, const char *text)
{
    char wrapped[LONGEST_TEXT];
    wrap(text, overlay->width - 4 * MARGIN, wrapped);
    float width = (float)stb_easy_font_width(wrapped) + 2 * MARGIN;
    float height = (float)stb_easy_font_height(wrapped) + 1;
    float top = edge == PLAY_TOP ? overlay->top : overlay->bottom - height;
    if (edge == PLAY_TOP)
        overlay->top += height + MARGIN;
    else
        overlay->bottom -= height + MARGIN;
    add_box(overlay, MARGIN, top, MARGIN + width, top + height, panel);

    static struct {
        float x, y, z;
        mote_rgba8 color;
    } corners[PLAY_OVERLAY_SPRITES][4];
    int count =
        stb_easy_font_print(2 * MARGIN, top + MARGIN, wrapped, NULL, corners, sizeof corners);
    for (int i = 0; i < count; i++)
        add_box(overlay, corners[i][0].x, corners[i][0].y, corners[i][2].x, corners[i][2].y,
                corners[i][0].color);
}
