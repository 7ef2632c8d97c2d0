// Particle Designer files, against the arithmetic of cocos2d-x, Starling and Solar2D.
#include "foreign.h"

#include <mote/scene.h>

static mote_particle oldest_at(const char *file, double time)
{
    show *s = play_foreign(file);
    run_to(s, time);
    return oldest(s);
}

static size_t alive_at(const char *file, double time)
{
    show *s = play_foreign(file);
    run_to(s, time);
    return alive(s);
}

TEST(y_points_up_in_cocos_and_down_in_the_others)
{
    const char *launch = "angle=30 speed=100 sourcePositionx=160";
    mote_vec3 up = V(100 * cos(PI / 6), 50 - 20), down = V(up.x, -up.y);
    assert_vec3(oldest_at(plist(text("%s gravityy=-40", launch)), 1).position, up, 0.01);
    assert_vec3(oldest_at(pex(text("%s gravity.y=-40 yCoordFlipped=1", launch)), 1).position, down,
                0.01);
    assert_vec3(oldest_at(solar(text("%s gravityy=-40", launch)), 1).position, down, 0.01);
    assert_vec3(oldest_at(plist(text("%s gravityy=-40 yCoordFlipped=-1", launch)), 1).position,
                vec3_scale(up, -1), 0.01);
}

TEST(radial_and_tangential_acceleration_follow_the_runtimes_steps)
{
    double x = 0, y = 0, vx = 100, vy = 0, dt = 1e-4;
    for (int i = 0; i < 10000; i++) {
        double length = fmax(hypot(x, y), 1e-9), nx = x / length, ny = y / length;
        vx += (-50 * nx - 80 * ny) * dt;
        vy += (-50 * ny + 80 * nx) * dt;
        x += vx * dt;
        y += vy * dt;
    }
    const char *settings = "speed=100 radialAcceleration=-50 tangentialAcceleration=80";
    assert_vec3(oldest_at(plist(settings), 1).position, V(x, y), 0.1);
    assert_vec3(oldest_at(pex(settings), 1).position, V(x, -y), 0.1);
}

TEST(radius_mode_starts_on_the_left_and_may_pass_the_centre)
{
    const double radii[][2] = {{100, 20}, {0, 200}, {40, -200}, {60, -1}};
    for (size_t i = 0; i < MOTE_COUNT_OF(radii); i++) {
        char *settings = text("emitterType=1 angle=10 rotatePerSecond=20 maxRadius=%g minRadius=%g",
                              radii[i][0], radii[i][1]);
        set_context("%s", settings);
        double radius = radii[i][0] + (radii[i][1] - radii[i][0]) * 0.25,
               held = radii[i][1] == -1 ? radii[i][0] : radius;
        assert_vec3(oldest_at(plist(settings), 2.5).position, V(-held * 0.5, -held * sin(PI / 3)),
                    0.05);
        assert_vec3(oldest_at(pex(settings), 2.5).position, V(-radius * 0.5, radius * sin(PI / 3)),
                    0.05);
    }
    assert_near(
        oldest_at(plist("emitterType=1 maxRadius=9.9 minRadius=9.9 configName=a"), 1).position.x,
        -9, 1e-3);
}

TEST(only_starlings_orbits_follow_the_emitter)
{
    for (int i = 0; i < 4; i++) {
        show *s = play_foreign((i % 2 ? pex : plist)(
            text("emitterType=1 maxRadius=%d minRadius=%d rotatePerSecond=360", i / 2 * 10,
                 i / 2 * 10)));
        run_to(s, 0.5);
        mote_teleport(s->world, s->instance, V(500));
        run_to(s, 0.75);
        assert_int_equal(length_of(oldest(s).position) > 100, i % 2);
    }
}

