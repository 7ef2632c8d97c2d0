#include "gl/compute/device.h"

#include "effect/file_limits.h"

#define MOST_GROUPS 8192 // enough to fill any GPU, and below the 65,535 that all allow
#define LARGEST_BLOCK_WORDS ((size_t)1 << 28) // offsets in bytes then fit an int
#define ZERO_WORDS ((size_t)(MOTE_MAX_EMITTERS + 1) * GPU_COUNTERS)
#define BYTES(words) ((GLsizeiptr)((words) * sizeof(uint32_t)))

static const GLenum kept_targets[][2] = {
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING}};

static bool check_compute_version(const mote_gl_api *gl, mote_error *error)
{
    GLint major = 0, minor = 0;
    gl->GetIntegerv(GL_MAJOR_VERSION, &major);
    gl->GetIntegerv(GL_MINOR_VERSION, &minor);
    return major * 10 + minor >= (gl->es ? 31 : 43) ||
           mote_fail(
               error, MOTE_ERROR_UNSUPPORTED,
               "simulating on the GPU needs OpenGL 4.3 or OpenGL ES 3.1, and this context is \"%s\"",
               (const char *)gl->GetString(GL_VERSION));
}

static bool read_limits(gpu_device *device, mote_error *error)
{
    GLint blocks = 0, threads = 0, groups = 0;
    GLint64 bytes = 0;
    device->gl->GetIntegerv(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS, &blocks);
    device->gl->GetIntegerv(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS, &threads);
    device->api.GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0, &groups);
    device->api.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    device->block_words = (size_t)MOTE_MIN((uint64_t)bytes / sizeof(uint32_t), LARGEST_BLOCK_WORDS);
    // A scan needs a work group for each block of a list.
    if (groups >= MOST_GROUPS)
        device->block_words = MOTE_MIN(device->block_words, (uint64_t)groups << GPU_SCAN_BITS);
    return (blocks >= GPU_BINDINGS && threads >= GPU_GROUP_SIZE && groups >= MOST_GROUPS) ||
           mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                     "simulating on the GPU needs %d storage buffers and %d work groups of %d, "
                     "and this driver offers %d, and %d of %d",
                     GPU_BINDINGS, MOST_GROUPS, GPU_GROUP_SIZE, blocks, groups, threads);
}

bool mote_gpu_open_device(gpu_device *device, mote_error *error)
{
    if (!check_compute_version(device->gl, error))
        return false;
    const char *missing = NULL;
#define X(name, upper) \
    device->api.name = (PFNGL##upper##PROC)device->renderer->loader("gl" #name); \
    missing = device->api.name ? missing : "gl" #name;
    GPU_FUNCTIONS(X)
#undef X
    if (missing)
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "the OpenGL loader has no %s", missing);
    if (!read_limits(device, error))
        return false;
    mote_gpu_enter(device);
    bool room = mote_gpu_reserve(device, &device->zeros, ZERO_WORDS, GL_STATIC_DRAW) &&
                mote_gpu_reserve(device, &device->scratch, GPU_COMMAND_WORDS, GL_DYNAMIC_COPY);
    if (room)
        mote_gpu_upload(device, device->zeros, 0, (const uint32_t[ZERO_WORDS]){0}, ZERO_WORDS);
    mote_gpu_leave(device);
    return room ? mote_gpu_build_kernels(device, error) : mote_fail_memory(error);
}

void mote_gpu_close_device(gpu_device *device)
{
    mote_gpu_release_shaders(device);
    gpu_buffer *buffers[] = {&device->inputs, &device->scratch, &device->zeros, &device->download};
    for (size_t i = 0; i < MOTE_COUNT_OF(buffers); i++)
        mote_gpu_release(device, buffers[i]);
    for (size_t i = 0; i < device->outputs.count; i++)
        mote_gpu_release(device, &device->outputs.items[i]);
    mote_free(device->allocator, device->outputs.items);
    mote_free(device->allocator, device->batches.items);
    mote_free(device->allocator, device->staged.items);
}

void mote_gpu_enter(gpu_device *device)
{
    gpu_host_state *host = &device->host;
    if (device->renderer->exclusive)
        return;
    device->gl->GetIntegerv(GL_CURRENT_PROGRAM, &host->program);
    for (size_t i = 0; i < MOTE_COUNT_OF(kept_targets); i++)
        device->gl->GetIntegerv(kept_targets[i][1], &host->targets[i]);
    for (GLuint i = 0; i < GPU_BINDINGS; i++) {
        device->api.GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, i, &host->storage[i]);
        device->api.GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, i, &host->starts[i]);
        device->api.GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, i, &host->sizes[i]);
    }
}

