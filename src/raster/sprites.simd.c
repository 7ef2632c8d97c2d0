// Draws a tile's sprites, each in the cheapest way that suits it.
#include "effect/shape_formulas.h"
#include "raster/dots.h"

typedef enum sprite_kind {
    SPRITE_HIDDEN,
    SPRITE_DISC,  // a circle without an outline
    SPRITE_BLOCK, // an upright square without an outline, or a speck of any shape
    SPRITE_HARD,  // any other hard-edged shape
    SPRITE_ROUND_GLOW,
    SPRITE_GLOW,     // a stretched one
    SPRITE_TEXTURED, // drawn from its picture
} sprite_kind;

typedef struct sprite_group {
    footprint print; // in the tile's coordinates
    lanes_color color;
    vf opacity; // of the outline
    vi kind;
    vf steepness; // for draw_in_box
    lanes_box box;
} sprite_group;

// The half size, in filter widths, below which a hard shape's thinnest part would flicker, so
// that its picture serves better.
SIMD_INLINE float smallest_hard_size(const raster_paint *paint)
{
    bool outlined = paint->outline_width > 0;
    switch (paint->material->shape) {
    case MOTE_SHAPE_SQUARE:
        return 0;
    case MOTE_SHAPE_CIRCLE:
        return outlined ? 1 : 2;
    case MOTE_SHAPE_RING:
        return outlined ? 3 : 6;
    case MOTE_SHAPE_STAR:
        return outlined ? 3 : 8;
    case MOTE_SHAPE_SNOWFLAKE:
        return outlined ? 6 : 16;
    default:
        return INFINITY;
    }
}

// Turns the chosen sprites into upright squares of their own area, which then keep the same
// brightness wherever they lie between samples.
SIMD_INLINE void make_specks(const raster_paint *paint, sprite_group *group, vi specks)
{
    footprint *print = &group->print;
    float means[4][LANES];
    for (int lane = 0; lane < LANES; lane++)
        for (int channel = 0; channel < 4; channel++)
            means[channel][lane] =
                paint->pictures[(int)LANE_OF(float, print->frame, lane)].mean[channel];
    vf one = vf_splat(1), area = print->half_width * print->half_height;
    vf half = vf_max(vf_sqrt(area * vf_load(means[3])), print->filter * 0.5f);
    vf share = area / (half * half);
    lanes_color factor = {vf_select(specks, vf_load(means[0]) * share, one),
                          vf_select(specks, vf_load(means[1]) * share, one),
                          vf_select(specks, vf_load(means[2]) * share, one),
                          vf_select(specks, vf_load(means[3]) * share, one)};
    group->color = multiply_colors(group->color, factor);
    print->half_width = vf_select(specks, half, print->half_width);
    print->half_height = vf_select(specks, half, print->half_height);
    group->kind = vi_select(specks, vi_splat(SPRITE_BLOCK), group->kind);
}

// Sprites too small or too blurred to show an outline take its colour by its share of their area.
SIMD_INLINE void mix_in_outline(const raster_paint *paint, sprite_group *group)
{
    const footprint *print = &group->print;
    vf sharp = 1.0f - print->bokeh;
    vf inner = vf_saturate(1.0f - paint->outline_width / (print->half_width * sharp)) *
               vf_saturate(1.0f - paint->outline_width / (print->half_height * sharp));
    vi drawn = vi_equal(group->kind, vi_splat(SPRITE_HARD));
    inner = vf_select(drawn, vf_splat(1), inner);
    lanes_color fill = scale_color(group->color, inner);
    lanes_color rim =
        scale_color(splat_color(paint->outline_color), (1.0f - inner) * group->opacity);
    group->color = add_colors(fill, rim);
}

SIMD_INLINE void classify_sprites(const raster_paint *paint, sprite_group *group)
{
    const footprint *print = &group->print;
    vf larger = vf_max(print->half_width, print->half_height);
    vf smaller = vf_min(print->half_width, print->half_height);
    vi sharp = vf_equal(print->bokeh, vf_splat(0));
    // A large keystone's size at its centre says little of its near end.
    smaller =
        vf_max(vf_keep(print->keystone, (print->reach_x + print->reach_y) * (1.0f / 16)), smaller);
    vi hard = vf_less_equal(print->filter * smallest_hard_size(paint), smaller) & sharp;
    vi kind = vi_select(hard, vi_splat(SPRITE_HARD), vi_splat(SPRITE_TEXTURED));
    if (paint->outline_width == 0 && paint->material->shape == MOTE_SHAPE_CIRCLE) {
        kind = vi_select(print->round & sharp, vi_splat(SPRITE_DISC), kind);
    } else if (paint->outline_width == 0 && paint->material->shape == MOTE_SHAPE_SQUARE) {
        vi upright = vf_equal(vf_abs(print->right.y) + vf_abs(print->up.x), vf_splat(0));
        kind = vi_select(upright & sharp & ~print->keystone, vi_splat(SPRITE_BLOCK), kind);
    } else if (paint->smooth_glow) {
        vi glow = vi_select(print->round, vi_splat(SPRITE_ROUND_GLOW), vi_splat(SPRITE_GLOW));
        kind = vi_select(sharp & ~print->keystone, glow, kind);
    }
    group->kind = kind;
    if (paint->outline_width > 0)
        mix_in_outline(paint, group);
    vi specks = vf_less_equal(larger, print->filter * 0.5f) |
                (print->round & vf_less(larger, print->filter));
    specks &= ~print->keystone;
    if (vi_mask_bits(specks & print->visible))
        make_specks(paint, group, specks);
}

