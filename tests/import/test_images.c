// Images: where they may come from, their formats, and what stands in for bad ones.
#include "foreign.h"

#include <libdeflate.h>

static char *base64(const void *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *result = scratch(size * 4 / 3 + 2);
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        const uint8_t *at = (const uint8_t *)bytes + bit / 8;
        result[bit / 6] =
            digits[(at[0] << 8 | (bit / 8 + 1 < size ? at[1] : 0)) >> (10 - bit % 8) & 63];
    }
    return result;
}

enum { PLAIN, GZIP, ZLIB };

static char *packed(const void *bytes, size_t size, int wrapping)
{
    if (wrapping == PLAIN)
        return base64(bytes, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size_t room = size / 100 + 1000;
    void *out = scratch(room);
    size = (wrapping == GZIP ? libdeflate_gzip_compress
                             : libdeflate_zlib_compress)(compressor, bytes, size, out, room);
    libdeflate_free_compressor(compressor);
    return base64(out, size);
}

static const mote_batch *batch_of(const char *file)
{
    show *s = play_foreign(file);
    run_to(s, 0.1);
    return only_batch(s, NULL);
}

static char *embedding(const char *name, const char *data)
{
    return plist(text("textureFileName=%s textureImageData=%s", name, data));
}

TEST(embedded_images_go_by_their_content)
{
    const uint8_t corners[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {128, 128, 128, 128}};
    for (int i = 0; i < 6; i++) {
        size_t size;
        const char *bytes = read_file(i % 2 ? FILES "/corners.tiff" : FILES "/corners.png", &size);
        const mote_batch *batch = batch_of(embedding("absent.png", packed(bytes, size, i / 2)));
        assert_string_equal(warnings(), "");
        assert_memory_equal(batch->material->texture->pixels, corners, sizeof corners);
    }
}

TEST(a_file_wins_over_the_embedded_image_wherever_its_name_points)
{
    size_t size;
    const char *bytes = read_file(FILES "/corners.png", &size);
    assert_int_equal(
        batch_of(embedding("/art/red.png", base64(bytes, size)))->material->texture->width, 8);
    assert_near(texel_of(batch_of(plist("textureFileName=photo.jpg")), 0, 0.5, 0.5)[0], 255, 3);
    char *config = json(
        "{'lifetime': {'min': 1, 'max': 1}, 'behaviors': [{'type': 'textureSingle', 'config': {'texture': 'data:image/png;base64,%s'}}]}",
        base64(bytes, size));
    assert_int_equal(batch_of(config)->material->texture->width, 2);
}

TEST(a_missing_or_damaged_image_is_named_and_replaced)
{
    const char *cases[][2] = {{"", "not beside the effect"},
                              {"H4sIAAAAAAAAAAAAAAAAAAAAAAAAAAAA", "compressed data is damaged"},
                              {"TU0AKgAA", "TIFF image is damaged"},
                              {"/9j/4AAQ", "JPEG image is damaged"},
                              {"AAAA", "not a PNG"}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        assert_int_equal(batch_of(embedding("absent.png", cases[i][0]))->material->shape,
                         MOTE_SHAPE_GLOW);
        assert_contains(warnings(), "'absent.png'");
        assert_contains(warnings(), cases[i][1]);
    }
    const mote_batch *batch = batch_of(gdx(
        "Options=false false false false false spriteMode:animated;Image Paths=absent.png red.png"));
    assert_contains(warnings(), "'absent.png'");
    assert_true(texel_of(batch, 0, 0.5, 0.5)[3] > 200 && texel_of(batch, 0, 0.01, 0.01)[3] == 0);
}

TEST(unpacking_is_bounded)
{
    size_t size = 65 << 20;
    const char *bomb = packed(scratch(size), size, GZIP);
    assert_int_equal(batch_of(embedding("absent.png", bomb))->material->shape, MOTE_SHAPE_GLOW);
    assert_contains(warnings(), "unpacks to more than 64 MiB");
    const char *config = json(
        "{'lifetime': {'min': 1, 'max': 1}, 'behaviors': [{'type': 'textureRandom', 'config': {'textures': [%s]}}]}",
        repeated(text("'data:,%s',", bomb), 9));
    assert_contains(refusal_of(config).message, "image files come to more than 256 MiB");
}

TEST(names_never_lead_out_of_the_root)
{
    const char *names[] = {"../../formats/1/dots.png", MOTE_SOURCE_DIR "/tests/formats/1/dots.png",
                           "..\\..\\formats\\1\\dots.png"};
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++)
        assert_int_equal(batch_of(plist(text("textureFileName=%s", names[i])))->material->shape,
                         MOTE_SHAPE_GLOW);
    const char *file = plist(text("textureFileName=%s", names[0]));
    mote_import_desc wider = {.load.root = MOTE_SOURCE_DIR "/tests"};
    assert_string_equal(convert_bytes(file, strlen(file), &wider, NULL)->assets[0].name,
                        "dots.png");
}

TEST(a_given_texture_replaces_the_files_own_and_must_exist)
{
    const char *file = read_file(FILES "/old_config.json", &(size_t){0});
    mote_conversion *conversion =
        convert_bytes(file, strlen(file), &(mote_import_desc){.texture = FILES "/red.png"}, NULL);
    assert_string_equal(warnings(), "");
    show *s = start_with(kept(mote_conversion_load(conversion, NULL)), NULL, NULL);
    run_to(s, 0.001);
    assert_near(oldest(s).width, 3, 1.01);
    mote_error error;
    assert_null(
        convert_bytes(file, strlen(file), &(mote_import_desc){.texture = "absent.png"}, &error));
    assert_contains(error.message, "absent.png");
}
