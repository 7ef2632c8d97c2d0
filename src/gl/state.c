#include "gl/state.h"

#include "base/memory.h"

enum { DESKTOP_PRIMITIVE_RESTART = 0x8F9D };
enum { CLIPPING_SWITCHES = 2, DESKTOP_SWITCHES = 2 };

static const GLenum gl_switches[MOTE_GL_SWITCHES] = {
    GL_SCISSOR_TEST, // the clipping ones come first
    GL_STENCIL_TEST,
    GL_BLEND,
    GL_DEPTH_TEST,
    GL_CULL_FACE,
    GL_DITHER,
    GL_POLYGON_OFFSET_FILL,
    GL_RASTERIZER_DISCARD,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    MOTE_GL_FRAMEBUFFER_SRGB, // and those that OpenGL ES lacks last
    DESKTOP_PRIMITIVE_RESTART,
};

static const struct {
    GLenum name;
    GLint tight;
} gl_pixel_settings[MOTE_GL_PIXEL_SETTINGS] = {
    {GL_UNPACK_ALIGNMENT, 4},   {GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_SKIP_ROWS, 0},
    {GL_UNPACK_SKIP_PIXELS, 0}, {GL_PACK_ALIGNMENT, 4},    {GL_PACK_ROW_LENGTH, 0},
    {GL_PACK_SKIP_ROWS, 0},     {GL_PACK_SKIP_PIXELS, 0},
};

static int switch_count(const mote_gl_api *api)
{
    return MOTE_GL_SWITCHES - (api->es ? DESKTOP_SWITCHES : 0);
}

static void set_switch(const mote_gl_api *api, GLenum name, bool on)
{
    (on ? api->Enable : api->Disable)(name);
}

void mote_gl_state_save(const mote_gl_api *api, mote_gl_state *state)
{
    const struct {
        GLenum name;
        GLint *value;
    } queries[] = {
        {GL_CURRENT_PROGRAM, &state->program},
        {GL_VERTEX_ARRAY_BINDING, &state->vertex_array},
        {GL_ARRAY_BUFFER_BINDING, &state->array_buffer},
        {GL_PIXEL_PACK_BUFFER_BINDING, &state->pack_buffer},
        {GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer},
        {GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer},
        {GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer},
        {GL_VIEWPORT, state->viewport},
        {GL_ACTIVE_TEXTURE, &state->active_texture},
        {GL_BLEND_SRC_RGB, &state->blend_factors[0]},
        {GL_BLEND_DST_RGB, &state->blend_factors[1]},
        {GL_BLEND_SRC_ALPHA, &state->blend_factors[2]},
        {GL_BLEND_DST_ALPHA, &state->blend_factors[3]},
        {GL_BLEND_EQUATION_RGB, &state->blend_equations[0]},
        {GL_BLEND_EQUATION_ALPHA, &state->blend_equations[1]},
        {GL_COLOR_WRITEMASK, state->color_mask},
        {GL_DEPTH_WRITEMASK, &state->depth_mask},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(queries); i++)
        api->GetIntegerv(queries[i].name, queries[i].value);
    api->GetFloatv(GL_BLEND_COLOR, state->blend_color);
    for (int i = 0; i < MOTE_GL_PIXEL_SETTINGS; i++)
        api->GetIntegerv(gl_pixel_settings[i].name, &state->pixel_settings[i]);
    for (int i = 0; i < switch_count(api); i++)
        state->switches[i] = api->IsEnabled(gl_switches[i]);
    for (int unit = 0; unit < MOTE_GL_UNITS; unit++) {
        api->ActiveTexture(GL_TEXTURE0 + unit);
        api->GetIntegerv(GL_TEXTURE_BINDING_2D, &state->textures[unit]);
        api->GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
    }
}

void mote_gl_state_restore_target(const mote_gl_api *api, const mote_gl_state *state)
{
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
    api->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
}

void mote_gl_state_restore(const mote_gl_api *api, const mote_gl_state *state)
{
    for (int unit = 0; unit < MOTE_GL_UNITS; unit++) {
        api->ActiveTexture(GL_TEXTURE0 + unit);
        api->BindTexture(GL_TEXTURE_2D, state->textures[unit]);
        api->BindSampler(unit, state->samplers[unit]);
    }
    api->ActiveTexture(state->active_texture);
    for (int i = 0; i < switch_count(api); i++)
        set_switch(api, gl_switches[i], state->switches[i]);
    for (int i = 0; i < MOTE_GL_PIXEL_SETTINGS; i++)
        api->PixelStorei(gl_pixel_settings[i].name, state->pixel_settings[i]);
    const GLint *factors = state->blend_factors, *mask = state->color_mask;
    api->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    api->BlendEquationSeparate(state->blend_equations[0], state->blend_equations[1]);
    const GLfloat *color = state->blend_color;
    api->BlendColor(color[0], color[1], color[2], color[3]);
    api->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    api->DepthMask(state->depth_mask);
    mote_gl_state_restore_target(api, state);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
    api->BindBuffer(GL_PIXEL_PACK_BUFFER, state->pack_buffer);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
    api->BindBuffer(GL_ARRAY_BUFFER, state->array_buffer);
    api->BindVertexArray(state->vertex_array);
    api->UseProgram(state->program);
}

void mote_gl_state_reset(const mote_gl_api *api)
{
    for (int i = CLIPPING_SWITCHES; i < switch_count(api); i++)
        set_switch(api, gl_switches[i], gl_switches[i] == GL_BLEND);
    for (int i = 0; i < MOTE_GL_PIXEL_SETTINGS; i++)
        api->PixelStorei(gl_pixel_settings[i].name, gl_pixel_settings[i].tight);
    api->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    api->BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
    api->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    api->DepthMask(GL_FALSE);
}

void mote_gl_state_clip(const mote_gl_api *api, const mote_gl_state *host)
{
    for (int i = 0; i < CLIPPING_SWITCHES; i++)
        set_switch(api, gl_switches[i], host && host->switches[i]);
}
