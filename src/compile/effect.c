#include "compile/effect.h"

#include <math.h>

void mote_effect_retain(const mote_effect *effect)
{
    atomic_fetch_add(&((mote_effect *)effect)->references, 1);
}

void mote_effect_release(const mote_effect *effect)
{
    mote_effect *owned = (mote_effect *)effect;
    if (atomic_fetch_sub(&owned->references, 1) != 1)
        return;
    mote_allocator allocator = owned->arena.allocator;
    mote_arena_release(&owned->arena);
    mote_free(&allocator, owned);
}

void mote_effect_free(mote_effect *effect)
{
    if (!effect)
        return;
    atomic_store(&effect->freed, true);
    mote_effect_release(effect);
}

const mote_effect_info *mote_effect_describe(const mote_effect *effect)
{
    return effect ? &effect->info : NULL;
}

const mote_program *mote_emitter_program(const mote_emitter *emitter, int kind, const char **name)
{
    static const char *const names[MOTE_PROGRAM_KINDS] = {
        "schedule", "birth", "update", "draw", "inspect", "head", "neighbour probe", "ray probe"};
    const mote_program *programs[MOTE_PROGRAM_KINDS] = {
        &emitter->schedule, &emitter->birth, &emitter->update,          &emitter->draw,
        &emitter->inspect,  &emitter->head,  &emitter->neighbour_probe, &emitter->ray_probe};
    *name = names[kind];
    return programs[kind];
}

uint32_t mote_beat(double time, double period)
{
    double periods = time / period;
    return (uint32_t)(uint64_t)((periods - floor(periods)) * 0x1p32 + 0.5);
}

double mote_tidy_number(float number)
{
    double size = fabs((double)number);
    if (!(size > 1e-9 && size < 1e7) || size == (double)(int32_t)size)
        return number;
    double scale = 1;
    while (size * scale < 1e6)
        scale *= 10;
    double tidy = floor(number * scale + 0.5) / scale;
    return (float)tidy == number ? tidy : number;
}
