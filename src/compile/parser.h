// Scripts compile in one pass, straight to the graph. Shared by script.c and expression.c.
#ifndef MOTE_COMPILE_PARSER_H
#define MOTE_COMPILE_PARSER_H

#include "compile/lexer.h"

#define MOTE_MAX_SCRIPT_DEPTH 100

mote_term mote_parse_expression(mote_lexer *lexer);

bool mote_accept(mote_lexer *lexer, int kind);
void mote_expect(mote_lexer *lexer, int kind);
mote_audience mote_audience_of(const mote_lexer *lexer);
// Guards the stack against deep nesting. When true, the caller lowers `depth` again.
bool mote_descend(mote_lexer *lexer);
mote_ref mote_parse_condition(mote_lexer *lexer, const mote_token *start, mote_term term);
// Reads the letters after a dot into `parts`. Returns how many there are, or 0 on failure.
int mote_parse_swizzle(mote_lexer *lexer, mote_term term, int parts[4]);
mote_term mote_fail_unknown_name(mote_lexer *lexer, const mote_token *name);

#endif
