#include "import/images.h"

#include <string.h>

#define STAND_IN_SIDE 64
#define LONGEST_STEM 100

static const mote_found_image stand_in = {
    .stem = "glow", .width = STAND_IN_SIDE, .height = STAND_IN_SIDE};

static const char *last_part(const char *path)
{
    const char *part = path + strlen(path);
    while (part > path && !strchr("/\\", part[-1]))
        part--;
    return part;
}

static int stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return (int)(dot ? (size_t)(dot - name) : strlen(name));
}

// Fit for any file system, and never hidden.
static const char *safe_stem(mote_importer *importer, const char *path)
{
    const char *name = last_part(path);
    name += strspn(name, ". ");
    char stem[LONGEST_STEM + 1] = "";
    memcpy(stem, name, (size_t)MOTE_MIN(stem_length(name), LONGEST_STEM));
    for (char *at = stem; (at = strpbrk(at, ":*?\"<>|"));)
        *at = '_';
    return stem[0] ? mote_printable(importer, stem) : "texture";
}

static bool spend_bytes(mote_importer *importer, size_t size)
{
    importer->image_bytes += size;
    return importer->image_bytes <= MOTE_MAX_IMAGE_BYTES ||
           mote_refuse(importer, MOTE_ERROR_LIMIT, "its image files come to more than %d MiB",
                       MOTE_MAX_IMAGE_BYTES >> 20);
}

static bool take_file(mote_importer *importer, mote_file file, mote_found_image *image,
                      mote_error *cause)
{
    bool decoded = mote_decode_bitmap(importer->arena, file, &image->bitmap, cause);
    // A damaged image has cost its memory too.
    if (!spend_bytes(importer, file.size) || !mote_count_pixels(importer, image->bitmap) ||
        !decoded) {
        image->bitmap = (mote_bitmap){0};
        return false;
    }
    image->width = image->bitmap.width;
    image->height = image->bitmap.height;
    if (!mote_is_png(file))
        return true;
    image->png = (mote_file){mote_arena_copy(importer->arena, file.bytes, file.size, 1), file.size};
    return image->png.bytes || mote_fail_memory(cause);
}

static bool take_path(mote_importer *importer, const char *path, mote_found_image *image,
                      mote_error *cause)
{
    mote_file file;
    if (!mote_file_read(&importer->desc->load, path, MOTE_MAX_ASSET_BYTES, &file, cause))
        return false;
    bool taken = take_file(importer, file, image, cause);
    mote_file_release(&importer->desc->load, &file);
    return taken;
}

// Keeps the first cause that is more than a file's absence.
static void note_cause(mote_error *cause, const mote_error *another)
{
    if (cause->status == MOTE_OK || cause->status == MOTE_ERROR_IO ||
        another->status == MOTE_ERROR_MEMORY)
        *cause = *another;
}

static bool take_named(mote_importer *importer, mote_image_request request, mote_found_image *image,
                       mote_error *cause)
{
    const char *name = last_part(request.name), *effect = importer->source.name;
    // Names of atlas regions have no extension, or a wrong one.
    const char *tries[] = {name, request.follow_folders ? request.name : name,
                           mote_print(importer, "%.*s.png", stem_length(name), name),
                           mote_print(importer, "%s.png", name)};
    for (size_t i = 0; name[0] && !importer->source.failed && i < MOTE_COUNT_OF(tries); i++) {
        mote_path path;
        mote_error fault = {0};
        if ((i && strcmp(tries[i], name) == 0) ||
            !mote_asset_path(&importer->desc->load, effect, effect, tries[i], &path, &fault))
            continue;
        if (take_path(importer, path.chars, image, &fault))
            return true;
        note_cause(cause, &fault);
    }
    return false;
}

static void search(mote_importer *importer, mote_image_request request, mote_found_image *image)
{
    mote_error cause = {0}, fault = {0};
    bool named = request.name[0], found = take_named(importer, request, image, &cause);
    const char *what = mote_print(importer, "the image '%.200s'", last_part(request.name));
    if (!found && request.embedded && request.embedded[strspn(request.embedded, " \t\r\n")]) {
        mote_file file;
        found = mote_unwrap_image(importer->arena, request.embedded, &file, &fault) &&
                take_file(importer, file, image, &fault);
        if (!found)
            note_cause(&cause, &fault);
        if (!found && fault.status == MOTE_ERROR_LIMIT)
            spend_bytes(importer, MOTE_MAX_ASSET_BYTES);
        what = named ? what : "the embedded image";
        named = true;
    }
    const char *outcome = found ? "another copy" : "a built-in glow";
    if (cause.status == MOTE_ERROR_MEMORY)
        mote_source_out_of_memory(&importer->source);
    else if (cause.status != MOTE_OK && cause.status != MOTE_ERROR_IO)
        mote_warn(importer, "%s is replaced by %s: %s", what, outcome, cause.message);
    else if (!found && named)
        mote_warn(importer,
                  "%s is replaced by %s: it is not beside the effect, under the asset root", what,
                  outcome);
    else if (!found)
        mote_warn(importer,
                  "no image is named, so a built-in glow of %d px is used; --texture gives one",
                  STAND_IN_SIDE);
}

const mote_found_image *mote_find_image(mote_importer *importer, mote_image_request request)
{
    const char *given = importer->desc->texture;
    request.name = given ? given : request.name ? request.name : "";
    const char *asked_for = request.follow_folders ? request.name : last_part(request.name);
    for (const mote_found_image *image = importer->images; image; image = image->earlier)
        if (strcmp(image->asked_for, asked_for) == 0)
            return image;
    int index = importer->images ? importer->images->index + 1 : 0;
    if (index == MOTE_MAX_IMAGES)
        mote_refuse(importer, MOTE_ERROR_LIMIT, "it has more than %d images", MOTE_MAX_IMAGES);
    mote_found_image *image =
        importer->source.failed ? NULL : mote_importer_alloc(importer, 1, sizeof *image);
    if (!image)
        return &stand_in;
    *image = stand_in;
    image->earlier = importer->images;
    image->index = index;
    image->asked_for = asked_for;
    image->stem = safe_stem(importer, request.name[0] ? request.name : importer->source.name);
    importer->images = image;
    mote_error cause = {0};
    if (!given)
        search(importer, request, image);
    else if (!take_path(importer, given, image, &cause))
        mote_refuse(importer, cause.status, "the texture %.200s cannot be used: %s", given,
                    cause.message);
    return image;
}

bool mote_count_pixels(mote_importer *importer, mote_bitmap bitmap)
{
    importer->texels += (size_t)bitmap.width * (size_t)bitmap.height;
    return importer->texels <= MOTE_MAX_TEXELS ||
           mote_refuse(importer, MOTE_ERROR_LIMIT, "its images have more than %d pixels",
                       MOTE_MAX_TEXELS);
}

const char *mote_file_title(mote_importer *importer, const char *path)
{
    return mote_printable(importer, last_part(path));
}
