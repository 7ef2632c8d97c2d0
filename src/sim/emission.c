// When particles are born: rates, bursts, cycles and periods, in exact time.
#include "base/hash.h"
#include "effect/file_limits.h"
#include "sim/world.h"

#include <math.h>

#define TIME_SLACK 1e-9 // sums of steps miss round times by far less
#define SHORTEST_CYCLE 0.001
#define LONGEST_REPLAYED 600 // of a leap, cycles and repeats before this are only counted

typedef struct emitting {
    mote_group *group;
    const mote_pool *pool;
    uint32_t slot;
    mote_player *player;
    mote_emission *emission;
    mote_burst *bursts;
} emitting;

typedef struct schedule_query {
    const emitting *source;
    double time;
    uint32_t repeat;
} schedule_query;

typedef struct schedule_keys {
    mote_word words[MOTE_SCHEDULE_BURSTS + (MOTE_MAX_BURSTS + 1) * MOTE_BURST_OUTPUTS];
} schedule_keys;

static emitting emitting_of(mote_group *group, const mote_pool *pool, uint32_t slot)
{
    return (emitting){group,
                      pool,
                      slot,
                      &group->players[slot],
                      mote_emission_of(group, slot, pool->index),
                      group->bursts + (size_t)slot * (size_t)group->burst_count +
                          pool->first_burst};
}

float mote_progress(const mote_emission *emission, double time)
{
    double share = (time - emission->cycle_start) / emission->duration;
    return share > 0 ? (float)MOTE_MIN(share, 1) : 0;
}

static mote_word read_schedule_input(const void *context, mote_input input)
{
    const schedule_query *query = context;
    const mote_emission *emission = query->source->emission;
    double period = query->source->player->period;
    if (input.origin == MOTE_FROM_INSTANCE)
        return *mote_input_of(query->source->group, query->source->slot, input.index);
    switch (input.index) {
    case MOTE_FEED_SEED:
        return (mote_word){
            .bits = mote_mix_pair(mote_mix_pair(emission->seed, emission->cycle), query->repeat)};
    case MOTE_FEED_TIME:
        return (mote_word){
            (float)(period > 0 ? query->time - period * floor(query->time / period + TIME_SLACK)
                               : query->time)};
    case MOTE_FEED_PROGRESS:
        return (mote_word){mote_progress(emission, query->time)};
    default:
        return (mote_word){(float)emission->cycle};
    }
}

static void evaluate_keys(const emitting *source, double time, uint32_t repeat, schedule_keys *keys)
{
    mote_program_evaluate(&source->pool->emitter->schedule, read_schedule_input,
                          &(schedule_query){source, time, repeat}, keys->words);
}

static double key_number(const schedule_keys *keys, int output)
{
    float number = keys->words[output].number;
    return number > 0 ? mote_tidy_number(number) : 0;
}

// An endless emitter fits a whole number of births into a period, so that the seam is even.
static double fit_to_period(const emitting *source, double frequency)
{
    double period = source->player->period;
    if (period == 0 || frequency == 0 || isfinite(source->emission->duration) ||
        source->pool->emitter->schedule_drifts)
        return frequency;
    return MOTE_MAX(floor(frequency * period + 0.5), 1) / period;
}

static void take_rates(const emitting *source, const schedule_keys *keys)
{
    mote_emission *emission = source->emission;
    double max = key_number(keys, MOTE_SCHEDULE_MAX);
    emission->rate = fit_to_period(source, key_number(keys, MOTE_SCHEDULE_RATE));
    emission->rate_per_distance = key_number(keys, MOTE_SCHEDULE_RATE_PER_DISTANCE);
    emission->max = max < UINT32_MAX ? (uint32_t)(max + 1e-4) : UINT32_MAX;
    emission->min = (uint32_t)MOTE_MIN(key_number(keys, MOTE_SCHEDULE_MIN) + 1e-4, emission->max);
    emission->sight = keys->words[MOTE_SCHEDULE_SIGHT].number;
    emission->stale = false;
}

static void set_phase(const emitting *source, mote_phase phase)
{
    source->player->running += (phase != MOTE_DONE) - (source->emission->phase != MOTE_DONE);
    source->emission->phase = (uint8_t)phase;
}

