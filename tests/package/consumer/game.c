// The main job as a game does it: an effect becomes particles, then pixels.
#include <mote/render.h>

#include <stdio.h>
#include <string.h>

enum { SIDE = 32 };

// Red squares that go right at 1 unit a second, born at 0, 0.1, 0.2, ...
static const char text[] = "{\"mote\": 1, \"emitters\": [{\"rate\": 10, \"life\": 5,"
                           " \"velocity\": [1, 0], \"size\": 0.25, \"color\": \"red\","
                           " \"draw\": {\"shape\": \"square\"}}]}";

int main(void)
{
    static mote_rgba8 pixels[SIDE][SIDE];
    mote_error error = {.message = "wrong particles or pixels"};
    mote_effect *effect = mote_effect_parse(text, strlen(text), NULL, NULL, &error);
    mote_world *world = mote_world_create(&(mote_world_desc){.system.threads = 2}, &error);
    mote_renderer *renderer =
        mote_renderer_create(&(mote_renderer_desc){.width = SIDE, .height = SIDE}, &error);

    bool ok = effect && world && renderer;
    if (ok) {
        mote_instance instance = mote_play(world, effect, NULL);
        ok = mote_world_step(world, 0.95) && mote_particle_count(world, instance) == 10 &&
             mote_render(renderer, mote_world_draw(world, &(mote_camera){.height = 2}),
                         &(mote_render_desc){.look = &(mote_look){0}},
                         &(mote_image){.pixels = pixels, .width = SIDE, .height = SIDE}, &error);
    }
    mote_rgba8 left = pixels[SIDE / 2][SIDE / 4], right = pixels[SIDE / 2][SIDE * 3 / 4];
    ok = ok && left.a == 0 && right.r == 255 && right.g == 0 && right.a == 255;

    mote_renderer_destroy(renderer);
    mote_world_destroy(world);
    mote_effect_free(effect);
    (void)puts(ok ? "ok" : error.message);
    return !ok;
}
