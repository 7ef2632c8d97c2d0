// Where sprites fall on the canvas, LANES at a time.
#ifndef MOTE_RASTER_FOOTPRINT_H
#define MOTE_RASTER_FOOTPRINT_H

#include "base/simd_math.h"
#include "raster/lanes.h"
#include "raster/projection.h"

// Widening a glow by this many filter widths, in quadrature, stands in for filtering it.
#define GLOW_FILTER 1.9f

typedef struct lanes_vec3 {
    vf x, y, z;
} lanes_vec3;

typedef struct lanes_vec2 {
    vf x, y;
} lanes_vec2;

// A parallelogram: the overlap of two slabs. Lengths are in samples.
typedef struct footprint {
    vf x, y;              // from the canvas's centre
    lanes_vec2 right, up; // the slabs' unit normals, along which the sprite's own x and y grow
    vf half_width, half_height; // of the slabs
    vf filter;                  // the width over which an edge fades
    vf fade;                    // the true area, over the area drawn
    vf bokeh;                   // the share of the radius that is blur, or 0
    vf reach_x, reach_y;        // half the size of a box about all that is drawn
    vf frame;
    vi color;
    vi visible;
    vi round;    // a circle or a glow that is not stretched
    vi keystone; // a plane in such strong perspective that it is no parallelogram
} footprint;

// To samples from the canvas's centre, before the division by depth z.
SIMD_INLINE lanes_vec3 lanes_to_view(const raster_frame *frame, vf x, vf y, vf z)
{
    const mote_view *view = &frame->view;
    return (lanes_vec3){(x * view->right.x + y * view->right.y + z * view->right.z) * frame->scale,
                        (x * view->up.x + y * view->up.y + z * view->up.z) * -frame->scale,
                        x * view->forward.x + y * view->forward.y + z * view->forward.z};
}

SIMD_INLINE vf blur_at_depth(const raster_frame *frame, vf depth)
{
    vf outside =
        vf_max(frame->look.focus.near_distance - depth, depth - frame->look.focus.far_distance);
    return vf_clamp(outside * frame->blur, 0, frame->max_blur);
}

SIMD_INLINE void orient_billboards(footprint *print, vf rotation, vf half_width, vf half_height)
{
    vi upright = vf_equal(rotation, vf_splat(0)) | print->round;
    vf sine = vf_splat(0), cosine = vf_splat(1);
    if (vi_mask_bits(~upright)) {
        // Whole turns go first, and exactly, so that a long spin loses no precision.
        vf radians = (rotation - vf_floor(rotation * (1.0f / 360) + 0.5f) * 360.0f) *
                     MOTE_RADIANS_PER_DEGREE;
        sine = vf_select(upright, sine, vf_sin(radians));
        cosine = vf_select(upright, cosine, vf_cos(radians));
    }
    vi flip_x = vf_bits(half_width), flip_y = vf_bits(half_height);
    print->right = (lanes_vec2){vf_flip_sign(cosine, flip_x), vf_flip_sign(-sine, flip_x)};
    print->up = (lanes_vec2){vf_flip_sign(-sine, flip_y), vf_flip_sign(-cosine, flip_y)};
    print->half_width = vf_min(vf_abs(half_width), vf_splat(FARTHEST_SAMPLE));
    print->half_height = vf_min(vf_abs(half_height), vf_splat(FARTHEST_SAMPLE));
}

SIMD_INLINE lanes_vec2 lanes_select(vi mask, lanes_vec2 yes, lanes_vec2 no)
{
    return (lanes_vec2){vf_select(mask, yes.x, no.x), vf_select(mask, yes.y, no.y)};
}

// `a` and `b` lead from the centre to the middles of two sides. A plane seen almost edge-on is
// thickened to `thinnest`, or its two slabs would overlap in a long smear.
SIMD_INLINE void orient_planes(footprint *print, lanes_vec2 a, lanes_vec2 b, vf thinnest)
{
    vi a_longer = vf_less(vf_length(b.x, b.y), vf_length(a.x, a.y));
    lanes_vec2 major = lanes_select(a_longer, a, b), minor = lanes_select(a_longer, b, a);
    vf length = vf_max(vf_length(major.x, major.y), vf_splat(1e-9f));
    lanes_vec2 along = {major.x / length, major.y / length};
    vf thickness = along.x * minor.y - along.y * minor.x;
    vf drawn_length = vf_max(length, thinnest),
       drawn_thickness = vf_max(vf_abs(thickness), thinnest);
    print->fade = length * vf_abs(thickness) / (drawn_length * drawn_thickness);

    vi flip = vf_bits(thickness);
    lanes_vec2 normal = {vf_flip_sign(-along.y, flip), vf_flip_sign(along.x, flip)};
    vf shear = along.x * minor.x + along.y * minor.y, slant = vf_length(shear, drawn_thickness);
    vf sine = drawn_thickness / slant, cosine = shear / slant;
    lanes_vec2 end = {along.x * sine - normal.x * cosine, along.y * sine - normal.y * cosine};
    print->right = lanes_select(a_longer, end, normal);
    print->up = lanes_select(a_longer, normal, end);
    print->half_width = vf_select(a_longer, drawn_length * sine, drawn_thickness);
    print->half_height = vf_select(a_longer, drawn_thickness, drawn_length * sine);
    print->visible &= vf_less(length, vf_splat(FARTHEST_SAMPLE));
}

