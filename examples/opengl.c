// Plain OpenGL: one call draws the whole list. SDL2 only opens the window.
// Usage: example_opengl examples/sparks.mote.json
#include <SDL.h>
#include <SDL_opengl.h>
#include <mote/gl.h>

enum { WIDTH = 800, HEIGHT = 600 };

static mote_gl_function load_function(const char *name)
{
    return (mote_gl_function)SDL_GL_GetProcAddress(name);
}

int main(int argc, char **argv)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window *window = SDL_CreateWindow("mote: OpenGL", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);

    mote_error error = {.message = "usage: example_opengl EFFECT"};
    mote_effect *effect = argc == 2 ? mote_effect_load(argv[1], NULL, &error) : NULL;
    mote_world *world =
        effect ? mote_world_create(&(mote_world_desc){.y_down = true}, &error) : NULL;
    mote_gl *gl = world ? mote_gl_create(&(mote_gl_desc){.loader = load_function}, &error) : NULL;
    if (!gl || !mote_gl_prepare(gl, effect, &error)) {
        SDL_Log("%s", error.message);
        return 1;
    }

    const mote_camera camera = {.position = {WIDTH / 2.f, HEIGHT / 2.f}, .height = HEIGHT};
    mote_instance sparks = mote_play(world, effect, &(mote_play_desc){.position = camera.position});
    for (Uint64 before = SDL_GetTicks64(), now; !SDL_QuitRequested(); before = now) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        int x, y;
        SDL_GetMouseState(&x, &y);
        if (SDL_GetMouseFocus())
            mote_move(world, sparks, (mote_vec3){x, y, 0});
        now = SDL_GetTicks64();
        mote_world_step(world, (double)(now - before) / 1000);

        glClearColor(0.0625f, 0.0625f, 0.125f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        mote_gl_draw(gl, mote_world_draw(world, &camera), NULL, NULL);
        SDL_GL_SwapWindow(window);
    }
    mote_gl_destroy(gl);
    mote_world_destroy(world);
    mote_effect_free(effect);
    SDL_Quit();
    return 0;
}
