// No renderer at all: the game owns a framebuffer and one function that plots a pixel.
// Usage: example_framebuffer examples/sparks.mote.json > picture.ppm
#include <mote/mote.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 240 };
static uint8_t screen[HEIGHT][WIDTH][3];

// Replace this with your own: a palette look-up, a write to a display's memory...
static void plot(int x, int y, mote_rgba8 color)
{
    const uint8_t source[3] = {color.r, color.g, color.b};
    for (int channel = 0; channel < 3; channel++) {
        uint8_t *pixel = &screen[y][x][channel];
        *pixel += (source[channel] - *pixel) * color.a / 255;
    }
}

// One pixel for each particle.
static void draw_particles(mote_world *world)
{
    const mote_draw_list *list = mote_world_draw(world, NULL);
    for (const mote_batch *batch = list->batches; batch < list->batches + list->batch_count;
         batch++)
        for (size_t i = 0; i < batch->sprite_count; i++) {
            mote_vec3 at = batch->sprites[i].position;
            if (at.x >= 0 && at.x < WIDTH && at.y >= 0 && at.y < HEIGHT)
                plot((int)at.x, (int)at.y, batch->sprites[i].color);
        }
}

int main(int argc, char **argv)
{
    mote_error error = {.message = "usage: example_framebuffer EFFECT > picture.ppm"};
    mote_effect *effect = argc == 2 ? mote_effect_load(argv[1], NULL, &error) : NULL;
    mote_world *world =
        effect ? mote_world_create(&(mote_world_desc){.y_down = true}, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    mote_play(world, effect, &(mote_play_desc){.position = {160, 170}});
    for (int frame = 0; frame < 90; frame++)
        mote_world_step(world, 1.0 / 60);
    draw_particles(world);

    printf("P6 %d %d 255\n", WIDTH, HEIGHT);
    fwrite(screen, sizeof screen, 1, stdout);
    mote_world_destroy(world);
    mote_effect_free(effect);
    return 0;
}
