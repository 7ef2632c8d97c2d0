// Drawing into a game's frame: its matrix, its layers, its depth buffer.
#include "fixture.h"

#include <math.h>
#include <string.h>

#define CENTRE(image) ((image).rows[HEIGHT / 2][WIDTH / 2])

static const mote_rgba8 white = {255, 255, 255, 255};

typedef struct matrix {
    float m[16];
} matrix;

// For deep_view, as gluPerspective and gluLookAt make it. Swapping the planes reverses depth.
static matrix perspective(float near_plane, float far_plane)
{
    float a = (far_plane + near_plane) / (near_plane - far_plane);
    float b = 2 * far_plane * near_plane / (near_plane - far_plane);
    return (matrix){{[0] = 200.0f / WIDTH,
                     [5] = 200.0f / HEIGHT,
                     [10] = a,
                     [11] = -1,
                     [14] = b - 100 * a,
                     [15] = 100}};
}

// For flat_view, from z = 50 to z = -50.
static const matrix orthographic = {
    {[0] = 2.0f / WIDTH, [5] = 2.0f / HEIGHT, [10] = -0.02f, [15] = 1}};

static float device_z(const matrix *projection, float z)
{
    const float *m = projection->m;
    return (m[10] * z + m[14]) / (m[11] * z + m[15]);
}

static picture draw_one(const mote_material *material, mote_sprite sprite, mote_view view,
                        const mote_gl_draw_desc *desc)
{
    const mote_batch batch = {material, .sprites = &sprite, .sprite_count = 1};
    clear_framebuffer(0, 0, 0, 0);
    assert_true(mote_gl_draw(gl, &(mote_draw_list){&batch, 1, view}, desc, NULL));
    return read_framebuffer();
}

static void host_matrix_gives_the_same_picture_or_turns_it_over(void **state)
{
    mote_material star = material_of(MOTE_SHAPE_STAR, MOTE_BLEND_ALPHA);
    star.outline_width = 2;
    star.outline_color = (mote_color){1, 0, 0, 1};
    const mote_sprite sprite = {{20, 10, 30}, 25, 40, 30, 0, white};
    matrix host = perspective(1, 500);
    const mote_gl_draw_desc desc = {.view_projection = host.m};
    picture own = draw_one(&star, sprite, deep_view, NULL);
    picture same = draw_one(&star, sprite, deep_view, &desc);
    host.m[5] = -host.m[5]; // as for drawing into a texture
    picture flipped = draw_one(&star, sprite, deep_view, &desc), upright, empty = {0};
    for (int row = 0; row < HEIGHT; row++)
        memcpy(upright.rows[row], flipped.rows[HEIGHT - 1 - row], sizeof upright.rows[row]);
    for (int i = 0; i < 2; i++) {
        const picture *other = i ? &upright : &same;
        difference off =
            compare_pictures(*own.rows, *other->rows, *empty.rows, (size_t)WIDTH * HEIGHT, 2);
        assert_true(off.drawn > 500 && off.outliers == 0);
    }
}

static void draws_one_layer_on_request(void **state)
{
    const mote_material square = material_of(MOTE_SHAPE_SQUARE, MOTE_BLEND_ADD);
    const mote_sprite sprites[3] = {{{0}, 0, 9, 9, 0, {255, 0, 0, 255}},
                                    {{0}, 0, 9, 9, 0, {0, 255, 0, 255}},
                                    {{0}, 0, 9, 9, 0, {0, 0, 255, 255}}};
    const mote_batch batches[3] = {{&square, -1, &sprites[0], NULL, 1},
                                   {&square, 0, &sprites[1], NULL, 1},
                                   {&square, 4, &sprites[2], NULL, 1}};
    for (int layer = -1; layer <= 4; layer++) {
        clear_framebuffer(0, 0, 0, 1);
        assert_true(mote_gl_draw(gl, &(mote_draw_list){batches, 3, flat_view},
                                 &(mote_gl_draw_desc){.one_layer = true, .layer = layer}, NULL));
        picture drawn = read_framebuffer();
        const mote_rgba8 expected = {255 * (layer == -1), 255 * (layer == 0), 255 * (layer == 4),
                                     255};
        assert_memory_equal(&CENTRE(drawn), &expected, 4);
    }
}

