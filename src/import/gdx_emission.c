// libGDX emits by whole frames and whole milliseconds. These are the rates and times that come of
// that at 60 Hz.
#include "import/gdx.h"

#include <math.h>

#define FRAME_MS (1000 / MOTE_FOREIGN_HERTZ)
#define SHORT_CYCLE_MS 600      // below this, a frame is a large part of the cycle
#define LARGEST_FLOORED_RATE 20 // above this, the fraction of a rate does not show
#define MEASURED_FRAMES 600
#define MOST_SCANNED_FRAMES 3600
#define MOST_RELEASES 32

static double whole_ms(double frames)
{
    return floor(frames * FRAME_MS + 1e-6);
}

// Its timer starts at -1, and it emits in the frame that passes the duration.
static double frames_of_cycle(double duration)
{
    return ceil((ceil(fmax(duration, 0)) + 1) / FRAME_MS - 1e-6);
}

// Each birth drops the fraction of a millisecond from its credit, so it falls short of its rate.
static double actual_rate(double rate)
{
    if (rate < MOTE_FOREIGN_HERTZ / 3)
        return rate;
    double born = 0, credit = 0, period = 1000 / rate;
    for (int frame = 0; frame < MEASURED_FRAMES; frame++) {
        credit += whole_ms(frame + 1) - whole_ms(frame);
        double count = floor(credit / period + 1e-6);
        born += count;
        credit = floor(fmax(credit - count * period, 0) + 1e-6);
    }
    double actual = born * MOTE_FOREIGN_HERTZ / MEASURED_FRAMES;
    return actual > rate * 0.995 ? rate : actual;
}

static const char *rate_value(mote_importer *importer, mote_gdx_value rate)
{
    mote_interval interval;
    if (mote_gdx_is_constant(&rate))
        return mote_number_value(importer, actual_rate(fmax(mote_gdx_mean(&rate, 0), 0)));
    if (mote_gdx_is_level(&rate) && mote_gdx_interval(&rate, &interval) && mote_is_zero(rate.low) &&
        interval.max == rate.high.max && interval.max <= LARGEST_FLOORED_RATE)
        return mote_print(importer, "\"floor(%s)\"", mote_random_term(importer, interval));
    return mote_gdx_value_text(importer, &rate, NULL, 0);
}

static const char *burst_value(mote_importer *importer, double time, double first, double later)
{
    const char *count = first == later ? mote_number_value(importer, first)
                                       : mote_print(importer, "\"cycle == 0 ? %s : %s\"",
                                                    MOTE_TIDY(first), MOTE_TIDY(later));
    return MOTE_OBJECT(importer, "time", mote_unless(mote_number_value(importer, time), "0"),
                       "count", count);
}

// While the rate is 0, time piles up as credit and is then spent at once. Also, one particle is
// born at the very start whatever the rate.
static const char *released_bursts(mote_importer *importer, const mote_gdx_emitter *emitter)
{
    const mote_gdx_value *rate = &emitter->emission;
    double duration = fmax((emitter->duration.min + emitter->duration.max) / 2, 1);
    int frames = (int)fmin(frames_of_cycle(duration), MOST_SCANNED_FRAMES), idle = 0, carried = 0;
    double stride = fmax(FRAME_MS, duration / frames);
    while (emitter->continuous && carried < frames &&
           mote_gdx_mean(rate, (frames - carried) * stride / duration) <= 0)
        carried++;
    const char *bursts[MOST_RELEASES] = {0};
    size_t count = 0;
    if (mote_gdx_mean(rate, stride / duration) <= 0)
        bursts[count++] = burst_value(importer, 0, 1, !emitter->continuous);
    for (int frame = 0; frame < frames && count < MOST_RELEASES; frame++) {
        double per_frame =
            mote_gdx_mean(rate, ((frame + 1) * stride - 1) / duration) * stride / 1000;
        if (per_frame <= 0) {
            idle++;
            continue;
        }
        double first = fmin(floor(idle * per_frame), emitter->max);
        double later = fmin(floor((idle + carried) * per_frame), emitter->max);
        if (later >= 1)
            bursts[count++] = burst_value(importer, frame * stride / 1000, first, later);
        idle = carried = 0;
    }
    return mote_list_value(importer, bursts, count);
}

