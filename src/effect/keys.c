// The keys of a file, its emitters and its values.
#include "effect/keys.h"

// clang-format off
const mote_key mote_file_keys[] = {
    {"mote", MOTE_KEY_NUMBER, NULL, NULL, "The format's version: write \"mote\": 1.", .flags = MOTE_KEY_REQUIRED | MOTE_KEY_CONSTANT | MOTE_KEY_WHOLE},
    {"$schema", MOTE_KEY_TEXT, NULL, NULL, "For text editors; mote ignores it."},
    {"description", MOTE_KEY_TEXT, NULL, NULL, "One line about the effect."},
    {"params", MOTE_KEY_PARAMS, NULL, NULL, "Named numbers, vectors and colours that a game can change while the effect plays. Give each its default, or an object with the keys below.", .max = MOTE_MAX_PARAMS, .keys = mote_param_keys},
    {"flat", MOTE_KEY_BOOL, "false", NULL, "A 2D effect: spread, spheres and noise stay in the xy plane."},
    {"prewarm", MOTE_KEY_NUMBER, "0", "s", "Time that has already been played when the effect starts.", MOTE_BETWEEN(0, MOTE_MAX_PREWARM), .flags = MOTE_KEY_CONSTANT},
    {"restart", MOTE_KEY_BOOL, "false", NULL, "Start again, with new random values, at the moment when the effect finishes."},
    {"emitters", MOTE_KEY_OBJECT, NULL, NULL, "The effect's emitters, drawn in this order.", .flags = MOTE_KEY_REQUIRED, .list = MOTE_MAX_EMITTERS, .keys = mote_emitter_keys},
    {"scene", MOTE_KEY_OBJECT, NULL, NULL, "How to show the effect by itself. A game ignores it.", .keys = mote_scene_keys},
    {0},
};

const mote_key mote_param_keys[] = {
    {"default", MOTE_KEY_ANY, NULL, NULL, "A number, vector or colour.", .flags = MOTE_KEY_REQUIRED | MOTE_KEY_CONSTANT},
    {"min", MOTE_KEY_NUMBER, NULL, NULL, "The low end of an editor's slider.", .flags = MOTE_KEY_CONSTANT},
    {"max", MOTE_KEY_NUMBER, NULL, NULL, "The high end of an editor's slider.", .flags = MOTE_KEY_CONSTANT},
    {"help", MOTE_KEY_TEXT, NULL, NULL, "What the param does."},
    {0},
};

