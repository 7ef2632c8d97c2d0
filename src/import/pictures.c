// An emitter's images become one texture, or a sheet of frames.
#include "effect/texture.h"
#include "import/images.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define SHEET_GAP 2
#define MOST_NAMES_TRIED 1000
#define MOST_ASSETS (2 * MOTE_MAX_EMITTERS)

typedef struct sheet_cell {
    mote_bitmap bitmap;
    int x, y;
    bool stands_in;
} sheet_cell;

static bool same_bytes(mote_file a, const void *bytes, size_t size)
{
    return a.size == size && memcmp(a.bytes, bytes, size) == 0;
}

// Whether saving `file` under this name would overwrite something else.
static bool is_taken(mote_importer *importer, const char *name, mote_file file)
{
    const char *destination = importer->desc->destination;
    mote_load_desc load = importer->desc->load;
    load.root = NULL;
    mote_path path;
    mote_file there;
    mote_error cause;
    if (!destination)
        return false;
    if (!mote_asset_path(&load, destination, destination, name, &path, &cause))
        return true;
    if (!mote_file_read(&load, path.chars, MOTE_MAX_ASSET_BYTES, &there, &cause)) {
        if (cause.status == MOTE_ERROR_MEMORY)
            mote_source_out_of_memory(&importer->source);
        return cause.status != MOTE_ERROR_IO;
    }
    bool differs = !same_bytes(there, file.bytes, file.size);
    mote_file_release(&load, &there);
    return differs;
}

// Returns its name, as a value.
static const char *add_asset(mote_importer *importer, const char *stem, const char *extension,
                             mote_file file)
{
    if (!importer->assets)
        importer->assets = mote_importer_alloc(importer, MOST_ASSETS, sizeof *importer->assets);
    for (int number = 1; number <= MOST_NAMES_TRIED && !importer->source.failed; number++) {
        const char *name = number == 1 ? mote_print(importer, "%s.%s", stem, extension)
                                       : mote_print(importer, "%s-%d.%s", stem, number, extension);
        mote_import_asset *asset = importer->assets, *end = asset + importer->asset_count;
        while (asset < end && strcasecmp(asset->name, name) != 0)
            asset++;
        if (asset < end ? !same_bytes(file, asset->bytes, asset->size)
                        : is_taken(importer, name, file))
            continue;
        if (asset == end)
            importer->assets[importer->asset_count++] =
                (mote_import_asset){name, file.bytes, file.size};
        return mote_string_value(importer, asset->name);
    }
    mote_refuse(importer, MOTE_ERROR_IO, "its textures cannot be put beside %.200s",
                importer->desc->destination ? importer->desc->destination : "it");
    return NULL;
}

static const char *add_bitmap(mote_importer *importer, const char *stem, mote_bitmap bitmap)
{
    mote_file png;
    if (!mote_encode_bitmap(importer->arena, bitmap, &png, NULL))
        mote_source_out_of_memory(&importer->source);
    return add_asset(importer, stem, "png", png);
}

static uint8_t *new_pixels(mote_importer *importer, mote_bitmap *bitmap)
{
    uint8_t *pixels =
        mote_count_pixels(importer, *bitmap)
            ? mote_importer_alloc(importer, (size_t)bitmap->width * (size_t)bitmap->height, 4)
            : NULL;
    bitmap->pixels = pixels;
    return pixels;
}

static void copy_shaded(uint8_t *to, const uint8_t *from, size_t count, const double shade[2])
{
    for (size_t i = 0; i < count * 4; i += 4) {
        double factor = from[i + 3] ? 1 + shade[0] + shade[1] * from[i + 3] / 255 : 1;
        for (size_t channel = i; channel < i + 3; channel++)
            to[channel] = (uint8_t)(from[channel] * factor + 0.5);
        to[i + 3] = from[i + 3];
    }
}

static const char *add_texture(mote_importer *importer, const mote_flipbook *book)
{
    const mote_found_image *image = book->frames[0];
    if (image->bitmap.pixels && (book->shade[0] != 0 || book->shade[1] != 0)) {
        mote_bitmap shaded = image->bitmap;
        size_t count = (size_t)shaded.width * (size_t)shaded.height;
        uint8_t *pixels = new_pixels(importer, &shaded);
        if (!pixels)
            return NULL;
        copy_shaded(pixels, image->bitmap.pixels, count, book->shade);
        if (memcmp(pixels, image->bitmap.pixels, count * 4) != 0)
            return add_bitmap(importer, mote_print(importer, "%s-shaded", image->stem), shaded);
    }
    return image->png.bytes ? add_asset(importer, image->stem, "png", image->png)
                            : add_bitmap(importer, image->stem, image->bitmap);
}

// Lays the different images out in rows, towards a square. Returns the size of it all.
static mote_bitmap arrange_cells(mote_importer *importer, const mote_flipbook *book,
                                 sheet_cell *cells)
{
    const mote_texture *glow = NULL;
    double area = 0;
    for (size_t i = 0; i < book->count; i++) {
        sheet_cell *cell = &cells[book->frames[i]->index];
        if (cell->bitmap.pixels)
            continue;
        *cell = (sheet_cell){book->frames[i]->bitmap, .stands_in = !book->frames[i]->bitmap.pixels};
        if (cell->stands_in && !glow &&
            !(glow = mote_texture_of_shape(importer->arena, MOTE_SHAPE_GLOW)))
            mote_source_out_of_memory(&importer->source);
        if (cell->stands_in && glow)
            cell->bitmap = (mote_bitmap){glow->width, glow->height, glow->pixels};
        area += (cell->bitmap.width + SHEET_GAP) * (double)(cell->bitmap.height + SHEET_GAP);
    }
    mote_bitmap sheet = {0};
    int x = 0, y = 0;
    for (sheet_cell *cell = cells; cell < cells + MOTE_MAX_IMAGES; cell++) {
        if (!cell->bitmap.pixels)
            continue;
        if (x && (x >= sqrt(area) || x + cell->bitmap.width > MOTE_MAX_TEXTURE_SIDE)) {
            x = 0;
            y = sheet.height + SHEET_GAP;
        }
        cell->x = x;
        cell->y = y;
        sheet.width = MOTE_MAX(sheet.width, x + cell->bitmap.width);
        sheet.height = MOTE_MAX(sheet.height, y + cell->bitmap.height);
        x += cell->bitmap.width + SHEET_GAP;
    }
    if (sheet.height > MOTE_MAX_TEXTURE_SIDE)
        mote_refuse(importer, MOTE_ERROR_LIMIT,
                    "one emitter's images do not fit in %d by %d pixels", MOTE_MAX_TEXTURE_SIDE,
                    MOTE_MAX_TEXTURE_SIDE);
    return sheet;
}

