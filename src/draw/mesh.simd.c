// Sprites as quads, for hosts without shaders.
#include "base/simd_math.h"
#include "base/simd_vec3.h"
#include "base/vec3.h"
#include "draw/kernels.h"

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
    for (size_t i = 0; i < count; i += LANES) {
        vf4 tail = vf4_load(&vertices[i].position.z, sizeof *vertices);
        tail.w = vf_from_bits(premultiplied(material, vf_bits(tail.w)));
        vf4_store(&vertices[i].position.z, sizeof *vertices, tail);
    }
}

SIMD_INLINE vf4 frames_of(const mote_material *material, vf frame)
{
    const mote_frame *frames = material->frames;
    if (material->frame_count == 1)
        return (vf4){vf_splat(frames->u0), vf_splat(frames->v0), vf_splat(frames->u1),
                     vf_splat(frames->v1)};
    uint32_t indices[LANES];
    vi valid =
        vf_less_equal(vf_splat(0), frame) & vf_less(frame, vf_splat((float)material->frame_count));
    vi_store(indices, vf_truncate(vf_select(valid, frame, vf_splat(0))));
    return vf4_gather(frames, sizeof *frames, indices);
}

// The two vertices of each quad's left or right edge.
SIMD_INLINE void store_edge(mote_vertex *edge, vf3 top, vf3 bottom, vf u, vf4 frame, vf color)
{
    vf4_store(edge, 4 * sizeof *edge, (vf4){top.x, top.y, top.z, u});
    vf4_store(&edge[0].v, 4 * sizeof *edge, (vf4){frame.y, color, bottom.x, bottom.y});
    vf4_store(&edge[1].position.z, 4 * sizeof *edge, (vf4){bottom.z, u, frame.w, color});
}

static void write_quads(const mote_batch *batch, const mote_view *view, size_t first, size_t count,
                        mote_vertex *vertices)
{
    const mote_material material = *batch->material;
    const vf3 view_right = vf3_splat(view->right), view_up = vf3_splat(view->up),
              nothing = vf3_splat((mote_vec3){0});
    for (size_t i = first; i < first + count; i += LANES, vertices += (size_t)4 * LANES) {
        vf4 place = vf4_load(&batch->sprites[i], sizeof(mote_sprite)),
            look = vf4_load(&batch->sprites[i].width, sizeof(mote_sprite));
        vf3 right, up;
        if (batch->axes) {
            right = vf3_of(vf4_load(&batch->axes[i].right, sizeof(mote_axes)));
            up = vf3_of(vf4_load(&batch->axes[i].up, sizeof(mote_axes)));
        } else {
            vf turn = place.w * MOTE_RADIANS_PER_DEGREE, sine = vf_sin(turn), cosine = vf_cos(turn);
            right = vf3_add(vf3_scale(view_right, cosine), vf3_scale(view_up, sine));
            up = vf3_sub(vf3_scale(view_up, cosine), vf3_scale(view_right, sine));
        }
        right = vf3_scale(right, look.x * 0.5f);
        up = vf3_scale(up, look.y * 0.5f);
        vf3 top = vf3_add(vf3_of(place), up), bottom = vf3_sub(vf3_of(place), up);
        vi finite = vf_is_finite(top.x + top.y + top.z + right.x + right.y + right.z);
        top = vf3_select(finite, top, nothing);
        bottom = vf3_select(finite, bottom, nothing);
        right = vf3_select(finite, right, nothing);
        vf4 frame = frames_of(&material, look.z);
        vf color = vf_from_bits(premultiplied(&material, vf_bits(look.w)));
        store_edge(vertices, vf3_sub(top, right), vf3_sub(bottom, right), frame.x, frame, color);
        store_edge(vertices + 2, vf3_add(top, right), vf3_add(bottom, right), frame.z, frame,
                   color);
    }
}

const mote_mesh_kernels MOTE_AT_LEVEL(mote_mesh_kernels) = {write_quads, premultiply_vertices};
