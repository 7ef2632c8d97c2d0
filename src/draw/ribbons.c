// Ribbons: points that share an instance and a strand become one strip that faces the camera.
#include "base/vec3.h"
#include "draw/draw.h"

static const mote_ribbon_kernels *ribbon_kernels_of(const mote_painter *painter)
{
    return MOTE_PICK_KERNELS(mote_ribbon_kernels, painter->world->level);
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

// Makes a strip of the joints from `first` to `end`, and returns where the next begins. The points
// from `tips` on are parents, which lend only their place.
static uint32_t *close_strip(mote_sprite *points, size_t tips, uint32_t *first, uint32_t *end)
{
    if (end - first < 2 || *first >= tips)
        return first;
    const uint32_t *lender = end - 1;
    while (*lender >= tips)
        lender--;
    for (const uint32_t *tip = lender + 1; tip < end; tip++) {
        points[*tip].width = points[*lender].width;
        points[*tip].frame = points[*lender].frame;
        points[*tip].color = points[*lender].color;
    }
    *first |= MOTE_STRIP_START;
    return end;
}

// `items` are one instance's points, keyed by strand.
static uint32_t *join_strands(mote_sprite *points, size_t tips, mote_keyed *items,
                              mote_keyed *spare, size_t count, uint32_t *joints)
{
    const mote_keyed *item = mote_sort_keyed(items, spare, count), *end = item + count;
    while (item < end) {
        uint32_t *first = joints;
        for (uint32_t strand = item->key; item < end && item->key == strand; item++)
            *joints++ = item->value;
        joints = close_strip(points, tips, first, joints);
    }
    return joints;
}

// Lists the strips of the points from `base` on, by instance and then by strand.
static uint32_t *join_points(const mote_painter *painter, uint32_t base, uint32_t count,
                             size_t tips, uint32_t *joints)
{
    mote_draw_buffers *buffers = painter->buffers;
    mote_sprite *points = buffers->points.items;
    uint32_t *strands = buffers->spare_joints.items, *owners = joints;
    mote_survey survey = ribbon_kernels_of(painter)->survey(points + base, count, strands, owners);
    if (survey.one_owner && survey.one_strand && survey.all_finite) {
        for (size_t i = 0; i < count; i++)
            joints[i] = base + (uint32_t)i;
        return close_strip(points, tips, joints, joints + count);
    }
    mote_keyed *items = buffers->items.items, *spare = buffers->spare_items.items;
    const uint32_t *keys = survey.one_owner ? strands : owners;
    size_t listed = 0;
    for (uint32_t i = 0; i < count; i++)
        if (survey.all_finite ||
            (vec3_is_finite(points[base + i].position) && isfinite(points[base + i].width)))
            items[listed++] = (mote_keyed){keys[i], base + i};
    if (survey.one_owner)
        return join_strands(points, tips, items, spare, listed, joints);
    mote_keyed *by_owner = mote_sort_keyed(items, spare, listed);
    for (size_t first = 0, end = 0; first < listed; first = end) {
        for (uint32_t owner = by_owner[first].key; end < listed && by_owner[end].key == owner;
             end++)
            by_owner[end].key = strands[by_owner[end].value - base];
        joints = join_strands(points, tips, by_owner + first, by_owner == items ? spare : items,
                              end - first, joints);
    }
    return joints;
}

void mote_stage_ribbons(const mote_painter *painter, mote_group *group, mote_pool *pool,
                        mote_axes *axes)
{
    mote_draw_buffers *buffers = painter->buffers;
    size_t base = buffers->points.count,
           count = write_points(painter, group, pool, buffers->points.items + base, axes);
    buffers->points.count += count;
    uint32_t *end = join_points(painter, (uint32_t)base, (uint32_t)count, base + pool->count,
                                buffers->joints.items + buffers->joints.count);
    buffers->joints.count = (size_t)(end - buffers->joints.items);
}

void mote_add_strips(const mote_painter *painter, mote_batch *batch, uint32_t *joints, size_t count)
{
    mote_draw_buffers *buffers = painter->buffers;
    for (size_t i = count; i < count + MOTE_DRAW_SLACK; i++)
        joints[i] = MOTE_STRIP_START;
    buffers->vertices.count += batch->ribbons.vertex_count = 2 * count;
    buffers->indices.count += batch->ribbons.index_count = ribbon_kernels_of(painter)->write_strips(
        painter->view, buffers->points.items, joints, count, (mote_vertex *)batch->ribbons.vertices,
        (uint32_t *)batch->ribbons.indices);
}
