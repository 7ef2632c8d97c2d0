#include "reply.h"

#include <string.h>

mote_error web_last_error;

void reply_string(const char *key, const char *text)
{
    reply_text(key, text, text ? strlen(text) : 0);
}

void reply_vec3(const char *key, mote_vec3 vector)
{
    reply_floats(key, (const float[]){vector.x, vector.y, vector.z}, 3);
}

void reply_view(const char *key, const mote_view *view)
{
    reply_object(key);
    reply_vec3("eye", view->eye);
    reply_vec3("right", view->right);
    reply_vec3("up", view->up);
    reply_vec3("forward", view->forward);
    reply_flag("perspective", view->perspective);
    reply_number("halfHeight", view->half_height);
    reply_number("nearDistance", view->near_distance);
    reply_end();
}

void web_error(void)
{
    static const char *const statuses[] = {
        [MOTE_ERROR_INVALID] = "invalid",         [MOTE_ERROR_LIMIT] = "limit",
        [MOTE_ERROR_MEMORY] = "memory",           [MOTE_ERROR_IO] = "io",
        [MOTE_ERROR_UNSUPPORTED] = "unsupported",
    };
    reply_string(NULL, web_last_error.message);
    reply_string(NULL, statuses[web_last_error.status]);
    reply_number(NULL, web_last_error.line);
    reply_number(NULL, web_last_error.column);
}

mote_error *web_error_slot(void)
{
    return &web_last_error;
}
