// What the editor is told when it starts, and the files that it can offer.
#include "edit/session.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_ENTRIES 100000 // the root may be a whole home folder
#define DEEPEST_FOLDER 8
#define LARGEST_SNIFFED (1 << 20)

static bool has_ffmpeg(void)
{
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        char program[PATH_MAX];
        size_t length = strcspn(folder, ":");
        (void)snprintf(program, sizeof program, "%.*s/ffmpeg", (int)length, folder);
        if (access(program, X_OK) == 0)
            return true;
        folder += length + (folder[length] == ':');
    }
    return false;
}

static cJSON *string_or_null(const char *text)
{
    return text && *text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

int edit_get_session(edit_request *request)
{
    const edit_session *session = request->session;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "root", session->root);
    cJSON_AddItemToObject(json, "path", string_or_null(session->path));
    cJSON_AddBoolToObject(json, "foreign", session->foreign);
    cJSON_AddItemToObject(json, "preset",
                          string_or_null(session->preset ? session->preset->preset : NULL));
    cJSON_AddBoolToObject(json, "ffmpeg", has_ffmpeg());
    return edit_respond_json(request, HTTP_OK, json, NULL);
}

typedef struct listing {
    const char *root;
    cJSON *effects, *foreign, *textures;
    int entries;
} listing;

static bool is_foreign_file(const char *path, off_t size)
{
    static const char *const suffixes[] = {".plist", ".pex", ".p", ".pfx", ".party", ".json"};
    bool likely = false;
    for (size_t i = 0; i < CLI_COUNT_OF(suffixes); i++)
        likely = likely || edit_ends_with(path, suffixes[i]);
    return likely && size <= LARGEST_SNIFFED && edit_is_foreign(path);
}

static void list_file(listing *list, const char *path, const struct stat *status)
{
    if (!S_ISREG(status->st_mode) && !edit_is_confined(list->root, path))
        return;
    edit_kind kind = edit_kind_by_name(path);
    cJSON *group = kind == EDIT_EFFECT                      ? list->effects
                   : kind == EDIT_TEXTURE                   ? list->textures
                   : is_foreign_file(path, status->st_size) ? list->foreign
                                                            : NULL;
    if (group)
        cJSON_AddItemToArray(group, cJSON_CreateString(path));
}

static int is_listed(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "node_modules") != 0;
}

// `folder` is empty or ends with a slash. Its own files come first; links are not descended.
static void list_folder(listing *list, const char *folder, int depth)
{
    struct dirent **entries = NULL;
    int count = scandir(*folder ? folder : ".", &entries, is_listed, alphasort);
    for (int i = 0; i < 2 * count && list->entries < MOST_ENTRIES; i++) {
        const struct dirent *entry = entries[i % count];
        bool descends = i >= count;
        char path[PATH_MAX];
        struct stat status;
        int length = snprintf(path, sizeof path - 1, "%s%s", folder, entry->d_name);
        if (length >= (int)sizeof path - 1 || lstat(path, &status) != 0 ||
            S_ISDIR(status.st_mode) != descends)
            continue;
        list->entries++;
        if (!descends) {
            list_file(list, path, &status);
        } else if (depth < DEEPEST_FOLDER) {
            memcpy(path + length, "/", 2);
            list_folder(list, path, depth + 1);
        }
    }
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free((void *)entries);
}

int edit_list_files(edit_request *request)
{
    cJSON *json = cJSON_CreateObject();
    listing list = {.root = request->session->root};
    list.effects = cJSON_AddArrayToObject(json, "effects");
    list.foreign = cJSON_AddArrayToObject(json, "foreign");
    list.textures = cJSON_AddArrayToObject(json, "textures");
    list_folder(&list, "", 0);
    return edit_respond_json(request, HTTP_OK, json, NULL);
}
