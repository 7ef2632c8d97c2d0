// What the inspect program gives, as boxes and as the host's records.
#include "sim/inspect.h"

#include "base/simd_vec3.h"
#include "sim/slot_lanes.h"

_Static_assert(sizeof(mote_particle) - offsetof(mote_particle, id) ==
                   MOTE_INSPECT_RADIUS * sizeof(mote_word),
               "the inspect program gives a particle's fields in order");

typedef struct box_lanes {
    vf3 low, high;
} box_lanes;

SIMD_INLINE void widen_lanes(box_lanes *box, vi where, vf3 low, vf3 high)
{
    low = vf3_select(where, low, box->low);
    high = vf3_select(where, high, box->high);
    box->low =
        (vf3){vf_min(box->low.x, low.x), vf_min(box->low.y, low.y), vf_min(box->low.z, low.z)};
    box->high = (vf3){vf_max(box->high.x, high.x), vf_max(box->high.y, high.y),
                      vf_max(box->high.z, high.z)};
}

SIMD_INLINE mote_box join_lanes(box_lanes box)
{
    return (mote_box){{vf_least(box.low.x), vf_least(box.low.y), vf_least(box.low.z)},
                      {-vf_least(-box.high.x), -vf_least(-box.high.y), -vf_least(-box.high.z)}};
}

static mote_extent measure_extent(const mote_slot *outputs, uint32_t count)
{
    const vf far = vf_splat(INFINITY);
    const mote_slot *position = outputs + MOTE_INSPECT_POSITION;
    box_lanes centers = {{far, far, far}, {-far, -far, -far}}, drawn = centers;
    vf widest = vf_splat(-1);
    for (uint32_t i = 0; i < count; i += LANES) {
        vf3 center = {slot_lanes(position, i), slot_lanes(position + 1, i),
                      slot_lanes(position + 2, i)};
        vf radius = slot_lanes(outputs + MOTE_INSPECT_RADIUS, i);
        vi placed = vi_lanes_below(count - i) & vf3_is_finite(center);
        vi shown = placed & vf_less_equal(vf_splat(0), radius) & vf_less(radius, far);
        vf rounding = (vf_abs(center.x) + vf_abs(center.y) + vf_abs(center.z)) * 0x1p-22f;
        vf3 slop = {rounding, rounding, rounding},
            reach = vf3_add(slop, (vf3){radius, radius, radius});
        widen_lanes(&centers, placed, vf3_sub(center, slop), vf3_add(center, slop));
        widen_lanes(&drawn, shown, vf3_sub(center, reach), vf3_add(center, reach));
        widest = vf_max(widest, vf_select(shown, radius, widest));
    }
    return (mote_extent){join_lanes(centers), join_lanes(drawn), -vf_least(-widest)};
}

// Machines disagree about the bits of a NaN, and the optimiser about the sign of zero.
SIMD_INLINE vf plain_number(const mote_slot *slot, size_t first)
{
    vf number = slot_lanes(slot, first);
    return vf_select(vf_equal(number, number), number + 0.0f, vf_from_bits(vi_splat(0x7fc00000)));
}

static void write_particles(mote_particle *particles, const mote_slot *outputs, uint32_t first)
{
    for (size_t word = 0; word < MOTE_INSPECT_RADIUS; word += 4)
        for (size_t i = 0; i < MOTE_BUNDLE; i += LANES) {
            const mote_slot *slots = outputs + word;
            vf4_store((char *)(particles + i) + offsetof(mote_particle, id) +
                          word * sizeof(mote_word),
                      sizeof *particles,
                      (vf4){word == MOTE_INSPECT_ID ? slot_lanes(slots, first + i)
                                                    : plain_number(slots, first + i),
                            plain_number(slots + 1, first + i), plain_number(slots + 2, first + i),
                            plain_number(slots + 3, first + i)});
        }
}

const mote_inspect_kernels MOTE_AT_LEVEL(mote_inspect_kernels) = {measure_extent, write_particles};
