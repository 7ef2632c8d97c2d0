// How many particles an effect has and how long they last, from the ranges of its keys.
#include "compile/lowering.h"

// For sizing only: an endless life or an unknown rate must still give a finite reservation.
#define ASSUMED_LIFE 30
#define ASSUMED_AMOUNT 100
#define ASSUMED_SPEED 10
#define ASSUMED_FIRINGS 3

// At most `lump` + `flow` * s births fall in any s seconds.
typedef struct birth_bound {
    double lump, flow;
} birth_bound;

static mote_range expected_range(mote_lowering *lowering, int output)
{
    return mote_node_at(MOTE_GRAPH(lowering), lowering->schedule.items[output].value)->expected;
}

static double expected_most(mote_lowering *lowering, int output)
{
    return mote_tidy_number(expected_range(lowering, output).high);
}

// An unknown amount has been clamped to its key's limit, which says nothing about its real size.
static double plausible(double amount, double limit)
{
    return amount < limit ? MOTE_MAX(amount, 0) : ASSUMED_AMOUNT;
}

static double sizing_life(const mote_lowering *lowering)
{
    return isfinite(lowering->life_expected.high) ? MOTE_MAX(lowering->life_expected.high, 0)
                                                  : ASSUMED_LIFE;
}

static birth_bound bound_own_births(mote_lowering *lowering, mote_effect_info *info)
{
    const mote_emitter *emitter = lowering->emitter;
    double duration = expected_most(lowering, MOTE_SCHEDULE_DURATION),
           delay = expected_most(lowering, MOTE_SCHEDULE_DELAY);
    double shortest_cycle = expected_range(lowering, MOTE_SCHEDULE_DURATION).low +
                            expected_range(lowering, MOTE_SCHEDULE_PAUSE).low;
    double cycles_a_second =
        emitter->loop ? 1 / (shortest_cycle > 0.001 ? shortest_cycle : 0.1) : 0;
    double rate =
        plausible(expected_most(lowering, MOTE_SCHEDULE_RATE), MOTE_MAX_PARTICLES) +
        plausible(expected_most(lowering, MOTE_SCHEDULE_RATE_PER_DISTANCE), MOTE_MAX_PARTICLES) *
            ASSUMED_SPEED;
    birth_bound bound = {rate > 0, rate};
    if (!emitter->loop && duration < sizing_life(lowering))
        bound = (birth_bound){bound.lump + rate * duration, 0};
    double fewest = plausible(expected_most(lowering, MOTE_SCHEDULE_MIN), MOTE_MAX_PARTICLES);
    bound.lump += fewest;
    bound.flow += fewest / MOTE_MAX(lowering->life_expected.low, MOTE_LONGEST_SUBSTEP);
    double last_birth = emitter->has_rate || isfinite(duration) ? duration : 0;
    double cycle =
        delay + (isfinite(duration) ? duration + expected_most(lowering, MOTE_SCHEDULE_PAUSE) : 0);
    for (int i = 0; i < emitter->burst_count; i++) {
        int first = MOTE_SCHEDULE_BURSTS + i * MOTE_BURST_OUTPUTS;
        double count =
            plausible(expected_most(lowering, first + MOTE_BURST_COUNT), MOTE_MAX_PARTICLES);
        double time = expected_most(lowering, first + MOTE_BURST_TIME),
               every = expected_most(lowering, first + MOTE_BURST_EVERY);
        bound.lump += emitter->pulses && i == emitter->burst_count - 1 ? rate * every : count;
        bound.flow +=
            count * (cycles_a_second +
                     1 / MOTE_MAX(expected_range(lowering, first + MOTE_BURST_EVERY).low, 0.01));
        last_birth = MOTE_MAX(last_birth, isfinite(every) ? duration : MOTE_MIN(time, duration));
        cycle = MOTE_MAX(cycle, delay + time + (isfinite(every) ? every : 0));
    }
    bool endless = (emitter->loop && isfinite(duration)) || lowering->build->effect->restarts;
    info->emission_time = MOTE_MAX(info->emission_time, endless ? INFINITY : delay + last_birth);
    info->cycle = isfinite(cycle) ? MOTE_MAX(info->cycle, cycle) : info->cycle;
    return emitter->own_births ? bound : (birth_bound){0};
}

