/* Training a regressor: from the rows to scaled points, and the side of each jump they lie on. */
#include "core/order.h"
#include "core/series.h"
#include "core/sort.h"
#include "core/stage.h"
#include "core/status.h"
#include "regress/regressor.h"
#include "regress/regressor_fit.h"
#include "scan/scan.h"

#include <math.h>

enum { LEAST_SAMPLES = 8 };

/* Of the median distance of y from its center. */
#define DITHER 0.003

typedef struct table {
    const double *inputs, *y, *weights;
    size_t count, columns;
} table;

typedef struct trainer {
    jf_pool pool;
    const table *given;
    const jumpfit_options *options;
    jumpfit_regressor *regressor;
    jumpfit_series *series; /* y over the first input */
    double *column;         /* scratch, one per given row */
    uint32_t *samples;      /* of the series, in the order of the points */
    jf_points points;
    /* With one input: each jump's place and rough height, and where the slope does not break. */
    double positions[JF_MAX_GATES];
    float heights[JF_MAX_GATES];
    jf_gate_set unkinked;
    jf_sides sides;
} trainer;

static jumpfit_status make_series(trainer *t) {
    const table *given = t->given;
    t->column = JF_NEW(&t->pool, double, given->count);
    t->samples = JF_NEW(&t->pool, uint32_t, given->count);
    JF_TRY(jf_pool_status(&t->pool));
    for (size_t row = 0; row < given->count; row++) {
        const double *inputs = given->inputs + row * given->columns;
        t->column[row] = inputs[0];
        for (size_t c = 1; c < given->columns; c++)
            t->column[row] = isnan(inputs[c]) ? NAN : t->column[row];
    }
    JF_TRY(jumpfit_series_create(t->column, given->y, given->weights, given->count, &t->series));
    if (t->series->count < LEAST_SAMPLES)
        return JF_FAIL(JUMPFIT_ERROR_DATA, "there are %zu usable samples; a regressor needs %d",
                       t->series->count, LEAST_SAMPLES);
    t->points = (jf_points){.count = t->series->count, .dimensions = given->columns};
    for (uint32_t i = 0; i < t->points.count; i++)
        t->samples[i] = i;
    return JUMPFIT_OK;
}

/* The column after the last input is y. */
static double value_of(const trainer *t, size_t sample, size_t column) {
    const size_t row = t->series->row[sample];
    const table *given = t->given;
    return column < given->columns ? given->inputs[row * given->columns + column] : given->y[row];
}

/* Puts equal points together, and leaves no trace of the order of the rows. */
static jumpfit_status sort_points(trainer *t) {
    for (size_t c = t->given->columns; c-- > 0;) {
        for (size_t i = 0; i < t->series->count; i++)
            t->column[i] = value_of(t, i, c);
        JF_TRY(jf_sort_rows(t->column, t->samples, t->points.count));
    }
    return JUMPFIT_OK;
}

static jumpfit_status scale_points(trainer *t) {
    jf_points *points = &t->points;
    points->inputs = JF_NEW(&t->pool, float, (points->count * points->dimensions));
    points->y = JF_NEW(&t->pool, float, points->count);
    t->sides.open = JF_NEW(&t->pool, jf_gate_set, points->count);
    t->sides.near_jump = JF_NEW(&t->pool, bool, points->count);
    JF_TRY(jf_pool_status(&t->pool));
    for (size_t c = 0; c <= points->dimensions; c++) {
        for (size_t i = 0; i < points->count; i++)
            t->column[i] = value_of(t, t->samples[i], c);
        const jf_scaling scaling = jf_scaling_of(t->column, points->count);
        t->regressor->scalings[c] = scaling;
        const jf_view scaled = c < points->dimensions
                                   ? (jf_view){points->inputs + c, points->dimensions}
                                   : (jf_view){points->y, 1};
        for (size_t i = 0; i < points->count; i++)
            *jf_view_row(scaled, i) = jf_scaled(scaling, t->column[i]);
    }
    return JUMPFIT_OK;
}

static jumpfit_status take_given_positions(trainer *t, size_t most_gates) {
    const jumpfit_series *series = t->series;
    if (t->options->position_count > most_gates)
        return JF_FAIL(JUMPFIT_ERROR_ARGUMENT, "%zu positions are given, but gates is %zu",
                       t->options->position_count, most_gates);
    for (size_t k = 0; k < t->options->position_count; k++) {
        const double position = t->options->positions[k];
        if (position <= series->x[0] || position > series->x[series->count - 1])
            return JF_FAIL(JUMPFIT_ERROR_DATA, "position %.15g has no samples on one side",
                           position);
        t->positions[t->sides.gates++] = position;
    }
    return JUMPFIT_OK;
}

/* The series with a trace of noise, finer than the network can follow. Without any, the scan would
 * spend its time, and the gates, on flaws in its own smooth curve. */
static jumpfit_status dither(trainer *t, jumpfit_series *dithered) {
    *dithered = *t->series;
    dithered->y = JF_NEW(&t->pool, double, dithered->count);
    JF_TRY(jf_pool_status(&t->pool));
    for (size_t i = 0; i < dithered->count; i++)
        dithered->y[i] = fabs(t->series->y[i]);
    const double level = DITHER * jf_median(dithered->y, dithered->count);
    jf_random random = jf_random_stream(0, 1);
    for (size_t i = 0; i < dithered->count; i++)
        dithered->y[i] = t->series->y[i] + level * jf_random_normal(&random);
    return JUMPFIT_OK;
}

