// The JSON Schema of effect files, from the table of keys. Editors get more from the extra
// keywords: x-value (the type of a value), x-unit, x-min, x-max, x-whole, x-constant, x-script
// and x-path.
#include "effect/keys.h"

#include <string.h>

static const char *const value_type_names[] = {"number", "vector", "size", "color", "any"};

static void write_object_schema(mote_text *out, const mote_key *keys, const mote_module *module,
                                bool type_required);

static void write_default(mote_text *out, const mote_key *key)
{
    if (!key->fallback || key->type == MOTE_KEY_MODULE)
        return;
    mote_text_format(out, ",\"default\":");
    if (key->type == MOTE_KEY_BOOL || strchr("[-0123456789", key->fallback[0]))
        mote_text_format(out, "%s", key->fallback);
    else
        mote_text_json_string(out, key->fallback);
}

static void write_value_schema(mote_text *out, const mote_key *key)
{
    mote_text_format(out, "\"$ref\":\"#/$defs/value\",\"x-value\":\"%s\"",
                     value_type_names[key->type]);
    if (key->min < key->max)
        mote_text_format(out, ",\"x-min\":%s", mote_format_number(key->min).chars);
    if (key->min < key->max && isfinite(key->max))
        mote_text_format(out, ",\"x-max\":%s", mote_format_number(key->max).chars);
    if (key->flags & MOTE_KEY_WHOLE)
        mote_text_format(out, ",\"x-whole\":true");
    if (key->flags & MOTE_KEY_CONSTANT)
        mote_text_format(out, ",\"x-constant\":true");
}

static void write_choices(mote_text *out, const char *word)
{
    mote_text_format(out, "\"enum\":[");
    const char *separator = "";
    for (size_t length = 0; mote_next_word(&word, &length); separator = ",")
        mote_text_format(out, "%s\"%.*s\"", separator, (int)length, word);
    mote_text_format(out, "]");
}

static void write_modules(mote_text *out, const mote_key *key)
{
    mote_text_format(out, "\"oneOf\":[");
    for (const mote_module *module = key->modules; module->name; module++) {
        mote_text_format(out,
                         "%s{\"title\":\"%s\",\"description\":", module == key->modules ? "" : ",",
                         module->name);
        mote_text_json_string(out, module->help);
        mote_text_format(out, ",");
        write_object_schema(out, key->keys, module,
                            !key->fallback || strcmp(key->fallback, module->name) != 0);
        mote_text_format(out, "}");
    }
    mote_text_format(out, "]");
}

static void write_item_schema(mote_text *out, const mote_key *key)
{
    static const char *const plain[] = {
        [MOTE_KEY_BOOL] = "\"type\":\"boolean\"",
        [MOTE_KEY_TEXT] = "\"type\":\"string\"",
        [MOTE_KEY_PATH] = "\"type\":\"string\",\"x-path\":true",
        [MOTE_KEY_SCRIPT] =
            "\"type\":[\"string\",\"array\"],\"items\":{\"type\":\"string\"},\"x-script\":true",
        [MOTE_KEY_POINTS] =
            "\"type\":\"array\",\"minItems\":2,\"items\":{\"$ref\":\"#/$defs/value\",\"x-value\":\"vector\",\"x-constant\":true}",
        [MOTE_KEY_ATTRIBUTES] =
            "\"type\":\"object\",\"additionalProperties\":{\"$ref\":\"#/$defs/value\",\"x-value\":\"any\"}",
    };
    if (key->type <= MOTE_KEY_LAST_VALUE) {
        write_value_schema(out, key);
    } else if (key->type == MOTE_KEY_CHOICE) {
        write_choices(out, key->choices);
    } else if (key->type == MOTE_KEY_OBJECT) {
        write_object_schema(out, key->keys, NULL, false);
    } else if (key->type == MOTE_KEY_MODULE) {
        write_modules(out, key);
    } else if (key->type == MOTE_KEY_PARAMS) {
        mote_text_format(
            out,
            "\"type\":\"object\",\"additionalProperties\":{\"anyOf\":[{\"type\":[\"number\",\"boolean\",\"string\",\"array\"]},{");
        write_object_schema(out, key->keys, NULL, false);
        mote_text_format(out, "}]}");
    } else {
        mote_text_format(out, "%s", plain[key->type]);
    }
}

static void write_property(mote_text *out, const mote_key *key)
{
    mote_text_format(out, "\n\"%s\":{\"description\":", key->name);
    mote_text_json_string(out, key->help);
    if (key->unit)
        mote_text_format(out, ",\"x-unit\":\"%s\"", key->unit);
    write_default(out, key);
    if (key->list)
        mote_text_format(out, ",\"type\":\"array\",\"maxItems\":%u,\"items\":{", key->list);
    else
        mote_text_format(out, ",");
    write_item_schema(out, key);
    mote_text_format(out, key->list ? "}}" : "}");
}

static void write_object_schema(mote_text *out, const mote_key *keys, const mote_module *module,
                                bool type_required)
{
    const mote_key *lists[] = {module ? module->keys : NULL, keys};
    const char *separator = module ? "," : "";
    mote_text_format(out, "\"type\":\"object\",\"additionalProperties\":false,\"properties\":{");
    if (module)
        mote_text_format(out, "\"type\":{\"const\":\"%s\"}", module->name);
    for (int i = 0; i < 2; i++)
        MOTE_EACH_KEY (key, lists[i]) {
            mote_text_format(out, "%s", separator);
            write_property(out, key);
            separator = ",";
        }
    mote_text_format(out, type_required ? "},\"required\":[\"type\"" : "},\"required\":[");
    separator = type_required ? "," : "";
    for (int i = 0; i < 2; i++)
        MOTE_EACH_KEY (key, lists[i])
            if (key->flags & MOTE_KEY_REQUIRED) {
                mote_text_format(out, "%s\"%s\"", separator, key->name);
                separator = ",";
            }
    mote_text_format(out, "]");
}

bool mote_write_schema(mote_write *write, void *user)
{
    mote_text out = {0};
    mote_text_format(
        &out,
        "{\"$schema\":\"https://json-schema.org/draft/2020-12/schema\",\"title\":\"mote effect\",\n");
    write_object_schema(&out, mote_file_keys, NULL, false);
    mote_text_format(
        &out, ",\n\"$defs\":{\"value\":{\"anyOf\":[{\"type\":[\"number\",\"boolean\",\"string\"]},"
              "{\"type\":\"array\",\"minItems\":1,\"items\":{\"$ref\":\"#/$defs/value\"}},{");
    write_object_schema(&out, mote_value_form_keys, NULL, false);
    mote_text_format(
        &out,
        ",\n\"oneOf\":[{\"required\":[\"random\"]},{\"required\":[\"choice\"]},{\"required\":[\"curve\"]}]}]}}}\n");
    return mote_text_deliver(&out, write, user);
}
