// Hand-made lists give the CPU renderer's pixels.
#include "fixture.h"

#include "base/hash.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PIXELS = WIDTH * HEIGHT, SPRITES = 40, RUNGS = 30 };

// Over the pixels that are drawn on: the mean difference in levels of 255, and the share that are
// off by more than OUTLIER_LEVELS.
#define MOST_MEAN 1.0
#define MOST_OUTLIERS 0.02
#define OUTLIER_LEVELS 4

static const mote_look dusk = {.background.top = {0.2f, 0.2f, 0.4f, 1}};
static int mismatches;

static float random_between(float low, float high)
{
    static uint32_t count;
    return low + (high - low) * (float)(mote_mix(++count) >> 8) / (1 << 24);
}

static mote_rgba8 random_color(void)
{
    return (mote_rgba8){random_between(0, 255), random_between(0, 255), random_between(0, 255),
                        random_between(100, 255)};
}

// From specks to a third of the picture; some mirrored, some upright, half of them stretched.
static mote_batch scatter(const mote_material *material, mote_sprite sprites[SPRITES])
{
    for (int i = 0; i < SPRITES; i++) {
        float size = 0.3f * powf(130, 1 - (float)i / SPRITES);
        sprites[i] = (mote_sprite){
            .position = {random_between(-70, 70), random_between(-50, 50), random_between(-60, 40)},
            .rotation = i % 3 ? random_between(-720, 720) : 0,
            .width = i % 5 ? size : -size,
            .height = i % 2 ? size : size * random_between(0.2f, 2),
            .frame = random_between(0, (float)material->frame_count),
            .color = random_color()};
    }
    return (mote_batch){material, .sprites = sprites, .sprite_count = SPRITES};
}

static const mote_axes *tumble(mote_axes axes[SPRITES])
{
    for (int i = 0; i < SPRITES; i++) {
        float yaw = random_between(0, 7), pitch = random_between(0, 7);
        axes[i] = (mote_axes){.right = {cosf(yaw), sinf(yaw) * 0.6f, sinf(yaw) * 0.8f},
                              .up = {-sinf(yaw) * cosf(pitch),
                                     0.6f * cosf(yaw) * cosf(pitch) + 0.8f * sinf(pitch),
                                     0.8f * cosf(yaw) * cosf(pitch) - 0.6f * sinf(pitch)}};
    }
    return axes;
}

typedef struct pair {
    mote_renderer *cpu;
    picture images[2]; // the CPU's and OpenGL's
    int supersample;
} pair;

static void render_both(pair *both, const mote_draw_list *list, mote_render_desc desc)
{
    if (!both->cpu)
        both->cpu = mote_renderer_create(&(mote_renderer_desc){.width = WIDTH,
                                                               .height = HEIGHT,
                                                               .supersample = both->supersample},
                                         NULL);
    mote_image image = {&both->images[0], WIDTH, HEIGHT, .premultiplied = true};
    assert_true(mote_render(both->cpu, list, &desc, &image, NULL));
    image.pixels = &both->images[1];
    mote_error error;
    if (!mote_gl_render(gl, list, &(mote_gl_render_desc){desc, both->supersample, .image = &image},
                        &error))
        fail_msg("%s", error.message);
}

static void check_pair(pair *both, const char *name, int number, const mote_look *look,
                       mote_view view)
{
    pair empty = {0};
    render_both(&empty, &(mote_draw_list){.view = view}, (mote_render_desc){look});
    mote_renderer_destroy(empty.cpu);
    mote_renderer_destroy(both->cpu);
    mote_gl_clear(gl);
    const mote_rgba8 *cpu = *both->images[0].rows, *ours = *both->images[1].rows;
    difference off = compare_pictures(cpu, ours, *empty.images[0].rows, PIXELS, OUTLIER_LEVELS);
    char label[64];
    (void)snprintf(label, sizeof label, "%s-%d%s", name, number, is_es() ? "-es" : "");
    keep_pictures(label, cpu, ours, WIDTH, HEIGHT);
    if (off.drawn > 200 && off.mean <= MOST_MEAN && off.outliers <= MOST_OUTLIERS)
        return;
    print_error("%s: %zu pixels, mean %.3f, outliers %.4f\n", label, off.drawn, off.mean,
                off.outliers);
    mismatches++;
}

