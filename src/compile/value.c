// Values: constants, expressions, and the random, choice and curve forms.
#include "base/hash.h"
#include "compile/compiler.h"

typedef struct value_reader {
    mote_compiler *compiler;
    const mote_key *key;
    bool checks_range; // false once the numbers are only a part of the result
    int size;          // that a random number is spread over; 0: none
} value_reader;

static mote_term read_value(value_reader reader, const mote_json *json);

#define FAIL_VALUE(reader, json, ...) \
    (mote_fail_at((reader).compiler->graph.source, MOTE_ERROR_INVALID, (json)->offset, \
                  __VA_ARGS__), \
     mote_scalar(MOTE_ZERO))

// The site comes from the value's path in its emitter, so editing one reshuffles no other.
void mote_enter_site(mote_compiler *compiler, const mote_json *json)
{
    uint64_t hash = MOTE_HASH_START;
    for (; json && json != compiler->site_root; json = json->parent)
        hash = json->key ? mote_hash_bytes(hash, json->key, strlen(json->key) + 1)
                         : (hash + json->place + 1) * MOTE_HASH_START;
    compiler->site = (uint32_t)(hash ^ hash >> 32);
}

static value_reader part_of(value_reader reader)
{
    return (value_reader){reader.compiler, reader.key};
}

static mote_term read_scalar(value_reader reader, const mote_json *json, const char *what)
{
    reader.size = 0;
    mote_term term = mote_as_number(reader.compiler, read_value(reader, json));
    return term.size == 1
               ? term
               : FAIL_VALUE(reader, json, "%s is a number, not %s", what, mote_term_type(term));
}

static mote_term read_vector(value_reader reader, const mote_json *json)
{
    if (reader.key->type == MOTE_KEY_NUMBER && reader.checks_range)
        return FAIL_VALUE(reader, json,
                          "'%s' takes a number, not a list; a range is {\"random\": [a, b]}",
                          reader.key->name);
    if (json->count < 2 || json->count > 4)
        return FAIL_VALUE(reader, json,
                          "a vector has 2 or 3 components and a colour 3 or 4, not %u",
                          json->count);
    mote_term vector = {0};
    MOTE_EACH_CHILD (part, json) {
        if (reader.key->type == MOTE_KEY_COLOR && reader.checks_range &&
            part->type == MOTE_JSON_NUMBER && part->number >= MOTE_LIKELY_BYTE)
            return FAIL_VALUE(reader, json, MOTE_BYTE_COLOR_ADVICE);
        vector.part[vector.size++] = read_scalar(reader, part, "each component").part[0];
    }
    return vector;
}

// A number stands for a vector or a grey wherever the other values of its form are such.
static mote_term widen(mote_compiler *compiler, mote_term term, int size)
{
    return mote_resize(
        compiler, size == 4 && term.size == 1 ? mote_resize(compiler, term, 3, MOTE_ONE) : term,
        size, MOTE_ONE);
}

static bool needs_seed(value_reader reader, const mote_json *json)
{
    return reader.compiler->seed != MOTE_ZERO ||
           mote_fail_at(reader.compiler->graph.source, MOTE_ERROR_INVALID, json->key_offset,
                        "'%s' is not available in %s", json->key, reader.compiler->stage);
}

static mote_term read_random(value_reader reader, const mote_json *json)
{
    if (json->type != MOTE_JSON_ARRAY || json->count != 2 || !needs_seed(reader, json))
        return FAIL_VALUE(reader, json, "'random' takes a list of two values");
    mote_term low = read_value(reader, json->first), high = read_value(reader, json->first->next);
    int size =
        MOTE_MAX(MOTE_MAX(low.size, high.size), low.size == 1 && high.size == 1 ? reader.size : 0);
    mote_enter_site(reader.compiler, json);
    low = widen(reader.compiler, low, size);
    return mote_random_between(reader.compiler, low, widen(reader.compiler, high, size));
}

static mote_term read_weight(value_reader reader, const mote_json *weight)
{
    static const mote_key weights = {"weights", MOTE_KEY_NUMBER, MOTE_AT_LEAST(0)};
    return weight ? mote_json_value(reader.compiler, weight, &weights) : mote_scalar(MOTE_ONE);
}

