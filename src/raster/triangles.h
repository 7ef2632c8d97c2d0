// Ribbons' triangles on the canvas, LANES at a time.
#ifndef MOTE_RASTER_TRIANGLES_H
#define MOTE_RASTER_TRIANGLES_H

#include "raster/lanes.h"
#include "raster/projection.h"

typedef struct triangle_lanes {
    uint32_t vertices[3][LANES];
    vf x[3], y[3], w[3], across[3]; // as in raster_vertex
    vf left, top, right, bottom;    // of the visible part, from the canvas's centre
    vi visible;
} triangle_lanes;

SIMD_INLINE void include_in_box(triangle_lanes *triangles, vi wanted, vf x, vf y)
{
    triangles->left = vf_select(wanted, vf_min(x, triangles->left), triangles->left);
    triangles->top = vf_select(wanted, vf_min(y, triangles->top), triangles->top);
    triangles->right = vf_select(wanted, vf_max(x, triangles->right), triangles->right);
    triangles->bottom = vf_select(wanted, vf_max(y, triangles->bottom), triangles->bottom);
}

SIMD_INLINE void bound_triangles(const mote_view *view, triangle_lanes *triangles)
{
    const vf *x = triangles->x, *y = triangles->y, *w = triangles->w;
    vf near = vf_splat(view->perspective ? view->near_distance : 0);
    triangles->left = triangles->top = vf_splat(INFINITY);
    triangles->right = triangles->bottom = vf_splat(-INFINITY);
    for (int a = 0; a < 3; a++) {
        int b = (a + 1) % 3;
        triangles->visible &=
            vf_less(vf_abs(x[a]) + vf_abs(y[a]) + vf_abs(w[a]), vf_splat(FARTHEST_SAMPLE));
        vi in_front = vf_less_equal(near, w[a]), cut = in_front ^ vf_less_equal(near, w[b]);
        include_in_box(triangles, in_front, x[a] / w[a], y[a] / w[a]);
        if (vi_mask_bits(cut)) {
            vf share = (near - w[a]) / (w[b] - w[a]);
            include_in_box(triangles, cut, (x[a] + (x[b] - x[a]) * share) / near,
                           (y[a] + (y[b] - y[a]) * share) / near);
        }
    }
    triangles->visible &= vf_less_equal(triangles->left, triangles->right);
}

SIMD_INLINE void find_triangles(const raster_frame *frame, const raster_paint *paint,
                                const uint32_t *index, triangle_lanes *triangles)
{
    const mote_mesh *mesh = &paint->batch->ribbons;
    int32_t whole[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        const uint32_t *corners = mesh->indices + (size_t)index[lane] * 3;
        whole[lane] =
            -(MOTE_MAX(corners[0], MOTE_MAX(corners[1], corners[2])) < mesh->vertex_count);
        for (int i = 0; i < 3; i++)
            triangles->vertices[i][lane] = corners[i] & (uint32_t)whole[lane];
    }
    for (int i = 0; i < 3; i++) {
        vi words[4];
        vi_fetch_fours(frame->vertices + paint->first_vertex, sizeof(raster_vertex),
                       triangles->vertices[i], words);
        triangles->x[i] = vf_from_bits(words[0]);
        triangles->y[i] = vf_from_bits(words[1]);
        triangles->w[i] = vf_from_bits(words[2]);
        triangles->across[i] = vf_from_bits(words[3]);
    }
    triangles->visible = vi_load(whole);
    bound_triangles(&frame->view, triangles);
}

#endif
