// The tables of functions through which worlds and the renderer reach the GPU simulation.
#include "gl/compute/remote.h"

static gpu_device *device_of(mote_backend *backend)
{
    return (gpu_device *)backend;
}

static bool prepare_shaders(mote_backend *backend, const mote_effect *effect, mote_error *error)
{
    return mote_gpu_find_effect(device_of(backend), effect, error);
}

static mote_remote *open_remote(mote_world *world, mote_group *group)
{
    const mote_effect *effect = group->effect;
    gpu_device *device = device_of(world->desc.backend);
    gpu_effect *shaders = mote_gpu_find_effect(device, effect, NULL);
    size_t size = sizeof(mote_remote) + (size_t)effect->emitter_count * sizeof(gpu_store);
    mote_remote *remote = shaders ? mote_alloc_zeroed(device->allocator, 1, size) : NULL;
    if (!remote)
        return NULL;
    *remote = (mote_remote){device, world, group, shaders};
    shaders->users++;
    for (int i = 0; i < effect->emitter_count; i++)
        for (int j = 0; j < effect->emitters[i].rule_count; j++)
            remote->cyclic |= mote_gpu_leads_back(effect, i, &effect->emitters[i].rules[j]);
    return remote;
}

static void close_remote(mote_remote *remote)
{
    const gpu_device *device = remote->device;
    mote_gpu_cancel_tally(remote);
    for (int i = 0; i < remote->group->effect->emitter_count; i++) {
        mote_gpu_release(device, &remote->stores[i].particles);
        mote_gpu_release(device, &remote->stores[i].spare);
        mote_free(remote->world->allocator, remote->stores[i].requests.items);
    }
    mote_gpu_release(device, &remote->state);
    mote_gpu_release(device, &remote->tally_copy);
    mote_free(remote->world->allocator, remote->earlier_rows.items);
    mote_free(device->allocator, remote->live_at_request.items);
    mote_free(device->allocator, remote->tallies.items);
    remote->shaders->users--;
    mote_free(device->allocator, remote);
}

static bool reserve_remote(mote_remote *remote, size_t instances)
{
    if (!instances)
        return true;
    mote_gpu_enter(remote->device);
    bool reserved = mote_gpu_plan_room(remote, instances) && mote_gpu_begin(remote, NULL) &&
                    mote_gpu_grow_pools(remote);
    mote_gpu_leave(remote->device);
    return reserved;
}

static void count_remote(mote_remote *remote)
{
    if (remote->exact)
        return;
    mote_gpu_enter(remote->device);
    (void)mote_gpu_count_exactly(remote); // if it fails, the bounds stand
    mote_gpu_leave(remote->device);
}

static bool list_world(mote_backend *backend, mote_world *world, const int *layer,
                       mote_gl_list *list, mote_error *error)
{
    if (world->desc.backend != backend)
        return mote_fail(error, MOTE_ERROR_INVALID, "the world's back end is another renderer's");
    return mote_gpu_make_list(device_of(backend), world, layer, list, error);
}

static void draw_indirectly(mote_backend *backend, const mote_gl_batch *batch)
{
    const gpu_device *device = device_of(backend);
    GLint host_buffer = 0;
    if (!device->renderer->exclusive)
        device->gl->GetIntegerv(GL_DRAW_INDIRECT_BUFFER_BINDING, &host_buffer);
    device->gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, batch->command);
    if (batch->geometry == MOTE_GL_RIBBONS)
        device->api.DrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, NULL);
    else
        device->api.DrawArraysIndirect(GL_TRIANGLE_STRIP, NULL);
    device->gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, (GLuint)host_buffer);
}

static void destroy_device(mote_backend *backend)
{
    mote_gpu_close_device(device_of(backend));
    mote_free(device_of(backend)->allocator, backend);
}

mote_backend *mote_gl_backend(mote_gl *gl, mote_error *error)
{
    if (!gl) {
        mote_fail(error, MOTE_ERROR_INVALID, "there is no renderer");
        return NULL;
    }
    if (gl->simulator.backend)
        return gl->simulator.backend;
    gpu_device *device = mote_alloc_zeroed(&gl->allocator, 1, sizeof *device);
    if (!device) {
        mote_fail_memory(error);
        return NULL;
    }
    device->backend =
        (mote_backend){prepare_shaders, open_remote,         close_remote,     reserve_remote,
                       mote_gpu_update, mote_gpu_add_births, mote_gpu_advance, mote_gpu_clear,
                       count_remote,    mote_gpu_fetch,      mote_gpu_store};
    device->renderer = gl;
    device->gl = &gl->api;
    device->allocator = &gl->allocator;
    if (!mote_gpu_open_device(device, error)) {
        destroy_device(&device->backend);
        return NULL;
    }
    gl->simulator = (mote_gl_simulator){&device->backend, prepare_shaders, list_world,
                                        draw_indirectly, destroy_device};
    return &device->backend;
}
