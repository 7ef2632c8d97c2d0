#include "export/bleed.h"

#define UNREACHED UINT16_MAX

// `rings` says how far each pixel lies from a visible one.
static void fill_pixel(const mote_image *image, uint16_t *rings, int x, int y, int ring)
{
    uint8_t *pixels = image->pixels;
    int sum[3] = {0}, count = 0;
    for (int row = MOTE_MAX(y - 1, 0); row <= MOTE_MIN(y + 1, image->height - 1); row++)
        for (int column = MOTE_MAX(x - 1, 0); column <= MOTE_MIN(x + 1, image->width - 1);
             column++) {
            size_t at = (size_t)row * image->width + column;
            if (rings[at] >= ring)
                continue;
            for (int c = 0; c < 3; c++)
                sum[c] += pixels[at * 4 + c];
            count++;
        }
    if (!count)
        return;
    size_t at = (size_t)y * image->width + x;
    for (int c = 0; c < 3; c++)
        pixels[at * 4 + c] = (uint8_t)(sum[c] / count);
    rings[at] = (uint16_t)ring;
}

bool mote_bleed_colors(const mote_export_job *job, mote_slot *slot, int reach, mote_error *error)
{
    const mote_image *image = &slot->image;
    if (!reach || image->premultiplied || job->clip.opaque)
        return true;
    size_t count = image_pixel_count(image);
    uint16_t *rings = (uint16_t *)bytes_reuse(&slot->scratch, count * sizeof *rings);
    if (!rings)
        return mote_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        rings[i] = ((const mote_rgba8 *)image->pixels)[i].a ? 0 : UNREACHED;
    for (int ring = 1; ring <= reach; ring++)
        for (int y = 0; y < image->height; y++)
            for (int x = 0; x < image->width; x++)
                if (rings[(size_t)y * image->width + x] == UNREACHED)
                    fill_pixel(image, rings, x, y, ring);
    return true;
}
