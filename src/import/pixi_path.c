// A path is a JavaScript expression in x. PixiJS runs it; we respell the words that it allows.
#include "import/pixi.h"

#include <string.h>

#define LONGEST_PATH 2000

typedef struct path_word {
    const char *theirs, *ours;
    const char *before, *after; // a function that we lack goes round its argument
} path_word;

// clang-format off
static const path_word path_words[] = {
    {"x"}, {"abs"}, {"acos"}, {"asin"}, {"atan"}, {"atan2"}, {"ceil"}, {"cos"}, {"exp"}, {"floor"},
    {"log"}, {"log2"}, {"max"}, {"min"}, {"pow"}, {"random"}, {"round"}, {"sign"}, {"sin"},
    {"sqrt"}, {"tan"}, {"Math", ""}, {"PI", "pi"}, {"E", "exp(1)"}, {"LN2", "log(2)"},
    {"LN10", "log(10)"}, {"LOG2E", "(1 / log(2))"}, {"LOG10E", "(1 / log(10))"},
    {"SQRT2", "sqrt(2)"}, {"SQRT1_2", "sqrt(0.5)"},
    {"fround", "", "(", ")"}, {"hypot", "", "length([", "])"}, {"log1p", "", "log(1 + ", ")"},
    {"expm1", "", "(exp(", ") - 1)"}, {"log10", "", "(log(", ") / log(10))"},
    {"cbrt", "", "pow(", ", 1 / 3)"}, {"tanh", "", "(1 - 2 / (exp(2 * (", ")) + 1))"},
};
// clang-format on

static const path_word *find_word(const char *chars, size_t length)
{
    for (const path_word *word = path_words; word < path_words + MOTE_COUNT_OF(path_words); word++)
        if (strlen(word->theirs) == length && memcmp(word->theirs, chars, length) == 0)
            return word;
    return NULL;
}

// Returns NULL, or the word that stopped it.
static const char *respell(const mote_pixi *pixi, const char *at, mote_text *out)
{
    const char *closers[MOTE_MAX_NESTING];
    const path_word *wrapper = NULL;
    for (int depth = 0; *at;) {
        size_t length = strchr("0123456789", *at) ? 0 : strspn(at, MOTE_WORD_CHARACTERS);
        const path_word *word = find_word(at, length);
        if (length && !word)
            return mote_print(pixi->importer, "%.*s", (int)length, at);
        if (word) {
            mote_text_format(out, "%s", word->ours ? word->ours : word->theirs);
            wrapper = word->before ? word : NULL;
            at += length + (at[length] == '.');
            continue;
        }
        if ((*at == '(' && depth == MOTE_MAX_NESTING) || (*at == ')' && !depth) ||
            ((*at == '*' || *at == '/') && (at[1] == '*' || at[1] == '/')))
            return mote_print(pixi->importer, "%.2s", at);
        if (*at == '(') {
            closers[depth++] = wrapper ? wrapper->after : ")";
            mote_text_format(out, "%s", wrapper ? wrapper->before : "(");
            wrapper = NULL;
        } else if (*at == ')') {
            mote_text_format(out, "%s", closers[--depth]);
        } else {
            mote_text_append(out, at, strchr("0123456789.+-*/, ", *at) != NULL);
        }
        at++;
    }
    return NULL;
}

// Our compiler is the judge of its grammar.
static bool compiles(mote_importer *importer, const char *expression)
{
    const char *trial = mote_print(
        importer,
        "{\"mote\": 1, \"emitters\": [{\"attributes\": {\"x\": \"random()\"}, \"alpha\": \"x + (%s)\"}]}",
        expression);
    mote_error error;
    mote_effect *effect =
        mote_effect_parse(trial, strlen(trial), NULL, &importer->desc->load, &error);
    if (!effect && error.status == MOTE_ERROR_MEMORY)
        mote_source_out_of_memory(&importer->source);
    bool compiled = effect;
    mote_effect_free(effect);
    return compiled;
}

const char *mote_translate_pixi_path(const mote_pixi *pixi)
{
    mote_importer *importer = pixi->importer;
    if (strlen(pixi->path->string) > LONGEST_PATH) {
        mote_fail_at(&importer->source, MOTE_ERROR_LIMIT, pixi->path->offset,
                     "a path may be at most %d characters long", LONGEST_PATH);
        return NULL;
    }
    mote_text out = {importer->arena->allocator};
    const char *fault = respell(pixi, pixi->path->string, &out);
    const char *expression = mote_keep_text(importer, &out);
    if (!fault && compiles(importer, expression))
        return expression;
    mote_warn(importer, "the path is played as a straight line, because of its %s",
              fault ? mote_print(importer, "'%.40s'", fault) : "syntax");
    return NULL;
}
