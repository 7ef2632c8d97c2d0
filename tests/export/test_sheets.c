#include "support.h"

#include <unistd.h>

typedef struct cell {
    int page, x, y, width, height, left, top;
} cell;

typedef struct sheet {
    cell cells[64];
    int cell_count, page_count;
    int widths[16], heights[16];
    blob pixels[16];
} sheet;

static const char *find(const char *text, const char *key)
{
    assert_mentions(text, key);
    return strstr(text, key) + strlen(key);
}

static int number_after(const char **text, const char *key)
{
    *text = find(*text, key);
    return (int)strtol(*text, NULL, 10);
}

static sheet load_sheet(const char *extension)
{
    sheet read = {0};
    for (char name[32] = "s", path[64];;
         (void)snprintf(name, sizeof name, "s-%d", ++read.page_count)) {
        (void)snprintf(path, sizeof path, "%s.json", name);
        if (access(path, F_OK) != 0)
            return read;
        const char *at = (char *)read_file(path).bytes;
        while (strstr(at, "\"frame\":")) {
            cell *next = &read.cells[read.cell_count++];
            at = find(at, "\"frame\":");
            next->page = read.page_count;
            next->x = number_after(&at, "\"x\":");
            next->y = number_after(&at, "\"y\":");
            next->width = number_after(&at, "\"w\":");
            next->height = number_after(&at, "\"h\":");
            next->left = number_after(&at, "\"spriteSourceSize\": {\"x\":");
            next->top = number_after(&at, "\"y\":");
        }
        read.widths[read.page_count] = number_after(&at, "\"size\": {\"w\":");
        read.heights[read.page_count] = number_after(&at, "\"h\":");
        (void)snprintf(path, sizeof path, "%s.%s", name, extension);
        read.pixels[read.page_count] = decode(path, "rgba");
        assert_int_equal(read.pixels[read.page_count].size,
                         read.widths[read.page_count] * read.heights[read.page_count] * 4);
    }
}

static const uint8_t *pixel_at(const sheet *read, const cell *from, int x, int y)
{
    assert_in_range(from->x + x, 0, read->widths[from->page] - 1);
    assert_in_range(from->y + y, 0, read->heights[from->page] - 1);
    return read->pixels[from->page].bytes +
           ((from->y + y) * read->widths[from->page] + from->x + x) * 4;
}

static void assert_cells_are_frames(const sheet *read, const mote_clip *clip)
{
    blob frames = card_frames(clip, MOTE_PIXELS_RGBA8);
    assert_int_equal(read->cell_count * CARD_BYTES, frames.size);
    for (int i = 0; i < read->cell_count; i++) {
        const cell *from = &read->cells[i];
        uint8_t frame[CARD_HEIGHT][CARD_WIDTH][4] = {0};
        for (int y = 0; y < from->height; y++)
            memcpy(frame[from->top + y][from->left], pixel_at(read, from, 0, y),
                   (size_t)from->width * 4);
        assert_same((blob){frame[0][0], CARD_BYTES},
                    (blob){frames.bytes + i * CARD_BYTES, CARD_BYTES});
    }
}

static void assert_cells_apart(const sheet *read, int gap)
{
    for (const cell *a = read->cells; a < read->cells + read->cell_count; a++)
        for (const cell *b = read->cells; b < a; b++)
            assert_true(a->page != b->page || a->x >= b->x + b->width + gap ||
                        b->x >= a->x + a->width + gap || a->y >= b->y + b->height + gap ||
                        b->y >= a->y + a->height + gap);
}

static void a_grid_reads_across_then_down(void **state)
{
    mote_clip clip = test_card(10, false);
    encode(clip, (mote_output_desc){"s.webp", .sheet = {true, .columns = 4, .padding = 3}});
    sheet read = load_sheet("webp");
    assert_cells_are_frames(&read, &clip);
    assert_int_equal(read.widths[0], 4 * CARD_WIDTH + 3 * 3);
    assert_int_equal(read.heights[0], 3 * CARD_HEIGHT + 2 * 3);
    assert_int_equal(read.cells[6].x, 2 * (CARD_WIDTH + 3));
    assert_int_equal(read.cells[6].y, CARD_HEIGHT + 3);
}

