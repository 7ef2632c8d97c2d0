#include "compile/lowering.h"

static const char *keep_string(mote_build *build, const char *string)
{
    const char *kept = mote_arena_string(&build->effect->arena, string, strlen(string));
    if (!kept)
        mote_source_out_of_memory(&build->source);
    return kept;
}

// Returns the number of components: 1, 3 or 4.
static int read_param_value(mote_compiler *compiler, const mote_json *json, float value[4])
{
    mote_term term = mote_as_number(compiler, mote_json_value(compiler, json, &mote_param_keys[0]));
    term = term.size == 2 ? mote_resize(compiler, term, 3, MOTE_ZERO) : term;
    for (int i = 0; i < term.size; i++)
        if (!mote_is_constant(&compiler->graph, term.part[i], &value[i]) || !isfinite(value[i]))
            mote_fail_at(compiler->graph.source, MOTE_ERROR_INVALID, json->offset,
                         "a param must be finite");
    return term.size;
}

static void read_param(mote_lowering *lowering, const mote_json *json, mote_param_info *param)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_object details = {json->type == MOTE_JSON_OBJECT ? json : NULL, mote_param_keys};
    if (!mote_is_identifier(json->key) || mote_is_reserved(json->key))
        mote_fail_at(compiler->graph.source, MOTE_ERROR_INVALID, json->key_offset,
                     "'%.60s' cannot name a param: use letters, digits and _, and no built-in name",
                     json->key);
    const char *help = mote_object_text(details, "help");
    *param = (mote_param_info){keep_string(lowering->build, json->key),
                               keep_string(lowering->build, help ? help : ""), .min = -INFINITY,
                               .max = INFINITY};
    param->components = read_param_value(
        compiler, details.json ? mote_json_get(json, "default") : json, param->value);
    param->type = param->components == 1   ? MOTE_PARAM_NUMBER
                  : param->components == 3 ? MOTE_PARAM_VECTOR
                                           : MOTE_PARAM_COLOR;
    mote_key_numbers(compiler, details, "min", &param->min);
    mote_key_numbers(compiler, details, "max", &param->max);
}

void mote_lower_params(mote_build *build)
{
    mote_effect *effect = build->effect;
    const mote_json *list = mote_json_get(build->file.json, "params");
    size_t count = list ? list->count : 0;
    mote_param_info *params = mote_arena_alloc(&effect->arena, count, sizeof *params);
    int *offsets = mote_arena_alloc(&effect->arena, count, sizeof *offsets);
    mote_lowering lowering = {0};
    if (!params || !offsets) {
        mote_source_out_of_memory(&build->source);
    } else if (count && mote_begin_lowering(&lowering, build, build->file)) {
        MOTE_EACH_CHILD (json, list) {
            read_param(&lowering, json, &params[json->place]);
            offsets[json->place] = effect->param_words;
            effect->param_words += params[json->place].components;
        }
    }
    mote_end_lowering(&lowering);
    effect->info.params = params;
    effect->info.param_count = build->source.failed ? 0 : (int)count;
    effect->param_offsets = offsets;
    effect->input_count = MOTE_INSTANCE_PARAMS + 2 * effect->param_words;
}

int mote_effect_find_param(const mote_effect *effect, const char *name)
{
    for (int i = 0; effect && name && i < effect->info.param_count; i++)
        if (strcmp(effect->info.params[i].name, name) == 0)
            return i;
    return -1;
}

static bool refuse_unknown_param(const mote_effect *effect, const char *name, mote_error *error)
{
    mote_suggestion suggestion = {name, strlen(name)};
    for (int i = 0; i < effect->info.param_count; i++)
        mote_suggest(&suggestion, effect->info.params[i].name, strlen(effect->info.params[i].name));
    return mote_fail(error, MOTE_ERROR_INVALID, "unknown param '%.60s'%s", name,
                     suggestion.best ? mote_advise(&suggestion).chars : "; the effect has none");
}

// The text becomes the one param of a tiny effect, so it is read exactly as in a file.
static mote_effect *compile_as_param(const mote_allocator *allocator, const char *text,
                                     mote_error *error)
{
    mote_text expression = {*allocator}, file = {*allocator};
    bool bare_list = strchr(text, ',') && !strpbrk(text, "[(");
    mote_text_format(&expression, bare_list ? "[%s]" : "%s", text);
    mote_text_format(&file, "{\"mote\": 1, \"emitters\": [], \"params\": {\"value\": ");
    mote_text_json_string(&file, expression.failed ? "" : expression.chars.items);
    mote_text_format(&file, "}}");
    mote_effect *effect = NULL;
    if (expression.failed || file.failed)
        mote_fail_memory(error);
    else
        effect = mote_effect_parse(file.chars.items, file.chars.count, "",
                                   &(mote_load_desc){.allocator = *allocator}, error);
    mote_text_release(&expression);
    mote_text_release(&file);
    return effect;
}

bool mote_param_parse(const mote_effect *effect, const char *name, const char *text,
                      mote_param_value *value, mote_error *error)
{
    static const char *const types[] = {"a number", "a vector", "a colour"};
    if (!effect || !name || !text || !value)
        return mote_fail(error, MOTE_ERROR_INVALID, "an argument is NULL");
    int index = mote_effect_find_param(effect, name);
    if (index < 0)
        return refuse_unknown_param(effect, name, error);
    const mote_param_info *param = &effect->info.params[index];
    mote_error cause;
    mote_effect *holder = compile_as_param(&effect->arena.allocator, text, &cause);
    if (!holder)
        return mote_fail(error, cause.status, "bad value '%.60s' for param '%s': %s", text, name,
                         cause.line ? strchr(cause.message, ' ') + 1 : cause.message);
    mote_param_info given = holder->info.params[0];
    mote_effect_free(holder);
    if (given.type != param->type &&
        !(given.type == MOTE_PARAM_VECTOR && param->type == MOTE_PARAM_COLOR))
        return mote_fail(error, MOTE_ERROR_INVALID, "param '%s' takes %s, not %s", name,
                         types[param->type], types[given.type]);
    for (int i = 0; param->type == MOTE_PARAM_COLOR && i < given.components; i++)
        if (given.value[i] >= MOTE_LIKELY_BYTE && !strpbrk(text, "*("))
            return mote_fail(error, MOTE_ERROR_INVALID, MOTE_BYTE_COLOR_ADVICE);
    *value = (mote_param_value){param->name, {0, 0, 0, 1}};
    memcpy(value->value, given.value, (size_t)given.components * sizeof(float));
    return true;
}
