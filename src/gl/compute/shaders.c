// Compiles the shaders that all effects share, and each effect's own.
#include "gl/compute/device.h"

static const char *const emitter_buffers[GPU_BINDINGS] = {"particles", "state", "inputs",
                                                          "scratch"};

bool mote_gl_can_simulate(const mote_effect *effect, mote_error *error)
{
    if (!effect)
        return mote_fail(error, MOTE_ERROR_INVALID, "there is no effect");
    for (const mote_emitter *emitter = effect->emitters;
         emitter < effect->emitters + effect->emitter_count; emitter++) {
        const char *lacking = emitter->ray_column         ? "a collider of type \"host\""
                              : emitter->neighbour_column ? "a force of type \"flock\""
                              : emitter->keeps_minimum    ? "the key \"min\""
                                                          : NULL;
        if (lacking)
            return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                             "emitter \"%s\" has %s, which only the CPU can simulate",
                             emitter->name, lacking);
    }
    return true;
}

// Drivers may put off part of their work until a shader's first use. With zeros for all its
// arguments and buffers, a shader has nothing to do, and writes only the buffer's first few words.
static void warm_up(gpu_device *device, GLuint shader)
{
    mote_gpu_enter(device);
    mote_gpu_zero(device, device->scratch, 0, GPU_COMMAND_WORDS);
    for (int i = 0; i < GPU_BINDINGS; i++)
        mote_gpu_bind(device, i, device->scratch);
    device->args = (gpu_args){0};
    mote_gpu_run_groups(device, shader, 1);
    mote_gpu_leave(device);
}

GLuint mote_gpu_build(gpu_device *device, mote_text *text, mote_error *error)
{
    const mote_gl_api *gl = device->gl;
    if (text->failed) {
        mote_text_release(text);
        return mote_fail_memory(error);
    }
    GLuint shader = gl->CreateShader(GL_COMPUTE_SHADER), program = gl->CreateProgram();
    gl->ShaderSource(shader, 1, (const char *[]){text->chars.items}, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    bool linked = mote_gl_program_link(gl, program, &shader, 1, error);
    gl->DeleteShader(shader);
    mote_text_release(text);
    if (linked)
        warm_up(device, program);
    else
        gl->DeleteProgram(program);
    return linked ? program : 0;
}

static mote_text start_shader(const gpu_device *device, const char *const buffers[GPU_BINDINGS])
{
    mote_text text = {.allocator = *device->allocator};
    mote_gpu_write_prelude(&text, device->gl->es, buffers);
    return text;
}

static GLuint build_kernel(gpu_device *device, const gpu_source *source, mote_error *error)
{
    mote_text text = start_shader(device, source->buffers);
    for (size_t i = 0; i < MOTE_COUNT_OF(source->parts) && source->parts[i]; i++)
        mote_gpu_write(&text, source->parts[i]);
    return mote_gpu_build(device, &text, error);
}

bool mote_gpu_build_kernels(gpu_device *device, mote_error *error)
{
#define X(name) \
    if (!(device->kernels.name = build_kernel(device, &mote_gpu_##name##_source, error))) \
        return false;
    GPU_KERNELS(X)
#undef X
    return true;
}

static bool build_records(gpu_device *device, gpu_tables *tables, const mote_emitter *emitter,
                          const mote_program *program, GLuint *shader, mote_error *error)
{
    if (!program->output_count)
        return true;
    mote_text text = start_shader(device, emitter_buffers);
    mote_gpu_write_records(&text, tables, emitter, program);
    return (*shader = mote_gpu_build(device, &text, error));
}

static bool build_effect(gpu_device *device, gpu_effect *built, mote_error *error)
{
    for (int i = 0; i < built->effect->emitter_count; i++) {
        const mote_emitter *emitter = &built->effect->emitters[i];
        gpu_emitter_shaders *shaders = &built->emitters[i];
        mote_text text = start_shader(device, emitter_buffers);
        mote_gpu_write_step(&text, &built->tables, built->effect, i);
        if (!(shaders->step = mote_gpu_build(device, &text, error)) ||
            !build_records(device, &built->tables, emitter, &emitter->draw, &shaders->draw,
                           error) ||
            !build_records(device, &built->tables, emitter, &emitter->head, &shaders->head, error))
            return false;
    }
    return built->tables.words <= device->block_words / 2 ||
           mote_fail(error, MOTE_ERROR_LIMIT, "the effect's images are too large for this GPU");
}

static void release_effect(const gpu_device *device, gpu_effect *built)
{
    for (int i = 0; i < built->effect->emitter_count; i++) {
        device->gl->DeleteProgram(built->emitters[i].step);
        device->gl->DeleteProgram(built->emitters[i].draw);
        device->gl->DeleteProgram(built->emitters[i].head);
    }
    mote_effect_release(built->effect);
    mote_free(device->allocator, built->tables.placed.items);
    mote_free(device->allocator, built);
}

static void forget_freed_effects(gpu_device *device)
{
    size_t kept = 0;
    for (size_t i = 0; i < device->effects.count; i++) {
        gpu_effect *built = device->effects.items[i];
        if (built->users || !atomic_load(&built->effect->freed))
            device->effects.items[kept++] = built;
        else
            release_effect(device, built);
    }
    device->effects.count = kept;
}

gpu_effect *mote_gpu_find_effect(gpu_device *device, const mote_effect *effect, mote_error *error)
{
    for (size_t i = 0; i < device->effects.count; i++)
        if (device->effects.items[i]->effect == effect)
            return device->effects.items[i];
    if (!mote_gl_can_simulate(effect, error))
        return NULL;
    forget_freed_effects(device);
    size_t size = sizeof(gpu_effect) + (size_t)effect->emitter_count * sizeof(gpu_emitter_shaders);
    gpu_effect *built = MOTE_RESERVE(device->allocator, device->effects, device->effects.count + 1)
                            ? mote_alloc_zeroed(device->allocator, 1, size)
                            : NULL;
    if (!built) {
        mote_fail_memory(error);
        return NULL;
    }
    mote_effect_retain(built->effect = effect);
    if (build_effect(device, built, error))
        return device->effects.items[device->effects.count++] = built;
    release_effect(device, built);
    return NULL;
}

void mote_gpu_release_shaders(gpu_device *device)
{
    for (size_t i = 0; i < device->effects.count; i++)
        release_effect(device, device->effects.items[i]);
    mote_free(device->allocator, device->effects.items);
#define X(name) device->gl->DeleteProgram(device->kernels.name);
    GPU_KERNELS(X)
#undef X
}
