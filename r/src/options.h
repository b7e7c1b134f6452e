/* The request's settings as the library's options. */
#ifndef JUMPFIT_R_OPTIONS_H
#define JUMPFIT_R_OPTIONS_H

#include "call.h"

/* Makes call->options from `keys` with `values`, `period`, `at`, `covariates` and `model`. */
jumpfit_status read_options(r_call *call);

#endif
