// The draw, head and inspect programs: a particle's state as the host sees it.
#include "compile/lowering.h"

static const char placing_script[] =
    "let mirror_bit = local ? instance.mirrored : common_bits(column.born, instance.ever_mirrored);"
    "let mirror = flip(1, mirror_bit);"
    "let center = shown(position);"
    "let extent = size.xy * instance.scale;"
    "extent.x = flip(extent.x, mirror_bit);"
    "let angle = flip(rotation, mirror_bit);"
    "let roll = local ? instance.roll + instance.upturn : instance.upturn;"
    "travel = (local ? instance.velocity + outer_turn(travel) : travel) * host_scale();"
    "let across = vec3(0); let upward = vec3(0); let overhang = 0;";

void mote_bind_appearance(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_let(compiler, "tint", lowering->tint);
    mote_let(compiler, "size", mote_key_value(compiler, lowering->object, "size"));
    mote_let(compiler, "rotation", mote_key_value(compiler, lowering->object, "rotation"));
    mote_let(compiler, "color", mote_key_value(compiler, lowering->object, "color"));
    mote_let(compiler, "alpha", mote_key_value(compiler, lowering->object, "alpha"));
    mote_run(compiler, "rotation += spun; color *= tint; color.a *= alpha");
}

static void bind_frame(mote_lowering *lowering, mote_object keys)
{
    mote_compiler *compiler = &lowering->compiler;
    const mote_material *material = &lowering->emitter->material;
    mote_term frame = mote_key_value(compiler, keys, "frame"),
              rate = mote_key_value(compiler, keys, "fps");
    // Unless the effect names its frames, each particle plays one of a sheet's variants.
    int variants = lowering->sheet && !frame.size ? lowering->sheet->variant_count : 1;
    int frames = material->frame_count / variants;
    mote_let(compiler, "frames", mote_constant(compiler, (float)frames));
    mote_let(compiler, "frame",
             frame.size ? frame : mote_eval(compiler, rate.size ? "0" : "t * frames"));
    mote_let(compiler, "fps", rate);
    // Played once, the last frame holds; in a loop it goes on to the first.
    if (frames == 1)
        mote_run(compiler, "frame = 0");
    else
        mote_run(compiler,
                 rate.size ? "frame = clamp(mod(frame + fps * age, frames), 0, frames * 0.9999999)"
                           : "frame = clamp(frame, 0, frames - 1)");
    if (!material->blend_frames)
        mote_run(compiler, "frame = floor(frame)");
    if (variants == 1)
        return;
    mote_enter_site(compiler, mote_json_get(keys.json, "sheet"));
    mote_let(compiler, "variants", mote_constant(compiler, (float)variants));
    mote_run(compiler, "frame = min(frame, frames - 1) +"
                       "        min(floor(random(0, variants)), variants - 1) * frames");
}

// A sheet knows the shape of its frames and their pivot, where the effect does not say.
static void follow_sheet(mote_lowering *lowering, mote_object keys)
{
    mote_compiler *compiler = &lowering->compiler;
    const mote_sheet *sheet = lowering->sheet;
    const mote_json *given = mote_json_get(lowering->object.json, "size");
    mote_term size = mote_get(compiler, "size");
    if (size.part[0] == size.part[1] && !(given && given->type == MOTE_JSON_ARRAY)) {
        mote_let(compiler, "aspect", mote_constant(compiler, sheet->aspect));
        mote_run(compiler, "size.y *= aspect");
    }
    if (!mote_json_get(keys.json, "pivot"))
        mote_let(
            compiler, "pivot",
            (mote_term){3, .part = {mote_constant(compiler, sheet->pivot[0]).part[0],
                                    mote_constant(compiler, sheet->pivot[1]).part[0], MOTE_ZERO}});
}

static void add_words(mote_lowering *lowering, mote_results *results,
                      const char *const *expressions)
{
    for (; *expressions; expressions++)
        mote_add_outputs(lowering, results, mote_eval(&lowering->compiler, *expressions));
}
#define ADD_WORDS(lowering, results, ...) \
    add_words((lowering), &(lowering)->results, (const char *const[]){__VA_ARGS__, NULL})

void mote_lower_drawing(mote_lowering *lowering)
{
    mote_compiler *compiler = &lowering->compiler;
    const mote_emitter *emitter = lowering->emitter;
    mote_object keys = mote_object_child(lowering->object, "draw");
    compiler->stage = "a particle's drawing";
    mote_bind_appearance(lowering);
    bind_frame(lowering, keys);
    mote_bind_keys(compiler, keys, keys.module->keys);
    if (lowering->sheet)
        follow_sheet(lowering, keys);
    mote_run(compiler, placing_script);
    ADD_WORDS(lowering, inspect, "identity", "age", "life", "center", "travel", "extent",
              "angle + roll", "color");
    ADD_WORDS(lowering, head, "center", "lineage", "0", "instance.serial", "0", "0");

    mote_run(compiler, "let core = length(extent) * 0.5");
    mote_run(compiler, keys.module->script);
    ADD_WORDS(lowering, inspect,
              emitter->drawing == MOTE_DRAW_NONE ? "-1" : "(core + overhang) * 1.0001");
    if (!mote_object_flag(keys, "use_alpha"))
        mote_run(compiler, "color.a = 1");
    const char *packed = "pack(color.r, color.g, color.b, color.a)";
    if (emitter->drawing == MOTE_DRAW_RIBBON)
        ADD_WORDS(lowering, draw, "center", "keep(feed.strand)", "extent.x", "instance.serial",
                  emitter->material.shape == MOTE_SHAPE_TEXTURE ? "frame" : "0.5", packed);
    else if (emitter->drawing != MOTE_DRAW_NONE)
        ADD_WORDS(lowering, draw, "center", "angle", "extent", "frame", packed);
    bool by_age = emitter->sort >= MOTE_SORT_OLDEST_FIRST && emitter->drawing != MOTE_DRAW_NONE;
    if (emitter->drawing == MOTE_DRAW_PLANE || by_age)
        ADD_WORDS(lowering, draw, "across", by_age ? "age" : "0", "upward", "0");
}
