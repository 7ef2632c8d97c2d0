// Cameras, planes and ribbons against rays cast by hand.
#include "support.h"

#define EYE 200.0f

static void billboards_shrink_with_depth_and_hide_behind_the_eye(void **state)
{
    sketch *scene = *state;
    use_perspective(scene, EYE, 10);
    mote_material *material = shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ADD);
    mote_sprite *sprite = add_sprite(scene, material, 30, 20, 16, 16, WHITE);
    for (int z = -600; z <= 100; z += 100) {
        sprite->position.z = (float)z;
        draw(scene);
        double scale = EYE / (EYE - z);
        light seen = measure_light(scene);
        assert_near(seen.total, 256 * scale * scale, 0.01);
        assert_near(seen.x, 30 * scale, 0.05);
        assert_near(seen.y, 20 * scale, 0.05);
    }
    for (int z = 191; z < 400; z += 9) {
        sprite->position = (mote_vec3){0, 0, (float)z};
        draw(scene);
        assert_near(measure_light(scene).total, 0, 0);
    }
}

static void a_y_down_view_keeps_sprites_upright(void **state)
{
    sketch *scene = *state;
    static float upright[HEIGHT][WIDTH][4];
    mote_sprite *sprite =
        add_sprite(scene, noise_material(scene, 8, 8, true), 20, 30, 50, 30, WHITE);
    sprite->rotation = 30;
    draw(scene);
    memcpy(upright, scene->pixels, sizeof upright);
    scene->list.view.up.y = -1;
    sprite->position.y = -30;
    draw(scene);
    assert_memory_equal(upright, scene->pixels, sizeof upright);
}

// Red grows with u and green with v, exactly so between the centres of the outer texels.
static mote_material *ramp_material(sketch *scene)
{
    mote_rgba8 texels[16][16];
    for (int i = 0; i < 256; i++)
        texels[i / 16][i % 16] = (mote_rgba8){i % 16 * 17, i / 16 * 17, 0, 255};
    return texture_material(scene, texels, 16, 16);
}

// A floor 30 below the eye, from x = -40 to 40, and from z = -300 (the texture's top) to 300.
static void check_floor(const sketch *scene, bool u_runs_away)
{
    int checked = 0;
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++) {
            const float *pixel = scene->pixels[row][column];
            double depth = -30 * EYE / y_of(row), x = x_of(column) * depth / EYE,
                   margin = 2 * depth / EYE;
            if (depth < scene->list.view.near_distance || depth > 560 || fabs(x) > 40 + margin)
                assert_near(pixel[3], 0, 0);
            else if (depth < 460 && fabs(x) < 40 - margin)
                assert_near(pixel[3], 1, 1e-5);
            if (depth < scene->list.view.near_distance || depth > 300 || fabs(x) > 34)
                continue;
            double across = (x + 40) / 80, along = (500 - depth) / 600;
            assert_near(pixel[u_runs_away], (across * 16 - 0.5) / 15, 0.006);
            assert_near(pixel[!u_runs_away], (along * 16 - 0.5) / 15, 0.006);
            checked++;
        }
    assert_true(checked > 2000);
}

static void a_plane_through_the_near_plane_is_textured_in_perspective(void **state)
{
    sketch *scene = *state;
    use_perspective(scene, EYE, 101);
    add_plane(scene, ramp_material(scene), (mote_sprite){{0, -30}, 0, 80, 600, 0, WHITE},
              (mote_vec3){1, 0, 0}, (mote_vec3){0, 0, -1});
    draw(scene);
    check_floor(scene, false);
}

static void triangles_through_the_near_plane_are_textured_in_perspective(void **state)
{
    sketch *scene = *state;
    use_perspective(scene, EYE, 101);
    const mote_vertex corners[] = {{{-40, -30, -300}, 0, 0, WHITE},
                                   {{40, -30, -300}, 1, 0, WHITE},
                                   {{-40, -30, 300}, 0, 1, WHITE},
                                   {{40, -30, 300}, 1, 1, WHITE}};
    add_ribbon(scene, ramp_material(scene), corners, 4);
    draw(scene);
    check_floor(scene, false);
}

static void a_ribbon_through_the_near_plane_is_textured_in_perspective(void **state)
{
    sketch *scene = *state;
    use_perspective(scene, EYE, 101);
    const mote_vertex corners[] = {{{-40, -30, -300}, 0, 0, WHITE},
                                   {{40, -30, -300}, 0, 1, WHITE},
                                   {{-40, -30, 300}, 1, 0, WHITE},
                                   {{40, -30, 300}, 1, 1, WHITE}};
    add_ribbon(scene, ramp_material(scene), corners, 4);
    draw(scene);
    check_floor(scene, true);
}