SIMD_INLINE void prepare_group(const raster_tile *tile, const uint32_t *indices,
                               sprite_group *group)
{
    const raster_paint *paint = tile->paint;
    footprint *print = &group->print;
    *print = find_footprints(tile->frame, paint, indices);
    print->x = print->x + tile->centre_x;
    print->y = print->y + tile->centre_y;
    print->frame = vf_clamp(print->frame, 0, (float)paint->material->frame_count * 0x1.fffffep-1f);
    lanes_color color = paint_colors(tile->frame, paint, print->color);
    group->color = scale_color(color, print->fade);
    group->opacity = group->color.a;
    classify_sprites(paint, group);

    group->box = box_in_tile(tile, print->x - print->reach_x, print->y - print->reach_y,
                             print->x + print->reach_x, print->y + print->reach_y);
    group->kind &= print->visible;
    vf spread = vf_select(vi_equal(group->kind, vi_splat(SPRITE_DISC)),
                          print->half_width * 2.0f * print->filter, print->filter);
    group->steepness = 1.0f / vf_select(vi_equal(group->kind, vi_splat(SPRITE_ROUND_GLOW)),
                                        print->half_width * print->half_width, spread);
}

SIMD_INLINE lanes_color color_of_lane(const sprite_group *group, int lane)
{
    const lanes_color *color = &group->color;
    return (lanes_color){
        vf_splat(LANE_OF(float, color->r, lane)), vf_splat(LANE_OF(float, color->g, lane)),
        vf_splat(LANE_OF(float, color->b, lane)), vf_splat(LANE_OF(float, color->a, lane))};
}

// Discs, round glows and blocks split into a term for x and one for y, so they go straight onto
// the cells of their box. A disc's edge is a ramp in the squared distance, which gives its exact
// area without a root.
SIMD_INLINE void draw_in_box(raster_blend blend, raster_tile *tile, const sprite_group *group,
                             int lane, sprite_kind kind)
{
    const footprint *print = &group->print;
    float x = LANE_OF(float, print->x, lane), y = LANE_OF(float, print->y, lane);
    float width = LANE_OF(float, print->half_width, lane),
          height = LANE_OF(float, print->half_height, lane);
    float steepness = LANE_OF(float, group->steepness, lane);
    lanes_color color = color_of_lane(group, lane);
    vf ceiling = vf_splat(tile->frame->ceiling);
    raster_box box = box_of_lane(&group->box, lane);
    int left = box.left & -CELL_WIDTH, top = box.top & -CELL_HEIGHT;
    vf first_columns = cell_columns() + (float)left, rows = cell_rows() + (float)top;
    float *corner =
        tile->canvas + top * (CELL_ROW_FLOATS / CELL_HEIGHT) + left * (CELL_FLOATS / CELL_WIDTH);
    for (int row = top; row <= box.bottom; row += CELL_HEIGHT) {
        vf dy = rows - y, columns = first_columns;
        vf of_y = kind == SPRITE_DISC ? (width * width - dy * dy) * steepness + 0.5f
                  : kind == SPRITE_ROUND_GLOW
                      ? dy * dy
                      : vf_saturate((height - vf_abs(dy)) * steepness + 0.5f);
        float *cell = corner;
        for (int column = left; column <= box.right; column += CELL_WIDTH, cell += CELL_FLOATS) {
            vf dx = columns - x;
            vf coverage = kind == SPRITE_DISC ? vf_saturate(of_y - dx * dx * steepness)
                          : kind == SPRITE_ROUND_GLOW
                              ? glow_alpha((dx * dx + of_y) * steepness)
                              : vf_saturate((width - vf_abs(dx)) * steepness + 0.5f) * of_y;
            blend_cell(cell, blend, ceiling, scale_color(color, coverage));
            columns = columns + (float)CELL_WIDTH;
        }
        rows = rows + (float)CELL_HEIGHT;
        corner += CELL_ROW_FLOATS;
    }
}

