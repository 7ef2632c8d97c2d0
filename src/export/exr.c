// OpenEXR: ZIP-compressed scan lines, in linear light and with premultiplied alpha as its
// compositors expect.
#include "export/job.h"

#include <libdeflate.h>
#include <math.h>

#define MAGIC 20000630
#define VERSION 2
#define COMPRESSION_ZIP 3
#define LINES_PER_BLOCK 16
#define TYPE_HALF 1
#define TYPE_FLOAT 2
#define CHANNEL_ENTRY_SIZE 18
#define LARGEST_HALF 65504.0f

static uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// For values that are not negative. Scaling by 2^-112 lines the exponents up, subnormals included.
static uint32_t half_bits(float value)
{
    return (float_bits(MOTE_MIN(value, LARGEST_HALF) * 0x1p-112f) + 0x1000) >> 13;
}

static float decode_srgb(float value)
{
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

// Colour up to alpha is a surface, whose own colour is decoded; what exceeds it is light.
static float to_linear(float color, float alpha)
{
    if (!(color > 0))
        return 0;
    if (color <= alpha)
        return alpha * decode_srgb(color / alpha);
    if (color < 1)
        return alpha + (1 - alpha) * decode_srgb((color - alpha) / (1 - alpha));
    return decode_srgb(color);
}

static void add_attribute(mote_bytes *out, const char *name, const char *type, size_t size)
{
    bytes_add(out, name, strlen(name) + 1);
    bytes_add(out, type, strlen(type) + 1);
    bytes_add_little(out, size, 4);
}

static void add_scalar(mote_bytes *out, const char *name, const char *type, uint64_t value,
                       int size)
{
    add_attribute(out, name, type, (size_t)size);
    bytes_add_little(out, value, size);
}

static void add_window(mote_bytes *out, const char *name, const mote_image *image)
{
    add_attribute(out, name, "box2i", 16);
    bytes_add_little(out, 0, 8);
    bytes_add_little(out, (uint64_t)image->width - 1, 4);
    bytes_add_little(out, (uint64_t)image->height - 1, 4);
}

static void add_header(mote_bytes *out, const mote_image *image, int depth)
{
    bytes_add_little(out, MAGIC, 4);
    bytes_add_little(out, VERSION, 4);
    add_attribute(out, "channels", "chlist", 4 * CHANNEL_ENTRY_SIZE + 1);
    for (const char *name = "ABGR"; *name; name++) {
        bytes_add_little(out, (uint64_t)*name, 2);
        bytes_add_little(out, depth == 16 ? TYPE_HALF : TYPE_FLOAT, 8);
        bytes_add_little(out, 1, 4); // a sample in every column
        bytes_add_little(out, 1, 4); // and row
    }
    bytes_add_little(out, 0, 1);
    add_scalar(out, "compression", "compression", COMPRESSION_ZIP, 1);
    add_window(out, "dataWindow", image);
    add_window(out, "displayWindow", image);
    add_scalar(out, "lineOrder", "lineOrder", 0, 1);
    add_scalar(out, "pixelAspectRatio", "float", float_bits(1), 4);
    add_scalar(out, "screenWindowCenter", "v2f", 0, 8);
    add_scalar(out, "screenWindowWidth", "float", float_bits(1), 4);
    bytes_add_little(out, 0, 1);
}

// A line holds its channels one after another, in the order of their names.
static uint8_t *store_line(const float *pixels, int width, int depth, uint8_t *out)
{
    size_t size = (size_t)depth / 8, plane = size * (size_t)width;
    uint32_t words[4] = {0}, seen[4] = {0}; // a clear pixel is all zeros before and after
    for (int x = 0; x < width; x++, pixels += 4, out += size) {
        uint32_t bits[4];
        memcpy(bits, pixels, sizeof bits);
        if (memcmp(bits, seen, sizeof seen) != 0) {
            memcpy(seen, bits, sizeof seen);
            float alpha = pixels[3] > 0 ? MOTE_MIN(pixels[3], 1) : 0;
            for (int channel = 0; channel < 4; channel++) {
                float value = channel == 3 ? alpha : to_linear(pixels[channel], alpha);
                words[3 - channel] = depth == 16 ? half_bits(value) : float_bits(value);
            }
        }
        for (size_t i = 0; i < 4; i++)
            if (depth == 16)
                store_little(out + i * plane, words[i], 2);
            else
                store_little(out + i * plane, words[i], 4);
    }
    return out + 3 * plane;
}

// Even bytes come first and odd ones after them, each as its difference from the one before.
static void predict(const uint8_t *restrict block, size_t size, uint8_t *restrict out)
{
    uint8_t *odd = out + size / 2;
    out[0] = block[0];
    odd[0] = (uint8_t)(block[1] - block[size - 2] + 128);
    for (size_t i = 1; i < size / 2; i++) {
        out[i] = (uint8_t)(block[2 * i] - block[2 * i - 2] + 128);
        odd[i] = (uint8_t)(block[2 * i + 1] - block[2 * i - 1] + 128);
    }
}

static void add_block(mote_slot *slot, int y, int depth, struct libdeflate_compressor *compressor)
{
    const mote_image *image = &slot->image;
    int lines = MOTE_MIN(LINES_PER_BLOCK, image->height - y);
    size_t size = (size_t)lines * image->width * 4 * depth / 8;
    uint8_t *block = bytes_reuse(&slot->scratch, 3 * size), *end = block;
    if (!block)
        return;
    for (int line = y; line < y + lines; line++)
        end = store_line((const float *)image->pixels + (size_t)line * image->width * 4,
                         image->width, depth, end);
    uint8_t *predicted = block + size, *zipped = predicted + size;
    predict(block, size, predicted);
    // A block that does not shrink is stored as it is.
    size_t zipped_size = libdeflate_zlib_compress(compressor, predicted, size, zipped, size - 1);
    bytes_add_little(&slot->encoded, (uint64_t)y, 4);
    bytes_add_little(&slot->encoded, zipped_size ? zipped_size : size, 4);
    bytes_add(&slot->encoded, zipped_size ? zipped : block, zipped_size ? zipped_size : size);
}

bool mote_encode_exr(const mote_export_job *job, mote_slot *slot, mote_error *error)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (!compressor)
        return mote_fail_memory(error);
    mote_bytes *out = &slot->encoded;
    add_header(out, &slot->image, job->output.depth);
    int blocks = (slot->image.height + LINES_PER_BLOCK - 1) / LINES_PER_BLOCK;
    size_t offsets = out->count;
    bytes_extend(out, (size_t)blocks * 8);
    for (int block = 0; block < blocks && !out->failed; block++) {
        store_little(out->items + offsets + (size_t)block * 8, out->count, 8);
        add_block(slot, block * LINES_PER_BLOCK, job->output.depth, compressor);
    }
    libdeflate_free_compressor(compressor);
    return true;
}
