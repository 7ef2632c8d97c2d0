// Draws batches from buffers.
#include "gl/renderer.h"

#include "base/vec3.h"

#define BRIGHTEST_HALF_FLOAT 6e4f

static mote_gl_vec4 to_vec4(mote_vec3 v)
{
    return (mote_gl_vec4){v.x, v.y, v.z, 0};
}

// A near plane and no far one, for positions less the eye.
static void project_by_view(const mote_view *view, const mote_gl_pass *pass,
                            mote_gl_particle_uniforms *to)
{
    float y_scale = 1 / view->half_height;
    mote_vec3 x = vec3_scale(view->right, y_scale * (float)pass->height / (float)pass->width);
    mote_vec3 y = vec3_scale(view->up, pass->rows_from_top ? -y_scale : y_scale);
    mote_vec3 w = view->perspective ? view->forward : (mote_vec3){0};
    to->clip_x = (mote_gl_vec4){x.x, y.x, w.x, w.x};
    to->clip_y = (mote_gl_vec4){x.y, y.y, w.y, w.y};
    to->clip_z = (mote_gl_vec4){x.z, y.z, w.z, w.z};
    to->clip_w =
        view->perspective ? (mote_gl_vec4){.z = -2 * view->near_distance} : (mote_gl_vec4){.w = 1};
}

static mote_gl_vec4 transform(const float *matrix, mote_vec3 v, double w)
{
    float out[4];
    for (int i = 0; i < 4; i++)
        out[i] = (float)((double)matrix[i] * v.x + (double)matrix[4 + i] * v.y +
                         (double)matrix[8 + i] * v.z + matrix[12 + i] * w);
    return (mote_gl_vec4){out[0], out[1], out[2], out[3]};
}

static void project_by_host(const mote_view *view, const mote_gl_draw_desc *desc,
                            mote_gl_particle_uniforms *to)
{
    const float *matrix = desc->view_projection;
    to->clip_x = transform(matrix, (mote_vec3){1, 0, 0}, 0);
    to->clip_y = transform(matrix, (mote_vec3){0, 1, 0}, 0);
    to->clip_z = transform(matrix, (mote_vec3){0, 0, 1}, 0);
    to->clip_w = transform(matrix, view->eye, 1);
    mote_gl_vec4 deeper = transform(matrix, view->forward, 0);
    to->scene_depth = desc->depth_zero_to_one ? (mote_gl_vec4){deeper.z, deeper.w, 1, 0}
                                              : (mote_gl_vec4){deeper.z, deeper.w, 2, -1};
}

static mote_gl_particle_uniforms uniforms_of_view(const mote_view *view, const mote_gl_pass *pass)
{
    mote_gl_particle_uniforms uniforms = {
        .eye = to_vec4(view->eye),
        .view_right = to_vec4(view->right),
        .view_up = to_vec4(view->up),
        .view_forward = to_vec4(view->forward),
        .viewport = {(float)pass->width / 2, (float)pass->height / 2, pass->rows_from_top ? 1 : -1,
                     clamp_setting(view->perspective ? view->near_distance : 0, 1e-9f, INFINITY)},
        .focus = pass->focus,
    };
    if (pass->desc.view_projection)
        project_by_host(view, &pass->desc, &uniforms);
    else
        project_by_view(view, pass, &uniforms);
    return uniforms;
}

static mote_gl_variant choose_variant(const mote_material *material, mote_gl_geometry geometry,
                                      const mote_gl_pass *pass)
{
    mote_shape shape = material->shape;
    bool sprites = geometry != MOTE_GL_RIBBONS;
    bool has_formula =
        mote_has_hard_edge(shape) || (shape == MOTE_SHAPE_GLOW && !material->nearest);
    return (mote_gl_variant){
        .geometry = geometry,
        .shape = sprites && has_formula ? shape : MOTE_SHAPE_TEXTURE,
        .two_pictures = sprites && (material->blend_frames || pass->focus.z > 0),
        .soft = pass->desc.depth_texture && material->softness > 0,
        .linear = pass->linear,
    };
}

