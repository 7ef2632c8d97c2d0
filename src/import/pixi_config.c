// The behaviours of version 5, and the older keys as that version converts them.
#include "import/pixi.h"

#include <string.h>

double mote_pixi_number(const mote_pixi *pixi, const mote_json *object, const char *key,
                        double fallback)
{
    return mote_read_setting(pixi->importer, mote_json_get(object, key), fallback);
}

mote_interval mote_pixi_interval(const mote_pixi *pixi, const mote_json *object,
                                 const char *min_key, const char *max_key)
{
    double min = mote_pixi_number(pixi, object, min_key, 0);
    return mote_interval_of(min, mote_pixi_number(pixi, object, max_key, 0));
}

static const char *text_of(const mote_json *object, const char *key)
{
    const mote_json *json = mote_json_get(object, key);
    return json && json->string ? json->string : "";
}

static bool is(const char *type, const char *name)
{
    return strcmp(type, name) == 0;
}

static void read_scaled_list(const mote_pixi *pixi, const mote_json *json, const mote_json *owner,
                             const char *multiplier, mote_pixi_list *list)
{
    mote_read_pixi_list(pixi, json, list);
    list->factor =
        json ? mote_interval_of(mote_pixi_number(pixi, owner, multiplier, 1), 1) : list->factor;
}

// ---- Old configs ----

// The multiplier stands inside a start and end, but beside a list.
static void read_old_list(mote_pixi *pixi, const char *key, const char *multiplier,
                          mote_pixi_list *list)
{
    const mote_json *json = mote_json_get(pixi->root, key);
    read_scaled_list(pixi, json, mote_json_get(json, "start") ? json : pixi->root, multiplier,
                     list);
}

static void read_old_spawn(mote_pixi *pixi)
{
    const mote_json *root = pixi->root;
    const char *type = text_of(root, "spawnType");
    if (is(type, "rect")) {
        pixi->spawn = MOTE_PIXI_RECTANGLE;
        pixi->shape = mote_json_get(root, "spawnRect");
    } else if (is(type, "circle") || is(type, "ring")) {
        pixi->spawn = MOTE_PIXI_TORUS;
        pixi->shape = mote_json_get(root, "spawnCircle");
        pixi->faces_outward = is(type, "ring");
        pixi->radius =
            mote_pixi_interval(pixi, pixi->shape, pixi->faces_outward ? "minR" : "", "r");
    } else if (is(type, "polygonalChain")) {
        pixi->spawn = MOTE_PIXI_CHAIN;
        pixi->shape = mote_json_get(root, "spawnPolygon");
    } else if (is(type, "burst")) {
        pixi->spawn = MOTE_PIXI_BURST;
        pixi->burst_start = mote_pixi_number(pixi, root, "angleStart", 0);
        pixi->burst_spacing = mote_pixi_number(pixi, root, "particleSpacing", 0);
    } else if (type[0] && !is(type, "point")) {
        mote_warn(pixi->importer, "the unknown 'spawnType' '%.60s' is played as a point", type);
    }
}

