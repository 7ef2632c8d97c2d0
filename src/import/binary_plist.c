// Apple's "bplist00": a table of offsets to objects that refer to each other by number. Only the
// top dictionary's plain values are read, so references cannot loop.
#include "import/settings.h"

#include <math.h>
#include <string.h>

#define TRAILER_BYTES 32

enum { KIND_FLAG, KIND_INTEGER, KIND_REAL, KIND_ASCII = 5, KIND_UTF16, KIND_DICTIONARY = 13 };
enum { FLAG_TRUE = 9, COUNT_FOLLOWS = 15 };

typedef struct plist_reader {
    mote_importer *importer;
    uint64_t offset_size, reference_size, object_count, table;
    uint64_t text_bytes; // many keys can refer to one long string
} plist_reader;

typedef struct plist_object {
    unsigned kind;
    uint64_t count, at; // `at` is where its content starts
} plist_object;

static bool holds(plist_reader *reader, uint64_t at, uint64_t count, uint64_t size)
{
    const mote_source *source = &reader->importer->source;
    return !source->failed &&
           ((size && at <= source->size && count <= (source->size - at) / size) ||
            mote_refuse(reader->importer, MOTE_ERROR_INVALID,
                        "the binary property list is damaged or cut short"));
}

static uint64_t big_endian(plist_reader *reader, uint64_t at, uint64_t size)
{
    uint64_t number = 0;
    for (uint64_t i = 0; holds(reader, at, 1, size) && i < size; i++)
        number = number << 8 | (uint8_t)reader->importer->source.text[at + i];
    return number;
}

static plist_object find_object(plist_reader *reader, uint64_t number)
{
    uint64_t entry =
        number < reader->object_count ? reader->table + number * reader->offset_size : UINT64_MAX;
    uint64_t at = big_endian(reader, entry, reader->offset_size),
             marker = big_endian(reader, at, 1);
    plist_object object = {(unsigned)(marker >> 4), marker & 15, at + 1};
    if (object.kind > KIND_REAL && object.count == COUNT_FOLLOWS) {
        uint64_t size = (uint64_t)1 << (big_endian(reader, object.at, 1) & 15);
        object.count = big_endian(reader, object.at + 1, size);
        object.at += 1 + size;
    }
    return object;
}

static const char *read_text(plist_reader *reader, plist_object object)
{
    uint64_t unit = object.kind == KIND_UTF16 ? 2 : 1;
    if ((object.kind != KIND_ASCII && object.kind != KIND_UTF16) ||
        !holds(reader, object.at, object.count, unit))
        return NULL;
    reader->text_bytes += object.count;
    if (reader->text_bytes > MOTE_MAX_FOREIGN_BYTES) {
        mote_refuse(reader->importer, MOTE_ERROR_LIMIT, "its text comes to more than %d MiB",
                    MOTE_MAX_FOREIGN_BYTES >> 20);
        return NULL;
    }
    char *text = mote_importer_alloc(reader->importer, object.count * (2 * unit - 1) + 1, 1);
    for (uint64_t i = 0, length = 0; text && i < object.count; i++) {
        uint32_t code = (uint32_t)big_endian(reader, object.at + i * unit, unit);
        if (code >> 10 == 0x36 && i + 1 < object.count)
            code = 0x10000 + ((code & 0x3ff) << 10) +
                   (uint32_t)(big_endian(reader, object.at + ++i * unit, unit) & 0x3ff);
        if (unit == 1)
            text[length++] = (char)code;
        else
            length += mote_encode_utf8(code, text + length);
    }
    return text;
}

static void read_value(plist_reader *reader, plist_object object, mote_json *json)
{
    json->string = read_text(reader, object);
    json->type = json->string               ? MOTE_JSON_STRING
                 : object.kind <= KIND_REAL ? MOTE_JSON_NUMBER
                                            : MOTE_JSON_NULL;
    if (object.kind == KIND_FLAG)
        json->number = object.count == FLAG_TRUE;
    if (object.kind != KIND_INTEGER && object.kind != KIND_REAL)
        return;
    union {
        uint64_t bits;
        double real;
    } wide = {big_endian(reader, object.at, (uint64_t)1 << object.count)};
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)wide.bits};
    json->number = object.kind == KIND_INTEGER ? (double)(int64_t)wide.bits
                   : object.count == 2         ? narrow.real
                                               : wide.real;
    if (!(fabs(json->number) < 3e38))
        *json = (mote_json){MOTE_JSON_STRING, .key = json->key, .string = "infinity",
                            .next = json->next};
}

const mote_json *mote_read_binary_plist(mote_importer *importer)
{
    plist_reader reader = {importer};
    mote_json *settings = mote_importer_alloc(importer, 1, sizeof *settings);
    if (!settings || !holds(&reader, 0, 1, TRAILER_BYTES))
        return NULL;
    settings->type = MOTE_JSON_OBJECT;
    uint64_t trailer = importer->source.size - TRAILER_BYTES;
    reader.offset_size = big_endian(&reader, trailer + 6, 1);
    reader.reference_size = big_endian(&reader, trailer + 7, 1);
    reader.object_count = big_endian(&reader, trailer + 8, 8);
    reader.table = big_endian(&reader, trailer + 24, 8);
    holds(&reader, reader.table, reader.object_count, reader.offset_size);
    plist_object top = find_object(&reader, big_endian(&reader, trailer + 16, 8));
    uint64_t size = reader.reference_size;
    for (uint64_t i = 0; top.kind == KIND_DICTIONARY &&
                         holds(&reader, top.at, top.count, 2 * size) && i < top.count;
         i++) {
        const char *key =
            read_text(&reader, find_object(&reader, big_endian(&reader, top.at + i * size, size)));
        mote_json *member = mote_add_setting(importer, settings, key ? key : "", 0);
        if (member)
            read_value(
                &reader,
                find_object(&reader, big_endian(&reader, top.at + (top.count + i) * size, size)),
                member);
    }
    return importer->source.failed ? NULL : settings;
}
