/* Where a drawn signal's jump could equally have been, given how the signal was drawn.
 *
 * Training towards these probabilities has the same optimum as training towards the drawn gap, and
 * a far less noisy gradient. */
#ifndef JF_NETWORK_GENERATOR_ODDS_H
#define JF_NETWORK_GENERATOR_ODDS_H

#include "network/signal.h"

enum { JF_MOST_CURVES = 7 };

/* y = a normal combination of the curves + noise, and left of the jump
 * +- height +- slope (x - the jump's x). */
typedef struct jf_recipe {
    size_t curve_count;
    double curves[JF_MOST_CURVES][JF_LONGEST_DRAW + JF_MOST_CURVES];
    double spread; /* standard deviation of each curve's coefficient */
    double height, slope, noise;
} jf_recipe;

/* Turns signal->odds from the prior of each gap into its posterior. Uses up the recipe. */
void jf_update_odds(jf_recipe *recipe, const jf_signal *signal);

#endif
