// Large draw lists, against plain loops over the same particles.
#include "base/sort.h"
#include "support/pictures.h"

#define EACH_SYSTEM(desc) \
    for (mote_world_desc desc = {{.threads = 1, .simd = MOTE_SIMD_SCALAR}}; \
         (desc).system.simd <= MOTE_SIMD_AVX512; (desc).system.simd++, (desc).system.threads++)

static int by_key_then_value(const void *first, const void *second)
{
    const mote_keyed *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->value > b->value) - (a->value < b->value);
}

TEST(the_sort_is_stable_for_any_spread_of_keys)
{
    for (int round = 0; round < 300; round++) {
        size_t count = (size_t)exp(random_between(0, 9.5)), size = count * sizeof(mote_keyed);
        int bits = random_below(33), shift = random_below(32);
        uint32_t least = (uint32_t)random_between(0, UINT32_MAX);
        mote_keyed *items = scratch(size);
        for (uint32_t i = 0; i < count; i++)
            items[i] =
                (mote_keyed){least + ((uint32_t)random_between(0, ldexp(1, bits)) << shift), i};
        mote_keyed *expected = memcpy(scratch(size), items, size);
        qsort(expected, count, sizeof *expected, by_key_then_value);
        assert_memory_equal(mote_sort_keyed(items, scratch(size), count), expected, size);
        release_all();
    }
}

typedef struct drawn {
    mote_sprite sprite;
    mote_axes axes; // zero for a sprite
    mote_shape shape;
} drawn;

typedef struct drawn_list {
    drawn *at;
    size_t count;
    mote_view view;
} drawn_list;

static drawn_list sprites_of(const show *s, mote_camera camera)
{
    drawn *at = scratch(alive(s) * sizeof *at);
    const mote_draw_list *list = mote_world_draw(s->world, &camera);
    size_t count = 0;
    for (const mote_batch *batch = list->batches; batch < list->batches + list->batch_count;
         batch++)
        for (size_t i = 0; i < batch->sprite_count; i++)
            at[count++] =
                (drawn){batch->sprites[i], batch->axes ? batch->axes[i] : (mote_axes){.unused0 = 0},
                        batch->material->shape};
    return (drawn_list){at, count, list->view};
}

// The last emitter's particles share a few depths.
static const mote_effect *mixture(int count)
{
    return effect_of(
        "'emitters': [{'bursts': [{'count': %d}], 'shape': {'type': 'sphere', 'radius': 9}, 'rotation': 'id', 'draw': {'blend': 'add'}},"
        "{'bursts': [{'count': %d}], 'shape': {'type': 'box', 'size': 7}, 'size': 'random(-2, 2)', 'rotation': 'id', 'draw': {'type': 'plane', 'blend': 'add'}},"
        "{'rate': 50, 'speed': 9, 'spread': 180, 'draw': {'type': 'ribbon', 'blend': 'add'}},"
        "{'bursts': [{'count': %d}], 'position': '[floor(random(3)), 0, 0]', 'rotation': 'id', 'draw': {'shape': 'star', 'blend': 'add'}}]",
        count, count / 2, count / 3);
}

static float depth_of(const mote_view *view, const mote_sprite *sprite)
{
    return vec3_dot(vec3_sub(sprite->position, view->eye), view->forward);
}

