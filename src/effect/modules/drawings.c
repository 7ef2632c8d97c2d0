// Ways to draw, in the order of mote_drawing. Each may change `center`, `extent` and `angle`, all
// in the draw list's terms, and a plane sets its axes `across` and `upward`. `travel` is the
// velocity there, `mirror` is -1 for a mirrored particle, and `camera` holds the view.
#include "effect/keys.h"

// clang-format off
// The choices of shape and blend follow the order of their enums in <mote/mote.h>.
const mote_key mote_material_keys[] = {
    {"shape", MOTE_KEY_CHOICE, NULL, NULL, "A built-in picture. Default: a circle, or for a ribbon a square.", .choices = "circle square glow ring star spark snowflake smoke"},
    {"texture", MOTE_KEY_PATH, NULL, NULL, "A PNG file, in place of a shape."},
    {"premultiplied", MOTE_KEY_BOOL, "false", NULL, "The texture's colours are already multiplied by its alpha."},
    {"blend", MOTE_KEY_CHOICE, "alpha", NULL, "With premultiplied, alpha only hides what is behind, so one curve can go from light to smoke.", .choices = "alpha add premultiplied multiply screen"},
    {"use_alpha", MOTE_KEY_BOOL, "true", NULL, "When false, a particle is drawn as if its own alpha were 1. The picture's alpha still counts."},
    {"intensity", MOTE_KEY_NUMBER, "1", NULL, "Multiplies the colour, which may then exceed white and bloom.", MOTE_BETWEEN(0, 1000), .flags = MOTE_KEY_CONSTANT},
    {"filter", MOTE_KEY_CHOICE, "linear", NULL, "nearest gives crisp pixels.", .choices = "linear nearest"},
    {"outline", MOTE_KEY_NUMBER, "0", "px", "The width of a line inside the edge of a hard-edged shape.", MOTE_BETWEEN(0, 1000), .flags = MOTE_KEY_CONSTANT},
    {"outline_color", MOTE_KEY_COLOR, "black", NULL, "That line's colour.", .flags = MOTE_KEY_CONSTANT},
    {"softness", MOTE_KEY_NUMBER, "0", "unit", "Fades over this distance in front of a game's solid surfaces.", MOTE_AT_LEAST(0), .flags = MOTE_KEY_CONSTANT},
    {"sort", MOTE_KEY_CHOICE, "auto", NULL, "Emitters that sort alike are sorted together, across instances. auto is depth for alpha and premultiplied sprites in perspective, else none: birth order.", .choices = "auto none depth oldest_first newest_first"},
    {"columns", MOTE_KEY_NUMBER, "1", NULL, "Of a flipbook's grid.", MOTE_BETWEEN(1, MOTE_MAX_FLIPBOOK_FRAMES), .flags = MOTE_KEY_CONSTANT | MOTE_KEY_WHOLE},
    {"rows", MOTE_KEY_NUMBER, "1", NULL, "Of a flipbook's grid, from the top.", MOTE_BETWEEN(1, MOTE_MAX_FLIPBOOK_FRAMES), .flags = MOTE_KEY_CONSTANT | MOTE_KEY_WHOLE},
    {"frames", MOTE_KEY_NUMBER, NULL, NULL, "How many cells are used. Default: all.", MOTE_BETWEEN(1, MOTE_MAX_FLIPBOOK_FRAMES), .flags = MOTE_KEY_CONSTANT | MOTE_KEY_WHOLE},
    {"sheet", MOTE_KEY_PATH, NULL, NULL, "A TexturePacker JSON file, in place of a texture and grid. It gives the pivot, and the height when `size` is one number. Without `frame`, each particle plays one of its variants."},
    {"frame", MOTE_KEY_NUMBER, NULL, NULL, "The frame to show, from 0. Default: all of them, once over the particle's life."},
    {"fps", MOTE_KEY_NUMBER, NULL, "1/s", "Loops the flipbook at this rate, starting from `frame`."},
    {"frame_blend", MOTE_KEY_BOOL, "false", NULL, "Fades each frame into the next."},
    {0},
};

#define PIVOT_KEY {"pivot", MOTE_KEY_VECTOR, "[0, 0]", NULL, "The point that sits on the particle, from the middle: [0, -0.5] is the bottom edge."}

const mote_module mote_drawings[] = {
    {"sprite", "A picture that faces the camera.", MOTE_KEYS(PIVOT_KEY,
        {"align", MOTE_KEY_CHOICE, "screen", NULL, "With velocity, the picture's top points where it is going.", .choices = "screen velocity"},
        {"stretch", MOTE_KEY_NUMBER, "0", "s", "Aligns it to its velocity, and lengthens it backwards by what it travels in this time.", MOTE_AT_LEAST(0)}),
     "let sight = center - camera.eye;"
     "let receding = camera.perspective * dot(travel, camera.forward) / max(dot(sight, camera.forward), 1e-6);"
     "let seen = travel - sight * receding;"
     // The tail is foreshortened by its own depth, so it never passes the vanishing point.
     "let sweep = [dot(seen, camera.right), dot(seen, camera.up)] / max(1 - receding * stretch, 1);"
     "angle += align.velocity || stretch > 0 ? degrees(atan2(-sweep.x, sweep.y)) : roll;"
     // Far from the view's axis, perspective would stretch it without bound.
     "sweep *= min(1, 2 * length(travel) / max(length(sweep), 1e-20));"
     "let shift = rotate(pivot.xy * extent, angle) + sweep * (stretch * 0.5);"
     "center -= camera.right * shift.x + camera.up * shift.y;"
     "extent.y += length(sweep) * stretch;"
     "overhang = length(pivot.xy * extent) + length(travel) * stretch * 2;"},

    {"plane", "A two-sided picture in 3D, facing +z until it is turned.", MOTE_KEYS(PIVOT_KEY,
        {"orientation", MOTE_KEY_VECTOR, "[0, 0, 0]", "deg", "Turns it about x, then y, then z, after its `rotation`."}),
     "let angles = (orientation + tumbled) * [1, mirror, mirror];"
     "let level = heading(angle);"
     "across = shown_axis(euler(level, angles));"
     "upward = shown_axis(euler([-level.y, level.x, 0], angles));"
     "center -= across * (pivot.x * extent.x) + upward * (pivot.y * extent.y);"
     "overhang = length(pivot.xy * extent);"},

    {"ribbon", "One strip through the particles, as wide as their size. The children of each parent make a strip of their own, so a timer event gives every particle a trail.", MOTE_KEYS(
        {"along", MOTE_KEY_NUMBER, "t", NULL, "The texture's horizontal coordinate. A built-in shape shows only its middle column."},
        {"attach", MOTE_KEY_BOOL, "true", NULL, "A trail reaches up to its living parent."}),
     "frame = saturate(along);"
     "overhang = abs(extent.x);"},

    {"none", "Nothing: for particles that only have children or events.", NULL, ""},

    {0},
};
// clang-format on
