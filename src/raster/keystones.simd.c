// Planes in strong perspective. A sample's place in the plane is a ratio of two lines.
#include "raster/projection.h"
#include "raster/tile.h"

#define ALIKE_SIZES 0.04f // stamps whose sizes differ by less share their mip levels

typedef struct keystone {
    raster_line x, y, w;  // the place is (x / w, y / w), and the depth 1 / w
    raster_slab edges[5]; // filter widths inside the four sides; then in front of the near plane
    float filter;
} keystone;

static raster_line line_through(mote_vec3 a, mote_vec3 b, double scale)
{
    return (raster_line){(float)(((double)a.y * b.z - (double)a.z * b.y) * scale),
                         (float)(((double)a.z * b.x - (double)a.x * b.z) * scale),
                         (float)(((double)a.x * b.y - (double)a.y * b.x) * scale)};
}

static mote_vec3 in_tile(const raster_tile *tile, mote_vec3 point)
{
    return (mote_vec3){point.x + tile->centre_x * point.z, point.y + tile->centre_y * point.z,
                       point.z};
}

// False if the plane is seen edge-on, or is not finite.
static bool find_keystone(const raster_tile *tile, uint32_t index, float filter, keystone *plane)
{
    const raster_frame *frame = tile->frame;
    const mote_sprite *sprite = &tile->paint->batch->sprites[index];
    const mote_axes *axes = &tile->paint->batch->axes[index];
    mote_vec3 centre = in_tile(tile, point_in_view(frame, sprite->position));
    mote_vec3 right =
        in_tile(tile, direction_in_view(frame, vec3_scale(axes->right, sprite->width / 2)));
    mote_vec3 up =
        in_tile(tile, direction_in_view(frame, vec3_scale(axes->up, sprite->height / 2)));
    raster_line normal = line_through(right, up, 1);
    double volume = (double)normal.x * centre.x + (double)normal.y * centre.y +
                    (double)normal.constant * centre.z;
    plane->x = line_through(up, centre, 1 / volume);
    plane->y = line_through(centre, right, 1 / volume);
    plane->w = line_through(right, up, 1 / volume);
    plane->filter = filter;
    float total = 0;
    for (int side = 0; side < 4; side++) {
        raster_line edge = add_lines(plane->w, side < 2 ? plane->x : plane->y, side % 2 ? -1 : 1);
        float slope = sqrtf(edge.x * edge.x + edge.y * edge.y);
        edge = scale_line(
            edge, 1 / (MOTE_MAX(slope, fabsf(edge.constant) / FARTHEST_SAMPLE) * filter), 0);
        plane->edges[side] = (raster_slab){edge, -0.5f, INFINITY};
        total += edge.x + edge.y + edge.constant;
    }
    plane->edges[4] = (raster_slab){plane->w, 0, 1 / frame->view.near_distance};
    return isfinite(total);
}

SIMD_INLINE vf cover_between(const stepped_line *sides, int stamp, int cell)
{
    vf first = vf_saturate(line_in_cell(&sides[0], stamp, cell));
    vf second = vf_saturate(line_in_cell(&sides[1], stamp, cell));
    return vf_max(first + second - 1.0f, vf_splat(0));
}

// Without `covered`, the plane's sides are left to a picture that is clear along its rim.
SIMD_INLINE void place_in_keystone(raster_run *run, const keystone *plane, bool covered)
{
    stepped_line x, y, w, sides[4];
    step_line(run, plane->x, &x);
    step_line(run, plane->y, &y);
    step_line(run, plane->w, &w);
    for (int i = 0; covered && i < 4; i++)
        step_line(run, scale_line(plane->edges[i].line, 1, 0.5f), &sides[i]);
    vf nearest = vf_splat(plane->edges[4].high);
    for (int stamp = 0, count = run->count; stamp < count; stamp++)
        for (int cell = 0; cell < STAMP_CELLS; cell++) {
            int at = stamp * STAMP_SAMPLES + cell * LANES;
            vf nearness = line_in_cell(&w, stamp, cell), depth = 1.0f / nearness;
            vi seen = vf_less(vf_splat(0), nearness) & vf_less_equal(nearness, nearest);
            vf_store(run->x + at, vf_clamp(line_in_cell(&x, stamp, cell) * depth, -4, 4));
            vf_store(run->y + at, vf_clamp(line_in_cell(&y, stamp, cell) * depth, -4, 4));
            vf coverage =
                covered ? cover_between(sides, stamp, cell) * cover_between(sides + 2, stamp, cell)
                        : vf_splat(1);
            vf_store(run->coverage + at, vf_keep(seen, coverage));
        }
}

