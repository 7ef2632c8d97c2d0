// libGDX's scaled values, each in the plainest of our forms that says the same.
#include "import/gdx.h"

#include <math.h>

bool mote_gdx_is_level(const mote_gdx_value *value)
{
    bool ends_agree = mote_is_fixed(value->low) && mote_is_fixed(value->high) &&
                      value->low.min == value->high.min;
    return value->scaling.count == 1 || (value->relative ? mote_is_zero(value->high) : ends_agree);
}

// A level value is the sum of these two.
static void split_level(const mote_gdx_value *value, mote_interval parts[2])
{
    double share = value->scaling.keys[0].value[0];
    parts[0] = mote_scale_interval(value->low, value->relative ? 1 : 1 - share, 0);
    parts[1] = mote_scale_interval(value->high, share, 0);
}

bool mote_gdx_interval(const mote_gdx_value *value, mote_interval *interval)
{
    mote_interval parts[2];
    split_level(value, parts);
    *interval = (mote_interval){parts[0].min + parts[1].min, parts[0].max + parts[1].max};
    return mote_is_fixed(parts[0]) || mote_is_fixed(parts[1]);
}

bool mote_gdx_is_constant(const mote_gdx_value *value)
{
    mote_interval interval;
    return mote_gdx_is_level(value) && mote_gdx_interval(value, &interval) &&
           mote_is_fixed(interval);
}

double mote_gdx_mean(const mote_gdx_value *value, double time)
{
    double low = (value->low.min + value->low.max) / 2,
           high = (value->high.min + value->high.max) / 2;
    return low +
           (value->relative ? high : high - low) * mote_sample_track(value->scaling, time).value[0];
}

mote_gdx_value mote_scale_gdx_value(mote_gdx_value value, double factor)
{
    value.low = mote_scale_interval(value.low, factor, 0);
    value.high = mote_scale_interval(value.high, factor, 0);
    return value;
}

static const char *draw_value(mote_importer *importer, const mote_gdx_value *value,
                              mote_interval interval)
{
    if (!value->per_cycle || mote_is_fixed(interval))
        return mote_random_value(importer, interval);
    return MOTE_OBJECT(importer, "random", mote_pair_value(importer, interval.min, interval.max),
                       "per", "\"cycle\"");
}

static const char *level_value(mote_importer *importer, const mote_gdx_value *value, double least)
{
    mote_interval whole, parts[2];
    if (value->low_value)
        return value->low_value;
    if (mote_gdx_interval(value, &whole))
        return draw_value(importer, value,
                          (mote_interval){fmax(whole.min, least), fmax(whole.max, least)});
    split_level(value, parts);
    return mote_sum_value(importer, draw_value(importer, value, parts[0]),
                          draw_value(importer, value, parts[1]));
}

const char *mote_gdx_value_text(mote_importer *importer, const mote_gdx_value *value,
                                const char *over, double least)
{
    if (mote_gdx_is_level(value))
        return level_value(importer, value, least);
    mote_curve_style style = {.over = over};
    if (mote_is_fixed(value->low) && mote_is_fixed(value->high)) {
        double low = value->low.min, span = value->high.min - (value->relative ? 0 : low);
        return mote_track_value(
            importer, mote_scale_track(importer, value->scaling, span, low, least), style);
    }
    const char *low = value->low_value ? value->low_value : draw_value(importer, value, value->low);
    const char *high =
        value->high_value ? value->high_value : draw_value(importer, value, value->high);
    if (!value->relative && !mote_is_zero(value->low)) {
        style.between = MOTE_LIST(importer, low, high);
        return mote_track_value(importer, value->scaling, style);
    }
    bool scaled = mote_is_fixed(value->high);
    const char *curve = mote_track_value(
        importer,
        mote_scale_track(importer, value->scaling, scaled ? value->high.min : 1, 0, -INFINITY),
        style);
    return mote_sum_value(importer, mote_product_value(importer, curve, scaled ? NULL : high), low);
}

void mote_pin_gdx_value(mote_importer *importer, mote_emitter_draft *draft, mote_gdx_value *value,
                        const char *name)
{
    if (value->low_value || value->high_value || mote_gdx_is_constant(value))
        return;
    if (mote_gdx_is_level(value)) {
        value->low_value =
            mote_add_attribute(importer, draft, name, level_value(importer, value, -INFINITY));
        return;
    }
    if (!mote_is_fixed(value->low))
        value->low_value = mote_add_attribute(importer, draft, mote_print(importer, "low_%s", name),
                                              draw_value(importer, value, value->low));
    if (!mote_is_fixed(value->high))
        value->high_value =
            mote_add_attribute(importer, draft, mote_print(importer, "high_%s", name),
                               draw_value(importer, value, value->high));
}
