// Impacts happen at their true time and place, and end in rest.
#include "support/pictures.h"

TEST(case_17_the_game_learns_where_and_when_particles_land)
{
    EACH_CADENCE {
        show *s = start(EMITTER(BURST(50) "'life': 100, 'position': '[index, 20]',"
                                          "'forces': [{'type': 'gravity'}],"
                                          "'colliders': [{'type': 'plane', 'response': 'kill'}],"
                                          "'events': [{'on': 'collision', 'report': 'splash'}]"));
        run_to(s, 3);
        event_list splashes = poll_events(s, MOTE_EVENT_COLLISION);
        assert_int_equal(splashes.count, 50);
        assert_int_equal(alive(s), 0);
        for (const mote_event *event = splashes.at; event < splashes.at + 50; event++) {
            assert_vec3(event->position, V(event->particle), 0.001);
            assert_vec3(event->normal, V(0, 1), 1e-6);
            assert_near(event->time, 2.019, 0.002);
            assert_near(length_of(event->velocity), 19.81, 0.05);
        }
    }
}

TEST(case_18_fast_particles_do_not_pass_a_thin_wall)
{
    show *s = start(EMITTER(BURST(
        10000) "'life': 100, 'position': '[random(-30, 0), 0]', 'direction': [1, 0],"
               "'spread': 30, 'speed': 200,"
               "'colliders': [{'type': 'box', 'center': [10.005, 0], 'size': [0.01, 500, 500]}]"));
    s->hertz = 30;
    while (step_towards(s, 0.5)) {
        const mote_batch *batch = only_batch(s, NULL);
        assert_int_equal(batch->sprite_count, 10000);
        for (size_t i = 0; i < batch->sprite_count; i++)
            assert_at_most(batch->sprites[i].position.x, 10.001);
    }
    EACH_PARTICLE (p, particles(s, 0))
        assert_true(p->velocity.x < 0);
}

TEST(case_18_a_moving_wall_pushes_still_particles)
{
    const char *const walls[] = {
        "'type': 'plane', 'point': 'wall', 'normal': [1, 0]",
        "'type': 'box', 'center': 'wall - [0.005, 0, 0]', 'size': [0.01, 9, 9]"};
    for (int i = 0; i < 2; i++)
        EACH_CADENCE {
            show *s = start("'params': {'wall': [0, 0, 0]}, " EMITTER(
                                BURST(200) "'life': 100, 'position': '[random(0.1, 1), random()]',"
                                           "'colliders': [{%s, 'bounce': 0}]"),
                            walls[i]);
            while (plan_step(s, 1)) {
                set_vector(s, "wall", V(2 * s->time));
                take_step(s);
                EACH_PARTICLE (p, particles(s, 0))
                    assert_at_most(2 * s->time - p->position.x, 1e-5);
            }
            assert_int_equal(alive(s), 200);
            EACH_PARTICLE (p, particles(s, 0))
                assert_vec3(p->velocity, V(2), 0.02);
        }
}

TEST(case_19_a_ball_rebounds_by_its_restitution_and_then_rests)
{
    for (int friction = 0; friction < 2; friction++)
        EACH_CADENCE {
            show *s =
                start(EMITTER(BURST(
                          1) "'life': 100, 'position': [0, 1.05], 'forces': [{'type': 'gravity'}],"
                             "'colliders': [{'type': 'plane', 'radius': 0.05, 'friction': %d}],"
                             "'events': [{'on': 'collision', 'report': 'hit'}]"),
                      friction);
            run_to(s, 1.5 * sqrt(2 / 9.81)); // the fall, and half as long to the top
            assert_near(only_particle(s).position.y - 0.05, 0.25, 0.005);
            assert_near(only_particle(s).velocity.y, 0, 0.05);
            run_to(s, 3);
            assert_true(poll_events(s, MOTE_EVENT_COLLISION).count > 2);
            double low = INFINITY, high = -INFINITY;
            while (step_towards(s, 10)) {
                low = fmin(low, only_particle(s).position.y);
                high = fmax(high, only_particle(s).position.y);
            }
            assert_near(low, 0.05, 0.001);
            assert_at_most(high - low, 1e-5);
            assert_int_equal(poll_events(s, MOTE_EVENT_COLLISION).count, 0);
        }
}
