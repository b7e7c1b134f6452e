/* Numbers with a row for each channel, and the direction in which they vary most. */
#ifndef JF_JOINT_TABLE_H
#define JF_JOINT_TABLE_H

#include "core/pool.h"

/* An entry of 0 is a missing one. */
typedef struct jf_table {
    float **rows;
    size_t count, length; /* of the rows */
    double *direction;    /* per row, of length 1 */
    float *component;     /* per column */
    float *room;          /* likewise */
} jf_table;

jumpfit_status jf_open_table(size_t rows, size_t columns, jf_pool *pool, jf_table *table);

/* Sets the component along the direction by least squares, and `room` to the share of the
 * direction that each column has. */
void jf_estimate_component(const jf_table *table);

/* Sets the direction, by the power method. Returns the mean square along it. */
double jf_find_direction(const jf_table *table);

/* Evens out a direction that has `ratio` times the variance of the others. */
void jf_shrink(const jf_table *table, double ratio);

/* Of the sum of a column's squares. */
double jf_mean_square(const jf_table *table);

#endif
