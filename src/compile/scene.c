#include "compile/lowering.h"

static float scene_number(mote_compiler *compiler, mote_object object, const char *name)
{
    float number = 0;
    mote_key_numbers(compiler, object, name, &number);
    return number;
}

static mote_vec3 scene_vector(mote_compiler *compiler, mote_object object, const char *name)
{
    float v[3] = {0};
    mote_key_numbers(compiler, object, name, v);
    if (!isfinite(v[0] + v[1] + v[2]))
        mote_fail_at(compiler->graph.source, MOTE_ERROR_INVALID,
                     mote_json_get(object.json, name)->offset, "'%s' must be finite", name);
    return (mote_vec3){v[0], v[1], v[2]};
}

static mote_color scene_color(mote_compiler *compiler, mote_object object, const char *name)
{
    float c[4] = {0};
    mote_key_numbers(compiler, object, name, c);
    return (mote_color){c[0], c[1], c[2], c[3]};
}

static void read_background(mote_compiler *compiler, mote_object keys, mote_scene *scene)
{
    mote_object gradient = mote_object_child(keys, "gradient"),
                horizon = mote_object_child(keys, "horizon");
    int given = !!gradient.json + !!horizon.json + !!mote_json_get(keys.json, "background");
    if (given > 1)
        mote_fail_at(compiler->graph.source, MOTE_ERROR_INVALID,
                     (horizon.json ? horizon : gradient).json->key_offset,
                     "a scene has only one of \"background\", \"gradient\" and \"horizon\"");
    scene->has_background = given;
    mote_background *background = &scene->look.background;
    if (gradient.json) {
        *background =
            (mote_background){MOTE_BACKGROUND_GRADIENT, scene_color(compiler, gradient, "top"),
                              scene_color(compiler, gradient, "bottom")};
    } else if (horizon.json) {
        *background = (mote_background){
            MOTE_BACKGROUND_HORIZON, scene_color(compiler, horizon, "sky"),
            scene_color(compiler, horizon, "ground"), scene_number(compiler, horizon, "spread")};
    } else {
        background->top = background->bottom = scene_color(compiler, keys, "background");
    }
}

static void read_camera(mote_compiler *compiler, mote_object keys, mote_scene *scene)
{
    mote_scene_camera *camera = &scene->camera;
    camera->orbit = scene_number(compiler, keys, "orbit");
    camera->ease = scene_number(compiler, keys, "ease");
    if (mote_object_key(keys, "fov")) {
        camera->type = MOTE_SCENE_CAMERA_PERSPECTIVE;
        camera->placed = mote_json_get(keys.json, "position");
        camera->position = scene_vector(compiler, keys, "position");
        camera->target = scene_vector(compiler, keys, "target");
        camera->fov = scene_number(compiler, keys, "fov");
        return;
    }
    camera->position = camera->target = scene_vector(compiler, keys, "center");
    bool has_height = mote_key_numbers(compiler, keys, "height", &camera->height);
    camera->placed = has_height || mote_json_get(keys.json, "center");
    if (camera->placed && !has_height)
        camera->height = (float)scene->height;
}

static void read_look(mote_compiler *compiler, mote_object keys, mote_look *look)
{
    look->fade = scene_number(compiler, keys, "fade");
    look->persist = mote_object_flag(keys, "persist") || look->fade > 0;
    look->linear = mote_object_flag(keys, "linear");
    look->tone_map = (mote_tone_map)mote_object_choice(keys, "tone_map");
    look->exposure = scene_number(compiler, keys, "exposure");
    mote_object bloom = mote_object_child(keys, "bloom"), focus = mote_object_child(keys, "focus");
    if (bloom.json) {
        look->bloom.strength = scene_number(compiler, bloom, "strength");
        look->bloom.threshold = scene_number(compiler, bloom, "threshold");
        look->bloom.radius = scene_number(compiler, bloom, "radius");
    }
    if (focus.json) {
        look->focus.near_distance = scene_number(compiler, focus, "near");
        look->focus.far_distance = scene_number(compiler, focus, "far");
        look->focus.blur = scene_number(compiler, focus, "blur");
        look->focus.max_blur = scene_number(compiler, focus, "max_blur");
    }
}

static void read_scene(mote_lowering *lowering, mote_object keys, mote_scene *scene)
{
    mote_compiler *compiler = &lowering->compiler;
    mote_vec3 size = scene_vector(compiler, keys, "size");
    scene->width = (int)size.x;
    scene->height = (int)size.y;
    scene->duration = mote_tidy_number(scene_number(compiler, keys, "duration"));
    read_background(compiler, keys, scene);
    read_camera(compiler, mote_object_child(keys, "camera"), scene);
    read_look(compiler, keys, &scene->look);
    mote_object blur = mote_object_child(keys, "motion_blur");
    scene->shutter = blur.json ? scene_number(compiler, blur, "shutter") : 0;
    scene->shutter_samples = blur.json ? (int)scene_number(compiler, blur, "samples") : 1;

    compiler->stage = "a scene";
    compiler->curve_over = "time";
    mote_add_outputs(lowering, &lowering->schedule, mote_key_value(compiler, keys, "pointer"));
    mote_schedule(&compiler->graph, lowering->schedule.items, lowering->schedule.count, NULL,
                  &lowering->build->effect->pointer);
}

void mote_lower_scene(mote_build *build)
{
    mote_effect *effect = build->effect;
    mote_lowering lowering = {0};
    if (mote_begin_lowering(&lowering, build, build->file)) {
        effect->info.prewarm =
            mote_tidy_number(scene_number(&lowering.compiler, build->file, "prewarm"));
        read_scene(&lowering, mote_object_child(build->file, "scene"), &effect->scene);
    }
    mote_end_lowering(&lowering);
}

const mote_scene *mote_effect_scene(const mote_effect *effect)
{
    return &effect->scene;
}

typedef struct pointer_query {
    const mote_effect *effect;
    double time;
} pointer_query;

static mote_word read_pointer_input(const void *context, mote_input input)
{
    const pointer_query *query = context;
    const mote_effect *effect = query->effect;
    if (input.index == MOTE_INSTANCE_TIME)
        return (mote_word){(float)query->time};
    if (input.index == MOTE_INSTANCE_BEAT)
        return (mote_word){.bits = mote_beat(query->time, MOTE_DEFAULT_PERIOD)};
    if (input.index == MOTE_INSTANCE_PERIOD)
        return (mote_word){MOTE_DEFAULT_PERIOD};
    for (int i = effect->info.param_count; i-- > 0;)
        if (input.index >= MOTE_INSTANCE_PARAMS + effect->param_offsets[i])
            return (mote_word){effect->info.params[i].value[input.index - MOTE_INSTANCE_PARAMS -
                                                            effect->param_offsets[i]]};
    return (mote_word){0};
}

mote_vec3 mote_effect_pointer(const mote_effect *effect, double time)
{
    mote_word place[3];
    mote_program_evaluate(&effect->pointer, read_pointer_input,
                          &(pointer_query){effect, isfinite(time) ? time : 0}, place);
    bool finite = isfinite(place[0].number + place[1].number + place[2].number);
    return finite ? (mote_vec3){place[0].number, place[1].number, place[2].number} : (mote_vec3){0};
}
