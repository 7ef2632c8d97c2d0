// Particle Designer's one emitter. The runtimes disagree, so each container follows its own.
#include "import/designer.h"

#include "import/track.h"

#include <math.h>
#include <string.h>

#define STARLING_MOST_PARTICLES 16383
#define STARLING_SHORTEST_LIFE 0.01
#define STARLING_SMALLEST_SIZE 0.1
#define SOLAR_DEFAULT_LIFE 0.05
#define SMALL_POOL 20 // in which one particle more or less shows
#define SCREEN_HEIGHT 1000
#define REACH_STEPS 500
#define SAME_AS_START (-1) // an end size or radius, in cocos2d-x

static mote_interval varied(mote_designer *file, const char *base_key, const char *variance_key)
{
    double base = mote_designer_number(file, base_key, 0);
    double variance = mote_designer_number(file, variance_key, 0);
    return mote_interval_of(base - variance, base + variance);
}

#define VARIED(file, key) varied((file), key, key "Variance")

// Solar2D has no negative speeds or radii.
static const char *magnitude_value(mote_designer *file, mote_interval interval)
{
    return mote_random_at_least(file->importer, interval,
                                file->runtime == MOTE_SOLAR2D ? 0 : -INFINITY);
}

static bool holds_start(mote_designer *file, const char *end_key)
{
    return file->runtime == MOTE_COCOS && mote_designer_number(file, end_key, 0) == SAME_AS_START;
}

// ---- Births ----

// It stops after the frame that passes the duration, by a clock of single precision.
static double count_frames(double duration)
{
    if (duration == -1 || duration >= 1)
        return duration < 0 ? INFINITY : floor(duration * MOTE_FOREIGN_HERTZ) + 1;
    int frames = 1;
    float step = (float)(1 / MOTE_FOREIGN_HERTZ), elapsed = step;
    for (; elapsed <= (float)duration; frames++)
        elapsed += step;
    return frames;
}

// Returns false if nothing is born.
static bool emit_like_cocos(mote_designer *file, mote_emitter_draft *draft, double count,
                            double life)
{
    mote_importer *importer = file->importer;
    double duration = mote_designer_number(file, "duration", 0), rate = count / life;
    double frames = count_frames(duration);
    if (life == 0 || frames == 1) {
        // Without a base life, every frame fills the pool.
        double born = fmin(count, floor(rate / MOTE_FOREIGN_HERTZ));
        draft->bursts = MOTE_LIST(
            importer, MOTE_OBJECT(importer, "count", mote_number_value(importer, fmax(born, 0)),
                                  "every", frames > 1 ? MOTE_FOREIGN_FRAME : NULL));
        if (frames > 1 && isfinite(frames))
            draft->duration = mote_number_value(importer, duration);
        return born >= 1;
    }
    // The first birth waits for a whole interval, which shows only if that is more than a frame.
    double delay = rate > 0 && rate < MOTE_FOREIGN_HERTZ ? 1 / rate : 0;
    if (frames < MOTE_FOREIGN_HERTZ || delay > 0)
        duration = frames / MOTE_FOREIGN_HERTZ - delay;
    draft->rate = mote_number_value(importer, fmin(fmax(rate, 0), MOTE_MAX_PARTICLES));
    draft->delay = mote_number_value(importer, delay);
    draft->duration = isfinite(frames) ? mote_number_value(importer, fmax(duration, 0)) : NULL;
    // A full pool stops its clock, so with equal lives every round has one gap.
    if (isinf(frames) && delay > 0 && count <= SMALL_POOL &&
        fabs(mote_designer_number(file, "particleLifespanVariance", 0)) < delay / 2) {
        draft->duration = mote_number_value(importer, life - delay / 2);
        draft->pause = mote_number_value(importer, delay * 1.5);
        draft->loop = "true";
    }
    return rate > 0 && (isinf(frames) || duration > 0);
}

static bool emit_like_starling(mote_designer *file, mote_emitter_draft *draft, double rate,
                               mote_interval *life)
{
    double duration = mote_designer_number(file, "duration", -1);
    if (duration > 0 && duration < 1) // it emits for whole frames
        duration = mote_count_down(duration, 1 / MOTE_FOREIGN_HERTZ) / MOTE_FOREIGN_HERTZ;
    // Those that are born dead take no room. In a dense stream they only thin it.
    if (life->min < 0 && rate >= MOTE_FOREIGN_HERTZ) {
        rate *= life->max / (life->max - life->min);
        life->min = 0;
    }
    draft->rate = mote_number_value(file->importer, rate);
    draft->duration = duration >= 0 ? mote_number_value(file->importer, duration) : NULL;
    return duration != 0;
}

