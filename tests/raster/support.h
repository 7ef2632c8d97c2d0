// Hand-made draw lists, and measurements of what they render to.
#ifndef MOTE_TESTS_RASTER_SUPPORT_H
#define MOTE_TESTS_RASTER_SUPPORT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/memory.h"

#include <mote/render.h>

// Several tiles each way, and no multiple of a vector.
#define WIDTH 202
#define HEIGHT 150
#define PI 3.14159265358979323846
#define WHITE ((mote_rgba8){255, 255, 255, 255})
#define MOST_BATCHES 64

#define assert_near(value, expected, tolerance) \
    check_near((value), (expected), (tolerance), #value, __FILE__, __LINE__)
void check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line);

// One unit is a pixel, with the origin in the middle of the picture.
typedef struct sketch {
    mote_arena arena;
    mote_batch batches[MOST_BATCHES];
    mote_draw_list list;
    mote_look look;
    mote_renderer_desc renderer;
    uint32_t random;
    float pixels[HEIGHT][WIDTH][4];  // premultiplied, after draw
    uint8_t bytes[HEIGHT][WIDTH][4]; // after draw_bytes
} sketch;

int open_sketch(void **state);
int close_sketch(void **state);
#define sketch_test(test) cmocka_unit_test_setup_teardown(test, open_sketch, close_sketch)

// The eye lies on the z axis, and a unit at z = 0 is still a pixel.
void use_perspective(sketch *scene, float distance, float near_distance);
float random_in(sketch *scene, float low, float high);
mote_rgba8 random_color(sketch *scene);

mote_material *shape_material(sketch *scene, mote_shape shape, mote_blend blend);
mote_material *texture_material(sketch *scene, const void *premultiplied, int width, int height);
mote_material *noise_material(sketch *scene, int width, int height, bool colored);
// These copy what they are given.
mote_batch *add_sprites(sketch *scene, const mote_material *material, const mote_sprite *sprites,
                        size_t count);
mote_sprite *add_sprite(sketch *scene, const mote_material *material, float x, float y, float width,
                        float height, mote_rgba8 color);
void add_plane(sketch *scene, const mote_material *material, mote_sprite sprite, mote_vec3 right,
               mote_vec3 up);
// A strip through pairs of vertices.
void add_ribbon(sketch *scene, const mote_material *material, const mote_vertex *vertices,
                size_t count);
// Every kind of primitive, shape and blend mode, at many sizes, in perspective.
void add_medley(sketch *scene);
void erase(sketch *scene);

mote_renderer *make_renderer(const sketch *scene);
void render_to(const sketch *scene, mote_renderer *renderer, mote_render_desc desc, void *pixels,
               mote_pixel_format format, bool premultiplied);
void draw(sketch *scene);
void draw_bytes(sketch *scene, bool premultiplied);

// Where a pixel's centre lies.
double x_of(int column);
double y_of(int row);
// The pixel that holds a place.
const float *pixel_at(const sketch *scene, double x, double y);
void assert_color(const float *pixel, double r, double g, double b, double a, double tolerance);
void assert_bytes(const uint8_t *pixel, int r, int g, int b, int a, int tolerance);

typedef struct light {
    double total, x, y; // the sum of red, and its centroid
    double x_variance, y_variance;
} light;
light measure_light(const sketch *scene);

double srgb_decoded(double value);
double srgb_encoded(double value);

// A file by stb_image_write, in the sketch's memory.
uint8_t *encode_png(sketch *scene, const void *pixels, int width, int height, int channels,
                    size_t *size);

// An allocator that fails once, after `left` successes, and counts what it holds.
typedef struct rationed_memory {
    long left, held;
} rationed_memory;
mote_allocator ration(rationed_memory *memory);

#endif