void mote_gpu_leave(const gpu_device *device)
{
    const gpu_host_state *host = &device->host;
    if (device->renderer->exclusive)
        return;
    for (GLuint i = 0; i < GPU_BINDINGS; i++)
        if (host->storage[i] && host->sizes[i] > 0)
            device->api.BindBufferRange(GL_SHADER_STORAGE_BUFFER, i, host->storage[i],
                                        (GLintptr)host->starts[i], (GLsizeiptr)host->sizes[i]);
        else
            device->api.BindBufferBase(GL_SHADER_STORAGE_BUFFER, i, host->storage[i]);
    for (size_t i = 0; i < MOTE_COUNT_OF(kept_targets); i++)
        device->gl->BindBuffer(kept_targets[i][0], host->targets[i]);
    device->gl->UseProgram(host->program);
}

bool mote_gpu_reserve(const gpu_device *device, gpu_buffer *buffer, size_t words, GLenum usage)
{
    if (words <= buffer->words)
        return true;
    if (words > device->block_words)
        return false;
    gpu_buffer larger = {.words =
                             MOTE_MIN(MOTE_MAX(words, buffer->words / 2 * 3), device->block_words)};
    device->gl->GenBuffers(1, &larger.name);
    device->gl->BindBuffer(GL_COPY_WRITE_BUFFER, larger.name);
    // Only the error flag tells of a failure, and a context may hold one of each kind.
    for (int kind = 0; kind < 8 && device->api.GetError() != GL_NO_ERROR; kind++)
        continue;
    device->gl->BufferData(GL_COPY_WRITE_BUFFER, BYTES(larger.words), NULL, usage);
    bool granted = device->api.GetError() == GL_NO_ERROR;
    mote_gpu_release(device, granted ? buffer : &larger);
    *buffer = granted ? larger : *buffer;
    return granted;
}

void mote_gpu_release(const gpu_device *device, gpu_buffer *buffer)
{
    device->gl->DeleteBuffers(1, &buffer->name);
    *buffer = (gpu_buffer){0};
}

void mote_gpu_bind(const gpu_device *device, int binding, gpu_buffer buffer)
{
    device->api.BindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)binding, buffer.name);
}

static void bind_for_transfer(const gpu_device *device, GLenum target, gpu_buffer buffer)
{
    device->api.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    device->gl->BindBuffer(target, buffer.name);
}

void mote_gpu_upload(const gpu_device *device, gpu_buffer to, size_t at, const void *words,
                     size_t count)
{
    bind_for_transfer(device, GL_COPY_WRITE_BUFFER, to);
    device->gl->BufferSubData(GL_COPY_WRITE_BUFFER, BYTES(at), BYTES(count), words);
}

bool mote_gpu_send_inputs(gpu_device *device)
{
    if (!mote_gpu_reserve(device, &device->inputs, device->staged.count, GL_STREAM_DRAW))
        return false;
    // Fresh storage, so that the upload does not wait for the GPU to finish with the old.
    device->gl->BindBuffer(GL_COPY_WRITE_BUFFER, device->inputs.name);
    device->gl->BufferData(GL_COPY_WRITE_BUFFER, BYTES(device->staged.count), device->staged.items,
                           GL_STREAM_DRAW);
    mote_gpu_bind(device, GPU_INPUTS, device->inputs);
    return true;
}

void mote_gpu_copy(const gpu_device *device, gpu_buffer to, size_t to_at, gpu_buffer from,
                   size_t from_at, size_t count)
{
    if (!count)
        return;
    bind_for_transfer(device, GL_COPY_WRITE_BUFFER, to);
    device->gl->BindBuffer(GL_COPY_READ_BUFFER, from.name);
    device->api.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, BYTES(from_at),
                                  BYTES(to_at), BYTES(count));
}

void mote_gpu_zero(const gpu_device *device, gpu_buffer buffer, size_t at, size_t count)
{
    size_t done = MOTE_MIN(count, ZERO_WORDS);
    mote_gpu_copy(device, buffer, at, device->zeros, 0, done);
    for (; done < count; done *= 2)
        mote_gpu_copy(device, buffer, at + done, buffer, at, MOTE_MIN(done, count - done));
}

const void *mote_gpu_map(const gpu_device *device, gpu_buffer buffer, size_t count)
{
    bind_for_transfer(device, GL_COPY_READ_BUFFER, buffer);
    return device->api.MapBufferRange(GL_COPY_READ_BUFFER, 0, BYTES(count), GL_MAP_READ_BIT);
}

void mote_gpu_unmap(const gpu_device *device)
{
    device->api.UnmapBuffer(GL_COPY_READ_BUFFER);
}

void mote_gpu_run_groups(const gpu_device *device, GLuint shader, size_t groups)
{
    GLuint vectors[(GPU_WORDS(args) + 3) / 4][4] = {{0}};
    memcpy(vectors, &device->args, sizeof device->args);
    device->gl->UseProgram(shader);
    device->api.Uniform4uiv(0, MOTE_COUNT_OF(vectors), vectors[0]);
    device->api.DispatchCompute((GLuint)groups, 1, 1);
    device->api.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

void mote_gpu_run(const gpu_device *device, GLuint shader, size_t items)
{
    mote_gpu_run_groups(device, shader, MOTE_MIN(items / GPU_GROUP_SIZE + 1, MOST_GROUPS));
}
