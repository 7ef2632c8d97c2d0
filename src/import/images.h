// Finding the images that a foreign file names or holds, and making textures of them.
#ifndef MOTE_IMPORT_IMAGES_H
#define MOTE_IMPORT_IMAGES_H

#include "import/codecs.h"
#include "import/document.h"

typedef struct mote_found_image {
    const struct mote_found_image *earlier;
    const char *asked_for, *stem;
    int index;          // among the file's images
    int width, height;  // that sizes are worked out from
    mote_bitmap bitmap; // without pixels for the built-in stand-in
    mote_file png;      // the file itself, if that is a PNG
} mote_found_image;

typedef struct mote_image_request {
    const char *name;     // as the file gives it; may be NULL
    const char *embedded; // base64, for when there is no such file; may be NULL
    bool follow_folders;  // also try the whole name as a relative path
} mote_image_request;

// Never NULL: after a warning, a built-in picture stands in for what cannot be had.
const mote_found_image *mote_find_image(mote_importer *importer, mote_image_request request);
// Counts an image that is read or made against the limit.
bool mote_count_pixels(mote_importer *importer, mote_bitmap bitmap);
const char *mote_file_title(mote_importer *importer, const char *path); // without its folder

// ---- pictures.c ----

// The frames of one emitter, and a factor for their colours: 1 + shade[0] + shade[1] * alpha.
typedef struct mote_flipbook {
    const mote_found_image **frames;
    size_t count;
    double shade[2];
} mote_flipbook;

bool mote_add_frame(mote_importer *importer, mote_flipbook *book, const mote_found_image *image);
// Makes the assets, and sets the draft's picture. Set `premultiplied` first.
void mote_draw_with(mote_importer *importer, mote_emitter_draft *draft, const mote_flipbook *book);

typedef enum mote_frame_fit {
    MOTE_FIT_EACH_WIDTH,  // each frame is 1 wide and keeps its proportions
    MOTE_FIT_FIRST_WIDTH, // the first is 1 wide, and the others are to scale
    MOTE_FIT_FIRST_SIZE,  // the first is 1 by 1
} mote_frame_fit;

// A factor for the size. `frame` is an expression for the whole number of the frame shown.
const char *mote_frame_size_value(mote_importer *importer, const mote_flipbook *book,
                                  mote_frame_fit fit, const char *frame);

#endif
