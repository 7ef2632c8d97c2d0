#include "support/host.h"
#include "support/pictures.h"
#include "targets.h"

#include <mote/render.h>
#include <mote/scene.h>

#define BUDGET 600
#define SIDE 8

show *start_small(const mote_effect *effect, mote_simd simd)
{
    return start_with(effect,
                      &(mote_world_desc){.system.simd = simd,
                                         .max_particles = BUDGET,
                                         .max_instances = 8,
                                         .raycast = cast_at_floor},
                      NULL);
}

static void check_list(const mote_draw_list *list)
{
    for (size_t index = 0; index < list->batch_count; index++) {
        const mote_batch *batch = &list->batches[index];
        for (size_t i = 0; i < batch->sprite_count; i++)
            assert_true(batch->sprites[i].frame >= 0 &&
                        batch->sprites[i].frame < (float)batch->material->frame_count);
        for (size_t i = 0; i < batch->ribbons.index_count; i++)
            assert_true(batch->ribbons.indices[i] < batch->ribbons.vertex_count);
    }
}

static void render(const show *s, const mote_camera *camera)
{
    uint8_t pixels[SIDE][SIDE][4];
    const mote_draw_list *list = mote_world_draw(s->world, camera);
    check_list(list);
    mote_renderer *renderer =
        mote_renderer_create(&(mote_renderer_desc){.width = SIDE, .height = SIDE}, NULL);
    mote_render(renderer, list, &(mote_render_desc){&mote_effect_scene(s->effect)->look, 0.1},
                &(mote_image){pixels, SIDE, SIDE}, NULL);
    mote_renderer_destroy(renderer);
}

uint64_t work_out(show *s)
{
    const mote_camera deep = {{0, 1, 6}, .fov = 60, .cull_aspect = 1};
    mote_move(s->world, s->instance, vec3_add(V(1, 1), mote_effect_pointer(s->effect, 1)));
    assert_true(mote_world_step(s->world, 0.1));
    mote_trigger(s->world, s->instance, V(0, 1));
    mote_play(s->world, s->effect, NULL);
    assert_true(mote_world_step(s->world, 0.01));
    restore(s, snapshot_of(s));
    assert_true(mote_world_step(s->world, 0.15));
    assert_int_equal(particles(s, ALL_EMITTERS).count, alive(s));
    assert_at_most(alive(s), BUDGET);
    mote_bounds(s->world, WHOLE_WORLD, &(mote_box){0});
    check_list(mote_world_draw(s->world, NULL));
    render(s, &deep);
    return hash_of(s);
}

void work_out_effect(const mote_effect *effect)
{
    if (mote_effect_describe(effect)->prewarm <= 0.2)
        assert_int_equal(work_out(start_small(effect, MOTE_SIMD_BEST)),
                         work_out(start_small(effect, MOTE_SIMD_128)));
}
