// One run of "mote edit", and the requests that it answers.
#ifndef MOTE_CLI_EDIT_SESSION_H
#define MOTE_CLI_EDIT_SESSION_H

#include "edit/assets.h"
#include "presets.h"

#include <civetweb.h>
#include <cjson/cJSON.h>
#include <pthread.h>
#include <stdatomic.h>

#define EDIT_TOKEN_BYTES 16

typedef struct edit_session {
    const cli_args *args;
    char root[PATH_MAX]; // absolute, with links followed
    char path[PATH_MAX]; // of the effect that was named, from the root; or empty
    bool foreign;
    char texture[PATH_MAX]; // its --texture, absolute; or empty
    const cli_file *preset;
    char token[2 * EDIT_TOKEN_BYTES + 1];
    atomic_bool stopping;
    pthread_mutex_t exporting; // one at a time
    pthread_mutex_t files;     // makes "compare, then save" one step, and guards `exported`
    cJSON *exported;           // paths
} edit_session;

typedef struct edit_request {
    edit_session *session;
    struct mg_connection *connection;
    const struct mg_request_info *info;
    char path[PATH_MAX]; // the query's "path", known to be confined
    edit_bytes body;
} edit_request;

enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_NO_CONDITION = 428,
    HTTP_FAILED = 500,
};

// ---- Responses: each returns the status
// -----------------------------------------------------------

// A negative `size` starts a body that ends with the connection. `version` may be NULL.
int edit_start_response(const edit_request *request, int status, const char *type, long long size,
                        const char *version);
int edit_respond(const edit_request *request, int status, const char *type, const char *bytes,
                 size_t size, const char *version);
int edit_respond_json(const edit_request *request, int status, cJSON *json, const char *version);
CLI_PRINTF(3) int edit_refuse(const edit_request *request, int status, const char *format, ...);
cJSON *edit_error_json(const mote_error *error);

// ---- Routes -------------------------------------------------------------------------------------

typedef int edit_route(edit_request *request);
edit_route edit_get_session, edit_list_files, edit_get_file, edit_put_file, edit_import,
    edit_export;

int edit_serve(struct mg_connection *connection); // civetweb's begin_request

extern const cli_file edit_page_files[]; // the built editor

#endif
