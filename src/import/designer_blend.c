// Pairs of OpenGL blend factors, applied to a premultiplied texture and a straight colour over an
// opaque background.
#include "import/designer.h"

enum {
    ZERO,
    ONE,
    SOURCE_COLOR = 768,
    NOT_SOURCE_COLOR,
    SOURCE_ALPHA,
    NOT_SOURCE_ALPHA,
    TARGET_ALPHA,
    NOT_TARGET_ALPHA,
    TARGET_COLOR,
    NOT_TARGET_COLOR,
    SOURCE_ALPHA_SATURATE,
};

static double on_opaque_target(double factor)
{
    return factor == TARGET_ALPHA                                          ? ONE
           : factor == NOT_TARGET_ALPHA || factor == SOURCE_ALPHA_SATURATE ? ZERO
                                                                           : factor;
}

static const char *nearest_blend(double source, double target)
{
    if (source == TARGET_COLOR || (source == ZERO && target == SOURCE_COLOR))
        return "multiply";
    if (target == NOT_SOURCE_COLOR ||
        (target == ONE && (source == NOT_TARGET_COLOR || source == NOT_SOURCE_COLOR)))
        return "screen";
    if (target == ONE || target == TARGET_COLOR)
        return "add";
    bool unweighted = source == ONE || source == NOT_TARGET_COLOR;
    return unweighted && target == NOT_SOURCE_ALPHA ? "premultiplied" : "alpha";
}

static bool is_exact(double source, double target)
{
    if (target == ONE || target == NOT_SOURCE_ALPHA)
        return source == ZERO || source == ONE || source == SOURCE_ALPHA ||
               (source == NOT_TARGET_COLOR && target == ONE);
    return source == ONE && target == NOT_SOURCE_COLOR;
}

void mote_translate_blend_pair(mote_designer *file, double alpha, mote_emitter_draft *draft,
                               double shade[2])
{
    double given_source = mote_designer_number(file, "blendFuncSource", ONE);
    double given_target = mote_designer_number(file, "blendFuncDestination", NOT_SOURCE_ALPHA);
    // For this pair alone, they premultiply the particle's colour too.
    if (given_source == ONE && given_target == NOT_SOURCE_ALPHA && file->runtime != MOTE_SOLAR2D)
        return;
    double source = on_opaque_target(given_source), target = on_opaque_target(given_target);
    const char *blend = nearest_blend(source, target);
    draft->blend = mote_unless(mote_string_value(file->importer, blend), "\"alpha\"");
    if (source == SOURCE_ALPHA) { // the texture's alpha counts twice
        shade[0] = -1;
        shade[1] = 1;
    } else if (target != NOT_SOURCE_ALPHA) {
        draft->use_alpha = "false";
    }
    if (source == NOT_SOURCE_ALPHA)
        shade[1] = -alpha;
    if (source == ZERO && target != SOURCE_COLOR)
        draft->intensity = "0";
    if (!is_exact(source, target))
        mote_warn(file->importer, "the blend factors %s and %s have no equal; \"%s\" comes nearest",
                  MOTE_TIDY(given_source), MOTE_TIDY(given_target), blend);
}
