#include "core/season.h"

#include <math.h>

void jf_season_basis(double cycles, size_t harmonics, double *basis) {
    const double angle = 2 * M_PI * (cycles - floor(cycles));
    const double cosine = cos(angle);
    const double sine = sin(angle);
    double real = 1;
    double imaginary = 0;
    for (size_t k = 0; k < harmonics; k++) {
        basis[2 * k] = real * cosine - imaginary * sine;
        basis[2 * k + 1] = imaginary * cosine + real * sine;
        real = basis[2 * k];
        imaginary = basis[2 * k + 1];
    }
}
