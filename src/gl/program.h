// Shader programs. Each has one array of vec4 uniforms, so a draw sets them all in one call.
#ifndef MOTE_GL_PROGRAM_H
#define MOTE_GL_PROGRAM_H

#include "gl/functions.h"

#define MOTE_GLSL(...) #__VA_ARGS__ "\n"

// From one list of uniforms, these make the members of a C struct and their names in GLSL.
#define MOTE_GL_UNIFORM_MEMBER(name) mote_gl_vec4 name;
#define MOTE_GL_UNIFORM_NAME(name) #name,

typedef struct mote_gl_vec4 {
    float x, y, z, w;
} mote_gl_vec4;

// Each list ends with NULL. The sources have no #version line.
typedef struct mote_gl_sources {
    const char *const *uniforms;
    const char *const *samplers; // in order of texture unit
    const char *const *shared, *const *vertex, *const *fragment;
} mote_gl_sources;

typedef struct mote_gl_program {
    GLuint name; // 0 until it is built
    GLint uniforms;
} mote_gl_program;

// Its one or two shaders are attached, and their logs explain a failure.
bool mote_gl_program_link(const mote_gl_api *api, GLuint program, const GLuint *shaders, int count,
                          mote_error *error);
bool mote_gl_program_build(const mote_gl_api *api, const mote_allocator *allocator,
                           const mote_gl_sources *sources, mote_gl_program *program,
                           mote_error *error);
// `uniforms` is the struct that the program's list makes.
void mote_gl_program_use(const mote_gl_api *api, const mote_gl_program *program,
                         const void *uniforms, size_t size);

#endif
