/* Times one job through the public C interface, for the speed benchmark.
 *
 *     speed_driver JOB FILE SERIES SAMPLES COLUMNS [OPTION=VALUE]...
 *
 * FILE holds doubles: x, y and, with three columns, weights, each as SERIES rows of SAMPLES. An
 * OPTION is the number of a jumpfit_option, or "at" with a file of known positions as doubles.
 * The output is the seconds for one pass over all the series, the peak bytes beyond the input, and
 * the jumps found. */
#include <jumpfit/jumpfit.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { POINTS = 1000000, FORECAST_STEPS = 100, FIRST_OPTION = 6 };

typedef struct bench {
    size_t count, samples;
    const double **x, **y, **weights;
    size_t *lengths;
    jumpfit_options *options;
    size_t jumps;

    /* What the jobs that use a result start from. */
    double *points, *values, *upper;
    jumpfit_spline *spline;
    jumpfit_regressor *regressor;
    jumpfit_forecaster *forecaster;
} bench;

static void require(int holds, const char *cause) {
    if (!holds) {
        (void)fprintf(stderr, "speed_driver: %s\n", cause);
        exit(EXIT_FAILURE);
    }
}

static void check(jumpfit_status status) { require(status == JUMPFIT_OK, jumpfit_error_message()); }

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    require(memory != NULL, "out of memory");
    return memory;
}

static jumpfit_series *series_of(const bench *self, size_t k) {
    jumpfit_series *series;
    check(jumpfit_series_create(self->x[k], self->y[k], self->weights[k], self->samples, &series));
    return series;
}

static void detect(bench *self) {
    for (size_t k = 0; k < self->count; k++) {
        jumpfit_series *series = series_of(self, k);
        jumpfit_detection *detection;
        check(jumpfit_detect(series, self->options, &detection));
        self->jumps += jumpfit_detection_jump_count(detection);
        jumpfit_detection_free(detection);
        jumpfit_series_free(series);
    }
}

/* Keeps the last spline. */
static void fit(bench *self) {
    for (size_t k = 0; k < self->count; k++) {
        jumpfit_spline_free(self->spline);
        jumpfit_series *series = series_of(self, k);
        check(jumpfit_fit(series, self->options, &self->spline));
        self->jumps += jumpfit_detection_jump_count(jumpfit_spline_detection(self->spline));
        jumpfit_series_free(series);
    }
}

static void run_batch(bench *self, __typeof__(jumpfit_fit_many) *many) {
    jumpfit_batch *batch;
    check(many(self->x, self->y, self->weights, self->lengths, self->count, self->options, &batch));
    for (size_t k = 0; k < self->count; k++)
        require(jumpfit_batch_status(batch, k) == JUMPFIT_OK, jumpfit_batch_message(batch, k));
    jumpfit_batch_free(batch);
}

static void detect_many(bench *self) { run_batch(self, jumpfit_detect_many); }

static void fit_many(bench *self) { run_batch(self, jumpfit_fit_many); }

static void prepare_points(bench *self) {
    fit(self);
    self->points = allocate(POINTS, sizeof(double));
    self->values = allocate(POINTS, sizeof(double));
    self->upper = allocate(POINTS, sizeof(double));
    for (size_t i = 0; i < POINTS; i++)
        self->points[i] = (double)i / (POINTS - 1);
}

static void evaluate(bench *self) {
    check(jumpfit_spline_evaluate(self->spline, self->points, POINTS, 0, JUMPFIT_SIDE_RIGHT,
                                  self->values));
}

static void band(bench *self) {
    check(jumpfit_spline_band(self->spline, self->points, POINTS, 0.95, self->values, self->upper));
}

static void load_model(bench *self) {
    (void)self;
    jumpfit_model *model;
    check(jumpfit_model_load_builtin(&model));
    jumpfit_model_free(model);
}

static void train(bench *self) {
    jumpfit_model *model;
    check(jumpfit_train(self->options, &model));
    jumpfit_model_free(model);
}

static int exponential(const double *x, size_t count, double *values, void *unused) {
    (void)unused;
    for (size_t i = 0; i < count; i++)
        values[i] = exp(x[i]);
    return 0;
}

static void expand_function(bench *self) {
    (void)self;
    jumpfit_expansion *expansion;
    check(jumpfit_expand_function(exponential, NULL, 0, 1, 4, &expansion));
    jumpfit_expansion_free(expansion);
}

static void expand_series(bench *self) {
    jumpfit_series *series = series_of(self, 0);
    jumpfit_expansion *expansion;
    check(jumpfit_expand_series(series, 0.5, 0.1, 4, JUMPFIT_SIDE_BOTH, &expansion));
    jumpfit_expansion_free(expansion);
    jumpfit_series_free(series);
}

static void train_regressor(bench *self) {
    jumpfit_regressor_free(self->regressor);
    check(jumpfit_regressor_train(self->x[0], self->y[0], NULL, self->samples, 1, self->options,
                                  &self->regressor));
}

static void prepare_prediction(bench *self) {
    train_regressor(self);
    self->values = allocate(self->samples, sizeof(double));
}

static void predict(bench *self) {
    check(jumpfit_regressor_predict(self->regressor, self->x[0], self->samples, 1, self->values));
}

