// Every OpenGL call that the renderer makes. All are in OpenGL 3.3, OpenGL ES 3.0 and WebGL 2.
#ifndef MOTE_GL_FUNCTIONS_H
#define MOTE_GL_FUNCTIONS_H

#include <mote/gl.h>

#include <GLES3/gl3.h>

// clang-format off
#define MOTE_GL_FUNCTIONS(X) \
    X(ActiveTexture, ACTIVETEXTURE) \
    X(AttachShader, ATTACHSHADER) \
    X(BindBuffer, BINDBUFFER) \
    X(BindFramebuffer, BINDFRAMEBUFFER) \
    X(BindSampler, BINDSAMPLER) \
    X(BindTexture, BINDTEXTURE) \
    X(BindVertexArray, BINDVERTEXARRAY) \
    X(BlendColor, BLENDCOLOR) \
    X(BlendEquationSeparate, BLENDEQUATIONSEPARATE) \
    X(BlendFuncSeparate, BLENDFUNCSEPARATE) \
    X(BufferData, BUFFERDATA) \
    X(BufferSubData, BUFFERSUBDATA) \
    X(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS) \
    X(ColorMask, COLORMASK) \
    X(CompileShader, COMPILESHADER) \
    X(CreateProgram, CREATEPROGRAM) \
    X(CreateShader, CREATESHADER) \
    X(DeleteBuffers, DELETEBUFFERS) \
    X(DeleteFramebuffers, DELETEFRAMEBUFFERS) \
    X(DeleteProgram, DELETEPROGRAM) \
    X(DeleteSamplers, DELETESAMPLERS) \
    X(DeleteShader, DELETESHADER) \
    X(DeleteTextures, DELETETEXTURES) \
    X(DeleteVertexArrays, DELETEVERTEXARRAYS) \
    X(DepthMask, DEPTHMASK) \
    X(Disable, DISABLE) \
    X(DrawArrays, DRAWARRAYS) \
    X(DrawArraysInstanced, DRAWARRAYSINSTANCED) \
    X(DrawElements, DRAWELEMENTS) \
    X(Enable, ENABLE) \
    X(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) \
    X(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D) \
    X(GenBuffers, GENBUFFERS) \
    X(GenFramebuffers, GENFRAMEBUFFERS) \
    X(GenSamplers, GENSAMPLERS) \
    X(GenTextures, GENTEXTURES) \
    X(GenVertexArrays, GENVERTEXARRAYS) \
    X(GetFloatv, GETFLOATV) \
    X(GetIntegerv, GETINTEGERV) \
    X(GetProgramInfoLog, GETPROGRAMINFOLOG) \
    X(GetProgramiv, GETPROGRAMIV) \
    X(GetShaderInfoLog, GETSHADERINFOLOG) \
    X(GetString, GETSTRING) \
    X(GetUniformLocation, GETUNIFORMLOCATION) \
    X(IsEnabled, ISENABLED) \
    X(LinkProgram, LINKPROGRAM) \
    X(PixelStorei, PIXELSTOREI) \
    X(ReadPixels, READPIXELS) \
    X(SamplerParameteri, SAMPLERPARAMETERI) \
    X(ShaderSource, SHADERSOURCE) \
    X(TexImage2D, TEXIMAGE2D) \
    X(Uniform1i, UNIFORM1I) \
    X(Uniform4fv, UNIFORM4FV) \
    X(UseProgram, USEPROGRAM) \
    X(VertexAttribDivisor, VERTEXATTRIBDIVISOR) \
    X(VertexAttribPointer, VERTEXATTRIBPOINTER) \
    X(Viewport, VIEWPORT)
// clang-format on

typedef struct mote_gl_api {
#define MOTE_GL_MEMBER(name, upper) PFNGL##upper##PROC name;
    MOTE_GL_FUNCTIONS(MOTE_GL_MEMBER)
#undef MOTE_GL_MEMBER
    bool es; // OpenGL ES or WebGL
    bool blends_floats;
    GLint max_texture_side;
} mote_gl_api;

// Fails if a function is missing, or the current context is too old.
bool mote_gl_api_load(mote_gl_api *api, mote_gl_loader loader, mote_error *error);

#endif