TEST(births_keep_each_runtimes_clock)
{
    const char *slow = "maxParticles=4 particleLifespan=2";
    assert_int_equal(alive_at(plist(slow), 0.45), 0);
    assert_int_equal(alive_at(plist(slow), 1.1), 2);
    assert_int_equal(alive_at(pex(slow), 1.1), 3);
    assert_int_equal(alive_at(plist(slow), 2.4), 4);
    assert_int_equal(alive_at(plist(slow), 2.9),
                     3); // its clock stood still while the pool was full
    assert_int_equal(alive_at(plist(slow), 4.6), 4);
    // 600 a second, for the one frame or the seven that it takes to pass the duration.
    assert_int_equal(alive_at(plist("maxParticles=6000 duration=0"), 1), 10);
    assert_in_range(alive_at(plist("maxParticles=6000 duration=0.11"), 1), 70, 71);
    assert_in_range(alive_at(pex("maxParticles=6000 duration=0.11"), 1), 70, 71);
    assert_int_equal(alive_at(pex("duration=0"), 1), 0);
    assert_contains(warnings(), "no particle is ever born");
}

TEST(without_a_base_life_the_pool_is_filled_every_frame)
{
    const char *settings = "particleLifespan=0 particleLifespanVariance=100";
    assert_near(alive_at(plist(text("%s duration=0.01", settings)), 0.1), 500, 50);
    assert_near(alive_at(plist(text("%s duration=0.02", settings)), 0.1), 750, 50);
    assert_near(alive_at(plist(settings), 0.5), 1000, 5);
    // Starling's 100,000 a second make 1,667 in a frame, and the dead half takes no room.
    assert_near(alive_at(pex(text("%s duration=0.01", settings)), 0.1), 833, 5);
}

TEST(sprites_turn_clockwise_on_the_screen)
{
    char *(*const containers[])(const char *) = {plist, pex, solar};
    for (size_t i = 0; i < MOTE_COUNT_OF(containers); i++)
        assert_near(oldest_at(containers[i]("rotationStart=20 rotationEnd=420"), 2.5).rotation,
                    -120, 0.01);
    show *s = play_foreign(plist(
        "rotationIsDir=true angle=40 angleVariance=30 speed=5 rotationStart=20 rotationEnd=120"));
    run_to(s, 1);
    EACH_PARTICLE (p, particles(s, 0))
        assert_near(p->rotation, atan2f(p->velocity.y, p->velocity.x) * 180 / PI - 10 * p->age,
                    0.01);
}

TEST(sizes_and_colours_are_clamped_as_each_runtime_does)
{
    assert_near(oldest_at(plist("finishParticleSize=-1"), 5).width, 8, 0);
    assert_near(oldest_at(plist("finishParticleSize=-8"), 5).width, 4, 1e-3);
    assert_near(oldest_at(pex("finishParticleSize=-1"), 5).width, 4.05, 1e-3);
    assert_near(oldest_at(plist("startColorRed=1.8"), 5).color.r, 0.5, 1e-3);
    assert_near(oldest_at(pex("startColor.red=1.8"), 5).color.r, 0.9, 1e-3);
    assert_near(oldest_at(solar("speed=-50"), 1).position.x, 0, 0);
}

TEST(only_starling_keeps_a_textures_proportions)
{
    char *starling = pex("textureFileName=wide&#32;green.png"),
         *cocos = plist("textureFileName=wide&#32;green.png");
    assert_near(oldest_at(starling, 1).height, 2, 1e-4);
    assert_near(oldest_at(cocos, 1).height, 8, 1e-4);
}

// As OpenGL defines it, over an opaque target.
static double gl_factor(int code, double source, double alpha, double target)
{
    const double factors[] = {source, 1 - source, alpha, 1 - alpha, 1, 0, target, 1 - target};
    return code < 2 ? code : factors[code - 768];
}

