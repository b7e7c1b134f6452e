/* Where the spline may break: at jumps, at kinks and at the ends of very long gaps. */
#ifndef JF_FIT_BREAKS_H
#define JF_FIT_BREAKS_H

#include "scan/findings.h"
#include "spline/problem.h"

/* Sets the problem's breaks, in memory from the findings' pool. */
jumpfit_status jf_list_breaks(jf_findings *findings, jf_problem *problem);

#endif
