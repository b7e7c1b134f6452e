/* Reading the options. Every function accepts NULL for the defaults. */
#ifndef JF_CORE_OPTIONS_H
#define JF_CORE_OPTIONS_H

#include <jumpfit/options.h>
#include <stdbool.h>
#include <stdint.h>

enum { JF_OPTION_SLOTS = 64 };

/* All zero is the default, so a copy on the stack can be changed and passed on. */
struct jumpfit_options {
    double value[JF_OPTION_SLOTS];
    bool is_set[JF_OPTION_SLOTS];
    double *positions; /* sorted and distinct; NULL to search */
    size_t position_count;
    double further_periods[JUMPFIT_MAX_PERIODS - 1]; /* longer than the option's, and rising */
    size_t further_period_count;
    double *covariates; /* by row */
    size_t covariate_rows, covariate_count;
    const jumpfit_model *model;
    jumpfit_progress progress;
    void *progress_data;
};

static inline bool jf_option_is_set(const jumpfit_options *options, jumpfit_option key) {
    return options && options->is_set[key];
}

static inline double jf_option(const jumpfit_options *options, jumpfit_option key, double unset) {
    return jf_option_is_set(options, key) ? options->value[key] : unset;
}

static inline size_t jf_period_count(const jumpfit_options *options) {
    return jf_option_is_set(options, JUMPFIT_OPTION_PERIOD) ? 1 + options->further_period_count : 0;
}

/* The given periods, from the shortest. */
static inline double jf_period(const jumpfit_options *options, size_t k) {
    return k > 0 ? options->further_periods[k - 1] : options->value[JUMPFIT_OPTION_PERIOD];
}

static inline size_t jf_covariate_count(const jumpfit_options *options) {
    return options ? options->covariate_count : 0;
}

/* The covariates of one of the caller's rows. */
static inline const double *jf_covariates_of(const jumpfit_options *options, size_t row) {
    return options->covariates + row * options->covariate_count;
}

/* The name that messages use for an option. */
const char *jf_option_name(jumpfit_option key);

/* A set of options has one bit per key; the positions and the model take bits that no key has. */
#define JF_OPTION_BIT(name) ((uint64_t)1 << JUMPFIT_OPTION_##name)
#define JF_POSITIONS_BIT ((uint64_t)1 << 0)
#define JF_MODEL_BIT ((uint64_t)1 << (JF_OPTION_SLOTS - 1))

/* Refuses any option that is set and not in `honoured`, as one that does not apply to `job`. */
jumpfit_status jf_refuse_other_options(const jumpfit_options *options, uint64_t honoured,
                                       const char *job);

/* Calls the progress callback, if any; JUMPFIT_CANCELLED when it asks to stop. */
jumpfit_status jf_report_progress(const jumpfit_options *options, double fraction, double loss);

/* The kernel that these options ask for, never JUMPFIT_KERNEL_BEST. */
jumpfit_kernel jf_kernel(const jumpfit_options *options);

#endif
