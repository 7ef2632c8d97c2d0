// Each collider and response against mechanics, at every cadence.
#include "support/host.h"
#include "support/show.h"

#define THROWN \
    EMITTER(BURST( \
        1) "'life': 100, %s, 'colliders': [%s], 'events': [{'on': 'collision', 'report': 'hit'}]")

static void assert_one_bounce(show *s, double time, mote_vec3 point, mote_vec3 normal,
                              double bounce)
{
    mote_vec3 arrival = only_particle(s).velocity;
    mote_vec3 leaving =
        vec3_sub(arrival, vec3_scale(normal, (1 + bounce) * vec3_dot(arrival, normal)));
    run_to(s, time + 0.1);
    event_list hits = poll_events(s, MOTE_EVENT_COLLISION);
    assert_int_equal(hits.count, 1);
    assert_near(hits.at->time, time, 2e-4);
    assert_vec3(hits.at->position, point, 1e-3);
    assert_vec3(hits.at->normal, normal, 1e-3);
    assert_vec3(hits.at->velocity, arrival, 1e-4);
    assert_vec3(only_particle(s).velocity, leaving, 0.01);
    assert_vec3(only_particle(s).position, vec3_add(point, vec3_scale(leaving, 0.1f)), 0.002);
}

// The particle flies along y = 3 from x = 10, at 7 a second.
TEST(every_surface_reflects_at_the_point_of_contact)
{
    const struct {
        const char *collider;
        float x;
        mote_vec3 normal;
    } surfaces[] = {
        {"'type': 'plane', 'point': [4, 3], 'normal': [3, 4], 'radius': 0.6", 5, {0.6f, 0.8f}},
        {"'type': 'sphere', 'center': [1, 0], 'radius': 5", 5, {0.8f, 0.6f}},
        {"'type': 'sphere', 'center': [9, 0], 'radius': 5, 'inside': true", 5, {0.8f, -0.6f}},
        {"'type': 'box', 'center': [1, 0], 'size': [4, 8, 1], 'radius': 0.5", 3.5f, {1}},
        {"'type': 'box', 'center': [9, 0], 'size': [8, 8], 'inside': true, 'radius': 0.5",
         5.5f,
         {1}},
        {"'type': 'capsule', 'axis': [0, 0, 2], 'radius': 5", 4, {0.8f, 0.6f}},
        {"'type': 'capsule', 'axis': [0, 4], 'radius': 2", 2, {1}},
        {"'type': 'capsule', 'center': [-1, 0], 'axis': [2, 0], 'radius': 5", 5, {0.8f, 0.6f}},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(surfaces); i++)
        EACH_CADENCE {
            set_context("%s", surfaces[i].collider);
            assert_one_bounce(start(THROWN, "'position': [10, 3], 'velocity': [-7, 0]",
                                    text("{%s, 'bounce': 0.75}", surfaces[i].collider)),
                              (10 - surfaces[i].x) / 7, V(surfaces[i].x, 3), surfaces[i].normal,
                              0.75);
        }
}

TEST(a_near_miss_is_a_miss)
{
    const char *const solids[] = {
        "{'type': 'sphere', 'radius': 0.99}", "{'type': 'box', 'size': 1.4}",
        "{'type': 'capsule', 'axis': [0, 0, 3], 'radius': 0.99}", "{'type': 'host'}"};
    for (size_t i = 0; i < MOTE_COUNT_OF(solids); i++)
        EACH_CADENCE {
            show *s = start(THROWN, "'position': '[sqrt(2) + 20, -20]', 'velocity': [-70, 70]",
                            solids[i]);
            run_to(s, 1);
            assert_vec3(only_particle(s).velocity, V(-70, 70), 0);
        }
}

TEST(nothing_tunnels_into_a_solid_or_out_of_a_hollow)
{
    const char *const shapes[] = {"'type': 'sphere', 'radius': 0.05", "'type': 'box', 'size': 0.1",
                                  "'type': 'capsule', 'axis': [0.3, 0.2, 0.1], 'radius': 0.05"};
    for (int i = 0; i < 3; i++) {
        show *s = start(
            EMITTER(BURST(
                500) "'shape': {'type': 'sphere', 'radius': 10, 'edge': true},"
                     "'velocity': 'normal * -random(100, 500)', 'colliders': [{%s, 'response': 'kill'}]"),
            shapes[i]);
        s->hertz = 30;
        run_to(s, 0.2);
        assert_int_equal(alive(s), 0);
    }
    for (int box = 0; box < 2; box++) {
        show *s = start(
            EMITTER(BURST(
                500) "'life': 9, 'spread': 180, 'speed': 'random(300)', 'forces': [{'type': 'gravity'}],"
                     "'colliders': [{%s, 'inside': true, 'bounce': 0.9}]"),
            box ? "'type': 'box', 'size': 2" : "'type': 'sphere', 'radius': 1");
        while (step_towards(s, 2))
            EACH_PARTICLE (p, particles(s, 0))
                assert_at_most(box ? fmaxf(fmaxf(fabsf(p->position.x), fabsf(p->position.y)),
                                           fabsf(p->position.z))
                                   : length_of(p->position),
                               1.001);
    }
}

