#include "input.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned take_byte(fuzz_input *input) {
    if (input->size == 0)
        return 0;
    input->size--;
    return *input->data++;
}

size_t take_below(fuzz_input *input, size_t count) {
    const size_t low = take_byte(input);
    return (count > 256 ? low + 256 * take_byte(input) : low) % count;
}

bool take_chance(fuzz_input *input, unsigned odds) { return take_byte(input) % odds == 1; }

double take_double(fuzz_input *input) {
    uint64_t bits = 0;
    for (int k = 0; k < 8; k++)
        bits = bits << 8 | take_byte(input);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double take_decade(fuzz_input *input, int lowest, int highest) {
    const int choices = highest - lowest + 1;
    return pow(10, lowest + (int)take_below(input, (size_t)choices));
}

void report_broken(const char *promise, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: broken promise: %s\nlatest message: %s\n", file, line, promise,
                  jumpfit_error_message());
    abort();
}

bool succeeded(jumpfit_status status) {
    require(status != JUMPFIT_ERROR_MEMORY && status != JUMPFIT_CANCELLED);
    require(status == JUMPFIT_OK || *jumpfit_error_message());
    return status == JUMPFIT_OK;
}

bool all_finite(const double *values, size_t count) {
    for (size_t k = 0; k < count; k++)
        if (!isfinite(values[k]))
            return false;
    return true;
}

bool all_equal(const double *a, const double *b, size_t count) {
    return count == 0 || memcmp((const void *)a, (const void *)b, count * sizeof *a) == 0;
}
