// PixiJS particle-emitter configs, as version 5 plays them.
#include "import/pixi.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define DEFAULT_MOST_PARTICLES 1000
#define SHORTEST_BURST_INTERVAL 0.001

static double positive_setting(const mote_pixi *pixi, const char *key, double fallback)
{
    double number = mote_pixi_number(pixi, pixi->root, key, 0);
    return number > 0 ? number : fallback;
}

// Returns a term for a particle's place in its wave, or NULL if it is alone there.
static const char *translate_waves(const mote_pixi *pixi, mote_emitter_draft *draft)
{
    mote_importer *importer = pixi->importer;
    double interval = positive_setting(pixi, "frequency", 1);
    double size = ceil(fmax(positive_setting(pixi, "particlesPerWave", 1), 1));
    // It stops before the wave that uses up its time.
    double waves =
        mote_count_down(positive_setting(pixi, "emitterLifetime", INFINITY), interval) - 1;
    bool bursts = waves == 1 || (size > 1 && interval >= SHORTEST_BURST_INTERVAL);
    draft->max = mote_number_value(
        importer, ceil(positive_setting(pixi, "maxParticles", DEFAULT_MOST_PARTICLES)));
    if (bursts)
        draft->bursts = MOTE_LIST(
            importer, MOTE_OBJECT(importer, "count", mote_number_value(importer, size), "every",
                                  waves != 1 ? mote_number_value(importer, interval) : NULL));
    else
        draft->rate = mote_number_value(importer, fmin(size / interval, MOTE_MAX_PARTICLES));
    if (waves == 0) {
        mote_warn(
            importer,
            "no particle is ever born, in PixiJS either: 'emitterLifetime' must exceed 'frequency'");
        draft->bursts = draft->rate = NULL;
    } else if (waves > 1 && isfinite(waves)) {
        // With numbers that get rounded, ending between two waves keeps the count.
        double gap =
            bursts ? mote_round_tidily(interval) : size / mote_round_tidily(size / interval);
        bool exact = fabs(mote_round_tidily(waves * gap) - waves * gap) < 1e-12;
        draft->duration = mote_number_value(importer, (exact ? waves : waves - 0.5) * gap);
    }
    draft->life = mote_random_at_least(
        importer, mote_pixi_interval(pixi, mote_json_get(pixi->root, "lifetime"), "min", "max"), 0);
    double chance = positive_setting(pixi, "spawnChance", 1);
    if (chance < 1)
        draft->birth = mote_print(importer, "\"if (random() >= %s) kill()\"", MOTE_TIDY(chance));
    return size == 1 ? NULL : bursts ? "index" : mote_print(importer, "id %% %s", MOTE_TIDY(size));
}

// A particle's rotation at birth is also the direction that it is launched in.
static void translate_angles(const mote_pixi *pixi, mote_emitter_draft *draft,
                             const char *spawn_angle)
{
    mote_importer *importer = pixi->importer;
    mote_interval start = mote_scale_interval(pixi->start_rotation, -1, 0);
    start = mote_scale_interval(start, 1, -360 * floor((start.min + start.max) / 720));
    bool shown = !pixi->unrotated && !pixi->faces_velocity;
    draft->rotation = mote_random_value(importer, start);
    if (spawn_angle || pixi->path || (shown && !mote_is_fixed(start))) {
        const char *angle =
            mote_sum_value(importer, spawn_angle ? mote_string_value(importer, spawn_angle) : NULL,
                           spawn_angle && !mote_is_fixed(start)
                               ? mote_string_value(importer, mote_random_term(importer, start))
                               : draft->rotation);
        draft->rotation = mote_add_attribute(importer, draft, "angle", angle);
        draft->direction = "\"heading(angle)\"";
    } else {
        mote_aim(importer, draft, start);
    }
    if (pixi->faces_velocity) {
        // We point a picture's top along the way, and PixiJS its right side.
        draft->align = "\"velocity\"";
        draft->rotation = "90";
        return;
    }
    if (pixi->unrotated)
        draft->rotation = mote_number_value(importer, -pixi->fixed_rotation);
    draft->spin = mote_random_value(importer, mote_scale_interval(pixi->spin, -1, 0));
    if (pixi->spin_acceleration != 0)
        draft->rotation = mote_sum_value(
            importer, draft->rotation,
            mote_print(importer, "\"%s * age * age\"", MOTE_TIDY(-pixi->spin_acceleration / 2)));
}

