// What must hold for any effect and any sequence of calls.
#include "support/host.h"
#include "support/pictures.h"
#include "support/random_effects.h"

#include <pthread.h>

#define BUDGET 3000
#define HANDLES 6

typedef struct game {
    show s;
    const mote_effect *effects[2];
    mote_instance handles[HANDLES];
} game;

static const mote_camera cameras[] = {
    {.height = 9}, {{3, 4, 9}, {-3, -4, -9}, .fov = 50}, {.sort_by_depth = true, .cull_aspect = 1}};

static mote_vec3 random_vector(void)
{
    mote_vec3 v;
    v.x = (float)random_between(-2, 2);
    v.y = (float)random_between(-2, 2);
    v.z = (float)random_between(-2, 2);
    return v;
}

// Handles go stale as they please.
static void make_random_call(game *g)
{
    mote_world *world = g->s.world;
    mote_instance *handle = &PICK(g->handles);
    mote_vec3 v = random_vector();
    double share = random_between(0, 1);
    int call = random_below(20), which = random_below(2);
    mote_play_desc desc = {v,
                           .layer = share > 0.8,
                           .priority = v.x > 1,
                           .keep = v.y > 1,
                           .prewarm = v.z > 1 ? 0.1 : 0,
                           .period = v.z < -1.5 ? 0.3 : 0};
    switch (mote_exists(world, *handle) ? call : call % 2) {
    case 0:
        *handle = mote_play(world, g->effects[which], &desc);
        break;
    case 1:
    case 2:
        mote_move(world, *handle, v);
        break;
    case 3:
        mote_trigger(world, *handle, v);
        break;
    case 4:
        mote_stop(world, *handle);
        break;
    case 5:
        mote_start(world, *handle);
        break;
    case 6:
        mote_kill(world, *handle);
        break;
    case 7:
        mote_pause(world, *handle, share < 0.3);
        break;
    case 8:
        mote_set_time_scale(world, *handle, share * 3);
        break;
    case 9:
        mote_seek(world, *handle, share * 0.3);
        break;
    case 10:
        mote_rotate(world, *handle, mote_axis_angle(v, (float)share * 360));
        break;
    case 11:
        mote_teleport(world, *handle, v);
        break;
    case 12:
        mote_set_scale(world, *handle, v);
        break;
    case 13:
        mote_set_param(world, *handle, which ? "spot" : "amount", &v.x, which ? 3 : 1);
        break;
    case 14:
        mote_world_shift(world, v);
        break;
    case 15:
        mote_world_reload(world, g->effects[which], g->effects[share < 0.2 ? !which : which], NULL);
        break;
    default:
        mote_world_stats(world);
    }
}

static void assert_caps_hold(const game *g)
{
    assert_at_most(alive(&g->s), BUDGET);
    assert_int_equal(particles(&g->s, ALL_EMITTERS).count, alive(&g->s));
    assert_at_most(mote_world_stats(g->s.world).instances, HANDLES);
}

// Returns a digest of all that the game could see.
static uint64_t play_at_random(game *g, uint64_t seed, int frames, bool checks_bounds)
{
    uint64_t digest = 0;
    seed_random(seed);
    for (int frame = 0; frame < frames; frame++) {
        for (int i = 0; i < 3; i++)
            make_random_call(g);
        assert_true(mote_world_step(g->s.world, random_below(10) ? random_between(0, 0.08) : 0));
        for (mote_event event; mote_world_poll(g->s.world, &event);)
            digest = digest * 31 + event.kind + event.particle * 7ull + event.instance.index;
        if (frame % 5 != 4)
            continue;
        const mote_camera *camera = &PICK(cameras);
        digest = digest * 31 + hash_of(&g->s) + drawing_hash(&g->s, camera);
        assert_caps_hold(g);
        if (checks_bounds)
            assert_bounds_hold_vertices(&g->s, camera);
    }
    return digest;
}

static game new_game(const mote_effect *a, const mote_effect *b, mote_system system)
{
    return (game){
        {a, world_of(&(mote_world_desc){system, BUDGET, HANDLES, .raycast = cast_at_floor})},
        {a, b}};
}

static const mote_effect *effect_for(int seed)
{
    seed_random((uint64_t)seed);
    const mote_effect *effect = random_effect(seed % 2);
    set_context("seed %d: %s", seed, text("%s", current_context()));
    return effect;
}

TEST(random_games_give_the_same_bits_on_any_machine)
{
    for (int seed = 0; seed < seed_count(40); seed++, release_all()) {
        const mote_effect *b = effect_for(seed + 1000000), *a = effect_for(seed);
        game plain = new_game(a, b, (mote_system){.simd = MOTE_SIMD_SCALAR});
        uint64_t expected = play_at_random(&plain, (uint64_t)seed, 20, seed % 2);
        for (mote_simd simd = MOTE_SIMD_128; simd <= MOTE_SIMD_AVX512; simd++) {
            game other = new_game(a, b, (mote_system){.simd = simd, .threads = (int)simd - 1});
            assert_int_equal(play_at_random(&other, (uint64_t)seed, 20, false), expected);
        }
    }
}

