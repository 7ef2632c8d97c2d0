// The host's OpenGL state is left as it was found, and does not change what mote draws.
#include "fixture.h"

#include <string.h>

enum { UNITS = 8, BLENDS = MOTE_BLEND_SCREEN + 1 };
enum { FRAMEBUFFER_SRGB = 0x8DB9, PRIMITIVE_RESTART = 0x8F9D }; // of desktop OpenGL

// clang-format off
static const GLenum switches[] = {
    GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_POLYGON_OFFSET_FILL, GL_SCISSOR_TEST,
    GL_STENCIL_TEST, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_RASTERIZER_DISCARD, FRAMEBUFFER_SRGB,
    PRIMITIVE_RESTART,
};
static const GLenum values[] = {
    GL_ACTIVE_TEXTURE, GL_ARRAY_BUFFER_BINDING, GL_BLEND_COLOR, GL_BLEND_DST_ALPHA,
    GL_BLEND_DST_RGB, GL_BLEND_EQUATION_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_SRC_ALPHA,
    GL_BLEND_SRC_RGB, GL_COLOR_CLEAR_VALUE, GL_COLOR_WRITEMASK, GL_COPY_READ_BUFFER_BINDING,
    GL_COPY_WRITE_BUFFER_BINDING, GL_CULL_FACE_MODE, GL_CURRENT_PROGRAM, GL_DEPTH_FUNC,
    GL_DEPTH_RANGE, GL_DEPTH_WRITEMASK, GL_DRAW_FRAMEBUFFER_BINDING,
    GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_FRONT_FACE, GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH,
    GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS, GL_PIXEL_PACK_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING, GL_READ_BUFFER, GL_READ_FRAMEBUFFER_BINDING,
    GL_RENDERBUFFER_BINDING, GL_SCISSOR_BOX, GL_STENCIL_FUNC, GL_STENCIL_WRITEMASK,
    GL_UNIFORM_BUFFER_BINDING, GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_ROWS, GL_VERTEX_ARRAY_BINDING, GL_VIEWPORT,
};
// clang-format on
enum { SWITCHES = sizeof switches / sizeof *switches, VALUES = sizeof values / sizeof *values };

typedef struct host_state {
    GLint switches[SWITCHES], values[VALUES][4], textures[UNITS], samplers[UNITS];
} host_state;

static int switch_count(void)
{
    return SWITCHES - (is_es() ? 2 : 0);
}

static host_state query_state(void)
{
    host_state state = {0};
    for (int i = 0; i < switch_count(); i++)
        state.switches[i] = glIsEnabled(switches[i]);
    for (int i = 0; i < VALUES; i++)
        glGetIntegerv(values[i], state.values[i]);
    for (int unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &state.textures[unit]);
        glGetIntegerv(GL_SAMPLER_BINDING, &state.samplers[unit]);
    }
    glActiveTexture(state.values[0][0]);
    return state;
}

static void add_shader(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = glCreateShader(stage);
    const char *version = is_es() ? "#version 300 es\nprecision highp float;" : "#version 330\n";
    glShaderSource(shader, 2, (const char *[]){version, source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void use_card_program(void)
{
    GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER,
               "layout(location = 0) in vec2 corner; out vec2 uv;"
               "void main() { uv = corner; gl_Position = vec4(corner, 0, 1); }");
    add_shader(program, GL_FRAGMENT_SHADER,
               "uniform sampler2D layers[3]; in vec2 uv; out vec4 color;"
               "void main() { color = texture(layers[0], uv) * texture(layers[1], uv * 2.) +"
               " texture(layers[2], uv * 3.) * .3; }");
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1iv(glGetUniformLocation(program, "layers"), 3, (GLint[]){0, 1, 2});
}

static void bind_buffer(GLenum target, const void *bytes, size_t size)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
}

// A card that depends on as much state as it can, little of it the default.
static void set_up_card(void)
{
    use_card_program();
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    bind_buffer(GL_ARRAY_BUFFER, (float[]){-1, -1, 0, 1, 1, -1}, 6 * sizeof(float));
    bind_buffer(GL_ELEMENT_ARRAY_BUFFER, (uint8_t[]){0, 1, 2}, 3);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    for (int unit = 0; unit < UNITS; unit++) {
        GLuint texture, sampler;
        glActiveTexture(GL_TEXTURE0 + unit);
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        const mote_rgba8 texels[2] = {{255, 30 * unit, 90, 200}, {20, 200, 255 - 30 * unit, 255}};
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        glGenSamplers(1, &sampler);
        glBindSampler(unit, sampler);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
    }
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_COLOR, GL_DST_ALPHA, GL_ZERO, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MAX);
    glViewport(10, 5, 120, 100);
}

static picture draw_card(void)
{
    clear_framebuffer(0.1f, 0.1f, 0.1f, 1);
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, NULL);
    return read_framebuffer();
}

