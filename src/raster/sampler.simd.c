// Texture sampling, and the sprites that are drawn from their pictures.
#include "raster/blend.h"

// From a place in the sprite to 256ths of a texel.
typedef struct texel_map {
    float u_scale, u_offset, v_scale, v_offset, last_u, last_v;
    int32_t width;
} texel_map;

SIMD_INLINE texel_map map_texels(const raster_mip *mip, bool nearest)
{
    float half_u = 128.0f * mip->width, half_v = 128.0f * mip->height, centre = nearest ? 0 : 128;
    return (texel_map){half_u,           half_u - centre,  -half_v,   half_v - centre,
                       2 * half_u - 256, 2 * half_v - 256, mip->width};
}

SIMD_INLINE void locate_texels(raster_run *run, int at, texel_map map, bool nearest, vf u, vf v)
{
    vi whole_u = vf_truncate(vf_clamp(u, 0, map.last_u));
    vi whole_v = vf_truncate(vf_clamp(v, 0, map.last_v));
    vi_store(run->texel + at, (whole_v >> 8) * map.width + (whole_u >> 8));
    vi_store(run->u + at, nearest ? whole_u & ~255 : whole_u);
    vi_store(run->v + at, nearest ? whole_v & ~255 : whole_v);
}

// In BILINEAR_UNITs.
SIMD_INLINE lanes_color filter_texels(const raster_run *run, int at, const uint8_t *texels,
                                      int channels)
{
    bilinear_weights weights = weigh_bilinear(vi_load(run->u + at), vi_load(run->v + at));
    if (channels == 1) {
        vf alpha = filter_bilinear(vi_fetch(texels, run->texel + at), weights);
        return (lanes_color){alpha, alpha, alpha, alpha};
    }
    vi words[4];
    fetch_color_texels(texels, run->texel + at, words);
    return (lanes_color){filter_bilinear(words[0], weights), filter_bilinear(words[1], weights),
                         filter_bilinear(words[2], weights), filter_bilinear(words[3], weights)};
}

SIMD_INLINE void add_tap_to_source(raster_run *run, raster_tap tap, int channels, bool first)
{
    const uint8_t *texels = tap.mip->texels;
    float weight = tap.weight / BILINEAR_UNIT;
    for (int at = 0, end = run->count * STAMP_SAMPLES; at < end; at += LANES) {
        lanes_color color = scale_color(filter_texels(run, at, texels, channels),
                                        vf_load(run->coverage + at) * weight);
        vf values[4] = {color.r, color.g, color.b, color.a};
        for (int channel = 0; channel < channels; channel++) {
            float *sum = run->source[channel] + at;
            vf_store(sum, first ? values[channel] : vf_load(sum) + values[channel]);
        }
    }
}

// Textures hold sRGB values, premultiplied.
static void make_source_linear(raster_run *run)
{
    for (int at = 0, end = run->count * STAMP_SAMPLES; at < end; at += LANES) {
        vf alpha = vf_splat(1e-20f);
        for (int channel = 0; channel < 4; channel++)
            alpha = vf_max(vf_load(run->source[channel] + at), alpha);
        vf inverse = 1.0f / alpha;
        for (int channel = 0; channel < 3; channel++) {
            float *value = run->source[channel] + at;
            vf_store(value, srgb_to_linear(vf_load(value) * inverse) * alpha);
        }
    }
}

void sample_run(raster_tile *tile, const raster_taps *taps)
{
    raster_run *run = &tile->run;
    bool nearest = tile->paint->material->nearest;
    for (int i = 0; i < taps->count; i++) {
        texel_map map = map_texels(taps->items[i].mip, nearest);
        for (int at = 0, end = run->count * STAMP_SAMPLES; at < end; at += LANES)
            locate_texels(run, at, map, nearest, vf_load(run->x + at) * map.u_scale + map.u_offset,
                          vf_load(run->y + at) * map.v_scale + map.v_offset);
        if (taps->channels == 1)
            add_tap_to_source(run, taps->items[i], 1, i == 0);
        else
            add_tap_to_source(run, taps->items[i], 4, i == 0);
    }
    if (taps->channels == 4 && tile->frame->look.linear)
        make_source_linear(run);
}

SIMD_INLINE void cover_edges(raster_run *run, raster_line x, raster_line y, float x_size,
                             float y_size)
{
    stepped_line across, up;
    step_line(run, scale_line(x, x_size, 0), &across);
    step_line(run, scale_line(y, y_size, 0), &up);
    for (int stamp = 0, count = run->count; stamp < count; stamp++)
        for (int cell = 0; cell < STAMP_CELLS; cell++)
            vf_store(run->coverage + stamp * STAMP_SAMPLES + cell * LANES,
                     slab_coverage(line_in_cell(&across, stamp, cell), vf_splat(x_size)) *
                         slab_coverage(line_in_cell(&up, stamp, cell), vf_splat(y_size)));
}

