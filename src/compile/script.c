// Statements. There are no branches in the IR, so an assignment under `if` selects its value.
#include "compile/library.h"
#include "compile/parser.h"

#define MOST_NAMES_IN_SCOPE 2048

bool mote_is_reserved(const char *name)
{
    const char *word = "position velocity age life t id time dt progress parent true false forever "
                       "let if else return";
    for (size_t length = 0; mote_next_word(&word, &length);)
        if (strncmp(word, name, length) == 0 && !name[length])
            return true;
    return false;
}

static bool accept_word(mote_lexer *lexer, const char *word)
{
    return lexer->token.kind == MOTE_TOKEN_NAME && mote_name_is(lexer->token.text, word) &&
           mote_accept(lexer, MOTE_TOKEN_NAME);
}

static void end_statement(mote_lexer *lexer)
{
    const mote_token *token = &lexer->token;
    if (!mote_accept(lexer, ';') && !token->starts_line && token->kind != '}' &&
        token->kind != MOTE_TOKEN_END &&
        !(token->kind == MOTE_TOKEN_NAME && mote_name_is(token->text, "else")))
        mote_fail_token(lexer, token, "expected ';' or a new line");
}

static void parse_let(mote_lexer *lexer)
{
    mote_token name = lexer->token;
    if (!mote_accept(lexer, MOTE_TOKEN_NAME))
        mote_fail_token(lexer, &name, "expected a name after 'let'");
    if (lexer->compiler->scope.count > MOST_NAMES_IN_SCOPE)
        mote_fail_token(lexer, &name, "more than %d names", MOST_NAMES_IN_SCOPE);
    mote_expect(lexer, '=');
    mote_term term = mote_parse_expression(lexer);
    mote_bind(lexer->compiler,
              (mote_binding){name.text, mote_audience_of(lexer), .writable = true, .term = term});
}

static void assign(mote_compiler *compiler, mote_binding *binding, mote_term term)
{
    bool everywhere = binding->predicate == compiler->predicate;
    binding->term =
        everywhere ? term : mote_choose(compiler, compiler->predicate, term, binding->term);
}

static mote_term convert_for(mote_lexer *lexer, const mote_token *symbol, mote_term target,
                             mote_term value)
{
    if (!lexer->line && !target.size) // the engine gives a built-in name its first value
        return value;
    if (target.is_mask)
        return mote_mask(mote_parse_condition(lexer, symbol, value));
    if (value.size > target.size && (target.size == 1 || value.size == 4))
        return mote_fail_token(lexer, symbol, "cannot assign %s to %s", mote_term_type(value),
                               mote_term_type(target));
    return mote_resize(lexer->compiler, value, target.size, MOTE_ONE);
}

static void parse_assignment(mote_lexer *lexer, const mote_token *name)
{
    mote_compiler *compiler = lexer->compiler;
    mote_binding *binding = mote_find_binding(compiler, name->text, mote_audience_of(lexer));
    if (!binding) {
        bool is_type = lexer->token.kind == MOTE_TOKEN_NAME || lexer->token.kind == '(';
        if (is_type)
            mote_fail_token(
                lexer, name,
                "expected an assignment, 'let', 'if' or kill(); scripts have no loops or types");
        mote_fail_unknown_name(lexer, name);
        return;
    }
    size_t index = (size_t)(binding - compiler->scope.items);
    mote_term whole = binding->term, target = whole;
    if (lexer->line && (!binding->writable || !whole.size))
        mote_fail_token(lexer, name, "'%.*s' cannot be changed in %s", (int)name->text.length,
                        name->text.chars, compiler->stage);
    int parts[4] = {0, 1, 2, 3};
    if (mote_accept(lexer, '.'))
        target.size = mote_parse_swizzle(lexer, whole, parts);
    for (int i = 0; i < target.size; i++)
        target.part[i] = whole.part[parts[i]];

    mote_token symbol = lexer->token;
    int arithmetic = symbol.kind >> 8;
    if (symbol.kind != '=' && (!arithmetic || !strchr("+-*/", arithmetic)))
        mote_fail_token(lexer, &symbol, "expected '=' or '+='");
    mote_next_token(lexer);
    mote_term value = mote_parse_expression(lexer);
    if (arithmetic)
        value = mote_combine(compiler, mote_arithmetic_op(arithmetic), target, value);
    value = convert_for(lexer, &symbol, target, value);
    for (int i = 0; i < target.size; i++)
        whole.part[parts[i]] = value.part[i];
    assign(compiler, &compiler->scope.items[index], whole.size ? whole : value);
}

static void parse_kill(mote_lexer *lexer, const mote_token *name)
{
    mote_expect(lexer, ')');
    mote_binding *killed = mote_find_binding(lexer->compiler, MOTE_NAME("killed"), MOTE_FOR_ENGINE);
    if (killed)
        assign(lexer->compiler, killed, mote_mask(MOTE_TRUE));
    else
        mote_fail_token(lexer, name, "kill() is not available in %s", lexer->compiler->stage);
}

