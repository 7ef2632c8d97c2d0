// base/simd_math.h for single floats. Use these, never libm's, wherever results must not vary.
#ifndef MOTE_BASE_MATHS_H
#define MOTE_BASE_MATHS_H

float mote_sin(float radians);
float mote_cos(float radians);
float mote_exp(float x);
float mote_log(float x);
float mote_atan2(float y, float x);

#endif
