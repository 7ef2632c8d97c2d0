// Death, and the events of an emitter: when each fires within a step, and the state at that moment.
#include "compile/lowering.h"

#include <math.h>

// Clocks are rounded to ticks, so a life that ends on a step's boundary needs a little slack.
static const char death_script[] =
    "let young = elapsed(add_integers(instance.now, eight_ticks), column.born) + laps < life;"
    "let alive = killed || killed_ago >= 0 ? false : young;"
    "let death_ago = max(killed_ago, young ? 0 : clamp(final_age - life, 0, true_dt));"
    "let end_position = position; let end_velocity = velocity;";

// Scripts act at the step's end; their share grows evenly through it.
static const char flight_state_script[] =
    "let flown = max(left - ago, 0);"
    "let scripted = 1 - min(ago * per_second, 1);"
    "position = leg + flight(leg_velocity, push, damping, flown) * pace + drift * flown + (end_position - finish) * scripted;"
    "velocity = (coast(leg_velocity, push, damping, flown) + (end_velocity - final_velocity) * scripted) * pace + drift;";

static const char timer_script[] =
    "let until = alive ? final_age + 5e-7 : min(final_age - death_ago, life - 2e-6);"
    "let since = elapsed(instance.previous_now, column.born) + previous_laps + 5e-7;"
    "ordinal = until < after ? 0 : floor((until - after) / every) + 1;"
    "repeats = ordinal - (step.newborn || since < after ? 0 : floor((since - after) / every) + 1);"
    "fired = repeats > 0;"
    "interval = min(every, 1e9);"
    "ago = clamp(final_age - after - (ordinal - 1) * interval, 0, true_dt);";

// `margin` is positive where the condition holds. It is taken to change evenly through the step.
static const char condition_script[] =
    "let from = step.newborn ? min(first_margin, 0) : last_margin;"
    "ago = step.newborn && first_margin > 0 ? dt : dt * saturate(margin / max(margin - from, 1e-30));"
    "fired = (step.newborn ? first_margin > 0 || margin > 0 : !(last_margin > 0) && margin > 0) && (alive || ago >= death_ago);"
    "ordinal = firings + (fired ? 1 : 0);";

static mote_term margin_of_condition(mote_lowering *lowering, mote_object keys)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_term condition = mote_key_value(compiler, keys, "when");
    if (condition.size != 1)
        mote_fail_at(compiler->graph.source, MOTE_ERROR_INVALID,
                     mote_json_get(keys.json, "when")->offset, "'when' takes a condition, not %s",
                     mote_term_type(condition));
    mote_let(compiler, "holds", mote_mask(mote_as_mask(compiler, condition)));
    mote_node test = *mote_node_at(&compiler->graph, mote_get(compiler, "holds").part[0]);
    if (test.op != MOTE_OP_LESS && test.op != MOTE_OP_LESS_EQUAL)
        return mote_eval(compiler, "holds ? 1e-20 : -1");
    mote_let(compiler, "excess",
             mote_scalar(MOTE_NODE(&compiler->graph, SUB, test.operands[1], test.operands[0])));
    return mote_eval(compiler, "holds ? max(excess, 1e-20) : min(excess, 0)");
}

static void watch_condition(mote_lowering *lowering, mote_object keys)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_term margin = margin_of_condition(lowering, keys);
    mote_run(compiler, "position = start; velocity = start_velocity");
    mote_set_age(lowering, mote_scalar(MOTE_ZERO));
    mote_let(compiler, "first_margin", margin_of_condition(lowering, keys));
    mote_let(compiler, "margin", margin);
    mote_let(compiler, "last_margin", mote_add_variable(lowering, "condition", (mote_term){1}));
    mote_let(compiler, "firings", mote_add_variable(lowering, "condition", (mote_term){1}));
    mote_run(compiler, condition_script);
    mote_set_after(lowering, mote_get(compiler, "last_margin"), margin);
    mote_set_after(lowering, mote_get(compiler, "firings"), mote_get(compiler, "ordinal"));
}