static void parse_statement(mote_lexer *lexer);

static void parse_branch(mote_lexer *lexer, mote_ref condition)
{
    mote_compiler *compiler = lexer->compiler;
    mote_ref outer = compiler->predicate;
    size_t scope_size = compiler->scope.count;
    compiler->predicate = MOTE_NODE(&compiler->graph, SELECT, outer, condition, MOTE_FALSE);
    parse_statement(lexer);
    compiler->predicate = outer;
    compiler->scope.count = scope_size;
}

static void parse_if(mote_lexer *lexer)
{
    mote_token start = lexer->token;
    mote_ref condition = mote_parse_condition(lexer, &start, mote_parse_expression(lexer));
    parse_branch(lexer, condition);
    if (accept_word(lexer, "else"))
        parse_branch(lexer, MOTE_NODE(&lexer->compiler->graph, XOR, condition, MOTE_TRUE));
}

static void parse_simple_statement(mote_lexer *lexer)
{
    mote_token first = lexer->token;
    if (!mote_accept(lexer, MOTE_TOKEN_NAME))
        mote_fail_token(lexer, &first, "expected a statement");
    else if (mote_name_is(first.text, "let"))
        parse_let(lexer);
    else if (mote_name_is(first.text, "kill") && mote_accept(lexer, '('))
        parse_kill(lexer, &first);
    else
        parse_assignment(lexer, &first);
    end_statement(lexer);
}

static void parse_statement(mote_lexer *lexer)
{
    if (mote_accept(lexer, ';') || !mote_descend(lexer))
        return;
    if (mote_accept(lexer, '{')) {
        size_t scope_size = lexer->compiler->scope.count;
        while (lexer->token.kind != '}' && lexer->token.kind != MOTE_TOKEN_END)
            parse_statement(lexer);
        mote_expect(lexer, '}');
        lexer->compiler->scope.count = scope_size;
    } else if (accept_word(lexer, "if")) {
        parse_if(lexer);
    } else {
        parse_simple_statement(lexer);
    }
    lexer->compiler->depth--;
}

static mote_term parse_whole_expression(mote_lexer *lexer)
{
    mote_term term = mote_parse_expression(lexer);
    if (lexer->token.kind != MOTE_TOKEN_END)
        mote_fail_token(lexer, &lexer->token,
                        lexer->token.kind == ','
                            ? "unexpected comma; a vector is [x, y, z], and decimals take a point"
                            : "expected an operator or the end of the expression");
    return term;
}

static mote_lexer read_engine_text(mote_compiler *compiler, const char *text)
{
    mote_lexer lexer = {compiler, text};
    mote_next_token(&lexer);
    return lexer;
}

static mote_lexer read_file_text(mote_compiler *compiler, const mote_json *json)
{
    bool in_list = json->type == MOTE_JSON_ARRAY;
    size_t size = in_list ? 0 : strlen(json->string);
    MOTE_EACH_CHILD (line, json)
        size += strlen(line->string) + 1;
    if (size > MOTE_MAX_SCRIPT_BYTES)
        mote_fail_at(compiler->graph.source, MOTE_ERROR_LIMIT, json->offset,
                     "this script is longer than %d bytes", MOTE_MAX_SCRIPT_BYTES);
    const mote_json *line = in_list ? json->first : json;
    mote_lexer lexer = {compiler, line->string, line, in_list};
    mote_next_token(&lexer);
    return lexer;
}

mote_term mote_run(mote_compiler *compiler, const char *script)
{
    mote_lexer lexer = read_engine_text(compiler, script);
    while (lexer.token.kind != MOTE_TOKEN_END) {
        if (accept_word(&lexer, "return"))
            return parse_whole_expression(&lexer);
        parse_statement(&lexer);
    }
    return mote_scalar(MOTE_ZERO);
}

mote_term mote_eval(mote_compiler *compiler, const char *expression)
{
    mote_lexer lexer = read_engine_text(compiler, expression);
    return parse_whole_expression(&lexer);
}

void mote_run_json(mote_compiler *compiler, const mote_json *script)
{
    if (!script || (script->type == MOTE_JSON_ARRAY && !script->first))
        return;
    size_t scope_size = compiler->scope.count;
    mote_enter_site(compiler, script);
    mote_lexer lexer = read_file_text(compiler, script);
    while (lexer.token.kind != MOTE_TOKEN_END)
        parse_statement(&lexer);
    compiler->scope.count = scope_size;
}

mote_term mote_eval_json(mote_compiler *compiler, const mote_json *expression)
{
    mote_lexer lexer = read_file_text(compiler, expression);
    return parse_whole_expression(&lexer);
}
