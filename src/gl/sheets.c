// The cache of sheets.
#include "gl/renderer.h"

#include "base/hash.h"

static size_t sheet_bytes(const mote_gl_sheet *sheet)
{
    return (size_t)sheet->width * sheet->height * 4;
}

// Keeps the last sheet, which is about to be drawn, however large it is.
static void drop_unused_sheets(mote_gl *gl)
{
    mote_gl_sheets *sheets = &gl->sheets;
    mote_gl_sheet *items = sheets->cached.items;
    size_t bytes = 0;
    for (size_t i = 0; i < sheets->cached.count; i++)
        bytes += sheet_bytes(&items[i]);
    while (bytes > sheets->budget && sheets->cached.count > 1) {
        size_t last = --sheets->cached.count, oldest = 0;
        for (size_t i = 1; i < last; i++)
            oldest = items[i].last_use < items[oldest].last_use ? i : oldest;
        bytes -= sheet_bytes(&items[oldest]);
        gl->api.DeleteTextures(2, items[oldest].textures);
        items[oldest] = items[last - 1];
        items[last - 1] = items[last];
    }
}

static mote_gl_sheet *find_sheet(mote_gl *gl, const mote_material *material, bool with_bokeh,
                                 mote_error *error)
{
    uint64_t key = mote_hash_bytes(material->texture->id * MOTE_HASH_START, material->frames,
                                   (size_t)material->frame_count * sizeof *material->frames);
    mote_gl_sheets *sheets = &gl->sheets;
    for (size_t i = 0; i < sheets->cached.count; i++) {
        mote_gl_sheet *sheet = &sheets->cached.items[i];
        if (sheet->key == key && (sheet->has_bokeh || !with_bokeh))
            return sheet;
    }
    if (!MOTE_RESERVE(&gl->allocator, sheets->cached, sheets->cached.count + 1)) {
        mote_fail_memory(error);
        return NULL;
    }
    mote_gl_sheet sheet = {.key = key, .has_bokeh = with_bokeh};
    if (!mote_gl_sheet_upload(gl, material, &sheet, error))
        return NULL;
    sheets->cached.items[sheets->cached.count++] = sheet;
    drop_unused_sheets(gl);
    return &sheets->cached.items[sheets->cached.count - 1];
}

const mote_gl_sheet *mote_gl_sheet_bind(mote_gl *gl, const mote_material *material, bool with_bokeh,
                                        mote_error *error)
{
    mote_gl_sheet *sheet = find_sheet(gl, material, with_bokeh, error);
    if (!sheet)
        return NULL;
    sheet->last_use = ++gl->sheets.uses;
    mote_gl_bind_texture(gl, 0, sheet->textures[0], MOTE_GL_SMOOTH);
    mote_gl_bind_texture(gl, 1, sheet->textures[1], MOTE_GL_EXACT);
    return sheet;
}

void mote_gl_sheets_release(mote_gl *gl)
{
    for (size_t i = 0; i < gl->sheets.cached.count; i++)
        gl->api.DeleteTextures(2, gl->sheets.cached.items[i].textures);
    mote_free(&gl->allocator, gl->sheets.cached.items);
}
