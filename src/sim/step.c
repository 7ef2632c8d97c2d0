// Time: a host's step becomes sub-steps. Each instance gets its own, so its result never depends
// on what else is playing.
#include "sim/backend.h"

#include <math.h>

#define MOST_LEAPS 60
#define MOST_SHORT_STEPS (MOTE_MAX_SUBSTEPS - MOST_LEAPS)
#define REPLAY_STEP (1.0 / 60)
#define LONGEST_REPLAY 600
#define MOST_PREWARM_EFFORT (1u << 29)
#define MOST_GENERATIONS 16 // times that births go round a cycle of emitters in one sub-step
#define FIRST_MOMENT \
    (-1) // the sub-step of no length in which a fresh instance has its first births

#define READS(group, input) ((group)->effect->inputs_read >> MOTE_INSTANCE_##input & 1)

static void write_vector(mote_group *group, uint32_t slot, int input, const double vector[3])
{
    for (int axis = 0; axis < 3; axis++)
        mote_input_of(group, slot, input + axis)->number = (float)vector[axis];
}

static void plan_substeps(mote_player *player, double dt)
{
    dt = MOTE_MIN(dt, MOTE_LATEST_CLOCK - player->clock);
    player->host_start = player->clock;
    player->host_step = dt;
    player->leaps = 0;
    player->substeps = dt > 0;
    if (dt <= MOTE_LONGEST_SUBSTEP)
        return;
    double short_steps = ceil(dt / MOTE_LONGEST_SUBSTEP - 1e-6);
    if (short_steps > MOST_SHORT_STEPS)
        player->leaps = (uint16_t)MOTE_MIN(
            ceil((dt - MOST_SHORT_STEPS * MOTE_LONGEST_SUBSTEP) / MOTE_SHORT_LIFE), MOST_LEAPS);
    player->substeps = (uint16_t)(MOTE_MIN(short_steps, MOST_SHORT_STEPS) + player->leaps);
}

// Spreads the changes since the last step over this one.
static void begin_motion(mote_group *group, uint32_t slot)
{
    mote_player *player = &group->players[slot];
    double rate = 1 / MOTE_MAX(player->host_step, 1e-9), velocity[3], squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        velocity[axis] = (player->origin[axis] - player->previous_origin[axis]) * rate;
        squared += velocity[axis] * velocity[axis];
    }
    player->in_motion = true;
    player->speed = sqrt(squared);
    write_vector(group, slot, MOTE_INSTANCE_VELOCITY, velocity);
    mote_input_of(group, slot, MOTE_INSTANCE_HOST_RATE)->number = (float)rate;
}

static void come_to_rest(mote_group *group, uint32_t slot)
{
    group->players[slot].in_motion = false;
    write_vector(group, slot, MOTE_INSTANCE_VELOCITY, (const double[3]){0});
    mote_input_of(group, slot, MOTE_INSTANCE_HOST_RATE)->number = 0;
}

static double elapsed_after(const mote_player *player, int substep)
{
    int done = substep + 1;
    if (done == player->substeps)
        return player->host_step;
    double leapt = player->leaps ? player->host_step - MOST_SHORT_STEPS * MOTE_LONGEST_SUBSTEP : 0;
    if (done < player->leaps)
        return leapt * done / player->leaps;
    return leapt + (player->host_step - leapt) * (done - player->leaps) /
                       (player->substeps - player->leaps);
}

static void write_slow_inputs(mote_group *group, uint32_t slot, double elapsed)
{
    const mote_player *player = &group->players[slot];
    double period = player->period > 0 ? player->period : MOTE_DEFAULT_PERIOD;
    mote_input_of(group, slot, MOTE_INSTANCE_PREVIOUS_NOW)->bits = mote_ticks(player->step_start);
    mote_input_of(group, slot, MOTE_INSTANCE_CLOCK)->number = (float)player->clock;
    if (READS(group, BEAT))
        mote_input_of(group, slot, MOTE_INSTANCE_BEAT)->bits = mote_beat(player->clock, period);
    double laps = player->period > 0 ? floor(player->clock / period + 1e-9) : 0;
    mote_input_of(group, slot, MOTE_INSTANCE_TIME)->number = (float)(player->clock - laps * period);
    if (!player->in_motion)
        return;
    double share = elapsed / player->host_step, origin[3];
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = player->previous_origin[axis] +
                       (player->origin[axis] - player->previous_origin[axis]) * share;
    write_vector(group, slot, MOTE_INSTANCE_ORIGIN, origin);
    mote_input_of(group, slot, MOTE_INSTANCE_REMAINING)->number =
        (float)(player->host_step - elapsed);
}

