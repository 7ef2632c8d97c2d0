// PixiJS configs, against the arithmetic of @pixi/particle-emitter 5.
#include "foreign.h"

#define BEHAVIOR(type, config) "{'type': '" type "', 'config': {" config "}},"
#define BEHAVIORS(list) "'behaviors': [" BEHAVIOR("textureSingle", "'texture': 'red.png'") list "]"
#define HEADING(degrees) BEHAVIOR("rotationStatic", "'min': " #degrees ", 'max': " #degrees)
#define STREAM "'frequency': 0.004, "

// By default, one particle a second, which lives that long.
static show *played_to(const char *keys, double time)
{
    set_context("%s", keys);
    show *s = play_foreign(json("{'lifetime': {'min': 1, 'max': 1}, %s}", keys));
    run_to(s, time);
    return s;
}

static mote_particle halfway(const char *keys)
{
    return only_particle(played_to(keys, 0.5));
}

TEST(a_finite_emitter_stops_before_its_last_wave)
{
    const double waves[][3] = {{0.1, 0.31, 3}, {0.1, 0.3, 2},     {0.1, 0.1, 0},
                               {0.1, 0.15, 1}, {0.003, 0.5, 166}, {0.25, 0, 4}};
    for (size_t i = 0; i < MOTE_COUNT_OF(waves); i++)
        for (int size = 1; size <= 3; size += 2)
            assert_int_equal(
                alive(
                    played_to(text("'frequency': %g, 'emitterLifetime': %g, 'particlesPerWave': %d",
                                   waves[i][0], waves[i][1], size),
                              0.9)),
                waves[i][2] * size);
    assert_int_equal(alive(played_to("'frequency': 0.0001", 0.9)), 1000);
    assert_near(alive(played_to(STREAM "'spawnChance': 0.2", 0.99)), 50, 20);
}

TEST(y_is_turned_up_and_the_rotation_is_the_launch)
{
    mote_particle p = halfway(
        "'pos': {'x': 3, 'y': 4}, 'speed': {'start': 100, 'end': 20}, 'rotationAcceleration': 80,"
        "'startRotation': {'min': 270, 'max': 270}, 'rotationSpeed': {'min': 40, 'max': 40}");
    assert_vec3(p.position, V(3, -4 + 40), 0.01);
    assert_near(p.rotation, 90 - 20 - 10, 1e-3);
    p = halfway(BEHAVIORS(BEHAVIOR("noRotation", "'rotation': 15") HEADING(90)
                              BEHAVIOR("moveSpeedStatic", "'min': 8, 'max': 8")));
    assert_vec3(p.position, V(0, -4), 1e-3);
    assert_near(p.rotation, -15, 0);
}

TEST(acceleration_ignores_the_end_speed_and_turns_the_image)
{
    const char *keys =
        "'speed': {'start': 50, 'end': 999}, 'acceleration': {'x': 0, 'y': 100}, 'rotationSpeed': {'min': 9, 'max': 9}";
    mote_sprite sprite = only_sprite(played_to(keys, 0.5), NULL);
    assert_vec3(sprite.position, V(25, -12.5), 1e-3);
    assert_near(remainder(sprite.rotation + 45, 360), 0, 0.01);
    assert_near(length_of(halfway(text("%s, 'maxSpeed': 60", keys)).velocity), 60, 0.5);
}

TEST(a_speed_that_starts_at_zero_never_moves)
{
    assert_vec3(halfway("'speed': {'start': 0, 'end': 100}").position, V(0), 0);
    assert_contains(warnings(), "never move");
}

