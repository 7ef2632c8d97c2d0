// rain, sleet, machine-gun, explosion, magic and shatter.
#include "support.h"

static const struct {
    float vx, vy, points_a_second;
} behaviours[] = {{0, -60, 90}, {0, -90, 120}, {30, -90, 120}, {-30, -90, 120}};

static int behaviour_of(const mote_particle *drop)
{
    for (int i = 0; i < 4; i++)
        if (drop->velocity.x == behaviours[i].vx && drop->velocity.y == behaviours[i].vy)
            return i;
    fail_msg("no behaviour has the velocity %g, %g", drop->velocity.x, drop->velocity.y);
    return 0;
}

static void check_drops(const char *name, int kinds)
{
    tally x = {0}, y = {0}, points = {0};
    double taken[4] = {0};
    show *s = play(name);
    for (int second = 1; second <= 10; second++) {
        run_to(s, second);
        assert_at_most((double)alive(s), 1500);
        EACH_PARTICLE (drop, particles(s, 0)) {
            assert_true(fabsf(drop->position.x) <= 160 && fabsf(drop->position.y) <= 120);
            if (drop->age > 0.25)
                continue; // by then some have left the screen
            int kind = behaviour_of(drop);
            double worth = drop->life * behaviours[kind].points_a_second;
            assert_near(worth, round(worth), 1e-3);
            taken[kind]++;
            note(&points, worth);
            note(&y, drop->position.y - drop->velocity.y * drop->age);
            if (kind < 2)
                note(&x, drop->position.x);
        }
    }
    assert_uniform(x, -160, 160);
    assert_uniform(y, 110, 120);
    assert_uniform(points, 120, 319);
    for (int i = 0; i < 4; i++)
        assert_near(taken[i] / (double)y.count, i < kinds ? 1.0 / kinds : 0, i < kinds ? 0.05 : 0);
    set_number(s, "drops", 5000);
    run_to(s, 11);
    assert_in_range(alive(s), 1450, 1500);
}

TEST(rain_has_two_behaviours)
{
    check_drops("rain", 2);
}

TEST(sleet_has_four_behaviours)
{
    check_drops("sleet", 4);
}

TEST(a_drop_is_two_crisp_pixels_of_the_given_colour)
{
    const mote_param_value params[] = {{"tint", {1, 0, 0, 1}}, {"drops", {0.1f}}};
    for (int i = 0; i < 20; i++) {
        show *s = play_with(i % 2 ? "rain" : "sleet",
                            &(mote_play_desc){.seed = i + 1, .params = params, .param_count = 2});
        run_to(s, 0.1 + i * 0.013);
        const mote_scene *scene = mote_effect_scene(s->effect);
        assert_true(scene->width == 320 && scene->height == 240);
        mote_camera camera = mote_stage_camera(stage_of(s->effect));
        const mote_rgba8 *pixels = scene_pixels(s->effect, mote_world_draw(s->world, &camera));
        tally lit = {0};
        for (int at = 0; at < 320 * 240; at++)
            if (pixels[at].r > pixels[at].b) {
                assert_memory_equal(&pixels[at], &((mote_rgba8){255, 0, 0, 255}), 4);
                note(&lit, at);
            }
        assert_int_equal(lit.count, 2);
        assert_near(lit.high - lit.low, 320, 0);
    }
}

TEST(each_shot_flashes_drops_a_casing_and_sparks_on_the_wall)
{
    show *s = play("machine-gun");
    run_to(s, 0.03);
    assert_int_equal(named(s, "tracers").count, 1);
    assert_true(named(s, "flash").count > 0);
    assert_int_equal(named(s, "sparks").count, 0);
    int bounces = 0;
    for (float rising = 1; step_towards(s, 1.9);) {
        const mote_particle *casing = find_id(named(s, "casings"), 0);
        bounces += rising < 0 && casing->velocity.y > 0;
        rising = casing->velocity.y;
        assert_true(casing->position.y >= -30);
        EACH_PARTICLE (spark, named(s, "sparks"))
            assert_near(spark->position.x, 92 - 66 * spark->age, 66 * spark->age + 0.01);
    }
    assert_true(bounces >= 2);
    event_list hits = poll_events(s, MOTE_EVENT_COLLISION);
    assert_int_equal(hits.count, 15); // 12 a second for 1.2 s
    assert_int_equal(named(s, "casings").count, hits.count);
    for (size_t i = 0; i < hits.count; i++)
        assert_near(hits.at[i].time, (double)i / 12 + 92.0 / 520, 1e-3);
}

