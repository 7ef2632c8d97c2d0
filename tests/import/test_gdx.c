// libGDX effects, against the arithmetic of its ParticleEmitter at 60 Hz.
#include "foreign.h"

#define ON(value) "true" value
#define LASTING "Life=" LEVEL(60000) ";"
#define LOOPS "Options=false true false false false;"

static show *played_to(const char *sections, double time)
{
    set_context("%s", sections);
    show *s = play_foreign(gdx(sections));
    run_to(s, time);
    return s;
}

static mote_particle halfway(const char *sections)
{
    return only_particle(played_to(sections, 0.5));
}

TEST(short_cycles_last_whole_frames)
{
    const int births[][2] = {{0, 17}, {15, 17}, {16, 34}, {25, 34}, {50, 67}, {100, 117}};
    for (size_t i = 0; i < MOTE_COUNT_OF(births); i++)
        assert_int_equal(
            alive(played_to(
                text("Emission=" LEVEL(1000) ";Duration=%d %d", births[i][0], births[i][0]), 0.5)),
            births[i][1]);
}

TEST(rates_fall_short_as_they_do_there)
{
    const double rates[][2] = {{0.9, 0},   {10, 10},     {30, 29.4}, {120, 117.5},
                               {250, 250}, {300, 293.3}, {600, 590}};
    for (size_t i = 0; i < MOTE_COUNT_OF(rates); i++) {
        show *s = played_to(
            text(LASTING LOOPS "Emission=0 0 %g %g false 1 1 1 0", rates[i][0], rates[i][0]),
            9.999);
        assert_near(alive(s), 1 + 10 * rates[i][1], 1);
    }
}

TEST(time_without_a_rate_is_made_up_at_once)
{
    const char *sections = LASTING "Emission=0 0 100 100 false 3 0 0 1 3 0 0.5 0.5";
    assert_int_equal(alive(played_to(sections, 0.45)), 1);
    assert_near(alive(played_to(sections, 0.6)), 1 + 60, 2);
}

TEST(counts_and_delays_hold)
{
    assert_int_equal(alive(played_to("Count=5 9;Life=" LEVEL(200), 0.7)), 5);
    assert_int_equal(alive(played_to("Count=5 9;Emission=" LEVEL(500), 0.7)), 9);
    const char *delayed = LASTING LOOPS "Delay=true 500 500;Emission=" LEVEL(100);
    assert_int_equal(alive(played_to(delayed, 0.49)), 0);
    assert_int_equal(alive(played_to(delayed, 1.6)), alive(played_to(delayed, 2)));
    assert_near(alive(played_to(delayed, 2.5)), 150, 3);
}

TEST(a_full_emitter_is_refilled_a_frame_after_its_particles_die)
{
    const char *sections = "Count=6 6;Life=" LEVEL(500);
    for (int frame = 29; frame <= 31; frame++)
        assert_int_equal(alive(played_to(sections, frame / 60.0)), frame == 30 ? 0 : 6);
    assert_int_equal(alive(played_to(sections, 1.4)), 6);
    assert_int_equal(alive(played_to(sections, 1.6)), 0);
}

TEST(a_cycle_shares_its_life_unless_that_is_independent)
{
    for (int independent = 0; independent < 2; independent++) {
        crowd all = particles(
            played_to(text(LOOPS
                           "Emission=" LEVEL(10) ";Life=0 0 5000 9000 false 1 1 1 0 independent:%s",
                           independent ? "TRUE" : "false"),
                      1.5),
            0);
        assert_int_equal(all.at[0].life == all.at[9].life, !independent);
        assert_true(all.at[0].life != all.at[all.count - 1].life);
    }
}

TEST(scaled_values_blend_their_ends_along_the_curve)
{
    assert_near(halfway("X Scale=" RAMP(10, 30)).width, 20, 1e-3);
    assert_near(halfway("X Scale=10 10 30 30 true 2 0 1 2 0 1").width, 25, 1e-3);
    assert_near(halfway("X Scale=10 10 30 30 false 1 0.25 1 0").width, 15, 1e-3);
    assert_near(halfway("X Scale=0 0 8 8 false 2 0 1 2 0 0.25").width, 8, 1e-3);
    assert_near(halfway("X Scale=0 0 8 8 false 2 2 3 2 0.75 1").width, 8,
                1e-3); // before the first key
    assert_near(halfway("Transparency=0.2 0.2 0.6 0.6 true 1 1 1 0").color.a, 0.6, 1e-3);
    assert_near(halfway("Tint=6 1 0 0 0 0 1 2 0 1").color.b, 0.5, 1e-3);
    EACH_PARTICLE (
        p,
        particles(played_to("Emission=" LEVEL(100) ";X Scale=2 1 11 12 false 2 0 1 2 0 1", 0.9), 0))
        assert_near(p->width, 1.5 + 10 * p->age, 0.5001);
}

