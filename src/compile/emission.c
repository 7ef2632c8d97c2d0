// The schedule program: an emitter's own keys, which say when particles are born.
#include "compile/lowering.h"

static mote_term add_key(mote_lowering *lowering, mote_object object, const char *name)
{
    mote_term term =
        object.json ? mote_key_value(&lowering->compiler, object, name) : (mote_term){0};
    term = term.size ? term : mote_constant(&lowering->compiler, INFINITY);
    mote_add_outputs(lowering, &lowering->schedule, term);
    return term;
}

static mote_object find_flock(mote_lowering *lowering)
{
    mote_object flock = {0};
    const mote_key *key = mote_object_key(lowering->object, "forces");
    MOTE_EACH_CHILD (json, mote_json_get(lowering->object.json, "forces")) {
        mote_object force = mote_object_of(json, key);
        if (force.module->sense != MOTE_SENSE_NEIGHBOURS)
            continue;
        if (flock.json)
            mote_fail_at(&lowering->build->source, MOTE_ERROR_INVALID, json->offset,
                         "an emitter can have only one flock");
        flock = force;
    }
    return flock;
}

// Whether anything but params and the cycle's random numbers goes into the keys read so far.
static bool drifts_with_time(mote_lowering *lowering)
{
    mote_program program;
    if (!mote_schedule(MOTE_GRAPH(lowering), lowering->schedule.items, lowering->schedule.count,
                       NULL, &program))
        return false;
    for (const mote_input *input = program.inputs; input < program.inputs + program.input_count;
         input++)
        if (input->origin == MOTE_FROM_FEED ? input->index != MOTE_FEED_SEED
                                            : input->index < MOTE_INSTANCE_PARAMS)
            return true;
    return false;
}

void mote_lower_emission(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_emitter *emitter = lowering->emitter;
    mote_object keys = lowering->object;
    compiler->stage = "an emitter's own keys, which belong to no particle";
    compiler->curve_over = "progress";
    compiler->seed = mote_eval(compiler, "feed.seed").part[0];
    mote_run(compiler, "time = feed.time; progress = feed.progress; cycle = feed.cycle");

    add_key(lowering, keys, "delay");
    add_key(lowering, keys, "duration");
    add_key(lowering, keys, "pause");
    mote_term rate = add_key(lowering, keys, "rate"),
              by_distance = add_key(lowering, keys, "rate_per_distance");
    bool keeps_up = emitter->keeps_minimum = add_key(lowering, keys, "min").part[0] != MOTE_ZERO;
    add_key(lowering, keys, "max");
    if (keeps_up && !emitter->capped && !MOTE_FAILED(compiler))
        mote_fail_at(&lowering->build->source, MOTE_ERROR_INVALID,
                     mote_json_get(keys.json, "min")->key_offset, "'min' needs a \"max\" too");
    add_key(lowering, find_flock(lowering), "radius");
    emitter->schedule_drifts = drifts_with_time(lowering);
    MOTE_EACH_CHILD (json, mote_json_get(keys.json, "bursts")) {
        mote_object burst = {json, mote_burst_keys};
        add_key(lowering, burst, "time");
        add_key(lowering, burst, "count");
        add_key(lowering, burst, "every");
        emitter->burst_count++;
    }
    emitter->pulses = mote_json_get(keys.json, "every");
    if (emitter->pulses) {
        mote_add_outputs(lowering, &lowering->schedule,
                         (mote_term){2, .part = {MOTE_ZERO, MOTE_ZERO}});
        add_key(lowering, keys, "every");
        emitter->burst_count++;
    }
    emitter->loop = mote_object_flag(keys, "loop");
    emitter->recycles = mote_object_choice(keys, "when_full") == 1;
    emitter->has_rate = rate.part[0] != MOTE_ZERO || by_distance.part[0] != MOTE_ZERO || keeps_up;
    emitter->enabled = mote_object_flag(keys, "enabled");
    emitter->own_births =
        emitter->enabled && (emitter->has_rate || emitter->burst_count > emitter->pulses);
}
