// Strips as triangles. A vector takes consecutive joints, whichever strips they belong to.
#include "base/memory.h"
#include "base/simd_vec3.h"
#include "base/vec3.h"
#include "draw/kernels.h"

#define SEGMENT(at) (at), (at) + 1, (at) + 2, (at) + 2, (at) + 1, (at) + 3
#define FOUR_SEGMENTS(at) SEGMENT(at), SEGMENT((at) + 2), SEGMENT((at) + 4), SEGMENT((at) + 6)
static const uint32_t strip_indices[] = {FOUR_SEGMENTS(0), FOUR_SEGMENTS(8), FOUR_SEGMENTS(16),
                                         FOUR_SEGMENTS(24)};

typedef struct strip_source {
    mote_view view;
    float handedness; // the view of a y-down host is a mirror image
    const mote_sprite *points;
} strip_source;

// The segment from each joint to the next.
typedef struct strip_segments {
    vf3 from, side;  // the latter is the unit vector across it, as seen
    vi starts, ends; // the joint is its strip's first, or its last and so has no segment
    vi has_side;     // it has a length on screen
} strip_segments;

static mote_survey survey_points(const mote_sprite *points, size_t count, uint32_t *strands,
                                 uint32_t *owners)
{
    const vi strand = vf_bits(vf_splat(points->rotation)),
             owner = vf_bits(vf_splat(points->height));
    vi other_strand = vi_splat(0), other_owner = other_strand, unplaced = other_strand;
    for (size_t i = 0; i < count; i += LANES) {
        vf4 place = vf4_load(points + i, sizeof *points),
            look = vf4_load(&points[i].width, sizeof *points);
        vi real = vi_lanes_below(count - i);
        vf_store(strands + i, place.w);
        vf_store(owners + i, look.y);
        other_strand |= real & ~vi_equal(vf_bits(place.w), strand);
        other_owner |= real & ~vi_equal(vf_bits(look.y), owner);
        unplaced |= real & ~(vf3_is_finite(vf3_of(place)) & vf_is_finite(look.x));
    }
    return (mote_survey){!vi_mask_bits(other_strand), !vi_mask_bits(other_owner),
                         !vi_mask_bits(unplaced)};
}

// Four words of the joints' points, from that at `words` in the first point on.
SIMD_INLINE vf4 read_points(const void *words, const uint32_t *joints)
{
    uint32_t indices[LANES];
    for (int lane = 0; lane < LANES; lane++)
        indices[lane] = joints[lane] & ~MOTE_STRIP_START;
    return vf4_gather(words, sizeof(mote_sprite), indices);
}

SIMD_INLINE strip_segments read_segments(const strip_source *source, const uint32_t *joints)
{
    const mote_view *view = &source->view;
    vf3 from = vf3_of(read_points(source->points, joints));
    vf3 beyond = vf3_splat(source->points[joints[LANES] & ~MOTE_STRIP_START].position);
    vf3 to = {vf_shift_down(from.x, beyond.x), vf_shift_down(from.y, beyond.y),
              vf_shift_down(from.z, beyond.z)};
    vf3 sight = view->perspective ? vf3_sub(from, vf3_splat(view->eye)) : vf3_splat(view->forward);
    vf3 across = vf3_cross(vf3_sub(to, from), vf3_scale(sight, vf_splat(source->handedness)));
    vf length = vf_sqrt(vf3_dot(across, across));
    vi ends = vi_load(joints + 1) >> 31;
    return (strip_segments){from, vf3_scale(across, 1.0f / length), vi_load(joints) >> 31, ends,
                            vf_less(vf_splat(1e-15f), length) & vf_is_finite(length) & ~ends};
}

// Of the first segment from `joints` on that has one.
static mote_vec3 first_side(const strip_source *source, const uint32_t *joints)
{
    for (;; joints += LANES) {
        strip_segments segments = read_segments(source, joints);
        unsigned found = vi_mask_bits(segments.has_side), ends = vi_mask_bits(segments.ends);
        float sides[3][LANES];
        memcpy(sides, &segments.side, sizeof sides);
        for (int lane = 0; lane < LANES; lane++) {
            if (found >> lane & 1)
                return (mote_vec3){sides[0][lane], sides[1][lane], sides[2][lane]};
            if (ends >> lane & 1)
                return source->view.right;
        }
    }
}

// Gives each of the `lacking` segments the side before it, or else the strip's first.
static void lend_sides(const strip_source *source, const uint32_t *joints, unsigned lacking,
                       const vf3 *earlier, vf3 *own)
{
    float sides[3][2 * LANES];
    const vf parts[3][2] = {{earlier->x, own->x}, {earlier->y, own->y}, {earlier->z, own->z}};
    memcpy(sides, parts, sizeof sides);
    for (int lane = 0, at = LANES; lacking >> lane; lane++, at++) {
        if (!(lacking >> lane & 1))
            continue;
        mote_vec3 side = joints[lane] & MOTE_STRIP_START
                             ? first_side(source, joints + lane)
                             : (mote_vec3){sides[0][at - 1], sides[1][at - 1], sides[2][at - 1]};
        sides[0][at] = side.x;
        sides[1][at] = side.y;
        sides[2][at] = side.z;
    }
    *own = (vf3){vf_load(sides[0] + LANES), vf_load(sides[1] + LANES), vf_load(sides[2] + LANES)};
}

