/* From the model and the verdicts to the findings, in the series' own samples. */
#ifndef JF_SCAN_REPORT_H
#define JF_SCAN_REPORT_H

#include "scan/findings.h"
#include "scan/odds.h"

/* The x that a jump in the open gap before a sample is reported at. */
double jf_jump_location(const jf_model *model, size_t i);

/* Replaces the given jumps by those and the chosen ones, and gives any probabilities. */
jumpfit_status jf_report_verdicts(const jf_search *search, const jf_verdicts *verdicts,
                                  jf_findings *findings);

/* Needs fresh scores. */
jumpfit_status jf_report_kinks(jf_search *search, jf_findings *findings);

/* The noise, the outliers and the samples without news. */
jumpfit_status jf_report_samples(const jf_search *search, jf_findings *findings);

#endif
