// mote play, driven by real input events. One unit is one pixel, and the origin is at 200, 150.
#include "desktop.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>

enum { GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff, ERROR_RED = 0xa01414 };

#define EFFECT(keys) \
    "{\"mote\": 1, \"emitters\": [{\"bursts\": [{\"count\": 1}], \"size\": 20,\n" keys \
    ", \"draw\": {\"shape\": \"square\"}}], \"scene\": {\"size\": [400, 300], \"background\": " \
    "\"#000\", \"camera\": {\"type\": \"orthographic\", \"center\": [0, 0], \"height\": 300}}}"
#define LASTING "\"life\": \"forever\", "
#define GREEN_SQUARE EFFECT(LASTING "\"color\": \"#0f0\"")

static void play(const char *effect, const char *options)
{
    write_file("square.mote.json", effect);
    char command[512];
    (void)snprintf(command, sizeof command, "'%s' play square.mote.json --size 400x300 %s",
                   MOTE_COMMAND, options);
    desktop_start(command);
    EVENTUALLY(desktop_find(GREEN).count == 20 * 20);
}

static void emitter_follows_the_mouse(void **state)
{
    play(EFFECT(LASTING "\"color\": \"#0f0\", \"space\": \"local\""), "");
    assert_true(patch_is_at(desktop_find(GREEN), 200, 150));
    desktop_move(320, 90);
    EVENTUALLY(patch_is_at(desktop_find(GREEN), 320, 90));
    desktop_input("mousemove 0 0");
    EVENTUALLY(patch_is_at(desktop_find(GREEN), 200, 150));
}

static void plays_on_the_gpu(void **state)
{
    play(GREEN_SQUARE, "--backend gpu");
    desktop_move(100, 150);
    desktop_input("click 1");
    EVENTUALLY(desktop_find(GREEN).count == 2 * 20 * 20);
    write_file("square.mote.json", EFFECT(LASTING "\"color\": \"#00f\""));
    EVENTUALLY(desktop_find(BLUE).count == 20 * 20);
    desktop_input("key q");
    assert_int_equal(desktop_finish(), 0);
}

static void click_triggers_there(void **state)
{
    play(GREEN_SQUARE, "");
    desktop_move(100, 150);
    desktop_input("click 1");
    EVENTUALLY(desktop_find(GREEN).count == 2 * 20 * 20);
    assert_true(patch_is_at(desktop_find(GREEN), 150, 150));
}

// 120 pixels are 60 degrees, which halve a distance along x.
static void drag_orbits_and_triggers_nothing(void **state)
{
    play(EFFECT(LASTING "\"color\": \"#0f0\", \"position\": [100, 0]"), "");
    desktop_move(100, 200);
    desktop_input("mousedown 1");
    desktop_move(160, 200);
    desktop_move(220, 200);
    desktop_input("mouseup 1");
    EVENTUALLY(patch_is_at(desktop_find(GREEN), 250, 150));
    patch square = desktop_find(GREEN);
    assert_in_range(square.right - square.left, 17, 20);
}

static void wheel_zooms_and_f_undoes_it(void **state)
{
    play(GREEN_SQUARE, "");
    desktop_move(200, 150);
    desktop_input("click --repeat 5 --delay 5 4"); // 1.15 to the fifth is 2.01
    EVENTUALLY(desktop_find(GREEN).count == 40 * 40);
    desktop_input("key f");
    EVENTUALLY(desktop_find(GREEN).count == 20 * 20);
}

static void pauses_steps_and_restarts(void **state)
{
    play(EFFECT(LASTING "\"color\": \"#0f0\", \"velocity\": [600, 0]"), "--paused");
    desktop_input("key period period period");
    EVENTUALLY(desktop_title_has("paused at 0.050 s"));
    EVENTUALLY(patch_is_at(desktop_find(GREEN), 230, 150));
    desktop_input("key space");
    EVENTUALLY(!desktop_title_has("paused") && desktop_find(GREEN).count == 0);
    desktop_input("key space r");
    EVENTUALLY(desktop_title_has("paused at 0.000 s"));
    EVENTUALLY(patch_is_at(desktop_find(GREEN), 200, 150));
}

