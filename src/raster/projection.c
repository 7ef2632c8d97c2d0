// Ribbons on the canvas. Vertices 2i and 2i + 1 lie across a ribbon when they share their u.
#include "raster/projection.h"

typedef struct ribbon_rung {
    float x, y; // from the middle to the first vertex, in samples
    float length;
} ribbon_rung;

static float divisor_of(const raster_frame *frame, mote_vec3 point)
{
    return frame->view.perspective ? MOTE_MAX(point.z, frame->view.near_distance) : 1;
}

static ribbon_rung measure_rung(const raster_frame *frame, mote_vec3 a, mote_vec3 b)
{
    float a_scale = 0.5f / divisor_of(frame, a), b_scale = 0.5f / divisor_of(frame, b);
    float x = a.x * a_scale - b.x * b_scale, y = a.y * a_scale - b.y * b_scale;
    return (ribbon_rung){x, y, sqrtf(x * x + y * y)};
}

// Where a ribbon tapers to nothing, the nearer of the neighbouring pairs says which way is across.
static ribbon_rung borrow_rung(const raster_frame *frame, const mote_mesh *mesh, size_t first)
{
    const mote_vertex *pair = mesh->vertices + first;
    bool has_next = first + 3 < mesh->vertex_count;
    if (first == 0 && !has_next)
        return (ribbon_rung){0};
    bool forwards =
        first == 0 || (has_next && vec3_length(vec3_sub(pair[2].position, pair->position)) <
                                       vec3_length(vec3_sub(pair[-2].position, pair->position)));
    pair += forwards ? 2 : -2;
    return measure_rung(frame, point_in_view(frame, pair[0].position),
                        point_in_view(frame, pair[1].position));
}

static float filter_at_depth(const raster_frame *frame, float depth)
{
    float outside =
        MOTE_MAX(frame->look.focus.near_distance - depth, depth - frame->look.focus.far_distance);
    float blur = MOTE_MIN(outside * frame->blur, frame->max_blur);
    return MOTE_MAX(blur * FILTER_PER_BLUR, 1);
}

static void widen_pair(const raster_frame *frame, const mote_mesh *mesh, size_t first,
                       const mote_vec3 *points, raster_vertex *out)
{
    ribbon_rung rung = measure_rung(frame, points[0], points[1]);
    ribbon_rung way = rung.length > 1e-3f ? rung : borrow_rung(frame, mesh, first);
    float filter = frame->blur > 0 ? filter_at_depth(frame, (points[0].z + points[1].z) / 2) : 1;
    float push = way.length > 1e-3f ? filter / way.length : 0;
    bool ascending = mesh->vertices[first].v < mesh->vertices[first + 1].v;
    for (int side = 0; side < 2; side++) {
        // Behind the eye the margin is negative, so that it is right where the ribbon is seen.
        float half_width = rung.length / filter * divisor_of(frame, points[side]);
        float margin = MOTE_MAX(0.5f * out[side].w, -0.5f * half_width);
        float reach = MOTE_MAX(half_width, margin) + margin;
        float outwards = (side ? -push : push) * (reach - half_width);
        out[side].x += way.x * outwards;
        out[side].y += way.y * outwards;
        out[side].across = side == ascending ? reach : -reach;
        out[side].half_width = half_width;
    }
}

void mote_project_ribbons(const raster_frame *frame, const raster_paint *paint, size_t first,
                          size_t end, raster_vertex *out)
{
    const mote_mesh *mesh = &paint->batch->ribbons;
    for (size_t i = first; i < end; i += 2, out += 2) {
        const mote_vertex *pair = mesh->vertices + i;
        mote_vec3 points[2];
        int count = i + 1 < end ? 2 : 1;
        for (int side = 0; side < count; side++) {
            mote_vec3 point = points[side] = point_in_view(frame, pair[side].position);
            out[side] = (raster_vertex){point.x,
                                        point.y,
                                        frame->view.perspective ? point.z : 1,
                                        0,
                                        0,
                                        pair[side].u,
                                        pair[side].v,
                                        pair[side].color};
        }
        if (count == 2 && pair[0].u == pair[1].u && pair[0].v != pair[1].v &&
            !paint->material->nearest)
            widen_pair(frame, mesh, i, points, out);
    }
}
