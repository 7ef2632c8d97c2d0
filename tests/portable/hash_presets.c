// Plays each effect named on the command line and prints a digest of its particles, then one digest
// of them all. Fails if the instruction sets of this CPU disagree, on particles or on pixels.
#include <mote/inspect.h>
#include <mote/render.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define ROUNDS 4
#define SIDE 96

typedef struct picture {
    uint8_t bytes[SIDE * SIDE * 4];
} picture;

// Uneven on purpose: the longer steps are split into sub-steps.
static const double steps[] = {1.0 / 60, 1.0 / 144, 0.1, 1.0 / 30, 0.013, 0.35};

static uint64_t combine(uint64_t digest, uint64_t next)
{
    return (digest ^ next) * 0x100000001b3u + (digest >> 32);
}

// From the front and in perspective, with the effect's own look.
static bool draw(mote_world *world, const mote_effect *effect, mote_system system, picture *out)
{
    mote_box box = {{-1, -1, -1}, {1, 1, 1}};
    mote_bounds(world, (mote_instance){0}, &box);
    const mote_camera camera = {.position = {(box.min.x + box.max.x) / 2,
                                             (box.min.y + box.max.y) / 2,
                                             box.max.z + box.max.y - box.min.y},
                                .fov = 45};
    mote_renderer *renderer = mote_renderer_create(&(mote_renderer_desc){system, SIDE, SIDE}, NULL);
    bool drawn =
        renderer && mote_render(renderer, mote_world_draw(world, &camera),
                                &(mote_render_desc){&mote_effect_scene(effect)->look},
                                &(mote_image){out, SIDE, SIDE, .premultiplied = true}, NULL);
    mote_renderer_destroy(renderer);
    return drawn;
}

// 0 when a call failed or no particle was ever alive.
static uint64_t play(const mote_effect *effect, mote_system system, picture *early)
{
    mote_world *world = mote_world_create(&(mote_world_desc){.system = system}, NULL);
    if (!world)
        return 0;
    mote_instance instance = mote_play(
        world, effect,
        &(mote_play_desc){.position = mote_effect_pointer(effect, 0), .seed = 7, .keep = true});
    uint64_t digest = 0;
    size_t seen = 0;
    double time = 0;
    bool ok = true;
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++) {
            time += steps[i];
            ok = ok && mote_move(world, instance, mote_effect_pointer(effect, time)) &&
                 mote_world_step(world, steps[i]);
        }
        ok = ok && (round > 0 || draw(world, effect, system, early));
        digest = combine(digest, mote_hash(world, instance));
        seen += mote_world_stats(world).born;
    }
    mote_world_destroy(world);
    return ok && seen ? digest : 0;
}

// Each instruction set also gets a thread count of its own.
static uint64_t play_on_every_level(const mote_effect *effect, const char *path)
{
    picture plain, wide;
    uint64_t digest = play(effect, (mote_system){.simd = MOTE_SIMD_SCALAR}, &plain);
    for (mote_simd simd = MOTE_SIMD_128; simd <= MOTE_SIMD_AVX512; simd++) {
        if (strcmp(mote_simd_name(simd), mote_simd_name(simd - 1)) == 0)
            break;
        if (play(effect, (mote_system){.simd = simd, .threads = (int)simd - 1}, &wide) != digest ||
            memcmp(&plain, &wide, sizeof wide) != 0) {
            (void)fprintf(stderr, "%s: %s differs from scalar\n", path, mote_simd_name(simd));
            return 0;
        }
    }
    return digest;
}

int main(int argc, char **argv)
{
    (void)fprintf(stderr, "widest instruction set: %s\n", mote_simd_name(MOTE_SIMD_BEST));
    uint64_t all = 0;
    for (int i = 1; i < argc; i++) {
        mote_error error;
        mote_effect *effect = mote_effect_load(argv[i], NULL, &error);
        uint64_t digest = effect ? play_on_every_level(effect, argv[i]) : 0;
        mote_effect_free(effect);
        if (!digest) {
            (void)fprintf(stderr, "%s: %s\n", argv[i], effect ? "no digest" : error.message);
            return 1;
        }
        printf("%016" PRIx64 " %s\n", digest, argv[i]);
        all = combine(all, digest);
    }
    printf("%016" PRIx64 " all\n", all);
    return 0;
}
