/* Cubic B-splines. */
#ifndef JF_SPLINE_BASIS_H
#define JF_SPLINE_BASIS_H

#include <stddef.h>

/* The four B-splines on even knots that are not zero at t, which is in knot spacings and not
 * negative. Returns the number of the first. */
size_t jf_uniform_basis(double t, double basis[4]);

/* The same four as polynomials in u, the fraction of t: entry [k][j] multiplies u^k in the j-th. */
extern const double jf_uniform_powers[4][4];

/* On any knots, a B-spline's coefficient is the blossom of any cubic under it, at its three inner
 * knots. */
double jf_blossom(const double cubic[4], const double knots[3]);

#endif
