// Flipbooks from TexturePacker JSON. Renderers take whole, upright frames of one texture, so frames
// that are trimmed, rotated or on several pages are unpacked into a grid.
#include "base/error.h"
#include "compile/lowering.h"
#include "effect/texture.h"

typedef struct sheet_box {
    int x, y, width, height;
} sheet_box;

typedef struct sheet_cell {
    const mote_texture *page;
    sheet_box box;    // on the page; its size is that before rotation
    sheet_box kept;   // where that lies in the whole frame, and the whole frame's size
    bool rotated;     // a quarter turn clockwise
    const char *name; // NULL in a list, which has an order of its own
} sheet_cell;

typedef struct sheet_reader {
    mote_build *build;
    mote_arena pages; // their pixels and JSON
    MOTE_ARRAY(sheet_cell) cells;
    mote_sheet *sheet;
} sheet_reader;

static double number_in(const mote_json *object, const char *key, double otherwise)
{
    const mote_json *json = mote_json_get(object, key);
    return json && json->type <= MOTE_JSON_NUMBER ? json->number : otherwise;
}

// Negative if it is no length that a texture could have.
static int pixels_in(const mote_json *object, const char *key, int otherwise)
{
    double number = number_in(object, key, otherwise);
    return number >= 0 && number <= MOTE_MAX_TEXTURE_SIDE ? (int)number : -1;
}

static bool lies_within(int start, int length, int room)
{
    return start >= 0 && length > 0 && start + length <= room;
}

static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9')
        count++;
    return count;
}

// As text, but a number with fewer digits comes first.
static bool is_named_before(const char *a, const char *b)
{
    for (size_t in_number = 0;; a++, b++, in_number -= in_number > 0) {
        if (!in_number && count_digits(a) && count_digits(b)) {
            in_number = count_digits(a);
            if (in_number != count_digits(b))
                return in_number < count_digits(b);
        }
        if (*a != *b || !*a)
            return (unsigned char)*a < (unsigned char)*b;
    }
}

static bool insert_cell(sheet_reader *reader, sheet_cell cell)
{
    if (!MOTE_PUSH(&reader->build->scratch.allocator, reader->cells, cell))
        return false;
    sheet_cell *cells = reader->cells.items;
    size_t low = 0, high = reader->cells.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (cell.name && cells[middle].name && is_named_before(cell.name, cells[middle].name))
            high = middle;
        else
            low = middle + 1;
    }
    memmove(cells + low + 1, cells + low, (reader->cells.count - 1 - low) * sizeof cell);
    cells[low] = cell;
    return true;
}

static bool read_cell(sheet_reader *reader, mote_source *source, const mote_json *json,
                      const mote_texture *page)
{
    const mote_json *frame = mote_json_get(json, "frame"),
                    *kept = mote_json_get(json, "spriteSourceSize"),
                    *whole = mote_json_get(json, "sourceSize");
    sheet_box box = {pixels_in(frame, "x", -1), pixels_in(frame, "y", -1),
                     pixels_in(frame, "w", -1), pixels_in(frame, "h", -1)};
    sheet_cell cell = {page,
                       box,
                       {pixels_in(kept, "x", 0), pixels_in(kept, "y", 0),
                        pixels_in(whole, "w", box.width), pixels_in(whole, "h", box.height)},
                       number_in(json, "rotated", 0) != 0,
                       json->key};
    if (!lies_within(box.x, cell.rotated ? box.height : box.width, page->width) ||
        !lies_within(box.y, cell.rotated ? box.width : box.height, page->height))
        return mote_fail_at(source, MOTE_ERROR_INVALID, json->offset,
                            "this needs a \"frame\" with x, y, w and h inside the image");
    if (!lies_within(cell.kept.x, box.width, cell.kept.width) ||
        !lies_within(cell.kept.y, box.height, cell.kept.height))
        return mote_fail_at(source, MOTE_ERROR_INVALID, json->offset,
                            "this frame does not lie inside its \"sourceSize\"");
    if (reader->cells.count == MOTE_MAX_FLIPBOOK_FRAMES)
        return mote_fail_at(source, MOTE_ERROR_LIMIT, json->offset,
                            "a flipbook has at most %d frames", MOTE_MAX_FLIPBOOK_FRAMES);
    return insert_cell(reader, cell) || mote_source_out_of_memory(source);
}

