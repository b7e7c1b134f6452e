/* A search that the tests take through its steps one at a time. */
#ifndef TESTS_SEARCHING_H
#define TESTS_SEARCHING_H

#include "scan/state.h"
#include "support/runner.h"

enum { COUNT = 400 };

/* At x = 0, 1, 2, ... */
extern double readings[COUNT];
extern jumpfit_options *settings;
extern jf_search search;

/* Standard normal readings, and default settings. */
void make_noise(int seed);

void add_step(size_t first, double size);

/* A flat model of white noise with variance 1, no events and fresh scores. */
void start_search(void);

/* One unit of the readings, in the model's. */
double reading_unit(void);

/* The samples that follow a jump, as text such as "100 250". */
const char *jump_list(void);

#endif