static void plan_next_change(const emitting *source)
{
    mote_emission *emission = source->emission;
    double next = INFINITY;
    if (emission->phase == MOTE_RUNNING) {
        next = emission->cycle_start + emission->duration;
        for (int i = 0; i < source->pool->emitter->burst_count; i++)
            next = MOTE_MIN(next, source->bursts[i].next);
        // An echo is one more shot: an endless flow stays the instance's own.
        if (isinf(emission->duration) && source->player->is_echo)
            emission->rate = emission->rate_per_distance = 0;
        if (isinf(next) && (!source->pool->emitter->has_rate || source->player->is_echo))
            set_phase(source, MOTE_DONE);
    } else if (emission->phase == MOTE_WAITING) {
        next = emission->cycle_start;
    }
    emission->next_change = MOTE_MIN(next, emission->period_end);
}

static void begin_cycle(const emitting *source)
{
    mote_emission *emission = source->emission;
    schedule_keys keys;
    evaluate_keys(source, emission->cycle_start, 0, &keys);
    set_phase(source, MOTE_RUNNING);
    emission->duration = key_number(&keys, MOTE_SCHEDULE_DURATION);
    emission->pause = key_number(&keys, MOTE_SCHEDULE_PAUSE);
    emission->first_id_of_cycle = emission->next_id;
    take_rates(source, &keys);
    for (int i = 0; i < source->pool->emitter->burst_count; i++) {
        int first = MOTE_SCHEDULE_BURSTS + i * MOTE_BURST_OUTPUTS;
        double time = key_number(&keys, first + MOTE_BURST_TIME),
               every = key_number(&keys, first + MOTE_BURST_EVERY);
        if (source->player->is_echo && isinf(emission->duration))
            every = INFINITY;
        else if (source->player->period > 0 && isfinite(every))
            every = 1 / fit_to_period(source, 1 / MOTE_MAX(every, SHORTEST_CYCLE));
        source->bursts[i] = (mote_burst){
            time <= emission->duration ? emission->cycle_start + time : INFINITY, every};
    }
}

// How many whole intervals a leap can pass over from `time`.
static double intervals_to_skip(const emitting *source, double time, double interval, double limit)
{
    double until = MOTE_MAX(mote_skipped_until(source->player, source->pool->emitter),
                            source->player->clock - LONGEST_REPLAYED);
    double count =
        floor((MOTE_MIN(MOTE_MIN(until, limit), source->player->clock) - time) / interval) - 1;
    return count > 0 ? count : 0;
}

static void end_cycle(const emitting *source)
{
    mote_emission *emission = source->emission;
    if (!source->pool->emitter->loop || source->player->is_echo) {
        source->player->last_death =
            MOTE_MAX(source->player->last_death, emission->cycle_start + emission->duration);
        set_phase(source, MOTE_DONE);
        return;
    }
    double length = MOTE_MAX(emission->duration + emission->pause, SHORTEST_CYCLE);
    double skipped = intervals_to_skip(source, emission->cycle_start, length, emission->period_end);
    emission->next_id +=
        (uint32_t)(uint64_t)skipped * (emission->next_id - emission->first_id_of_cycle);
    emission->cycle += (uint32_t)(uint64_t)skipped + 1;
    emission->cycle_start += (skipped + 1) * length;
    emission->due = emission->pause > 0 ? 0 : emission->due;
    set_phase(source, MOTE_WAITING);
}

static void begin_period(const emitting *source)
{
    mote_emission *emission = source->emission;
    double period = source->player->period;
    emission->cycle_start =
        emission->period_end +
        intervals_to_skip(source, emission->period_end, period, INFINITY) * period;
    emission->period_end = emission->cycle_start + period;
    emission->next_id = emission->cycle = 0;
    emission->periods++;
    emission->due = 0;
    set_phase(source, source->pool->emitter->own_births ? MOTE_WAITING : MOTE_DONE);
}

static void refresh_rates(const emitting *source, double time)
{
    schedule_keys keys;
    evaluate_keys(source, time, 0, &keys);
    take_rates(source, &keys);
    plan_next_change(source);
}