TEST(the_layers_of_an_explosion_end_in_order)
{
    static const char *const layers[] = {"flash", "debris", "fireball", "smoke"};
    show *s = play("explosion");
    double last_seen[4] = {0};
    while (step_towards(s, 3))
        for (int i = 0; i < 4; i++)
            last_seen[i] = named(s, layers[i]).count ? s->time : last_seen[i];
    for (int i = 0; i < 4; i++)
        assert_true(last_seen[i] > (i ? last_seen[i - 1] : 0));
    assert_int_equal(alive(s), 0);
}

TEST(magic_is_added_light_that_swirls_either_way)
{
    for (int way = -1; way <= 1; way += 2) {
        show *s = play("magic");
        set_number(s, "swirl", 180.0f * (float)way);
        run_to(s, 3);
        assert_int_equal(material_of(s, "dots")->blend, MOTE_BLEND_ADD);
        assert_int_equal(material_of(s, "dots")->shape, MOTE_SHAPE_GLOW);
        crowd dots = named(s, "dots");
        size_t turning = 0;
        EACH_PARTICLE (dot, dots)
            turning += vec3_cross(dot->position, dot->velocity).z * (float)way > 0;
        assert_true(dots.count > 500 && turning > dots.count * 9 / 10);
    }
}

static double mean_distance_from_home(crowd now, crowd home)
{
    assert_int_equal(now.count, home.count);
    double sum = 0;
    for (size_t i = 0; i < now.count; i++)
        sum += distance_between(now.at[i].position, home.at[i].position);
    return sum / (double)now.count;
}

TEST(shatter_assembles_its_picture_holds_it_and_bursts)
{
    const char *file =
        json("{'mote': 1, " EMITTER("'draw': {'texture': 'textures/knight.png'}") "}");
    const mote_effect *figure =
        kept(mote_effect_parse(file, strlen(file), EFFECTS "/figure", NULL, NULL));
    assert_non_null(figure);
    const mote_texture *picture = mote_effect_describe(figure)->emitters[0].material->texture;
    int width = picture->width, height = picture->height;
    EACH_CADENCE {
        show *s = play("shatter");
        run_to(s, 0.1);
        crowd scattered = particles(s, 0);
        run_to(s, 2.2);
        crowd home = particles(s, 0);
        int *hits = scratch(sizeof(int) * width * height);
        EACH_PARTICLE (p, home) {
            double x = p->position.x / 5 + (width - 1) / 2.0;
            double y = (height - 1) / 2.0 - p->position.y / 5;
            assert_near(hypot(x - round(x), y - round(y)), 0, 0.05);
            long at = lround(y) * width + lround(x);
            assert_in_range(at, 0, width * height - 1);
            const uint8_t *texel = picture->pixels + 4 * at;
            assert_vec3(vec3_scale(rgb_of(p->color), 255), V(texel[0], texel[1], texel[2]), 0.5);
            hits[at]++;
        }
        for (int at = 0; at < width * height; at++)
            assert_int_equal(hits[at], picture->pixels[4 * at + 3] >= 128);
        assert_true(mean_distance_from_home(scattered, home) > 100);
        run_to(s, 2.95);
        assert_at_most(mean_distance_from_home(particles(s, 0), home), 0.05);
        run_to(s, 3.5);
        assert_true(mean_distance_from_home(particles(s, 0), home) > 50);
    }
}
