// Where PixiJS particles are born.
#include "import/pixi.h"

#include <math.h>

// Separate chains become one line, of which `along` skips the joins.
typedef struct joined_chains {
    mote_text points;
    mote_track_key joins[MOTE_MAX_CURVE_KEYS + 2]; // length of the chains; length of the line
    size_t join_keys, point_count;
    double x, y, chain_length, line_length;
} joined_chains;

static void add_join_key(joined_chains *line)
{
    line->joins[line->join_keys++] = (mote_track_key){line->chain_length, {line->line_length}};
}

static void add_chain(const mote_pixi *pixi, joined_chains *line, const mote_json *chain)
{
    if (line->point_count + chain->count > MOTE_MAX_CURVE_KEYS) {
        mote_fail_at(&pixi->importer->source, MOTE_ERROR_LIMIT, chain->offset,
                     "the chains may have at most %d points", MOTE_MAX_CURVE_KEYS);
        return;
    }
    MOTE_EACH_CHILD (point, chain->count > 1 ? chain : NULL) {
        double x = mote_round_tidily(mote_pixi_number(pixi, point, "x", 0));
        double y = mote_round_tidily(-mote_pixi_number(pixi, point, "y", 0));
        double step = line->point_count
                          ? sqrt((x - line->x) * (x - line->x) + (y - line->y) * (y - line->y))
                          : 0;
        if (line->point_count && !point->place && step == 0)
            continue;
        bool jumps = line->point_count && !point->place;
        if (jumps)
            add_join_key(line);
        line->line_length += step;
        line->chain_length += point->place ? step : 0;
        if (jumps || !line->point_count)
            add_join_key(line);
        mote_text_format(&line->points, "%s%s", line->point_count++ ? ", " : "[",
                         mote_pair_value(pixi->importer, x, y));
        line->x = x;
        line->y = y;
    }
}

static const char *chain_value(const mote_pixi *pixi)
{
    mote_importer *importer = pixi->importer;
    joined_chains line = {{importer->arena->allocator}};
    const mote_json *first = pixi->shape ? pixi->shape->first : NULL;
    if (first && first->type != MOTE_JSON_ARRAY)
        add_chain(pixi, &line, pixi->shape);
    else
        MOTE_EACH_CHILD (chain, pixi->shape)
            add_chain(pixi, &line, chain);
    add_join_key(&line);
    mote_text_append(&line.points, "]", 1);
    const char *points = mote_keep_text(importer, &line.points);
    if (line.point_count < 2)
        return NULL;
    bool has_joins = line.join_keys > 2 && line.chain_length > 0;
    for (size_t i = 0; has_joins && i < line.join_keys; i++) {
        line.joins[i].time /= line.chain_length;
        line.joins[i].value[0] /= line.line_length;
    }
    return MOTE_OBJECT(importer, "type", "\"polyline\"", "points", points, "along",
                       has_joins
                           ? mote_track_value(importer, (mote_track){line.joins, line.join_keys},
                                              (mote_curve_style){.over = "\"random()\""})
                           : NULL);
}

static const char *burst_angle(const mote_pixi *pixi, const char *place_in_wave)
{
    if (pixi->burst_spacing == 0)
        return "random(360)";
    if (!place_in_wave)
        return mote_number_value(pixi->importer, -pixi->burst_start);
    return mote_print(pixi->importer, "%s * %s%s", place_in_wave, MOTE_TIDY(-pixi->burst_spacing),
                      pixi->burst_start == 0
                          ? ""
                          : mote_print(pixi->importer, " %c %s", pixi->burst_start > 0 ? '-' : '+',
                                       MOTE_TIDY(fabs(pixi->burst_start))));
}

const char *mote_translate_pixi_spawn(const mote_pixi *pixi, mote_emitter_draft *draft,
                                      const char *place_in_wave)
{
    mote_importer *importer = pixi->importer;
    const mote_json *offset = mote_json_get(pixi->root, "pos");
    double x = mote_pixi_number(pixi, offset, "x", 0), y = mote_pixi_number(pixi, offset, "y", 0);
    if (pixi->spawn == MOTE_PIXI_RECTANGLE || pixi->spawn == MOTE_PIXI_TORUS) {
        x += mote_pixi_number(pixi, pixi->shape, "x", 0);
        y += mote_pixi_number(pixi, pixi->shape, "y", 0);
    }
    const char *angle = NULL, *outward = NULL;
    if (pixi->spawn == MOTE_PIXI_RECTANGLE) {
        double width = mote_pixi_number(pixi, pixi->shape, "w", 0),
               height = mote_pixi_number(pixi, pixi->shape, "h", 0);
        x += width / 2;
        y += height / 2;
        if (width != 0 || height != 0)
            draft->shape = MOTE_OBJECT(importer, "type", "\"box\"", "size",
                                       mote_pair_value(importer, fabs(width), fabs(height)));
    } else if (pixi->spawn == MOTE_PIXI_CHAIN) {
        draft->shape = chain_value(pixi);
    } else if (pixi->spawn == MOTE_PIXI_TORUS && !pixi->faces_outward && pixi->radius.min >= 0) {
        // The radius is uniform, so the middle is denser than in a disc.
        if (!mote_is_zero(pixi->radius))
            draft->shape = MOTE_OBJECT(importer, "type", "\"circle\"", "edge", "true", "radius",
                                       mote_random_value(importer, pixi->radius));
    } else if (pixi->spawn != MOTE_PIXI_POINT) {
        angle = pixi->spawn == MOTE_PIXI_BURST ? burst_angle(pixi, place_in_wave) : "random(360)";
        if (!mote_is_zero(pixi->radius)) {
            mote_add_attribute(importer, draft, "bearing", mote_string_value(importer, angle));
            angle = pixi->spawn == MOTE_PIXI_BURST || pixi->faces_outward ? "bearing" : NULL;
            outward = mote_print(importer, "\"heading(bearing) * %s\"",
                                 mote_random_term(importer, pixi->radius));
        }
    }
    draft->position =
        mote_sum_value(importer, outward, mote_unless(mote_pair_value(importer, x, -y), "[0, 0]"));
    return angle;
}