static double count_missing(mote_nursery *nursery, const emitting *source, double time,
                            double *next_death)
{
    const mote_emission *emission = source->emission;
    *next_death = mote_pass_deaths(nursery, source->slot, time);
    return (double)emission->min - emission->live - emission->deaths_pending;
}

// What the rate gives over the coming `span`, or more to make up the minimum.
static double count_pulse(mote_nursery *nursery, const emitting *source, double time, double span)
{
    mote_emission *emission = source->emission;
    if (isinf(span))
        return 0;
    if (source->pool->emitter->schedule_drifts)
        refresh_rates(source, time + span / 2);
    double reach = emission->rate * (span - TIME_SLACK), next_death;
    double count = reach > 0 && reach >= emission->due ? floor(reach - emission->due) + 1 : 0;
    emission->due += count - emission->rate * span;
    double missing = count_missing(nursery, source, time, &next_death);
    return MOTE_MAX(count, missing);
}

static double count_burst(const emitting *source, int index)
{
    schedule_keys keys;
    evaluate_keys(source, source->bursts[index].next, source->bursts[index].repeat, &keys);
    return floor(
        key_number(&keys, MOTE_SCHEDULE_BURSTS + index * MOTE_BURST_OUTPUTS + MOTE_BURST_COUNT) +
        1e-4);
}

static void fire_burst(mote_nursery *nursery, const emitting *source, int index)
{
    const mote_emitter *emitter = source->pool->emitter;
    mote_burst *burst = &source->bursts[index];
    double end = source->emission->cycle_start + source->emission->duration,
           every = MOTE_MAX(burst->every, SHORTEST_CYCLE);
    double count =
        emitter->pulses && index == emitter->burst_count - 1
            ? count_pulse(nursery, source, burst->next, MOTE_MIN(every, end - burst->next))
            : count_burst(source, index);
    if (emitter->own_births)
        mote_add_births(nursery, (mote_births){source->slot, count,
                                               MOTE_MAX(burst->next, source->player->step_start)});
    double skipped =
        intervals_to_skip(source, burst->next, every, MOTE_MIN(end, source->emission->period_end));
    source->emission->next_id += (uint32_t)(uint64_t)skipped * (uint32_t)(uint64_t)count;
    burst->repeat += (uint32_t)(uint64_t)skipped + 1;
    burst->next += (skipped + 1) * every;
    burst->next = burst->next < end - TIME_SLACK ? burst->next : INFINITY;
}

// A birth that falls exactly on `until` belongs to this stretch unless the stretch is `open`.
static void flow(mote_nursery *nursery, const emitting *source, double from, double until,
                 bool open)
{
    mote_emission *emission = source->emission;
    double rate =
        (source->pool->emitter->pulses ? 0 : emission->rate) +
        (source->player->in_motion ? emission->rate_per_distance * source->player->speed : 0);
    double amount = rate * (until - from),
           reach = amount + rate * (open ? -TIME_SLACK : TIME_SLACK);
    if (rate > 0 && reach >= emission->due && source->pool->emitter->own_births) {
        double count = floor(reach - emission->due) + 1;
        mote_add_births(nursery, (mote_births){source->slot, count,
                                               from + MOTE_MAX(emission->due, 0) / rate, 1 / rate});
        emission->due += count;
    }
    emission->due -= amount;
}

// Flows from death to death, replacing those that leave too few. Returns how far it came.
static double keep_up_minimum(mote_nursery *nursery, const emitting *source, double at,
                              double until, bool open)
{
    for (;;) {
        flow(nursery, source, at, at, open && at >= until);
        double death, missing = count_missing(nursery, source, at, &death);
        if (missing > 0)
            mote_add_births(nursery, (mote_births){source->slot, missing, at});
        if (!(death > at) || death > until || (open && death == until))
            return at;
        flow(nursery, source, at, death, true);
        at = death;
    }
}