const mote_key mote_emitter_keys[] = {
    {"name", MOTE_KEY_TEXT, NULL, NULL, "Names the emitter for events and tools, and seeds its random values. Default: its index."},
    {"enabled", MOTE_KEY_BOOL, "true", NULL, "A disabled emitter has no births."},
    {"rate", MOTE_KEY_NUMBER, "0", "1/s", "Births a second. A rate r gives births at 0, 1/r, 2/r and so on.", MOTE_BETWEEN(0, MOTE_MAX_PARTICLES)},
    {"rate_per_distance", MOTE_KEY_NUMBER, "0", "1/unit", "Births for each unit that the instance moves.", MOTE_BETWEEN(0, MOTE_MAX_PARTICLES)},
    {"every", MOTE_KEY_NUMBER, NULL, "s", "Gathers the births of `rate` and `min` into pulses: each interval's come together at its start.", MOTE_BETWEEN(0.001f, 3600)},
    {"bursts", MOTE_KEY_OBJECT, NULL, NULL, "Many births at one moment of the cycle.", .list = MOTE_MAX_BURSTS, .keys = mote_burst_keys},
    {"delay", MOTE_KEY_NUMBER, "0", "s", "The wait before the first cycle.", MOTE_AT_LEAST(0)},
    {"duration", MOTE_KEY_NUMBER, "forever", "s", "The length of a cycle of emission.", MOTE_AT_LEAST(0)},
    {"loop", MOTE_KEY_BOOL, "false", NULL, "Start a new cycle when one ends."},
    {"pause", MOTE_KEY_NUMBER, "0", "s", "The wait between the cycles of a loop.", MOTE_AT_LEAST(0)},
    {"min", MOTE_KEY_NUMBER, "0", NULL, "While it emits, extra births keep at least this many alive. It needs a `max`.", MOTE_BETWEEN(0, MOTE_MAX_PARTICLES)},
    {"max", MOTE_KEY_NUMBER, NULL, NULL, "The most particles alive in one instance. Default: as many as the emitter needs.", MOTE_BETWEEN(0, MOTE_MAX_PARTICLES)},
    {"when_full", MOTE_KEY_CHOICE, "drop", NULL, "At `max`, drop the new particle or recycle the oldest.", .choices = "drop recycle"},
    {"space", MOTE_KEY_CHOICE, "world", NULL, "Local particles, with their forces and colliders, move and turn with the instance.", .choices = "world local"},
    {"flat", MOTE_KEY_BOOL, NULL, NULL, "Overrides the file's `flat` for this emitter."},
    {"life", MOTE_KEY_NUMBER, "1", "s", "A particle lives while its age is less. May be \"forever\".", MOTE_AT_LEAST(0)},
    {"position", MOTE_KEY_VECTOR, "[0, 0, 0]", "unit", "The shape's centre, from the instance or from the parent particle."},
    {"shape", MOTE_KEY_MODULE, "point", NULL, "Where particles are born.", .modules = mote_shapes,
     .keys = MOTE_KEYS({"scale", MOTE_KEY_SIZE, "1", NULL, "Stretches the shape along its axes, but not its normals: a circle becomes an ellipse."},
                       {"rotation", MOTE_KEY_VECTOR, "[0, 0, 0]", "deg", "Turns the shape about x, then y, then z. [-90, 0, 0] lays a circle on the ground."})},
    {"velocity", MOTE_KEY_VECTOR, "[0, 0, 0]", "unit/s", "Velocity at birth. The cone and the inherited velocity add to it."},
    {"direction", MOTE_KEY_VECTOR, "[0, 1, 0]", NULL, "The cone's axis. \"normal\" points out of the shape."},
    {"spread", MOTE_KEY_NUMBER, "0", "deg", "The cone's half angle; 180 is every direction.", MOTE_BETWEEN(0, 180)},
    {"speed", MOTE_KEY_NUMBER, "0", "unit/s", "Speed within the cone."},
    {"inherit_velocity", MOTE_KEY_NUMBER, "0", NULL, "The share of the instance's velocity, or the parent particle's, that a newborn takes."},
    {"forces", MOTE_KEY_MODULE, NULL, NULL, "What moves particles after birth. Centres, targets and axes are relative to the instance.", .list = MOTE_MAX_MODULES, .modules = mote_forces},
    {"colliders", MOTE_KEY_MODULE, NULL, NULL, "What particles hit. Their whole path is tested, so none tunnels.", .list = MOTE_MAX_MODULES, .modules = mote_colliders, .keys = mote_collider_keys},
    {"events", MOTE_KEY_OBJECT, NULL, NULL, "Moments at which a particle has children or tells the game.", .list = MOTE_MAX_MODULES, .keys = mote_event_keys},
    {"attributes", MOTE_KEY_ATTRIBUTES, NULL, NULL, "Variables of your own for each particle, with their values at birth.", .max = MOTE_MAX_ATTRIBUTES},
    {"birth", MOTE_KEY_SCRIPT, NULL, NULL, "A script that runs once, after the birth keys. Position and velocity are still relative to the emitter."},
    {"update", MOTE_KEY_SCRIPT, NULL, NULL, "A script that runs after the motion of every step."},
    {"size", MOTE_KEY_SIZE, "1", "unit", "The full width, or [width, height]. Negative sizes mirror."},
    {"rotation", MOTE_KEY_NUMBER, "0", "deg", "Counter-clockwise."},
    {"spin", MOTE_KEY_NUMBER, "0", "deg/s", "Adds to the rotation over time."},
    {"tumble", MOTE_KEY_VECTOR, "[0, 0, 0]", "deg/s", "Adds to a plane's orientation over time."},
    {"color", MOTE_KEY_COLOR, "white", NULL, "Tints the shape or texture."},
    {"alpha", MOTE_KEY_NUMBER, "1", NULL, "Multiplies the colour's alpha."},
    {"draw", MOTE_KEY_MODULE, "sprite", NULL, "How particles are drawn.", .modules = mote_drawings, .keys = mote_material_keys},
    {0},
};

