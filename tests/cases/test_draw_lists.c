// Bounds, order, ribbons and flipbooks.
#include "support/pictures.h"

TEST(case_24_an_emitter_off_the_screen_is_bounded_and_drawn)
{
    show *s = start_with(
        effect_of(
            "'emitters': [{'rate': 6, 'life': 3, 'direction': [1, 0], 'spread': 15, 'speed': 30,"
            "'size': 10, 'spin': 200, 'alpha': 0.5, 'draw': {'shape': 'square'},"
            "'events': [{'on': 'timer', 'every': 0.05, 'emit': 'trail'}]},"
            "{'name': 'trail', 'size': 2, 'color': 'red', 'draw': {'type': 'ribbon'}}]"),
        NULL, &(mote_play_desc){.position = {-40}});
    mote_camera cameras[] = {{.height = 20}, {{0, 0, 25}, .fov = 45}};
    size_t culled = 0;
    s->hertz = 30;
    while (step_towards(s, 2.5))
        for (int i = 0; i < 2; i++) {
            mote_camera culling = cameras[i];
            culling.cull_aspect = 1;
            assert_bounds_hold_vertices(s, &cameras[i]);
            assert_int_equal(
                largest_difference(picture_of(s, &culling), picture_of(s, &cameras[i])), 0);
            culled += vertices_of(s, &cameras[i]).count - vertices_of(s, &culling).count;
        }
    assert_true(culled > 0);
    assert_true(coverage(picture_of(s, &cameras[0])) > 1000);
}

TEST(case_24_an_unseen_effect_plays_on)
{
    show *s = start(EMITTER(BURST(10) "'life': 1"));
    while (step_towards(s, 2))
        assert_int_equal(
            mote_world_draw(s->world, &(mote_camera){{100}, .cull_aspect = 1})->batch_count, 0);
    assert_int_equal(poll_events(s, MOTE_EVENT_FINISHED).count, 1);
    assert_int_equal(mote_world_draw(s->world, NULL)->batch_count, 0);
}

// A sprite's width tells which it is. If they always come in one order, no pair ever swaps.
TEST(case_25_sprites_at_one_depth_never_swap)
{
    show *s = start(EMITTER(BURST(1000) "'life': {'random': [0.1, 1]}, 'size': 'id + 1',"
                                        "'shape': {'type': 'circle'}"));
    const mote_camera cameras[] = {{.height = 2}, {{0, 0, 5}, .fov = 45}, {.sort_by_depth = true}};
    while (step_towards(s, 0.95))
        for (int i = 0; i < 3; i++) {
            const mote_batch *batch = only_batch(s, &cameras[i]);
            for (size_t j = 1; j < batch->sprite_count; j++)
                assert_true(batch->sprites[j - 1].width < batch->sprites[j].width);
        }
}

TEST(case_25_depth_order_holds_across_instances_and_effects)
{
    show *s =
        start_with(effect_of(EMITTER(BURST(1))), NULL, &(mote_play_desc){.position = {0, 0, 1}});
    mote_play(s->world, s->effect, &(mote_play_desc){.position = {0, 0, -1}});
    mote_play(s->world, effect_of(EMITTER(BURST(1) "'draw': {'shape': 'star', 'blend': 'add'}")),
              NULL);
    for (int side = -1; side <= 1; side += 2) {
        const mote_draw_list *list = mote_world_draw(
            s->world,
            &(mote_camera){{0, 0, 5 * side}, {0, 0, -side}, .fov = 45, .sort_by_depth = true});
        assert_int_equal(list->batch_count, 3);
        for (int i = 0; i < 3; i++)
            assert_near(list->batches[i].sprites[0].position.z, (i - 1) * side, 0);
    }
}

#define RIBBON "'size': 0.2, 'draw': {'type': 'ribbon'}"

TEST(case_26_a_teleport_breaks_a_ribbon)
{
    EACH_CADENCE {
        show *s = start(EMITTER("'rate': 60, 'life': 100, " RIBBON));
        for (int leg = 0; leg < 2; leg++) {
            assert_true(mote_teleport(s->world, s->instance, V(s->time + 100 * leg)));
            while (plan_step(s, leg + 1)) {
                assert_true(mote_move(s->world, s->instance, V(s->time + 100 * leg)));
                take_step(s);
            }
        }
        assert_int_equal(strip_count(&only_batch(s, NULL)->ribbons), 2);
        assert_at_most(longest_segment(&only_batch(s, NULL)->ribbons), 0.02);
    }
}

// Owners are 5 m apart, so a short segment has both ends in one of them.
static void assert_ribbons_keep_apart(show *s, size_t least_strips)
{
    const mote_mesh *ribbons = &only_batch(s, NULL)->ribbons;
    assert_true(strip_count(ribbons) >= least_strips);
    assert_at_most(longest_segment(ribbons), 0.02);
}

TEST(case_26_ribbons_of_reused_instances_stay_apart)
{
    show *s = start_with(
        effect_of(EMITTER("'rate': 60, 'life': 0.1, 'duration': 0.1, 'speed': 1, " RIBBON)),
        &(mote_world_desc){.max_instances = 5}, NULL);
    for (int i = 1; i < 100; i++) {
        while (step_towards(s, i * 0.05))
            assert_ribbons_keep_apart(s, 1);
        assert_true(
            mote_exists(s->world, mote_play(s->world, s->effect, &(mote_play_desc){{5 * i}})));
    }
}

