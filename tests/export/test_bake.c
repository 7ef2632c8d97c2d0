// Effects, baked: alpha, loops, defaults and ranges of frames.
#include "support.h"

#include <math.h>

#define SIDE 64
#define FRAME_BYTES ((size_t)SIDE * SIDE * 4)
// One unit is one pixel.
#define EFFECT(emitters, scene) \
    "{\"mote\": 1, \"emitters\": [" emitters "], \"scene\": {\"size\": [64, 64], " scene "}}"
#define FIXED_VIEW "\"camera\": {\"type\": \"orthographic\", \"height\": 64}"
#define ONE "\"bursts\": [{\"count\": 1}], "
#define SQUARE(x, color, blend) \
    "{" ONE "\"position\": [" #x ", 12], \"size\": 20, \"color\": " color \
    ", \"draw\": {\"type\": \"sprite\", \"shape\": \"square\", \"blend\": \"" blend "\"}}"
#define FOUNTAIN \
    "{\"rate\": 40, \"life\": {\"random\": [0.5, 1]}, \"spread\": 180, \"speed\": 25, \"size\": 4}"

static bool try_bake(const char *text, mote_bake_desc desc, mote_error *error)
{
    mote_effect *effect = mote_effect_parse(text, strlen(text), "test.mote.json", NULL, error);
    if (!effect)
        fail_msg("%s", error->message);
    bool baked = mote_bake(effect, &desc, NULL, error);
    mote_effect_free(effect);
    return baked;
}

// Gives the frames of the desc's file, or else of a raw stream.
static blob bake(const char *text, mote_bake_desc desc)
{
    mote_error error;
    FILE *stream = desc.output.stream = desc.output.path ? NULL : fopen("raw", "wb");
    if (!try_bake(text, desc, &error))
        fail_msg("%s", error.message);
    assert_true(!stream || fclose(stream) == 0);
    return stream ? read_file("raw") : decode(desc.output.path, "rgba");
}

static mote_bake_desc still_at(double time)
{
    return (mote_bake_desc){.output.path = "still.png", .has_start = true, time, .still = true};
}

static blob frames_of(blob all, size_t first, size_t count)
{
    assert_true((first + count) * FRAME_BYTES <= all.size);
    return (blob){all.bytes + first * FRAME_BYTES, count * FRAME_BYTES};
}

static void assert_pixel(blob picture, int x, int y, mote_rgba8 expected)
{
    const uint8_t *pixel = picture.bytes + (size_t)((SIDE / 2 - y) * SIDE + SIDE / 2 + x) * 4;
    for (int c = 0; c < 4; c++)
        assert_float_equal(pixel[c], ((uint8_t *)&expected)[c], 1);
}

static double coverage(blob frame)
{
    double sum = 0;
    for (size_t i = 3; i < frame.size; i += 4)
        sum += frame.bytes[i] / 255.0;
    return sum;
}

static double mean_difference(blob a, blob b)
{
    double sum = 0;
    for (size_t i = 0; i < a.size; i++)
        sum += abs(a.bytes[i] - b.bytes[i]);
    return sum / (double)a.size;
}

static void straight_alpha_has_no_dark_fringes(void **state)
{
    const char *text = EFFECT(
        SQUARE(-6, "[1, 1, 1, 0.5]", "alpha") "," SQUARE(
            6.3, "[1, 1, 1, 0.5]",
            "alpha") ",{" ONE
                     "\"position\": [0, -16], \"size\": 25, \"draw\": {\"type\": \"sprite\", \"shape\": \"glow\"}}",
        FIXED_VIEW);
    mote_bake_desc desc = still_at(0.5);
    for (desc.supersample = 1; desc.supersample <= 3; desc.supersample += 2) {
        blob picture = bake(text, desc);
        assert_pixel(picture, -12, 12, (mote_rgba8){255, 255, 255, 128});
        assert_pixel(picture, 0, 12, (mote_rgba8){255, 255, 255, 191});
        for (size_t i = 0; i < picture.size; i++)
            if (i % 4 < 3)
                assert_true(255 - (255 - picture.bytes[i]) * picture.bytes[i | 3] / 255.0 >= 254);
    }
}

static void assert_composites_to(blob layer, bool premultiplied, int backdrop, blob direct)
{
    for (size_t i = 0; i < layer.size; i++) {
        double alpha = layer.bytes[i | 3] / 255.0;
        double color = layer.bytes[i] * (premultiplied ? 1 : alpha) + backdrop * (1 - alpha);
        if (i % 4 < 3)
            assert_float_equal(fmin(color, 255), direct.bytes[i], 2);
    }
}