TEST(a_restored_game_replays_exactly)
{
    for (int seed = 0; seed < seed_count(40); seed++, release_all()) {
        const mote_effect *b = effect_for(seed + 3000000), *a = effect_for(seed + 2000000);
        game g = new_game(a, b, (mote_system){0});
        play_at_random(&g, (uint64_t)seed, 15, false);
        game then = g;
        snapshot saved = snapshot_of(&g.s);
        uint64_t expected = play_at_random(&g, (uint64_t)seed + 1, 15, false);
        restore(&then.s, saved);
        assert_int_equal(play_at_random(&then, (uint64_t)seed + 1, 15, false), expected);
    }
}

TEST(an_instance_is_the_same_in_any_company)
{
    for (int seed = 0; seed < seed_count(40); seed++, release_all()) {
        const mote_effect *effect = effect_for(seed + 4000000);
        const mote_world_desc desc = {.raycast = cast_at_floor, .max_particles = 100000};
        show *alone = start_with(effect, &desc, NULL), *among = start_with(effect, &desc, NULL);
        while (step_towards(alone, 0.6) && step_towards(among, 0.6)) {
            mote_instance other =
                random_below(5) ? WHOLE_WORLD : mote_play(among->world, effect, NULL);
            mote_set_time_scale(among->world, other, random_below(4));
            mote_set_param(among->world, other, "amount", &(float){7}, 1);
        }
        if (!mote_world_stats(among->world).over_budget)
            assert_int_equal(mote_hash(among->world, among->instance), hash_of(alone));
    }
}

TEST(no_emitter_exceeds_its_max)
{
    for (int seed = 0; seed < seed_count(40); seed++, release_all()) {
        show *s = start_with(effect_for(2 * seed + 5000001),
                             &(mote_world_desc){.max_particles = BUDGET}, NULL);
        const mote_effect_info *info = mote_effect_describe(s->effect);
        s->hertz = 0;
        while (step_towards(s, 1))
            for (int i = 0; i < info->emitter_count; i++)
                assert_true(!info->emitters[i].capped ||
                            particles(s, i).count <= info->emitters[i].capacity);
    }
}

typedef struct host_task {
    mote_task *task;
    void *context;
    int index;
} host_task;

static void *run_host_task(void *data)
{
    const host_task *job = data;
    job->task(job->context, job->index);
    return NULL;
}

static void run_on_host_threads(void *calls, mote_task *task, void *context, int count)
{
    pthread_t threads[3];
    host_task jobs[3];
    assert_in_range(count, 1, 3);
    ++*(int *)calls;
    for (int i = count; i-- > 0;) {
        jobs[i] = (host_task){task, context, i};
        assert_int_equal(pthread_create(&threads[i], NULL, run_host_task, &jobs[i]), 0);
    }
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

static uint64_t play_crowd(const mote_effect *effect, mote_system system)
{
    show s = {effect, world_of(&(mote_world_desc){system, .raycast = cast_at_floor})};
    size_t instances = 6500 / MOTE_MIN(mote_effect_describe(effect)->emitters[0].capacity, 12);
    for (size_t i = 0; i < instances; i++) {
        mote_play(s.world, effect, &(mote_play_desc){{(float)i / 99}});
        if (i == instances / 2)
            assert_true(mote_world_step(s.world, 0.05));
    }
    assert_true(mote_world_step(s.world, 0.45));
    assert_true(alive(&s) > 2000);
    return hash_of(&s) ^ drawing_hash(&s, &cameras[1]);
}

// The frozen files use every key. There are enough particles for the work to be shared out.
TEST(every_feature_gives_the_same_bits_on_any_machine)
{
    int calls = 0;
    const mote_system systems[] = {{.simd = MOTE_SIMD_128, .threads = 2},
                                   {.simd = MOTE_SIMD_AVX2, .threads = 8},
                                   {.tasks = {run_on_host_threads, 3, &calls}}};
    for (char **path = files_matching("tests/formats/1/*.mote.json"); *path; path++) {
        set_context("%s", *path);
        const mote_effect *effect = loaded(*path);
        uint64_t expected = play_crowd(effect, (mote_system){.simd = MOTE_SIMD_SCALAR});
        for (size_t i = 0; i < MOTE_COUNT_OF(systems); i++)
            assert_int_equal(play_crowd(effect, systems[i]), expected);
    }
    assert_true(calls > 20);
}

typedef struct guest {
    const mote_effect *effect;
    uint64_t hash;
} guest;

static void *play_in_own_world(void *data)
{
    guest *g = data;
    mote_effect_free(mote_effect_load(ASSETS "/drawing.mote.json", NULL, NULL));
    mote_world *world = mote_world_create(NULL, NULL);
    mote_play(world, g->effect, NULL);
    mote_world_step(world, 1);
    g->hash = mote_hash(world, WHOLE_WORLD);
    mote_world_destroy(world);
    return NULL;
}

TEST(threads_may_load_at_once_and_share_an_effect)
{
    guest guests[4] = {{loaded(ASSETS "/events.mote.json")}};
    pthread_t threads[4];
    play_in_own_world(guests);
    for (int i = 1; i < 4; i++) {
        guests[i].effect = guests[0].effect;
        assert_int_equal(pthread_create(&threads[i], NULL, play_in_own_world, &guests[i]), 0);
    }
    for (int i = 1; i < 4; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(guests[i].hash, guests[0].hash);
    }
}
