#include "support.h"

static bool has_landed(const mote_particle *flake)
{
    return fabsf(flake->position.y) < 1e-3f;
}

TEST(a_param_doubles_the_snow)
{
    show *light = play("snow");
    show *heavy = play_with(
        "snow", &(mote_play_desc){.params = &(mote_param_value){"heavy", {1}}, .param_count = 1});
    for (int time = 1; time < 10; time += 8) {
        run_to(light, time);
        run_to(heavy, time);
        assert_near((double)alive(heavy), 2.0 * (double)alive(light), 1);
    }
}

TEST(landed_flakes_lie_until_their_slots_are_needed)
{
    show *s = play("snow");
    run_to(s, 5);
    crowd before = particles(s, 0);
    run_to(s, 7);
    crowd after = particles(s, 0);
    assert_int_equal(after.count, before.count);
    size_t lying = 0, recycled = 0;
    EACH_PARTICLE (was, before) {
        const mote_particle *is = find_id(after, was->id);
        if (!is) {
            assert_true(has_landed(was) && was->id < after.at[0].id);
            recycled++;
        } else if (has_landed(was)) {
            assert_vec3(is->position, was->position, 0);
            lying++;
        }
    }
    assert_int_equal(recycled, after.at[after.count - 1].id - before.at[before.count - 1].id);
    assert_true(lying > 100 && recycled > 100);
}

static void *count_allocation(void *user, size_t size)
{
    ++*(size_t *)user;
    return malloc(size);
}

static void release_block(void *user, void *block)
{
    free(block);
}

TEST(nothing_is_allocated_meanwhile)
{
    static size_t allocations;
    mote_world_desc world = {.system.allocator = {count_allocation, release_block, &allocations}};
    show *s = start_with(preset("snow"), &world, NULL);
    assert_true(mote_world_reserve(s->world, s->effect, 0, 1, NULL));
    mote_camera camera = mote_stage_camera(stage_of(s->effect));
    size_t reserved = allocations;
    while (step_towards(s, 25))
        mote_world_draw(s->world, &camera);
    assert_true(reserved > 0);
    assert_int_equal(allocations, reserved);
}

static mote_vec3 facing_of(show *s, float x)
{
    const mote_batch *batch = mote_world_draw(s->world, &(mote_camera){0})->batches;
    assert_non_null(batch->axes);
    for (size_t i = 0; i < batch->sprite_count; i++)
        if (batch->sprites[i].position.x == x)
            return vec3_cross(batch->axes[i].right, batch->axes[i].up);
    fail_msg("the flake is not drawn");
    return V(0);
}

TEST(flakes_are_planes_that_tumble_about_several_axes_and_land_flat)
{
    show *s = play("snow");
    run_to(s, 0.1);
    crowd flakes = particles(s, 0);
    assert_near(fabsf(facing_of(s, flakes.at[0].position.x).y), 1, 1e-3);
    // About one fixed axis, all changes of the facing would lie in one plane.
    uint32_t id = flakes.at[flakes.count - 1].id;
    mote_vec3 facings[4];
    for (int i = 0; i < 4; i++) {
        run_to(s, 1 + i);
        facings[i] = facing_of(s, find_id(particles(s, 0), id)->position.x);
    }
    mote_vec3 across =
        vec3_cross(vec3_sub(facings[1], facings[0]), vec3_sub(facings[2], facings[0]));
    assert_true(fabsf(vec3_dot(across, vec3_sub(facings[3], facings[0]))) > 0.01);
}

static double yaw_of(const mote_stage *stage)
{
    mote_vec3 direction = mote_stage_camera(stage).direction;
    return atan2f(direction.x, -direction.z) * 180 / PI;
}

TEST(dragging_orbits_half_a_degree_a_pixel_and_eases_at_any_frame_rate)
{
    for (int hertz = 30; hertz <= 240; hertz *= 2) {
        mote_stage *stage = stage_of(preset("snow"));
        mote_stage_drag(stage, 100, 0);
        for (int frame = 0; frame < hertz / 5; frame++)
            mote_stage_ease(stage, 1.0 / hertz);
        assert_near(yaw_of(stage), 50 * (1 - pow(0.85, 6)), 0.01);
        mote_stage_drag(stage, 0, 1000);
        mote_stage_ease(stage, 10);
        assert_near(yaw_of(stage), 50, 0.01); // it has not gone over the top
        assert_true(mote_stage_camera(stage).direction.y < -0.99);
    }
}

static const mote_rgba8 *backdrop(const mote_effect *effect, const mote_camera *camera)
{
    return scene_pixels(effect, mote_world_draw(world_of(NULL), camera));
}

TEST(the_horizon_follows_the_pitch)
{
    const mote_effect *effect = preset("snow");
    const mote_scene *scene = mote_effect_scene(effect);
    for (int pitch = 0; pitch <= 15; pitch += 15) {
        mote_camera camera = {.direction = {0, (float)tan(pitch * PI / 180), -1}, .fov = 50};
        const mote_rgba8 *pixels = backdrop(effect, &camera);
        assert_memory_equal(pixels + scene->width / 2, &((mote_rgba8){0, 128, 255, 255}), 4);
        int row = 0;
        while (row < scene->height && pixels[row * scene->width + scene->width / 2].r < 255)
            row++;
        assert_near(row, scene->height / 2.0 * (1 + tan(pitch * PI / 180) / tan(25 * PI / 180)), 2);
    }
}

// The standard deviation in pixels, across the picture, of a small dark dot at this distance.
static double spread_at(const mote_effect *effect, double distance)
{
    const mote_scene *scene = mote_effect_scene(effect);
    show *s = start(EMITTER(BURST(1) "'color': 'black', 'size': %g"), distance * 0.006);
    run_to(s, 0.1);
    mote_camera camera = {.position = {0, (float)distance}, .direction = {0, -1}, .up = {0, 0, -1}};
    camera.fov = 50;
    const mote_rgba8 *pixels = scene_pixels(effect, mote_world_draw(s->world, &camera));
    double mass = 0, moment = 0;
    for (int i = 0; i < scene->width * scene->height; i++) {
        mass += 255 - pixels[i].r;
        moment += (255 - pixels[i].r) * pow(i % scene->width + 0.5 - scene->width / 2.0, 2);
    }
    return sqrt(moment / mass);
}

TEST(blur_grows_in_proportion_outside_the_sharp_band)
{
    const mote_effect *effect = preset("snow");
    mote_look look = mote_effect_scene(effect)->look;
    double sharp = spread_at(effect, look.focus.far_distance);
    assert_near(spread_at(effect, look.focus.near_distance), sharp, 0.01);
    for (int beyond = 5; beyond <= 10; beyond += 5) {
        // Variances add, and a disc's standard deviation is half its radius.
        double blurred = spread_at(effect, look.focus.far_distance + beyond);
        double radius = look.focus.blur * beyond;
        assert_near(2 * sqrt(blurred * blurred - sharp * sharp), radius, 0.15 * radius);
    }
    assert_true(spread_at(effect, look.focus.near_distance / 10) > sharp * 1.1);
}