static mote_term read_choice(value_reader reader, const mote_json *json, const mote_json *weights)
{
    mote_compiler *compiler = reader.compiler;
    if (json->type != MOTE_JSON_ARRAY || !json->count || json->count > MOTE_MAX_CURVE_KEYS ||
        !needs_seed(reader, json))
        return FAIL_VALUE(reader, json, "'choice' takes a list of 1 to %d values",
                          MOTE_MAX_CURVE_KEYS);
    if (weights && (weights->type != MOTE_JSON_ARRAY || weights->count != json->count))
        return FAIL_VALUE(reader, weights,
                          "'weights' takes a list of %u numbers, one for each choice", json->count);
    mote_ref starts[MOTE_MAX_CURVE_KEYS] = {0};
    mote_term total = mote_scalar(MOTE_ZERO);
    const mote_json *weight = weights ? weights->first : NULL;
    for (uint32_t i = 0; i < json->count; i++, weight = weight ? weight->next : NULL) {
        starts[i] = total.part[0];
        total = mote_combine(compiler, MOTE_OP_ADD, total, read_weight(reader, weight));
    }
    if (weights && total.part[0] == MOTE_ZERO)
        return FAIL_VALUE(reader, weights, "every weight is 0");
    mote_enter_site(compiler, json);
    mote_ref pick = mote_random_between(compiler, mote_scalar(MOTE_ZERO), total).part[0];
    mote_term result = {0};
    MOTE_EACH_CHILD (option, json) {
        mote_ref reached = MOTE_NODE(&compiler->graph, LESS_EQUAL, starts[option->place], pick);
        mote_term value = read_value(reader, option);
        result = option->place ? mote_choose(compiler, reached, value, result) : value;
    }
    return result;
}

static bool read_curve_keys(value_reader reader, const mote_json *json, mote_curve *curve)
{
    int size = 1;
    MOTE_EACH_CHILD (pair, json) {
        float *key = &curve->keys[curve->count];
        if (pair->type != MOTE_JSON_ARRAY || pair->count != 2)
            FAIL_VALUE(reader, pair, "each point of a curve is [key, value]");
        else if (!mote_is_constant(
                     &reader.compiler->graph,
                     read_scalar(part_of(reader), pair->first, "a curve's key").part[0], key) ||
                 !isfinite(*key))
            FAIL_VALUE(
                reader, pair->first,
                "a curve's key must be a constant; use \"over\" to move or stretch the curve");
        else if (curve->count && *key < key[-1])
            FAIL_VALUE(reader, pair->first, "a curve's keys must not decrease");
        if (MOTE_FAILED(reader.compiler))
            return false;
        curve->values[curve->count] = read_value(reader, pair->first->next);
        size = MOTE_MAX(size, curve->values[curve->count].size);
        curve->count++;
    }
    for (size_t i = 0; i < curve->count; i++)
        curve->values[i] = widen(reader.compiler, curve->values[i], size);
    return true;
}

static mote_term read_curve(value_reader reader, mote_object form, const mote_json *json)
{
    static const char *const eases[] = {NULL, "share * share * (3 - 2 * share)", "share * share",
                                        "share * (2 - share)", "floor(share)"};
    mote_compiler *compiler = reader.compiler;
    if (json->type != MOTE_JSON_ARRAY || !json->count || json->count > MOTE_MAX_CURVE_KEYS)
        return FAIL_VALUE(reader, json, "'curve' takes a list of 1 to %d [key, value] points",
                          MOTE_MAX_CURVE_KEYS);
    const mote_json *over = mote_json_get(form.json, "over");
    if (!over && !compiler->curve_over)
        return FAIL_VALUE(reader, json, "a curve has nothing to run over in %s", compiler->stage);
    mote_curve *curve = mote_alloc(&compiler->scratch->allocator, 1, sizeof *curve);
    mote_term result = mote_scalar(MOTE_ZERO);
    if (!curve) {
        mote_source_out_of_memory(compiler->graph.source);
        return result;
    }
    curve->count = 0;
    curve->ease = eases[mote_object_choice(form, "ease")];
    mote_term at = over ? read_scalar(part_of(reader), over, "'over'")
                        : mote_eval(compiler, compiler->curve_over);
    if (read_curve_keys(reader, json, curve))
        result = mote_sample_curve(compiler, curve, at.part[0]);
    mote_free(&compiler->scratch->allocator, curve);
    return result;
}

