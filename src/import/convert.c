// Telling the formats apart, and the public interface.
#include "import/images.h"
#include "import/settings.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define GDX_HEAD_BYTES 2048 // the first header follows the emitter's name
#define CONVERTED_NAME "converted"

typedef enum foreign_format {
    NOT_FOREIGN,
    BINARY_PLIST,
    XML,
    GDX,
    DESIGNER_JSON,
    PIXI,
} foreign_format;

typedef struct whole_conversion {
    mote_conversion conversion;
    mote_arena arena;
    const char *path;
} whole_conversion;

static const mote_import_desc default_desc = {0};

static bool text_starts(const char *text, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

// Whether `word` appears with one of `followers` after it, quotes and blanks aside.
static bool has_word(const char *text, size_t size, const char *word, const char *followers)
{
    const char *end = text + size;
    for (const char *at = text; (at = memchr(at, word[0], (size_t)(end - at))); at++) {
        if (!text_starts(at, (size_t)(end - at), word) ||
            (at > text && !strchr("\"'{, \t\r\n", at[-1])))
            continue;
        const char *next = at + strlen(word);
        while (next < end && *next && strchr("\"' \t", *next))
            next++;
        if (next < end && *next && strchr(followers, *next))
            return true;
    }
    return false;
}

static foreign_format format_of(const char *text, size_t size)
{
    if (!text)
        return NOT_FOREIGN;
    if (text_starts(text, size, "bplist"))
        return BINARY_PLIST;
    if (has_word(text, MOTE_MIN(size, GDX_HEAD_BYTES), "- Delay -", "\r\n") &&
        !has_word(text, size, "mote\"", ":"))
        return GDX;
    size_t first = 0;
    while (first < size && strchr(" \t\r\n" BYTE_ORDER_MARK "\xfe\xff", text[first]))
        first++;
    if (text_starts(text + first, size - first, "<"))
        return XML;
    if (has_word(text, size, "mote", ":") || has_word(text, size, "emitters", ":"))
        return NOT_FOREIGN;
    if (has_word(text, size, "particleLifespan", ":") || has_word(text, size, "emitterType", ":"))
        return DESIGNER_JSON;
    bool pixi = has_word(text, size, "lifetime", ":") || has_word(text, size, "behaviors", ":");
    return pixi ? PIXI : NOT_FOREIGN;
}

bool mote_is_foreign(const void *bytes, size_t size)
{
    return format_of(bytes, size) != NOT_FOREIGN;
}

// Returns the name of the runtime.
static const char *translate(mote_importer *importer, foreign_format format)
{
    if (format == GDX)
        return mote_translate_gdx(importer);
    mote_container container = format == DESIGNER_JSON ? MOTE_DESIGNER_JSON : MOTE_PLIST;
    const mote_json *root = format == BINARY_PLIST ? mote_read_binary_plist(importer)
                            : format == XML        ? mote_read_xml_settings(importer, &container)
                                                   : mote_read_script_object(importer);
    if (!root)
        return "";
    return format == PIXI ? mote_translate_pixi(importer, root)
                          : mote_translate_designer(importer, root, container);
}

static mote_conversion *convert(const char *text, size_t size, const char *path,
                                const mote_import_desc *desc, mote_error *error)
{
    whole_conversion *whole = mote_alloc_zeroed(&desc->load.allocator, 1, sizeof *whole);
    if (!whole) {
        mote_fail_memory(error);
        return NULL;
    }
    whole->arena.allocator = desc->load.allocator;
    size_t mark = text && text_starts(text, size, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    mote_importer importer = {{path, mark ? text + mark : text, size - mark, error},
                              desc,
                              &whole->arena,
                              .emitters = {desc->load.allocator}};
    foreign_format format = format_of(text, size);
    const char *runtime = "";
    if (size > MOTE_MAX_FOREIGN_BYTES)
        mote_refuse(&importer, MOTE_ERROR_LIMIT, "it is larger than %d MiB",
                    MOTE_MAX_FOREIGN_BYTES >> 20);
    else if (format == NOT_FOREIGN)
        mote_refuse(&importer, MOTE_ERROR_UNSUPPORTED,
                    "it is not a Particle Designer, libGDX 2D or PixiJS effect%s",
                    text && memchr(text, 0, size) ? "; if it is UTF-16 text, save it as UTF-8"
                                                  : "");
    else
        runtime = translate(&importer, format);
    const char *document =
        mote_finish_document(&importer, mote_print(&importer, "%s, as %s plays it",
                                                   mote_file_title(&importer, path), runtime));
    whole->conversion =
        (mote_conversion){document, strlen(document), importer.assets, importer.asset_count};
    whole->path = mote_print(&importer, "%s", path);
    if (!importer.source.failed)
        return &whole->conversion;
    mote_conversion_free(&whole->conversion);
    return NULL;
}

void mote_conversion_free(mote_conversion *conversion)
{
    whole_conversion *whole = (whole_conversion *)conversion;
    if (!whole)
        return;
    mote_allocator allocator = whole->arena.allocator;
    mote_arena_release(&whole->arena);
    mote_free(&allocator, whole);
}

static const void *read_asset(void *user, const char *path, size_t *size)
{
    const mote_conversion *conversion = user;
    for (size_t i = 0; i < conversion->asset_count; i++)
        if (strcmp(conversion->assets[i].name, path) == 0) {
            *size = conversion->assets[i].size;
            return conversion->assets[i].bytes;
        }
    return NULL;
}

mote_effect *mote_conversion_load(const mote_conversion *conversion, mote_error *error)
{
    const whole_conversion *whole = (const whole_conversion *)conversion;
    if (!whole) {
        mote_fail(error, MOTE_ERROR_INVALID, "there is no conversion to load");
        return NULL;
    }
    mote_load_desc desc = {.files = {read_asset, .user = (void *)conversion},
                           .allocator = whole->arena.allocator};
    mote_error cause;
    mote_effect *effect =
        mote_effect_parse(conversion->text, conversion->size, CONVERTED_NAME, &desc, &cause);
    // A place in text that the user has never seen would not help.
    const char *place_end = !effect && cause.line ? strstr(cause.message, ": ") : NULL;
    if (!effect)
        mote_fail(error, cause.status, "%.200s: once converted, %s", whole->path,
                  place_end ? place_end + 2 : cause.message);
    return effect;
}

mote_conversion *mote_convert_bytes(const void *bytes, size_t size, const char *path,
                                    const mote_import_desc *desc, mote_error *error)
{
    mote_conversion *conversion = convert(bytes, bytes ? size : 0, path ? path : "effect",
                                          desc ? desc : &default_desc, error);
    // The engine knows its own limits best.
    mote_effect *effect = conversion ? mote_conversion_load(conversion, error) : NULL;
    if (!effect) {
        mote_conversion_free(conversion);
        return NULL;
    }
    mote_effect_free(effect);
    return conversion;
}

mote_conversion *mote_convert(const char *path, const mote_import_desc *desc, mote_error *error)
{
    desc = desc ? desc : &default_desc;
    mote_file file;
    if (!mote_file_read(&desc->load, path ? path : "", MOTE_MAX_FOREIGN_BYTES, &file, error))
        return NULL;
    mote_conversion *conversion = mote_convert_bytes(file.bytes, file.size, path, desc, error);
    mote_file_release(&desc->load, &file);
    return conversion;
}

mote_effect *mote_import_load(const char *path, const mote_import_desc *desc, mote_error *error)
{
    desc = desc ? desc : &default_desc;
    path = path ? path : "";
    mote_file file;
    if (!mote_file_read(&desc->load, path, MOTE_MAX_FOREIGN_BYTES, &file, error))
        return NULL;
    mote_effect *effect;
    if (mote_is_foreign(file.bytes, file.size)) {
        mote_conversion *conversion = convert(file.bytes, file.size, path, desc, error);
        effect = conversion ? mote_conversion_load(conversion, error) : NULL;
        mote_conversion_free(conversion);
    } else {
        effect = mote_effect_parse(file.bytes, file.size, path, &desc->load, error);
        if (effect && desc->texture && desc->warn)
            desc->warn(desc->warn_user, "the texture is ignored: a mote effect names its own");
    }
    mote_file_release(&desc->load, &file);
    return effect;
}
