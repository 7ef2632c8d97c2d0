// Foreign effects reach the editor converted. Nothing is written until the user saves.
#include "edit/session.h"

#include <mote/import.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cJSON *base64(const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = calloc((size + 2) / 3 * 4 + 1, 1), *end = text;
    for (size_t at = 0; text && at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            *end++ = (char)(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
    cJSON *json = cJSON_CreateString(text);
    free(text);
    return json;
}

static void add_warning(void *warnings, const char *message)
{
    cJSON_AddItemToArray(warnings, cJSON_CreateString(message));
}

static void add_assets(cJSON *textures, const mote_conversion *conversion, const char *effect,
                       int folder_length)
{
    for (size_t i = 0; i < conversion->asset_count; i++) {
        const mote_import_asset *asset = &conversion->assets[i];
        char path[2 * PATH_MAX];
        (void)snprintf(path, sizeof path, "%.*s%s", folder_length, effect, asset->name);
        cJSON *texture = cJSON_CreateObject();
        cJSON_AddStringToObject(texture, "path", path);
        cJSON_AddItemToObject(texture, "base64", base64(asset->bytes, asset->size));
        cJSON_AddItemToArray(textures, texture);
    }
}

int edit_import(edit_request *request)
{
    const char *path = request->path;
    if (!edit_is_foreign(path)) // the message about any other file could quote it
        return edit_refuse(request, HTTP_BAD_REQUEST, "%s is not an effect of another tool", path);
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    char destination[PATH_MAX + sizeof EDIT_EFFECT_SUFFIX];
    (void)snprintf(destination, sizeof destination, "%.*s" EDIT_EFFECT_SUFFIX,
                   (int)(dot ? (size_t)(dot - path) : strlen(path)), path);

    const edit_session *session = request->session;
    bool has_texture = session->texture[0] && strcmp(path, session->path) == 0;
    cJSON *json = cJSON_CreateObject();
    const mote_import_desc desc = {.load.root = ".",
                                   .texture = has_texture ? session->texture : NULL,
                                   .destination = destination,
                                   .warn = add_warning,
                                   .warn_user = cJSON_AddArrayToObject(json, "warnings")};
    mote_error error;
    mote_conversion *conversion = mote_convert(path, &desc, &error);
    if (!conversion) {
        cJSON_Delete(json);
        return edit_respond_json(request, HTTP_BAD_REQUEST, edit_error_json(&error), NULL);
    }
    cJSON_AddStringToObject(json, "text", conversion->text);
    cJSON_AddStringToObject(json, "path", destination);
    add_assets(cJSON_AddArrayToObject(json, "textures"), conversion, path, (int)(name - path));
    mote_conversion_free(conversion);
    return edit_respond_json(request, HTTP_OK, json, NULL);
}
