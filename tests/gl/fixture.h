// A context and a renderer for each test, a framebuffer as a game has it, and hand-made lists.
#ifndef MOTE_TESTS_GL_FIXTURE_H
#define MOTE_TESTS_GL_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <GLES3/gl3.h>
#include <cmocka.h>
#include <mote/gl.h>

enum { WIDTH = 160, HEIGHT = 120 };

// Rows run from the top.
typedef struct picture {
    mote_rgba8 rows[HEIGHT][WIDTH];
} picture;

extern mote_gl *gl; // made anew for each test that is listed with GL_TEST

int start_test(void **state);
int finish_test(void **state); // fails if OpenGL has reported an error
#define GL_TEST(name) cmocka_unit_test_setup_teardown(name, start_test, finish_test)

// Runs the tests on OpenGL, and again on OpenGL ES.
int run_on_both(const struct CMUnitTest *tests, size_t count);
#define RUN_ON_BOTH(tests) run_on_both(tests, sizeof(tests) / sizeof((tests)[0]))
bool is_es(void);

void clear_framebuffer(float red, float green, float blue, float alpha);
picture read_framebuffer(void);

// One unit is one pixel, the origin is in the middle, and the eye looks along -z.
extern const mote_view flat_view;
// The same at z = 0, seen from 100 units away.
extern const mote_view deep_view;

// A material of one frame. For MOTE_SHAPE_TEXTURE, four coloured frames with ripples on them.
mote_material material_of(mote_shape shape, mote_blend blend);
extern const mote_frame quarter_frames[4];

// Two pixels differ by what their farthest channels do, in levels of 255.
typedef struct difference {
    size_t drawn;    // pixels that are more than one level from `empty`, in either picture
    double mean;     // over those
    double outliers; // the share of them that differ by more than `levels`
} difference;

difference compare_pictures(const mote_rgba8 *a, const mote_rgba8 *b, const mote_rgba8 *empty,
                            size_t count, int levels);

// With MOTE_TEST_PICTURES set to a folder, leaves the two there side by side, as NAME.pam.
void keep_pictures(const char *name, const mote_rgba8 *a, const mote_rgba8 *b, int width,
                   int height);

#endif
