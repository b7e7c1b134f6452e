/* Training the network detector. */
#ifndef JUMPFIT_TRAINING_H
#define JUMPFIT_TRAINING_H

#include <jumpfit/model.h>
#include <jumpfit/options.h>
#include <jumpfit/series.h>
#include <stdint.h>

/* Trains on fresh signals from the paper's generator. Reads the options seed, steps, batch size,
 * learning rate, width, depth, threads, model (to start from) and progress. */
JUMPFIT_API jumpfit_status jumpfit_train(const jumpfit_options *options, jumpfit_model **model);

/* Trains on `count` signals with one jump each, just after row `indices[k]` of signal k. */
JUMPFIT_API jumpfit_status jumpfit_train_labelled(const jumpfit_series *const *signals,
                                                  const size_t *indices, size_t count,
                                                  const jumpfit_options *options,
                                                  jumpfit_model **model);

/* Draws one signal of the paper's task: `count` sorted uniform x in [0, 1], a random spline with a
 * jump of the given height and a random sign after row `*index`, and Gaussian noise of standard
 * deviation `noise`. */
JUMPFIT_API jumpfit_status jumpfit_generate_signal(uint64_t seed, size_t count, double height,
                                                   double noise, double *x, double *y,
                                                   size_t *index);

#endif