static void drop_short_lived(const mote_pass *pass, uint32_t slot)
{
    for (int i = 0; i < pass->group->effect->emitter_count; i++)
        if (pass->group->effect->emitters[i].short_lived)
            mote_add_surplus(pass->group, slot, i, UINT32_MAX);
}

static void advance_clocks(mote_pass *pass, int substep)
{
    mote_group *group = pass->group;
    bool slow_inputs =
        READS(group, PREVIOUS_NOW) | READS(group, CLOCK) | READS(group, TIME) | READS(group, BEAT);
    pass->all_stepping = true;
    pass->longest_step = 0;
    MOTE_EACH_SLOT (slot, pass) {
        mote_player *player = &group->players[slot];
        bool steps = substep == FIRST_MOMENT ? player->fresh : substep < player->substeps;
        group->stepping[slot] = steps;
        pass->all_stepping &= steps;
        if (!steps)
            continue;
        double elapsed = substep == FIRST_MOMENT ? 0 : elapsed_after(player, substep);
        player->step_start = player->clock;
        player->clock = player->host_start + elapsed;
        // The plain quotient is the same for instances of every age, so they can share the work.
        double length = player->leaps || substep == FIRST_MOMENT
                            ? player->clock - player->step_start
                        : player->substeps == 1 ? elapsed
                                                : player->host_step / player->substeps;
        pass->longest_step = MOTE_MAX(pass->longest_step, player->clock - player->step_start);
        mote_input_of(group, slot, MOTE_INSTANCE_NOW)->bits = mote_ticks(player->clock);
        mote_input_of(group, slot, MOTE_INSTANCE_STEP)->number = (float)length;
        if (slow_inputs || player->in_motion)
            write_slow_inputs(group, slot, elapsed);
        if (length > MOTE_SHORT_LIFE + 1) // their ticks would wrap
            drop_short_lived(pass, slot);
        if (player->fresh)
            mote_start_emission(group, slot, player->clock, true);
        player->fresh = false;
    }
}

static void write_cycles(const mote_pass *pass, const mote_pool *pool)
{
    MOTE_EACH_SLOT (slot, pass) {
        const mote_emission *emission = mote_emission_of(pass->group, slot, pool->index);
        int first = pool->emitter->first_input;
        mote_input_of(pass->group, slot, first + MOTE_EMITTER_PROGRESS)->number =
            mote_progress(emission, pass->group->players[slot].clock);
        mote_input_of(pass->group, slot, first + MOTE_EMITTER_CYCLE)->number =
            (float)emission->cycle;
    }
}

static void apply_caps(const mote_pass *pass, const mote_pool *pool)
{
    MOTE_EACH_SLOT (slot, pass) {
        mote_emission *emission = mote_emission_of(pass->group, slot, pool->index);
        emission->deaths_pending = 0;
        if (pool->emitter->recycles && emission->live > emission->max)
            mote_add_surplus(pass->group, slot, pool->index, emission->live - emission->max);
    }
}

static void give_birth(const mote_pass *pass)
{
    mote_group *group = pass->group;
    const mote_effect *effect = group->effect;
    bool waiting = true;
    for (int generation = 0; waiting && generation < MOST_GENERATIONS; generation++) {
        for (int place = 0; place < effect->emitter_count; place++) {
            mote_pool *pool = &group->pools[effect->order[place]];
            mote_nursery nursery = mote_open_nursery(pass, pool);
            if (!generation)
                mote_emit(&nursery);
            if (pool->reads_cycle)
                write_cycles(pass, pool);
            mote_bear_broods(&nursery);
            mote_close_nursery(&nursery);
        }
        if (group->remote) {
            pass->world->desc.backend->advance(pass);
            return;
        }
        waiting = false;
        for (int i = 0; i < effect->emitter_count; i++)
            waiting |= group->pools[i].broods.count > 0;
    }
    for (mote_pool *pool = group->pools; pool < group->pools + effect->emitter_count; pool++) {
        mote_drop_broods(pass->world, pool);
        if (pool->emitter->capped)
            apply_caps(pass, pool);
    }
    mote_remove_surplus(pass->world, group);
}