static void check_list(const char *name, int number, const mote_draw_list *list,
                       const mote_look *look)
{
    pair both = {0};
    render_both(&both, list, (mote_render_desc){look});
    check_pair(&both, name, number, look, list->view);
}

static void check_sprites(const char *name, int number, mote_material material, mote_view view,
                          bool planes, const mote_look *look)
{
    mote_sprite sprites[SPRITES];
    mote_axes axes[SPRITES];
    mote_batch batch = scatter(&material, sprites);
    batch.axes = planes ? tumble(axes) : NULL;
    check_list(name, number, &(mote_draw_list){&batch, 1, view}, look);
}

static void shapes_and_outlines(void **state)
{
    for (int shape = 0; shape <= MOTE_SHAPE_TEXTURE; shape++) {
        mote_material material = material_of(shape, MOTE_BLEND_ALPHA);
        check_sprites("shape", shape, material, flat_view, false, &dusk);
        material.outline_width = 1.5f;
        material.outline_color = (mote_color){1, 0.8f, 0, 0.9f};
        check_sprites("outline", shape, material, deep_view, false, &dusk);
    }
}

static void planes(void **state)
{
    const mote_shape shapes[] = {MOTE_SHAPE_SQUARE, MOTE_SHAPE_STAR, MOTE_SHAPE_SMOKE};
    for (int i = 0; i < 3; i++) {
        check_sprites("flat-plane", i, material_of(shapes[i], MOTE_BLEND_ALPHA), flat_view, true,
                      &dusk);
        check_sprites("deep-plane", i, material_of(shapes[i], MOTE_BLEND_ALPHA), deep_view, true,
                      &dusk);
    }
    const mote_material floor = material_of(MOTE_SHAPE_RING, MOTE_BLEND_ALPHA);
    const mote_batch under_the_eye = {
        &floor, 0, &(mote_sprite){{0, -20, 50}, 0, 90, 300, 0, {255, 255, 255, 255}},
        &(mote_axes){.right = {1, 0, 0}, .up = {0, 0, -1}}, 1};
    check_list("floor", 0, &(mote_draw_list){&under_the_eye, 1, deep_view}, &dusk);
}

static void blend_modes(void **state)
{
    const mote_material under = material_of(MOTE_SHAPE_TEXTURE, MOTE_BLEND_ADD);
    for (int blend = 0; blend <= MOTE_BLEND_SCREEN; blend++) {
        mote_material over = material_of(MOTE_SHAPE_TEXTURE, blend);
        over.intensity = blend == MOTE_BLEND_ADD ? 3 : 1;
        mote_sprite sprites[2][SPRITES];
        const mote_batch batches[] = {scatter(&under, sprites[0]), scatter(&over, sprites[1])};
        check_list("blend", blend, &(mote_draw_list){batches, 2, flat_view}, &dusk);
        check_list("blend-clear", blend, &(mote_draw_list){batches, 2, flat_view}, NULL);
    }
}

static void flipbooks(void **state)
{
    mote_material material = material_of(MOTE_SHAPE_TEXTURE, MOTE_BLEND_ALPHA);
    material.frames = quarter_frames;
    material.frame_count = 4;
    for (int variant = 0; variant < 3; variant++) {
        material.blend_frames = variant == 1;
        material.nearest = variant == 2;
        check_sprites("flipbook", variant, material, flat_view, false, &dusk);
    }
}

