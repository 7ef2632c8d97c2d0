// Sums are kept for each place of the window and added in a fixed order, whatever the vector width.
#include "sim/flock.h"

#include "base/simd.h"

#define WINDOW_VECTORS (MOTE_FLOCK_WINDOW / LANES)

SIMD_INLINE vf only_where(vi mask, vf x)
{
    return vf_from_bits(mask & vf_bits(x));
}

static void look_around(const mote_flock *flock, uint32_t bird, const mote_flock_run *runs,
                        int run_count, float *sensed)
{
    float sums[MOTE_NEIGHBOURS_COLUMNS][MOTE_FLOCK_WINDOW];
    const float per_sight = 1 / flock->sight;
    for (int part = 0; part < WINDOW_VECTORS; part++) {
        vf totals[MOTE_NEIGHBOURS_COLUMNS];
        for (int i = 0; i < MOTE_NEIGHBOURS_COLUMNS; i++)
            totals[i] = vf_splat(0);
        vi place = vi_lane_index() + part * LANES;
        for (const mote_flock_run *run = runs; run < runs + run_count; run++) {
            if (run->count <= (uint32_t)part * LANES)
                continue;
            uint32_t first = run->first + (uint32_t)part * LANES;
            vf offset[3];
            for (int axis = 0; axis < 3; axis++)
                offset[axis] =
                    vf_load(flock->positions[axis] + first) - flock->positions[axis][bird];
            vf squared = offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
            vi seen = vi_less(place, vi_splat((int32_t)run->count)) &
                      vf_less(squared, vf_splat(flock->sight * flock->sight)) &
                      ~vi_equal(place, vi_splat((int32_t)(bird - run->first)));
            // Turns an offset into a push that is 1 on touching and 0 at the edge of sight.
            vf crowding = per_sight - 1.0f / vf_sqrt(vf_max(squared, vf_splat(1e-20f)));
            totals[MOTE_NEIGHBOURS_COUNT] += only_where(seen, vf_splat(1));
            for (int axis = 0; axis < 3; axis++) {
                totals[MOTE_NEIGHBOURS_OFFSET + axis] += only_where(seen, offset[axis]);
                totals[MOTE_NEIGHBOURS_VELOCITY + axis] +=
                    only_where(seen, vf_load(flock->velocities[axis] + first));
                totals[MOTE_NEIGHBOURS_CROWDING + axis] +=
                    only_where(seen, offset[axis] * crowding);
            }
        }
        for (int i = 0; i < MOTE_NEIGHBOURS_COLUMNS; i++)
            vf_store(sums[i] + part * LANES, totals[i]);
    }
    for (int i = 0; i < MOTE_NEIGHBOURS_COLUMNS; i++) {
        float quarter[4];
        for (int j = 0; j < 4; j++)
            quarter[j] = (sums[i][j] + sums[i][j + 8]) + (sums[i][j + 4] + sums[i][j + 12]);
        sensed[i] = (quarter[0] + quarter[2]) + (quarter[1] + quarter[3]);
    }
    float share = sensed[MOTE_NEIGHBOURS_COUNT] > 0 ? 1 / sensed[MOTE_NEIGHBOURS_COUNT] : 0;
    for (int i = MOTE_NEIGHBOURS_OFFSET; i < MOTE_NEIGHBOURS_CROWDING; i++)
        sensed[i] *= share;
}

const mote_flock_kernels MOTE_AT_LEVEL(mote_flock_kernels) = {look_around};
