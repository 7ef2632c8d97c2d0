// Swept collisions. Each pass finds the earliest impact along what is left of the step, responds
// at that exact moment, and flies on. See effect/modules/colliders.c for the colliders' part.
#include "compile/lowering.h"

typedef struct bound_collider {
    mote_object object;
    size_t first, end; // its bindings, in the scope
} bound_collider;

static const char search_script[] =
    "let hit = false; let when = life - (final_age - left);"
    "let wall = vec3(0); let level = 0; let wall_velocity = vec3(0);"
    "let restitution = 0; let grip = 0; let sticks_to = 0; let kills = false;";

static const char path_script[] =
    "let from = leg - (base - surface * left); let to = finish - base;"
    "from = turns ? outer_unspin(from) * mirror_signs() : from;"
    "to = turns ? outer_unspin(to) * mirror_signs() : to;"
    "let touch = true; let facing = vec3(0); let reach = 0; let hollow = false;";

// The height over the contact plane is gap + closing s + bend s^2 / 2, after s seconds.
static const char contact_script[] =
    "if (touch) if (dot(to, facing) < reach) {"
    "    let out = turns ? outer_spin(facing * mirror_signs()) : facing;"
    "    let gap = max(dot(from, facing) - reach, 0);"
    "    let closing = dot(leg_velocity * pace + drift - surface, out);"
    "    let bend = dot(push - leg_velocity * damping, out) * pace;"
    "    let root = sqrt(closing * closing - 2 * bend * gap);"
    "    let moment = min(closing < 0 ? 2 * gap / (root - closing) : (root + closing) / max(-bend, 1e-20), left);"
    "    if (moment < when) {"
    "        hit = true; when = moment; wall = out; level = dot(base, out) + reach; wall_velocity = surface;"
    "        restitution = bounce; grip = friction; sticks_to = response.stick ? which : 0; kills = response.kill;"
    "    }"
    "}";

// A rebound too weak to last a thirtieth of a second becomes rest, whatever the frame rate.
static const char response_script[] =
    "leg += flight(leg_velocity, push, damping, when) * pace + drift * when;"
    "leg_velocity = coast(leg_velocity, push, damping, when);"
    "left -= when;"
    "leg += wall * (level - dot(wall_velocity, wall) * left - dot(leg, wall));"
    "let unpace = pace / max(pace * pace, 1e-12);"
    "let arrival = leg_velocity * pace + drift;"
    "let relative = arrival - wall_velocity;"
    "let approach = max(-dot(relative, wall), 0);"
    "let pressing = max(-dot(push, wall) * pace, 0);"
    "let stops = kills || sticks_to > 0;"
    "let impact = hit && (stops || approach > pressing / 60 + length(relative) * 1e-3 + 1e-5);"
    "let rebound = approach * restitution > pressing / 60 ? approach * restitution : 0;"
    "let slide = reject(relative, wall);"
    "let lost = min(1, grip * (approach + rebound) / max(length(slide), 1e-20));"
    "let coasting = slide * (1 - lost) + reject(push, wall) * (pace * left);"
    "let braking = min(1 / max(left, 1e-9), grip * pressing / max(length(coasting), 1e-20));"
    "let outgoing = stops ? (kills ? leg_velocity : vec3(0)) : leg_velocity + (wall * (approach + rebound) - slide * lost) * unpace;"
    "let onward = stops ? vec3(0) : rebound > 0 ? push : push + (wall * pressing - coasting * braking) * unpace;"
    "leg_velocity = outgoing; push = onward;"
    "bounces += impact ? 1 : 0;"
    "stuck = sticks_to > 0 ? sticks_to : stuck;"
    "drift = sticks_to > 0 ? wall_velocity : drift;"
    "killed_ago = kills ? left : killed_ago;"
    "let flown = leg + flight(outgoing, onward, damping, left) * pace + drift * left;"
    "finish = kills || cornered ? leg : flown + wall * max(level - dot(flown, wall), 0);"
    "final_velocity = kills ? outgoing : coast(outgoing, onward, damping, left);";

static void sense_ray(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    if (lowering->ray_probe.count)
        mote_fail_at(compiler->graph.source, MOTE_ERROR_INVALID, compiler->graph.offset,
                     "an emitter can have only one host collider");
    mote_add_outputs(lowering, &lowering->ray_probe, mote_eval(compiler, "shown(leg)"));
    mote_add_outputs(lowering, &lowering->ray_probe,
                     mote_eval(compiler, "shown(finish + normalize(finish - leg) * radius)"));
    mote_let(compiler, "ray.hit", mote_add_sensed(lowering, "ray", 1));
    mote_let(compiler, "point", mote_add_sensed(lowering, "ray", 3));
    mote_let(compiler, "normal", mote_add_sensed(lowering, "ray", 3));
    mote_run(compiler,
             "point = (point - (local ? instance.place : instance.anchor)) / host_scale();"
             "normal *= sign(host_scale())");
    mote_let(compiler, "ray.point", mote_eval(compiler, "local ? outer_unturn(point) : point"));
    mote_let(
        compiler, "ray.normal",
        mote_eval(compiler, "normalize(local ? outer_unspin(normal) * instance.squash : normal)"));
    // A ray that starts exactly on a surface may miss it.
    mote_let(compiler, "ray.margin", mote_eval(compiler, "1e-4 + 2e-6 * length(ray.point)"));
}

