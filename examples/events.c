// Particles that matter to the game: shrapnel hits the game's own wall, and does damage.
// Usage: example_events examples/shrapnel.mote.json
#include <mote/mote.h>
#include <stdio.h>
#include <string.h>

typedef struct wall {
    float x;
    int health;
} wall;

// The effect's "host" collider asks this where its particles are about to go.
static void cast_rays(void *user, const mote_ray *rays, mote_ray_hit *hits, size_t count)
{
    float x = ((const wall *)user)->x;
    for (size_t i = 0; i < count; i++) {
        mote_vec3 a = rays[i].from, b = rays[i].to;
        if (a.x < x && b.x >= x) {
            float t = (x - a.x) / (b.x - a.x);
            mote_vec3 point = {x, a.y + t * (b.y - a.y), a.z + t * (b.z - a.z)};
            hits[i] = (mote_ray_hit){.hit = true, .point = point, .normal = {-1, 0, 0}};
        }
    }
}

int main(int argc, char **argv)
{
    wall target = {.x = 5, .health = 100};
    const mote_world_desc desc = {.raycast = cast_rays, .raycast_user = &target};
    mote_error error = {.message = "usage: example_events EFFECT"};
    mote_effect *effect = argc == 2 ? mote_effect_load(argv[1], NULL, &error) : NULL;
    mote_world *world = effect ? mote_world_create(&desc, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    mote_instance shot = mote_play(world, effect, NULL);
    while (mote_exists(world, shot) && mote_time(world, shot) < 10) {
        mote_world_step(world, 1.0 / 60);
        for (mote_event event; mote_world_poll(world, &event);) {
            if (event.kind == MOTE_EVENT_FINISHED)
                printf("%.3f s: finished\n", event.time);
            else if (strcmp(event.name, "hit") == 0)
                printf("%.3f s: hit at x %.2f, y %.2f; health %d\n", event.time, event.position.x,
                       event.position.y, target.health -= 10);
        }
    }
    mote_world_destroy(world);
    mote_effect_free(effect);
    return 0;
}
