#include "base/maths.h"

#include "base/simd_math.h"
#include "base/vec3.h"

float mote_sin(float radians)
{
    return vf_sin(radians);
}

float mote_cos(float radians)
{
    return vf_cos(radians);
}

float mote_exp(float x)
{
    return vf_exp(x);
}

float mote_log(float x)
{
    return vf_log(x);
}

float mote_atan2(float y, float x)
{
    return vf_atan2(y, x);
}

mote_quat mote_axis_angle(mote_vec3 axis, float degrees)
{
    float half = degrees * (MOTE_RADIANS_PER_DEGREE / 2);
    mote_vec3 part = vec3_scale(vec3_unit(axis, (mote_vec3){0, 0, 1}), mote_sin(half));
    return (mote_quat){part.x, part.y, part.z, mote_cos(half)};
}