TEST(lists_blend_step_and_ease)
{
#define LIST(keys, more) "'alpha': {'list': [" keys "]" more "}"
#define KEY(time, value) "{'time': " #time ", 'value': " #value "},"
#define SQUARE "[{'s': 0, 'cp': 0, 'e': 1}]"
    assert_near(halfway(LIST(KEY(0.4, 0) KEY(3, 1), ", 'isStepped': true")).color.a, 0.5, 1e-4);
    assert_near(halfway(LIST(KEY(0, 1) KEY(0.4, 0.3) KEY(1, 0), ", 'isStepped': true")).color.a,
                0.3, 1e-4);
    assert_near(halfway(LIST(KEY(0, 1) KEY(0.25, 0.6) KEY(1, 0), "")).color.a, 0.4, 1e-4);
    assert_near(halfway(LIST(KEY(0, 1) KEY(0.25, 0.6), "")).color.a, 0.6, 1e-4);
    assert_near(halfway(LIST(KEY(0, 1) KEY(0.25, 0.6) KEY(1, 0), ", 'ease': " SQUARE)).color.a, 0.6,
                1e-3);
    assert_near(
        halfway("'ease': " SQUARE ", " LIST(KEY(0, 0) KEY(1, 1), ", 'ease': " SQUARE)).color.a,
        0.0625, 1e-3);
    assert_near(
        halfway("'ease': [{'s': 0, 'cp': 2, 'e': 1}], 'scale': {'start': 0, 'end': 1}").width,
        64 * 1.25, 0.1);
    mote_color color = halfway("'color': {'start': '0x80ff0000', 'end': '#0000ff'}").color;
    assert_vec3(V(color.r, color.g, color.b), V(0.5, 0, 0.5), 1e-3);
}

TEST(a_multiplier_counts_only_where_its_form_puts_it)
{
    const char *forms[] = {"'scale': {'start': 1, 'end': 1, 'minimumScaleMultiplier': 0.5}",
                           "'scale': {'list': [" KEY(0, 1) "]}, 'minimumScaleMultiplier': 0.5",
                           "'scale': {'start': 1, 'end': 1}, 'minimumScaleMultiplier': 0.5"};
    for (int i = 0; i < 3; i++) {
        double least = INFINITY;
        EACH_PARTICLE (p, particles(played_to(text(STREAM "%s", forms[i]), 0.9), 0))
            least = fmin(least, p->width);
        assert_near(least, i < 2 ? 32 : 64, 1);
    }
}

TEST(spawn_shapes)
{
#define SHAPE(type, data) \
    particles( \
        played_to(STREAM BEHAVIORS(BEHAVIOR("spawnShape", "'type': '" type "', 'data': " data)), \
                  0.999), \
        0)
    EACH_PARTICLE (p, SHAPE("rect", "{'x': 10, 'y': 20, 'w': 4, 'h': 2}")) {
        assert_near(p->position.x, 12, 2);
        assert_near(p->position.y, -21, 1);
    }
    double radii = 0;
    EACH_PARTICLE (p, SHAPE("torus", "{'radius': 10}"))
        radii += length_of(p->position);
    assert_near(radii / 250, 5, 0.6); // an even disc would give 6.7
    EACH_PARTICLE (
        p, SHAPE("torus", "{'x': 5, 'radius': 10, 'innerRadius': 10, 'affectRotation': true}"))
        assert_vec3(p->position,
                    V(5 + 10 * cos(p->rotation * PI / 180), 10 * sin(p->rotation * PI / 180)),
                    1e-3);
    int on_first = 0;
    EACH_PARTICLE (p, SHAPE("polygonalChain",
                            "[[{x: 0, y: 0}, {x: 30, y: 0}], [{x: 90, y: 50}, {x: 90, y: 60}]]")) {
        on_first += p->position.x < 30.02;
        assert_near(p->position.x < 30.02 ? p->position.y : p->position.x - 90, 0, 0.02);
    }
    assert_near(on_first, 187, 25);
}

TEST(a_burst_fans_out_clockwise)
{
    crowd wave =
        particles(played_to("'particlesPerWave': 3, " BEHAVIORS(
                                BEHAVIOR("spawnBurst", "'start': 90, 'spacing': 90, 'distance': 5")
                                    BEHAVIOR("moveSpeedStatic", "'min': 2, 'max': 2")),
                            0.5),
                  0);
    const mote_vec3 places[] = {{0, -6}, {-6, 0}, {0, 6}};
    assert_int_equal(wave.count, 3);
    for (int i = 0; i < 3; i++)
        assert_vec3(wave.at[i].position, places[i], 1e-3);
}

TEST(paths_are_parsed_and_never_run)
{
#define PATH(path) \
    "'pos': {'x': 1, 'y': 0}, " BEHAVIORS( \
        HEADING(90) BEHAVIOR("movePath", "'speed': {'start': 40, 'end': 40}, 'path': '" path "'"))
    assert_vec3(halfway(PATH("sin(x/10)*20")).position, V(1 - 20 * sin(2), -20), 0.01);
    assert_vec3(halfway(PATH("hypot(x, 15) + Math.log10(x * 5) * PI;")).position,
                V(1 - 25 - 2 * PI, -20), 0.01);
    assert_vec3(halfway(PATH("kill()")).position, V(1, -20), 0.01);
    assert_contains(warnings(), "straight line, because of its 'kill'");
}

