// A whole picture: background, particles, exposure, bloom and output.
#include "gl/renderer.h"

#include <string.h>

#define DESKTOP_RGBA16 0x805B
#define LAID_OVER (-1.0f)

static bool start_target(mote_gl *gl, mote_gl_target *target, GLenum format, int width, int height,
                         mote_error *error)
{
    const mote_gl_api *api = &gl->api;
    if (!target->texture) {
        api->GenTextures(1, &target->texture);
        api->GenFramebuffers(1, &target->framebuffer);
    }
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    api->Viewport(0, 0, width, height);
    if (target->format == format && target->width == width && target->height == height)
        return true;
    mote_gl_fill_texture(gl, target->texture, format, width, height, NULL);
    api->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                              target->texture, 0);
    bool complete = api->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    *target = (mote_gl_target){target->framebuffer, target->texture, complete ? format : 0, width,
                               height};
    return complete ||
           mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                     "this GPU cannot draw a %dx%d canvas of format %#x; post effects on "
                     "OpenGL ES need EXT_color_buffer_float",
                     width, height, format);
}

// Binds what a pass reads, and nothing that it writes.
static void bind_sources(const mote_gl *gl, GLuint source, GLuint level)
{
    mote_gl_bind_texture(gl, 0, source, MOTE_GL_EXACT);
    mote_gl_bind_texture(gl, 1, level, MOTE_GL_SMOOTH);
}

// Only fixed-point formats saturate as they blend. A slow fade needs more than half floats.
static GLenum canvas_format(const mote_gl_api *api, const raster_frame *frame)
{
    if (frame->ceiling == 1)
        return !api->es ? DESKTOP_RGBA16 : frame->opaque ? GL_RGB10_A2 : GL_RGBA8;
    return frame->look.persist && api->blends_floats ? GL_RGBA32F : GL_RGBA16F;
}

// The canvas becomes the background, plus `kept` times what it differed from the last one by.
static bool paint_background(mote_gl *gl, raster_frame *frame, mote_error *error)
{
    mote_gl_canvas *canvas = &gl->canvas;
    int width = frame->width * frame->supersample, height = frame->height * frame->supersample;
    size_t count = (size_t)height * 4;
    if (!MOTE_RESERVE(&gl->allocator, canvas->rows, 2 * count))
        return mote_fail_memory(error);
    float *last = canvas->rows.items, *added = last + count;
    frame->opaque = mote_paint_background(frame, added);
    GLenum format = canvas_format(&gl->api, frame);
    bool keeps = canvas->has_drawing && frame->look.persist && canvas->samples.width == width &&
                 canvas->samples.height == height;
    for (size_t i = 0; i < count; i++) {
        float value = i % 4 == 3 ? 1 - added[i] : added[i]; // from transparency to alpha
        added[i] = keeps ? value - frame->kept * last[i] : value;
        last[i] = value;
    }
    canvas->has_drawing = false;
    if (!start_target(gl, &canvas->samples, format, width, height, error))
        return false;
    if (!canvas->background)
        gl->api.GenTextures(1, &canvas->background);
    mote_gl_fill_texture(gl, canvas->background, GL_RGBA32F, height, 1, added);
    bind_sources(gl, canvas->background, 0);
    mote_gl_run_post(gl, MOTE_GL_BACKGROUND, &(mote_gl_post_uniforms){0}, keeps ? frame->kept : 0);
    canvas->has_drawing = frame->look.persist;
    return true;
}

// Returns the texture that holds the mean of all samples so far, in space and time.
static GLuint expose(mote_gl *gl, const raster_frame *frame, const mote_render_desc *desc,
                     mote_error *error)
{
    mote_gl_canvas *canvas = &gl->canvas;
    if (frame->supersample == 1 && desc->sample_count <= 1)
        return canvas->samples.texture;
    if (!start_target(gl, &canvas->exposure, canvas->samples.format, frame->width, frame->height,
                      error))
        return 0;
    float side = (float)frame->supersample, weight = 1 / (float)(desc->sample + 1);
    bind_sources(gl, canvas->samples.texture, 0);
    mote_gl_run_post(gl, MOTE_GL_RESOLVE,
                     &(mote_gl_post_uniforms){.setting = {side, weight / (side * side)}},
                     1 - weight);
    return canvas->exposure.texture;
}

