#include "steady_state.h"

#include "cli.h"

#include <mote/inspect.h>

#include <math.h>
#include <stdlib.h>

#define FRAME_RATE 60
#define SHORTEST_ROUND 10    // frames
#define SHORTEST_TIMING 1e-3 // seconds of work in a round

typedef struct player {
    mote_instance instance;
    long started; // frame
} player;

typedef struct crowd {
    const steady_desc *desc;
    mote_world *world;
    player *players;
    int started;
    uint32_t seed;
    long frame;
    mote_error error; // of drawing
} crowd;

typedef struct totals {
    double frames, step_seconds, draw_seconds, particles, bytes, reserved_bytes;
} totals;

static long frames_in(double seconds)
{
    return lround(fmin(seconds, MOTE_STAGE_REPLAY_SECONDS) * FRAME_RATE);
}

static const mote_effect *effect_of(const crowd *all, int index)
{
    return all->desc->effects[index % all->desc->effect_count];
}

static bool start_player(crowd *all, int index)
{
    mote_play_desc play = all->desc->play;
    play.seed = all->seed++;
    play.position = mote_effect_pointer(effect_of(all, index), 0);
    mote_instance instance = mote_play(all->world, effect_of(all, index), &play);
    all->players[index] = (player){instance, all->frame};
    return mote_exists(all->world, instance);
}

// Not timed: following a path is the game's own work.
static void move_players(const crowd *all)
{
    for (int i = 0; i < all->started; i++) {
        double time = (double)(all->frame + 1 - all->players[i].started) / FRAME_RATE;
        mote_move(all->world, all->players[i].instance,
                  mote_effect_pointer(effect_of(all, i), time));
    }
}

static bool keep_players_going(crowd *all)
{
    const steady_desc *desc = all->desc;
    bool any_finished = false;
    for (mote_event event; mote_world_poll(all->world, &event);)
        if (event.kind == MOTE_EVENT_FINISHED)
            any_finished |= mote_kill(all->world, event.instance);
    for (int i = 0; any_finished && i < all->started; i++)
        if (!mote_exists(all->world, all->players[i].instance) && !start_player(all, i))
            return false;
    double spread = desc->timing.one_shot ? desc->timing.length * FRAME_RATE : 0;
    while (all->started < desc->instances &&
           spread * all->started / desc->instances <= (double)all->frame)
        if (!start_player(all, all->started++))
            return false;
    return true;
}

static bool play_frame(crowd *all, totals *sum)
{
    move_players(all);
    double start = cli_now();
    if (!keep_players_going(all) || !mote_world_step(all->world, 1.0 / FRAME_RATE))
        return false;
    if (all->desc->world.backend)
        mote_world_stats(all->world); // waits for the step
    double stepped = cli_now();
    const mote_draw_list *list = mote_world_draw(all->world, &all->desc->camera);
    if (all->desc->draw && !all->desc->draw(all->desc->user, list, &all->error))
        return false;
    for (size_t i = 0; all->desc->vertices && i < list->batch_count; i++)
        mote_world_mesh(all->world, &list->batches[i]);
    sum->draw_seconds += cli_now() - stepped;
    sum->step_seconds += stepped - start;

    mote_stats stats = mote_world_stats(all->world);
    sum->particles += (double)stats.particles;
    sum->bytes += (double)stats.bytes_in_use;
    sum->reserved_bytes += (double)stats.bytes_reserved;
    sum->frames++;
    all->frame++;
    return true;
}

static bool play_frames(crowd *all, long count, totals *sum)
{
    for (long i = 0; i < count; i++)
        if (!play_frame(all, sum))
            return false;
    return true;
}

// A round holds whole cycles, so that it has its share of bursts and of quiet frames.
static bool play_round(crowd *all, steady_cost *cost)
{
    const mote_timing *timing = &all->desc->timing;
    long cycle = frames_in(timing->one_shot ? timing->length
                                            : mote_effect_describe(effect_of(all, 0))->cycle);
    totals sum = {0};
    while (sum.frames < SHORTEST_ROUND || sum.step_seconds + sum.draw_seconds < SHORTEST_TIMING)
        if (!play_frames(all, cycle > 0 ? cycle : 1, &sum))
            return false;
    double seconds = sum.step_seconds + sum.draw_seconds;
    *cost = (steady_cost){.particles = sum.particles / sum.frames,
                          .ns_per_particle = seconds * 1e9 / sum.particles,
                          .ms_per_frame = seconds * 1e3 / sum.frames,
                          .step_share = sum.step_seconds / seconds,
                          .bytes_per_particle = sum.bytes / sum.particles,
                          .reserved_bytes_per_particle = sum.reserved_bytes / sum.particles};
    return true;
}

static bool measure_crowd(crowd *all, steady_cost *best)
{
    const mote_timing *timing = &all->desc->timing;
    long warm_up = frames_in(timing->one_shot ? timing->length : timing->warm_up);
    if (!play_frames(all, warm_up, &(totals){0}))
        return false;
    double end = cli_now() + all->desc->seconds;
    if (!play_round(all, best))
        return false;
    while (cli_now() < end) {
        steady_cost cost;
        if (!play_round(all, &cost))
            return false;
        if (cost.ns_per_particle < best->ns_per_particle ||
            (best->particles == 0 && cost.ms_per_frame < best->ms_per_frame))
            *best = cost;
    }
    best->stats = mote_world_stats(all->world);
    return true;
}

bool steady_measure(const steady_desc *desc, steady_cost *cost, mote_error *error)
{
    mote_world_desc world_desc = desc->world;
    if (desc->instances > MOTE_DEFAULT_MAX_INSTANCES)
        world_desc.max_instances = (size_t)desc->instances;
    crowd all = {
        .desc = desc, .world = mote_world_create(&world_desc, error), .seed = desc->play.seed};
    if (!all.world)
        return false;
    all.players = calloc((size_t)desc->instances + 1, sizeof *all.players);
    bool done = all.players && measure_crowd(&all, cost);
    free(all.players);
    mote_world_destroy(all.world);
    if (all.error.status != MOTE_OK)
        return cli_set_error(error, all.error.status, "%s", all.error.message);
    return done || cli_set_error(error, MOTE_ERROR_MEMORY, "out of memory");
}
