// fire, smoke, water, bees and birds.
#include "support.h"

TEST(flames_climb_with_heat_and_lean_with_wind)
{
    show *calm = play("fire"), *fierce = play("fire");
    set_number(fierce, "heat", 2);
    set_number(fierce, "wind", 3);
    run_to(calm, 3);
    run_to(fierce, 3);
    mote_vec3 low = center_of(named(calm, "tongues")), high = center_of(named(fierce, "tongues"));
    assert_true(low.y > 0.3 && high.y > low.y + 0.2 && high.x > low.x + 0.15);
}

TEST(smoke_rises_grows_and_thins)
{
    show *s = play("smoke");
    run_to(s, 1);
    mote_particle young = *find_id(named(s, "puffs"), 0);
    run_to(s, 2.9);
    mote_particle old = *find_id(named(s, "puffs"), 0);
    assert_true(old.position.y > young.position.y + 1);
    assert_true(old.width > young.width * 1.5 && old.color.a < young.color.a / 2);
}

TEST(water_falls_freely_and_ripples_lie_on_the_pool)
{
    show *s = play("water");
    run_to(s, 3);
    assert_true(named(s, "plume").count > 0 && named(s, "ripples").count > 0);
    EACH_PARTICLE (drop, named(s, "plume")) {
        assert_near(drop->position.y, (drop->velocity.y + 9.81 / 2 * drop->age) * drop->age, 1e-3);
        assert_true(drop->position.y > -0.01);
    }
    EACH_PARTICLE (ripple, named(s, "ripples"))
        assert_near(ripple->position.y, 0, 0.01);
}

TEST(bees_swarm_about_a_moving_point)
{
    show *s = play("bees");
    while (plan_step(s, 20)) {
        mote_move(s->world, s->instance, V((float)s->time, 0));
        take_step(s);
    }
    crowd bees = named(s, "bees");
    assert_vec3(center_of(bees), V(20, 0), 0.6);
    tally distance = {0}, speed = {0};
    EACH_PARTICLE (bee, bees) {
        note(&distance, distance_between(bee->position, V(20, 0)));
        note(&speed, length_of(bee->velocity));
    }
    assert_near(distance.sum / (double)distance.count, 1.25, 0.75);
    assert_at_most(distance.high, 4);
    assert_true(speed.sum / (double)speed.count > 1.5);
}

typedef struct manners {
    double gap;       // to the nearest bird, on average
    double agreement; // the mean cosine between their headings
} manners;

static manners flock_without(const char *rule)
{
    const mote_param_value params[] = {{"birds", {500}}, {rule, {0}}};
    show *s = play_with("birds", &(mote_play_desc){.params = params, .param_count = rule ? 2 : 1});
    run_to(s, 10);
    crowd birds = particles(s, 0);
    manners mean = {0};
    EACH_PARTICLE (bird, birds) {
        double gap = INFINITY, agreement = 0;
        EACH_PARTICLE (other, birds)
            if (other != bird && distance_between(bird->position, other->position) < gap) {
                gap = distance_between(bird->position, other->position);
                agreement =
                    vec3_dot(vec3_unit(bird->velocity, V(0)), vec3_unit(other->velocity, V(0)));
            }
        mean.gap += gap / (double)birds.count;
        mean.agreement += agreement / (double)birds.count;
    }
    return mean;
}

TEST(each_of_the_three_rules_shapes_the_flock)
{
    manners all = flock_without(NULL);
    assert_true(all.agreement > 0.9);
    assert_at_most(flock_without("separation").gap, all.gap * 0.7);
    assert_at_most(flock_without("alignment").agreement, all.agreement - 0.2);
    assert_at_most(all.gap, flock_without("cohesion").gap * 0.9);
}
