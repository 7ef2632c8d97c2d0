// Copies a draw list into the renderer's two streaming buffers.
#include "gl/renderer.h"

#define LARGEST_UPLOAD ((size_t)INT32_MAX)

typedef struct upload_cursor {
    GLenum target;
    GLuint buffer;
    size_t size;
} upload_cursor;

static bool has_geometry(const mote_batch *batch)
{
    return batch->sprite_count > 0 || batch->ribbons.index_count > 0;
}

// With no `api`, only measures.
static mote_gl_range append_range(const mote_gl_api *api, upload_cursor *cursor, const void *bytes,
                                  size_t size)
{
    mote_gl_range range = {cursor->buffer, cursor->size};
    if (api)
        api->BufferSubData(cursor->target, (GLintptr)range.offset, (GLsizeiptr)size, bytes);
    cursor->size += size;
    return range;
}

static mote_gl_batch append_batch(const mote_gl_api *api, const mote_batch *batch,
                                  upload_cursor *items, upload_cursor *indices)
{
    mote_gl_batch placed = {batch->material, batch->layer, .count = batch->sprite_count};
    if (batch->sprite_count == 0) {
        const mote_mesh *mesh = &batch->ribbons;
        placed.geometry = MOTE_GL_RIBBONS;
        placed.count = mesh->index_count;
        placed.vertex_count = mesh->vertex_count;
        items->size += MOTE_GL_RIBBON_MARGIN * sizeof(mote_vertex);
        placed.items =
            append_range(api, items, mesh->vertices, mesh->vertex_count * sizeof(mote_vertex));
        items->size += MOTE_GL_RIBBON_MARGIN * sizeof(mote_vertex);
        placed.indices = append_range(api, indices, mesh->indices, placed.count * sizeof(uint32_t));
        return placed;
    }
    placed.geometry = batch->axes ? MOTE_GL_PLANES : MOTE_GL_BILLBOARDS;
    placed.items = append_range(api, items, batch->sprites, placed.count * sizeof(mote_sprite));
    if (batch->axes)
        placed.axes = append_range(api, items, batch->axes, placed.count * sizeof(mote_axes));
    return placed;
}

static void append_list(mote_gl *gl, const mote_gl_api *api, const mote_draw_list *list,
                        const int *layer, upload_cursor cursors[2])
{
    cursors[0] = (upload_cursor){GL_ARRAY_BUFFER, gl->buffers[0]};
    cursors[1] = (upload_cursor){GL_ELEMENT_ARRAY_BUFFER, gl->buffers[1]};
    gl->uploaded.count = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        const mote_batch *batch = &list->batches[i];
        if ((!layer || batch->layer == *layer) && has_geometry(batch))
            gl->uploaded.items[gl->uploaded.count++] =
                append_batch(api, batch, &cursors[0], &cursors[1]);
    }
}

bool mote_gl_upload(mote_gl *gl, const mote_draw_list *list, const int *layer,
                    mote_gl_list *uploaded, mote_error *error)
{
    if (list->on_gpu && gl->simulator.backend)
        return gl->simulator.list(gl->simulator.backend, list->on_gpu, layer, uploaded, error);
    if (list->on_gpu)
        return mote_fail(error, MOTE_ERROR_INVALID, "the world's back end is another renderer's");
    for (size_t i = 0; i < list->batch_count; i++)
        if (has_geometry(&list->batches[i]) && !mote_batch_is_whole(&list->batches[i]))
            return mote_fail(error, MOTE_ERROR_INVALID,
                             "batch %lu lacks its material, texture, frames or geometry",
                             (unsigned long)i);
    if (!MOTE_RESERVE(&gl->allocator, gl->uploaded, list->batch_count))
        return mote_fail_memory(error);
    upload_cursor cursors[2];
    append_list(gl, NULL, list, layer, cursors);
    if (cursors[0].size > LARGEST_UPLOAD || cursors[1].size > LARGEST_UPLOAD)
        return mote_fail(error, MOTE_ERROR_LIMIT, "a draw list may hold at most 2 GiB");

    // Fresh storage, so that the upload does not wait for the GPU to finish with the old.
    gl->api.BindVertexArray(gl->vertex_arrays[MOTE_GL_RIBBONS]);
    for (int i = 0; i < 2; i++)
        if (cursors[i].size > 0) {
            gl->api.BindBuffer(cursors[i].target, cursors[i].buffer);
            gl->api.BufferData(cursors[i].target, (GLsizeiptr)cursors[i].size, NULL,
                               GL_STREAM_DRAW);
        }
    append_list(gl, &gl->api, list, layer, cursors);
    *uploaded = (mote_gl_list){gl->uploaded.items, gl->uploaded.count, list->view};
    return true;
}
