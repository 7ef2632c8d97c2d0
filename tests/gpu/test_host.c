// What a game relies on: no waits or compiling in play, its state kept, and poor drivers survived.
#include "gpu/twins.h"

#include "support/host.h"

static const char sparks[] =
    "'emitters': [{'rate': 500, 'life': 0.5, 'speed': 2, 'spread': 90, 'events': [{'on': 'death', 'emit': 'b', 'count': 2}]},"
    "{'name': 'b', 'life': 0.2, 'draw': {'type': 'ribbon'}}]";
static const char crowd_of_count[] =
    "'params': {'count': 1}, " EMITTER("'bursts': [{'count': 'count'}], 'life': 9");

static show *start_on(mote_gl *gl, const mote_effect *effect)
{
    return start_with(effect, &(mote_world_desc){.backend = backend_of(gl)}, NULL);
}

static bool draw_world(mote_gl *gl, mote_world *world, mote_error *error)
{
    mote_rgba8 pixels[4];
    return mote_gl_render(gl,
                          mote_world_draw(world, &(mote_camera){.position = {0, 0, 9}, .fov = 40}),
                          &(mote_gl_render_desc){.image = &(mote_image){pixels, 2, 2}}, error);
}

static void play_frames(mote_gl *gl, const show *s, int count)
{
    for (int i = 0; i < count; i++)
        assert_true(mote_world_step(s->world, 1.0 / 60) && draw_world(gl, s->world, NULL));
}

TEST(ordinary_frames_neither_wait_nor_compile)
{
    mote_gl *gl = own_renderer();
    const mote_effect *effect = effect_of("%s", sparks);
    backend_of(gl);
    assert_true(mote_gl_prepare(gl, effect, NULL));
    driver = (watched_driver){0};
    play_frames(gl, start_on(gl, effect), 64);
    assert_true(driver.indirect_draws >= 64);
    assert_int_equal(driver.compilations, 0);
    assert_int_equal(driver.waits, 0);
    assert_at_most(driver.mapped_bytes, 8 * 128); // counts, now and then
}

TEST(instances_share_dispatches)
{
    const mote_effect *effect = effect_of(EMITTER("'rate': 120"));
    size_t dispatches[2];
    for (int many = 0; many < 2; many++) {
        show *s = start_on(shared_renderer(), effect);
        for (int i = 1; many && i < 200; i++)
            mote_play(s->world, effect, NULL);
        run_to(s, 0.05);
        driver.dispatches = 0;
        run_to(s, 0.1);
        dispatches[many] = driver.dispatches;
        assert_int_equal(alive(s), many ? 200 * 13 : 13);
    }
    assert_int_equal(dispatches[1], dispatches[0]);
}

static GLint integer(GLenum name)
{
    GLint value = -1;
    GL(GetIntegerv, GETINTEGERV)(name, &value);
    return value;
}

