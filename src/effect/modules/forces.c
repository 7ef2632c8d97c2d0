// Forces. Each adds to what one step of motion then integrates in closed form:
//   push       acceleration                 damping    linear drag, per second
//   drift      velocity for this step only  pace       a factor on the particle's own velocity
//   top_speed  a limit on that velocity
// `position`, `age` and `time` are those of the middle of the step, which makes the integration
// second order and keeps orbits and springs from gaining energy. `start` is where the step began.
#include "effect/keys.h"

// clang-format off
#define CENTER_KEY {"center", MOTE_KEY_VECTOR, "[0, 0, 0]", "unit", "Its centre."}
#define AXIS_KEY {"axis", MOTE_KEY_VECTOR, "[0, 0, 1]", NULL, "Positive values turn counter-clockwise, seen from where this points."}
#define FOLLOW_KEY {"follow", MOTE_KEY_BOOL, "true", NULL, "When false, the centre stays where it was at the particle's birth."}
#define REACH_KEY {"radius", MOTE_KEY_NUMBER, "forever", "unit", "The force fades to nothing at this distance.", MOTE_AT_LEAST(1e-6f)}

const mote_module mote_forces[] = {
    {"gravity", "Constant acceleration. It does not turn with the instance.", MOTE_KEYS(
        {"acceleration", MOTE_KEY_VECTOR, "[0, -9.81, 0]", "unit/s²", "Its size and direction."}),
     "push += acceleration;"},

    {"drag", "Slows particles: speed falls by the factor exp(-rate × time).", MOTE_KEYS(
        {"rate", MOTE_KEY_NUMBER, "1", "1/s", "How quickly.", MOTE_AT_LEAST(0)}),
     "damping += rate;"},

    {"wind", "Drag towards the velocity of moving air. It does not turn with the instance.", MOTE_KEYS(
        {"velocity", MOTE_KEY_VECTOR, "[1, 0, 0]", "unit/s", "Of the air."},
        {"rate", MOTE_KEY_NUMBER, "1", "1/s", "How quickly particles follow it.", MOTE_AT_LEAST(0)}),
     "push += velocity * rate;"
     "damping += rate;"},

    {"noise", "Curl noise: animated swirls that neither gather nor scatter particles.", MOTE_KEYS(
        {"strength", MOTE_KEY_NUMBER, "1", "unit/s²", "Its typical acceleration, or velocity."},
        {"frequency", MOTE_KEY_NUMBER, "1", "1/unit", "Swirls are about 1 / frequency across.", MOTE_AT_LEAST(0)},
        {"speed", MOTE_KEY_NUMBER, "0.5", "1/s", "How fast the pattern changes.", MOTE_BETWEEN(0, 100)},
        {"as", MOTE_KEY_CHOICE, "acceleration", NULL, "As a velocity, particles follow the swirls like smoke.", .choices = "acceleration velocity"}),
     "let swirl = curl(position * frequency, speed) * strength;"
     "if (as.velocity) drift += swirl; else push += swirl;"},

    {"attractor", "Pulls towards a point.", MOTE_KEYS(CENTER_KEY,
        {"strength", MOTE_KEY_NUMBER, "1", "unit/s²", "Negative values repel."}, REACH_KEY,
        {"falloff", MOTE_KEY_CHOICE, "none", NULL, "With inverse_square, `strength` is the pull at distance 1.", .choices = "none inverse_square"},
        {"core", MOTE_KEY_NUMBER, "0.1", "unit", "Softens an inverse-square pull within this distance.", MOTE_AT_LEAST(1e-4f)}),
     "let toward = place(center) - position;"
     "let pull = strength * max(0, 1 - length(toward) / radius);"
     "let softened = dot(toward, toward) + core * core;"
     "push += falloff.none ? normalize(toward) * pull : toward * (pull / (softened * sqrt(softened)));"},

    {"vortex", "Swirls about an axis.", MOTE_KEYS(CENTER_KEY, AXIS_KEY,
        {"strength", MOTE_KEY_NUMBER, "1", "unit/s²", "Acceleration around the axis."},
        {"pull", MOTE_KEY_NUMBER, "0", "unit/s²", "Acceleration towards the axis."},
        {"lift", MOTE_KEY_NUMBER, "0", "unit/s²", "Acceleration along the axis."}, REACH_KEY),
     "let pole = turn_axis(axis);"
     "let away = reject(position - place(center), pole);"
     "let radial = normalize(away);"
     "push += (cross(pole, radial) * strength - radial * pull + normalize(turn(axis)) * lift) * max(0, 1 - length(away) / radius);"},

    {"radial", "Acceleration away from a point, and at right angles to that.", MOTE_KEYS(CENTER_KEY,
        {"acceleration", MOTE_KEY_NUMBER, "0", "unit/s²", "Outwards."},
        {"tangential", MOTE_KEY_NUMBER, "0", "unit/s²", "Around the axis."}, AXIS_KEY, FOLLOW_KEY),
     "let radial = normalize(position - (follow ? place(center) : birthplace + turn(center)));"
     "push += radial * acceleration + cross(turn_axis(axis), radial) * tangential;"},

    {"orbit", "Carries particles round an axis in exact circles, on top of their own motion.", MOTE_KEYS(CENTER_KEY, AXIS_KEY,
        {"speed", MOTE_KEY_NUMBER, "90", "deg/s", "How fast they circle."},
        {"growth", MOTE_KEY_NUMBER, "0", "unit/s", "How fast the circle's radius grows."}, FOLLOW_KEY),
     "let pole = turn_axis(axis);"
     "let away = reject(start - (follow ? place(center) : birthplace + turn(center)), pole);"
     "let wider = normalize(away) * max(growth * dt, -length(away));"
     "let half = radians(speed) * dt * 0.5;"
     "drift += (wider + (cross(pole, away + wider) * cos(half) - (away + wider) * sin(half)) * (2 * sin(half))) * per_second;"},

    {"spring", "Pulls towards a target, in proportion to the distance.", MOTE_KEYS(
        {"target", MOTE_KEY_VECTOR, "[0, 0, 0]", "unit", "It may be an attribute, to give each particle a home."},
        {"stiffness", MOTE_KEY_NUMBER, "10", "1/s²", "Acceleration for each unit of distance.", MOTE_AT_LEAST(0)},
        {"drag", MOTE_KEY_NUMBER, "1", "1/s", "Calms the swinging; 2 × sqrt(stiffness) just stops it.", MOTE_AT_LEAST(0)}),
     // This stiffness gives the true frequency at any step. A swing too quick for the step is damped.
     "let matched = 2 * sin(min(sqrt(stiffness) * dt * 0.5, 1)) * per_second;"
     "push += (place(target) - position) * (matched * matched);"
     "damping += drag + clamp(sqrt(stiffness) - per_second, 0, 4 * per_second);"},

    {"seek", "Homes in: steers towards a target at a cruising speed, and slows down to arrive.", MOTE_KEYS(
        {"target", MOTE_KEY_VECTOR, "[0, 0, 0]", "unit", "Where to go."},
        {"speed", MOTE_KEY_NUMBER, "1", "unit/s", "The cruising speed.", MOTE_AT_LEAST(0)},
        {"rate", MOTE_KEY_NUMBER, "4", "1/s", "How quickly it turns and brakes.", MOTE_BETWEEN(0, 100)}),
     // Near the target this is a critically damped spring, so it does not overshoot.
     "let toward = place(target) - position;"
     "push += normalize(toward) * (min(speed, length(toward) * rate * 0.25) * rate);"
     "damping += rate;"},

    {"speed_limit", "Caps the speed.", MOTE_KEYS(
        {"speed", MOTE_KEY_NUMBER, "1", "unit/s", "The most.", MOTE_AT_LEAST(0)}),
     "top_speed = min(top_speed, speed);"},

    {"speed_scale", "Speed over life: scales how far a particle's velocity carries it.", MOTE_KEYS(
        {"factor", MOTE_KEY_NUMBER, "1", NULL, "Usually a curve."}),
     "pace *= factor;"},

    {"drift", "Velocity over life: adds a velocity that does not build up.", MOTE_KEYS(
        {"velocity", MOTE_KEY_VECTOR, "[0, 0, 0]", "unit/s", "Usually a curve or an expression."}),
     "drift += velocity;"},

    {"course", "Heading over life: adds a velocity in the xy plane, given by angle and speed, that does not build up.", MOTE_KEYS(
        {"angle", MOTE_KEY_NUMBER, "90", "deg", "Counter-clockwise from +x. A curve bends the path."},
        {"speed", MOTE_KEY_NUMBER, "1", "unit/s", "Along that heading."}),
     "drift += turn(heading(angle)) * speed;"},

    {"path", "Moves particles along straight lines through points, from wherever they were born.", MOTE_KEYS(
        {"points", MOTE_KEY_POINTS, NULL, "unit", "Two or more.", .flags = MOTE_KEY_REQUIRED},
        {"along", MOTE_KEY_NUMBER, "t", NULL, "How far, from 0 to 1 of the path's length.", .flags = MOTE_KEY_SWEPT}),
     "drift += turn(points(along) - points(along.before)) * per_second;"},

    {"flock", "Steers by the neighbours from the same emitter and instance. In a dense crowd it heeds a bounded sample of them.", MOTE_KEYS(
        {"radius", MOTE_KEY_NUMBER, "1", "unit", "How far a bird sees; the same for all.", MOTE_AT_LEAST(1e-4f)},
        {"separation", MOTE_KEY_NUMBER, "2", "unit/s²", "The push from a neighbour that touches it; 0 at `radius`."},
        {"alignment", MOTE_KEY_NUMBER, "1", "1/s", "How quickly it takes the neighbours' mean velocity.", MOTE_AT_LEAST(0)},
        {"cohesion", MOTE_KEY_NUMBER, "1", "1/s²", "The pull towards their centre, for each unit of distance."}),
     "let following = neighbours.count > 0 ? alignment : 0;"
     "push += neighbours.crowding * separation + neighbours.offset * cohesion + neighbours.velocity * following;"
     "damping += following;",
     MOTE_SENSE_NEIGHBOURS},

    {0},
};
// clang-format on
