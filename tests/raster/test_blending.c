// Blend modes, alpha and pixel formats against arithmetic.
#include "support.h"

#include <stdlib.h>

#define MIDDLE(pixels) ((pixels)[HEIGHT / 2][WIDTH / 2])

static double blended(mote_blend blend, double color, double alpha, double under)
{
    double source = color * alpha;
    switch (blend) {
    case MOTE_BLEND_ALPHA:
        return source + under * (1 - alpha);
    case MOTE_BLEND_ADD:
        return source + under;
    case MOTE_BLEND_PREMULTIPLIED:
        return color + under * (1 - alpha);
    case MOTE_BLEND_MULTIPLY:
        return under * (source + 1 - alpha);
    default:
        return source + under * (1 - source);
    }
}

// Each way of drawing has its own copy of the blend, so each is tried.
static void cover_middle(sketch *scene, int way, mote_blend blend, mote_rgba8 color)
{
    const mote_rgba8 tinted[] = {{255, 0, 255, 255}, WHITE};
    const mote_vertex strip[] = {{{-9, 9}, 0, 0, color},
                                 {{-9, -9}, 0, 1, color},
                                 {{9, 9}, 1, 0, color},
                                 {{9, -9}, 1, 1, color}};
    const mote_shape shapes[] = {MOTE_SHAPE_SQUARE, MOTE_SHAPE_CIRCLE, MOTE_SHAPE_CIRCLE,
                                 MOTE_SHAPE_STAR, MOTE_SHAPE_SQUARE};
    mote_material *material = way < 5    ? shape_material(scene, shapes[way], blend)
                              : way == 5 ? texture_material(scene, tinted + 1, 1, 1)
                                         : texture_material(scene, tinted, 2, 1);
    material->blend = blend;
    material->intensity = 1.25f;
    if (way == 4)
        add_ribbon(scene, material, strip, 4);
    else
        add_sprite(scene, material, way == 6 ? -16 : 0.5f, -0.5f, way == 2 ? 4 : 40,
                   way == 2 ? 4 : 40, color);
}

static void blend_modes_follow_their_formulas(void **state)
{
    sketch *scene = *state;
    const double color[] = {0.8, 0.4, 0.2}, under[] = {0.25, 0.5, 0.75};
    for (int i = 0; i < 7 * 5 * 2; i++) {
        mote_blend blend = (mote_blend)(i / 7 % 5);
        double cover = i < 35 ? 1 : 0.5;
        scene->look.background.top = (mote_color){0.25f, 0.5f, 0.75f, (float)cover};
        erase(scene);
        cover_middle(scene, i % 7, blend, (mote_rgba8){204, 102, 51, 153});
        draw(scene);
        for (int channel = 0; channel < 3; channel++)
            assert_near(MIDDLE(scene->pixels)[channel],
                        blended(blend, 1.25 * color[channel], 0.6, under[channel] * cover), 1e-5);
        bool covers = blend == MOTE_BLEND_ALPHA || blend == MOTE_BLEND_PREMULTIPLIED;
        assert_near(MIDDLE(scene->pixels)[3], covers ? 0.6 + 0.4 * cover : cover, 1e-5);
    }
}

static void many_sprites_keep_their_order(void **state)
{
    sketch *scene = *state;
    enum { COUNT = 9000 };
    static mote_sprite sprites[COUNT];
    double expected = 0;
    for (int i = 0; i < COUNT; i++) {
        // Dots and larger discs take different ways, and some lie in other tiles too.
        float size = i % 11 ? 4 : random_in(scene, 4, 150);
        sprites[i] = (mote_sprite){{0.5f, -0.5f}, 0, size, size, 0, random_color(scene)};
        sprites[i].color.a = 1;
        expected = blended(MOTE_BLEND_ALPHA, sprites[i].color.r / 255.0, 1 / 255.0, expected);
    }
    scene->renderer.system.threads = 2;
    add_sprites(scene, shape_material(scene, MOTE_SHAPE_CIRCLE, MOTE_BLEND_ALPHA), sprites, COUNT);
    draw(scene);
    assert_near(MIDDLE(scene->pixels)[0], expected, 2e-5);
}

static void light_saturates_under_smoke_as_in_a_game(void **state)
{
    sketch *scene = *state;
    scene->look.background.top.a = 1;
    mote_material *bright = shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ADD);
    bright->intensity = 3;
    add_sprite(scene, bright, 0, 0, 20, 20, WHITE);
    add_sprite(scene, shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA), 0, 0, 20, 20,
               (mote_rgba8){0, 0, 0, 153});
    draw_bytes(scene, false);
    assert_bytes(MIDDLE(scene->bytes), 102, 102, 102, 255, 0);
    draw(scene);
    assert_color(MIDDLE(scene->pixels), 1.2, 1.2, 1.2, 1, 1e-5);
}

