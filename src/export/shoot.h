// Filming a stage frame by frame. A frame that is passed over takes the same steps as one that is
// drawn, so each picture depends on its number alone.
#ifndef MOTE_EXPORT_SHOOT_H
#define MOTE_EXPORT_SHOOT_H

#include <mote/export.h>

typedef struct mote_shoot {
    // Filled in by the caller.
    mote_stage *stage;
    const mote_scene *scene;
    mote_look look;
    uint32_t seed;
    double start, fps;
    mote_progress *progress; // for run-ups, which must be cancellable too
    void *user;

    mote_renderer *renderer;
    float pixel_scale;
    bool rolling;
    int variant, next_frame;
    int done, total; // the last progress that was reported
} mote_shoot;

bool mote_shoot_open(mote_shoot *shoot, const mote_renderer_desc *desc, mote_error *error);
void mote_shoot_close(mote_shoot *shoot);

// A clip's `draw` and an output's `progress`, for a mote_shoot.
bool mote_shoot_frame(void *user, int variant, int frame, const mote_image *image,
                      mote_error *error);
mote_progress mote_shoot_progress;

// How long a mark stays visible on the canvas: 0 when that is cleared, infinite if it never fades.
double mote_canvas_memory(const mote_look *look);

#endif
