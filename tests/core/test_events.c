// Events: their moment, their children, and what the game hears.
#include "support/show.h"

// The parent's flight is [2 t, 5 t - 5 t^2].
#define FAMILY \
    "'emitters': [{" BURST( \
        1) "'life': 0.93, 'velocity': [2, 5], 'size': '1 + age', 'spin': 100, 'color': 'red'," \
           "'attributes': {'mark': [7, 8, 9]}, 'forces': [{'type': 'gravity', 'acceleration': [0, -10]}], 'events': [%s]}," \
           "{'name': 'c', 'life': 100, %s}]"

static mote_vec3 flight(double time)
{
    return V(2 * time, 5 * time - 5 * time * time);
}

static void assert_fires_at(const char *event, double first, double interval, size_t count,
                            double tolerance)
{
    EACH_CADENCE {
        show *s = start(FAMILY, text("{%s, 'emit': 'c', 'report': 'news'}", event), "'speed': 0");
        run_to(s, 1);
        crowd children = particles(s, 1);
        assert_int_equal(children.count, count);
        for (size_t i = 0; i < count; i++) {
            double time = first + interval * (double)i;
            mote_event news;
            assert_true(mote_world_poll(s->world, &news));
            assert_string_equal(news.name, "news");
            assert_near(news.time, time, tolerance);
            assert_vec3(news.position, flight(time), 5 * tolerance);
            assert_vec3(news.velocity, V(2, 5 - 10 * time), 10 * tolerance);
            assert_vec3(children.at[i].position, flight(time), 5 * tolerance);
            assert_near(children.at[i].age, 1 - time, tolerance);
        }
        for (mote_event rest; mote_world_poll(s->world, &rest);)
            assert_int_equal(rest.kind, MOTE_EVENT_FINISHED);
    }
}

TEST(births_deaths_and_timers_fire_at_their_exact_moment)
{
    assert_fires_at("'on': 'birth'", 0, 0, 1, 1e-5);
    assert_fires_at("'on': 'death'", 0.93, 0, 1, 1e-5);
    assert_fires_at("'on': 'timer', 'after': 0.31", 0.31, 0, 1, 1e-5);
    assert_fires_at("'on': 'timer', 'every': 0.1", 0.1, 0.1, 9, 1e-5);
    assert_fires_at("'on': 'timer', 'after': 0, 'every': 0.004", 0, 0.004, 233, 1e-5);
    assert_fires_at("'on': 'timer', 'after': 0.95", 0, 0, 0, 0);
}

TEST(a_condition_fires_each_time_that_it_becomes_true)
{
    assert_fires_at("'on': 'condition', 'when': 'velocity.y < -0.1'", 0.51, 0, 1, 1e-5);
    assert_fires_at("'on': 'condition', 'when': 'position.x >= 0'", 0, 0, 1, 1e-5);
    assert_fires_at("'on': 'condition', 'when': 'cos(age * 8 * pi) < 0'", 0.0625, 0.25, 4, 0.002);
    assert_fires_at("'on': 'condition', 'when': 'age > 0.41 && position.x > 0'", 0.41, 0, 1, 0.05);
    assert_fires_at("'on': 'condition', 'when': 'age > 0.931'", 0, 0, 0, 0);
}

TEST(children_inherit_the_state_of_that_moment)
{
    EACH_CADENCE {
        show *s = start(
            FAMILY, "{'on': 'timer', 'after': 0.31, 'emit': 'c', 'count': 3.9}",
            "'inherit_velocity': 0.5, 'position': 'parent.mark', 'color': 'parent.color', 'alpha': 'parent.age',"
            "'size': '[parent.size, 10 * count + index]', 'rotation': 'parent.rotation'");
        run_to(s, 1.31);
        assert_int_equal(alive(s), 3);
        EACH_PARTICLE (p, particles(s, 1)) {
            assert_vec3(p->velocity, V(1, 0.95), 1e-4);
            assert_vec3(p->position, vec3_add(flight(0.31), V(8, 8.95, 9)), 1e-4);
            assert_vec3(V(p->color.r, p->color.g, p->color.a), V(1, 0, 0.31), 1e-5);
            assert_vec3(V(p->width, p->height, p->rotation), V(1.31, 30 + p->id, 31), 1e-3);
        }
    }
}

