// Points as homogeneous samples: (x / z, y / z) from the canvas's centre, with z the depth.
#ifndef MOTE_RASTER_PROJECTION_H
#define MOTE_RASTER_PROJECTION_H

#include "base/vec3.h"
#include "raster/frame.h"

#define FARTHEST_SAMPLE 1e10f
// The filter of "nearest" materials is so narrow that edges are hard.
#define CRISP_FILTER 1e-4f
// A box this many times a disc's radius wide blurs as much as the disc.
#define FILTER_PER_BLUR 1.73f

static inline mote_vec3 direction_in_view(const raster_frame *frame, mote_vec3 direction)
{
    return (mote_vec3){vec3_dot(direction, frame->view.right) * frame->scale,
                       vec3_dot(direction, frame->view.up) * -frame->scale,
                       vec3_dot(direction, frame->view.forward)};
}

static inline mote_vec3 point_in_view(const raster_frame *frame, mote_vec3 point)
{
    return direction_in_view(frame, vec3_sub(point, frame->view.eye));
}

// Fills `out` with the mesh's vertices from `first` to `end` - 1.
void mote_project_ribbons(const raster_frame *frame, const raster_paint *paint, size_t first,
                          size_t end, raster_vertex *out);

#endif
