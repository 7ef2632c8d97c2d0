// From the canvas's values to the image's pixels: exposure, tone mapping, sRGB, alpha and format.
#include "base/simd_math.h"
#include "raster/blend.h"
#include "raster/kernels.h"

#define PREFETCH_ROWS 4

SIMD_INLINE vf map_tone(const raster_frame *frame, vf x)
{
    x = x * frame->gain;
    switch (frame->look.tone_map) {
    case MOTE_TONE_MAP_REINHARD:
        return x / (x + 1.0f);
    case MOTE_TONE_MAP_ACES:
        // Krzysztof Narkowicz's fit of the filmic curve.
        return vf_saturate(x * (x * 2.51f + 0.03f) / (x * (x * 2.43f + 0.59f) + 0.14f));
    default:
        return x;
    }
}

// What alpha can hold is encoded as a straight colour, which keeps fringes clean; the rest is
// encoded as light over black.
SIMD_INLINE vf encode_srgb(const raster_frame *frame, vf x, vf alpha)
{
    vf bounded = vf_saturate(x), encoded;
    if (frame->opaque) {
        encoded = linear_to_srgb(bounded);
    } else {
        vf clear = 1.0f - alpha;
        encoded = linear_to_srgb(vf_saturate(bounded / alpha)) * alpha +
                  linear_to_srgb(vf_saturate((bounded - alpha) / clear)) * clear;
    }
    if (frame->image.format != MOTE_PIXELS_FLOAT)
        return encoded;
    return vf_select(vf_less(vf_splat(1), x), vf_exp(vf_log(x) * (1 / 2.4f)) * 1.055f - 0.055f,
                     encoded);
}

SIMD_INLINE lanes_color develop_color(const raster_frame *frame, lanes_color color)
{
    color = (lanes_color){map_tone(frame, color.r), map_tone(frame, color.g),
                          map_tone(frame, color.b), color.a};
    if (!frame->look.linear)
        return color;
    return (lanes_color){encode_srgb(frame, color.r, color.a), encode_srgb(frame, color.g, color.a),
                         encode_srgb(frame, color.b, color.a), color.a};
}

// Pixels whose alpha is below `faintest` come out as zero.
SIMD_INLINE lanes_color straighten_color(lanes_color color, float faintest)
{
    vf alpha = vf_min(vf_max(vf_max(color.r, color.g), vf_max(color.b, color.a)), vf_splat(1));
    lanes_color straight =
        scale_color(color, vf_keep(vf_less_equal(vf_splat(faintest), alpha), 1.0f / alpha));
    straight.a = alpha;
    return straight;
}

// Writes LANES pixels.
SIMD_INLINE void store_pixels(mote_pixel_format format, lanes_color color, uint8_t *out)
{
    vi words[4];
    int count = 1;
    if (format == MOTE_PIXELS_RGBA8) {
        words[0] = pack_bytes(color.r, color.g, color.b, color.a);
    } else if (format == MOTE_PIXELS_RGBA16) {
        vi first = (vi)(vf_quantise(color.r, 65535) | vf_quantise(color.g, 65535) << 16);
        vi second = (vi)(vf_quantise(color.b, 65535) | vf_quantise(color.a, 65535) << 16);
        vi_interleave(first, second, words);
        count = 2;
    } else {
        vi red_blue[2], green_alpha[2];
        vi_interleave(vf_bits(color.r), vf_bits(color.b), red_blue);
        vi_interleave(vf_bits(color.g), vf_bits(color.a), green_alpha);
        vi_interleave(red_blue[0], green_alpha[0], words);
        vi_interleave(red_blue[1], green_alpha[1], words + 2);
        count = 4;
    }
    for (int i = 0; i < count; i++)
        vi_store(out + i * sizeof(vi), words[i]);
}

// How pixels are made. It is a constant where speed matters most.
typedef struct pixel_recipe {
    mote_pixel_format format;
    bool developed, opaque, straight;
} pixel_recipe;

