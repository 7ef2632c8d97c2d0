// Instances: their handles, and starting, stopping and ending them.
#include "base/hash.h"
#include "base/vec3.h"
#include "effect/file_limits.h"
#include "sim/world.h"

mote_player *mote_find_player(const mote_world *world, mote_instance instance, mote_group **group,
                              uint32_t *slot)
{
    const mote_handle *handle = world && instance.index < world->handles.count
                                    ? &world->handles.items[instance.index]
                                    : NULL;
    if (!handle || !handle->group || handle->generation != instance.generation)
        return NULL;
    *group = handle->group;
    *slot = handle->slot;
    return &handle->group->players[handle->slot];
}

mote_instance mote_instance_of(const mote_world *world, const mote_player *player)
{
    return (mote_instance){player->handle, world->handles.items[player->handle].generation};
}

bool mote_exists(const mote_world *world, mote_instance instance)
{
    mote_group *group;
    uint32_t slot;
    return mote_find_player(world, instance, &group, &slot);
}

double mote_time(const mote_world *world, mote_instance instance)
{
    mote_group *group;
    uint32_t slot;
    const mote_player *player = mote_find_player(world, instance, &group, &slot);
    if (!player)
        return 0;
    return player->fresh ? player->replay[1] : MOTE_MAX(player->clock - player->prewarm, 0);
}

static void unsettle(mote_world *world, mote_group *group)
{
    world->unsettled = group->unsettled = true;
}

static void clear_particles(mote_world *world, mote_group *group, uint32_t slot)
{
    for (int i = 0; i < group->effect->emitter_count; i++)
        mote_add_surplus(group, slot, i, UINT32_MAX);
    unsettle(world, group);
}

// With its echoes. Their particles go in one sweep, before anything next looks at them.
void mote_kill_player(mote_world *world, mote_group *group, uint32_t slot)
{
    for (; slot != MOTE_NONE; slot = group->players[slot].next_echo) {
        clear_particles(world, group, slot);
        group->players[slot].killed = true;
    }
}

void mote_rewind_player(mote_world *world, mote_group *group, uint32_t slot, double time)
{
    mote_player *player = &group->players[slot];
    mote_kill_player(world, group, player->next_echo);
    clear_particles(world, group, slot);
    player->next_echo = MOTE_NONE;
    player->fresh = true;
    player->stopped = player->finished = player->in_motion = false;
    player->clock = 0;
    player->effort = 0;
    player->echoes = player->strand = 0;
    player->replay[0] = player->prewarm;
    player->replay[1] = time;
    for (int axis = 0; axis < 3; axis++)
        mote_input_of(group, slot, MOTE_INSTANCE_VELOCITY + axis)->number = 0;
    mote_input_of(group, slot, MOTE_INSTANCE_HOST_RATE)->number = 0;
    mote_end_motion(group, slot);
}

// Failing to set particles' memory aside is no reason to refuse: they may never need all of it.
static bool make_room(mote_world *world, mote_group *group)
{
    if (group->count == group->capacity && group->unsettled)
        mote_purge(world, group);
    if (group->count < group->capacity && group->count < group->reserved_instances)
        return true;
    if (!mote_group_reserve_slots(group, world->allocator, (size_t)group->count + 1))
        return false;
    (void)mote_reserve_group(world, group, group->capacity, false);
    return true;
}

static uint32_t add_player(mote_world *world, mote_group *group)
{
    const mote_effect *effect = group->effect;
    uint32_t slot = mote_group_take_slot(group);
    for (int input = 0; input < effect->input_count; input++)
        mote_input_of(group, slot, input)->bits =
            input == MOTE_INSTANCE_SERIAL ? world->players_made++ : 0;
    for (int i = 0; i < effect->info.param_count; i++)
        mote_write_param(group, slot, i, effect->info.params[i].value);
    group->players[slot].next_echo = MOTE_NONE;
    return slot;
}

uint32_t mote_copy_player(mote_world *world, mote_group *to, const mote_group *from,
                          uint32_t from_slot)
{
    uint32_t slot = add_player(world, to);
    mote_player *player = &to->players[slot];
    uint32_t place = player->roster_place;
    *player = from->players[from_slot];
    player->roster_place = place;
    player->next_echo = MOTE_NONE;
    player->live = player->running = 0;
    int copied = MOTE_INSTANCE_PARAMS + (to->effect == from->effect ? to->effect->param_words : 0);
    for (int input = MOTE_INSTANCE_SERIAL + 1; input < copied; input++)
        *mote_input_of(to, slot, input) = *mote_input_of(from, from_slot, input);
    unsettle(world, to);
    return slot;
}

static bool is_valid_play(const mote_effect *effect, const mote_play_desc *desc)
{
    bool valid = vec3_is_finite(desc->position) && vec3_is_finite(desc->scale) &&
                 mote_is_rotation(desc->rotation) && desc->prewarm >= 0 &&
                 desc->prewarm <= MOTE_MAX_PREWARM && (desc->params || !desc->param_count) &&
                 (desc->period == 0 ||
                  (desc->period >= MOTE_SHORTEST_PERIOD && desc->period <= MOTE_LATEST_SEEK));
    for (size_t i = 0; valid && i < desc->param_count; i++) {
        const float *value = desc->params[i].value;
        valid = mote_effect_find_param(effect, desc->params[i].name) >= 0 &&
                isfinite(value[0] + value[1] + value[2] + value[3]);
    }
    return valid;
}

