/* Which instruction sets this processor runs. */
#ifndef JF_CORE_CPU_H
#define JF_CORE_CPU_H

#include <jumpfit/options.h>
#include <stdbool.h>

bool jf_kernel_available(jumpfit_kernel kernel);

/* The kernel that these options ask for, never JUMPFIT_KERNEL_BEST. */
jumpfit_kernel jf_kernel(const jumpfit_options *options);

#endif
