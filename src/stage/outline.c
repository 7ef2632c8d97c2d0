#include "stage/outline.h"

#include "base/maths.h"
#include "base/vec3.h"

void mote_widen_box(mote_box *box, mote_vec3 centre, mote_vec3 reach)
{
    mote_vec3 low = vec3_sub(centre, reach), high = vec3_add(centre, reach);
    if (vec3_is_finite(low) && vec3_is_finite(high))
        *box = (mote_box){
            {fminf(box->min.x, low.x), fminf(box->min.y, low.y), fminf(box->min.z, low.z)},
            {fmaxf(box->max.x, high.x), fmaxf(box->max.y, high.y), fmaxf(box->max.z, high.z)}};
}

static bool box_holds(const mote_box *box, mote_vec3 centre, float radius, float depth)
{
    return centre.x - radius >= box->min.x && centre.x + radius <= box->max.x &&
           centre.y - radius >= box->min.y && centre.y + radius <= box->max.y &&
           centre.z - depth >= box->min.z && centre.z + depth <= box->max.z;
}

static bool leaves_a_mark(const mote_material *material, mote_rgba8 color)
{
    return color.a ||
           (material->blend == MOTE_BLEND_PREMULTIPLIED && (color.r || color.g || color.b));
}

// Along one axis, of a rectangle or an ellipse whose half sides go so far along it.
static float reach_of_sides(bool round, float first, float second)
{
    return round ? sqrtf(first * first + second * second) : fabsf(first) + fabsf(second);
}

static void widen_to_sprite(mote_box *box, const mote_batch *batch, size_t index)
{
    const mote_sprite *sprite = &batch->sprites[index];
    mote_shape shape = batch->material->shape;
    bool round = shape == MOTE_SHAPE_CIRCLE || shape == MOTE_SHAPE_GLOW || shape == MOTE_SHAPE_RING;
    float radians = fmodf(sprite->rotation, 360) * MOTE_RADIANS_PER_DEGREE;
    float sine = mote_sin(radians), cosine = mote_cos(radians);
    mote_axes axes = batch->axes ? batch->axes[index]
                                 : (mote_axes){.right = {cosine, sine}, .up = {-sine, cosine}};
    mote_vec3 right = vec3_scale(axes.right, sprite->width / 2);
    mote_vec3 up = vec3_scale(axes.up, sprite->height / 2);
    mote_widen_box(box, sprite->position,
                   (mote_vec3){reach_of_sides(round, right.x, up.x),
                               reach_of_sides(round, right.y, up.y),
                               reach_of_sides(round, right.z, up.z)});
}

static void widen_to_batch(mote_box *box, const mote_batch *batch)
{
    for (size_t i = 0; i < batch->sprite_count; i++) {
        const mote_sprite *sprite = &batch->sprites[i];
        float radius = (fabsf(sprite->width) + fabsf(sprite->height)) / 2;
        if (!box_holds(box, sprite->position, radius, batch->axes ? radius : 0) &&
            leaves_a_mark(batch->material, sprite->color))
            widen_to_sprite(box, batch, i);
    }
    // A clear vertex still bounds the triangles that fade towards it.
    for (size_t i = 0; !batch->sprite_count && i < batch->ribbons.vertex_count; i++)
        if (!box_holds(box, batch->ribbons.vertices[i].position, 0, 0))
            mote_widen_box(box, batch->ribbons.vertices[i].position, (mote_vec3){0});
}

void mote_widen_to_outline(mote_box *box, const mote_draw_list *list)
{
    for (size_t i = 0; i < list->batch_count; i++)
        widen_to_batch(box, &list->batches[i]);
}
