// Backgrounds, persistence, linear light, bloom, depth of field, motion blur and supersampling.
#include "support.h"

static mote_sprite *add_light(sketch *scene, mote_shape shape, float size, float intensity)
{
    mote_material *material = shape_material(scene, shape, MOTE_BLEND_ADD);
    material->intensity = intensity;
    return add_sprite(scene, material, 0, 0, size, size, WHITE);
}

static void a_gradient_runs_down_the_picture(void **state)
{
    sketch *scene = *state;
    scene->look.background =
        (mote_background){MOTE_BACKGROUND_GRADIENT, {1, 0, 0.5f, 1}, {0, 1, 0.5f, 1}};
    // Tiles with and without something in them are made in different ways.
    add_light(scene, MOTE_SHAPE_CIRCLE, 3, 0);
    for (int trial = 0; trial < 4; trial++) {
        scene->renderer.supersample = trial % 2 ? 3 : 1;
        scene->look.linear = trial / 2;
        draw(scene);
        for (int row = 0; row < HEIGHT; row++) {
            double down = (row + 0.5) / HEIGHT;
            assert_color(scene->pixels[row][0], 1 - down, down, 0.5, 1, 1e-4);
            assert_memory_equal(scene->pixels[row], scene->pixels[row] + 1,
                                (WIDTH - 1) * sizeof(float[4]));
        }
    }
}

static void the_horizon_follows_the_pitch(void **state)
{
    sketch *scene = *state;
    scene->look.background =
        (mote_background){MOTE_BACKGROUND_HORIZON, {0, 0.5f, 1, 1}, {1, 1, 1, 1}, 12};
    use_perspective(scene, 200, 1);
    for (int trial = 0; trial < 10; trial++) {
        int degrees = trial / 2 * 10 - 20;
        float pitch = (float)(degrees * PI / 180), y = trial % 2 ? -1 : 1;
        scene->list.view.forward = (mote_vec3){0, y * sinf(pitch), -cosf(pitch)};
        scene->list.view.up = (mote_vec3){0, y * cosf(pitch), sinf(pitch)};
        draw(scene);
        for (int row = 0; row < HEIGHT; row++) {
            double sky = fmax(0, fmin((degrees + atan(y_of(row) / 200) * 180 / PI) / 12, 1));
            assert_color(scene->pixels[row][7], 1 - sky, 1 - sky / 2, 1, 1, 1e-4);
        }
    }
}

static void a_canvas_persists_fades_and_clears(void **state)
{
    sketch *scene = *state;
    scene->look = (mote_look){.background.top = {1, 1, 1, 1}, .persist = true};
    mote_renderer *renderer = make_renderer(scene);
    add_sprite(scene, shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA), 0, 0, 9, 9,
               (mote_rgba8){0, 51, 255, 255});
    render_to(scene, renderer, (mote_render_desc){0}, NULL, MOTE_PIXELS_FLOAT, true);
    erase(scene);
    render_to(scene, renderer, (mote_render_desc){.dt = 5}, scene->pixels, MOTE_PIXELS_FLOAT, true);
    assert_color(pixel_at(scene, 0, 0), 0, 0.2, 1, 1, 1e-6);
    scene->look.fade = 2;
    for (int frame = 1; frame <= 10; frame++)
        render_to(scene, renderer, (mote_render_desc){.dt = frame / 110.0}, scene->pixels,
                  MOTE_PIXELS_FLOAT, true);
    assert_color(pixel_at(scene, 0, 0), 1 - exp(-1), 1 - 0.8 * exp(-1), 1, 1, 1e-5);
    assert_color(pixel_at(scene, 50, 0), 1, 1, 1, 1, 0);
    mote_renderer_clear(renderer);
    render_to(scene, renderer, (mote_render_desc){0}, scene->pixels, MOTE_PIXELS_FLOAT, true);
    assert_color(pixel_at(scene, 0, 0), 1, 1, 1, 1, 0);
    mote_renderer_destroy(renderer);
}

