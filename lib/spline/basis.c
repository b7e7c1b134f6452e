#include "spline/basis.h"

size_t jf_uniform_basis(double t, double basis[4]) {
    const size_t piece = (size_t)t;
    const double u = t - (double)piece;
    const double v = 1 - u;
    basis[0] = v * v * v / 6;
    basis[1] = (4 - 3 * u * u * (1 + v)) / 6;
    basis[2] = (4 - 3 * v * v * (1 + u)) / 6;
    basis[3] = u * u * u / 6;
    return piece;
}

const double jf_uniform_powers[4][4] = {{1.0 / 6, 4.0 / 6, 1.0 / 6, 0},
                                        {-0.5, 0, 0.5, 0},
                                        {0.5, -1, 0.5, 0},
                                        {-1.0 / 6, 0.5, -0.5, 1.0 / 6}};

double jf_blossom(const double cubic[4], const double knots[3]) {
    const double *u = knots;
    return cubic[0] + cubic[1] * ((u[0] + u[1] + u[2]) / 3) +
           cubic[2] * ((u[0] * u[1] + u[0] * u[2] + u[1] * u[2]) / 3) +
           cubic[3] * (u[0] * u[1] * u[2]);
}
