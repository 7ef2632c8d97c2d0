// Precision for instances that travel far. A shift of the world moves only anchors, so their
// common coordinates would grow for ever; past a distance they take up the host's again.
#include "sim/backend.h"

#include <math.h>

#define FARTHEST_ORIGIN 16384 // floats are 0.002 apart from here on
#define NO_AXIS (-1)

// How far the player's common coordinates are to move along an axis.
static double rebase_offset(const mote_world *world, const mote_player *player, int axis)
{
    double origin = player->origin[axis],
           wanted = player->position[axis] / mote_axis_scale(world, player, axis);
    return fabs(origin) > FARTHEST_ORIGIN && fabs(wanted) < fabs(origin) / 2 ? wanted - origin : 0;
}

static int8_t axis_of_input(mote_input input)
{
    int axis = input.origin == MOTE_FROM_INSTANCE ? input.index - MOTE_INSTANCE_ORIGIN
               : input.origin == MOTE_FROM_FEED   ? input.index - MOTE_FEED_PARENT_POSITION
                                                  : NO_AXIS;
    return (int8_t)(axis >= 0 && axis < 3 ? axis : NO_AXIS);
}

// A place plus anything else is a place.
static int8_t axis_of_result(mote_op op, int8_t a, int8_t b, int8_t c)
{
    switch (op) {
    case MOTE_OP_COPY:
        return a;
    case MOTE_OP_ADD:
        return a == NO_AXIS ? b : b == NO_AXIS ? a : NO_AXIS;
    case MOTE_OP_SUB:
        return b == NO_AXIS ? a : NO_AXIS;
    case MOTE_OP_MUL_ADD:
    case MOTE_OP_RANDOM:
        return a == NO_AXIS && b == NO_AXIS ? c : NO_AXIS;
    case MOTE_OP_SELECT:
        return b == c ? b : NO_AXIS;
    default:
        return NO_AXIS;
    }
}

// Marks each slot of the birth program that ends up with a coordinate of a place.
static void find_places(const mote_program *birth, int8_t axes[MOTE_MAX_SLOTS])
{
    memset(axes, NO_AXIS, MOTE_MAX_SLOTS);
    for (int i = 0; i < birth->input_count; i++)
        axes[birth->constant_count + i] = axis_of_input(birth->inputs[i]);
    const mote_instruction *step = birth->instructions;
    for (int left = birth->instruction_count; left; left--, step++)
        if (step->op != MOTE_OP_GUARD)
            axes[step->result] = axis_of_result(step->op, axes[step->operands[0]],
                                                axes[step->operands[1]], axes[step->operands[2]]);
}

static void rebase_column(const mote_world *world, const mote_group *group, const mote_pool *pool,
                          int column, int axis)
{
    for (mote_page *page = pool->pages.items; page != pool->pages.items + pool->pages.count;
         page++) {
        mote_word *places = mote_page_column(page, column);
        page->level_columns = 0;
        for (uint32_t i = 0; i < page->count; i++)
            places[i].number =
                (float)(places[i].number +
                        rebase_offset(world, &group->players[mote_page_owner(page, i)], axis));
    }
}

static void rebase_particles(const mote_world *world, const mote_group *group,
                             const mote_pool *pool)
{
    const mote_program *birth = &pool->emitter->birth;
    int8_t axes[MOTE_MAX_SLOTS];
    find_places(birth, axes);
    for (int i = 0; i < birth->input_count; i++)
        if (birth->inputs[i].origin == MOTE_FROM_COLUMN &&
            axes[birth->constant_count + i] != NO_AXIS)
            rebase_column(world, group, pool, birth->inputs[i].index,
                          axes[birth->constant_count + i]);
}

static void rebase_group(mote_world *world, mote_group *group)
{
    for (int i = 0; i < group->effect->emitter_count; i++)
        if (group->pools[i].pages.count)
            rebase_particles(world, group, &group->pools[i]);
    mote_pass pass = {world, group};
    MOTE_EACH_SLOT (slot, &pass)
        for (int axis = 0; axis < 3; axis++) {
            mote_player *player = &group->players[slot];
            double offset = rebase_offset(world, player, axis);
            if (offset == 0)
                continue;
            player->anchor[axis] = 0;
            player->origin[axis] += offset;
            player->previous_origin[axis] += offset;
            mote_input_of(group, slot, MOTE_INSTANCE_ORIGIN + axis)->number =
                (float)player->previous_origin[axis];
        }
}

static bool has_strayed(mote_world *world, mote_group *group)
{
    mote_pass pass = {world, group};
    MOTE_EACH_SLOT (slot, &pass)
        for (int axis = 0; axis < 3; axis++)
            if (rebase_offset(world, &group->players[slot], axis) != 0)
                return true;
    return false;
}

void mote_rebase_far_players(mote_world *world)
{
    bool any = false;
    for (size_t i = 0; i < world->groups.count; i++)
        any |= has_strayed(world, world->groups.items[i]);
    if (!any || !mote_fetch_remote(world))
        return;
    for (size_t i = 0; i < world->groups.count; i++)
        if (has_strayed(world, world->groups.items[i]))
            rebase_group(world, world->groups.items[i]);
    mote_store_remote(world);
}
