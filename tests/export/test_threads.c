#include "support.h"

static void bytes_do_not_depend_on_the_thread_count(void **state)
{
    const char *paths[] = {"a.apng", "a.gif", "a.webp", "s.png"};
    for (int i = 0; i < 4; i++) {
        mote_output_desc output = {paths[i], .sheet = {i == 3, i == 3}};
        encode(test_card(40, false), output);
        blob alone = read_file(paths[i]);
        for (output.threads = 2; output.threads < 10; output.threads += 7) {
            encode(test_card(40, false), output);
            assert_same(read_file(paths[i]), alone);
        }
    }
}

typedef struct buffers {
    void *seen[64];
    int count, failing_frame;
} buffers;

static bool note_buffer(void *user, int variant, int frame, const mote_image *image,
                        mote_error *error)
{
    buffers *noted = user;
    int at = 0;
    while (at < noted->count && noted->seen[at] != image->pixels)
        at++;
    assert_true(at < 64);
    noted->seen[at] = memset(image->pixels, frame, CARD_BYTES);
    noted->count += at == noted->count;
    *error = (mote_error){MOTE_ERROR_MEMORY, .message = "the renderer failed"};
    return frame != noted->failing_frame;
}

static void a_few_buffers_serve_any_number_of_frames(void **state)
{
    buffers noted = {.failing_frame = -1};
    encode((mote_clip){CARD_WIDTH, CARD_HEIGHT, 500, .fps = 30, .draw = note_buffer, &noted},
           (mote_output_desc){"a.apng", .threads = 3});
    assert_in_range(noted.count, 2, 4);
}

static void a_failure_to_draw_stops_the_workers(void **state)
{
    buffers noted = {.failing_frame = 20};
    mote_clip clip = {CARD_WIDTH, CARD_HEIGHT, 50, .fps = 30, .draw = note_buffer, &noted};
    assert_string_equal(refusal(clip, (mote_output_desc){"a.webp", .threads = 4}).message,
                        "the renderer failed");
    assert_int_equal(count_files("."), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(bytes_do_not_depend_on_the_thread_count),
        SCRATCH_TEST(a_few_buffers_serve_any_number_of_frames),
        SCRATCH_TEST(a_failure_to_draw_stops_the_workers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