static void linear_light_blends_decoded_values(void **state)
{
    sketch *scene = *state;
    scene->look = (mote_look){.background.top = {0.2f, 0.4f, 0.02f, 1}, .linear = true};
    add_sprite(scene, texture_material(scene, (uint8_t[]){102, 51, 153, 153}, 1, 1), 0, 0, 20, 20,
               (mote_rgba8){255, 204, 102, 255});
    draw(scene);
    const double texel[] = {2 / 3.0, 1 / 3.0, 1}, tint[] = {1, 0.8, 0.4},
                 under[] = {0.2, 0.4, 0.02};
    for (int i = 0; i < 3; i++) {
        double mixed =
            0.6 * srgb_decoded(texel[i]) * srgb_decoded(tint[i]) + 0.4 * srgb_decoded(under[i]);
        assert_near(pixel_at(scene, 0, 0)[i], srgb_encoded(mixed), 5e-5);
    }
}

static void exposure_and_tone_maps_follow_their_curves(void **state)
{
    sketch *scene = *state;
    scene->look.linear = true;
    add_light(scene, MOTE_SHAPE_SQUARE, 20, 0.75f);
    for (int trial = 0; trial < 2 * 3 * 12; trial++) {
        int stops = trial / 6 - 8;
        scene->look.background.top.a = (float)(trial % 2);
        scene->look.tone_map = (mote_tone_map)(trial / 2 % 3);
        scene->look.exposure = (float)stops;
        draw(scene);
        double x = ldexp(0.75, stops);
        double mapped[] = {x, x / (1 + x),
                           fmin(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1)};
        assert_near(pixel_at(scene, 0, 0)[1], srgb_encoded(mapped[scene->look.tone_map]), 3e-5);
    }
}

static void bloom_spreads_the_excess_light_evenly(void **state)
{
    sketch *scene = *state;
    mote_sprite *sprite = add_light(scene, MOTE_SHAPE_SQUARE, 4, 5);
    scene->look.bloom.strength = 0.5f;
    scene->look.bloom.threshold = 1;
    double last_variance = 0;
    for (int radius = 4; radius <= 20; radius += 4) {
        scene->look.bloom.radius = (float)radius / HEIGHT;
        sprite->position = (mote_vec3){(float)radius / 4, 1};
        draw(scene);
        light seen = measure_light(scene);
        assert_near(seen.total, 16 * (5 + 0.5 * 4), 0.1);
        assert_near(seen.x, sprite->position.x, 0.1);
        assert_near(seen.y, 1, 0.1);
        assert_near(seen.x_variance / seen.y_variance, 1, 0.1);
        assert_true(seen.x_variance > last_variance);
        last_variance = seen.x_variance;
    }
    // Round: these two pixels are equally far from the light.
    assert_near(pixel_at(scene, 5 + 12.5, 1 + 9.5)[0] / pixel_at(scene, 5 + 15.5, 1 + 2.5)[0], 1,
                0.12);
    for (int x = 8; x < 45; x++)
        assert_true(pixel_at(scene, x + 1, 1)[0] < pixel_at(scene, x, 1)[0]);
    scene->look.bloom.threshold = 5;
    draw(scene);
    assert_near(measure_light(scene).total, 16 * 5, 1e-3);
}

