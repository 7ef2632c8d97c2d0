// A context, behind a loader that watches mote's calls and can play a poorer driver.
//
// llvmpipe needs no memory barriers, so every test is checked against the rules of OpenGL 4.3,
// section 7.12.2, as if each dispatch wrote to every buffer.
#ifndef MOTE_TESTS_GPU_DRIVER_H
#define MOTE_TESTS_GPU_DRIVER_H

#include "support/show.h"

#include <GLES3/gl31.h>
#include <mote/gl.h>

typedef struct watched_driver {
    size_t dispatches, compilations, indirect_draws, mapped_bytes;
    size_t waits; // mappings that no finished fence came before
    size_t largest_buffer, most_groups;

    // These last for one test.
    size_t memory;       // larger buffers get GL_OUT_OF_MEMORY; 0: no limit
    bool fences_lag;     // they never report that they are done
    GLenum limit;        // this limit is reported as
    GLint64 limit_value; // this
} watched_driver;

extern watched_driver driver;

#define GL(name, upper) ((PFNGL##upper##PROC)mote_egl_loader("gl" #name))

// Both fail the test, at its end, if OpenGL has an error or a barrier was missing.
mote_gl *shared_renderer(void);
mote_gl *own_renderer(void);
mote_backend *backend_of(mote_gl *gl);

#endif