static void size_in_keystone(raster_run *run, const keystone *plane)
{
    for (int at = 0, end = run->count * STAMP_SAMPLES; at < end; at += LANES) {
        vf w = line_in_run(run, plane->w, at), x = vf_load(run->x + at), y = vf_load(run->y + at);
        vf x_across = plane->x.x - x * plane->w.x, x_down = plane->x.y - x * plane->w.y;
        vf y_across = plane->y.x - y * plane->w.x, y_down = plane->y.y - y * plane->w.y;
        vf x_run = 1.0f / vf_length(x_across, x_down), y_run = 1.0f / vf_length(y_across, y_down);
        vf_store(run->x_size + at, vf_clamp(w * x_run * (1 / plane->filter), 1e-3f, 1e15f));
        vf_store(run->y_size + at, vf_clamp(w * y_run * (1 / plane->filter), 1e-3f, 1e15f));
        vf_store(run->skew + at,
                 vf_clamp((x_across * y_across + x_down * y_down) * x_run * y_run, -1, 1));
    }
}

// How many filter widths make a unit of the place `along`, in the middle of each listed stamp.
static void size_in_stamps(const raster_tile *tile, const keystone *plane, raster_line along,
                           float *sizes)
{
    for (int i = 0; i < tile->stamp_count; i += LANES) {
        vi stamps = vi_load(tile->stamps + i);
        vf x = vi_to_float(stamps & 255) * 4.0f + 1.5f, y = vi_to_float(stamps >> 8) * 4.0f + 1.5f;
        vf w = x * plane->w.x + y * plane->w.y + plane->w.constant;
        vf value = x * along.x + y * along.y + along.constant;
        vf across = w * along.x - value * plane->w.x, down = w * along.y - value * plane->w.y;
        vf_store(sizes + i, w * w / (vf_length(across, down) * plane->filter));
    }
}

static int count_alike(const float *x_sizes, const float *y_sizes, int most)
{
    int count = 1;
    while (count < most && fabsf(x_sizes[count] - *x_sizes) < *x_sizes * ALIKE_SIZES &&
           fabsf(y_sizes[count] - *y_sizes) < *y_sizes * ALIKE_SIZES)
        count++;
    return count;
}

static void draw_keystone_run(raster_tile *tile, const raster_sprite *sprite, const keystone *plane,
                              const raster_taps *taps)
{
    bool covered = !taps;
    for (int i = 0; taps && i < taps->count; i++)
        covered |= !taps->items[i].mip->clear_rim;
    if (covered)
        place_in_keystone(&tile->run, plane, true);
    else
        place_in_keystone(&tile->run, plane, false);
    if (taps) {
        sample_run(tile, taps);
        blend_run(tile, taps->channels, sprite->color);
    } else {
        size_in_keystone(&tile->run, plane);
        draw_hard_run(tile, sprite, 0);
    }
}

// Where depth varies much across the plane, mip levels change from stamp to stamp.
static void draw_steep_keystone(raster_tile *tile, const raster_sprite *sprite,
                                const keystone *plane)
{
    float x_sizes[TILE_STAMPS], y_sizes[TILE_STAMPS];
    size_in_stamps(tile, plane, plane->x, x_sizes);
    size_in_stamps(tile, plane, plane->y, y_sizes);
    for (int first; (first = tile->next_stamp) < tile->stamp_count;) {
        next_run(tile, count_alike(x_sizes + first, y_sizes + first,
                                   MOTE_MIN(tile->stamp_count - first, RUN_STAMPS)));
        int middle = first + tile->run.count / 2;
        raster_taps taps;
        choose_taps(tile->paint, sprite->frame, 0, x_sizes[middle], y_sizes[middle], &taps);
        draw_keystone_run(tile, sprite, plane, &taps);
    }
}

void draw_keystone(raster_tile *tile, const raster_sprite *sprite, uint32_t index, bool hard)
{
    keystone plane;
    if (!find_keystone(tile, index, sprite->filter, &plane))
        return;
    list_stamps(tile, sprite->box, plane.edges, 5);
    float middle = plane.w.x * sprite->x + plane.w.y * sprite->y + plane.w.constant;
    bool steep =
        sprite->reach_x * fabsf(plane.w.x) + sprite->reach_y * fabsf(plane.w.y) > 0.15f * middle;
    if (steep && !hard) {
        draw_steep_keystone(tile, sprite, &plane);
        return;
    }
    raster_taps taps;
    if (!hard)
        choose_taps(tile->paint, sprite->frame, 0, sprite->half_width / sprite->filter,
                    sprite->half_height / sprite->filter, &taps);
    while (next_run(tile, RUN_STAMPS))
        draw_keystone_run(tile, sprite, &plane, hard ? NULL : &taps);
}
