#include "export/sheet.h"

#include "export/bleed.h"
#include "export/names.h"

#include <stdlib.h>
#include <unistd.h>

#define INSPECTED_BYTES 4096

typedef struct sheet_state {
    MOTE_ARRAY(mote_cell) cells;
    MOTE_ARRAY(mote_page) pages;
    size_t placed;       // cells that are on a page
    double waiting_area; // of the others
} sheet_state;

static double cell_area(const mote_sheet_desc *sheet, const mote_cell *cell)
{
    return (double)cell_pitch(sheet, cell->kept.width) * cell_pitch(sheet, cell->kept.height);
}

static bool check_fit(const mote_sheet_desc *sheet, int width, int height, mote_error *error)
{
    int64_t columns = MOTE_MAX(sheet->columns, 1);
    int64_t side = MOTE_MAX(columns * cell_pitch(sheet, width), cell_pitch(sheet, height));
    return side - sheet->padding <= sheet->max_side ||
           mote_fail(error, MOTE_ERROR_LIMIT,
                     "frames of %dx%d need pages of %lld pixels a side, and the largest is %d",
                     width, height, (long long)(side - sheet->padding), sheet->max_side);
}

// The user named the picture and not its JSON, which could well be an effect of the same name.
static bool check_replaceable(const char *path, mote_error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return true;
    char start[INSPECTED_BYTES] = "";
    size_t size = fread(start, 1, sizeof start - 1, file);
    (void)fclose(file);
    return !size || strstr(start, "\"spriteSourceSize\"") ||
           mote_fail(error, MOTE_ERROR_IO,
                     "the sheet would replace %.400s, which is not a sheet; choose another name",
                     path);
}

// A later page replaces only what an earlier sheet wrote, which has its JSON beside it.
static bool check_page_names(const mote_export_job *job, size_t page, mote_error *error)
{
    char *json = mote_page_path(job, page, ".json");
    char *picture = mote_page_path(job, page, mote_file_extension(job->output.path));
    bool free_to_use = json && picture ? check_replaceable(json, error) : mote_fail_memory(error);
    if (free_to_use && json && picture && page && !access(picture, F_OK) && access(json, F_OK))
        free_to_use = check_replaceable(picture, error);
    free(json);
    free(picture);
    return free_to_use;
}

static bool open_sheet(mote_export_job *job, mote_error *error)
{
    const mote_sheet_desc *sheet = &job->output.sheet;
    return (sheet->packed || check_fit(sheet, job->clip.width, job->clip.height, error)) &&
           check_page_names(job, 0, error);
}

static bool bleed_frame(const mote_export_job *job, mote_slot *slot, mote_error *error)
{
    return mote_bleed_colors(job, slot, job->output.sheet.bleed, error);
}

// All that is not zero, since light has no alpha, and a clear rim for filtering to fade into.
static mote_rect find_content(const mote_image *image)
{
    int left = image->width, right = -1, top = image->height, bottom = -1;
    for (int y = 0; y < image->height; y++) {
        const uint32_t *row = (const uint32_t *)image->pixels + (size_t)y * image->width;
        for (int x = 0; x < image->width; x++)
            if (row[x]) {
                left = MOTE_MIN(left, x);
                right = MOTE_MAX(right, x);
                top = MOTE_MIN(top, y);
                bottom = y;
            }
    }
    if (right < 0)
        return (mote_rect){0, 0, 1, 1};
    left = MOTE_MAX(left - 1, 0);
    top = MOTE_MAX(top - 1, 0);
    return (mote_rect){left, top, MOTE_MIN(right + 2, image->width) - left,
                       MOTE_MIN(bottom + 2, image->height) - top};
}

// Repeats the cell's outermost pixels `bleed` times.
static void paint_cell(const mote_image *page, const mote_cell *cell, int bleed)
{
    int width = cell->kept.width, height = cell->kept.height;
    for (int y = -bleed; y < height + bleed; y++) {
        const uint32_t *from = (const uint32_t *)cell->pixels.items +
                               (size_t)MOTE_MAX(0, MOTE_MIN(y, height - 1)) * width;
        uint32_t *to = (uint32_t *)page->pixels + (size_t)(cell->y + y) * page->width + cell->x;
        memcpy(to, from, (size_t)width * sizeof *to);
        for (int x = 1; x <= bleed; x++) {
            to[-x] = from[0];
            to[width - 1 + x] = from[width - 1];
        }
    }
}

