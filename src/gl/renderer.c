// The public calls.
#include "gl/renderer.h"

void mote_gl_enter(mote_gl *gl)
{
    if (gl->exclusive) {
        gl->api.GetIntegerv(GL_VIEWPORT, gl->host.viewport);
        gl->api.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &gl->host.draw_framebuffer);
    } else {
        mote_gl_state_save(&gl->api, &gl->host);
    }
    mote_gl_state_reset(&gl->api);
}

void mote_gl_leave(mote_gl *gl)
{
    if (gl->exclusive)
        mote_gl_state_restore_target(&gl->api, &gl->host);
    else
        mote_gl_state_restore(&gl->api, &gl->host);
}

void mote_gl_bind_texture(const mote_gl *gl, int unit, GLuint texture, mote_gl_filter filter)
{
    gl->api.ActiveTexture(GL_TEXTURE0 + unit);
    gl->api.BindTexture(GL_TEXTURE_2D, texture);
    gl->api.BindSampler(unit, gl->samplers[filter]);
}

void mote_gl_fill_texture(const mote_gl *gl, GLuint texture, GLenum format, int width, int height,
                          const void *pixels)
{
    GLenum type = format == GL_RGBA32F || format == GL_RGBA16F ? GL_FLOAT
                  : format == GL_RGB10_A2                      ? GL_UNSIGNED_INT_2_10_10_10_REV
                                                               : GL_UNSIGNED_BYTE;
    mote_gl_bind_texture(gl, 0, texture, MOTE_GL_EXACT);
    gl->api.TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA, type, pixels);
}

static void create_samplers(mote_gl *gl)
{
    gl->api.GenSamplers(2, gl->samplers);
    for (int filter = 0; filter < 2; filter++) {
        GLint mode = filter == MOTE_GL_SMOOTH ? GL_LINEAR : GL_NEAREST;
        gl->api.SamplerParameteri(gl->samplers[filter], GL_TEXTURE_MIN_FILTER, mode);
        gl->api.SamplerParameteri(gl->samplers[filter], GL_TEXTURE_MAG_FILTER, mode);
        gl->api.SamplerParameteri(gl->samplers[filter], GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl->api.SamplerParameteri(gl->samplers[filter], GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
}

mote_gl *mote_gl_create(const mote_gl_desc *desc, mote_error *error)
{
    if (!desc || !desc->loader) {
        mote_fail(error, MOTE_ERROR_INVALID, "the OpenGL renderer needs a loader of functions");
        return NULL;
    }
    mote_gl_api api;
    if (!mote_gl_api_load(&api, desc->loader, error))
        return NULL;
    mote_gl *gl = mote_alloc_zeroed(&desc->allocator, 1, sizeof *gl);
    if (!gl) {
        mote_fail_memory(error);
        return NULL;
    }
    gl->api = api;
    gl->loader = desc->loader;
    gl->allocator = desc->allocator;
    gl->linear = desc->linear;
    gl->exclusive = desc->exclusive;
    gl->sheets.budget = desc->texture_bytes ? desc->texture_bytes : MOTE_GL_DEFAULT_TEXTURE_BYTES;
    create_samplers(gl);
    api.GenBuffers(MOTE_COUNT_OF(gl->buffers), gl->buffers);
    api.GenVertexArrays(MOTE_COUNT_OF(gl->vertex_arrays), gl->vertex_arrays);
    return gl;
}

void mote_gl_destroy(mote_gl *gl)
{
    if (!gl)
        return;
    if (gl->simulator.backend)
        gl->simulator.destroy(gl->simulator.backend);
    mote_gl_canvas_release(gl);
    mote_gl_sheets_release(gl);
    for (int i = 0; i < MOTE_GL_VARIANTS; i++)
        gl->api.DeleteProgram(gl->particle_programs[i].name);
    gl->api.DeleteVertexArrays(MOTE_COUNT_OF(gl->vertex_arrays), gl->vertex_arrays);
    gl->api.DeleteBuffers(MOTE_COUNT_OF(gl->buffers), gl->buffers);
    gl->api.DeleteSamplers(MOTE_COUNT_OF(gl->samplers), gl->samplers);
    mote_allocator allocator = gl->allocator;
    mote_free(&allocator, gl->uploaded.items);
    mote_free(&allocator, gl);
}

static bool check_drawing(const mote_gl *gl, const mote_draw_list *list, mote_error *error)
{
    return (gl && list) ||
           mote_fail(error, MOTE_ERROR_INVALID, "drawing needs a renderer and a draw list");
}

bool mote_gl_draw(mote_gl *gl, const mote_draw_list *list, const mote_gl_draw_desc *desc,
                  mote_error *error)
{
    static const mote_gl_draw_desc defaults = {0};
    desc = desc ? desc : &defaults;
    if (!check_drawing(gl, list, error))
        return false;
    mote_gl_enter(gl);
    mote_gl_list uploaded;
    bool drawn =
        mote_gl_upload(gl, list, desc->one_layer ? &desc->layer : NULL, &uploaded, error) &&
        mote_gl_draw_batches(gl, &uploaded, desc, error);
    mote_gl_leave(gl);
    return drawn;
}

bool mote_gl_render(mote_gl *gl, const mote_draw_list *list, const mote_gl_render_desc *desc,
                    mote_error *error)
{
    static const mote_gl_render_desc defaults = {0};
    if (!check_drawing(gl, list, error))
        return false;
    mote_gl_enter(gl);
    mote_gl_list uploaded;
    bool drawn = mote_gl_upload(gl, list, NULL, &uploaded, error) &&
                 mote_gl_render_batches(gl, &uploaded, desc ? desc : &defaults, error);
    mote_gl_leave(gl);
    return drawn;
}

void mote_gl_clear(mote_gl *gl)
{
    gl->canvas.has_drawing = false;
}
