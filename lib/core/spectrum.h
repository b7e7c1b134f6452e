/* The power spectrum of real values. */
#ifndef JF_CORE_SPECTRUM_H
#define JF_CORE_SPECTRUM_H

#include "core/kernel.h"

#include <stddef.h>

/* Writes |sum of values[j] exp(-2 pi i j k / size)|^2 over values[k], for k up to size / 2. `size`
 * is a power of two, at least 8, and `work` has room for 2 * size numbers. */
typedef void jf_spectrum_function(float *values, size_t size, float *work);
JF_DECLARE_KERNEL(jf_spectrum_function, jf_power_spectrum);

#endif
