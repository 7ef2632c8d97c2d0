#include "base/hash.h"
#include "compile/compiler.h"

mote_term mote_scalar(mote_ref ref)
{
    return (mote_term){1, false, {ref}};
}

mote_term mote_mask(mote_ref ref)
{
    return (mote_term){1, true, {ref}};
}

mote_term mote_constant(mote_compiler *compiler, float number)
{
    return mote_scalar(mote_number(&compiler->graph, number));
}

mote_term mote_inputs(mote_compiler *compiler, mote_origin origin, int first, int size)
{
    mote_term term = {size};
    for (int i = 0; i < size; i++)
        term.part[i] = mote_input_node(&compiler->graph, origin, first + i);
    return term;
}

mote_term mote_as_number(mote_compiler *compiler, mote_term term)
{
    return term.is_mask
               ? mote_scalar(MOTE_NODE(&compiler->graph, SELECT, term.part[0], MOTE_ONE, MOTE_ZERO))
               : term;
}

mote_ref mote_as_mask(mote_compiler *compiler, mote_term term)
{
    if (term.is_mask)
        return term.part[0];
    mote_ref is_zero = MOTE_NODE(&compiler->graph, EQUAL, term.part[0], MOTE_ZERO);
    return MOTE_NODE(&compiler->graph, XOR, is_zero, MOTE_TRUE);
}

mote_term mote_resize(mote_compiler *compiler, mote_term term, int size, mote_ref last)
{
    term = mote_as_number(compiler, term);
    for (int i = term.size; i < size; i++)
        term.part[i] = term.size == 1 ? term.part[0] : i == 3 ? last : MOTE_ZERO;
    term.size = size;
    return term;
}

mote_term mote_combine(mote_compiler *compiler, mote_op op, mote_term a, mote_term b)
{
    int size = MOTE_MAX(a.size, b.size);
    // Three components leave a colour's alpha as it is.
    mote_ref neutral =
        op == MOTE_OP_ADD || op == MOTE_OP_SUB || op == MOTE_OP_MAX ? MOTE_ZERO : MOTE_ONE;
    a = mote_resize(compiler, a, size, neutral);
    b = mote_resize(compiler, b, size, neutral);
    for (int i = 0; i < size; i++)
        a.part[i] = mote_node_with(&compiler->graph, op, (mote_ref[4]){a.part[i], b.part[i]},
                                   (mote_op_data){0});
    return a;
}

mote_term mote_choose(mote_compiler *compiler, mote_ref condition, mote_term yes, mote_term no)
{
    if (!yes.is_mask || !no.is_mask) {
        int size = MOTE_MAX(yes.size, no.size);
        yes = mote_resize(compiler, yes, size, MOTE_ONE);
        no = mote_resize(compiler, no, size, MOTE_ONE);
    }
    for (int i = 0; i < yes.size; i++)
        yes.part[i] = MOTE_NODE(&compiler->graph, SELECT, condition, yes.part[i], no.part[i]);
    return yes;
}

mote_term mote_random_between(mote_compiler *compiler, mote_term low, mote_term high)
{
    int size = MOTE_MAX(low.size, high.size);
    low = mote_resize(compiler, low, size, MOTE_ONE);
    mote_term span =
        mote_combine(compiler, MOTE_OP_SUB, mote_resize(compiler, high, size, MOTE_ONE), low);
    for (int i = 0; i < size; i++) {
        mote_ref step = MOTE_NODE(&compiler->graph, MUL, span.part[i],
                                  mote_number(&compiler->graph, 1 / MOTE_RANDOM_STEPS));
        mote_ref operands[4] = {compiler->seed, step, low.part[i]};
        mote_op_data site = {mote_mix_pair(compiler->site, (uint32_t)i)};
        span.part[i] = mote_node_with(&compiler->graph, MOTE_OP_RANDOM, operands, site);
    }
    compiler->site++;
    return span;
}

mote_term mote_keep(mote_compiler *compiler, mote_term term)
{
    for (int i = 0; i < term.size; i++)
        term.part[i] = MOTE_NODE(&compiler->graph, KEEP, term.part[i]);
    return term;
}

unsigned mote_varies(const mote_compiler *compiler, mote_term term)
{
    unsigned varies = 0;
    for (int i = 0; i < term.size; i++)
        varies |= mote_node_at(&compiler->graph, term.part[i])->varies;
    return varies;
}

const char *mote_term_type(mote_term term)
{
    static const char *const types[] = {"nothing", "a number", "a 2D vector", "a vector",
                                        "a colour"};
    return term.is_mask ? "a condition" : types[term.size];
}
