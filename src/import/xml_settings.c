#include "import/settings.h"

#include <expat.h>
#include <string.h>
#include <strings.h>

#define PLIST_VALUE_DEPTH 3 // plist, dict, value
#define PEX_SETTING_DEPTH 2

typedef struct xml_reader {
    mote_importer *importer;
    XML_Parser parser;
    size_t start, element_offset;
    mote_json *settings;
    mote_text content;
    const char *key;
    int depth;
    bool pex, complete;
} xml_reader;

mote_json *mote_add_setting(mote_importer *importer, mote_json *object, const char *key,
                            size_t offset)
{
    if (object->count == MOTE_MAX_FOREIGN_KEYS) {
        mote_refuse(importer, MOTE_ERROR_LIMIT, "it has more than %d settings",
                    MOTE_MAX_FOREIGN_KEYS);
        return NULL;
    }
    mote_json *member = mote_importer_alloc(importer, 1, sizeof *member);
    if (!member)
        return NULL;
    *member = (mote_json){.offset = (uint32_t)offset, .key = key, .next = object->first};
    object->first = member;
    object->count++;
    return member;
}

static size_t current_offset(const xml_reader *reader)
{
    return reader->start + (size_t)MOTE_MAX(XML_GetCurrentByteIndex(reader->parser), 0);
}

static void add_text_setting(xml_reader *reader, const char *key, const char *text)
{
    mote_json *member =
        mote_add_setting(reader->importer, reader->settings, key, reader->element_offset);
    if (!member)
        return;
    member->type = MOTE_JSON_STRING;
    member->string = text;
}

// Keys of a .pex are matched in any case, so <gravity x=""> only has to become "gravityx".
static void add_pex_settings(xml_reader *reader, const char *element, const char **attributes)
{
    for (; *attributes && !reader->importer->source.failed; attributes += 2) {
        const char *part = attributes[0];
        if (strcasecmp(part, "value") == 0)
            part = "";
        else if (strcasecmp(element, "texture") == 0)
            part = !strcasecmp(part, "name")   ? "FileName"
                   : !strcasecmp(part, "data") ? "ImageData"
                                               : part;
        add_text_setting(reader, mote_print(reader->importer, "%.100s%.100s", element, part),
                         mote_print(reader->importer, "%s", attributes[1]));
    }
}

static void stop_if_finished(xml_reader *reader)
{
    if (reader->complete || reader->importer->source.failed)
        XML_StopParser(reader->parser, XML_FALSE);
}

static void open_element(void *user, const char *name, const char **attributes)
{
    xml_reader *reader = user;
    mote_source *source = &reader->importer->source;
    reader->element_offset = current_offset(reader);
    mote_text_release(&reader->content);
    if (++reader->depth > MOTE_MAX_NESTING)
        mote_fail_at(source, MOTE_ERROR_LIMIT, reader->element_offset, "nested more than %d deep",
                     MOTE_MAX_NESTING);
    if (reader->depth == 1) {
        reader->pex = strcasecmp(name, "particleEmitterConfig") == 0;
        if (!reader->pex && strcmp(name, "plist") != 0)
            mote_fail_at(
                source, MOTE_ERROR_UNSUPPORTED, reader->element_offset,
                "an effect in XML starts with <plist> or <particleEmitterConfig>, not <%.60s>",
                name);
    }
    if (reader->pex && reader->depth == PEX_SETTING_DEPTH)
        add_pex_settings(reader, name, attributes);
    stop_if_finished(reader);
}

static void add_content(void *user, const char *chars, int length)
{
    xml_reader *reader = user;
    if (!reader->pex && reader->depth == PLIST_VALUE_DEPTH)
        mote_text_append(&reader->content, chars, (size_t)length);
}

static void close_element(void *user, const char *name)
{
    xml_reader *reader = user;
    if (!reader->pex && reader->depth == PLIST_VALUE_DEPTH) {
        const char *content = mote_keep_text(reader->importer, &reader->content);
        // People write comments as keys without a value.
        bool is_key = strcmp(name, "key") == 0;
        if (!is_key && reader->key && strcmp(name, "dict") != 0 && strcmp(name, "array") != 0)
            add_text_setting(reader, reader->key,
                             !strcmp(name, "true")    ? "1"
                             : !strcmp(name, "false") ? "0"
                                                      : content);
        reader->key = is_key ? content : NULL;
    }
    reader->complete = --reader->depth == 0; // the runtimes ignore what follows
    stop_if_finished(reader);
}

static void refuse_entity(void *user, const char *name, int is_parameter, const char *value,
                          int length, const char *base, const char *system_id,
                          const char *public_id, const char *notation)
{
    (void)is_parameter, (void)value, (void)length, (void)base, (void)system_id, (void)public_id,
        (void)notation;
    xml_reader *reader = user;
    mote_fail_at(&reader->importer->source, MOTE_ERROR_UNSUPPORTED, current_offset(reader),
                 "the XML entity '%.60s' is not resolved; write its text in place", name);
    stop_if_finished(reader);
}

const mote_json *mote_read_xml_settings(mote_importer *importer, mote_container *container)
{
    mote_source *source = &importer->source;
    xml_reader reader = {importer, XML_ParserCreate(NULL),
                         .settings = mote_importer_alloc(importer, 1, sizeof(mote_json)),
                         .content = {importer->arena->allocator}};
    while (reader.start < source->size && source->text[reader.start] &&
           strchr(" \t\r\n", source->text[reader.start]))
        reader.start++;
    if (reader.parser && reader.settings) {
        reader.settings->type = MOTE_JSON_OBJECT;
        XML_SetUserData(reader.parser, &reader);
        XML_SetElementHandler(reader.parser, open_element, close_element);
        XML_SetCharacterDataHandler(reader.parser, add_content);
        XML_SetEntityDeclHandler(reader.parser, refuse_entity);
        XML_Parse(reader.parser, source->text + reader.start, (int)(source->size - reader.start),
                  XML_TRUE);
    }
    if (!reader.parser || XML_GetErrorCode(reader.parser) == XML_ERROR_NO_MEMORY)
        mote_source_out_of_memory(source);
    else if (!reader.complete && !source->failed)
        mote_fail_at(source, MOTE_ERROR_INVALID, current_offset(&reader), "bad XML: %s",
                     XML_GetErrorCode(reader.parser) == XML_ERROR_NO_ELEMENTS
                         ? "the file is cut short"
                         : XML_ErrorString(XML_GetErrorCode(reader.parser)));
    XML_ParserFree(reader.parser);
    mote_text_release(&reader.content);
    *container = reader.pex ? MOTE_PEX : MOTE_PLIST;
    return source->failed ? NULL : reader.settings;
}
