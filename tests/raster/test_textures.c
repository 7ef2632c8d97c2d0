// Decoding, filtering, mip-maps and flipbooks.
#include "support.h"

#include "effect/texture.h"

#include <stdlib.h>

static void png_is_premultiplied_once(void **state)
{
    sketch *scene = *state;
    const uint8_t straight[] = {255, 128, 0, 128, 9, 9, 9, 0, 1, 2, 3, 255};
    size_t size;
    const uint8_t *file = encode_png(scene, straight, 3, 1, 4, &size);
    const mote_texture *texture = mote_texture_decode(&scene->arena, file, size, false, NULL);
    assert_memory_equal(texture->pixels, ((uint8_t[]){128, 64, 0, 128, 0, 0, 0, 0, 1, 2, 3, 255}),
                        12);
    const mote_texture *kept = mote_texture_decode(&scene->arena, file, size, true, NULL);
    assert_memory_equal(kept->pixels, straight, 12);
    assert_true(kept->id != texture->id);
    assert_true(mote_texture_decode(&scene->arena, file, size, false, NULL)->id == texture->id);

    file = encode_png(scene, straight, 1, 3, 4, &size);
    assert_true(mote_texture_decode(&scene->arena, file, size, false, NULL)->id != texture->id);
    file = encode_png(scene, (uint8_t[]){100, 51}, 1, 1, 2, &size);
    assert_bytes(mote_texture_decode(&scene->arena, file, size, false, NULL)->pixels, 20, 20, 20,
                 51, 0);
}

static void other_formats_are_refused_with_the_remedy(void **state)
{
    sketch *scene = *state;
    mote_error error;
    assert_null(
        mote_texture_decode(&scene->arena, "\xff\xd8\xff\xe0\0\x10JFIF", 10, false, &error));
    assert_non_null(strstr(error.message, "save the texture as PNG"));
}

static void a_large_image_is_refused_by_its_header(void **state)
{
    sketch *scene = *state;
    size_t size;
    uint8_t *file = encode_png(scene, (uint8_t[]){0}, 1, 1, 1, &size);
    file[18] = 0x20; // the width's third byte
    mote_error error;
    assert_null(mote_texture_decode(&scene->arena, file, size, false, &error));
    assert_int_equal(error.status, MOTE_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "8193x1"));
}

static void damaged_files_and_short_memory_give_errors(void **state)
{
    sketch *scene = *state;
    size_t size;
    const uint8_t *file =
        encode_png(scene, noise_material(scene, 5, 4, true)->texture->pixels, 5, 4, 4, &size);
    mote_error error;
    // The last 12 bytes are the end marker.
    for (size_t length = 0; length < size - 12; length++) {
        uint8_t *cut = malloc(length + 1);
        memcpy(cut + 1, file, length);
        assert_null(mote_texture_decode(&scene->arena, cut + 1, length, false, &error));
        assert_int_equal(error.status, MOTE_ERROR_INVALID);
        free(cut);
    }
    for (long allowed = 0, decoded = false; !decoded; allowed++) {
        rationed_memory memory = {allowed};
        mote_arena arena = {ration(&memory)};
        decoded = mote_texture_decode(&arena, file, size, false, &error) != NULL;
        assert_true(decoded || error.status == MOTE_ERROR_MEMORY);
        mote_arena_release(&arena);
        assert_int_equal(memory.held, 0);
    }
}

static double texel_at(const mote_texture *texture, double u, double v, int channel)
{
    int x = (int)fmax(0, fmin(u, texture->width - 1)),
        y = (int)fmax(0, fmin(v, texture->height - 1));
    return texture->pixels[(y * texture->width + x) * 4 + channel] / 255.0;
}

static double bilinear_at(const mote_texture *texture, double u, double v, int channel)
{
    double x = floor(u - 0.5), y = floor(v - 0.5), a = u - 0.5 - x, b = v - 0.5 - y;
    return (1 - b) * ((1 - a) * texel_at(texture, x, y, channel) +
                      a * texel_at(texture, x + 1, y, channel)) +
           b * ((1 - a) * texel_at(texture, x, y + 1, channel) +
                a * texel_at(texture, x + 1, y + 1, channel));
}

