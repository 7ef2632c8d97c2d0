// Every format is read back by ffmpeg.
#include "support.h"

#include <math.h>

// Of both pictures laid over mid grey, in steps of 8 bits.
static double mean_error(blob expected, blob actual)
{
    assert_int_equal(expected.size, actual.size);
    double sum = 0;
    for (size_t i = 0; i < expected.size; i++)
        if (i % 4 < 3)
            sum += abs((expected.bytes[i] - 128) * expected.bytes[i | 3] -
                       (actual.bytes[i] - 128) * actual.bytes[i | 3]);
    return sum / 255 / ((double)expected.size * 3 / 4);
}

static double seconds_in(const char *path)
{
    char *text = (char *)output_of(
                     "ffprobe -v error -show_entries packet=duration_time -of csv=p=0 %s", path)
                     .bytes;
    double sum = 0;
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
        sum += strtod(line, NULL);
    return sum;
}

// ffmpeg reads only still WebP, so webpmux takes the animation apart.
static blob decode_webp(const char *path, int frame_count)
{
    for (int i = 1; i <= frame_count; i++)
        output_of("webpmux -get frame %d %s -o part%d.webp 2>&1", i, path, i);
    return decode("part%d.webp", "rgba");
}

static void png_is_exact_at_both_depths(void **state)
{
    for (int opaque = 0; opaque < 2; opaque++) {
        mote_clip clip = test_card(3, opaque);
        clip.width = 61;
        encode(clip, (mote_output_desc){"f%04d.png"});
        assert_same(decode("f%04d.png", "rgba"), card_frames(&clip, MOTE_PIXELS_RGBA8));
        encode(clip, (mote_output_desc){"deep.apng", .depth = 16});
        assert_same(decode("deep.apng", "rgba64"), card_frames(&clip, MOTE_PIXELS_RGBA16));
    }
}

static bool draw_noise(void *user, int variant, int frame, const mote_image *image,
                       mote_error *error)
{
    uint32_t random = 1;
    for (int i = 0; i < image->width * image->height * 4; i++)
        ((uint8_t *)image->pixels)[i] = (uint8_t)((random = random * 1664525 + 1013904223) >> 24);
    return true;
}

static void png_is_exact_for_noise(void **state)
{
    mote_clip clip = {509, 511, 1, 1, .fps = 30, .draw = draw_noise};
    encode(clip, (mote_output_desc){"still.png"});
    encode(clip, (mote_output_desc){"f%d.png"});
    assert_same(decode("still.png", "rgba"), card_frames(&clip, MOTE_PIXELS_RGBA8));
    assert_same(decode("f0.png", "rgba"), card_frames(&clip, MOTE_PIXELS_RGBA8));
}

static void apng_keeps_frames_and_a_fractional_rate(void **state)
{
    mote_clip clip = test_card(30, false);
    clip.fps = 30000.0 / 1001;
    encode(clip, (mote_output_desc){"a.apng"});
    assert_same(decode("a.apng", "rgba"), card_frames(&clip, MOTE_PIXELS_RGBA8));
    assert_float_equal(seconds_in("a.apng"), 1.001, 0.0005);
}

static void gif_delays_add_up_exactly(void **state)
{
    const int rates[] = {7, 24, 30};
    for (int i = 0; i < 3; i++) {
        mote_clip clip = test_card(2 * rates[i], true);
        clip.fps = rates[i];
        encode(clip, (mote_output_desc){"a.gif"});
        assert_float_equal(seconds_in("a.gif"), 2, 1e-6);
    }
}

static void gif_is_close_and_its_background_exact_and_still(void **state)
{
    mote_clip clip = test_card(30, true);
    encode(clip, (mote_output_desc){"a.gif"});
    blob expected = card_frames(&clip, MOTE_PIXELS_RGBA8), actual = decode("a.gif", "rgba");
    assert_true(mean_error(expected, actual) < 1);
    for (size_t i = 0; i < expected.size; i += 4) {
        if (memcmp(expected.bytes + i, expected.bytes, 4) == 0)
            assert_memory_equal(actual.bytes + i, expected.bytes, 4);
        if (i >= CARD_BYTES && memcmp(expected.bytes + i, expected.bytes + i - CARD_BYTES, 4) == 0)
            assert_memory_equal(actual.bytes + i, actual.bytes + i - CARD_BYTES, 4);
    }
}

static void a_clear_gif_leaves_no_trail(void **state)
{
    mote_clip clip = test_card(10, false);
    encode(clip, (mote_output_desc){"a.gif"});
    blob expected = card_frames(&clip, MOTE_PIXELS_RGBA8), actual = decode("a.gif", "rgba");
    assert_int_equal(expected.size, actual.size);
    for (size_t i = 3; i < expected.size; i += 4)
        if (expected.bytes[i] % 255 == 0)
            assert_int_equal(actual.bytes[i], expected.bytes[i]);
}

static bool draw_grey(void *user, int variant, int frame, const mote_image *image,
                      mote_error *error)
{
    for (int i = 0; i < image->width * image->height; i++)
        ((mote_rgba8 *)image->pixels)[i] = (mote_rgba8){80, 80, 80, 255};
    return true;
}

static void dithering_keeps_the_mean(void **state)
{
    const mote_rgba8 colors[] = {{64, 64, 64}, {128, 128, 128}, {255, 0, 0}};
    encode((mote_clip){16, 16, 1, .fps = 30, .opaque = true, .draw = draw_grey},
           (mote_output_desc){"a.png", .palette = {3, colors}, .dither = MOTE_DITHER_ORDERED});
    blob picture = decode("a.png", "rgba");
    double sum = 0;
    for (size_t i = 0; i < picture.size; i += 4)
        sum += picture.bytes[i];
    // Up to a twenty-fifth of the gap is traded for less grain.
    assert_float_equal(sum / 256, 80, 64 / 25.0);
}