static void blur_grows_with_distance_from_the_sharp_band(void **state)
{
    sketch *scene = *state;
    scene->look.focus.near_distance = 100;
    scene->look.focus.far_distance = 120;
    scene->look.focus.blur = 0.25f;
    scene->look.focus.max_blur = 20;
    const mote_shape shapes[] = {MOTE_SHAPE_CIRCLE, MOTE_SHAPE_SNOWFLAKE, MOTE_SHAPE_GLOW};
    for (int trial = 0; trial < 6; trial++) {
        erase(scene);
        mote_sprite *sprite = add_light(scene, shapes[trial / 2], trial % 2 ? 40 : 3, 1);
        sprite->position = (mote_vec3){0.3f, 0.2f, -110};
        mote_renderer *renderer = make_renderer(scene);
        render_to(scene, renderer, (mote_render_desc){0}, scene->pixels, MOTE_PIXELS_FLOAT, true);
        light sharp = measure_light(scene);
        for (int depth = 0; depth < 220; depth += 4) {
            sprite->position.z = (float)-depth;
            render_to(scene, renderer, (mote_render_desc){0}, scene->pixels, MOTE_PIXELS_FLOAT,
                      true);
            light seen = measure_light(scene);
            // A disc of radius r adds r^2 / 4 to the variance along each axis.
            double radius = fmin(0.25 * fmax(0, fmax(100 - depth, depth - 120)), 20);
            double spread = sqrt(sharp.x_variance + radius * radius / 4);
            assert_near(sqrt(seen.x_variance), spread, radius == 0 ? 1e-9 : 0.06 * spread + 0.15);
            assert_near(seen.total, sharp.total, 0.06 * sharp.total);
        }
        mote_renderer_destroy(renderer);
    }
}

static void a_blurred_square_stays_solid_in_the_middle(void **state)
{
    sketch *scene = *state;
    scene->look.focus.blur = 1;
    mote_sprite *sprite = add_sprite(
        scene, shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA), 0, 0, 60, 60, WHITE);
    for (int step = 0; step < 50; step++) {
        sprite->position.z = -0.4f * (float)step;
        draw(scene);
        assert_color(pixel_at(scene, 0, 0), 1, 1, 1, 1, 0.01);
    }
}

static void motion_blur_is_the_mean_of_its_samples(void **state)
{
    sketch *scene = *state;
    mote_sprite *sprite = add_sprite(
        scene, shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA), 0, 0, 30, 30, WHITE);
    mote_renderer *renderer = make_renderer(scene);
    for (int i = 0; i < 10; i++) {
        sprite->position.x = (float)(i % 5 * 10 - (i < 5 ? 70 : 0));
        render_to(scene, renderer, (mote_render_desc){.sample = i % 5, .sample_count = 5},
                  scene->pixels, MOTE_PIXELS_FLOAT, true);
    }
    mote_renderer_destroy(renderer);
    const double samples[] = {0, 0, 1, 2, 3, 3, 3, 2, 1, 0};
    for (int i = 0; i < 10; i++) {
        double share = samples[i] / 5;
        assert_color(pixel_at(scene, i * 10 - 30, 0), share, share, share, share, 1e-6);
    }
}

static void supersampling_keeps_upright_edges_exact(void **state)
{
    sketch *scene = *state;
    add_sprite(scene, shape_material(scene, MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA), 10.2f, -4.1f, 171,
               120, WHITE);
    for (int side = 1; side <= 8; side++) {
        scene->renderer.supersample = side;
        draw(scene);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            double across = fmax(0, fmin(86 - fabs(x_of(i % WIDTH) - 10.2), 1));
            double down = fmax(0, fmin(60.5 - fabs(y_of(i / WIDTH) + 4.1), 1));
            assert_near(scene->pixels[i / WIDTH][i % WIDTH][3], across * down, 1e-4);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sketch_test(a_gradient_runs_down_the_picture),
        sketch_test(the_horizon_follows_the_pitch),
        sketch_test(a_canvas_persists_fades_and_clears),
        sketch_test(linear_light_blends_decoded_values),
        sketch_test(exposure_and_tone_maps_follow_their_curves),
        sketch_test(bloom_spreads_the_excess_light_evenly),
        sketch_test(blur_grows_with_distance_from_the_sharp_band),
        sketch_test(a_blurred_square_stays_solid_in_the_middle),
        sketch_test(motion_blur_is_the_mean_of_its_samples),
        sketch_test(supersampling_keeps_upright_edges_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
