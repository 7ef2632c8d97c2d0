#include "compile/compiler.h"

mote_binding *mote_find_binding(mote_compiler *compiler, mote_name name, mote_audience audience)
{
    if (!compiler->ever_bound[name.hash % sizeof compiler->ever_bound])
        return NULL;
    for (size_t i = compiler->scope.count; i-- > 0;) {
        mote_binding *binding = &compiler->scope.items[i];
        if (binding->name.hash == name.hash && binding->audience & audience &&
            binding->name.length == name.length &&
            memcmp(binding->name.chars, name.chars, name.length) == 0)
            return binding;
    }
    return NULL;
}

void mote_bind(mote_compiler *compiler, mote_binding binding)
{
    binding.predicate = compiler->predicate;
    compiler->ever_bound[binding.name.hash % sizeof compiler->ever_bound] = true;
    if (!MOTE_PUSH(&compiler->scratch->allocator, compiler->scope, binding))
        mote_source_out_of_memory(compiler->graph.source);
}

void mote_let(mote_compiler *compiler, const char *name, mote_term term)
{
    mote_bind(compiler,
              (mote_binding){MOTE_NAME(name), MOTE_FOR_ENGINE, .writable = true, .term = term});
}

void mote_set(mote_compiler *compiler, const char *name, mote_term term)
{
    mote_binding *binding = mote_find_binding(compiler, MOTE_NAME(name), MOTE_FOR_ENGINE);
    if (binding)
        binding->term = term;
}

mote_term mote_get(mote_compiler *compiler, const char *name)
{
    mote_binding *binding = mote_find_binding(compiler, MOTE_NAME(name), MOTE_FOR_ENGINE);
    return binding ? mote_read_binding(compiler, binding) : mote_scalar(MOTE_ZERO);
}

mote_term mote_read_binding(mote_compiler *compiler, mote_binding *binding)
{
    if (binding->term.size || !binding->resolve || binding->resolving)
        return binding->term;
    size_t index = (size_t)(binding - compiler->scope.items), scope_size = compiler->scope.count;
    uint32_t site = compiler->site;
    mote_ref predicate = compiler->predicate;
    binding->resolving = true;
    compiler->predicate = MOTE_TRUE;
    mote_term term = binding->resolve(compiler, binding->data);
    compiler->site = site;
    compiler->predicate = predicate;
    compiler->scope.count = scope_size;
    binding = &compiler->scope.items[index];
    binding->resolving = false;
    return binding->term = term;
}
