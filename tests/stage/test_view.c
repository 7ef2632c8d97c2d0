#include "staging.h"

#define DEGREES (180 / 3.14159265358979323846)

// clang-format off
static const char arc[] = JSON("position": [50, -20, 5], "rate": 300, "life": 2, "size": 0.3,
    "direction": [1, 2, 0.5], "spread": 20, "speed": 9, "forces": [{"type": "gravity"}]);
static const char dot[] = JSON("rate": 60, "size": 0.01);
static const char flat_view[] = JSON("scene": {"size": [800, 600],
    "camera": {"type": "orthographic", "center": [100, 50], "height": 300}});
static const char deep_view[] = JSON("scene": {"size": [800, 600],
    "camera": {"type": "perspective", "position": [0, 0, 250], "fov": 90}});
// clang-format on

static double along(mote_vec3 point, mote_vec3 origin, mote_vec3 axis)
{
    return (point.x - origin.x) * axis.x + (point.y - origin.y) * axis.y +
           (point.z - origin.z) * axis.z;
}

// How far the sprites reach from the middle of the picture, where 1 is its edge.
static double reach_in_picture(mote_stage *stage, double aspect)
{
    const mote_draw_list *list = mote_stage_draw(stage);
    mote_view view = list->view;
    double reach = 0;
    for (size_t b = 0; b < list->batch_count; b++)
        for (size_t i = 0; i < list->batches[b].sprite_count; i++) {
            mote_sprite sprite = list->batches[b].sprites[i];
            double depth = view.perspective ? along(sprite.position, view.eye, view.forward) : 1;
            assert_true(depth > 0);
            double x = fabs(along(sprite.position, view.eye, view.right)) + sprite.width / 2;
            double y = fabs(along(sprite.position, view.eye, view.up)) + sprite.height / 2;
            reach = fmax(reach, fmax(x / aspect, y) / (depth * view.half_height));
        }
    return reach;
}

static double widest_reach(mote_stage *stage, double aspect, int ticks)
{
    double widest = 0;
    for (int tick = 0; tick < ticks; tick++) {
        play_ticks(stage, 1);
        widest = fmax(widest, reach_in_picture(stage, aspect));
    }
    return widest;
}