static void added_light_survives_a_clear_background(void **state)
{
    const char *text =
        EFFECT(SQUARE(-6, "[0.3, 0.3, 0.3, 0.6]", "alpha") "," SQUARE(6, "\"#804000\"", "add"),
               FIXED_VIEW);
    mote_bake_desc desc = still_at(0.5);
    blob straight = bake(text, desc);
    desc.output.premultiplied = true;
    blob premultiplied = bake(text, desc);
    assert_pixel(straight, 12, 12, (mote_rgba8){255, 128, 0, 128});
    assert_pixel(premultiplied, 12, 12, (mote_rgba8){128, 64, 0, 0});
    const int greys[] = {0, 128, 255};
    for (int i = 0; i < 3; i++) {
        float grey = (float)greys[i] / 255;
        desc.background = &(mote_color){grey, grey, grey, 1};
        blob direct = bake(text, desc);
        assert_composites_to(premultiplied, true, greys[i], direct);
        if (greys[i] == 0)
            assert_composites_to(straight, false, 0, direct);
    }
}

#define LIVELY \
    "{\"rate\": 7.3, \"life\": {\"random\": [1, 3]}, \"spread\": 180, \"speed\": 6, \"size\": 4," \
    " \"forces\": [{\"type\": \"noise\", \"strength\": 10, \"frequency\": 0.05, \"speed\": 0.7}]," \
    " \"events\": [{\"on\": \"death\", \"emit\": \"bits\", \"count\": 5}," \
    "              {\"on\": \"timer\", \"every\": 0.07, \"emit\": \"trail\"}]}," \
    "{\"name\": \"bits\", \"life\": 0.6, \"spread\": 180, \"speed\": 12, \"size\": 2}," \
    "{\"name\": \"trail\", \"life\": 0.5, \"size\": 1.5, \"color\": \"red\"," \
    " \"draw\": {\"type\": \"ribbon\"}}"

// Frame 60 of a loop of 60, by the stage and the renderer alone, some periods later still.
static blob draw_after_whole_periods(const char *text)
{
    static uint8_t pixels[FRAME_BYTES];
    mote_effect *effect = mote_effect_parse(text, strlen(text), NULL, NULL, NULL);
    mote_stage *stage = mote_stage_create(effect, &(mote_stage_desc){.period = 2}, NULL);
    mote_renderer *renderer =
        mote_renderer_create(&(mote_renderer_desc){.width = SIDE, .height = SIDE}, NULL);
    assert_true(mote_stage_seek(stage, 14));
    assert_true(mote_render(renderer, mote_stage_draw(stage),
                            &(mote_render_desc){&mote_effect_scene(effect)->look},
                            &(mote_image){pixels, SIDE, SIDE}, NULL));
    mote_renderer_destroy(renderer);
    mote_stage_destroy(stage);
    mote_effect_free(effect);
    return (blob){pixels, sizeof pixels};
}

static void a_loop_with_noise_children_and_ribbons_has_no_seam(void **state)
{
    const char *text = EFFECT(LIVELY, "\"background\": \"black\", " FIXED_VIEW);
    blob frames = bake(text, (mote_bake_desc){.duration = 2, .loop = true});
    assert_int_equal(frames.size, 60 * FRAME_BYTES);
    blob next = draw_after_whole_periods(text);
    for (size_t i = 0; i < FRAME_BYTES; i++)
        assert_float_equal(next.bytes[i], frames.bytes[i], 1);
    double largest = 0;
    for (size_t i = 1; i < 60; i++)
        largest =
            fmax(largest, mean_difference(frames_of(frames, i - 1, 1), frames_of(frames, i, 1)));
    double seam = mean_difference(frames_of(frames, 59, 1), frames_of(frames, 0, 1));
    assert_true(seam > 0 && seam <= 1.1 * largest);
}

static void an_effect_that_cannot_loop_says_why(void **state)
{
    const char *cases[][2] = {
        {EFFECT("{\"rate\": 5, \"life\": \"forever\", \"spread\": 180, \"speed\": 1}", FIXED_VIEW),
         "live forever"},
        {EFFECT(FOUNTAIN, "\"persist\": true"), "never cleared"},
    };
    for (int i = 0; i < 2; i++) {
        mote_error error;
        assert_false(
            try_bake(cases[i][0], (mote_bake_desc){.output.path = "a.gif", .loop = true}, &error));
        assert_mentions(error.message, cases[i][1]);
    }
    assert_int_equal(count_files("."), 0);
}

