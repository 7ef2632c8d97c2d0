#include "support/pictures.h"

#include "base/hash.h"

#include <mote/render.h>

picture *picture_of(const show *s, const mote_camera *camera)
{
    picture *result = scratch(sizeof *result);
    mote_renderer *renderer = mote_renderer_create(
        &(mote_renderer_desc){.width = PICTURE_SIDE, .height = PICTURE_SIDE}, NULL);
    mote_image image = {result->pixels, PICTURE_SIDE, PICTURE_SIDE, .premultiplied = true};
    bool done = mote_render(renderer, mote_world_draw(s->world, camera), NULL, &image, NULL);
    mote_renderer_destroy(renderer);
    assert_true(done);
    return result;
}

picture *mirrored(const picture *original)
{
    picture *result = scratch(sizeof *result);
    for (int y = 0; y < PICTURE_SIDE; y++)
        for (int x = 0; x < PICTURE_SIDE; x++)
            memcpy(result->pixels[y][x], original->pixels[y][PICTURE_SIDE - 1 - x], 4);
    return result;
}

int largest_difference(const picture *a, const picture *b)
{
    int largest = 0;
    for (size_t i = 0; i < sizeof *a; i++)
        largest = MOTE_MAX(largest, abs(((const uint8_t *)a)[i] - ((const uint8_t *)b)[i]));
    return largest;
}

double coverage(const picture *image)
{
    double sum = 0;
    for (size_t i = 3; i < sizeof *image; i += 4)
        sum += ((const uint8_t *)image)[i] / 255.0;
    return sum;
}

const mote_batch *only_batch(const show *s, const mote_camera *camera)
{
    const mote_draw_list *list = mote_world_draw(s->world, camera);
    assert_int_equal(list->batch_count, 1);
    return list->batches;
}

mote_sprite only_sprite(const show *s, const mote_camera *camera)
{
    const mote_batch *batch = only_batch(s, camera);
    assert_int_equal(batch->sprite_count, 1);
    return batch->sprites[0];
}

vertex_list vertices_of(const show *s, const mote_camera *camera)
{
    const mote_draw_list *list = mote_world_draw(s->world, camera);
    size_t total = 0;
    for (size_t i = 0; i < list->batch_count; i++)
        total += 4 * list->batches[i].sprite_count + list->batches[i].ribbons.vertex_count;
    vertex_list all = {scratch(total * sizeof *all.at)};
    for (size_t i = 0; i < list->batch_count; i++) {
        mote_mesh mesh = mote_world_mesh(s->world, &list->batches[i]);
        for (size_t j = 0; j < mesh.vertex_count; j++)
            all.at[all.count++] = mesh.vertices[j].position;
    }
    assert_int_equal(all.count, total);
    return all;
}

void assert_bounds_hold_vertices(const show *s, const mote_camera *camera)
{
    vertex_list vertices = vertices_of(s, camera);
    mote_box box;
    assert_true(mote_bounds(s->world, WHOLE_WORLD, &box) || !vertices.count);
    for (const mote_vec3 *at = vertices.at; at < vertices.at + vertices.count; at++)
        if (!(at->x >= box.min.x && at->y >= box.min.y && at->z >= box.min.z &&
              at->x <= box.max.x && at->y <= box.max.y && at->z <= box.max.z))
            fail_msg("[%g, %g, %g] is outside [%g, %g, %g] to [%g, %g, %g] at %g s", at->x, at->y,
                     at->z, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z,
                     s->time);
}

// Machines disagree about the bits of a NaN.
static uint64_t hash_floats(uint64_t hash, const void *floats, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float number;
        memcpy(&number, (const char *)floats + at, sizeof number);
        number = isnan(number) ? NAN : number;
        hash = mote_hash_bytes(hash, &number, sizeof number);
    }
    return hash;
}

uint64_t drawing_hash(const show *s, const mote_camera *camera)
{
    const mote_draw_list *list = mote_world_draw(s->world, camera);
    uint64_t hash = MOTE_HASH_START;
    for (size_t i = 0; i < list->batch_count; i++) {
        mote_mesh mesh = mote_world_mesh(s->world, &list->batches[i]);
        for (size_t j = 0; j < mesh.vertex_count; j++) {
            const mote_vertex *vertex = &mesh.vertices[j];
            hash = hash_floats(hash, vertex, offsetof(mote_vertex, color));
            hash = mote_hash_bytes(hash, &vertex->color, sizeof vertex->color);
        }
        hash = mote_hash_bytes(hash, mesh.indices, mesh.index_count * sizeof *mesh.indices);
    }
    return hash;
}

mote_vec3 ribbon_point(const mote_mesh *ribbons, size_t point)
{
    const mote_vertex *pair = &ribbons->vertices[2 * point];
    return vec3_scale(vec3_add(pair[0].position, pair[1].position), 0.5f);
}

size_t strip_count(const mote_mesh *ribbons)
{
    return ribbons->vertex_count / 2 - ribbons->index_count / 6;
}

double longest_segment(const mote_mesh *ribbons)
{
    double longest = 0;
    for (size_t i = 0; i < ribbons->index_count; i += 6)
        longest =
            fmax(longest, distance_between(ribbon_point(ribbons, ribbons->indices[i] / 2),
                                           ribbon_point(ribbons, ribbons->indices[i + 5] / 2)));
    return longest;
}
