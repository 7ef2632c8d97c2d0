// What holds for every file of effects/.
#include "support.h"

static char *all_presets(void)
{
    char *all = "";
    EACH_PRESET (name)
        all = text("%s%s", all, read_file(text(EFFECTS "/%s.mote.json", *name), &(size_t){0}));
    return all;
}

static uint64_t history(const mote_effect *effect, const mote_param_value *param)
{
    show *s = start_with(effect, NULL, &(mote_play_desc){.params = param, .param_count = !!param});
    s->hertz = 30;
    uint64_t digest = 0;
    for (int quarter = 1; quarter <= 14; quarter++) {
        run_to(s, quarter / 4.0);
        digest = digest * 31 + hash_of(s);
    }
    mote_kill(s->world, s->instance);
    return digest;
}

TEST(each_is_described_and_each_of_its_params_does_something)
{
    EACH_PRESET (name) {
        const mote_effect *effect = preset(*name);
        const mote_effect_info *info = mote_effect_describe(effect);
        assert_true(strlen(info->description) > 10 && info->param_count > 0);
        uint64_t usual = history(effect, NULL);
        for (const mote_param_info *p = info->params; p < info->params + info->param_count; p++) {
            set_context("%s: %s", *name, p->name);
            assert_true(strlen(p->help) > 0);
            mote_param_value other = {p->name, {0.1f, 0.2f, 0.3f, 1}};
            if (p->type == MOTE_PARAM_NUMBER) {
                assert_true(p->min <= p->value[0] && p->value[0] <= p->max && isfinite(p->max));
                other.value[0] = p->value[0] > p->min ? p->min : p->max;
            }
            assert_true(history(effect, &other) != usual);
        }
    }
}

TEST(each_shows_something_in_its_scene_and_stays_finite)
{
    EACH_PRESET (name) {
        const mote_effect *effect = preset(*name);
        const mote_scene *scene = mote_effect_scene(effect);
        mote_stage *stage = stage_of(effect);
        mote_timing timing = mote_stage_timing(stage);
        assert_true(mote_stage_seek(stage, timing.one_shot ? timing.duration * 0.35 : 4.1));
        EACH_PARTICLE (p, particles(&(show){.world = mote_stage_world(stage)}, ALL_EMITTERS))
            assert_true(vec3_is_finite(p->position) && isfinite(p->width + p->color.a));
        mote_camera camera = mote_stage_camera(stage);
        const mote_rgba8 *with = scene_pixels(effect, mote_stage_draw(stage));
        const mote_rgba8 *without = scene_pixels(effect, mote_world_draw(world_of(NULL), &camera));
        int changed = 0;
        for (int i = 0; i < scene->width * scene->height; i++)
            changed += abs(with[i].r - without[i].r) + abs(with[i].b - without[i].b) > 30;
        assert_true(changed > (scene->look.persist ? 10 : 200));
    }
}

TEST(every_texture_is_used)
{
    const char *all = all_presets();
    for (char **name = names_in(EFFECTS "/textures", ".png"); *name; name++) {
        set_context("%s", *name);
        assert_non_null(strstr(all, text("textures/%s.png", *name)));
    }
}

TEST(a_streak_in_perspective_ends_where_its_particle_was)
{
    show *s = start(EMITTER(BURST(1) "'position': [3, 0, -12], 'velocity': [0, 0, 20], 'size': 0.1,"
                                     "'draw': {'stretch': 0.5}"));
    run_to(s, 0.5);
    mote_sprite streak = mote_world_draw(s->world, &(mote_camera){.fov = 90})->batches->sprites[0];
    // It is now at depth 2, where its start at depth 12 appears at x = 3 * 2 / 12.
    assert_near(streak.position.x - streak.height / 2, 0.5 - 0.05, 1e-3);
    assert_near(streak.position.x + streak.height / 2, 3 + 0.05, 1e-3);
}
