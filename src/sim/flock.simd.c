// Each lane is a bird, and adds up its neighbours in their sorted order, whatever the vector width.
#include "sim/flock.h"

#include "base/hash.h"
#include "base/simd_records.h"
#include "sim/kernels.h"

// Cells are a little wider than sight, so that up to the farthest no rounding puts neighbours two
// cells apart.
#define CELL_PER_SIGHT 1.02f
#define FARTHEST_CELL 0x1p20f
#define CROWD 128 // a bird with more in its 27 cells looks at a sample of them
#define SHORTLIST 256

typedef struct bird_run {
    uint32_t first, end;
} bird_run;

// The birds whose place leaves `phase` when divided by `stride`.
typedef struct bird_sample {
    uint32_t stride, phase;
    float weight; // of a push, so that the sum does not jump with the stride
} bird_sample;

typedef struct bird_sums {
    vi count;
    vf offset[3], velocity[3], heading[3]; // the last of unit vectors towards the neighbours
} bird_sums;

SIMD_INLINE vu cell_along(vf position, float per_cell)
{
    return (vu)vf_truncate(vf_floor(vf_clamp(position * per_cell, -FARTHEST_CELL, FARTHEST_CELL)));
}

static bool find_cells(const mote_flock *flock, const mote_bird *birds, const uint32_t *members,
                       uint32_t *cells)
{
    const float per_cell = 1 / (flock->sight * CELL_PER_SIGHT);
    const vu layer = cell_along(vf_splat(birds[members[0]].position[2]), per_cell);
    vi strays = vi_splat(0);
    for (uint32_t i = 0; i < flock->count; i += LANES) {
        vf4 at = vf4_gather(birds, sizeof *birds, members + i);
        vu z = cell_along(at.z, per_cell);
        vu cell = cell_along(at.x, per_cell) + cell_along(at.y, per_cell) * flock->y_step +
                  z * flock->z_step;
        strays |= (vi)(z ^ layer) & vi_lanes_below(flock->count - i);
        cell &= flock->cell_count - 1;
        if (i + LANES <= flock->count)
            vi_store(cells + i, (vi)cell);
        else
            memcpy(cells + i, &cell, (flock->count - i) * sizeof *cells);
    }
    return !vi_mask_bits(~vi_equal(strays, vi_splat(0)));
}

// The birds that can be seen from cells `low` to `high`, in order and each once.
SIMD_INLINE int find_runs(const mote_flock *flock, uint32_t low, uint32_t high, bird_run *runs)
{
    int count = 0;
    int64_t done = 0;
    for (int i = 0; i < flock->row_count; i++) {
        int64_t first = MOTE_MAX((int64_t)low + flock->rows[i] - 1, done),
                end = MOTE_MIN((int64_t)high + flock->rows[i] + 2, flock->cell_count);
        if (first < end) {
            runs[count++] = (bird_run){flock->cell_starts[first], flock->cell_starts[end]};
            done = end;
        }
    }
    return count;
}

// A band samples only if each of its birds is in a crowd. That keeps the cost linear: a full cell
// is near many bands only if they lie wholly beside it.
static bird_sample choose_sample(const mote_flock *flock, uint32_t first, uint32_t end)
{
    uint32_t fewest = flock->count;
    for (uint32_t bird = first; bird < end && fewest > CROWD; bird++) {
        uint32_t cell = flock->birds[bird].cell, near = 0;
        if (bird > first && cell == flock->birds[bird - 1].cell)
            continue;
        bird_run runs[MOTE_COUNT_OF(flock->rows)];
        for (int i = find_runs(flock, cell, cell, runs); i--;)
            near += runs[i].end - runs[i].first;
        fewest = MOTE_MIN(fewest, near);
    }
    if (fewest <= CROWD)
        return (bird_sample){1, 0, 1};
    uint32_t stride = (fewest + CROWD - 1) / CROWD;
    return (bird_sample){stride, mote_mix(first + fewest) % stride,
                         (float)(stride * CROWD) / (float)fewest};
}

SIMD_INLINE vf offset_to(const mote_bird *other, vf4 at, vf offset[3])
{
    offset[0] = other->position[0] - at.x;
    offset[1] = other->position[1] - at.y;
    offset[2] = other->position[2] - at.z;
    return offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
}

SIMD_INLINE bool vf_any_less(vf a, vf b)
{
#if LANES == 16
    return _mm512_cmplt_ps_mask(a, b) != 0;
#else
    return vi_mask_bits(vf_less(a, b)) != 0;
#endif
}

SIMD_INLINE vf only_where(vi mask, vf x)
{
    return vf_from_bits(mask & vf_bits(x));
}