TEST(depth_order_is_that_of_a_stable_sort)
{
    const int counts[] = {7, 100, 3000, 25000};
    const mote_camera cameras[] = {{{4, 3, 25}, {-4, -3, -25}, .fov = 45}, {{0}, {1, 2, 3}}};
    for (size_t i = 0; i < 2 * MOTE_COUNT_OF(counts); i++)
        EACH_SYSTEM (desc) {
            show *s = start_with(mixture(counts[i / 2]), &desc, NULL);
            run_to(s, 0.1);
            mote_camera camera = cameras[i % 2];
            drawn_list plain = sprites_of(s, camera);
            mote_keyed *order = scratch(plain.count * sizeof *order);
            for (uint32_t j = 0; j < plain.count; j++)
                order[j] =
                    (mote_keyed){mote_float_key(-depth_of(&plain.view, &plain.at[j].sprite)), j};
            qsort(order, plain.count, sizeof *order, by_key_then_value);
            camera.sort_by_depth = true;
            drawn_list sorted = sprites_of(s, camera);
            assert_int_equal(sorted.count, plain.count);
            for (size_t j = 0; j < plain.count; j++)
                assert_memory_equal(&sorted.at[j], &plain.at[order[j].value], sizeof(drawn));
            release_all();
        }
}

// What is in the picture stays, in order; what is well outside it goes.
TEST(culling_keeps_all_that_is_in_view)
{
    EACH_SYSTEM (desc) {
        show *s = start_with(mixture(1001), &desc, NULL);
        mote_camera camera = {{1, 0, 5}, .fov = 90};
        drawn_list all = sprites_of(s, camera);
        camera.cull_aspect = 0.5f;
        drawn_list kept = sprites_of(s, camera);
        size_t next = 0;
        for (const drawn *one = all.at; one < all.at + all.count; one++) {
            mote_vec3 at = vec3_sub(one->sprite.position, camera.position);
            double outside = fmaxf(fabsf(at.x) * 2, fabsf(at.y)) + at.z;
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is a copy
            bool is_kept = next < kept.count && memcmp(one, &kept.at[next], sizeof *one) == 0;
            assert_true(is_kept ? outside < 8 : outside > 0);
            next += is_kept;
        }
        assert_int_equal(next, kept.count);
    }
}

TEST(a_mesh_has_the_corners_and_frame_of_each_sprite)
{
    EACH_SYSTEM (desc) {
        show *s = start_with(
            effect_of(EMITTER(BURST(
                2501) "'shape': {'type': 'sphere'}, 'size': {'random': [[-1, 1], [1, 2]]}, 'rotation': 'id', 'alpha': 'random(1)',"
                      "'draw': {'texture': 'arrow.png', 'columns': 4, 'rows': 2, 'frame': 'random(8)'}")),
            &desc, NULL);
        const mote_batch *batch = only_batch(s, NULL);
        mote_mesh mesh = mote_world_mesh(s->world, batch);
        assert_int_equal(mesh.vertex_count, 4 * 2501);
        for (size_t i = 0; i < mesh.vertex_count; i++) {
            const mote_sprite *sprite = &batch->sprites[i / 4];
            const mote_frame *frame = &batch->material->frames[(int)sprite->frame];
            double x = sprite->width * (i & 2 ? 0.5 : -0.5),
                   y = sprite->height * (i & 1 ? -0.5 : 0.5), turn = sprite->rotation * PI / 180;
            assert_vec3(vec3_sub(mesh.vertices[i].position, sprite->position),
                        V(x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn)), 1e-4);
            assert_near(mesh.vertices[i].u, i & 2 ? frame->u1 : frame->u0, 0);
            assert_near(mesh.vertices[i].v, i & 1 ? frame->v1 : frame->v0, 0);
            assert_int_equal(mesh.vertices[i].color.r, sprite->color.a);
        }
    }
}

// Seen from the front, the unit vector across the segment from a point, if it has a length.
static mote_vec3 side_of(const mote_particle *from, mote_vec3 fallback)
{
    return vec3_unit(vec3_cross(vec3_sub(from[1].position, from->position), V(0, 0, -1)), fallback);
}

