// Gives the image shape its tables: image.place(i) and image.color(i) for each opaque pixel.
#include "compile/lowering.h"

#define HALF_OPAQUE 128

typedef struct image_tables {
    mote_op_data columns[2], colors[2]; // x and y; red with green, and blue with alpha
} image_tables;

static mote_term look_up_pair(mote_compiler *compiler, const mote_op_data tables[2],
                              mote_term pixel)
{
    mote_ref index = MOTE_NODE(&compiler->graph, TO_INT, pixel.part[0]);
    mote_term pair = {2};
    for (int i = 0; i < 2; i++)
        pair.part[i] =
            mote_node_with(&compiler->graph, MOTE_OP_TABLE, (mote_ref[4]){index}, tables[i]);
    return pair;
}

static mote_term place_of_pixel(mote_compiler *compiler, const void *tables, mote_term pixel)
{
    return mote_resize(compiler,
                       look_up_pair(compiler, ((const image_tables *)tables)->columns, pixel), 3,
                       MOTE_ZERO);
}

static mote_term color_of_pixel(mote_compiler *compiler, const void *tables, mote_term pixel)
{
    mote_let(compiler, "pairs",
             look_up_pair(compiler, ((const image_tables *)tables)->colors, pixel));
    return mote_eval(compiler, "vec4(mod(pairs, 256), floor(pairs / 256)).xzyw / 255");
}

static float straight_byte(const uint8_t *pixel, int channel)
{
    int rounded = (pixel[channel] * 255 + pixel[3] / 2) / pixel[3];
    return (float)MOTE_MIN(rounded, 255);
}

static bool fill_tables(mote_graph *graph, const mote_texture *image, size_t count,
                        image_tables *tables)
{
    float *x = mote_table(graph, count, 1, &tables->columns[0]),
          *y = mote_table(graph, count, 1, &tables->columns[1]);
    float *red_green = mote_table(graph, count, 1, &tables->colors[0]),
          *blue_alpha = mote_table(graph, count, 1, &tables->colors[1]);
    if (!x || !y || !red_green || !blue_alpha)
        return false;
    const uint8_t *pixel = image->pixels;
    for (int row = 0; row < image->height; row++)
        for (int column = 0; column < image->width; column++, pixel += 4) {
            if (pixel[3] < HALF_OPAQUE)
                continue;
            *x++ = (float)column + 0.5f - (float)image->width / 2;
            *y++ = (float)image->height / 2 - (float)row - 0.5f;
            *red_green++ = straight_byte(pixel, 0) + 256 * straight_byte(pixel, 1);
            *blue_alpha++ = straight_byte(pixel, 2) + 256 * (float)pixel[3];
        }
    return true;
}

void mote_bind_image(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_build *build = lowering->build;
    const mote_json *name = mote_json_get(mote_json_get(lowering->object.json, "shape"), "image");
    const mote_texture *image =
        name ? mote_load_texture(build, name, build->path, name->string, false) : NULL;
    if (!image)
        return;
    size_t count = 0;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        count += image->pixels[i * 4 + 3] >= HALF_OPAQUE;
    build->texels += count * 4;
    if (!count || count > MOTE_MAX_IMAGE_POINTS || build->texels > MOTE_MAX_TEXELS) {
        mote_fail_at(&build->source, count ? MOTE_ERROR_LIMIT : MOTE_ERROR_INVALID, name->offset,
                     count ? "this image has too many opaque pixels"
                           : "this image has no opaque pixel");
        return;
    }
    image_tables *tables = mote_arena_alloc(&build->scratch, 1, sizeof *tables);
    if (!tables || !fill_tables(&compiler->graph, image, count, tables)) {
        mote_source_out_of_memory(&build->source);
        return;
    }
    mote_set(compiler, "pixels", mote_constant(compiler, (float)count));
    mote_bind(compiler, (mote_binding){MOTE_NAME("image.place"), MOTE_FOR_ENGINE,
                                       .call = place_of_pixel, .data = tables});
    mote_bind(compiler, (mote_binding){MOTE_NAME("image.color"), MOTE_FOR_ENGINE,
                                       .call = color_of_pixel, .data = tables});
}