static const char *add_sheet(mote_importer *importer, const mote_flipbook *book, bool premultiplied)
{
    sheet_cell cells[MOTE_MAX_IMAGES] = {0};
    mote_bitmap sheet = arrange_cells(importer, book, cells);
    uint8_t *pixels = importer->source.failed ? NULL : new_pixels(importer, &sheet);
    if (!pixels)
        return NULL;
    for (const sheet_cell *cell = cells; cell < cells + MOTE_MAX_IMAGES; cell++)
        for (size_t row = 0, width = (size_t)cell->bitmap.width; row < (size_t)cell->bitmap.height;
             row++) {
            uint8_t *to =
                pixels + (((size_t)cell->y + row) * (size_t)sheet.width + (size_t)cell->x) * 4;
            memcpy(to, cell->bitmap.pixels + row * width * 4, width * 4);
            if (cell->stands_in && !premultiplied)
                mote_unpremultiply(to, width);
        }
    const char *stem = mote_print(importer, "%s-sheet", book->frames[0]->stem);
    const char *image = add_bitmap(importer, stem, sheet);
    mote_text text = {importer->arena->allocator};
    mote_text_format(&text, "{\n  \"meta\": { \"image\": %s },\n  \"frames\": [",
                     image ? image : "");
    for (size_t i = 0; i < book->count; i++) {
        const sheet_cell *cell = &cells[book->frames[i]->index];
        mote_text_format(&text,
                         "%s\n    { \"frame\": { \"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d } }",
                         i ? "," : "", cell->x, cell->y, cell->bitmap.width, cell->bitmap.height);
    }
    mote_text_format(&text, "\n  ]\n}\n");
    const char *json = mote_keep_text(importer, &text);
    return add_asset(importer, stem, "json", (mote_file){json, strlen(json)});
}

bool mote_add_frame(mote_importer *importer, mote_flipbook *book, const mote_found_image *image)
{
    if (book->count == MOTE_MAX_FLIPBOOK_FRAMES)
        return mote_refuse(importer, MOTE_ERROR_LIMIT, "an emitter has more than %d frames",
                           MOTE_MAX_FLIPBOOK_FRAMES);
    if (!book->frames)
        book->frames =
            mote_importer_alloc(importer, MOTE_MAX_FLIPBOOK_FRAMES, sizeof *book->frames);
    if (book->frames)
        book->frames[book->count++] = image;
    return !importer->source.failed;
}

void mote_draw_with(mote_importer *importer, mote_emitter_draft *draft, const mote_flipbook *book)
{
    if (importer->source.failed)
        return;
    bool any_found = false, varied = false;
    for (size_t i = 0; i < book->count; i++) {
        any_found |= book->frames[i]->bitmap.pixels != NULL;
        varied |= book->frames[i] != book->frames[0];
    }
    if (!any_found || !varied)
        draft->frame = draft->fps = NULL;
    if (!any_found)
        draft->premultiplied = NULL;
    draft->picture_key = !any_found ? "shape" : varied ? "sheet" : "texture";
    draft->picture = !any_found ? "\"glow\""
                     : varied   ? add_sheet(importer, book, draft->premultiplied)
                                : add_texture(importer, book);
}

static const char *frame_size(mote_importer *importer, const mote_flipbook *book, size_t frame,
                              mote_frame_fit fit)
{
    const mote_found_image *image = book->frames[frame],
                           *unit = fit == MOTE_FIT_EACH_WIDTH ? image : book->frames[0];
    double width = (double)image->width / unit->width,
           height =
               (double)image->height / (fit == MOTE_FIT_FIRST_SIZE ? unit->height : unit->width);
    return width == height ? mote_number_value(importer, width)
                           : mote_pair_value(importer, width, height);
}

const char *mote_frame_size_value(mote_importer *importer, const mote_flipbook *book,
                                  mote_frame_fit fit, const char *frame)
{
    mote_text keys = {importer->arena->allocator};
    const char *size = NULL;
    size_t run_start = 0;
    for (size_t i = 0; i < book->count; i++) {
        if (i && book->frames[i] == book->frames[i - 1])
            continue;
        const char *next = frame_size(importer, book, i, fit);
        if (size && strcmp(next, size) == 0)
            continue;
        if (size && i - 1 > run_start)
            mote_text_format(&keys, ", [%zu, %s]", i - 1, size);
        mote_text_format(&keys, "%s[%zu, %s]", i ? ", " : "[", i, next);
        size = next;
        run_start = i;
    }
    mote_text_append(&keys, "]", 1);
    const char *curve = mote_keep_text(importer, &keys);
    return run_start
               ? MOTE_OBJECT(importer, "curve", curve, "over", mote_string_value(importer, frame))
               : size;
}
