// `parent.NAME`: what a child reads of the particle whose event gave birth to it.
#include "compile/lowering.h"

static bool is_parent_of(const mote_lowering *parent, const mote_lowering *child)
{
    MOTE_EACH_CHILD (event, mote_json_get(parent->object.json, "events")) {
        const mote_json *emit = mote_json_get(event, "emit");
        if (emit && strcmp(emit->string, child->emitter->name) == 0)
            return true;
    }
    return false;
}

static int passed_index(const char *name)
{
    const char *word = MOTE_PASSED_NAMES;
    size_t length = 0;
    for (int i = 0; mote_next_word(&word, &length); i++)
        if (strncmp(word, name, length) == 0 && !name[length])
            return i;
    return -1;
}

mote_term mote_passed_term(mote_lowering *parent, const mote_lowered_event *event, const char *name)
{
    const mote_json *attribute =
        mote_json_get(mote_json_get(parent->object.json, "attributes"), name);
    if (attribute)
        return parent->attributes[attribute->place];
    return passed_index(name) < 0 ? mote_scalar(MOTE_ZERO) : event->passed[passed_index(name)];
}

// 0 if no parent has it. In a cycle, an attribute whose type is not yet known is a number.
static int inherited_size(mote_lowering *child, const char *name, mote_suggestion *suggestion)
{
    int size = 0;
    for (int i = 0; i < child->build->effect->emitter_count; i++) {
        const mote_lowering *parent = &child->build->emitters[i];
        if (!is_parent_of(parent, child))
            continue;
        MOTE_EACH_CHILD (attribute, mote_json_get(parent->object.json, "attributes")) {
            mote_suggest(suggestion, attribute->key, strlen(attribute->key));
            if (strcmp(attribute->key, name) == 0)
                size =
                    MOTE_MAX(size, parent->lowered ? parent->attributes[attribute->place].size : 1);
        }
    }
    return size ? size : passed_index(name) < 0 ? 0 : passed_index(name) == 0 ? 4 : 1;
}

static const mote_inherited *add_inherited(mote_lowering *lowering, mote_name field)
{
    mote_source *source = &lowering->build->source;
    size_t offset = MOTE_GRAPH(lowering)->offset;
    for (int i = 0; i < lowering->inherited_names; i++)
        if (mote_name_is(field, lowering->inherited[i].name))
            return &lowering->inherited[i];
    const char *name = mote_arena_string(&lowering->build->scratch, field.chars, field.length);
    if (!name) {
        mote_source_out_of_memory(source);
        return NULL;
    }
    mote_suggestion suggestion = {name, field.length};
    int size = inherited_size(lowering, name, &suggestion),
        *used = &lowering->emitter->inherited_count;
    if (!size) {
        const char *word = "position velocity normal " MOTE_PASSED_NAMES;
        for (size_t length = 0; mote_next_word(&word, &length);)
            mote_suggest(&suggestion, word, length);
        mote_fail_unknown(source, offset, "value of the parent", &suggestion);
        return NULL;
    }
    if (*used + size > MOTE_MAX_INHERITED) {
        mote_fail_at(source, MOTE_ERROR_LIMIT, offset, "more than %d numbers are inherited",
                     MOTE_MAX_INHERITED);
        return NULL;
    }
    mote_inherited *added = &lowering->inherited[lowering->inherited_names++];
    *added = (mote_inherited){name, size, MOTE_FEED_INHERITED + *used};
    *used += size;
    return added;
}

bool mote_find_inherited(mote_lowering *lowering, mote_name field, mote_term *term)
{
    mote_compiler *compiler = &lowering->compiler;
    *term = mote_scalar(MOTE_ZERO);
    if (!lowering->emitter || !lowering->emitter->has_parent || !mote_get(compiler, "age").size) {
        mote_fail_at(compiler->graph.source, MOTE_ERROR_INVALID, compiler->graph.offset,
                     "'parent' is only for the particles of an emitter that an event emits");
        return true;
    }
    // Birth keys are turned with the instance afterwards, so the parent's vectors are turned back.
    if (mote_name_is(field, "position")) {
        *term = mote_eval(compiler, "feed.position");
    } else if (mote_name_is(field, "velocity")) {
        *term = mote_eval(compiler,
                          lowering->at_birth ? "outer_unturn(feed.velocity)" : "feed.velocity");
    } else if (mote_name_is(field, "normal")) {
        *term =
            mote_eval(compiler, lowering->at_birth ? "outer_unturn(feed.normal)" : "feed.normal");
    } else {
        const mote_inherited *inherited = add_inherited(lowering, field);
        if (inherited)
            *term = mote_inputs(compiler, MOTE_FROM_FEED, inherited->first_feed, inherited->size);
    }
    *term = lowering->at_birth ? *term : mote_keep(compiler, *term);
    return true;
}
