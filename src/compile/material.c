// An emitter's material, with its texture and flipbook frames.
#include "base/hash.h"
#include "compile/lowering.h"
#include "effect/texture.h"

static bool blame(mote_build *build, const mote_json *json, const mote_error *cause)
{
    if (cause->status == MOTE_ERROR_MEMORY)
        return mote_source_out_of_memory(&build->source);
    return mote_fail_at(&build->source, cause->status, json->offset, "%s", cause->message);
}

bool mote_count_texels(mote_build *build, const mote_texture *texture, mote_error *cause)
{
    build->texels += (size_t)texture->width * (size_t)texture->height;
    return build->texels <= MOTE_MAX_TEXELS ||
           mote_fail(cause, MOTE_ERROR_LIMIT, "the effect's textures have more than %d pixels",
                     MOTE_MAX_TEXELS);
}

const mote_texture *mote_decode_texture_file(mote_build *build, mote_arena *arena, const char *path,
                                             bool premultiplied, mote_error *cause)
{
    mote_file file;
    if (!mote_file_read(build->desc, path, MOTE_MAX_ASSET_BYTES, &file, cause))
        return NULL;
    const mote_texture *texture =
        mote_texture_decode(arena, file.bytes, file.size, premultiplied, cause);
    mote_file_release(build->desc, &file);
    if (!texture) {
        mote_fail(cause, cause->status, "%s: %s", path, cause->message);
        return NULL;
    }
    build->effect->digest =
        mote_hash_bytes(build->effect->digest, &texture->id, sizeof texture->id);
    return mote_count_texels(build, texture, cause) ? texture : NULL;
}

const mote_texture *mote_load_texture(mote_build *build, const mote_json *json, const char *from,
                                      const char *name, bool premultiplied)
{
    mote_path path;
    mote_error cause;
    mote_loaded_texture loaded = {NULL, premultiplied};
    if (mote_asset_path(build->desc, build->path, from, name, &path, &cause)) {
        for (size_t i = 0; i < build->textures.count; i++)
            if (build->textures.items[i].premultiplied == premultiplied &&
                strcmp(build->textures.items[i].path, path.chars) == 0)
                return build->textures.items[i].texture;
        loaded.texture = mote_decode_texture_file(build, &build->effect->arena, path.chars,
                                                  premultiplied, &cause);
        loaded.path = mote_arena_string(&build->scratch, path.chars, strlen(path.chars));
    }
    if (!loaded.texture)
        blame(build, json, &cause);
    else if (!loaded.path || !MOTE_PUSH(&build->scratch.allocator, build->textures, loaded))
        mote_source_out_of_memory(&build->source);
    return loaded.texture;
}

static mote_frame *allocate_frames(mote_build *build, mote_material *material, size_t count)
{
    mote_frame *frames = mote_arena_alloc(&build->effect->arena, count, sizeof *frames);
    if (!frames)
        mote_source_out_of_memory(&build->source);
    material->frames = frames;
    material->frame_count = (int)count;
    return frames;
}

static void cut_grid(mote_lowering *lowering, mote_object keys, mote_material *material)
{
    float columns = 1, rows = 1;
    mote_key_numbers(&lowering->compiler, keys, "columns", &columns);
    mote_key_numbers(&lowering->compiler, keys, "rows", &rows);
    float count = columns * rows;
    if (mote_key_numbers(&lowering->compiler, keys, "frames", &count) && count > columns * rows)
        mote_fail_at(&lowering->build->source, MOTE_ERROR_INVALID,
                     mote_json_get(keys.json, "frames")->offset,
                     "the grid of \"columns\" and \"rows\" has only %d frames",
                     (int)(columns * rows));
    if (count > MOTE_MAX_FLIPBOOK_FRAMES)
        mote_fail_at(&lowering->build->source, MOTE_ERROR_LIMIT, keys.json->offset,
                     "a flipbook has at most %d frames", MOTE_MAX_FLIPBOOK_FRAMES);
    if (count > 1 && material->shape != MOTE_SHAPE_TEXTURE)
        mote_fail_at(&lowering->build->source, MOTE_ERROR_INVALID, keys.json->offset,
                     "a flipbook needs a \"texture\"");
    mote_frame *frames = MOTE_FAILED(&lowering->compiler)
                             ? NULL
                             : allocate_frames(lowering->build, material, (size_t)count);
    for (int i = 0; frames && i < material->frame_count; i++) {
        float row = floorf((float)i / columns), column = (float)i - row * columns;
        frames[i] =
            (mote_frame){column / columns, row / rows, (column + 1) / columns, (row + 1) / rows};
    }
}

