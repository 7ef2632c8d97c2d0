#include "window.h"

#include <mote/export.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define USUAL_REFRESH_RATE 60

static mote_gl_function load_function(const char *name)
{
    return (mote_gl_function)SDL_GL_GetProcAddress(name);
}

// With no display, SDL falls back on a driver whose windows nobody can see.
static bool find_display(mote_error *error)
{
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    if (driver && !strstr("offscreen dummy evdev", driver))
        return true;
    return cli_set_error(error, MOTE_ERROR_UNSUPPORTED,
                         "there is no display to open a window on; \"mote render\" needs none");
}

static bool open_context(play_window *window, cli_size size, int profile, int version)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, version / 10);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, version % 10);
    window->sdl = SDL_CreateWindow(
        "mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context = window->sdl ? SDL_GL_CreateContext(window->sdl) : NULL;
    if (window->sdl && !window->context) {
        SDL_DestroyWindow(window->sdl);
        window->sdl = NULL;
    }
    return window->context;
}

bool play_window_open(play_window *window, cli_size size, const cli_args *args, mote_error *error)
{
    *window = (play_window){.software.system = args->system};
    if (!find_display(error))
        return false;
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    int core = args->gpu ? 43 : 33, es = args->gpu ? 31 : 30;
    if (!open_context(window, size, SDL_GL_CONTEXT_PROFILE_CORE, core) &&
        !open_context(window, size, SDL_GL_CONTEXT_PROFILE_ES, es))
        return cli_set_error(error, MOTE_ERROR_UNSUPPORTED,
                             "cannot open a window with OpenGL %d.%d or OpenGL ES 3.%d: %s",
                             core / 10, core % 10, es % 10, SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput(); // or an input method would take the keys
    window->gl = mote_gl_create(&(mote_gl_desc){.loader = load_function, .exclusive = true}, error);
    window->in_software = window->gl && !args->gpu && play_gl_is_software();
    return window->gl;
}

void play_window_close(play_window *window)
{
    play_software_release(&window->software);
    mote_gl_destroy(window->gl);
    SDL_GL_DeleteContext(window->context);
    SDL_Quit();
}

void play_window_begin(play_window *window)
{
    SDL_GL_GetDrawableSize(window->sdl, &window->width, &window->height);
    PLAY_GL(PFNGLVIEWPORTPROC, glViewport)(0, 0, window->width, window->height);
    PLAY_GL(PFNGLCLEARPROC, glClear)(GL_COLOR_BUFFER_BIT);
}

void play_window_wipe(play_window *window)
{
    mote_gl_clear(window->gl);
    if (window->software.renderer)
        mote_renderer_clear(window->software.renderer);
}

bool play_window_render(play_window *window, const mote_draw_list *list,
                        const mote_render_desc *desc, mote_error *error)
{
    if (!window->in_software)
        return mote_gl_render(window->gl, list, &(mote_gl_render_desc){*desc}, error);
    return play_software_render(&window->software, (cli_size){window->width, window->height}, list,
                                desc, error);
}

static bool read_window(void *user, int variant, int frame, const mote_image *image,
                        mote_error *error)
{
    (void)user, (void)variant, (void)frame, (void)error;
    PFNGLREADPIXELSPROC read_pixels = PLAY_GL(PFNGLREADPIXELSPROC, glReadPixels);
    size_t size = (size_t)image->width * 4;
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = (uint8_t *)image->pixels + y * (image->stride ? image->stride : size);
        read_pixels(0, image->height - 1 - y, image->width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
        for (size_t alpha = 3; alpha < size; alpha += 4)
            row[alpha] = 255;
    }
    return true;
}

static void find_free_path(const char *name, char *path, size_t capacity)
{
    const char *slash = strrchr(name, '/');
    const char *base = slash ? slash + 1 : name;
    int number = 0;
    for (struct stat status; number == 0 || stat(path, &status) == 0;)
        (void)snprintf(path, capacity, "%.*s-%d.png", (int)SDL_min(strcspn(base, ".%"), 200), base,
                       ++number);
}

bool play_window_save(const play_window *window, const char *name, char *path, size_t capacity,
                      mote_error *error)
{
    find_free_path(name, path, capacity);
    const mote_clip still = {.width = window->width,
                             .height = window->height,
                             .frame_count = 1,
                             .fps = 1,
                             .opaque = true,
                             .draw = read_window};
    return mote_encode(&still, &(mote_output_desc){.path = path, .depth = 8}, NULL, error);
}

// Swapping does not wait where there is no vertical sync, nor always for a hidden window. Sleeping
// for a little under a frame never gets in the way of one that does.
void play_window_show(const play_window *window, double frame_start)
{
    SDL_GL_SwapWindow(window->sdl);
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl), &mode);
    double frame = 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE);
    double left = 0.95 * frame - (cli_now() - frame_start);
    if (left > 0)
        SDL_Delay((Uint32)(left * 1000));
}
