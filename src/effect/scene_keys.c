// The keys of a scene. Choices follow the order of their enums in <mote/scene.h>.
#include "effect/keys.h"

#include <mote/scene.h>

#define AT_LOAD .flags = MOTE_KEY_CONSTANT

// clang-format off
static const mote_module scene_cameras[] = {
    {"orthographic", "A flat view along -z.", MOTE_KEYS(
        {"center", MOTE_KEY_VECTOR, "[0, 0]", "unit", "The middle of the picture.", AT_LOAD},
        {"height", MOTE_KEY_NUMBER, NULL, "unit", "How much the picture shows. Default: the whole effect, or with a `center`, one unit a pixel.", MOTE_AT_LEAST(1e-6f), AT_LOAD})},
    {"perspective", "A view from a point.", MOTE_KEYS(
        {"position", MOTE_KEY_VECTOR, NULL, "unit", "The eye. Default: far enough to show the whole effect.", AT_LOAD},
        {"target", MOTE_KEY_VECTOR, "[0, 0, 0]", "unit", "What it looks at.", AT_LOAD},
        {"fov", MOTE_KEY_NUMBER, "45", "deg", "The vertical field of view.", MOTE_BETWEEN(0.1f, 175), AT_LOAD})},
    {0},
};

const mote_key mote_scene_keys[] = {
    {"size", MOTE_KEY_SIZE, "[800, 600]", "px", "The picture's width and height.", MOTE_BETWEEN(1, MOTE_MAX_IMAGE_SIDE), .flags = MOTE_KEY_CONSTANT | MOTE_KEY_WHOLE},
    {"duration", MOTE_KEY_NUMBER, NULL, "s", "The length of an export. Default: worked out from the effect.", MOTE_BETWEEN(0.001f, 86400), AT_LOAD},
    {"background", MOTE_KEY_COLOR, NULL, NULL, "Default: transparent where the output allows it, else black.", AT_LOAD},
    {"gradient", MOTE_KEY_OBJECT, NULL, NULL, "A background that changes down the picture.", .keys = MOTE_KEYS(
        {"top", MOTE_KEY_COLOR, "black", NULL, "The colour at the top.", AT_LOAD},
        {"bottom", MOTE_KEY_COLOR, "black", NULL, "The colour at the bottom.", AT_LOAD})},
    {"horizon", MOTE_KEY_OBJECT, NULL, NULL, "A background of ground and sky that follows the camera's pitch.", .keys = MOTE_KEYS(
        {"sky", MOTE_KEY_COLOR, "#0080ff", NULL, "The colour high up.", AT_LOAD},
        {"ground", MOTE_KEY_COLOR, "white", NULL, "The colour at and below the horizon.", AT_LOAD},
        {"spread", MOTE_KEY_NUMBER, "30", "deg", "The elevation at which the sky has its full colour.", MOTE_BETWEEN(0.01f, 90), AT_LOAD})},
    {"camera", MOTE_KEY_MODULE, "orthographic", NULL, "Default: one that frames the effect.", .modules = scene_cameras, .keys = MOTE_KEYS(
        {"orbit", MOTE_KEY_NUMBER, "0", "deg/s", "Circles the target.", AT_LOAD},
        {"ease", MOTE_KEY_NUMBER, "0.15", NULL, "The share of a dragged angle that the camera makes up every 1/30 s.", MOTE_BETWEEN(0.001f, 1), AT_LOAD})},
    {"pointer", MOTE_KEY_VECTOR, "[0, 0, 0]", "unit", "Where the instance is when no mouse moves it: an expression or curve over `time`."},
    {"persist", MOTE_KEY_BOOL, "false", NULL, "The canvas is not cleared between frames."},
    {"fade", MOTE_KEY_NUMBER, "0", "1/s", "How fast a persistent canvas fades. Setting it implies `persist`.", MOTE_AT_LEAST(0), AT_LOAD},
    {"motion_blur", MOTE_KEY_OBJECT, NULL, NULL, "Averages several moments into each frame.", .keys = MOTE_KEYS(
        {"shutter", MOTE_KEY_NUMBER, "0.5", NULL, "The share of the frame's time that is exposed.", MOTE_BETWEEN(0, 1), AT_LOAD},
        {"samples", MOTE_KEY_NUMBER, "8", NULL, "How many moments.", MOTE_BETWEEN(1, 64), .flags = MOTE_KEY_CONSTANT | MOTE_KEY_WHOLE})},
    {"bloom", MOTE_KEY_OBJECT, NULL, NULL, "Bright light spreads.", .keys = MOTE_KEYS(
        {"strength", MOTE_KEY_NUMBER, "0.5", NULL, "How much of it.", MOTE_BETWEEN(0, 100), AT_LOAD},
        {"threshold", MOTE_KEY_NUMBER, "0.6", NULL, "The brightness above which light spreads.", MOTE_BETWEEN(0, 100), AT_LOAD},
        {"radius", MOTE_KEY_NUMBER, "0.05", NULL, "How far, as a share of the picture's height.", MOTE_BETWEEN(0, 1), AT_LOAD})},
    {"focus", MOTE_KEY_OBJECT, NULL, NULL, "Depth of field.", .keys = MOTE_KEYS(
        {"near", MOTE_KEY_NUMBER, "0", "unit", "Where sharpness starts, from the camera.", AT_LOAD},
        {"far", MOTE_KEY_NUMBER, "forever", "unit", "Where it ends.", AT_LOAD},
        {"blur", MOTE_KEY_NUMBER, "1", "px/unit", "The blur's radius for each unit outside that band.", MOTE_AT_LEAST(0), AT_LOAD},
        {"max_blur", MOTE_KEY_NUMBER, "16", "px", "The largest radius.", MOTE_BETWEEN(0, 256), AT_LOAD})},
    {"linear", MOTE_KEY_BOOL, "false", NULL, "Blend in linear light. Without it, colours blend as stored, as in most games."},
    {"tone_map", MOTE_KEY_CHOICE, "none", NULL, "How light above 1 is brought into range.", .choices = "none reinhard aces"},
    {"exposure", MOTE_KEY_NUMBER, "0", "stops", "Brightens or darkens before tone mapping.", MOTE_BETWEEN(-16, 16), AT_LOAD},
    {0},
};
// clang-format on
