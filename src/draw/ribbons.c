// Ribbons: points that share an instance and a strand become one strip that faces the camera.
#include "base/vec3.h"
#include "draw/draw.h"

static uint32_t strand_of(const mote_sprite *point)
{
    return (mote_word){point->rotation}.bits;
}

static uint32_t owner_of(const mote_sprite *point)
{
    return (mote_word){point->height}.bits;
}

bool mote_trails_from(const mote_emitter *parent, int child)
{
    for (int i = 0; i < parent->rule_count; i++)
        if (parent->rules[i].child == child && parent->rules[i].kind == MOTE_EVENT_TIMER)
            return true;
    return false;
}

// After the pool's own points, the places of the parents that they trail from.
static size_t write_points(const mote_painter *painter, mote_group *group, mote_pool *pool,
                           mote_sprite *points, mote_axes *axes)
{
    size_t count = pool->count;
    mote_write_records(painter, group, pool, &pool->emitter->draw, points, axes);
    for (mote_pool *parent = group->pools;
         pool->emitter->attaches && parent < group->pools + group->effect->emitter_count; parent++)
        if (parent->count && mote_trails_from(parent->emitter, pool->index)) {
            mote_write_records(painter, group, parent, &parent->emitter->head, points + count,
                               NULL);
            count += parent->count;
        }
    return count;
}

static const mote_keyed *sort_into_strands(mote_draw_buffers *buffers, const mote_sprite *points,
                                           size_t count, bool one_owner)
{
    mote_keyed *items = buffers->items.items + buffers->items.count,
               *spare = buffers->spare_items.items;
    for (uint32_t i = 0; i < count; i++)
        items[i] = (mote_keyed){strand_of(&points[i]), i};
    mote_keyed *sorted = mote_sort_keyed(items, spare, count);
    if (one_owner)
        return sorted;
    for (size_t i = 0; i < count; i++)
        sorted[i].key = owner_of(&points[sorted[i].value]);
    return mote_sort_keyed(sorted, sorted == items ? spare : items, count);
}

void mote_stage_ribbons(const mote_painter *painter, mote_group *group, mote_pool *pool)
{
    mote_draw_buffers *buffers = painter->buffers;
    size_t base = buffers->staged_sprites.count;
    mote_sprite *staged = buffers->staged_sprites.items;
    mote_axes *axes =
        pool->emitter->draw.output_count > MOTE_DRAW_WORDS ? buffers->staged_axes.items : NULL;
    size_t count = write_points(painter, group, pool, staged + base, axes ? axes + base : NULL),
           next = base + count;
    const mote_keyed *order = sort_into_strands(buffers, staged + base, count, group->count == 1);
    for (size_t i = 0; i < count;) {
        size_t first = next, oldest = base + order[i].value;
        for (; i < count; i++) {
            const mote_sprite *point = &staged[base + order[i].value];
            if (strand_of(point) != strand_of(&staged[oldest]) ||
                owner_of(point) != owner_of(&staged[oldest]))
                break;
            // A parent lends only its place to its trail's tip.
            if (order[i].value >= pool->count && next == first)
                continue;
            staged[next] = order[i].value < pool->count ? *point : staged[next - 1];
            staged[next].position = point->position;
            next += vec3_is_finite(point->position) && isfinite(point->width);
        }
        if (next - first < 2) {
            next = first;
            continue;
        }
        buffers->strips.items[buffers->strips.count++] =
            (mote_keyed){(uint32_t)first, (uint32_t)(next - first)};
        if (axes)
            axes[first] = axes[oldest];
    }
    buffers->staged_sprites.count = next;
}

// The unit vector across a segment, as seen; `fallback` when the segment has no length on screen.
static mote_vec3 side_of(const mote_view *view, const mote_sprite *from, mote_vec3 fallback)
{
    mote_vec3 sight = view->perspective ? vec3_sub(from->position, view->eye) : view->forward;
    // The view of a y-down host is a mirror image.
    if (vec3_dot(vec3_cross(view->right, view->up), view->forward) > 0)
        sight = vec3_scale(sight, -1);
    return vec3_unit(vec3_cross(vec3_sub(from[1].position, from->position), sight), fallback);
}

void mote_add_strip(const mote_painter *painter, mote_batch *batch, mote_keyed strip)
{
    mote_draw_buffers *buffers = painter->buffers;
    const mote_sprite *points = buffers->staged_sprites.items + strip.key;
    mote_vertex *vertices = buffers->vertices.items + buffers->vertices.count;
    uint32_t *indices = buffers->indices.items + buffers->indices.count, count = strip.value;
    mote_vec3 before = {0};
    for (uint32_t i = 0; i + 1 < count && vec3_dot(before, before) == 0; i++)
        before = side_of(painter->view, &points[i], before);
    before = vec3_dot(before, before) > 0 ? before : painter->view->right;
    for (uint32_t i = 0; i < count; i++) {
        mote_vec3 after = i + 1 < count ? side_of(painter->view, &points[i], before) : before;
        // Past a right angle the strip folds over and does not twist, so no mitre exceeds sqrt(2).
        float agreement = vec3_dot(before, after);
        after = agreement < 0 ? vec3_scale(after, -1) : after;
        mote_vec3 reach = vec3_scale(vec3_add(before, after),
                                     fabsf(points[i].width) / (2 + 2 * fabsf(agreement)));
        *vertices++ =
            (mote_vertex){vec3_sub(points[i].position, reach), points[i].frame, 0, points[i].color};
        *vertices++ =
            (mote_vertex){vec3_add(points[i].position, reach), points[i].frame, 1, points[i].color};
        before = after;
    }
    for (uint32_t i = 0, at = (uint32_t)batch->ribbons.vertex_count; i + 1 < count;
         i++, at += 2, indices += 6)
        memcpy(indices, (const uint32_t[6]){at, at + 1, at + 2, at + 2, at + 1, at + 3},
               6 * sizeof *indices);
    batch->ribbons.vertex_count += 2 * (size_t)count;
    batch->ribbons.index_count += 6 * (size_t)(count - 1);
    buffers->vertices.count += 2 * (size_t)count;
    buffers->indices.count += 6 * (size_t)(count - 1);
}
