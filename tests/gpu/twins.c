#include "gpu/twins.h"

#define PICTURE_WIDTH 160
#define PICTURE_HEIGHT 120

twins start_twins(const mote_effect *effect, const mote_world_desc *world,
                  const mote_play_desc *play)
{
    mote_world_desc on_cpu = world ? *world : (mote_world_desc){0}, on_gpu = on_cpu;
    on_cpu.backend = NULL;
    on_gpu.backend = on_gpu.backend ? on_gpu.backend : backend_of(shared_renderer());
    mote_error error;
    if (!mote_world_reserve(world_of(&on_gpu), effect, 0, 0, &error))
        fail_msg("%s", error.message);
    return (twins){start_with(effect, &on_cpu, play), start_with(effect, &on_gpu, play)};
}

void run_twins_to(twins pair, double time)
{
    while (step_towards(pair.cpu, time)) {
        pair.gpu->time = pair.cpu->time;
        pair.gpu->dt = pair.cpu->dt;
        take_step(pair.gpu);
    }
}

typedef struct numbered {
    mote_particle particle;
    size_t place;
} numbered;

typedef struct roll {
    numbered *items;
    size_t count, room;
} roll;

static void enrol(void *user, const mote_particle *particle)
{
    roll *into = user;
    assert_true(into->count < into->room);
    into->items[into->count] = (numbered){*particle, into->count};
    into->count++;
}

static int by_instance(const void *first, const void *second)
{
    const numbered *a = first, *b = second;
    if (a->particle.instance.index != b->particle.instance.index)
        return a->particle.instance.index < b->particle.instance.index ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

static roll roll_of(mote_world *world)
{
    roll all = {.room = mote_particle_count(world, WHOLE_WORLD)};
    all.items = scratch(all.room * sizeof *all.items);
    mote_each_particle(world, WHOLE_WORLD, enrol, &all);
    assert_int_equal(all.count, all.room);
    qsort(all.items, all.count, sizeof *all.items, by_instance);
    return all;
}

size_t assert_same_particles(mote_world *cpu, mote_world *gpu, double tolerance)
{
    roll expected = roll_of(cpu), actual = roll_of(gpu);
    assert_int_equal(actual.count, expected.count);
    for (size_t i = 0; i < expected.count; i++) {
        const mote_particle *a = &actual.items[i].particle, *e = &expected.items[i].particle;
        assert_int_equal(a->instance.index, e->instance.index);
        assert_int_equal(a->emitter, e->emitter);
        assert_int_equal(a->id, e->id);
        assert_near(a->age, e->age, 1e-5);
        assert_vec3(a->position, e->position, tolerance);
        assert_vec3(a->velocity, e->velocity, 10 * tolerance);
        assert_near(a->width, e->width, tolerance);
        assert_near(a->color.a, e->color.a, 1e-3);
    }
    assert_int_equal(mote_world_stats(gpu).dropped, mote_world_stats(cpu).dropped);
    return expected.count;
}

size_t assert_twins_agree(twins pair)
{
    return assert_same_particles(pair.cpu->world, pair.gpu->world, MILLIMETRE);
}

typedef uint8_t twin_row[2][PICTURE_WIDTH][4];

static void keep_picture(const char *name, twin_row *rows)
{
    const char *folder = getenv("MOTE_TEST_PICTURES");
    FILE *file = folder ? fopen(text("%s/%s.pam", folder, name), "wb") : NULL;
    if (!file)
        return;
    (void)fprintf(file,
                  "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
                  2 * PICTURE_WIDTH, PICTURE_HEIGHT);
    (void)fwrite(rows, sizeof *rows, PICTURE_HEIGHT, file);
    (void)fclose(file);
}

picture_difference compare_drawings(const char *name, mote_world *cpu, mote_world *gpu,
                                    const mote_camera *camera)
{
    const uint8_t empty[4] = {51, 51, 51, 255};
    const mote_look look = {.background = {MOTE_BACKGROUND_COLOR, {0.2f, 0.2f, 0.2f, 1}}};
    twin_row *rows = scratch(PICTURE_HEIGHT * sizeof *rows);
    for (int side = 0; side < 2; side++) {
        mote_image image = {.pixels = rows[0][side],
                            .width = PICTURE_WIDTH,
                            .height = PICTURE_HEIGHT,
                            .stride = sizeof *rows};
        mote_error error;
        if (!mote_gl_render(shared_renderer(), mote_world_draw(side ? gpu : cpu, camera),
                            &(mote_gl_render_desc){{&look}, .image = &image}, &error))
            fail_msg("%s", error.message);
    }
    keep_picture(name, rows);
    picture_difference result = {0};
    for (int y = 0; y < PICTURE_HEIGHT; y++)
        for (int x = 0; x < PICTURE_WIDTH; x++) {
            int apart = 0;
            for (int channel = 0; channel < 4; channel++)
                apart = MOTE_MAX(apart, abs(rows[y][0][x][channel] - rows[y][1][x][channel]));
            result.drawn += apart || memcmp(rows[y][0][x], empty, sizeof empty) != 0;
            result.mean += apart;
            result.largest = MOTE_MAX(result.largest, apart);
        }
    result.mean /= (double)MOTE_MAX(result.drawn, 1);
    return result;
}