TEST(case_26_trails_of_recycled_parents_stay_apart)
{
    show *s =
        start("'emitters': [{'rate': 20, 'duration': 5, 'life': 0.5, 'position': '[id * 5, 0]',"
              "'speed': 1, 'max': 4, 'when_full': 'recycle', 'draw': {'type': 'none'},"
              "'events': [{'on': 'timer', 'every': '1 / 60', 'emit': 'trail'}]},"
              "{'name': 'trail', 'life': 0.2, 'max': 40, 'when_full': 'recycle', " RIBBON "}]");
    run_to(s, 0.5);
    while (step_towards(s, 5))
        assert_ribbons_keep_apart(s, 3);
}

static void assert_one_whole_strip(const mote_mesh *ribbons)
{
    assert_int_equal(strip_count(ribbons), 1);
    for (size_t segment = 0; segment < ribbons->index_count / 6; segment++) {
        unsigned corners = 0;
        for (size_t i = 0; i < 6; i++) {
            assert_in_range(ribbons->indices[6 * segment + i], 2 * segment, 2 * segment + 3);
            corners |= 1u << (ribbons->indices[6 * segment + i] - 2 * segment);
        }
        assert_int_equal(corners, 15);
    }
    for (size_t i = 0; i < ribbons->vertex_count; i++) {
        double reach =
            distance_between(ribbons->vertices[i].position, ribbon_point(ribbons, i / 2));
        assert_at_most(0.1 - 1e-5, reach);
        assert_at_most(reach, 0.1 * sqrt(2) + 1e-5); // the mitre limit
    }
}

TEST(case_27_a_ribbon_round_a_circle_has_no_cracks)
{
    show *s = start(EMITTER(BURST(61) "'position': 'heading(index * 6)', " RIBBON));
    const mote_mesh *ribbons = &only_batch(s, NULL)->ribbons;
    assert_one_whole_strip(ribbons);
    for (size_t i = 0; i < ribbons->vertex_count; i++)
        assert_near(fabs(length_of(ribbons->vertices[i].position) - 1), 0.1, 0.001);
    double pixels_a_metre = PICTURE_SIDE / 2.4;
    assert_near(coverage(picture_of(s, &(mote_camera){.height = 2.4f})),
                2 * PI * 0.2 * pixels_a_metre * pixels_a_metre, 30);
}

TEST(case_27_a_ribbon_that_turns_back_has_no_spike)
{
    for (int turn = 0; turn <= 180; turn += 15) {
        show *s = start(
            EMITTER(BURST(
                21) "'position': 'heading(index > 10 ? %d : 0) * (index - 10) / 10', " RIBBON),
            turn);
        assert_one_whole_strip(&only_batch(s, NULL)->ribbons);
    }
}

TEST(case_27_a_trail_lies_where_its_particle_has_been)
{
    show *s = start(
        "'emitters': [{" BURST(1) "'life': 100, 'speed': 1, 'draw': {'type': 'none'},"
                                  "'forces': [{'type': 'noise', 'strength': 10}],"
                                  "'events': [{'on': 'timer', 'every': 0.05, 'emit': 'trail'}]},"
                                  "{'name': 'trail', 'life': 100, " RIBBON "}]");
    mote_vec3 past[40];
    for (int i = 0; i < 40; i++) {
        run_to(s, (i + 1) * 0.05);
        past[i] = particles(s, 0).at[0].position;
    }
    run_to(s, 2.02);
    mote_vec3 head = particles(s, 0).at[0].position;
    const mote_mesh *ribbons = &only_batch(s, NULL)->ribbons;
    assert_one_whole_strip(ribbons);
    assert_int_equal(ribbons->vertex_count, 2 * 41);
    for (size_t i = 0; i <= 40; i++)
        assert_vec3(ribbon_point(ribbons, i), i < 40 ? past[i] : head, 0.001);
    assert_true(distance_between(head, V(0, 2.02)) > 1);
}

TEST(case_28_a_flipbook_plays_once_over_any_life)
{
    for (int blend = 0; blend < 2; blend++) {
        show *s =
            start(EMITTER(BURST(200) "'life': {'random': [0.5, 1.5]}, 'draw': {'texture':"
                                     "'arrow.png', 'columns': 4, 'rows': 4, 'frame_blend': %s}"),
                  blend ? "true" : "false");
        float shown[200] = {0};
        s->hertz = 240;
        while (step_towards(s, 1.5) && alive(s)) {
            crowd all = particles(s, 0);
            const mote_sprite *sprites = only_batch(s, NULL)->sprites;
            for (size_t i = 0; i < all.count; i++) {
                double exact = fmin(15, 16.0 * all.at[i].age / all.at[i].life);
                assert_in_range(sprites[i].frame, floor(fmax(exact - 1e-5, 0)),
                                floor(exact + 1e-5));
                assert_near(sprites[i].frame, blend ? exact : floorf(sprites[i].frame), 1e-5);
                assert_at_most(shown[all.at[i].id], sprites[i].frame);
                assert_at_most(sprites[i].frame, 15); // any more would fade into frame 0
                shown[all.at[i].id] = sprites[i].frame;
            }
        }
        for (int i = 0; i < 200; i++)
            assert_near(shown[i], 15, 0);
    }
}
