#include "scenes.h"

#include "base/hash.h"
#include "effect/texture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define EYE_DISTANCE 1300.0f
#define RIBBON_POINTS 26
#define RIBBON_STEP 6
#define FULL_TURN 6.2831853f

#define DOTS .count = 3000, .smallest = 2, .largest = 2
#define SPARKS .count = 200000, .smallest = 2, .largest = 4, .blend = MOTE_BLEND_ADD
#define SPRITES \
    .count = 20000, .smallest = 32, .largest = 32, .shape = MOTE_SHAPE_TEXTURE, .texture_side = 64
#define SMOKE \
    .count = 1000, .smallest = 256, .largest = 256, .shape = MOTE_SHAPE_TEXTURE, .texture_side = 128
#define SNOW \
    .geometry = PLANES, .count = 20000, .smallest = 8, .largest = 24, \
    .shape = MOTE_SHAPE_SNOWFLAKE, .perspective = true
#define TRAILS \
    .geometry = RIBBONS, .count = 2000, .smallest = 2, .largest = 8, .blend = MOTE_BLEND_ADD

const scene scenes[] = {
    {"SPARKS", true, SPARKS},
    {"SPRITES, one channel", true, SPRITES},
    {"SPRITES, full colour", true, SPRITES, .full_color = true},
    {"SMOKE, one channel", true, SMOKE},
    {"SMOKE, full colour", true, SMOKE, .full_color = true},
    {"SPRITES, full colour to the corners", true, SPRITES, .full_color = true,
     .fills_corners = true},
    {"100,000 glows of 3 to 12 px", .count = 100000, .smallest = 3, .largest = 12,
     .shape = MOTE_SHAPE_GLOW, .blend = MOTE_BLEND_ADD},
    {"20,000 puffs of 16 to 48 px", .count = 20000, .smallest = 16, .largest = 48,
     .shape = MOTE_SHAPE_SMOKE},
    {"20,000 outlined stars of 16 to 48 px", .count = 20000, .smallest = 16, .largest = 48,
     .shape = MOTE_SHAPE_STAR, .outline = 1},
    {"20,000 tumbling snowflakes", SNOW},
    {"20,000 tumbling snowflakes, depth of field", SNOW, .look.focus = {1200, 1400, 0.02f, 16}},
    {"1,000 planes of 256 px in perspective", SMOKE, .geometry = PLANES, .perspective = true},
    {"2,000 plain trails of 50 triangles", TRAILS, .shape = MOTE_SHAPE_SQUARE},
    {"2,000 glowing trails of 50 triangles", TRAILS, .shape = MOTE_SHAPE_GLOW},
    {"Empty"},
    {"Dots", DOTS},
    {"Dots, straight alpha", DOTS, .transparent = true},
    {"Dots, 16 bits", DOTS, .format = MOTE_PIXELS_RGBA16},
    {"Dots, linear light and ACES", DOTS, .look = {.linear = true, .tone_map = MOTE_TONE_MAP_ACES}},
    {"Dots, bloom", DOTS, .look.bloom = {.strength = 1}},
    {"Dots, persistent canvas", DOTS, .look = {.persist = true}},
    {"Dots, supersampled 2x2", DOTS, .supersample = 2},
};
const size_t scene_count = MOTE_COUNT_OF(scenes);

static void *need_memory(const void *block)
{
    if (!block) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return (void *)block;
}

static float random_between(uint32_t *counter, float low, float high)
{
    return low + (high - low) * (float)(mote_mix(++*counter) >> 8) * 0x1p-24f;
}

static mote_rgba8 random_color(uint32_t *counter)
{
    uint32_t bits = mote_mix(++*counter);
    return (mote_rgba8){bits & 255, bits >> 8 & 255, bits >> 16 & 255, 64 + (bits >> 25)};
}

// A mottled round puff that reaches the middle of each side.
static const mote_texture *make_texture(mote_arena *arena, const scene *recipe)
{
    int side = recipe->texture_side;
    bool full_color = recipe->full_color;
    uint8_t *pixels = need_memory(mote_arena_alloc(arena, (size_t)side * side, 4));
    for (int i = 0; i < side * side; i++) {
        int column = i % side, row = i / side;
        float x = (column + 0.5f) * 2 / side - 1, y = (row + 0.5f) * 2 / side - 1;
        float alpha = fmaxf(1 - x * x - y * y, recipe->fills_corners ? 0.2f : 0) *
                      (0.8f + 0.2f * sinf(9 * x) * sinf(7 * y));
        for (int channel = 0; channel < 4; channel++) {
            float tint =
                full_color && channel < 3 ? 0.6f + 0.4f * sinf(3 * x + 2 * y + 2 * channel) : 1;
            pixels[i * 4 + channel] = (uint8_t)(255 * alpha * tint + 0.5f);
        }
    }
    mote_texture texture = {1, side, side, pixels};
    return need_memory(mote_arena_copy(arena, &texture, 1, sizeof texture));
}