static void translate_births(mote_designer *file, mote_emitter_draft *draft)
{
    mote_importer *importer = file->importer;
    double count = fmax(floor(mote_designer_number(file, "maxParticles", 0)), 0);
    double life = mote_designer_number(file, "particleLifespan", 0);
    double variance = mote_designer_number(file, "particleLifespanVariance", 0);
    if (file->runtime == MOTE_STARLING) {
        count = fmin(count, STARLING_MOST_PARTICLES);
        life = fmax(life, STARLING_SHORTEST_LIFE);
    } else if (file->runtime == MOTE_SOLAR2D) {
        count = fmax(count, 1);
        life = life == 0 ? SOLAR_DEFAULT_LIFE : life;
    }
    mote_interval lives = mote_interval_of(life - variance, life + variance);
    bool any = file->runtime == MOTE_STARLING
                   ? emit_like_starling(file, draft, count / life, &lives)
                   : emit_like_cocos(file, draft, count, life);
    draft->max = mote_number_value(importer, count);
    draft->life = mote_random_at_least(importer, lives, 0);
    if (!any || count == 0)
        mote_warn(importer, "no particle is ever born, in its own runtime either");
    double stated_rate = mote_designer_hint(file, "emissionRate");
    if (stated_rate > 0 && fabs(stated_rate * life - count) > 0.02 * count + 1)
        mote_warn(importer,
                  "'emissionRate' %s is ignored, as in cocos2d-x; Cocos Creator would use it",
                  MOTE_TIDY(stated_rate));
    if (mote_designer_hint(file, "positionType") == 2 ||
        (mote_designer_hint(file, "absolutePosition") != 0 && file->runtime == MOTE_SOLAR2D))
        draft->space = "\"local\"";
}

// ---- Motion ----

// How far a particle with a long life and otherwise average settings gets.
static double typical_reach(mote_designer *file)
{
    double outward = mote_designer_number(file, "radialAcceleration", 0),
           around = mote_designer_number(file, "tangentialAcceleration", 0),
           gravity_x = mote_designer_number(file, "gravityx", 0),
           gravity_y = mote_designer_number(file, "gravityy", 0);
    double x = 0, y = 0, vx = 0, vy = VARIED(file, "speed").max,
           dt = VARIED(file, "particleLifespan").max / REACH_STEPS;
    for (int i = 0; i < REACH_STEPS; i++) {
        double length = fmax(sqrt(x * x + y * y), 1e-9);
        vx += (gravity_x + (outward * x - around * y) / length) * dt;
        vy += (gravity_y + (outward * y + around * x) / length) * dt;
        x += vx * dt;
        y += vy * dt;
    }
    return sqrt(x * x + y * y);
}

static void translate_gravity_mode(mote_designer *file, mote_emitter_draft *draft)
{
    mote_importer *importer = file->importer;
    // cocos2d-x takes a flipped file to mean that every move is reversed.
    double sign = file->runtime == MOTE_COCOS && file->flipped ? -1 : 1;
    double up = file->runtime == MOTE_COCOS ? 1 : -1;
    double width = 2 * fabs(mote_designer_number(file, "sourcePositionVariancex", 0));
    double height = 2 * fabs(mote_designer_number(file, "sourcePositionVariancey", 0));
    if (width > 0 || height > 0)
        draft->shape = MOTE_OBJECT(importer, "type", "\"box\"", "size",
                                   mote_pair_value(importer, width, height));

    mote_interval angle = mote_scale_interval(VARIED(file, "angle"), up, 0);
    draft->speed = magnitude_value(file, VARIED(file, "speed"));
    if (file->runtime == MOTE_COCOS && mote_designer_number(file, "rotationIsDir", 0) != 0) {
        draft->rotation =
            mote_add_attribute(importer, draft, "angle", mote_random_value(importer, angle));
        draft->direction = sign > 0 ? "\"heading(angle)\"" : "\"-heading(angle)\"";
    } else {
        mote_aim(importer, draft, mote_scale_interval(angle, 1, sign < 0 ? 180 : 0));
    }

    const char *gravity =
        mote_unless(mote_pair_value(importer, mote_designer_number(file, "gravityx", 0) * sign,
                                    mote_designer_number(file, "gravityy", 0) * sign * up),
                    "[0, 0]");
    mote_interval outward = varied(file, "radialAcceleration", "radialAccelVariance"),
                  around = varied(file, "tangentialAcceleration", "tangentialAccelVariance");
    const char *radial = MOTE_OBJECT(
        importer, "type", "\"radial\"", "acceleration",
        mote_unless(mote_random_value(importer, mote_scale_interval(outward, sign, 0)), "0"),
        "tangential",
        mote_unless(mote_random_value(importer, mote_scale_interval(around, sign * up, 0)), "0"),
        "follow", "false");
    draft->forces = MOTE_LIST(
        importer,
        gravity ? MOTE_OBJECT(importer, "type", "\"gravity\"", "acceleration", gravity) : NULL,
        mote_is_zero(outward) && mote_is_zero(around) ? NULL : radial);
    // Many such effects fly on far beyond any screen, and framing it all would show only specks.
    if (typical_reach(file) > SCREEN_HEIGHT * 2)
        importer->scene = MOTE_OBJECT(
            importer, "camera",
            MOTE_OBJECT(importer, "height", mote_number_value(importer, SCREEN_HEIGHT)));
}

