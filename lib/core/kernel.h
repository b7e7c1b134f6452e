/* Naming and choosing the per-instruction-set copies of a kernel source. */
#ifndef JF_CORE_KERNEL_H
#define JF_CORE_KERNEL_H

#include <jumpfit/options.h>

/* Inside a kernel source: JF_KERNEL(jf_run) is jf_run_avx2 in the AVX2 copy, and so on. */
#define JF_KERNEL(name) JF_KERNEL_FOR(name, JF_ISA)
#define JF_KERNEL_FOR(name, isa) JF_KERNEL_JOIN(name, isa)
#define JF_KERNEL_JOIN(name, isa) name##_##isa

/* Declares all copies, given the type of the function. */
#define JF_DECLARE_KERNEL(type, name) type name##_portable, name##_avx2, name##_avx512, name##_neon

/* The copy for a kernel that jf_kernel returned. */
#if defined(__x86_64__)
#define JF_CHOOSE_KERNEL(name, kernel)                                                             \
    ((kernel) == JUMPFIT_KERNEL_AVX512_VNNI ? name##_avx512                                        \
     : (kernel) == JUMPFIT_KERNEL_AVX2      ? name##_avx2                                          \
                                            : name##_portable)
#elif defined(__aarch64__)
#define JF_CHOOSE_KERNEL(name, kernel)                                                             \
    ((kernel) == JUMPFIT_KERNEL_NEON ? name##_neon : name##_portable)
#else
#define JF_CHOOSE_KERNEL(name, kernel) ((void)(kernel), name##_portable)
#endif

#endif
