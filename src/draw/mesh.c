#include "draw/draw.h"

#define QUADS_PER_JOB 1024

typedef struct quad_job {
    const mote_mesh_kernels *kernels;
    const mote_batch *batch;
    mote_draw_buffers *buffers;
} quad_job;

static void write_some_quads(void *context, size_t index, int worker)
{
    (void)worker;
    const quad_job *job = context;
    size_t first = index * QUADS_PER_JOB;
    job->kernels->write_quads(job->batch, &job->buffers->list.view, first,
                              MOTE_MIN(job->batch->sprite_count - first, QUADS_PER_JOB),
                              job->buffers->mesh_vertices.items + 4 * first);
}

mote_mesh mote_world_mesh(mote_world *world, const mote_batch *batch)
{
    if (!world || !batch)
        return (mote_mesh){0};
    mote_draw_buffers *buffers = &world->drawing;
    quad_job job = {MOTE_PICK_KERNELS(mote_mesh_kernels, world->level), batch, buffers};
    size_t quads = batch->sprite_count,
           vertex_count = quads ? 4 * quads : batch->ribbons.vertex_count;
    if (!vertex_count ||
        !MOTE_RESERVE(world->allocator, buffers->mesh_vertices,
                      vertex_count + 4 * MOTE_DRAW_SLACK) ||
        !MOTE_RESERVE(world->allocator, buffers->mesh_indices, 6 * quads))
        return (mote_mesh){0};
    mote_vertex *vertices = buffers->mesh_vertices.items;
    if (!quads) {
        job.kernels->premultiply(
            batch->material,
            memcpy(vertices, batch->ribbons.vertices, vertex_count * sizeof *vertices),
            vertex_count);
        return (mote_mesh){vertices, batch->ribbons.indices, vertex_count,
                           batch->ribbons.index_count};
    }
    // Every quad has the same indices, so those written once serve all later batches.
    for (size_t *written = &buffers->mesh_indices.count; *written < 6 * quads; *written += 6) {
        uint32_t at = (uint32_t)(*written / 6 * 4);
        memcpy(buffers->mesh_indices.items + *written,
               (const uint32_t[6]){at, at + 1, at + 2, at + 2, at + 1, at + 3}, 6 * sizeof at);
    }
    mote_workers_run(world->workers, (quads + QUADS_PER_JOB - 1) / QUADS_PER_JOB, 2,
                     write_some_quads, &job);
    return (mote_mesh){vertices, buffers->mesh_indices.items, vertex_count, 6 * quads};
}
