#include "compile/lexer.h"

#include <stdarg.h>
#include <stdio.h>

static bool starts_name(char c)
{
    return ((c | ' ') >= 'a' && (c | ' ') <= 'z') || c == '_';
}

static bool is_decimal(char c)
{
    return c >= '0' && c <= '9';
}

static size_t name_length(const char *chars)
{
    size_t length = 0;
    while (starts_name(chars[length]) || is_decimal(chars[length]))
        length++;
    return length;
}

bool mote_is_identifier(const char *name)
{
    return starts_name(name[0]) && !name[name_length(name)];
}

size_t mote_token_offset(const mote_lexer *lexer, const mote_token *token)
{
    const mote_graph *graph = &lexer->compiler->graph;
    if (!token->line)
        return graph->offset;
    return mote_json_string_offset(graph->source, token->line,
                                   (size_t)(token->text.chars - token->line->string));
}

mote_term mote_fail_token(mote_lexer *lexer, const mote_token *token, const char *format, ...)
{
    char cause[300];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!MOTE_FAILED(lexer->compiler))
        mote_fail_at(lexer->compiler->graph.source, MOTE_ERROR_INVALID,
                     mote_token_offset(lexer, token), "%s", cause);
    lexer->token.kind = MOTE_TOKEN_END;
    return mote_scalar(MOTE_ZERO);
}

// Returns whether a line ended on the way.
static bool skip_blanks(mote_lexer *lexer)
{
    bool new_line = false;
    for (;;) {
        char c = *lexer->at;
        if (c == ' ' || c == '\t' || c == '\n' || c == '\r') {
            new_line |= c == '\n';
            lexer->at++;
        } else if (strncmp(lexer->at, "\xc2\xa0", 2) == 0) { // a no-break space, from a web page
            lexer->at += 2;
        } else if (c == '/' && lexer->at[1] == '/') {
            lexer->at += strcspn(lexer->at, "\n");
        } else if (!c && lexer->in_list && lexer->line->next) {
            lexer->line = lexer->line->next;
            lexer->at = lexer->line->string;
            new_line = true;
        } else {
            return new_line;
        }
    }
}

static size_t read_color(mote_lexer *lexer)
{
    const char *digits = lexer->at + 1;
    size_t count = name_length(digits);
    if (strspn(digits, "0123456789abcdefABCDEF") != count || count < 3 || count > 8 || count == 5 ||
        count == 7) {
        mote_fail_token(lexer, &lexer->token, "a colour is #rgb, #rgba, #rrggbb or #rrggbbaa");
        return 0;
    }
    uint32_t rgba = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t digit =
            (uint32_t)(is_decimal(digits[i]) ? digits[i] - '0' : (digits[i] | ' ') - 'a' + 10);
        rgba = count <= 4 ? rgba << 8 | digit * 17 : rgba << 4 | digit;
    }
    lexer->token.kind = MOTE_TOKEN_COLOR;
    lexer->token.number = count % 3 == 0 ? rgba << 8 | 0xff : rgba;
    return count + 1;
}

static size_t read_number(mote_lexer *lexer)
{
    size_t length =
        mote_parse_number(lexer->at, strspn(lexer->at, "0123456789.eE+-"), &lexer->token.number);
    lexer->token.kind = MOTE_TOKEN_NUMBER;
    if (lexer->token.number > 3e38)
        mote_fail_token(lexer, &lexer->token, "this number is too large");
    return length;
}

static size_t read_symbol(mote_lexer *lexer)
{
    enum { ALONE = 1, BEFORE_EQUALS = 2, DOUBLED = 4 };
    // clang-format off
    static const uint8_t uses[UINT8_MAX + 1] = {
        ['+'] = ALONE | BEFORE_EQUALS, ['-'] = ALONE | BEFORE_EQUALS, ['*'] = ALONE | BEFORE_EQUALS,
        ['/'] = ALONE | BEFORE_EQUALS, ['<'] = ALONE | BEFORE_EQUALS, ['>'] = ALONE | BEFORE_EQUALS,
        ['='] = ALONE | BEFORE_EQUALS, ['!'] = ALONE | BEFORE_EQUALS, ['&'] = DOUBLED, ['|'] = DOUBLED,
        ['%'] = ALONE, ['?'] = ALONE, [':'] = ALONE, [';'] = ALONE, [','] = ALONE, ['.'] = ALONE,
        ['('] = ALONE, [')'] = ALONE, ['['] = ALONE, [']'] = ALONE, ['{'] = ALONE, ['}'] = ALONE,
    };
    // clang-format on
    uint8_t c = (uint8_t)lexer->at[0], following = (uint8_t)lexer->at[1];
    if ((following == '=' && uses[c] & BEFORE_EQUALS) || (following == c && uses[c] & DOUBLED)) {
        lexer->token.kind = MOTE_PAIR(c, following);
        return 2;
    }
    lexer->token.kind = c;
    if (!(uses[c] & ALONE))
        mote_fail_token(lexer, &lexer->token,
                        c == '^'   ? "there is no '^'; write pow(x, y)"
                        : c & 0x80 ? "an expression takes only ASCII letters and signs"
                                   : "unexpected character");
    return 1;
}

void mote_next_token(mote_lexer *lexer)
{
    bool starts_line = skip_blanks(lexer);
    const char *at = lexer->at;
    lexer->token = (mote_token){MOTE_TOKEN_END, starts_line, {at}, lexer->line};
    if (!*at || MOTE_FAILED(lexer->compiler))
        return;
    size_t length;
    if (starts_name(*at)) {
        lexer->token.kind = MOTE_TOKEN_NAME;
        length = name_length(at);
    } else if (is_decimal(*at) || (*at == '.' && is_decimal(at[1]))) {
        length = read_number(lexer);
    } else {
        length = *at == '#' ? read_color(lexer) : read_symbol(lexer);
    }
    lexer->token.text = mote_name_of(at, length);
    lexer->at += length;
}
