// Removing particles from a pool, and closing the gaps.
#include "gl/compute/glsl.h"

// clang-format off
// `most` is 0 when the cleared cells are known to hold no particles.
static const char clear_glsl[] = MOTE_GLSL(
    void main()
    {
        EACH(i, min(POOL(pool_end), most)) {
            uint slot = OWNER(i);
            if (slot != NONE && CELL(slot, cell_cleared) != 0u)
                OWNER(i) = NONE;
        }
        EACH(slot, slot_count)
            if (CELL(slot, cell_cleared) != 0u) {
                atomicAdd(POOL(pool_live), -TALLY(slot, tally_live));
                TALLY(slot, tally_live) = 0u;
                TALLY(slot, tally_children) = 0u;
            }
    }
);

static const char mark_glsl[] = MOTE_GLSL(
    void main()
    {
        if (gl_GlobalInvocationID.x == 0u)
            scratch[count_at] = POOL(pool_end);
        EACH(i, POOL(pool_end))
            scratch[from + i] = uint(OWNER(i) != NONE);
    }
);

// The scanned marks say where the living go.
static const char move_glsl[] = MOTE_GLSL(
    void main()
    {
        if (gl_GlobalInvocationID.x == 0u)
            POOL(pool_end) = scratch[from + list_length()];
        EACH(i, list_length()) {
            uint place = scratch[from + i], words = OWNER(i) == NONE ? 0u : column_count + 1u;
            for (uint column = 0u; column < words; column++)
                moved[column * new_capacity + place] = particles[column * capacity + i];
        }
    }
);

// Lists the particles that may be among the oldest of an instance that is over its cap.
static const char nominate_glsl[] = MOTE_GLSL(
    void main()
    {
        EACH(i, POOL(pool_end)) {
            uint slot = OWNER(i);
            if (slot == NONE)
                continue;
            uint live = TALLY(slot, tally_live), limit = CELL(slot, cell_max);
            if (live > limit && each_end - i > limit && PLAYER(slot, player_stepping) != 0u)
                put_item(items, atomicAdd(scratch[count_at], 1u), uvec3(slot, live - limit, i), 0u);
        }
    }
);

static const char evict_glsl[] = MOTE_GLSL(
    void main()
    {
        EACH(i, list_length()) {
            uvec3 key = key_of(items, i);
            uint older = i - find_item(items, 0u, i, uvec3(key.x, 0u, 0u)), surplus = key.y;
            if (older < surplus)
                OWNER(key.z) = NONE;
            if (older == 0u) {
                TALLY(key.x, tally_live) -= surplus;
                atomicAdd(POOL(pool_live), -surplus);
            }
        }
    }
);

const gpu_source mote_gpu_clear_source = {{"particles", "state", "inputs"}, {clear_glsl}};
const gpu_source mote_gpu_mark_source = {{"particles", "state", NULL, "scratch"}, {mark_glsl}};
const gpu_source mote_gpu_move_source = {{"particles", "state", "moved", "scratch"}, {mote_gpu_lists_glsl, move_glsl}};
const gpu_source mote_gpu_nominate_source = {{"particles", "state", "inputs", "scratch"}, {mote_gpu_lists_glsl, nominate_glsl}};
const gpu_source mote_gpu_evict_source = {{"particles", "state", NULL, "scratch"}, {mote_gpu_lists_glsl, evict_glsl}};
// clang-format on
