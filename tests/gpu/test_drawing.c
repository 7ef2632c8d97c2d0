// What the GPU sorts and builds looks like what the CPU does, in the same renderer.
#include "gpu/twins.h"

#define CLOUD \
    "'rate': 900, 'life': {'random': [0.2, 0.9]}, 'spread': 180, 'speed': 2, 'size': 0.4, 'color': {'random': ['red', 'cyan']}, "

static const mote_camera camera = {.position = {1, 1, 5}, .direction = {-1, -1, -5}, .fov = 45};

static picture_difference draw_both(const char *name, const char *members,
                                    const mote_world_desc *world)
{
    set_context("%s", name);
    twins pair = start_twins(effect_of("%s", members), world, NULL);
    ON_BOTH(s, pair, mote_play(s->world, s->effect, &(mote_play_desc){.position = {0.5f}}))
    run_twins_to(pair, 0.6);
    size_t before = driver.indirect_draws;
    picture_difference difference =
        compare_drawings(name, pair.cpu->world, pair.gpu->world, &camera);
    assert_true(driver.indirect_draws > before);
    assert_true(difference.drawn > 1000);
    return difference;
}

// Opaque sprites of many colours, so that any two in the wrong order show.
TEST(sprites_and_planes_come_in_each_order)
{
    static const char *const draws[] = {"'sort': 'depth'",
                                        "'sort': 'oldest_first', 'type': 'plane'"};
    for (size_t i = 0; i < MOTE_COUNT_OF(draws); i++)
        assert_at_most(
            draw_both(text("order-%zu", i), text(EMITTER(CLOUD "'draw': {%s}"), draws[i]), NULL)
                .largest,
            2);
    assert_at_most(
        draw_both("birth", EMITTER(CLOUD "'draw': {'sort': 'none', 'type': 'plane'}"), NULL)
            .largest,
        2);
}

TEST(emitters_that_look_alike_are_sorted_together)
{
    assert_at_most(
        draw_both("alike",
                  "'emitters': [{" CLOUD "'alpha': 0.8}, {" CLOUD "'position': [0, 0.3, 0]}]", NULL)
            .largest,
        2);
}

TEST(emitters_that_look_different_are_sorted_together_by_slices)
{
    const char *members =
        "'emitters': [{" CLOUD "'alpha': 0.8}, {" CLOUD "'draw': {'shape': 'square'}}]";
    assert_at_most(draw_both("slices", members, NULL).mean, 5);
}

#define TRAILS(draw) \
    "'emitters': [{'rate': 30, 'life': 0.5, 'spread': 180, 'speed': 4, 'size': 0.05," \
    "'forces': [{'type': 'vortex', 'strength': 30, 'pull': 20}], 'color': {'random': ['red', 'cyan']}," \
    "'events': [{'on': 'timer', 'every': 0.03, 'emit': 'trail'}]}," \
    "{'name': 'trail', 'life': 0.3, 'size': '0.2 * (1 - t)', 'color': 'parent.color', 'draw': {'type': 'ribbon'" draw \
    "}}]"

TEST(trails_reach_their_parents)
{
    assert_at_most(draw_both("trails", TRAILS(""), NULL).mean, 0.1);
    assert_at_most(draw_both("sorted-trails", TRAILS(", 'sort': 'oldest_first'"),
                             &(mote_world_desc){.y_down = true})
                       .mean,
                   0.1);
}

TEST(any_renderer_can_fetch_a_list)
{
    twins pair = start_twins(effect_of(EMITTER(BURST(5) "'velocity': [1, 2, 0]")), NULL, NULL);
    run_twins_to(pair, 0.5);
    const mote_draw_list *list = mote_world_draw(pair.gpu->world, NULL);
    assert_int_equal(list->batch_count, 0);
    list = mote_draw_list_fetch(list);
    assert_int_equal(list->batch_count, 1);
    assert_int_equal(list->batches->sprite_count, 5);
    assert_vec3(list->batches->sprites[4].position, V(0.5f, 1, 0), 1e-5);
}