static void turns_to_presets_and_back(void **state)
{
    play(GREEN_SQUARE, "");
    desktop_input("key n");
    EVENTUALLY(!desktop_title_has("square"));
    desktop_input("key p");
    EVENTUALLY(desktop_title_has("square") && desktop_find(GREEN).count == 20 * 20);
}

static void shows_text_until_it_is_hidden(void **state)
{
    play(GREEN_SQUARE, "");
    patch text = desktop_find(WHITE);
    assert_true(text.count > 500 && text.top < 20 && text.bottom > 280);
    desktop_input("key h");
    EVENTUALLY(desktop_find(WHITE).count == 0);
    desktop_input("key q");
    assert_int_equal(desktop_finish(), 0);
}

static void screenshot_is_the_picture_without_text_and_replaces_nothing(void **state)
{
    write_file("square-1.png", "mine");
    (void)remove("square-2.png");
    play(EFFECT(LASTING "\"color\": \"#0f0\", \"position\": [0, 100]"), "");
    desktop_input("key s");
    EVENTUALLY(file_has("out.txt", "square-2.png\n"));
    assert_true(file_has("square-1.png", "mine"));
    int width = 0, height = 0;
    uint8_t *pixels = stbi_load("square-2.png", &width, &height, NULL, 4);
    assert_true(pixels && width == 400 && height == 300);
    for (int i = 0; i < width * height; i++) {
        bool inside = i % width >= 190 && i % width < 210 && i / width >= 40 && i / width < 60;
        assert_memory_equal(pixels + i * 4, ((uint8_t[]){0, inside ? 255 : 0, 0, 255}), 4);
    }
    stbi_image_free(pixels);
}

static void save_reloads_and_a_broken_one_shows_its_error(void **state)
{
    play(GREEN_SQUARE, "");
    write_file("square.mote.json", EFFECT(LASTING "\"color\": \"#00f\"")); // of the same size
    EVENTUALLY(desktop_find(BLUE).count == 20 * 20 && desktop_find(ERROR_RED).count == 0);

    write_file("square.mote.json", EFFECT("\"c\xc3\xb6lor\": \"#0f0\""));
    EVENTUALLY(file_has("err.txt", "square.mote.json:2:1") && desktop_find(ERROR_RED).count > 1000);
    assert_int_equal(desktop_find(BLUE).count, 20 * 20);

    write_file("saved.tmp", GREEN_SQUARE); // as editors do that save by renaming
    assert_int_equal(rename("saved.tmp", "square.mote.json"), 0);
    EVENTUALLY(desktop_find(GREEN).count == 20 * 20 && desktop_find(ERROR_RED).count == 0);
}

static void says_when_there_is_no_display(void **state)
{
    int status =
        system("env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER=x11,offscreen '" MOTE_COMMAND
               "' play '" MOTE_SOURCE_DIR "/examples/sparks.mote.json' 2>err.txt");
    assert_int_equal(WEXITSTATUS(status), 1);
    assert_true(file_has("err.txt", "no display"));
}

#define TEST(name) cmocka_unit_test_teardown(name, desktop_stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(emitter_follows_the_mouse),
        TEST(click_triggers_there),
        TEST(plays_on_the_gpu),
        TEST(drag_orbits_and_triggers_nothing),
        TEST(wheel_zooms_and_f_undoes_it),
        TEST(pauses_steps_and_restarts),
        TEST(turns_to_presets_and_back),
        TEST(shows_text_until_it_is_hidden),
        TEST(screenshot_is_the_picture_without_text_and_replaces_nothing),
        TEST(save_reloads_and_a_broken_one_shows_its_error),
        TEST(says_when_there_is_no_display),
    };
    int failures = cmocka_run_group_tests_name("CPU renderer", tests, NULL, NULL);
    setenv("force_gl_renderer", "a graphics card", 1); // Mesa's setting for what it calls itself
    return failures + cmocka_run_group_tests_name("OpenGL renderer", tests, NULL, NULL);
}
