// A whole picture from the OpenGL renderer, read back, beside the CPU renderer on one thread.
#include <mote/gl.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, ROUNDS = 5, GL_RENDERER_NAME = 0x1F01 };

typedef struct workload {
    const char *name;
    int count;
    float size;
    const char *draw;
    float bloom;
} workload;

static const workload workloads[] = {
    {"100k circles of 4 px", 100000, 4, "\"shape\": \"circle\"", 0},
    {"10k glows of 32 px", 10000, 32, "\"shape\": \"glow\", \"blend\": \"add\"", 0},
    {"10k glows of 32 px, bloom", 10000, 32, "\"shape\": \"glow\", \"blend\": \"add\"", 1},
    {"1k smoke puffs of 128 px", 1000, 128, "\"shape\": \"smoke\"", 0},
};

static mote_error error;

static void require(bool done)
{
    if (!done) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void measure(const workload *load, mote_gl *gl, const char *device, mote_renderer *cpu)
{
    char text[512];
    (void)snprintf(text, sizeof text,
                   "{\"mote\": 1, \"emitters\": [{\"bursts\": [{\"count\": %d}], \"size\": %g, "
                   "\"position\": {\"random\": [[-640, -360], [640, 360]]}, \"color\": \"#f808\", "
                   "\"rotation\": {\"random\": [0, 360]}, \"draw\": {%s}}]}",
                   load->count, load->size, load->draw);
    mote_effect *effect = mote_effect_parse(text, strlen(text), NULL, NULL, &error);
    mote_world *world = effect ? mote_world_create(NULL, &error) : NULL;
    require(world);
    mote_play(world, effect, NULL);
    mote_world_step(world, 0.1);
    const mote_draw_list *list = mote_world_draw(world, &(mote_camera){.height = HEIGHT});

    static mote_rgba8 pixels[WIDTH * HEIGHT];
    const mote_image image = {pixels, WIDTH, HEIGHT};
    const mote_look look = {.background.top.a = 1, .bloom = {load->bloom, 0.5f, 0.1f}};
    const mote_gl_render_desc desc = {.picture.look = &look, .image = &image};
    for (int on_cpu = 0; on_cpu < 2; on_cpu++) {
        double best = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            double start = milliseconds();
            require(on_cpu ? mote_render(cpu, list, &desc.picture, &image, &error)
                           : mote_gl_render(gl, list, &desc, &error));
            best = fmin(best, milliseconds() - start);
        }
        printf("%s\tmote, %s\t%.1f\tms\n", load->name, on_cpu ? "CPU renderer" : device, best);
    }
    mote_world_destroy(world);
    mote_effect_free(effect);
}

int main(void)
{
    setenv("LP_NUM_THREADS", "0", 0); // llvmpipe then draws on the calling thread
    mote_egl *context = mote_egl_create(NULL, NULL);
    if (!context)
        return 77;
    const char *name =
        ((const char *(*)(unsigned))mote_egl_loader("glGetString"))(GL_RENDERER_NAME);
    printf("# OpenGL: %s\n", name);
    mote_gl *gl = mote_gl_create(&(mote_gl_desc){.loader = mote_egl_loader}, &error);
    mote_renderer *cpu =
        mote_renderer_create(&(mote_renderer_desc){.width = WIDTH, .height = HEIGHT}, &error);
    require(gl && cpu);
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++)
        measure(&workloads[i], gl, strstr(name, "llvmpipe") ? "OpenGL on llvmpipe" : "OpenGL", cpu);
    mote_renderer_destroy(cpu);
    mote_gl_destroy(gl);
    mote_egl_destroy(context);
    return 0;
}