SIMD_INLINE pixel_recipe recipe_of_frame(const raster_frame *frame)
{
    return (pixel_recipe){frame->image.format,
                          frame->gain != 1 || frame->look.tone_map != MOTE_TONE_MAP_NONE ||
                              frame->look.linear,
                          frame->opaque, !frame->opaque && !frame->image.premultiplied};
}

// Writes LANES pixels, or `count` if that is fewer. The colour's alpha is the canvas's
// transparency.
SIMD_INLINE void write_vector(pixel_recipe recipe, const raster_frame *frame, lanes_color color,
                              uint8_t *out, int count)
{
    static const float faintest[] = {0.5f / 255, 0.5f / 65535, 1e-20f};
    color.a = recipe.opaque ? vf_splat(1) : vf_saturate(1.0f - color.a);
    if (recipe.developed)
        color = develop_color(frame, color);
    if (recipe.straight)
        color = straighten_color(color, faintest[recipe.format]);
    uint8_t last[LANES * 16];
    bool partial = LANES > 1 && count < LANES;
    store_pixels(recipe.format, color, partial ? last : out);
    if (partial)
        memcpy(out, last, (size_t)(count & (LANES - 1)) * pixel_size(recipe.format));
}

SIMD_INLINE uint8_t *pixel_at(const mote_image *image, int x, int y)
{
    return (uint8_t *)image->pixels + y * image->stride + x * pixel_size(image->format);
}

SIMD_INLINE void write_row(pixel_recipe recipe, const raster_frame *frame,
                           const float *const *channels, uint8_t *out, int count)
{
    const float *red = channels[0], *green = channels[1], *blue = channels[2], *clear = channels[3];
    for (int i = 0; i < count; i += LANES)
        write_vector(recipe, frame,
                     (lanes_color){vf_load(red + i), vf_load(green + i), vf_load(blue + i),
                                   vf_load(clear + i)},
                     out + i * pixel_size(recipe.format), count - i);
}

SIMD_INLINE void write_tile_rows(pixel_recipe recipe, const raster_tile *tile, uint8_t *out)
{
    const raster_frame *frame = tile->frame;
    size_t stride = frame->image.stride;
    int width = tile->width, height = tile->height;
    for (int row = 0; row < height; row++, out += stride) {
        // Short rows far apart are more than the CPU's own prefetching follows.
        for (size_t i = 0; row + PREFETCH_ROWS < height && i < width * pixel_size(recipe.format);
             i += MOTE_ALIGNMENT)
            MOTE_PREFETCH(out + PREFETCH_ROWS * stride + i);
        const float *samples = row_of_samples(tile, row);
        for (int i = 0; i < width; i += LANES, samples += LANES / CELL_WIDTH * CELL_FLOATS)
            write_vector(recipe, frame,
                         (lanes_color){load_samples(samples, 0), load_samples(samples, 1),
                                       load_samples(samples, 2), load_samples(samples, 3)},
                         out + i * pixel_size(recipe.format), width - i);
    }
}

#define WITH_RECIPE(recipe, function, ...) \
    ((recipe).format != MOTE_PIXELS_RGBA8 || (recipe).developed ? function((recipe), __VA_ARGS__) \
     : (recipe).opaque \
         ? function((pixel_recipe){MOTE_PIXELS_RGBA8, false, true, false}, __VA_ARGS__) \
         : function((pixel_recipe){MOTE_PIXELS_RGBA8, false, false, (recipe).straight}, \
                    __VA_ARGS__))

void write_pixels(const raster_frame *frame, const float *const *channels, int x, int y, int count)
{
    pixel_recipe recipe = recipe_of_frame(frame);
    WITH_RECIPE(recipe, write_row, frame, channels, pixel_at(&frame->image, x, y), count);
}

void write_tile(const raster_tile *tile, int x, int y)
{
    pixel_recipe recipe = recipe_of_frame(tile->frame);
    WITH_RECIPE(recipe, write_tile_rows, tile, pixel_at(&tile->frame->image, x, y));
}
