#include "export/sheet.h"

#include <math.h>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#define WIDTHS_TRIED 8
#define WIDTH_STEP 0.05

typedef struct packer {
    const mote_sheet_desc *sheet;
    const mote_cell *cells;
    stbrp_rect *rects;
    stbrp_node *nodes;
    int room; // a page's side, with the padding that its last cells do not need
    int used_width, used_height;
} packer;

static void lay_out_grid(const mote_sheet_desc *sheet, mote_cell *cells, size_t count,
                         mote_page *page)
{
    int across = cell_pitch(sheet, cells->kept.width), down = cell_pitch(sheet, cells->kept.height);
    int room = sheet->max_side + sheet->padding;
    int most_columns = sheet->columns ? sheet->columns : room / across, most_rows = room / down;
    int placed = (int)MOTE_MIN(count, (size_t)most_columns * most_rows);
    int columns = sheet->columns;
    if (!columns) {
        columns = MOTE_MAX((int)ceil(sqrt(placed)), (placed + most_rows - 1) / most_rows);
        columns = MOTE_MIN(columns, most_columns);
    }
    for (int i = 0; i < placed; i++) {
        cells[i].x = i % columns * across + sheet->bleed;
        cells[i].y = i / columns * down + sheet->bleed;
    }
    page->cell_count = (size_t)placed;
    page->width = columns * across - sheet->padding;
    page->height = (placed + columns - 1) / columns * down - sheet->padding;
}

static bool try_packing(packer *pack, size_t count, int width)
{
    for (size_t i = 0; i < count; i++)
        pack->rects[i] = (stbrp_rect){.w = cell_pitch(pack->sheet, pack->cells[i].kept.width),
                                      .h = cell_pitch(pack->sheet, pack->cells[i].kept.height)};
    stbrp_context context;
    stbrp_init_target(&context, width, pack->room, pack->nodes, width);
    stbrp_setup_heuristic(&context, STBRP_HEURISTIC_Skyline_BL_sortHeight);
    if (!stbrp_pack_rects(&context, pack->rects, (int)count))
        return false;
    pack->used_width = pack->used_height = 0;
    for (const stbrp_rect *rect = pack->rects; rect < pack->rects + count; rect++) {
        pack->used_width = MOTE_MAX(pack->used_width, rect->x + rect->w);
        pack->used_height = MOTE_MAX(pack->used_height, rect->y + rect->h);
    }
    return true;
}

static size_t count_that_fits(packer *pack, size_t count)
{
    size_t fits = 1, too_many = count + 1;
    for (size_t tried = count; too_many - fits > 1; tried = (fits + too_many) / 2)
        *(try_packing(pack, tried, pack->room) ? &fits : &too_many) = tried;
    return fits;
}

// Of the widths that make the page about square, the one that wastes least.
static int best_width(packer *pack, size_t count)
{
    double area = 0, least = INFINITY;
    int widest = 0, best = pack->room;
    for (size_t i = 0; i < count; i++) {
        int width = cell_pitch(pack->sheet, pack->cells[i].kept.width);
        area += (double)width * cell_pitch(pack->sheet, pack->cells[i].kept.height);
        widest = MOTE_MAX(widest, width);
    }
    for (int i = 0; i < WIDTHS_TRIED; i++) {
        int width = (int)fmin(fmax(sqrt(area) * (1 + i * WIDTH_STEP), widest), pack->room);
        if (try_packing(pack, count, width) &&
            (double)pack->used_width * pack->used_height < least) {
            least = (double)pack->used_width * pack->used_height;
            best = width;
        }
    }
    return best;
}

static void lay_out_packed(packer *pack, mote_cell *cells, size_t count, mote_page *page)
{
    page->cell_count = count_that_fits(pack, count);
    try_packing(pack, page->cell_count, best_width(pack, page->cell_count));
    for (size_t i = 0; i < page->cell_count; i++) {
        cells[i].x = pack->rects[i].x + pack->sheet->bleed;
        cells[i].y = pack->rects[i].y + pack->sheet->bleed;
    }
    page->width = pack->used_width - pack->sheet->padding;
    page->height = pack->used_height - pack->sheet->padding;
}

bool mote_lay_out_page(const mote_sheet_desc *sheet, mote_cell *cells, size_t count,
                       mote_page *page)
{
    if (!sheet->packed) {
        lay_out_grid(sheet, cells, count, page);
        return true;
    }
    packer pack = {sheet, cells, .room = sheet->max_side + sheet->padding};
    pack.rects = mote_alloc(MOTE_HEAP, count, sizeof *pack.rects);
    pack.nodes = mote_alloc(MOTE_HEAP, (size_t)pack.room, sizeof *pack.nodes);
    bool allocated = pack.rects && pack.nodes;
    if (allocated)
        lay_out_packed(&pack, cells, count, page);
    mote_free(MOTE_HEAP, pack.rects);
    mote_free(MOTE_HEAP, pack.nodes);
    return allocated;
}