static void read_old_keys(mote_pixi *pixi)
{
    const mote_json *root = pixi->root;
    mote_read_pixi_list(pixi, mote_json_get(root, "alpha"), &pixi->alpha);
    mote_read_pixi_list(pixi, mote_json_get(root, "color"), &pixi->color);
    read_old_list(pixi, "scale", "minimumScaleMultiplier", &pixi->scale);
    read_old_list(pixi, "speed", "minimumSpeedMultiplier", &pixi->speed);
    pixi->unrotated = mote_pixi_number(pixi, root, "noRotation", 0) != 0;
    pixi->acceleration = mote_json_get(root, "acceleration");
    pixi->accelerates = !mote_is_zero(mote_pixi_interval(pixi, pixi->acceleration, "x", "y"));
    const mote_json *extra = mote_json_get(root, "extraData");
    if (pixi->accelerates) {
        const mote_json *speed = mote_json_get(root, "speed"), *list = mote_json_get(speed, "list");
        double first = list ? mote_pixi_number(pixi, list->first, "value", 0)
                            : mote_pixi_number(pixi, speed, "start", 0);
        pixi->speed = mote_level_pixi_list(pixi, first, pixi->speed.factor);
        pixi->top_speed = mote_pixi_number(pixi, root, "maxSpeed", 0);
        pixi->faces_velocity = !pixi->unrotated;
    } else if (text_of(extra, "path")[0]) {
        pixi->path = mote_json_get(extra, "path");
    }
    pixi->start_rotation =
        mote_pixi_interval(pixi, mote_json_get(root, "startRotation"), "min", "max");
    pixi->spin = mote_pixi_interval(pixi, mote_json_get(root, "rotationSpeed"), "min", "max");
    pixi->spin_acceleration = mote_pixi_number(pixi, root, "rotationAcceleration", 0);
    pixi->blend = mote_json_get(root, "blendMode");
    read_old_spawn(pixi);
}

// ---- Behaviours ----

// Each of these returns false for a type of another kind.
static bool read_look(mote_pixi *pixi, const char *type, const mote_json *config)
{
    if (is(type, "alpha") || is(type, "alphaStatic"))
        mote_read_pixi_list(pixi, mote_json_get(config, "alpha"), &pixi->alpha);
    else if (is(type, "color") || is(type, "colorStatic"))
        mote_read_pixi_list(pixi, mote_json_get(config, "color"), &pixi->color);
    else if (is(type, "scale"))
        read_scaled_list(pixi, mote_json_get(config, "scale"), config, "minMult", &pixi->scale);
    else if (is(type, "scaleStatic"))
        pixi->scale = mote_level_pixi_list(pixi, 1, mote_pixi_interval(pixi, config, "min", "max"));
    else if (is(type, "blendMode"))
        pixi->blend = mote_json_get(config, "blendMode");
    else if (is(type, "textureSingle") || is(type, "textureRandom") || is(type, "textureOrdered") ||
             is(type, "animatedSingle") || is(type, "animatedRandom")) {
        pixi->texture_behavior = type;
        pixi->textures = config;
    } else
        return false;
    return true;
}

static bool read_rotation(mote_pixi *pixi, const char *type, const mote_json *config)
{
    mote_interval added = {0};
    if (is(type, "rotationStatic")) {
        added = mote_pixi_interval(pixi, config, "min", "max");
    } else if (is(type, "rotation")) {
        added = mote_pixi_interval(pixi, config, "minStart", "maxStart");
        pixi->spin = mote_pixi_interval(pixi, config, "minSpeed", "maxSpeed");
        pixi->spin_acceleration = mote_pixi_number(pixi, config, "accel", 0);
    } else if (is(type, "noRotation")) {
        pixi->unrotated = true;
        pixi->fixed_rotation = mote_pixi_number(pixi, config, "rotation", 0);
    } else {
        return false;
    }
    if (!mote_is_fixed(added) && !mote_is_fixed(pixi->start_rotation))
        mote_warn(pixi->importer, "two random start rotations are played as one even range");
    pixi->start_rotation.min += added.min;
    pixi->start_rotation.max += added.max;
    return true;
}

static bool read_movement(mote_pixi *pixi, const char *type, const mote_json *config)
{
    bool accelerates = is(type, "moveAcceleration"), on_path = is(type, "movePath");
    if (accelerates)
        pixi->speed =
            mote_level_pixi_list(pixi, 1, mote_pixi_interval(pixi, config, "minStart", "maxStart"));
    else if (is(type, "moveSpeedStatic"))
        pixi->speed = mote_level_pixi_list(pixi, 1, mote_pixi_interval(pixi, config, "min", "max"));
    else if (on_path || is(type, "moveSpeed"))
        read_scaled_list(pixi, mote_json_get(config, "speed"), config, "minMult", &pixi->speed);
    else
        return false;
    pixi->accelerates = accelerates;
    pixi->acceleration = mote_json_get(config, "accel");
    pixi->top_speed = mote_pixi_number(pixi, config, "maxSpeed", 0);
    pixi->faces_velocity = accelerates && mote_pixi_number(pixi, config, "rotate", 0) != 0;
    pixi->path = on_path && text_of(config, "path")[0] ? mote_json_get(config, "path") : NULL;
    return true;
}

