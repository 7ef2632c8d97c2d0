// Calls are expanded in place, so functions cost nothing at run time.
#include "compile/library.h"

static int count_parameters(const mote_function *function)
{
    int count = 0;
    const char *word = function->parameters;
    for (size_t length = 0; mote_next_word(&word, &length);)
        count++;
    return count;
}

mote_op mote_arithmetic_op(int symbol)
{
    return symbol == '+'   ? MOTE_OP_ADD
           : symbol == '-' ? MOTE_OP_SUB
           : symbol == '*' ? MOTE_OP_MUL
                           : MOTE_OP_DIV;
}

mote_term mote_join_vector(const mote_call *call, int size)
{
    mote_compiler *compiler = call->lexer->compiler;
    if (size && call->count == 1)
        return mote_resize(compiler, call->arguments[0], size, MOTE_ONE);
    mote_term vector = {0};
    int total = 0;
    for (int i = 0; i < call->count; i++) {
        mote_term argument = mote_as_number(compiler, call->arguments[i]);
        for (int j = 0; j < argument.size; j++, total++)
            vector.part[total & 3] = argument.part[j];
    }
    if (size ? total != size : total < 2 || total > 4)
        return mote_fail_token(call->lexer, call->name, "this vector cannot have %d components",
                               total);
    vector.size = total;
    return vector;
}

static mote_term expand_script(const mote_function *function, const mote_call *call)
{
    mote_compiler *compiler = call->lexer->compiler;
    size_t scope_size = compiler->scope.count;
    const char *word = function->parameters;
    size_t length = 0;
    for (int i = 0; mote_next_word(&word, &length); i++)
        mote_bind(compiler, (mote_binding){mote_name_of(word, length), MOTE_FOR_ENGINE,
                                           .term = call->arguments[i]});
    // A wrong type shows up inside the function, but the fault is the call's.
    size_t offset = compiler->graph.offset;
    if (call->name->line)
        compiler->graph.offset = mote_token_offset(call->lexer, call->name);
    mote_term result = mote_run(compiler, function->script);
    compiler->graph.offset = offset;
    compiler->scope.count = scope_size;
    return result;
}

static mote_term apply_by_component(const mote_function *function, const mote_call *call)
{
    mote_compiler *compiler = call->lexer->compiler;
    mote_term result = {1};
    for (int i = 0; i < call->count; i++)
        result.size = MOTE_MAX(result.size, call->arguments[i].size);
    for (int part = 0; part < result.size; part++) {
        mote_call single = *call;
        mote_ref operands[4] = {0};
        for (int i = 0; i < call->count; i++) {
            operands[i] =
                mote_resize(compiler, call->arguments[i], result.size, MOTE_ONE).part[part];
            single.arguments[i] = mote_scalar(operands[i]);
        }
        result.part[part] = function->script ? expand_script(function, &single).part[0]
                                             : mote_node_with(&compiler->graph, function->op,
                                                              operands, (mote_op_data){0});
    }
    return result;
}

static mote_term refuse_call(const mote_call *call, const mote_function *namesake)
{
    if (namesake)
        return mote_fail_token(
            call->lexer, call->name, "wrong number of arguments (%d); %s takes: %s", call->count,
            namesake->name, namesake->parameters[0] ? namesake->parameters : "none");
    if (mote_name_is(call->name->text, "lerp")) // spelt too unlike its GLSL name to be guessed
        return mote_fail_token(call->lexer, call->name,
                               "unknown function 'lerp'; it is 'mix' here");
    mote_suggestion suggestion = {call->name->text.chars, call->name->text.length};
    for (const mote_function *function = mote_functions; function->name; function++)
        if (function->help)
            mote_suggest(&suggestion, function->name, strlen(function->name));
    mote_fail_unknown(call->lexer->compiler->graph.source,
                      mote_token_offset(call->lexer, call->name), "function", &suggestion);
    return mote_scalar(MOTE_ZERO);
}

mote_term mote_call_function(const mote_call *call)
{
    const mote_function *namesake = NULL;
    mote_name name = call->name->text;
    for (const mote_function *function = mote_functions; function->name; function++) {
        if (!mote_name_is(name, function->name) || (call->name->line && !function->help))
            continue;
        namesake = function;
        if (function->parameters[0] != '.' && count_parameters(function) != call->count)
            continue;
        if (function->native)
            return function->native(call);
        return function->script && !function->by_component ? expand_script(function, call)
                                                           : apply_by_component(function, call);
    }
    return refuse_call(call, namesake);
}
