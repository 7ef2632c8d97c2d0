// libGDX 2D effects. A particle there has no velocity: it follows curves of speed and heading, and
// its wind and gravity are velocities too.
#include "import/gdx.h"

#include <math.h>
#include <string.h>

typedef struct gdx_translation {
    mote_importer *importer;
    mote_gdx_emitter from;
    mote_emitter_draft to;
    const char *clock; // an expression for the share of a particle's life that has passed
    const char *over;  // the same as a value, or NULL if it is plain t
    bool leaves_edge;  // particles head out of the ellipse, whatever their angle
} gdx_translation;

static const char *over_life(gdx_translation *job, const mote_gdx_value *value)
{
    return mote_gdx_value_text(job->importer, value, job->over, -INFINITY);
}

static bool is_nothing(const mote_gdx_value *value)
{
    return mote_gdx_is_constant(value) && mote_round_tidily(mote_gdx_mean(value, 0)) == 0;
}

static void translate_life(gdx_translation *job)
{
    mote_importer *importer = job->importer;
    mote_gdx_value life = mote_scale_gdx_value(job->from.life, 0.001),
                   offset = mote_scale_gdx_value(job->from.life_offset, 0.001);
    job->to.life = mote_gdx_value_text(importer, &life, NULL, 0);
    if (is_nothing(&offset))
        return;
    // Particles are born part of the way through their curves.
    mote_add_attribute(importer, &job->to, "whole_life", job->to.life);
    mote_add_attribute(importer, &job->to, "head_start",
                       mote_gdx_value_text(importer, &offset, NULL, 0));
    mote_add_attribute(importer, &job->to, "skipped",
                       "\"saturate(head_start / max(whole_life, 0.001))\"");
    job->to.life = "\"whole_life * (1 - skipped)\"";
    job->clock = "mix(skipped, 1, t)";
    job->over = mote_string_value(importer, job->clock);
}

// A rectangle or an ellipse is the same if a side is negative.
static const char *extent_value(gdx_translation *job, mote_gdx_value side, double factor)
{
    bool negative = mote_gdx_mean(&side, 0) + mote_gdx_mean(&side, 1) < 0;
    side = mote_scale_gdx_value(side, negative ? -factor : factor);
    return mote_gdx_value_text(job->importer, &side, NULL, 0);
}

static const char *ellipse_value(gdx_translation *job)
{
    const mote_gdx_emitter *from = &job->from;
    const char *across = extent_value(job, from->width, 0.5),
               *up = extent_value(job, from->height, 0.5);
    bool round = strcmp(across, up) == 0 && !strstr(across, "random");
    // Its "top" is the lower half.
    bool half = from->edges && strcmp(from->side, "both") != 0,
         lower = half && strcmp(from->side, "top") == 0;
    job->leaves_edge = from->edges && !from->angle.animated;
    return MOTE_OBJECT(job->importer, "type", "\"circle\"", "radius", round ? across : NULL,
                       "scale", round ? NULL : MOTE_LIST(job->importer, across, up), "edge",
                       from->edges ? "true" : NULL, "arc", half ? "180" : NULL, "rotation",
                       lower ? "[0, 0, 180]" : NULL);
}

static void translate_shape(gdx_translation *job)
{
    mote_importer *importer = job->importer;
    const mote_gdx_emitter *from = &job->from;
    job->to.position = mote_vector_value(importer, mote_random_value(importer, from->x_offset.low),
                                         mote_random_value(importer, from->y_offset.low));
    int empty_sides = is_nothing(&from->width) + is_nothing(&from->height);
    if (strcmp(from->shape, "ellipse") == 0 && empty_sides == 0)
        job->to.shape = ellipse_value(job);
    else if (strcmp(from->shape, "square") == 0 && empty_sides < 2)
        job->to.shape = MOTE_OBJECT(importer, "type", "\"box\"", "size",
                                    MOTE_LIST(importer, extent_value(job, from->width, 1),
                                              extent_value(job, from->height, 1)));
    else if (strcmp(from->shape, "line") == 0 && empty_sides < 2)
        job->to.shape = MOTE_OBJECT(
            importer, "type", "\"line\"", "from", "[0, 0]", "to",
            MOTE_LIST(importer, mote_gdx_value_text(importer, &from->width, NULL, -INFINITY),
                      mote_gdx_value_text(importer, &from->height, NULL, -INFINITY)));
}