/* The rows of y are the states. */
static void train_forecaster(bench *self) {
    jumpfit_forecaster_free(self->forecaster);
    check(jumpfit_forecaster_train(self->y[0], self->count, self->samples, self->options,
                                   &self->forecaster));
}

static void prepare_forecast(bench *self) {
    train_forecaster(self);
    self->values = allocate(FORECAST_STEPS * self->samples, sizeof(double));
}

static void forecast(bench *self) {
    check(jumpfit_forecaster_forecast(self->forecaster, FORECAST_STEPS, NULL, self->values));
}

typedef struct job {
    const char *name;
    void (*run)(bench *);
    void (*prepare)(bench *); /* not timed */
} job;

static const job *find_job(const char *name) {
    static const job jobs[] = {
        {"detect", detect, NULL},
        {"fit", fit, NULL},
        {"detect_many", detect_many, NULL},
        {"fit_many", fit_many, NULL},
        {"evaluate", evaluate, prepare_points},
        {"band", band, prepare_points},
        {"load_model", load_model, NULL},
        {"train", train, NULL},
        {"expand_function", expand_function, NULL},
        {"expand_series", expand_series, NULL},
        {"train_regressor", train_regressor, NULL},
        {"predict", predict, prepare_prediction},
        {"train_forecaster", train_forecaster, NULL},
        {"forecast", forecast, prepare_forecast},
    };
    for (size_t k = 0; k < sizeof jobs / sizeof *jobs; k++)
        if (strcmp(jobs[k].name, name) == 0)
            return &jobs[k];
    return NULL;
}

static void read_input(bench *self, const char *path, size_t columns) {
    const size_t column = self->count * self->samples;
    double *numbers = allocate(columns * column, sizeof(double));
    FILE *file = fopen(path, "rb");
    require(file && fread(numbers, sizeof(double), columns * column, file) == columns * column,
            "cannot read the input");
    (void)fclose(file);
    self->x = allocate(self->count, sizeof *self->x);
    self->y = allocate(self->count, sizeof *self->y);
    self->weights = allocate(self->count, sizeof *self->weights);
    self->lengths = allocate(self->count, sizeof *self->lengths);
    for (size_t k = 0; k < self->count; k++) {
        self->x[k] = numbers + k * self->samples;
        self->y[k] = self->x[k] + column;
        self->weights[k] = columns > 2 ? self->y[k] + column : NULL;
        self->lengths[k] = self->samples;
    }
}

/* An empty file says that there are no jumps. */
static void read_positions(bench *self, const char *path) {
    double *positions = allocate(self->samples, sizeof(double));
    FILE *file = fopen(path, "rb");
    require(file != NULL, "cannot read the positions");
    const size_t count = fread(positions, sizeof(double), self->samples, file);
    (void)fclose(file);
    check(jumpfit_options_set_positions(self->options, positions, count));
    free(positions);
}

static void read_options(bench *self, char **words) {
    check(jumpfit_options_create(&self->options));
    for (; *words; words++) {
        const char *value = strchr(*words, '=');
        require(value != NULL, "an option lacks its value");
        if (strncmp(*words, "at", 2) == 0)
            read_positions(self, value + 1);
        else
            check(jumpfit_options_set(self->options, (jumpfit_option)strtol(*words, NULL, 10),
                                      strtod(value + 1, NULL)));
    }
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The rule of least_time in clock.py. Only elapsed time shows what threads gain. */
static double least_time(const job *chosen, bench *self) {
    double threads;
    check(jumpfit_options_get(self->options, JUMPFIT_OPTION_THREADS, &threads));
    const clockid_t clock = threads > 1 ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    double least = INFINITY;
    double total = 0;
    for (int calls = 0; total < (calls < 3 ? 2 : 0.2); calls++) {
        self->jumps = 0;
        const double start = seconds_on(clock);
        chosen->run(self);
        const double taken = seconds_on(clock) - start;
        least = fmin(taken, least);
        total += taken;
    }
    return least;
}

static double status_bytes(const char *label) {
    FILE *file = fopen("/proc/self/status", "r");
    require(file != NULL, "cannot read /proc/self/status");
    double bytes = NAN;
    for (char line[256]; fgets(line, sizeof line, file);)
        if (strncmp(line, label, strlen(label)) == 0)
            bytes = 1024 * strtod(line + strlen(label), NULL);
    (void)fclose(file);
    return bytes;
}

/* Without the pages of code. getrusage would count the parent's memory too. */
static double peak_bytes(void) { return status_bytes("VmHWM:") - status_bytes("RssFile:"); }

int main(int argc, char **argv) {
    require(argc >= FIRST_OPTION, "usage: JOB FILE SERIES SAMPLES COLUMNS [OPTION=VALUE]...");
    const job *chosen = find_job(argv[1]);
    require(chosen != NULL, "unknown job");
    static bench self; /* lives until the process ends */
    self.count = strtoul(argv[3], NULL, 10);
    self.samples = strtoul(argv[4], NULL, 10);
    read_input(&self, argv[2], strtoul(argv[5], NULL, 10));
    read_options(&self, argv + FIRST_OPTION);
    const double before = peak_bytes();
    if (chosen->prepare)
        chosen->prepare(&self);
    const double seconds = least_time(chosen, &self);
    printf("%.9g %.0f %zu\n", seconds, peak_bytes() - before, self.jumps);
    return EXIT_SUCCESS;
}