static mote_sprite random_sprite(const scene *recipe, uint32_t *counter)
{
    mote_sprite sprite = {0};
    sprite.position.x = random_between(counter, -SCENE_WIDTH / 2.0f, SCENE_WIDTH / 2.0f);
    sprite.position.y = random_between(counter, -SCENE_HEIGHT / 2.0f, SCENE_HEIGHT / 2.0f);
    sprite.position.z = recipe->perspective ? random_between(counter, -500, 500) : 0;
    sprite.rotation = random_between(counter, 0, 360);
    sprite.width = sprite.height = random_between(counter, recipe->smallest, recipe->largest);
    sprite.color = random_color(counter);
    return sprite;
}

static const mote_axes *make_axes(mote_arena *arena, int count, uint32_t *counter)
{
    mote_axes *axes = need_memory(mote_arena_alloc(arena, (size_t)count, sizeof *axes));
    for (int i = 0; i < count; i++) {
        float turn = random_between(counter, 0, FULL_TURN);
        float tilt = random_between(counter, 0, FULL_TURN);
        axes[i].right = (mote_vec3){cosf(turn), sinf(turn), 0};
        axes[i].up = (mote_vec3){-sinf(turn) * cosf(tilt), cosf(turn) * cosf(tilt), sinf(tilt)};
    }
    return axes;
}

// A curved, tapering trail from each sprite.
static mote_mesh make_trails(mote_arena *arena, const mote_sprite *heads, size_t count)
{
    static const uint32_t quad[6] = {0, 1, 2, 2, 1, 3};
    mote_vertex *vertices =
        need_memory(mote_arena_alloc(arena, count * RIBBON_POINTS, 2 * sizeof *vertices));
    uint32_t *indices = need_memory(mote_arena_alloc(arena, count * RIBBON_POINTS, sizeof quad));
    mote_mesh mesh = {vertices, indices};
    for (const mote_sprite *head = heads; head < heads + count; head++) {
        mote_vec3 at = head->position;
        for (int point = 0; point < RIBBON_POINTS; point++) {
            float u = (float)point / (RIBBON_POINTS - 1), angle = head->rotation + u;
            for (int i = 0; point + 1 < RIBBON_POINTS && i < 6; i++)
                indices[mesh.index_count++] = (uint32_t)mesh.vertex_count + quad[i];
            for (int side = 0; side < 2; side++) {
                float out = head->width * (1 - u) * (side - 0.5f);
                vertices[mesh.vertex_count++] = (mote_vertex){
                    {at.x + out * sinf(angle), at.y - out * cosf(angle)}, u, side, head->color};
            }
            at.x += RIBBON_STEP * cosf(angle);
            at.y += RIBBON_STEP * sinf(angle);
        }
    }
    return mesh;
}

mote_draw_list build_scene(mote_arena *arena, const scene *recipe)
{
    static const mote_frame whole = {0, 0, 1, 1};
    mote_material *material = need_memory(mote_arena_alloc(arena, 1, sizeof *material));
    *material = (mote_material){
        .texture = recipe->texture_side ? make_texture(arena, recipe)
                                        : need_memory(mote_texture_of_shape(arena, recipe->shape)),
        .shape = recipe->shape,
        .blend = recipe->blend,
        .frames = &whole,
        .frame_count = 1,
        .intensity = 1,
        .outline_width = recipe->outline,
        .outline_color = {0, 0, 0, 1}};

    uint32_t counter = 0;
    size_t count = (size_t)recipe->count;
    mote_sprite *sprites = need_memory(mote_arena_alloc(arena, count, sizeof *sprites));
    for (size_t i = 0; i < count; i++)
        sprites[i] = random_sprite(recipe, &counter);
    mote_batch *batch = need_memory(mote_arena_alloc(arena, 1, sizeof *batch));
    if (recipe->geometry == RIBBONS)
        *batch = (mote_batch){material, .ribbons = make_trails(arena, sprites, count)};
    else
        *batch = (mote_batch){material, .sprites = sprites, .sprite_count = count};
    if (recipe->geometry == PLANES)
        batch->axes = make_axes(arena, recipe->count, &counter);

    float half_height = SCENE_HEIGHT / 2.0f / (recipe->perspective ? EYE_DISTANCE : 1);
    mote_view view = {{0, 0, EYE_DISTANCE}, {1, 0, 0},   {0, 1, 0}, {0, 0, -1},
                      recipe->perspective,  half_height, 1};
    return (mote_draw_list){batch, 1, view};
}
