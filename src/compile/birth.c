// A particle's first state. Birth keys may read each other in any order, so each is evaluated when
// it is first needed. They work in the emitter's frame; the last lines put the result in the world.
#include "compile/lowering.h"

static const char cone_script[] =
    "let axis = direction_or_up(direction);"
    "let narrow = sin(radians(spread) * 0.5);"
    "let drop = random() * (2 * narrow * narrow);" // 1 - cos: even over the sphere
    "let side = heading(random(0, 360)) * sqrt(drop * (2 - drop));"
    // Two vectors across the axis, after Duff et al., "Building an Orthonormal Basis, Revisited".
    "let pole = axis.z < 0 ? -1 : 1;"
    "let bend = -1 / (pole + axis.z);"
    "let skew = axis.x * axis.y * bend;"
    "let solid = axis * (1 - drop) + [1 + pole * axis.x * axis.x * bend, pole * skew, -pole * axis.x] * side.x"
    "          + [skew, pole + axis.y * axis.y * bend, -axis.y] * side.y;"
    "return given + (flat ? rotate(axis, random(-spread, spread)) : solid) * speed";

static const char placing_script[] =
    "let carrier = of_parent ? feed.position : true_origin;"
    "let carried = (of_parent ? feed.velocity : instance.velocity) * inherit_velocity;"
    "let birthplace = local ? (of_parent ? outer_unturn(carrier - true_origin) : vec3(0)) : carrier;"
    "position = birthplace + turn(position);"
    "velocity = turn(velocity) + (local ? outer_unturn(carried) : carried);"
    "birthplace = keep(birthplace);"
    "normal = keep(turn(normal));"
    "if (killed) life = 0;"
    "index = keep(index);"
    "count = keep(count);"
    "let identity = has_parent ? keep(feed.id) : subtract_integers(unmix(column.seed), first_seed);"
    "id = to_float(identity);"
    // Names its children's ribbon. Seeds repeat with the period, so the lap tells copies apart.
    "let lap = keep(to_integer(mod(floor((instance.clock - feed.age) / instance.period + 0.001), 8)));"
    "let lineage = add_integers(multiply_integers(unmix(column.seed), to_integer(8)), lap);";

static mote_term resolve_normal(mote_compiler *compiler, const void *unused)
{
    (void)unused;
    mote_lowering *lowering = (mote_lowering *)compiler;
    mote_object shape = mote_object_child(lowering->object, "shape");
    mote_bind_keys(compiler, shape, shape.module->keys);
    mote_bind_keys(compiler, shape, shape.keys);
    mote_run(compiler, "let offset = vec3(0); let outward = vec3(0); let tint = vec4(1)");
    mote_run(compiler, shape.module->script);
    lowering->offset = mote_eval(compiler, "euler(offset * scale, rotation)");
    lowering->tint = mote_keep(compiler, mote_get(compiler, "tint"));
    return mote_eval(compiler, "euler(outward, rotation)");
}

static mote_term resolve_position(mote_compiler *compiler, const void *unused)
{
    (void)unused;
    mote_lowering *lowering = (mote_lowering *)compiler;
    mote_get(compiler, "normal");
    return mote_combine(compiler, MOTE_OP_ADD,
                        mote_key_value(compiler, lowering->object, "position"), lowering->offset);
}

static mote_term resolve_velocity(mote_compiler *compiler, const void *unused)
{
    (void)unused;
    mote_object keys = ((mote_lowering *)compiler)->object;
    mote_let(compiler, "given", mote_key_value(compiler, keys, "velocity"));
    mote_let(compiler, "direction", mote_key_value(compiler, keys, "direction"));
    mote_let(compiler, "spread", mote_key_value(compiler, keys, "spread"));
    mote_let(compiler, "speed", mote_key_value(compiler, keys, "speed"));
    compiler->site = MOTE_NAME("the cone").hash;
    return mote_run(compiler, cone_script);
}

static mote_term resolve_life(mote_compiler *compiler, const void *unused)
{
    (void)unused;
    return mote_key_value(compiler, ((mote_lowering *)compiler)->object, "life");
}

static mote_term resolve_attribute(mote_compiler *compiler, const void *json)
{
    const mote_key key = {((const mote_json *)json)->key, MOTE_KEY_ANY};
    mote_term term = mote_as_number(compiler, mote_json_value(compiler, json, &key));
    return term.size == 2 ? mote_resize(compiler, term, 3, MOTE_ZERO) : term;
}

static void bind_attributes(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    lowering->first_attribute = compiler->scope.count;
    MOTE_EACH_CHILD (json, mote_json_get(lowering->object.json, "attributes")) {
        if (!mote_is_identifier(json->key) || mote_is_reserved(json->key) ||
            mote_effect_find_param(lowering->build->effect, json->key) >= 0)
            mote_fail_at(
                compiler->graph.source, MOTE_ERROR_INVALID, json->key_offset,
                "'%.60s' cannot name an attribute: use letters, digits and _, and no built-in name or param",
                json->key);
        mote_bind(compiler, (mote_binding){MOTE_NAME(json->key), MOTE_FOR_FILE, .writable = true,
                                           .resolve = resolve_attribute, .data = json});
    }
}

static void evaluate_birth_keys(mote_lowering *lowering)
{
    static const struct {
        const char *name;
        mote_term (*resolve)(mote_compiler *, const void *);
    } keys[] = {{"position", resolve_position},
                {"normal", resolve_normal},
                {"velocity", resolve_velocity},
                {"life", resolve_life}};
    mote_compiler *compiler = &lowering->compiler;
    bind_attributes(lowering);
    size_t scope_size = compiler->scope.count;
    for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++)
        mote_find_binding(compiler, MOTE_NAME(keys[i].name), MOTE_FOR_ENGINE)->resolve =
            keys[i].resolve;
    for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++)
        mote_get(compiler, keys[i].name);
    for (size_t i = lowering->first_attribute; i < scope_size; i++)
        mote_read_binding(compiler, &compiler->scope.items[i]);
}

void mote_lower_birth(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    const mote_emitter *emitter = lowering->emitter;
    lowering->at_birth = true;
    compiler->stage = "a particle's birth";
    compiler->seed = mote_eval(compiler, "column.seed").part[0];
    mote_let(
        compiler, "first_seed",
        mote_inputs(compiler, MOTE_FROM_INSTANCE, emitter->first_input + MOTE_EMITTER_SEED, 1));
    compiler->cycle_seed =
        mote_eval(compiler, "keep(hash(first_seed, to_integer(feed.cycle)))").part[0];
    mote_set_moment(lowering, mote_eval(compiler, "feed.age"));
    mote_run(compiler, "age = 0; t = 0; dt = 0; bounces = 0; stuck = 0;"
                       "id = to_float(feed.id); index = feed.index; count = feed.count");
    evaluate_birth_keys(lowering);
    if (MOTE_FAILED(compiler))
        return;

    mote_let(compiler, "inherit_velocity",
             mote_key_value(compiler, lowering->object, "inherit_velocity"));
    mote_let(compiler, "killed", mote_mask(MOTE_FALSE));
    mote_set_writable(lowering, "position velocity life", true);
    mote_run_json(compiler, mote_json_get(lowering->object.json, "birth"));

    mote_let(compiler, "has_parent", mote_mask(emitter->has_parent ? MOTE_TRUE : MOTE_FALSE));
    mote_let(
        compiler, "of_parent",
        mote_eval(compiler, emitter->own_births ? "has_parent && feed.has_parent" : "has_parent"));
    mote_run(compiler, placing_script);
    lowering->at_birth = false;
}