static void use_sheet(mote_lowering *lowering, mote_object keys, mote_material *material)
{
    const mote_json *name = mote_json_get(keys.json, "sheet");
    mote_error cause;
    const mote_sheet *sheet = lowering->sheet = mote_load_sheet(
        lowering->build, name->string, mote_object_flag(keys, "premultiplied"), &cause);
    if (!sheet) {
        blame(lowering->build, name, &cause);
        return;
    }
    material->texture = sheet->texture;
    material->frames = sheet->frames;
    material->frame_count = sheet->frame_count;
}

static void choose_picture(mote_lowering *lowering, mote_object keys, mote_material *material)
{
    mote_build *build = lowering->build;
    const mote_json *texture = mote_json_get(keys.json, "texture"),
                    *sheet = mote_json_get(keys.json, "sheet");
    int shape = mote_object_choice(keys, "shape");
    if (!!texture + !!sheet + (shape >= 0) > 1) {
        mote_fail_at(&build->source, MOTE_ERROR_INVALID, (sheet ? sheet : texture)->key_offset,
                     "give only one of \"shape\", \"texture\" and \"sheet\"");
        return;
    }
    bool ribbon = lowering->emitter->drawing == MOTE_DRAW_RIBBON;
    material->shape = texture || sheet ? MOTE_SHAPE_TEXTURE
                      : shape >= 0     ? (mote_shape)shape
                      : ribbon         ? MOTE_SHAPE_SQUARE
                                       : MOTE_SHAPE_CIRCLE;
    if (sheet) {
        use_sheet(lowering, keys, material);
        return;
    }
    if (texture) {
        material->texture = mote_load_texture(build, texture, build->path, texture->string,
                                              mote_object_flag(keys, "premultiplied"));
    } else if (lowering->emitter->drawing != MOTE_DRAW_NONE) {
        const mote_texture **drawn = &build->shapes[material->shape];
        material->texture = *drawn =
            *drawn ? *drawn : mote_texture_of_shape(&build->effect->arena, material->shape);
        if (!*drawn)
            mote_source_out_of_memory(&build->source);
    }
    cut_grid(lowering, keys, material);
}

void mote_lower_material(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_emitter *emitter = lowering->emitter;
    mote_material *material = &emitter->material;
    mote_object keys = mote_object_child(lowering->object, "draw");
    emitter->drawing = (mote_drawing)(keys.module - mote_drawings);
    emitter->sort = (mote_sort)mote_object_choice(keys, "sort");
    emitter->attaches = emitter->has_parent && mote_object_flag(keys, "attach");
    material->blend = (mote_blend)mote_object_choice(keys, "blend");
    material->nearest = mote_object_choice(keys, "filter") == 1;
    material->blend_frames = mote_object_flag(keys, "frame_blend");
    float outline[4] = {0};
    mote_key_numbers(compiler, keys, "intensity", &material->intensity);
    mote_key_numbers(compiler, keys, "softness", &material->softness);
    mote_key_numbers(compiler, keys, "outline", &material->outline_width);
    mote_key_numbers(compiler, keys, "outline_color", outline);
    material->outline_color = (mote_color){outline[0], outline[1], outline[2], outline[3]};
    choose_picture(lowering, keys, material);
}
