// Ribbons' triangles, in homogeneous coordinates, so that none needs clipping.
//
// Triangles that share an edge compute the same line for it, exactly negated, and so never both
// take a sample or both leave it. A ribbon's sides are anti-aliased by the distance from its
// middle.
#include "raster/blend.h"
#include "raster/triangles.h"

#include <float.h>

typedef struct lanes_line {
    vf x, y, constant;
} lanes_line;

// A value at the first vertex, and how much greater it is at the second and the third.
typedef struct lanes_varying {
    vf first, to_second, to_third;
} lanes_varying;

typedef struct triangle_group {
    lanes_line edges[3]; // each is a vertex's weight over the depth, times the volume
    vf least[3];         // the value from which a sample on the edge counts as inside
    vf most;             // of their sum, at the near plane
    lanes_varying color[4], u, v;
    // In a strip, v follows from these two, which are linear on the canvas.
    lanes_line across, half_width;
    vf middle_v, half_v;
    vf x_size, y_size; // half the samples that the whole texture would span
    vi in_strip, repeats, visible;
    lanes_box box;
} triangle_group;

SIMD_INLINE lanes_varying vary(const vf *values)
{
    return (lanes_varying){values[0], values[1] - values[0], values[2] - values[0]};
}

SIMD_INLINE lanes_line weigh_edges(const lanes_line *edges, vf a, vf b, vf c)
{
    return (lanes_line){edges[0].x * a + edges[1].x * b + edges[2].x * c,
                        edges[0].y * a + edges[1].y * b + edges[2].y * c,
                        edges[0].constant * a + edges[1].constant * b + edges[2].constant * c};
}

// Returns the volume.
SIMD_INLINE vf find_edges(const raster_tile *tile, const triangle_lanes *triangles,
                          triangle_group *group)
{
    const vf *w = triangles->w;
    vf x[3], y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = triangles->x[i] + w[i] * tile->centre_x;
        y[i] = triangles->y[i] + w[i] * tile->centre_y;
    }
    // Differences keep it precise for small triangles.
    lanes_varying dx = vary(x), dy = vary(y), dw = vary(w);
    vf volume = x[0] * (dy.to_second * dw.to_third - dw.to_second * dy.to_third) +
                y[0] * (dw.to_second * dx.to_third - dx.to_second * dw.to_third) +
                w[0] * (dx.to_second * dy.to_third - dy.to_second * dx.to_third);
    vi sign = vf_bits(volume);
    for (int i = 0; i < 3; i++) {
        int a = (i + 1) % 3, b = (i + 2) % 3;
        lanes_line edge = {vf_flip_sign(y[a] * w[b] - w[a] * y[b], sign),
                           vf_flip_sign(w[a] * x[b] - x[a] * w[b], sign),
                           vf_flip_sign(x[a] * y[b] - y[a] * x[b], sign)};
        vf leading = vf_select(vf_equal(edge.x, vf_splat(0)), edge.y, edge.x);
        group->edges[i] = edge;
        group->least[i] = vf_keep(vf_less(leading, vf_splat(0)), vf_splat(FLT_MIN));
    }
    return vf_abs(volume);
}

// Half the samples over which a texture coordinate grows by 1, at the triangle's centroid.
SIMD_INLINE vf half_size_along(const lanes_line *edges, const vf *values, vf volume_over_depth)
{
    vf mean = (values[0] + values[1] + values[2]) * (1.0f / 3);
    lanes_line change = weigh_edges(edges, values[0] - mean, values[1] - mean, values[2] - mean);
    return volume_over_depth * 0.5f / vf_length(change.x, change.y);
}

SIMD_INLINE vf least_of_three(const vf *values)
{
    return vf_min(vf_min(values[0], values[1]), values[2]);
}

SIMD_INLINE vf most_of_three(const vf *values)
{
    return vf_max(vf_max(values[0], values[1]), values[2]);
}

