// Where sprites lie in the view.
#include "base/simd_vec3.h"
#include "draw/kernels.h"

#define CULL_MARGIN 1.1f // sprites just outside the picture still blur and bloom into it

SIMD_INLINE vf3 offsets_from_eye(const mote_view *view, const mote_sprite *sprites)
{
    return vf3_sub(vf3_of(vf4_load(sprites, sizeof *sprites)), vf3_splat(view->eye));
}

SIMD_INLINE vi may_be_seen(const mote_view *view, float aspect, const mote_sprite *sprites)
{
    vf3 offset = offsets_from_eye(view, sprites);
    vf4 size = vf4_load(&sprites->width, sizeof *sprites);
    vf radius = (vf_abs(size.x) + vf_abs(size.y)) * 0.5f;
    vf reach =
        CULL_MARGIN * view->half_height *
        (view->perspective ? vf3_dot(offset, vf3_splat(view->forward)) + radius : vf_splat(1));
    return vf_less(vf_splat(0), reach) &
           vf_less_equal(vf_abs(vf3_dot(offset, vf3_splat(view->up))) - radius, reach) &
           vf_less_equal(vf_abs(vf3_dot(offset, vf3_splat(view->right))) - radius, reach * aspect);
}

static size_t cull_sprites(const mote_view *given, float aspect, mote_sprite *sprites,
                           mote_axes *axes, size_t count)
{
    const mote_view view = *given;
    size_t kept = 0;
    for (size_t first = 0; first < count; first += LANES) {
        unsigned seen = vi_mask_bits(may_be_seen(&view, aspect, sprites + first) &
                                     vi_lanes_below(count - first));
        if (seen == SIMD_ALL_LANES && kept == first) {
            kept += LANES;
        } else if (seen) {
            for (size_t i = 0, to = kept; axes && i < LANES; to += seen >> i++ & 1)
                axes[to] = axes[first + i];
            for (size_t i = 0; i < LANES; kept += seen >> i++ & 1)
                sprites[kept] = sprites[first + i];
        }
    }
    return kept;
}

static void rank_by_depth(const mote_view *given, const mote_sprite *sprites, size_t count,
                          uint32_t *ranks)
{
    const mote_view view = *given;
    for (size_t i = 0; i < count; i += LANES) {
        vf depth = vf3_dot(offsets_from_eye(&view, sprites + i), vf3_splat(view.forward));
        vi bits = vf_bits(vf_max(depth, vf_splat(-INFINITY)) + 0.0f); // one NaN, and one zero
        vi_store(ranks + i, ~(bits ^ (bits >> 31 | INT32_MIN)));
    }
}

static mote_key_range find_range(const uint32_t *ranks, size_t count)
{
    uint32_t least = UINT32_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        least = ranks[i] < least ? ranks[i] : least;
        most = ranks[i] > most ? ranks[i] : most;
    }
    return (mote_key_range){least, most};
}

const mote_sprite_kernels MOTE_AT_LEVEL(mote_sprite_kernels) = {cull_sprites, rank_by_depth,
                                                                find_range};
