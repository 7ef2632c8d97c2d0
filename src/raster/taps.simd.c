// Chooses the mip levels and flipbook frames that make up a primitive's colour.
#include "raster/tile.h"

#define FAINTEST_TAP (1.0f / 512)

// A level along one axis, and the share of the next.
typedef struct mip_choice {
    int level;
    float next;
} mip_choice;

// Two levels mix only over a short range of sizes, so most sprites need one. A sprite of a few
// samples goes to coarser levels sooner, which keeps its brightness steady as it moves.
static mip_choice choose_level(int texels, float half_size, int level_count)
{
    float caution = 1 + 0.3f * clamp_float(2 - half_size * (1.0f / 3), 0, 1);
    float density = clamp_float((float)texels * 0.5f * caution / half_size, 1, 0x1p20f);
    uint32_t bits;
    memcpy(&bits, &density, sizeof bits);
    float next = clamp_float(((float)(bits & 0x7fffff) * 0x1p-23f - 0.3f) * (1 / 0.3f), 0, 1);
    float place = clamp_float((float)((int)(bits >> 23) - 127) + next, 0, (float)level_count - 1);
    return (mip_choice){(int)place, place - (float)(int)place};
}

static void add_tap(raster_taps *taps, const raster_mip *mip, float share, float weight)
{
    if (share > 0)
        taps->items[taps->count++] = (raster_tap){mip, share * weight};
}

static void add_picture_taps(raster_taps *taps, const raster_picture *picture, float x_size,
                             float y_size, float weight)
{
    mip_choice x = choose_level(picture->mips->width, x_size, picture->columns);
    mip_choice y = choose_level(picture->mips->height, y_size, picture->rows);
    const raster_mip *mip = picture->mips + y.level * picture->columns + x.level;
    float both = MOTE_MIN(x.next, y.next), either = MOTE_MAX(x.next, y.next);
    add_tap(taps, mip, 1 - either, weight);
    if (either > both)
        add_tap(taps, mip + (x.next > y.next ? 1 : picture->columns), either - both, weight);
    if (both > 0)
        add_tap(taps, mip + picture->columns + 1, both, weight);
}

static float total_of_mean(const raster_picture *picture)
{
    return picture->mean[0] + picture->mean[1] + picture->mean[2] + picture->mean[3];
}

static void add_bokeh_taps(raster_taps *taps, const raster_picture *picture, float bokeh,
                           float x_size, float y_size)
{
    float place = MOTE_MAX(bokeh * RASTER_BOKEH_LEVELS - 1, 0);
    int first = MOTE_MIN((int)place, RASTER_BOKEH_LEVELS - 2);
    float next = place - (float)first;
    // Most blurs need only the nearest level, but a sprite's solid middle must keep its brightness.
    if (bokeh > 0.5f)
        next = clamp_float(next * 3 - 1, 0, 1);
    for (int i = 0; i < 2; i++) {
        const raster_picture *blurred = &picture->bokeh[first + i];
        float share = i ? next : 1 - next, total = total_of_mean(blurred);
        if (share > 0 && total > 0)
            add_picture_taps(taps, blurred, x_size, y_size, share * total_of_mean(picture) / total);
    }
}

void choose_taps(const raster_paint *paint, float frame, float bokeh, float x_size, float y_size,
                 raster_taps *taps)
{
    const mote_material *material = paint->material;
    int first = (int)frame, second = first + 1 < material->frame_count ? first + 1 : 0;
    float next = material->blend_frames ? frame - (float)first : 0;
    taps->count = 0;
    taps->channels = paint->pictures->channels;
    if (bokeh > 0) {
        add_bokeh_taps(taps, &paint->pictures[next > 0.5f ? second : first], bokeh, x_size, y_size);
        return;
    }
    if (material->nearest)
        x_size = y_size = INFINITY;
    if (next < FAINTEST_TAP)
        next = 0;
    add_picture_taps(taps, &paint->pictures[first], x_size, y_size, 1 - next);
    if (next > 0)
        add_picture_taps(taps, &paint->pictures[second], x_size, y_size, next);
}
