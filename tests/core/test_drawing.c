// What a draw list says of a particle, against geometry.
#include "support/pictures.h"

#define ONE(keys) EMITTER(BURST(1) "'life': 10, " keys)

static void assert_corners(const show *s, const mote_camera *camera, const mote_vec3 corners[4])
{
    vertex_list vertices = vertices_of(s, camera);
    assert_int_equal(vertices.count, 4);
    for (int i = 0; i < 4; i++) {
        double nearest = INFINITY;
        for (int j = 0; j < 4; j++)
            nearest = fmin(nearest, distance_between(vertices.at[j], corners[i]));
        assert_near(nearest, 0, 1e-4);
    }
    assert_bounds_hold_vertices(s, camera);
}
#define ASSERT_CORNERS(s, camera, ...) assert_corners(s, camera, (mote_vec3[]){__VA_ARGS__})

TEST(a_sprite_turns_about_its_pivot_and_faces_the_camera)
{
    show *s =
        start(ONE("'size': [2, 4], 'rotation': 30, 'spin': 60, 'draw': {'pivot': [0, -0.5]}"));
    run_to(s, 1);
    ASSERT_CORNERS(s, NULL, {0, 1}, {0, -1}, {-4, 1}, {-4, -1});
    ASSERT_CORNERS(s, (&(mote_camera){{9}, {-1}, .fov = 40}), {0, 1}, {0, -1}, {0, 1, 4},
                   {0, -1, 4});
}

TEST(a_stretched_sprite_reaches_back_along_its_path)
{
    ASSERT_CORNERS(start(ONE("'size': [2, 4], 'velocity': [5, 0], 'draw': {'align': 'velocity'}")),
                   NULL, {2, 1}, {2, -1}, {-2, 1}, {-2, -1});
    ASSERT_CORNERS(start(ONE("'size': 2, 'velocity': [0, -6, 9], 'draw': {'stretch': 0.5}")), NULL,
                   {1, -1}, {-1, -1}, {1, 4}, {-1, 4});
}

TEST(a_plane_tumbles_whatever_the_camera)
{
    show *s = start(ONE(
        "'size': [2, 4], 'tumble': [45, 0, 0], 'draw': {'type': 'plane', 'orientation': [0, 90, 0]}"));
    ASSERT_CORNERS(s, NULL, {0, 2, 1}, {0, 2, -1}, {0, -2, 1}, {0, -2, -1});
    run_to(s, 2);
    ASSERT_CORNERS(s, (&(mote_camera){{0, 9}, {0, -1}}), {2, 0, 1}, {2, 0, -1}, {-2, 0, 1},
                   {-2, 0, -1});
}

TEST(colours_are_clamped_and_a_mesh_premultiplies_them)
{
    show *s = start(ONE("'color': '[2, 0.4, -1, 0.8]', 'alpha': 0.5"));
    mote_sprite sprite = only_sprite(s, NULL);
    assert_memory_equal(&sprite.color, (&(mote_rgba8){255, 102, 0, 102}), 4);
    assert_memory_equal(&mote_world_mesh(s->world, only_batch(s, NULL)).vertices->color,
                        (&(mote_rgba8){102, 41, 0, 102}), 4);
}

TEST(a_looping_flipbook_wraps_within_its_frames)
{
    show *s = start(ONE(
        "'draw': {'texture': 'arrow.png', 'columns': 4, 'rows': 2, 'frames': 6, 'frame': 2, 'fps': 10}"));
    run_to(s, 0.95);
    assert_near(only_sprite(s, NULL).frame, 5, 0);
    assert_memory_equal(&only_batch(s, NULL)->material->frames[5],
                        (&(mote_frame){0.25f, 0.5f, 0.5f, 1}), sizeof(mote_frame));
    run_to(s, 1.05);
    assert_near(only_sprite(s, NULL).frame, 0, 0);
}

TEST(sorting_by_age_runs_across_instances)
{
    for (int oldest = 0; oldest < 2; oldest++) {
        show *s = start(EMITTER("'rate': 10, 'size': 'age', 'draw': {'sort': '%s_first'}"),
                        oldest ? "oldest" : "newest");
        mote_play(s->world, s->effect, &(mote_play_desc){.prewarm = 0.55});
        run_to(s, 0.32);
        const mote_batch *batch = only_batch(s, NULL);
        assert_int_equal(batch->sprite_count, 13);
        for (size_t i = 1; i < 13; i++)
            assert_int_equal(batch->sprites[i].width < batch->sprites[i - 1].width, oldest);
    }
}

TEST(in_perspective_only_what_hides_is_sorted)
{
    for (int hides = 0; hides < 2; hides++) {
        show *s = start(EMITTER(BURST(3000) "'shape': {'type': 'sphere'}, 'draw': {'blend': '%s'}"),
                        hides ? "alpha" : "add");
        const mote_batch *batch = only_batch(s, &(mote_camera){{-9}, {1}, .fov = 40});
        bool far_first = true;
        for (size_t i = 1; i < batch->sprite_count; i++)
            far_first &= batch->sprites[i].position.x <= batch->sprites[i - 1].position.x + 1e-6;
        assert_int_equal(far_first, hides);
    }
}

TEST(bounds_hold_the_tip_of_a_trail)
{
    show *s = start("'emitters': [{" BURST(
        1) "'speed': 50, 'draw': {'type': 'none'}, 'events': [{'on': 'timer', 'every': 0.2, 'emit': 'c'}]},"
           "{'name': 'c', 'draw': {'type': 'ribbon'}}]");
    run_to(s, 0.3);
    assert_int_equal(vertices_of(s, NULL).count, 4);
    assert_bounds_hold_vertices(s, NULL);
}

TEST(bounds_hold_a_streak_far_from_the_axis_of_view)
{
    assert_bounds_hold_vertices(
        start(ONE("'position': [30, 0], 'velocity': [0, 0, 5], 'draw': {'stretch': 1}")),
        &(mote_camera){{0, 0, 1}, .fov = 90});
}

TEST(bounds_are_tight_and_for_one_instance)
{
    show *s = start(ONE("'size': [3, 4]"));
    mote_play(s->world, s->effect, &(mote_play_desc){{100}});
    mote_box box;
    assert_true(mote_bounds(s->world, s->instance, &box));
    assert_vec3(box.max, V(2.5, 2.5, 2.5), 0.01);
    assert_false(mote_bounds(start(ONE("'draw': {'type': 'none'}"))->world, WHOLE_WORLD, &box));
}
