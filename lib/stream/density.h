/* The shapes of the stream's distributions, as functions of z^2 for a z in deviations.
 *
 * Each inclusion defines them for the type JF_DENSITY_REAL, under the names JF_DENSITY(name). */
#include <math.h>

/* Tame noise is Student's t with 31 degrees of freedom. That allows for the doubt in the noise
 * level, and takes four squarings instead of an exponential. Its density is this peak divided by
 * the falloff. */
#define JF_TAME_PEAK 0.39574

/* The largest z^2 that needs telling from a larger one: the density is 1e-72 there. */
#define JF_FARTHEST_TAME 1e6

JF_INLINE JF_DENSITY_REAL JF_DENSITY(tame_falloff)(JF_DENSITY_REAL squared) {
    JF_DENSITY_REAL power = 1 + squared * (1.0 / 31);
    JF_EACH(k, 4) power *= power;
    return power;
}

/* For outliers. It vanishes at 0, peaks at the usual size, and has Cauchy's tails, so no size is
 * out of the question. */
JF_INLINE JF_DENSITY_REAL JF_DENSITY(far_density)(JF_DENSITY_REAL squared, double usual) {
    const JF_DENSITY_REAL share = 1 / (squared + usual * usual);
    return (M_2_PI * usual * squared) * (share * share);
}

/* The same for strays and jumps, with tails that fall as those of two outliers together. So the
 * choice between a jump and a pair of outliers does not turn on how large they are. */
JF_INLINE JF_DENSITY_REAL JF_DENSITY(near_density)(JF_DENSITY_REAL squared, double usual) {
    const double width = M_SQRT2 * usual;
    const JF_DENSITY_REAL share = 1 / (squared + width * width);
    return (8 / M_PI * width * width * width * squared * share) * (share * share);
}

#undef JF_DENSITY
#undef JF_DENSITY_REAL
