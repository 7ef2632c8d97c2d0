// The names that every script starts with.
#include "compile/lowering.h"

// clang-format off
const mote_builtin mote_builtins[] = {
    {"position", "Where the particle is: in the world, or for a local emitter and at birth, relative to the instance."},
    {"velocity", "Its velocity, along the same axes."},
    {"age", "Seconds since its birth."},
    {"life", "The age at which it dies."},
    {"t", "age / life.", "age / life"},
    {"id", "Counts the emitter's births in this instance, from 0."},
    {"index", "Its place in its burst or among its parent's children of one event, from 0."},
    {"count", "The size of that burst or brood."},
    {"normal", "The unit vector out of the shape at its place of birth."},
    {"bounces", "How often it has hit a collider."},
    {"stuck", "Not 0 while it sticks to a collider; set it to 0 to let go."},
    {"time", "Seconds since the instance started.", "instance.time - lag"},
    {"dt", "The length of this step."},
    {"progress", "From 0 to 1 through the emitter's cycle; 0 when it has no duration."},
    {"cycle", "Counts the emitter's cycles, from 0."},
    {"origin", "Where the instance is, in the coordinates of `position` after birth.", "local ? vec3(0) : true_origin"},
    {"pixels", "The number of opaque pixels of an image shape."},
    {"pi", "3.14159..."},
    {"forever", "Infinity."},
    {"true", "A condition that holds. Conditions and numbers convert to each other as 1 and 0."},
    {"false", "One that does not."},

    {"lag"},
    {"true_origin", NULL, "instance.origin - instance.velocity * lag"},
    {"behind", NULL, "saturate((instance.remaining + lag) * instance.host_rate)"},
    {"pose", NULL, "instance.turning ? normalize(mix(instance.turn, instance.previous_turn, behind)) : instance.turn"},
    {"axis_x", NULL, "[1 - 2 * dot(pose.yz, pose.yz), 2 * (pose.x * pose.y + pose.w * pose.z), 2 * (pose.x * pose.z - pose.w * pose.y)]"},
    {"axis_y", NULL, "[2 * (pose.x * pose.y - pose.w * pose.z), 1 - 2 * dot(pose.xz, pose.xz), 2 * (pose.y * pose.z + pose.w * pose.x)]"},
    {"axis_z", NULL, "[2 * (pose.x * pose.z + pose.w * pose.y), 2 * (pose.y * pose.z - pose.w * pose.x), 1 - 2 * dot(pose.xy, pose.xy)]"},
    {"flat"},
    {"local"},
    {0},
};

#define INSTANCE_INPUT(name, index, size) {"instance." name, MOTE_FROM_INSTANCE, MOTE_INSTANCE_##index, size}
#define MASK_INPUT 0

