// The forms of a value, and the script language, against arithmetic.
#include "support/show.h"

// The expression may read x = 0.75, v = [3, 4, 12] and c = [0.2, 0.4, 0.6, 0.8]. They are
// constants when it is `folded`, else params.
static mote_color evaluate(const char *expression, bool folded)
{
    const char *names = "{'x': 0.75, 'v': [3, 4, 12], 'c': [0.2, 0.4, 0.6, 0.8]}";
    set_context("%s", expression);
    return only_particle(
               start("'params': %s, " EMITTER(BURST(1) "'attributes': %s, 'color': 'vec4(%s)'"),
                     folded ? "{}" : names, folded ? names : "{}", expression))
        .color;
}

TEST(every_function_and_operator_of_numbers)
{
    const double x = 0.75;
    const struct {
        const char *expression;
        double value;
    } table[] = {
        {"1 + x * 4 - 6 / 3", 2},
        {"(1 + x) * -+4", -7},
        {"8 / 2 / x", 4 / x},
        {"1 - x - 1", -x},
        {"-7 % (x * 4)", 2},
        {"mod(7, -4 * x)", -2},
        {"2.5e-1 + .5 + x", 1.5},
        {"(x < 1) + (x <= 0.75) + (x > 1) + (x >= 1) + (x == 0.75) + (x != 0.75)", 3},
        {"x > 1 && x < 2 || !(x > 3)", 1},
        {"x ? 2 : 3", 2},
        {"x > 1 ? 1 : x > 0.5 ? 2 : 3", 2},
        {"(v == [3, 4, 12]) + (v != [3, 4, 0]) + true + false", 3},
        {"pi", PI},
        {"x / forever", 0},
        {"min(x, 2) + max(x, 2)", 2.75},
        {"abs(-x)", x},
        {"mix(4, 8, x)", 7},
        {"clamp(x, 1, 2)", 1},
        {"saturate(x * 2) + saturate(-x)", 1},
        {"step(0.75, x) + 2 * step(0.8, x)", 1},
        {"smoothstep(0, 3, x)", 0.15625},
        {"sign(-x) + 2 * sign(x) + sign(x - 0.75)", 1},
        {"floor(-x)", -1},
        {"ceil(x)", 1},
        {"round(x * 2) + round(x * -2)", 1},
        {"fract(-x)", 0.25},
        {"sqrt(x) + sqrt(-x)", sqrt(x)},
        {"exp(x)", exp(x)},
        {"log(x)", log(x)},
        {"exp2(x)", exp2(x)},
        {"log2(x)", log2(x)},
        {"pow(x, 2.5)", pow(x, 2.5)},
        {"pow(-x, 5)", pow(-x, 5)},
        {"pow(-x, 4)", pow(x, 4)},
        {"pow(0, x) + pow(x, 0)", 1},
        {"sin(x)", sin(x)},
        {"cos(x)", cos(x)},
        {"tan(x)", tan(x)},
        {"asin(x)", asin(x)},
        {"acos(-x)", acos(-x)},
        {"atan(x)", atan(x)},
        {"atan(x, -2)", atan2(x, -2)},
        {"atan2(-x, -2)", atan2(-x, -2)},
        {"radians(x * 240)", PI},
        {"degrees(x) / 45", 3 / PI},
        {"length(v)", 13},
        {"distance(v.xy, [0, 0])", 5},
        {"dot(v, [1, -2, x])", 4},
        {"c.a + v.z", 12.8},
    };
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(table); i++)
        assert_near(evaluate(table[i / 2].expression, i % 2).r, table[i / 2].value, 2e-6);
}

