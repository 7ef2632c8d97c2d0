#include "stage/checkpoints.h"

#include "base/memory.h"

#include <math.h>

#define STAGE_FIRST_INTERVAL 15 // ticks
#define STAGE_CHECKPOINT_BYTES ((size_t)128 << 20)
#define STAGE_TICK_SLACK 1e-6 // a time this near a tick, in ticks, is on it

static int checkpoint_interval(const mote_checkpoints *checkpoints)
{
    return STAGE_FIRST_INTERVAL << checkpoints->doublings;
}

void mote_checkpoints_clear(mote_checkpoints *checkpoints, const mote_act *act)
{
    for (int i = 0; i < checkpoints->count; i++)
        mote_free(&act->world_desc.system.allocator, checkpoints->items[i].snapshot);
    *checkpoints = (mote_checkpoints){0};
}

static void halve_checkpoints(mote_checkpoints *checkpoints, const mote_act *act)
{
    for (int i = 0; i < checkpoints->count; i++) {
        mote_checkpoint checkpoint = checkpoints->items[i];
        if (i % 2) {
            checkpoints->items[i / 2] = checkpoint;
        } else {
            checkpoints->bytes -= checkpoint.size;
            mote_free(&act->world_desc.system.allocator, checkpoint.snapshot);
        }
    }
    checkpoints->count /= 2;
    checkpoints->doublings++;
}

static bool add_checkpoint(mote_checkpoints *checkpoints, const mote_act *act)
{
    size_t size = mote_world_save(act->world, NULL, 0);
    if (checkpoints->count == MOTE_MAX_CHECKPOINTS ||
        size > STAGE_CHECKPOINT_BYTES - checkpoints->bytes)
        return false;
    void *snapshot = mote_alloc(&act->world_desc.system.allocator, size, 1);
    if (!snapshot)
        return false;
    mote_world_save(act->world, snapshot, size);
    checkpoints->items[checkpoints->count++] = (mote_checkpoint){act->head, snapshot, size};
    checkpoints->bytes += size;
    return true;
}

static void keep_checkpoint_if_due(mote_checkpoints *checkpoints, const mote_act *act, int tick)
{
    while (tick == (checkpoints->count + 1) * checkpoint_interval(checkpoints) &&
           !add_checkpoint(checkpoints, act))
        halve_checkpoints(checkpoints, act);
}

// Returns the tick that the act is left at, or -1.
static int rewind_to_checkpoint(mote_act *act, const mote_checkpoints *checkpoints, int last_tick)
{
    int passed = MOTE_MIN(last_tick / checkpoint_interval(checkpoints), checkpoints->count);
    if (passed == 0)
        return mote_act_start(act, mote_act_path(act, 0)) ? 0 : -1;
    const mote_checkpoint *checkpoint = &checkpoints->items[passed - 1];
    if (!mote_world_restore(act->world, checkpoint->snapshot, checkpoint->size, NULL))
        return -1;
    act->head = checkpoint->head;
    return passed * checkpoint_interval(checkpoints);
}

bool mote_replay(mote_act *act, mote_checkpoints *checkpoints, double time, double longest)
{
    double stepped = fmin(time, longest), leap = time - stepped;
    double exact_ticks = stepped * MOTE_TICK_RATE;
    int ticks = (int)(exact_ticks + STAGE_TICK_SLACK);
    int tick = rewind_to_checkpoint(act, checkpoints, leap > 0 ? 0 : ticks);
    if (tick < 0 || (leap > 0 && !mote_act_step_to(act, mote_act_path(act, leap), leap)))
        return false;
    while (tick < ticks) {
        if (!mote_act_step(act, MOTE_TICK))
            return false;
        tick++;
        if (leap == 0)
            keep_checkpoint_if_due(checkpoints, act, tick);
    }
    // Even an empty step brings what is born at time 0.
    double rest = exact_ticks - ticks > STAGE_TICK_SLACK ? stepped - ticks * MOTE_TICK : 0;
    bool whole = (rest == 0 && ticks > 0) || mote_act_step(act, rest);
    act->head.time = time;
    return whole;
}