static void a_one_shot_runs_to_its_end_inside_the_frame(void **state)
{
    blob frames =
        bake(EFFECT("{\"bursts\": [{\"count\": 60}], \"life\": 1.49, \"position\": [900, 0],"
                    " \"spread\": 180, \"speed\": 100, \"size\": 20}",
                    ""),
             (mote_bake_desc){0});
    assert_int_equal(frames.size, 45 * FRAME_BYTES);
    assert_true(coverage(frames_of(frames, 44, 1)) > 100);
    for (size_t i = 0; i < frames.size / 4; i++)
        if (i % SIDE % (SIDE - 1) == 0 || i / SIDE % SIDE % (SIDE - 1) == 0)
            assert_int_equal(frames.bytes[i * 4 + 3], 0);
}

// The margin is 8%, whatever the pivot, the hidden particles and the kind of camera.
static void the_frame_fits_what_shows(void **state)
{
#define SHOWN_AND_HIDDEN \
    "{" ONE "\"size\": 5, \"draw\": {\"shape\": \"square\", \"pivot\": [0.5, -0.5]}}," \
    "{" ONE "\"position\": [90, 0], \"alpha\": 0}"
    const char *texts[] = {
        EFFECT(SHOWN_AND_HIDDEN, ""),
        EFFECT(SHOWN_AND_HIDDEN, "\"camera\": {\"type\": \"perspective\", \"target\": [0, 1]}")};
    for (int i = 0; i < 2; i++)
        assert_float_equal(sqrt(coverage(bake(texts[i], still_at(0.5)))), SIDE / 1.08, 0.1);
}

static void an_endless_effect_starts_full_but_a_still_is_on_time(void **state)
{
    // Squares of 4 pixels, 6 apart, five at a time.
    const char *text = EFFECT("{\"rate\": 5, \"life\": 0.999, \"velocity\": [30, 0], \"size\": 4,"
                              " \"draw\": {\"type\": \"sprite\", \"shape\": \"square\"}}",
                              FIXED_VIEW);
    assert_float_equal(coverage(frames_of(bake(text, (mote_bake_desc){0}), 0, 1)), 5 * 16, 1);
    blob still = bake(text, still_at(0.3));
    assert_float_equal(coverage(still), 2 * 16, 1);
    assert_pixel(still, 10, 0, (mote_rgba8){255, 255, 255, 255});
    assert_pixel(still, 11, 0, (mote_rgba8){0});
}

static void the_default_background_suits_the_format(void **state)
{
    const char *paths[] = {"a.png", "a.apng", "a.gif", "a.mp4"};
    for (int i = 0; i < 4; i++)
        assert_pixel(bake(EFFECT(SQUARE(0, "\"red\"", "alpha"), FIXED_VIEW),
                          (mote_bake_desc){.output.path = paths[i]}),
                     -30, -30, (mote_rgba8){0, 0, 0, i < 2 ? 0 : 255});
}

static void motion_blur_spans_the_shutter_about_the_frame(void **state)
{
    // 24 pixels in the half of a frame that is exposed, so a 6 pixel square covers a quarter.
    blob still =
        bake(EFFECT("{" ONE "\"position\": [-144, 0], \"velocity\": [1440, 0], \"size\": 6,"
                    " \"draw\": {\"type\": \"sprite\", \"shape\": \"square\"}}",
                    "\"motion_blur\": {\"shutter\": 0.5, \"samples\": 24}, " FIXED_VIEW),
             still_at(0.1));
    assert_pixel(still, -8, 0, (mote_rgba8){255, 255, 255, 64});
    assert_pixel(still, 7, 0, (mote_rgba8){255, 255, 255, 64});
    assert_pixel(still, 16, 0, (mote_rgba8){0});
}

static void a_canvas_fades_at_its_rate_under_motion_blur(void **state)
{
    blob frames = bake(EFFECT("{" ONE "\"life\": 0.1, \"size\": 20}",
                              "\"fade\": 1, \"motion_blur\": {\"samples\": 4}, " FIXED_VIEW),
                       (mote_bake_desc){.duration = 1.5});
    assert_float_equal(coverage(frames_of(frames, 40, 1)) / coverage(frames_of(frames, 10, 1)),
                       exp(-1), 0.01);
}