// When `aligned` adds the heading to the rotation depends on which of them are animated.
static void translate_rotation(gdx_translation *job)
{
    mote_gdx_emitter *from = &job->from;
    job->to.rotation = over_life(job, &from->rotation);
    bool aligned = from->velocity.active
                       ? !from->angle.animated || from->rotation.animated
                       : from->rotation.active && !from->rotation.animated && !from->angle.animated;
    if (!from->aligned || !aligned)
        return;
    const char *heading = "\"degrees(atan2(normal.y, normal.x))\"";
    if (!job->leaves_edge || !from->velocity.active) {
        mote_pin_gdx_value(job->importer, &job->to, &from->angle, "angle");
        heading = over_life(job, &from->angle);
    }
    job->to.rotation = mote_sum_value(job->importer, job->to.rotation, heading);
}

// A term for what the value is when a particle with a head start is born.
static const char *at_head_start(gdx_translation *job, mote_gdx_value *value, const char *name)
{
    mote_importer *importer = job->importer;
    mote_pin_gdx_value(importer, &job->to, value, name);
    if (mote_gdx_is_level(value))
        return value->low_value ? name : over_life(job, value);
    const char *first = mote_print(importer, "first_%s", name);
    mote_add_attribute(importer, &job->to, first,
                       mote_gdx_value_text(importer, value, "\"skipped\"", -INFINITY));
    return first;
}

// libGDX covers the head start in one straight move.
static void translate_head_start(gdx_translation *job)
{
    mote_gdx_emitter *from = &job->from;
    const char *way = job->leaves_edge ? "normal"
                                       : mote_print(job->importer, "heading(%s)",
                                                    at_head_start(job, &from->angle, "angle"));
    const char *speed = at_head_start(job, &from->velocity, "speed");
    const char *wind = at_head_start(job, &from->wind, "wind");
    const char *gravity = at_head_start(job, &from->gravity, "gravity");
    job->to.birth =
        mote_print(job->importer, "\"position += (%s * %s + [%s, %s]) * whole_life * skipped\"",
                   way, speed, wind, gravity);
}

// Sets the launch, and returns the force that goes with it, if any.
static const char *translate_flight(gdx_translation *job)
{
    mote_importer *importer = job->importer;
    const mote_gdx_value *angle = &job->from.angle, *speed = &job->from.velocity;
    mote_interval interval;
    if (is_nothing(speed))
        return NULL;
    if (job->leaves_edge)
        job->to.direction = "\"normal\"";
    else if (mote_gdx_is_level(angle) && angle->low_value)
        job->to.direction = "\"heading(angle)\"";
    else if (mote_gdx_is_level(angle) && mote_gdx_interval(angle, &interval))
        mote_aim(importer, &job->to, interval);
    else if (mote_gdx_is_level(angle)) {
        mote_add_attribute(importer, &job->to, "angle", over_life(job, angle));
        job->to.direction = "\"heading(angle)\"";
    } else
        return MOTE_OBJECT(importer, "type", "\"course\"", "angle", over_life(job, angle), "speed",
                           over_life(job, speed));

    const char *factor = over_life(job, speed);
    job->to.speed = mote_gdx_is_level(speed) ? factor : "1";
    if (mote_gdx_is_level(speed))
        return NULL;
    if (mote_is_zero(speed->low)) {
        job->to.speed =
            speed->high_value ? speed->high_value : mote_random_value(importer, speed->high);
        factor = mote_track_value(importer, speed->scaling, (mote_curve_style){.over = job->over});
    }
    return MOTE_OBJECT(importer, "type", "\"speed_scale\"", "factor", factor);
}

