#include "gl/program.h"

#include "base/text.h"

#include <string.h>

static void append_glsl(mote_text *text, const char *const *parts)
{
    for (; *parts; parts++)
        mote_text_append(text, *parts, strlen(*parts));
}

static void write_shader(mote_text *text, bool es, GLenum stage, const mote_gl_sources *sources)
{
    mote_text_format(text, "#version %s\nprecision highp float;\nprecision highp int;\n",
                     es ? "300 es" : "330 core");
    mote_text_format(text, "#define VARYING %s\n", stage == GL_VERTEX_SHADER ? "out" : "in");
    int count = 0;
    for (; sources->uniforms[count]; count++)
        mote_text_format(text, "#define %s uniforms[%d]\n", sources->uniforms[count], count);
    mote_text_format(text, "uniform vec4 uniforms[%d];\n", count);
    for (const char *const *name = sources->samplers; *name; name++)
        mote_text_format(text, "uniform highp sampler2D %s;\n", *name);
    append_glsl(text, sources->shared);
    append_glsl(text, stage == GL_VERTEX_SHADER ? sources->vertex : sources->fragment);
}

// 0 when memory is short.
static GLuint attach_shader(const mote_gl_api *api, const mote_allocator *allocator, GLuint program,
                            GLenum stage, const mote_gl_sources *sources)
{
    mote_text text = {.allocator = *allocator};
    write_shader(&text, api->es, stage, sources);
    GLuint shader = text.failed ? 0 : api->CreateShader(stage);
    if (shader) {
        api->ShaderSource(shader, 1, (const char *[]){text.chars.items}, NULL);
        api->CompileShader(shader);
        api->AttachShader(program, shader);
    }
    mote_text_release(&text);
    return shader;
}

bool mote_gl_program_link(const mote_gl_api *api, GLuint program, const GLuint *shaders, int count,
                          mote_error *error)
{
    GLint linked = GL_FALSE;
    api->LinkProgram(program);
    api->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;
    char logs[3][150] = {""};
    for (int i = 0; i < count; i++)
        api->GetShaderInfoLog(shaders[i], sizeof logs[i], NULL, logs[i]);
    api->GetProgramInfoLog(program, sizeof logs[2], NULL, logs[2]);
    return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "the OpenGL driver refused a shader: %s %s %s",
                     logs[0], logs[1], logs[2]);
}

bool mote_gl_program_build(const mote_gl_api *api, const mote_allocator *allocator,
                           const mote_gl_sources *sources, mote_gl_program *program,
                           mote_error *error)
{
    GLuint name = api->CreateProgram();
    if (!name)
        return mote_fail(error, MOTE_ERROR_INVALID, "the OpenGL context is lost or not current");
    const GLuint shaders[2] = {attach_shader(api, allocator, name, GL_VERTEX_SHADER, sources),
                               attach_shader(api, allocator, name, GL_FRAGMENT_SHADER, sources)};
    bool built = shaders[0] && shaders[1] ? mote_gl_program_link(api, name, shaders, 2, error)
                                          : mote_fail_memory(error);
    api->DeleteShader(shaders[0]);
    api->DeleteShader(shaders[1]);
    if (!built) {
        api->DeleteProgram(name);
        return false;
    }
    api->UseProgram(name);
    for (int unit = 0; sources->samplers[unit]; unit++)
        api->Uniform1i(api->GetUniformLocation(name, sources->samplers[unit]), unit);
    *program = (mote_gl_program){name, api->GetUniformLocation(name, "uniforms")};
    return true;
}

void mote_gl_program_use(const mote_gl_api *api, const mote_gl_program *program,
                         const void *uniforms, size_t size)
{
    api->UseProgram(program->name);
    api->Uniform4fv(program->uniforms, (GLsizei)(size / sizeof(mote_gl_vec4)), uniforms);
}
