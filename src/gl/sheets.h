// The CPU renderer's pictures of a material, with all their levels, as two OpenGL textures.
//
// The atlas holds every level. The table, MOTE_GL_TABLE_WIDTH texels wide, starts with two texels
// for each picture: (index of its first level, columns, rows of levels, weight) and its mean
// colour. Then come the levels, as (x, y, width, height) in the atlas. The pictures are the frames
// and then, for each frame, its bokeh.
#ifndef MOTE_GL_SHEETS_H
#define MOTE_GL_SHEETS_H

#include "base/memory.h"
#include "gl/functions.h"

#define MOTE_GL_TABLE_WIDTH 1024

typedef struct mote_gl_sheet {
    uint64_t key, last_use;
    bool has_bokeh;
    GLuint textures[2]; // the atlas and the table
    int width, height;  // of the atlas
} mote_gl_sheet;

typedef struct mote_gl_sheets {
    MOTE_ARRAY(mote_gl_sheet) cached;
    size_t budget; // bytes
    uint64_t uses;
} mote_gl_sheets;

// Binds the sheet to texture units 0 and 1. It is valid until the next call.
const mote_gl_sheet *mote_gl_sheet_bind(mote_gl *gl, const mote_material *material, bool with_bokeh,
                                        mote_error *error);
void mote_gl_sheets_release(mote_gl *gl);

// Makes the sheet's textures, on unit 0.
bool mote_gl_sheet_upload(mote_gl *gl, const mote_material *material, mote_gl_sheet *sheet,
                          mote_error *error);

#endif
