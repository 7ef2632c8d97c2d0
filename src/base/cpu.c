#include "base/cpu.h"

static int supported_level(void)
{
#if MOTE_TOP_LEVEL == MOTE_LEVEL_AVX512
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        return MOTE_LEVEL_AVX512;
    return __builtin_cpu_supports("avx2") ? MOTE_LEVEL_AVX2 : MOTE_LEVEL_128;
#else
    return MOTE_TOP_LEVEL;
#endif
}

int mote_cpu_level(mote_simd cap)
{
    int supported = supported_level();
    return cap >= MOTE_SIMD_SCALAR && (int)cap < supported ? (int)cap : supported;
}

const char *mote_simd_name(mote_simd cap)
{
#if defined(__aarch64__)
    static const char *const names[] = {"scalar", "neon"};
#elif defined(__wasm__)
    static const char *const names[] = {"scalar", "simd128"};
#else
    static const char *const names[] = {"scalar", "sse2", "avx2", "avx512"};
#endif
    return names[mote_cpu_level(cap) - MOTE_LEVEL_SCALAR];
}
