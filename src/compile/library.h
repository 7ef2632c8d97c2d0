// The functions that scripts can call.
#ifndef MOTE_COMPILE_LIBRARY_H
#define MOTE_COMPILE_LIBRARY_H

#include "compile/lexer.h"

#define MOTE_MAX_ARGUMENTS 4

typedef struct mote_call {
    mote_lexer *lexer;
    const mote_token *name;
    mote_term arguments[MOTE_MAX_ARGUMENTS];
    int count;
} mote_call;

// A function is a script, a C function or a single operation. One name may have several entries,
// with different numbers of parameters.
typedef struct mote_function {
    const char *name;
    const char *parameters; // with spaces between; "..." takes any number
    mote_help help;         // NULL: for the engine's scripts only
    const char *script;
    mote_term (*native)(const mote_call *call);
    mote_op op;
    bool by_component; // the script is for numbers, and runs once for each component
} mote_function;

extern const mote_function mote_functions[]; // ends with a NULL name

mote_term mote_call_function(const mote_call *call);
// Strings the arguments' components together. `size` 0 takes 2 to 4 of them.
mote_term mote_join_vector(const mote_call *call, int size);
mote_op mote_arithmetic_op(int symbol);

// noise.c
mote_term mote_call_noise(const mote_call *call);
mote_term mote_call_curl(const mote_call *call);

#endif
