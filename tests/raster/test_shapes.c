// The built-in shapes against their geometry.
#include "support.h"

#include <stdlib.h>

// The share of a pixel inside an ellipse or rectangle, by counting points.
static double counted_coverage(const mote_sprite *sprite, bool round, int column, int row)
{
    enum { SIDE = 16 };
    double cosine = cos(sprite->rotation * PI / 180), sine = sin(sprite->rotation * PI / 180);
    int inside = 0;
    for (int down = 0; down < SIDE; down++)
        for (int across = 0; across < SIDE; across++) {
            double x = x_of(column) - 0.5 + (across + 0.5) / SIDE - sprite->position.x;
            double y = y_of(row) - 0.5 + (down + 0.5) / SIDE - sprite->position.y;
            double a = (x * cosine + y * sine) * 2 / sprite->width;
            double b = (y * cosine - x * sine) * 2 / sprite->height;
            inside += round ? a * a + b * b < 1 : fmax(fabs(a), fabs(b)) < 1;
        }
    return (double)inside / (SIDE * SIDE);
}

static void edges_match_counted_coverage(void **state)
{
    sketch *scene = *state;
    const float cases[][3] = {
        {60, 60, 0}, {90, 30, 25}, {20, 70, -140}, {4, 4, 0}, {33.3f, 7.7f, 0}};
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
            erase(scene);
            mote_material *material = shape_material(
                scene, round ? MOTE_SHAPE_CIRCLE : MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA);
            mote_sprite *sprite =
                add_sprite(scene, material, 26.3f, 10.6f, cases[i][0], cases[i][1], WHITE);
            sprite->rotation = cases[i][2];
            draw(scene);
            // A ramp differs from a pixel's true area most where the edge is slanted or bent.
            for (int row = 10; row < 120; row++)
                for (int column = 70; column < 185; column++)
                    assert_near(scene->pixels[row][column][3],
                                counted_coverage(sprite, round, column, row), round ? 0.13 : 0.08);
            double area = cases[i][0] * cases[i][1] * (round ? PI / 4 : 1);
            assert_near(measure_light(scene).total, area, 0.003 * area + 0.3);
        }
}

static void a_square_has_exactly_its_color(void **state)
{
    sketch *scene = *state;
    scene->look.background.top = (mote_color){0.3f, 0.9f, 0.1f, 1};
    mote_material *material = shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA);
    mote_sprite *sprite = add_sprite(scene, material, 0, 0, 20, 20, WHITE);
    for (int value = 0; value < 256; value++) {
        scene->look.linear = value % 2;
        sprite->rotation = (float)(value % 3 * 20);
        sprite->color = (mote_rgba8){value, 255 - value, value ^ 1, 255};
        draw_bytes(scene, false);
        assert_bytes(scene->bytes[HEIGHT / 2 + 3][WIDTH / 2], value, 255 - value, value ^ 1, 255,
                     0);
    }
}

// The mean alpha of a shape over its quad, from its picture.
static double picture_mean(const mote_texture *texture)
{
    double sum = 0;
    for (int i = 0; i < texture->width * texture->height; i++)
        sum += texture->pixels[i * 4 + 3] / 255.0;
    return sum / (texture->width * texture->height);
}

static void pictures_have_their_shapes_areas(void **state)
{
    sketch *scene = *state;
    const double star = 5 * 0.46 * sin(PI / 5), ring = PI * (1 - 0.8 * 0.8);
    const double areas[] = {[MOTE_SHAPE_CIRCLE] = PI,
                            [MOTE_SHAPE_SQUARE] = 4,
                            [MOTE_SHAPE_RING] = ring,
                            [MOTE_SHAPE_STAR] = star};
    for (int shape = 0; shape < MOTE_SHAPE_TEXTURE; shape++) {
        const mote_texture *texture =
            shape_material(scene, (mote_shape)shape, MOTE_BLEND_ADD)->texture;
        if (shape <= MOTE_SHAPE_STAR && shape != MOTE_SHAPE_GLOW)
            assert_near(4 * picture_mean(texture), areas[shape], 0.005 * areas[shape]);
        if (shape != MOTE_SHAPE_GLOW && shape != MOTE_SHAPE_SMOKE)
            continue;
        assert_true(
            texture->pixels[(texture->height / 2 * texture->width + texture->width / 2) * 4] > 150);
        for (int i = 0; i < texture->width; i++)
            assert_int_equal(texture->pixels[i * 4] | texture->pixels[i * texture->width * 4], 0);
    }
}

static void light_follows_area_at_any_size_and_place(void **state)
{
    sketch *scene = *state;
    const float sizes[] = {0.1f, 0.6f, 1, 1.4f, 1.99f, 2, 3, 4.1f, 7, 13, 40};
    for (int shape = 0; shape < MOTE_SHAPE_TEXTURE; shape++) {
        erase(scene);
        mote_material *material = shape_material(scene, (mote_shape)shape, MOTE_BLEND_ADD);
        mote_sprite *sprite = add_sprite(scene, material, 0, 0, 0, 0, WHITE);
        mote_renderer *renderer = make_renderer(scene);
        for (size_t i = 0; i < MOTE_COUNT_OF(sizes) * 12; i++) {
            float size = sprite->width = sprite->height = sizes[i / 12];
            // Across a corner that four tiles share.
            sprite->position.x = random_in(scene, 25, 29);
            sprite->position.y = random_in(scene, 9, 13);
            sprite->rotation = random_in(scene, 0, 360);
            render_to(scene, renderer, (mote_render_desc){0}, scene->pixels, MOTE_PIXELS_FLOAT,
                      true);
            light seen = measure_light(scene);
            double expected = size * size * picture_mean(material->texture);
            bool speck = size <= 1 && shape != MOTE_SHAPE_GLOW;
            assert_near(seen.total / expected, 1, speck ? 0.005 : size < 10 ? 0.08 : 0.03);
            assert_near(seen.x, sprite->position.x, 0.1 + 0.03 * size);
            assert_near(seen.y, sprite->position.y, 0.1 + 0.03 * size);
        }
        mote_renderer_destroy(renderer);
    }
}

