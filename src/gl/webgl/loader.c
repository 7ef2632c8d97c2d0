// In WebAssembly, each OpenGL function is an import from the module "gl".
#define GL_APICALL __attribute__((import_module("gl")))
#include "gl/functions.h"

#include <string.h>

mote_gl_function mote_webgl_loader(const char *name)
{
#define MOTE_GL_IMPORT(name, upper) {"gl" #name, (mote_gl_function)gl##name},
    static const struct {
        const char *name;
        mote_gl_function function;
    } imports[] = {MOTE_GL_FUNCTIONS(MOTE_GL_IMPORT)};
#undef MOTE_GL_IMPORT
    for (size_t i = 0; i < sizeof imports / sizeof imports[0]; i++)
        if (strcmp(imports[i].name, name) == 0)
            return imports[i].function;
    return NULL;
}