// Its bindings stay in the scope, out of sight until a pass shows them.
static bound_collider bind_collider(mote_lowering *lowering, mote_object object)
{
    mote_compiler *compiler = &lowering->compiler;
    bound_collider bound = {object, compiler->scope.count};
    const mote_key *swept = object.module->keys;
    bool attached = swept && mote_object_flag(object, "attached");
    mote_run(compiler, "let base = vec3(0); let surface = vec3(0)");
    if (swept) {
        mote_bind_swept(lowering, object, swept, attached);
        mote_set(compiler, "base", mote_get(compiler, swept->name));
        mote_let(compiler, "earlier", compiler->scope.items[compiler->scope.count - 1].term);
        mote_run(compiler, "surface = (base - earlier) * per_second");
    }
    mote_bind_keys(compiler, object, object.module->keys);
    mote_bind_keys(compiler, object, object.keys);
    mote_let(compiler, "which", mote_constant(compiler, (float)object.json->place + 1));
    mote_let(compiler, "turns", mote_eval(compiler, attached ? "!local" : "false"));
    if (object.module->sense == MOTE_SENSE_RAY)
        sense_ray(lowering);
    mote_run(
        compiler,
        "if (response.stick && stuck == which) {"
        "    push = vec3(0); drift = surface; leg_velocity = vec3(0); final_velocity = vec3(0);"
        "    finish = leg + surface * dt; free = false;"
        "}");
    bound.end = compiler->scope.count;
    return bound;
}

static void show_collider(mote_compiler *compiler, const bound_collider *bound, bool shown)
{
    for (size_t i = bound->first; i < bound->end; i++)
        compiler->scope.items[i].audience = shown ? MOTE_FOR_ENGINE : 0;
}

// Returns whether a collider is hollow.
static bool search_for_impact(mote_compiler *compiler, const bound_collider *colliders,
                              size_t count)
{
    bool hollow = false;
    for (size_t i = 0; i < count; i++) {
        size_t scope_size = compiler->scope.count;
        show_collider(compiler, &colliders[i], true);
        mote_run(compiler, path_script);
        mote_run(compiler, colliders[i].object.module->script);
        hollow |= mote_get(compiler, "hollow").part[0] != MOTE_FALSE;
        mote_run(compiler, contact_script);
        show_collider(compiler, &colliders[i], false);
        compiler->scope.count = scope_size;
    }
    return hollow;
}

// Runs where the compiler's predicate holds, and narrows it to where another pass is due.
static bool collide_once(mote_lowering *lowering, const bound_collider *colliders, size_t count)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_graph *graph = &compiler->graph;
    size_t scope_size = compiler->scope.count;
    mote_run(compiler, search_script);
    bool again = search_for_impact(compiler, colliders, count) || count > 1;
    bool last = lowering->impact_count == MOTE_MOST_IMPACTS - 1;
    mote_let(compiler, "cornered", mote_mask(last ? MOTE_TRUE : MOTE_FALSE));
    compiler->predicate = MOTE_NODE(graph, SELECT, compiler->predicate,
                                    mote_get(compiler, "hit").part[0], MOTE_FALSE);
    mote_set(compiler, "hit", mote_mask(compiler->predicate));
    mote_run(compiler, response_script);
    lowering->impacts[lowering->impact_count++] =
        (mote_impact){mote_get(compiler, "impact").part[0],
                      mote_get(compiler, "left"),
                      mote_get(compiler, "leg"),
                      mote_get(compiler, "arrival"),
                      mote_get(compiler, "wall"),
                      mote_get(compiler, "bounces")};
    compiler->predicate = MOTE_NODE(graph, SELECT, compiler->predicate,
                                    mote_eval(compiler, "!stops").part[0], MOTE_FALSE);
    compiler->scope.count = scope_size;
    return again && !last;
}

void mote_lower_collisions(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    const mote_key *key = mote_object_key(lowering->object, "colliders");
    size_t scope_size = compiler->scope.count, count = 0;
    bound_collider colliders[MOTE_MAX_MODULES];
    mote_let(compiler, "free", mote_mask(MOTE_TRUE));
    MOTE_EACH_CHILD (json, mote_json_get(lowering->object.json, "colliders")) {
        colliders[count] = bind_collider(lowering, mote_object_of(json, key));
        show_collider(compiler, &colliders[count++], false);
    }
    compiler->predicate = mote_get(compiler, "free").part[0];
    while (count && !MOTE_FAILED(compiler) && collide_once(lowering, colliders, count))
        continue;
    compiler->predicate = MOTE_TRUE;
    compiler->scope.count = scope_size;
}
