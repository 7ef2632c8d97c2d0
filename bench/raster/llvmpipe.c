// The peer: Mesa's software rasteriser, drawing instanced quads, or points for circles.
#define _POSIX_C_SOURCE 200809L
#include "scenes.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

#define TEXT_OF(number) #number
#define TEXT(number) TEXT_OF(number)

static const char vertex_inputs[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 place; layout(location = 1) in vec2 size;\n"
    "layout(location = 2) in vec4 color; flat out vec4 tint;\n"
    "const vec2 half_screen = vec2(" TEXT(SCENE_WIDTH) ", -" TEXT(SCENE_HEIGHT) ") / 2;\n";

static const char point_vertex[] = "flat out float radius;\n"
                                   "void main() {\n"
                                   "  tint = vec4(color.rgb * color.a, 0);\n"
                                   "  radius = size.x / 2;\n"
                                   "  gl_PointSize = size.x + 1;\n"
                                   "  gl_Position = vec4(place.xy / half_screen, 0, 1);\n"
                                   "}";

static const char quad_vertex[] =
    "out vec2 uv;\n"
    "void main() {\n"
    "  tint = vec4(color.rgb * color.a, color.a);\n"
    "  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "  float c = cos(radians(place.w)), s = sin(radians(place.w));\n"
    "  vec2 corner = mat2(c, s, -s, c) * (vec2(uv.x - 0.5, 0.5 - uv.y) * size);\n"
    "  gl_Position = vec4((place.xy + corner) / half_screen, 0, 1);\n"
    "}";

static const char fragment_inputs[] =
    "#version 330 core\n"
    "flat in vec4 tint; out vec4 pixel; uniform sampler2D picture;\n";

static const char point_fragment[] =
    "flat in float radius;\n"
    "void main() {\n"
    "  float distance = length(gl_PointCoord - 0.5) * (2 * radius + 1);\n"
    "  pixel = tint * clamp(radius + 0.5 - distance, 0, 1);\n"
    "}";

static const char color_fragment[] =
    "in vec2 uv; void main() { pixel = tint * texture(picture, uv); }";
static const char mask_fragment[] =
    "in vec2 uv; void main() { pixel = tint * texture(picture, uv).r; }";

static GLsizei sprite_count;
static bool draws_points;

bool llvmpipe_start(void)
{
    setenv("LP_NUM_THREADS", "0", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    if (!epoxy_has_egl() ||
        !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        return false;
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return false;

    GLuint target, framebuffer, vertex_array, buffer, texture;
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SCENE_WIDTH, SCENE_HEIGHT);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glViewport(0, 0, SCENE_WIDTH, SCENE_HEIGHT);
    glClearColor(0, 0, 0, 1);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_BLEND);
    return strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
}

static void attach_shader(GLuint program, GLenum stage, const char *inputs, const char *body)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){inputs, body}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void point_attribute(GLuint location, GLint size, GLenum type, size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribFormat(location, size, type, type == GL_UNSIGNED_BYTE, (GLuint)offset);
    glVertexAttribBinding(location, 0);
}

void llvmpipe_load(const scene *recipe, const mote_batch *batch)
{
    draws_points = recipe->shape == MOTE_SHAPE_CIRCLE;
    sprite_count = (GLsizei)batch->sprite_count;
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_inputs,
                  draws_points ? point_vertex : quad_vertex);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_inputs,
                  draws_points         ? point_fragment
                  : recipe->full_color ? color_fragment
                                       : mask_fragment);
    glLinkProgram(program);
    glUseProgram(program);
    glBlendFunc(GL_ONE, recipe->blend == MOTE_BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);

    const mote_texture *texture = batch->material->texture;
    glTexImage2D(GL_TEXTURE_2D, 0, recipe->full_color ? GL_RGBA8 : GL_R8, texture->width,
                 texture->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texture->pixels);
    GLint buffer;
    glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->sprite_count * sizeof(mote_sprite)),
                 batch->sprites, GL_STATIC_DRAW);
    glBindVertexBuffer(0, (GLuint)buffer, 0, sizeof(mote_sprite));
    glVertexBindingDivisor(0, !draws_points);
    point_attribute(0, 4, GL_FLOAT, offsetof(mote_sprite, position));
    point_attribute(1, 2, GL_FLOAT, offsetof(mote_sprite, width));
    point_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(mote_sprite, color));
}

void llvmpipe_draw(void)
{
    glClear(GL_COLOR_BUFFER_BIT);
    if (draws_points)
        glDrawArrays(GL_POINTS, 0, sprite_count);
    else
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, sprite_count);
    glFinish();
}

void llvmpipe_read(uint8_t *pixels)
{
    glReadPixels(0, 0, SCENE_WIDTH, SCENE_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}
