#include "support.h"

#include <mote/render.h>

#define GRAVITY 81.0f
#define SIDE 400

static mote_vec3 launch_velocity(const mote_particle *p)
{
    return V(p->velocity.x, p->velocity.y + GRAVITY * p->age);
}

static mote_vec3 parabola(mote_vec3 velocity, float time)
{
    return V(velocity.x * time, velocity.y * time - GRAVITY / 2 * time * time);
}

static double angle_of(mote_vec3 v)
{
    return atan2f(v.y, v.x) * 180 / PI;
}

TEST(rockets_and_stars_have_the_given_ranges)
{
    const mote_effect *effect = preset("fireworks");
    tally speed = {0}, angle = {0}, fuse = {0}, count = {0}, channel = {0};
    tally star_speed = {0}, star_angle = {0}, star_life = {0}, red = {0}, green = {0}, blue = {0};
    for (uint32_t seed = 1; seed <= 300; seed++) {
        show *s = start_with(effect, NULL, &(mote_play_desc){.seed = seed});
        run_to(s, 0.5);
        mote_particle rocket = only_particle(s);
        note(&speed, length_of(launch_velocity(&rocket)));
        note(&angle, angle_of(launch_velocity(&rocket)));
        note(&fuse, rocket.life);
        note(&channel, rocket.color.r * 255);
        note(&channel, rocket.color.g * 255);
        note(&channel, rocket.color.b * 255);
        run_to(s, rocket.life + 1e-4);
        note(&count, (double)named(s, "stars").count);
        EACH_PARTICLE (star, named(s, "stars")) {
            note(&star_speed, length_of(launch_velocity(star)));
            note(&star_angle, angle_of(launch_velocity(star)));
            note(&star_life, star->life);
            note(&red, star->color.r * 255);
            note(&green, star->color.g * 255);
            note(&blue, star->color.b * 255);
        }
        mote_kill(s->world, s->instance);
    }
    assert_uniform(speed, 240, 300);
    assert_uniform(angle, 80, 103);
    assert_uniform(fuse, 0.83, 1.5);
    assert_uniform(channel, 0, 200);
    assert_uniform(count, 80, 199);
    assert_uniform(star_speed, 60, 120);
    assert_uniform(star_angle, 29, 143);
    assert_uniform(star_life, 0.5, 1.67);
    assert_uniform(red, 200, 255);
    assert_uniform(green, 100, 200);
    assert_uniform(blue, 0, 255);
}

TEST(all_fly_on_exact_parabolas_and_the_next_rocket_waits_for_the_last_star)
{
    EACH_CADENCE {
        show *s = play("fireworks");
        run_to(s, 0.01);
        mote_particle rocket = only_particle(s);
        mote_vec3 velocity = launch_velocity(&rocket), burst = parabola(velocity, rocket.life);
        while (step_towards(s, 0.8))
            assert_vec3(only_particle(s).position, parabola(velocity, (float)s->time), 0.01);
        run_to(s, 1.55);
        float longest = 0;
        EACH_PARTICLE (star, named(s, "stars")) {
            assert_near(star->age, 1.55 - rocket.life, 1e-4);
            assert_vec3(star->position, vec3_add(burst, parabola(launch_velocity(star), star->age)),
                        0.02);
            longest = fmaxf(longest, star->life);
        }
        double over = rocket.life + longest;
        while (step_towards(s, over - 0.001))
            assert_int_equal(named(s, "rocket").count, 0);
        run_to(s, over + 0.2);
        assert_near(only_particle(s).age, 0.2, 1e-4);
        assert_true(only_particle(s).life != rocket.life);
    }
}

TEST(stars_whiten_by_30_a_second)
{
    show *s = play("fireworks");
    run_to(s, 1.5);
    crowd before = named(s, "stars");
    run_to(s, 1.9);
    assert_true(named(s, "stars").count > 0);
    EACH_PARTICLE (star, named(s, "stars")) {
        mote_color was = find_id(before, star->id)->color;
        float rise = 0.4f * 30 / 255;
        assert_vec3(rgb_of(star->color),
                    V(fminf(was.r + rise, 1), fminf(was.g + rise, 1), fminf(was.b + rise, 1)),
                    1e-4);
        assert_true(star->width == 2 && star->height == 2);
    }
}

TEST(the_rocket_leaves_an_unbroken_curve_from_the_bottom_centre)
{
    const mote_effect *effect = preset("fireworks");
    const mote_scene *scene = mote_effect_scene(effect);
    assert_true(scene->width == SIDE && scene->height == SIDE);
    mote_rgba8(*pixels)[SIDE] = scratch(SIDE * sizeof *pixels);
    mote_image image = {.pixels = pixels, .width = SIDE, .height = SIDE};
    mote_stage *stage = stage_of(effect);
    mote_renderer *renderer =
        mote_renderer_create(&(mote_renderer_desc){.width = SIDE, .height = SIDE}, NULL);
    for (int frame = 0; frame < 24; frame++) {
        mote_stage_step(stage, 1.0 / 30);
        mote_render(renderer, mote_stage_draw(stage), &(mote_render_desc){.look = &scene->look},
                    &image, NULL);
    }
    mote_renderer_destroy(renderer);
    assert_memory_equal(&pixels[0][0], &((mote_rgba8){255, 255, 255, 255}), 4);
    // In 0.8 s the slowest rocket climbs 161 pixels.
    for (int height = 0; height < 160; height++) {
        tally painted = {0};
        for (int x = 0; x < SIDE; x++)
            if (pixels[SIDE - 1 - height][x].r < 230)
                note(&painted, x + 0.5);
        assert_in_range(painted.count, 1, 4);
        assert_near(painted.low, SIDE / 2.0, 2 + height * 0.27);
    }
}
