// Between a page's columns and the host's records.
#include "sim/rays.h"

#include "base/simd_records.h"
#include "sim/slot_lanes.h"

static void write_rays(mote_ray *rays, const mote_slot *slots, const uint16_t *outputs,
                       uint32_t count)
{
    mote_slot ends[6];
    for (int i = 0; i < 6; i++)
        ends[i] = slots[outputs[i]];
    for (uint32_t first = 0; first < count; first += LANES) {
        vf words[6];
        UNROLLED for (int i = 0; i < 6; i++) words[i] = slot_lanes(&ends[i], first);
        vf4_store(rays + first, sizeof *rays, (vf4){words[0], words[1], words[2], words[3]});
        vf4_store(&rays[first].from.z, sizeof *rays, (vf4){words[2], words[3], words[4], words[5]});
    }
}

static void read_hits(mote_word *columns, const mote_ray_hit *hits, uint32_t count)
{
    int32_t flag = 0; // the bits of a hit's first word that are not padding
    memset(&flag, 0xff, sizeof hits->hit);
    for (uint32_t first = 0; first < count; first += LANES) {
        vi hit = ~vi_equal(vf_bits(vf4_load(hits + first, sizeof *hits).x) & flag, vi_splat(0)) &
                 vi_lanes_below(count - first);
        vi_store(columns + first, hit & vf_bits(vf_splat(1)));
        for (unsigned left = vi_mask_bits(hit); left; left &= left - 1) {
            uint32_t i = first + lowest_lane(left);
            const float words[] = {hits[i].point.x,  hits[i].point.y,  hits[i].point.z,
                                   hits[i].normal.x, hits[i].normal.y, hits[i].normal.z};
            UNROLLED for (size_t j = 0; j < MOTE_COUNT_OF(words); j++)
                columns[(MOTE_RAY_POINT + j) * MOTE_PAGE_SIZE + i]
                    .number = words[j];
        }
    }
}

const mote_ray_kernels MOTE_AT_LEVEL(mote_ray_kernels) = {write_rays, read_hits};
