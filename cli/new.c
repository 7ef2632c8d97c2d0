#include "presets.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// What has been made so far, to be taken back if the rest fails.
typedef struct made_path {
    struct made_path *earlier;
    char path[];
} made_path;

static bool note_made(made_path **made, const char *path)
{
    size_t size = strlen(path) + 1;
    made_path *entry = malloc(sizeof *entry + size);
    if (!entry) {
        (void)remove(path);
        return false;
    }
    entry->earlier = *made;
    memcpy(entry->path, path, size);
    *made = entry;
    return true;
}

static void forget_made(made_path *made, bool undo)
{
    while (made) {
        made_path *earlier = made->earlier;
        if (undo)
            (void)remove(made->path);
        free(made);
        made = earlier;
    }
}

static int create_file(const char *path, const cli_file *file, made_path **made)
{
    FILE *stream = fopen(path, "wbx");
    if (!stream && errno == EEXIST)
        return cli_fail("%s exists already; remove it, or give another place", path);
    bool written =
        stream && note_made(made, path) && fwrite(file->bytes, 1, file->size, stream) == file->size;
    if ((stream && fclose(stream) != 0) || !written)
        return cli_fail("cannot write %s: %s", path, strerror(errno));
    return CLI_OK;
}

static bool holds_copy_of(const char *path, const cli_file *file)
{
    struct stat status;
    if (stat(path, &status) != 0 || (size_t)status.st_size != file->size)
        return false;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return false;
    size_t same = 0;
    while (same < file->size && getc(stream) == (unsigned char)file->bytes[same])
        same++;
    (void)fclose(stream);
    return same == file->size;
}

static int copy_texture(const char *effect_path, const cli_file *texture, made_path **made)
{
    const char *last_slash = strrchr(effect_path, '/');
    int folder_length = last_slash ? (int)(last_slash + 1 - effect_path) : 0;
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%.*s%s", folder_length, effect_path, texture->path) >=
        PATH_MAX)
        return cli_fail("%s: the path is too long", effect_path);
    if (holds_copy_of(path, texture))
        return CLI_OK;
    for (char *slash = strchr(path + folder_length, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) == 0 ? !note_made(made, path) : errno != EEXIST)
            return cli_fail("cannot create %s: %s", path, strerror(errno));
        *slash = '/';
    }
    return create_file(path, texture, made);
}

static int copy_preset(const cli_file *preset, const char *path, bool *used, made_path **made)
{
    mote_error error;
    mote_effect *effect = cli_load_preset(preset, used, &error);
    if (!effect)
        return cli_report(&error);
    mote_effect_free(effect);
    int status = create_file(path, preset, made);
    for (size_t i = 0; status == CLI_OK && cli_preset_files[i].path; i++)
        if (used[i])
            status = copy_texture(path, &cli_preset_files[i], made);
    return status;
}

static int run(cli_args *args)
{
    cli_parse(args, NULL);
    const char *name = args->operands[0];
    const cli_file *preset = cli_find_preset(name);
    if (!preset)
        return cli_fail("no preset is called '%s'%s", name, cli_suggest_preset(name).text);

    const char *path = args->operand_count > 1 ? args->operands[1] : preset->path;
    char inside_folder[PATH_MAX + NAME_MAX + 1];
    struct stat folder;
    if (stat(path, &folder) == 0 && S_ISDIR(folder.st_mode)) {
        (void)snprintf(inside_folder, sizeof inside_folder, "%s%s%s", path,
                       path[strlen(path) - 1] == '/' ? "" : "/", preset->path);
        path = inside_folder;
    }

    size_t file_count = 0;
    while (cli_preset_files[file_count].path)
        file_count++;
    bool *used = calloc(file_count + 1, sizeof *used);
    made_path *made = NULL;
    int status = used ? copy_preset(preset, path, used, &made) : cli_fail("out of memory");
    if (status == CLI_OK)
        cli_note("Wrote %s%s", path, made && made->earlier ? " and its textures" : "");
    forget_made(made, status != CLI_OK);
    free(used);
    return status;
}

const cli_command cli_new_command = {
    .name = "new",
    .usage = "PRESET [FILE]",
    .summary = "Copy a preset out to start from",
    .details =
        "Writes FILE (PRESET.mote.json), and the preset's textures beside it. FILE may be a\n"
        "folder. Nothing is ever overwritten.\n\n"
        "Example:\n"
        "  mote new fire torch.mote.json",
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};
