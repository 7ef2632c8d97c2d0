#include "edit/session.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The address holds the token, so it must reach no other site and no cache.
#define SAFETY_HEADERS \
    "Cache-Control: no-store\r\n" \
    "Referrer-Policy: no-referrer\r\n" \
    "X-Content-Type-Options: nosniff\r\n" \
    "Cross-Origin-Resource-Policy: same-origin\r\n" \
    "Content-Security-Policy: default-src 'self' blob: data:; " \
    "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; " \
    "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; " \
    "form-action 'none'; frame-ancestors 'none'\r\n"

int edit_start_response(const edit_request *request, int status, const char *type, long long size,
                        const char *version)
{
    struct mg_connection *connection = request->connection;
    mg_printf(connection, "HTTP/1.1 %d %s\r\nConnection: close\r\nContent-Type: %s\r\n%s", status,
              mg_get_response_code_text(connection, status), type, SAFETY_HEADERS);
    if (size >= 0)
        mg_printf(connection, "Content-Length: %lld\r\n", size);
    if (version)
        mg_printf(connection, "ETag: %s\r\n", version);
    mg_printf(connection, "\r\n");
    return status;
}

int edit_respond(const edit_request *request, int status, const char *type, const char *bytes,
                 size_t size, const char *version)
{
    edit_start_response(request, status, type, (long long)size, version);
    if (strcmp(request->info->request_method, "HEAD") != 0)
        mg_write(request->connection, bytes, size);
    return status;
}

int edit_respond_json(const edit_request *request, int status, cJSON *json, const char *version)
{
    char *text = cJSON_PrintUnformatted(json);
    status = edit_respond(request, text ? status : HTTP_FAILED, "application/json", text,
                          text ? strlen(text) : 0, version);
    free(text);
    cJSON_Delete(json);
    return status;
}

cJSON *edit_error_json(const mote_error *error)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "error", error->message);
    if (error->line) {
        cJSON_AddNumberToObject(json, "line", error->line);
        cJSON_AddNumberToObject(json, "column", error->column);
    }
    return json;
}

int edit_refuse(const edit_request *request, int status, const char *format, ...)
{
    mote_error error = {0};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    return edit_respond_json(request, status, edit_error_json(&error), NULL);
}
