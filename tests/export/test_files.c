// Whatever goes wrong, no partial file stays and an older output survives.
#include "support.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define OLDER "the older output"

static const struct {
    const char *path, *first_file;
    bool sheet;
} outputs[] = {{"a.apng", "a.apng"},  {"a.gif", "a.gif"},    {"a.webp", "a.webp"},
               {"a.mp4", "a.mp4"},    {"a.webm", "a.webm"},  {"a.mov", "a.mov"},
               {"f%d.png", "f0.png"}, {"f%d.exr", "f1.exr"}, {"s.png", "s.png", true}};

static bool cancel_after_five(void *user, int done, int total)
{
    return done < 5;
}

static void assert_only_older(const char *path)
{
    assert_string_equal(read_file(path).bytes, OLDER);
    assert_int_equal(count_files("."), 1);
    assert_int_equal(remove(path), 0);
}

static void cancelling_changes_nothing(void **state)
{
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        write_text(outputs[i].first_file, OLDER);
        refusal(test_card(30, true),
                (mote_output_desc){outputs[i].path, .sheet = {outputs[i].sheet, .max_side = 64},
                                   .threads = (int)i % 3, .progress = cancel_after_five});
        assert_only_older(outputs[i].first_file);
    }
}

static void running_out_of_room_changes_nothing(void **state)
{
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    (void)signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        mote_clip clip = test_card(10, true);
        mote_output_desc output = {outputs[i].path, .sheet = {outputs[i].sheet}, .threads = 2};
        mote_error error;
        write_text(outputs[i].first_file, OLDER);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){600, usual.rlim_max});
        bool encoded = mote_encode(&clip, &output, NULL, &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(encoded);
        assert_mentions(error.message, "File too large");
        assert_only_older(outputs[i].first_file);
    }
}

static void a_rerun_draws_only_what_is_missing_or_cut_short(void **state)
{
    mote_clip clip = test_card(12, false);
    refusal(clip, (mote_output_desc){"new/f%02d.png", .progress = cancel_after_five});
    assert_int_equal(count_files("new"), 5);
    assert_int_equal(truncate("new/f03.png", 100), 0);
    mote_export_result result;
    assert_true(mote_encode(&clip, &(mote_output_desc){"new/f%02d.png", .skip_existing = true},
                            &result, NULL));
    assert_int_equal(result.skipped, 4);
    assert_int_equal(result.frames, 8);
    assert_same(decode("new/f%02d.png", "rgba"), card_frames(&clip, MOTE_PIXELS_RGBA8));
}

// Encodes with nothing on the PATH but this script, as ffmpeg.
static mote_error fail_with_ffmpeg(const char *script, mote_progress *progress)
{
    if (script) {
        write_text("ffmpeg", script);
        chmod("ffmpeg", 0755);
    }
    char *path = strdup(getenv("PATH"));
    mote_clip clip = test_card(100, true);
    mote_error error;
    write_text("a.mp4", OLDER);
    setenv("PATH", ".", true);
    bool encoded =
        mote_encode(&clip, &(mote_output_desc){"a.mp4", .progress = progress}, NULL, &error);
    setenv("PATH", path, true);
    free(path);
    (void)remove("ffmpeg");
    assert_false(encoded);
    assert_only_older("a.mp4");
    return error;
}

static bool cancel_when_stuck(void *user, int done, int total)
{
    static int last, repeats;
    repeats = done == last ? repeats + 1 : 0;
    last = done;
    return repeats < 8;
}

static void a_missing_or_failing_ffmpeg_gives_cause_and_remedy(void **state)
{
    assert_mentions(fail_with_ffmpeg(NULL, NULL).message, "not on the PATH; install it");
    assert_mentions(fail_with_ffmpeg("#!/bin/sh\necho Unknown encoder >&2; exit 1\n", NULL).message,
                    "(Unknown encoder); check");
    assert_mentions(fail_with_ffmpeg("#!/bin/sh\n/bin/cat >/dev/null; exit 3\n", NULL).message,
                    "ffmpeg failed");
    assert_mentions(fail_with_ffmpeg("#!/bin/sh\n/bin/cat >/dev/null\n", NULL).message,
                    "ffmpeg failed");
    assert_mentions(fail_with_ffmpeg("#!/bin/sh\n/bin/sleep 600\n", cancel_when_stuck).message,
                    "cancelled");
}

static void names_are_only_names(void **state)
{
    const char *names[] = {"-y.mp4",      "pipe:1.mp4", "a b;$(echo x)'\".mp4",
                           "tee:x/a.mp4", "%s%n%x.png", "100%done.png",
                           "%d/a.png"};
    output_of("mkdir tee:x %%d");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        encode(test_card(1, true), (mote_output_desc){names[i]});
        assert_true(read_file(names[i]).size > 100);
    }
    encode(test_card(1, true), (mote_output_desc){"%s 5%% %03d.png"});
    assert_true(read_file("%s 5% 000.png").size > 100);
    assert_int_equal(count_files("."), 8);
}

static void requests_that_cannot_be_met_leave_nothing(void **state)
{
    const struct {
        mote_output_desc output;
        const char *cause;
    } cases[] = {
        {{"a.bmp"}, "unsupported format"},
        {{"a.exr"}, "name a sequence"},
        {{"a.mp4"}, "no alpha"},
        {{"%d-%d.png"}, "more than one"},
        {{"f%d.gif"}, "cannot be a sequence"},
        {{"a.gif", .sheet = {true}}, "sheet.png"},
        {{"a.gif", .depth = 16}, "16 bits"},
        {{"a.gif", .skip_existing = true}, "only a sequence"},
        {{"f%d.png", .first_frame = 4, .end_frame = 8}, "0:4"},
        {{"missing/a.gif"}, "missing/a.gif: No such file"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_mentions(refusal(test_card(4, false), cases[i].output).message, cases[i].cause);
    assert_int_equal(count_files("."), 0);
}

static void saving_keeps_links_permissions_and_pipes(void **state)
{
    struct stat status;
    write_text("private", OLDER);
    assert_true(!chmod("private", 0600) && !symlink("private", "link") && !mkfifo("pipe", 0600));
    assert_true(mote_save_file("link", "new", 3, NULL));
    assert_string_equal(read_file("private").bytes, "new");
    assert_true(!stat("private", &status) && (status.st_mode & 0777) == 0600);
    FILE *reader = fopen("pipe", "r+");
    assert_true(mote_save_file("pipe", "new", 3, NULL));
    assert_true(!stat("pipe", &status) && S_ISFIFO(status.st_mode));
    assert_int_equal(fgetc(reader), 'n');
    assert_int_equal(fclose(reader), 0);
    assert_int_equal(count_files("."), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(cancelling_changes_nothing),
        SCRATCH_TEST(running_out_of_room_changes_nothing),
        SCRATCH_TEST(a_rerun_draws_only_what_is_missing_or_cut_short),
        SCRATCH_TEST(a_missing_or_failing_ffmpeg_gives_cause_and_remedy),
        SCRATCH_TEST(names_are_only_names),
        SCRATCH_TEST(requests_that_cannot_be_met_leave_nothing),
        SCRATCH_TEST(saving_keeps_links_permissions_and_pipes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
