// A test card to encode, a scratch folder, and decoding by programs that share no code with mote.
#ifndef MOTE_TESTS_EXPORT_SUPPORT_H
#define MOTE_TESTS_EXPORT_SUPPORT_H

#include <mote/export.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define CARD_WIDTH 64
#define CARD_HEIGHT 48
#define CARD_BYTES ((size_t)CARD_WIDTH * CARD_HEIGHT * 4)

// Each test runs in an empty folder of its own.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
#define SCRATCH_TEST(test) \
    cmocka_unit_test_setup_teardown(test, enter_scratch_folder, leave_scratch_folder)

// Bytes with a zero after them. They last until the end of the test.
typedef struct blob {
    uint8_t *bytes;
    size_t size;
} blob;

blob read_file(const char *path);
void write_text(const char *path, const char *text);
int count_files(const char *folder); // hidden ones too
// What a shell command prints. It must succeed.
__attribute__((format(printf, 1, 2))) blob output_of(const char *format, ...);
blob decode(const char *path, const char *pixel_format); // all frames, by ffmpeg
void assert_same(blob a, blob b);
void assert_mentions(const char *text, const char *part);

// A soft disc of graded colour that moves and grows, on a clear or a dark blue background.
mote_clip test_card(int frame_count, bool opaque);
blob card_frames(const mote_clip *clip, mote_pixel_format format); // of every variant
void encode(mote_clip clip, mote_output_desc output);              // must succeed
mote_error refusal(mote_clip clip, mote_output_desc output);       // must fail

#endif