TEST(the_hosts_bindings_are_kept)
{
    static const GLenum targets[][2] = {
        {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
        {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
        {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
        {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING}};
    mote_gl *gl = shared_renderer();
    GLuint buffer;
    GL(GenBuffers, GENBUFFERS)(1, &buffer);
    for (size_t i = 0; i < MOTE_COUNT_OF(targets); i++)
        GL(BindBuffer, BINDBUFFER)(targets[i][0], buffer);
    GL(BufferData, BUFFERDATA)(GL_COPY_READ_BUFFER, 4096, NULL, GL_STATIC_DRAW);
    for (GLuint i = 0; i < 4; i++)
        GL(BindBufferRange, BINDBUFFERRANGE)
    (GL_SHADER_STORAGE_BUFFER, i, buffer, (GLintptr)256 * i, 512);

    show *s = start_on(gl, effect_of("%s", sparks));
    play_frames(gl, s, 40);
    assert_true(particles(s, 1).count > 0);
    assert_int_equal(integer(GL_CURRENT_PROGRAM), 0);
    for (size_t i = 0; i < MOTE_COUNT_OF(targets); i++)
        assert_int_equal(integer(targets[i][1]), buffer);
    for (GLuint i = 0; i < 4; i++) {
        GLint64 start = -1, size = -1;
        GL(GetInteger64i_v, GETINTEGER64I_V)(GL_SHADER_STORAGE_BUFFER_START, i, &start);
        GL(GetInteger64i_v, GETINTEGER64I_V)(GL_SHADER_STORAGE_BUFFER_SIZE, i, &size);
        assert_true(start == (GLint64)256 * i && size == 512);
    }
    GL(DeleteBuffers, DELETEBUFFERS)(1, &buffer);
}

TEST(what_only_the_cpu_can_do_is_named_at_load)
{
    static const char *const cases[][2] = {{"'colliders': [{'type': 'host'}]", "\"host\""},
                                           {"'forces': [{'type': 'flock'}]", "\"flock\""},
                                           {"'min': 2, 'max': 5", "\"min\""}};
    mote_gl *gl = shared_renderer();
    mote_world *world = world_of(&(mote_world_desc){.backend = backend_of(gl)});
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        const mote_effect *effect = effect_of(EMITTER("'name': 'odd', 'rate': 1, %s"), cases[i][0]);
        mote_error errors[3];
        assert_false(mote_gl_can_simulate(effect, &errors[0]));
        assert_false(mote_gl_prepare(gl, effect, &errors[1]));
        assert_false(mote_world_reserve(world, effect, 0, 1, &errors[2]));
        assert_false(mote_exists(world, mote_play(world, effect, NULL)));
        for (int j = 0; j < 3; j++) {
            assert_int_equal(errors[j].status, MOTE_ERROR_UNSUPPORTED);
            assert_contains(errors[j].message, "\"odd\"");
            assert_contains(errors[j].message, cases[i][1]);
        }
    }
}

TEST(a_driver_that_falls_short_is_refused)
{
    static const struct {
        GLenum limit;
        GLint value;
        const char *message;
    } cases[] = {{GL_MINOR_VERSION, 0, "needs OpenGL 4.3 or OpenGL ES 3.1"},
                 {GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS, 3, "4 storage buffers"},
                 {GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS, 64, "of 64"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        mote_gl *gl = own_renderer();
        mote_error error;
        driver.limit = cases[i].limit;
        driver.limit_value = cases[i].value;
        assert_null(mote_gl_backend(gl, &error));
        assert_int_equal(error.status, MOTE_ERROR_UNSUPPORTED);
        assert_contains(error.message, cases[i].message);
    }
}

static void play_count(const show *s, float count)
{
    const mote_param_value param = {"count", {count}};
    assert_true(
        mote_exists(s->world, mote_play(s->world, s->effect,
                                        &(mote_play_desc){.params = &param, .param_count = 1})));
}

TEST(no_buffer_exceeds_the_drivers_limit)
{
    mote_gl *gl = own_renderer();
    driver.limit = GL_MAX_SHADER_STORAGE_BLOCK_SIZE;
    driver.limit_value = 1 << 18;
    show *s = start_on(gl, effect_of("%s", crowd_of_count));
    play_count(s, 20000);
    run_to(s, 0.1);
    mote_stats stats = mote_world_stats(s->world);
    assert_in_range(stats.particles, 8000, (1 << 18) / sizeof(mote_sprite));
    assert_int_equal(stats.particles + stats.over_budget, 20001);
    mote_error error;
    assert_false(draw_world(gl, s->world, &error)); // sorting takes more
    assert_int_equal(error.status, MOTE_ERROR_LIMIT);
    assert_at_most(driver.largest_buffer, 1 << 18);
}

TEST(more_particles_than_threads_are_all_stepped)
{
    show *s = start_on(shared_renderer(),
                       effect_of("'params': {'count': 1}, " EMITTER(
                           "'bursts': [{'count': 'count'}], 'life': 'index < 7 ? 1 : 0.01'")));
    play_count(s, 1100000);
    assert_int_equal(alive(s), 1100000 + 1);
    run_to(s, 0.02);
    assert_int_equal(alive(s), 8);
    assert_at_most(driver.most_groups, 65535);
}

TEST(running_out_of_gpu_memory_only_drops_births)
{
    mote_gl *gl = own_renderer();
    show *s = start_on(gl, effect_of("%s", crowd_of_count));
    play_count(s, 99);
    run_to(s, 0.1);
    driver.memory = 1 << 16;
    play_count(s, 50000);
    assert_false(mote_world_step(s->world, 0.01));
    mote_stats stats = mote_world_stats(s->world);
    assert_true(stats.particles >= 100);
    assert_int_equal(stats.particles + stats.dropped, 50100);
    assert_near(particles(s, ALL_EMITTERS).at[99].age, 0.11, 1e-6);
    driver.memory = 1 << 8;
    mote_error error;
    assert_false(draw_world(gl, s->world, &error));
    assert_int_equal(error.status, MOTE_ERROR_MEMORY);

    driver.memory = 0;
    play_count(s, 50000);
    play_frames(gl, s, 1);
    assert_int_equal(alive(s), stats.particles + 50000);
}

TEST(any_failed_allocation_is_survived)
{
    const mote_effect *effect = effect_of("%s", sparks);
    mote_backend *backend = backend_of(shared_renderer());
    for (size_t failing = 1, refusals = 1; refusals; failing++) {
        meter *memory = new_meter();
        memory->failing = failing;
        mote_world *world = mote_world_create(
            &(mote_world_desc){.system.allocator = memory->allocator, .backend = backend}, NULL);
        mote_play(world, effect, NULL);
        mote_world_step(world, 0.03);
        mote_hash(world, WHOLE_WORLD);
        assert_at_most(mote_particle_count(world, WHOLE_WORLD), 16);
        mote_world_destroy(world);
        assert_int_equal(memory->bytes, 0);
        refusals = memory->refusals;
    }
}