static void pass_births_on(mote_lowering *parent, birth_bound from, birth_bound *bounds)
{
    double alive = from.lump + from.flow * sizing_life(parent);
    for (size_t i = 0; i < parent->events.count; i++) {
        const mote_lowered_event *event = &parent->events.items[i];
        if (event->rule.child < 0)
            continue;
        birth_bound *to = &bounds[event->rule.child];
        double count = plausible(event->expected_count, MOTE_MAX_FAN_OUT);
        bool repeats =
            event->rule.kind == MOTE_EVENT_TIMER && event->expected_interval < sizing_life(parent);
        bool once = event->rule.kind <= MOTE_EVENT_DEATH || event->rule.kind == MOTE_EVENT_TIMER;
        if (repeats) {
            to->lump += count * MOTE_MIN(alive, (double)parent->emitter->capacity);
            to->flow += count * MOTE_MIN(alive, (double)parent->emitter->capacity) /
                        MOTE_MAX(event->expected_interval, 0.001);
        } else {
            to->lump += count * from.lump * (once ? 1 : ASSUMED_FIRINGS);
            to->flow += count * from.flow * (once ? 1 : ASSUMED_FIRINGS);
        }
    }
}

// Children come later in the order, except round a cycle, which can go on for ever.
static void bound_lifetimes(mote_build *build)
{
    mote_effect *effect = build->effect;
    double expected[MOTE_MAX_EMITTERS];
    for (int i = 0; i < effect->emitter_count; i++)
        expected[i] = effect->emitters[i].horizon = INFINITY;
    for (int place = effect->emitter_count; place-- > 0;) {
        int index = effect->order[place];
        mote_emitter *emitter = &effect->emitters[index];
        double certain_after = 0, expected_after = 0;
        for (int i = 0; i < emitter->rule_count; i++) {
            int child = emitter->rules[i].child;
            certain_after = child < 0 ? certain_after
                                      : MOTE_MAX(certain_after, effect->emitters[child].horizon);
            expected_after = child < 0 ? expected_after : MOTE_MAX(expected_after, expected[child]);
        }
        emitter->horizon = MOTE_MAX(build->emitters[index].life_bounds.high, 0) + certain_after;
        expected[index] = mote_tidy_number(MOTE_MAX(build->emitters[index].life_expected.high, 0)) +
                          expected_after;
        if (emitter->own_births)
            effect->info.longest_life = MOTE_MAX(effect->info.longest_life, expected[index]);
    }
}

void mote_estimate(mote_build *build)
{
    mote_effect *effect = build->effect;
    birth_bound bounds[MOTE_MAX_EMITTERS] = {{0}};
    for (int place = 0; place < effect->emitter_count; place++) {
        mote_lowering *lowering = &build->emitters[effect->order[place]];
        birth_bound *bound = &bounds[effect->order[place]],
                    own = bound_own_births(lowering, &effect->info);
        *bound = (birth_bound){bound->lump + own.lump, bound->flow + own.flow};
        double alive =
            lowering->emitter->capped
                ? plausible(expected_most(lowering, MOTE_SCHEDULE_MAX), MOTE_MAX_PARTICLES + 1)
                : bound->lump + bound->flow * sizing_life(lowering);
        lowering->emitter->capacity =
            (size_t)ceil(alive < MOTE_MAX_PARTICLES ? alive : MOTE_MAX_PARTICLES);
        pass_births_on(lowering, *bound, bounds);
    }
    bound_lifetimes(build);
}
