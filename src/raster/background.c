#include "base/maths.h"
#include "base/vec3.h"
#include "raster/renderer.h"

// An orthographic view has no angles of its own, so it borrows those of a 45 degree lens.
#define ORTHOGRAPHIC_HALF_TANGENT 0.41421356f

static float decode_srgb(float value)
{
    if (value < 0.04045f)
        return value / 12.92f;
    return value == 1 ? 1 : mote_exp(2.4f * mote_log((value + 0.055f) / 1.055f));
}

void mote_canvas_color(const mote_look *look, mote_color color, float *out)
{
    const float channels[3] = {color.r, color.g, color.b};
    out[3] = clamp_setting(color.a, 0, 1);
    for (int i = 0; i < 3; i++) {
        float value = clamp_setting(channels[i], 0, 1);
        out[i] = (look->linear ? decode_srgb(value) : value) * out[3];
    }
}

// The share of the top colour, at a height from -1 at the picture's bottom to 1 at its top.
static float share_of_top(const raster_frame *frame, float height)
{
    const mote_background *background = &frame->look.background;
    if (background->type == MOTE_BACKGROUND_GRADIENT)
        return (height + 1) / 2;
    const mote_view *view = &frame->view;
    // A host whose y axis points down has a left-handed view.
    bool y_down = vec3_dot(vec3_cross(view->right, view->up), view->forward) > 0;
    float tangent = view->perspective ? view->half_height : ORTHOGRAPHIC_HALF_TANGENT;
    mote_vec3 ray = vec3_add(view->forward, vec3_scale(view->up, height * tangent));
    float elevation = mote_atan2(y_down ? -ray.y : ray.y, sqrtf(ray.x * ray.x + ray.z * ray.z));
    return clamp_setting(
        elevation / (MOTE_MAX(background->spread, 1e-6f) * MOTE_RADIANS_PER_DEGREE), 0, 1);
}

// Mixes sRGB values by their alpha, so that a transparent end lends no colour.
static mote_color mix_background(mote_color a, mote_color b, float share)
{
    float alpha = a.a + (b.a - a.a) * share;
    share = alpha > 0 ? b.a * share / alpha : 0;
    return (mote_color){a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share,
                        a.b + (b.b - a.b) * share, alpha};
}

bool mote_paint_background(const raster_frame *frame, float *rows)
{
    const mote_background *background = &frame->look.background;
    bool opaque = true;
    float color[4];
    mote_canvas_color(&frame->look, background->top, color);
    for (int row = 0; row < frame->height * frame->supersample; row++, rows += 4) {
        if (background->type != MOTE_BACKGROUND_COLOR) {
            float share = share_of_top(frame, 1 - ((float)row + 0.5f) / frame->half_height);
            mote_canvas_color(&frame->look,
                              mix_background(background->bottom, background->top, share), color);
        }
        for (int i = 0; i < 3; i++)
            rows[i] = color[i];
        rows[3] = 1 - color[3];
        opaque &= rows[3] == 0;
    }
    return opaque;
}