// Whether each joint's strip has folded an odd number of times so far.
SIMD_INLINE vi count_folds(unsigned folds, unsigned starts, unsigned *carry)
{
    folds ^= *carry & ~starts;
    UNROLLED for (int reach = 1; reach < LANES; reach *= 2)
    {
        folds ^= folds << reach & ~starts;
        starts |= starts << reach;
    }
    *carry = folds >> (LANES - 1) & 1;
    static const int32_t lane_bits[16] = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                          0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                          0x1000, 0x2000, 0x4000, 0x8000};
    return vi_less(vi_splat(0), vi_splat((int32_t)folds) & vi_load(lane_bits));
}

// Returns where the next ones go.
SIMD_INLINE uint32_t *write_indices(uint32_t *indices, uint32_t vertex, unsigned ends)
{
    if (!ends) {
        UNROLLED for (size_t i = 0; i < (size_t)6 * LANES; i += LANES)
            vi_store(indices + i, (vi)((vu)vi_load(strip_indices + i) + vertex));
        return indices + (size_t)6 * LANES;
    }
    for (int lane = 0; lane < LANES; lane++, vertex += 2) {
        for (size_t i = 0; i < 6; i += LANES)
            vi_store(indices + i, (vi)((vu)vi_load(strip_indices + i) + vertex));
        indices += (size_t)6 * (~ends >> lane & 1);
    }
    return indices;
}

static size_t write_strips(const mote_view *view, const mote_sprite *points, const uint32_t *joints,
                           size_t count, mote_vertex *vertices, uint32_t *indices)
{
    const strip_source source = {
        *view, vec3_dot(vec3_cross(view->right, view->up), view->forward) > 0 ? -1.0f : 1.0f,
        points};
    uint32_t *next_index = indices;
    vf3 earlier = vf3_splat(view->right);
    unsigned folded = 0;
    strip_segments coming = read_segments(&source, joints);
    for (size_t i = 0; i < count; i += LANES) {
        for (size_t ahead = i + MOTE_PREFETCH_AHEAD;
             ahead < MOTE_MIN(i + MOTE_PREFETCH_AHEAD + LANES, count); ahead++)
            MOTE_PREFETCH(&points[joints[ahead] & ~MOTE_STRIP_START]);
        // The next sides are worked out early, since each step of that waits for the last.
        const strip_segments segments = coming;
        coming = read_segments(&source, joints + i + LANES);
        vf3 side = segments.side;
        unsigned lacking = vi_mask_bits(~(segments.has_side | segments.ends));
        if (lacking) {
            vf3 sides[2] = {earlier, side};
            lend_sides(&source, joints + i, lacking, &sides[0], &sides[1]);
            side = sides[1];
        }
        vf3 before = {vf_shift_up(earlier.x, side.x), vf_shift_up(earlier.y, side.y),
                      vf_shift_up(earlier.z, side.z)};
        before = vf3_select(segments.starts, side, before);
        vf3 after = vf3_select(segments.ends, before, side);
        earlier = side;

        // Past a right angle the strip folds over and does not twist, so no mitre exceeds sqrt(2).
        vf agreement = vf3_dot(before, after);
        vi folds = vf_less(agreement, vf_splat(0));
        vi turned = count_folds(vi_mask_bits(folds), vi_mask_bits(segments.starts), &folded);
        vf4 look = read_points(&points->width, joints + i);
        vf3 reach =
            vf3_scale(vf3_add(vf3_flip_sign(before, folds ^ turned), vf3_flip_sign(after, turned)),
                      vf_abs(look.x) / (2 + 2 * vf_abs(agreement)));
        vf3 left = vf3_sub(segments.from, reach), right = vf3_add(segments.from, reach);
        mote_vertex *pair = vertices + 2 * i;
        vf4_store(pair, 2 * sizeof *pair, (vf4){left.x, left.y, left.z, look.z});
        vf4_store(&pair[0].v, 2 * sizeof *pair, (vf4){vf_splat(0), look.w, right.x, right.y});
        vf4_store(&pair[1].position.z, 2 * sizeof *pair,
                  (vf4){right.z, look.z, vf_splat(1), look.w});
        next_index = write_indices(next_index, (uint32_t)(2 * i), vi_mask_bits(segments.ends));
    }
    return (size_t)(next_index - indices);
}

const mote_ribbon_kernels MOTE_AT_LEVEL(mote_ribbon_kernels) = {survey_points, write_strips};
