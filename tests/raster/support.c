#include "support.h"

#include "base/hash.h"
#include "effect/texture.h"

#include <stdlib.h>

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

void check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line)
{
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%s is %.7g, not %.7g +- %.3g\n", text, value, expected, tolerance);
    _fail(file, line);
}

int open_sketch(void **state)
{
    sketch *scene = *state = calloc(1, sizeof *scene);
    if (!scene)
        return 1;
    scene->list = (mote_draw_list){
        scene->batches, 0, {{0}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, false, HEIGHT / 2.0f}};
    scene->renderer = (mote_renderer_desc){.width = WIDTH, .height = HEIGHT};
    return 0;
}

int close_sketch(void **state)
{
    sketch *scene = *state;
    mote_arena_release(&scene->arena);
    free(scene);
    return 0;
}

void use_perspective(sketch *scene, float distance, float near_distance)
{
    mote_view *view = &scene->list.view;
    view->eye.z = distance;
    view->perspective = true;
    view->half_height = HEIGHT / 2.0f / distance;
    view->near_distance = near_distance;
}

float random_in(sketch *scene, float low, float high)
{
    return low + (high - low) * (float)(mote_mix(++scene->random) >> 8) * 0x1p-24f;
}

mote_rgba8 random_color(sketch *scene)
{
    uint32_t bits = mote_mix(++scene->random);
    return (mote_rgba8){bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24};
}

static void *keep(sketch *scene, const void *items, size_t count, size_t size)
{
    void *copy = mote_arena_copy(&scene->arena, items, count, size);
    assert_non_null(copy);
    return copy;
}

static mote_material *plain_material(sketch *scene, const mote_texture *texture, mote_shape shape,
                                     mote_blend blend)
{
    static const mote_frame whole = {0, 0, 1, 1};
    mote_material material = {texture,          shape,         blend, .frames = &whole,
                              .frame_count = 1, .intensity = 1};
    return keep(scene, &material, 1, sizeof material);
}

mote_material *shape_material(sketch *scene, mote_shape shape, mote_blend blend)
{
    return plain_material(scene, mote_texture_of_shape(&scene->arena, shape), shape, blend);
}

mote_material *texture_material(sketch *scene, const void *premultiplied, int width, int height)
{
    size_t size = (size_t)width * height * 4;
    mote_texture texture = {mote_hash_bytes(MOTE_HASH_START, premultiplied, size), width, height,
                            keep(scene, premultiplied, size, 1)};
    return plain_material(scene, keep(scene, &texture, 1, sizeof texture), MOTE_SHAPE_TEXTURE,
                          MOTE_BLEND_ALPHA);
}

mote_material *noise_material(sketch *scene, int width, int height, bool colored)
{
    mote_rgba8 *texels = mote_arena_alloc(&scene->arena, (size_t)width * height, sizeof *texels);
    for (int i = 0; i < width * height; i++) {
        mote_rgba8 c = random_color(scene);
        texels[i] = colored ? (mote_rgba8){c.r * c.a / 255, c.g * c.a / 255, c.b * c.a / 255, c.a}
                            : (mote_rgba8){c.a, c.a, c.a, c.a};
    }
    return texture_material(scene, texels, width, height);
}

static mote_batch *add_batch(sketch *scene, mote_batch batch)
{
    assert_true(scene->list.batch_count < MOST_BATCHES);
    scene->batches[scene->list.batch_count] = batch;
    return &scene->batches[scene->list.batch_count++];
}

mote_batch *add_sprites(sketch *scene, const mote_material *material, const mote_sprite *sprites,
                        size_t count)
{
    return add_batch(scene,
                     (mote_batch){material, .sprites = keep(scene, sprites, count, sizeof *sprites),
                                  .sprite_count = count});
}

mote_sprite *add_sprite(sketch *scene, const mote_material *material, float x, float y, float width,
                        float height, mote_rgba8 color)
{
    return (mote_sprite *)add_sprites(scene, material,
                                      &(mote_sprite){{x, y}, 0, width, height, 0, color}, 1)
        ->sprites;
}

void add_plane(sketch *scene, const mote_material *material, mote_sprite sprite, mote_vec3 right,
               mote_vec3 up)
{
    mote_axes axes = {.right = right, .up = up};
    add_sprites(scene, material, &sprite, 1)->axes = keep(scene, &axes, 1, sizeof axes);
}

void add_ribbon(sketch *scene, const mote_material *material, const mote_vertex *vertices,
                size_t count)
{
    uint32_t *indices = mote_arena_alloc(&scene->arena, (count - 2) * 3, sizeof *indices);
    for (uint32_t i = 0; i < (count - 2) * 3; i++)
        indices[i] = i / 3 + i % 3;
    add_batch(scene,
              (mote_batch){material, .ribbons = {keep(scene, vertices, count, sizeof *vertices),
                                                 indices, count, (count - 2) * 3}});
}

static mote_vec3 random_place(sketch *scene)
{
    mote_vec3 place;
    place.x = random_in(scene, -120, 120);
    place.y = random_in(scene, -90, 90);
    place.z = random_in(scene, -150, 100);
    return place;
}