static void keeps_to_the_viewport_and_the_scissor_box(void **state)
{
    const mote_material square = material_of(MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA);
    const mote_sprite cover = {{0}, 0, 500, 500, 0, white};
    const mote_batch batch = {&square, .sprites = &cover, .sprite_count = 1};
    const mote_draw_list list = {&batch, 1, flat_view};
    for (int whole = 0; whole < 2; whole++) {
        glDisable(GL_SCISSOR_TEST);
        clear_framebuffer(0, 0, 0, 0);
        glViewport(40, 30, 80, 60);
        glScissor(100, 0, 60, 50);
        glEnable(GL_SCISSOR_TEST);
        assert_true(whole ? mote_gl_render(gl, &list, NULL, NULL)
                          : mote_gl_draw(gl, &list, NULL, NULL));
        picture drawn = read_framebuffer();
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                assert_int_equal(drawn.rows[HEIGHT - 1 - y][x].r,
                                 x >= 100 && x < 120 && y >= 30 && y < 50 ? 255 : 0);
    }
}

static void depth_hides_particles_and_is_not_written(void **state)
{
    const mote_material square = material_of(MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA);
    const matrix host = perspective(1, 500);
    glClearBufferfv(GL_DEPTH, 0, &(float){device_z(&host, 0) / 2 + 0.5f});
    const struct {
        float z;
        bool tested, seen;
    } cases[] = {{20, true, true}, {1, true, true}, {-1, true, false}, {-1, false, true}};
    for (int i = 0; i < 4; i++) {
        const mote_gl_draw_desc desc = {host.m, .depth_test = cases[i].tested};
        picture drawn = draw_one(&square, (mote_sprite){{0, 0, cases[i].z}, 0, 9, 9, 0, white},
                                 deep_view, &desc);
        assert_int_equal(CENTRE(drawn).r, cases[i].seen ? 255 : 0);
    }
}

// Set up for shadow look-ups, and without mip levels: mote must not depend on the host's filters.
static GLuint flat_depth_texture(float depth)
{
    static float depths[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        depths[i] = depth;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, WIDTH, HEIGHT, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, depths);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return texture;
}

// A wall stands at z = -10. With a softness of 8, a particle has gap / 8 of its strength.
static void expect_soft_fade(matrix host, mote_view view, bool zero_to_one)
{
    mote_material smoke = material_of(MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA);
    smoke.softness = 8;
    float wall = device_z(&host, -10);
    const mote_gl_draw_desc desc = {.view_projection = host.m,
                                    .depth_texture =
                                        flat_depth_texture(zero_to_one ? wall : wall / 2 + 0.5f),
                                    .depth_zero_to_one = zero_to_one};
    for (int gap = -2; gap <= 10; gap += 2) {
        picture drawn =
            draw_one(&smoke, (mote_sprite){{0, 0, gap - 10.0f}, 0, 150, 9, 0, white}, view, &desc);
        float expected = 255 * fminf(fmaxf(gap / 8.0f, 0), 1);
        const mote_rgba8 middle = CENTRE(drawn), side = drawn.rows[HEIGHT / 2][20];
        assert_float_equal(middle.r, expected, 1);
        assert_float_equal(side.a, expected, 1);
    }
}

static void soft_particles_fade_near_the_scene(void **state)
{
    expect_soft_fade(perspective(1, 500), deep_view, false);
    expect_soft_fade(perspective(500, 1), deep_view, false);
    expect_soft_fade(orthographic, flat_view, false);
    enum { LOWER_LEFT = 0x8CA1, ZERO_TO_ONE = 0x935F };
    ((void (*)(GLenum, GLenum))mote_egl_loader(is_es() ? "glClipControlEXT" : "glClipControl"))(
        LOWER_LEFT, ZERO_TO_ONE);
    expect_soft_fade(perspective(1, 500), deep_view, true);
}

static void whole_picture_is_laid_over_the_frame(void **state)
{
    const mote_material square = material_of(MOTE_SHAPE_SQUARE, MOTE_BLEND_ALPHA);
    const mote_sprite sprite = {{0}, 0, 9, 9, 0, {255, 0, 0, 51}};
    const mote_batch batch = {&square, .sprites = &sprite, .sprite_count = 1};
    clear_framebuffer(0, 0, 1, 1);
    assert_true(mote_gl_render(gl, &(mote_draw_list){&batch, 1, flat_view}, NULL, NULL));
    picture drawn = read_framebuffer();
    assert_memory_equal(&CENTRE(drawn), (&(mote_rgba8){51, 0, 204, 255}), 4);
    assert_memory_equal(&drawn.rows[0][0], (&(mote_rgba8){0, 0, 255, 255}), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(host_matrix_gives_the_same_picture_or_turns_it_over),
        GL_TEST(draws_one_layer_on_request),
        GL_TEST(keeps_to_the_viewport_and_the_scissor_box),
        GL_TEST(depth_hides_particles_and_is_not_written),
        GL_TEST(soft_particles_fade_near_the_scene),
        GL_TEST(whole_picture_is_laid_over_the_frame),
    };
    return RUN_ON_BOTH(tests);
}
