
// The same bits everywhere: arithmetic as written, and no fused multiply-add.
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(_M_FP_FAST)
#error "mote.c needs exact arithmetic: compile this file with -fno-fast-math or /fp:precise"
#endif
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

// The system's functions are wanted under -std=c11 too.
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#endif

// Functions between these two may use the named instructions, whatever the compiler's flags.
#define MOTE_PRAGMA(...) _Pragma(#__VA_ARGS__)
#ifdef __clang__
#define MOTE_BEGIN_TARGET(features) \
    MOTE_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define MOTE_END_TARGET MOTE_PRAGMA(clang attribute pop)
#else
#define MOTE_BEGIN_TARGET(features) MOTE_PRAGMA(GCC push_options) MOTE_PRAGMA(GCC target(features))
#define MOTE_END_TARGET MOTE_PRAGMA(GCC pop_options)
#endif

#include "mote.h"