static void translate_motion(gdx_translation *job)
{
    mote_importer *importer = job->importer;
    const mote_gdx_emitter *from = &job->from;
    if (!from->velocity.active) // wind and gravity are off with it
        return;
    if (job->over)
        translate_head_start(job);
    const char *flight = translate_flight(job);
    const char *drift =
        mote_vector_value(importer, over_life(job, &from->wind), over_life(job, &from->gravity));
    if (!flight && mote_gdx_is_level(&from->wind) && mote_gdx_is_level(&from->gravity))
        job->to.velocity = drift;
    else
        job->to.forces =
            MOTE_LIST(importer, flight,
                      drift ? MOTE_OBJECT(importer, "type", "\"drift\"", "velocity", drift) : NULL);
}

static void translate_looks(gdx_translation *job)
{
    mote_importer *importer = job->importer;
    const mote_gdx_emitter *from = &job->from;
    mote_emitter_draft *to = &job->to;
    const char *frame = "picture";
    mote_frame_fit fit = MOTE_FIT_EACH_WIDTH;
    if (strcmp(from->sprite_mode, "animated") == 0) {
        frame = mote_print(importer, "floor(%s * %zu)", job->clock, from->images.count);
        to->frame = job->over ? mote_string_value(importer, frame) : NULL;
        fit = from->y_scale.active ? MOTE_FIT_FIRST_SIZE : MOTE_FIT_FIRST_WIDTH;
    } else if (from->images.count > 1) {
        to->frame =
            mote_add_attribute(importer, to, frame,
                               mote_print(importer, "\"floor(random(%zu))\"", from->images.count));
    }
    to->size = over_life(job, &from->x_scale);
    if (from->y_scale.active)
        to->size = MOTE_LIST(importer, to->size, over_life(job, &from->y_scale));
    if (!from->y_scale.active || fit == MOTE_FIT_FIRST_SIZE)
        to->size = mote_product_value(importer, to->size,
                                      mote_frame_size_value(importer, &from->images, fit, frame));
    to->color = mote_track_value(importer, from->tint,
                                 (mote_curve_style){.colors = true, .over = job->over});
    to->alpha = over_life(job, &from->transparency);
    to->blend = from->additive ? "\"add\"" : NULL;
    to->premultiplied = from->premultiplied ? "true" : NULL;
    mote_draw_with(importer, to, &from->images);
}

// Its names may be empty or repeated, and ours may not.
static const char *unused_name(mote_importer *importer, const char *wanted, const char **names,
                               int count)
{
    const char *name = wanted = wanted[0] ? mote_printable(importer, wanted) : "emitter";
    for (int i = 0, number = 2; i < count && !importer->source.failed; i++)
        if (strcmp(names[i], name) == 0) {
            name = mote_print(importer, "%s %d", wanted, number++);
            i = -1;
        }
    return names[count] = name;
}

const char *mote_translate_gdx(mote_importer *importer)
{
    const char *names[MOTE_MAX_EMITTERS];
    size_t offset = 0;
    for (int count = 0; !importer->source.failed; count++) {
        gdx_translation job = {importer, .clock = "t"};
        if (!mote_read_gdx_emitter(importer, &offset, &job.from))
            break;
        if (count == MOTE_MAX_EMITTERS) {
            mote_refuse(importer, MOTE_ERROR_LIMIT, "it has more than %d emitters",
                        MOTE_MAX_EMITTERS);
            break;
        }
        job.to.name =
            mote_string_value(importer, unused_name(importer, job.from.name, names, count));
        job.to.space = job.from.attached ? "\"local\"" : NULL;
        if (strcmp(job.from.shape, "point") == 0)
            job.from.width = job.from.height = mote_scale_gdx_value(job.from.width, 0);
        mote_translate_gdx_emission(importer, &job.from, &job.to);
        translate_life(&job);
        translate_shape(&job);
        translate_rotation(&job);
        translate_motion(&job);
        translate_looks(&job);
        mote_add_emitter(importer, &job.to);
    }
    return "libGDX";
}
