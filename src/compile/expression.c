#include "compile/library.h"
#include "compile/parser.h"

bool mote_accept(mote_lexer *lexer, int kind)
{
    if (lexer->token.kind != kind)
        return false;
    mote_next_token(lexer);
    return true;
}

void mote_expect(mote_lexer *lexer, int kind)
{
    if (!mote_accept(lexer, kind))
        mote_fail_token(lexer, &lexer->token, "expected '%c'", kind);
}

mote_audience mote_audience_of(const mote_lexer *lexer)
{
    return lexer->line ? MOTE_FOR_FILE : MOTE_FOR_ENGINE;
}

bool mote_descend(mote_lexer *lexer)
{
    if (lexer->compiler->depth >= MOTE_MAX_SCRIPT_DEPTH) {
        mote_fail_token(lexer, &lexer->token, "this is nested too deeply");
        return false;
    }
    lexer->compiler->depth++;
    return true;
}

mote_ref mote_parse_condition(mote_lexer *lexer, const mote_token *start, mote_term term)
{
    if (term.size != 1)
        mote_fail_token(lexer, start, "expected a condition, not %s", mote_term_type(term));
    return mote_as_mask(lexer->compiler, term);
}

static mote_term color_term(mote_compiler *compiler, uint32_t rgba)
{
    mote_term color = {4};
    for (int i = 0; i < 4; i++)
        color.part[i] = mote_number(&compiler->graph, (float)(rgba >> (24 - 8 * i) & 0xff) / 255);
    return color;
}

mote_term mote_fail_unknown_name(mote_lexer *lexer, const mote_token *name)
{
    mote_compiler *compiler = lexer->compiler;
    MOTE_EACH_KEY (key, mote_emitter_keys)
        if (mote_name_is(name->text, key->name))
            return mote_fail_token(lexer, name,
                                   "unknown name '%s': scripts cannot read or set keys; declare a "
                                   "param or an attribute, and use that in both",
                                   key->name);
    mote_suggestion suggestion = {name->text.chars, name->text.length};
    for (size_t i = compiler->scope.count; i-- > 0;) {
        const mote_binding *binding = &compiler->scope.items[i];
        if (binding->audience & MOTE_FOR_FILE && (binding->term.size || binding->resolve))
            mote_suggest(&suggestion, binding->name.chars, binding->name.length);
    }
    if (!mote_is_slip(&suggestion))
        mote_suggest_color(&suggestion);
    mote_fail_unknown(compiler->graph.source, mote_token_offset(lexer, name), "name", &suggestion);
    lexer->token.kind = MOTE_TOKEN_END;
    return mote_scalar(MOTE_ZERO);
}

// Reads up to `most` expressions and the closing bracket.
static int parse_list(mote_lexer *lexer, int closer, mote_term *terms, int most)
{
    int count = 0;
    while (lexer->token.kind != closer && lexer->token.kind != MOTE_TOKEN_END) {
        if (count == most)
            mote_fail_token(lexer, &lexer->token, "more than %d values", most);
        else
            terms[count++] = mote_parse_expression(lexer);
        if (!mote_accept(lexer, ','))
            break;
    }
    mote_expect(lexer, closer);
    return count;
}

static mote_term parse_call(mote_lexer *lexer, const mote_token *name)
{
    mote_compiler *compiler = lexer->compiler;
    mote_call call = {lexer, name};
    call.count = parse_list(lexer, ')', call.arguments, MOTE_MAX_ARGUMENTS);
    if (MOTE_FAILED(compiler))
        return mote_scalar(MOTE_ZERO);
    const mote_binding *table =
        lexer->line ? NULL : mote_find_binding(compiler, name->text, MOTE_FOR_ENGINE);
    return table && table->call ? table->call(compiler, table->data, call.arguments[0])
                                : mote_call_function(&call);
}

static bool is_swizzle(const char *letters)
{
    while (*letters && strchr("xyzwrgba", *letters))
        letters++;
    return (*letters < 'a' || *letters > 'z') && *letters != '_';
}