// Makes room for the bokeh of blurred sprites, widens those that are thinner than their filter,
// and fades both to match.
SIMD_INLINE void spread_footprints(const raster_frame *frame, const raster_paint *paint,
                                   footprint *print, vf blur)
{
    vf width = print->half_width, height = print->half_height;

    if (frame->blur > 0) {
        vf share = blur / (vf_sqrt(width * height) + blur);
        vi bokeh = vf_less(vf_splat(0.4f), blur) & ~print->keystone &
                   vf_less(vf_splat(1.0f / RASTER_BOKEH_LEVELS), share);
        print->bokeh = vf_keep(bokeh, share);
        print->filter =
            vf_select(bokeh, vf_splat(1), vf_max(blur * FILTER_PER_BLUR, print->filter));
        print->half_width = width + vf_keep(bokeh, blur);
        print->half_height = height + vf_keep(bokeh, blur);
    }
    if (paint->smooth_glow) {
        vi sharp = vf_equal(print->bokeh, vf_splat(0));
        vf blurring = print->filter * GLOW_FILTER;
        print->half_width = vf_select(sharp, vf_length(width, blurring), print->half_width);
        print->half_height = vf_select(sharp, vf_length(height, blurring), print->half_height);
    }
    print->half_width = vf_max(print->half_width, print->filter * 0.5f);
    print->half_height = vf_max(print->half_height, print->filter * 0.5f);
    print->fade = print->fade * (width * height / (print->half_width * print->half_height));
}

SIMD_INLINE void measure_footprints(footprint *print, bool skewed)
{
    vf width = print->half_width + print->filter * 0.5f;
    vf height = print->half_height + print->filter * 0.5f;
    if (skewed) {
        vf sine = vf_abs(print->right.x * print->up.y - print->right.y * print->up.x);
        width = width / sine;
        height = height / sine;
    }
    print->reach_x = vf_abs(print->up.y) * width + vf_abs(print->right.y) * height;
    print->reach_y = vf_abs(print->up.x) * width + vf_abs(print->right.x) * height;
}

// The box about a keystone's corners; the whole canvas if the near plane cuts it.
SIMD_INLINE void measure_keystones(const raster_frame *frame, footprint *print, lanes_vec3 centre,
                                   const lanes_vec3 *sides)
{
    vf low_x = vf_splat(FARTHEST_SAMPLE), low_y = low_x, high_x = -low_x, high_y = -low_x;
    vi cut = vi_splat(0);
    for (int corner = 0; corner < 4; corner++) {
        float a = corner & 1 ? 1.0f : -1.0f, b = corner & 2 ? 1.0f : -1.0f;
        vf z = centre.z + sides[0].z * a + sides[1].z * b;
        vf x = (centre.x + sides[0].x * a + sides[1].x * b) / z;
        vf y = (centre.y + sides[0].y * a + sides[1].y * b) / z;
        cut |= vf_less(z, vf_splat(frame->view.near_distance));
        low_x = vf_min(x, low_x);
        low_y = vf_min(y, low_y);
        high_x = vf_max(x, high_x);
        high_y = vf_max(y, high_y);
    }
    float right = frame->half_width, bottom = frame->half_height;
    low_x = vf_select(cut, vf_splat(-right), vf_max(low_x - print->filter, vf_splat(-right)));
    low_y = vf_select(cut, vf_splat(-bottom), vf_max(low_y - print->filter, vf_splat(-bottom)));
    high_x = vf_select(cut, vf_splat(right), vf_min(high_x + print->filter, vf_splat(right)));
    high_y = vf_select(cut, vf_splat(bottom), vf_min(high_y + print->filter, vf_splat(bottom)));
    print->x = vf_select(print->keystone, (low_x + high_x) * 0.5f, print->x);
    print->y = vf_select(print->keystone, (low_y + high_y) * 0.5f, print->y);
    print->reach_x = vf_select(print->keystone, (high_x - low_x) * 0.5f, print->reach_x);
    print->reach_y = vf_select(print->keystone, (high_y - low_y) * 0.5f, print->reach_y);
    print->fade = vf_select(print->keystone, vf_splat(1), print->fade);
}

// Sprites as the camera sees them.
typedef struct sprite_lanes {
    lanes_vec3 centre;
    vf shrink; // by distance
    vf x, y;   // on the canvas
    vi in_front;
    vf rotation, half_width, half_height, frame;
    vi color;
} sprite_lanes;