static void find_moment(mote_lowering *lowering, mote_object keys, mote_event_kind kind,
                        const mote_impact *impact)
{
    mote_compiler *compiler = &lowering->compiler;
    if (kind == MOTE_EVENT_BIRTH) {
        mote_run(
            compiler,
            "fired = step.newborn; ago = true_dt; position = start; velocity = start_velocity");
    } else if (kind == MOTE_EVENT_COLLISION) {
        mote_set(compiler, "fired", mote_mask(impact->fired));
        mote_set(compiler, "ago", impact->ago);
        mote_set(compiler, "position", impact->position);
        mote_set(compiler, "velocity", impact->arrival);
        mote_set(compiler, "surface", impact->normal);
        mote_set(compiler, "ordinal", impact->ordinal);
    } else {
        if (kind == MOTE_EVENT_TIMER) {
            mote_let(compiler, "every", mote_key_value(compiler, keys, "every"));
            mote_term after = mote_key_value(compiler, keys, "after");
            mote_let(compiler, "after", after.size ? after : mote_get(compiler, "every"));
            mote_run(compiler, timer_script);
        } else if (kind == MOTE_EVENT_CONDITION) {
            watch_condition(lowering, keys);
        } else {
            mote_run(compiler, "fired = !alive; ago = death_ago");
        }
        mote_run(compiler, flight_state_script);
    }
    mote_set_moment(lowering, mote_get(compiler, "ago"));
    mote_set_age(lowering, mote_eval(compiler, "final_age - ago"));
}

static void set_field(mote_compiler *compiler, mote_lowered_event *event, int field,
                      const char *expression)
{
    mote_term term = mote_eval(compiler, expression);
    for (int i = 0; i < term.size; i++)
        event->fields[field + i] = term.part[i];
}

static bool draws_ribbons(const mote_lowering *lowering, int emitter)
{
    return mote_object_child(lowering->build->emitters[emitter].object, "draw").module ==
           &mote_drawings[MOTE_DRAW_RIBBON];
}

static void fill_fields(mote_lowering *lowering, mote_object keys, mote_lowered_event *event)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_let(compiler, "children", mote_key_value(compiler, keys, "count"));
    set_field(compiler, event, MOTE_FIELD_FIRED, "fired");
    set_field(compiler, event, MOTE_FIELD_AGO, "ago");
    set_field(compiler, event, MOTE_FIELD_REPEATS, "repeats");
    set_field(compiler, event, MOTE_FIELD_INTERVAL, "interval");
    set_field(compiler, event, MOTE_FIELD_ORDINAL, "ordinal");
    set_field(compiler, event, MOTE_FIELD_COUNT, "children");
    set_field(compiler, event, MOTE_FIELD_ID, event->rule.report ? "identity" : "0");
    set_field(compiler, event, MOTE_FIELD_SEED, "column.seed");
    set_field(compiler, event, MOTE_FIELD_STRAND,
              event->rule.child >= 0 && draws_ribbons(lowering, event->rule.child) ? "lineage"
                                                                                   : "0");
    set_field(compiler, event, MOTE_FIELD_POSITION,
              "local ? true_origin + outer_turn(position) : position");
    set_field(compiler, event, MOTE_FIELD_VELOCITY,
              "local ? instance.velocity + outer_turn(velocity) : velocity");
    set_field(compiler, event, MOTE_FIELD_NORMAL,
              "local ? normalize(outer_turn(surface)) : surface");
    if (event->rule.kind == MOTE_EVENT_TIMER)
        set_field(
            compiler, event, MOTE_FIELD_ACCELERATION,
            "(local ? outer_turn(push - velocity * damping) : push - velocity * damping) * pace");
    event->expected_count =
        mote_node_at(&compiler->graph, event->fields[MOTE_FIELD_COUNT])->expected.high;
    event->expected_interval =
        mote_node_at(&compiler->graph, event->fields[MOTE_FIELD_INTERVAL])->expected.low;
    if (event->rule.child < 0)
        return;
    mote_run(compiler, "let spun = spun - spin * ago");
    mote_bind_appearance(lowering);
    static const char *const passed[MOTE_PASSED_COUNT] = {"color", "size.x", "rotation", "age",
                                                          "id"};
    for (int i = 0; i < MOTE_PASSED_COUNT; i++)
        event->passed[i] = mote_eval(compiler, passed[i]);
}

static void lower_event(mote_lowering *lowering, mote_object keys, mote_event_rule rule,
                        const mote_impact *impact)
{
    mote_compiler *compiler = &lowering->compiler;
    size_t scope_size = compiler->scope.count;
    mote_lowered_event event = {rule};
    mote_run(compiler,
             "let fired = false; let ago = 0; let repeats = 1; let interval = 1e9; let ordinal = 0;"
             "let surface = vec3(0); position = end_position; velocity = end_velocity");
    mote_set_moment(lowering, mote_scalar(MOTE_ZERO));
    mote_set_age(lowering, mote_get(compiler, "final_age"));
    find_moment(lowering, keys, rule.kind, impact);
    fill_fields(lowering, keys, &event);
    compiler->scope.count = scope_size;
    if ((rule.child >= 0 || rule.report) &&
        !MOTE_PUSH(&compiler->scratch->allocator, lowering->events, event))
        mote_source_out_of_memory(compiler->graph.source);
}

