// An OpenGL context with no window or display server.
#include <mote/gl.h>

#include "base/error.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

struct mote_egl {
    EGLDisplay display;
    EGLContext context;
};

static bool open_context(mote_egl *egl, EGLDisplay display, const mote_egl_desc *desc)
{
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) ||
        !eglBindAPI(desc->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
        return false;
    // Without a profile mask, a desktop context has the core profile.
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, desc->major, EGL_CONTEXT_MINOR_VERSION,
                                 desc->minor, EGL_NONE};
    egl->display = display;
    egl->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (egl->context == EGL_NO_CONTEXT)
        return false;
    if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context))
        return true;
    eglDestroyContext(display, egl->context);
    return false;
}

// Devices come first because NVIDIA's driver offers nothing else without a display server, and
// Mesa lists its software renderer after the hardware.
static bool open_any_device(mote_egl *egl, const mote_egl_desc *desc)
{
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    enum { MAX_DEVICES = 16 };
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++)
        if (open_context(egl, eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL),
                         desc))
            return true;
    return false;
}

mote_egl *mote_egl_create(const mote_egl_desc *desc, mote_error *error)
{
    mote_egl_desc wanted = desc ? *desc : (mote_egl_desc){0};
    if (wanted.major == 0) {
        wanted.major = 3;
        wanted.minor = wanted.es ? 0 : 3;
    }
    mote_egl *egl = malloc(sizeof *egl);
    if (!egl) {
        mote_fail_memory(error);
        return NULL;
    }
    if (open_any_device(egl, &wanted))
        return egl;
    free(egl);
    mote_fail(error, MOTE_ERROR_UNSUPPORTED, "no EGL device offers OpenGL%s %d.%d",
              wanted.es ? " ES" : "", wanted.major, wanted.minor);
    return NULL;
}

// The display is the process's own, and other contexts may use it, so it is not terminated.
void mote_egl_destroy(mote_egl *context)
{
    if (!context)
        return;
    if (eglGetCurrentContext() == context->context)
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context->display, context->context);
    free(context);
}

mote_gl_function mote_egl_loader(const char *name)
{
    return eglGetProcAddress(name);
}
