#include "gpu/driver.h"

#define DRAWING_BITS \
    (GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT | GL_COMMAND_BARRIER_BIT)

watched_driver driver;

static GLbitfield lacking; // barriers that have not come since the last dispatch
static const char *unguarded_call;
static bool fence_was_done;
static GLenum raised_error;

static void require_barrier(GLbitfield bits, const char *call)
{
    unguarded_call = lacking & bits ? call : unguarded_call;
}

static void watch_MemoryBarrier(GLbitfield bits)
{
    lacking &= ~bits;
    GL(MemoryBarrier, MEMORYBARRIER)(bits);
}

static void watch_DispatchCompute(GLuint x, GLuint y, GLuint z)
{
    require_barrier(GL_SHADER_STORAGE_BARRIER_BIT, "a dispatch");
    lacking = GL_ALL_BARRIER_BITS;
    driver.dispatches++;
    driver.most_groups = MOTE_MAX(driver.most_groups, x);
    GL(DispatchCompute, DISPATCHCOMPUTE)(x, y, z);
}

static void watch_CopyBufferSubData(GLenum from, GLenum to, GLintptr from_at, GLintptr to_at,
                                    GLsizeiptr size)
{
    require_barrier(GL_BUFFER_UPDATE_BARRIER_BIT, "a copy");
    GL(CopyBufferSubData, COPYBUFFERSUBDATA)(from, to, from_at, to_at, size);
}

// The renderer's own uploads go to buffers that no shader writes.
static void watch_BufferSubData(GLenum target, GLintptr at, GLsizeiptr size, const void *data)
{
    if (target != GL_ARRAY_BUFFER && target != GL_ELEMENT_ARRAY_BUFFER)
        require_barrier(GL_BUFFER_UPDATE_BARRIER_BIT, "an upload");
    GL(BufferSubData, BUFFERSUBDATA)(target, at, size, data);
}

static void *watch_MapBufferRange(GLenum target, GLintptr at, GLsizeiptr size, GLbitfield access)
{
    require_barrier(GL_BUFFER_UPDATE_BARRIER_BIT, "a mapping");
    driver.mapped_bytes += (size_t)size;
    driver.waits += !fence_was_done;
    fence_was_done = false;
    return GL(MapBufferRange, MAPBUFFERRANGE)(target, at, size, access);
}

static void watch_DrawArraysIndirect(GLenum mode, const void *at)
{
    require_barrier(DRAWING_BITS & ~GL_ELEMENT_ARRAY_BARRIER_BIT, "a draw of sprites");
    driver.indirect_draws++;
    GL(DrawArraysIndirect, DRAWARRAYSINDIRECT)(mode, at);
}

static void watch_DrawElementsIndirect(GLenum mode, GLenum type, const void *at)
{
    require_barrier(DRAWING_BITS, "a draw of ribbons");
    driver.indirect_draws++;
    GL(DrawElementsIndirect, DRAWELEMENTSINDIRECT)(mode, type, at);
}

// A fence is done when it is first asked about, unless they lag, so no test depends on timing.
static GLenum watch_ClientWaitSync(GLsync fence, GLbitfield flags, GLuint64 timeout)
{
    driver.waits += timeout > 0;
    fence_was_done = !driver.fences_lag;
    return driver.fences_lag ? GL_TIMEOUT_EXPIRED
                             : GL(ClientWaitSync, CLIENTWAITSYNC)(fence, flags, UINT32_MAX);
}

static void watch_CompileShader(GLuint shader)
{
    driver.compilations++;
    GL(CompileShader, COMPILESHADER)(shader);
}

static void watch_BufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    if (driver.memory && (size_t)size > driver.memory) {
        raised_error = GL_OUT_OF_MEMORY;
        return;
    }
    driver.largest_buffer = MOTE_MAX(driver.largest_buffer, (size_t)size);
    GL(BufferData, BUFFERDATA)(target, size, data, usage);
}

static GLenum watch_GetError(void)
{
    GLenum raised = raised_error, real = GL(GetError, GETERROR)();
    unguarded_call = real ? "a call that OpenGL refused" : unguarded_call;
    raised_error = GL_NO_ERROR;
    return raised ? raised : real;
}

static void watch_GetIntegerv(GLenum name, GLint *value)
{
    GL(GetIntegerv, GETINTEGERV)(name, value);
    *value = name == driver.limit ? (GLint)driver.limit_value : *value;
}

static void watch_GetInteger64v(GLenum name, GLint64 *value)
{
    GL(GetInteger64v, GETINTEGER64V)(name, value);
    *value = name == driver.limit ? driver.limit_value : *value;
}

static mote_gl_function load_watched(const char *name)
{
#define WATCH(function) \
    if (strcmp(name, "gl" #function) == 0) \
        return (mote_gl_function)watch_##function;
    // clang-format off
    WATCH(MemoryBarrier) WATCH(DispatchCompute) WATCH(CopyBufferSubData) WATCH(BufferSubData)
    WATCH(MapBufferRange) WATCH(DrawArraysIndirect) WATCH(DrawElementsIndirect)
    WATCH(ClientWaitSync) WATCH(CompileShader) WATCH(BufferData) WATCH(GetError)
    WATCH(GetIntegerv) WATCH(GetInteger64v)
    return mote_egl_loader(name);
    // clang-format on
}

static void check_driver(void *unused)
{
    (void)unused;
    watch_GetError();
    const char *call = unguarded_call;
    unguarded_call = NULL;
    driver = (watched_driver){0};
    if (call)
        fail_msg("a barrier was missing before, or there was, %s", call);
}

static mote_gl *create_renderer(void)
{
    static mote_egl *context;
    mote_error error;
    bool es = getenv("MOTE_TEST_ES");
    if (!context &&
        !(context = mote_egl_create(&(mote_egl_desc){es, es ? 3 : 4, es ? 1 : 3}, &error)))
        fail_msg("%s", error.message);
    mote_gl *gl = mote_gl_create(&(mote_gl_desc){load_watched}, &error);
    if (!gl)
        fail_msg("%s", error.message);
    return gl;
}

mote_gl *shared_renderer(void)
{
    static mote_gl *gl;
    gl = gl ? gl : create_renderer();
    defer(check_driver, NULL);
    return gl;
}

static void destroy_renderer(void *gl)
{
    mote_gl_destroy(gl);
}

mote_gl *own_renderer(void)
{
    mote_gl *gl = create_renderer();
    defer(check_driver, NULL);
    return defer(destroy_renderer, gl);
}

mote_backend *backend_of(mote_gl *gl)
{
    mote_error error;
    mote_backend *backend = mote_gl_backend(gl, &error);
    if (!backend)
        fail_msg("%s", error.message);
    return backend;
}
