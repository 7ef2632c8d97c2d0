// Params while an effect plays, and swapping the effect itself.
#include "sim/world.h"

#include <math.h>

static mote_word *param_word(const mote_group *group, uint32_t slot, int param, int part)
{
    return mote_input_of(group, slot,
                         MOTE_INSTANCE_PARAMS + group->effect->param_offsets[param] + part);
}

void mote_write_param(mote_group *group, uint32_t slot, int param, const float *values)
{
    const mote_effect *effect = group->effect;
    mote_player *player = &group->players[slot];
    bool changed = false;
    for (int part = 0; part < effect->info.params[param].components; part++) {
        changed |= param_word(group, slot, param, part)->number != values[part];
        param_word(group, slot, param, part)->number = values[part];
        // Before its first moment there is no earlier value to come from.
        if (player->fresh)
            param_word(group, slot, param, part + effect->param_words)->number = values[part];
    }
    player->changed |= changed;
    for (int i = 0; changed && i < effect->emitter_count; i++)
        mote_emission_of(group, slot, i)->stale = true;
}

bool mote_set_param_at(mote_world *world, mote_instance instance, int param, const float *values,
                       int count)
{
    mote_group *group;
    uint32_t slot;
    if (!values || !mote_find_player(world, instance, &group, &slot) || param < 0 ||
        param >= group->effect->info.param_count)
        return false;
    int components = group->effect->info.params[param].components;
    if (count < 1 || (count != components && count != components - 1))
        return false;
    float whole[4] = {0, 0, 0, 1};
    memcpy(whole, values, (size_t)count * sizeof *values);
    if (!isfinite(whole[0] + whole[1] + whole[2] + whole[3]))
        return false;
    for (; slot != MOTE_NONE; slot = group->players[slot].next_echo)
        mote_write_param(group, slot, param, whole);
    return true;
}

bool mote_set_param(mote_world *world, mote_instance instance, const char *name,
                    const float *values, int count)
{
    mote_group *group;
    uint32_t slot;
    return mote_find_player(world, instance, &group, &slot) &&
           mote_set_param_at(world, instance, mote_effect_find_param(group->effect, name), values,
                             count);
}

// A param that was left at its default takes the new one, so that editing a default shows.
static void carry_params(mote_group *to, uint32_t slot, const mote_group *from, uint32_t from_slot)
{
    for (int i = 0; i < from->effect->info.param_count; i++) {
        const mote_param_info *old = &from->effect->info.params[i];
        int param = mote_effect_find_param(to->effect, old->name);
        float values[4] = {0};
        bool was_set = false;
        for (int part = 0; part < old->components; part++) {
            values[part] = param_word(from, from_slot, i, part)->number;
            was_set |= values[part] != old->value[part];
        }
        if (was_set && param >= 0 && to->effect->info.params[param].type == old->type)
            mote_write_param(to, slot, param, values);
    }
}

static void move_players(mote_world *world, mote_group *from, mote_group *to)
{
    for (uint32_t place = 0; place < from->count; place++) {
        uint32_t old_slot = from->roster[place];
        const mote_player *old = &from->players[old_slot];
        if (old->is_echo || old->killed)
            continue;
        double time = mote_time(world, mote_instance_of(world, old));
        uint32_t slot = mote_copy_player(world, to, from, old_slot);
        mote_player *player = &to->players[slot];
        player->prewarm =
            MOTE_MAX(player->prewarm - from->effect->info.prewarm, 0) + to->effect->info.prewarm;
        carry_params(to, slot, from, old_slot);
        mote_rewind_player(world, to, slot, time);
        // A stopped instance is not replayed: that would bring its emission back.
        if (old->stopped) {
            player->fresh = false;
            player->clock = time + player->prewarm;
            player->replay[0] = player->replay[1] = 0;
            mote_start_emission(to, slot, player->clock, true);
            mote_stop_emission(to, slot);
            player->finished = old->finished;
        }
        world->handles.items[old->handle].group = to;
        world->handles.items[old->handle].slot = slot;
        mote_kill_player(world, from, old_slot);
    }
}

// The new effect's group takes the old one's place in the order of drawing.
static void swap_groups(mote_world *world, mote_group *a, mote_group *b)
{
    for (size_t i = 0; i < world->groups.count; i++) {
        mote_group **group = &world->groups.items[i];
        *group = *group == a ? b : *group == b ? a : *group;
    }
}

bool mote_world_reload(mote_world *world, const mote_effect *old_effect,
                       const mote_effect *new_effect, mote_error *error)
{
    if (!world || !old_effect || !new_effect)
        return mote_fail(error, MOTE_ERROR_INVALID, "there is no %s", world ? "effect" : "world");
    // All the room is made first, so a failure changes nothing. New groups come after the old.
    for (int moving = 0; moving < 2 && old_effect != new_effect; moving++)
        for (size_t i = 0; i < world->groups.count; i++) {
            mote_group *from = world->groups.items[i];
            if (from->effect != old_effect || !from->count)
                continue;
            mote_group *to = mote_find_group(world, new_effect, from->layer);
            if (!to ||
                !mote_group_reserve_slots(to, world->allocator, (size_t)to->count + from->count))
                return mote_fail_memory(error);
            if (!moving)
                continue;
            (void)mote_reserve_group(world, to, to->capacity, false);
            if (mote_is_idle(to))
                swap_groups(world, from, to);
            move_players(world, from, to);
            mote_purge(world, from);
        }
    return true;
}
