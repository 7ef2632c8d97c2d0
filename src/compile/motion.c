// One step of a particle: forces, flight, collisions and the update script. Afterwards, whatever
// turns out to be a plain function of age is replaced by that function.
//
// It leaves in scope the last stretch of flight (`leg`, `leg_velocity`, `push`, `left`), which
// events use to find a particle's state at any moment of the step.
#include "compile/lowering.h"

#include <stdio.h>

enum { PENDING_DT = 60000, PENDING_LAPS, PENDING_PREVIOUS_LAPS }; // past any real variable

enum { POSITION, VELOCITY, LIFE, BOUNCES, STUCK, SPUN, TUMBLED, TRAVEL, STATE_COUNT };
static const char *const state_names[] = {"position", "velocity", "life",    "bounces",
                                          "stuck",    "spun",     "tumbled", "travel"};

// As it is at the start of a step. `travel` is the velocity with pace and drift.
typedef struct particle_state {
    mote_term of[STATE_COUNT];
    mote_term attributes[MOTE_MAX_ATTRIBUTES];
    size_t attribute_count;
} particle_state;

static const char forces_script[] =
    "let start = position; let start_velocity = velocity;"
    "let per_second = dt > 1e-6 ? 1 / dt : 0;"
    "let push = vec3(0); let damping = 0; let drift = vec3(0); let pace = 1; let top_speed = forever;"
    "position = start + velocity * (dt * 0.5);";

static const char flight_script[] =
    "position = start;"
    "let leg = position; let leg_velocity = velocity; let left = dt; let killed_ago = -1;"
    "let given_pace = pace;"
    "if (top_speed < forever)"
    "    pace *= min(1, top_speed * dt / max(length(flight(velocity, push, damping, dt)), 1e-20));"
    "let finish = leg + flight(velocity, push, damping, dt) * pace + drift * dt;"
    "let final_velocity = coast(velocity, push, damping, dt);";

static const char arrival_script[] =
    "position = finish;"
    "velocity = final_velocity * (top_speed < forever ? min(1, top_speed / max(length(final_velocity), 1e-20)) : 1);"
    "killed = false;";

// With strong drag the plain exponential is exact enough, and quicker than flight().
static const char closed_form_script[] =
    "let time_constant = 1 / max(damping, 0.25);"
    "let kept = exp(-damping * span);"
    "let glide = kept * -time_constant + time_constant;"
    "let closed_velocity = damping >= 0.25 ? damp(first_velocity, kept, push * glide) : coast(first_velocity, push, damping, span);"
    "return damping >= 0.25 ? first_position + first_velocity * glide + push * time_constant * (span - glide)"
    "                       : first_position + flight(first_velocity, push, damping, span)";

static mote_term pending_input(mote_lowering *lowering, int which, uint8_t varies)
{
    mote_term term = mote_inputs(&lowering->compiler, MOTE_FROM_VARIABLE, which, 1);
    if (!MOTE_FAILED(&lowering->compiler))
        mote_node_at(MOTE_GRAPH(lowering), term.part[0])->varies = varies;
    return term;
}

static void begin_step(mote_lowering *lowering, particle_state *state)
{
    mote_compiler *compiler = &lowering->compiler;
    const mote_node *life = mote_node_at(&compiler->graph, mote_get(compiler, "life").part[0]);
    lowering->life_bounds = life->bounds;
    lowering->life_expected = life->expected;
    mote_run(compiler, "let first_position = keep(position); let first_velocity = keep(velocity);"
                       "let spun = 0; let tumbled = vec3(0); let travel = vec3(0)");
    for (int i = 0; i < STATE_COUNT; i++) {
        state->of[i] =
            mote_add_variable(lowering, state_names[i], mote_get(compiler, state_names[i]));
        mote_set(compiler, state_names[i], state->of[i]);
    }
    MOTE_EACH_CHILD (json, mote_json_get(lowering->object.json, "attributes")) {
        mote_term *term = &compiler->scope.items[lowering->first_attribute + json->place].term;
        *term = state->attributes[state->attribute_count++] =
            mote_add_variable(lowering, json->key, *term);
    }

    compiler->stage = "a particle's update";
    compiler->curve_over = "t";
    int first_input = lowering->emitter->first_input;
    mote_set(compiler, "progress",
             mote_inputs(compiler, MOTE_FROM_INSTANCE, first_input + MOTE_EMITTER_PROGRESS, 1));
    mote_set(compiler, "cycle",
             mote_inputs(compiler, MOTE_FROM_INSTANCE, first_input + MOTE_EMITTER_CYCLE, 1));
    mote_set(compiler, "dt", pending_input(lowering, PENDING_DT, MOTE_BY_INSTANCE));
    mote_let(compiler, "laps", pending_input(lowering, PENDING_LAPS, MOTE_BY_STATE));
    mote_let(compiler, "previous_laps",
             pending_input(lowering, PENDING_PREVIOUS_LAPS, MOTE_BY_STATE));
    mote_run(compiler, "let final_age = elapsed(instance.now, column.born) + laps");
}

