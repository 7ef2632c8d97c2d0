// A step on the GPU, beside a shader that only copies as many bytes as the particles hold.
#include <mote/gl.h>
#include <mote/inspect.h>

#include <GLES3/gl31.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define GL(name, upper) ((PFNGL##upper##PROC)mote_egl_loader("gl" #name))

enum { ROUNDS = 3, STEPS = 16, WARM_UP_SECONDS = 3 }; // a round has one compaction
enum { COPY_GROUP_BYTES = 128 * 16, MOST_GROUPS = 65535 };

// The attractor makes a step read and write each position and velocity.
static const char effect_text[] =
    "{\"mote\": 1, \"params\": {\"count\": 1}, \"emitters\": [{\"rate\": \"count / 2\","
    "\"life\": {\"random\": [1.5, 2.5]}, \"spread\": 25, \"speed\": {\"random\": [6, 10]},"
    "\"forces\": [{\"type\": \"attractor\", \"center\": [0, 5, 0], \"strength\": 9}]}]}";

static const char copy_text[] =
    "#version 430\nlayout(local_size_x = 128) in;\n"
    "layout(std430, binding = 0) restrict readonly buffer From { uvec4 from[]; };\n"
    "layout(std430, binding = 1) restrict writeonly buffer To { uvec4 to[]; };\n"
    "void main() { to[gl_GlobalInvocationID.x] = from[gl_GlobalInvocationID.x]; }\n";

static mote_error error;

static void require(bool done)
{
    if (!done) {
        (void)fprintf(stderr, "%s\n", error.message[0] ? error.message : "the GPU gave up");
        exit(1);
    }
}

static double finished_milliseconds(void)
{
    GL(Finish, FINISH)();
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// Each layer has buffers of its own, which gets round a driver's limit on their size.
static double time_step(mote_backend *backend, const mote_effect *effect, size_t count, int layers)
{
    mote_world *world = mote_world_create(
        &(mote_world_desc){.max_particles = 2 * count, .backend = backend}, &error);
    require(world);
    const mote_param_value share = {"count", {(float)count / (float)layers}};
    for (int layer = 0; layer < layers; layer++)
        mote_play(world, effect,
                  &(mote_play_desc){.params = &share, .param_count = 1, .layer = layer});
    require(mote_world_step(world, WARM_UP_SECONDS));
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = finished_milliseconds();
        for (int step = 0; step < STEPS; step++)
            require(mote_world_step(world, 1.0 / 60));
        best = fmin(best, (finished_milliseconds() - start) / STEPS);
    }
    mote_stats stats = mote_world_stats(world);
    require(stats.dropped == 0 && fabs((double)stats.particles / (double)count - 1) < 0.01);
    mote_world_destroy(world);
    return best;
}

static double time_copy(size_t bytes, int least_parts)
{
    size_t groups = bytes / COPY_GROUP_BYTES, parts = groups / MOST_GROUPS + (size_t)least_parts;
    GLsizeiptr part_bytes = (GLsizeiptr)(groups / parts * COPY_GROUP_BYTES);
    GLuint buffers[2];
    GL(GenBuffers, GENBUFFERS)(2, buffers);
    for (int i = 0; i < 2; i++) {
        GL(BindBuffer, BINDBUFFER)(GL_SHADER_STORAGE_BUFFER, buffers[i]);
        GL(BufferData, BUFFERDATA)
        (GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)bytes, NULL, GL_DYNAMIC_COPY);
    }
    GLuint program = GL(CreateShaderProgramv, CREATESHADERPROGRAMV)(GL_COMPUTE_SHADER, 1,
                                                                    (const char *[]){copy_text});
    GL(UseProgram, USEPROGRAM)(program);
    PFNGLBINDBUFFERRANGEPROC bind = GL(BindBufferRange, BINDBUFFERRANGE);
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = finished_milliseconds();
        for (size_t turn = 0; turn < STEPS * parts; turn++) {
            GLintptr at = (GLintptr)(turn % parts) * part_bytes;
            for (GLuint i = 0; i < 2; i++)
                bind(GL_SHADER_STORAGE_BUFFER, i, buffers[(i + turn / parts) % 2], at, part_bytes);
            GL(DispatchCompute, DISPATCHCOMPUTE)((GLuint)(groups / parts), 1, 1);
            GL(MemoryBarrier, MEMORYBARRIER)(GL_SHADER_STORAGE_BARRIER_BIT);
        }
        best = fmin(best, (finished_milliseconds() - start) / STEPS);
    }
    require(GL(GetError, GETERROR)() == GL_NO_ERROR);
    GL(DeleteProgram, DELETEPROGRAM)(program);
    GL(DeleteBuffers, DELETEBUFFERS)(2, buffers);
    return best;
}

static void measure(mote_backend *backend, const mote_effect *effect, size_t millions)
{
    size_t count = millions * 1000000,
           bytes = count * mote_effect_describe(effect)->emitters->bytes;
    GLint64 largest = 0;
    GL(GetInteger64v, GETINTEGER64V)(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largest);
    int layers = (int)(2 * bytes / (size_t)fmin((double)largest, 0x1p30)) + 1;
    printf("%zuM particles\tmote\t%.3f\tms\n", millions, time_step(backend, effect, count, layers));
    printf("%zuM particles\tCopy shader\t%.3f\tms\n", millions, time_copy(bytes, layers));
}

int main(void)
{
    mote_egl *context = mote_egl_create(&(mote_egl_desc){.major = 4, .minor = 3}, NULL);
    const char *name = context ? (const char *)GL(GetString, GETSTRING)(GL_RENDERER) : NULL;
    if (!name || (strstr(name, "llvmpipe") && !getenv("MOTE_BENCH_SOFTWARE")))
        return 77;
    printf("# OpenGL: %s\n", name);
    mote_gl *gl = mote_gl_create(&(mote_gl_desc){.loader = mote_egl_loader}, &error);
    mote_backend *backend = gl ? mote_gl_backend(gl, &error) : NULL;
    require(backend);
    mote_effect *effect = mote_effect_parse(effect_text, strlen(effect_text), NULL, NULL, &error);
    require(effect);
    measure(backend, effect, 1);
    measure(backend, effect, 10);
    mote_effect_free(effect);
    mote_gl_destroy(gl);
    mote_egl_destroy(context);
    return 0;
}
