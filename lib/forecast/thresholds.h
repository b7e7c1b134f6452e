/* When the forecaster's gates open.
 *
 * A gate gives the share of steps in which a cell takes its neighbour's value: a shock that moves a
 * tenth of a cell per step has a share of 0.1. With a fixed threshold of one half it would never
 * move. So the threshold runs through the van der Corput sequence 1/2, 1/4, 3/4, 1/8, ..., which
 * opens a gate in the right share of any run of steps, give or take one or two. */
#ifndef JF_FORECAST_THRESHOLDS_H
#define JF_FORECAST_THRESHOLDS_H

#include <stdbool.h>
#include <stddef.h>

enum { JF_LEFT_GATE, JF_RIGHT_GATE, JF_COPY_GATES };
enum { JF_THRESHOLD_BITS = 12, JF_THRESHOLD_PERIOD = 1 << JF_THRESHOLD_BITS };

/* The threshold of each gate at a tick of the clock. They sum to 1, so that the gates take turns.
 */
void jf_thresholds(size_t tick, float thresholds[JF_COPY_GATES]);

/* The search for the phase: the tick at which the training states began. Starts as zeros. */
typedef struct jf_phase_search {
    double rise[JF_THRESHOLD_PERIOD + 1]; /* of this step's mistakes, from level to level */
    double mistakes[JF_THRESHOLD_PERIOD]; /* by phase, over the finished steps */
} jf_phase_search;

/* Records that in the current step, a gate that gave `share` should have been open or shut. */
void jf_phase_observe(jf_phase_search *search, size_t gate, float share, bool open, float weight);

void jf_phase_finish_step(jf_phase_search *search, size_t step);

/* Stores the phase with the fewest mistakes. Returns whether it explains the gates: it does for
 * states from a random-choice scheme that samples with this sequence. */
bool jf_phase_best(const jf_phase_search *search, size_t *phase);

#endif