static mote_term parse_name(mote_lexer *lexer)
{
    mote_compiler *compiler = lexer->compiler;
    mote_token name = lexer->token;
    // A dot joins two words into one name, unless what follows picks components.
    bool of_parent = *lexer->at == '.' && mote_name_is(name.text, "parent");
    if (*lexer->at == '.' && (of_parent || (!lexer->line && !is_swizzle(lexer->at + 1)))) {
        mote_next_token(lexer);
        mote_next_token(lexer);
        if (lexer->token.kind != MOTE_TOKEN_NAME ||
            lexer->token.text.chars != name.text.chars + name.text.length + 1)
            return mote_fail_token(lexer, &lexer->token, "expected a name after the dot");
        name.text = mote_name_of(name.text.chars, name.text.length + 1 + lexer->token.text.length);
    }
    mote_next_token(lexer);
    if (!lexer->token.starts_line && mote_accept(lexer, '('))
        return parse_call(lexer, &name);

    mote_binding *binding = mote_find_binding(compiler, name.text, mote_audience_of(lexer));
    mote_term term = {0};
    uint32_t rgba;
    if (binding) {
        bool circular = binding->resolving;
        term = mote_read_binding(compiler, binding);
        if (!term.size)
            return mote_fail_token(lexer, &name,
                                   circular ? "'%.*s' depends on itself in %s"
                                            : "'%.*s' is not available in %s",
                                   (int)name.text.length, name.text.chars, compiler->stage);
        return term;
    }
    size_t offset = compiler->graph.offset;
    compiler->graph.offset = of_parent ? mote_token_offset(lexer, &name) : offset;
    bool found =
        compiler->find && compiler->find(compiler, name.text, mote_audience_of(lexer), &term);
    compiler->graph.offset = offset;
    if (found)
        return term;
    return mote_named_color(name.text, &rgba) ? color_term(compiler, rgba)
                                              : mote_fail_unknown_name(lexer, &name);
}

static mote_term parse_primary(mote_lexer *lexer)
{
    mote_token token = lexer->token;
    if (token.kind == MOTE_TOKEN_NAME)
        return parse_name(lexer);
    if (mote_accept(lexer, MOTE_TOKEN_NUMBER))
        return mote_constant(lexer->compiler, (float)token.number);
    if (mote_accept(lexer, MOTE_TOKEN_COLOR))
        return color_term(lexer->compiler, (uint32_t)token.number);
    if (mote_accept(lexer, '(')) {
        mote_term inner = mote_parse_expression(lexer);
        mote_expect(lexer, ')');
        return inner;
    }
    if (!mote_accept(lexer, '['))
        return mote_fail_token(lexer, &token,
                               token.kind ? "expected a value"
                                          : "the expression ends where a value is expected");
    mote_call vector = {lexer, &token};
    vector.count = parse_list(lexer, ']', vector.arguments, 4);
    return mote_join_vector(&vector, 0);
}

int mote_parse_swizzle(mote_lexer *lexer, mote_term term, int parts[4])
{
    static const char letters[] = "xyzwrgba";
    mote_token token = lexer->token;
    bool valid = token.kind == MOTE_TOKEN_NAME && token.text.length <= 4 && !term.is_mask;
    for (size_t i = 0; valid && i < token.text.length; i++) {
        const char *letter = strchr(letters, token.text.chars[i]);
        parts[i] = letter ? (int)(letter - letters) % 4 : 4;
        valid = parts[i] < term.size;
    }
    if (!valid) {
        mote_fail_token(lexer, &token, "%s has no '%.*s'; it has the components %.*s",
                        mote_term_type(term), (int)MOTE_MIN(token.text.length, 40),
                        token.text.chars, term.size, term.size == 4 ? "rgba" : "xyz");
        return 0;
    }
    mote_next_token(lexer);
    return (int)token.text.length;
}

static mote_term parse_unary(mote_lexer *lexer)
{
    mote_compiler *compiler = lexer->compiler;
    mote_token token = lexer->token;
    if (!mote_descend(lexer))
        return mote_scalar(MOTE_ZERO);
    mote_term term;
    if (mote_accept(lexer, '-')) {
        term = mote_combine(compiler, MOTE_OP_SUB, mote_scalar(MOTE_ZERO), parse_unary(lexer));
    } else if (mote_accept(lexer, '+')) {
        term = parse_unary(lexer);
    } else if (mote_accept(lexer, '!')) {
        mote_ref condition = mote_parse_condition(lexer, &token, parse_unary(lexer));
        term = mote_mask(MOTE_NODE(&compiler->graph, XOR, condition, MOTE_TRUE));
    } else {
        term = parse_primary(lexer);
    }
    while (mote_accept(lexer, '.')) {
        int parts[4];
        mote_term picked = {mote_parse_swizzle(lexer, term, parts)};
        for (int i = 0; i < picked.size; i++)
            picked.part[i] = term.part[parts[i]];
        term = picked.size ? picked : term;
    }
    compiler->depth--;
    return term;
}