static void magnified_textures_match_a_reference(void **state)
{
    sketch *scene = *state;
    const double tint[] = {0.8, 0.8 * 0.6, 0.8 * 0.2, 0.8}, angle = 0.6;
    for (int mode = 0; mode < 4; mode++) {
        erase(scene);
        mote_material *material = noise_material(scene, 13, 9, mode & 1);
        material->nearest = mode & 2;
        add_sprite(scene, material, 5, -3, 120, 70, (mote_rgba8){255, 153, 51, 204})->rotation =
            (float)(angle * 180 / PI);
        draw(scene);
        for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
            int column = i / 4 % WIDTH, row = i / 4 / WIDTH, channel = i % 4;
            double x = x_of(column) - 5, y = y_of(row) + 3;
            double across = x * cos(angle) + y * sin(angle), up = y * cos(angle) - x * sin(angle);
            double u = (across / 120 + 0.5) * 13, v = (0.5 - up / 70) * 9;
            double inside = fmin(60 - fabs(across), 35 - fabs(up));
            bool on_border = fmin(fabs(u - round(u)), fabs(v - round(v))) < 0.01;
            if (fabs(inside) < 0.5 || (material->nearest && on_border))
                continue;
            double texel =
                (material->nearest ? texel_at : bilinear_at)(material->texture, u, v, channel);
            assert_near(scene->pixels[row][column][channel], inside > 0 ? texel * tint[channel] : 0,
                        1.5 / 255);
        }
    }
}

static mote_material *stripes_material(sketch *scene, int side, bool checkered)
{
    uint32_t *texels = mote_arena_alloc(&scene->arena, (size_t)side * side, sizeof *texels);
    for (int i = 0; i < side * side; i++)
        texels[i] = (checkered ? i % side + i / side : i % side / 8) % 2 ? UINT32_MAX : 0;
    return texture_material(scene, texels, side, side);
}

static void fine_patterns_shrink_to_their_mean(void **state)
{
    sketch *scene = *state;
    for (int side = 255; side <= 256; side++) {
        erase(scene);
        mote_sprite *sprite =
            add_sprite(scene, stripes_material(scene, side, true), 0.3f, 0.1f, 0, 0, WHITE);
        sprite->rotation = 17;
        for (int size = 12; size < 80; size += 7) {
            sprite->width = sprite->height = (float)size;
            draw(scene);
            for (int x = -3; x <= 3; x++)
                assert_near(pixel_at(scene, x, 1)[3], 0.5, 0.02);
        }
    }
}

static void a_flattened_sprite_stays_sharp_along_its_length(void **state)
{
    sketch *scene = *state;
    add_sprite(scene, stripes_material(scene, 128, false), 0, 0, 128, 4, WHITE);
    draw(scene);
    for (int x = 0; x < 128; x++)
        assert_near(pixel_at(scene, x - 63.5, 0.5)[3], x / 8 % 2, 0.01);
}

// Red, green and blue frames, side by side.
static mote_material *flipbook_material(sketch *scene)
{
    static const mote_frame frames[] = {
        {0, 0, 1 / 3.0f, 1}, {1 / 3.0f, 0, 2 / 3.0f, 1}, {2 / 3.0f, 0, 1, 1}};
    uint8_t texels[11][33][4] = {0};
    for (int i = 0; i < 11 * 33; i++)
        texels[i / 33][i % 33][i % 33 / 11] = texels[i / 33][i % 33][3] = 255;
    mote_material *material = texture_material(scene, texels, 33, 11);
    material->frames = frames;
    material->frame_count = 3;
    return material;
}

static void frames_do_not_bleed(void **state)
{
    sketch *scene = *state;
    mote_material *material = flipbook_material(scene);
    for (int i = 0; i < 12; i++) {
        float size = 0.4f * powf(1.7f, (float)i);
        mote_sprite *sprite =
            add_sprite(scene, material, (float)(i * 15 - 90), 0, size, size, WHITE);
        sprite->frame = 1.9f;
        sprite->rotation = (float)i * 31;
    }
    draw(scene);
    assert_near(measure_light(scene).total, 0, 0);
    assert_color(pixel_at(scene, 75, 0), 0, 1, 0, 1, 1e-5);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_near(scene->pixels[i / WIDTH][i % WIDTH][2], 0, 0);
}

static void frames_blend_and_wrap(void **state)
{
    sketch *scene = *state;
    mote_material *material = flipbook_material(scene);
    material->blend_frames = true;
    add_sprite(scene, material, -50, 0, 30, 30, WHITE)->frame = 0.25f;
    add_sprite(scene, material, 0, 0, 30, 30, WHITE)->frame = 2;
    add_sprite(scene, material, 50, 0, 7, 7, WHITE)->frame = 2.5f;
    draw(scene);
    assert_color(pixel_at(scene, -50, 0), 0.75, 0.25, 0, 1, 1e-5);
    assert_color(pixel_at(scene, 0, 0), 0, 0, 1, 1, 1e-5);
    assert_color(pixel_at(scene, 50, 0), 0.5, 0, 0.5, 1, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sketch_test(png_is_premultiplied_once),
        sketch_test(other_formats_are_refused_with_the_remedy),
        sketch_test(a_large_image_is_refused_by_its_header),
        sketch_test(damaged_files_and_short_memory_give_errors),
        sketch_test(magnified_textures_match_a_reference),
        sketch_test(fine_patterns_shrink_to_their_mean),
        sketch_test(a_flattened_sprite_stays_sharp_along_its_length),
        sketch_test(frames_do_not_bleed),
        sketch_test(frames_blend_and_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