TEST(a_corner_takes_two_impacts_in_one_step)
{
    EACH_CADENCE {
        show *s = start(
            THROWN, "'position': [1, 1.01], 'velocity': [-9, -9], 'size': 'bounces'",
            "{'type': 'plane', 'bounce': 1}, {'type': 'plane', 'normal': [1, 0], 'bounce': 1}");
        run_to(s, 1);
        assert_vec3(only_particle(s).position, V(8, 7.99), 1e-3);
        assert_near(only_particle(s).width, 2, 0);
        assert_int_equal(poll_events(s, MOTE_EVENT_COLLISION).count, 2);
    }
}

TEST(friction_follows_coulomb)
{
    EACH_CADENCE {
        show *s = start(THROWN, "'velocity': [4, 0], 'forces': [{'type': 'gravity'}]",
                        "{'type': 'plane', 'friction': 0.5}");
        run_to(s, 2);
        assert_vec3(only_particle(s).position, V(16 / 9.81), 0.01);
        assert_vec3(only_particle(s).velocity, V(0), 1e-4);
        // On a slope of 3 in 4, a coefficient above 0.75 holds.
        for (int holds = 0; holds < 2; holds++) {
            s = start(
                THROWN, "'forces': [{'type': 'gravity', 'acceleration': [0, -10]}]",
                text("{'type': 'plane', 'normal': [3, 4], 'friction': %g}", holds ? 0.8 : 0.5));
            run_to(s, 2);
            assert_vec3(only_particle(s).position, holds ? V(0) : V(3.2, -2.4), 0.01);
        }
    }
}

TEST(a_stuck_particle_rides_its_collider_until_it_lets_go)
{
    EACH_CADENCE {
        show *s = start(
            "'params': {'floor': [0, 0], 'holds': 1}, " THROWN,
            "'position': [0, 1], 'velocity': [2, -2], 'update': 'if (!holds && stuck) { stuck = 0; velocity.y = 3 }'",
            "{'type': 'plane', 'point': 'floor', 'response': 'stick'}");
        run_to(s, 1);
        assert_vec3(only_particle(s).position, V(1), 1e-4);
        while (plan_step(s, 2)) {
            set_vector(s, "floor", V(s->time - 1, 1 - s->time));
            take_step(s);
        }
        assert_vec3(only_particle(s).position, V(2, -1), 1e-3);
        assert_int_equal(poll_events(s, MOTE_EVENT_COLLISION).count, 1);
        set_number(s, "holds", 0);
        run_to(s, 2.001);
        run_to(s, 3.001);
        assert_vec3(only_particle(s).position, V(2, 2), 1e-3);
    }
}

TEST(a_kill_region_takes_those_born_inside_it)
{
    show *s = start(EMITTER(BURST(
        10) "'position': '[index, 0]', 'colliders': [{'type': 'box', 'size': 7, 'response': 'kill'}]"));
    run_to(s, 0.1);
    assert_int_equal(alive(s), 6);
}

TEST(only_an_attached_collider_goes_with_the_instance)
{
    const mote_play_desc raised = {{0, 5}, mote_axis_angle(V(0, 0, 1), 90)};
    assert_one_bounce(
        start_with(effect_of(THROWN, "'velocity': [-4, 0]", "{'type': 'plane'}"), NULL, &raised),
        1.25, V(0), V(0, 1), 0.5);
    assert_one_bounce(start_with(effect_of(THROWN, "'speed': -4",
                                           "{'type': 'plane', 'point': [0, -1], 'attached': true}"),
                                 NULL, &raised),
                      0.25, V(1, 5), V(-1), 0.5);
    assert_one_bounce(start_with(effect_of(THROWN, "'speed': -4, 'space': 'local'",
                                           "{'type': 'plane', 'point': [0, -1]}"),
                                 NULL, &raised),
                      0.25, V(1, 5), V(-1), 0.5);
}

TEST(the_hosts_rays_work_in_its_own_coordinates)
{
    for (int way = 0; way < 4; way++)
        EACH_CADENCE {
            float scale = way & 1 ? 2 : 1;
            show *s = start_with(
                effect_of(THROWN,
                          way & 2 ? "'velocity': [1, -3], 'space': 'local'" : "'velocity': [1, -3]",
                          "{'type': 'host'}"),
                &(mote_world_desc){.raycast = cast_at_floor},
                &(mote_play_desc){{7, 2}, .scale = {scale, scale, scale}});
            assert_one_bounce(s, 2 / (3 * scale), V(7 + 2.0 / 3), V(0, 1), 0.5);
        }
}

TEST(rays_come_in_batches_and_hold_particles_at_rest)
{
    int calls = 0;
    show *s =
        start_with(effect_of(EMITTER(BURST(
                       5000) "'life': 9, 'position': '[index / 100, random()]',"
                             "'forces': [{'type': 'gravity'}], 'colliders': [{'type': 'host'}]")),
                   &(mote_world_desc){.raycast = cast_at_floor, .raycast_user = &calls}, NULL);
    run_to(s, 2);
    assert_in_range(calls, 120, 3 * 120);
    EACH_PARTICLE (p, particles(s, 0))
        assert_near(p->position.y, 0, 1e-3);
}
