// Where an instance is. Its particles live in "common" coordinates, which are the host's after an
// anchor, a uniform scale and perhaps a flip of y. So scaling, shifting the world's origin and a
// y-down host change only how they are shown, and every force and script follows for free.
#include "base/maths.h"
#include "base/vec3.h"
#include "sim/world.h"

#define SMALLEST_SCALE 1e-12

double mote_axis_scale(const mote_world *world, const mote_player *player, int axis)
{
    return axis == 1 && world->desc.y_down ? -player->scale : player->scale;
}

static void write_anchor(const mote_world *world, mote_group *group, uint32_t slot)
{
    const mote_player *player = &group->players[slot];
    const float view[3] = {world->view_origin.x, world->view_origin.y, world->view_origin.z};
    // No offset comes out as -0, the one number that the interpreter may skip adding.
    for (int axis = 0; axis < 3; axis++) {
        mote_input_of(group, slot, MOTE_INSTANCE_ANCHOR + axis)->number =
            -(float)(view[axis] - player->anchor[axis]);
        mote_input_of(group, slot, MOTE_INSTANCE_PLACE + axis)->number =
            -(float)(view[axis] - player->position[axis]);
    }
}

static void write_all_anchors(mote_world *world)
{
    for (size_t i = 0; i < world->groups.count; i++) {
        mote_pass pass = {world, world->groups.items[i]};
        MOTE_EACH_SLOT (slot, &pass)
            write_anchor(world, pass.group, slot);
    }
}

void mote_set_view_origin(mote_world *world, mote_vec3 origin)
{
    if (origin.x == world->view_origin.x && origin.y == world->view_origin.y &&
        origin.z == world->view_origin.z)
        return;
    world->view_origin = origin;
    write_all_anchors(world);
}

mote_vec3 mote_to_host(const mote_world *world, const mote_player *player, const mote_word *common,
                       bool is_point)
{
    float host[3];
    for (int axis = 0; axis < 3; axis++)
        host[axis] = (float)((is_point ? player->anchor[axis] : 0) +
                             mote_axis_scale(world, player, axis) * common[axis].number);
    return (mote_vec3){host[0], host[1], host[2]};
}

void mote_place_player(const mote_world *world, mote_group *group, uint32_t slot,
                       mote_vec3 position)
{
    mote_player *player = &group->players[slot];
    const float host[3] = {position.x, position.y, position.z};
    for (int axis = 0; axis < 3; axis++) {
        player->position[axis] = host[axis];
        if (player->scale > SMALLEST_SCALE)
            player->origin[axis] =
                (host[axis] - player->anchor[axis]) / mote_axis_scale(world, player, axis);
        else
            player->anchor[axis] = host[axis];
    }
    player->changed = true;
    write_anchor(world, group, slot);
}

bool mote_is_rotation(mote_quat rotation)
{
    return isfinite(rotation.x * rotation.x + rotation.y * rotation.y + rotation.z * rotation.z +
                    rotation.w * rotation.w);
}

void mote_turn_player(const mote_world *world, mote_group *group, uint32_t slot, mote_quat rotation)
{
    float flip = world->desc.y_down ? -1.0f : 1.0f, agreement = 0;
    float turn[4] = {rotation.x * flip, rotation.y, rotation.z * flip, rotation.w};
    float length =
        sqrtf(turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] + turn[3] * turn[3]);
    for (int i = 0; i < 4; i++) {
        turn[i] = length > 1e-15f ? turn[i] / length : (float)(i == 3);
        agreement += turn[i] * mote_input_of(group, slot, MOTE_INSTANCE_PREVIOUS_TURN + i)->number;
    }
    // Of a rotation's two quaternions, the one on the short way from the last.
    bool turning = false;
    for (int i = 0; i < 4; i++) {
        float part = mote_input_of(group, slot, MOTE_INSTANCE_TURN + i)->number =
            agreement < 0 ? -turn[i] : turn[i];
        turning |= part != mote_input_of(group, slot, MOTE_INSTANCE_PREVIOUS_TURN + i)->number;
    }
    mote_input_of(group, slot, MOTE_INSTANCE_TURNING)->bits = turning ? UINT32_MAX : 0;
    float roll = mote_atan2(2 * (turn[0] * turn[1] + turn[3] * turn[2]),
                            1 - 2 * (turn[1] * turn[1] + turn[2] * turn[2]));
    mote_input_of(group, slot, MOTE_INSTANCE_ROLL)->number = roll / MOTE_RADIANS_PER_DEGREE;
    group->players[slot].changed = true;
}