static const struct { const char *name; mote_origin origin; int index, size; } named_inputs[] = {
    INSTANCE_INPUT("squash", SQUASH, 3), INSTANCE_INPUT("serial", SERIAL, 1), INSTANCE_INPUT("now", NOW, 1),
    INSTANCE_INPUT("previous_now", PREVIOUS_NOW, 1), INSTANCE_INPUT("step", STEP, 1),
    INSTANCE_INPUT("clock", CLOCK, 1), INSTANCE_INPUT("time", TIME, 1), INSTANCE_INPUT("beat", BEAT, 1),
    INSTANCE_INPUT("period", PERIOD, 1), INSTANCE_INPUT("remaining", REMAINING, 1),
    INSTANCE_INPUT("host_rate", HOST_RATE, 1), INSTANCE_INPUT("turning", TURNING, MASK_INPUT),
    INSTANCE_INPUT("mirrored", MIRRORED, 1), INSTANCE_INPUT("ever_mirrored", EVER_MIRRORED, 1),
    INSTANCE_INPUT("roll", ROLL, 1), INSTANCE_INPUT("upturn", UPTURN, 1),
    INSTANCE_INPUT("scale", SCALE, 1), INSTANCE_INPUT("scale_y", SCALE_Y, 1), INSTANCE_INPUT("origin", ORIGIN, 3),
    INSTANCE_INPUT("velocity", VELOCITY, 3), INSTANCE_INPUT("anchor", ANCHOR, 3), INSTANCE_INPUT("place", PLACE, 3),
    INSTANCE_INPUT("turn", TURN, 4), INSTANCE_INPUT("previous_turn", PREVIOUS_TURN, 4),
    {"column.born", MOTE_FROM_COLUMN, MOTE_COLUMN_BORN, 1}, {"column.seed", MOTE_FROM_COLUMN, MOTE_COLUMN_SEED, 1},
    {"step.newborn", MOTE_FROM_SHARED, MOTE_SHARED_NEWBORN, MASK_INPUT},
    {"camera.perspective", MOTE_FROM_SHARED, MOTE_SHARED_PERSPECTIVE, 1}, {"camera.eye", MOTE_FROM_SHARED, MOTE_SHARED_EYE, 3},
    {"camera.right", MOTE_FROM_SHARED, MOTE_SHARED_RIGHT, 3}, {"camera.up", MOTE_FROM_SHARED, MOTE_SHARED_UP, 3},
    {"camera.forward", MOTE_FROM_SHARED, MOTE_SHARED_FORWARD, 3},
    {"feed.age", MOTE_FROM_FEED, MOTE_FEED_AGE, 1}, {"feed.id", MOTE_FROM_FEED, MOTE_FEED_ID, 1},
    {"feed.index", MOTE_FROM_FEED, MOTE_FEED_INDEX, 1}, {"feed.count", MOTE_FROM_FEED, MOTE_FEED_COUNT, 1},
    {"feed.progress", MOTE_FROM_FEED, MOTE_FEED_PROGRESS, 1}, {"feed.cycle", MOTE_FROM_FEED, MOTE_FEED_CYCLE, 1},
    {"feed.strand", MOTE_FROM_FEED, MOTE_FEED_STRAND, 1}, {"feed.time", MOTE_FROM_FEED, MOTE_FEED_TIME, 1},
    {"feed.seed", MOTE_FROM_FEED, MOTE_FEED_SEED, 1}, {"feed.has_parent", MOTE_FROM_FEED, MOTE_FEED_HAS_PARENT, MASK_INPUT},
    {"feed.position", MOTE_FROM_FEED, MOTE_FEED_PARENT_POSITION, 3}, {"feed.velocity", MOTE_FROM_FEED, MOTE_FEED_PARENT_VELOCITY, 3},
    {"feed.normal", MOTE_FROM_FEED, MOTE_FEED_PARENT_NORMAL, 3},
};
// clang-format on

static bool find_dotted_name(mote_compiler *compiler, mote_name name, mote_audience audience,
                             mote_term *term)
{
    const size_t prefix = strlen("parent.");
    if (name.length > prefix && strncmp(name.chars, "parent.", prefix) == 0)
        return mote_find_inherited((mote_lowering *)compiler,
                                   mote_name_of(name.chars + prefix, name.length - prefix), term);
    for (size_t i = 0; audience == MOTE_FOR_ENGINE && i < MOTE_COUNT_OF(named_inputs); i++)
        if (mote_name_is(name, named_inputs[i].name)) {
            *term = mote_inputs(compiler, named_inputs[i].origin, named_inputs[i].index,
                                MOTE_MAX(named_inputs[i].size, 1));
            term->is_mask = named_inputs[i].size == MASK_INPUT;
            return true;
        }
    return false;
}

static mote_term evaluate_builtin(mote_compiler *compiler, const void *script)
{
    return mote_eval(compiler, script);
}

void mote_bind_params(mote_lowering *lowering, bool blended)
{
    mote_compiler *compiler = &lowering->compiler;
    const mote_effect *effect = lowering->build->effect;
    for (int i = 0; i < effect->info.param_count && !MOTE_FAILED(compiler); i++) {
        const mote_param_info *param = &effect->info.params[i];
        int first = MOTE_INSTANCE_PARAMS + effect->param_offsets[i];
        mote_term term = mote_inputs(compiler, MOTE_FROM_INSTANCE, first, param->components);
        for (int part = 0; part < term.size && !MOTE_FAILED(compiler); part++)
            mote_node_at(&compiler->graph, term.part[part])->expected =
                (mote_range){param->value[part], param->value[part]};
        if (blended) {
            mote_term previous =
                mote_inputs(compiler, MOTE_FROM_INSTANCE, first + effect->param_words, term.size);
            mote_term change = mote_combine(compiler, MOTE_OP_SUB, previous, term);
            term = mote_combine(
                compiler, MOTE_OP_ADD, term,
                mote_combine(compiler, MOTE_OP_MUL, change, mote_get(compiler, "behind")));
        }
        compiler->scope.items[lowering->first_param + (size_t)i].term = term;
    }
}

