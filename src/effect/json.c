#include "effect/json.h"

#include "base/hash.h"
#include "effect/file_limits.h"

#include <string.h>

#define JSMN_STATIC
#define JSMN_PARENT_LINKS
#include <jsmn.h>

// jsmn finds the tokens but checks neither the separators between them nor their spelling.
typedef struct json_reader {
    mote_source *source;
    mote_arena *arena;
    char *text; // with comments blanked
    jsmntok_t *tokens;
    int token_count, next_token;
    size_t at;
} json_reader;

static bool fail_json(json_reader *reader, size_t offset, const char *cause)
{
    return mote_fail_at(reader->source, MOTE_ERROR_INVALID, offset, "%s", cause);
}

static bool skip_string(json_reader *reader, size_t *at)
{
    size_t start = *at;
    for (++*at; reader->text[*at] != '"'; ++*at) {
        *at += reader->text[*at] == '\\' && reader->text[*at + 1];
        if (strchr("\r\n", reader->text[*at]))
            return fail_json(reader, start, "this string has no closing quote on its line");
    }
    return true;
}

static bool blank_comment(json_reader *reader, size_t *at)
{
    char *start = reader->text + *at;
    size_t length = strcspn(start, "\r\n");
    if (start[1] == '*') {
        const char *end = strstr(start + 2, "*/");
        if (!end)
            return fail_json(reader, *at, "this comment is never closed");
        length = (size_t)(end + 2 - start);
    }
    memset(start, ' ', length);
    *at += length - 1;
    return true;
}

static bool blank_comments(json_reader *reader)
{
    int depth = 0;
    for (size_t at = 0; !reader->source->failed && reader->text[at]; at++) {
        char *c = reader->text + at;
        depth += (*c == '[' || *c == '{') - (*c == ']' || *c == '}');
        if (*c == '"')
            skip_string(reader, &at);
        else if (*c == '/' && (c[1] == '/' || c[1] == '*'))
            blank_comment(reader, &at);
        else if (strncmp(c, "\xc2\xa0", 2) == 0) // no-break spaces come with text from web pages
            c[0] = c[1] = ' ';
        else if (strncmp(c, "\xe2\x80\x9c", 3) == 0 || strncmp(c, "\xe2\x80\x9d", 3) == 0 ||
                 *c == '\'')
            fail_json(reader, at, "strings need straight double quotes (\")");
        else if (depth > MOTE_MAX_NESTING)
            mote_fail_at(reader->source, MOTE_ERROR_LIMIT, at, "nested more than %d deep",
                         MOTE_MAX_NESTING);
    }
    return !reader->source->failed;
}

static bool tokenise(json_reader *reader)
{
    size_t size = reader->source->size;
    jsmn_parser parser;
    jsmn_init(&parser);
    int count = jsmn_parse(&parser, reader->text, size, NULL, 0);
    if (count >= 0) {
        reader->tokens = mote_arena_alloc(reader->arena, (size_t)count + 1, sizeof(jsmntok_t));
        if (!reader->tokens)
            return mote_source_out_of_memory(reader->source);
        reader->token_count = count;
        jsmn_init(&parser);
        // A bracket that does not match ends the tokens; reading up to it finds the first fault.
        (void)jsmn_parse(&parser, reader->text, size, reader->tokens, (unsigned)count + 1);
        reader->token_count = (int)parser.toknext;
        return true;
    }
    return fail_json(reader, parser.pos,
                     reader->text[parser.pos] == '"'
                         ? "this string has an invalid escape; write a backslash as \\\\"
                         : "unexpected character");
}

static char peek_char(json_reader *reader)
{
    reader->at += strspn(reader->text + reader->at, " \t\r\n");
    return reader->text[reader->at];
}

static uint32_t hex_quad(const char *digits)
{
    uint32_t code = 0;
    for (int i = 0; i < 4; i++)
        code = code * 16 +
               (uint32_t)(digits[i] <= '9' ? digits[i] - '0' : (digits[i] | ' ') - 'a' + 10);
    return code;
}

