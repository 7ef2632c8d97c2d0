// The pixels depend on neither the threads nor the instruction set.
#include "support.h"

static void run_backwards(void *user, mote_task *task, void *context, int count)
{
    while (count--)
        task(context, count);
}

static void render_two_frames(sketch *scene, mote_system system, mote_pixel_format format,
                              void *pixels)
{
    scene->renderer.system = system;
    mote_renderer *renderer = make_renderer(scene);
    for (int frame = scene->look.persist ? 0 : 1; frame < 2; frame++)
        render_to(scene, renderer, (mote_render_desc){.dt = 0.1}, pixels, format, false);
    mote_renderer_destroy(renderer);
}

static void check_every_system(sketch *scene, mote_pixel_format format)
{
    static float expected[HEIGHT][WIDTH][4];
    const mote_system systems[] = {{.simd = MOTE_SIMD_128, .threads = 2},
                                   {.simd = MOTE_SIMD_AVX2, .threads = 7},
                                   {.tasks = {run_backwards, 3}},
                                   {.simd = MOTE_SIMD_BEST}};
    add_medley(scene);
    memset(expected, 0, sizeof expected);
    render_two_frames(scene, (mote_system){.simd = MOTE_SIMD_SCALAR}, format, expected);
    for (size_t i = 0; i < MOTE_COUNT_OF(systems); i++) {
        memset(scene->pixels, 0, sizeof expected);
        render_two_frames(scene, systems[i], format, scene->pixels);
        assert_memory_equal(scene->pixels, expected, sizeof expected);
    }
}

static void plain_floats(void **state)
{
    check_every_system(*state, MOTE_PIXELS_FLOAT);
}

static void bytes_on_a_background(void **state)
{
    sketch *scene = *state;
    scene->look.background =
        (mote_background){MOTE_BACKGROUND_HORIZON, {0, 0.5f, 1, 1}, {0.2f, 0, 0, 1}, 9};
    check_every_system(scene, MOTE_PIXELS_RGBA8);
}

static void every_effect_at_once(void **state)
{
    sketch *scene = *state;
    scene->look = (mote_look){.persist = true,
                              .fade = 3,
                              .linear = true,
                              .tone_map = MOTE_TONE_MAP_ACES,
                              .exposure = -2,
                              .bloom = {0.5f, 0.6f, 0.2f},
                              .focus = {180, 220, 0.04f, 5}};
    scene->renderer.supersample = 2;
    check_every_system(scene, MOTE_PIXELS_RGBA16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sketch_test(plain_floats),
        sketch_test(bytes_on_a_background),
        sketch_test(every_effect_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