static int precedence_of(int kind)
{
    switch (kind) {
    case MOTE_PAIR('|', '|'):
        return 1;
    case MOTE_PAIR('&', '&'):
        return 2;
    case MOTE_PAIR('=', '='):
    case MOTE_PAIR('!', '='):
        return 3;
    case '<':
    case '>':
    case MOTE_PAIR('<', '='):
    case MOTE_PAIR('>', '='):
        return 4;
    case '+':
    case '-':
        return 5;
    case '*':
    case '/':
    case '%':
        return 6;
    default:
        return 0;
    }
}

static mote_term compare_terms(mote_lexer *lexer, const mote_token *symbol, mote_term a,
                               mote_term b)
{
    mote_compiler *compiler = lexer->compiler;
    char first = symbol->text.chars[0];
    if (first == '=' || first == '!') {
        mote_term equal = mote_combine(compiler, MOTE_OP_EQUAL, a, b);
        mote_ref all = equal.part[0];
        for (int i = 1; i < equal.size; i++)
            all = MOTE_NODE(&compiler->graph, AND, all, equal.part[i]);
        return mote_mask(first == '=' ? all : MOTE_NODE(&compiler->graph, XOR, all, MOTE_TRUE));
    }
    if (a.size != 1 || b.size != 1 || a.is_mask || b.is_mask)
        return mote_fail_token(lexer, symbol, "only numbers can be compared, not %s with %s",
                               mote_term_type(a), mote_term_type(b));
    mote_op op = symbol->text.length == 2 ? MOTE_OP_LESS_EQUAL : MOTE_OP_LESS;
    return mote_mask(
        (first == '<' ? mote_combine(compiler, op, a, b) : mote_combine(compiler, op, b, a))
            .part[0]);
}

static mote_term apply_operator(mote_lexer *lexer, const mote_token *symbol, mote_term a,
                                mote_term b)
{
    mote_compiler *compiler = lexer->compiler;
    int precedence = precedence_of(symbol->kind);
    if (precedence <= 2) {
        mote_ref left = mote_parse_condition(lexer, symbol, a),
                 right = mote_parse_condition(lexer, symbol, b);
        return mote_mask(precedence == 1
                             ? MOTE_NODE(&compiler->graph, SELECT, left, MOTE_TRUE, right)
                             : MOTE_NODE(&compiler->graph, SELECT, left, right, MOTE_FALSE));
    }
    if (precedence <= 4)
        return compare_terms(lexer, symbol, a, b);
    if (symbol->kind == '%') {
        mote_token name = {.text = MOTE_NAME("mod")};
        return mote_call_function(&(mote_call){lexer, &name, {a, b}, 2});
    }
    return mote_combine(compiler, mote_arithmetic_op(symbol->kind), a, b);
}

static mote_term parse_binary(mote_lexer *lexer, int lowest)
{
    mote_term term = parse_unary(lexer);
    while (precedence_of(lexer->token.kind) >= lowest) {
        mote_token symbol = lexer->token;
        mote_next_token(lexer);
        mote_term right = parse_binary(lexer, precedence_of(symbol.kind) + 1);
        term = apply_operator(lexer, &symbol, term, right);
    }
    return term;
}

// Passes over an alternative that is never taken in one of the engine's own scripts, which need no
// checking. Random values are numbered as they are read, so an alternative with any is kept.
static mote_term parse_alternative(mote_lexer *lexer, bool never_taken)
{
    if (!never_taken || lexer->line || lexer->token.kind == MOTE_TOKEN_END)
        return mote_parse_expression(lexer);
    const char *end = lexer->token.text.chars;
    for (int depth = 0; *end; end++) {
        depth += (*end == '(' || *end == '[' || *end == '?') -
                 (*end == ')' || *end == ']' || *end == ':');
        if (depth < 0 || (!depth && (*end == ',' || *end == ';')))
            break;
        if (*end == 'r' && strncmp(end, "random", strlen("random")) == 0)
            return mote_parse_expression(lexer);
    }
    lexer->at = end;
    mote_next_token(lexer);
    return (mote_term){0};
}

mote_term mote_parse_expression(mote_lexer *lexer)
{
    mote_token start = lexer->token;
    mote_term term = parse_binary(lexer, 1);
    if (!mote_accept(lexer, '?') || !mote_descend(lexer))
        return term;
    mote_ref condition = mote_parse_condition(lexer, &start, term);
    mote_term yes = parse_alternative(lexer, condition == MOTE_FALSE);
    mote_expect(lexer, ':');
    mote_term no = parse_alternative(lexer, condition == MOTE_TRUE);
    lexer->compiler->depth--;
    if (!yes.size || !no.size)
        return yes.size ? yes : no;
    return mote_choose(lexer->compiler, condition, yes, no);
}