static void a_hairline_is_even_along_its_length(void **state)
{
    sketch *scene = *state;
    mote_material *material = shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ADD);
    add_sprite(scene, material, 0, 0.2f, 190, 0.25f, WHITE)->rotation = 7;
    draw(scene);
    for (int column = 15; column < WIDTH - 15; column++) {
        double sum = 0;
        for (int row = 0; row < HEIGHT; row++)
            sum += scene->pixels[row][column][0];
        assert_near(sum, 0.25 / cos(7 * PI / 180), 0.005);
    }
}

static void outlines_lie_inside_the_edge(void **state)
{
    sketch *scene = *state;
    // An ellipse's inner curve encloses its area, less perimeter times width, plus pi width^2.
    const double perimeter = PI * (3 * 60 - sqrt((3 * 40 + 20) * (40 + 3 * 20)));
    const struct {
        mote_shape shape;
        float height;
        double area, fill;
    } cases[] = {{MOTE_SHAPE_SQUARE, 40, 80 * 40, 74 * 34},
                 {MOTE_SHAPE_CIRCLE, 80, PI * 40 * 40, PI * 37 * 37},
                 {MOTE_SHAPE_CIRCLE, 40, PI * 800, PI * 800 - 3 * perimeter + PI * 9},
                 {MOTE_SHAPE_RING, 80, PI * (1600 - 1024), PI * (37 * 37 - 35 * 35)}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases) * 2; i++) {
        erase(scene);
        scene->renderer.supersample = 1 + (int)i % 2;
        mote_material *material = shape_material(scene, cases[i / 2].shape, MOTE_BLEND_ALPHA);
        material->outline_width = 1.5f;
        material->outline_color = (mote_color){0, 1, 0, 1};
        add_sprite(scene, material, 3.3f, 1.7f, 80, cases[i / 2].height,
                   (mote_rgba8){255, 0, 0, 255})
            ->rotation = 33;
        render_to(scene, NULL, (mote_render_desc){.pixel_scale = 2}, scene->pixels,
                  MOTE_PIXELS_FLOAT, true);
        double fill = measure_light(scene).total, outline = 0;
        for (int row = 0; row < HEIGHT; row++)
            for (int column = 0; column < WIDTH; column++)
                outline += scene->pixels[row][column][1];
        assert_near(fill, cases[i / 2].fill, 0.01 * cases[i / 2].fill);
        assert_near(fill + outline, cases[i / 2].area, 0.003 * cases[i / 2].area);
    }
}

static void mirrored_sprites_give_the_mirrored_image(void **state)
{
    sketch *scene = *state;
    static uint8_t first[HEIGHT][WIDTH][4];
    for (int kind = 0; kind <= MOTE_SHAPE_TEXTURE + 1; kind++) {
        erase(scene);
        mote_material *material = kind < MOTE_SHAPE_TEXTURE
                                      ? shape_material(scene, (mote_shape)kind, MOTE_BLEND_ALPHA)
                                      : noise_material(scene, 19, 32, kind > MOTE_SHAPE_TEXTURE);
        for (int i = 0; i < 24; i++) {
            float width = expf(random_in(scene, -1, 4)),
                  height = i % 2 ? width : expf(random_in(scene, -1, 4));
            float x = random_in(scene, -90, 90), y = random_in(scene, -70, 70);
            mote_sprite *sprite =
                add_sprite(scene, material, x, y, width, height, random_color(scene));
            sprite->rotation = i % 3 ? random_in(scene, 0, 720) : 0;
        }
        draw_bytes(scene, true);
        memcpy(first, scene->bytes, sizeof first);
        for (size_t i = 0; i < scene->list.batch_count; i++) {
            mote_sprite *sprite = (mote_sprite *)scene->batches[i].sprites;
            sprite->position.x *= -1;
            sprite->rotation *= -1;
            sprite->width *= -1;
        }
        draw_bytes(scene, true);
        for (int row = 0; row < HEIGHT; row++)
            for (int column = 0; column < WIDTH; column++) {
                const uint8_t *twin = first[row][WIDTH - 1 - column];
                assert_bytes(scene->bytes[row][column], twin[0], twin[1], twin[2], twin[3], 1);
            }
    }
}

static void crisp_sprites_cover_whole_pixels(void **state)
{
    sketch *scene = *state;
    mote_material *material = shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ADD);
    material->nearest = true;
    mote_sprite *sprite = add_sprite(scene, material, 0, 0, 1, 2, WHITE);
    for (int step = 0; step < 64; step++) {
        int across = step % 8, down = step / 8;
        sprite->position = (mote_vec3){26 + (float)across / 4, 10 + (float)down / 4};
        sprite->width = step % 3 ? 1 : -1;
        draw(scene);
        light seen = measure_light(scene);
        assert_near(seen.total, 2, 0);
        assert_near(seen.x_variance, 0, 1e-9);
        assert_near(seen.y_variance, 0.25, 1e-9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sketch_test(edges_match_counted_coverage),
        sketch_test(a_square_has_exactly_its_color),
        sketch_test(pictures_have_their_shapes_areas),
        sketch_test(light_follows_area_at_any_size_and_place),
        sketch_test(a_hairline_is_even_along_its_length),
        sketch_test(outlines_lie_inside_the_edge),
        sketch_test(mirrored_sprites_give_the_mirrored_image),
        sketch_test(crisp_sprites_cover_whole_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