static uint32_t take_handle(mote_world *world, mote_group *group, uint32_t slot)
{
    uint32_t index = world->free_handle;
    if (index == MOTE_NONE)
        world->handles.items[index = (uint32_t)world->handles.count++].generation = 1;
    else
        world->free_handle = world->handles.items[index].slot;
    world->handles.items[index].group = group;
    world->handles.items[index].slot = slot;
    world->stats.instances++;
    return index;
}

mote_instance mote_play(mote_world *world, const mote_effect *effect, const mote_play_desc *desc)
{
    const mote_play_desc defaults = {0};
    desc = desc ? desc : &defaults;
    if (!world || !effect || world->stats.instances >= world->desc.max_instances ||
        !is_valid_play(effect, desc))
        return (mote_instance){0};
    mote_group *group = mote_find_group(world, effect, desc->layer);
    if (!group || !make_room(world, group) ||
        !MOTE_RESERVE(world->allocator, world->handles, world->stats.instances + 1))
        return (mote_instance){0};
    if (mote_is_idle(group))
        mote_put_on_top(world, group);
    uint32_t slot = add_player(world, group);
    mote_player *player = &group->players[slot];
    player->handle = take_handle(world, group, slot);
    world->plays++;
    player->seed = desc->seed || desc->fixed_seed ? desc->seed : world->plays;
    player->time_scale = 1;
    player->priority = desc->priority;
    world->has_priorities |= desc->priority != 0;
    player->keep = desc->keep;
    player->prewarm = effect->info.prewarm + desc->prewarm;
    player->prewarm_events = desc->prewarm_events;
    player->period = desc->period;
    mote_input_of(group, slot, MOTE_INSTANCE_PERIOD)->number =
        desc->period > 0 ? (float)desc->period : MOTE_DEFAULT_PERIOD;
    for (size_t i = 0; i < desc->param_count; i++)
        mote_write_param(group, slot, mote_effect_find_param(effect, desc->params[i].name),
                         desc->params[i].value);
    bool unscaled = desc->scale.x == 0 && desc->scale.y == 0 && desc->scale.z == 0;
    mote_scale_player(world, group, slot, unscaled ? (mote_vec3){1, 1, 1} : desc->scale);
    mote_turn_player(world, group, slot, desc->rotation);
    mote_place_player(world, group, slot, desc->position);
    mote_rewind_player(world, group, slot, 0);
    return mote_instance_of(world, player);
}

bool mote_trigger(mote_world *world, mote_instance instance, mote_vec3 position)
{
    mote_group *group;
    uint32_t slot;
    if (!vec3_is_finite(position) || !mote_find_player(world, instance, &group, &slot) ||
        group->count >= 2 * world->desc.max_instances || !make_room(world, group))
        return false;
    uint32_t echo_slot = mote_copy_player(world, group, group, slot);
    mote_player *player = &group->players[slot], *echo = &group->players[echo_slot];
    echo->is_echo = true;
    echo->seed = mote_mix_pair(player->seed, ++player->echoes);
    echo->prewarm = echo->period = 0;
    mote_place_player(world, group, echo_slot, position);
    mote_rewind_player(world, group, echo_slot, 0);
    // Its events are timed on the instance's clock.
    echo->prewarm = -mote_time(world, instance);
    echo->next_echo = player->next_echo;
    player->next_echo = echo_slot;
    player->finished = false;
    return true;
}

bool mote_stop(mote_world *world, mote_instance instance)
{
    mote_group *group;
    uint32_t slot;
    if (!mote_find_player(world, instance, &group, &slot))
        return false;
    // What is alive at the first moment lives on, as it would have if anyone had looked.
    if (group->unsettled)
        mote_settle(world);
    for (; slot != MOTE_NONE; slot = group->players[slot].next_echo)
        mote_stop_emission(group, slot);
    return true;
}

bool mote_start(mote_world *world, mote_instance instance)
{
    mote_group *group;
    uint32_t slot;
    mote_player *player = mote_find_player(world, instance, &group, &slot);
    if (!player || player->fresh)
        return player;
    // It may have been moved while it was stopped, and nothing is born along that way.
    if (!player->running)
        mote_end_motion(group, slot);
    mote_start_emission(group, slot, player->clock, false);
    return true;
}

bool mote_kill(mote_world *world, mote_instance instance)
{
    mote_group *group;
    uint32_t slot;
    if (!mote_find_player(world, instance, &group, &slot))
        return false;
    mote_kill_player(world, group, slot);
    world->handles.items[instance.index] =
        (mote_handle){NULL, world->free_handle, MOTE_MAX(instance.generation + 1, 1)};
    world->free_handle = instance.index;
    world->stats.instances--;
    return true;
}

bool mote_pause(mote_world *world, mote_instance instance, bool paused)
{
    mote_group *group;
    uint32_t slot;
    if (!mote_find_player(world, instance, &group, &slot))
        return false;
    for (; slot != MOTE_NONE; slot = group->players[slot].next_echo)
        group->players[slot].paused = paused;
    return true;
}

bool mote_set_time_scale(mote_world *world, mote_instance instance, double scale)
{
    mote_group *group;
    uint32_t slot;
    if (!(scale >= 0) || isinf(scale) || !mote_find_player(world, instance, &group, &slot))
        return false;
    for (; slot != MOTE_NONE; slot = group->players[slot].next_echo)
        group->players[slot].time_scale = scale;
    return true;
}

bool mote_seek(mote_world *world, mote_instance instance, double time)
{
    mote_group *group;
    uint32_t slot;
    if (!(time >= 0 && time <= MOTE_LATEST_SEEK) ||
        !mote_find_player(world, instance, &group, &slot))
        return false;
    mote_rewind_player(world, group, slot, time);
    return true;
}