static bool read_spawn(mote_pixi *pixi, const char *type, const mote_json *config)
{
    if (is(type, "spawnBurst")) {
        double distance = mote_pixi_number(pixi, config, "distance", 0);
        pixi->spawn = MOTE_PIXI_BURST;
        pixi->radius = (mote_interval){distance, distance};
        pixi->burst_start = mote_pixi_number(pixi, config, "start", 0);
        pixi->burst_spacing = mote_pixi_number(pixi, config, "spacing", 0);
        return true;
    }
    if (!is(type, "spawnShape"))
        return false;
    const char *shape = text_of(config, "type");
    pixi->shape = mote_json_get(config, "data");
    pixi->spawn = is(shape, "rect")                           ? MOTE_PIXI_RECTANGLE
                  : is(shape, "torus") || is(shape, "circle") ? MOTE_PIXI_TORUS
                  : is(shape, "polygonalChain")               ? MOTE_PIXI_CHAIN
                                                              : MOTE_PIXI_POINT;
    pixi->radius = mote_pixi_interval(pixi, pixi->shape, "innerRadius", "radius");
    pixi->faces_outward = mote_pixi_number(pixi, pixi->shape, "affectRotation", 0) != 0;
    if (pixi->spawn == MOTE_PIXI_POINT)
        mote_warn(pixi->importer, "the unknown spawn shape '%.60s' is played as a point", shape);
    return true;
}

static void read_behaviors(mote_pixi *pixi, const mote_json *behaviors)
{
    const char *movement = NULL, *spawn = NULL;
    MOTE_EACH_CHILD (behavior, behaviors) {
        const char *type = text_of(behavior, "type"), **earlier = NULL;
        const mote_json *config = mote_json_get(behavior, "config");
        if (read_movement(pixi, type, config))
            earlier = &movement;
        else if (read_spawn(pixi, type, config))
            earlier = &spawn;
        else if (!read_look(pixi, type, config) && !read_rotation(pixi, type, config) &&
                 !is(type, "spawnPoint"))
            mote_warn(pixi->importer, "the unknown behaviour '%.60s' is ignored", type);
        if (earlier && *earlier)
            mote_warn(pixi->importer, "the behaviour '%s' replaces '%s', rather than adding to it",
                      type, *earlier);
        if (earlier)
            *earlier = type;
    }
}

void mote_read_pixi_config(mote_pixi *pixi)
{
    const mote_interval one = {1, 1};
    pixi->alpha = pixi->scale = pixi->color = mote_level_pixi_list(pixi, 1, one);
    pixi->color.style.colors = true;
    pixi->color.track = mote_level_track(pixi->importer, (mote_track_key){0, {1, 1, 1}});
    pixi->speed = mote_level_pixi_list(pixi, 0, one);
    const mote_json *behaviors = mote_json_get(pixi->root, "behaviors");
    if (behaviors && behaviors->count > MOTE_MAX_BEHAVIORS)
        mote_refuse(pixi->importer, MOTE_ERROR_LIMIT, "it has more than %d behaviours",
                    MOTE_MAX_BEHAVIORS);
    else if (behaviors)
        read_behaviors(pixi, behaviors);
    else
        read_old_keys(pixi);
    const mote_json *ease = mote_json_get(pixi->root, "ease");
    if (ease && ease->string && ease->string[0])
        mote_warn(pixi->importer, "an 'ease' that is not a list of segments is ignored");
}
