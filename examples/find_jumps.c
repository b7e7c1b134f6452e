/* Prints the jumps in a series that is read from standard input, one value per line.
 *
 *     cc find_jumps.c $(pkg-config --cflags --libs jumpfit) -o find_jumps
 *     tail -n +2 data/nile.csv | cut -d, -f2 | ./find_jumps */
#include <jumpfit/jumpfit.h>
#include <stdio.h>
#include <stdlib.h>

enum { CAPACITY = 1000000 };

int main(void) {
    static double y[CAPACITY];
    size_t count = 0;
    for (char line[256]; count < CAPACITY && fgets(line, sizeof line, stdin);)
        y[count++] = strtod(line, NULL);

    jumpfit_series *series = NULL;
    jumpfit_spline *curve = NULL;
    const int failed = jumpfit_series_create(NULL, y, NULL, count, &series) != JUMPFIT_OK ||
                       jumpfit_fit(series, NULL, &curve) != JUMPFIT_OK;
    if (failed)
        (void)fprintf(stderr, "%s\n", jumpfit_error_message());

    const jumpfit_detection *found = jumpfit_spline_detection(curve); /* NULL has no jumps */
    for (size_t k = 0; k < jumpfit_detection_jump_count(found); k++)
        printf("jump after row %zu: %+.4g +- %.2g\n", jumpfit_detection_indices(found)[k],
               jumpfit_spline_sizes(curve)[k], jumpfit_spline_size_errors(curve)[k]);

    jumpfit_spline_free(curve);
    jumpfit_series_free(series);
    return failed;
}