// Every blend mode, kind of geometry and texture unit, straight and through the post effects.
static void draw_effects(mote_gl *renderer, picture *image)
{
    static const float matrix[16] = {
        [0] = 2.0f / WIDTH, [5] = 2.0f / HEIGHT, [10] = -0.01f, [15] = 1};
    static const mote_axes axes = {.right = {0.6f, 0.8f, 0}, .up = {0, 0, 1}};
    static const mote_vertex vertices[] = {{{-70, -50, 0}, 0, 0, {255, 0, 0, 255}},
                                           {{70, -50, 0}, 1, 0, {0, 255, 0, 255}},
                                           {{0, -20, 0}, 0.5f, 1, {0, 0, 255, 255}}};
    mote_material materials[BLENDS];
    mote_sprite sprites[BLENDS];
    mote_batch batches[BLENDS + 1];
    for (int blend = 0; blend < BLENDS; blend++) {
        materials[blend] = material_of(MOTE_SHAPE_TEXTURE, blend);
        materials[blend].frames = quarter_frames;
        materials[blend].frame_count = 4;
        materials[blend].softness = 1;
        sprites[blend] =
            (mote_sprite){{25.0f * blend - 50, 0, 0}, 20, 40, 40, 1, {255, 200, 90, 220}};
        batches[blend] =
            (mote_batch){&materials[blend], 0, &sprites[blend], blend ? NULL : &axes, 1};
    }
    batches[BLENDS] = (mote_batch){materials, .ribbons = {vertices, (uint32_t[]){0, 1, 2}, 3, 3}};
    const mote_draw_list list = {batches, BLENDS + 1, flat_view};
    const mote_look look = {.persist = true, .bloom = {1, 0.2f, 0.1f}};
    mote_gl_render_desc whole = {.picture.look = &look};
    assert_true(mote_gl_render(renderer, &list, &whole, NULL));
    whole.image = &(mote_image){image, WIDTH, HEIGHT};
    assert_true(mote_gl_render(renderer, &list, &whole, NULL));
    assert_true(mote_gl_draw(renderer, &list, NULL, NULL));

    GLint host_texture = query_state().textures[0];
    const mote_gl_draw_desc soft = {matrix, .depth_test = true, .depth_texture = host_texture};
    assert_true(!host_texture || mote_gl_draw(renderer, &list, &soft, NULL));
}

static void test_card_is_the_same_after_effects(void **state)
{
    set_up_card();
    picture before = draw_card(), scratch;
    assert_memory_not_equal(&before.rows[80][70], &before.rows[0][0], 4);
    draw_effects(gl, &scratch);
    picture after = draw_card();
    assert_memory_equal(&before, &after, sizeof before);
}

static void set_awkward_state(void)
{
    set_up_card();
    for (int i = 0; i < switch_count(); i++)
        glEnable(switches[i]);
    glDisable(GL_BLEND);
    glScissor(0, 0, WIDTH, HEIGHT);
    glCullFace(GL_FRONT_AND_BACK);
    glDepthFunc(GL_NEVER);
    glColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    bind_buffer(GL_PIXEL_PACK_BUFFER, NULL, 4);
    bind_buffer(GL_PIXEL_UNPACK_BUFFER, NULL, 4);
    const GLenum settings[] = {GL_PACK_ALIGNMENT,     GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS,
                               GL_PACK_SKIP_ROWS,     GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                               GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};
    for (int i = 0; i < 8; i++)
        glPixelStorei(settings[i], 8);
    glViewport(0, 0, WIDTH, HEIGHT);
}

static void no_call_changes_any_state(void **state)
{
    set_awkward_state();
    glViewport(3, 4, 50, 60);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    host_state before = query_state(), after[3];
    picture scratch;
    mote_gl *renderer = mote_gl_create(&(mote_gl_desc){.loader = mote_egl_loader}, NULL);
    after[0] = query_state();
    draw_effects(renderer, &scratch);
    mote_gl_clear(renderer);
    after[1] = query_state();
    mote_gl_destroy(renderer);
    after[2] = query_state();
    for (int i = 0; i < 3; i++)
        assert_memory_equal(&before, &after[i], sizeof before);
}

static void host_state_does_not_change_the_picture(void **state)
{
    picture plain[2], awkward[2];
    draw_effects(gl, &plain[0]);
    plain[1] = read_framebuffer();
    clear_framebuffer(0, 0, 0, 0);

    set_awkward_state();
    mote_gl *renderer = mote_gl_create(&(mote_gl_desc){.loader = mote_egl_loader}, NULL);
    draw_effects(renderer, &awkward[0]);
    mote_gl_destroy(renderer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 0);
    glPixelStorei(GL_PACK_SKIP_ROWS, 0);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    awkward[1] = read_framebuffer();
    assert_int_not_equal(plain[1].rows[100][80].a, 0);
    assert_memory_equal(plain, awkward, sizeof plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(test_card_is_the_same_after_effects),
        GL_TEST(no_call_changes_any_state),
        GL_TEST(host_state_does_not_change_the_picture),
    };
    return RUN_ON_BOTH(tests);
}