// Ribbons take the whole texture, not its frames.
static const mote_gl_sheet *bind_sheet(mote_gl *gl, const mote_material *material,
                                       mote_gl_geometry geometry, const mote_gl_pass *pass,
                                       mote_error *error)
{
    static const mote_frame whole = {0, 0, 1, 1};
    const mote_material uncut = {.texture = material->texture, .frames = &whole, .frame_count = 1};
    return geometry == MOTE_GL_RIBBONS ? mote_gl_sheet_bind(gl, &uncut, false, error)
                                       : mote_gl_sheet_bind(gl, material, pass->focus.z > 0, error);
}

static void describe_material(const mote_gl_batch *batch, const mote_gl_pass *pass,
                              const mote_gl_sheet *sheet, mote_gl_particle_uniforms *to)
{
    const mote_material *material = batch->material;
    float intensity = clamp_setting(material->intensity, 0, BRIGHTEST_HALF_FLOAT), outline[4];
    float pixel_scale = pass->desc.pixel_scale > 0 ? pass->desc.pixel_scale : 1;
    mote_canvas_color(&(mote_look){.linear = pass->linear}, material->outline_color, outline);
    to->paint = (mote_gl_vec4){intensity, material->blend == MOTE_BLEND_PREMULTIPLIED,
                               clamp_setting(material->outline_width * pixel_scale, 0, 1e10f),
                               material->softness};
    to->outline_color = (mote_gl_vec4){outline[0] * intensity, outline[1] * intensity,
                                       outline[2] * intensity, outline[3]};
    to->flipbook =
        (mote_gl_vec4){material->frame_count, material->blend_frames, batch->vertex_count};
    to->sampling =
        (mote_gl_vec4){1 / (float)sheet->width, 1 / (float)sheet->height, material->nearest};
}

static void set_blend(const mote_gl_api *api, mote_blend blend)
{
    if (blend == MOTE_BLEND_ADD)
        api->BlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    else if (blend == MOTE_BLEND_MULTIPLY)
        api->BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    else if (blend == MOTE_BLEND_SCREEN)
        api->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE);
    else
        api->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

// Hands out attribute locations in order.
typedef struct attribute_list {
    const mote_gl_api *api;
    GLuint location, divisor;
    size_t start, stride;
} attribute_list;

static void start_attributes(attribute_list *list, mote_gl_range range, size_t stride)
{
    list->api->BindBuffer(GL_ARRAY_BUFFER, range.buffer);
    list->start = range.offset;
    list->stride = stride;
}

static void add_attribute(attribute_list *list, int count, GLenum type, size_t offset)
{
    const void *at = (const void *)(list->start + offset); // NOLINT(performance-no-int-to-ptr)
    list->api->EnableVertexAttribArray(list->location);
    list->api->VertexAttribDivisor(list->location, list->divisor);
    list->api->VertexAttribPointer(list->location++, count, type, type != GL_FLOAT,
                                   (GLsizei)list->stride, at);
}

static void point_at_sprites(const mote_gl_api *api, const mote_gl_batch *batch)
{
    attribute_list list = {api, .divisor = 1};
    start_attributes(&list, batch->items, sizeof(mote_sprite));
    add_attribute(&list, 4, GL_FLOAT, offsetof(mote_sprite, position));
    add_attribute(&list, 3, GL_FLOAT, offsetof(mote_sprite, width));
    add_attribute(&list, 4, GL_UNSIGNED_BYTE, offsetof(mote_sprite, color));
    if (batch->geometry == MOTE_GL_PLANES) {
        start_attributes(&list, batch->axes, sizeof(mote_axes));
        add_attribute(&list, 3, GL_FLOAT, offsetof(mote_axes, right));
        add_attribute(&list, 3, GL_FLOAT, offsetof(mote_axes, up));
    }
}

