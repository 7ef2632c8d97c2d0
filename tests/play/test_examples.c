// The examples, run as their headers say.
#include "desktop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXAMPLE(name, effect) "'" MOTE_EXAMPLES_DIR "/example_" name "' " effect
#define SHIPPED(name) "'" MOTE_SOURCE_DIR "/examples/" name ".mote.json'"

// Half-transparent green 50 above the instance, over the examples' background of 16, 16, 32.
static void draws_above_the_mouse(const char *command)
{
    enum { BLENDED = 0x088810 };
    write_file(
        "square.mote.json",
        "{\"mote\": 1, \"emitters\": [{\"bursts\": [{\"count\": 1}], \"life\": \"forever\", "
        "\"space\": \"local\", \"position\": [0, 50], \"size\": 20, \"color\": \"#00ff0080\", "
        "\"draw\": {\"shape\": \"square\"}}]}");
    desktop_start(command);
    EVENTUALLY(patch_is_at(desktop_find(BLENDED), 400, 250));
    desktop_move(100, 500);
    EVENTUALLY(patch_is_at(desktop_find(BLENDED), 100, 450));
    assert_int_equal(desktop_find(BLENDED).count, 20 * 20);
}

static void sdl2(void **state)
{
    draws_above_the_mouse(EXAMPLE("sdl2", "square.mote.json"));
}

static void opengl(void **state)
{
    draws_above_the_mouse(EXAMPLE("opengl", "square.mote.json"));
}

// Sparks leave at up to 380 against a gravity of 500, so they rise by at most 144 from row 170.
static void framebuffer(void **state)
{
    static uint8_t rows[240][320 * 3];
    FILE *output = popen(EXAMPLE("framebuffer", SHIPPED("sparks")), "r");
    char header[32];
    assert_string_equal(fgets(header, sizeof header, output), "P6 320 240 255\n");
    assert_int_equal(fread(rows, sizeof rows, 1, output), 1);
    assert_int_equal(pclose(output), 0);
    int top = 0;
    while (top < 240 && memcmp(rows[top], (uint8_t[320 * 3]){0}, sizeof rows[top]) == 0)
        top++;
    assert_in_range(top, 25, 40);
}

static void events(void **state)
{
    assert_int_equal(system(EXAMPLE("events", SHIPPED("shrapnel")) " >out.txt"), 0);
    assert_true(file_has("out.txt", "hit at x 5.00"));
    assert_true(file_has("out.txt", "health 50\n") && !file_has("out.txt", "health 40"));
    assert_true(file_has("out.txt", "finished"));
}

static void rollback(void **state)
{
    FILE *output = popen(EXAMPLE("rollback", SHIPPED("sparks")), "r");
    char theirs[17], guess[17], corrected[17];
    assert_int_equal(
        fscanf(output, "their view %16s our guess %16s rolled back %16s", theirs, guess, corrected),
        3);
    assert_int_equal(pclose(output), 0);
    assert_string_not_equal(guess, theirs);
    assert_string_equal(corrected, theirs);
}

static void effects_are_valid(void **state)
{
    assert_int_equal(system("'" MOTE_COMMAND "' check '" MOTE_SOURCE_DIR "'/examples/*.mote.json"),
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(sdl2, desktop_stop),
        cmocka_unit_test_teardown(opengl, desktop_stop),
        cmocka_unit_test(framebuffer),
        cmocka_unit_test(events),
        cmocka_unit_test(rollback),
        cmocka_unit_test(effects_are_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
