// Links to each optional library, and so to all that it needs.
#include <mote/export.h>
#include <mote/gl.h>
#include <mote/import.h>

#include <stdio.h>
#include <string.h>

int main(void)
{
    static const char text[] = "{\"lifetime\": {\"min\": 1, \"max\": 1}}";
    mote_error error;
    mote_conversion *conversion = mote_convert_bytes(text, strlen(text), NULL, NULL, &error);
    mote_effect *effect = conversion ? mote_conversion_load(conversion, &error) : NULL;
    mote_conversion_free(conversion);
    mote_egl *context = effect ? mote_egl_create(NULL, &error) : NULL;
    mote_gl *gl = context ? mote_gl_create(&(mote_gl_desc){mote_egl_loader}, &error) : NULL;
    const mote_bake_desc bake = {{.width = 16, .height = 16}, {.path = "optional.gif"}};
    bool ok = gl && mote_gl_prepare(gl, effect, &error) && mote_bake(effect, &bake, NULL, &error);
    mote_gl_destroy(gl);
    mote_egl_destroy(context);
    mote_effect_free(effect);
    (void)puts(ok ? "ok" : error.message);
    return !ok;
}
