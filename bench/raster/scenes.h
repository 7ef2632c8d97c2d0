// The drawing workloads, and the peer that draws some of them too.
#ifndef MOTE_BENCH_RASTER_SCENES_H
#define MOTE_BENCH_RASTER_SCENES_H

#include "base/memory.h"

#include <mote/render.h>

#define SCENE_WIDTH 1920
#define SCENE_HEIGHT 1080

typedef struct scene {
    const char *name;
    bool has_peer;
    enum { BILLBOARDS, PLANES, RIBBONS } geometry;
    int count;
    float smallest, largest; // pixels
    mote_shape shape;
    int texture_side;
    bool full_color, fills_corners;
    mote_blend blend;
    float outline;
    bool perspective, transparent;
    mote_look look;
    int supersample;
    mote_pixel_format format;
} scene;

extern const scene scenes[];
extern const size_t scene_count;

// One unit is a pixel, at the middle distance in perspective. Exits if memory is short.
mote_draw_list build_scene(mote_arena *arena, const scene *recipe);

// False if there is no such driver. It draws on the calling thread alone.
bool llvmpipe_start(void);
void llvmpipe_load(const scene *recipe, const mote_batch *batch);
void llvmpipe_draw(void); // clears, draws and waits
void llvmpipe_read(uint8_t *pixels);

#endif