static const char *speed_force(const mote_pixi *pixi, mote_emitter_draft *draft)
{
    mote_importer *importer = pixi->importer;
    mote_track track = pixi->speed.track;
    if (track.count == 1) {
        draft->speed = mote_pixi_list_value(pixi, &pixi->speed, 1);
        return NULL;
    }
    double top = 0, lowest = 0;
    for (size_t i = 0; i < track.count; i++) {
        top = fmax(top, fabs(track.keys[i].value[0]));
        lowest = fmin(lowest, track.keys[i].value[0]);
    }
    // Off a path, it takes its direction from the last step's velocity.
    if (!pixi->path && track.keys[0].value[0] == 0) {
        mote_warn(importer, "particles never move, in PixiJS either: their speed starts at 0");
        return NULL;
    }
    if (!pixi->path && lowest < 0)
        mote_warn(importer,
                  "at a negative speed particles stand still; in PixiJS they shake in place");
    draft->speed = mote_random_value(importer, mote_scale_interval(pixi->speed.factor, top, 0));
    track = mote_scale_track(importer, track, 1 / top, 0, pixi->path ? -INFINITY : 0);
    return MOTE_OBJECT(importer, "type", "\"speed_scale\"", "factor",
                       mote_track_value(importer, track, pixi->speed.style));
}

static void translate_motion(const mote_pixi *pixi, mote_emitter_draft *draft)
{
    mote_importer *importer = pixi->importer;
    const char *speed = speed_force(pixi, draft), *gravity = NULL, *limit = NULL;
    if (pixi->accelerates) {
        double x = mote_pixi_number(pixi, pixi->acceleration, "x", 0),
               y = mote_pixi_number(pixi, pixi->acceleration, "y", 0);
        if (x != 0 || y != 0)
            gravity = MOTE_OBJECT(importer, "type", "\"gravity\"", "acceleration",
                                  mote_pair_value(importer, x, -y));
        if (pixi->top_speed > 0)
            limit = MOTE_OBJECT(importer, "type", "\"speed_limit\"", "speed",
                                mote_number_value(importer, pixi->top_speed));
    }
    draft->forces = MOTE_LIST(importer, speed, gravity, limit);
    const char *path = pixi->path ? mote_translate_pixi_path(pixi) : NULL;
    if (!path)
        return;
    mote_add_attribute(importer, draft, "start", "\"place(position)\"");
    mote_add_attribute(importer, draft, "forward", "\"turn(heading(angle))\"");
    mote_add_attribute(importer, draft, "sideways", "\"turn(heading(angle - 90))\"");
    draft->update = MOTE_LIST(
        importer, "\"let x = dot(position - start, forward)\"",
        mote_print(importer, "\"position = start + forward * x + sideways * (%s)\"", path));
}

static void translate_blend(const mote_pixi *pixi, mote_emitter_draft *draft)
{
    static const char *const modes[] = {"normal", "add", "multiply", "screen"};
    const char *name = pixi->blend ? pixi->blend->string : NULL;
    if (!name || !name[0])
        return;
    // The variants for textures that are not premultiplied look the same.
    size_t length = strcspn(name, "_ ");
    bool plain = !name[length] || strcasecmp(name + length + 1, "npm") == 0;
    for (size_t i = 0; plain && i < MOTE_COUNT_OF(modes); i++)
        if (strlen(modes[i]) == length && strncasecmp(name, modes[i], length) == 0) {
            draft->blend = i ? mote_string_value(pixi->importer, modes[i]) : NULL;
            return;
        }
    mote_warn(pixi->importer, "the blend mode '%.40s' is played as normal", name);
}

const char *mote_translate_pixi(mote_importer *importer, const mote_json *root)
{
    const mote_json *life = mote_json_get(root, "lifetime");
    if (!mote_json_get(life, "min") || !mote_json_get(life, "max")) {
        mote_fail_at(
            &importer->source, MOTE_ERROR_INVALID, (life ? life : root)->offset,
            "a PixiJS config is an object with \"lifetime\": {\"min\": ..., \"max\": ...}");
        return "";
    }
    mote_pixi pixi = {importer, root};
    mote_emitter_draft draft = {"\"particles\""};
    mote_read_pixi_config(&pixi);
    const char *place_in_wave = translate_waves(&pixi, &draft);
    translate_angles(&pixi, &draft, mote_translate_pixi_spawn(&pixi, &draft, place_in_wave));
    translate_motion(&pixi, &draft);
    draft.color = mote_pixi_list_value(&pixi, &pixi.color, 1);
    draft.alpha = mote_pixi_list_value(&pixi, &pixi.alpha, 1);
    draft.sort = mote_pixi_number(&pixi, root, "addAtBack", 0) != 0 ? "\"newest_first\"" : NULL;
    translate_blend(&pixi, &draft);
    mote_translate_pixi_textures(&pixi, &draft);
    mote_add_emitter(importer, &draft);
    return "PixiJS";
}