static void move_to_moment(mote_lowering *lowering, const char *lag)
{
    mote_set_moment(lowering, mote_eval(&lowering->compiler, lag));
    mote_set_age(lowering, mote_eval(&lowering->compiler, "final_age - lag"));
}

void mote_bind_swept(mote_lowering *lowering, mote_object object, const mote_key *key, bool placed)
{
    mote_compiler *compiler = &lowering->compiler;
    size_t size = strlen(key->name) + sizeof ".before";
    char *before = mote_arena_alloc(compiler->scratch, size, 1);
    if (!before) {
        mote_source_out_of_memory(compiler->graph.source);
        return;
    }
    (void)snprintf(before, size, "%s.before", key->name);
    mote_let(compiler, "resumed_lag", mote_get(compiler, "lag"));
    for (int at_start = 0; at_start < 2; at_start++) {
        move_to_moment(lowering, at_start ? "dt" : "0");
        mote_bind_params(lowering, true);
        mote_let(compiler, "swept", mote_key_value(compiler, object, key->name));
        mote_let(compiler, at_start ? before : key->name,
                 mote_eval(compiler, placed ? "place(swept)" : "swept"));
    }
    mote_bind_params(lowering, false);
    move_to_moment(lowering, "resumed_lag");
}

static void sense_neighbours(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_add_outputs(lowering, &lowering->neighbour_probe, mote_get(compiler, "start"));
    // One bird's NaN must not spread through the flock.
    mote_add_outputs(lowering, &lowering->neighbour_probe,
                     mote_eval(compiler, "dot(velocity, velocity) < 1e30 ? velocity : vec3(0)"));
    mote_let(compiler, "neighbours.count", mote_add_sensed(lowering, "neighbours", 1));
    mote_let(compiler, "neighbours.offset", mote_add_sensed(lowering, "neighbours", 3));
    mote_let(compiler, "neighbours.velocity", mote_add_sensed(lowering, "neighbours", 3));
    mote_let(compiler, "neighbours.crowding", mote_add_sensed(lowering, "neighbours", 3));
}

static void apply_forces(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    move_to_moment(lowering, "dt * 0.5");
    mote_run(compiler, forces_script);
    const mote_key *forces = mote_object_key(lowering->object, "forces");
    MOTE_EACH_CHILD (json, mote_json_get(lowering->object.json, "forces")) {
        size_t scope_size = compiler->scope.count;
        mote_object force = mote_object_of(json, forces);
        if (force.module->sense == MOTE_SENSE_NEIGHBOURS)
            sense_neighbours(lowering);
        MOTE_EACH_KEY (key, force.module->keys)
            if (key->flags & MOTE_KEY_SWEPT)
                mote_bind_swept(lowering, force, key, false);
        mote_bind_keys(compiler, force, force.module->keys);
        mote_run(compiler, force.module->script);
        compiler->scope.count = scope_size;
    }
    mote_let(compiler, "spin", mote_key_value(compiler, lowering->object, "spin"));
    mote_let(compiler, "tumble", mote_key_value(compiler, lowering->object, "tumble"));
}

static void run_update_script(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    const mote_json *script = mote_json_get(lowering->object.json, "update");
    if (!script)
        return;
    mote_ref seed = compiler->seed;
    compiler->seed =
        mote_eval(compiler,
                  "hash(column.seed, to_integer(elapsed(instance.now, column.born) * 8192 + 0.37))")
            .part[0];
    mote_set_writable(lowering, "bounces stuck", true);
    mote_run_json(compiler, script);
    compiler->seed = seed;
}

static void end_step(mote_lowering *lowering, const particle_state *state)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_run(compiler,
             "spun += spin * dt; tumbled += tumble * dt; travel = velocity * given_pace + drift");
    for (int i = 0; i < STATE_COUNT; i++)
        mote_set_after(lowering, state->of[i], mote_get(compiler, state_names[i]));
    for (size_t i = 0; i < state->attribute_count; i++) {
        lowering->attributes[i] = compiler->scope.items[lowering->first_attribute + i].term;
        mote_set_after(lowering, state->attributes[i], lowering->attributes[i]);
    }
    if (mote_get(compiler, "life").part[0] != state->of[LIFE].part[0])
        lowering->life_bounds = (mote_range){-INFINITY, INFINITY};
    mote_drop_unchanged_variables(lowering);
}

static bool same_value(mote_compiler *compiler, const char *a, const char *b)
{
    mote_term first = mote_eval(compiler, a), second = mote_eval(compiler, b);
    for (int i = 0; i < first.size; i++)
        if (mote_current(&compiler->graph, first.part[i]) !=
            mote_current(&compiler->graph, second.part[i]))
            return false;
    return true;
}

static bool fixed_for_life(mote_compiler *compiler, const char *name)
{
    return compiler->graph.optimise &&
           !(mote_varies(compiler, mote_get(compiler, name)) & ~(unsigned)MOTE_FIXED_FOR_LIFE);
}

