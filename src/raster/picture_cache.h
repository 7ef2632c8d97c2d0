// The packed pictures of the textures that a renderer has drawn lately.
#ifndef MOTE_RASTER_PICTURE_CACHE_H
#define MOTE_RASTER_PICTURE_CACHE_H

#include "raster/picture.h"

typedef struct raster_sheet {
    uint64_t key;
    mote_arena arena;
    raster_picture *pictures; // one for each frame
    bool has_bokeh;
    int idle_renders;
} raster_sheet;

typedef struct raster_picture_cache {
    mote_allocator allocator;
    MOTE_ARRAY(raster_sheet) sheets;
} raster_picture_cache;

// A picture for each of the frames, valid until the cache is next aged.
const raster_picture *mote_picture_cache_find(raster_picture_cache *cache,
                                              const mote_texture *texture, const mote_frame *frames,
                                              int frame_count, bool with_bokeh, mote_error *error);
// Call once a render. Drops what has long gone unused.
void mote_picture_cache_age(raster_picture_cache *cache);
void mote_picture_cache_release(raster_picture_cache *cache);

#endif
