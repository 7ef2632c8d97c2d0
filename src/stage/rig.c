#include "stage/rig.h"

#include "base/maths.h"
#include "base/vec3.h"

#define RIG_MARGIN 1.08f
#define RIG_SMALLEST_REACH 1e-6f
#define RIG_LARGEST_REACH 1e15f
#define RIG_ORBIT_SAMPLES 72
#define RIG_DEGREES_PER_PIXEL 0.5
#define RIG_STEEPEST_PITCH 89.0
#define RIG_EASES_PER_SECOND 30
#define RIG_SETTLED_DEGREES 1e-3
#define RIG_NEAR_DISTANCE 0.01f

typedef struct rig_axes {
    mote_vec3 right, up, back;
} rig_axes;

static bool rig_in_perspective(const mote_rig *rig)
{
    return rig->scene.type == MOTE_SCENE_CAMERA_PERSPECTIVE;
}

static float rig_aspect(const mote_rig *rig)
{
    return (float)rig->width / (float)rig->height;
}

static float rig_slope(const mote_rig *rig)
{
    float half_angle = rig->scene.fov / 2 * MOTE_RADIANS_PER_DEGREE;
    return mote_sin(half_angle) / mote_cos(half_angle);
}

static mote_vec3 rig_scene_back(const mote_rig *rig)
{
    const mote_vec3 usual = {0, 0, 1};
    return rig->scene.placed ? vec3_unit(vec3_sub(rig->scene.position, rig->scene.target), usual)
                             : usual;
}

// Exact when the camera is not turned, so that it stands just where the scene puts it.
static float rig_cosine(float radians)
{
    return radians == 0 ? 1 : mote_cos(radians);
}

static mote_vec3 rig_yawed(mote_vec3 v, float sine, float cosine)
{
    return (mote_vec3){v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine};
}

static rig_axes rig_turned_axes(const mote_rig *rig, mote_turn turn)
{
    mote_vec3 back = rig_scene_back(rig);
    mote_vec3 right = vec3_unit(vec3_cross((mote_vec3){0, 1, 0}, back), (mote_vec3){1, 0, 0});
    float pitch = (float)turn.pitch * MOTE_RADIANS_PER_DEGREE;
    back = vec3_add(vec3_scale(back, rig_cosine(pitch)),
                    vec3_scale(vec3_cross(back, right), mote_sin(pitch)));
    float yaw = (float)fmod(turn.yaw, 360) * MOTE_RADIANS_PER_DEGREE;
    float sine = mote_sin(yaw), cosine = rig_cosine(yaw);
    back = rig_yawed(back, sine, cosine);
    right = rig_yawed(right, sine, cosine);
    return (rig_axes){right, vec3_cross(back, right), back};
}

// The least reach about rig->target that shows all of the box, at every angle of the orbit.
static float rig_reach_for(const mote_rig *rig, mote_box box, float margin)
{
    float reach = RIG_SMALLEST_REACH;
    int samples = rig->scene.orbit != 0 ? RIG_ORBIT_SAMPLES : 1;
    for (int sample = 0; sample < samples; sample++) {
        rig_axes axes = rig_turned_axes(rig, (mote_turn){.yaw = 360.0 * sample / samples});
        for (int i = 0; i < 8; i++) {
            mote_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                i & 4 ? box.max.z : box.min.z};
            corner = vec3_sub(corner, rig->target);
            float half_height =
                margin * fmaxf(fabsf(vec3_dot(corner, axes.right)) / rig_aspect(rig),
                               fabsf(vec3_dot(corner, axes.up)));
            reach = fmaxf(reach, rig_in_perspective(rig)
                                     ? half_height / rig_slope(rig) + vec3_dot(corner, axes.back)
                                     : 2 * half_height);
        }
    }
    return fminf(reach, RIG_LARGEST_REACH);
}

void mote_rig_fit(mote_rig *rig)
{
    const mote_scene_camera *scene = &rig->scene;
    if (scene->placed) {
        rig->target = scene->target;
        rig->reach = rig_in_perspective(rig) ? vec3_length(vec3_sub(scene->position, scene->target))
                                             : scene->height;
    } else {
        rig->target =
            vec3_add(vec3_scale(rig->subject.min, 0.5f), vec3_scale(rig->subject.max, 0.5f));
        rig->reach = rig_reach_for(rig, rig->subject, RIG_MARGIN);
    }
}

bool mote_rig_suits(const mote_rig *rig, mote_box subject)
{
    mote_rig refitted = *rig;
    refitted.subject = subject;
    mote_rig_fit(&refitted);
    return rig_reach_for(rig, subject, 1) <= rig->reach && 2 * refitted.reach >= rig->reach;
}

void mote_rig_drag(mote_rig *rig, float dx, float dy)
{
    mote_vec3 back = rig_scene_back(rig);
    double scene_pitch =
        mote_atan2(back.y, sqrtf(back.x * back.x + back.z * back.z)) / MOTE_RADIANS_PER_DEGREE;
    double lowest = fmin(-RIG_STEEPEST_PITCH - scene_pitch, 0);
    double highest = fmax(RIG_STEEPEST_PITCH - scene_pitch, 0);
    rig->dragged.yaw -= dx * RIG_DEGREES_PER_PIXEL;
    rig->dragged.pitch =
        fmin(fmax(rig->dragged.pitch + dy * RIG_DEGREES_PER_PIXEL, lowest), highest);
}

bool mote_rig_ease(mote_rig *rig, double dt)
{
    mote_turn rest = {rig->dragged.yaw - rig->shown.yaw, rig->dragged.pitch - rig->shown.pitch};
    float ease = rig->scene.ease;
    double kept = 0;
    if (ease > 0 && ease < 1 && fabs(rest.yaw) + fabs(rest.pitch) > RIG_SETTLED_DEGREES)
        kept = mote_exp((float)(mote_log(1 - ease) * RIG_EASES_PER_SECOND * dt));
    rig->shown =
        (mote_turn){rig->dragged.yaw - rest.yaw * kept, rig->dragged.pitch - rest.pitch * kept};
    return rest.yaw != 0 || rest.pitch != 0;
}

static rig_axes rig_axes_at(const mote_rig *rig, double time)
{
    return rig_turned_axes(rig,
                           (mote_turn){rig->shown.yaw + rig->scene.orbit * time, rig->shown.pitch});
}

mote_camera mote_rig_camera(const mote_rig *rig, double time)
{
    rig_axes axes = rig_axes_at(rig, time);
    float reach = rig->reach / rig->zoom;
    mote_camera camera = {
        .position = rig->target, .direction = vec3_scale(axes.back, -1), .up = axes.up};
    if (rig_in_perspective(rig)) {
        camera.position = vec3_add(rig->target, vec3_scale(axes.back, reach));
        camera.fov = rig->scene.fov;
        camera.near_distance = RIG_NEAR_DISTANCE * fminf(reach, 1);
    } else {
        camera.height = reach;
    }
    return camera;
}

mote_vec3 mote_rig_unproject(const mote_rig *rig, double time, float x, float y)
{
    rig_axes axes = rig_axes_at(rig, time);
    float height = rig->reach / rig->zoom * (rig_in_perspective(rig) ? 2 * rig_slope(rig) : 1);
    float pixel = height / (float)rig->height;
    mote_vec3 across = vec3_scale(axes.right, (x - (float)rig->width / 2) * pixel);
    mote_vec3 upwards = vec3_scale(axes.up, ((float)rig->height / 2 - y) * pixel);
    return vec3_add(rig->target, vec3_add(across, upwards));
}
