// "mote render" for the editor: options in the query, progress as lines of JSON.
#include "edit/session.h"
#include "render_request.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SECONDS_BETWEEN_REPORTS 0.05
#define MOST_FIELDS (CLI_MAX_SETS + 64)

typedef struct export_job {
    edit_request *request;
    cli_args args;
    render_request render;
    bool overwrite;
    cJSON *files;
    atomic_bool has_file;
    int refusal;    // the status for a file that may not be written
    bool streaming; // until then, a failure can still have a status of its own
    double last_report;
} export_job;

static bool send_line(export_job *job, cJSON *json)
{
    if (!job->streaming)
        edit_start_response(job->request, HTTP_OK, "application/x-ndjson", -1, NULL);
    job->streaming = true;
    char *line = cJSON_PrintUnformatted(json);
    bool sent = line && mg_printf(job->request->connection, "%s\n", line) > 0;
    free(line);
    cJSON_Delete(json);
    return sent;
}

// Writing fails once the page has hung up, which cancels.
static bool report_progress(void *user, int done, int total)
{
    export_job *job = user;
    if (job->request->session->stopping)
        return false;
    if (!job->has_file || cli_now() - job->last_report < SECONDS_BETWEEN_REPORTS)
        return true;
    job->last_report = cli_now();
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "done", done);
    cJSON_AddNumberToObject(json, "total", total);
    return send_line(job, json);
}

static bool refuse_file(export_job *job, int status, const char *path, mote_error *error)
{
    job->refusal = status;
    return cli_set_error(error, MOTE_ERROR_IO, "%.400s %s", path,
                         status == HTTP_CONFLICT
                             ? "already exists"
                             : "is no place for an export under the asset root");
}

static bool check_place(export_job *job, const char *path, mote_error *error)
{
    return (edit_is_confined(job->request->session->root, path) &&
            edit_kind_by_name(path) != EDIT_EFFECT) ||
           refuse_file(job, HTTP_FORBIDDEN, path, error);
}

static bool approve_file(void *user, const char *path, mote_error *error)
{
    export_job *job = user;
    if (!check_place(job, path, error))
        return false;
    if (!job->overwrite && access(path, F_OK) == 0)
        return refuse_file(job, HTTP_CONFLICT, path, error);
    cJSON_AddItemToArray(job->files, cJSON_CreateString(path));
    job->has_file = true;
    return edit_make_folders(path, error);
}

// A preset that has not been saved has its textures in this program alone.
static const void *read_asset(void *user, const char *path, size_t *size)
{
    const edit_request *request = user;
    edit_bytes content = {0};
    if (!edit_is_confined(request->session->root, path))
        return NULL;
    if (edit_read_file(path, &content) && !edit_content_suits(edit_kind_by_name(path), content)) {
        free(content.bytes);
        return NULL;
    }
    const cli_file *built_in = NULL;
    for (const char *tail = path; !content.bytes && !built_in && *tail; tail++)
        if (tail == path || tail[-1] == '/')
            built_in = cli_find_file(cli_preset_files, tail);
    if (built_in && (content.bytes = malloc(built_in->size)))
        memcpy(content.bytes, built_in->bytes, content.size = built_in->size);
    *size = content.size;
    return content.bytes;
}

static void release_asset(void *user, const void *bytes)
{
    (void)user;
    free((void *)bytes);
}

static mote_effect *load_effect(edit_request *request, mote_error *error)
{
    const mote_load_desc desc = {.root = ".", .files = {read_asset, release_asset, request}};
    if (request->body.size == 0)
        return mote_effect_load(request->path, &desc, error);
    return mote_effect_parse(request->body.bytes, request->body.size, request->path, &desc, error);
}

static bool read_options(export_job *job, char *query, mote_error *error)
{
    struct mg_header fields[MOST_FIELDS];
    int count = mg_split_form_urlencoded(query, fields, MOST_FIELDS);
    if (count == MOST_FIELDS)
        return cli_set_error(error, MOTE_ERROR_LIMIT, "there are too many options");
    const render_options options = render_start_request(&job->render);
    for (int i = 0; i < count; i++) {
        bool overwrite = strcmp(fields[i].name, "overwrite") == 0;
        job->overwrite = job->overwrite || overwrite;
        if (!overwrite && strcmp(fields[i].name, "path") != 0 &&
            !cli_set_option(&job->args, options.list, fields[i].name, fields[i].value, error))
            return false;
    }
    if (job->render.palette && render_palette_is_file(job->render.palette))
        return cli_set_error(error, MOTE_ERROR_INVALID,
                             "the palette must be a number or a list of colours");
    return render_settle(&job->render, error) &&
           check_place(job, job->render.bake.output.path, error);
}

static bool bake(export_job *job, mote_export_result *result, mote_error *error)
{
    mote_output_desc *output = &job->render.bake.output;
    output->progress = report_progress;
    output->approve = approve_file;
    output->user = output->approve_user = job;
    cli_source source = {.effect = load_effect(job->request, error)};
    bool baked = source.effect && cli_read_params(&job->args, &source, error) &&
                 render_bake(&job->render, &job->args, &source, result, error);
    cli_close(&source);
    return baked;
}

static int finish(export_job *job, const mote_export_result *result)
{
    edit_session *session = job->request->session;
    pthread_mutex_lock(&session->files);
    for (const cJSON *file = job->files->child; file; file = file->next)
        cJSON_AddItemToArray(session->exported, cJSON_Duplicate(file, false));
    pthread_mutex_unlock(&session->files);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemReferenceToObject(json, "files", job->files);
    cJSON_AddNumberToObject(json, "frames", result->frames);
    cJSON_AddNumberToObject(json, "width", result->width);
    cJSON_AddNumberToObject(json, "height", result->height);
    cJSON_AddNumberToObject(json, "fps", result->fps);
    send_line(job, json);
    return HTTP_OK;
}

static int fail(export_job *job, const mote_error *error)
{
    if (!job->streaming)
        return edit_respond_json(job->request, job->refusal, edit_error_json(error), NULL);
    send_line(job, edit_error_json(error));
    return HTTP_OK;
}

int edit_export(edit_request *request)
{
    static const cli_command command = {.name = "render", .shared_options = CLI_SEED | CLI_SET};
    edit_session *session = request->session;
    export_job job = {.request = request,
                      .args = {.command = &command, .seed = 1, .system = session->args->system},
                      .files = cJSON_CreateArray(),
                      .refusal = HTTP_BAD_REQUEST};
    char *query = strdup(request->info->query_string);
    mote_error error = {MOTE_ERROR_MEMORY, .message = "out of memory"};
    mote_export_result result;
    pthread_mutex_lock(&session->exporting);
    bool done =
        query && job.files && read_options(&job, query, &error) && bake(&job, &result, &error);
    pthread_mutex_unlock(&session->exporting);
    int status = done ? finish(&job, &result) : fail(&job, &error);
    cJSON_Delete(job.files);
    free(query);
    return status;
}
