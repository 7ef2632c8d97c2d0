// Sprite sheets. Frames fill pages in their order, so only about a page of them is ever held.
#ifndef MOTE_EXPORT_SHEET_H
#define MOTE_EXPORT_SHEET_H

#include "base/text.h"
#include "export/job.h"

typedef struct mote_rect {
    int x, y, width, height;
} mote_rect;

typedef struct mote_cell {
    int variant, frame;
    mote_rect kept; // the part of the frame
    int x, y;       // where that lies on its page
    mote_bytes pixels;
} mote_cell;

typedef struct mote_page {
    size_t first_cell, cell_count;
    int width, height;
} mote_page;

// The room that a side of a frame takes: with its bleed, and the padding after it.
static inline int cell_pitch(const mote_sheet_desc *sheet, int side)
{
    return side + 2 * sheet->bleed + sheet->padding;
}

// Places as many of the first cells as fit, of which there must be one, and fills in the page's
// count and size. False when memory is short.
bool mote_lay_out_page(const mote_sheet_desc *sheet, mote_cell *cells, size_t count,
                       mote_page *page);

// NAME.EXTENSION, then NAME-1.EXTENSION and so on. Free it.
char *mote_page_path(const mote_export_job *job, size_t page, const char *extension);
void mote_describe_page(const mote_export_job *job, const mote_cell *cells, const mote_page *pages,
                        size_t page_count, size_t page, mote_text *json);

#endif