static bool is_spent(const mote_player *player)
{
    return !player->live && !player->running && !player->fresh;
}

static bool goes_on(const mote_group *group, const mote_player *player)
{
    return !player->stopped && !player->is_echo && (group->effect->restarts || player->period > 0);
}

// Those that ended in this sub-step start again at that moment, and have the rest of it.
static void restart_spent(mote_pass *pass)
{
    mote_group *group = pass->group;
    bool any = false;
    MOTE_EACH_SLOT (slot, pass) {
        mote_player *player = &group->players[slot];
        any |= group->stepping[slot] =
            group->stepping[slot] && is_spent(player) && goes_on(group, player);
        if (!group->stepping[slot])
            continue;
        player->step_start =
            MOTE_MAX(player->step_start, MOTE_MIN(player->last_death, player->clock));
        mote_start_emission(group, slot, player->step_start, false);
    }
    if (any)
        give_birth(pass);
}

static void run_substep(mote_pass *pass, int substep)
{
    mote_group *group = pass->group;
    pass->world->newborns = 0;
    advance_clocks(pass, substep);
    mote_remove_surplus(pass->world, group);
    for (int i = 0; substep != FIRST_MOMENT && i < group->effect->emitter_count; i++) {
        mote_pool *pool = &group->pools[i];
        if (pool->reads_cycle)
            write_cycles(pass, pool);
        mote_update_pages(pass, pool, pool->floor, false);
    }
    if (group->remote && substep != FIRST_MOMENT)
        pass->world->desc.backend->update(pass);
    pass->all_stepping = true; // newborns' pages hold no others
    give_birth(pass);
    if (group->effect->restarts && substep != FIRST_MOMENT)
        restart_spent(pass);
    mote_enforce_budget(pass->world);
}

static void run_substeps(mote_pass *pass, int count)
{
    for (int substep = 0; substep < count; substep++)
        run_substep(pass, substep);
}

static double take_replay_step(mote_player *player)
{
    // A file must not be able to hold up the game for minutes.
    player->effort += player->live;
    if (player->effort > MOST_PREWARM_EFFORT) {
        player->prewarm -= player->replay[0];
        player->replay[0] = 0;
    }
    double *left = &player->replay[player->replay[0] <= 0];
    double step = *left > LONGEST_REPLAY       ? *left - 60
                  : *left > REPLAY_STEP - 1e-9 ? REPLAY_STEP
                                               : *left;
    player->silent = left != player->replay || !player->prewarm_events;
    *left = *left - step < 1e-9 ? 0 : *left - step;
    return step;
}

// Prewarms and seeks, for all who need one at once and on pages of their own.
static void replay_fresh(mote_world *world, mote_group *group)
{
    mote_pass pass = {world, group, group->count};
    for (uint32_t place = group->count; place-- > 0;) {
        const mote_player *player = &group->players[group->roster[place]];
        if (player->replay[0] > 0 || player->replay[1] > 0)
            mote_group_swap_places(group, place, --pass.first);
    }
    for (int i = 0; pass.first < group->count && i < group->effect->emitter_count; i++)
        group->pools[i].floor = group->pools[i].pages.count;
    for (int count = pass.first < group->count, round = 0; count; round++) {
        count = 0;
        MOTE_EACH_SLOT (slot, &pass) {
            mote_player *player = &group->players[slot];
            plan_substeps(player, take_replay_step(player));
            count = MOTE_MAX(count, player->substeps);
        }
        if (round == 0)
            run_substep(&pass, FIRST_MOMENT);
        run_substeps(&pass, count);
    }
    MOTE_EACH_SLOT (slot, &pass)
        group->players[slot].silent = false;
    for (int i = 0; pass.first < group->count && i < group->effect->emitter_count; i++) {
        group->pools[i].floor = 0;
        mote_pool_tidy(&group->pools[i]);
    }
}

