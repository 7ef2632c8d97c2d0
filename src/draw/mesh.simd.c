// Sprites as quads, for hosts without shaders.
#include "draw/mesh.h"

#include "base/memory.h"
#include "base/simd_math.h"
#include "base/vec3.h"

SIMD_INLINE vi premultiplied(const mote_material *material, vi color)
{
    vf alpha = vi_to_float((vi)((vu)color >> 24));
    vf factor = (material->blend == MOTE_BLEND_PREMULTIPLIED ? vf_splat(1) : alpha * (1.0f / 255)) *
                material->intensity;
    vi result = (vi)((vu)color & 0xff000000u);
    for (int shift = 0; shift < 24; shift += 8)
        result |= vf_truncate(vf_clamp(vi_to_float(color >> shift & 0xff) * factor + 0.5f, 0, 255))
                  << shift;
    return result;
}

static void premultiply_vertices(const mote_material *material, mote_vertex *vertices, size_t count)
{
    for (size_t first = 0; first < count; first += LANES) {
        mote_rgba8 colors[LANES] = {{0}};
        size_t lanes = MOTE_MIN(count - first, LANES);
        for (size_t i = 0; i < lanes; i++)
            colors[i] = vertices[first + i].color;
        vi_store(colors, premultiplied(material, vi_load(colors)));
        for (size_t i = 0; i < lanes; i++)
            vertices[first + i].color = colors[i];
    }
}

static void write_quads(const mote_batch *batch, const mote_view *view, size_t first, size_t count,
                        mote_vertex *vertices)
{
    const mote_material *material = batch->material;
    for (size_t end = first + count; first < end; first += LANES) {
        float turns[LANES] = {0}, sines[LANES], cosines[LANES];
        mote_rgba8 colors[LANES] = {{0}};
        size_t lanes = MOTE_MIN(end - first, LANES);
        const mote_sprite *sprites = batch->sprites + first;
        for (size_t i = 0; i < lanes; i++) {
            turns[i] = sprites[i].rotation;
            colors[i] = sprites[i].color;
        }
        vf_store(sines, vf_sin(vf_load(turns) * MOTE_RADIANS_PER_DEGREE));
        vf_store(cosines, vf_cos(vf_load(turns) * MOTE_RADIANS_PER_DEGREE));
        vi_store(colors, premultiplied(material, vi_load(colors)));
        for (size_t i = 0; i < lanes; i++) {
            const mote_sprite *sprite = &sprites[i];
            mote_vec3 right = batch->axes ? batch->axes[first + i].right
                                          : vec3_add(vec3_scale(view->right, cosines[i]),
                                                     vec3_scale(view->up, sines[i]));
            mote_vec3 up = batch->axes ? batch->axes[first + i].up
                                       : vec3_sub(vec3_scale(view->up, cosines[i]),
                                                  vec3_scale(view->right, sines[i]));
            right = vec3_scale(right, sprite->width / 2);
            up = vec3_scale(up, sprite->height / 2);
            mote_vec3 top = vec3_add(sprite->position, up), bottom = vec3_sub(sprite->position, up);
            if (!isfinite(top.x + top.y + top.z + right.x + right.y + right.z))
                top = bottom = right = (mote_vec3){0};
            mote_frame frame =
                material->frames[sprite->frame >= 0 && sprite->frame < (float)material->frame_count
                                     ? (int)sprite->frame
                                     : 0];
            *vertices++ = (mote_vertex){vec3_sub(top, right), frame.u0, frame.v0, colors[i]};
            *vertices++ = (mote_vertex){vec3_sub(bottom, right), frame.u0, frame.v1, colors[i]};
            *vertices++ = (mote_vertex){vec3_add(top, right), frame.u1, frame.v0, colors[i]};
            *vertices++ = (mote_vertex){vec3_add(bottom, right), frame.u1, frame.v1, colors[i]};
        }
    }
}

const mote_mesh_kernels MOTE_AT_LEVEL(mote_mesh_kernels) = {write_quads, premultiply_vertices};