TEST(wind_and_gravity_are_velocities_that_need_velocity)
{
    const char *weather = "Wind=" ON(LEVEL(10)) ";Gravity=" ON(RAMP(0, -80));
    assert_vec3(halfway(weather).position, V(0), 0);
    assert_vec3(
        halfway(text("%s;Velocity=" ON(RAMP(40, 0)) ";Angle=" ON(LEVEL(180)), weather)).position,
        V(5 - 15, -10), 0.01);
    assert_vec3(halfway("Velocity=" ON(LEVEL(100)) ";Angle=" ON(RAMP(0, 360))).position,
                V(0, 100 / PI), 0.05);
}

TEST(aligned_adds_the_heading_only_where_libgdx_does)
{
    const char *off = "false", *level = ON(LEVEL(10)), *ramp = ON(RAMP(0, 20)),
               *still = ON(LEVEL(30)), *turning = ON(RAMP(0, 80));
    const struct {
        const char *velocity, *angle, *rotation;
        double expected;
    } cases[] = {{level, still, off, 30},    {level, still, level, 40},   {level, still, ramp, 40},
                 {level, turning, ramp, 50}, {level, turning, level, 10}, {level, turning, off, 0},
                 {off, still, level, 40},    {off, still, ramp, 10},      {off, still, off, 0}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++)
        assert_near(
            halfway(text("Options=false false true false false;Velocity=%s;Angle=%s;Rotation=%s",
                         cases[i].velocity, cases[i].angle, cases[i].rotation))
                .rotation,
            cases[i].expected, 1e-3);
    EACH_PARTICLE (
        p, particles(
               played_to("Options=false false true false false;Emission=" LEVEL(50) ";Velocity=" ON(
                             LEVEL(9)) ";Angle=true 0 0 -170 170 false 1 1 1 0",
                         0.9),
               0))
        assert_near(p->rotation, atan2f(p->velocity.y, p->velocity.x) * 180 / PI, 0.01);
}

TEST(spawn_shapes)
{
#define SHAPE(lines) \
    particles(played_to("Emission=" LEVEL(200) ";Spawn Width=" LEVEL(40) ";Spawn Height=" LEVEL( \
                            20) ";Spawn Shape=" lines, \
                        0.9), \
              0)
    EACH_PARTICLE (p, SHAPE("line;X Offset=true 7 7 99 99 false 1 1 1 0")) {
        assert_near(p->position.x - 7, 2 * p->position.y, 1e-3);
        assert_near(p->position.y, 10, 10);
    }
    EACH_PARTICLE (p, SHAPE("square"))
        assert_at_most(fmaxf(fabsf(p->position.x) / 20, fabsf(p->position.y) / 10), 1);
    EACH_PARTICLE (p, SHAPE("ellipse true top;Velocity=" ON(LEVEL(1)) ";Angle=" ON(LEVEL(90)))) {
        assert_at_most(p->velocity.y, 1e-6); // "top" is the lower half
        assert_vec3(p->position, V(p->velocity.x * (20 + p->age), p->velocity.y * (10 + p->age)),
                    1e-3);
    }
}

TEST(a_life_offset_is_a_head_start)
{
    mote_particle p = halfway(
        "Life Offset=" ON(LEVEL(250)) ";X Scale=" RAMP(0, 100) ";Velocity=" ON(RAMP(0, 80)));
    assert_near(p.life, 0.75, 1e-5);
    assert_near(p.width, 75, 1e-3);
    assert_near(p.position.x, 20 * 0.25 + 40 * 0.5, 0.01);
}

