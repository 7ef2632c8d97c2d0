// Shapes of birth against geometry: where points lie, how evenly, and which way is out.
#include "support/show.h"

#define SAMPLES 20000
#define SHARE_ERROR 0.014 // four standard deviations at worst

// Each particle's velocity is its normal.
static crowd sample(const char *shape)
{
    set_context("%s", shape);
    return particles(start(EMITTER("'bursts': [{'count': %d}], 'velocity': 'normal', 'shape': %s"),
                           SAMPLES, shape),
                     0);
}

#define assert_share(all, condition, expected) \
    do { \
        double count = 0; \
        EACH_PARTICLE (each, all) { \
            const mote_vec3 p = each->position; \
            count += (condition); \
        } \
        assert_near(count / SAMPLES, (expected), (expected) == 1 ? 0 : SHARE_ERROR); \
    } while (0)

static void assert_radial_normals(crowd all)
{
    EACH_PARTICLE (p, all)
        assert_vec3(vec3_scale(p->velocity, length_of(p->position)), p->position, 1e-5);
}

TEST(a_circle_fills_its_arc)
{
    crowd all = sample("{'type': 'circle', 'radius': 2, 'arc': 90}");
    assert_share(all, p.x >= -1e-6 && p.y >= 0 && p.z == 0 && length_of(p) <= 2.00001, 1);
    assert_share(all, length_of(p) < 1, 0.25);
    assert_share(all, atan2f(p.y, p.x) < PI / 6, 1.0 / 3);
    assert_radial_normals(all);
    assert_share(sample("{'type': 'circle', 'radius': 2, 'edge': true}"),
                 fabs(length_of(p) - 2) < 1e-5, 1);
}

TEST(a_shape_turns_about_x_then_y_then_z)
{
    assert_share(sample("{'type': 'circle', 'rotation': [-90, 0, 0]}"), fabsf(p.y) < 1e-6, 1);
    const char *dot =
        "{'type': 'line', 'from': [1, 2, 3], 'to': [1, 2, 3], 'rotation': [90, 90, 90]}";
    assert_vec3(sample(dot).at[0].position, V(3, 2, -1), 1e-5);
}

TEST(a_sphere_has_even_caps)
{
    crowd all = sample("{'type': 'sphere', 'radius': 3, 'edge': true}");
    assert_share(all, fabs(length_of(p) - 3) < 1e-5, 1);
    assert_share(all, p.z > 1.5, 0.25);
    assert_share(all, p.x < -1, 1.0 / 3);
    assert_radial_normals(all);
    all = sample("{'type': 'sphere'}, 'flat': true");
    assert_share(all, p.z == 0, 1);
    assert_share(all, length_of(p) < 0.5, 0.25);
}

TEST(a_ring_is_even_by_area_and_its_edges_by_length)
{
    crowd all = sample("{'type': 'ring', 'radius': 3, 'inner_radius': 1}");
    assert_share(all, fabs(length_of(p) - 2) <= 1.00001, 1);
    assert_share(all, length_of(p) < 2, 3.0 / 8);
    all = sample("{'type': 'ring', 'radius': 3, 'inner_radius': 1, 'edge': true}");
    assert_share(all, length_of(p) < 2, 0.25);
    EACH_PARTICLE (p, all)
        assert_near(vec3_dot(p->position, p->velocity), length_of(p->position) < 2 ? -1 : 3, 1e-5);
}

TEST(lines_are_even_by_length)
{
    crowd all = sample("{'type': 'line', 'from': [1, 1], 'to': [4, 5]}");
    assert_share(all, fabs((p.x - 1) * 4.0 - (p.y - 1) * 3.0) < 1e-5 && p.x >= 1 && p.x <= 4, 1);
    assert_share(all, p.x < 2, 1.0 / 3);
    assert_vec3(all.at[0].velocity, V(-0.8, 0.6), 1e-6);
    all = sample("{'type': 'polyline', 'points': [[0, 0], [1, 0], [1, 0], [1, 3]]}");
    assert_share(all, p.y == 0 || p.x == 1, 1);
    assert_share(all, p.x < 1, 0.25);
    assert_share(all, p.y > 2, 0.25);
    EACH_PARTICLE (p, all)
        if (distance_between(p->position, V(1)) > 0.01)
            assert_vec3(p->velocity, p->position.x < 1 ? V(0, 1) : V(-1), 1e-4);
    assert_vec3(sample("{'type': 'polyline', 'points': [[0, 0], [1, 0], [1, 3]], 'along': 0.5}")
                    .at[0]
                    .position,
                V(1, 1), 1e-6);
}

