/* Small, complete uses of the library, which the fault tests run under hostile conditions.
 * Between them they make every public call that allocates or reports progress. */
#ifndef TESTS_JOBS_H
#define TESTS_JOBS_H

#include <jumpfit/jumpfit.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct job_run {
    /* Set by the caller; zero means the default. */
    jumpfit_progress progress;
    void *progress_data;
    int threads;

    uint64_t digest; /* of every result, bit for bit */
} job_run;

typedef struct job {
    const char *name;
    bool reports_progress;
    jumpfit_status (*run)(job_run *run, jumpfit_options *options);
} job;

extern const job jobs[];
extern const int job_count;

/* Loads the models that the jobs share. The built-in model is left to the job that runs it. */
void prepare_jobs(void);

/* Stops at the first failure, and frees all it made either way. Safe on any thread. */
jumpfit_status run_job(const job *chosen, job_run *run);

const job *job_named(const char *name);

/* Of an undisturbed run, which must succeed. */
uint64_t expected_digest(const job *chosen);

#endif