TEST(images_set_the_height_and_animate)
{
#define TWO(mode) \
    "Options=false false false false false spriteMode:" mode \
    ";Image Paths=D:\\art\\red.png /x/wide~green"
    assert_near(halfway("Image Paths=wide~green.png").height, 2, 1e-4);
    assert_near(halfway("Image Paths=wide~green.png;Y Scale=" ON(LEVEL(5))).height, 5, 1e-4);
    assert_int_equal(only_batch(played_to(TWO("single"), 0.9), NULL)->material->frame_count, 1);
    for (int late = 0; late < 2; late++) {
        const mote_batch *batch = only_batch(played_to(TWO("animated"), late ? 0.55 : 0.45), NULL);
        assert_int_equal(texel_of(batch, 0, 0.5, 0.5)[late], 255);
        assert_vec3(V(batch->sprites[0].width, batch->sprites[0].height), late ? V(16, 4) : V(8, 8),
                    1e-4);
    }
    const mote_batch *batch =
        only_batch(played_to(TWO("random") ";Emission=" LEVEL(250), 0.8), NULL);
    int green = 0;
    for (size_t i = 0; i < batch->sprite_count; i++) {
        bool is_green = texel_of(batch, i, 0.9, 0.9)[1] == 255;
        assert_vec3(V(batch->sprites[i].width, batch->sprites[i].height), V(8, is_green ? 2 : 8),
                    1e-4);
        green += is_green;
    }
    assert_near(green, 100, 25);
}

TEST(the_four_ways_to_blend)
{
    for (int i = 0; i < 4; i++) {
        bool additive = i % 2, premultiplied = i / 2;
        show *s =
            played_to(text("Image Paths=tint.png;Transparency=" LEVEL(
                               0.4) ";Options=false false false %s false premultipliedAlpha:%s",
                           additive ? "true" : "false", premultiplied ? "true" : "false"),
                      0.5);
        double weight = 0.4 * (premultiplied ? 1 : 0.6) / 255,
               under = 0.4 * (additive ? 1 : 1 - 0.4 * 0.6);
        assert_vec3(color_over(s, V(0.4, 0.4, 0.4)),
                    V(under + 200 * weight, under + 100 * weight, under + 50 * weight), 0.008);
    }
}

TEST(attached_particles_follow)
{
    show *s = played_to("Options=true false false false false", 0.2);
    mote_teleport(s->world, s->instance, V(5));
    run_to(s, 0.3);
    assert_vec3(only_particle(s).position, V(5), 1e-5);
}

TEST(emitters_may_be_set_apart_and_named_in_any_way)
{
    const char *one = gdx(""), *body = strchr(one, '\n');
    show *s = play_foreign(text("%s\n%s\n\n%s\n\ncaf\xe9%s\n\n\n", one, one, body, body));
    const mote_effect_info *info = mote_effect_describe(s->effect);
    const char *names[] = {"test", "test 2", "emitter", "caf_"};
    assert_int_equal(info->emitter_count, 4);
    for (int i = 0; i < 4; i++)
        assert_string_equal(info->emitters[i].name, names[i]);
}

TEST(every_line_end_reads_alike)
{
    const char *file = read_file(FILES "/first_layout.p", &(size_t){0}),
               *ends[] = {"\r\n", "\r", " \n"};
    const char *clean = convert_bytes(file, strlen(file), NULL, NULL)->text;
    for (size_t i = 0; i < MOTE_COUNT_OF(ends); i++) {
        char *other = "\xef\xbb\xbf", *rest;
        for (char *line = strtok_r(text("%s", file), "\n", &rest); line;
             line = strtok_r(NULL, "\n", &rest))
            other = text("%s%s%s", other, line, *rest ? ends[i] : "");
        assert_string_equal(convert_bytes(other, strlen(other), NULL, NULL)->text, clean);
    }
}

TEST(faults_name_their_cause_and_place)
{
    assert_contains(refusal_of(gdx("Duration=1,5 2")).message,
                    "test:5:1: expected 'lowMin' with a number such as 1.5, not 'key: 1,5'");
    assert_contains(refusal_of(gdx("Duration=1")).message, "test:6:1: expected 'lowMax'");
    assert_contains(refusal_of(gdx("Duration=1 2 3")).message, "test:7:1: expected '- Count -'");
    assert_contains(refusal_of(gdx("Spawn Shape=star")).message,
                    "one of point, line, square, ellipse");
    assert_contains(refusal_of(gdx("Life=0 0 1 1 false 1 1 2 0 1")).message,
                    "more times than values");
}
