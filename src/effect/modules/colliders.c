// Colliders. A particle goes straight from `from` to `to`, both in the collider's own frame, whose
// origin is its swept key. Each sets `touch` if the path may meet it, and the plane that it meets:
// the points whose dot product with the unit vector `facing` is `reach`. `hollow` asks for more
// than one impact a step. src/compile/collide.c does the rest.
#include "effect/keys.h"

// clang-format off
const mote_key mote_collider_keys[] = {
    {"radius", MOTE_KEY_NUMBER, "0", "unit", "How far the centres of particles stay from it. It is the radius of a sphere or capsule.", MOTE_AT_LEAST(0)},
    {"response", MOTE_KEY_CHOICE, "bounce", NULL, "What a hit does. With kill, the collider is a region that removes particles.", .choices = "bounce stick kill"},
    {"bounce", MOTE_KEY_NUMBER, "0.5", NULL, "The share of the approaching speed that is returned.", MOTE_AT_LEAST(0)},
    {"friction", MOTE_KEY_NUMBER, "0", NULL, "The coefficient of sliding friction.", MOTE_AT_LEAST(0)},
    {"attached", MOTE_KEY_BOOL, "false", NULL, "It moves and turns with the instance. Otherwise it stands in the world."},
    {0},
};

#define CENTER_KEY {"center", MOTE_KEY_VECTOR, "[0, 0, 0]", "unit", "Its centre.", .flags = MOTE_KEY_SWEPT}
#define INSIDE_KEY {"inside", MOTE_KEY_BOOL, "false", NULL, "It keeps particles in, not out."}

const mote_module mote_colliders[] = {
    {"plane", "Everything behind a plane.", MOTE_KEYS(
        {"point", MOTE_KEY_VECTOR, "[0, 0, 0]", "unit", "A point on it.", .flags = MOTE_KEY_SWEPT},
        {"normal", MOTE_KEY_VECTOR, "[0, 1, 0]", NULL, "Points to the free side."}),
     "facing = normalize(normal);"
     "reach = radius;"},

    {"sphere", "A ball of the given radius.", MOTE_KEYS(CENTER_KEY, INSIDE_KEY),
     "let path = to - from;"
     "let span = max(dot(path, path), 1e-20);"
     "let nearest = -dot(from, path) / span;"
     "let closest = from + path * saturate(nearest);"
     "touch = inside ? dot(to, to) > radius * radius : dot(closest, closest) < radius * radius;"
     "let miss = from + path * nearest;"
     "let half_chord = sqrt((radius * radius - dot(miss, miss)) / span);"
     "let side = inside ? -1 : 1;"
     "facing = direction_or_up(from + path * saturate(nearest - half_chord * side)) * side;"
     "reach = radius * side;"
     "hollow = inside;"},

    {"box", "A box along the axes.", MOTE_KEYS(CENTER_KEY,
        {"size", MOTE_KEY_SIZE, "1", "unit", "Its full width, height and depth. With no depth it is endless in z.", MOTE_AT_LEAST(0)}, INSIDE_KEY),
     "let half = vec3(size.xy, size.z > 0 ? size.z : 1e15) * 0.5 + (inside ? -radius : radius);"
     "let excess = abs(inside ? to : from) - half;"
     "let apart = max(min(from, to), -max(from, to)) - half;"
     "touch = inside ? largest(excess) > 0 : largest(apart) < 0;"
     // The times at which the path is between each pair of faces.
     "let path = to - from;"
     "let going = step(0, path) * 2 - 1;"
     "let slowness = 1 / max(abs(path), 1e-20);"
     "let entry = (-half - from * going) * slowness;"
     "let exit = (half - from * going) * slowness;"
     "let entering = largest(excess) > 0;"
     "touch = touch && (inside || !entering || largest(entry) <= -largest(-exit));"
     "let face = largest_axis(inside ? (1 - step(excess, 0)) * (3 - saturate(exit)) : entering ? entry : excess);"
     "facing = face * (step(0, inside ? -to : from) * 2 - 1);"
     "reach = dot(half, face) * (inside ? -1 : 1);"
     "hollow = inside;"},

    {"capsule", "All points within the given radius of a line.", MOTE_KEYS(CENTER_KEY,
        {"axis", MOTE_KEY_VECTOR, "[0, 1, 0]", "unit", "The line runs from center - axis to center + axis."}),
     "let path = to - from;"
     "let pole = normalize(axis);"
     "let half = length(axis);"
     "let along = dot(from, pole);"
     "let climb = dot(path, pole);"
     "let away = from - pole * clamp(along, -half, half);"
     "touch = dot(away, away) < pow(radius + length(path), 2);"
     // Where the path meets the endless cylinder picks the ball on the line that it meets.
     "let entry = sphere_entry(from - pole * along, path - pole * climb, radius);"
     "let ball = pole * clamp(along + climb * saturate(entry), -half, half);"
     "let contact = from - ball + path * saturate(sphere_entry(from - ball, path, radius));"
     "touch = touch && dot(contact, contact) <= radius * radius * 1.002;"
     "facing = direction_or_up(contact);"
     "reach = dot(ball, facing) + radius;"},

    {"host", "The game's own world, through the ray-cast callback of its mote_world. Without one, it does nothing.", NULL,
     "touch = ray.hit;"
     "facing = ray.normal;"
     "reach = dot(ray.point, facing) + max(radius, ray.margin);",
     MOTE_SENSE_RAY},

    {0},
};
// clang-format on
