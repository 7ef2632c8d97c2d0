// Every preset on both back ends, played as its scene says.
#include "gpu/twins.h"

#include <glob.h>
#include <mote/stage.h>

#define FRAMES 90

static void destroy_stage(void *stage)
{
    mote_stage_destroy(stage);
}

static mote_stage *stage_of(const mote_effect *effect, mote_backend *backend)
{
    mote_error error;
    mote_stage *stage =
        mote_stage_create(effect, &(mote_stage_desc){.world.backend = backend, .seed = 1}, &error);
    if (!stage)
        fail_msg("%s", error.message);
    return defer(destroy_stage, stage);
}

static void compare_preset(const char *name, const mote_effect *effect)
{
    mote_stage *cpu = stage_of(effect, NULL),
               *gpu = stage_of(effect, backend_of(shared_renderer()));
    size_t seen = 0, drawn = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
        assert_true(mote_stage_step(cpu, 1.0 / 60) && mote_stage_step(gpu, 1.0 / 60));
        if (frame != 10 && frame != FRAMES)
            continue;
        seen += assert_same_particles(mote_stage_world(cpu), mote_stage_world(gpu), MILLIMETRE);
        mote_camera camera = mote_stage_camera(cpu);
        picture_difference difference = compare_drawings(
            text("%s-%d", name, frame), mote_stage_world(cpu), mote_stage_world(gpu), &camera);
        drawn += difference.drawn;
        assert_at_most(difference.mean, 1);
    }
    assert_true(seen > 0 && drawn > 0);
}

TEST(nine_presets_in_ten_run_and_match_the_cpu)
{
    glob_t found;
    const char *only = getenv("MOTE_TEST_PRESETS");
    char pattern[1024];
    (void)snprintf(pattern, sizeof pattern, "%s/effects/%s.mote.json", MOTE_SOURCE_DIR,
                   only ? only : "*");
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    size_t supported = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *name = strrchr(found.gl_pathv[i], '/') + 1;
        set_context("%s", name);
        const mote_effect *effect = loaded(found.gl_pathv[i]);
        if (mote_gl_can_simulate(effect, NULL)) {
            compare_preset(name, effect);
            supported++;
        }
        release_all();
    }
    assert_true(10 * supported >= 9 * found.gl_pathc);
    globfree(&found);
}
