// Times a PNG sequence beside llvmpipe with libpng, and then each encoder by itself.
#include "../raster/scenes.h"

#include <mote/export.h>

#include <dirent.h>
#include <err.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define FPS 30
#define SEQUENCE_FRAMES (10 * FPS)
#define PEER_FRAMES 10
#define ENCODER_FRAMES 3
#define SEQUENCE "10 s of SPRITES as PNG"
#define ROW_BYTES ((size_t)SCENE_WIDTH * 4)
#define CANNOT_RUN 77

static const mote_look on_black = {.background.top.a = 1};

typedef struct painter {
    mote_renderer *renderer;
    const mote_draw_list *list;
    double seconds; // spent drawing
} painter;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

// Deletes what was written, and returns its size in MB.
static double sweep(void)
{
    double bytes = 0;
    DIR *folder = opendir(".");
    struct stat status;
    for (struct dirent *entry; folder && (entry = readdir(folder));)
        if (stat(entry->d_name, &status) == 0 && S_ISREG(status.st_mode) && !unlink(entry->d_name))
            bytes += (double)status.st_size;
    if (folder)
        closedir(folder);
    return bytes / 1e6;
}

// The camera pans, so that no frame is like the one before.
static bool paint(void *user, int variant, int frame, const mote_image *image, mote_error *error)
{
    (void)variant;
    painter *artist = user;
    mote_draw_list list = *artist->list;
    list.view.eye.x += 0.3f * (float)(frame % FPS);
    double start = now();
    bool drawn = mote_render(artist->renderer, &list, &(mote_render_desc){&on_black}, image, error);
    artist->seconds += now() - start;
    return drawn;
}

// In ms a frame.
static double time_export(const mote_draw_list *list, mote_output_desc output, int frames,
                          bool with_drawing)
{
    mote_error error;
    mote_renderer_desc size = {{.threads = output.threads}, SCENE_WIDTH, SCENE_HEIGHT};
    painter artist = {mote_renderer_create(&size, &error), list};
    mote_clip clip = {SCENE_WIDTH, SCENE_HEIGHT, frames, 1, FPS, true, .draw = paint, &artist};
    double start = now();
    if (!artist.renderer || !mote_encode(&clip, &output, NULL, &error))
        errx(1, "%s", error.message);
    double seconds = now() - start - (with_drawing ? 0 : artist.seconds);
    mote_renderer_destroy(artist.renderer);
    return seconds * 1000 / frames;
}

// Without alpha, as mote writes an opaque picture. libpng aborts on an error.
static void write_with_libpng(const char *path, const uint8_t *pixels)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        err(1, "%s", path);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_compression_level(png, 1);
    png_set_IHDR(png, info, SCENE_WIDTH, SCENE_HEIGHT, 8, PNG_COLOR_TYPE_RGB, 0, 0, 0);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < SCENE_HEIGHT; y++)
        png_write_row(png, pixels + y * ROW_BYTES);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    (void)fclose(file);
}

static double time_peer(const scene *recipe, const mote_draw_list *list)
{
    static uint8_t pixels[ROW_BYTES * SCENE_HEIGHT];
    llvmpipe_load(recipe, list->batches);
    llvmpipe_draw(); // compiles its shaders
    double start = now();
    for (int frame = 0; frame < PEER_FRAMES; frame++) {
        char path[32];
        (void)snprintf(path, sizeof path, "f%04d.png", frame);
        llvmpipe_draw();
        llvmpipe_read(pixels);
        write_with_libpng(path, pixels);
    }
    return (now() - start) * 1000 / PEER_FRAMES;
}

static void compare_sequences(const scene *recipe, const mote_draw_list *list)
{
    double size = 0;
    for (int threads = 1; threads <= 2; threads++) {
        mote_output_desc output = {"f%04d.png", .threads = threads};
        printf(SEQUENCE "\tmote%s\t%.2f\tms a frame\n", threads > 1 ? ", 2 threads" : "",
               time_export(list, output, SEQUENCE_FRAMES, true));
        size = sweep() / SEQUENCE_FRAMES;
    }
    printf(SEQUENCE "\tllvmpipe + libpng\t%.2f\tms a frame\n", time_peer(recipe, list));
    printf(SEQUENCE ", size\tmote\t%.3f\tMB a frame\n", size);
    printf(SEQUENCE ", size\tllvmpipe + libpng\t%.3f\tMB a frame\n", sweep() / PEER_FRAMES);
}

static void time_encoders(const mote_draw_list *list)
{
    static const struct {
        const char *name;
        mote_output_desc output;
    } encoders[] = {
        {"a PNG sequence", {"f%d.png"}},
        {"a PNG sequence of 16 bits", {"f%d.png", .depth = 16}},
        {"an EXR sequence", {"f%d.exr"}},
        {"APNG", {"a.apng"}},
        {"GIF", {"a.gif"}},
        {"WebP", {"a.webp"}},
        {"MP4", {"a.mp4"}},
        {"WebM", {"a.webm"}},
        {"ProRes", {"a.mov"}},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(encoders); i++) {
        printf("Encoding %s\tmote\t%.1f\tms a frame\n", encoders[i].name,
               time_export(list, encoders[i].output, ENCODER_FRAMES, false));
        sweep();
    }
}

int main(void)
{
    if (!llvmpipe_start())
        errx(CANNOT_RUN, "llvmpipe is missing: install libgl1-mesa-dri");
    char folder[] = "/tmp/mote-bench-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        err(1, "%s", folder);
    const scene *recipe = scenes;
    while (strcmp(recipe->name, "SPRITES, full colour") != 0)
        recipe++;
    mote_arena arena = {0};
    mote_draw_list list = build_scene(&arena, recipe);
    compare_sequences(recipe, &list);
    time_encoders(&list);
    mote_arena_release(&arena);
    return rmdir(folder) != 0;
}
