// Loading an effect: the compiler's stages, in order.
#include "base/hash.h"
#include "compile/lowering.h"

// Before the keys, which a newer version may have more of.
static bool check_version(mote_source *source, const mote_json *root)
{
    const mote_json *version = mote_json_get(root, "mote");
    if (!version)
        return mote_fail_at(source, MOTE_ERROR_INVALID, root->offset,
                            "this is not a mote effect: it needs to be an object with \"mote\": 1");
    if (version->type == MOTE_JSON_NUMBER && version->number > MOTE_FORMAT_VERSION)
        return mote_fail_at(source, MOTE_ERROR_UNSUPPORTED, version->offset,
                            "format version %s needs a newer mote; this one reads version %d",
                            mote_format_number((float)version->number).chars, MOTE_FORMAT_VERSION);
    return (version->type == MOTE_JSON_NUMBER && version->number == MOTE_FORMAT_VERSION) ||
           mote_fail_at(source, MOTE_ERROR_INVALID, version->offset,
                        "the format version must be the number 1");
}

static void lower_emitter(mote_build *build, mote_lowering *lowering)
{
    static void (*const stages[])(mote_lowering *) = {mote_bind_image,     mote_lower_emission,
                                                      mote_lower_birth,    mote_lower_step,
                                                      mote_lower_material, mote_lower_drawing};
    if (!mote_begin_lowering(lowering, build, lowering->object))
        return;
    lowering->emitter->first_input = build->effect->input_count;
    build->effect->input_count += MOTE_EMITTER_INPUTS;
    bool flat = mote_object_flag(
        mote_json_get(lowering->object.json, "flat") ? lowering->object : build->file, "flat");
    bool local = mote_object_choice(lowering->object, "space") == 1;
    mote_set(&lowering->compiler, "flat", mote_mask(flat ? MOTE_TRUE : MOTE_FALSE));
    mote_set(&lowering->compiler, "local", mote_mask(local ? MOTE_TRUE : MOTE_FALSE));
    for (size_t i = 0; i < MOTE_COUNT_OF(stages) && !build->source.failed; i++)
        stages[i](lowering);
    lowering->lowered = true;
}

static void describe_effect(mote_build *build)
{
    mote_effect *effect = build->effect;
    const char *description = mote_object_text(build->file, "description");
    mote_emitter_info *infos =
        mote_arena_alloc(&effect->arena, (size_t)effect->emitter_count, sizeof *infos);
    effect->info.description =
        mote_arena_string(&effect->arena, description, description ? strlen(description) : 0);
    if (!infos || !effect->info.description) {
        mote_source_out_of_memory(&build->source);
        return;
    }
    for (int i = 0; i < effect->emitter_count; i++) {
        const mote_emitter *emitter = &effect->emitters[i];
        infos[i] =
            (mote_emitter_info){emitter->name,
                                emitter->capacity,
                                emitter->capped,
                                (size_t)emitter->column_count * sizeof(mote_word),
                                build->emitters[i].stored,
                                emitter->drawing == MOTE_DRAW_NONE ? NULL : &emitter->material};
    }
    effect->info.emitters = infos;
    effect->info.emitter_count = effect->emitter_count;
}

static void build_effect(mote_build *build)
{
    mote_source *source = &build->source;
    mote_effect *effect = build->effect;
    build->file = (mote_object){mote_json_parse(source, &build->scratch), mote_file_keys};
    if (!build->file.json || !check_version(source, build->file.json) ||
        !mote_check_object(source, build->file) || !mote_link_emitters(build))
        return;
    effect->digest = mote_hash_bytes(MOTE_HASH_START, source->text, source->size);
    effect->restarts = mote_object_flag(build->file, "restart");
    mote_lower_params(build);
    for (int i = 0; i < effect->emitter_count && !source->failed; i++)
        lower_emitter(build, &build->emitters[effect->order[i]]);
    if (!source->failed)
        mote_lower_scene(build);
    for (int i = 0; i < effect->emitter_count && !source->failed; i++) {
        mote_add_event_outputs(&build->emitters[i]);
        mote_cut_programs(&build->emitters[i]);
    }
    if (source->failed)
        return;
    mote_estimate(build);
    describe_effect(build);
}

mote_effect *mote_effect_compile(const char *text, size_t size, const char *path,
                                 const mote_load_desc *desc, bool optimise, mote_error *error)
{
    const mote_load_desc defaults = {0};
    desc = desc ? desc : &defaults;
    path = path ? path : "effect";
    if (size > MOTE_MAX_FILE_BYTES) {
        mote_fail(error, MOTE_ERROR_LIMIT, "%s is larger than %d MiB", path,
                  MOTE_MAX_FILE_BYTES >> 20);
        return NULL;
    }
    mote_effect *effect = mote_alloc_zeroed(&desc->allocator, 1, sizeof *effect);
    if (!effect) {
        mote_fail_memory(error);
        return NULL;
    }
    effect->arena.allocator = desc->allocator;
    atomic_init(&effect->references, 1);
    mote_build build = {{path, text, text ? size : 0, error},
                        desc,
                        path,
                        optimise,
                        {desc->allocator},
                        .effect = effect};
    build_effect(&build);
    for (int i = 0; i < effect->emitter_count; i++)
        mote_end_lowering(&build.emitters[i]);
    mote_free(&desc->allocator, build.textures.items);
    mote_arena_release(&build.scratch);
    if (!build.source.failed)
        return effect;
    mote_effect_free(effect);
    return NULL;
}

mote_effect *mote_effect_parse(const char *text, size_t size, const char *path,
                               const mote_load_desc *desc, mote_error *error)
{
    return mote_effect_compile(text, size, path, desc, true, error);
}

mote_effect *mote_effect_load(const char *path, const mote_load_desc *desc, mote_error *error)
{
    const mote_load_desc defaults = {0};
    desc = desc ? desc : &defaults;
    mote_file file;
    if (!mote_file_read(desc, path ? path : "", MOTE_MAX_FILE_BYTES, &file, error))
        return NULL;
    mote_effect *effect = mote_effect_parse(file.bytes, file.size, path, desc, error);
    mote_file_release(desc, &file);
    return effect;
}