static void a_range_has_the_bytes_of_a_whole_run(void **state)
{
    const char *texts[] = {EFFECT(LIVELY, "\"motion_blur\": {\"samples\": 3}"),
                           EFFECT(FOUNTAIN, "\"persist\": true"),
                           EFFECT(FOUNTAIN, "\"fade\": 8, \"motion_blur\": {\"samples\": 2}")};
    for (int i = 0; i < 3; i++) {
        mote_bake_desc desc = {.duration = 1, .loop = i == 2, .output.palette = {i == 0 ? 8 : 0}};
        blob whole = bake(texts[i], desc);
        assert_true(mean_difference(frames_of(whole, 17, 1), frames_of(whole, 18, 1)) > 0);
        desc.output.first_frame = 17;
        desc.output.end_frame = 22;
        desc.stage.world.system.threads = 3;
        assert_same(bake(texts[i], desc), frames_of(whole, 17, 5));
    }
}

static void variants_are_the_following_seeds(void **state)
{
    const char *text = EFFECT(FOUNTAIN, FIXED_VIEW);
    mote_bake_desc desc = {.stage.seed = 6, .duration = 0.1};
    blob sixth = bake(text, desc);
    desc.stage.seed = 5;
    desc.variant_count = 2;
    desc.output = (mote_output_desc){"s.png", .sheet = {true, .columns = 1}};
    blob sheet = bake(text, desc);
    assert_same(frames_of(sheet, 3, 3), sixth);
    assert_true(mean_difference(frames_of(sheet, 0, 3), sixth) > 1);
}

#define FLIPBOOK(count) \
    "{\"bursts\": [{\"count\": " #count "}], \"life\": 0.2, \"size\": 64," \
    " \"draw\": {\"type\": \"sprite\", \"sheet\": \"s.json\"}}"
// The effect's origin is not in the middle, and the frame is not square.
#define ASIDE "\"camera\": {\"type\": \"orthographic\", \"center\": [6, -4], \"height\": 48}"

static void every_kind_of_sheet_plays_back_as_a_flipbook(void **state)
{
    const mote_sheet_desc sheets[] = {{true},
                                      {true, .padding = 2, .bleed = 1},
                                      {true, .max_side = 130},
                                      {true, .packed = true, .padding = 2, .bleed = 1},
                                      {true, .packed = true, .max_side = 100}};
    mote_bake_desc desc = {.stage = {.width = 64, .height = 48}, .duration = 0.2}, replay = desc;
    replay.has_start = true;
    replay.start = 0.01;
    for (int premultiplied = 0; premultiplied < 2; premultiplied++) {
        desc.output = replay.output = (mote_output_desc){.premultiplied = true};
        blob frames = bake(EFFECT(FOUNTAIN, ASIDE), desc);
        for (size_t i = 0; i < sizeof sheets / sizeof *sheets; i++) {
            desc.output =
                (mote_output_desc){"s.png", .premultiplied = premultiplied, .sheet = sheets[i]};
            assert_true(try_bake(EFFECT(FOUNTAIN, ASIDE), desc, NULL));
            blob replayed = bake(EFFECT(FLIPBOOK(1), ASIDE), replay);
            assert_int_equal(replayed.size, frames.size);
            for (size_t at = 0; at < frames.size; at++)
                assert_float_equal(replayed.bytes[at], frames.bytes[at], 2);
        }
    }
}

static void each_particle_of_a_flipbook_plays_one_variant(void **state)
{
    mote_bake_desc desc = {
        .output = {"s.png", .sheet = {true}}, .duration = 0.2, .variant_count = 3};
    assert_true(try_bake(EFFECT(FOUNTAIN, FIXED_VIEW), desc, NULL));
    const char *text = EFFECT(FLIPBOOK(90), FIXED_VIEW);
    mote_effect *effect = mote_effect_parse(text, strlen(text), "a.mote.json", NULL, NULL);
    mote_stage *stage = mote_stage_create(effect, NULL, NULL);
    float first[90];
    int takers[3] = {0};
    for (int frame = 0; frame < 6; frame++) {
        assert_true(mote_stage_step(stage, frame ? 1 / 30.0 : 0.01));
        const mote_sprite *sprites = mote_stage_draw(stage)->batches->sprites;
        for (int i = 0; i < 90; i++) {
            if (frame == 0)
                takers[(int)(first[i] = sprites[i].frame) / 6]++;
            assert_true(fmodf(first[i], 6) == 0 && sprites[i].frame == first[i] + (float)frame);
        }
    }
    assert_true(takers[0] > 15 && takers[1] > 15 && takers[2] > 15);
    mote_stage_destroy(stage);
    mote_effect_free(effect);
}