SIMD_INLINE void add_neighbours(const mote_flock *flock, vi self, vf4 at, const uint32_t *others,
                                size_t count, bird_sums *sums)
{
    const vf reach = vf_splat(flock->sight * flock->sight);
    for (size_t i = 0; i < count; i++) {
        const mote_bird *other = &flock->birds[others[i]];
        vf offset[3], squared = offset_to(other, at, offset);
        vi seen = vf_less(squared, reach) & ~vi_equal(self, vi_splat((int32_t)others[i]));
        vf nearness = 1.0f / vf_sqrt(vf_max(squared, vf_splat(1e-20f)));
        sums->count -= seen;
        UNROLLED for (int axis = 0; axis < 3; axis++)
        {
            vf towards = only_where(seen, offset[axis]);
            sums->offset[axis] += towards;
            sums->heading[axis] += towards * nearness;
            sums->velocity[axis] += only_where(seen, vf_splat(other->velocity[axis]));
        }
    }
}

SIMD_INLINE void store_sensed(const mote_flock *flock, const bird_sums *sums, float weight,
                              mote_sensed *sensed)
{
    vf words[MOTE_NEIGHBOURS_COLUMNS], count = vi_to_float(sums->count);
    vf share = 1.0f / vf_max(count, vf_splat(1));
    words[MOTE_NEIGHBOURS_COUNT] = count;
    UNROLLED for (int axis = 0; axis < 3; axis++)
    {
        words[MOTE_NEIGHBOURS_OFFSET + axis] = sums->offset[axis] * share;
        words[MOTE_NEIGHBOURS_VELOCITY + axis] = sums->velocity[axis] * share;
        // Each neighbour pushes by 1 on touching, and by 0 at the edge of sight.
        words[MOTE_NEIGHBOURS_CROWDING + axis] =
            (sums->offset[axis] * (1 / flock->sight) - sums->heading[axis]) * weight;
    }
    UNROLLED for (int i = 0; i < MOTE_NEIGHBOURS_COLUMNS; i += 4)
    {
        int at = MOTE_MIN(i, MOTE_NEIGHBOURS_COLUMNS - 4);
        vf4_store(sensed->words + at, sizeof *sensed,
                  (vf4){words[at], words[at + 1], words[at + 2], words[at + 3]});
    }
}

// Most birds of the runs are out of every lane's sight, so a cheap test makes a shortlist first.
static void sense_for_lanes(const mote_flock *flock, uint32_t first, bird_sample sample)
{
    const mote_bird *birds = flock->birds;
    const uint32_t lanes = MOTE_MIN(flock->count - first, LANES);
    const vi self = vi_lane_index() + (int32_t)first;
    const vf reach = vf_splat(flock->sight * flock->sight);
    uint32_t own[LANES], shortlist[SHORTLIST];
    vi last = vi_splat((int32_t)flock->count - 1);
    vi_store(own, vi_select(vi_less(self, last), self, last));
    const vf4 at = vf4_gather(birds, sizeof *birds, own);
    bird_run runs[MOTE_COUNT_OF(flock->rows)];
    int run_count = find_runs(flock, birds[first].cell, birds[first + lanes - 1].cell, runs);
    for (int i = 0; sample.stride > 1 && i < run_count; i++)
        runs[i].first +=
            (sample.phase + sample.stride - runs[i].first % sample.stride) % sample.stride;
    bird_sums sums = {0};
    for (bird_run *run = runs; run < runs + run_count;) {
        size_t listed = 0;
        while (run < runs + run_count && listed < SHORTLIST) {
            size_t other = run->first,
                   end = MOTE_MIN(run->end, other + (SHORTLIST - listed) * sample.stride);
            for (; other < end; other += sample.stride) {
                vf offset[3];
                shortlist[listed] = (uint32_t)other;
                listed += vf_any_less(offset_to(&birds[other], at, offset), reach);
            }
            run->first = (uint32_t)other;
            run += other >= run->end;
        }
        add_neighbours(flock, self, at, shortlist, listed, &sums);
    }
    mote_sensed spare[LANES];
    store_sensed(flock, &sums, sample.weight, lanes == LANES ? flock->sensed + first : spare);
    if (lanes < LANES)
        memcpy(flock->sensed + first, spare, lanes * sizeof *spare);
}

static void look_around(const mote_flock *flock, uint32_t first)
{
    uint32_t end = MOTE_MIN(first + MOTE_FLOCK_BAND, flock->count);
    bird_sample sample = choose_sample(flock, first, end);
    for (; first < end; first += LANES)
        sense_for_lanes(flock, first, sample);
}

static void fill_columns(mote_word *columns, const mote_sensed *sensed, const uint32_t *places,
                         uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        MOTE_PREFETCH(sensed[places[i]].words);
        MOTE_PREFETCH(sensed[places[i]].words + MOTE_NEIGHBOURS_COLUMNS - 1);
    }
    for (uint32_t first = 0; first < count; first += LANES)
        UNROLLED for (size_t i = 0; i < MOTE_NEIGHBOURS_COLUMNS; i += 4)
        {
            size_t at = MOTE_MIN(i, MOTE_NEIGHBOURS_COLUMNS - 4);
            vf4_store_apart(columns + at * MOTE_PAGE_SIZE + first, MOTE_PAGE_SIZE * sizeof *columns,
                            vf4_gather(sensed->words + at, sizeof *sensed, places + first));
        }
}

const mote_flock_kernels MOTE_AT_LEVEL(mote_flock_kernels) = {find_cells, look_around,
                                                              fill_columns};
