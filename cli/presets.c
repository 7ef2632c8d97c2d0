#include "presets.h"

#include <string.h>

#define MOST_SUGGESTED 512

const cli_file *cli_find_preset(const char *name)
{
    for (const cli_file *file = cli_preset_files; file->preset; file++)
        if (strcmp(file->preset, name) == 0)
            return file;
    return NULL;
}

const cli_file *cli_find_file(const cli_file *files, const char *path)
{
    for (const cli_file *file = files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}

cli_hint cli_suggest_preset(const char *name)
{
    const char *names[MOST_SUGGESTED];
    size_t count = 0;
    for (; count < MOST_SUGGESTED && cli_preset_files[count].preset; count++)
        names[count] = cli_preset_files[count].preset;
    cli_hint hint = cli_suggest(name, names, count);
    return hint.text[0] ? hint : (cli_hint){"; \"mote list\" shows the presets"};
}

static const void *read_embedded(void *user, const char *path, size_t *size)
{
    bool *used = user;
    const cli_file *file = cli_find_file(cli_preset_files, path);
    if (!file)
        return NULL;
    if (used)
        used[file - cli_preset_files] = true;
    *size = file->size;
    return file->bytes;
}

mote_effect *cli_load_preset(const cli_file *preset, bool *used, mote_error *error)
{
    mote_load_desc desc = {.files.read = read_embedded};
    desc.files.user = used;
    return mote_effect_parse(preset->bytes, preset->size, preset->path, &desc, error);
}
