#include "effect/keys.h"
#include "import/designer.h"

#include <string.h>
#include <strings.h>

// Those that are translated, or that mean nothing to any runtime.
static const char known_keys[] =
    "emitterType maxParticles duration particleLifespan particleLifespanVariance "
    "sourcePositionx sourcePositiony sourcePositionVariancex sourcePositionVariancey "
    "angle angleVariance speed speedVariance gravityx gravityy radialAcceleration "
    "radialAccelVariance tangentialAcceleration tangentialAccelVariance maxRadius "
    "maxRadiusVariance minRadius minRadiusVariance rotatePerSecond rotatePerSecondVariance "
    "startParticleSize startParticleSizeVariance finishParticleSize finishParticleSizeVariance "
    "startColorRed startColorGreen startColorBlue startColorAlpha startColorVarianceRed "
    "startColorVarianceGreen startColorVarianceBlue startColorVarianceAlpha finishColorRed "
    "finishColorGreen finishColorBlue finishColorAlpha finishColorVarianceRed "
    "finishColorVarianceGreen finishColorVarianceBlue finishColorVarianceAlpha rotationStart "
    "rotationStartVariance rotationEnd rotationEndVariance blendFuncSource blendFuncDestination "
    "textureFileName textureImageData yCoordFlipped rotationIsDir configName positionType "
    "absolutePosition emissionRate blendAdditive";

// The editors spell the elements of a .pex in every way.
static bool key_matches(const mote_designer *file, const char *found, const char *key,
                        size_t length)
{
    return (file->runtime == MOTE_STARLING ? strncasecmp : strncmp)(found, key, length) == 0 &&
           !found[length];
}

static double number_or_zero(const mote_json *json)
{
    double number = json->number;
    if (json->string && !mote_read_decimal(json->string, strlen(json->string), &number))
        return strcasecmp(json->string, "true") == 0;
    return number;
}

static bool agree(const mote_json *a, const mote_json *b)
{
    double x, y;
    if (!a->string || !b->string ||
        (mote_read_decimal(a->string, strlen(a->string), &x) &&
         mote_read_decimal(b->string, strlen(b->string), &y)))
        return number_or_zero(a) == number_or_zero(b);
    return strcmp(a->string, b->string) == 0;
}

static const mote_json *find_setting(mote_designer *file, const char *key)
{
    const mote_json *found = NULL;
    MOTE_EACH_CHILD (member, file->settings->type == MOTE_JSON_OBJECT ? file->settings : NULL) {
        if (!key_matches(file, member->key, key, strlen(key)))
            continue;
        if (found && !agree(found, member))
            mote_fail_at(&file->importer->source, MOTE_ERROR_INVALID,
                         MOTE_MAX(found->offset, member->offset),
                         "repeated key '%s', with another value", key);
        found = member;
    }
    return found;
}

double mote_designer_number(mote_designer *file, const char *key, double fallback)
{
    return mote_read_setting(file->importer, find_setting(file, key), fallback);
}

double mote_designer_hint(mote_designer *file, const char *key)
{
    const mote_json *json = find_setting(file, key);
    return json ? number_or_zero(json) : 0;
}

const char *mote_designer_text(mote_designer *file, const char *key)
{
    const mote_json *json = find_setting(file, key);
    return json && json->string && json->string[0] ? json->string : NULL;
}

void mote_warn_of_unknown_settings(mote_designer *file)
{
    MOTE_EACH_CHILD (member, file->settings) {
        bool known = number_or_zero(member) == 0;
        const char *word = known_keys;
        for (size_t length = 0; !known && mote_next_word(&word, &length);)
            known = key_matches(file, member->key, word, length);
        if (!known)
            mote_warn(file->importer, "the unknown setting '%.60s' is ignored", member->key);
    }
}
