// Holds a file's tree against the table of keys.
#include "effect/keys.h"

#include <string.h>

static bool expect_json(mote_source *source, const mote_json *json, const mote_key *key, bool fits,
                        const char *wanted)
{
    return fits || mote_fail_at(source, MOTE_ERROR_INVALID, json->offset, "'%s' takes %s, not %s",
                                key->name, wanted, mote_json_type_name(json));
}

static bool check_choice(mote_source *source, mote_object object, const mote_json *json,
                         const mote_key *key)
{
    if (!expect_json(source, json, key, json->type == MOTE_JSON_STRING, "a name in quotes"))
        return false;
    if (mote_object_choice(object, key->name) >= 0)
        return true;
    mote_suggestion suggestion = {json->string, strlen(json->string)};
    const char *word = key->choices;
    for (size_t length = 0; mote_next_word(&word, &length);)
        mote_suggest(&suggestion, word, length);
    return mote_fail_unknown(source, json->offset, "choice", &suggestion);
}

static bool check_module(mote_source *source, const mote_json *json, const mote_key *key)
{
    const mote_json *type = mote_json_get(json, "type");
    if (type && type->type != MOTE_JSON_STRING)
        return mote_fail_at(source, MOTE_ERROR_INVALID, type->offset,
                            "'type' takes a name in quotes");
    mote_object object = mote_object_of(json, key);
    if (object.module)
        return mote_check_object(source, object);
    if (!type)
        return mote_fail_at(source, MOTE_ERROR_INVALID, json->offset,
                            "this needs a \"type\", such as \"%s\"", key->modules->name);
    mote_suggestion suggestion = {type->string, strlen(type->string)};
    for (const mote_module *module = key->modules; module->name; module++)
        mote_suggest(&suggestion, module->name, strlen(module->name));
    return mote_fail_unknown(source, type->offset, "type", &suggestion);
}

static bool check_script(mote_source *source, const mote_json *json, const mote_key *key)
{
    const char *wanted = "a string or a list of strings";
    if (json->type != MOTE_JSON_ARRAY)
        return expect_json(source, json, key, json->type == MOTE_JSON_STRING, wanted);
    MOTE_EACH_CHILD (line, json)
        expect_json(source, line, key, line->type == MOTE_JSON_STRING, wanted);
    return !source->failed;
}

static bool check_names(mote_source *source, const mote_json *json, const mote_key *key)
{
    if (json->count > (unsigned)key->max)
        return mote_fail_at(source, MOTE_ERROR_LIMIT, json->offset, "more than %d %s",
                            (int)key->max, key->name);
    MOTE_EACH_CHILD (member, json)
        if (key->keys && member->type == MOTE_JSON_OBJECT)
            mote_check_object(source, (mote_object){member, key->keys});
    return !source->failed;
}

static bool check_item(mote_source *source, mote_object owner, const mote_json *json,
                       const mote_key *key)
{
    if (key->type >= MOTE_KEY_OBJECT &&
        !expect_json(source, json, key, json->type == MOTE_JSON_OBJECT,
                     key->list ? "objects" : "an object"))
        return false;
    switch (key->type) {
    case MOTE_KEY_BOOL:
        return expect_json(source, json, key, json->type == MOTE_JSON_BOOL, "true or false");
    case MOTE_KEY_TEXT:
    case MOTE_KEY_PATH:
        return expect_json(source, json, key, json->type == MOTE_JSON_STRING, "a string");
    case MOTE_KEY_CHOICE:
        return check_choice(source, owner, json, key);
    case MOTE_KEY_SCRIPT:
        return check_script(source, json, key);
    case MOTE_KEY_POINTS:
        return expect_json(source, json, key, json->type == MOTE_JSON_ARRAY, "a list of points");
    case MOTE_KEY_OBJECT:
        return mote_check_object(source, mote_object_of(json, key));
    case MOTE_KEY_MODULE:
        return check_module(source, json, key);
    case MOTE_KEY_PARAMS:
    case MOTE_KEY_ATTRIBUTES:
        return check_names(source, json, key);
    default:
        return true;
    }
}

static bool check_member(mote_source *source, mote_object owner, const mote_json *json,
                         const mote_key *key)
{
    if (!key->list)
        return check_item(source, owner, json, key);
    if (!expect_json(source, json, key, json->type == MOTE_JSON_ARRAY, "a list in [ ]"))
        return false;
    if (json->count > key->list)
        return mote_fail_at(source, MOTE_ERROR_LIMIT, json->offset, "more than %u %s", key->list,
                            key->name);
    MOTE_EACH_CHILD (item, json)
        check_item(source, owner, item, key);
    return !source->failed;
}

// The key under which `name` would be right, as a key or as a type. NULL if there is none.
static const mote_key *find_home(const mote_key *keys, const char *name)
{
    MOTE_EACH_KEY (key, keys) {
        if (key->type != MOTE_KEY_PARAMS && mote_object_key((mote_object){.keys = key->keys}, name))
            return key;
        for (const mote_module *module = key->modules; module && module->name; module++)
            if (strcmp(module->name, name) == 0)
                return key;
    }
    return NULL;
}

static bool refuse_unknown_key(mote_source *source, mote_object object, const mote_json *member)
{
    mote_suggestion suggestion = {member->key, strlen(member->key)};
    MOTE_EACH_KEY (key, object.module ? object.module->keys : NULL)
        mote_suggest(&suggestion, key->name, strlen(key->name));
    MOTE_EACH_KEY (key, object.keys)
        mote_suggest(&suggestion, key->name, strlen(key->name));
    if (object.module)
        mote_suggest(&suggestion, "type", strlen("type"));
    const mote_key *home = find_home(object.keys, member->key);
    if (!home && object.module)
        home = find_home(mote_file_keys, member->key);
    if (home)
        return mote_fail_at(source, MOTE_ERROR_INVALID, member->key_offset,
                            "unknown key '%s' here, though it is known in \"%s\"%s", member->key,
                            home->name, mote_advise(&suggestion).chars);
    return mote_fail_unknown(source, member->key_offset, "key", &suggestion);
}

static void require_keys(mote_source *source, const mote_json *json, const mote_key *keys)
{
    MOTE_EACH_KEY (key, keys)
        if (key->flags & MOTE_KEY_REQUIRED && !mote_json_get(json, key->name))
            mote_fail_at(source, MOTE_ERROR_INVALID, json->offset, "the key '%s' is missing. %s",
                         key->name, MOTE_HELP_TEXT(key->help));
}

bool mote_check_object(mote_source *source, mote_object object)
{
    MOTE_EACH_CHILD (member, object.json) {
        if (object.module && strcmp(member->key, "type") == 0)
            continue;
        const mote_key *key = mote_object_key(object, member->key);
        if (!(key ? check_member(source, object, member, key)
                  : refuse_unknown_key(source, object, member)))
            return false;
    }
    require_keys(source, object.json, object.keys);
    require_keys(source, object.json, object.module ? object.module->keys : NULL);
    return !source->failed;
}
