// The tokens of a script, which is the engine's own text, or a file's string or list of strings.
#ifndef MOTE_COMPILE_LEXER_H
#define MOTE_COMPILE_LEXER_H

#include "compile/compiler.h"

// A symbol's kind is its character, or for two characters MOTE_PAIR of them.
enum { MOTE_TOKEN_END, MOTE_TOKEN_NUMBER, MOTE_TOKEN_NAME, MOTE_TOKEN_COLOR };
#define MOTE_PAIR(first, second) ((first) << 8 | (second))

typedef struct mote_token {
    int kind;
    bool starts_line;
    mote_name text;
    const mote_json *line; // NULL in the engine's own script
    double number;         // a colour's is 0xRRGGBBAA
} mote_token;

typedef struct mote_lexer {
    mote_compiler *compiler;
    const char *at;
    const mote_json *line;
    bool in_list;
    mote_token token;
} mote_lexer;

// After a failure, every token is the end.
void mote_next_token(mote_lexer *lexer);
size_t mote_token_offset(const mote_lexer *lexer, const mote_token *token);
// Returns a number, so that compiling can go on to the end.
MOTE_PRINTF(3)
mote_term mote_fail_token(mote_lexer *lexer, const mote_token *token, const char *format, ...);

#endif