static void a_tumbling_plane_shows_its_projected_area_from_both_sides(void **state)
{
    sketch *scene = *state;
    use_perspective(scene, EYE, 1);
    mote_material *material = shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ADD);
    for (int step = 0; step < 360; step++) {
        float tilt = (float)((step - step % 3) * PI / 180), half = step % 3 == 0   ? 0.3f
                                                                   : step % 3 == 1 ? 4
                                                                                   : 30;
        float c = cosf(tilt), s = sinf(tilt);
        // Turned within the plane, so that its outline is skewed.
        mote_vec3 right = {0.8f, 0.6f * c, 0.6f * s}, up = {-0.6f, 0.8f * c, 0.8f * s};
        erase(scene);
        add_plane(scene, material, (mote_sprite){{10.2f, 5.3f}, 0, 2 * half, 2 * half, 0, WHITE},
                  right, up);
        draw(scene);
        double x[4], y[4], area = 0;
        for (int i = 0; i < 4; i++) {
            double a = i == 1 || i == 2 ? half : -half, b = i >= 2 ? half : -half;
            double scale = EYE / (EYE - a * right.z - b * up.z);
            x[i] = (10.2 + a * right.x + b * up.x) * scale;
            y[i] = (5.3 + a * right.y + b * up.y) * scale;
        }
        for (int i = 0; i < 4; i++)
            area += (x[i] * y[(i + 1) % 4] - y[i] * x[(i + 1) % 4]) / 2;
        assert_near(measure_light(scene).total, fabs(area), 0.03 * fabs(area) + 0.03 * half);
    }
}

static void shared_edges_are_blended_exactly_once(void **state)
{
    sketch *scene = *state;
    enum { SIDE = 12 };
    mote_material *material = shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ADD);
    for (int trial = 0; trial < 8; trial++) {
        if (trial == 4)
            use_perspective(scene, EYE, 1);
        // A grid past the picture's edges; in even, flat trials its vertices lie on pixels'
        // centres.
        mote_vertex grid[SIDE][SIDE];
        for (int i = 0; i < SIDE * SIDE; i++) {
            int column = i % SIDE, row = i / SIDE;
            float x = (float)column * 22 - 121 + random_in(scene, -4, 4);
            float y = (float)row * 18 - 99 + random_in(scene, -4, 4);
            float z = trial > 4 ? random_in(scene, -300, 100) : 0, scale = (EYE - z) / EYE;
            if (trial % 2 == 0 && z == 0) {
                x = floorf(x) + 0.5f;
                y = floorf(y) + 0.5f;
            }
            grid[row][column] = (mote_vertex){{x * scale, y * scale, z}, .color = WHITE};
        }
        erase(scene);
        for (int row = 0; row + 1 < SIDE; row++) {
            mote_vertex strip[2 * SIDE];
            for (int i = 0; i < 2 * SIDE; i++)
                strip[i] = grid[row + i % 2][i / 2];
            add_ribbon(scene, material, strip, 2 * SIDE);
        }
        draw(scene);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_near(scene->pixels[i / WIDTH][i % WIDTH][0], 1, 1e-5);
    }
}

static void a_ring_of_ribbon_is_even_at_any_width(void **state)
{
    sketch *scene = *state;
    enum { POINTS = 181 };
    const float widths[] = {0.05f, 0.5f, 1, 2.5f, 12}, radius = 60;
    mote_material *material = shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA);
    for (size_t w = 0; w < MOTE_COUNT_OF(widths); w++) {
        mote_vertex ring[2 * POINTS];
        for (int i = 0; i < 2 * POINTS; i++) {
            int point = i / 2;
            double angle = point % (POINTS - 1) * 2 * PI / (POINTS - 1),
                   r = radius + widths[w] * (i % 2 - 0.5);
            ring[i] = (mote_vertex){{r * cos(angle), r * sin(angle)},
                                    (float)point / POINTS,
                                    i % 2,
                                    {255, 255, 255, 102}};
        }
        erase(scene);
        add_ribbon(scene, material, ring, 2 * POINTS);
        draw(scene);
        // A ribbon thinner than a pixel is a pixel wide, and as much fainter.
        double half = fmax(widths[w], 1) / 2, alpha = 0.4 * fmin(widths[w], 1);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            double off = fabs(hypot(x_of(i % WIDTH), y_of(i / WIDTH)) - radius);
            assert_near(scene->pixels[i / WIDTH][i % WIDTH][3],
                        alpha * fmax(0, fmin(half + 0.5 - off, 1)), 0.02 * alpha);
        }
        double expected = 0.4 * 2 * PI * radius * widths[w];
        assert_near(measure_light(scene).total, expected, 0.01 * expected);
    }
}

static void a_ribbon_tapers_to_a_point_and_repeats_its_texture(void **state)
{
    sketch *scene = *state;
    const mote_vertex taper[] = {{{-80, 10}, 0, 0, WHITE},
                                 {{-80, -10}, 0, 1, WHITE},
                                 {{80, 0}, 2, 0, WHITE},
                                 {{80, 0}, 2, 1, WHITE}};
    add_ribbon(scene, shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ADD), taper, 4);
    draw(scene);
    assert_near(measure_light(scene).total, 160 * 20 / 2.0, 16);
    scene->batches[0].material = ramp_material(scene);
    draw(scene);
    assert_near(pixel_at(scene, -39.5, 0.5)[0], 0.507, 0.01);
    assert_near(pixel_at(scene, 40.5, 0.5)[0], 0.507, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sketch_test(billboards_shrink_with_depth_and_hide_behind_the_eye),
        sketch_test(a_y_down_view_keeps_sprites_upright),
        sketch_test(a_plane_through_the_near_plane_is_textured_in_perspective),
        sketch_test(triangles_through_the_near_plane_are_textured_in_perspective),
        sketch_test(a_ribbon_through_the_near_plane_is_textured_in_perspective),
        sketch_test(a_tumbling_plane_shows_its_projected_area_from_both_sides),
        sketch_test(shared_edges_are_blended_exactly_once),
        sketch_test(a_ring_of_ribbon_is_even_at_any_width),
        sketch_test(a_ribbon_tapers_to_a_point_and_repeats_its_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
