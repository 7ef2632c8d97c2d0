// Baking effects into pictures, sprite sheets and video. The optional library mote_export; POSIX.
//
// An output appears whole or not at all, and an older one survives a failure or a cancellation.
// The one exception serves reruns: a sequence that replaces nothing keeps its finished frames.
#ifndef MOTE_EXPORT_H
#define MOTE_EXPORT_H

#include <mote/render.h>
#include <mote/stage.h>

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MOTE_MAX_FRAMES 1000000
#define MOTE_MAX_FPS 1000
#define MOTE_MAX_VARIANTS 256
#define MOTE_MAX_COLORS 255
#define MOTE_MAX_SHEET_GAP 64

// Replaces a file all at once, keeping its permissions and any symbolic link to it.
MOTE_API bool mote_save_file(const char *path, const void *bytes, size_t size, mote_error *error);

// ---- Outputs ------------------------------------------------------------------------------------

// Called often, on the calling thread, and also while `done` stands still. False cancels.
typedef bool mote_progress(void *user, int done, int total);
// Called for each file before it is written, on any thread but one at a time. False fails the
// export with that error.
typedef bool mote_approval(void *user, const char *path, mote_error *error);

// Pages NAME.png, NAME-1.png, ..., each with TexturePacker JSON beside it.
typedef struct mote_sheet_desc {
    bool enabled;
    bool packed;  // trim each frame and pack them tightly; else a grid
    int columns;  // of a grid; default: about square
    int padding;  // empty pixels between frames
    int bleed;    // pixels by which colour spreads into clear pixels and past a frame's edges
    int max_side; // of a page; default 8192
} mote_sheet_desc;

// Pixel art: one small palette for all frames, and pixels that are either solid or clear.
typedef struct mote_palette_desc {
    int color_count;          // 0: off
    const mote_rgba8 *colors; // NULL: the best `color_count` for these frames
} mote_palette_desc;

typedef enum mote_dither {
    MOTE_DITHER_DEFAULT, // ordered for a GIF, none for pixel art
    MOTE_DITHER_NONE,
    MOTE_DITHER_ORDERED,
} mote_dither;

typedef struct mote_output_desc {
    // The extension picks the format: png, apng, gif, webp, exr, or through ffmpeg mp4, webm and
    // mov. %d or %04d in the file's name makes a sequence.
    const char *path;
    FILE *stream; // in place of a path: raw RGBA frames
    int depth;    // bits a channel: 8 or 16, and for EXR 16 or 32; default: the format's lowest
    bool premultiplied;
    int quality;                // of WebP, MP4 and WebM, from 1 to 100; default 90
    int first_frame, end_frame; // only these, the end excluded; an end of 0 means the last
    bool skip_existing;         // keep the finished frames of a sequence
    mote_sheet_desc sheet;
    mote_palette_desc palette;
    mote_dither dither;
    int threads; // above 1, that many encode while the caller draws
    mote_progress *progress;
    void *user;
    mote_approval *approve;
    void *approve_user;
} mote_output_desc;

typedef struct mote_export_result {
    int width, height;
    double fps;
    int frames, skipped; // written, and found finished
    int pages;           // of a sheet
    mote_stats stats;    // of the world, after mote_bake
    bool may_jump;       // a loop whose look depends on `time`, which starts again with each lap
} mote_export_result;

// ---- Effects ------------------------------------------------------------------------------------

// With no times given, a one-shot runs until it ends and an endless effect starts warmed up; a
// plain .png or .exr then gets one typical moment.
typedef struct mote_bake_desc {
    mote_stage_desc stage; // seed, params, size and threads; `period` and `repeat` are ignored
    mote_output_desc output;
    double fps;      // default 30; a rate that the format cannot play is lowered
    double duration; // default: the scene's
    bool has_start;  // the first frame shows the effect exactly `start` seconds after it began
    double start;
    bool still; // one frame
    bool loop;  // the effect is made periodic; fails if it does not then repeat
    // Default: the scene's; without one, transparent where the format has full alpha, else black.
    const mote_color *background;
    int supersample;    // samples along each side of a pixel; default 1
    int variant_count;  // for a sheet: takes with this seed and those after it
    const float *pivot; // for a sheet: x and y as in mote_clip; default: the effect's origin
} mote_bake_desc;

// The bytes are the same for every thread count and range of frames. `result` may be NULL.
MOTE_API bool mote_bake(const mote_effect *effect, const mote_bake_desc *desc,
                        mote_export_result *result, mote_error *error);

// ---- Frames of your own -------------------------------------------------------------------------

typedef struct mote_clip {
    int width, height, frame_count;
    int variant_count; // takes of the same length, for a sheet; default 1
    double fps;
    bool opaque;            // alpha is 1 everywhere
    float pivot_x, pivot_y; // for a sheet: shares of the frame, from its top left corner
    // Fills `image`. Frames come in rising order, with gaps; a palette takes a pass of its own.
    bool (*draw)(void *user, int variant, int frame, const mote_image *image, mote_error *error);
    void *user;
} mote_clip;

MOTE_API bool mote_encode(const mote_clip *clip, const mote_output_desc *output,
                          mote_export_result *result, mote_error *error);

#ifdef __cplusplus
}
#endif
#endif