static bool save_page(mote_export_job *job, size_t index, mote_slot *slot, mote_error *error)
{
    if (!job->format->still(job, slot, error))
        return false;
    if (index == 0)
        return mote_job_append(job, slot, error);
    char *path = mote_page_path(job, index, mote_file_extension(job->output.path));
    bool saved = check_page_names(job, index, error) &&
                 mote_job_add_file(job, path, slot->encoded.items, slot->encoded.count, error);
    free(path);
    return saved;
}

static bool write_page(mote_export_job *job, mote_error *error)
{
    sheet_state *state = job->state;
    const mote_sheet_desc *sheet = &job->output.sheet;
    mote_cell *cells = state->cells.items + state->placed;
    mote_page page = {state->placed};
    if (!mote_lay_out_page(sheet, cells, state->cells.count - state->placed, &page) ||
        !MOTE_PUSH(MOTE_HEAP, state->pages, page))
        return mote_fail_memory(error);
    mote_slot slot = {
        .image = {NULL, page.width, page.height, .premultiplied = job->output.premultiplied}};
    if (!(slot.image.pixels = mote_alloc_zeroed(MOTE_HEAP, image_size(&slot.image), 1)))
        return mote_fail_memory(error);
    for (size_t i = 0; i < page.cell_count; i++) {
        paint_cell(&slot.image, &cells[i], sheet->bleed);
        bytes_release(&cells[i].pixels);
        state->waiting_area -= cell_area(sheet, &cells[i]);
    }
    state->placed += page.cell_count;
    bool saved = save_page(job, state->pages.count - 1, &slot, error);
    mote_slot_release(&slot);
    return saved;
}

static bool add_cell(mote_export_job *job, mote_slot *slot, mote_error *error)
{
    sheet_state *state = job->state;
    const mote_sheet_desc *sheet = &job->output.sheet;
    const mote_image *image = &slot->image;
    mote_rect kept =
        sheet->packed ? find_content(image) : (mote_rect){0, 0, image->width, image->height};
    if (!check_fit(sheet, kept.width, kept.height, error))
        return false;
    if (!MOTE_PUSH(MOTE_HEAP, state->cells, (mote_cell){slot->variant, slot->frame, kept}))
        return mote_fail_memory(error);
    mote_cell *cell = &state->cells.items[state->cells.count - 1];
    size_t row_size = (size_t)kept.width * 4;
    if (!bytes_extend(&cell->pixels, row_size * kept.height))
        return mote_fail_memory(error);
    for (int y = 0; y < kept.height; y++)
        memcpy(cell->pixels.items + y * row_size,
               (const uint32_t *)image->pixels + (size_t)(kept.y + y) * image->width + kept.x,
               row_size);
    state->waiting_area += cell_area(sheet, cell);
    double room = sheet->max_side + sheet->padding;
    while (state->waiting_area > room * room)
        if (!write_page(job, error))
            return false;
    return true;
}

static bool write_json(mote_export_job *job, size_t page, mote_error *error)
{
    const sheet_state *state = job->state;
    mote_text json = {0};
    mote_describe_page(job, state->cells.items, state->pages.items, state->pages.count, page,
                       &json);
    char *path = mote_page_path(job, page, ".json");
    bool written = json.failed
                       ? mote_fail_memory(error)
                       : mote_job_add_file(job, path, json.chars.items, json.chars.count, error);
    free(path);
    mote_text_release(&json);
    return written;
}

static bool finish_sheet(mote_export_job *job, mote_error *error)
{
    sheet_state *state = job->state;
    while (state->placed < state->cells.count)
        if (!mote_job_goes_on(job, error) || !write_page(job, error))
            return false;
    for (size_t page = 0; page < state->pages.count; page++)
        if (!write_json(job, page, error))
            return false;
    job->result.pages = (int)state->pages.count;
    return true;
}

static void close_sheet(mote_export_job *job)
{
    sheet_state *state = job->state;
    for (size_t i = state->placed; i < state->cells.count; i++)
        bytes_release(&state->cells.items[i].pixels);
    mote_free(MOTE_HEAP, state->cells.items);
    mote_free(MOTE_HEAP, state->pages.items);
}

const mote_writer mote_sheet_writer = {.state_size = sizeof(sheet_state),
                                       .open = open_sheet,
                                       .encode = bleed_frame,
                                       .write = add_cell,
                                       .finish = finish_sheet,
                                       .close = close_sheet};