// Decodes one character or escape into `out`. Returns the bytes written.
static size_t decode_character(const char **raw, char *out)
{
    const char *at = *raw;
    if (at[0] != '\\' || at[1] != 'u') {
        const char *named = at[0] == '\\' ? strchr("b\bf\fn\nr\rt\t\"\"\\\\//", at[1]) : NULL;
        out[0] = *(named ? named + 1 : at);
        *raw += named ? 2 : 1;
        return 1;
    }
    uint32_t code = hex_quad(at + 2);
    *raw += 6;
    if (code >> 10 == 0x36 && at[6] == '\\' && at[7] == 'u' && hex_quad(at + 8) >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3ff) << 10) + (hex_quad(at + 8) & 0x3ff);
        *raw += 6;
    }
    return mote_encode_utf8(code, out);
}

static const char *read_string(json_reader *reader, const jsmntok_t *token)
{
    char *string = mote_arena_alloc(reader->arena, (size_t)(token->end - token->start) + 1, 1);
    if (!string) {
        mote_source_out_of_memory(reader->source);
        return "";
    }
    size_t length = 0;
    for (const char *raw = reader->text + token->start; raw < reader->text + token->end;)
        length += decode_character(&raw, string + length);
    if (strlen(string) != length)
        fail_json(reader, reader->at, "a string cannot hold a zero character");
    reader->at = (size_t)token->end + 1;
    return string;
}

static void read_word(json_reader *reader, const jsmntok_t *token, mote_json *node)
{
    const char *word = reader->text + token->start;
    size_t length = (size_t)(token->end - token->start);
    size_t sign = word[0] == '-' || word[0] == '+';
    if (length == 4 && memcmp(word, "null", 4) == 0) {
        node->type = MOTE_JSON_NULL;
    } else if ((length == 4 && memcmp(word, "true", 4) == 0) ||
               (length == 5 && memcmp(word, "false", 5) == 0)) {
        node->type = MOTE_JSON_BOOL;
        node->number = word[0] == 't';
    } else if (length > sign &&
               mote_parse_number(word + sign, length - sign, &node->number) == length - sign) {
        node->type = MOTE_JSON_NUMBER;
        if (node->number > 3e38)
            fail_json(reader, reader->at, "this number is too large");
        node->number *= word[0] == '-' ? -1 : 1;
    } else {
        mote_fail_at(reader->source, MOTE_ERROR_INVALID, reader->at,
                     "'%.*s' is not a number, true or false; text needs double quotes",
                     (int)MOTE_MIN(length, 40), word);
    }
    reader->at = (size_t)token->end;
}

// The token that starts at the next character, if one does.
static const jsmntok_t *take_token(json_reader *reader)
{
    size_t start = (size_t)(peek_char(reader) == '"');
    start += reader->at;
    if (reader->next_token == reader->token_count ||
        (size_t)reader->tokens[reader->next_token].start != start)
        return NULL;
    return &reader->tokens[reader->next_token++];
}

static void read_key(json_reader *reader, mote_json *member)
{
    const jsmntok_t *token = take_token(reader);
    member->key_offset = (uint32_t)reader->at;
    if (!token || token->type != JSMN_STRING) {
        bool digit = reader->text[reader->at] >= '0' && reader->text[reader->at] <= '9';
        fail_json(reader, reader->at,
                  digit ? "expected a key; decimals take a point, not a comma"
                        : "expected a key in double quotes");
        return;
    }
    member->key = read_string(reader, token);
    if (peek_char(reader) == ':')
        reader->at++;
    else
        fail_json(reader, reader->at, "expected ':' after the key");
}

static void refuse_repeated_keys(json_reader *reader, const mote_json *object)
{
    size_t slot_count = (size_t)object->count * 2 + 1;
    const char **seen = mote_arena_alloc(reader->arena, slot_count, sizeof(const char *));
    if (!seen) {
        mote_source_out_of_memory(reader->source);
        return;
    }
    MOTE_EACH_CHILD (member, object) {
        size_t slot =
            mote_hash_bytes(MOTE_HASH_START, member->key, strlen(member->key)) % slot_count;
        while (seen[slot] && strcmp(seen[slot], member->key) != 0)
            slot = (slot + 1) % slot_count;
        if (seen[slot])
            mote_fail_at(reader->source, MOTE_ERROR_INVALID, member->key_offset,
                         "repeated key '%.60s'", member->key);
        seen[slot] = member->key;
    }
}

