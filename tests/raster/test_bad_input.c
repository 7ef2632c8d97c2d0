// Numbers that are not finite or absurd, bad arguments, and short memory.
#include "support.h"

static const float oddities[] = {NAN, INFINITY, -INFINITY, 3e38f, -1e20f, 1e9f, 1e-30f, 1e-44f, 0};

static float random_oddity(sketch *scene)
{
    return oddities[(size_t)random_in(scene, 0, 1000) % MOTE_COUNT_OF(oddities)];
}

// Spoils about one in `rarity` of the first `fields` floats of each item.
static void spoil(sketch *scene, const void *items, size_t count, size_t size, size_t fields,
                  float rarity)
{
    for (size_t i = 0; items && i < count * fields; i++)
        if (random_in(scene, 0, rarity) < 1)
            ((float *)((uint8_t *)items + i / fields * size))[i % fields] = random_oddity(scene);
}

static void assert_finite_pixels(const sketch *scene)
{
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        assert_true(isfinite(scene->pixels[i / 4 / WIDTH][i / 4 % WIDTH][i % 4]));
}

static void odd_geometry_leaves_finite_pixels(void **state)
{
    sketch *scene = *state;
    add_medley(scene);
    for (size_t i = 0; i < scene->list.batch_count; i++) {
        const mote_batch *batch = &scene->batches[i];
        spoil(scene, batch->sprites, batch->sprite_count, sizeof(mote_sprite), 7, 12);
        spoil(scene, batch->axes, batch->sprite_count, sizeof(mote_axes), 8, 30);
        spoil(scene, batch->ribbons.vertices, batch->ribbons.vertex_count, sizeof(mote_vertex), 5,
              20);
        if (!batch->sprite_count)
            ((uint32_t *)batch->ribbons.indices)[i % 30] = UINT32_MAX - (uint32_t)i;
    }
    for (int trial = 0; trial < 4; trial++) {
        scene->renderer.system.simd = trial % 2 ? MOTE_SIMD_128 : MOTE_SIMD_BEST;
        scene->look.focus.blur = trial == 1 ? 0.01f : 0;
        if (trial == 2)
            scene->list.view = (mote_view){{0}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, false, 90};
        draw(scene);
        assert_finite_pixels(scene);
    }
}

static void odd_settings_leave_finite_pixels(void **state)
{
    sketch *scene = *state;
    add_medley(scene);
    for (size_t i = 0; i < scene->list.batch_count; i++)
        scene->batches[i].sprite_count = MOTE_MIN(scene->batches[i].sprite_count, 3);
    mote_view view = scene->list.view;
    mote_renderer *renderer = make_renderer(scene);
    for (int trial = 0; trial < 60; trial++) {
        mote_look *look = &scene->look;
        mote_material *material = (mote_material *)scene->batches[trial].material;
        *look = (mote_look){{(mote_background_type)(trial % 3), {1, 0, 0, 1}, {0, 1, 0, 0.5f}, 9},
                            trial % 2,
                            1,
                            trial % 4 == 0,
                            (mote_tone_map)(trial % 5 % 3),
                            1,
                            {1, 1, 0.1f},
                            {100, 200, 0.01f, 5}};
        scene->list.view = view;
        spoil(scene, &look->background.top, 1, 0, 9, 9);
        spoil(scene, &look->fade, 1, 0, 1, 3);
        spoil(scene, &look->exposure, 1, 0, 8, 5);
        spoil(scene, &material->intensity, 1, 0, 6, 3);
        spoil(scene, &scene->list.view, 1, 0, 12, 30);
        spoil(scene, &scene->list.view.half_height, 1, 0, 2, 5);
        render_to(scene, renderer, (mote_render_desc){.dt = 1}, scene->pixels, MOTE_PIXELS_FLOAT,
                  false);
        assert_finite_pixels(scene);
    }
    mote_renderer_destroy(renderer);
}

static void huge_sprites_fill_the_picture(void **state)
{
    sketch *scene = *state;
    enum { COUNT = 700 };
    static mote_sprite sprites[COUNT];
    for (int i = 0; i < COUNT; i++)
        sprites[i] = (mote_sprite){{0},
                                   (float)(i % 2 * i),
                                   powf(10, (float)(3 + i % 35)),
                                   powf(10, (float)(3 + i % 35)),
                                   0,
                                   WHITE};
    for (int shape = MOTE_SHAPE_CIRCLE; shape <= MOTE_SHAPE_SQUARE; shape++) {
        erase(scene);
        add_sprites(scene, shape_material(scene, (mote_shape)shape, MOTE_BLEND_ADD), sprites,
                    COUNT);
        draw(scene);
        assert_near(measure_light(scene).total, (double)COUNT * WIDTH * HEIGHT, 1);
    }
}

