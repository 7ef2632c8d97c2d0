// Names the emitters, and follows their events from parents to children.
#include "base/hash.h"
#include "compile/lowering.h"

#include <stdio.h>

typedef struct link_walk {
    mote_build *build;
    uint8_t state[MOTE_MAX_EMITTERS];
    int path[MOTE_MAX_EMITTERS], depth;
    int *order, unplaced;
} link_walk;
enum { UNSEEN, ON_PATH, DONE };

int mote_emitter_index(const mote_build *build, const char *name)
{
    for (int i = 0; name && i < build->effect->emitter_count; i++)
        if (build->effect->emitters[i].name && strcmp(build->effect->emitters[i].name, name) == 0)
            return i;
    return -1;
}

static bool name_emitter(mote_build *build, const mote_json *json)
{
    mote_lowering *lowering = &build->emitters[json->place];
    mote_emitter *emitter = lowering->emitter = &build->effect->emitters[json->place];
    lowering->object = (mote_object){json, mote_emitter_keys};
    char number[16];
    (void)snprintf(number, sizeof number, "%u", json->place);
    const mote_json *given = mote_json_get(json, "name");
    const char *name = given ? given->string : number;
    if (mote_emitter_index(build, name) >= 0)
        return mote_fail_at(&build->source, MOTE_ERROR_INVALID, (given ? given : json)->offset,
                            "two emitters are named '%.60s'", name);
    emitter->name = mote_arena_string(&build->effect->arena, name, strlen(name));
    emitter->name_hash = (uint32_t)mote_hash_bytes(MOTE_HASH_START, name, strlen(name));
    emitter->capped = mote_json_get(json, "max");
    return emitter->name || mote_source_out_of_memory(&build->source);
}

static int child_of_event(mote_build *build, const mote_json *emit)
{
    int child = mote_emitter_index(build, emit->string);
    if (child < 0) {
        mote_suggestion suggestion = {emit->string, strlen(emit->string)};
        for (int i = 0; i < build->effect->emitter_count; i++)
            mote_suggest(&suggestion, build->effect->emitters[i].name,
                         strlen(build->effect->emitters[i].name));
        mote_fail_unknown(&build->source, emit->offset, "emitter", &suggestion);
    }
    return child;
}

static void refuse_cycle(link_walk *walk, const mote_json *emit, int child)
{
    mote_text names = {walk->build->scratch.allocator};
    bool inside = false;
    for (int i = 0; i < walk->depth; i++) {
        inside |= walk->path[i] == child;
        if (inside)
            mote_text_format(&names, "%.30s -> ",
                             walk->build->effect->emitters[walk->path[i]].name);
    }
    mote_fail_at(
        &walk->build->source, MOTE_ERROR_INVALID, emit->offset,
        "this cycle could multiply without bound; give one of its emitters a \"max\": %s%.30s",
        names.failed ? "" : names.chars.items, emit->string);
    mote_text_release(&names);
}

// With `order` NULL, capped emitters are left out, so any cycle that is found has no cap.
static void walk_children(link_walk *walk, int index)
{
    mote_build *build = walk->build;
    if (walk->state[index] != UNSEEN || (!walk->order && build->effect->emitters[index].capped))
        return;
    walk->state[index] = ON_PATH;
    walk->path[walk->depth++] = index;
    MOTE_EACH_CHILD (event, mote_json_get(build->emitters[index].object.json, "events")) {
        const mote_json *emit = mote_json_get(event, "emit");
        int child = emit ? child_of_event(build, emit) : -1;
        if (child < 0)
            continue;
        build->effect->emitters[child].has_parent = true;
        if (walk->state[child] == ON_PATH && !walk->order)
            refuse_cycle(walk, emit, child);
        walk_children(walk, child);
    }
    walk->depth--;
    walk->state[index] = DONE;
    if (walk->order)
        walk->order[--walk->unplaced] = index;
}

bool mote_link_emitters(mote_build *build)
{
    mote_effect *effect = build->effect;
    const mote_json *list = mote_json_get(build->file.json, "emitters");
    effect->emitters = mote_arena_alloc(&effect->arena, list->count, sizeof *effect->emitters);
    build->emitters = mote_arena_alloc(&build->scratch, list->count, sizeof *build->emitters);
    int *order = mote_arena_alloc(&effect->arena, list->count, sizeof *order);
    if (!effect->emitters || !build->emitters || !order)
        return mote_source_out_of_memory(&build->source);
    effect->emitter_count = (int)list->count;
    effect->order = order;
    MOTE_EACH_CHILD (json, list)
        if (!name_emitter(build, json))
            return false;

    link_walk checking = {build},
              ordering = {build, .order = order, .unplaced = effect->emitter_count};
    for (int i = 0; i < effect->emitter_count; i++) {
        walk_children(&checking, i);
        walk_children(&ordering, i);
    }
    return !build->source.failed;
}
