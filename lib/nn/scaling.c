#include "nn/scaling.h"

#include "core/order.h"
#include "core/status.h"

#include <jumpfit/series.h>
#include <math.h>

jf_scaling jf_scaling_of(const double *values, size_t count) {
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        low = jf_min(values[i], low);
        high = jf_max(values[i], high);
    }
    if (!(high > low))
        return (jf_scaling){isfinite(low) ? low : 0, 1};
    /* Sums of shares of the range neither overflow nor lose digits to a large offset. */
    double known = 0;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i])) {
            const double share = (values[i] - low) / (high - low);
            known++;
            sum += share;
            squares += share * share;
        }
    const double mean = sum / known;
    const double spread = (high - low) * sqrt(squares / known - mean * mean);
    return (jf_scaling){low + (high - low) * mean, spread > 0 ? spread : high - low};
}

jumpfit_status jf_check_table(const char *name, const double *values, size_t rows, size_t columns) {
    for (size_t i = 0; i < rows * columns; i++)
        if (fabs(values[i]) > JUMPFIT_MAX_MAGNITUDE)
            return JF_FAIL(isinf(values[i]) ? JUMPFIT_ERROR_DATA : JUMPFIT_ERROR_LIMIT,
                           "%s has %g in row %zu, column %zu; values must be finite and within %g "
                           "(NaN marks a missing one)",
                           name, values[i], i / columns, i % columns, JUMPFIT_MAX_MAGNITUDE);
    return JUMPFIT_OK;
}

jf_tensor jf_scalings_tensor(jf_scaling *scalings, size_t count) {
    _Static_assert(sizeof *scalings == 2 * sizeof(double), "scalings are saved as they lie");
    return (jf_tensor){"scaling", {count, 2}, scalings, true};
}

jumpfit_status jf_check_loaded_scalings(const jf_scaling *scalings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (scalings[i].spread <= 0)
            return JF_FAIL(JUMPFIT_ERROR_FORMAT, "spread %zu in the model file is %g", i,
                           scalings[i].spread);
    return JUMPFIT_OK;
}
