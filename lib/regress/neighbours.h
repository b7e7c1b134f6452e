/* The nearest neighbours of every point, from a k-d tree. */
#ifndef JF_REGRESS_NEIGHBOURS_H
#define JF_REGRESS_NEIGHBOURS_H

#include <jumpfit/options.h>
#include <stdint.h>

enum { JF_MAX_NEIGHBOURS = 48 };

/* Stores for each of `count` points the `wanted` others that lie nearest, nearest first; `wanted`
 * must be below `count`. The search is exact in a few dimensions. In many it stops early with
 * points that are merely close, so that the time stays near linear. */
jumpfit_status jf_find_neighbours(const float *points, size_t count, size_t dimensions,
                                  size_t wanted, const jumpfit_options *options,
                                  uint32_t *neighbours);

#endif
