// What is generated from the table of keys.
#include "support/show.h"

static void keep_text(void *kept_text, const char *chars, size_t size)
{
    *(char **)kept_text = text("%.*s", (int)size, chars);
}

TEST(the_reference_page_is_current)
{
    char *page = NULL;
    assert_true(mote_write_reference(keep_text, &page));
    if (strcmp(page, read_file(MOTE_SOURCE_DIR "/docs/reference.md", NULL)) != 0)
        fail_msg("%s", "run: mote reference > docs/reference.md");
}

TEST(an_independent_validator_accepts_the_presets_and_the_frozen_files)
{
    char *schema = NULL;
    assert_true(mote_write_schema(keep_text, &schema));
    FILE *validator = popen("cd '" MOTE_SOURCE_DIR "' && /usr/bin/python3 tests/core/validate.py"
                            " effects/*.mote.json tests/formats/1/*.mote.json",
                            "w");
    assert_non_null(validator);
    assert_true(fputs(schema, validator) >= 0);
    assert_int_equal(pclose(validator), 0);
}

TEST(a_listing_shows_each_program)
{
    char *listing = NULL;
    assert_true(mote_write_programs(loaded(ASSETS "/events.mote.json"), keep_text, &listing));
    const char *const parts[] = {"drop", "spark", "birth", "update", "draw", "ray probe"};
    for (size_t i = 0; i < MOTE_COUNT_OF(parts); i++)
        assert_contains(listing, parts[i]);
}