SIMD_INLINE void prepare_triangles(const raster_tile *tile, const uint32_t *indices,
                                   triangle_group *group)
{
    const raster_frame *frame = tile->frame;
    triangle_lanes triangles;
    find_triangles(frame, tile->paint, indices, &triangles);
    const vf *across = triangles.across, *w = triangles.w;
    vf volume = find_edges(tile, &triangles, group), zero = vf_splat(0);
    group->visible = triangles.visible & vf_less(vf_splat(1e-30f), volume);
    group->most = frame->view.perspective ? volume / frame->view.near_distance : vf_splat(INFINITY);
    group->box = box_in_tile(
        tile, triangles.left + (tile->centre_x - 0.01f), triangles.top + (tile->centre_y - 0.01f),
        triangles.right + (tile->centre_x + 0.01f), triangles.bottom + (tile->centre_y + 0.01f));

    vf half[3], u[3], v[3], color[4][3];
    for (int i = 0; i < 3; i++) {
        vi words[4];
        vi_fetch_fours(&frame->vertices[tile->paint->first_vertex].half_width,
                       sizeof(raster_vertex), triangles.vertices[i], words);
        half[i] = vf_from_bits(words[0]);
        u[i] = vf_from_bits(words[1]);
        v[i] = vf_from_bits(words[2]);
        lanes_color tint = paint_colors(frame, tile->paint, words[3]);
        color[0][i] = tint.r;
        color[1][i] = tint.g;
        color[2][i] = tint.b;
        color[3][i] = tint.a;
    }
    for (int channel = 0; channel < 4; channel++)
        group->color[channel] = vary(color[channel]);
    group->u = vary(u);
    group->v = vary(v);
    group->repeats = vf_less(least_of_three(u), zero) | vf_less(vf_splat(1), most_of_three(u));
    group->in_strip = vf_less(least_of_three(across), zero) & vf_less(zero, most_of_three(across)) &
                      ~vf_equal(across[0] * across[1] * across[2], zero);
    vf flat = 1.0f / volume;
    group->across = weigh_edges(group->edges, across[0] * flat, across[1] * flat, across[2] * flat);
    group->half_width = weigh_edges(group->edges, half[0] * flat, half[1] * flat, half[2] * flat);
    group->middle_v = (most_of_three(v) + least_of_three(v)) * 0.5f;
    group->half_v = most_of_three(v) - group->middle_v;

    vf nearness = 1.0f / (vf_abs(w[0]) + vf_abs(w[1]) + vf_abs(w[2])),
       scale = volume * 3.0f * nearness;
    vf mean_half = vf_max((half[0] + half[1] + half[2]) * nearness, vf_splat(0.5f));
    group->x_size = half_size_along(group->edges, u, scale);
    group->y_size = vf_select(group->in_strip, mean_half * 0.5f / group->half_v,
                              half_size_along(group->edges, v, scale));
}

SIMD_INLINE raster_line line_of_lane(const lanes_line *lines, int lane)
{
    return (raster_line){LANE_OF(float, lines->x, lane), LANE_OF(float, lines->y, lane),
                         LANE_OF(float, lines->constant, lane)};
}

// Where samples lie in a triangle.
typedef struct triangle_place {
    vf second, third; // the weights of those vertices
    vf coverage;
    vf side; // from -1 to 1 across a strip
} triangle_place;

SIMD_INLINE vf interpolate(const lanes_varying *varying, int lane, triangle_place place)
{
    return (place.second * LANE_OF(float, varying->to_second, lane) +
            place.third * LANE_OF(float, varying->to_third, lane)) +
           LANE_OF(float, varying->first, lane);
}

