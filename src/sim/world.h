// A world's state, and the steps of the simulation that its files share.
#ifndef MOTE_SIM_WORLD_H
#define MOTE_SIM_WORLD_H

#include "base/error.h"
#include "base/workers.h"
#include "sim/group.h"

#define MOTE_BATCH_PAGES 256 // updated between two rounds of serial book-keeping
#define MOTE_UNREAD_EVENTS 1024
#define MOTE_LATEST_CLOCK 1e12
#define MOTE_LATEST_SEEK 1e9
#define MOTE_SHORTEST_PERIOD 0.001

typedef struct mote_handle {
    mote_group *group; // NULL when free
    uint32_t slot;     // or the next free handle
    uint32_t generation;
} mote_handle;

typedef struct mote_queued_event {
    mote_event event;
    const mote_effect *effect; // which owns its name
} mote_queued_event;

// What updating one page left for the serial book-keeping.
typedef struct mote_page_report {
    uint32_t died, events;
} mote_page_report;

// The arrays behind a draw list. The draw layer fills them; the world owns them. Each has room for
// so many more particles than it holds, so that loops can take whole vectors.
#define MOTE_DRAW_SLACK ((size_t)32)
typedef struct mote_draw_buffers {
    MOTE_ARRAY(mote_sprite) sprites, staged_sprites, points; // the last of ribbons
    MOTE_ARRAY(mote_axes) axes, staged_axes;
    MOTE_ARRAY(mote_vertex) vertices, mesh_vertices;
    MOTE_ARRAY(uint32_t) indices, mesh_indices;
    MOTE_ARRAY(uint32_t) ranks;                // of the staged sprites
    MOTE_ARRAY(mote_keyed) items, spare_items; // to be sorted
    MOTE_ARRAY(uint32_t) joints, spare_joints;
    MOTE_ARRAY(uint32_t) staged_sources, sorted_sources;
    MOTE_ARRAY(mote_batch) batches, sources;
    mote_draw_list list;
    mote_camera camera; // of the list
    size_t bytes_in_use;
} mote_draw_buffers;

struct mote_world {
    mote_world_desc desc;
    const mote_allocator *allocator;
    mote_workers *workers;
    int level;
    const mote_sim_kernels *kernels;
    mote_machine machines[MOTE_MAX_WORKERS];
    size_t machine_slots, machine_calls;
    uint64_t round; // counts the programs that have been prepared
    uint64_t era;   // changes whenever particles may have come, gone or changed pages
    mote_word shared[MOTE_SHARED_COUNT];
    mote_word *feeds;      // a page of each
    uint8_t *same_for_all; // by a program's input: all the instances being run agree on it

    MOTE_ARRAY(mote_group *) groups; // by layer, then by age
    MOTE_ARRAY(mote_handle) handles;
    MOTE_ARRAY(mote_instance) finished; // to be released by the next step
    uint32_t free_handle, plays, players_made;
    size_t newborns, broods_waiting; // in the current sub-step
    bool has_priorities, unsettled, out_of_memory;
    mote_stats stats;
    mote_vec3 view_origin; // that the instances' anchors are now relative to
    int yielding_priority; // what `yielding` was counted for
    size_t yielding;       // particles of lower priority; SIZE_MAX when not counted

    MOTE_ARRAY(mote_queued_event) events;
    size_t events_read;

    mote_page_report reports[MOTE_BATCH_PAGES];
    MOTE_ARRAY(mote_keyed) page_deaths; // a page's worth for each report
    MOTE_ARRAY(mote_word) page_events, broods;
    MOTE_ARRAY(mote_keyed) order, spare_order;
    MOTE_ARRAY(mote_word) sensing; // scratch for flocks and rays
    mote_draw_buffers drawing;
    mote_demand demand; // of all reserved instances
};

// One pass over some of a group's players: those from `first` to the end of its roster.
typedef struct mote_pass {
    mote_world *world;
    mote_group *group;
    uint32_t first;
    bool all_stepping;
    double longest_step; // that any of them takes in this sub-step
} mote_pass;

#define MOTE_EACH_SLOT(slot, pass) \
    for (uint32_t place_ = (pass)->first, (slot) = 0; \
         place_ < (pass)->group->count && ((slot) = (pass)->group->roster[place_], true); \
         place_++)

// Notes a failed allocation during a step. Returns `done`.
static inline bool mote_had_memory(mote_world *world, bool done)
{
    world->out_of_memory |= !done;
    return done;
}

// ---- world.c ----
mote_group *mote_find_group(mote_world *world, const mote_effect *effect, int layer); // or makes it
// A group goes on top of its layer when it stops being idle, so that the order of drawing never
// depends on what has ended or been rolled back.
bool mote_is_idle(const mote_group *group);
void mote_put_on_top(mote_world *world, mote_group *group);
// Lets go of finished instances, old unread events, and effects that nobody needs any more.
void mote_forget_past(mote_world *world);
void mote_queue_event(mote_world *world, const mote_group *group, uint32_t slot, mote_event event);

// ---- reserve.c ----
// `thorough` also covers what few games use: sorting everything, and meshes.
bool mote_reserve_group(mote_world *world, mote_group *group, size_t instances, bool thorough);
bool mote_reserve_machines(mote_world *world, const mote_effect *effect);
bool mote_reserve_order(mote_world *world, size_t count);
// Room for a draw list. `for_meshes` covers mote_world_mesh too.
bool mote_reserve_drawing(mote_world *world, mote_demand demand, bool for_meshes);
// Adds a pool of so many particles. `sorted`: it is sorted, or may be.
void mote_add_demand(mote_demand *demand, const mote_emitter *emitter, size_t particles,
                     bool sorted);
