// Shapes. Each sets `offset`, the place of birth, and `outward`, the unit normal there; an image
// also sets `tint`. `flat` is true in a 2D emitter.
#include "effect/keys.h"

// clang-format off
#define EDGE_KEY(help) {"edge", MOTE_KEY_BOOL, "false", NULL, help}
#define RADIUS_KEY {"radius", MOTE_KEY_NUMBER, "1", "unit", "From the centre to the edge.", MOTE_AT_LEAST(0)}
#define ARC_KEY {"arc", MOTE_KEY_NUMBER, "360", "deg", "The part that is used, counter-clockwise from +x.", MOTE_BETWEEN(0, 360)}

const mote_module mote_shapes[] = {
    {"point", "One point. Its normal is random.", NULL,
     "outward = random_direction();"},

    {"circle", "A disc in the xy plane.", MOTE_KEYS(RADIUS_KEY, EDGE_KEY("Only its outline."), ARC_KEY),
     "outward = heading(random() * arc);"
     "offset = outward * (edge ? radius : radius * sqrt(random()));"},

    {"sphere", "A ball; in a flat emitter, a disc.", MOTE_KEYS(RADIUS_KEY, EDGE_KEY("Only its surface.")),
     "outward = random_direction();"
     "let share = random();"
     "offset = outward * (edge ? radius : radius * (flat ? sqrt(share) : pow(share, 1 / 3)));"},

    {"ring", "The band between two circles in the xy plane.", MOTE_KEYS(RADIUS_KEY,
        {"inner_radius", MOTE_KEY_NUMBER, "0.8", "unit", "From the centre to the inner edge.", MOTE_AT_LEAST(0)},
        EDGE_KEY("Only its two outlines."), ARC_KEY),
     "let share = random();"
     "let inner = share * (inner_radius + radius) < inner_radius;"
     "let radial = heading(random() * arc);"
     "outward = edge && inner ? -radial : radial;"
     "offset = radial * (edge ? (inner ? inner_radius : radius)"
     "                        : sqrt(mix(inner_radius * inner_radius, radius * radius, share)));"},

    {"line", "A straight line. Its normal points to the left in the xy plane.", MOTE_KEYS(
        {"from", MOTE_KEY_VECTOR, "[-1, 0, 0]", "unit", "One end."},
        {"to", MOTE_KEY_VECTOR, "[1, 0, 0]", "unit", "The other end."}),
     "offset = mix(from, to, random());"
     "outward = left_of(to - from);"},

    {"polyline", "Straight lines through points. Its normal points to the left in the xy plane.", MOTE_KEYS(
        {"points", MOTE_KEY_POINTS, NULL, "unit", "Two or more; repeat the first to close the line.", .flags = MOTE_KEY_REQUIRED},
        {"along", MOTE_KEY_NUMBER, "random()", NULL, "Where on the line, from 0 to 1 of its length."}),
     "offset = points(along);"
     "outward = left_of(points(along + 0.0005) - points(along - 0.0005));"},

    {"box", "A box; with no depth, a rectangle.", MOTE_KEYS(
        {"size", MOTE_KEY_SIZE, "1", "unit", "Its full width, height and depth.", MOTE_AT_LEAST(0)},
        EDGE_KEY("Only its faces, or a rectangle's outline.")),
     "let extent = flat ? vec3(size.xy, 0) : vec3(size);"
     "let inside = random(vec3(-0.5), vec3(0.5));"
     "let areas = extent.z > 0 ? extent.yzx * extent.zxy : vec3(extent.yx, 0);"
     "let pick = random() * (areas.x + areas.y + areas.z);"
     "let face = pick < areas.x ? [1, 0, 0] : pick <= areas.x + areas.y ? [0, 1, 0] : [0, 0, 1];"
     "outward = edge ? face * (random() < 0.5 ? -1 : 1) : normalize(inside * extent);"
     "offset = extent * (edge ? inside * (1 - face) + outward * 0.5 : inside);"},

    {"cone", "A cone that opens along +y from its tip; in a flat emitter, a triangle.", MOTE_KEYS(
        {"radius", MOTE_KEY_NUMBER, "1", "unit", "Of its open end.", MOTE_AT_LEAST(0)},
        {"height", MOTE_KEY_NUMBER, "1", "unit", "From the tip to the open end."},
        EDGE_KEY("Only its side. The normal then stands on the side; else it points away from the tip.")),
     // Even density: the share within a height grows with its power of the dimension.
     "let dimensions = (flat ? 2 : 3) - (edge ? 1 : 0);"
     "let rise = pow(random(), 1 / dimensions);"
     "let around = heading(random(0, 360));"
     "let radial = flat ? [around.x < 0 ? -1 : 1, 0, 0] : around.xzy;"
     "let share = random();"
     "let ray = radial * radius * (edge ? 1 : flat ? share : sqrt(share)) + [0, height, 0];"
     "offset = ray * rise;"
     "outward = normalize(edge ? radial * abs(height) - [0, radius * sign(height), 0] : ray);"},

    {"image", "The opaque pixels of a picture, whose colours tint the particles. `pixels` is their number, for a burst's count.", MOTE_KEYS(
        {"image", MOTE_KEY_PATH, NULL, NULL, "A PNG file. Pixels at least half opaque count.", .flags = MOTE_KEY_REQUIRED},
        {"pixel_size", MOTE_KEY_NUMBER, "1", "unit", "The distance between pixels."},
        {"pick", MOTE_KEY_CHOICE, "random", NULL, "Anywhere at random, or the centre of each pixel in turn.", .choices = "random each"}),
     "let pixel = pick.each ? mod(id, pixels) : floor(random() * pixels);"
     "let jitter = pick.each ? [0, 0] : random([-0.5, -0.5], [0.5, 0.5]);"
     "offset = (image.place(pixel) + jitter) * pixel_size;"
     "outward = normalize(offset);"
     "tint = image.color(pixel);"},

    {0},
};
// clang-format on