TEST(a_box_is_even_by_volume_and_its_faces_by_area)
{
    crowd all = sample("{'type': 'box', 'size': [2, 4, 6]}");
    assert_share(all, fabsf(p.x) <= 1 && fabsf(p.y) <= 2 && fabsf(p.z) <= 3, 1);
    assert_share(all, p.x > 0 && p.y > 0 && p.z > -1.5, 3.0 / 16);
    all = sample("{'type': 'box', 'size': [2, 4, 6], 'edge': true}");
    assert_share(all, p.x == 1, 24.0 / 88);
    assert_share(all, p.y == -2, 12.0 / 88);
    assert_share(all, fabsf(p.z) == 3, 16.0 / 88);
    EACH_PARTICLE (p, all)
        assert_near(vec3_dot(p->position, p->velocity),
                    vec3_dot(V(1, 2, 3),
                             V(fabsf(p->velocity.x), fabsf(p->velocity.y), fabsf(p->velocity.z))),
                    0);
    all = sample("{'type': 'box', 'size': [2, 6], 'edge': true}");
    assert_share(all, p.z == 0 && (fabsf(p.x) == 1 || fabsf(p.y) == 3), 1);
    assert_share(all, fabsf(p.x) == 1, 0.75);
}

TEST(a_cone_is_even_in_each_dimension)
{
    crowd all = sample("{'type': 'cone', 'radius': 3, 'height': 4}");
    assert_share(all, hypotf(p.x, p.z) <= p.y * 0.75 + 1e-5 && p.y <= 4.00001, 1);
    assert_share(all, p.y < 2, 0.125);
    assert_share(all, hypotf(p.x, p.z) < p.y * 0.375, 0.25);
    assert_radial_normals(all);
    all = sample("{'type': 'cone', 'radius': 3, 'height': 4, 'edge': true}");
    assert_share(all, p.y < 2, 0.25);
    EACH_PARTICLE (p, all) {
        assert_near(vec3_dot(p->position, p->velocity), 0, 1e-5);
        assert_near(p->velocity.y, -0.6, 1e-5);
    }
    all = sample("{'type': 'cone', 'radius': 3, 'height': 4}, 'flat': true");
    assert_share(all, p.z == 0, 1);
    assert_share(all, p.y < 2, 0.25);
}

TEST(the_cone_of_directions_is_even_about_any_axis)
{
    const mote_vec3 axes[] = {{0, 1, 0}, {0, 0, -1}, {0, 0, 1}, {0.48f, -0.6f, 0.64f}};
    for (size_t i = 0; i < MOTE_COUNT_OF(axes); i++) {
        mote_vec3 axis = axes[i];
        show *s = start(EMITTER("'bursts': [{'count': %d}], 'life': 2, 'speed': 1, 'spread': 60,"
                                "'direction': '[%g, %g, %g] * 7'"),
                        SAMPLES, axis.x, axis.y, axis.z);
        assert_true(mote_world_step(s->world, 1));
        crowd all = particles(s, 0);
        assert_share(all, fabs(length_of(p) - 1) < 1e-5 && vec3_dot(p, axis) > 0.49999, 1);
        assert_share(all, vec3_dot(p, axis) > 0.75, 0.5);
    }
}

TEST(a_flat_spread_is_even_in_angle)
{
    show *s = start(
        "'flat': true, " EMITTER("'bursts': [{'count': %d}], 'life': 2, 'speed': 1, 'spread': 60"),
        SAMPLES);
    assert_true(mote_world_step(s->world, 1));
    assert_share(particles(s, 0), p.z == 0 && p.y > 0.49999, 1);
    assert_share(particles(s, 0), p.x > 0.5, 0.25);
}

// dots.png has three columns and two rows, of which three pixels are at least half opaque.
TEST(an_image_gives_its_opaque_pixels_with_their_colours)
{
    crowd all =
        particles(start(EMITTER("'bursts': [{'count': 'pixels'}], 'shape': {'type': 'image',"
                                "'image': 'dots.png', 'pixel_size': 2, 'pick': 'each'}")),
                  0);
    const mote_vec3 places[] = {{-2, 1}, {2, 1}, {0, -1}}, colors[] = {{1}, {0, 1}, {0, 0, 1}};
    assert_int_equal(all.count, 3);
    for (int i = 0; i < 3; i++) {
        assert_vec3(all.at[i].position, places[i], 0);
        assert_vec3(V(all.at[i].color.r, all.at[i].color.g, all.at[i].color.b), colors[i], 1e-6);
    }
    all = sample("{'type': 'image', 'image': 'dots.png'}");
    assert_share(all, p.y >= 0 ? fabsf(fabsf(p.x) - 1) <= 0.5 : fabsf(p.x) <= 0.5, 1);
    assert_share(all, p.x > 1, 1.0 / 6);
}
