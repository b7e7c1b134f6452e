/* Regression on one or several inputs by a network that can jump:
 *
 *     y = smooth(inputs) + sum over k of height_k(inputs) H(gate_k(inputs))
 *
 * The jumps are found first, and H stays a true step, so predictions do not blur across them. */
#ifndef JUMPFIT_REGRESSOR_H
#define JUMPFIT_REGRESSOR_H

#include <jumpfit/options.h>

#define JUMPFIT_MAX_REGRESSOR_ROWS 10000000
#define JUMPFIT_MAX_REGRESSOR_INPUTS 256

/* Immutable; may be shared between threads. */
typedef struct jumpfit_regressor jumpfit_regressor;

/* Trains on `count` rows of `input_count` inputs each, stored row after row. Rows are checked and
 * skipped as by jumpfit_series_create; at least 8 must be usable. `weights` may be NULL.
 *
 * Reads the options seed (0), steps (4000), batch size (128), learning rate (0.003), width (32),
 * depth (3), progress, and gates: the most jumps to model (64; 0 gives a plain network). With one
 * input it also takes the jumps' positions. Any other option is refused. */
JUMPFIT_API jumpfit_status jumpfit_regressor_train(const double *inputs, const double *y,
                                                   const double *weights, size_t count,
                                                   size_t input_count,
                                                   const jumpfit_options *options,
                                                   jumpfit_regressor **regressor);

JUMPFIT_API void jumpfit_regressor_free(jumpfit_regressor *regressor);

/* Stores one value for each of `count` rows of inputs. A row with NaN gives NaN. */
JUMPFIT_API jumpfit_status jumpfit_regressor_predict(const jumpfit_regressor *regressor,
                                                     const double *inputs, size_t count,
                                                     size_t input_count, double *values);

JUMPFIT_API size_t jumpfit_regressor_input_count(const jumpfit_regressor *regressor);

/* The number of jumps that training found. */
JUMPFIT_API size_t jumpfit_regressor_gate_count(const jumpfit_regressor *regressor);

/* As the functions of the same names in model.h. */
JUMPFIT_API jumpfit_status jumpfit_regressor_load(const char *path, jumpfit_regressor **regressor);
JUMPFIT_API jumpfit_status jumpfit_regressor_load_memory(const void *bytes, size_t size,
                                                         jumpfit_regressor **regressor);
JUMPFIT_API jumpfit_status jumpfit_regressor_save(const jumpfit_regressor *regressor,
                                                  const char *path);
JUMPFIT_API jumpfit_status jumpfit_regressor_save_memory(const jumpfit_regressor *regressor,
                                                         void *bytes, size_t capacity,
                                                         size_t *size);

#endif