SIMD_INLINE sprite_lanes read_sprites(const raster_frame *frame, const raster_paint *paint,
                                      const uint32_t *index)
{
    const mote_view *view = &frame->view;
    vi place[4], look[4];
    vi_fetch_fours(paint->batch->sprites, sizeof(mote_sprite), index, place);
    vi_fetch_fours(&paint->batch->sprites->width, sizeof(mote_sprite), index, look);
    lanes_vec3 centre =
        lanes_to_view(frame, vf_from_bits(place[0]) - view->eye.x,
                      vf_from_bits(place[1]) - view->eye.y, vf_from_bits(place[2]) - view->eye.z);
    vf shrink = vf_splat(1);
    vi in_front = vi_splat(-1);
    if (view->perspective) {
        shrink = 1.0f / centre.z;
        in_front = vf_less_equal(vf_splat(view->near_distance), centre.z);
    }
    return (sprite_lanes){centre,
                          shrink,
                          centre.x * shrink,
                          centre.y * shrink,
                          in_front,
                          vf_from_bits(place[3]),
                          vf_from_bits(look[0]) * 0.5f,
                          vf_from_bits(look[1]) * 0.5f,
                          vf_from_bits(look[2]),
                          look[3]};
}

SIMD_INLINE void place_planes(const raster_frame *frame, const raster_paint *paint,
                              const uint32_t *index, const sprite_lanes *sprites, vf blur,
                              footprint *print)
{
    const mote_axes *axes = paint->batch->axes;
    const mote_vec3 *directions[2] = {&axes->right, &axes->up};
    vf halves[2] = {sprites->half_width, sprites->half_height};
    lanes_vec3 sides[2];
    lanes_vec2 seen[2];
    for (int i = 0; i < 2; i++) {
        vi words[4];
        vi_fetch_fours(directions[i], sizeof *axes, index, words);
        sides[i] =
            lanes_to_view(frame, vf_from_bits(words[0]) * halves[i],
                          vf_from_bits(words[1]) * halves[i], vf_from_bits(words[2]) * halves[i]);
        vf deeper = frame->view.perspective ? sides[i].z : vf_splat(0);
        seen[i] = (lanes_vec2){(sides[i].x - print->x * deeper) * sprites->shrink,
                               (sides[i].y - print->y * deeper) * sprites->shrink};
    }
    orient_planes(print, seen[0], seen[1], print->filter * 0.5f);
    if (frame->view.perspective) {
        vf depth = vf_abs(sides[0].z) + vf_abs(sides[1].z),
           near = vf_splat(frame->view.near_distance);
        vf size = vf_abs(seen[0].x) + vf_abs(seen[0].y) + vf_abs(seen[1].x) + vf_abs(seen[1].y);
        // A parallelogram will do while no corner is off by more than about a quarter of a sample.
        print->keystone = vf_less(sprites->centre.z - depth, near) |
                          vf_less((blur + 1.0f) * 0.35f, size * depth * sprites->shrink);
        print->visible =
            vi_select(print->keystone, vf_less(near, sprites->centre.z + depth), print->visible);
    }
    spread_footprints(frame, paint, print, blur);
    measure_footprints(print, true);
    if (vi_mask_bits(print->keystone))
        measure_keystones(frame, print, sprites->centre, sides);
}

SIMD_INLINE vi lanes_finite(vf x)
{
    return vf_less(vf_abs(x), vf_splat(INFINITY));
}

// The footprints of a batch's sprites at LANES indices.
SIMD_INLINE footprint find_footprints(const raster_frame *frame, const raster_paint *paint,
                                      const uint32_t *index)
{
    const mote_batch *batch = paint->batch;
    sprite_lanes sprites = read_sprites(frame, paint, index);
    vf blur = frame->blur > 0 ? blur_at_depth(frame, sprites.centre.z) : vf_splat(0);
    footprint print;
    print.x = sprites.x;
    print.y = sprites.y;
    print.filter = vf_splat(paint->material->nearest ? CRISP_FILTER : 1);
    print.fade = vf_splat(1);
    print.frame = sprites.frame;
    print.color = sprites.color;
    print.visible = sprites.in_front;
    print.bokeh = vf_splat(0);
    print.round = print.keystone = vi_splat(0);
    if (paint->material->nearest) {
        // No edge of a whole size then passes through a sample's centre.
        print.x = (vf_floor(print.x * 64.0f + 0.5f) + 0.5f) * (1.0f / 64);
        print.y = (vf_floor(print.y * 64.0f + 0.5f) + 0.5f) * (1.0f / 64);
    }

    if (batch->axes) {
        place_planes(frame, paint, index, &sprites, blur, &print);
    } else {
        if (paint->material->shape == MOTE_SHAPE_CIRCLE || paint->smooth_glow)
            print.round = vf_equal(vf_abs(sprites.half_width), vf_abs(sprites.half_height));
        vf scale = sprites.shrink * frame->scale;
        orient_billboards(&print, sprites.rotation, sprites.half_width * scale,
                          sprites.half_height * scale);
        print.visible &= lanes_finite(sprites.rotation);
        spread_footprints(frame, paint, &print, blur);
        measure_footprints(&print, false);
    }
    print.visible &= lanes_finite(sprites.half_width) & lanes_finite(sprites.half_height) &
                     vf_less(vf_splat(0), print.fade) &
                     vf_less(vf_abs(print.x) + vf_abs(print.y), vf_splat(FARTHEST_SAMPLE));
    return print;
}

#endif
