// Reading checked objects, with defaults from the table of keys.
#include "effect/keys.h"

#include <string.h>

bool mote_next_word(const char **word, size_t *length)
{
    *word += *length + ((*word)[*length] == ' ');
    *length = strcspn(*word, " ");
    return *length > 0;
}

static const mote_key *find_key_in(const mote_key *keys, const char *name)
{
    MOTE_EACH_KEY (key, keys)
        if (key->name[0] == name[0] && strcmp(key->name, name) == 0)
            return key;
    return NULL;
}

const mote_key *mote_object_key(mote_object object, const char *name)
{
    const mote_key *key = object.module ? find_key_in(object.module->keys, name) : NULL;
    return key ? key : find_key_in(object.keys, name);
}

mote_object mote_object_of(const mote_json *json, const mote_key *key)
{
    mote_object object = {json, key->keys, NULL};
    const mote_json *type = mote_json_get(json, "type");
    const char *name = type ? type->string : key->fallback;
    for (const mote_module *module = key->modules; name && module && module->name; module++)
        if (strcmp(module->name, name) == 0)
            object.module = module;
    return object;
}

mote_object mote_object_child(mote_object object, const char *name)
{
    return mote_object_of(mote_json_get(object.json, name), mote_object_key(object, name));
}

const char *mote_object_text(mote_object object, const char *name)
{
    const mote_json *json = mote_json_get(object.json, name);
    return json ? json->string : NULL;
}

bool mote_object_flag(mote_object object, const char *name)
{
    const mote_json *json = mote_json_get(object.json, name);
    const mote_key *key = mote_object_key(object, name);
    return json ? json->number != 0 : key && key->fallback && key->fallback[0] == 't';
}

int mote_object_choice(mote_object object, const char *name)
{
    const mote_key *key = mote_object_key(object, name);
    const char *chosen = mote_object_text(object, name);
    chosen = chosen ? chosen : key->fallback;
    const char *word = key->choices;
    size_t length = 0;
    for (int place = 0; chosen && mote_next_word(&word, &length); place++)
        if (strncmp(word, chosen, length) == 0 && !chosen[length])
            return place;
    return -1;
}
