#include "core/cpu.h"

bool jf_kernel_available(jumpfit_kernel kernel) {
    switch (kernel) {
#if defined(__x86_64__)
    case JUMPFIT_KERNEL_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    case JUMPFIT_KERNEL_AVX512_VNNI:
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vnni");
#elif defined(__aarch64__)
    case JUMPFIT_KERNEL_NEON:
#endif
    case JUMPFIT_KERNEL_BEST:
    case JUMPFIT_KERNEL_PORTABLE:
        return true;
    default:
        return false;
    }
}

jumpfit_kernel jf_best_kernel(void) {
    const jumpfit_kernel fastest_first[] = {JUMPFIT_KERNEL_AVX512_VNNI, JUMPFIT_KERNEL_AVX2,
                                            JUMPFIT_KERNEL_NEON};
    for (size_t k = 0; k < sizeof fastest_first / sizeof *fastest_first; k++)
        if (jf_kernel_available(fastest_first[k]))
            return fastest_first[k];
    return JUMPFIT_KERNEL_PORTABLE;
}