// The others keep their order, so it does not matter when this happens.
void mote_purge(mote_world *world, mote_group *group)
{
    mote_remove_surplus(world, group);
    uint32_t kept = 0;
    for (uint32_t place = 0; place < group->count; place++)
        if (!group->players[group->roster[place]].killed)
            mote_group_swap_places(group, place, kept++);
    group->count = kept;
}

static void drop_spent_echoes(mote_group *group, mote_player *player)
{
    for (uint32_t *link = &player->next_echo; *link != MOTE_NONE;) {
        mote_player *echo = &group->players[*link];
        echo->killed = is_spent(echo);
        group->unsettled |= echo->killed;
        if (echo->killed)
            *link = echo->next_echo;
        else
            link = &echo->next_echo;
    }
}

static void end_host_step(mote_world *world, mote_group *group, uint32_t slot)
{
    mote_player *player = &group->players[slot];
    if (player->changed) {
        // Nothing was born along a move made while paused, so a ribbon must not span it.
        const double *now = player->origin, *before = player->previous_origin;
        player->strand += !player->substeps &&
                          (now[0] != before[0] || now[1] != before[1] || now[2] != before[2]);
        mote_end_motion(group, slot);
    }
    if (player->is_echo)
        return;
    if (player->next_echo != MOTE_NONE)
        drop_spent_echoes(group, player);
    if (!is_spent(player) || player->finished || player->next_echo != MOTE_NONE ||
        goes_on(group, player))
        return;
    if (!player->keep && !mote_had_memory(world, MOTE_PUSH(world->allocator, world->finished,
                                                           mote_instance_of(world, player))))
        return;
    player->finished = true;
    mote_vec3 position = {(float)player->position[0], (float)player->position[1],
                          (float)player->position[2]};
    mote_queue_event(world, group, slot,
                     (mote_event){MOTE_EVENT_FINISHED, .name = "finished", .time = player->clock,
                                  .position = position});
}

// Their first moment is theirs alone, so that one new instance costs the others nothing.
static void start_fresh(mote_world *world, mote_group *group)
{
    mote_pass pass = {world, group, group->count};
    for (uint32_t place = group->count; place-- > 0;) {
        group->stepping[group->roster[place]] = false;
        if (group->players[group->roster[place]].fresh)
            mote_group_swap_places(group, place, --pass.first);
    }
    run_substep(&pass, FIRST_MOMENT);
}

static void step_group(mote_world *world, mote_group *group, double dt)
{
    mote_pass pass = {world, group};
    bool any_fresh = false;
    int count = 0;
    world->era++;
    if (group->unsettled) {
        mote_purge(world, group);
        replay_fresh(world, group);
        group->unsettled = false;
    }
    MOTE_EACH_SLOT (slot, &pass) {
        mote_player *player = &group->players[slot];
        plan_substeps(player, player->paused ? 0 : dt * player->time_scale);
        if (player->changed && player->substeps)
            begin_motion(group, slot);
        else if (player->in_motion && (dt > 0 || player->fresh))
            come_to_rest(group, slot);
        any_fresh |= player->fresh;
        count = MOTE_MAX(count, player->substeps);
    }
    if (any_fresh)
        start_fresh(world, group);
    run_substeps(&pass, count);
    if (dt == 0)
        return;
    world->stats.substeps = MOTE_MAX(world->stats.substeps, count);
    MOTE_EACH_SLOT (slot, &pass)
        end_host_step(world, group, slot);
    if (group->unsettled)
        mote_purge(world, group);
    group->unsettled = false;
}

void mote_settle(mote_world *world)
{
    if (!world->unsettled)
        return;
    mote_set_view_origin(world, (mote_vec3){0});
    for (size_t i = 0; i < world->groups.count; i++)
        if (world->groups.items[i]->unsettled)
            step_group(world, world->groups.items[i], 0);
    world->unsettled = false;
}

bool mote_world_step(mote_world *world, double dt)
{
    if (!world || !(dt >= 0) || isinf(dt))
        return false;
    world->out_of_memory = false;
    world->stats.substeps = 0;
    mote_set_view_origin(world, (mote_vec3){0});
    mote_forget_past(world);
    for (size_t i = 0; i < world->groups.count; i++)
        if (world->groups.items[i]->count)
            step_group(world, world->groups.items[i], dt);
    world->unsettled = false;
    return !world->out_of_memory;
}
