#include "edit/assets.h"

#include <mote/import.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

bool edit_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcasecmp(text + length - tail, suffix) == 0;
}

edit_kind edit_kind_by_name(const char *path)
{
    return edit_ends_with(path, EDIT_EFFECT_SUFFIX) ? EDIT_EFFECT
           : edit_ends_with(path, ".png")           ? EDIT_TEXTURE
           : edit_ends_with(path, ".json")          ? EDIT_SHEET
                                                    : EDIT_OTHER;
}

bool edit_content_suits(edit_kind kind, edit_bytes content)
{
    if (kind == EDIT_TEXTURE)
        return strncmp(content.bytes, PNG_SIGNATURE, strlen(PNG_SIGNATURE)) == 0;
    if (kind == EDIT_SHEET)
        return strstr(content.bytes, "\"frames\"") && strstr(content.bytes, "\"frame\"") &&
               strstr(content.bytes, "\"meta\"");
    return kind == EDIT_EFFECT;
}

const char *edit_below(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return NULL;
    return path[length] == '/' ? path + length + 1 : path[length] ? NULL : "";
}

// No part is empty, "." or "..", so the path is relative too.
static bool is_plain(const char *path)
{
    for (const char *at = path; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\\')
            return false;
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        if (length <= 2 && strspn(part, ".") >= length)
            return false;
        part += length;
        if (!*part)
            return part - path < PATH_MAX;
    }
}

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot : "";
}

bool edit_is_confined(const char *root, const char *path)
{
    if (!is_plain(path))
        return false;
    char existing[PATH_MAX], real[PATH_MAX];
    (void)snprintf(existing, sizeof existing, "%s", path);
    struct stat status;
    while (lstat(existing, &status) != 0) {
        char *slash = strrchr(existing, '/');
        if (!slash)
            return true;
        *slash = '\0';
    }
    if (!realpath(existing, real) || !edit_below(real, root) || stat(real, &status) != 0)
        return false;
    if (strcmp(existing, path) != 0)
        return S_ISDIR(status.st_mode);
    return S_ISREG(status.st_mode) && edit_kind_by_name(real) == edit_kind_by_name(path) &&
           strcasecmp(extension_of(strrchr(real, '/')), extension_of(path)) == 0;
}

static bool read_stream(FILE *stream, edit_bytes *content)
{
    struct stat status;
    if (fstat(fileno(stream), &status) != 0)
        return false;
    if ((size_t)status.st_size > EDIT_LARGEST_FILE) {
        errno = EFBIG;
        return false;
    }
    content->bytes = calloc((size_t)status.st_size + 1, 1);
    if (content->bytes)
        content->size = fread(content->bytes, 1, (size_t)status.st_size, stream);
    return content->bytes && !ferror(stream);
}

bool edit_read_file(const char *path, edit_bytes *content)
{
    *content = (edit_bytes){0};
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return false;
    bool read = read_stream(stream, content);
    int cause = errno;
    (void)fclose(stream);
    if (!read) {
        free(content->bytes);
        *content = (edit_bytes){0};
    }
    errno = cause;
    return read;
}

bool edit_is_foreign(const char *path)
{
    edit_bytes content;
    bool foreign = edit_read_file(path, &content) && mote_is_foreign(content.bytes, content.size);
    free(content.bytes);
    return foreign;
}

bool edit_make_folders(const char *file, mote_error *error)
{
    char folder[PATH_MAX];
    for (const char *slash = file; (slash = strchr(slash + 1, '/'));) {
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - file), file);
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return cli_set_error(error, MOTE_ERROR_IO, "cannot make the folder %.400s: %s", folder,
                                 strerror(errno));
    }
    return true;
}
