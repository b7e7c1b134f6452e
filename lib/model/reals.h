/* For kernels: the doubles that fill one register. Wider vectors would be kept in memory. */
#ifndef JF_MODEL_REALS_H
#define JF_MODEL_REALS_H

#if defined(__AVX512F__)
enum { WIDTH = 8 };
#elif defined(__AVX2__)
enum { WIDTH = 4 };
#else
enum { WIDTH = 2 };
#endif

typedef double reals __attribute__((vector_size(WIDTH * sizeof(double))));

#endif
