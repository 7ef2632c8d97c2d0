// A context's compute shaders and buffers, and the few ways in which they are used.
//
// Barriers (OpenGL 4.3, section 7.12.2): every dispatch is followed by one for shader storage,
// every copy, upload or mapping is preceded by one for buffer updates, and drawing by one for
// vertices, indices and commands.
#ifndef MOTE_GL_COMPUTE_DEVICE_H
#define MOTE_GL_COMPUTE_DEVICE_H

#include "gl/compute/glsl.h"
#include "gl/renderer.h"
#include "sim/backend.h"

#include <GLES3/gl31.h>

// clang-format off
#define GPU_FUNCTIONS(X) \
    X(BindBufferBase, BINDBUFFERBASE) \
    X(BindBufferRange, BINDBUFFERRANGE) \
    X(ClientWaitSync, CLIENTWAITSYNC) \
    X(CopyBufferSubData, COPYBUFFERSUBDATA) \
    X(DeleteSync, DELETESYNC) \
    X(DispatchCompute, DISPATCHCOMPUTE) \
    X(DrawArraysIndirect, DRAWARRAYSINDIRECT) \
    X(DrawElementsIndirect, DRAWELEMENTSINDIRECT) \
    X(FenceSync, FENCESYNC) \
    X(GetError, GETERROR) \
    X(GetInteger64i_v, GETINTEGER64I_V) \
    X(GetInteger64v, GETINTEGER64V) \
    X(GetIntegeri_v, GETINTEGERI_V) \
    X(MapBufferRange, MAPBUFFERRANGE) \
    X(MemoryBarrier, MEMORYBARRIER) \
    X(Uniform4uiv, UNIFORM4UIV) \
    X(UnmapBuffer, UNMAPBUFFER)
// clang-format on

typedef struct gpu_api {
#define X(name, upper) PFNGL##upper##PROC name;
    GPU_FUNCTIONS(X)
#undef X
} gpu_api;

typedef struct gpu_buffer {
    GLuint name;
    size_t words;
} gpu_buffer;

typedef struct gpu_host_state {
    GLint program, targets[3], storage[GPU_BINDINGS];
    GLint64 starts[GPU_BINDINGS], sizes[GPU_BINDINGS];
} gpu_host_state;

typedef struct gpu_emitter_shaders {
    GLuint step, draw, head; // 0 for a program that the emitter lacks
} gpu_emitter_shaders;

typedef struct gpu_effect {
    const mote_effect *effect; // retained
    int users;
    gpu_tables tables;
    gpu_emitter_shaders emitters[];
} gpu_effect;

typedef struct gpu_device {
    mote_backend backend;
    mote_gl *renderer;
    const mote_gl_api *gl;
    gpu_api api;
    const mote_allocator *allocator;
    size_t block_words; // the most that one buffer may hold
    gpu_host_state host;

    struct {
#define X(name) GLuint name;
        GPU_KERNELS(X)
#undef X
    } kernels;
    MOTE_ARRAY(gpu_effect *) effects;
    gpu_args args;

    gpu_buffer inputs, scratch, zeros, download;
    MOTE_ARRAY(mote_word) staged; // for `inputs`
    MOTE_ARRAY(gpu_buffer) outputs;
    size_t outputs_used;
    MOTE_ARRAY(mote_gl_batch) batches;
} gpu_device;

// ---- device.c ----
bool mote_gpu_open_device(gpu_device *device, mote_error *error);
void mote_gpu_close_device(gpu_device *device);
// All that follows is called between these two, which keep the host's state.
void mote_gpu_enter(gpu_device *device);
void mote_gpu_leave(const gpu_device *device);

// Gives the buffer room for at least so many words, and loses its contents if it has to grow. When
// there is no such room, it stays as it was.
bool mote_gpu_reserve(const gpu_device *device, gpu_buffer *buffer, size_t words, GLenum usage);
void mote_gpu_release(const gpu_device *device, gpu_buffer *buffer);
void mote_gpu_bind(const gpu_device *device, int binding, gpu_buffer buffer);
void mote_gpu_upload(const gpu_device *device, gpu_buffer to, size_t at, const void *words,
                     size_t count);
bool mote_gpu_send_inputs(gpu_device *device); // from `staged`, and binds them
void mote_gpu_copy(const gpu_device *device, gpu_buffer to, size_t to_at, gpu_buffer from,
                   size_t from_at, size_t count);
void mote_gpu_zero(const gpu_device *device, gpu_buffer buffer, size_t at, size_t count);
// Waits for the buffer's first words. NULL on failure; else call mote_gpu_unmap.
const void *mote_gpu_map(const gpu_device *device, gpu_buffer buffer, size_t count);
void mote_gpu_unmap(const gpu_device *device);

// Both take `args` from the device. A shader that uses EACH copes with any number of items.
void mote_gpu_run(const gpu_device *device, GLuint shader, size_t items);
void mote_gpu_run_groups(const gpu_device *device, GLuint shader, size_t groups);

// ---- shaders.c ----
bool mote_gpu_build_kernels(gpu_device *device, mote_error *error);
gpu_effect *mote_gpu_find_effect(gpu_device *device, const mote_effect *effect, mote_error *error);
void mote_gpu_release_shaders(gpu_device *device);
// 0 on failure. Releases the text.
GLuint mote_gpu_build(gpu_device *device, mote_text *text, mote_error *error);

// ---- lists.c: these work on the list in `scratch` that mote_gpu_choose_list has described ----
void mote_gpu_choose_list(gpu_device *device, uint32_t count_at, size_t most);
// Turns words into the sums, or maxima, of those before them. One more word receives the total.
void mote_gpu_scan(gpu_device *device, uint32_t at, bool takes_max);
size_t mote_gpu_scan_words(size_t count); // the room that this needs
// Returns where the sorted items lie: at `at`, or in the second copy after `room` of them.
uint32_t mote_gpu_sort(gpu_device *device, uint32_t at, size_t room);
size_t mote_gpu_list_words(size_t room);

// Returns where the next part of a buffer starts. The total is checked when it is reserved.
static inline uint32_t mote_gpu_take(size_t *used, size_t words)
{
    *used += words;
    return (uint32_t)(*used - words);
}

// ---- draw.c ----
bool mote_gpu_make_list(gpu_device *device, mote_world *world, const int *layer, mote_gl_list *list,
                        mote_error *error);

#endif
