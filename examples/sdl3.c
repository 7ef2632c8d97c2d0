// SDL3's main callbacks and 2D renderer. Each click plays the effect once more.
// Usage: example_sdl3 examples/burst.mote.json
#define SDL_MAIN_USE_CALLBACKS
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#include <mote/mote.h>

static SDL_Renderer *renderer;
static mote_effect *effect;
static mote_world *world;
static Uint64 before;

// The renderer's properties serve as the texture cache.
static SDL_Texture *texture_of(const mote_texture *picture)
{
    char key[32];
    SDL_snprintf(key, sizeof key, "mote.%" SDL_PRIx64, picture->id);
    SDL_PropertiesID cache = SDL_GetRendererProperties(renderer);
    SDL_Texture *texture = SDL_GetPointerProperty(cache, key, NULL);
    if (!texture) {
        texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                    picture->width, picture->height);
        SDL_UpdateTexture(texture, NULL, picture->pixels, picture->width * 4);
        SDL_SetPointerProperty(cache, key, texture);
    }
    return texture;
}

static void draw_batch(const mote_material *material, mote_mesh mesh)
{
    static const SDL_BlendMode modes[] = {
        [MOTE_BLEND_ALPHA] = SDL_BLENDMODE_BLEND_PREMULTIPLIED,
        [MOTE_BLEND_ADD] = SDL_BLENDMODE_ADD_PREMULTIPLIED,
        [MOTE_BLEND_PREMULTIPLIED] = SDL_BLENDMODE_BLEND_PREMULTIPLIED,
        [MOTE_BLEND_MULTIPLY] = SDL_BLENDMODE_MUL,
        [MOTE_BLEND_SCREEN] = SDL_BLENDMODE_ADD_PREMULTIPLIED, // the nearest ready-made mode
    };
    SDL_Texture *texture = texture_of(material->texture);
    SDL_SetTextureBlendMode(texture, modes[material->blend]);
    SDL_SetTextureScaleMode(texture,
                            material->nearest ? SDL_SCALEMODE_NEAREST : SDL_SCALEMODE_LINEAR);

    SDL_Vertex *vertices = SDL_malloc(mesh.vertex_count * sizeof *vertices); // SDL3 wants floats
    if (!vertices)
        return;
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        mote_vertex from = mesh.vertices[i];
        mote_rgba8 c = from.color;
        SDL_FColor color = {c.r / 255.f, c.g / 255.f, c.b / 255.f, c.a / 255.f};
        vertices[i] = (SDL_Vertex){{from.position.x, from.position.y}, color, {from.u, from.v}};
    }
    SDL_RenderGeometry(renderer, texture, vertices, (int)mesh.vertex_count,
                       (const int *)mesh.indices, (int)mesh.index_count);
    SDL_free(vertices);
}

SDL_AppResult SDL_AppInit(void **state, int argc, char **argv)
{
    mote_error error = {.message = "usage: example_sdl3 EFFECT"};
    effect = argc == 2 ? mote_effect_load(argv[1], NULL, &error) : NULL;
    world = effect ? mote_world_create(&(mote_world_desc){.y_down = true}, &error) : NULL;
    SDL_Window *window;
    if (!world || !SDL_CreateWindowAndRenderer("mote: SDL3", 800, 600, 0, &window, &renderer)) {
        SDL_Log("%s", world ? SDL_GetError() : error.message);
        return SDL_APP_FAILURE;
    }
    SDL_SetRenderVSync(renderer, 1);
    mote_play(world, effect, &(mote_play_desc){.position = {400, 300}});
    before = SDL_GetTicksNS();
    return SDL_APP_CONTINUE;
}

SDL_AppResult SDL_AppEvent(void *state, SDL_Event *event)
{
    if (event->type == SDL_EVENT_MOUSE_BUTTON_DOWN) // an instance that has finished frees itself
        mote_play(world, effect, &(mote_play_desc){.position = {event->button.x, event->button.y}});
    return event->type == SDL_EVENT_QUIT ? SDL_APP_SUCCESS : SDL_APP_CONTINUE;
}

SDL_AppResult SDL_AppIterate(void *state)
{
    Uint64 now = SDL_GetTicksNS();
    mote_world_step(world, (double)(now - before) / SDL_NS_PER_SECOND);
    before = now;

    SDL_SetRenderDrawColor(renderer, 16, 16, 32, 255);
    SDL_RenderClear(renderer);
    const mote_draw_list *list = mote_world_draw(world, NULL);
    for (size_t i = 0; i < list->batch_count; i++)
        draw_batch(list->batches[i].material, mote_world_mesh(world, &list->batches[i]));
    SDL_RenderPresent(renderer);
    return SDL_APP_CONTINUE;
}

void SDL_AppQuit(void *state, SDL_AppResult result)
{
    mote_world_destroy(world);
    mote_effect_free(effect);
}