static void framing_holds_the_whole_effect_snugly(void **state)
{
    static const struct {
        const char *scene;
        double least_reach;
    } cases[] = {
        {"", 0.85},
        {JSON("scene"
              : {"camera" : {"type" : "perspective"}}),
         0.65},
        {JSON("scene"
              : {"camera" : {"type" : "perspective", "fov" : 120}}),
         0.4},
        {JSON("scene"
              : {"camera" : {"type" : "perspective", "orbit" : 90}}),
         0.5},
    };
    static const int sizes[][2] = {{800, 600}, {100, 900}, {900, 100}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (size_t k = 0; k < 3; k++) {
            show shown = open_show(arc, cases[i].scene, NULL);
            assert_true(mote_stage_resize(shown.stage, sizes[k][0], sizes[k][1]));
            double reach = widest_reach(shown.stage, (double)sizes[k][0] / sizes[k][1], 600);
            assert_in_range(1000 * reach, 1000 * cases[i].least_reach, 990);
            close_show(shown);
        }
}

static void framing_allows_for_a_longer_show_and_more_seeds(void **state)
{
    const char *runaway = JSON("bursts" : [ {"count" : 1} ], "life" : "forever", "speed" : 1);
    show shown = open_show(runaway, "", &(mote_stage_desc){.duration = 40});
    assert_in_range(100 * widest_reach(shown.stage, 4.0 / 3, 40 * 60), 85, 99);
    close_show(shown);

    const char *stray = JSON("bursts" : [ {"count" : 1} ], "spread" : 180, "speed" : 50);
    shown = open_show(stray, "", &(mote_stage_desc){.seed = 3, .seed_count = 4});
    for (uint32_t seed = 3; seed < 7; seed++) {
        assert_true(mote_stage_set_seed(shown.stage, seed));
        assert_true(widest_reach(shown.stage, 4.0 / 3, 60) < 1);
    }
    close_show(shown);
}

static void empty_tiny_and_vast_effects_get_a_usable_camera(void **state)
{
    const char *const emitters[] = {JSON("rate" : 0), JSON("rate" : 5, "size" : 0),
                                    JSON("rate" : 5, "speed" : 1e30)};
    for (int i = 0; i < 6; i++) {
        const char *scene = i % 2 ? JSON("scene" : {"camera" : {"type" : "perspective"}}) : "";
        show shown = open_show(emitters[i / 2], scene, NULL);
        mote_camera camera = mote_stage_camera(shown.stage);
        assert_true(isfinite(camera.position.x + camera.position.y + camera.position.z));
        assert_true(isfinite(camera.height) && (i % 2 ? camera.position.z : camera.height) > 0);
        close_show(shown);
    }
}

static void a_reload_keeps_a_view_that_still_suits(void **state)
{
    show shown = open_show(JSON("rate" : 5, "size" : 10), "", NULL);
    float height = mote_stage_camera(shown.stage).height;
    reload_show(&shown, JSON("rate" : 5, "size" : 8), "");
    assert_true(mote_stage_camera(shown.stage).height == height);
    assert_true(mote_stage_reframe(shown.stage));
    assert_near(mote_stage_camera(shown.stage).height, 0.8 * height, 1e-3);
    reload_show(&shown, JSON("rate" : 5, "size" : 20), "");
    assert_near(mote_stage_camera(shown.stage).height, 2 * height, 1e-3);
    reload_show(&shown, JSON("rate" : 5, "size" : 1), "");
    assert_near(mote_stage_camera(shown.stage).height, 0.1 * height, 1e-3);
    reload_show(&shown, dot, flat_view);
    assert_true(mote_stage_camera(shown.stage).height == 300);
    close_show(shown);
}

static void the_instance_follows_a_point_of_the_picture(void **state)
{
    show flat = open_show(dot, flat_view, NULL), deep = open_show(dot, deep_view, NULL);
    assert_true(mote_stage_point(flat.stage, 800, 0) && mote_stage_point(deep.stage, 400, 600));
    play_ticks(flat.stage, 2);
    play_ticks(deep.stage, 2);
    assert_near(newest_of(flat.stage).position.x, 100 + 200, 1e-4);
    assert_near(newest_of(flat.stage).position.y, 50 + 150, 1e-4);
    assert_near(newest_of(deep.stage).position.y, -250, 1e-3);
    assert_near(newest_of(deep.stage).position.z, 0, 1e-3);

    assert_true(mote_stage_zoom(flat.stage, 2) && mote_stage_restart(flat.stage));
    assert_near(newest_of(flat.stage).position.x, 100 + 100, 1e-4);
    mote_stage_release(flat.stage);
    play_ticks(flat.stage, 2);
    assert_near(newest_of(flat.stage).position.x, 0, 0);
    close_show(flat);
    close_show(deep);
}

static double yaw_of(const mote_stage *stage)
{
    mote_vec3 eye = mote_stage_camera(stage).position;
    return atan2f(eye.x, eye.z) * DEGREES;
}

static void dragging_eases_alike_at_any_frame_rate(void **state)
{
    const int rates[] = {10, 30, 60, 240};
    for (int i = 0; i < 4; i++) {
        show shown = open_show(dot, deep_view, NULL);
        assert_false(mote_stage_ease(shown.stage, TICK));
        assert_true(mote_stage_drag(shown.stage, 100, 0));
        for (int frame = 0; frame < rates[i] / 5; frame++)
            assert_true(mote_stage_ease(shown.stage, 1.0 / rates[i]));
        assert_near(yaw_of(shown.stage), -50 * (1 - pow(0.85, 6)), 1e-3);
        for (int frame = 0; mote_stage_ease(shown.stage, 1.0 / rates[i]); frame++)
            assert_true(frame < 5 * rates[i]);
        assert_near(yaw_of(shown.stage), -50, 1e-3);
        close_show(shown);
    }
}

static void pitch_is_clamped_and_zoom_moves_the_eye(void **state)
{
    show shown = open_show(dot, deep_view, NULL);
    assert_true(mote_stage_drag(shown.stage, 0, 5000) && mote_stage_ease(shown.stage, 100));
    assert_near(mote_stage_camera(shown.stage).position.y, 250 * sin(89 / DEGREES), 1e-3);
    // What was dragged past the limit does not have to be dragged back.
    assert_true(mote_stage_drag(shown.stage, 0, -118) && mote_stage_ease(shown.stage, 100));
    assert_true(mote_stage_zoom(shown.stage, 5));
    assert_near(mote_stage_camera(shown.stage).position.y, 50 * sin(30 / DEGREES), 1e-3);
    assert_true(mote_stage_reframe(shown.stage));
    assert_near(mote_stage_camera(shown.stage).position.z, 250, 0);
    close_show(shown);
}

static void the_orbit_goes_on_through_repeats(void **state)
{
    const char *scene =
        JSON("scene"
             : {"camera" : {"type" : "perspective", "position" : [ 0, 3, 4 ], "orbit" : 20}});
    show shown = open_show(JSON("bursts"
                                : [ {"count" : 1} ]),
                           scene, &(mote_stage_desc){.repeat = true});
    play_ticks(shown.stage, 210);
    assert_near(yaw_of(shown.stage), 70, 1e-3);
    assert_near(mote_stage_camera(shown.stage).position.y, 3, 1e-5);
    close_show(shown);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(framing_holds_the_whole_effect_snugly),
        cmocka_unit_test(framing_allows_for_a_longer_show_and_more_seeds),
        cmocka_unit_test(empty_tiny_and_vast_effects_get_a_usable_camera),
        cmocka_unit_test(a_reload_keeps_a_view_that_still_suits),
        cmocka_unit_test(the_instance_follows_a_point_of_the_picture),
        cmocka_unit_test(dragging_eases_alike_at_any_frame_rate),
        cmocka_unit_test(pitch_is_clamped_and_zoom_moves_the_eye),
        cmocka_unit_test(the_orbit_goes_on_through_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
