// Decides who may ask, and sends each request its way.
#include "edit/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STACK_BYTES (8 << 20)

static const struct {
    const char *method, *name;
    edit_route *answer;
    bool takes_path;
} routes[] = {
    {"GET", "api/session", edit_get_session},  {"GET", "api/files", edit_list_files},
    {"GET", "api/file", edit_get_file, true},  {"HEAD", "api/file", edit_get_file, true},
    {"PUT", "api/file", edit_put_file, true},  {"GET", "api/import", edit_import, true},
    {"POST", "api/export", edit_export, true},
};

// Another site can point its own name at this address, but then that name is the Host.
static bool comes_from_our_page(const edit_request *request)
{
    const char *host = mg_get_header(request->connection, "Host");
    const char *origin = mg_get_header(request->connection, "Origin");
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < CLI_COUNT_OF(names); i++) {
        char ours[64];
        (void)snprintf(ours, sizeof ours, "http://%s:%d", names[i], request->info->server_port);
        if (strcmp(host, ours + strlen("http://")) == 0)
            return !origin || strcmp(origin, ours) == 0;
    }
    return false;
}

// What follows "/TOKEN/", or NULL. Takes as long for a nearly right token as for a wrong one.
static const char *after_token(const char *uri, const char *token)
{
    size_t length = strlen(token);
    if (!uri || strlen(uri) < length + 2 || uri[0] != '/' || uri[length + 1] != '/')
        return NULL;
    volatile unsigned difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned)(uri[i + 1] ^ token[i]);
    return difference ? NULL : uri + length + 2;
}

static int serve_page_file(const edit_request *request, const char *name)
{
    const cli_file *file = cli_find_file(edit_page_files, name[0] ? name : "index.html");
    if (!file)
        return edit_refuse(request, HTTP_NOT_FOUND, "there is no such page");
    const char *type =
        edit_ends_with(name, ".wasm") ? "application/wasm" : mg_get_builtin_mime_type(file->path);
    return edit_respond(request, HTTP_OK, type, file->bytes, file->size, NULL);
}

static bool read_path(edit_request *request)
{
    const char *query = request->info->query_string;
    int length =
        query ? mg_get_var(query, strlen(query), "path", request->path, sizeof request->path) : -1;
    return length == (int)strlen(request->path) &&
           edit_is_confined(request->session->root, request->path);
}

// A body that was cut short must not be saved as if it were whole.
static bool read_body(edit_request *request)
{
    long long length = request->info->content_length;
    edit_bytes *body = &request->body;
    size_t size = length > 0 ? (size_t)length : 0;
    body->bytes = calloc(size + 1, 1);
    for (int got = 1; body->bytes && body->size < size && got > 0;) {
        got = mg_read(request->connection, body->bytes + body->size, size - body->size);
        body->size += got > 0 ? (size_t)got : 0;
    }
    return body->bytes && body->size == size &&
           !mg_get_header(request->connection, "Transfer-Encoding");
}

static int dispatch(edit_request *request, const char *name)
{
    const char *method = request->info->request_method;
    for (size_t i = 0; i < CLI_COUNT_OF(routes); i++) {
        if (strcmp(routes[i].name, name) != 0 || strcmp(routes[i].method, method) != 0)
            continue;
        if (request->info->content_length > (long long)EDIT_LARGEST_FILE)
            return edit_refuse(request, HTTP_TOO_LARGE, "a file may have at most %zu MiB",
                               EDIT_LARGEST_FILE >> 20);
        if (!read_body(request))
            return edit_refuse(request, HTTP_BAD_REQUEST,
                               "the body must come whole, with a Content-Length");
        if (routes[i].takes_path && !read_path(request))
            return edit_refuse(request, HTTP_FORBIDDEN,
                               "'%s' is not the path of a plain file under the asset root",
                               request->path);
        return routes[i].answer(request);
    }
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return edit_refuse(request, HTTP_BAD_METHOD, "this address does not take that method");
    return serve_page_file(request, name);
}

typedef struct request_job {
    edit_request *request;
    const char *name;
    int status;
} request_job;

static void *dispatch_job(void *context)
{
    request_job *job = context;
    job->status = dispatch(job->request, job->name);
    return NULL;
}

// The server's own threads have too little stack to compile and render an effect.
static int dispatch_with_room(edit_request *request, const char *name)
{
    request_job job = {request, name};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = pthread_create(&thread, &attributes, dispatch_job, &job);
    pthread_attr_destroy(&attributes);
    if (failure)
        return edit_refuse(request, HTTP_FAILED, "out of threads");
    pthread_join(thread, NULL);
    return job.status;
}

int edit_serve(struct mg_connection *connection)
{
    edit_request request = {mg_get_user_context_data(connection), connection,
                            mg_get_request_info(connection)};
    const char *name = after_token(request.info->local_uri_raw, request.session->token);
    if (!comes_from_our_page(&request) || !name)
        return edit_refuse(&request, HTTP_FORBIDDEN, "open the address that \"mote edit\" printed");
    int status = dispatch_with_room(&request, name);
    free(request.body.bytes);
    return status;
}