static void y_down(void **state)
{
    mote_view view = flat_view;
    view.up.y = -1;
    view.eye = (mote_vec3){3, 7, 0};
    check_sprites("y-down", 0, material_of(MOTE_SHAPE_TEXTURE, MOTE_BLEND_ALPHA), view, false,
                  &dusk);
}

// A wave that tapers to nothing at both ends and runs away from the eye.
static void ribbons(void **state)
{
    mote_vertex vertices[RUNGS][2];
    uint32_t indices[RUNGS - 1][6];
    for (uint32_t i = 0; i < RUNGS; i++) {
        float t = (float)i / (RUNGS - 1), half = 36 * t * (1 - t);
        mote_rgba8 color = random_color();
        for (int side = 0; side < 2; side++)
            vertices[i][side] =
                (mote_vertex){{140 * t - 70, 25 * sinf(6 * t) + (side ? -half : half), 30 - 90 * t},
                              2 * t,
                              (float)side,
                              color};
        if (i > 0)
            memcpy(indices[i - 1],
                   (uint32_t[]){2 * i - 2, 2 * i - 1, 2 * i, 2 * i, 2 * i - 1, 2 * i + 1},
                   sizeof *indices);
    }
    const mote_shape shapes[] = {MOTE_SHAPE_SQUARE, MOTE_SHAPE_GLOW, MOTE_SHAPE_TEXTURE};
    for (int i = 0; i < 6; i++) {
        const mote_material material = material_of(shapes[i / 2], MOTE_BLEND_ALPHA);
        const mote_batch batch = {&material, .ribbons = {*vertices, *indices,
                                                         sizeof vertices / sizeof **vertices,
                                                         sizeof indices / sizeof **indices}};
        check_list("ribbon", i, &(mote_draw_list){&batch, 1, i % 2 ? deep_view : flat_view}, &dusk);
    }
}

static void looks(void **state)
{
    const mote_color sky = {0, 0.5f, 1, 1}, ground = {1, 1, 1, 1};
    const mote_look all[] = {
        {.background = {MOTE_BACKGROUND_GRADIENT, sky, {1, 0, 0, 0.2f}}},
        {.background = {MOTE_BACKGROUND_HORIZON, sky, ground, 20}},
        {dusk.background, .linear = true},
        {.linear = true, .tone_map = MOTE_TONE_MAP_REINHARD, .exposure = 1},
        {dusk.background, .linear = true, .tone_map = MOTE_TONE_MAP_ACES, .bloom = {1, 0.3f, 0.3f}},
        {.bloom = {2, 0.1f, 0.05f}},
        {dusk.background, .focus = {90, 110, 0.15f, 6}},
    };
    for (int i = 0; i < (int)(sizeof all / sizeof *all); i++)
        check_sprites("look", i, material_of(MOTE_SHAPE_TEXTURE, MOTE_BLEND_ALPHA), deep_view,
                      false, &all[i]);
    check_sprites("focus", 0, material_of(MOTE_SHAPE_STAR, MOTE_BLEND_ALPHA), deep_view, true,
                  &all[6]);
}

// Motion blur; a canvas that fades; one that lasts under a changing sky; supersampling.
static void pictures_of_several_calls(void **state)
{
    const mote_material material = material_of(MOTE_SHAPE_CIRCLE, MOTE_BLEND_ALPHA);
    for (int variant = 0; variant < 4; variant++) {
        mote_look look = {dusk.background, .persist = variant == 1 || variant == 2,
                          .fade = variant == 1};
        pair both = {.supersample = variant == 3 ? 3 : 1};
        for (int call = 0; call < 4; call++) {
            mote_sprite sprites[SPRITES];
            const mote_batch batch = scatter(&material, sprites);
            look.background.top.r = 0.1f * (float)call;
            render_both(&both, &(mote_draw_list){&batch, 1, flat_view},
                        (mote_render_desc){&look, 0.3, 1, variant ? 0 : call, variant ? 1 : 4});
        }
        check_pair(&both, "calls", variant, &look, flat_view);
    }
}