// It reads its curves at the end of each frame, and we read this one `early` by so many ms.
static void retime(mote_importer *importer, mote_gdx_value *value, double duration, double cycle,
                   double early)
{
    if (duration < FRAME_MS) {
        double time = duration > 0 ? (whole_ms(1) - 1) / duration : INFINITY;
        mote_track_key key = mote_sample_track(value->scaling, fmin(time, 1e30));
        value->scaling = mote_level_track(importer, key);
        return;
    }
    mote_track_key *keys = mote_importer_alloc(importer, value->scaling.count, sizeof *keys);
    if (!keys)
        return;
    for (size_t i = 0; i < value->scaling.count; i++) {
        keys[i] = value->scaling.keys[i];
        keys[i].time = (keys[i].time * duration - early + 1) / cycle;
    }
    value->scaling.keys = keys;
}

static const char *single_frame_burst(mote_importer *importer, const mote_gdx_emitter *emitter)
{
    mote_interval rate;
    mote_gdx_interval(&emitter->emission, &rate);
    mote_interval count = mote_scale_interval(rate, whole_ms(1) / 1000, 1 + 1e-6);
    double least = fmax(emitter->min, 1), most = fmax(emitter->max, 0);
    count =
        mote_interval_of(fmin(fmax(count.min, least), most), fmin(fmax(count.max, least), most));
    if (floor(count.min) == floor(count.max))
        count.min = count.max = floor(count.max);
    return MOTE_LIST(importer, MOTE_OBJECT(importer, "count", mote_random_value(importer, count)));
}

static bool differs_by_cycle(const mote_gdx_value *value)
{
    return !mote_gdx_is_level(value) || (value->per_cycle && !mote_gdx_is_constant(value));
}

static mote_interval whole_rates(mote_interval rate)
{
    return mote_is_fixed(rate) ? (mote_interval){trunc(rate.min), trunc(rate.min)} : rate;
}

static const char *seconds_value(mote_importer *importer, mote_interval ms)
{
    return mote_random_value(importer,
                             (mote_interval){fmax(ms.min, 0) / 1000, fmax(ms.max, 0) / 1000});
}

void mote_translate_gdx_emission(mote_importer *importer, mote_gdx_emitter *emitter,
                                 mote_emitter_draft *draft)
{
    emitter->emission.low = whole_rates(emitter->emission.low);
    emitter->emission.high = whole_rates(emitter->emission.high);
    draft->bursts = released_bursts(importer, emitter);

    // Starting a loop again takes a frame.
    mote_interval cycle =
        mote_scale_interval(emitter->duration, 1, emitter->continuous ? FRAME_MS : FRAME_MS / 2);
    if (!emitter->continuous &&
        mote_is_fixed(cycle)) { // rounded down, to stay within its last frame
        double whole = frames_of_cycle(emitter->duration.max) * FRAME_MS;
        cycle.min = cycle.max = whole < 1000 ? floor(whole * 10 + 1e-6) / 10 : floor(whole + 1e-6);
    }
    mote_gdx_value *clocked[] = {&emitter->emission, &emitter->life, &emitter->life_offset,
                                 &emitter->width, &emitter->height};
    double duration = (emitter->duration.min + emitter->duration.max) / 2;
    bool cycles_show = emitter->delay.max > 0 || !mote_gdx_is_constant(&emitter->emission);
    for (size_t i = 0; i < MOTE_COUNT_OF(clocked); i++) {
        if (duration < SHORT_CYCLE_MS)
            retime(importer, clocked[i], duration, (cycle.min + cycle.max) / 2,
                   clocked[i] == &emitter->emission ? FRAME_MS / 2 : FRAME_MS);
        cycles_show |= differs_by_cycle(clocked[i]);
    }

    mote_interval delay = emitter->delay;
    if (mote_is_fixed(delay))
        delay.min = delay.max = ceil(delay.max / FRAME_MS - 1e-6) * FRAME_MS;
    draft->delay = seconds_value(importer, delay);
    draft->max = mote_number_value(importer, fmax(emitter->max, 0));
    if (!emitter->continuous && frames_of_cycle(emitter->duration.max) == 1) {
        draft->bursts = single_frame_burst(importer, emitter);
        return;
    }
    if (emitter->continuous && !cycles_show && draft->bursts)
        draft->bursts = "[{ \"count\": 1 }]";
    draft->min = mote_number_value(importer, fmax(fmin(emitter->min, emitter->max), 0));
    draft->rate = rate_value(importer, emitter->emission);
    if (mote_unless(draft->rate, "0") || mote_unless(draft->min, "0"))
        draft->every = MOTE_FOREIGN_FRAME;
    if (emitter->continuous && !cycles_show)
        return;
    draft->duration = seconds_value(importer, cycle);
    draft->loop = emitter->continuous ? "true" : NULL;
    draft->pause = emitter->continuous ? draft->delay : NULL;
}