TEST(children_are_the_same_at_any_frame_rate)
{
    crowd first = {0};
    EACH_CADENCE {
        show *s =
            start(FAMILY, "{'on': 'timer', 'every': 0.013, 'emit': 'c', 'count': 'random(1, 4)'}",
                  "'speed': 1, 'spread': 180");
        run_to(s, 1);
        crowd all = particles(s, 1);
        first = first.at ? first : all;
        assert_int_equal(all.count, first.count);
        for (size_t i = 0; i < all.count; i++)
            assert_vec3(all.at[i].position, first.at[i].position, 1e-4);
    }
}

TEST(children_of_one_moment_come_event_by_event)
{
    show *s = start("'emitters': [{" BURST(
        600) "'events': [{'on': 'birth', 'emit': 'c'}, {'on': 'birth', 'emit': 'c', 'count': 2}]},"
             "{'name': 'c', 'size': 'count'}]");
    crowd children = particles(s, 1);
    int changes = 0;
    for (size_t i = 1; i < children.count; i++)
        changes += children.at[i].width != children.at[i - 1].width;
    assert_int_equal(changes, 1);
}

TEST(a_killed_particle_has_its_death)
{
    show *s = start(EMITTER(
        BURST(4) "'birth': 'if (id == 0) kill()', 'update': 'if (id == 1 && age > 0.49) kill()',"
                 "'events': [{'on': 'death', 'report': 'gone'}]"));
    run_to(s, 0.6);
    event_list deaths = poll_events(s, MOTE_EVENT_DEATH);
    assert_int_equal(alive(s), 2);
    assert_int_equal(deaths.count, 2);
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(deaths.at[i].particle, i);
        assert_near(deaths.at[i].time, 0.5 * i, 1e-5);
    }
}

TEST(many_generations_fit_in_one_step)
{
    char *chain = "";
    for (int i = 40; i > 0; i--)
        chain = text(
            "%s{'name': 'g%d', 'life': 0.0005, 'speed': 100, 'events': [{'on': 'death', 'emit': 'g%d'}]},",
            chain, i, i + 1);
    show *s = start("'emitters': [{'name': 'g41'}, %s {" BURST(
                        1) "'life': 0, 'events': [{'on': 'death', 'emit': 'g1'}]}]",
                    chain);
    assert_true(mote_world_step(s->world, 0.03));
    assert_vec3(only_particle(s).position, V(0, 2), 1e-3);
    assert_near(only_particle(s).age, 0.01, 1e-5);
}

#define CYCLE \
    "'emitters': [{'name': 'hen', " BURST( \
        1) "'life': %g, %s 'events': [{'on': 'death', 'emit': 'egg', 'count': 9}]}," \
           "{'name': 'egg', 'life': 0, 'events': [{'on': 'birth', 'emit': 'hen'}]}]"

TEST(a_cycle_without_a_cap_is_refused_by_name)
{
    assert_contains(error_of(CYCLE, 0.1, "").message, "multiply without bound");
    assert_contains(error_of(CYCLE, 0.1, "").message, "\"max\": hen -> egg -> hen");
    assert_contains(
        error_of(EMITTER("'name': 'a', 'events': [{'on': 'birth', 'emit': 'a'}]")).message,
        "a -> a");
}

TEST(a_cycle_with_a_cap_stays_under_it)
{
    for (int way = 0; way < 4; way++) {
        show *s = start(CYCLE, way & 1 ? 0 : 0.1,
                        way & 2 ? "'max': 50, 'when_full': 'recycle'," : "'max': 50,");
        while (step_towards(s, 0.95))
            assert_at_most(particles(s, 0).count, 50);
        assert_int_equal(alive(s), way & 1 ? 0 : 50);
        assert_at_most(mote_world_stats(s->world).born, 20000);
    }
}

TEST(unread_events_are_kept_up_to_a_limit)
{
    show *s = start(EMITTER("'rate': 600, 'events': [{'on': 'birth', 'report': 'new'}]"));
    run_to(s, 10);
    event_list births = poll_events(s, MOTE_EVENT_BIRTH);
    assert_int_equal(births.count, 1024 + 10);
    for (size_t i = 0; i < births.count; i++)
        assert_int_equal(births.at[i].particle, 6001 - births.count + i);
}

TEST(a_quick_timer_gives_each_child_its_own_parent_age)
{
    EACH_CADENCE {
        show *s = start("'emitters': [{" BURST(
            1) "'events': [{'on': 'timer', 'every': 0.004, 'emit': 'marks'}]},"
               "{'name': 'marks', 'size': 'parent.age'}]");
        run_to(s, 0.25);
        assert_int_equal(particles(s, 1).count, 62);
        EACH_PARTICLE (mark, particles(s, 1))
            assert_near(mark->width, (mark->id + 1) * 0.004, 1e-5);
    }
}
