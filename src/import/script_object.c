// PixiJS configs are often copied out of source code. This respells them as JSON, line for line.
#include "import/settings.h"

#include <stdlib.h>
#include <string.h>

// Each of these returns how much of `at` it has dealt with.
static size_t respell_string(mote_text *out, const char *at)
{
    size_t length = 1;
    mote_text_append(out, "\"", 1);
    for (; at[length] != at[0] && !strchr("\r\n", at[length]); length++) {
        bool escaped = at[length] == '\\' && at[length + 1];
        length += escaped;
        mote_text_append(out, "\\", at[length] == '"' || (escaped && at[length] != '\''));
        mote_text_append(out, at + length, 1);
    }
    bool closed = at[length] == at[0];
    mote_text_append(out, "\"", closed);
    return length + closed;
}

static size_t respell_next(mote_text *out, const char *at)
{
    if (*at == '"' || *at == '\'')
        return respell_string(out, at);
    size_t length = strspn(at, MOTE_WORD_CHARACTERS);
    bool is_key = length && at[length + strspn(at + length, " \t")] == ':';
    if (strncmp(at, "0x", 2) == 0 && length <= strlen("0xffffffff") && !is_key) {
        mote_text_format(out, "%lu", strtoul(at, NULL, 16));
        return length;
    }
    if (strncmp(at, "//", 2) == 0) {
        length = strcspn(at, "\r\n");
    } else if (strncmp(at, "/*", 2) == 0) {
        const char *end = strstr(at + 2, "*/");
        length = end ? (size_t)(end + 2 - at) : strlen(at);
    }
    length = MOTE_MAX(length, 1);
    mote_text_append(out, "\"", is_key);
    mote_text_append(out, at, length);
    mote_text_append(out, "\"", is_key);
    return length;
}

// Keys are searched for one by one.
static void limit_keys(mote_source *source, const mote_json *json)
{
    if (json->type == MOTE_JSON_OBJECT && json->count > MOTE_MAX_FOREIGN_KEYS)
        mote_fail_at(source, MOTE_ERROR_LIMIT, json->offset, "this has more than %d settings",
                     MOTE_MAX_FOREIGN_KEYS);
    MOTE_EACH_CHILD (child, json)
        limit_keys(source, child);
}

const mote_json *mote_read_script_object(mote_importer *importer)
{
    mote_source *source = &importer->source;
    const char *text = mote_arena_string(importer->arena, source->text, source->size);
    if (!text) {
        mote_source_out_of_memory(source);
    } else if (strlen(text) == source->size) { // or else the parser explains
        mote_text out = {importer->arena->allocator};
        while (*text)
            text += respell_next(&out, text);
        source->text = mote_keep_text(importer, &out);
        source->size = strlen(source->text);
    }
    const mote_json *root = source->failed ? NULL : mote_json_parse(source, importer->arena);
    if (root)
        limit_keys(source, root);
    return source->failed ? NULL : root;
}