TEST(frames_keep_their_own_sizes)
{
#define BOTH "'textures': [{'texture': 'art/red.png', 'count': 3}, 'wide green']"
    const struct {
        const char *behavior;
        double time;
        bool green;
    } cases[] = {
        {BEHAVIOR("animatedSingle", "'anim': {'framerate': -1, " BOTH "}"), 0.7, false},
        {BEHAVIOR("animatedSingle", "'anim': {'framerate': -1, " BOTH "}"), 0.8, true},
        {BEHAVIOR("animatedSingle", "'anim': {'framerate': 10, " BOTH "}"), 0.45, true},
        {BEHAVIOR("animatedSingle", "'anim': {'framerate': 10, 'loop': true, " BOTH "}"), 0.45,
         false},
        {BEHAVIOR("animatedRandom", "'anims': [{'framerate': 10, 'loop': true, " BOTH
                                    "}, {'framerate': 4, " BOTH "}]"),
         0.78, true},
        {BEHAVIOR("textureOrdered", "'textures': ['red.png', 'wide green.png']"), 0.5, false},
        {BEHAVIOR("textureOrdered", "'textures': ['red.png', 'wide green.png']"), 1.5, true},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        show *s =
            played_to(text("'behaviors': [%s" BEHAVIOR("scaleStatic", "'min': 2, 'max': 2") "]",
                           cases[i].behavior),
                      cases[i].time);
        const mote_batch *batch = only_batch(s, NULL);
        assert_int_equal(texel_of(batch, 0, 0.1, 0.9)[cases[i].green], 255);
        assert_vec3(V(batch->sprites[0].width, batch->sprites[0].height),
                    cases[i].green ? V(32, 8) : V(16, 16), 1e-4);
    }
}

TEST(blend_modes_and_drawing_order)
{
    const char *names[] = {"normal", "ADD_NPM", "erase", "Multiply", "screen"};
    const mote_blend blends[] = {MOTE_BLEND_ALPHA, MOTE_BLEND_ADD, MOTE_BLEND_ALPHA,
                                 MOTE_BLEND_MULTIPLY, MOTE_BLEND_SCREEN};
    for (int i = 0; i < 5; i++) {
        assert_int_equal(
            only_batch(played_to(text("'blendMode': '%s'", names[i]), 0.5), NULL)->material->blend,
            blends[i]);
        assert_int_equal(strstr(warnings(), "blend mode") != NULL, i == 2);
    }
    const mote_batch *batch = only_batch(
        played_to("'frequency': 0.3, 'addAtBack': true, 'speed': {'start': 9, 'end': 9}", 0.5),
        NULL);
    assert_true(batch->sprites[0].position.x < batch->sprites[1].position.x);
}

TEST(source_code_reads_like_json)
{
    show *s = play_foreign(
        "// it's from a page\n{ lifetime: { min: 1, max: 1, }, /* it's: red */ color: {start: 'ff0000', end: 0xff0000}, note: 'a \"b\" \\'c\\'' }");
    run_to(s, 0.5);
    assert_near(only_particle(s).color.g, 0, 0);
}

TEST(faults_and_omissions_are_named)
{
    played_to("'ease': 'M0,0', " BEHAVIORS(BEHAVIOR("wobble", "")
                                               BEHAVIOR("spawnShape", "'type': 'star'")),
              0);
    assert_contains(warnings(), "'wobble'");
    assert_contains(warnings(), "'star'");
    assert_contains(warnings(), "'ease'");
    assert_contains(refusal_of(json("{'lifetime': 2}")).message, "test:1:14: a PixiJS config is");
    assert_contains(
        refusal_of(json("{'lifetime': {'min': 1, 'max': 1},\n'color': {'start': 'red'}}")).message,
        "test:2:20: a colour is");
    assert_contains(refusal_of(json("{'lifetime': {'min': 1,\n'min': 1}}")).message,
                    "test:2:1: repeated key");
    assert_contains(refusal_of(json("{'lifetime': {'min': 1\n'max': 1}}")).message,
                    "test:2:1: a comma is missing");
}