static void close_motion(mote_lowering *lowering, const particle_state *state)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_term position[2], velocity[2];
    for (int at_end = 0; at_end < 2; at_end++) {
        size_t scope_size = compiler->scope.count;
        mote_run(compiler, at_end ? "let span = final_age" : "let span = final_age - dt");
        position[at_end] = mote_run(compiler, closed_form_script);
        velocity[at_end] = mote_get(compiler, "closed_velocity");
        compiler->scope.count = scope_size;
    }
    mote_close_variable(lowering, state->of[POSITION], position[0], position[1]);
    mote_close_variable(lowering, state->of[VELOCITY], velocity[0], velocity[1]);
}

// Whether one long step would be wrong, and not merely coarse.
static bool needs_short_steps(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    unsigned varies = mote_varies(compiler, mote_eval(compiler, "push + drift + damping + pace"));
    return varies & MOTE_BY_STATE || lowering->impact_count ||
           !same_value(compiler, "position", "finish") ||
           !same_value(compiler, "velocity", "final_velocity");
}

static void settle_clocks(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_graph *graph = &compiler->graph;
    lowering->emitter->short_lived = lowering->life_bounds.high <= MOTE_SHORT_LIFE;
    bool short_steps = needs_short_steps(lowering);
    mote_let(compiler, "short_lived",
             mote_mask(lowering->emitter->short_lived ? MOTE_TRUE : MOTE_FALSE));
    // A coarse clock tells how many times the ticks have wrapped.
    mote_run(
        compiler,
        "let rough_age = instance.clock - keep(instance.clock - feed.age);"
        "let wraps = short_lived ? 0 : 256 * round((rough_age - elapsed(instance.now, column.born)) / 256);"
        "let previous_wraps = short_lived ? 0 : 256 * round((rough_age - instance.step - elapsed(instance.previous_now, column.born)) / 256);"
        "let true_dt = step.newborn ? elapsed(instance.now, column.born) + wraps : instance.step");
    // Only pages of newborns make it differ between particles.
    if (!MOTE_FAILED(compiler))
        mote_node_at(graph, mote_get(compiler, "true_dt").part[0])->varies = MOTE_BY_INSTANCE;
    mote_replace(graph, mote_get(compiler, "laps").part[0], mote_get(compiler, "wraps").part[0]);
    mote_replace(graph, mote_get(compiler, "previous_laps").part[0],
                 mote_get(compiler, "previous_wraps").part[0]);
    mote_replace(graph, mote_get(compiler, "dt").part[0],
                 mote_eval(compiler, short_steps ? "min(true_dt, 0.034)" : "true_dt").part[0]);
}

static void settle_state(mote_lowering *lowering, particle_state *state)
{
    mote_compiler *compiler = &lowering->compiler;
    bool travels_plainly = same_value(compiler, "travel", "velocity");
    lowering->emitter->closed_form = travels_plainly && !needs_short_steps(lowering) &&
                                     fixed_for_life(compiler, "push") &&
                                     fixed_for_life(compiler, "damping");
    settle_clocks(lowering);
    if (lowering->emitter->closed_form)
        close_motion(lowering, state);
    if (fixed_for_life(compiler, "spin"))
        mote_close_variable(lowering, state->of[SPUN],
                            mote_eval(compiler, "spin * (final_age - dt)"),
                            mote_eval(compiler, "spin * final_age"));
    if (fixed_for_life(compiler, "tumble"))
        mote_close_variable(lowering, state->of[TUMBLED],
                            mote_eval(compiler, "tumble * (final_age - dt)"),
                            mote_eval(compiler, "tumble * final_age"));
    mote_refold(&compiler->graph);
    state->of[TRAVEL] = travels_plainly ? state->of[VELOCITY] : state->of[TRAVEL];
}

static void bind_drawn_state(mote_lowering *lowering, const particle_state *state)
{
    mote_compiler *compiler = &lowering->compiler;
    for (int i = 0; i < STATE_COUNT; i++)
        mote_set(compiler, state_names[i], mote_drawn(lowering, state->of[i]));
    for (size_t i = 0; i < state->attribute_count; i++)
        compiler->scope.items[lowering->first_attribute + i].term =
            mote_drawn(lowering, state->attributes[i]);
    mote_set(compiler, "dt", mote_eval(compiler, "instance.step"));
    move_to_moment(lowering, "0");
}

void mote_lower_step(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    particle_state state = {0};
    begin_step(lowering, &state);
    apply_forces(lowering);
    move_to_moment(lowering, "0");
    mote_run(compiler, flight_script);
    mote_lower_collisions(lowering);
    mote_run(compiler, arrival_script);
    run_update_script(lowering);
    if (MOTE_FAILED(compiler))
        return;
    end_step(lowering, &state);
    settle_state(lowering, &state);
    mote_lower_events(lowering);
    bind_drawn_state(lowering, &state);
}
