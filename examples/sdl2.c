// SDL2's 2D renderer, with no shaders: every batch goes to SDL_RenderGeometryRaw as triangles.
// Usage: example_sdl2 examples/sparks.mote.json
#include <SDL.h>
#include <mote/mote.h>

enum { WIDTH = 800, HEIGHT = 600, MAX_TEXTURES = 64 };

static SDL_BlendMode blend_mode(mote_blend blend)
{
    SDL_BlendFactor source = SDL_BLENDFACTOR_ONE, kept = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    if (blend == MOTE_BLEND_ADD)
        kept = SDL_BLENDFACTOR_ONE;
    if (blend == MOTE_BLEND_SCREEN)
        kept = SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR;
    if (blend == MOTE_BLEND_MULTIPLY)
        source = SDL_BLENDFACTOR_DST_COLOR;
    return SDL_ComposeCustomBlendMode(source, kept, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ZERO,
                                      SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
}

static SDL_Texture *cached_texture(SDL_Renderer *renderer, const mote_texture *picture)
{
    static uint64_t ids[MAX_TEXTURES];
    static SDL_Texture *textures[MAX_TEXTURES];
    int slot = 0;
    while (slot < MAX_TEXTURES - 1 && textures[slot] && ids[slot] != picture->id)
        slot++;
    if (!textures[slot]) {
        ids[slot] = picture->id;
        textures[slot] =
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                              picture->width, picture->height);
        SDL_UpdateTexture(textures[slot], NULL, picture->pixels, picture->width * 4);
    }
    return textures[slot];
}

static void draw_particles(SDL_Renderer *renderer, mote_world *world)
{
    const mote_draw_list *list = mote_world_draw(world, NULL);
    for (size_t i = 0; i < list->batch_count; i++) {
        const mote_material *material = list->batches[i].material;
        SDL_Texture *texture = cached_texture(renderer, material->texture);
        SDL_SetTextureBlendMode(texture, blend_mode(material->blend));
        SDL_SetTextureScaleMode(texture,
                                material->nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
        mote_mesh mesh = mote_world_mesh(world, &list->batches[i]);
        const mote_vertex *first = mesh.vertices;
        int stride = sizeof *first;
        if (mesh.index_count > 0)
            SDL_RenderGeometryRaw(renderer, texture, &first->position.x, stride,
                                  (const SDL_Color *)&first->color, stride, &first->u, stride,
                                  (int)mesh.vertex_count, mesh.indices, (int)mesh.index_count, 4);
    }
}

int main(int argc, char **argv)
{
    mote_error error = {.message = "usage: example_sdl2 EFFECT"};
    mote_effect *effect = argc == 2 ? mote_effect_load(argv[1], NULL, &error) : NULL;
    mote_world *world =
        effect ? mote_world_create(&(mote_world_desc){.y_down = true}, &error) : NULL;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (!world || SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) != 0) {
        SDL_Log("%s", world ? SDL_GetError() : error.message);
        return 1;
    }
    SDL_SetWindowTitle(window, "mote: SDL2");

    mote_instance sparks = mote_play(world, effect, &(mote_play_desc){.position = {400, 300}});
    Uint64 before = SDL_GetTicks64();
    for (bool open = true; open;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            open &= event.type != SDL_QUIT;
            if (event.type == SDL_MOUSEMOTION)
                mote_move(world, sparks, (mote_vec3){event.motion.x, event.motion.y, 0});
        }
        Uint64 now = SDL_GetTicks64();
        mote_world_step(world, (double)(now - before) / 1000);
        before = now;

        SDL_SetRenderDrawColor(renderer, 16, 16, 32, 255);
        SDL_RenderClear(renderer);
        draw_particles(renderer, world);
        SDL_RenderPresent(renderer);
    }
    mote_world_destroy(world);
    mote_effect_free(effect);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return 0;
}
