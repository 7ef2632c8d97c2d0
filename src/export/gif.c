// GIF, with one palette for all frames.
#include "export/job.h"
#include "export/quantize.h"

#include <cgif.h>

typedef struct gif_file {
    CGIF *encoder;
    mote_draft *file;
    mote_error error; // of the last write
} gif_file;

static int write_bytes(void *context, const uint8_t *bytes, const size_t size)
{
    gif_file *gif = context;
    return mote_draft_write(gif->file, bytes, size, &gif->error) ? 0 : -1;
}

static bool check(const gif_file *gif, int result, mote_error *error)
{
    if (gif->error.status != MOTE_OK)
        return mote_fail(error, gif->error.status, "%s", gif->error.message);
    return result == CGIF_OK || mote_fail_memory(error);
}

static bool open_gif(mote_export_job *job, mote_error *error)
{
    gif_file *gif = job->state;
    const mote_rgba8 *colors;
    int count = mote_quantizer_colors(job->quantizer, &colors) + !job->clip.opaque;
    uint8_t table[MOTE_MAX_COLORS + 1][3];
    for (int i = 0; i < count; i++)
        memcpy(table[i], &colors[i], 3);
    gif->file = &job->file;
    gif->encoder = cgif_newgif(&(CGIF_Config){.pGlobalPalette = table[0],
                                              .attrFlags = CGIF_ATTR_IS_ANIMATED,
                                              .width = (uint16_t)job->clip.width,
                                              .height = (uint16_t)job->clip.height,
                                              .numGlobalPaletteEntries = (uint16_t)count,
                                              .numLoops = CGIF_INFINITE_LOOP,
                                              .pWriteFn = write_bytes,
                                              .pContext = gif});
    return check(gif, gif->encoder ? CGIF_OK : CGIF_ERROR, error);
}

static bool index_frame(const mote_export_job *job, mote_slot *slot, mote_error *error)
{
    uint8_t *indices = bytes_extend(&slot->encoded, image_pixel_count(&slot->image));
    if (!indices)
        return mote_fail_memory(error);
    mote_quantize(job->quantizer, &slot->image, indices);
    return true;
}

static bool write_frame(mote_export_job *job, mote_slot *slot, mote_error *error)
{
    gif_file *gif = job->state;
    const mote_rgba8 *colors;
    CGIF_FrameConfig frame = {.pImageData = slot->encoded.items,
                              .delay = (uint16_t)mote_frame_ticks(job, slot->frame, 100)};
    if (job->clip.opaque) {
        frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    } else {
        frame.attrFlags = CGIF_FRAME_ATTR_HAS_ALPHA;
        frame.transIndex = (uint8_t)mote_quantizer_colors(job->quantizer, &colors);
    }
    return check(gif, cgif_addframe(gif->encoder, &frame), error);
}

static bool finish_gif(mote_export_job *job, mote_error *error)
{
    gif_file *gif = job->state;
    int result = cgif_close(gif->encoder);
    gif->encoder = NULL;
    return check(gif, result, error);
}

static void close_gif(mote_export_job *job)
{
    if (((gif_file *)job->state)->encoder)
        finish_gif(job, NULL);
}

const mote_writer mote_gif_writer = {.state_size = sizeof(gif_file),
                                     .open = open_gif,
                                     .encode = index_frame,
                                     .write = write_frame,
                                     .finish = finish_gif,
                                     .close = close_gif};
