/* A polynomial as a sum of orthonormal ones, whether it came from a function or from samples. */
#ifndef JF_EXPAND_EXPANSION_H
#define JF_EXPAND_EXPANSION_H

#include <jumpfit/expansion.h>

enum { JF_MAX_TERMS = JUMPFIT_MAX_DEGREE + 1 };

/* With u = (x - center) / unit, the polynomial is the sum of orthogonal[k] p_k(u), where p_0 = 1
 * and  norm[k+1] p_{k+1} = (u - shift[k]) p_k - norm[k] p_{k-1}. */
struct jumpfit_expansion {
    double center, sigma, unit;
    size_t terms; /* degree + 1 */
    double shift[JF_MAX_TERMS];
    double norm[JF_MAX_TERMS];
    double orthogonal[JF_MAX_TERMS];
    double coefficients[JF_MAX_TERMS];
    double errors[JF_MAX_TERMS];
};

/* of[k][m] is the m-th Taylor coefficient of p_k. */
typedef struct jf_taylor_table {
    double of[JF_MAX_TERMS][JF_MAX_TERMS];
} jf_taylor_table;

/* Checks the arguments that every expansion has, and starts a draft with them. */
jumpfit_status jf_expansion_start(double center, double sigma, int degree,
                                  jumpfit_expansion *draft);

/* Fills the first `orders` Taylor coefficients at u of each orthonormal polynomial. */
void jf_expansion_taylor(const jumpfit_expansion *expansion, double u, size_t orders,
                         jf_taylor_table *table);

/* Takes a draft whose errors refer to powers of u, and gives it its ordinary coefficients and
 * their errors, both for powers of x - center. */
jumpfit_status jf_expansion_finish(jumpfit_expansion *draft);

/* Copies a finished draft into a new handle. */
jumpfit_status jf_expansion_publish(const jumpfit_expansion *draft, jumpfit_expansion **expansion);

#endif