// What holds for the whole sheet is taken from its first page.
static void read_sheet_facts(mote_sheet *sheet, const mote_json *first_frame, const mote_json *meta)
{
    const mote_json *pivot = mote_json_get(first_frame, "pivot");
    pivot = pivot ? pivot : mote_json_get(first_frame, "anchor");
    sheet->pivot[0] = (float)number_in(pivot, "x", 0.5) - 0.5f;
    sheet->pivot[1] = 0.5f - (float)number_in(pivot, "y", 0.5);
    sheet->variant_count = MOTE_MAX(pixels_in(meta, "variants", 1), 1);
}

static bool read_cells(sheet_reader *reader, mote_source *source, const mote_json *root)
{
    const mote_json *list = mote_json_get(root, "frames"), *meta = mote_json_get(root, "meta");
    const mote_json *image = mote_json_get(meta, "image");
    if (!list || !list->count || !image || !image->string)
        return mote_fail_at(source, MOTE_ERROR_INVALID, 0,
                            "a sheet needs \"frames\" and \"meta\": {\"image\": ...}");
    if (!reader->cells.count)
        read_sheet_facts(reader->sheet, list->first, meta);
    mote_build *build = reader->build;
    mote_path path;
    const mote_texture *page =
        mote_asset_path(build->desc, build->path, source->name, image->string, &path, source->error)
            ? mote_decode_texture_file(build, &reader->pages, path.chars,
                                       reader->sheet->premultiplied ||
                                           number_in(meta, "premultipliedAlpha", 0) != 0,
                                       source->error)
            : NULL;
    MOTE_EACH_CHILD (json, page ? list : NULL)
        if (!read_cell(reader, source, json, page))
            return false;
    return page != NULL;
}

// Its JSON, or NULL.
static const mote_json *read_page(sheet_reader *reader, const char *path, mote_error *cause)
{
    mote_build *build = reader->build;
    mote_file file;
    if (!mote_file_read(build->desc, path, MOTE_MAX_FILE_BYTES, &file, cause))
        return NULL;
    mote_source source = {path, file.bytes, file.size, cause};
    const mote_json *root = mote_json_parse(&source, &reader->pages);
    bool read = root && read_cells(reader, &source, root);
    mote_file_release(build->desc, &file);
    return read ? root : NULL;
}

static bool read_pages(sheet_reader *reader, mote_error *cause)
{
    mote_build *build = reader->build;
    const char *first = reader->sheet->path;
    const mote_json *root = read_page(reader, first, cause);
    MOTE_EACH_CHILD (name, mote_json_get(mote_json_get(root, "meta"), "related_multi_packs")) {
        mote_path path;
        if (!name->string)
            return mote_fail(cause, MOTE_ERROR_INVALID,
                             "%s: \"related_multi_packs\" must list file names", first);
        if (!mote_asset_path(build->desc, build->path, first, name->string, &path, cause) ||
            !read_page(reader, path.chars, cause))
            return false;
    }
    return root != NULL;
}

static mote_frame frame_of_box(const mote_texture *texture, sheet_box box)
{
    float width = (float)texture->width, height = (float)texture->height;
    return (mote_frame){(float)box.x / width, (float)box.y / height,
                        (float)(box.x + box.width) / width, (float)(box.y + box.height) / height};
}

// `corner` is that of the whole frame.
static void unpack_cell(const sheet_cell *cell, uint8_t *corner, size_t stride)
{
    sheet_box box = cell->box;
    for (int y = 0; y < box.height; y++) {
        uint8_t *to = corner + (size_t)(cell->kept.y + y) * stride + (size_t)cell->kept.x * 4;
        for (int x = 0; x < box.width; x++, to += 4) {
            size_t column = (size_t)box.x + (size_t)(cell->rotated ? box.height - 1 - y : x);
            size_t row = (size_t)box.y + (size_t)(cell->rotated ? x : y);
            memcpy(to, cell->page->pixels + (row * (size_t)cell->page->width + column) * 4, 4);
        }
    }
}

