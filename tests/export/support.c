#include "support.h"

#include <dirent.h>
#include <math.h>
#include <unistd.h>

#define MAX_BLOBS 4096

static char scratch[64];
static void *blobs[MAX_BLOBS];
static int blob_count;

int enter_scratch_folder(void **state)
{
    (void)state;
    strcpy(scratch, "/tmp/mote-export-XXXXXX");
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

int leave_scratch_folder(void **state)
{
    (void)state;
    int status = chdir("/");
    output_of("/bin/rm -rf %s", scratch);
    while (blob_count)
        free(blobs[--blob_count]);
    return status;
}

static blob keep(void *bytes, size_t size)
{
    assert_true(bytes && blob_count < MAX_BLOBS);
    blobs[blob_count++] = bytes;
    return (blob){bytes, size};
}

static blob read_all(FILE *file)
{
    char *bytes, piece[65536];
    size_t size;
    FILE *copy = open_memstream(&bytes, &size);
    for (size_t count; (count = fread(piece, 1, sizeof piece, file));)
        assert_int_equal(fwrite(piece, 1, count, copy), count);
    assert_int_equal(fclose(copy), 0);
    return keep(bytes, size);
}

blob read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_msg("%s is missing", path);
    blob contents = read_all(file);
    assert_int_equal(fclose(file), 0);
    return contents;
}

void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

int count_files(const char *folder)
{
    DIR *listing = opendir(folder);
    assert_non_null(listing);
    int count = -2; // . and ..
    while (readdir(listing))
        count++;
    closedir(listing);
    return count;
}

blob output_of(const char *format, ...)
{
    char command[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    blob printed = read_all(pipe);
    if (pclose(pipe) != 0)
        fail_msg("failed: %s", command);
    return printed;
}

blob decode(const char *path, const char *pixel_format)
{
    // ffmpeg's own VP9 decoder drops alpha.
    return output_of(
        "ffmpeg -v error -xerror -err_detect crccheck+explode %s -i %s -vsync "
        "passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt %s -",
        strstr(path, ".webm") ? "-c:v libvpx-vp9" : "", path, pixel_format);
}

void assert_same(blob a, blob b)
{
    assert_int_equal(a.size, b.size);
    assert_true(memcmp(a.bytes, b.bytes, a.size) == 0);
}

void assert_mentions(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in: %s", part, text);
}

static void store_pixel(const mote_image *image, size_t at, const float color[4])
{
    for (size_t c = 0; c < 4; c++)
        if (image->format == MOTE_PIXELS_RGBA8)
            ((uint8_t *)image->pixels)[at * 4 + c] = (uint8_t)lroundf(color[c] * 255);
        else if (image->format == MOTE_PIXELS_RGBA16)
            ((uint16_t *)image->pixels)[at * 4 + c] = (uint16_t)lroundf(color[c] * 65535);
        else
            ((float *)image->pixels)[at * 4 + c] = color[c];
}

static bool draw_card(void *opaque, int variant, int frame, const mote_image *image,
                      mote_error *error)
{
    (void)error;
    const float backdrop[3] = {18 / 255.0f, 35 / 255.0f, 70 / 255.0f};
    float centre_x = 18 + (float)(frame % 25), centre_y = 20 + 3 * (float)variant;
    float radius = 8 + (float)(frame % 7);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            float alpha = fminf(fmaxf((radius - hypotf(x - centre_x, y - centre_y)) / 4, 0), 1);
            float color[4] = {1, (float)x / image->width, (float)y / image->height, alpha};
            for (int c = 0; c < 3; c++)
                if (opaque)
                    color[c] = color[c] * alpha + backdrop[c] * (1 - alpha);
                else
                    color[c] *= image->premultiplied ? alpha : alpha >= 0.5f / 255;
            color[3] = opaque ? 1 : alpha;
            store_pixel(image, (size_t)y * image->width + x, color);
        }
    return true;
}

mote_clip test_card(int frame_count, bool opaque)
{
    return (mote_clip){
        CARD_WIDTH, CARD_HEIGHT,      frame_count,       .variant_count = 1,
        .fps = 30,  .opaque = opaque, .draw = draw_card, .user = opaque ? scratch : NULL};
}

blob card_frames(const mote_clip *clip, mote_pixel_format format)
{
    size_t size = (size_t)clip->width * clip->height * 4 << format;
    int count = clip->frame_count * clip->variant_count;
    blob frames = keep(malloc(size * count), size * count);
    for (int i = 0; i < count; i++)
        clip->draw(clip->user, i / clip->frame_count, i % clip->frame_count,
                   &(mote_image){frames.bytes + size * i, clip->width, clip->height, 0, format},
                   NULL);
    return frames;
}

void encode(mote_clip clip, mote_output_desc output)
{
    mote_error error;
    if (!mote_encode(&clip, &output, NULL, &error))
        fail_msg("%s", error.message);
}

mote_error refusal(mote_clip clip, mote_output_desc output)
{
    mote_error error = {0};
    assert_false(mote_encode(&clip, &output, NULL, &error));
    assert_int_not_equal(error.status, MOTE_OK);
    return error;
}