static mote_term read_between(value_reader reader, const mote_json *json, mote_term share)
{
    mote_compiler *compiler = reader.compiler;
    if (json->type != MOTE_JSON_ARRAY || json->count != 2)
        return FAIL_VALUE(reader, json, "'between' takes a list of two values");
    mote_term from = read_value(reader, json->first), to = read_value(reader, json->first->next);
    int size = MOTE_MAX(from.size, to.size);
    from = widen(compiler, from, size);
    mote_term span = mote_combine(compiler, MOTE_OP_SUB, widen(compiler, to, size), from);
    return mote_combine(compiler, MOTE_OP_ADD, from,
                        mote_combine(compiler, MOTE_OP_MUL, span, share));
}

static mote_term read_draw(value_reader reader, mote_object form)
{
    mote_compiler *compiler = reader.compiler;
    const mote_json *random = mote_json_get(form.json, "random");
    mote_ref seed = compiler->seed;
    if (mote_object_choice(form, "per") == 1 && compiler->cycle_seed != MOTE_ZERO)
        compiler->seed = compiler->cycle_seed;
    mote_term term = random ? read_random(reader, random)
                            : read_choice(reader, mote_json_get(form.json, "choice"),
                                          mote_json_get(form.json, "weights"));
    compiler->seed = seed;
    return term;
}

static mote_term read_form(value_reader reader, const mote_json *json)
{
    mote_object form = {json, mote_value_form_keys};
    if (!mote_check_object(reader.compiler->graph.source, form))
        return mote_scalar(MOTE_ZERO);
    const mote_json *random = mote_json_get(json, "random"),
                    *choice = mote_json_get(json, "choice");
    const mote_json *curve = mote_json_get(json, "curve"), *times = mote_json_get(json, "times");
    if (!!random + !!choice + !!curve != 1)
        return FAIL_VALUE(reader, json,
                          "a value in { } has exactly one of \"random\", \"choice\" and \"curve\"");
    MOTE_EACH_CHILD (member, json) {
        bool of_curve = strcmp(member->key, "over") == 0 || strcmp(member->key, "ease") == 0;
        if (of_curve ? !curve : !choice && strcmp(member->key, "weights") == 0)
            return FAIL_VALUE(reader, member, "'%s' goes only with \"%s\"", member->key,
                              of_curve ? "curve" : "choice");
    }
    const mote_json *per = mote_json_get(json, "per"), *between = mote_json_get(json, "between"),
                    *plus = mote_json_get(json, "plus");
    if (per && curve)
        return FAIL_VALUE(reader, per, "'per' goes only with \"random\" and \"choice\"");
    value_reader inner = between || times || plus ? part_of(reader) : reader;
    mote_term term = curve ? read_curve(inner, form, curve) : read_draw(inner, form);
    if (between)
        term = read_between(inner, between, term);
    if (times)
        term = mote_combine(reader.compiler, MOTE_OP_MUL, term, read_value(inner, times));
    return plus ? mote_combine(reader.compiler, MOTE_OP_ADD, term, read_value(inner, plus)) : term;
}

static mote_term check_range(value_reader reader, const mote_json *json, mote_term term)
{
    const mote_key *key = reader.key;
    float number;
    for (int i = 0; reader.checks_range && !term.is_mask && i < term.size; i++) {
        if (!mote_is_constant(&reader.compiler->graph, term.part[i], &number))
            continue;
        if (isnan(number) || (key->min < key->max && (number < key->min || number > key->max)))
            return FAIL_VALUE(reader, json, "'%s' must be %s %s, not %s", key->name,
                              number > key->max ? "at most" : "at least",
                              mote_format_number(number > key->max ? key->max : key->min).chars,
                              mote_format_number(number).chars);
        if (key->flags & MOTE_KEY_WHOLE && number != floorf(number))
            return FAIL_VALUE(reader, json, "'%s' must be a whole number", key->name);
    }
    return term;
}