static void pixel_art_has_one_palette_and_hard_edges(void **state)
{
    encode(test_card(12, false), (mote_output_desc){"a.apng", .palette = {5}});
    blob frames = decode("a.apng", "rgba");
    uint32_t seen[7] = {0};
    int count = 1;
    for (size_t i = 0; i < frames.size; i += 4) {
        uint32_t pixel;
        memcpy(&pixel, frames.bytes + i, 4);
        assert_true(pixel == 0 || frames.bytes[i + 3] == 255);
        int at = 0;
        while (at < count && seen[at] != pixel)
            at++;
        seen[at] = pixel;
        count += at == count;
        assert_true(count <= 6);
    }
    assert_int_equal(count, 6);
}

static void webp_is_exact_or_close_and_on_time(void **state)
{
    mote_clip clip = test_card(15, false);
    blob expected = card_frames(&clip, MOTE_PIXELS_RGBA8);
    encode(clip, (mote_output_desc){"exact.webp", .quality = 100});
    assert_same(decode_webp("exact.webp", 15), expected);
    encode(clip, (mote_output_desc){"lossy.webp"});
    blob lossy = decode_webp("lossy.webp", 15);
    assert_true(mean_error(expected, lossy) < 1);
    for (size_t i = 3; i < expected.size; i += 4)
        assert_int_equal(lossy.bytes[i], expected.bytes[i]);
    blob total = output_of("webpinfo lossy.webp | awk '/Duration:/ { n += $2 } END { print n }'");
    assert_string_equal(total.bytes, "500\n");
}

static bool draw_swatches(void *user, int variant, int frame, const mote_image *image,
                          mote_error *error)
{
    // Solid grey, half-clear white, pure light and a colour above white, premultiplied.
    const float swatches[4][4] = {
        {0.5f, 0.5f, 0.5f, 1}, {0.5f, 0.5f, 0.5f, 0.5f}, {0.5f, 0, 0, 0}, {2, 1, 0.001f, 1}};
    assert_true(image->premultiplied);
    for (int y = 0; y < image->height; y++)
        memcpy((float *)image->pixels + y * 16, swatches, sizeof swatches);
    return true;
}

static void exr_is_linear_premultiplied_and_unclamped(void **state)
{
    enum { HEIGHT = 33 }; // two blocks that shrink and a last line that may not
    const float planes[4][4] = {{0.21404f, 0.5f, 0, 1},
                                {0.21404f, 0.5f, 0, 0.001f / 12.92f},
                                {0.21404f, 0.5f, 0.21404f, 4.9538f},
                                {1, 0.5f, 0, 1}};
    for (int depth = 16; depth <= 32; depth += 16) {
        encode((mote_clip){4, HEIGHT, 2, .fps = 30, .draw = draw_swatches},
               (mote_output_desc){"f%d.exr", .depth = depth});
        blob decoded = decode("f%d.exr", "gbrapf32");
        assert_int_equal(decoded.size, sizeof planes * HEIGHT * 2);
        for (size_t i = 0; i < decoded.size / sizeof(float); i++) {
            float expected = planes[i / 4 / HEIGHT % 4][i % 4];
            assert_float_equal(((float *)decoded.bytes)[i], expected,
                               expected * (depth == 16 ? 5e-4 : 3e-5));
        }
    }
}

static void video_keeps_colour_alpha_and_time(void **state)
{
    const char *paths[] = {"a.mp4", "a.webm", "a.mov"};
    for (int i = 0; i < 3; i++) {
        mote_clip clip = test_card(6, i == 0);
        encode(clip, (mote_output_desc){paths[i]});
        assert_true(mean_error(card_frames(&clip, MOTE_PIXELS_RGBA8), decode(paths[i], "rgba")) <
                    2);
        assert_float_equal(seconds_in(paths[i]), 0.2, 0.003);
    }
}

static void an_odd_mp4_grows_by_a_pixel(void **state)
{
    mote_clip clip = test_card(2, true);
    clip.width = 63;
    clip.height = 47;
    encode(clip, (mote_output_desc){"a.mp4"});
    blob frames = decode("a.mp4", "rgba");
    assert_int_equal(frames.size, 2 * CARD_BYTES);
    assert_in_range(frames.bytes[CARD_BYTES - 2], 66, 74); // the backdrop's blue, not black
}

static void a_stream_holds_bare_frames(void **state)
{
    mote_clip clip = test_card(3, false);
    FILE *stream = fopen("raw", "wb");
    encode(clip, (mote_output_desc){.stream = stream});
    assert_int_equal(fclose(stream), 0);
    assert_same(read_file("raw"), card_frames(&clip, MOTE_PIXELS_RGBA8));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(png_is_exact_at_both_depths),
        SCRATCH_TEST(png_is_exact_for_noise),
        SCRATCH_TEST(apng_keeps_frames_and_a_fractional_rate),
        SCRATCH_TEST(gif_delays_add_up_exactly),
        SCRATCH_TEST(gif_is_close_and_its_background_exact_and_still),
        SCRATCH_TEST(a_clear_gif_leaves_no_trail),
        SCRATCH_TEST(dithering_keeps_the_mean),
        SCRATCH_TEST(pixel_art_has_one_palette_and_hard_edges),
        SCRATCH_TEST(webp_is_exact_or_close_and_on_time),
        SCRATCH_TEST(exr_is_linear_premultiplied_and_unclamped),
        SCRATCH_TEST(video_keeps_colour_alpha_and_time),
        SCRATCH_TEST(an_odd_mp4_grows_by_a_pixel),
        SCRATCH_TEST(a_stream_holds_bare_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
