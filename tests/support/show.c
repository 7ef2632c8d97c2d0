#include "support/show.h"

#define USUAL_HERTZ 60
#define MOST_EVENTS 4096

static int cadence_hertz = USUAL_HERTZ;

static void free_effect(void *effect)
{
    mote_effect_free(effect);
}

static void destroy_world(void *world)
{
    mote_world_destroy(world);
}

static void reset_cadence(void *unused)
{
    (void)unused;
    cadence_hertz = USUAL_HERTZ;
}

mote_effect *kept(mote_effect *effect)
{
    return defer(free_effect, effect);
}

static mote_effect *parse_members(const char *members, mote_error *error)
{
    const char *file = text("{\"mote\": 1,\n%s}", members);
    return kept(mote_effect_parse(file, strlen(file), ASSETS "/test", NULL, error));
}

static mote_effect *effect_from(const char *format, va_list arguments)
{
    mote_error error;
    const char *members = json_from(format, arguments);
    mote_effect *effect = parse_members(members, &error);
    if (!effect)
        fail_msg("%s\n%.900s", error.message, members);
    return effect;
}

mote_effect *effect_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    mote_effect *effect = effect_from(format, arguments);
    va_end(arguments);
    return effect;
}

mote_error error_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *members = json_from(format, arguments);
    va_end(arguments);
    mote_error error = {0};
    if (parse_members(members, &error))
        fail_msg("this was not refused: %.300s", members);
    return error;
}

mote_effect *loaded(const char *path)
{
    mote_error error;
    mote_effect *effect = kept(mote_effect_load(path, NULL, &error));
    if (!effect)
        fail_msg("%s", error.message);
    return effect;
}

mote_world *world_of(const mote_world_desc *desc)
{
    mote_world *world = defer(destroy_world, mote_world_create(desc, NULL));
    assert_non_null(world);
    return world;
}

show *start_with(const mote_effect *effect, const mote_world_desc *world,
                 const mote_play_desc *play)
{
    show *result = scratch(sizeof *result);
    *result = (show){effect, world_of(world), .hertz = cadence_hertz};
    result->instance = mote_play(result->world, effect, play);
    assert_true(mote_exists(result->world, result->instance));
    return result;
}

show *start(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const mote_effect *effect = effect_from(format, arguments);
    va_end(arguments);
    return start_with(effect, NULL, NULL);
}

bool choose_cadence(int index)
{
    static const int cadences[] = {30, 60, 144, 240, 0};
    bool more = index < (int)MOTE_COUNT_OF(cadences);
    cadence_hertz = more ? cadences[index] : USUAL_HERTZ;
    defer(reset_cadence, NULL);
    set_context(!more ? "" : cadence_hertz ? "%d Hz" : "random steps", cadence_hertz);
    return more;
}

bool plan_step(show *s, double time)
{
    double left = time - s->time;
    if (left < 1e-9)
        return false;
    s->dt = s->hertz ? 1.0 / s->hertz : random_between(0.001, 0.05);
    s->dt = left < s->dt - 1e-9 ? left : s->dt;
    s->time += s->dt;
    return true;
}

void take_step(show *s)
{
    assert_true(mote_world_step(s->world, s->dt));
}

bool step_towards(show *s, double time)
{
    bool due = plan_step(s, time);
    if (due)
        take_step(s);
    return due;
}

void run_to(show *s, double time)
{
    while (step_towards(s, time))
        continue;
}

void set_number(show *s, const char *param, float value)
{
    assert_true(mote_set_param(s->world, s->instance, param, &value, 1));
}

void set_vector(show *s, const char *param, mote_vec3 value)
{
    const float values[] = {value.x, value.y, value.z};
    assert_true(mote_set_param(s->world, s->instance, param, values, 3));
}

typedef struct gathering {
    crowd found;
    int emitter;
} gathering;

static void gather(void *user, const mote_particle *particle)
{
    gathering *into = user;
    if (into->emitter == ALL_EMITTERS || into->emitter == particle->emitter)
        into->found.at[into->found.count++] = *particle;
}

crowd particles(const show *s, int emitter)
{
    gathering into = {{scratch(alive(s) * sizeof(mote_particle))}, emitter};
    mote_each_particle(s->world, WHOLE_WORLD, gather, &into);
    return into.found;
}

mote_particle only_particle(const show *s)
{
    crowd all = particles(s, ALL_EMITTERS);
    assert_int_equal(all.count, 1);
    return all.at[0];
}

size_t alive(const show *s)
{
    return mote_particle_count(s->world, WHOLE_WORLD);
}

uint64_t hash_of(const show *s)
{
    return mote_hash(s->world, WHOLE_WORLD);
}

snapshot snapshot_of(const show *s)
{
    size_t size = mote_world_save(s->world, NULL, 0);
    snapshot saved = {scratch(size), size};
    assert_int_equal(mote_world_save(s->world, saved.bytes, size), size);
    return saved;
}

void restore(const show *s, snapshot saved)
{
    mote_error error;
    if (!mote_world_restore(s->world, saved.bytes, saved.size, &error))
        fail_msg("%s", error.message);
}

event_list poll_events(const show *s, mote_event_kind kind)
{
    static mote_event found[MOST_EVENTS];
    size_t count = 0;
    for (mote_event event; mote_world_poll(s->world, &event);)
        if (event.kind == kind) {
            assert_true(count < MOST_EVENTS);
            found[count++] = event;
        }
    return (event_list){memcpy(scratch(count * sizeof *found), found, count * sizeof *found),
                        count};
}