static mote_term read_value(value_reader reader, const mote_json *json)
{
    mote_compiler *compiler = reader.compiler;
    if (MOTE_FAILED(compiler))
        return mote_scalar(MOTE_ZERO);
    if (json->type == MOTE_JSON_NUMBER)
        return check_range(reader, json, mote_constant(compiler, (float)json->number));
    if (json->type == MOTE_JSON_STRING) {
        mote_enter_site(compiler, json);
        return check_range(reader, json, mote_eval_json(compiler, json));
    }
    if (json->type == MOTE_JSON_BOOL && reader.key->type == MOTE_KEY_ANY)
        return mote_mask(json->number != 0 ? MOTE_TRUE : MOTE_FALSE);
    if (json->type < MOTE_JSON_ARRAY)
        return FAIL_VALUE(reader, json, "'%s' takes a value, not %s", reader.key->name,
                          mote_json_type_name(json));
    // Values can name attributes, which are values again, so the file's own nesting is no bound.
    if (compiler->depth >= 2 * MOTE_MAX_NESTING)
        return FAIL_VALUE(reader, json, "this is nested too deeply");
    compiler->depth++;
    mote_term term =
        json->type == MOTE_JSON_ARRAY ? read_vector(reader, json) : read_form(reader, json);
    compiler->depth--;
    return term;
}

static bool fits_key(const mote_key *key, mote_term term)
{
    switch (key->type) {
    case MOTE_KEY_NUMBER:
        return term.size == 1;
    case MOTE_KEY_VECTOR:
        return term.size == 2 || term.size == 3 || (term.size == 1 && term.part[0] == MOTE_ZERO);
    case MOTE_KEY_SIZE:
        return term.size < 4;
    case MOTE_KEY_COLOR:
        return term.size >= 3;
    default:
        return true;
    }
}

static mote_term convert_to_key(mote_compiler *compiler, const mote_key *key, mote_term term)
{
    if (key->type == MOTE_KEY_ANY)
        return term;
    int size = key->type == MOTE_KEY_NUMBER ? 1 : key->type == MOTE_KEY_COLOR ? 4 : 3;
    term = mote_resize(compiler, term, size, MOTE_ONE);
    for (int i = 0; key->min < key->max && !(key->flags & MOTE_KEY_CONSTANT) && i < size; i++) {
        mote_graph *graph = &compiler->graph;
        mote_range bounds = mote_node_at(graph, term.part[i])->bounds;
        if (bounds.low < key->min)
            term.part[i] = MOTE_NODE(graph, MAX, term.part[i], mote_number(graph, key->min));
        if (bounds.high > key->max)
            term.part[i] = MOTE_NODE(graph, MIN, term.part[i], mote_number(graph, key->max));
    }
    return term;
}

mote_term mote_json_value(mote_compiler *compiler, const mote_json *json, const mote_key *key)
{
    static const char *const wanted[] = {"a number", "a vector, [x, y] or [x, y, z]",
                                         "a number or a vector",
                                         "a colour, such as \"gold\", \"#f80\" or [1, 0.5, 0]"};
    bool spreads = key->type == MOTE_KEY_VECTOR || key->type == MOTE_KEY_COLOR;
    bool flat = key->type == MOTE_KEY_VECTOR && mote_get(compiler, "flat").part[0] == MOTE_TRUE;
    value_reader reader = {compiler, key, true, flat ? 2 : spreads ? 3 : 0};
    mote_term term = read_value(reader, json);
    if (!fits_key(key, term))
        FAIL_VALUE(reader, json, "'%s' takes %s, not %s", key->name, wanted[key->type],
                   mote_term_type(term));
    if (key->flags & MOTE_KEY_CONSTANT && mote_varies(compiler, term))
        FAIL_VALUE(reader, json, "'%s' must be a constant", key->name);
    return convert_to_key(compiler, key, term);
}

mote_term mote_key_value(mote_compiler *compiler, mote_object object, const char *name)
{
    const mote_key *key = mote_object_key(object, name);
    const mote_json *json = mote_json_get(object.json, name);
    if (json)
        return mote_json_value(compiler, json, key);
    if (!key->fallback)
        return (mote_term){0};
    mote_enter_site(compiler, object.json);
    compiler->site += MOTE_NAME(name).hash;
    return convert_to_key(compiler, key, mote_eval(compiler, key->fallback));
}

bool mote_key_numbers(mote_compiler *compiler, mote_object object, const char *name, float *numbers)
{
    mote_term term = mote_as_number(compiler, mote_key_value(compiler, object, name));
    for (int i = 0; i < term.size && !MOTE_FAILED(compiler); i++)
        mote_is_constant(&compiler->graph, term.part[i], &numbers[i]);
    return term.size > 0 && !MOTE_FAILED(compiler);
}