static void packing_loses_no_pixel_and_wastes_little(void **state)
{
    mote_clip clip = test_card(20, false);
    clip.variant_count = 3;
    encode(clip, (mote_output_desc){"s.png", .sheet = {true, .packed = true, .padding = 2}});
    sheet read = load_sheet("png");
    assert_cells_are_frames(&read, &clip);
    assert_cells_apart(&read, 2);
    double used = 0;
    for (int i = 0; i < read.cell_count; i++)
        used += (read.cells[i].width + 2) * (read.cells[i].height + 2);
    assert_true(used > 0.8 * read.widths[0] * read.heights[0]);
    assert_true(used < 0.25 * read.cell_count * CARD_WIDTH * CARD_HEIGHT);
}

static void frames_go_on_over_pages_of_a_largest_size(void **state)
{
    for (int packed = 0; packed < 2; packed++) {
        mote_clip clip = test_card(packed ? 40 : 11, false);
        int side = packed ? 100 : 2 * CARD_WIDTH + 1;
        output_of("rm -f s*");
        encode(clip, (mote_output_desc){"s.png", .sheet = {true, packed, 0, 1, .max_side = side}});
        sheet read = load_sheet("png");
        assert_cells_are_frames(&read, &clip);
        assert_cells_apart(&read, 1);
        assert_in_range(read.page_count, 3, 4);
        for (int page = 0; page < read.page_count; page++)
            assert_true(read.widths[page] <= side && read.heights[page] <= side);
    }
}

static void bleeding_leaves_no_black_beside_an_edge(void **state)
{
    encode(test_card(4, false), (mote_output_desc){"s.png", .sheet = {true, true, .bleed = 2}});
    sheet read = load_sheet("png");
    assert_cells_apart(&read, 4);
    const cell *last = &read.cells[3];
    for (int y = 0; y < last->height; y++)
        for (int x = 0; x < last->width; x++)
            for (int near = 0; pixel_at(&read, last, x, y)[3] && near < 25; near++)
                assert_int_equal(pixel_at(&read, last, x + near % 5 - 2, y + near / 5 - 2)[0], 255);

    encode(test_card(4, true), (mote_output_desc){"s.png", .sheet = {true, .bleed = 2}});
    read = load_sheet("png");
    assert_memory_equal(pixel_at(&read, last, -2, -2), pixel_at(&read, last, 0, 0), 4);
}

static void a_frame_larger_than_a_page_is_refused(void **state)
{
    for (int packed = 0; packed < 2; packed++)
        assert_mentions(
            refusal(test_card(9, false),
                    (mote_output_desc){"s.png", .sheet = {true, packed, .max_side = 24}})
                .message,
            "the largest is 24");
    assert_int_equal(count_files("."), 0);
}

static void only_a_sheet_is_replaced_unasked(void **state)
{
    mote_output_desc output = {"s.png", .sheet = {true, .max_side = CARD_WIDTH}};
    const char *bystanders[] = {"s.json", "s-1.png", "s-1.json"};
    for (int i = 0; i < 3; i++) {
        write_text(bystanders[i], "{\"mote\": 1}");
        assert_mentions(refusal(test_card(2, false), output).message, bystanders[i]);
        assert_string_equal(read_file(bystanders[i]).bytes, "{\"mote\": 1}");
        assert_int_equal(count_files("."), 1);
        assert_int_equal(remove(bystanders[i]), 0);
    }
    encode(test_card(2, false), output);
    encode(test_card(2, true), output);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_grid_reads_across_then_down),
        SCRATCH_TEST(packing_loses_no_pixel_and_wastes_little),
        SCRATCH_TEST(frames_go_on_over_pages_of_a_largest_size),
        SCRATCH_TEST(bleeding_leaves_no_black_beside_an_edge),
        SCRATCH_TEST(a_frame_larger_than_a_page_is_refused),
        SCRATCH_TEST(only_a_sheet_is_replaced_unasked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
