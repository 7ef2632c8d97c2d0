// Ribbons' triangles, in homogeneous coordinates, so that none needs clipping.
//
// Triangles that share an edge compute the same line for it, exactly negated, and so never both
// take a sample or both leave it. A ribbon's sides are anti-aliased by the distance from its
// middle.
#include "raster/blend.h"
#include "raster/projection.h"

#include <float.h>

typedef struct triangle {
    raster_slab edges[3]; // each is a vertex's weight over the depth, times `volume`
    float least[3];       // the value from which a sample on the edge counts as inside
    float volume;
    float depth, mean_half_width; // at the centroid
    float u[3], v[3], color[4][3];
    // These are linear on the canvas.
    raster_line across, half_width;
    bool in_strip, repeats;
    float middle_v, half_v;
} triangle;

static raster_line weigh_edges(const triangle *shape, const float *values)
{
    raster_line sum = scale_line(shape->edges[0].line, values[0], 0);
    return add_lines(add_lines(sum, shape->edges[1].line, values[1]), shape->edges[2].line,
                     values[2]);
}

static bool find_edges(const raster_tile *tile, const raster_vertex *const *corners,
                       triangle *shape)
{
    mote_vec3 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = (mote_vec3){corners[i]->x + tile->centre_x * corners[i]->w,
                                corners[i]->y + tile->centre_y * corners[i]->w, corners[i]->w};
    double lines[3][3];
    for (int i = 0; i < 3; i++) {
        mote_vec3 a = points[(i + 1) % 3], b = points[(i + 2) % 3];
        lines[i][0] = (double)a.y * b.z - (double)a.z * b.y;
        lines[i][1] = (double)a.z * b.x - (double)a.x * b.z;
        lines[i][2] = (double)a.x * b.y - (double)a.y * b.x;
    }
    double volume =
        lines[0][0] * points[0].x + lines[0][1] * points[0].y + lines[0][2] * points[0].z;
    float sign = volume < 0 ? -1.0f : 1.0f;
    shape->volume = (float)volume * sign;
    for (int i = 0; i < 3; i++) {
        raster_line line = {(float)lines[i][0] * sign, (float)lines[i][1] * sign,
                            (float)lines[i][2] * sign};
        shape->edges[i] = (raster_slab){line, 0, INFINITY};
        shape->least[i] = (line.x > 0) | ((line.x == 0) & (line.y > 0)) ? 0 : FLT_MIN;
    }
    return shape->volume > 1e-30f;
}

static void read_colors(const raster_tile *tile, const mote_vertex *const *vertices,
                        triangle *shape)
{
    mote_rgba8 packed[LANES + 2] = {vertices[0]->color, vertices[1]->color, vertices[2]->color};
    for (int first = 0; first < 3; first += LANES) {
        lanes_color color = paint_colors(tile->frame, tile->paint, vi_load(packed + first));
        vf channels[4] = {color.r, color.g, color.b, color.a};
        for (int channel = 0; channel < 4; channel++)
            memcpy(shape->color[channel] + first, &channels[channel],
                   MOTE_MIN(LANES, 3) * sizeof(float));
    }
}

static bool find_triangle(const raster_tile *tile, uint32_t index, triangle *shape)
{
    const mote_mesh *mesh = &tile->paint->batch->ribbons;
    const uint32_t *indices = mesh->indices + (size_t)index * 3;
    const raster_vertex *corners[3];
    const mote_vertex *vertices[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = &tile->frame->vertices[tile->paint->first_vertex + indices[i]];
        vertices[i] = &mesh->vertices[indices[i]];
    }
    if (!find_edges(tile, corners, shape))
        return false;
    float across[3], half_width[3], low_v = INFINITY, high_v = -INFINITY;
    int sides = 0;
    shape->repeats = false;
    for (int i = 0; i < 3; i++) {
        shape->u[i] = vertices[i]->u;
        shape->v[i] = vertices[i]->v;
        shape->repeats |= (shape->u[i] < 0) | (shape->u[i] > 1);
        low_v = MOTE_MIN(low_v, shape->v[i]);
        high_v = MOTE_MAX(high_v, shape->v[i]);
        float scale = corners[i]->w / shape->volume;
        across[i] = corners[i]->across * scale;
        half_width[i] = corners[i]->half_width * scale;
        sides |= (corners[i]->across < 0) | (corners[i]->across > 0) << 1 |
                 (corners[i]->across == 0) << 2;
    }
    shape->in_strip = sides == 3;
    shape->depth = (fabsf(corners[0]->w) + fabsf(corners[1]->w) + fabsf(corners[2]->w)) / 3;
    shape->mean_half_width =
        (corners[0]->half_width + corners[1]->half_width + corners[2]->half_width) / 3;
    shape->across = weigh_edges(shape, across);
    shape->half_width = weigh_edges(shape, half_width);
    shape->middle_v = (low_v + high_v) / 2;
    shape->half_v = (high_v - low_v) / 2;
    read_colors(tile, vertices, shape);
    return true;
}