void mote_forget_demand(mote_world *world, mote_group *group);
size_t mote_draw_bytes(const mote_draw_buffers *drawing); // all that is reserved
void mote_release_buffers(mote_world *world);

// ---- machine.c ----
// Call before running a program on pages from `first_page` on.
void mote_prepare_program(const mote_pass *pass, const mote_program *program, const mote_pool *pool,
                          size_t first_page);
// Returns the worker's slots, in which the program's outputs then lie.
const mote_slot *mote_run_page(const mote_pass *pass, const mote_program *program,
                               const mote_page *page, int worker);
const mote_slot *mote_run_page_ahead(const mote_pass *pass, const mote_program *program,
                                     const mote_page *page, int worker, mote_outlook outlook);
mote_word *mote_spare_registers(const mote_pass *pass, int worker); // room for a copy of a page

// ---- update.c ----
// Steps the pool's pages from `first_page` on, retires the dead and hands on the events.
void mote_update_pages(const mote_pass *pass, mote_pool *pool, size_t first_page, bool newborn);
size_t mote_batch_pages(const mote_emitter *emitter);
size_t mote_event_words(const mote_emitter *emitter); // for one page

// ---- rays.c and flock.c ----
size_t mote_flock_words(size_t birds);
void mote_cast_rays(const mote_pass *pass, mote_pool *pool, size_t first_page);
void mote_find_neighbours(const mote_pass *pass, mote_pool *pool);
size_t mote_sensing_words(const mote_emitter *emitter, size_t particles);

// ---- census.c ----
size_t mote_census_words(const mote_group *group, size_t particles);

// ---- events.c ----
// A brood waits as these words, then the event's fields.
enum { MOTE_BROOD_SLOT, MOTE_BROOD_RULE, MOTE_BROOD_FIELDS };
size_t mote_brood_words(const mote_emitter *child);
void mote_dispatch_event(const mote_pass *pass, const mote_pool *pool, const mote_word *record);

// ---- births.c ----
typedef struct mote_nursery {
    const mote_pass *pass;
    mote_pool *pool;
    size_t first_page; // of the newborns that have not been stepped
    uint32_t room;     // in the last page
    bool page_open;    // the last page awaits the birth program
} mote_nursery;

typedef struct mote_births {
    uint32_t slot;
    double count, time, spacing; // the spacing is 0 in a burst
    const mote_word *event;      // a parent's fields, or NULL
    double later;                // the instance's births that are known to follow in this sub-step
} mote_births;

mote_nursery mote_open_nursery(const mote_pass *pass, mote_pool *pool);
void mote_add_births(mote_nursery *nursery, mote_births births);
// Counts this sub-step's deaths up to `time` as past. Returns the time of the next, or infinity.
double mote_pass_deaths(const mote_nursery *nursery, uint32_t slot, double time);
void mote_bear_broods(mote_nursery *nursery); // events.c
void mote_drop_broods(mote_world *world, mote_pool *pool);
void mote_close_nursery(mote_nursery *nursery);
uint32_t mote_ticks(double time);
// Births before this would be over, with all their descendants, by the end of a stall.
double mote_skipped_until(const mote_player *player, const mote_emitter *emitter);

// ---- emission.c ----
// Starts the player's cycles at `time`. `anew` also restarts its ids and random values.
void mote_start_emission(mote_group *group, uint32_t slot, double time, bool anew);
void mote_stop_emission(mote_group *group, uint32_t slot);
void mote_emit(mote_nursery *nursery); // the current sub-step's births, for all who are stepping
float mote_progress(const mote_emission *emission, double time);

// ---- shed.c ----
void mote_add_surplus(mote_group *group, uint32_t slot, int emitter, uint32_t count);
void mote_remove_surplus(mote_world *world, mote_group *group);
size_t mote_budget_left(mote_world *world, int priority);
void mote_enforce_budget(mote_world *world);

// ---- step.c ----
// Removes killed instances and gives fresh ones their first particles. Call before looking.
void mote_settle(mote_world *world);
void mote_purge(mote_world *world, mote_group *group); // only the former

// ---- player.c ----
mote_player *mote_find_player(const mote_world *world, mote_instance instance, mote_group **group,
                              uint32_t *slot);
mote_instance mote_instance_of(const mote_world *world, const mote_player *player);
void mote_kill_player(mote_world *world, mote_group *group, uint32_t slot);
void mote_rewind_player(mote_world *world, mote_group *group, uint32_t slot, double time);
// A player like the one in `from`, of any effect, with no particles. There must be a free slot.
uint32_t mote_copy_player(mote_world *world, mote_group *to, const mote_group *from,
                          uint32_t from_slot);

// ---- params.c ----
void mote_write_param(mote_group *group, uint32_t slot, int param, const float *values);

// ---- transform.c ----
void mote_place_player(const mote_world *world, mote_group *group, uint32_t slot,
                       mote_vec3 position);
void mote_turn_player(const mote_world *world, mote_group *group, uint32_t slot,
                      mote_quat rotation);
void mote_scale_player(const mote_world *world, mote_group *group, uint32_t slot, mote_vec3 scale);
void mote_end_motion(mote_group *group, uint32_t slot); // what it was moving to is now where it is
// Makes positions that programs give relative to `origin`.
void mote_set_view_origin(mote_world *world, mote_vec3 origin);
mote_vec3 mote_to_host(const mote_world *world, const mote_player *player, const mote_word *common,
                       bool is_point);
bool mote_is_rotation(mote_quat rotation);
double mote_axis_scale(const mote_world *world, const mote_player *player, int axis);

// ---- rebase.c ----
void mote_rebase_far_players(mote_world *world); // the caller then writes the anchors

#endif
