/* Which instruction sets this processor runs. */
#ifndef JF_CORE_CPU_H
#define JF_CORE_CPU_H

#include <jumpfit/options.h>
#include <stdbool.h>

bool jf_kernel_available(jumpfit_kernel kernel);

jumpfit_kernel jf_best_kernel(void);

#endif
