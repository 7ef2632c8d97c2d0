#include "import/codecs.h"

#include "base/error.h"
#include "effect/texture.h"

#include <libdeflate.h>
#include <png.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <tiffio.h>

#include <jpeglib.h> // after stdio.h

#define MOST_JPEG_SCANS 100

static bool starts_with(mote_file file, const char *magic)
{
    return file.size >= strlen(magic) && memcmp(file.bytes, magic, strlen(magic)) == 0;
}

bool mote_is_png(mote_file file)
{
    return starts_with(file, "\x89PNG");
}

void mote_unpremultiply(uint8_t *pixels, size_t count)
{
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4)
        for (int channel = 0; pixel[3] && channel < 3; channel++)
            pixel[channel] =
                (uint8_t)MOTE_MIN((pixel[channel] * 255 + pixel[3] / 2) / pixel[3], 255);
}

static uint8_t *allocate_pixels(mote_arena *arena, uint32_t width, uint32_t height,
                                mote_bitmap *bitmap, mote_error *error)
{
    if (width - 1 >= MOTE_MAX_TEXTURE_SIDE || height - 1 >= MOTE_MAX_TEXTURE_SIDE) {
        mote_fail(error, MOTE_ERROR_LIMIT, "the image is %ux%u; a side may be at most %d", width,
                  height, MOTE_MAX_TEXTURE_SIDE);
        return NULL;
    }
    uint8_t *pixels = mote_arena_alloc(arena, (size_t)width * height, 4);
    if (!pixels)
        mote_fail_memory(error);
    *bitmap = (mote_bitmap){(int)width, (int)height, pixels};
    return pixels;
}

// ---- TIFF ----

typedef struct tiff_stream {
    mote_file file;
    toff_t at;
} tiff_stream;

static tmsize_t read_tiff(thandle_t handle, void *to, tmsize_t size)
{
    tiff_stream *stream = handle;
    if (stream->at >= stream->file.size)
        return 0;
    size_t count = MOTE_MIN((size_t)size, stream->file.size - stream->at);
    memcpy(to, (const char *)stream->file.bytes + stream->at, count);
    stream->at += count;
    return (tmsize_t)count;
}

static toff_t size_of_tiff(thandle_t handle)
{
    return ((tiff_stream *)handle)->file.size;
}

static toff_t seek_tiff(thandle_t handle, toff_t offset, int from)
{
    tiff_stream *stream = handle;
    stream->at = offset + (from == SEEK_CUR   ? stream->at
                           : from == SEEK_END ? stream->file.size
                                              : 0);
    return stream->at;
}

static int close_tiff(thandle_t handle)
{
    (void)handle;
    return 0;
}

static int hush_tiff(TIFF *tiff, void *user, const char *module, const char *format, va_list list)
{
    (void)tiff, (void)user, (void)module, (void)format, (void)list;
    return 1;
}

static bool read_tiff_pixels(mote_arena *arena, TIFF *tiff, mote_bitmap *bitmap, mote_error *error)
{
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    uint8_t *pixels = allocate_pixels(arena, width, height, bitmap, error);
    uint32_t *words = (void *)pixels;
    if (!pixels || !TIFFReadRGBAImageOriented(tiff, width, height, words, ORIENTATION_TOPLEFT, 1))
        return false;
    for (size_t i = 0; i < (size_t)width * height; i++) {
        uint32_t word = words[i];
        for (int channel = 0; channel < 4; channel++)
            pixels[i * 4 + channel] = (uint8_t)(word >> 8 * channel);
    }
    mote_unpremultiply(pixels, (size_t)width * height); // libtiff gives them premultiplied
    return true;
}

static bool decode_tiff(mote_arena *arena, mote_file file, mote_bitmap *bitmap, mote_error *error)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return mote_fail_memory(error);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, MOTE_MAX_ASSET_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, hush_tiff, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, hush_tiff, NULL);
    tiff_stream stream = {file};
    TIFF *tiff = TIFFClientOpenExt("image", "rm", &stream, read_tiff, read_tiff, seek_tiff,
                                   close_tiff, size_of_tiff, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    mote_fail(error, MOTE_ERROR_INVALID, "the TIFF image is damaged or cut short");
    if (!tiff)
        return false;
    bool decoded = read_tiff_pixels(arena, tiff, bitmap, error);
    TIFFClose(tiff);
    return decoded;
}

// ---- JPEG ----

static void abandon_jpeg(j_common_ptr decoder)
{
    longjmp(*(jmp_buf *)decoder->client_data, 1);
}

static void hush_jpeg(j_common_ptr decoder)
{
    (void)decoder;
}

// Each scan of a progressive file costs a pass over the image, and takes only a few bytes.
static void limit_jpeg_scans(j_common_ptr decoder)
{
    if (((j_decompress_ptr)decoder)->input_scan_number > MOST_JPEG_SCANS)
        abandon_jpeg(decoder);
}

