// Prefix sums and sorting of lists whose length only the GPU knows.
#include "gl/compute/glsl.h"

// clang-format off
const char mote_gpu_lists_glsl[] = MOTE_GLSL(
    uint list_length()
    {
        return count_at == NONE ? most : min(scratch[count_at], most);
    }

    uvec3 key_of(uint list, uint i)
    {
        return uvec3(ITEM(list, i, item_major), ITEM(list, i, item_minor), ITEM(list, i, item_tie));
    }

    void put_item(uint list, uint i, uvec3 key, uint value)
    {
        ITEM(list, i, item_major) = key.x;
        ITEM(list, i, item_minor) = key.y;
        ITEM(list, i, item_tie) = key.z;
        ITEM(list, i, item_value) = value;
    }

    bool precedes(uvec3 a, uvec3 b)
    {
        return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
    }

    // The first item from `low` to `high` that does not precede the key.
    uint find_item(uint list, uint low, uint high, uvec3 key)
    {
        while (low < high) {
            uint middle = (low + high) / 2u;
            bool before = precedes(key_of(list, middle), key);
            low = before ? middle + 1u : low;
            high = before ? high : middle;
        }
        return low;
    }

    // In the order of the floats, with both zeros equal.
    uint float_key(float number)
    {
        uint bits = number == 0.0 ? 0u : U(number);
        return bits ^ (uint(int(bits) >> 31) | 0x80000000u);
    }
);

// A scan covers one word more than the list, which receives the total.
static const char scanning_glsl[] = MOTE_GLSL(
    uint combine(uint a, uint b)
    {
        return takes_max != 0u ? max(a, b) : min(a + b, GPU_MOST_BIRTHS);
    }

    uint last_word()
    {
        return list_length() >> level * GPU_SCAN_BITS;
    }
);

// Each word at `from` becomes the sum of those before it in its block, whose total goes to `to`.
static const char scan_glsl[] = MOTE_GLSL(
    const uint OWN_WORDS = (1u << GPU_SCAN_BITS) / GPU_GROUP_SIZE;
    shared uint sums[2u * GPU_GROUP_SIZE];

    void main()
    {
        uint lane = gl_LocalInvocationID.x, first = gl_GlobalInvocationID.x * OWN_WORDS;
        uint last = last_word(), end = min(first + OWN_WORDS, last + 1u), sum = 0u, side = 0u;
        for (uint i = first; i < min(end, last + min(level, 1u)); i++)
            sum = combine(sum, scratch[from + i]);
        for (uint reach = 1u; reach <= GPU_GROUP_SIZE; reach *= 2u) {
            side = GPU_GROUP_SIZE - side;
            sums[side + lane] = sum;
            memoryBarrierShared();
            barrier();
            sum = lane >= reach ? combine(sum, sums[side + lane - reach]) : sum;
        }
        if (lane == GPU_GROUP_SIZE - 1u)
            scratch[to + gl_WorkGroupID.x] = sum;
        sum = lane > 0u ? sums[side + lane - 1u] : 0u;
        for (uint i = first; i < end; i++) {
            uint word = scratch[from + i];
            scratch[from + i] = sum;
            sum = combine(sum, word);
        }
    }
);

// Adds the scanned totals back to their blocks.
static const char spread_glsl[] = MOTE_GLSL(
    void main()
    {
        EACH(i, last_word() + 1u)
            scratch[from + i] = combine(scratch[from + i], scratch[to + (i >> GPU_SCAN_BITS)]);
    }
);

// Merges `ways` sorted runs at a time: an item's place is the sum of its ranks in them all.
static const char merge_glsl[] = MOTE_GLSL(
    void main()
    {
        uint count = list_length();
        EACH(i, count) {
            uvec3 key = key_of(from, i);
            uint own = i & ~(run_length - 1u), first = i & ~(run_length * ways - 1u);
            uint end = min(first + run_length * ways, count), rank = first + i - own;
            for (uint run = first; run < end; run += run_length)
                if (run != own)
                    rank += find_item(from, run, min(run + run_length, end), key + uvec3(0u, 0u, uint(run < own))) - run;
            put_item(to, rank, key, ITEM(from, i, item_value));
        }
    }
);

const gpu_source mote_gpu_scan_source = {{[GPU_SCRATCH] = "scratch"}, {mote_gpu_lists_glsl, scanning_glsl, scan_glsl}};
const gpu_source mote_gpu_spread_source = {{[GPU_SCRATCH] = "scratch"}, {mote_gpu_lists_glsl, scanning_glsl, spread_glsl}};
const gpu_source mote_gpu_merge_source = {{[GPU_SCRATCH] = "scratch"}, {mote_gpu_lists_glsl, merge_glsl}};
// clang-format on