// Leaves the sum of all levels in the first, at a strength of 1, which half floats hold well.
static bool spread_light(mote_gl *gl, const raster_frame *frame, GLuint exposure, mote_error *error)
{
    raster_bloom bloom = {0};
    mote_weigh_bloom_levels(frame, &bloom);
    mote_gl_target *levels = gl->canvas.bloom;
    int width = frame->width, height = frame->height, last = bloom.level_count - 1;
    for (int i = 0; i <= last; i++) {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
        if (!start_target(gl, &levels[i], GL_RGBA16F, width, height, error))
            return false;
        bind_sources(gl, exposure, i ? levels[i - 1].texture : 0);
        mote_gl_run_post(gl, i ? MOTE_GL_HALVE : MOTE_GL_BRIGHT,
                         &(mote_gl_post_uniforms){.setting.x = frame->look.bloom.threshold}, 0);
    }
    float strength = frame->look.bloom.strength;
    for (int i = last - 1; i >= 0; i--) {
        start_target(gl, &levels[i], GL_RGBA16F, levels[i].width, levels[i].height, NULL);
        bind_sources(gl, 0, levels[i + 1].texture);
        float weight = i + 1 == last ? bloom.weights[last] / strength : 1;
        mote_gl_run_post(gl, MOTE_GL_DOUBLE, &(mote_gl_post_uniforms){.setting.x = weight},
                         bloom.weights[i] / strength);
    }
    return true;
}

static bool read_image(mote_gl *gl, const mote_image *image, mote_error *error)
{
    mote_gl_canvas *canvas = &gl->canvas;
    bool bytes = image->format == MOTE_PIXELS_RGBA8;
    size_t values = (size_t)image->width * 4, read_stride = values * (bytes ? 1 : sizeof(float));
    size_t stride = image->stride ? image->stride : image->width * pixel_size(image->format);
    if (!MOTE_RESERVE(&gl->allocator, canvas->pixels, read_stride * image->height))
        return mote_fail_memory(error);
    gl->api.BindFramebuffer(GL_READ_FRAMEBUFFER, canvas->image.framebuffer);
    gl->api.ReadPixels(0, 0, image->width, image->height, GL_RGBA,
                       bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, canvas->pixels.items);
    for (size_t row = 0; row < (size_t)image->height; row++) {
        const void *from = canvas->pixels.items + row * read_stride;
        uint8_t *to = (uint8_t *)image->pixels + row * stride;
        if (image->format != MOTE_PIXELS_RGBA16) {
            memcpy(to, from, read_stride);
            continue;
        }
        for (size_t i = 0; i < values; i++) {
            uint16_t value =
                (uint16_t)(clamp_setting(((const float *)from)[i], 0, 1) * 65535 + 0.5f);
            memcpy(to + i * sizeof value, &value, sizeof value);
        }
    }
    return true;
}

static bool write_output(mote_gl *gl, const raster_frame *frame, GLuint exposure,
                         const mote_image *image, mote_error *error)
{
    static const float faintest[] = {0.5f / 255, 0.5f / 65535, 1e-20f}; // by format
    const mote_look *look = &frame->look;
    mote_gl_post post = mote_gl_output_for(look);
    bool bloomed = post == MOTE_GL_OUTPUT_BLOOMED;
    if (bloomed && !spread_light(gl, frame, exposure, error))
        return false;
    mote_gl_post_uniforms uniforms = {
        .setting.x = look->bloom.strength,
        .develop = {frame->gain, look->tone_map, look->linear, frame->opaque},
        .origin.z = 1};
    if (image) {
        GLenum format = image->format == MOTE_PIXELS_RGBA8 ? GL_RGBA8 : GL_RGBA32F;
        if (!start_target(gl, &gl->canvas.image, format, image->width, image->height, error))
            return false;
        uniforms.alpha_out.x = image->premultiplied ? 0 : faintest[image->format];
    } else {
        mote_gl_state_restore_target(&gl->api, &gl->host);
        mote_gl_state_clip(&gl->api, &gl->host);
        uniforms.origin =
            (mote_gl_vec4){gl->host.viewport[0], gl->host.viewport[1] + frame->height, -1};
    }
    bind_sources(gl, exposure, bloomed ? gl->canvas.bloom[0].texture : 0);
    mote_gl_run_post(gl, post, &uniforms, image || frame->opaque ? 0 : LAID_OVER);
    return !image || read_image(gl, image, error);
}

