/* Training the network detector. */
#ifndef JUMPFIT_TRAINING_H
#define JUMPFIT_TRAINING_H

#include <jumpfit/model.h>
#include <jumpfit/options.h>
#include <jumpfit/series.h>
#include <stdint.h>

/* Trains on fresh signals: mostly those of jumpfit_generate_signal, the rest of other lengths,
 * spacings and curves. The result does not depend on the number of threads. It reads these options
 * and refuses the others:
 *
 *   seed 0, steps 2000, batch size 32, learning rate 0.001 (the peak), threads, progress
 *   width 64   channels per layer, a multiple of 4
 *   depth 10   layers, at least 2
 *   model      to start from, at its own width and depth; a larger width adds new channels */
JUMPFIT_API jumpfit_status jumpfit_train(const jumpfit_options *options, jumpfit_model **model);

/* Trains on `count` signals with one jump each, just after row `indices[k]` of signal k. The
 * options are those of jumpfit_train. */
JUMPFIT_API jumpfit_status jumpfit_train_labelled(const jumpfit_series *const *signals,
                                                  const size_t *indices, size_t count,
                                                  const jumpfit_options *options,
                                                  jumpfit_model **model);

/* Draws one signal: `count` sorted uniform x in [0, 1], a random spline with a jump of the given
 * height and a random sign after row `*index`, and Gaussian noise of standard deviation `noise`. */
JUMPFIT_API jumpfit_status jumpfit_generate_signal(uint64_t seed, size_t count, double height,
                                                   double noise, double *x, double *y,
                                                   size_t *index);

#endif