static mote_interval orbit_setting(mote_designer *file, const char *key, const char *variance_key)
{
    double base = mote_designer_number(file, key, 0);
    bool whole = file->runtime == MOTE_COCOS && mote_designer_text(file, "configName");
    return mote_scale_interval(varied(file, key, variance_key), 1, whole ? trunc(base) - base : 0);
}

static void translate_radius_mode(mote_designer *file, mote_emitter_draft *draft)
{
    mote_importer *importer = file->importer;
    double up = file->runtime == MOTE_COCOS && !file->flipped ? 1 : -1;
    // Angle 0 lies to the left of the emitter.
    mote_interval angle = mote_scale_interval(VARIED(file, "angle"), up, 180);
    mote_interval start = orbit_setting(file, "maxRadius", "maxRadiusVariance"),
                  end = orbit_setting(file, "minRadius", "minRadiusVariance");
    mote_interval speeds = orbit_setting(file, "rotatePerSecond", "rotatePerSecondVariance");
    const char *speed = mote_random_value(importer, mote_scale_interval(speeds, up, 0));
    bool holds = holds_start(file, "minRadius"), follows = file->runtime == MOTE_STARLING;

    bool circles = holds || (mote_is_fixed(start) && mote_is_fixed(end) && start.min == end.min);
    if (circles && start.min >= 0) {
        draft->position =
            mote_print(importer, "\"heading(%s) * %s\"", mote_random_term(importer, angle),
                       mote_random_term(importer, start));
        draft->forces = MOTE_LIST(importer, MOTE_OBJECT(importer, "type", "\"orbit\"", "speed",
                                                        speed, "follow", follows ? NULL : "false"));
        return;
    }
    // A growing orbit cannot start at its centre or pass through it, and costs more than this.
    mote_add_attribute(importer, draft, "angle", mote_random_value(importer, angle));
    mote_add_attribute(importer, draft, "orbit_speed", speed);
    mote_add_attribute(importer, draft, "start_radius", magnitude_value(file, start));
    mote_add_attribute(importer, draft, "end_radius",
                       holds ? "\"start_radius\"" : magnitude_value(file, end));
    if (!follows)
        mote_add_attribute(importer, draft, "center", "\"origin\"");
    draft->update = MOTE_LIST(
        importer, "\"let radius = mix(start_radius, end_radius, t)\"",
        mote_print(importer,
                   "\"position = %s + turn(heading(angle + orbit_speed * age) * radius)\"",
                   follows ? "origin" : "center"));
}

// ---- Looks ----

static const char *channels_text(mote_importer *importer, const double rgba[4])
{
    return mote_print(importer, "[%s, %s, %s, %s]", MOTE_TIDY(rgba[0]), MOTE_TIDY(rgba[1]),
                      MOTE_TIDY(rgba[2]), MOTE_TIDY(rgba[3]));
}

