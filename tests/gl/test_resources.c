// What the renderer compiles, uploads and allocates, and when; and what it refuses.
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

static struct {
    int shaders, textures, deleted_textures, allocations, live_blocks;
    int failing_allocation; // counted from 1
    int most_side;
    const char *missing_function, *version;
} spy;

static void spy_compile(GLuint shader)
{
    spy.shaders++;
    glCompileShader(shader);
}

static void spy_generate_textures(GLsizei count, GLuint *names)
{
    spy.textures += count;
    glGenTextures(count, names);
}

static void spy_delete_textures(GLsizei count, const GLuint *names)
{
    for (int i = 0; i < count; i++)
        spy.deleted_textures += names[i] != 0;
    glDeleteTextures(count, names);
}

static const GLubyte *spy_string(GLenum name)
{
    return name == GL_VERSION && spy.version ? (const GLubyte *)spy.version : glGetString(name);
}

static void spy_integer(GLenum name, GLint *value)
{
    glGetIntegerv(name, value);
    if (name == GL_MAX_TEXTURE_SIZE && spy.most_side)
        *value = spy.most_side;
}

static mote_gl_function spy_loader(const char *name)
{
    const struct {
        const char *name;
        mote_gl_function function;
    } replaced[] = {{spy.missing_function ? spy.missing_function : "", NULL},
                    {"glCompileShader", (mote_gl_function)spy_compile},
                    {"glGenTextures", (mote_gl_function)spy_generate_textures},
                    {"glDeleteTextures", (mote_gl_function)spy_delete_textures},
                    {"glGetIntegerv", (mote_gl_function)spy_integer},
                    {"glGetString", (mote_gl_function)spy_string}};
    for (size_t i = 0; i < sizeof replaced / sizeof *replaced; i++)
        if (strcmp(name, replaced[i].name) == 0)
            return replaced[i].function;
    return mote_egl_loader(name);
}

static void *spy_allocate(void *user, size_t size)
{
    if (++spy.allocations == spy.failing_allocation)
        return NULL;
    spy.live_blocks++;
    return malloc(size);
}

static void spy_release(void *user, void *block)
{
    spy.live_blocks--;
    free(block);
}

static const mote_gl_desc spied = {spy_loader, {spy_allocate, spy_release}};

static int start_spying(void **state)
{
    memset(&spy, 0, sizeof spy);
    return start_test(state);
}

static const char varied_effect[] =
    "{\"mote\": 1, \"emitters\": ["
    "{\"bursts\": [{\"count\": 5}], \"life\": 0.1, \"size\": 9, \"draw\": {\"shape\": \"star\"}},"
    "{\"bursts\": [{\"count\": 5}], \"life\": 0.1, \"draw\": {\"shape\": \"smoke\", \"softness\": 1}},"
    "{\"bursts\": [{\"count\": 5}], \"life\": 0.1, \"draw\": {\"type\": \"plane\", \"blend\": \"add\"}},"
    "{\"bursts\": [{\"count\": 5}], \"life\": 0.1, \"speed\": \"random(9, 90)\", \"draw\": {\"type\": \"ribbon\"}}],"
    "\"scene\": {\"bloom\": {\"strength\": 1}}}";

static void prepared_effect_compiles_uploads_and_allocates_nothing(void **state)
{
    mote_error error = {0};
    mote_effect *effect =
        mote_effect_parse(varied_effect, strlen(varied_effect), NULL, NULL, &error);
    assert_string_equal(error.message, "");
    mote_world *world = mote_world_create(NULL, NULL);
    mote_gl *renderer = mote_gl_create(&spied, NULL);
    assert_true(mote_gl_prepare(renderer, effect, NULL));
    assert_true(spy.shaders > 0 && spy.textures > 0);
    spy.shaders = spy.textures = spy.allocations = 0;

    const mote_camera camera = {.height = HEIGHT};
    size_t most_batches = 0;
    for (int play = 0; play < 1000; play++) {
        mote_play(world, effect, NULL);
        mote_world_step(world, 0.06);
        const mote_draw_list *list = mote_world_draw(world, &camera);
        most_batches = list->batch_count > most_batches ? list->batch_count : most_batches;
        assert_true(mote_gl_draw(renderer, list, NULL, NULL));
    }
    assert_true(most_batches >= 4);
    assert_int_equal(spy.textures, 0);
    assert_int_equal(spy.allocations, 0);
    const mote_gl_render_desc whole = {.picture.look = &mote_effect_scene(effect)->look};
    assert_true(mote_gl_render(renderer, mote_world_draw(world, &camera), &whole, NULL));
    assert_int_equal(spy.shaders, 0);
    mote_gl_destroy(renderer);
    mote_world_destroy(world);
    mote_effect_free(effect);
}

static bool draw_texture(mote_gl *renderer, const mote_texture *texture, mote_error *error)
{
    mote_material material = material_of(MOTE_SHAPE_TEXTURE, MOTE_BLEND_ALPHA);
    material.texture = texture;
    const mote_sprite sprite = {{0}, 0, 500, 500, 0, {255, 255, 255, 255}};
    const mote_batch batch = {&material, .sprites = &sprite, .sprite_count = 1};
    return mote_gl_draw(renderer, &(mote_draw_list){&batch, 1, flat_view}, NULL, error);
}

