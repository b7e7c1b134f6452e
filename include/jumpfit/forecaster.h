/* Forecasting a field on a row of cells, with its shocks kept sharp.
 *
 * A temporal convolutional network, shared by all cells, reads the recent past of a cell and of its
 * four nearest neighbours. Its jump block adds a smooth change, and has two gates that copy the
 * left or the right neighbour: that moves a shock by a whole cell instead of smearing it. A
 * limiter keeps each cell as close to its neighbours' range as the training states stayed. */
#ifndef JUMPFIT_FORECASTER_H
#define JUMPFIT_FORECASTER_H

#include <jumpfit/options.h>

/* The most states times cells in one call. */
#define JUMPFIT_MAX_FIELD_VALUES 200000000

/* Immutable; may be shared between threads. */
typedef struct jumpfit_forecaster jumpfit_forecaster;

/* Trains on `count` states of `cells` values each, evenly spaced in time and stored state after
 * state. There must be more states than the window. NaN marks a missing value, except in the last
 * window of states, which the forecaster keeps to start from.
 *
 * Reads the options window (1), periodic (1), seed (0), steps (3000), batch size (128), learning
 * rate (0.003), width (16), depth (3, or what the window needs), progress, and gates (2; 0 gives a
 * plain network). Gates that do not help are left out. Any other option is refused. */
JUMPFIT_API jumpfit_status jumpfit_forecaster_train(const double *states, size_t count,
                                                    size_t cells, const jumpfit_options *options,
                                                    jumpfit_forecaster **forecaster);

JUMPFIT_API void jumpfit_forecaster_free(jumpfit_forecaster *forecaster);

/* Stores the `steps` states that follow the training states. Reads the option progress. */
JUMPFIT_API jumpfit_status jumpfit_forecaster_forecast(const jumpfit_forecaster *forecaster,
                                                       size_t steps, const jumpfit_options *options,
                                                       double *forecast);

/* The same, following `count` other states, with any number of cells of the same size. Only the
 * last window is read, but `count` sets the clock: the first state is taken to be as old as the
 * first training state. */
JUMPFIT_API jumpfit_status jumpfit_forecaster_forecast_from(const jumpfit_forecaster *forecaster,
                                                            const double *states, size_t count,
                                                            size_t cells, size_t steps,
                                                            const jumpfit_options *options,
                                                            double *forecast);

JUMPFIT_API size_t jumpfit_forecaster_cell_count(const jumpfit_forecaster *forecaster);
JUMPFIT_API size_t jumpfit_forecaster_window(const jumpfit_forecaster *forecaster);

/* As the functions of the same names in model.h. */
JUMPFIT_API jumpfit_status jumpfit_forecaster_load(const char *path,
                                                   jumpfit_forecaster **forecaster);
JUMPFIT_API jumpfit_status jumpfit_forecaster_load_memory(const void *bytes, size_t size,
                                                          jumpfit_forecaster **forecaster);
JUMPFIT_API jumpfit_status jumpfit_forecaster_save(const jumpfit_forecaster *forecaster,
                                                   const char *path);
JUMPFIT_API jumpfit_status jumpfit_forecaster_save_memory(const jumpfit_forecaster *forecaster,
                                                          void *bytes, size_t capacity,
                                                          size_t *size);

#endif
