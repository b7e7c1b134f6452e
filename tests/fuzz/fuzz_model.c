/* Fuzzes the three model loaders. A model that loads must run to finite values or fail cleanly, and
 * must save to a file that loads again. */
#include "input.h"

#include "network/network.h"

#include <jumpfit/jumpfit.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 12, LENGTH_BYTES = 8, MOST_VALUES = 1 << 16, MOST_SAVED = 1 << 20 };

static double values[MOST_VALUES];
static char saved[MOST_SAVED];

/* Noisy steps, enough for the widest regressor. */
static const double *step(void) {
    static double samples[ROWS * JUMPFIT_MAX_REGRESSOR_INPUTS];
    static size_t filled;
    for (; filled < sizeof samples / sizeof *samples; filled++)
        samples[filled] = sin((double)filled) + (filled % ROWS < 5 ? 4 : 0);
    return samples;
}

/* The network alone: the rest of a detection does not depend on the model, and takes far longer. */
static void run_model(const jumpfit_model *model) {
    jumpfit_series *series = NULL;
    jumpfit_options *options = NULL;
    require(jumpfit_series_create(NULL, step(), NULL, ROWS, &series) == JUMPFIT_OK);
    require(jumpfit_options_create(&options) == JUMPFIT_OK);
    require(jumpfit_options_set_model(options, model) == JUMPFIT_OK);
    for (int float32 = 0; float32 <= 1; float32++) {
        require(jumpfit_options_set(options, JUMPFIT_OPTION_FLOAT32, float32) == JUMPFIT_OK);
        if (!succeeded(jf_network_gap_probabilities(series, options, values)))
            continue;
        double total = 0;
        for (size_t gap = 0; gap + 1 < ROWS; gap++) {
            require(values[gap] >= 0);
            total += values[gap];
        }
        require(fabs(total - 1) < 1e-6);
    }
    jumpfit_options_free(options);
    jumpfit_series_free(series);
}

static void run_regressor(const jumpfit_regressor *regressor) {
    const size_t inputs = jumpfit_regressor_input_count(regressor);
    if (succeeded(jumpfit_regressor_predict(regressor, step(), ROWS, inputs, values)))
        require(all_finite(values, ROWS));
}

static void run_forecaster(const jumpfit_forecaster *forecaster) {
    const size_t steps = 3, cells = jumpfit_forecaster_cell_count(forecaster);
    require(steps * cells <= MOST_VALUES);
    if (succeeded(jumpfit_forecaster_forecast(forecaster, steps, NULL, values)))
        require(all_finite(values, steps * cells));
    if (succeeded(jumpfit_forecaster_forecast_from(forecaster, step(), ROWS, 1, 2, NULL, values)))
        require(all_finite(values, 2));
}

#define TRY_LOADER(kind, bytes, size)                                                              \
    do {                                                                                           \
        jumpfit_##kind *loaded = NULL, *again = NULL;                                              \
        size_t saved_size = 0;                                                                     \
        const jumpfit_status status = jumpfit_##kind##_load_memory(bytes, size, &loaded);          \
        require(succeeded(status) ? loaded != NULL : status == JUMPFIT_ERROR_FORMAT && !loaded);   \
        if (loaded) {                                                                              \
            run_##kind(loaded);                                                                    \
            require(!jumpfit_##kind##_save_memory(loaded, saved, MOST_SAVED, &saved_size));        \
            require(!jumpfit_##kind##_load_memory(saved, saved_size, &again));                     \
        }                                                                                          \
        jumpfit_##kind##_free(loaded);                                                             \
        jumpfit_##kind##_free(again);                                                              \
    } while (0)

static void try_loaders(const uint8_t *bytes, size_t size) {
    TRY_LOADER(model, bytes, size);
    TRY_LOADER(regressor, bytes, size);
    TRY_LOADER(forecaster, bytes, size);
}

/* Where the header seems to end, counted from its start; 0 if nowhere. */
static uint64_t apparent_header_size(const uint8_t *data, size_t size) {
    size_t end = LENGTH_BYTES + 2;
    while (end <= size && memcmp(data + end - 2, "}}", 2) != 0)
        end++;
    while (end < size && data[end] == ' ')
        end++;
    return end <= size ? end - LENGTH_BYTES : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_loaders(data, size);
    /* An edit that changes the header's length gets no further unless the prefix follows it. */
    const uint64_t header_size = apparent_header_size(data, size);
    if (header_size == 0 || memcmp(data, &header_size, LENGTH_BYTES) == 0)
        return 0;
    uint8_t *mended = malloc(size);
    require(mended);
    memcpy(mended, data, size);
    memcpy(mended, &header_size, LENGTH_BYTES);
    try_loaders(mended, size);
    free(mended);
    return 0;
}
