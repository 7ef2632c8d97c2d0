// Admits a round of births. Its broods are sorted by instance, then by time, and `starts` numbers
// their candidates. Each instance gets a share of the pool, and `offsets` numbers those places.
#include "gl/compute/glsl.h"

// clang-format off
const char mote_gpu_broods_glsl[] = MOTE_GLSL(
    // The last entry from `low` to before `high` of a rising array that is not above `value`.
    uint find_start(uint array, uint low, uint high, uint value)
    {
        while (high - low > 1u) {
            uint middle = (low + high) / 2u;
            bool reached = scratch[array + middle] <= value;
            low = reached ? middle : low;
            high = reached ? high : middle;
        }
        return low;
    }

    uint brood_word(uint brood, uint word)
    {
        return scratch[ITEM(items, brood, item_value) + word];
    }

    uint death_count()
    {
        return min(scratch[death_count_at], capacity);
    }
);

static const char weigh_glsl[] = MOTE_GLSL(
    void main()
    {
        EACH(i, list_length())
            scratch[starts + i] = brood_word(i, brood_count);
    }
);

static const char allot_glsl[] = MOTE_GLSL(
    uint take_ids(uint slot, uint count)
    {
        uint epoch = CELL(slot, cell_epoch);
        uint used = TALLY(slot, tally_epoch) == epoch ? TALLY(slot, tally_children) : 0u;
        TALLY(slot, tally_epoch) = epoch;
        TALLY(slot, tally_children) = used + count;
        return CELL(slot, cell_next_id) + used;
    }

    // The sub-step's latest deaths free the last of the places under the cap.
    uint room_under_cap(uint place, uint slot)
    {
        uint limit = CELL(slot, cell_max), room = limit - min(TALLY(slot, tally_live), limit);
        uint end = find_item(deaths, 0u, death_count(), uvec3(place + 1u, 0u, 0u));
        uint freed = min(room, end - find_item(deaths, 0u, end, uvec3(place, 0u, 0u)));
        SHARE(place, share_vacant) = room - freed;
        SHARE(place, share_first_death) = end - freed;
        return room;
    }

    void main()
    {
        EACH(place, place_count) {
            uint slot = inputs[roster_at + place];
            uint end = find_item(items, 0u, list_length(), uvec3(place + 1u, 0u, 0u));
            uint brood = find_item(items, 0u, end, uvec3(place, 0u, 0u));
            uint first = scratch[starts + brood], total = scratch[starts + end] - first;
            uint room = cap == GPU_DROPS ? room_under_cap(place, slot) : cap == GPU_RECYCLES ? CELL(slot, cell_max) : NONE;
            uint refused = total - min(total, room);
            SHARE(place, share_first_brood) = brood;
            SHARE(place, share_end_brood) = end;
            SHARE(place, share_first) = first;
            SHARE(place, share_total) = total;
            SHARE(place, share_skipped) = cap == GPU_RECYCLES ? refused : 0u;
            scratch[offsets + place] = total - refused;
            if (cap == GPU_DROPS && refused > 0u)
                atomicAdd(POOL(pool_dropped), refused);
            if (stage == GPU_BEARING_CHILDREN)
                SHARE(place, share_first_id) = take_ids(slot, total);
        }
    }
);

// The place that the k-th death frees goes to the first candidate that is born after it and comes
// after the one that took the place before. That is k plus a running maximum of these waits.
static const char wait_glsl[] = MOTE_GLSL(
    const float DEATH_SLACK = 2e-6;

    uint first_candidate_within(uint place, float age)
    {
        uint low = SHARE(place, share_first_brood), end = SHARE(place, share_end_brood), high = end;
        while (low < high) {
            uint middle = (low + high) / 2u;
            bool early = F(brood_word(middle, brood_last_age)) > age;
            low = early ? middle + 1u : low;
            high = early ? high : middle;
        }
        uint first = scratch[starts + low];
        if (low == end || brood_word(low, brood_spacing) == 0u)
            return first;
        float late = (age - F(brood_word(low, brood_last_age))) / F(brood_word(low, brood_spacing));
        uint count = brood_word(low, brood_count);
        return first + count - min(uint(min(late, 1e9)) + 1u, count);
    }

    void main()
    {
        EACH(i, death_count()) {
            uint place = ITEM(deaths, i, item_major), first_death = SHARE(place, share_first_death);
            uint first = SHARE(place, share_first), total = SHARE(place, share_total), wait = 0u;
            if (i >= first_death) {
                uint candidate = first_candidate_within(place, F(ITEM(deaths, i, item_value)) + DEATH_SLACK) - first;
                wait = first + min(max(candidate - min(candidate, i - first_death), SHARE(place, share_vacant)), total);
            }
            scratch[waits + i] = wait;
        }
    }
);

// Takes the round's places from the end of the pool.
static const char plan_glsl[] = MOTE_GLSL(
    void main()
    {
        if (gl_GlobalInvocationID.x > 0u)
            return;
        uint wanted = scratch[offsets + place_count], end = POOL(pool_end), live = POOL(pool_live);
        uint count = min(wanted, min(capacity - end, allowance - min(live, allowance)));
        POOL(pool_first_newborn) = end;
        POOL(pool_newborns) = count;
        POOL(pool_end) = end + count;
        POOL(pool_live) = live + count;
        POOL(pool_born) += count;
        POOL(pool_dropped) += wanted - count;
        POOL(pool_overflowed) += wanted - count;
    }
);

const gpu_source mote_gpu_weigh_source = {{[GPU_SCRATCH] = "scratch"}, {mote_gpu_lists_glsl, mote_gpu_broods_glsl, weigh_glsl}};
const gpu_source mote_gpu_allot_source = {{NULL, "state", "inputs", "scratch"}, {mote_gpu_lists_glsl, mote_gpu_broods_glsl, allot_glsl}};
const gpu_source mote_gpu_wait_source = {{[GPU_SCRATCH] = "scratch"}, {mote_gpu_lists_glsl, mote_gpu_broods_glsl, wait_glsl}};
const gpu_source mote_gpu_plan_source = {{NULL, "state", NULL, "scratch"}, {plan_glsl}};
// clang-format on