static void straight_into_a_framebuffer(void **state)
{
    mote_material material = material_of(MOTE_SHAPE_TEXTURE, MOTE_BLEND_ALPHA);
    for (int crisp = 0; crisp < 2; crisp++) {
        material.nearest = crisp;
        mote_sprite sprites[SPRITES];
        const mote_batch batch = scatter(&material, sprites);
        const mote_draw_list list = {&batch, 1, deep_view};
        pair both = {0};
        render_both(&both, &list, (mote_render_desc){0});
        clear_framebuffer(0, 0, 0, 0);
        assert_true(mote_gl_draw(gl, &list, NULL, NULL));
        both.images[1] = read_framebuffer();
        check_pair(&both, "direct", crisp, NULL, deep_view);
    }
}

// Orange at half strength, in straight alpha, in rows with a gap after each.
static void image_formats(void **state)
{
    mote_material square = material_of(MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA);
    const mote_batch batch = {&square,
                              .sprites = &(mote_sprite){{0}, 0, 999, 999, 0, {255, 102, 0, 102}},
                              .sprite_count = 1};
    const mote_draw_list list = {&batch, 1, flat_view};
    uint16_t shorts[2][3][4] = {0};
    float floats[2][3][4] = {0};
    mote_image image = {shorts, 2, 2, sizeof *shorts, MOTE_PIXELS_RGBA16};
    assert_true(mote_gl_render(gl, &list, &(mote_gl_render_desc){.image = &image}, NULL));
    square.intensity = 3;
    image = (mote_image){floats, 2, 2, sizeof *floats, MOTE_PIXELS_FLOAT, true};
    assert_true(mote_gl_render(gl, &list, &(mote_gl_render_desc){.image = &image}, NULL));
    for (int channel = 0; channel < 4; channel++) {
        assert_float_equal(shorts[1][1][channel] / 65535.0f, ((float[]){1, 0.4f, 0, 0.4f})[channel],
                           0.005f);
        assert_float_equal(floats[1][1][channel], ((float[]){1.2f, 0.48f, 0, 0.4f})[channel],
                           0.002f);
        assert_true(shorts[0][2][channel] == 0 && floats[0][2][channel] == 0);
    }
}

static void sprites_that_are_not_numbers_draw_nothing(void **state)
{
    const mote_material material = material_of(MOTE_SHAPE_CIRCLE, MOTE_BLEND_ALPHA);
    const mote_rgba8 white = {255, 255, 255, 255};
    const mote_sprite sprites[] = {{{NAN, 0, 0}, 0, 9, 9, 0, white}, {{0}, NAN, 9, 8, 0, white},
                                   {{0}, 0, INFINITY, 9, 0, white},  {{0}, 0, 0, 0, 0, white},
                                   {{0, 0, 150}, 0, 9, 9, 0, white}, {{0}, 0, 9, NAN, 0, white}};
    const mote_batch batch = {&material, .sprites = sprites, .sprite_count = 6};
    assert_true(mote_gl_draw(gl, &(mote_draw_list){&batch, 1, deep_view}, NULL, NULL));
    picture drawn = read_framebuffer(), empty = {0};
    assert_memory_equal(&drawn, &empty, sizeof drawn);
}

// Last, so that one run names every picture that is off.
static void all_pictures_match(void **state)
{
    assert_int_equal(mismatches, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(shapes_and_outlines),
        GL_TEST(planes),
        GL_TEST(blend_modes),
        GL_TEST(flipbooks),
        GL_TEST(y_down),
        GL_TEST(ribbons),
        GL_TEST(looks),
        GL_TEST(pictures_of_several_calls),
        GL_TEST(straight_into_a_framebuffer),
        GL_TEST(image_formats),
        GL_TEST(sprites_that_are_not_numbers_draw_nothing),
        cmocka_unit_test(all_pictures_match),
    };
    return RUN_ON_BOTH(tests);
}
