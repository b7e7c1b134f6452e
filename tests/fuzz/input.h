/* What the fuzz targets share: reading choices from the input, and checking promises. */
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include <jumpfit/status.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Reads as zeros once it is used up. */
typedef struct fuzz_input {
    const uint8_t *data;
    size_t size;
} fuzz_input;

unsigned take_byte(fuzz_input *input);

/* From 0 to count - 1, for a count of at most 65536. */
size_t take_below(fuzz_input *input, size_t count);

/* True for one byte value in `odds`, and never for zero. */
bool take_chance(fuzz_input *input, unsigned odds);

/* Any bit pattern, NaN and infinity included. */
double take_double(fuzz_input *input);

/* A power of ten from 10^lowest to 10^highest. */
double take_decade(fuzz_input *input, int lowest, int highest);

/* Aborts, naming the promise that was broken. */
#define require(promise) ((promise) ? (void)0 : report_broken(#promise, __FILE__, __LINE__))
_Noreturn void report_broken(const char *promise, const char *file, int line);

/* Whether a call succeeded. A failure must have a message, and must not blame memory. */
bool succeeded(jumpfit_status status);

bool all_finite(const double *values, size_t count);

/* Bit for bit. */
bool all_equal(const double *a, const double *b, size_t count);

#endif