static void add_random_sprites(sketch *scene, const mote_material *material, bool planes)
{
    enum { COUNT = 251 };
    mote_sprite sprites[COUNT];
    mote_axes axes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        float size = expf(random_in(scene, -1, i % 50 ? 2.5f : 4.5f));
        float turn = random_in(scene, 0, 7), tilt = random_in(scene, 0, 7);
        sprites[i] = (mote_sprite){random_place(scene), i % 4 ? turn * 100 : 0, size, size};
        sprites[i].width *= i % 3 ? 1 : random_in(scene, -2, 2);
        sprites[i].frame = random_in(scene, 0, (float)material->frame_count);
        sprites[i].color = random_color(scene);
        axes[i] =
            (mote_axes){.right = {cosf(turn), sinf(turn), 0},
                        .up = {-sinf(turn) * cosf(tilt), cosf(turn) * cosf(tilt), sinf(tilt)}};
    }
    add_sprites(scene, material, sprites, COUNT)->axes =
        planes ? keep(scene, axes, COUNT, sizeof *axes) : NULL;
}

static void add_random_ribbon(sketch *scene, const mote_material *material)
{
    mote_vertex vertices[22];
    for (int i = 0; i < 22; i += 2) {
        vertices[i] = vertices[i + 1] = (mote_vertex){random_place(scene), (float)i / 12};
        vertices[i].color = random_color(scene);
        vertices[i + 1].position.y += random_in(scene, 0, 6);
        vertices[i + 1].v = 1;
    }
    add_ribbon(scene, material, vertices, 22);
}

void add_medley(sketch *scene)
{
    static const mote_frame halves[] = {{0, 0, 0.5f, 1}, {0.5f, 0, 1, 1}};
    use_perspective(scene, 200, 110);
    for (int i = 0; i < 20; i++) {
        int kind = i % 10;
        mote_material *material = kind < MOTE_SHAPE_TEXTURE
                                      ? shape_material(scene, (mote_shape)kind, MOTE_BLEND_ALPHA)
                                      : noise_material(scene, 22, 13, kind == 9);
        material->blend = (mote_blend)((i + i / 10) % 5);
        material->nearest = i == 11 || i == 18;
        material->outline_width = i >= 10 ? 1.5f : 0;
        material->outline_color = (mote_color){1, 0.5f, 0, 0.8f};
        if (kind >= MOTE_SHAPE_TEXTURE) {
            material->frames = halves;
            material->frame_count = 2;
            material->blend_frames = i < 10;
        }
        add_random_sprites(scene, material, false);
        add_random_sprites(scene, material, true);
        add_random_ribbon(scene, material);
    }
}

void erase(sketch *scene)
{
    scene->list.batch_count = 0;
}

mote_renderer *make_renderer(const sketch *scene)
{
    mote_renderer *renderer = mote_renderer_create(&scene->renderer, NULL);
    assert_non_null(renderer);
    return renderer;
}

void render_to(const sketch *scene, mote_renderer *renderer, mote_render_desc desc, void *pixels,
               mote_pixel_format format, bool premultiplied)
{
    mote_renderer *used = renderer ? renderer : make_renderer(scene);
    mote_image image = {pixels, WIDTH, HEIGHT, 0, format, premultiplied};
    mote_error error;
    desc.look = &scene->look;
    if (!mote_render(used, &scene->list, &desc, pixels ? &image : NULL, &error))
        fail_msg("%s", error.message);
    if (!renderer)
        mote_renderer_destroy(used);
}

void draw(sketch *scene)
{
    render_to(scene, NULL, (mote_render_desc){0}, scene->pixels, MOTE_PIXELS_FLOAT, true);
}

void draw_bytes(sketch *scene, bool premultiplied)
{
    render_to(scene, NULL, (mote_render_desc){0}, scene->bytes, MOTE_PIXELS_RGBA8, premultiplied);
}

double x_of(int column)
{
    return column + 0.5 - WIDTH / 2.0;
}

double y_of(int row)
{
    return HEIGHT / 2.0 - row - 0.5;
}

const float *pixel_at(const sketch *scene, double x, double y)
{
    return scene->pixels[(int)(HEIGHT / 2.0 - y)][(int)(x + WIDTH / 2.0)];
}

void assert_color(const float *pixel, double r, double g, double b, double a, double tolerance)
{
    assert_near(pixel[0], r, tolerance);
    assert_near(pixel[1], g, tolerance);
    assert_near(pixel[2], b, tolerance);
    assert_near(pixel[3], a, tolerance);
}

void assert_bytes(const uint8_t *pixel, int r, int g, int b, int a, int tolerance)
{
    assert_color((float[]){pixel[0], pixel[1], pixel[2], pixel[3]}, r, g, b, a, tolerance);
}

light measure_light(const sketch *scene)
{
    light sums = {0};
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++) {
            double red = scene->pixels[row][column][0], x = x_of(column), y = y_of(row);
            sums = (light){sums.total + red, sums.x + red * x, sums.y + red * y,
                           sums.x_variance + red * x * x, sums.y_variance + red * y * y};
        }
    double x = sums.x / sums.total, y = sums.y / sums.total;
    return (light){sums.total, x, y, sums.x_variance / sums.total - x * x,
                   sums.y_variance / sums.total - y * y};
}

double srgb_decoded(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

double srgb_encoded(double value)
{
    return value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

uint8_t *encode_png(sketch *scene, const void *pixels, int width, int height, int channels,
                    size_t *size)
{
    int length;
    uint8_t *file = stbi_write_png_to_mem(pixels, 0, width, height, channels, &length);
    *size = (size_t)length;
    uint8_t *kept = keep(scene, file, *size, 1);
    free(file);
    return kept;
}

static void *allocate_rationed(void *user, size_t size)
{
    rationed_memory *memory = user;
    if (memory->left-- == 0)
        return NULL;
    memory->held++;
    return malloc(size);
}

static void release_rationed(void *user, void *block)
{
    ((rationed_memory *)user)->held--;
    free(block);
}

mote_allocator ration(rationed_memory *memory)
{
    return (mote_allocator){allocate_rationed, release_rationed, memory};
}