void mote_scale_player(const mote_world *world, mote_group *group, uint32_t slot, mote_vec3 scale)
{
    mote_player *player = &group->players[slot];
    float factors[3] = {scale.x, scale.y, scale.z};
    player->scale = MOTE_MAX(MOTE_MAX(fabsf(scale.x), fabsf(scale.y)), fabsf(scale.z));
    for (int axis = 0; axis < 3; axis++) {
        mote_input_of(group, slot, MOTE_INSTANCE_SQUASH + axis)->number =
            player->scale > 0 ? factors[axis] / player->scale : 1;
        // The effect grows about its emitter.
        player->anchor[axis] =
            player->position[axis] - mote_axis_scale(world, player, axis) * player->origin[axis];
    }
    mote_input_of(group, slot, MOTE_INSTANCE_SCALE)->number = player->scale;
    mote_input_of(group, slot, MOTE_INSTANCE_SCALE_Y)->number =
        (float)mote_axis_scale(world, player, 1);
    mote_input_of(group, slot, MOTE_INSTANCE_MIRRORED)->bits = (scale.x < 0) != (scale.y < 0);
    mote_input_of(group, slot, MOTE_INSTANCE_EVER_MIRRORED)->bits |=
        mote_input_of(group, slot, MOTE_INSTANCE_MIRRORED)->bits;
    mote_input_of(group, slot, MOTE_INSTANCE_UPTURN)->number = scale.y < 0 ? 180 : -0.0f;
    write_anchor(world, group, slot);
}

void mote_end_motion(mote_group *group, uint32_t slot)
{
    mote_player *player = &group->players[slot];
    int param_words = group->effect->param_words;
    for (int axis = 0; axis < 3; axis++) {
        player->previous_origin[axis] = player->origin[axis];
        mote_input_of(group, slot, MOTE_INSTANCE_ORIGIN + axis)->number =
            (float)player->origin[axis];
    }
    for (int i = 0; i < 4; i++)
        *mote_input_of(group, slot, MOTE_INSTANCE_PREVIOUS_TURN + i) =
            *mote_input_of(group, slot, MOTE_INSTANCE_TURN + i);
    for (int i = MOTE_INSTANCE_PARAMS; i < MOTE_INSTANCE_PARAMS + param_words; i++)
        *mote_input_of(group, slot, i + param_words) = *mote_input_of(group, slot, i);
    mote_input_of(group, slot, MOTE_INSTANCE_TURNING)->bits = 0;
    mote_input_of(group, slot, MOTE_INSTANCE_REMAINING)->number = 0;
    player->changed = false;
}

void mote_world_shift(mote_world *world, mote_vec3 offset)
{
    if (!world || !vec3_is_finite(offset))
        return;
    const float by[3] = {offset.x, offset.y, offset.z};
    for (size_t i = 0; i < world->groups.count; i++) {
        mote_pass pass = {world, world->groups.items[i]};
        MOTE_EACH_SLOT (slot, &pass)
            for (int axis = 0; axis < 3; axis++) {
                pass.group->players[slot].anchor[axis] += by[axis];
                pass.group->players[slot].position[axis] += by[axis];
            }
    }
    for (size_t i = world->events_read; i < world->events.count; i++)
        world->events.items[i].event.position =
            vec3_add(world->events.items[i].event.position, offset);
    mote_rebase_far_players(world);
    write_all_anchors(world);
}

bool mote_move(mote_world *world, mote_instance instance, mote_vec3 position)
{
    mote_group *group;
    uint32_t slot;
    if (!vec3_is_finite(position) || !mote_find_player(world, instance, &group, &slot))
        return false;
    mote_place_player(world, group, slot, position);
    return true;
}

bool mote_teleport(mote_world *world, mote_instance instance, mote_vec3 position)
{
    mote_group *group;
    uint32_t slot;
    if (!vec3_is_finite(position) || !mote_find_player(world, instance, &group, &slot))
        return false;
    mote_place_player(world, group, slot, position);
    mote_end_motion(group, slot);
    group->players[slot].strand++;
    return true;
}

bool mote_rotate(mote_world *world, mote_instance instance, mote_quat rotation)
{
    mote_group *group;
    uint32_t slot;
    if (!mote_is_rotation(rotation) || !mote_find_player(world, instance, &group, &slot))
        return false;
    mote_turn_player(world, group, slot, rotation);
    // Before its first moment there is no earlier rotation to come from.
    for (int i = 0; group->players[slot].fresh && i < 4; i++)
        *mote_input_of(group, slot, MOTE_INSTANCE_PREVIOUS_TURN + i) =
            *mote_input_of(group, slot, MOTE_INSTANCE_TURN + i);
    return true;
}

bool mote_set_scale(mote_world *world, mote_instance instance, mote_vec3 scale)
{
    mote_group *group;
    uint32_t slot;
    if (!vec3_is_finite(scale) || !mote_find_player(world, instance, &group, &slot))
        return false;
    mote_scale_player(world, group, slot, scale);
    return true;
}
