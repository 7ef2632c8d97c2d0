// Reading effects, and what they tell of themselves.
#include "reply.h"

#include <mote/inspect.h>
#include <mote/scene.h>

#include <stdlib.h>

// Returns a block from malloc, or NULL.
WEB_IMPORT void *read_file(const char *path, size_t *size);

static const void *read_from_host(void *user, const char *path, size_t *size)
{
    (void)user;
    return read_file(path, size);
}

static void release_file(void *user, const void *bytes)
{
    (void)user;
    free((void *)bytes);
}

mote_effect *web_effect_parse(const char *text, size_t size, const char *path)
{
    const mote_load_desc desc = {.files = {read_from_host, release_file}};
    return mote_effect_parse(text, size, path, &desc, &web_last_error);
}

static void reply_emitter(const mote_emitter_info *emitter)
{
    reply_object(NULL);
    reply_string("name", emitter->name);
    reply_number("capacity", (double)emitter->capacity);
    reply_flag("capped", emitter->capped);
    reply_number("bytes", (double)emitter->bytes);
    reply_string("stored", emitter->stored);
    reply_flag("drawn", emitter->material);
    reply_end();
}

static void reply_param(const mote_param_info *param)
{
    static const char *const types[] = {[MOTE_PARAM_NUMBER] = "number",
                                        [MOTE_PARAM_VECTOR] = "vector",
                                        [MOTE_PARAM_COLOR] = "color"};
    reply_object(NULL);
    reply_string("name", param->name);
    reply_string("help", param->help);
    reply_string("type", types[param->type]);
    reply_floats("value", param->value, param->components);
    reply_number("min", param->min);
    reply_number("max", param->max);
    reply_end();
}

void web_effect_info(const mote_effect *effect)
{
    const mote_effect_info *info = mote_effect_describe(effect);
    reply_object(NULL);
    reply_string("description", info->description);
    reply_array("emitters");
    for (int i = 0; i < info->emitter_count; i++)
        reply_emitter(&info->emitters[i]);
    reply_end();
    reply_array("params");
    for (int i = 0; i < info->param_count; i++)
        reply_param(&info->params[i]);
    reply_end();
    reply_number("emissionTime", info->emission_time);
    reply_number("longestLife", info->longest_life);
    reply_number("cycle", info->cycle);
    reply_number("prewarm", info->prewarm);
    reply_end();
}

void web_effect_scene(const mote_effect *effect)
{
    const mote_scene *scene = mote_effect_scene(effect);
    reply_object(NULL);
    reply_number("width", scene->width);
    reply_number("height", scene->height);
    reply_number("duration", scene->duration);
    reply_flag("perspective", scene->camera.type == MOTE_SCENE_CAMERA_PERSPECTIVE);
    reply_flag("hasBackground", scene->has_background);
    reply_flag("persist", scene->look.persist);
    reply_end();
}

void web_effect_pointer(const mote_effect *effect, double time)
{
    reply_vec3(NULL, mote_effect_pointer(effect, time));
}

bool web_param_parse(const mote_effect *effect, const char *name, const char *text)
{
    mote_param_value param;
    if (!mote_param_parse(effect, name, text, &param, &web_last_error))
        return false;
    int handle = mote_effect_find_param(effect, name);
    reply_floats(NULL, param.value, mote_effect_describe(effect)->params[handle].components);
    return true;
}