static void assert_strip(const mote_mesh *mesh, size_t *vertex, size_t *index, crowd points)
{
    mote_vec3 before = V(1);
    for (size_t i = points.count - 1; i--;)
        before = side_of(&points.at[i], before);
    for (size_t i = 0; i < points.count; i++, *vertex += 2) {
        mote_vec3 after = i + 1 < points.count ? side_of(&points.at[i], before) : before;
        after = vec3_scale(after, vec3_dot(before, after) < 0 ? -1 : 1);
        mote_vec3 reach = vec3_scale(vec3_add(before, after),
                                     points.at[i].width / (2 + 2 * vec3_dot(before, after)));
        assert_vec3(mesh->vertices[*vertex].position, vec3_sub(points.at[i].position, reach), 1e-4);
        assert_vec3(mesh->vertices[*vertex + 1].position, vec3_add(points.at[i].position, reach),
                    1e-4);
        before = after;
        for (size_t corner = 0; i + 1 < points.count && corner < 6; corner++)
            assert_int_equal(mesh->indices[(*index)++], *vertex + (size_t) "\0\1\2\2\1\3"[corner]);
    }
}

// Strips of every length zigzag, stand still for stretches, and have points that are nowhere.
TEST(ribbons_are_mitred_strip_by_strip)
{
    const mote_effect *effect = effect_of("'params': {'count': 1, 'still': 0}, " EMITTER(
        "'bursts': [{'count': 'count'}], 'size': 'random(0.1, 1)', 'draw': {'type': 'ribbon'},"
        "'birth': ['let k = max(id, still); k = mod(k, 50) > 28 ? floor(k / 50) : k',"
        "'position = vec3(sin(k * k), cos(k * 2), id) * (id == 60 ? 1e38 : 1)']"));
    EACH_SYSTEM (desc) {
        show *s = start_with(effect, &desc, NULL);
        for (int count = 2; count < 120; count += 1 + count / 8)
            mote_play(s->world, effect,
                      &(mote_play_desc){
                          .params = (mote_param_value[]){{"count", {(float)count}},
                                                         {"still", {(float)(count * 7 % 40)}}},
                          .param_count = 2});
        crowd all = particles(s, 0), strip = {scratch(120 * sizeof *strip.at)};
        const mote_mesh *mesh = &only_batch(s, NULL)->ribbons;
        size_t vertex = 0, index = 0;
        for (size_t i = 0; i < all.count; i++) {
            if (vec3_is_finite(all.at[i].position))
                strip.at[strip.count++] = all.at[i];
            if (i + 1 < all.count && all.at[i + 1].id)
                continue;
            if (strip.count > 1)
                assert_strip(mesh, &vertex, &index, strip);
            strip.count = 0;
        }
        assert_true(vertex > 1000);
        assert_int_equal(mesh->vertex_count, vertex);
        assert_int_equal(mesh->index_count, index);
    }
}

TEST(sorted_trails_are_whole_and_far_first)
{
    show *s = start("'emitters': [{" BURST(
        300) "'shape': {'type': 'sphere', 'radius': 9}, 'velocity': [1, 0], 'events': [{'on': 'timer', 'every': 0.03, 'emit': 'trail'}]},"
             "{'name': 'trail', 'draw': {'type': 'ribbon'}}]");
    run_to(s, 0.5);
    const mote_mesh plain = mote_world_draw(s->world, NULL)->batches[1].ribbons;
    const mote_draw_list *list = mote_world_draw(s->world, &(mote_camera){.sort_by_depth = true});
    size_t indices = 0, strips = 0;
    float z = -INFINITY;
    for (const mote_batch *batch = list->batches; batch < list->batches + list->batch_count;
         batch++) {
        for (size_t i = 0; i < batch->ribbons.vertex_count + batch->sprite_count; i++) {
            float next = batch->sprites ? batch->sprites[i].position.z
                                        : batch->ribbons.vertices[i].position.z;
            assert_at_most(z, next + 1e-5);
            z = next;
        }
        indices += batch->ribbons.index_count;
        strips += batch->sprites ? 0 : strip_count(&batch->ribbons);
        assert_at_most(longest_segment(&batch->ribbons), 0.031);
    }
    assert_int_equal(strips, 300);
    assert_int_equal(indices, plain.index_count);
}

