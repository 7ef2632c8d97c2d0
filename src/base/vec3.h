#ifndef MOTE_BASE_VEC3_H
#define MOTE_BASE_VEC3_H

#include <math.h>
#include <mote/mote.h>

#define MOTE_PI 3.14159265358979323846f
#define MOTE_RADIANS_PER_DEGREE (MOTE_PI / 180)

static inline mote_vec3 vec3_add(mote_vec3 a, mote_vec3 b)
{
    return (mote_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline mote_vec3 vec3_sub(mote_vec3 a, mote_vec3 b)
{
    return (mote_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline mote_vec3 vec3_scale(mote_vec3 a, float factor)
{
    return (mote_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float vec3_dot(mote_vec3 a, mote_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline mote_vec3 vec3_cross(mote_vec3 a, mote_vec3 b)
{
    return (mote_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(mote_vec3 a)
{
    return sqrtf(vec3_dot(a, a));
}

// `fallback` stands in for a vector that has no direction.
static inline mote_vec3 vec3_unit(mote_vec3 a, mote_vec3 fallback)
{
    float length = vec3_length(a);
    return length > 1e-15f && isfinite(length) ? vec3_scale(a, 1 / length) : fallback;
}

static inline bool vec3_is_finite(mote_vec3 a)
{
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

#endif