/* Also drops the outliers that the scan finds. */
static jumpfit_status scan_for_positions(trainer *t, size_t most_gates) {
    jf_stage stage; /* too short to show as progress, but it can be cancelled */
    jumpfit_options *search = jf_stage_begin(&stage, t->options, 0, 0);
    JF_TRY(jumpfit_options_set(search, JUMPFIT_OPTION_MAX_COUNT, (double)most_gates));
    jumpfit_series dithered;
    JF_TRY(dither(t, &dithered));
    jf_findings findings = {0};
    const jumpfit_status status = jf_scan(&dithered, search, &findings);
    if (status == JUMPFIT_OK) {
        t->sides.gates = jf_min_size(findings.jump_count, most_gates);
        for (size_t k = 0; k < t->sides.gates; k++) {
            t->positions[k] = findings.jumps[k].location;
            t->unkinked |= (jf_gate_set)!findings.jumps[k].kinked << k;
        }
        t->points.count = 0;
        for (uint32_t i = 0; i < t->series->count; i++)
            if (!findings.outlier[i])
                t->samples[t->points.count++] = i;
    }
    jf_pool_free(&findings.pool);
    return status;
}

/* No sample is marked as near a jump: favouring those helps only gates that have to be trained. */
static jumpfit_status find_sides_on_line(trainer *t, size_t most_gates) {
    if (t->options && t->options->positions)
        JF_TRY(take_given_positions(t, most_gates));
    else if (most_gates > 0 && !t->series->constant && t->series->distinct >= LEAST_SAMPLES)
        JF_TRY(scan_for_positions(t, most_gates));
    JF_TRY(scale_points(t));
    const size_t count = t->points.count;
    for (size_t k = 0, first = 0; k < t->sides.gates; k++) {
        while (first < count && t->series->x[t->samples[first]] < t->positions[k])
            first++;
        if (first > 0 && first < count)
            t->heights[k] = t->points.y[first] - t->points.y[first - 1];
        for (size_t i = first; i < count; i++)
            t->sides.open[i] |= (jf_gate_set)1 << k;
    }
    return JUMPFIT_OK;
}

static jumpfit_status find_sides_in_space(trainer *t, size_t most_gates) {
    JF_TRY(sort_points(t));
    JF_TRY(scale_points(t));
    return most_gates ? jf_find_sides(&t->points, most_gates, t->options, &t->sides) : JUMPFIT_OK;
}

static jumpfit_status train(trainer *t) {
    const jumpfit_options *options = t->options;
    jumpfit_regressor *regressor = t->regressor;
    const size_t columns = t->given->columns;
    const size_t most_gates = (size_t)jf_option(options, JUMPFIT_OPTION_GATES, JF_MAX_GATES);
    JF_TRY(make_series(t));
    JF_TRY(columns == 1 ? find_sides_on_line(t, most_gates) : find_sides_in_space(t, most_gates));
    float *weights = JF_NEW(&t->pool, float, t->points.count);
    JF_TRY(jf_pool_status(&t->pool));
    for (size_t i = 0; i < t->points.count; i++)
        weights[i] = (float)jf_series_weight(t->series, t->samples[i]);
    float positions[JF_MAX_GATES];
    for (size_t k = 0; k < JF_MAX_GATES; k++)
        positions[k] = jf_scaled(regressor->scalings[0], t->positions[k]);
    const jf_regression problem = {t->points, weights,    t->sides,
                                   positions, t->heights, t->unkinked};
    return jf_fit_regression(&problem, options, &regressor->pool, &regressor->network);
}

static jumpfit_status check_table(const table *given) {
    if (given->columns == 0 || given->columns > JUMPFIT_MAX_REGRESSOR_INPUTS)
        return JF_FAIL(given->columns ? JUMPFIT_ERROR_LIMIT : JUMPFIT_ERROR_ARGUMENT,
                       "the rows have %zu inputs; they must have from 1 to %d", given->columns,
                       JUMPFIT_MAX_REGRESSOR_INPUTS);
    if (given->count > JUMPFIT_MAX_REGRESSOR_ROWS)
        return JF_FAIL(JUMPFIT_ERROR_LIMIT, "there are %zu rows; a regressor's limit is %d",
                       given->count, JUMPFIT_MAX_REGRESSOR_ROWS);
    return jf_check_table("inputs", given->inputs, given->count, given->columns);
}

jumpfit_status jumpfit_regressor_train(const double *inputs, const double *y, const double *weights,
                                       size_t count, size_t input_count,
                                       const jumpfit_options *options,
                                       jumpfit_regressor **regressor) {
    JF_REQUIRE(regressor);
    *regressor = NULL;
    if (count > 0)
        JF_REQUIRE(inputs);
    const table given = {inputs, y, weights, count, input_count};
    JF_TRY(check_table(&given));
    JF_TRY(input_count == 1
               ? jf_refuse_other_options(options, JF_JUMP_NETWORK_OPTIONS | JF_POSITIONS_BIT,
                                         "a regressor")
               : jf_refuse_other_options(options, JF_JUMP_NETWORK_OPTIONS,
                                         "a regressor with several inputs"));
    *regressor = jf_regressor_new();
    if (!*regressor)
        return JF_OUT_OF_MEMORY;
    trainer t = {.given = &given, .options = options, .regressor = *regressor};
    const jumpfit_status status = train(&t);
    jumpfit_series_free(t.series);
    jf_pool_free(&t.pool);
    return jf_regressor_settle(status, regressor);
}
