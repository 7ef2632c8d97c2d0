#include "support.h"

static const char *const both[] = {"bounce", "bounce-smoke"};

TEST(a_hundred_leave_the_pointer_with_the_given_velocities)
{
    for (size_t i = 0; i < MOTE_COUNT_OF(both); i++) {
        tally vx = {0}, vy = {0}, vz = {0};
        double gravity = i == 0 ? -180 : 180;
        for (uint32_t seed = 1; seed <= 10; seed++) {
            show *s = play_with(both[i], &(mote_play_desc){.position = {30, 50}, .seed = seed});
            run_to(s, 0.5);
            assert_int_equal(alive(s), 100);
            EACH_PARTICLE (p, particles(s, ALL_EMITTERS)) {
                mote_vec3 v = {p->velocity.x, p->velocity.y - gravity * 0.5, p->velocity.z};
                assert_vec3(p->position, V(30 + v.x / 2, 50 + v.y / 2 + gravity / 8, v.z / 2),
                            0.01);
                note(&vx, v.x);
                note(&vy, v.y);
                note(&vz, v.z);
            }
        }
        assert_uniform(vx, -90, 90);
        assert_uniform(vy, 0, 180);
        assert_uniform(vz, -90, 90);
    }
}

// The speed at which a particle meets the floor, from its energy.
static double floor_speed(const mote_particle *p)
{
    return sqrtf(p->velocity.y * p->velocity.y + 2 * 180 * (p->position.y + 200));
}

TEST(three_bounces_return_six_tenths_and_the_fourth_touch_recycles)
{
    EACH_CADENCE {
        mote_vec3 pointer = {40, 10};
        show *s = play_with("bounce", &(mote_play_desc){.position = pointer});
        step_towards(s, 1);
        int bounces[100] = {0}, recycled = 0;
        for (crowd before = particles(s, ALL_EMITTERS), now; step_towards(s, 16); before = now) {
            now = particles(s, ALL_EMITTERS);
            assert_int_equal(now.count, 100);
            for (size_t i = 0; i < now.count; i++) {
                const mote_particle *was = &before.at[i], *is = &now.at[i];
                assert_true(is->position.y >= -200.01);
                if (is->velocity.x != was->velocity.x) {
                    assert_int_equal(bounces[i], 3);
                    // A long step is split, so it may have flown on for half of one.
                    double flown = s->dt > 1.0 / 30 ? s->dt / 2 : 0;
                    assert_vec3(is->position, pointer, 1e-3 + 220 * flown);
                    assert_near(is->velocity.y, 90, 90 + 180 * flown);
                    bounces[i] = 0;
                    recycled++;
                } else if (is->velocity.y > was->velocity.y) {
                    assert_near(floor_speed(is) / floor_speed(was), 0.6, 1e-3);
                    assert_at_most(++bounces[i], 3);
                }
            }
        }
        assert_true(recycled >= 100);
        release_all();
    }
}

TEST(smoke_keeps_coming_from_the_pointer)
{
    show *s = play("bounce-smoke");
    run_to(s, 60);
    assert_int_equal(alive(s), 100);
    size_t in_view = 0;
    EACH_PARTICLE (p, particles(s, ALL_EMITTERS)) {
        assert_true(p->position.y >= 0 && p->velocity.y >= 0);
        in_view += p->position.y < 300;
    }
    assert_true(in_view > 25);
}

TEST(four_outlined_shapes_come_in_random_colours)
{
    for (size_t i = 0; i < MOTE_COUNT_OF(both); i++) {
        show *s = play(both[i]);
        run_to(s, 0.1);
        assert_int_equal(material_of(s, "squares")->shape, MOTE_SHAPE_SQUARE);
        assert_int_equal(material_of(s, "ellipses")->shape, MOTE_SHAPE_CIRCLE);
        assert_near(material_of(s, "squares")->outline_width, 1, 0);
        assert_near(material_of(s, "ellipses")->outline_width, 1, 0);
        EACH_PARTICLE (p, named(s, "squares"))
            assert_true(p->width == 20 && p->height == 20);
        int discs = 0, wide = 0, tall = 0;
        tally red = {0};
        EACH_PARTICLE (p, named(s, "ellipses")) {
            discs += p->width == 20 && p->height == 20;
            wide += p->width == 20 && p->height == 10;
            tall += p->width == 10 && p->height == 20;
            note(&red, p->color.r);
        }
        assert_int_equal(discs + wide + tall, 75);
        assert_true(discs > 10 && wide > 10 && tall > 10);
        assert_true(red.high - red.low > 0.7);
    }
}

TEST(the_focal_length_is_250_and_far_ones_come_first)
{
    for (size_t i = 0; i < MOTE_COUNT_OF(both); i++) {
        const mote_effect *effect = preset(both[i]);
        mote_stage *stage = stage_of(effect);
        assert_true(mote_stage_seek(stage, 2));
        const mote_draw_list *list = mote_stage_draw(stage);
        assert_vec3(list->view.eye, V(0, 0, 250), 1e-3);
        assert_near(mote_effect_scene(effect)->height / 2.0 / list->view.half_height, 250, 0.01);
        assert_true(list->batch_count > 2); // the two emitters interleave
        float z = -INFINITY;
        for (const mote_batch *b = list->batches; b < list->batches + list->batch_count; b++)
            for (size_t j = 0; j < b->sprite_count; j++) {
                assert_true(b->sprites[j].position.z > z - 0.05);
                z = b->sprites[j].position.z;
            }
    }
}

TEST(those_behind_the_eye_are_hidden)
{
    show *s = play_with("bounce", &(mote_play_desc){.position = {0, 0, 300}});
    run_to(s, 0.3);
    mote_camera camera = mote_stage_camera(stage_of(s->effect));
    const mote_rgba8 *pixels = scene_pixels(s->effect, mote_world_draw(s->world, &camera));
    const mote_rgba8 *empty = scene_pixels(s->effect, mote_world_draw(world_of(NULL), &camera));
    assert_memory_equal(pixels, empty, sizeof *pixels * 800 * 600);
}
