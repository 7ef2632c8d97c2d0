#include "support.h"

static char *page(const char *name)
{
    return read_file(text(MOTE_SOURCE_DIR "/docs/%s", name), &(size_t){0});
}

TEST(every_snippet_of_the_guide_loads_and_uses_all_its_emitters)
{
    int count = 0;
    for (const char *at = page("effects.md"); (at = strstr(at, "```json"));) {
        set_context("snippet %d", ++count);
        at = strchr(at, '\n');
        mote_error error;
        mote_effect *effect = kept(mote_effect_parse(at, (size_t)(strstr(at, "```") - at),
                                                     EFFECTS "/guide", NULL, &error));
        if (!effect)
            fail_msg("%s", error.message);
        show *s = start_with(effect, NULL, NULL);
        run_to(s, 1.5);
        for (int i = 0; i < mote_effect_describe(effect)->emitter_count; i++)
            assert_true(particles(s, i).count > 0);
    }
    assert_true(count > 0);
}

TEST(the_gallery_shows_every_preset)
{
    const char *gallery = page("gallery.md");
    EACH_PRESET (name) {
        assert_contains(gallery, text("(../effects/%s.mote.json)<br>%s", *name,
                                      mote_effect_describe(preset(*name))->description));
        assert_memory_equal(page(text("images/%s.webp", *name)), "RIFF", 4);
    }
}
