// The reference page, from the tables of keys, built-in names and functions.
#include "compile/library.h"
#include "compile/lowering.h"

static void write_words(mote_text *out, const char *word, const char *quote)
{
    const char *separator = "";
    for (size_t length = 0; mote_next_word(&word, &length); separator = ", ")
        mote_text_format(out, "%s%s%.*s%s", separator, quote, (int)length, word, quote);
}

static void write_key_row(mote_text *out, const mote_key *key)
{
    static const char *const types[] = {"number",        "vector", "size",   "colour", "value",
                                        "true or false", "text",   "path",   "",       "script",
                                        "points",        "object", "object", "object", "object"};
    mote_text_format(out, "| `%s` | %s%s%s", key->name,
                     key->flags & MOTE_KEY_CONSTANT ? "constant " : "", key->list ? "list of " : "",
                     key->list ? "objects" : types[key->type]);
    if (key->choices)
        write_words(out, key->choices, "`");
    if (key->unit)
        mote_text_format(out, ", %s", key->unit);
    if (key->type <= MOTE_KEY_LAST_VALUE && key->min < key->max) {
        mote_text_format(out, ", from %s", mote_format_number(key->min).chars);
        if (isfinite(key->max))
            mote_text_format(out, " to %s", mote_format_number(key->max).chars);
    }
    if (key->fallback)
        mote_text_format(out, " | `%s` | %s |\n", key->fallback, key->help);
    else
        mote_text_format(out, " | %s | %s |\n", key->flags & MOTE_KEY_REQUIRED ? "required" : "",
                         key->help);
}

static void write_key_table(mote_text *out, const mote_key *keys)
{
    if (!keys)
        return;
    mote_text_format(out, "\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n");
    MOTE_EACH_KEY (key, keys)
        write_key_row(out, key);
}

static void write_sections(mote_text *out, const mote_key *keys, int depth)
{
    MOTE_EACH_KEY (key, keys) {
        if (!key->keys && !key->modules)
            continue;
        mote_text_format(out, "\n%.*s `%s`\n\n%s\n", depth, "#####", key->name, key->help);
        write_key_table(out, key->keys);
        for (const mote_module *module = key->modules; module && module->name; module++) {
            mote_text_format(out, "\n**`\"type\": \"%s\"`** %s\n", module->name, module->help);
            write_key_table(out, module->keys);
        }
        write_sections(out, key->keys, depth + 1);
    }
}

bool mote_write_reference(mote_write *write, void *user)
{
    mote_text out = {0};
    mote_text_format(
        &out,
        "# Reference\n\nEvery key, name and function of an effect file. "
        "[Writing effects](effects.md) explains how they fit together.\n"
        "`mote reference` prints this page, and `mote schema` the JSON Schema.\n\n## The file\n");
    write_key_table(&out, mote_file_keys);
    mote_text_format(
        &out,
        "\n## Values\n\nA number, vector, size or colour is a literal, an expression in a string, "
        "or an object with one of\n`random`, `choice` and `curve`.\n");
    write_key_table(&out, mote_value_form_keys);
    write_sections(&out, mote_file_keys, 2);
    mote_text_format(&out, "\n## Names in scripts\n\n| Name | Meaning |\n|---|---|\n");
    for (const mote_builtin *builtin = mote_builtins; builtin->help; builtin++)
        mote_text_format(&out, "| `%s` | %s |\n", builtin->name, builtin->help);
    mote_text_format(
        &out,
        "\n## Functions\n\nThose of numbers work on each component of a vector.\n\n| Function | Gives |\n|---|---|\n");
    for (const mote_function *function = mote_functions; function->help; function++) {
        mote_text_format(&out, "| `%s(", function->name);
        write_words(&out, function->parameters, "");
        mote_text_format(&out, ")` | %s |\n", function->help);
    }
    return mote_text_deliver(&out, write, user);
}