static void bad_arguments_are_refused_with_their_cause(void **state)
{
    sketch *scene = *state;
    mote_error error;
    assert_null(mote_renderer_create(NULL, &error));
    assert_null(mote_renderer_create(&(mote_renderer_desc){.width = 16385, .height = 1}, &error));
    assert_non_null(strstr(error.message, "16384"));
    assert_null(mote_renderer_create(
        &(mote_renderer_desc){.width = 1, .height = 1, .supersample = 9}, &error));
    assert_int_equal(error.status, MOTE_ERROR_LIMIT);

    mote_renderer *renderer = make_renderer(scene);
    const struct {
        mote_render_desc desc;
        mote_image image;
        const char *cause;
    } cases[] = {{{0}, {scene->bytes, WIDTH, HEIGHT - 1}, "202x149"},
                 {{0}, {scene->bytes, WIDTH, HEIGHT, WIDTH}, "stride"},
                 {{0}, {NULL, WIDTH, HEIGHT}, "no pixels"},
                 {{.dt = NAN}, {scene->bytes, WIDTH, HEIGHT}, "dt"},
                 {{.sample = 1, .sample_count = 2}, {scene->bytes, WIDTH, HEIGHT}, "out of turn"},
                 {{0}, {scene->bytes, WIDTH, HEIGHT}, "batch 0"}};
    add_sprite(scene, NULL, 0, 0, 1, 1, WHITE);
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_false(mote_render(renderer, &scene->list, &cases[i].desc, &cases[i].image, &error));
        assert_non_null(strstr(error.message, cases[i].cause));
    }
    mote_renderer_destroy(renderer);
}

static void any_allocation_may_fail(void **state)
{
    sketch *scene = *state;
    static uint8_t expected[HEIGHT][WIDTH][4];
    const mote_vertex strip[] = {
        {{0, 9}, 0, 0, WHITE}, {{0, 0}, 0, 1, WHITE}, {{9, 9}, 1, 0, WHITE}};
    mote_material *material = noise_material(scene, 3, 2, true);
    add_sprite(scene, material, 0, 0, 50, 50, WHITE);
    add_ribbon(scene, material, strip, 3);
    scene->look = (mote_look){.persist = true, .bloom = {1, 0, 0.1f}, .focus = {5, 6, 1}};
    render_to(scene, NULL, (mote_render_desc){0}, expected, MOTE_PIXELS_RGBA8, false);
    rationed_memory memory = {-1};
    for (long allowed = 0; memory.left < 0; allowed += 1 + allowed / 50) {
        memory.left = allowed;
        scene->renderer.system.allocator = ration(&memory);
        mote_error error = {0};
        mote_renderer *renderer = mote_renderer_create(&scene->renderer, &error);
        mote_image image = {scene->bytes, WIDTH, HEIGHT};
        mote_render_desc desc = {&scene->look};
        // A refused call leaves nothing behind that spoils the next.
        if (renderer && !mote_render(renderer, &scene->list, &desc, &image, &error))
            assert_true(mote_render(renderer, &scene->list, &desc, &image, NULL));
        assert_int_equal(error.status, memory.left < 0 ? MOTE_ERROR_MEMORY : MOTE_OK);
        if (renderer)
            assert_memory_equal(scene->bytes, expected, sizeof expected);
        mote_renderer_destroy(renderer);
        assert_int_equal(memory.held, 0);
    }
}

static void later_frames_allocate_nothing_and_idle_textures_are_dropped(void **state)
{
    sketch *scene = *state;
    rationed_memory memory = {-1};
    scene->renderer.system.allocator = ration(&memory);
    mote_renderer *renderer = make_renderer(scene);
    add_medley(scene);
    render_to(scene, renderer, (mote_render_desc){0}, scene->bytes, MOTE_PIXELS_RGBA8, false);
    rationed_memory before = memory;
    render_to(scene, renderer, (mote_render_desc){0}, scene->bytes, MOTE_PIXELS_RGBA8, false);
    assert_int_equal(memory.left, before.left);
    erase(scene);
    for (int frame = 0; frame < 700; frame++)
        render_to(scene, renderer, (mote_render_desc){0}, scene->bytes, MOTE_PIXELS_RGBA8, false);
    assert_true(memory.held < before.held / 2);
    mote_renderer_destroy(renderer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sketch_test(odd_geometry_leaves_finite_pixels),
        sketch_test(odd_settings_leave_finite_pixels),
        sketch_test(huge_sprites_fill_the_picture),
        sketch_test(bad_arguments_are_refused_with_their_cause),
        sketch_test(any_allocation_may_fail),
        sketch_test(later_frames_allocate_nothing_and_idle_textures_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