TEST(every_function_of_vectors_and_colours)
{
    const struct {
        const char *expression;
        mote_color value;
    } table[] = {
        {"vec2(x), vec2(v.z, 1)", {0.75f, 0.75f, 12, 1}},
        {"vec3(v.yx, 1), 0", {4, 3, 1}},
        {"v.zzyx", {12, 12, 4, 3}},
        {"c.bgra * 5", {3, 2, 1, 4}},
        {"v + [1, 1]", {4, 5, 12, 1}},
        {"min(v, 5)", {3, 4, 5, 1}},
        {"normalize(v) * 13", {3, 4, 12, 1}},
        {"normalize(v - [3, 4, 12])", {.a = 1}},
        {"cross(v, [1, 0, 0])", {0, 12, -4, 1}},
        {"reflect(v, [0, 1, 0])", {3, -4, 12, 1}},
        {"reject(v, [0, 1, 0])", {3, 0, 12, 1}},
        {"heading(x * 120)", {0, 1, 0, 1}},
        {"rotate(v, 90)", {-4, 3, 12, 1}},
        {"euler(v, [90, 0, 0])", {3, -12, 4, 1}},
        {"euler(v, [0, 90, 90])", {-4, 12, -3, 1}},
        {"hsv(x * 40, 1, 1)", {1, 0.5f, 0, 1}},
        {"hsv(240, 0.5, x)", {0.375f, 0.375f, 0.75f, 1}},
        {"#369", {0.2f, 0.4f, 0.6f, 1}},
        {"#369c - c", {0}},
        {"#336699CC - c", {0}},
        {"rebeccapurple", {0.4f, 0.2f, 0.6f, 1}},
        {"mix(black, c, 0.5)", {0.1f, 0.2f, 0.3f, 0.9f}},
    };
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(table); i++) {
        mote_color got = evaluate(table[i / 2].expression, i % 2), expected = table[i / 2].value;
        assert_vec3(V(got.r, got.g, got.b), V(expected.r, expected.g, expected.b), 1e-5);
        assert_near(got.a, expected.a, 1e-6);
    }
}

TEST(statements_have_scopes_and_branches)
{
    show *s = start(EMITTER(BURST(
        3) "'birth': ['let a = 1; let b = 2 // two', 'if (id == 0) a += 10',"
           "'else if (id == 1) { let b = 5; b *= 2; a = b } else { a /= 4; if (a < 1) b -= 3 }',"
           "'position.yx = [a,', ' b]; position.z = life; life = 7']"));
    const mote_vec3 expected[] = {{2, 11, 1}, {2, 10, 1}, {-1, 0.25f, 1}};
    assert_int_equal(alive(s), 3);
    EACH_PARTICLE (p, particles(s, 0)) {
        assert_vec3(p->position, expected[p->id], 0);
        assert_near(p->life, 7, 0);
    }
}

TEST(scripts_see_the_clocks_and_the_instance)
{
    EACH_CADENCE {
        show *s = start_with(
            effect_of(EMITTER(
                BURST(1) "'delay': 0.25, 'duration': 4, 'life': 5, 'attributes': {'sum': 0},"
                         "'update': 'sum += dt; position = place([1, 0]) + turn([0, 2]) + origin',"
                         "'color': '[sum, t, time, progress]', 'size': 'phase(0.5)'")),
            NULL, &(mote_play_desc){{10}, mote_axis_angle(V(0, 0, 1), 90)});
        run_to(s, 2.25);
        mote_particle p = only_particle(s);
        assert_vec3(V(p.color.r, p.color.g, p.color.b), V(2, 0.4, 2.25), 1e-4);
        assert_vec3(V(p.color.a, p.width), V(0.5, 0.125), 1e-5);
        assert_vec3(p.position, V(18, 1), 1e-5);
    }
}

// Each particle's width is the value, and `index` runs from 0.
static crowd widths(int count, const char *value)
{
    set_context("%s", value);
    return particles(start(EMITTER("'bursts': [{'count': %d}], 'size': %s"), count, value), 0);
}

TEST(curves_ease_hold_and_jump)
{
    const char *const eases[] = {"linear", "smooth", "in", "out", "step"};
    const double quarter[] = {0.25, 0.15625, 0.0625, 0.4375, 0};
    for (int i = 0; i < 10; i++) {
        crowd all = widths(
            12,
            text(
                "{'curve': [[2, 10], [6, %s], [6, 3], [10, 4]], 'over': 'index', 'ease': '%s', 'times': 2}",
                i % 2 ? "'count + 8'" : "20", eases[i / 2]));
        const double expected[][2] = {
            {0, 10}, {2, 10}, {3, 10 + 10 * quarter[i / 2]}, {6, 3}, {7, 3 + quarter[i / 2]},
            {10, 4}, {11, 4}};
        for (size_t j = 0; j < MOTE_COUNT_OF(expected); j++)
            assert_near(all.at[(int)expected[j][0]].width, 2 * expected[j][1], 1e-5);
    }
}

TEST(curves_of_any_length_pass_through_their_keys)
{
    char *keys = "";
    for (int count = 1; count <= 40; count++) {
        keys = text("%s[%d, %d],", keys, 2 * (count - 1), (count - 1) * (count - 1));
        EACH_PARTICLE (p, widths(90, text("{'curve': [%s], 'over': 'index'}", keys))) {
            double at = fmin(p->id / 2.0, count - 1);
            assert_near(p->width, (pow(floor(at), 2) + pow(ceil(at), 2)) / 2, 1e-4);
        }
    }
}

