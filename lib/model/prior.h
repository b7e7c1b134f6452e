/* The log prior of a model: of its events, its labels and its dynamics.
 *
 * Events and labels are drawn as from Polya's urn: each one makes more of its kind likely. */
#ifndef JF_MODEL_PRIOR_H
#define JF_MODEL_PRIOR_H

#include "model/smoother.h"

enum { JF_SIZE_CLASSES = 32 };

/* What has been drawn so far. Starts as {0}. */
typedef struct jf_urn {
    double peers[JF_SIZE_CLASSES]; /* jumps of about each size */
    double kinks, seconds, wild[2];
} jf_urn;

/* The log prior of what lies in [begin, end), and of the edges that reach into it, given the urn.
 * With a `sign` of 1 puts them in the urn, and with -1 takes them out. Needs fresh scores. */
double jf_draw(const jf_smoother *smoother, size_t begin, size_t end, double sign, jf_urn *urn);

/* From 1 down to 0 as the noise wanders. Such noise makes excursions and rows of small steps
 * itself, so there they recommend no more of their kind. */
double jf_steadiness(const jf_dynamics *dynamics);

double jf_dynamics_log_prior(const jf_track *track, const jf_dynamics *dynamics);

/* Smooths the model, fills an urn with all of it, and returns its log posterior. */
double jf_log_posterior(jf_smoother *smoother, jf_urn *urn);

/* The parts of jf_draw, for proposals. Densities of sizes include the odds of the event. */
double jf_jump_log_density(const jf_model *model, const jf_urn *urn, size_t i, double size,
                           double doubt);
double jf_return_log_density(const jf_model *model, const jf_urn *urn, size_t i, double size);
double jf_follower_log_density(const jf_model *model, size_t i, double size, double leader);
double jf_kink_log_odds(const jf_model *model, const jf_urn *urn, size_t i);
double jf_regime_price(const jf_track *track, int regime); /* of changing to it */
double jf_second_mode_log_odds(const jf_model *model, const jf_urn *urn);
double jf_wild_log_density(const jf_smoother *smoother, const jf_urn *urn, size_t i,
                           double residual, size_t run);

/* About how many deviations make a lone sample wild, where this many on its side are. */
double jf_least_wild_score(const jf_track *track, double wild);

/* The wild samples on the same side of the curve that lie next to i, in one direction. */
size_t jf_wild_run(const jf_smoother *smoother, size_t i, double residual, int direction);

/* log(exp(a) + exp(b)) */
double jf_log_sum(double a, double b);

/* The log odds that the caller asks of a jump. The prior favours jumps by what is below 0, so that
 * the search finds them. */
double jf_reporting_threshold(const jumpfit_options *options);

#endif