static bool check_picture(const mote_gl *gl, const raster_frame *frame,
                          const mote_gl_render_desc *desc, mote_error *error)
{
    if (desc->image && !mote_check_image(frame, desc->image, error))
        return false;
    if (MOTE_MAX(frame->width, frame->height) > gl->api.max_texture_side / frame->supersample)
        return mote_fail(error, MOTE_ERROR_LIMIT,
                         "the picture is %dx%d, times %d samples; this GPU's sides are at most %d",
                         frame->width, frame->height, frame->supersample, gl->api.max_texture_side);
    return mote_check_render_desc(gl->canvas.exposed_samples, &desc->picture, error);
}

bool mote_gl_render_batches(mote_gl *gl, const mote_gl_list *list, const mote_gl_render_desc *desc,
                            mote_error *error)
{
    const mote_render_desc *picture = &desc->picture;
    const mote_image window = {
        .pixels = gl, .width = gl->host.viewport[2], .height = gl->host.viewport[3]};
    const mote_image *image = desc->image ? desc->image : &window;
    raster_frame frame = {.view = list->view,
                          .width = image->width,
                          .height = image->height,
                          .supersample = MOTE_MAX(desc->supersample, 1),
                          .image = *image};
    if (!check_picture(gl, &frame, desc, error))
        return false;
    if (frame.width < 1 || frame.height < 1)
        return true; // a minimised window
    float pixel_scale = picture->pixel_scale > 0 ? picture->pixel_scale : 1;
    frame.half_height = (float)(frame.height * frame.supersample) / 2;
    mote_read_look(&frame, picture, pixel_scale);
    const mote_gl_pass pass = {.desc.pixel_scale = pixel_scale * (float)frame.supersample,
                               .width = frame.width * frame.supersample,
                               .height = frame.height * frame.supersample,
                               .linear = frame.look.linear,
                               .rows_from_top = true,
                               .focus = {frame.look.focus.near_distance,
                                         frame.look.focus.far_distance, frame.blur,
                                         frame.max_blur}};

    mote_gl_state_clip(&gl->api, NULL);
    if (!mote_gl_prepare_post(gl, &frame.look, error) || !paint_background(gl, &frame, error) ||
        !mote_gl_draw_pass(gl, list, &pass, error))
        return false;
    GLuint exposure = expose(gl, &frame, picture, error);
    gl->canvas.exposed_samples = picture->sample + 1;
    bool shown = !desc->hidden && picture->sample + 1 >= picture->sample_count;
    return exposure && (!shown || write_output(gl, &frame, exposure, desc->image, error));
}

static void release_target(const mote_gl_api *api, const mote_gl_target *target)
{
    api->DeleteFramebuffers(1, &target->framebuffer);
    api->DeleteTextures(1, &target->texture);
}

void mote_gl_canvas_release(mote_gl *gl)
{
    mote_gl_canvas *canvas = &gl->canvas;
    for (int i = 0; i < MOTE_GL_POSTS; i++)
        gl->api.DeleteProgram(canvas->programs[i].name);
    for (int i = 0; i < BLOOM_MOST_LEVELS; i++)
        release_target(&gl->api, &canvas->bloom[i]);
    release_target(&gl->api, &canvas->samples);
    release_target(&gl->api, &canvas->exposure);
    release_target(&gl->api, &canvas->image);
    gl->api.DeleteTextures(1, &canvas->background);
    mote_free(&gl->allocator, canvas->rows.items);
    mote_free(&gl->allocator, canvas->pixels.items);
}