// As when a texture is edited and reloaded all day.
static void old_textures_are_dropped_and_one_in_use_stays(void **state)
{
    static mote_rgba8 pixels[64 * 64];
    mote_gl_desc desc = spied;
    desc.texture_bytes = 16 * sizeof pixels; // with its smaller levels, each takes about five
    mote_gl *renderer = mote_gl_create(&desc, NULL);
    for (int version = 1; version < 50; version++) {
        for (int i = 0; i < 64 * 64; i++)
            pixels[i] = (mote_rgba8){version, 0, 0, 255};
        assert_true(draw_texture(renderer, &(mote_texture){version, 64, 64, &pixels->r}, NULL));
        assert_int_equal(read_framebuffer().rows[9][9].r, version);
        assert_true(draw_texture(renderer, &(mote_texture){1, 64, 64, &pixels->r}, NULL));
        assert_int_equal(read_framebuffer().rows[9][9].r, 1);
        assert_in_range(spy.textures - spy.deleted_textures, 2, 8);
    }
    mote_gl_destroy(renderer);
    assert_int_equal(spy.textures, spy.deleted_textures);
}

static void survives_every_failed_allocation(void **state)
{
    const mote_material material = material_of(MOTE_SHAPE_TEXTURE, MOTE_BLEND_ALPHA);
    const mote_batch batch = {&material, .sprites = &(mote_sprite){.width = 9}, .sprite_count = 1};
    picture image;
    const mote_gl_render_desc desc = {.image = &(mote_image){&image, WIDTH, HEIGHT}};
    for (bool drawn = false; !drawn;) {
        spy.allocations = 0;
        spy.failing_allocation++;
        mote_error error = {0};
        mote_gl *renderer = mote_gl_create(&spied, &error);
        drawn = renderer &&
                mote_gl_render(renderer, &(mote_draw_list){&batch, 1, flat_view}, &desc, &error);
        assert_int_equal(error.status, drawn ? MOTE_OK : MOTE_ERROR_MEMORY);
        assert_int_equal(drawn, spy.allocations < spy.failing_allocation);
        mote_gl_destroy(renderer);
        assert_int_equal(spy.live_blocks, 0);
    }
}

static void expect_refusal(bool accepted, const mote_error *error, const char *cause)
{
    assert_false(accepted);
    if (!strstr(error->message, cause))
        fail_msg("\"%s\" does not say \"%s\"", error->message, cause);
}

static void refuses_contexts_that_will_not_do(void **state)
{
    mote_error error;
    expect_refusal(mote_gl_create(NULL, &error), &error, "loader");
    spy.missing_function = "glBindSampler";
    expect_refusal(mote_gl_create(&spied, &error), &error, "glBindSampler");
    spy.version = "OpenGL ES 2.0 Mesa";
    expect_refusal(mote_gl_create(&spied, &error), &error, "this context is \"OpenGL ES 2.0");
    spy.version = "3.2 Mesa";
    expect_refusal(mote_gl_create(&spied, &error), &error, "needs OpenGL 3.3");
    expect_refusal(mote_egl_create(&(mote_egl_desc){.major = 9}, &error), &error, "OpenGL 9.0");
}

static void refuses_what_it_cannot_draw(void **state)
{
    mote_error error;
    const mote_draw_list list = {.view = flat_view};
    static const uint8_t row[256 * 4];
    spy.most_side = 128;
    mote_gl *small = mote_gl_create(&spied, NULL);
    expect_refusal(draw_texture(small, &(mote_texture){1, 256, 1, row}, &error), &error,
                   "at most 128");
    mote_gl_destroy(small);
    expect_refusal(draw_texture(gl, &(mote_texture){1, 1, 1}, &error), &error, "lacks");
    expect_refusal(mote_gl_draw(gl, &list, &(mote_gl_draw_desc){.depth_test = true}, &error),
                   &error, "view_projection");
    expect_refusal(
        mote_gl_render(gl, &list, &(mote_gl_render_desc){.supersample = 1 << 30}, &error), &error,
        "at most");
    expect_refusal(mote_gl_render(gl, &list, &(mote_gl_render_desc){.picture.dt = -1}, &error),
                   &error, "dt");
    expect_refusal(
        mote_gl_render(gl, &list, &(mote_gl_render_desc){.image = &(mote_image){0}}, &error),
        &error, "image");
}

#define SPY_TEST(name) cmocka_unit_test_setup_teardown(name, start_spying, finish_test)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SPY_TEST(prepared_effect_compiles_uploads_and_allocates_nothing),
        SPY_TEST(old_textures_are_dropped_and_one_in_use_stays),
        SPY_TEST(survives_every_failed_allocation),
        SPY_TEST(refuses_contexts_that_will_not_do),
        SPY_TEST(refuses_what_it_cannot_draw),
    };
    return RUN_ON_BOTH(tests);
}