static double share_below(crowd all, double limit)
{
    double count = 0;
    EACH_PARTICLE (p, all)
        count += p->width < limit;
    return count / (double)all.count;
}

TEST(random_values_and_choices_have_their_distributions)
{
    const char *const uniform[] = {"{'random': [2, 6]}", "'random(6, 2)'", "'random(4) + 2'",
                                   "'4 + 2 * random_direction().y'"};
    for (size_t i = 0; i < MOTE_COUNT_OF(uniform); i++) {
        crowd all = widths(20000, uniform[i]);
        assert_near(share_below(all, 1.99999), 0, 0);
        assert_near(share_below(all, 3), 0.25, 0.014);
        assert_near(share_below(all, 6.00001), 1, 0);
    }
    crowd all = widths(20000, "{'choice': [1, 2, {'choice': [3, 4]}, 5], 'weights': [1, 0, 4, 0]}");
    assert_near(share_below(all, 1.5), 0.2, 0.014);
    assert_near(share_below(all, 2.5), share_below(all, 1.5), 0);
    assert_near(share_below(all, 3.5), 0.6, 0.014);
    assert_near(share_below(all, 4.5), 1, 0);
}

TEST(a_random_value_lasts_for_life_and_survives_edits_to_other_keys)
{
    show *s = start(EMITTER(BURST(50) "'size': 'random()'"));
    show *edited = start("'emitters': [{'name': 'new'}, {'name': '0', " BURST(
        50) "'speed': 'random()', 'size': 'random()'}]");
    crowd first = particles(s, 0);
    run_to(s, 0.5);
    for (size_t i = 0; i < 50; i++) {
        assert_near(particles(s, 0).at[i].width, first.at[i].width, 0);
        assert_near(particles(edited, 1).at[i].width, first.at[i].width, 0);
    }
}

TEST(a_value_is_mapped_then_multiplied_then_added_to)
{
    assert_near(
        widths(1, "{'curve': [[0, 0.25]], 'between': [2, 6], 'times': 10, 'plus': 1}").at->width,
        31, 1e-5);
}

TEST(the_particles_of_a_cycle_can_share_a_draw)
{
    show *s = start(EMITTER(
        BURST(2) "'duration': 0.3, 'loop': true, 'size': {'random': [0, 1], 'per': 'cycle'}"));
    run_to(s, 0.4);
    const mote_particle *p = particles(s, 0).at;
    assert_true(p[0].width == p[1].width && p[1].width != p[2].width && p[2].width == p[3].width);
}

TEST(noise_is_smooth_centred_and_bounded)
{
    crowd all = widths(20000, "'noise(index * 0.01)'");
    for (size_t i = 1; i < all.count; i++)
        assert_near(all.at[i].width, all.at[i - 1].width, 0.06);
    assert_near(share_below(all, 0), 0.5, 0.1);
    assert_near(share_below(all, -1), 0, 0);
    assert_near(share_below(all, 0.3) - share_below(all, -0.3), 0.55, 0.25);
}

TEST(a_param_is_read_from_text_as_in_a_file)
{
    const mote_effect *effect =
        effect_of("'params': {'n': 1, 'v': [0, 0], 'c': 'red'}, 'emitters': []");
    const struct {
        const char *name, *text;
        float value[4];
    } table[] = {{"n", "3 / 4", {0.75f, 0, 0, 1}},
                 {"v", "1,2", {1, 2, 0, 1}},
                 {"v", "[1, 2, 3]", {1, 2, 3, 1}},
                 {"c", "blue", {0, 0, 1, 1}},
                 {"c", "1,0,1", {1, 0, 1, 1}}};
    mote_param_value value;
    mote_error error;
    for (size_t i = 0; i < MOTE_COUNT_OF(table); i++) {
        assert_true(mote_param_parse(effect, table[i].name, table[i].text, &value, NULL));
        assert_memory_equal(value.value, table[i].value, sizeof value.value);
    }
    const char *const refusals[][3] = {{"nn", "1", "did you mean 'n'"},
                                       {"n", "1,5", "takes a number, not a vector"},
                                       {"c", "255,128,0", "/ 255"},
                                       {"c", "bleu", "did you mean 'blue'"},
                                       {"n", "1\", \"x\": \"2", "bad value"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(refusals); i++) {
        assert_false(mote_param_parse(effect, refusals[i][0], refusals[i][1], &value, &error));
        assert_contains(error.message, refusals[i][2]);
    }
}