// A period's end comes before a burst at the same time, and a burst before the cycle's end.
static void make_change(mote_nursery *nursery, const emitting *source)
{
    mote_emission *emission = source->emission;
    source->player->effort += 16 * (uint64_t)source->pool->emitter->schedule.slot_count;
    int burst = 0,
        bursts = emission->phase == MOTE_RUNNING ? source->pool->emitter->burst_count : 0;
    while (burst < bursts && !(source->bursts[burst].next <= emission->next_change + TIME_SLACK))
        burst++;
    if (emission->period_end <= emission->next_change + TIME_SLACK)
        begin_period(source);
    else if (emission->phase == MOTE_WAITING)
        begin_cycle(source);
    else if (burst < bursts)
        fire_burst(nursery, source, burst);
    else
        end_cycle(source);
    plan_next_change(source);
}

static void emit_for_player(mote_nursery *nursery, const emitting *source)
{
    mote_emission *emission = source->emission;
    const mote_emitter *emitter = source->pool->emitter;
    const double end = source->player->clock;
    for (double at = source->player->step_start;;) {
        bool changes = emission->next_change <= end + TIME_SLACK;
        double until = changes ? MOTE_MAX(at, MOTE_MIN(emission->next_change, end)) : end;
        // The middle of a stretch gives a rate that changes evenly its exact total.
        if (emission->stale || emitter->schedule_drifts)
            refresh_rates(source, (at + until) / 2);
        if (emission->phase == MOTE_RUNNING) {
            bool open =
                changes && MOTE_MIN(emission->cycle_start + emission->duration,
                                    emission->period_end) <= emission->next_change + TIME_SLACK;
            // A burst at this very moment counts towards the minimum.
            if (emission->min && emitter->own_births && !emitter->pulses &&
                (!changes || until > at))
                at = keep_up_minimum(nursery, source, at, until, open);
            flow(nursery, source, at, until, open);
        }
        if (!changes)
            return;
        make_change(nursery, source);
        at = until;
    }
}

void mote_emit(mote_nursery *nursery)
{
    const mote_pass *pass = nursery->pass;
    MOTE_EACH_SLOT (slot, pass) {
        if (!pass->group->stepping[slot])
            continue;
        const mote_emission *emission = mote_emission_of(pass->group, slot, nursery->pool->index);
        if (emission->phase == MOTE_DONE && isinf(emission->next_change) && !emission->stale &&
            !nursery->pool->emitter->schedule_drifts)
            continue;
        emitting source = emitting_of(pass->group, nursery->pool, slot);
        emit_for_player(nursery, &source);
    }
}

void mote_start_emission(mote_group *group, uint32_t slot, double time, bool anew)
{
    mote_player *player = &group->players[slot];
    player->running = 0;
    player->stopped = player->finished = false;
    player->strand++;
    player->last_death = time;
    for (int i = 0; i < group->effect->emitter_count; i++) {
        const mote_emitter *emitter = &group->effect->emitters[i];
        emitting source = emitting_of(group, &group->pools[i], slot);
        mote_emission *emission = source.emission;
        if (anew) {
            emission->seed = mote_mix_pair(player->seed, emitter->name_hash);
            emission->next_id = 0;
            emission->period_end = INFINITY;
            mote_input_of(group, slot, emitter->first_input + MOTE_EMITTER_SEED)->bits =
                emission->seed;
        }
        emission->cycle = anew ? 0 : emission->cycle + 1;
        emission->cycle_start = time;
        emission->duration = INFINITY;
        emission->due = 0;
        schedule_keys keys;
        evaluate_keys(&source, time, 0, &keys);
        take_rates(&source, &keys);
        emission->cycle_start += key_number(&keys, MOTE_SCHEDULE_DELAY);
        if (player->period > 0 && isinf(emission->period_end))
            emission->period_end = emission->cycle_start + player->period;
        emission->phase = MOTE_DONE;
        if (emitter->own_births || (emitter->enabled && !emitter->has_parent))
            set_phase(&source, MOTE_WAITING);
        plan_next_change(&source);
    }
}

void mote_stop_emission(mote_group *group, uint32_t slot)
{
    group->players[slot].stopped = true;
    for (int i = 0; i < group->effect->emitter_count; i++) {
        emitting source = emitting_of(group, &group->pools[i], slot);
        source.emission->period_end = INFINITY;
        set_phase(&source, MOTE_DONE);
        plan_next_change(&source);
    }
}
