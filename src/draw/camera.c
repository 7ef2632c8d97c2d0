#include "base/maths.h"
#include "base/vec3.h"
#include "draw/draw.h"

bool mote_resolve_camera(const mote_camera *camera, bool y_down, mote_view *view)
{
    mote_vec3 forward = vec3_unit(camera->direction, (mote_vec3){0, 0, -1});
    float handedness = y_down ? -1.0f : 1.0f;
    mote_vec3 up = vec3_unit(camera->up, (mote_vec3){0, handedness, 0});
    mote_vec3 across = vec3_cross(forward, up);
    if (vec3_dot(across, across) < 1e-12f) // looking straight up or down
        across =
            vec3_cross(forward, fabsf(forward.z) < 0.5f
                                    ? (mote_vec3){0, 0, forward.y * handedness < 0 ? -1.0f : 1.0f}
                                    : (mote_vec3){0, handedness, 0});
    across = vec3_unit(across, (mote_vec3){1, 0, 0});
    float half_angle = MOTE_MIN(camera->fov, 179) * (MOTE_RADIANS_PER_DEGREE / 2);
    *view = (mote_view){
        .eye = camera->relative ? (mote_vec3){0} : camera->position,
        .right = vec3_scale(across, handedness),
        .up = vec3_cross(across, forward),
        .forward = forward,
        .perspective = camera->fov > 0,
        .half_height = camera->fov > 0      ? mote_sin(half_angle) / mote_cos(half_angle)
                       : camera->height > 0 ? camera->height / 2
                                            : 1,
        .near_distance = camera->near_distance > 0 ? camera->near_distance : 0.01f,
    };
    return vec3_is_finite(camera->position) && vec3_is_finite(camera->direction) &&
           vec3_is_finite(camera->up) &&
           isfinite(camera->fov + camera->height + camera->near_distance + camera->cull_aspect);
}

size_t mote_cull(const mote_painter *painter, mote_sprite *sprites, mote_axes *axes, size_t count)
{
    float aspect = painter->camera->cull_aspect;
    return aspect > 0
               ? mote_sprite_kernels_of(painter)->cull(painter->view, aspect, sprites, axes, count)
               : count;
}