// TexturePacker turns a frame clockwise, and gives its size as it was before.
static void a_rotated_frame_is_turned_back(void **state)
{
    mote_bake_desc desc = still_at(0.1);
    desc.output.path = "s.png";
    bake(EFFECT(SQUARE(12, "\"red\"", "alpha"), FIXED_VIEW), desc);
    const char *json = "{\"frames\": [{\"frame\": {\"x\": 32, \"y\": 0, \"w\": 64, \"h\": 32},"
                       " \"rotated\": true}], \"meta\": {\"image\": \"s.png\"}}";
    assert_true(mote_save_file("s.json", json, strlen(json), NULL));
    blob picture = bake(EFFECT(FLIPBOOK(1), FIXED_VIEW), still_at(0.1));
    assert_float_equal(coverage(picture), 400, 1);
    assert_pixel(picture, -20, -12, (mote_rgba8){255, 0, 0, 255});
    assert_pixel(picture, -20, 10, (mote_rgba8){0});
}

static void named_frames_play_in_the_order_of_their_numbers(void **state)
{
    mote_bake_desc desc = still_at(0.1);
    desc.output.path = "s.png";
    bake(EFFECT(FOUNTAIN, FIXED_VIEW), desc);
#define NAMED(name, x) "\"" name "\": {\"frame\": {\"x\": " #x ", \"y\": 0, \"w\": 8, \"h\": 8}},"
    const char *json = "{\"meta\": {\"image\": \"s.png\"}, \"frames\": {" NAMED("b1", 24)
        NAMED("a10", 16) NAMED("a2", 0) NAMED("a9", 8) "}}";
    assert_true(mote_save_file("s.json", json, strlen(json), NULL));
    const char *text = EFFECT(FLIPBOOK(1), FIXED_VIEW);
    mote_effect *effect = mote_effect_parse(text, strlen(text), "a.mote.json", NULL, NULL);
    mote_stage *stage = mote_stage_create(effect, NULL, NULL);
    assert_true(mote_stage_step(stage, 0.1));
    for (int i = 0; i < 4; i++)
        assert_true(mote_stage_draw(stage)->batches->material->frames[i].u0 == (float)i / 8);
    mote_stage_destroy(stage);
    mote_effect_free(effect);
}

static void a_sheet_without_a_size_has_one_page(void **state)
{
    const char *text =
        "{\"mote\": 1, \"emitters\": [" FOUNTAIN "], \"scene\": {\"size\": [4000, 20]}}";
    mote_effect *effect = mote_effect_parse(text, strlen(text), NULL, NULL, NULL);
    mote_bake_desc desc = {.output = {"s.png", .sheet = {true, .columns = 4}}, .duration = 0.2};
    mote_export_result result;
    assert_true(mote_bake(effect, &desc, &result, NULL));
    assert_true(result.pages == 1 && result.width == 8192 / 4 && result.height == 10);
    mote_effect_free(effect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(straight_alpha_has_no_dark_fringes),
        SCRATCH_TEST(added_light_survives_a_clear_background),
        SCRATCH_TEST(a_loop_with_noise_children_and_ribbons_has_no_seam),
        SCRATCH_TEST(an_effect_that_cannot_loop_says_why),
        SCRATCH_TEST(a_one_shot_runs_to_its_end_inside_the_frame),
        SCRATCH_TEST(the_frame_fits_what_shows),
        SCRATCH_TEST(an_endless_effect_starts_full_but_a_still_is_on_time),
        SCRATCH_TEST(the_default_background_suits_the_format),
        SCRATCH_TEST(motion_blur_spans_the_shutter_about_the_frame),
        SCRATCH_TEST(a_canvas_fades_at_its_rate_under_motion_blur),
        SCRATCH_TEST(a_range_has_the_bytes_of_a_whole_run),
        SCRATCH_TEST(variants_are_the_following_seeds),
        SCRATCH_TEST(every_kind_of_sheet_plays_back_as_a_flipbook),
        SCRATCH_TEST(each_particle_of_a_flipbook_plays_one_variant),
        SCRATCH_TEST(a_rotated_frame_is_turned_back),
        SCRATCH_TEST(named_frames_play_in_the_order_of_their_numbers),
        SCRATCH_TEST(a_sheet_without_a_size_has_one_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
