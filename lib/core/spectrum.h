/* The power spectrum of real values. */
#ifndef JF_CORE_SPECTRUM_H
#define JF_CORE_SPECTRUM_H

#include <stddef.h>

/* Writes |sum of values[j] exp(-2 pi i j k / size)|^2 over values[k], for k up to size / 2. `size`
 * is a power of two, at least 8, and `work` has room for 2 * size numbers. */
void jf_power_spectrum(double *values, size_t size, double *work);

#endif