// Half the samples over which a texture coordinate grows by 1, at the triangle's centroid.
static float half_size_along(const triangle *shape, const float *values)
{
    float mean = (values[0] + values[1] + values[2]) / 3;
    raster_line change =
        weigh_edges(shape, (float[]){values[0] - mean, values[1] - mean, values[2] - mean});
    return 0.5f * shape->volume / (shape->depth * sqrtf(change.x * change.x + change.y * change.y));
}

static void choose_triangle_taps(const raster_tile *tile, const triangle *shape, raster_taps *taps)
{
    float y_size = shape->in_strip ? MOTE_MAX(shape->mean_half_width, 0.5f) / (2 * shape->half_v)
                                   : half_size_along(shape, shape->v);
    choose_taps(tile->paint, 0, 0, half_size_along(shape, shape->u), y_size, taps);
}

SIMD_INLINE vf interpolate(const vf *weights, const float *values)
{
    return (weights[1] * (values[1] - values[0]) + weights[2] * (values[2] - values[0])) +
           values[0];
}

// Leaves the colour in `tint` if there is a texture to sample, and else, covered, in `source`.
SIMD_INLINE void place_in_triangle(raster_tile *tile, const triangle *shape, bool textured)
{
    raster_run *run = &tile->run;
    const mote_view *view = &tile->frame->view;
    float most = view->perspective ? shape->volume / view->near_distance : INFINITY;
    for (int at = 0, end = run->count * STAMP_SAMPLES; at < end; at += LANES) {
        vf weights[3];
        vi inside = vi_splat(-1);
        for (int i = 0; i < 3; i++) {
            weights[i] = line_in_run(run, shape->edges[i].line, at);
            inside &= vf_less_equal(vf_splat(shape->least[i]), weights[i]);
        }
        vf total = weights[0] + weights[1] + weights[2], scale = 1.0f / total;
        inside &= vf_less(vf_splat(1e-30f), total) & vf_less_equal(total, vf_splat(most));
        weights[1] = vf_keep(inside, weights[1] * scale);
        weights[2] = vf_keep(inside, weights[2] * scale);
        vf coverage = vf_splat(1), v;
        if (shape->in_strip) {
            vf across = line_in_run(run, shape->across, at);
            vf half_width = line_in_run(run, shape->half_width, at);
            vf drawn = vf_max(half_width, vf_splat(0.5f));
            coverage = slab_coverage(across, drawn) * vf_saturate(half_width + half_width);
            v = textured ? across / drawn * shape->half_v + shape->middle_v : across;
        } else {
            v = interpolate(weights, shape->v);
        }
        coverage = vf_keep(inside, coverage);
        for (int channel = 0; channel < 4; channel++) {
            vf value = interpolate(weights, shape->color[channel]);
            vf_store((textured ? run->tint : run->source)[channel] + at,
                     textured ? value : value * coverage);
        }
        if (textured) {
            vf u = interpolate(weights, shape->u);
            vf_store(run->x + at, (shape->repeats ? u - vf_floor(u) : u) * 2.0f - 1.0f);
            vf_store(run->y + at, 1.0f - v * 2.0f);
            vf_store(run->coverage + at, coverage);
        }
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

static int sample_in_tile(float coordinate, int size)
{
    return coordinate > 0 ? (int)MOTE_MIN(coordinate, (float)(size - 1)) : 0;
}

void draw_triangle(raster_tile *tile, uint32_t index)
{
    static const float white[4] = {1, 1, 1, 1};
    float bounds[4];
    triangle shape;
    if (!mote_bound_triangle(tile->frame, tile->paint, index, bounds) ||
        !find_triangle(tile, index, &shape))
        return;
    raster_box box = {sample_in_tile(bounds[0] + tile->centre_x + 0.99f, tile->width),
                      sample_in_tile(bounds[1] + tile->centre_y + 0.99f, tile->height),
                      sample_in_tile(bounds[2] + tile->centre_x + 0.01f, tile->width),
                      sample_in_tile(bounds[3] + tile->centre_y + 0.01f, tile->height)};
    list_stamps(tile, box, shape.edges, 3);
    bool textured = !tile->paint->pictures->solid;
    raster_taps taps;
    if (textured)
        choose_triangle_taps(tile, &shape, &taps);
    while (next_run(tile, RUN_STAMPS)) {
        if (textured) {
            place_in_triangle(tile, &shape, true);
            sample_run(tile, &taps);
            tint_source(&tile->run, taps.channels);
        } else {
            place_in_triangle(tile, &shape, false);
        }
        blend_run(tile, 4, white);
    }
}
