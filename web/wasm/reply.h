// Builds JavaScript values, so that the TypeScript needs to know no struct's layout.
//
// Each value goes into the innermost open object under `key`, or into the open array when `key`
// is NULL. Keys must be literals. An array is open when a call from JavaScript begins.
#ifndef MOTE_WEB_REPLY_H
#define MOTE_WEB_REPLY_H

#include <mote/mote.h>

#define WEB_IMPORT __attribute__((import_module("mote")))

WEB_IMPORT void reply_object(const char *key);
WEB_IMPORT void reply_array(const char *key);
WEB_IMPORT void reply_end(void);
WEB_IMPORT void reply_number(const char *key, double value);
WEB_IMPORT void reply_flag(const char *key, bool value);
WEB_IMPORT void reply_text(const char *key, const char *text, size_t size);
WEB_IMPORT void reply_floats(const char *key, const float *values, int count);

void reply_string(const char *key, const char *text); // NULL gives ""
void reply_vec3(const char *key, mote_vec3 vector);
void reply_view(const char *key, const mote_view *view);

// Every call that can fail fills this, and web_error hands it over.
extern mote_error web_last_error;

#endif