// Returns the mean alpha too.
static const char *color_value(mote_designer *file, const char *end, double *alpha)
{
    static const char *const channels[] = {"Red", "Green", "Blue", "Alpha"};
    mote_importer *importer = file->importer;
    double low[4], high[4];
    bool fixed = true, inside = true;
    for (int i = 0; i < 4; i++) {
        mote_interval channel = varied(file, mote_print(importer, "%sColor%s", end, channels[i]),
                                       mote_print(importer, "%sColorVariance%s", end, channels[i]));
        low[i] = channel.min;
        high[i] = channel.max;
        fixed &= mote_is_fixed(channel);
        inside &= channel.min > -0.002 && channel.max < 1.002;
    }
    *alpha = fmin(fmax((low[3] + high[3]) / 2, 0), 1);
    // Starling clamps only when it draws; the others clamp each end.
    bool clamps = file->runtime != MOTE_STARLING;
    if (fixed && (inside || clamps))
        return mote_color_value(importer, low);
    if (inside)
        return MOTE_OBJECT(
            importer, "random",
            MOTE_LIST(importer, mote_color_value(importer, low), mote_color_value(importer, high)));
    return mote_print(importer, clamps ? "\"saturate(random(%s, %s))\"" : "\"random(%s, %s)\"",
                      channels_text(importer, low), channels_text(importer, high));
}

static void translate_rotation(mote_designer *file, mote_emitter_draft *draft)
{
    mote_importer *importer = file->importer;
    // They turn clockwise.
    mote_interval start = mote_scale_interval(VARIED(file, "rotationStart"), -1, 0),
                  end = mote_scale_interval(VARIED(file, "rotationEnd"), -1, 0);
    if (!draft->rotation) {
        draft->rotation = mote_ramp_value(importer, mote_random_value(importer, start),
                                          mote_random_value(importer, end));
        return;
    }
    // It starts along its launch, but turns as far as it otherwise would.
    const char *turn =
        mote_sum_value(importer, mote_random_value(importer, end),
                       mote_random_value(importer, mote_scale_interval(start, -1, 0)));
    draft->rotation =
        mote_sum_value(importer, mote_ramp_value(importer, "0", turn), draft->rotation);
}

static void translate_looks(mote_designer *file, mote_emitter_draft *draft)
{
    mote_importer *importer = file->importer;
    double smallest = file->runtime == MOTE_STARLING ? STARLING_SMALLEST_SIZE : 0;
    draft->size = mote_random_at_least(importer, VARIED(file, "startParticleSize"), smallest);
    const char *end_size =
        mote_random_at_least(importer, VARIED(file, "finishParticleSize"), smallest);
    if (!holds_start(file, "finishParticleSize"))
        draft->size = mote_ramp_value(importer, draft->size, end_size);
    translate_rotation(file, draft);
    double first_alpha, last_alpha;
    const char *first_color = color_value(file, "start", &first_alpha);
    draft->color = mote_ramp_value(importer, first_color, color_value(file, "finish", &last_alpha));

    mote_flipbook book = {0};
    mote_translate_blend_pair(file, (first_alpha + last_alpha) / 2, draft, book.shade);
    const char *name = mote_designer_text(file, "textureFileName");
    mote_image_request request = {name, mote_designer_text(file, "textureImageData"), true};
    if (!mote_add_frame(importer, &book, mote_find_image(importer, request)))
        return;
    if (file->runtime == MOTE_STARLING)
        draft->size = mote_product_value(
            importer, draft->size, mote_frame_size_value(importer, &book, MOTE_FIT_EACH_WIDTH, ""));
    mote_draw_with(importer, draft, &book);
}

const char *mote_translate_designer(mote_importer *importer, const mote_json *settings,
                                    mote_container container)
{
    static const char *const runtimes[] = {"cocos2d-x", "Starling", "Solar2D"};
    mote_designer file = {importer, settings, container == MOTE_PEX ? MOTE_STARLING : MOTE_COCOS};
    if (isinf(mote_designer_number(&file, "maxParticles", INFINITY))) {
        mote_refuse(importer, MOTE_ERROR_INVALID,
                    "it is not a particle effect: there is no 'maxParticles'");
        return "";
    }
    file.flipped = mote_designer_number(&file, "yCoordFlipped", 1) < 0;
    if (file.flipped && container == MOTE_DESIGNER_JSON)
        file.runtime = MOTE_SOLAR2D;

    const char *name = mote_designer_text(&file, "configName");
    mote_emitter_draft draft = {
        mote_string_value(importer, name ? mote_printable(importer, name) : "particles")};
    translate_births(&file, &draft);
    double mode = mote_designer_number(&file, "emitterType", 0);
    if (mode != 0 && mode != 1)
        mote_warn(importer, "'emitterType' %s is unknown, and is played as gravity",
                  MOTE_TIDY(mode));
    (mode == 1 ? translate_radius_mode : translate_gravity_mode)(&file, &draft);
    translate_looks(&file, &draft);
    mote_warn_of_unknown_settings(&file);
    mote_add_emitter(importer, &draft);
    return runtimes[file.runtime];
}
