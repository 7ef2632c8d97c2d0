// Fingers, which Xvfb has none of: the events that SDL makes of them go straight to the controls.
#include "desktop.h"
#include "play/controls.h"

// The window's own player reads files, which these tests have no use for.
void play_restart(play_player *player)
{
    fail();
}

void play_turn(play_player *player, int direction)
{
    fail();
}

static play_player player;
static play_controls controls;
static mote_effect *effect;

static int start(void **state)
{
    static const char text[] =
        "{\"mote\": 1, \"emitters\": [{\"bursts\": [{\"count\": 1}], \"life\": 99}], \"scene\": {\"size\": "
        "[400, 300], \"camera\": {\"type\": \"orthographic\", \"center\": [0, 0], \"height\": 300}}}";
    effect = mote_effect_parse(text, sizeof text - 1, NULL, NULL, NULL);
    player = (play_player){.stage = mote_stage_create(effect, &(mote_stage_desc){.seed = 1}, NULL),
                           .width = 400,
                           .height = 300};
    controls = (play_controls){0};
    return !player.stage;
}

static int finish(void **state)
{
    mote_stage_destroy(player.stage);
    mote_effect_free(effect);
    return 0;
}

static void touch(bool down, int x, int y)
{
    const SDL_MouseButtonEvent button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                         .which = SDL_TOUCH_MOUSEID,
                                         .button = SDL_BUTTON_LEFT,
                                         .state = down,
                                         .x = x,
                                         .y = y};
    play_handle(&controls, &player, &(SDL_Event){.button = button});
}

static void slide(int x, int y)
{
    const SDL_MouseMotionEvent motion = {
        .type = SDL_MOUSEMOTION, .which = SDL_TOUCH_MOUSEID, .x = x, .y = y};
    play_handle(&controls, &player, &(SDL_Event){.motion = motion});
}

static void pinch(float x, float spread)
{
    const SDL_MultiGestureEvent gesture = {
        .type = SDL_MULTIGESTURE, .dDist = spread, .x = x, .y = 0.5f, .numFingers = 2};
    play_handle(&controls, &player, &(SDL_Event){.mgesture = gesture});
}

static size_t settle(void)
{
    mote_stage_ease(player.stage, 60);
    mote_stage_step(player.stage, 0.1);
    return mote_world_stats(mote_stage_world(player.stage)).particles;
}

static void one_finger_leads_the_emitter_and_a_tap_triggers(void **state)
{
    touch(true, 200, 150);
    slide(300, 100);
    touch(false, 300, 100);
    assert_int_equal(settle(), 1);
    assert_float_equal(mote_stage_pointer(player.stage).x, 100, 0.01);
    assert_float_equal(mote_stage_pointer(player.stage).y, 50, 0.01);
    touch(true, 50, 50);
    touch(false, 50, 50);
    assert_int_equal(settle(), 2);
}

// A quarter of the window is 100 pixels, and so 50 degrees.
static void two_fingers_orbit_and_zoom(void **state)
{
    touch(true, 200, 150);
    pinch(0.5f, 0);
    slide(300, 150);
    pinch(0.75f, 0.15f);
    touch(false, 300, 150);
    assert_int_equal(settle(), 1);
    mote_view view = mote_stage_draw(player.stage)->view;
    assert_float_equal(view.forward.z, -0.6428, 0.001);
    assert_float_equal(view.half_height, 75, 0.01);
    assert_float_equal(mote_stage_pointer(player.stage).x, 0, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(one_finger_leads_the_emitter_and_a_tap_triggers, start,
                                        finish),
        cmocka_unit_test_setup_teardown(two_fingers_orbit_and_zoom, start, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