bool mote_begin_lowering(mote_lowering *lowering, mote_build *build, mote_object object)
{
    mote_compiler *compiler = &lowering->compiler;
    lowering->build = build;
    lowering->object = object;
    *compiler = (mote_compiler){
        .graph = {&build->source, object.json ? object.json->offset : 0, &build->effect->arena,
                  build->optimise},
        .scratch = &build->scratch,
        .find = find_dotted_name,
        .stage = "a constant",
        .predicate = MOTE_TRUE,
        .site_root = object.json,
    };
    if (!mote_graph_start(&compiler->graph) ||
        !MOTE_RESERVE(&build->scratch.allocator, compiler->scope, 160))
        return mote_source_out_of_memory(&build->source);
    for (const mote_builtin *builtin = mote_builtins; builtin->name; builtin++)
        mote_bind(compiler, (mote_binding){MOTE_NAME(builtin->name),
                                           builtin->help ? MOTE_FOR_BOTH : MOTE_FOR_ENGINE,
                                           .resolve = builtin->script ? evaluate_builtin : NULL,
                                           .data = builtin->script});
    mote_set(compiler, "pi", mote_constant(compiler, 3.14159265f));
    mote_set(compiler, "forever", mote_constant(compiler, INFINITY));
    mote_set(compiler, "true", mote_mask(MOTE_TRUE));
    mote_set(compiler, "false", mote_mask(MOTE_FALSE));
    mote_set(compiler, "flat", mote_mask(MOTE_FALSE));
    mote_set(compiler, "local", mote_mask(MOTE_FALSE));
    mote_set(compiler, "lag", mote_scalar(MOTE_ZERO));
    mote_find_binding(compiler, MOTE_NAME("t"), MOTE_FOR_BOTH)->resolve =
        NULL; // until there is an age

    lowering->first_param = compiler->scope.count;
    for (int i = 0; i < build->effect->info.param_count; i++)
        mote_bind(compiler,
                  (mote_binding){MOTE_NAME(build->effect->info.params[i].name), MOTE_FOR_FILE});
    mote_bind_params(lowering, false);
    return !MOTE_FAILED(compiler);
}

void mote_end_lowering(mote_lowering *lowering)
{
    if (!lowering->build)
        return;
    void *blocks[] = {lowering->compiler.scope.items,  lowering->variables.items,
                      lowering->events.items,          lowering->schedule.items,
                      lowering->update.items,          lowering->draw.items,
                      lowering->inspect.items,         lowering->head.items,
                      lowering->neighbour_probe.items, lowering->ray_probe.items};
    for (size_t i = 0; i < MOTE_COUNT_OF(blocks); i++)
        mote_free(&lowering->build->scratch.allocator, blocks[i]);
    mote_graph_release(MOTE_GRAPH(lowering));
}

void mote_set_moment(mote_lowering *lowering, mote_term lag)
{
    mote_set(&lowering->compiler, "lag", lag);
    for (size_t i = 0; i < lowering->first_param; i++)
        if (mote_builtins[i].script)
            lowering->compiler.scope.items[i].term = (mote_term){0};
}

void mote_set_age(mote_lowering *lowering, mote_term age)
{
    mote_set(&lowering->compiler, "age", age);
    mote_binding *share = mote_find_binding(&lowering->compiler, MOTE_NAME("t"), MOTE_FOR_ENGINE);
    share->term = (mote_term){0};
    share->resolve = evaluate_builtin;
}

void mote_set_writable(mote_lowering *lowering, const char *names, bool writable)
{
    for (size_t length = 0; mote_next_word(&names, &length);)
        mote_find_binding(&lowering->compiler, mote_name_of(names, length), MOTE_FOR_ENGINE)
            ->writable = writable;
}

void mote_add_outputs(mote_lowering *lowering, mote_results *results, mote_term term)
{
    for (int i = 0; i < term.size; i++)
        if (!MOTE_PUSH(&lowering->build->scratch.allocator, *results,
                       (mote_result){term.part[i], MOTE_TRUE, MOTE_AN_OUTPUT}))
            mote_source_out_of_memory(&lowering->build->source);
}