SIMD_INLINE raster_line line_along(const raster_sprite *sprite, float x, float y, float half_size)
{
    return scale_line((raster_line){x, y, -(x * sprite->x + y * sprite->y)}, 1 / half_size, 0);
}

static void draw_in_stamps(raster_tile *tile, const sprite_group *group, int lane, uint32_t index)
{
#define LANE(field) LANE_OF(float, group->field, lane)
    raster_sprite sprite = {
        LANE(print.x),          LANE(print.y),
        LANE(print.right.x),    LANE(print.right.y),
        LANE(print.up.x),       LANE(print.up.y),
        LANE(print.half_width), LANE(print.half_height),
        LANE(print.filter),     LANE(print.bokeh),
        LANE(print.frame),      LANE(print.reach_x),
        LANE(print.reach_y),    {LANE(color.r), LANE(color.g), LANE(color.b), LANE(color.a)},
        LANE(opacity),          box_of_lane(&group->box, lane)};
#undef LANE
    int kind = LANE_OF(int32_t, group->kind, lane);
    if (LANE_OF(int32_t, group->print.keystone, lane)) {
        draw_keystone(tile, &sprite, index, kind == SPRITE_HARD);
        return;
    }
    raster_line x = line_along(&sprite, sprite.right_x, sprite.right_y, sprite.half_width);
    raster_line y = line_along(&sprite, sprite.up_x, sprite.up_y, sprite.half_height);
    if (kind == SPRITE_HARD)
        draw_hard(tile, &sprite, x, y);
    else if (kind == SPRITE_GLOW)
        draw_glow(tile, &sprite, x, y);
    else
        draw_textured(tile, &sprite, x, y);
}

static void draw_lane(raster_tile *tile, const sprite_group *group, int lane, uint32_t index)
{
    int kind = LANE_OF(int32_t, group->kind, lane);
    if (kind == SPRITE_DISC)
        WITH_BLEND(tile->paint->blend, draw_in_box, tile, group, lane, SPRITE_DISC);
    else if (kind == SPRITE_ROUND_GLOW)
        WITH_BLEND(tile->paint->blend, draw_in_box, tile, group, lane, SPRITE_ROUND_GLOW);
    else if (kind == SPRITE_BLOCK)
        WITH_BLEND(tile->paint->blend, draw_in_box, tile, group, lane, SPRITE_BLOCK);
    else if (kind != SPRITE_HIDDEN)
        draw_in_stamps(tile, group, lane, index);
}

// Draws the chunk's sprites from `first` on, at most LANES, of which some may be dots.
static void draw_group(raster_tile *tile, const uint32_t *indices, int first, int count,
                       const dot_chunk *chunk)
{
    sprite_group group;
    prepare_group(tile, indices + first, &group);
    for (int lane = 0; lane < MOTE_MIN(count - first, LANES); lane++) {
        if (chunk->dots >> (first + lane) & 1)
            draw_dot(tile->paint->blend, tile, chunk, first + lane);
        else
            draw_lane(tile, &group, lane, indices[first + lane]);
    }
}

// Meanwhile fetches the sprites of the next chunk.
SIMD_INLINE void draw_only_dots(raster_blend blend, raster_tile *tile, const dot_chunk *chunk,
                                int first, int end, const uint32_t *coming)
{
    const mote_sprite *sprites = tile->paint->batch->sprites;
    for (int dot = first; dot < end; dot++) {
        MOTE_PREFETCH(&sprites[coming[dot]]);
        draw_dot(blend, tile, chunk, dot);
    }
}

static void draw_chunk(raster_tile *tile, const uint32_t *indices, int count,
                       const uint32_t *coming)
{
    const raster_paint *paint = tile->paint;
    dot_chunk chunk;
    chunk.dots = chunk.specks = 0;
    for (int at = 0; paint->allows_dots && at < count; at += LANES)
        prepare_dots(tile, indices + at, &chunk, at);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && (chunk.dots >> end & ALL_LANES) == ALL_LANES)
            end += LANES;
        if (end > first) {
            WITH_BLEND(paint->blend, draw_only_dots, tile, &chunk, first, MOTE_MIN(end, count),
                       coming);
            continue;
        }
        end += LANES;
        for (int i = first; i < MOTE_MIN(end, count); i++)
            MOTE_PREFETCH(&paint->batch->sprites[coming[i]]);
        draw_group(tile, indices, first, count, &chunk);
    }
}

void draw_sprites(raster_tile *tile, const uint32_t *indices, int count)
{
    for (int first = 0; first < count; first += DOT_CHUNK) {
        int length = MOTE_MIN(count - first, DOT_CHUNK);
        draw_chunk(tile, indices + first, length,
                   indices + MOTE_MIN(first + DOT_CHUNK, count - length));
    }
}