const mote_key mote_burst_keys[] = {
    {"time", MOTE_KEY_NUMBER, "0", "s", "From the start of the cycle.", MOTE_AT_LEAST(0)},
    {"count", MOTE_KEY_NUMBER, NULL, NULL, "How many are born; rounded down.", MOTE_BETWEEN(0, MOTE_MAX_PARTICLES), .flags = MOTE_KEY_REQUIRED},
    {"every", MOTE_KEY_NUMBER, "forever", "s", "Repeats the burst until the cycle ends, drawing its count anew.", MOTE_AT_LEAST(0.001f)},
    {0},
};

const mote_key mote_event_keys[] = {
    {"on", MOTE_KEY_CHOICE, NULL, NULL, "What sets the event off.", .flags = MOTE_KEY_REQUIRED, .choices = "birth death collision timer condition"},
    {"after", MOTE_KEY_NUMBER, NULL, "s", "The age at which a timer first fires. Default: `every`.", MOTE_AT_LEAST(0)},
    {"every", MOTE_KEY_NUMBER, "forever", "s", "The interval at which a timer repeats.", MOTE_AT_LEAST(0.001f)},
    {"when", MOTE_KEY_ANY, NULL, NULL, "A condition, such as \"velocity.y < 0\". It fires each time that it becomes true."},
    {"emit", MOTE_KEY_TEXT, NULL, NULL, "The emitter of the children. They can read `parent.position`, `.velocity`, `.normal`, `.color`, `.size`, `.rotation`, `.age` and the parent's attributes."},
    {"count", MOTE_KEY_NUMBER, "1", NULL, "How many children; rounded down.", MOTE_BETWEEN(0, MOTE_MAX_FAN_OUT)},
    {"report", MOTE_KEY_TEXT, NULL, NULL, "The name under which the game receives the event."},
    {0},
};

const mote_key mote_value_form_keys[] = {
    {"random", MOTE_KEY_ANY, NULL, NULL, "[a, b]: uniform between two values, for each component."},
    {"choice", MOTE_KEY_ANY, NULL, NULL, "[a, b, ...]: one of these values."},
    {"weights", MOTE_KEY_ANY, NULL, NULL, "One number for each choice: how likely it is."},
    {"per", MOTE_KEY_CHOICE, "particle", NULL, "With cycle, all the particles of one cycle share the draw of a `random` or `choice`.", .choices = "particle cycle"},
    {"curve", MOTE_KEY_ANY, NULL, NULL, "[[key, value], ...]: straight between keys, held at both ends. A repeated key makes a jump."},
    {"over", MOTE_KEY_NUMBER, NULL, NULL, "What a curve's keys measure. Default: `t`, or `progress` for emission and birth keys."},
    {"ease", MOTE_KEY_CHOICE, "linear", NULL, "How a curve goes from each key to the next.", .choices = "linear smooth in out step"},
    {"between", MOTE_KEY_ANY, NULL, NULL, "[a, b]: a result of 0 becomes a, and 1 becomes b. One curve can so run between two random values."},
    {"times", MOTE_KEY_ANY, NULL, NULL, "A value that multiplies the result."},
    {"plus", MOTE_KEY_ANY, NULL, NULL, "A value that is added last."},
    {0},
};
// clang-format on
