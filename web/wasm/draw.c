// Draw lists, and the renderer.
#include "reply.h"

#include <mote/gl.h>

const mote_draw_list *web_world_draw(mote_world *world, mote_vec3 position, mote_vec3 direction,
                                     mote_vec3 up, float fov, float height, float near_distance,
                                     float cull_aspect, bool sort_by_depth)
{
    const mote_camera camera = {position, direction,     up,          fov,
                                height,   near_distance, cull_aspect, sort_by_depth};
    return mote_world_draw(world, &camera);
}

static void reply_address(const char *key, const void *address)
{
    reply_number(key, (double)(uintptr_t)address);
}

static void reply_batch(const mote_batch *batch)
{
    static const char *const blends[] = {[MOTE_BLEND_ALPHA] = "alpha",
                                         [MOTE_BLEND_ADD] = "add",
                                         [MOTE_BLEND_PREMULTIPLIED] = "premultiplied",
                                         [MOTE_BLEND_MULTIPLY] = "multiply",
                                         [MOTE_BLEND_SCREEN] = "screen"};
    const mote_material *material = batch->material;
    reply_object(NULL);
    reply_number("layer", batch->layer);
    reply_string("blend", blends[material->blend]);
    reply_flag("nearest", material->nearest);
    reply_number("textureId", (double)(material->texture->id >> 11)); // what a double can hold
    reply_number("width", material->texture->width);
    reply_number("height", material->texture->height);
    reply_address("pixels", material->texture->pixels);
    reply_address("sprites", batch->sprites);
    reply_number("spriteCount", (double)batch->sprite_count);
    reply_address("axes", batch->axes);
    reply_floats("frames", (const float *)material->frames, 4 * material->frame_count);
    reply_address("vertices", batch->ribbons.vertices);
    reply_number("vertexCount", (double)batch->ribbons.vertex_count);
    reply_address("indices", batch->ribbons.indices);
    reply_number("indexCount", (double)batch->ribbons.index_count);
    reply_end();
}

void web_list(const mote_draw_list *list)
{
    reply_view(NULL, &list->view);
    for (size_t i = 0; i < list->batch_count; i++)
        reply_batch(&list->batches[i]);
}

mote_gl *web_gl_create(bool exclusive, bool linear)
{
    const mote_gl_desc desc = {
        .loader = mote_webgl_loader, .exclusive = exclusive, .linear = linear};
    return mote_gl_create(&desc, &web_last_error);
}

bool web_gl_draw(mote_gl *gl, const mote_draw_list *list, const float *view_projection,
                 bool one_layer, int layer, float pixel_scale, bool depth_test,
                 unsigned depth_texture)
{
    const mote_gl_draw_desc desc = {.view_projection = view_projection,
                                    .one_layer = one_layer,
                                    .layer = layer,
                                    .pixel_scale = pixel_scale,
                                    .depth_test = depth_test,
                                    .depth_texture = depth_texture};
    return mote_gl_draw(gl, list, &desc, &web_last_error);
}

// `background` is NULL for the scene's own.
bool web_gl_render(mote_gl *gl, const mote_draw_list *list, const mote_effect *effect,
                   const mote_color *background, double dt, float pixel_scale, bool hidden)
{
    mote_look look = mote_effect_scene(effect)->look;
    if (background)
        look.background = (mote_background){MOTE_BACKGROUND_COLOR, *background};
    const mote_gl_render_desc desc = {
        .picture = {.look = &look, .dt = dt, .pixel_scale = pixel_scale}, .hidden = hidden};
    return mote_gl_render(gl, list, &desc, &web_last_error);
}
