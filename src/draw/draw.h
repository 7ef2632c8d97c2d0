// Building a draw list. Shared by the files of this folder.
#ifndef MOTE_DRAW_DRAW_H
#define MOTE_DRAW_DRAW_H

#include "draw/kernels.h"
#include "sim/world.h"

typedef struct mote_painter {
    mote_world *world;
    mote_draw_buffers *buffers;
    const mote_camera *camera;
    const mote_view *view;
} mote_painter;

static inline const mote_sprite_kernels *mote_sprite_kernels_of(const mote_painter *painter)
{
    return MOTE_PICK_KERNELS(mote_sprite_kernels, painter->world->level);
}

// ---- camera.c ----
bool mote_resolve_camera(const mote_camera *camera, bool y_down, mote_view *view);
// Moves the sprites that may be seen to the front, and returns their number. `axes` may be NULL.
size_t mote_cull(const mote_painter *painter, mote_sprite *sprites, mote_axes *axes, size_t count);

// ---- records.c ----
// Runs a draw or head program over a pool. `axes` is NULL unless the program's are wanted.
void mote_write_records(const mote_painter *painter, mote_group *group, mote_pool *pool,
                        const mote_program *program, mote_sprite *sprites, mote_axes *axes);

// ---- ribbons.c ----
bool mote_trails_from(const mote_emitter *parent, int child);
// Appends the pool's points to `points`, and their strips to `joints`. Unless it is NULL, `axes`
// gets a record for each of the pool's own points.
void mote_stage_ribbons(const mote_painter *painter, mote_group *group, mote_pool *pool,
                        mote_axes *axes);
// Fills an empty batch with whole strips. It writes past the last of the joints.
void mote_add_strips(const mote_painter *painter, mote_batch *batch, uint32_t *joints,
                     size_t count);

// ---- order.c ----
// Writes the staged sprites in the order of their ranks after the list's, without counting them in.
// Likewise their axes; and their sources, if there are several, to `sorted_sources`.
void mote_put_in_order(const mote_painter *painter, bool with_axes);

// ---- batches.c ----
mote_batch *mote_begin_batch(const mote_painter *painter, const mote_batch *source);
mote_batch mote_source_of(const mote_group *group, const mote_emitter *emitter);
mote_sort mote_sort_of(const mote_painter *painter, const mote_emitter *emitter);

// ---- sorted.c ----
uint32_t mote_find_source(mote_draw_buffers *buffers, mote_batch source); // or adds it
// Draws together all the emitters of these groups that sort this way.
void mote_draw_sorted(const mote_painter *painter, mote_group *const *groups, size_t count,
                      mote_sort sort);

#endif
