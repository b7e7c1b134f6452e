/* Stockham's FFT, which needs no reordering, on the even and odd values as one complex series. */
#include "core/spectrum.h"

#include <math.h>

typedef struct complexes {
    float *restrict re, *restrict im;
} complexes;

/* exp(-2 pi i k / size) for k under size / 2. Each half comes from the one before by one turn. */
static void fill_turns(size_t size, complexes turns) {
    turns.re[0] = 1;
    turns.im[0] = 0;
    for (size_t known = 1; known < size / 2; known *= 2) {
        const float re = (float)cos(2 * M_PI * (double)known / (double)size);
        const float im = (float)-sin(2 * M_PI * (double)known / (double)size);
        for (size_t k = 0; k < known; k++) {
            turns.re[known + k] = turns.re[k] * re - turns.im[k] * im;
            turns.im[known + k] = turns.re[k] * im + turns.im[k] * re;
        }
    }
}

/* Splits `stride` interleaved transforms into twice as many of half the length. */
static inline void split(size_t count, size_t stride, complexes turns, complexes from,
                         complexes to) {
    for (size_t first = 0; first < count / 2; first += stride) {
        const float re = turns.re[2 * first];
        const float im = turns.im[2 * first];
        for (size_t k = first; k < first + stride; k++) {
            const float apart_re = from.re[k] - from.re[k + count / 2];
            const float apart_im = from.im[k] - from.im[k + count / 2];
            to.re[first + k] = from.re[k] + from.re[k + count / 2];
            to.im[first + k] = from.im[k] + from.im[k + count / 2];
            to.re[first + k + stride] = apart_re * re - apart_im * im;
            to.im[first + k + stride] = apart_re * im + apart_im * re;
        }
    }
}

void JF_KERNEL(jf_power_spectrum)(float *values, size_t size, float *work) {
    const size_t count = size / 2;
    const complexes turns = {work + size, work + size + count};
    const complexes sides[] = {{work, work + count}, {values, values + count}};
    fill_turns(size, turns);
    for (size_t k = 0; k < count; k++) {
        work[k] = values[2 * k];
        work[count + k] = values[2 * k + 1];
    }
    split(count, 1, turns, sides[0], sides[1]);
    split(count, 2, turns, sides[1], sides[0]);
    int side = 0;
    for (size_t stride = 4; stride < count; stride *= 2, side = !side)
        split(count, stride, turns, sides[side], sides[!side]);
    for (size_t k = 0; side == 1 && k < size; k++)
        work[k] = values[k];
    const complexes z = sides[0];
    values[0] = powf(z.re[0] + z.im[0], 2);
    values[count] = powf(z.re[0] - z.im[0], 2);
    for (size_t k = 1; k < count; k++) {
        const float odd_re = z.im[k] + z.im[count - k];
        const float odd_im = z.re[count - k] - z.re[k];
        const float re = z.re[k] + z.re[count - k] + odd_re * turns.re[k] - odd_im * turns.im[k];
        const float im = z.im[k] - z.im[count - k] + odd_re * turns.im[k] + odd_im * turns.re[k];
        values[k] = (re * re + im * im) / 4;
    }
}