static void append_particle(void *into, const mote_particle *particle)
{
    crowd *list = into;
    list->at[list->count++] = *particle;
}

// Sprites are square, so each fits a ball as wide as its diagonal.
static void assert_instance_is_its_share(const show *s, crowd all, mote_instance instance)
{
    crowd own = {scratch(all.count * sizeof *own.at)};
    mote_each_particle(s->world, instance, append_particle, &own);
    size_t found = 0;
    mote_box box, expected = {V(INFINITY, INFINITY), V(-INFINITY, -INFINITY)};
    EACH_PARTICLE (one, all) {
        if (one->instance.index != instance.index)
            continue;
        assert_memory_equal(one, &own.at[found++], sizeof *one);
        float reach = one->width * sqrtf(0.5f);
        expected.min.x = fminf(expected.min.x, one->position.x - reach);
        expected.max.y = fmaxf(expected.max.y, one->position.y + reach);
    }
    assert_int_equal(own.count, found);
    assert_int_equal(mote_bounds(s->world, instance, &box), found > 0);
    if (found) {
        assert_near(box.min.x, expected.min.x, 1e-3);
        assert_near(box.max.y, expected.max.y, 1e-3);
    }
}

TEST(an_instance_is_told_apart_from_its_crowd_whatever_happens_to_it)
{
    const mote_effect *effect = effect_of(
        "'params': {'rate': 3000}, 'emitters': [{'rate': 'rate', 'life': 'random(0.1, 0.4)', 'speed': 5, 'spread': 180, 'size': 'random(1)'},"
        "{" BURST(3) "'space': 'local', 'life': 9, 'shape': {'type': 'sphere'}}]");
    EACH_SYSTEM (desc) {
        show *s = start_with(effect, &desc, NULL);
        mote_instance instances[9] = {s->instance};
        snapshot saved = snapshot_of(s);
        for (int round = 0; round < 60; round++) {
            mote_instance *one = &instances[1 + random_below(8)];
            mote_vec3 place = V(random_between(-20, 20), random_between(-20, 20));
            switch (random_below(8)) {
            case 0:
            case 1:
                mote_kill(s->world, *one);
                *one =
                    mote_play(s->world, effect,
                              &(mote_play_desc){place, .params = &(mote_param_value){"rate", {90}},
                                                .param_count = 1, .prewarm = 0.2});
                break;
            case 2:
                mote_move(s->world, *one, place);
                break;
            case 3:
                mote_trigger(s->world, *one, place);
                break;
            case 4:
                saved = snapshot_of(s);
                break;
            case 5:
                restore(s, saved);
                break;
            default:
                run_to(s, s->time + 0.1);
            }
            crowd all = particles(s, ALL_EMITTERS);
            for (size_t i = 0; i < MOTE_COUNT_OF(instances); i++)
                if (mote_exists(s->world, instances[i]))
                    assert_instance_is_its_share(s, all, instances[i]);
        }
    }
}

TEST(a_hash_changes_with_each_field)
{
    const char *keys[] = {"'life': 1",
                          "'life': 2",
                          "'position': [1, 0, 0]",
                          "'position': [-1, 0, 0]",
                          "'position': [0, 1, 0]",
                          "'position': [0, 0, 1]",
                          "'velocity': [1, 0, 0]",
                          "'velocity': [0, 1, 0]",
                          "'velocity': [0, 0, 1]",
                          "'size': [2, 1]",
                          "'size': [1, 2]",
                          "'rotation': 1",
                          "'color': '#0ff'",
                          "'color': '#f0f'",
                          "'color': '#ff0'",
                          "'alpha': 0"};
    uint64_t hashes[MOTE_COUNT_OF(keys)];
    for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
        hashes[i] = hash_of(start(EMITTER(BURST(2) "%s"), keys[i]));
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
    }
}
