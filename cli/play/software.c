#include "software.h"

#include <stdlib.h>
#include <string.h>

bool play_gl_is_software(void)
{
    const char *name = (const char *)PLAY_GL(PFNGLGETSTRINGPROC, glGetString)(GL_RENDERER);
    return strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader");
}

void play_software_release(play_software *software)
{
    mote_renderer_destroy(software->renderer);
    free(software->image.pixels);
    software->renderer = NULL;
    software->image = (mote_image){0};
}

static bool resize(play_software *software, cli_size size, mote_error *error)
{
    play_software_release(software);
    software->renderer = mote_renderer_create(
        &(mote_renderer_desc){software->system, size.width, size.height}, error);
    if (!software->renderer)
        return false;
    void *pixels = malloc((size_t)size.width * size.height * sizeof(mote_rgba8));
    software->image = (mote_image){pixels, size.width, size.height, .premultiplied = true};
    return pixels || cli_set_error(error, MOTE_ERROR_MEMORY, "out of memory");
}

static void copy_to_window(play_software *software)
{
    int width = software->image.width, height = software->image.height;
    if (!software->texture) {
        PLAY_GL(PFNGLGENTEXTURESPROC, glGenTextures)(1, &software->texture);
        PLAY_GL(PFNGLGENFRAMEBUFFERSPROC, glGenFramebuffers)(1, &software->framebuffer);
    }
    PFNGLBINDFRAMEBUFFERPROC bind = PLAY_GL(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer);
    PFNGLTEXIMAGE2DPROC upload = PLAY_GL(PFNGLTEXIMAGE2DPROC, glTexImage2D);
    PFNGLFRAMEBUFFERTEXTURE2DPROC attach =
        PLAY_GL(PFNGLFRAMEBUFFERTEXTURE2DPROC, glFramebufferTexture2D);
    PFNGLBLITFRAMEBUFFERPROC blit = PLAY_GL(PFNGLBLITFRAMEBUFFERPROC, glBlitFramebuffer);

    PLAY_GL(PFNGLBINDTEXTUREPROC, glBindTexture)(GL_TEXTURE_2D, software->texture);
    upload(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
           software->image.pixels);
    bind(GL_READ_FRAMEBUFFER, software->framebuffer);
    attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, software->texture, 0);
    blit(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    bind(GL_READ_FRAMEBUFFER, 0);
}

bool play_software_render(play_software *software, cli_size size, const mote_draw_list *list,
                          const mote_render_desc *desc, mote_error *error)
{
    if (size.width < 1 || size.height < 1)
        return true; // a minimised window
    bool fits = size.width == software->image.width && size.height == software->image.height;
    if ((!fits && !resize(software, size, error)) ||
        !mote_render(software->renderer, list, desc, &software->image, error))
        return false;
    if (desc->sample + 1 >= desc->sample_count)
        copy_to_window(software);
    return true;
}