static void read_node(json_reader *reader, mote_json *node);

static void read_children(json_reader *reader, mote_json *node, char closer)
{
    const mote_json **link = &node->first;
    reader->at++;
    while (!reader->source->failed && peek_char(reader) != closer) {
        if (!peek_char(reader)) {
            mote_fail_at(reader->source, MOTE_ERROR_INVALID, node->offset,
                         "the file ends before this '%c' is closed", reader->text[node->offset]);
            return;
        }
        mote_json *child = mote_arena_alloc(reader->arena, 1, sizeof *child);
        if (!child) {
            mote_source_out_of_memory(reader->source);
            return;
        }
        *child = (mote_json){.parent = node, .place = node->count++};
        *link = child;
        link = &child->next;
        if (node->type == MOTE_JSON_OBJECT)
            read_key(reader, child);
        read_node(reader, child);
        char following = peek_char(reader);
        if (following == ',')
            reader->at++;
        else if (following && following != closer)
            mote_fail_at(reader->source, MOTE_ERROR_INVALID, reader->at,
                         strchr("]}:", following) ? "expected a comma or '%c'"
                                                  : "a comma is missing before this, or a '%c'",
                         closer);
    }
    if (reader->source->failed)
        return;
    reader->at++;
    if (node->type == MOTE_JSON_OBJECT && node->count > 1)
        refuse_repeated_keys(reader, node);
}

static void read_node(json_reader *reader, mote_json *node)
{
    if (reader->source->failed)
        return;
    const jsmntok_t *token = take_token(reader);
    node->offset = (uint32_t)reader->at;
    if (!token) {
        fail_json(reader, reader->at,
                  reader->text[reader->at] ? "expected a value"
                                           : "the file ends where a value is expected");
    } else if (token->type == JSMN_STRING) {
        node->type = MOTE_JSON_STRING;
        node->string = read_string(reader, token);
    } else if (token->type == JSMN_PRIMITIVE) {
        read_word(reader, token, node);
    } else {
        node->type = token->type == JSMN_OBJECT ? MOTE_JSON_OBJECT : MOTE_JSON_ARRAY;
        read_children(reader, node, token->type == JSMN_OBJECT ? '}' : ']');
    }
}

const mote_json *mote_json_parse(mote_source *source, mote_arena *arena)
{
    if (source->size >= 3 && memcmp(source->text, "\xef\xbb\xbf", 3) == 0) {
        source->text += 3;
        source->size -= 3;
    }
    json_reader reader = {source, arena, mote_arena_string(arena, source->text, source->size)};
    mote_json *root = mote_arena_alloc(arena, 1, sizeof *root);
    if (!reader.text || !root) {
        mote_source_out_of_memory(source);
        return NULL;
    }
    if (strlen(reader.text) != source->size)
        fail_json(&reader, 0,
                  "the file has zero bytes, so it is UTF-16 or not text; save it as UTF-8");
    else if (blank_comments(&reader) && !peek_char(&reader))
        fail_json(&reader, 0, "the file is empty");
    else if (!source->failed && tokenise(&reader))
        read_node(&reader, root);
    if (!source->failed && peek_char(&reader))
        fail_json(&reader, reader.at, "unexpected text after the end");
    return source->failed ? NULL : root;
}

const mote_json *mote_json_get(const mote_json *object, const char *key)
{
    if (object && object->type == MOTE_JSON_OBJECT)
        for (const mote_json *member = object->first; member; member = member->next)
            if (member->key[0] == key[0] && strcmp(member->key, key) == 0)
                return member;
    return NULL;
}

size_t mote_json_string_offset(const mote_source *source, const mote_json *string, size_t index)
{
    const char *raw = source->text + string->offset + 1;
    char decoded[4];
    for (size_t at = 0; at < index;)
        at += decode_character(&raw, decoded);
    return (size_t)(raw - source->text);
}

const char *mote_json_type_name(const mote_json *node)
{
    static const char *const names[] = {"null",     "true or false", "a number",
                                        "a string", "a list",        "an object"};
    return names[node->type];
}