static bool read_jpeg_pixels(mote_arena *arena, mote_file file, j_decompress_ptr decoder,
                             mote_bitmap *bitmap, mote_error *error)
{
    struct jpeg_progress_mgr progress = {limit_jpeg_scans};
    if (setjmp(*(jmp_buf *)decoder->client_data))
        return mote_fail(error, MOTE_ERROR_INVALID, "the JPEG image is damaged or cut short");
    jpeg_create_decompress(decoder);
    decoder->progress = &progress;
    jpeg_mem_src(decoder, file.bytes, file.size);
    jpeg_read_header(decoder, TRUE);
    uint8_t *row =
        allocate_pixels(arena, decoder->image_width, decoder->image_height, bitmap, error);
    if (!row)
        return false;
    decoder->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(decoder);
    for (int y = 0; y < bitmap->height; y++, row += (size_t)bitmap->width * 4)
        jpeg_read_scanlines(decoder, &row, 1);
    if (decoder->err->num_warnings)
        abandon_jpeg((j_common_ptr)decoder);
    return true;
}

static bool decode_jpeg(mote_arena *arena, mote_file file, mote_bitmap *bitmap, mote_error *error)
{
    jmp_buf way_out;
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct decoder = {jpeg_std_error(&errors), .client_data = &way_out};
    errors.error_exit = abandon_jpeg;
    errors.output_message = hush_jpeg;
    bool decoded = read_jpeg_pixels(arena, file, &decoder, bitmap, error);
    jpeg_destroy_decompress(&decoder);
    return decoded;
}

// ---- Any image ----

bool mote_decode_bitmap(mote_arena *arena, mote_file file, mote_bitmap *bitmap, mote_error *error)
{
    if (starts_with(file, "II") || starts_with(file, "MM"))
        return decode_tiff(arena, file, bitmap, error);
    if (starts_with(file, "\xff\xd8"))
        return decode_jpeg(arena, file, bitmap, error);
    if (!mote_is_png(file))
        return mote_fail(error, MOTE_ERROR_INVALID, "it is not a PNG, TIFF or JPEG image");
    const mote_texture *texture = mote_texture_decode(arena, file.bytes, file.size, true, error);
    if (texture)
        *bitmap = (mote_bitmap){texture->width, texture->height, texture->pixels};
    return texture;
}

bool mote_encode_bitmap(mote_arena *arena, mote_bitmap bitmap, mote_file *png, mote_error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)bitmap.width,
                       .height = (png_uint_32)bitmap.height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *room = mote_alloc(&arena->allocator, size, 1);
    bool written =
        room && png_image_write_to_memory(&image, room, &size, 0, bitmap.pixels, 0, NULL);
    *png = (mote_file){written ? mote_arena_copy(arena, room, size, 1) : NULL, size};
    mote_free(&arena->allocator, room);
    return png->bytes || mote_fail_memory(error);
}

// ---- Embedded files ----

// Like cocos2d, this skips whatever is outside the alphabet.
static size_t decode_base64(const char *text, uint8_t *bytes)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    for (uint32_t bits = 0, held = 0; *text && *text != '='; text++) {
        const char *digit = strchr(alphabet, *text);
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - alphabet);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[size++] = (uint8_t)(bits >> held);
        }
    }
    return size;
}

static bool inflate_file(mote_arena *arena, mote_file *file, bool gzip, mote_error *error)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    enum libdeflate_result result = LIBDEFLATE_INSUFFICIENT_SPACE;
    bool memory = inflater;
    for (size_t room = MOTE_MAX_ASSET_BYTES >> 8, size;
         memory && result == LIBDEFLATE_INSUFFICIENT_SPACE && room <= MOTE_MAX_ASSET_BYTES;
         room *= 4) {
        void *bytes = mote_alloc(&arena->allocator, room, 1);
        if (bytes)
            result = (gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
                inflater, file->bytes, file->size, bytes, room, &size);
        if (bytes && result == LIBDEFLATE_SUCCESS)
            *file = (mote_file){mote_arena_copy(arena, bytes, size, 1), size};
        memory = bytes && file->bytes;
        mote_free(&arena->allocator, bytes);
    }
    libdeflate_free_decompressor(inflater);
    if (!memory)
        return mote_fail_memory(error);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        return mote_fail(error, MOTE_ERROR_LIMIT, "it unpacks to more than %d MiB",
                         MOTE_MAX_ASSET_BYTES >> 20);
    return result == LIBDEFLATE_SUCCESS ||
           mote_fail(error, MOTE_ERROR_INVALID, "its compressed data is damaged");
}

bool mote_unwrap_image(mote_arena *arena, const char *text, mote_file *file, mote_error *error)
{
    uint8_t *bytes = mote_arena_alloc(arena, strlen(text) + 1, 1);
    if (!bytes)
        return mote_fail_memory(error);
    *file = (mote_file){bytes, decode_base64(text, bytes)};
    bool gzip = starts_with(*file, "\x1f\x8b");
    return (!gzip && !starts_with(*file, "\x78")) || inflate_file(arena, file, gzip, error);
}
