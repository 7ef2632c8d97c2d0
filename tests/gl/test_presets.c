// Every preset, with its own scene, gives the CPU renderer's pixels, and once prepared compiles no
// shader.
#include "fixture.h"

#include <glob.h>
#include <math.h>
#include <mote/stage.h>
#include <stdio.h>
#include <string.h>

enum { WIDE = 320, HIGH = 240, PAINTINGS = 6 };

// Over the pixels that are drawn on: the mean difference in levels of 255, and the share that are
// off by more than OUTLIER_LEVELS.
#define MOST_MEAN 1.5
#define MOST_OUTLIERS 0.005
#define OUTLIER_LEVELS 8

static mote_rgba8 empty[WIDE * HIGH], from_cpu[WIDE * HIGH], from_gl[WIDE * HIGH];

static int shaders_compiled;

static void count_compile(GLuint shader)
{
    shaders_compiled++;
    glCompileShader(shader);
}

static mote_gl_function counting_loader(const char *name)
{
    return strcmp(name, "glCompileShader") ? mote_egl_loader(name)
                                           : (mote_gl_function)count_compile;
}

static mote_image image_of(mote_rgba8 *pixels)
{
    return (mote_image){pixels, WIDE, HIGH, .premultiplied = true};
}

// At the first of a few moments that shows something. A canvas that persists is painted often.
static difference compare_effect(const mote_effect *effect)
{
    const mote_scene *scene = mote_effect_scene(effect);
    mote_stage *stage = mote_stage_create(
        effect, &(mote_stage_desc){.seed = 1, .width = WIDE, .height = HIGH}, NULL);
    mote_renderer *cpu =
        mote_renderer_create(&(mote_renderer_desc){.width = WIDE, .height = HIGH}, NULL);
    const mote_image images[3] = {image_of(empty), image_of(from_cpu), image_of(from_gl)};
    const mote_render_desc desc = {&scene->look, 1.0 / 30, (float)HIGH / (float)scene->height};
    mote_gl_destroy(gl);
    gl = mote_gl_create(&(mote_gl_desc){.loader = counting_loader}, NULL);
    shaders_compiled = 0;
    assert_true(mote_gl_prepare(gl, effect, NULL) && shaders_compiled > 0);
    shaders_compiled = 0;
    difference off = {0};
    for (int moment = 0; moment < 8 && off.drawn < 300; moment++) {
        mote_stage_step(stage, fmin(mote_stage_timing(stage).duration, 6) / (moment ? 9 : 4));
        for (int painting = 0; painting < (scene->look.persist ? PAINTINGS : 1); painting++) {
            mote_stage_step(stage, desc.dt);
            const mote_draw_list *list = mote_stage_draw(stage);
            if (moment + painting == 0)
                assert_true(mote_render(cpu, &(mote_draw_list){.view = list->view}, &desc,
                                        &images[0], NULL));
            assert_true(mote_render(cpu, list, &desc, &images[1], NULL));
            assert_true(
                mote_gl_render(gl, list, &(mote_gl_render_desc){desc, .image = &images[2]}, NULL));
        }
        off = compare_pictures(from_cpu, from_gl, empty, (size_t)WIDE * HIGH, OUTLIER_LEVELS);
    }
    assert_true(mote_gl_draw(gl, mote_stage_draw(stage), NULL, NULL));
    assert_int_equal(shaders_compiled, 0);
    mote_renderer_destroy(cpu);
    mote_stage_destroy(stage);
    return off;
}

static void presets_match(void **state)
{
    glob_t files;
    assert_int_equal(glob(MOTE_SOURCE_DIR "/effects/*.mote.json", 0, NULL, &files), 0);
    int mismatches = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        mote_error error;
        mote_effect *effect = mote_effect_load(files.gl_pathv[i], NULL, &error);
        if (!effect)
            fail_msg("%s", error.message);
        difference off = compare_effect(effect);
        mote_effect_free(effect);
        const char *base = strrchr(files.gl_pathv[i], '/') + 1;
        char name[128];
        (void)snprintf(name, sizeof name, "%.*s%s", (int)strcspn(base, "."), base,
                       is_es() ? "-es" : "");
        keep_pictures(name, from_cpu, from_gl, WIDE, HIGH);
        bool matches = off.drawn > 50 && off.mean <= MOST_MEAN && off.outliers <= MOST_OUTLIERS;
        print_message("%-20s %6zu pixels, mean %.2f, outliers %.4f%s\n", name, off.drawn, off.mean,
                      off.outliers, matches ? "" : "  MISMATCH");
        mismatches += !matches;
    }
    globfree(&files);
    assert_int_equal(mismatches, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GL_TEST(presets_match)};
    return RUN_ON_BOTH(tests);
}
