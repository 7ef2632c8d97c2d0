#include "source.h"

#include <mote/inspect.h>

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LONGEST_PARAM_NAME 255

static void print_warning(void *unused, const char *message)
{
    (void)unused;
    cli_warn("%s", message);
}

mote_import_desc cli_import_desc(const cli_args *args, cli_inputs *inputs)
{
    return (mote_import_desc){.load = {args->root, {.user = inputs, .was_read = cli_add_input}},
                              .texture = args->texture,
                              .warn = print_warning};
}

bool cli_names_a_file(const char *name)
{
    struct stat status;
    if (stat(name, &status) == 0 && !S_ISDIR(status.st_mode))
        return true;
    return strpbrk(name, "./") != NULL; // no preset is spelt so
}

bool cli_read_params(const cli_args *args, cli_source *source, mote_error *error)
{
    for (int i = 0; i < args->set_count; i++) {
        const char *equals = strchr(args->sets[i], '=');
        char name[LONGEST_PARAM_NAME + 1];
        (void)snprintf(name, sizeof name, "%.*s", (int)(equals - args->sets[i]), args->sets[i]);
        mote_param_value *param = &source->params[source->param_count++];
        if (!mote_param_parse(source->effect, name, equals + 1, param, error))
            return cli_set_error(error, error->status, "--set %s: %s", args->sets[i],
                                 error->message);
        int handle = mote_effect_find_param(source->effect, name);
        param->name = mote_effect_describe(source->effect)->params[handle].name;
    }
    return true;
}

const cli_file *cli_require_preset(const char *name, mote_error *error)
{
    const cli_file *preset = cli_find_preset(name);
    char file[NAME_MAX + 1];
    (void)snprintf(file, sizeof file, "%s.mote.json", name);
    bool has_namesake = access(file, F_OK) == 0;
    // After "mote new fire", the short name would seem to ignore every edit.
    if (preset && has_namesake)
        cli_warn("'%s' is the built-in preset; for your own file, write %s", name, file);
    if (!preset) {
        cli_hint hint = has_namesake ? cli_hint_at(file) : cli_suggest_preset(name);
        cli_set_error(error, MOTE_ERROR_IO, "no file or preset is called '%s'%s", name, hint.text);
    }
    return preset;
}

bool cli_open(const cli_args *args, const char *name, cli_source *source, mote_error *error)
{
    *source = (cli_source){0};
    if (cli_names_a_file(name)) {
        mote_import_desc desc = cli_import_desc(args, &source->inputs);
        source->effect = mote_import_load(name, &desc, error);
    } else {
        source->preset = cli_require_preset(name, error);
        if (!source->preset)
            return false;
        source->effect = cli_load_preset(source->preset, NULL, error);
    }
    if (source->effect && cli_read_params(args, source, error))
        return true;
    cli_close(source);
    return false;
}

void cli_close(cli_source *source)
{
    mote_effect_free(source->effect);
    source->effect = NULL;
    cli_forget_inputs(&source->inputs);
}

mote_play_desc cli_play_desc(const cli_args *args, const cli_source *source)
{
    return (mote_play_desc){.seed = args->seed,
                            .fixed_seed = true,
                            .params = source->params,
                            .param_count = source->param_count};
}

mote_stage_desc cli_stage_desc(const cli_args *args, const cli_source *source)
{
    return (mote_stage_desc){.world = {.system = args->system, .backend = args->backend},
                             .seed = args->seed,
                             .params = source->params,
                             .param_count = source->param_count};
}