TEST(blend_pairs_give_the_pixels_of_opengl)
{
    const int pairs[][2] = {{770, 1}, {1, 771},   {1, 1},   {770, 771}, {770, 772}, {772, 1},
                            {1, 772}, {772, 771}, {775, 1}, {1, 769},   {0, 771},   {771, 1}};
    const double texel[] = {200 / 255.0, 100 / 255.0, 50 / 255.0, 0.6},
                 color[] = {0.8, 1, 0.4, 0.4}, under[] = {0.2, 0.4, 0.6};
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(pairs); i++) {
        int from = pairs[i / 2][0], to = pairs[i / 2][1];
        char *settings =
            text("maxParticles=1 blendFuncSource=%d blendFuncDestination=%d", from, to);
        for (int end = 0; end < 2; end++) {
            const char *name = end ? "finishColor" : "startColor";
            settings = text("%s %sRed=0.8 %sGreen=1 %sBlue=0.4 %sAlpha=0.4", settings, name, name,
                            name, name);
        }
        set_context("%s %d, %d", i % 2 ? "Solar2D" : "cocos2d-x", from, to);
        show *s = play_foreign((i % 2 ? solar : plist)(settings));
        assert_int_equal(strstr(warnings(), "blend factors 771 and 1") != NULL, from == 771);
        run_to(s, 10.5);
        double alpha = texel[3] * color[3], mixed[3];
        for (int c = 0; c < 3; c++) {
            double source = texel[c] * texel[3] * color[c] *
                            (from == 1 && to == 771 && i % 2 == 0 ? color[3] : 1);
            mixed[c] = source * gl_factor(from, source, alpha, under[c]) +
                       under[c] * gl_factor(to, source, alpha, under[c]);
        }
        assert_vec3(color_over(s, V(0.2, 0.4, 0.6)), V(mixed[0], mixed[1], mixed[2]), 0.008);
    }
}

TEST(an_effect_that_leaves_the_screen_is_not_framed_whole)
{
    assert_false(mote_effect_scene(play_foreign(plist("speed=100"))->effect)->camera.placed);
    assert_near(mote_effect_scene(play_foreign(plist("gravityy=-100"))->effect)->camera.height,
                1000, 0);
}

TEST(what_is_ignored_is_named)
{
    play_foreign(plist("emitterType=2 emissionRate=7 finishCOlorVarianceAlpha=1 spawnTime=0"));
    assert_contains(warnings(), "'emitterType' 2");
    assert_contains(warnings(), "'emissionRate' 7");
    assert_contains(warnings(), "'finishCOlorVarianceAlpha'");
    assert_null(strstr(warnings(), "spawnTime"));
    play_foreign(pex("FinishParticleSizeVariance=1 sourcePosition.x=5"));
    assert_string_equal(warnings(), "");
}

TEST(files_as_people_leave_them_give_the_same_particles)
{
    show *clean = play_foreign(plist("speed=25 angleVariance=9"));
    char *file = plist("speed=2.5E1 angleVariance=-9");
    show *messy = play_foreign(
        text("\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- fire --><plist><dict><key>// life</key>"
             "<key>metaData</key><dict><key>speed</key><real>1</real></dict>%s>",
             file + strlen("<plist><dict>")));
    run_to(clean, 1);
    run_to(messy, 1);
    assert_int_equal(hash_of(messy), hash_of(clean));
}

TEST(a_binary_plist_converts_like_its_xml)
{
    const char *texts[2];
    for (int i = 0; i < 2; i++) {
        size_t size;
        const char *bytes = read_file(i ? FILES "/fire.binary.plist" : FILES "/fire.plist", &size);
        texts[i] = convert_bytes(bytes, size, NULL, NULL)->text;
    }
    assert_string_equal(texts[0], texts[1]);
    assert_contains(texts[1], "\"flamme é\"");
}

TEST(faults_name_their_cause_and_place)
{
    assert_contains(refusal_of(pex("angle=1 speed=0,5")).message,
                    "test:3:1: 'speed' takes a number, not '0,5'; decimals take a point");
    assert_contains(refusal_of(pex("speed=1 Speed=2")).message, "test:3:1: repeated key 'speed'");
    assert_contains(refusal_of("<plist><dict><key>frames</key><dict/></dict></plist>").message,
                    "not a particle effect");
    assert_contains(refusal_of("<svg/>").message, "not <svg>");
    assert_contains(refusal_of("<plist>\n<dict></plist>").message,
                    "test:2:9: bad XML: mismatched tag");
}
