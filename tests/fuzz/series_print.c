#include "series_case.h"

#include "core/options.h"

#include <stdio.h>

static void print_array(const char *name, const double *values, size_t count) {
    printf("%s=[", name);
    for (size_t k = 0; k < count; k++)
        printf("%.17g, ", values[k]);
    printf("], ");
}

static void print_option(jumpfit_option key, double value) {
    static const char *const methods[] = {"scan", "network", "signature", "filter"};
    static const char *const trends[] = {"smooth", "linear", "flat", "common-slope"};
    static const char *const directions[] = {"down", "both", "up"};
    static const char *const kernels[] = {"best", "portable", "avx2", "avx512-vnni", "neon"};
    const char *const *words = key == JUMPFIT_OPTION_METHOD      ? methods
                               : key == JUMPFIT_OPTION_TREND     ? trends
                               : key == JUMPFIT_OPTION_DIRECTION ? directions + 1
                               : key == JUMPFIT_OPTION_KERNEL    ? kernels
                                                                 : NULL;
    if (key == JUMPFIT_OPTION_KEEP_OUTLIERS)
        printf("outliers='%s', ", value != 0 ? "keep" : "ignore");
    else if (words)
        printf("%s='%s', ", jf_option_name(key), words[(int)value]);
    else
        printf("%s=%.17g, ", jf_option_name(key), value);
}

static void print_periods(const jumpfit_options *options) {
    double periods[JUMPFIT_MAX_PERIODS];
    for (size_t k = 0; k < jf_period_count(options); k++)
        periods[k] = jf_period(options, k);
    if (jf_period_count(options) > 0)
        print_array("period", periods, jf_period_count(options));
}

static void print_covariates(const jumpfit_options *options) {
    if (options->covariate_count == 0)
        return;
    printf("covariates=[");
    for (size_t row = 0; row < options->covariate_rows; row++) {
        printf("[");
        for (size_t c = 0; c < options->covariate_count; c++)
            printf("%.17g, ", jf_covariates_of(options, row)[c]);
        printf("], ");
    }
    printf("], ");
}

void print_series_case(const series_case *given) {
    printf("from math import inf, nan\nimport jumpfit\nresult = jumpfit.%s(",
           given->fits ? "fit" : "detect");
    print_array("x", given->x, given->count);
    print_array("y", given->y, given->count);
    if (given->has_weights)
        print_array("weights", given->weights, given->count);
    if (given->options->positions)
        print_array("at", given->options->positions, given->options->position_count);
    print_periods(given->options);
    print_covariates(given->options);
    for (int key = 0; key < JF_OPTION_SLOTS; key++)
        if (jf_option_is_set(given->options, key) && key != JUMPFIT_OPTION_PERIOD)
            print_option(key, given->options->value[key]);
    printf(")\n");
    (void)fflush(stdout);
}
