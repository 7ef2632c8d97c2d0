// Run-time choice of instruction set.
//
// A file named *.simd.c is compiled once per level, with MOTE_LEVEL set. It exports one table,
// named MOTE_AT_LEVEL(table); other code declares all its versions with MOTE_DECLARE_KERNELS and
// picks one with MOTE_PICK_KERNELS.
#ifndef MOTE_BASE_CPU_H
#define MOTE_BASE_CPU_H

#include <mote/mote.h>

#define MOTE_LEVEL_SCALAR 1
#define MOTE_LEVEL_128 2
#define MOTE_LEVEL_AVX2 3
#define MOTE_LEVEL_AVX512 4

// Vector extensions with __builtin_shufflevector: Clang, or GCC 12 and later.
#if !defined(__clang__) && (!defined(__GNUC__) || __GNUC__ < 12)
#define MOTE_TOP_LEVEL MOTE_LEVEL_SCALAR
#elif defined(__x86_64__)
#define MOTE_TOP_LEVEL MOTE_LEVEL_AVX512
#elif defined(__aarch64__) || defined(__wasm_simd128__)
#define MOTE_TOP_LEVEL MOTE_LEVEL_128
#else
#define MOTE_TOP_LEVEL MOTE_LEVEL_SCALAR
#endif

#define MOTE_PASTE_(a, b) a##b
#define MOTE_PASTE(a, b) MOTE_PASTE_(a, b)
#define MOTE_AT_LEVEL(name) MOTE_PASTE(name##_level, MOTE_LEVEL)

#define MOTE_DECLARE_AT_LEVELS(type, name) \
    extern type name##_level1, name##_level2, name##_level3, name##_level4
#define MOTE_DECLARE_KERNELS(type, name) MOTE_DECLARE_AT_LEVELS(const type, name)

#if MOTE_TOP_LEVEL == MOTE_LEVEL_AVX512
#define MOTE_PICK_KERNELS(name, level) \
    ((level) == 4   ? &name##_level4 \
     : (level) == 3 ? &name##_level3 \
     : (level) == 2 ? &name##_level2 \
                    : &name##_level1)
#elif defined(__wasm_simd128__) // such a module loads only where it has SIMD, and size counts
#define MOTE_PICK_KERNELS(name, level) ((void)(level), &name##_level2)
#elif MOTE_TOP_LEVEL == MOTE_LEVEL_128
#define MOTE_PICK_KERNELS(name, level) ((level) == 2 ? &name##_level2 : &name##_level1)
#else
#define MOTE_PICK_KERNELS(name, level) ((void)(level), &name##_level1)
#endif

// The highest level that the CPU, the build and `cap` allow.
int mote_cpu_level(mote_simd cap);

#endif