static bool unpack_cells(sheet_reader *reader, mote_frame *frames, mote_error *cause)
{
    mote_build *build = reader->build;
    int count = (int)reader->cells.count, width = 1, height = 1;
    for (int i = 0; i < count; i++) {
        width = MOTE_MAX(width, reader->cells.items[i].kept.width);
        height = MOTE_MAX(height, reader->cells.items[i].kept.height);
    }
    int most_rows = MOTE_MAX_TEXTURE_SIDE / height;
    int columns = MOTE_MIN((int)ceilf(sqrtf((float)count)), MOTE_MAX_TEXTURE_SIDE / width);
    columns = MOTE_MAX(MOTE_MAX(columns, 1), (count + most_rows - 1) / most_rows);
    if (columns * width > MOTE_MAX_TEXTURE_SIDE)
        return mote_fail(cause, MOTE_ERROR_LIMIT,
                         "%s: %d frames of %dx%d do not fit a texture of %d pixels a side; "
                         "export fewer or smaller ones",
                         reader->sheet->path, count, width, height, MOTE_MAX_TEXTURE_SIDE);
    mote_texture grid = {.width = columns * width,
                         .height = (count + columns - 1) / columns * height};
    if (!mote_count_texels(build, &grid, cause))
        return false;
    size_t stride = (size_t)grid.width * 4;
    uint8_t *pixels = mote_arena_alloc(&build->effect->arena, (size_t)grid.height, stride);
    if (!pixels)
        return mote_fail_memory(cause);
    for (int i = 0; i < count; i++) {
        const sheet_cell *cell = &reader->cells.items[i];
        sheet_box box = {i % columns * width, i / columns * height, cell->kept.width,
                         cell->kept.height};
        unpack_cell(cell, pixels + (size_t)box.y * stride + (size_t)box.x * 4, stride);
        frames[i] = frame_of_box(&grid, box);
    }
    grid.pixels = pixels;
    grid.id = mote_texture_id(&grid);
    reader->sheet->texture = mote_arena_copy(&build->effect->arena, &grid, 1, sizeof grid);
    return reader->sheet->texture || mote_fail_memory(cause);
}

static bool keep_page(sheet_reader *reader, mote_frame *frames, mote_error *cause)
{
    mote_arena *arena = &reader->build->effect->arena;
    mote_texture page = *reader->cells.items->page;
    for (size_t i = 0; i < reader->cells.count; i++)
        frames[i] = frame_of_box(&page, reader->cells.items[i].box);
    page.pixels = mote_arena_copy(arena, page.pixels, (size_t)page.width * (size_t)page.height, 4);
    reader->sheet->texture = mote_arena_copy(arena, &page, 1, sizeof page);
    return (page.pixels && reader->sheet->texture) || mote_fail_memory(cause);
}

static bool make_frames(sheet_reader *reader, mote_error *cause)
{
    mote_sheet *sheet = reader->sheet;
    const sheet_cell *cells = reader->cells.items;
    size_t count = reader->cells.count;
    mote_frame *frames = mote_arena_alloc(&reader->build->effect->arena, count, sizeof *frames);
    if (!frames || !cells)
        return mote_fail_memory(cause);
    sheet->frames = frames;
    sheet->frame_count = (int)count;
    sheet->aspect = (float)cells->kept.height / (float)cells->kept.width;
    if (sheet->frame_count % sheet->variant_count)
        sheet->variant_count = 1;
    for (const sheet_cell *cell = cells; cell < cells + count; cell++)
        if (cell->page != cells->page || cell->rotated || cell->box.width < cell->kept.width ||
            cell->box.height < cell->kept.height)
            return unpack_cells(reader, frames, cause);
    return keep_page(reader, frames, cause);
}

const mote_sheet *mote_load_sheet(mote_build *build, const char *name, bool premultiplied,
                                  mote_error *cause)
{
    mote_path path;
    if (!mote_asset_path(build->desc, build->path, build->path, name, &path, cause))
        return NULL;
    for (const mote_sheet *sheet = build->sheets; sheet; sheet = sheet->earlier)
        if (sheet->premultiplied == premultiplied && strcmp(sheet->path, path.chars) == 0)
            return sheet;
    mote_sheet fresh = {build->sheets,
                        mote_arena_string(&build->scratch, path.chars, strlen(path.chars)),
                        premultiplied};
    mote_sheet *sheet = mote_arena_copy(&build->scratch, &fresh, 1, sizeof fresh);
    sheet_reader reader = {build, {build->scratch.allocator}, .sheet = sheet};
    bool loaded = sheet && fresh.path ? read_pages(&reader, cause) && make_frames(&reader, cause)
                                      : mote_fail_memory(cause);
    mote_free(&build->scratch.allocator, reader.cells.items);
    mote_arena_release(&reader.pages);
    return loaded ? (build->sheets = sheet) : NULL;
}