SIMD_INLINE void locate_tap(raster_tile *tile, const raster_mip *mip, raster_line x, raster_line y,
                            bool nearest)
{
    raster_run *run = &tile->run;
    texel_map map = map_texels(mip, nearest);
    stepped_line u, v;
    step_line(run, scale_line(x, map.u_scale, map.u_offset), &u);
    step_line(run, scale_line(y, map.v_scale, map.v_offset), &v);
    for (int stamp = 0, count = run->count; stamp < count; stamp++)
        for (int cell = 0; cell < STAMP_CELLS; cell++)
            locate_texels(run, stamp * STAMP_SAMPLES + cell * LANES, map, nearest,
                          line_in_cell(&u, stamp, cell), line_in_cell(&v, stamp, cell));
}

// Filters and blends in one pass, for the usual sprite that has one tap.
SIMD_INLINE void blend_tap(raster_blend blend, raster_tile *tile, const uint8_t *texels,
                           int channels, bool covered, lanes_color color)
{
    const raster_run *run = &tile->run;
    vf ceiling = vf_splat(tile->frame->ceiling);
    for (int stamp = 0, count = run->count; stamp < count; stamp++) {
        float *corner = tile->canvas + run->offset[stamp];
        for (int cell = 0; cell < STAMP_CELLS; cell++) {
            int at = stamp * STAMP_SAMPLES + cell * LANES;
            lanes_color source = filter_texels(run, at, texels, channels);
            if (covered)
                source = scale_color(source, vf_load(run->coverage + at));
            blend_cell(corner + stamp_cell_offset(cell), blend, ceiling,
                       multiply_colors(source, color));
        }
    }
}

static void blend_only_tap(raster_tile *tile, const raster_taps *taps, bool covered,
                           const float *tint)
{
    const uint8_t *texels = taps->items->mip->texels;
    lanes_color color =
        scale_color(splat_color(tint), vf_splat(taps->items->weight / BILINEAR_UNIT));
    raster_blend blend = tile->paint->blend;
    if (taps->channels == 1)
        WITH_BLEND(blend, blend_tap, tile, texels, 1, covered, color);
    else
        WITH_BLEND(blend, blend_tap, tile, texels, 4, covered, color);
}

// Lists the stamps within an octagon about all that the taps show.
static void list_visible_stamps(raster_tile *tile, const raster_sprite *sprite,
                                const raster_taps *taps, raster_line x, raster_line y, bool covered)
{
    float x_margin = covered ? 0.5f * sprite->filter / sprite->half_width : 0;
    float y_margin = covered ? 0.5f * sprite->filter / sprite->half_height : 0;
    float reach[4] = {0};
    for (int tap = 0; tap < taps->count; tap++)
        for (int i = 0; i < 4; i++)
            reach[i] = MOTE_MAX(reach[i], taps->items[tap].mip->reach[i]);
    list_octagon(tile, sprite->box, x, y, reach, x_margin, y_margin);
}

void draw_textured(raster_tile *tile, const raster_sprite *sprite, raster_line x, raster_line y)
{
    float x_size = sprite->half_width / sprite->filter,
          y_size = sprite->half_height / sprite->filter;
    raster_taps taps;
    choose_taps(tile->paint, sprite->frame, sprite->bokeh, x_size, y_size, &taps);
    if (taps.count == 0)
        return;
    bool nearest = tile->paint->material->nearest && sprite->bokeh == 0;
    bool one_pass = taps.count == 1 && !(taps.channels == 4 && tile->frame->look.linear);
    // A picture that fades out before its rim needs no edge of its own.
    bool covered = !one_pass || !taps.items->mip->clear_rim;
    list_visible_stamps(tile, sprite, &taps, x, y, covered);

    raster_run *run = &tile->run;
    while (next_run(tile, RUN_STAMPS)) {
        if (covered)
            cover_edges(run, x, y, x_size, y_size);
        for (int i = 0; i < taps.count; i++) {
            if (nearest)
                locate_tap(tile, taps.items[i].mip, x, y, true);
            else
                locate_tap(tile, taps.items[i].mip, x, y, false);
            if (one_pass)
                blend_only_tap(tile, &taps, covered, sprite->color);
            else if (taps.channels == 1)
                add_tap_to_source(run, taps.items[i], 1, i == 0);
            else
                add_tap_to_source(run, taps.items[i], 4, i == 0);
        }
        if (one_pass)
            continue;
        if (taps.channels == 4 && tile->frame->look.linear)
            make_source_linear(run);
        blend_run(tile, taps.channels, sprite->color);
    }
}
