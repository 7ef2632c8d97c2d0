// From the canvas's values to the image's pixels: exposure, tone mapping, sRGB, alpha and format.
#include "base/simd_math.h"
#include "raster/blend.h"
#include "raster/kernels.h"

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

SIMD_INLINE vu quantise(vf x, float top)
{
    return (vu)vf_truncate(vf_saturate(x) * top + 0.5f);
}

// Writes LANES pixels.
SIMD_INLINE void store_pixels(mote_pixel_format format, lanes_color color, uint8_t *out)
{
    vi words[4];
    int count = 1;
    if (format == MOTE_PIXELS_RGBA8) {
        words[0] = (vi)(quantise(color.r, 255) | quantise(color.g, 255) << 8 |
                        quantise(color.b, 255) << 16 | quantise(color.a, 255) << 24);
    } else if (format == MOTE_PIXELS_RGBA16) {
        vi first = (vi)(quantise(color.r, 65535) | quantise(color.g, 65535) << 16);
        vi second = (vi)(quantise(color.b, 65535) | quantise(color.a, 65535) << 16);
        words[0] = vi_zip_low(first, second);
        words[1] = LANES == 1 ? second : vi_zip_high(first, second);
        count = 2;
    } else {
        vi r = vf_bits(color.r), g = vf_bits(color.g), b = vf_bits(color.b), a = vf_bits(color.a);
        vi halves[4] = {vi_zip_low(r, b), vi_zip_low(g, a), vi_zip_high(r, b), vi_zip_high(g, a)};
        words[0] = LANES == 1 ? r : vi_zip_low(halves[0], halves[1]);
        words[1] = LANES == 1 ? g : vi_zip_high(halves[0], halves[1]);
        words[2] = LANES == 1 ? b : vi_zip_low(halves[2], halves[3]);
        words[3] = LANES == 1 ? a : vi_zip_high(halves[2], halves[3]);
        count = 4;
    }
    for (int i = 0; i < count; i++)
        vi_store(out + i * sizeof(vi), words[i]);
}

SIMD_INLINE void write_in_format(mote_pixel_format format, const raster_frame *frame,
                                 const float *const *channels, uint8_t *out, int count)
{
    static const float faintest[] = {0.5f / 255, 0.5f / 65535, 1e-20f};
    size_t size = pixel_size(format);
    bool opaque = frame->opaque, straight = !opaque && !frame->image.premultiplied;
    bool plain =
        frame->gain == 1 && frame->look.tone_map == MOTE_TONE_MAP_NONE && !frame->look.linear;
    const float *red = channels[0], *green = channels[1], *blue = channels[2], *clear = channels[3];
    for (int i = 0; i < count; i += LANES, out += LANES * size) {
        lanes_color color = {vf_load(red + i), vf_load(green + i), vf_load(blue + i),
                             opaque ? vf_splat(1) : vf_saturate(1.0f - vf_load(clear + i))};
        if (!plain)
            color = develop_color(frame, color);
        if (straight)
            color = straighten_color(color, faintest[format]);
        if (count - i >= LANES) {
            store_pixels(format, color, out);
        } else {
            uint8_t last[LANES * 16];
            store_pixels(format, color, last);
            memcpy(out, last, (size_t)(count - i) * size);
        }
    }
}

void write_pixels(const raster_frame *frame, const float *const *channels, int x, int y, int count)
{
    const mote_image *image = &frame->image;
    uint8_t *out = (uint8_t *)image->pixels + y * image->stride + x * pixel_size(image->format);
    if (image->format == MOTE_PIXELS_RGBA8)
        write_in_format(MOTE_PIXELS_RGBA8, frame, channels, out, count);
    else
        write_in_format(image->format, frame, channels, out, count);
}
