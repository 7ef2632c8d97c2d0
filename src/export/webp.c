// WebP. libwebp's own animation encoder works on one thread and holds every frame until the end,
// so frames are encoded as stills here and wrapped one by one.
#include "export/job.h"

#include <webp/encode.h>

#define RIFF_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8
#define EXTENDED_SIZE 10
#define ANIMATION_SIZE 6
#define FRAME_HEADER_SIZE 16
#define FLAG_ANIMATION 0x02
#define FLAG_ALPHA 0x10
#define FLAG_DO_NOT_BLEND 0x02
#define LOSSY_EFFORT 2
#define LOSSLESS_EFFORT 2

static int collect(const uint8_t *bytes, size_t size, const WebPPicture *picture)
{
    mote_bytes *out = picture->custom_ptr;
    bytes_add(out, bytes, size);
    return !out->failed;
}

static bool compress(const mote_export_job *job, const mote_image *image, mote_bytes *out,
                     mote_error *error)
{
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "libwebp does not match this build");
    if (job->output.quality == 100) {
        WebPConfigLosslessPreset(&config, LOSSLESS_EFFORT);
        config.exact = true; // clear pixels may hold light, or colour that was bled into them
    } else {
        config.quality = (float)job->output.quality;
        config.method = LOSSY_EFFORT;
        config.exact = image->premultiplied;
    }
    picture.use_argb = config.lossless || config.exact;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = collect;
    picture.custom_ptr = out;
    bool encoded = WebPPictureImportRGBA(&picture, image->pixels, image->width * 4) &&
                   WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return encoded || mote_fail(error, MOTE_ERROR_LIMIT,
                                "libwebp failed with error %d; try a smaller size or quality",
                                (int)picture.error_code);
}

bool mote_encode_webp(const mote_export_job *job, mote_slot *slot, mote_error *error)
{
    return compress(job, &slot->image, &slot->encoded, error);
}

static void add_chunk_header(mote_bytes *out, const char *type, size_t size)
{
    bytes_add(out, type, 4);
    bytes_add_little(out, size, 4);
}

static void add_size(mote_bytes *out, const mote_image *image)
{
    bytes_add_little(out, (uint64_t)image->width - 1, 3);
    bytes_add_little(out, (uint64_t)image->height - 1, 3);
}

static void add_file_header(const mote_export_job *job, const mote_image *image, mote_bytes *out)
{
    add_chunk_header(out, "RIFF", 0); // the size is known at the end
    bytes_add(out, "WEBP", 4);
    add_chunk_header(out, "VP8X", EXTENDED_SIZE);
    bytes_add_little(out, FLAG_ANIMATION | (job->clip.opaque ? 0 : FLAG_ALPHA), 4);
    add_size(out, image);
    add_chunk_header(out, "ANIM", ANIMATION_SIZE);
    bytes_add_little(out, 0, ANIMATION_SIZE); // on a clear background, for ever
}

static bool encode_frame(const mote_export_job *job, mote_slot *slot, mote_error *error)
{
    mote_bytes *still = &slot->scratch, *out = &slot->encoded;
    still->count = 0;
    if (!compress(job, &slot->image, still, error))
        return false;
    size_t start = RIFF_HEADER_SIZE;
    if (memcmp(still->items + start, "VP8X", 4) == 0)
        start += CHUNK_HEADER_SIZE + EXTENDED_SIZE;
    if (slot->frame == job->output.first_frame)
        add_file_header(job, &slot->image, out);
    add_chunk_header(out, "ANMF", FRAME_HEADER_SIZE + still->count - start);
    bytes_add_little(out, 0, 6); // at the top left corner
    add_size(out, &slot->image);
    bytes_add_little(out, (uint64_t)mote_frame_ticks(job, slot->frame, 1000), 3);
    bytes_add_little(out, FLAG_DO_NOT_BLEND, 1);
    bytes_add(out, still->items + start, still->count - start);
    return true;
}

static bool write_frame(mote_export_job *job, mote_slot *slot, mote_error *error)
{
    uint64_t *file_size = job->state;
    *file_size += slot->encoded.count;
    if (*file_size > UINT32_MAX)
        return mote_fail(error, MOTE_ERROR_LIMIT, "a WebP file cannot exceed 4 GiB");
    return mote_job_append(job, slot, error);
}

static bool write_file_size(mote_export_job *job, mote_error *error)
{
    uint8_t size[4];
    store_little(size, *(uint64_t *)job->state - CHUNK_HEADER_SIZE, sizeof size);
    if (fseek(job->file.file, 4, SEEK_SET) != 0)
        return mote_fail_writing(error, job->output.path);
    return mote_draft_write(&job->file, size, sizeof size, error);
}

const mote_writer mote_webp_writer = {.state_size = sizeof(uint64_t),
                                      .encode = encode_frame,
                                      .write = write_frame,
                                      .finish = write_file_size};