static void straight_alpha_has_no_dark_fringes(void **state)
{
    sketch *scene = *state;
    const mote_rgba8 half = {255, 255, 255, 128};
    mote_material *square = shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA);
    add_sprite(scene, square, -10, 0, 30, 30, half)->rotation = 10;
    add_sprite(scene, square, 10, 0, 30, 30, half);
    add_sprite(scene, shape_material(scene, MOTE_SHAPE_GLOW, MOTE_BLEND_ALPHA), 60, 0, 50, 50,
               half);
    add_sprite(scene, shape_material(scene, MOTE_SHAPE_SMOKE, MOTE_BLEND_ALPHA), -60, 0, 50, 50,
               half);
    for (int trial = 0; trial < 8; trial++) {
        scene->renderer.supersample = trial % 4 + 1;
        scene->look.linear = trial >= 4;
        draw_bytes(scene, false);
        assert_bytes(scene->bytes[HEIGHT / 2][WIDTH / 2 - 15], 255, 255, 255, 128, 1);
        assert_bytes(MIDDLE(scene->bytes), 255, 255, 255, 191, 1);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const uint8_t *pixel = scene->bytes[i / WIDTH][i % WIDTH];
            if (pixel[3])
                assert_bytes(pixel, 255, 255, 255, pixel[3], 1);
        }
    }
}

static void additive_light_survives_a_transparent_background(void **state)
{
    sketch *scene = *state;
    static uint8_t layer[HEIGHT][WIDTH][4], straight[HEIGHT][WIDTH][4];
    add_sprite(scene, shape_material(scene, MOTE_SHAPE_SMOKE, MOTE_BLEND_ALPHA), -40, 0, 60, 60,
               (mote_rgba8){90, 90, 110, 200});
    add_sprite(scene, shape_material(scene, MOTE_SHAPE_CIRCLE, MOTE_BLEND_ADD), 0, 0, 80, 80,
               (mote_rgba8){128, 64, 0, 255});
    render_to(scene, NULL, (mote_render_desc){0}, layer, MOTE_PIXELS_RGBA8, true);
    render_to(scene, NULL, (mote_render_desc){0}, straight, MOTE_PIXELS_RGBA8, false);
    assert_bytes(MIDDLE(layer), 128, 64, 0, 0, 0);
    assert_bytes(MIDDLE(straight), 255, 128, 0, 128, 1);
    for (int step = 0; step <= 2; step++) {
        float grey = (float)step / 2;
        scene->look.background.top = (mote_color){grey, grey, grey, 1};
        draw_bytes(scene, false);
        for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
            int row = i / 3 / WIDTH, column = i / 3 % WIDTH,
                direct = scene->bytes[row][column][i % 3];
            const uint8_t *over = layer[row][column], *plain = straight[row][column];
            assert_near(fmin(over[i % 3] + grey * (255 - over[3]), 255), direct, 2);
            if (step == 0)
                assert_near(plain[i % 3] * plain[3] / 255.0, direct, 2);
        }
    }
}

static void formats_agree_and_keep_to_their_rows(void **state)
{
    sketch *scene = *state;
    enum { GAP = 3, STRIDE = WIDTH * 8 + GAP };
    static uint8_t padded[HEIGHT][STRIDE];
    add_sprite(scene, noise_material(scene, 16, 16, true), 50, 40, 130, 90, WHITE);
    scene->look.background =
        (mote_background){MOTE_BACKGROUND_GRADIENT, {1, 0, 0, 0.5f}, {0, 1, 1, 0.2f}};
    draw(scene);
    draw_bytes(scene, true);
    memset(padded, 0xa5, sizeof padded);
    mote_renderer *renderer = make_renderer(scene);
    mote_image image = {padded, WIDTH, HEIGHT, STRIDE, MOTE_PIXELS_RGBA16, true};
    assert_true(
        mote_render(renderer, &scene->list, &(mote_render_desc){&scene->look}, &image, NULL));
    mote_renderer_destroy(renderer);
    for (int row = 0; row < HEIGHT; row++) {
        for (int i = 0; i < WIDTH * 4; i++) {
            uint16_t wide;
            memcpy(&wide, &padded[row][i * 2], sizeof wide);
            assert_near(wide, scene->pixels[row][i / 4][i % 4] * 65535.0, 0.51);
            int narrow = scene->bytes[row][i / 4][i % 4];
            assert_near(narrow, scene->pixels[row][i / 4][i % 4] * 255.0, 0.501);
        }
        assert_memory_equal(&padded[row][STRIDE - GAP], "\xa5\xa5\xa5", GAP);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sketch_test(blend_modes_follow_their_formulas),
        sketch_test(many_sprites_keep_their_order),
        sketch_test(light_saturates_under_smoke_as_in_a_game),
        sketch_test(straight_alpha_has_no_dark_fringes),
        sketch_test(additive_light_survives_a_transparent_background),
        sketch_test(formats_agree_and_keep_to_their_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