SIMD_INLINE triangle_place place_in_triangle(const raster_run *run, int at,
                                             const triangle_group *group, int lane)
{
    vf weights[3];
    vi inside = vi_splat(-1);
    for (int i = 0; i < 3; i++) {
        weights[i] = line_in_run(run, line_of_lane(&group->edges[i], lane), at);
        inside &= vf_less_equal(vf_splat(LANE_OF(float, group->least[i], lane)), weights[i]);
    }
    vf total = vf_max(weights[0] + weights[1] + weights[2], vf_splat(1e-30f)), scale = 1.0f / total;
    inside &= vf_less_equal(total, vf_splat(LANE_OF(float, group->most, lane)));
    triangle_place place = {vf_keep(inside, weights[1] * scale),
                            vf_keep(inside, weights[2] * scale), vf_splat(1)};
    if (LANE_OF(int32_t, group->in_strip, lane)) {
        vf across = line_in_run(run, line_of_lane(&group->across, lane), at);
        vf half_width = line_in_run(run, line_of_lane(&group->half_width, lane), at);
        vf drawn = vf_max(half_width, vf_splat(0.5f));
        place.coverage = slab_coverage(across, drawn) * vf_saturate(half_width + half_width);
        place.side = across / drawn;
    }
    place.coverage = vf_keep(inside, place.coverage);
    return place;
}

SIMD_INLINE void shade_triangle(raster_run *run, const triangle_group *group, int lane,
                                bool textured)
{
    for (int at = 0, end = run->count * STAMP_SAMPLES; at < end; at += LANES) {
        triangle_place place = place_in_triangle(run, at, group, lane);
        for (int channel = 0; channel < 4; channel++) {
            vf value = interpolate(&group->color[channel], lane, place);
            if (textured)
                vf_store(run->tint[channel] + at, value);
            else
                vf_store(run->source[channel] + at, value * place.coverage);
        }
        if (!textured)
            continue;
        vf u = interpolate(&group->u, lane, place);
        vf v = LANE_OF(int32_t, group->in_strip, lane)
                   ? place.side * LANE_OF(float, group->half_v, lane) +
                         LANE_OF(float, group->middle_v, lane)
                   : interpolate(&group->v, lane, place);
        vf_store(run->x + at,
                 (LANE_OF(int32_t, group->repeats, lane) ? u - vf_floor(u) : u) * 2.0f - 1.0f);
        vf_store(run->y + at, 1.0f - v * 2.0f);
        vf_store(run->coverage + at, place.coverage);
    }
}

static void tint_source(raster_run *run, int channels)
{
    for (int at = 0, end = run->count * STAMP_SAMPLES; at < end; at += LANES)
        for (int channel = 3; channel >= 0; channel--)
            vf_store(run->source[channel] + at,
                     vf_load(run->source[channels == 1 ? 0 : channel] + at) *
                         vf_load(run->tint[channel] + at));
}

static void draw_triangle(raster_tile *tile, const triangle_group *group, int lane)
{
    raster_slab edges[3];
    for (int i = 0; i < 3; i++)
        edges[i] = (raster_slab){line_of_lane(&group->edges[i], lane), 0, INFINITY};
    list_stamps(tile, box_of_lane(&group->box, lane), edges, 3);
    bool textured = !tile->paint->pictures->solid;
    raster_taps taps;
    if (textured)
        choose_taps(tile->paint, 0, 0, LANE_OF(float, group->x_size, lane),
                    LANE_OF(float, group->y_size, lane), &taps);
    while (next_run(tile, RUN_STAMPS)) {
        if (textured) {
            shade_triangle(&tile->run, group, lane, true);
            sample_run(tile, &taps);
            tint_source(&tile->run, taps.channels);
        } else {
            shade_triangle(&tile->run, group, lane, false);
        }
        blend_run(tile, 4, (const float[]){1, 1, 1, 1});
    }
}

void draw_triangles(raster_tile *tile, const uint32_t *indices, int count)
{
    for (int first = 0; first < count; first += LANES) {
        triangle_group group;
        prepare_triangles(tile, indices + first, &group);
        for (int lane = 0; lane < MOTE_MIN(count - first, LANES); lane++)
            if (LANE_OF(int32_t, group.visible, lane))
                draw_triangle(tile, &group, lane);
    }
}