static void point_at_ribbons(const mote_gl_api *api, const mote_gl_batch *batch)
{
    const size_t size = sizeof(mote_vertex), own = MOTE_GL_RIBBON_MARGIN * size;
    attribute_list list = {api};
    start_attributes(&list, (mote_gl_range){batch->items.buffer, batch->items.offset - own}, size);
    for (size_t vertex = 0; vertex <= 2 * own; vertex += size)
        add_attribute(&list, 4, GL_FLOAT, vertex + offsetof(mote_vertex, position));
    for (size_t vertex = own - size; vertex <= own + size; vertex += size)
        add_attribute(&list, 1, GL_FLOAT, vertex + offsetof(mote_vertex, v));
    add_attribute(&list, 4, GL_UNSIGNED_BYTE, own + offsetof(mote_vertex, color));
    api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->indices.buffer);
}

static void draw_batch(const mote_gl *gl, const mote_gl_batch *batch)
{
    const void *first = (const void *)batch->indices.offset; // NOLINT(performance-no-int-to-ptr)
    gl->api.BindVertexArray(gl->vertex_arrays[batch->geometry]);
    (batch->geometry == MOTE_GL_RIBBONS ? point_at_ribbons : point_at_sprites)(&gl->api, batch);
    if (batch->command)
        gl->simulator.draw(gl->simulator.backend, batch);
    else if (batch->geometry == MOTE_GL_RIBBONS)
        gl->api.DrawElements(GL_TRIANGLES, (GLsizei)batch->count, GL_UNSIGNED_INT, first);
    else
        gl->api.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
}

bool mote_gl_draw_pass(mote_gl *gl, const mote_gl_list *list, const mote_gl_pass *pass,
                       mote_error *error)
{
    mote_gl_particle_uniforms uniforms = uniforms_of_view(&list->view, pass);
    mote_gl_bind_texture(gl, 2, pass->desc.depth_texture, MOTE_GL_EXACT);
    for (size_t i = 0; i < list->batch_count; i++) {
        const mote_gl_batch *batch = &list->batches[i];
        if (pass->desc.one_layer && batch->layer != pass->desc.layer)
            continue;
        const mote_gl_program *program = mote_gl_particle_program(
            gl, choose_variant(batch->material, batch->geometry, pass), error);
        const mote_gl_sheet *sheet =
            program ? bind_sheet(gl, batch->material, batch->geometry, pass, error) : NULL;
        if (!sheet)
            return false;
        describe_material(batch, pass, sheet, &uniforms);
        mote_gl_program_use(&gl->api, program, &uniforms, sizeof uniforms);
        set_blend(&gl->api, batch->material->blend);
        draw_batch(gl, batch);
    }
    return true;
}

bool mote_gl_draw_batches(mote_gl *gl, const mote_gl_list *list, const mote_gl_draw_desc *desc,
                          mote_error *error)
{
    if ((desc->depth_test || desc->depth_texture) && !desc->view_projection)
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "depth means nothing without your view_projection");
    if (desc->depth_test)
        gl->api.Enable(GL_DEPTH_TEST);
    if (gl->linear && !gl->api.es)
        gl->api.Enable(MOTE_GL_FRAMEBUFFER_SRGB);
    const mote_gl_pass pass = {*desc, gl->host.viewport[2], gl->host.viewport[3], gl->linear};
    return mote_gl_draw_pass(gl, list, &pass, error);
}

bool mote_gl_prepare_material(mote_gl *gl, const mote_material *material, const mote_gl_pass *pass,
                              mote_error *error)
{
    for (mote_gl_geometry geometry = 0; geometry < MOTE_GL_GEOMETRIES; geometry++)
        if (!mote_gl_particle_program(gl, choose_variant(material, geometry, pass), error) ||
            !bind_sheet(gl, material, geometry, pass, error))
            return false;
    return true;
}
