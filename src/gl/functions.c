#include "gl/functions.h"

#include "base/error.h"

#include <string.h>

static bool check_gl_version(mote_gl_api *api, mote_error *error)
{
    const char *version = (const char *)api->GetString(GL_VERSION);
    if (!version)
        return mote_fail(error, MOTE_ERROR_INVALID, "no OpenGL context is current");
    api->es = strstr(version, "OpenGL ES") || strstr(version, "WebGL");
    // "4.5 Mesa", "OpenGL ES 3.2 Mesa" or "WebGL 2.0": the first number is the version.
    const char *digits = version + strcspn(version, "0123456789");
    const char *least = strncmp(version, "WebGL", 5) == 0 ? "2.0" : api->es ? "3.0" : "3.3";
    if (strncmp(digits, least, 3) < 0)
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                         "mote needs OpenGL 3.3 or OpenGL ES 3.0, and this context is \"%s\"",
                         version);
    return true;
}

// For OpenGL ES: a core profile has no such string.
static bool has_extension(const mote_gl_api *api, const char *name)
{
    const char *all = (const char *)api->GetString(GL_EXTENSIONS);
    return all && strstr(all, name);
}

bool mote_gl_api_load(mote_gl_api *api, mote_gl_loader loader, mote_error *error)
{
    const char *missing = NULL;
#define MOTE_GL_LOAD(name, upper) \
    api->name = (PFNGL##upper##PROC)loader("gl" #name); \
    missing = api->name ? missing : "gl" #name;
    MOTE_GL_FUNCTIONS(MOTE_GL_LOAD)
#undef MOTE_GL_LOAD
    if (api->GetString && !check_gl_version(api, error))
        return false;
    if (missing)
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED, "the OpenGL loader has no %s", missing);
    api->GetIntegerv(GL_MAX_TEXTURE_SIZE, &api->max_texture_side);
    api->blends_floats = !api->es || has_extension(api, "EXT_float_blend");
    return true;
}
