#include "fixture.h"

#include "effect/texture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

mote_gl *gl;
static bool on_es;
static mote_arena shapes;

const mote_view flat_view = {
    .right = {1, 0, 0}, .up = {0, 1, 0}, .forward = {0, 0, -1}, .half_height = HEIGHT / 2.0f};
const mote_view deep_view = {.eye = {0, 0, 100},
                             .right = {1, 0, 0},
                             .up = {0, 1, 0},
                             .forward = {0, 0, -1},
                             .perspective = true,
                             .half_height = HEIGHT / 200.0f,
                             .near_distance = 1};
const mote_frame quarter_frames[4] = {
    {0, 0, 0.5f, 0.5f}, {0.5f, 0, 1, 0.5f}, {0, 0.5f, 0.5f, 1}, {0.5f, 0.5f, 1, 1}};

static void attach(GLenum point, GLenum format)
{
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
}

int start_test(void **state)
{
    mote_error error = {0};
    *state = mote_egl_create(&(mote_egl_desc){.es = on_es}, &error);
    gl = *state ? mote_gl_create(&(mote_gl_desc){.loader = mote_egl_loader}, &error) : NULL;
    if (!gl)
        fail_msg("%s", error.message);
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    glViewport(0, 0, WIDTH, HEIGHT);
    clear_framebuffer(0, 0, 0, 0);
    return 0;
}

int finish_test(void **state)
{
    mote_gl_destroy(gl);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    mote_egl_destroy(*state);
    mote_arena_release(&shapes);
    return 0;
}

int run_on_both(const struct CMUnitTest *tests, size_t count)
{
    int failures = _cmocka_run_group_tests("OpenGL", tests, count, NULL, NULL);
    on_es = true;
    return failures + _cmocka_run_group_tests("OpenGL ES", tests, count, NULL, NULL);
}

bool is_es(void)
{
    return on_es;
}

void clear_framebuffer(float red, float green, float blue, float alpha)
{
    glClearBufferfv(GL_COLOR, 0, (float[]){red, green, blue, alpha});
}

picture read_framebuffer(void)
{
    picture result;
    for (int row = 0; row < HEIGHT; row++)
        glReadPixels(0, HEIGHT - 1 - row, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, result.rows[row]);
    return result;
}

static const mote_texture *rippled_quarters(void)
{
    enum { ACROSS = 44, DOWN = 28 }; // neither square nor a power of two
    static const mote_rgba8 colors[4] = {
        {255, 40, 40, 255}, {40, 255, 40, 255}, {40, 80, 255, 255}, {255, 255, 255, 255}};
    static mote_rgba8 pixels[DOWN][ACROSS];
    static const mote_texture texture = {
        .id = 7, .width = ACROSS, .height = DOWN, .pixels = (const uint8_t *)pixels};
    for (int y = 0; y < DOWN; y++)
        for (int x = 0; x < ACROSS; x++) {
            mote_rgba8 c = colors[y * 2 / DOWN * 2 + x * 2 / ACROSS];
            int alpha = 255 - abs((x + 2 * y) % 16 - 8) * 24;
            pixels[y][x] =
                (mote_rgba8){c.r * alpha / 255, c.g * alpha / 255, c.b * alpha / 255, alpha};
        }
    return &texture;
}

mote_material material_of(mote_shape shape, mote_blend blend)
{
    static const mote_frame whole = {0, 0, 1, 1};
    const mote_texture *texture =
        shape == MOTE_SHAPE_TEXTURE ? rippled_quarters() : mote_texture_of_shape(&shapes, shape);
    return (mote_material){.texture = texture,
                           .shape = shape,
                           .blend = blend,
                           .frames = &whole,
                           .frame_count = 1,
                           .intensity = 1};
}

static int largest_difference(mote_rgba8 a, mote_rgba8 b)
{
    return MOTE_MAX(MOTE_MAX(abs(a.r - b.r), abs(a.g - b.g)),
                    MOTE_MAX(abs(a.b - b.b), abs(a.a - b.a)));
}

difference compare_pictures(const mote_rgba8 *a, const mote_rgba8 *b, const mote_rgba8 *empty,
                            size_t count, int levels)
{
    difference result = {0};
    for (size_t i = 0; i < count; i++) {
        if (largest_difference(a[i], empty[i]) <= 1 && largest_difference(b[i], empty[i]) <= 1)
            continue;
        int off = largest_difference(a[i], b[i]);
        result.mean += off;
        result.outliers += off > levels;
        result.drawn++;
    }
    result.mean /= (double)MOTE_MAX(result.drawn, 1);
    result.outliers /= (double)MOTE_MAX(result.drawn, 1);
    return result;
}

void keep_pictures(const char *name, const mote_rgba8 *a, const mote_rgba8 *b, int width,
                   int height)
{
    const char *folder = getenv("MOTE_TEST_PICTURES");
    if (!folder)
        return;
    char path[512];
    (void)snprintf(path, sizeof path, "%s/%s.pam", folder, name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    (void)fprintf(file,
                  "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
                  2 * width, height);
    for (ptrdiff_t row = 0; row < height; row++) {
        (void)fwrite(a + row * width, 4, width, file);
        (void)fwrite(b + row * width, 4, width, file);
    }
    assert_int_equal(fclose(file), 0);
}
