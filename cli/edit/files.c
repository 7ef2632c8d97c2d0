// Reading and saving. A file's version is a digest of its content, sent as the ETag.
#include "edit/session.h"

#include <mote/export.h>

#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

typedef struct version {
    char text[48];
} version;

static version version_of(edit_bytes content)
{
    version tag;
    (void)snprintf(tag.text, sizeof tag.text, "\"%zx-%08x%08x\"", content.size,
                   libdeflate_crc32(0, content.bytes, content.size),
                   libdeflate_adler32(1, content.bytes, content.size));
    return tag;
}

// The effect that the user named is one, whatever its extension.
static edit_kind kind_of(const edit_request *request)
{
    const edit_session *session = request->session;
    bool named = !session->foreign && strcmp(request->path, session->path) == 0;
    return named ? EDIT_EFFECT : edit_kind_by_name(request->path);
}

static bool was_exported(const edit_request *request)
{
    edit_session *session = request->session;
    pthread_mutex_lock(&session->files);
    const cJSON *path = session->exported->child;
    while (path && strcmp(path->valuestring, request->path) != 0)
        path = path->next;
    pthread_mutex_unlock(&session->files);
    return path;
}

static int refuse_kind(const edit_request *request)
{
    return edit_refuse(request, HTTP_FORBIDDEN,
                       "%s is not an effect (*" EDIT_EFFECT_SUFFIX "), a PNG or a sprite sheet",
                       request->path);
}

static int refuse_unread(const edit_request *request)
{
    int status = errno == ENOENT ? HTTP_NOT_FOUND : errno == EFBIG ? HTTP_TOO_LARGE : HTTP_FAILED;
    return edit_refuse(request, status, "cannot read %s: %s", request->path, strerror(errno));
}

int edit_get_file(edit_request *request)
{
    edit_kind kind = kind_of(request);
    bool exported = was_exported(request);
    if (kind == EDIT_OTHER && !exported)
        return refuse_kind(request);
    edit_bytes content;
    if (!edit_read_file(request->path, &content))
        return refuse_unread(request);
    const char *type = kind == EDIT_TEXTURE ? "image/png" : "application/octet-stream";
    int status = exported || edit_content_suits(kind, content)
                     ? edit_respond(request, HTTP_OK, type, content.bytes, content.size,
                                    version_of(content).text)
                     : refuse_kind(request);
    free(content.bytes);
    return status;
}

// `expected` is NULL when the file is to be new.
static int save_over(const edit_request *request, edit_bytes old, const char *expected)
{
    if (old.bytes && !edit_content_suits(kind_of(request), old))
        return refuse_kind(request);
    mote_error error;
    version found = old.bytes ? version_of(old) : (version){""};
    if (strcmp(found.text, expected ? expected : "") != 0) {
        cli_set_error(&error, MOTE_ERROR_IO, "%.400s %s", request->path,
                      !old.bytes ? "has been removed"
                      : expected ? "has changed on disk"
                                 : "already exists");
        return edit_respond_json(request, HTTP_CONFLICT, edit_error_json(&error),
                                 old.bytes ? found.text : NULL);
    }
    edit_bytes body = request->body;
    if (!edit_make_folders(request->path, &error) ||
        !mote_save_file(request->path, body.bytes, body.size, &error))
        return edit_respond_json(request, HTTP_FAILED, edit_error_json(&error), NULL);
    return edit_respond_json(request, HTTP_OK, cJSON_CreateObject(), version_of(body).text);
}

int edit_put_file(edit_request *request)
{
    const char *expected = mg_get_header(request->connection, "If-Match");
    if (!edit_content_suits(kind_of(request), request->body))
        return refuse_kind(request);
    if (!expected && !mg_get_header(request->connection, "If-None-Match"))
        return edit_refuse(request, HTTP_NO_CONDITION,
                           "saving needs If-Match with the file's version, or If-None-Match: *");
    pthread_mutex_lock(&request->session->files);
    edit_bytes old;
    int status = edit_read_file(request->path, &old) || errno == ENOENT
                     ? save_over(request, old, expected)
                     : refuse_unread(request);
    pthread_mutex_unlock(&request->session->files);
    free(old.bytes);
    return status;
}
