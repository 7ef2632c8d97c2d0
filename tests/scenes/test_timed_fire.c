// fire-ring and fire-jets.
#include "support.h"

static void assert_soft_added_spot(const show *s, const char *emitter)
{
    const mote_material *material = material_of(s, emitter);
    assert_int_equal(material->blend, MOTE_BLEND_ADD);
    assert_true(material->texture->width == 32 && material->texture->height == 32);
    assert_vec3(rgb_of(mote_effect_scene(s->effect)->look.background.top), V(0), 0);
}

TEST(the_ring_follows_its_table)
{
    EACH_CADENCE {
        mote_vec3 pointer = {100, -40};
        show *s = play_with("fire-ring", &(mote_play_desc){.position = pointer});
        run_to(s, 3.01);
        assert_int_equal(alive(s), 181);
        run_to(s, 9.01);
        assert_int_equal(alive(s), 360);
        assert_soft_added_spot(s, "ring");
        tally vx = {0}, vy = {0}, rotation = {0}, bearing = {0};
        EACH_PARTICLE (p, particles(s, 0)) {
            mote_vec3 born =
                vec3_sub(vec3_sub(p->position, vec3_scale(p->velocity, p->age)), pointer);
            assert_near(length_of(born), 80, 0.05);
            assert_near(p->life, 6, 0);
            assert_near(p->width, 32 * (1 + ramp(p->age, 0, 5)), 1e-3);
            double white = ramp(p->age, 4, 6);
            assert_vec3(rgb_of(p->color), V(1, (ramp(p->age, 0, 3) + white) / 2, white), 1e-4);
            assert_near(p->color.a, ramp(p->age, 0, 1) - ramp(p->age, 5, 6), 1e-4);
            note(&vx, p->velocity.x);
            note(&vy, p->velocity.y);
            note(&rotation, p->rotation);
            note(&bearing, atan2f(born.y, born.x));
        }
        assert_uniform(vx, -2, 2);
        assert_uniform(vy, 10, 20);
        assert_uniform(rotation, 0, 360);
        assert_uniform(bearing, -PI, PI);
    }
}

static void check_jet(const char *emitter, float way, int slowest, mote_vec3 first, mote_vec3 last)
{
    show *s = play("fire-jets");
    assert_soft_added_spot(s, emitter);
    const mote_scene *scene = mote_effect_scene(s->effect);
    mote_vec3 corner = {-way * (float)scene->width / 2,
                        scene->camera.target.y - (float)scene->height / 2};
    tally vx = {0}, vy = {0}, rotation = {0}, births = {0};
    for (int second = 1; second <= 100; second++) {
        run_to(s, second - 0.001);
        crowd jet = named(s, emitter);
        assert_at_most((double)jet.count, 200);
        int newborn = 0;
        EACH_PARTICLE (p, jet) {
            mote_vec3 gained = vec3_scale(V(5 * way, -15), p->age);
            mote_vec3 mean_velocity = vec3_sub(p->velocity, vec3_scale(gained, 0.5f));
            assert_vec3(p->position, vec3_add(corner, vec3_scale(mean_velocity, p->age)), 0.1);
            assert_near(p->life, 11.5, 0);
            assert_near(p->width, 32 * (0.5 + 1.5 * ramp(p->age, 0, 5)), 1e-3);
            assert_vec3(rgb_of(p->color),
                        vec3_add(first, vec3_scale(vec3_sub(last, first), p->age / 11.5f)), 1e-4);
            assert_near(p->color.a,
                        1 - ramp(p->age, 2.5, 3.5) + ramp(p->age, 3.5, 4.5) -
                            ramp(p->age, 4.5, 11.5),
                        1e-4);
            if (p->age >= 1)
                continue;
            newborn++;
            note(&vx, (p->velocity.x - gained.x) * way);
            note(&vy, p->velocity.y - gained.y);
            note(&rotation, p->rotation);
        }
        note(&births, newborn);
    }
    assert_uniform(vx, 15, 22);
    assert_uniform(vy, 60, 90);
    assert_uniform(rotation, 0, 360);
    assert_true(births.low >= slowest && births.high <= slowest + 4);
    assert_true(births.high - births.low >= 3);
}

TEST(the_left_jet_follows_its_table)
{
    check_jet("left", 1, 6, V(1, 0, 0), V(0, 0, 1));
}

TEST(the_right_jet_follows_its_table)
{
    check_jet("right", -1, 8, V(0, 0, 1), V(1, 1, 0));
}