static bool check_event_keys(mote_lowering *lowering, mote_object keys, mote_event_kind kind)
{
    const mote_json *json = keys.json;
    bool timed = mote_json_get(json, "after") || mote_json_get(json, "every");
    const char *fault = NULL;
    if (!mote_json_get(json, "emit") && !mote_json_get(json, "report"))
        fault = "an event needs \"emit\" or \"report\"";
    else if (timed != (kind == MOTE_EVENT_TIMER))
        fault = "\"on\": \"timer\" and the keys \"after\" or \"every\" go together";
    else if (!!mote_json_get(json, "when") != (kind == MOTE_EVENT_CONDITION))
        fault = "\"on\": \"condition\" and the key \"when\" go together";
    else if (kind == MOTE_EVENT_COLLISION && !lowering->impact_count)
        fault = "a collision event needs the emitter to have \"colliders\"";
    return !fault ||
           mote_fail_at(&lowering->build->source, MOTE_ERROR_INVALID, json->offset, "%s", fault);
}

void mote_lower_events(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_build *build = lowering->build;
    mote_let(compiler, "eight_ticks", mote_scalar(mote_bits(&compiler->graph, 8)));
    mote_run(compiler, death_script);
    mote_add_outputs(lowering, &lowering->update, mote_get(compiler, "alive"));
    bool dies_of_age = mote_get(compiler, "alive").part[0] == mote_get(compiler, "young").part[0];
    lowering->emitter->quiet_age = dies_of_age && compiler->graph.optimise
                                       ? lowering->life_bounds.low * 0.999 - 1e-4
                                       : -INFINITY;
    bool timed_deaths = lowering->emitter->capped || build->effect->restarts;
    mote_add_outputs(lowering, &lowering->update,
                     mote_eval(compiler, timed_deaths ? "!alive ? death_ago : 0" : "0"));

    MOTE_EACH_CHILD (json, mote_json_get(lowering->object.json, "events")) {
        mote_object keys = {json, mote_event_keys};
        mote_event_rule rule = {(mote_event_kind)mote_object_choice(keys, "on"),
                                mote_emitter_index(build, mote_object_text(keys, "emit"))};
        if (!check_event_keys(lowering, keys, rule.kind))
            return;
        if (rule.child >= 0 && !mote_object_flag(build->emitters[rule.child].object, "enabled"))
            rule.child = -1;
        const char *report = mote_object_text(keys, "report");
        if (report &&
            !(rule.report = mote_arena_string(&build->effect->arena, report, strlen(report))))
            mote_source_out_of_memory(&build->source);
        mote_enter_site(compiler, json);
        rule.site = compiler->site;
        for (int i = 0; i < (rule.kind == MOTE_EVENT_COLLISION ? lowering->impact_count : 1); i++)
            lower_event(lowering, keys, rule, &lowering->impacts[i]);
    }
}

void mote_add_event_outputs(mote_lowering *lowering)
{
    mote_emitter *emitter = lowering->emitter;
    mote_results *outputs = &lowering->update;
    mote_event_rule *rules =
        mote_arena_alloc(&lowering->build->effect->arena, lowering->events.count, sizeof *rules);
    if (!rules) {
        mote_source_out_of_memory(&lowering->build->source);
        return;
    }
    emitter->rules = rules;
    for (size_t i = 0; i < lowering->events.count; i++) {
        const mote_lowered_event *event = &lowering->events.items[i];
        size_t first = outputs->count;
        rules[i] = event->rule;
        for (int field = 0; field < MOTE_FIELD_INHERITED; field++)
            mote_add_outputs(lowering, outputs, mote_scalar(event->fields[field]));
        const mote_lowering *child =
            event->rule.child < 0 ? NULL : &lowering->build->emitters[event->rule.child];
        for (int j = 0; child && j < child->inherited_names; j++) {
            mote_term term = mote_passed_term(lowering, event, child->inherited[j].name);
            if (strcmp(child->inherited[j].name, "age") == 0)
                rules[i].age_field = (int)(outputs->count - first);
            mote_add_outputs(
                lowering, outputs,
                mote_resize(&lowering->compiler, term, child->inherited[j].size, MOTE_ONE));
        }
        for (size_t j = first + 1; j < outputs->count; j++)
            outputs->items[j].guard = event->fields[MOTE_FIELD_FIRED];
        if (event->rule.kind != MOTE_EVENT_DEATH)
            emitter->quiet_age = -INFINITY;
        rules[i].first_output = (int)first;
        rules[i].field_count = (int)(outputs->count - first);
        emitter->widest_rule = MOTE_MAX(emitter->widest_rule, rules[i].field_count);
        emitter->rule_count++;
    }
}
